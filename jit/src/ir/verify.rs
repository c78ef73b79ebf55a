//! Checks that a graph is well formed: every use follows its definition, classes agree, and the blocks end properly.

use super::{Class, Graph, Op, Val, ValMap};

pub fn verify(graph: &Graph) -> Result<(), String> {
    let mut defined = ValMap::new(graph, false);
    (0..graph.blocks.len().min(2)).try_for_each(|number| verify_block(graph, number, &mut defined))
}

fn verify_block(graph: &Graph, number: usize, defined: &mut ValMap<bool>) -> Result<(), String> {
    let (block, mut branches) = (&graph.blocks[number], Vec::new());
    block.params.iter().for_each(|&param| defined[param] = true);
    let is_available = |defined: &ValMap<bool>, value: Val| defined[value] || graph.is_fixed(value);
    for (position, &value) in block.body.iter().enumerate() {
        let ins = &graph[value];
        let fail = |problem: &str| Err(format!("{problem}: {value:?} = {ins:?}"));
        if defined[value] || matches!(ins.op, Op::Const | Op::Frame | Op::Param) {
            return fail("does not belong in a body, or is there twice");
        }
        if !ins.operands.iter().copied().chain(graph.exit_values(ins)).all(|used| is_available(defined, used)) {
            return fail("uses a value before its definition");
        }
        if !ins.operands.iter().enumerate().all(|(index, &used)| accepts(ins.op, index, graph[used].class)) {
            return fail("has an operand of the wrong class");
        }
        if needs_exit(ins.op) != ins.exit.is_some() {
            return fail("has an exit that it cannot take, or lacks one");
        }
        if matches!(ins.op, Op::Link | Op::Return) != (block.jump.is_none() && position + 1 == block.body.len()) {
            return fail("must end the trace, or must not");
        }
        if let Some(branch) = graph.branch_from(value).filter(|branch| !branches.contains(branch)) {
            branches.push(branch);
            verify_block(graph, branch, &mut defined.clone())?;
        }
        defined[value] = true;
    }
    let Some(arguments) = &block.jump else { return Ok(()) };
    let params = &graph.blocks.get(1).ok_or("a jump has no loop to go to")?.params;
    let suits = |(&argument, &param): (&Val, &Val)| {
        is_available(defined, argument) && graph[argument].class == graph[param].class
    };
    if arguments.len() != params.len() || !arguments.iter().zip(params).all(suits) {
        return Err(format!("block {number} jumps with arguments that do not suit the loop's parameters"));
    }
    Ok(())
}

fn accepts(op: Op, index: usize, class: Class) -> bool {
    match op {
        Op::Bits => class != Class::None,
        Op::Store(field) if index == 2 && field.bytes() == 8 => class != Class::None,
        Op::AddFloat
        | Op::SubFloat
        | Op::MulFloat
        | Op::DivFloat
        | Op::Sqrt
        | Op::Floor
        | Op::Ceil
        | Op::FloatToInt => class == Class::Float,
        Op::Compare(condition) | Op::Guard(condition) if condition.is_float() => class == Class::Float,
        _ => class == Class::Int,
    }
}

fn needs_exit(op: Op) -> bool {
    match op {
        Op::Call(helper) => helper.may_decline(),
        Op::AddChecked | Op::SubChecked | Op::MulChecked | Op::FloatToInt | Op::Guard(_) => true,
        _ => matches!(op, Op::Poll | Op::CheckStacks | Op::CallFunction | Op::Case | Op::Fuse | Op::Link),
    }
}
