//! Control and data flow of oplines: which temporaries own a value, and which CVs may still be read.
//!
//! The JIT and unwinding ask for a [`Flow`] when they need one. Building it takes near-linear time and memory, and
//! no query scans a block.

mod check;
mod held;
mod liveness;
mod unwinding;

pub use check::check;
pub use unwinding::order_for_unwinding;

use crate::opline::{
    CONTEXT_OFFSET, Code, FRAME_HEADER_SLOTS, HAS_CONTEXT, Handler, HandlerKind, Opcode, Operand, Opline, Usage,
};
use held::Held;
use liveness::Liveness;

#[derive(Debug)]
pub struct Flow {
    held: Held,
    /// Absent when every CV counts as live.
    liveness: Option<Liveness>,
    /// The CVs below this are read by backtraces, or keep the code alive.
    always_live: u32,
    /// Backtraces read this one too.
    surplus: Option<u32>,
    /// For each opline, how many reachable edges lead to it, up to 255. Entering the code is one.
    predecessors: Vec<u8>,
}

impl Flow {
    pub fn new(code: &Code) -> Self {
        let held = Held::new(code);
        let mut predecessors = vec![0u8; code.oplines.len()];
        predecessors[0] = 1;
        for at in (0..code.oplines.len() as u32).filter(|&at| held.is_reached(at)) {
            for edge in edges(code, at) {
                let count = &mut predecessors[edge.target as usize];
                *count = count.saturating_add(1);
            }
        }
        for (target, _) in code.handlers.iter().filter_map(handler_entry) {
            // Any of the guarded oplines may lead here.
            predecessors[target as usize] = u8::MAX;
        }
        let liveness = if code.has_named_variables || !code.handlers.is_empty() { None } else { Liveness::new(code) };
        // A closure's own CV follows its parameters.
        let always_live = code.parameters.len() as u32 + u32::from(code.oplines[0].opcode == Opcode::EnterClosure);
        Self { held, liveness, always_live, surplus: code.surplus, predecessors }
    }

    /// The temporaries that own a value when opline `at` starts, in ascending order.
    pub fn held_temporaries(&self, at: u32) -> Vec<u32> {
        self.held.at(at)
    }

    /// Whether a throw from opline `at` leaves no temporary to release, as far as that is quick to tell.
    pub fn holds_nothing_past(&self, code: &Code, at: u32) -> bool {
        let opline = &code.oplines[at as usize];
        let consumed = match opline.opcode {
            Opcode::DoFcall => opline.result,
            Opcode::Throw => opline.op1,
            _ => Operand::Unused,
        };
        self.held.lowest_at(at).is_none_or(|lowest| consumed == Operand::Tmp(lowest))
    }

    /// Whether the value that `cv` has when opline `at` starts may be read before it is overwritten.
    /// A slot that holds a reference or a counted value can be observed even when this says no.
    pub fn is_live(&self, cv: u32, at: u32) -> bool {
        cv < self.always_live
            || self.surplus == Some(cv)
            || self.liveness.as_ref().is_none_or(|liveness| liveness.is_live(cv, at))
    }

    /// Whether opline `at` has more than one predecessor.
    pub fn is_join(&self, at: u32) -> bool {
        self.predecessors[at as usize] > 1
    }
}

/// The steps of the path of opline `at`.
pub fn steps(code: &Code, at: u32) -> &[Opline] {
    let rest = &code.oplines[at as usize + 1..];
    &rest[..rest.iter().take_while(|opline| opline.opcode.is_step()).count()]
}

/// The temporary that opline `at` starts a path of several steps from. If nothing else owns its value, that is freed
/// on the way, before what the later steps work on. Only the general form does that.
pub fn passed_temporary(code: &Code, at: u32) -> Option<Operand> {
    let opline = &code.oplines[at as usize];
    (matches!(opline.op1, Operand::Tmp(_)) && opline.opcode.has_path() && steps(code, at).len() > 1)
        .then_some(opline.op1)
}

/// How opline `at` reaches an element or a property, to read or to write it: from a root, by keys. Each key comes with
/// the opcode of its kind of step.
pub fn path(code: &Code, at: u32) -> (Operand, impl Iterator<Item = (Opcode, Operand)>) {
    let opline = &code.oplines[at as usize];
    let own = match opline.opcode {
        Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR | Opcode::IssetDim | Opcode::EmptyDim => {
            Some(Opcode::StepDim)
        }
        Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp => Some(Opcode::StepProp),
        Opcode::FetchStaticProp => Some(Opcode::StepStaticProp),
        _ => None,
    };
    let later = steps(code, at).iter().map(|step| (step.opcode, step.op1));
    (opline.op1, own.map(|kind| (kind, opline.op2)).into_iter().chain(later))
}

/// The temporaries that opline `at` consumes, whether or not it jumps. Includes its steps' and a whole call window.
pub fn consumed_temporaries(code: &Code, at: u32) -> Vec<u32> {
    let opline = &code.oplines[at as usize];
    let mut consumed = Vec::new();
    for (operand, usage) in operands(code, at) {
        if let (Operand::Tmp(temporary), Usage::Read | Usage::Place) = (operand, usage) {
            consumed.push(temporary);
        }
    }
    match (opline.opcode, opline.op1, opline.result) {
        (Opcode::FeFree, Operand::Tmp(first), _) => consumed.extend([first + 1, first + 2]),
        (Opcode::FastRet, Operand::Tmp(first), _) => consumed.push(first + 1),
        (Opcode::AssignJoined, ..) if let Operand::Tmp(first) = opline.op2 => consumed.push(first + 1),
        (Opcode::DoFcall | Opcode::MakeClosure, arguments, Operand::Tmp(window)) => {
            consumed.push(window);
            consumed.extend((opline.extended & HAS_CONTEXT != 0).then_some(window + CONTEXT_OFFSET));
            if let Operand::Number(arguments) = arguments {
                consumed.extend((0..arguments).map(|index| window + FRAME_HEADER_SLOTS + index));
            }
        }
        _ => {}
    }
    consumed
}

/// The temporaries that opline `at` defines when it jumps (`jumped`) or goes on to the next.
pub fn defined_temporaries(code: &Code, at: u32, jumped: bool) -> Vec<u32> {
    let opline = &code.oplines[at as usize];
    let defines_nothing = match opline.opcode {
        Opcode::JmpSet | Opcode::Coalesce => !jumped,
        Opcode::FeFetch | Opcode::FeFetchRef => jumped,
        _ => sends_by_name(opline),
    };
    if defines_nothing {
        return Vec::new();
    }
    if let Operand::Tmp(first) = opline.result {
        match opline.opcode {
            Opcode::FastCall if !jumped => return Vec::from_iter((opline.op1 != Operand::Unused).then_some(first + 1)),
            Opcode::FastCall => return vec![first, first + 1],
            Opcode::FeReset | Opcode::FeResetRef => return vec![first, first + 1, first + 2],
            opcode if opcode.opens_call() && opcode != Opcode::InitFcall => return vec![first, first + CONTEXT_OFFSET],
            _ => {}
        }
    }
    let written = own_operands(opline).filter_map(|pair| match pair {
        (Operand::Tmp(temporary), Usage::Write) => Some(temporary),
        _ => None,
    });
    written.collect()
}

/// Where `handler` goes, and the temporaries that it defines for that.
fn handler_entry(handler: &Handler) -> Option<(u32, std::ops::Range<u32>)> {
    match handler.kind {
        HandlerKind::Catch(target) => Some((target, handler.temporary..handler.temporary + 1)),
        HandlerKind::Finally(target) => Some((target, handler.temporary..handler.temporary + 2)),
        HandlerKind::InFinally => None,
    }
}

/// Whether the opline adds a named argument to the collector in its result.
fn sends_by_name(opline: &Opline) -> bool {
    opline.opcode.sends_one() && opline.op2 != Operand::Unused
}

fn own_operands(opline: &Opline) -> impl Iterator<Item = (Operand, Usage)> {
    [opline.op1, opline.op2, opline.result].into_iter().zip(opline.opcode.usage())
}

/// The operands of opline `at` and of its steps.
pub fn operands(code: &Code, at: u32) -> impl Iterator<Item = (Operand, Usage)> {
    own_operands(&code.oplines[at as usize]).chain(steps(code, at).iter().flat_map(own_operands))
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    target: u32,
    jumped: bool,
}

/// Where control may go after opline `at`, which is not a step.
fn edges(code: &Code, at: u32) -> impl Iterator<Item = Edge> {
    let opline = &code.oplines[at as usize];
    let mut table_targets = Vec::new();
    if opline.opcode == Opcode::Switch {
        let table = &code.jump_tables[opline.extended as usize];
        table_targets.extend(table.ints.values().chain(table.strings.values()).chain([&table.default]));
        table_targets.sort_unstable();
        table_targets.dedup();
    }
    let next = at + 1 + steps(code, at).len() as u32;
    let jumps = opline.jump_target().into_iter().chain(table_targets).map(|target| Edge { target, jumped: true });
    jumps.chain(opline.opcode.falls_through().then_some(Edge { target: next, jumped: false }))
}
