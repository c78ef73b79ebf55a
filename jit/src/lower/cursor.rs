//! The place that lowering writes to, and the shorthands with which it does.

use super::Runtime;
use crate::ir::{BlockId, Class, Condition, Edge, Field, Graph, Ins, Op, Origin, Val};

pub(super) struct Cursor<'a> {
    pub graph: &'a mut Graph,
    pub runtime: &'a Runtime,
    pub block: BlockId,
    pub origin: Origin,
}

/// The two blocks beside a short path.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    /// Where the short path gives up.
    pub slow: BlockId,
    pub join: BlockId,
}

impl<'a> Cursor<'a> {
    pub fn new(graph: &'a mut Graph, runtime: &'a Runtime, block: BlockId) -> Self {
        Self { graph, runtime, block, origin: Origin::default() }
    }

    pub fn keep(&mut self, value: Val) {
        self.graph[self.block].body.push(value);
    }

    /// A guard on a comparison that lowering has made tests that comparison itself.
    pub fn keep_guard(&mut self, value: Val) {
        let (guard, tested) = (self.graph[value], self.graph[self.graph[value].operands[0]]);
        if let (Op::Guard(own @ (Condition::Equal | Condition::NotEqual)), Op::Compare(condition)) =
            (guard.op, tested.op)
            && guard.operands[1] == Val::ZERO
        {
            let op = Op::Guard(if own == Condition::Equal { condition.negated() } else { condition });
            self.graph[value] = Ins { op, operands: tested.operands, ..guard };
        }
        self.keep(value);
    }

    pub fn int(&mut self, number: impl TryInto<i64>) -> Val {
        self.graph.int(number.try_into().ok().expect("it is small, or an address"))
    }

    pub fn emit(&mut self, op: Op, operands: &[Val], imm: i64) -> Val {
        let class = op.signature().result.unwrap_or(Class::Int);
        self.graph.append(self.block, Ins { imm, ..Ins::new(op, class, operands, self.origin) })
    }

    pub fn pure(&mut self, op: Op, a: Val, b: Val) -> Val {
        self.emit(op, &[a, b], 0)
    }

    pub fn with_constant(&mut self, op: Op, a: Val, number: impl TryInto<i64>) -> Val {
        let b = self.int(number);
        self.pure(op, a, b)
    }

    pub fn load(&mut self, field: Field, base: Val, offset: usize) -> Val {
        self.emit(Op::Load(field), &[base, Val::ZERO], offset as i64)
    }

    pub fn store(&mut self, field: Field, base: Val, offset: usize, value: Val) {
        self.emit(Op::Store(field), &[base, Val::ZERO, value], offset as i64);
    }

    pub fn increase(&mut self, field: Field, base: Val, amount: i64) {
        let amount = self.int(amount);
        self.emit(Op::Increase(field), &[base, Val::ZERO, amount], 0);
    }

    pub fn add_block(&mut self) -> BlockId {
        self.graph.add_block(self.graph[self.block].coldness)
    }

    pub fn add_cold_block(&mut self) -> BlockId {
        self.graph.add_block(self.graph[self.block].coldness + 1)
    }

    pub fn detour(&mut self) -> Detour {
        Detour { slow: self.add_cold_block(), join: self.add_block() }
    }

    /// Ends the block with a check.
    pub fn branch(&mut self, op: Op, operands: &[Val], pass: Edge, fail: Edge) {
        self.emit(op, operands, 0);
        self.graph[self.block].edges = [pass, fail].into();
    }

    /// Goes on only if the check passes.
    pub fn check(&mut self, op: Op, operands: &[Val], otherwise: Edge) {
        let next = self.add_block();
        self.branch(op, operands, Edge::to(next), otherwise);
        self.block = next;
    }

    pub fn require(&mut self, condition: Condition, a: Val, b: Val, otherwise: BlockId) {
        self.check(Op::Guard(condition), &[a, b], Edge::to(otherwise));
    }

    /// Goes on only if the field is `expected`.
    pub fn require_field(&mut self, field: Field, base: Val, expected: i64, otherwise: BlockId) {
        let (actual, expected) = (self.load(field, base, 0), self.int(expected));
        self.require(Condition::Equal, actual, expected, otherwise);
    }

    pub fn jump(&mut self, to: BlockId, arguments: &[Val]) {
        self.graph.jump(self.block, Edge { to, arguments: arguments.into() }, self.origin);
    }

    /// Makes the call `call` in the present block, keeping all registers.
    pub fn call_rarely(&mut self, call: Val) -> Val {
        let Ins { op: Op::Call(helper), operands, .. } = self.graph[call] else {
            unreachable!("only calls have a detour")
        };
        self.emit(Op::RareCall(helper), &operands, 0)
    }

    /// Goes on at `join`, of which `value` becomes the parameter.
    pub fn resume_with(&mut self, join: BlockId, value: Val) {
        self.graph[value] = Ins::new(Op::Param, Class::Int, &[], self.origin);
        self.graph[join].params.push(value);
        self.block = join;
    }

    /// Ends the short path of `call`, which has given `result`, and has the detour make the call itself.
    pub fn finish(&mut self, call: Val, detour: Detour, result: Val) {
        self.jump(detour.join, &[result]);
        self.block = detour.slow;
        let result = self.call_rarely(call);
        self.jump(detour.join, &[result]);
        self.resume_with(detour.join, call);
    }
}
