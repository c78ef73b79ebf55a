//! Reference counts. A release calls Rust only to free, to wait its turn, or to be noted.

use minivm_runtime::Tag;

use super::cursor::{Cursor, Detour};
use crate::ir::{Condition, Edge, Field, Helper, Ins, Op, Val};

impl Cursor<'_> {
    pub(super) fn retain(&mut self, ins: &Ins) {
        self.increase(Field::Owners, ins.operands[0], 1);
    }

    pub(super) fn release(&mut self, ins: &Ins) {
        let (block, detour) = (ins.operands[0], self.detour());
        self.take_owner(block, ins.op == Op::ReleaseInTurn, ins.imm != Tag::String as i64, detour);
        let tag = self.int(ins.imm);
        self.hand_to_rust(block, tag, detour);
    }

    pub(super) fn retain_any(&mut self, ins: &Ins) {
        let (join, first_counted) = (self.add_block(), Val::of_tag(Tag::String));
        self.require(Condition::GreaterOrEqual, ins.operands[1], first_counted, join);
        self.retain(ins);
        self.jump(join, &[]);
        self.block = join;
    }

    pub(super) fn release_any(&mut self, ins: &Ins) {
        let (block, tag, detour) = (ins.operands[0], ins.operands[1], self.detour());
        self.require(Condition::GreaterOrEqual, tag, Val::of_tag(Tag::String), detour.join);
        self.take_owner(block, ins.op == Op::ReleaseAnyInTurn, true, detour);
        self.hand_to_rust(block, tag, detour);
    }

    pub(super) fn release_slot(&mut self, ins: &Ins) {
        let (detour, offset) = (self.detour(), ins.imm as usize);
        let (tag, first_counted) = (self.load(Field::SlotTag, Val::FRAME, offset), self.int(Tag::String as i64));
        self.require(Condition::GreaterOrEqual, tag, first_counted, detour.join);
        let block = self.load(Field::SlotPayload, Val::FRAME, offset);
        self.take_owner(block, ins.op == Op::ReleaseSlotInTurn, true, detour);
        // Reading it again leaves the first load to its comparison alone.
        let tag = self.load(Field::SlotTag, Val::FRAME, offset);
        self.hand_to_rust(block, tag, detour);
    }

    /// Leads to the join if a decrement is all that it takes. Otherwise goes on in a cold block, with the count as it was.
    fn take_owner(&mut self, block: Val, waits_its_turn: bool, may_be_noted: bool, detour: Detour) {
        let flags =
            [waits_its_turn.then_some(self.runtime.interrupt_flag), self.runtime.notes_flag.filter(|_| may_be_noted)];
        for flag in flags.into_iter().flatten() {
            let flag = self.int(flag);
            self.check(Op::Poll, &[flag], Edge::to(detour.slow));
        }
        let was_last = if flags == [None, None] { detour.slow } else { self.add_cold_block() };
        self.branch(Op::CountDown, &[block], Edge::to(detour.join), Edge::to(was_last));
        self.block = was_last;
        let one = self.int(1);
        self.store(Field::Owners, block, 0, one);
        if was_last != detour.slow {
            self.jump(detour.slow, &[]);
            self.block = detour.slow;
        }
    }

    fn hand_to_rust(&mut self, block: Val, tag: Val, detour: Detour) {
        self.emit(Op::RareCall(Helper::Release), &[block, tag], 0);
        self.jump(detour.join, &[]);
        self.block = detour.join;
    }
}
