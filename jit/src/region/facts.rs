//! The integers that each variable of a function can hold, wherever it runs, found from the oplines that write it.
//!
//! A variable that is only ever set to integer literals and counted one way stays on that side of them while it is an
//! integer. And a parameter that is never written keeps the type that it was declared with.

use minivm_lang::flow;
use minivm_lang::opline::{BinaryOp, FRAME_HEADER_SLOTS, Opcode, Operand, Opline, Usage};
use minivm_runtime::{Function, UserFunction, Vm};
use rustc_hash::FxHashMap;

use crate::ir::Range;
use crate::tags::TagSet;

#[derive(Clone, Copy)]
struct Writes {
    any: bool,
    /// `None` until the first write.
    range: Option<Range>,
}

pub struct Facts {
    writes: Vec<Writes>,
    /// The first opline at which every parameter has been checked.
    body: u32,
}

impl Facts {
    pub fn new(vm: &Vm, function: &UserFunction) -> Self {
        let code = &function.code;
        let unknown = |index: usize| {
            code.has_named_variables || code.parameters.get(index).is_some() || code.captures.contains(&(index as u32))
        };
        let initial = |index| Writes { any: code.has_named_variables, range: unknown(index).then_some(Range::ANY) };
        let body = code.oplines.iter().rposition(|opline| opline.opcode == Opcode::Recv).map_or(0, |at| at as u32 + 1);
        let mut facts = Self { writes: (0..code.variables.len()).map(initial).collect(), body };
        if code.has_named_variables {
            return facts;
        }
        let mut callees = FxHashMap::<u32, Option<&Function>>::default();
        for (opline, at) in code.oplines.iter().zip(0..) {
            match (opline.opcode, opline.op1, opline.result) {
                (opcode, name, Operand::Tmp(window)) if opcode.opens_call() => {
                    let is_by_name = opline.opcode == Opcode::InitFcall;
                    let find = |name| vm.function(function.constant(name).as_str()?);
                    callees.insert(
                        window,
                        if let (true, Operand::Const(name)) = (is_by_name, name) { find(name) } else { None },
                    );
                }
                (Opcode::SendVar, _, Operand::Tmp(slot)) if opline.op2 == Operand::Unused => {
                    let callee = callees.get(&(slot - FRAME_HEADER_SLOTS - opline.extended)).copied().flatten();
                    if callee.is_some_and(|callee| !callee.takes_reference(opline.extended as usize)) {
                        continue;
                    }
                }
                _ if at < body && matches!(opline.opcode, Opcode::Recv) => continue,
                _ => {}
            }
            for (operand, usage) in [opline.op1, opline.op2, opline.result].into_iter().zip(opline.opcode.usage()) {
                if let (Operand::Cv(index), Usage::Write | Usage::Update | Usage::Bind | Usage::Place) =
                    (operand, usage)
                {
                    let is_plain = flow::steps(code, at).is_empty();
                    let added = if is_plain { range_written(function, opline) } else { Range::ANY };
                    let writes = &mut facts.writes[index as usize];
                    let earlier = writes.range.unwrap_or(added);
                    writes.range = Some(Range { low: earlier.low.min(added.low), high: earlier.high.max(added.high) });
                    // Assigning a default comes before the parameter's check.
                    writes.any |= at >= body || opline.opcode != Opcode::Assign;
                }
            }
        }
        facts
    }

    /// The types that CV `index` can have at opline `at`.
    pub fn tags(&self, function: &UserFunction, index: u32, at: u32) -> TagSet {
        let parameter = function.code.parameters.get(index as usize).filter(|own| !own.by_reference && !own.variadic);
        match parameter.filter(|_| at >= self.body && !self.writes[index as usize].any) {
            Some(parameter) if let Some(declared) = &parameter.declared_type => TagSet::allowed_by(declared),
            _ => TagSet::ANY,
        }
    }

    /// The values that CV `index` can have as an integer.
    pub fn range(&self, index: u32) -> Range {
        self.writes[index as usize].range.unwrap_or(Range::ANY)
    }
}

/// A range that, joined with those of the other writes, holds every integer that this one can leave in its variable.
fn range_written(function: &UserFunction, opline: &Opline) -> Range {
    let literal = if let Operand::Const(index) = opline.op2 { function.constant(index).as_int() } else { None };
    let adds = opline.opcode == Opcode::AssignOp && BinaryOp::from_extended(opline.extended) == BinaryOp::Add;
    match (opline.opcode, literal) {
        (Opcode::Assign, Some(number)) => Range { low: number, high: number },
        // Counting up from null gives 1, or the amount; counting down leaves it null.
        (Opcode::PreInc | Opcode::PostInc, _) => Range { low: 1, high: i64::MAX },
        (Opcode::AssignOp, Some(amount @ 0..)) if adds => Range { low: amount, high: i64::MAX },
        (Opcode::PreDec | Opcode::PostDec, _) => Range { low: i64::MIN, high: i64::MIN },
        _ => Range::ANY,
    }
}
