//! The short paths of strings.

use minivm_runtime::Str;

use super::cursor::Cursor;
use crate::ir::{Class, Condition, Edge, Field, Ins, Op, Val};

impl Cursor<'_> {
    pub(super) fn byte_string(&mut self, value: Val) {
        let offset = self.with_constant(Op::ShiftLeft, self.graph[value].operands[0], Str::BYTE_TABLE_STRIDE.ilog2());
        let table = self.int(self.runtime.byte_strings);
        self.graph[value] = Ins::new(Op::Add, Class::Int, &[offset, table], self.origin);
        self.keep(value);
    }

    /// Only strings of one length above one, with the same first byte, need the helper.
    pub(super) fn strings_identical(&mut self, call: Val) {
        let (a, b, detour) = (self.graph[call].operands[0], self.graph[call].operands[1], self.detour());
        // The join is given zero if they are identical.
        let decided = |difference: Val| Edge { to: detour.join, arguments: vec![difference] };
        let (own_length, length) = (self.load(Field::StringLength, a, 0), self.load(Field::StringLength, b, 0));
        let difference = self.pure(Op::Xor, own_length, length);
        self.check(Op::Guard(Condition::Equal), &[difference, Val::ZERO], decided(difference));
        self.check(Op::Guard(Condition::NotEqual), &[length, Val::ZERO], decided(difference));
        let (own_byte, byte) = (self.load(Field::StringByte, a, 0), self.load(Field::StringByte, b, 0));
        let (difference, one) = (self.pure(Op::Xor, own_byte, byte), self.int(1));
        self.check(Op::Guard(Condition::Equal), &[difference, Val::ZERO], decided(difference));
        self.check(Op::Guard(Condition::NotEqual), &[a, b], decided(difference));
        self.branch(Op::Guard(Condition::Equal), &[length, one], decided(difference), Edge::to(detour.slow));

        self.block = detour.slow;
        let are_identical = self.call_rarely(call);
        let difference = self.pure(Op::Xor, are_identical, one);
        self.jump(detour.join, &[difference]);
        self.block = detour.join;
        let difference = self.graph.add_param(detour.join, Class::Int);
        self.graph[call] = Ins::new(Op::Compare(Condition::Equal), Class::Int, &[difference, Val::ZERO], self.origin);
        self.keep(call);
    }

    /// The result is zero for `""` and `"0"`, and anything else for the rest.
    pub(super) fn is_truthy(&mut self, call: Val) {
        let (string, join, one) = (self.graph[call].operands[0], self.add_block(), self.int(1));
        let length = self.load(Field::StringLength, string, 0);
        self.check(Op::Guard(Condition::Equal), &[length, one], Edge { to: join, arguments: vec![length] });
        let byte = self.load(Field::StringByte, string, 0);
        let difference = self.with_constant(Op::Xor, byte, b'0');
        self.jump(join, &[difference]);
        self.resume_with(join, call);
    }

    /// For an unshared string that has room.
    pub(super) fn append_byte(&mut self, call: Val) {
        let (string, byte, detour) = (self.graph[call].operands[0], self.graph[call].operands[1], self.detour());
        self.require_field(Field::Owners, string, 1, detour.slow);
        let length = self.load(Field::StringLength, string, 0);
        let capacity = self.load(Field::HalfWord, string, Str::CAPACITY_OFFSET);
        self.require(Condition::Below, length, capacity, detour.slow);
        self.emit(Op::Store(Field::StringByte), &[string, length, byte], 0);
        let longer = self.with_constant(Op::Add, length, 1);
        self.store(Field::StringLength, string, 0, longer);
        self.store(Field::HalfWord, string, Str::HASH_OFFSET, Val::ZERO);
        self.finish(call, detour, string);
    }
}
