//! The shorthands with which every form emits its instructions.

use minivm_runtime::Tag;

use super::{Builder, Item, address};
use crate::helpers::{Helper, Tags};
use crate::ir::{Class, Condition, ExitKind, Field, Ins, Op, SnapshotId, Val};

impl Builder<'_> {
    pub(super) fn emit(&mut self, op: Op, class: Class, operands: &[Val], imm: i64, exit: Option<SnapshotId>) -> Val {
        let value = self.graph.add(Ins { op, class, operands: operands.into(), imm, exit, site: self.site });
        self.graph.blocks.last_mut().expect("a graph has a block").body.push(value);
        value
    }

    pub(super) fn int(&mut self, value: i64) -> Val {
        self.graph.int(value)
    }

    pub(super) fn address_of<T>(&mut self, target: &T) -> Val {
        self.int(address(target))
    }

    pub(super) fn pure(&mut self, op: Op, operands: &[Val]) -> Val {
        let gives_float =
            matches!(op, Op::AddFloat | Op::SubFloat | Op::MulFloat | Op::DivFloat | Op::Sqrt | Op::IntToFloat);
        self.emit(op, if gives_float { Class::Float } else { Class::Int }, operands, 0, None)
    }

    pub(super) fn with_constant(&mut self, op: Op, value: Val, constant: i64) -> Val {
        let constant = self.int(constant);
        self.pure(op, &[value, constant])
    }

    /// An integer instruction that can exit to the start of the opline.
    pub(super) fn checked(&mut self, op: Op, operands: &[Val]) -> Val {
        let exit = self.exit();
        self.emit(op, Class::Int, operands, 0, Some(exit))
    }

    pub(super) fn guard(&mut self, condition: Condition, a: Val, b: Val) {
        let exit = self.exit();
        self.guard_with(condition, a, b, exit);
    }

    pub(super) fn guard_with(&mut self, condition: Condition, a: Val, b: Val, exit: SnapshotId) {
        self.emit(Op::Guard(condition), Class::None, &[a, b], 0, Some(exit));
    }

    pub(super) fn guard_constant(&mut self, condition: Condition, value: Val, constant: i64) {
        let constant = self.int(constant);
        self.guard(condition, value, constant);
    }

    pub(super) fn field(&mut self, field: Field, base: Val) -> Val {
        self.emit(Op::Load(field), Class::Int, &[base, Val::ZERO], 0, None)
    }

    pub(super) fn set_field(&mut self, field: Field, base: Val, value: Val) {
        self.emit(Op::Store(field), Class::None, &[base, Val::ZERO, value], 0, None);
    }

    pub(super) fn call_helper(&mut self, helper: Helper, operands: &[Val]) -> Val {
        let exit = helper.may_decline().then(|| self.exit());
        self.emit(Op::Call(helper), Class::Int, operands, 0, exit)
    }

    /// Calls a memoized helper.
    pub(super) fn recall(&mut self, helper: Helper, key: Val, others: &[i64]) -> Val {
        let constants = others.iter().copied().chain([self.tracer.side_data.memo(helper, others)]);
        let operands: Vec<_> = [key].into_iter().chain(constants.map(|constant| self.int(constant))).collect();
        self.call_helper(helper, &operands)
    }

    pub(super) fn tags(&mut self, tags: &[Tag]) -> Val {
        self.int(Tags::encode(tags))
    }

    /// The payload of `item`, as a helper takes it.
    pub(super) fn raw(&mut self, item: Item) -> Val {
        if item.tag == Tag::Float { self.pure(Op::Bits, &[item.payload]) } else { item.payload }
    }

    pub(super) fn interrupt_flag(&mut self) -> Val {
        self.int(minivm_runtime::interrupt::flag() as i64)
    }

    pub(super) fn poll(&mut self) {
        let (exit, flag) = (self.snapshot_at(ExitKind::Interrupt, self.site.at), self.interrupt_flag());
        self.emit(Op::Poll, Class::None, &[flag], 0, Some(exit));
    }
}
