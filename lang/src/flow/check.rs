//! A plain checker of the rules that oplines must keep. It copies whole sets, so it is for tests and debugging.

use std::collections::BTreeSet;

use super::{Flow, consumed_temporaries, defined_temporaries, edges, handler_entry, operands, sends_by_name, steps};
use crate::opline::{COLLECTOR_OFFSET, Code, CodeKind, FRAME_HEADER_SLOTS, Opcode, Operand, Usage};

/// Checks `code` and all that is nested in it, and that [`Flow`] finds the same temporaries held. Describes the first fault.
pub fn check(code: &Code) -> Result<(), String> {
    if code.oplines.last().is_none_or(|last| last.opcode.falls_through()) {
        return Err("control runs off the end".into());
    }
    check_jumps(code).and_then(|()| check_temporaries(code)).map_err(|(at, fault)| {
        let name = String::from_utf8_lossy(&code.name);
        format!("{name}@{at:04} `{}` on line {}: {fault}", code.describe(at), code.oplines[at as usize].line)
    })?;
    code.nested().into_iter().try_for_each(check)
}

/// An opline, and what is wrong with it.
type Fault = (u32, String);

fn require(holds: bool, at: u32, fault: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((at, fault.into())) }
}

fn check_jumps(code: &Code) -> Result<(), Fault> {
    let mut last_back_edge: Vec<u32> = (0..code.oplines.len() as u32).collect();
    for (_, at) in code.oplines.iter().zip(0..).filter(|(opline, _)| !opline.opcode.is_step()) {
        for edge in edges(code, at) {
            let target = code.oplines.get(edge.target as usize).map(|target| target.opcode);
            require(target.is_some_and(|target| !target.is_step()), at, "jumps to no opline")?;
            if edge.target <= at {
                require(target == Some(Opcode::Loop), at, "jumps backward, but not to a Loop")?;
                last_back_edge[edge.target as usize] = at;
            }
        }
    }
    for (opline, at) in code.oplines.iter().zip(0..).filter(|(opline, _)| opline.opcode == Opcode::Loop) {
        require(opline.extended == last_back_edge[at as usize], at, "does not name its last backward jump")?;
    }
    Ok(())
}

fn check_temporaries(code: &Code) -> Result<(), Fault> {
    let flow = Flow::new(code);
    let mut seen = vec![false; code.oplines.len()];
    let mut pending = vec![(0, BTreeSet::new())];
    while let Some((at, mut held)) = pending.pop() {
        require(held.iter().eq(&flow.held_temporaries(at)), at, "paths disagree on the temporaries held")?;
        if std::mem::replace(&mut seen[at as usize], true) {
            continue;
        }
        check_operands(code, at, &held)?;
        for handler in code.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&at)) {
            match handler_entry(handler) {
                Some((target, defined)) => {
                    require(defined.end <= code.temporaries, at, "its handler's temporaries are outside the frame")?;
                    pending.push((target, held.range(..handler.temporary).copied().chain(defined).collect()));
                }
                None => require(held.contains(&handler.temporary), at, "is in a finally block that was not entered")?,
            }
        }
        for temporary in consumed_temporaries(code, at) {
            require(held.remove(&temporary), at, "consumes a temporary that is not held")?;
        }
        let opline = &code.oplines[at as usize];
        match (opline.opcode, opline.result) {
            (Opcode::Return | Opcode::ReturnByRef | Opcode::GeneratorReturn, _) => {
                require(held.is_empty(), at, "returns with a temporary held")?
            }
            (Opcode::DoFcall, Operand::Tmp(window)) => {
                require(held.range(window..).next().is_none(), at, "the call window is not topmost")?;
                require(window + FRAME_HEADER_SLOTS <= code.temporaries, at, "the call window is outside the frame")?;
                let collects_in_place =
                    [Operand::Unused, Operand::Tmp(window + COLLECTOR_OFFSET)].contains(&opline.op2);
                require(collects_in_place, at, "the collector is misplaced")?;
            }
            _ => {}
        }
        for edge in edges(code, at) {
            let mut held = held.clone();
            for temporary in defined_temporaries(code, at, edge.jumped) {
                require(temporary < code.temporaries, at, "defines a temporary outside the frame")?;
                require(held.insert(temporary), at, "overwrites a held temporary")?;
            }
            pending.push((edge.target, held));
        }
    }
    Ok(())
}

fn check_operands(code: &Code, at: u32, held: &BTreeSet<u32>) -> Result<(), Fault> {
    let updates_result = sends_by_name(&code.oplines[at as usize]);
    for (operand, usage) in operands(code, at) {
        let is_valid = match (operand, usage) {
            (Operand::Tmp(_) | Operand::Cv(_), Usage::None) | (Operand::Const(_), Usage::Place) => false,
            (Operand::This, Usage::Read | Usage::Peek | Usage::Place) => {
                let has_this = code.kind == CodeKind::Method && !code.modifiers.is_static;
                has_this && (usage != Usage::Place || !steps(code, at).is_empty())
            }
            (Operand::This, _) => false,
            (Operand::Tmp(_), Usage::Write) if !updates_result => true,
            (Operand::Tmp(temporary), _) => held.contains(&temporary),
            (Operand::Cv(cv), _) => (cv as usize) < code.variables.len(),
            (Operand::Const(constant), _) => (constant as usize) < code.constants.len(),
            _ => true,
        };
        require(is_valid, at, "has an operand that it cannot use")?;
    }
    Ok(())
}
