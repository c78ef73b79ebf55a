//! Calls of other compiled code. Rust finishes a callee that has none, or that has left it.

use std::mem::offset_of;

use minivm_runtime::{Anchor, FrameHeader, Function};

use super::cursor::Cursor;
use crate::ir::{Class, Condition, Edge, Field, Helper, Op, Val};

impl Cursor<'_> {
    pub(super) fn call_function(&mut self, call: Val) {
        let (ins, detour) = (self.graph[call], self.detour());
        let (anchor, unstarted) = (ins.operands[0], self.graph.add_param(detour.slow, Class::Int));
        let code = self.load(Field::Word, anchor, offset_of!(Anchor, code));
        self.check(
            Op::Guard(Condition::NotEqual),
            &[code, Val::ZERO],
            Edge { to: detour.slow, arguments: vec![anchor] },
        );
        let (payload, returned) = (self.emit(Op::CallCode, &[code], ins.imm), self.add_block());
        self.graph[self.block].edges =
            [Edge::to(returned), Edge { to: detour.slow, arguments: vec![Val::ZERO] }].into();
        self.block = returned;
        self.jump(detour.join, &[payload]);

        self.block = detour.slow;
        let callee = self.with_constant(Op::Add, Val::FRAME, ins.imm);
        let operands = [self.int(self.runtime.tracer), callee, unstarted];
        let has_stopped = self.emit(Op::Call(Helper::FinishCall), &operands, 0);
        let guard = self.pure(Op::Guard(Condition::Equal), has_stopped, Val::ZERO);
        self.graph[guard].exit = ins.exit;
        let payload = self.load(Field::SlotPayload, Val::FRAME, ins.imm as usize);
        self.jump(detour.join, &[payload]);
        self.resume_with(detour.join, call);
    }

    /// For a callee that has a parameter for each argument, and no more.
    pub(super) fn open_frame(&mut self, call: Val) {
        let (ins, detour) = (self.graph[call], self.detour());
        let [window, caller, caller_op, count, flags] = [1, 2, 3, 4, 5].map(|index| ins.operands[index]);
        let function = self.load(Field::Word, window, FrameHeader::FUNCTION_OFFSET);
        let exact_count = self.load(Field::HalfWord, function, Function::EXACT_COUNT_OFFSET);
        self.require(Condition::Equal, exact_count, count, detour.slow);
        self.store(Field::Word, window, FrameHeader::CALLER_OFFSET, caller);
        self.store(Field::Word, window, FrameHeader::CALLER_OP_OFFSET, caller_op);
        self.store(Field::HalfWord, window, FrameHeader::ARGUMENT_COUNT_OFFSET, count);
        self.store(Field::FrameFlags, window, 0, flags);
        let anchor = self.with_constant(Op::Add, function, ins.imm);
        self.finish(call, detour, anchor);
    }
}
