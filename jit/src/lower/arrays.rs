//! The short paths of arrays.

use minivm_runtime::value::array::Layout;

use super::cursor::Cursor;
use crate::ir::{Condition, Field, Op, Val};

impl Cursor<'_> {
    pub(super) fn separate(&mut self, call: Val) {
        let (array, detour) = (self.graph[call].operands[0], self.detour());
        self.require_field(Field::Owners, array, 1, detour.slow);
        self.finish(call, detour, array);
    }

    /// For an unshared list of the likely layout that has room.
    pub(super) fn append_element(&mut self, call: Val) {
        let (ins, detour) = (self.graph[call], self.detour());
        let ([array, tags, value], layout) =
            ([0, 1, 2].map(|index| ins.operands[index]), Layout::ALL[ins.imm as usize]);
        self.require_field(Field::Owners, array, 1, detour.slow);
        self.require_field(Field::Layout, array, ins.imm, detour.slow);
        let (used, limit) = (self.load(Field::Used, array, 0), self.load(Field::PushLimit, array, 0));
        self.require(Condition::Below, used, limit, detour.slow);
        if let Some(&key) = ins.operands.get(3) {
            self.require(Condition::Equal, key, used, detour.slow);
        }
        self.increase(Field::Used, array, 1);
        let data = self.load(Field::Data, array, 0);
        if let Some(field) = Field::of_bare(layout) {
            self.emit(Op::Store(field), &[data, used, value], 0);
        } else {
            let offset = self.with_constant(Op::ShiftLeft, used, layout.stride().ilog2());
            let element = self.pure(Op::Add, offset, data);
            self.store(Field::ElementPayload, element, 0, value);
            // The value's tag is the lowest byte.
            self.store(Field::ElementTag, element, 0, tags);
        }
        self.finish(call, detour, array);
    }
}
