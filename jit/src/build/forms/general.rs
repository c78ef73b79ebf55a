//! Running code that the trace knows nothing about: an opline's general form, or another function.
//!
//! Such code sees the frames' headers, contexts and parameters (in a backtrace) and the variables that have names. Those are
//! stored first, and the named ones forgotten afterwards. Every other slot stays where it is, unless there are
//! fibers: the cycle collector reads all the slots of one that is suspended.

use minivm_lang::flow;
use minivm_lang::opline::{CONTEXT_OFFSET, Usage};
use minivm_runtime::FrameHeader;

use super::*;
use crate::helpers;
use crate::ir::ExitId;

impl Builder<'_> {
    /// Fills in the header of `frame`, whose caller starts at slot `caller`.
    pub(in crate::build) fn store_header(&mut self, frame: InlinedFrame, caller: u32) {
        const _: () = assert!(FrameHeader::FLAGS_OFFSET == FrameHeader::ARGUMENT_COUNT_OFFSET + 4);
        let words = [
            (FrameHeader::FUNCTION_OFFSET, self.out.int(frame.function.address())),
            (FrameHeader::CALLER_OP_OFFSET, self.out.int(frame.call.function.op(frame.call.at) as i64)),
            (FrameHeader::CALLER_OFFSET, self.out.frame_address(caller)),
            (
                FrameHeader::ARGUMENT_COUNT_OFFSET,
                self.out.int(i64::from(frame.flags) << 32 | i64::from(frame.arguments)),
            ),
        ];
        for (offset, word) in words {
            let offset = offset_of(frame.base) + offset as i64;
            self.out.emit(Op::Store(Field::Word), Class::None, &[Val::FRAME, Val::ZERO, word], offset);
        }
    }

    /// Stores what other code can see, and also the slots that `needed` accepts.
    pub(in crate::build) fn expose(&mut self, needed: impl Fn(u32) -> bool) {
        for depth in 0..self.state.frames.len() {
            let frame = self.state.frames[depth];
            if !frame.header_is_stored {
                self.disown_saved(frame, 0);
                self.store_header(frame, depth.checked_sub(1).map_or(0, |caller| self.state.frames[caller].base));
                self.state.frames_mut()[depth].header_is_stored = true;
            }
        }
        self.state.forget_dead_variables(self.site.at);
        let (has_fibers, mut ledger) = (self.needs.has_fibers(), self.ledger());
        ledger.settle_all();
        ledger.store_where(|state, slot| {
            let is_visible = |(function, index, _): (crate::site::Pinned, u32, usize)| {
                let holds_closure = function.code.variables[index as usize].is_empty();
                function.code.has_named_variables || (index as usize) < function.code.parameters.len() || holds_closure
            };
            let is_own = |frame: &InlinedFrame| {
                slot == frame.base + CONTEXT_OFFSET || frame.pause.is_some() && slot + 1 == frame.base
            };
            let is_context = slot == CONTEXT_OFFSET || state.frames.iter().any(is_own);
            has_fibers || is_context || needed(slot) || state.variable(slot).is_some_and(is_visible)
        });
    }

    /// Forgets what other code may have changed, and returns the exit to take if that stops the region.
    pub(in crate::build) fn after_other_code(&mut self) -> ExitId {
        self.state.update(|own, slot, state| if own.is_aliased(slot) { SlotState::UNKNOWN } else { state });
        self.ledger().prefer_memory();
        self.exit_to(ExitKind::Throw, self.site.at)
    }

    /// Runs the opline from the present phase to its end, and so ends the path.
    pub(in crate::build) fn run_general_form(&mut self) {
        let (opline, code, at) = (self.opline(), &self.user().code, self.site.at);
        let in_slots =
            flow::operands(code, at).filter(|(operand, _)| matches!(operand, Operand::Cv(_) | Operand::Tmp(_)));
        let operands: Vec<_> = in_slots.map(|(operand, usage)| (self.slot(operand), usage)).collect();
        let (base, temporaries, leaves) = (self.state.base(), self.slot(Operand::Tmp(0)), opline.opcode.leaves_frame());
        if opline.opcode.may_enter_frame() {
            self.guard_room(0);
        }
        self.expose(|slot| {
            slot >= if leaves { base } else { temporaries } || operands.iter().any(|&(used, _)| used == slot)
        });
        let arguments = [
            self.out.int(self.world.tracer),
            self.out.frame_address(base),
            self.out.int(at.into()),
            self.out.int(self.phase as i64),
        ];
        let next = self.call_helper(Helper::RunOpline, &arguments);

        self.state.forget_from(if leaves { base } else { self.above() });
        let defined = [false, true].into_iter().flat_map(|jumped| flow::defined_temporaries(code, at, jumped));
        flow::consumed_temporaries(code, at)
            .into_iter()
            .chain(defined)
            .for_each(|own| self.state.forget(temporaries + own));
        let changed = operands.iter().filter(|(_, usage)| !matches!(usage, Usage::Read | Usage::Peek));
        changed.for_each(|&(slot, _)| self.state.forget(slot));
        match opline.opcode {
            Opcode::EnterClosure => {
                let captured: Vec<_> = code.captures.iter().map(|&index| self.slot(Operand::Cv(index))).collect();
                captured.into_iter().chain([base + CONTEXT_OFFSET]).for_each(|slot| self.state.forget(slot));
            }
            Opcode::FeFetch | Opcode::FeFetchRef => {
                (1..3).for_each(|next| self.state.forget(self.slot(opline.op1) + next))
            }
            Opcode::DoFcall => self.leave_result_at(self.slot(opline.result), self.result_tags(None)),
            _ => {}
        }
        let (exit, stop) = (self.after_other_code(), self.out.int(helpers::STOP));
        self.check_with(Op::Guard(Condition::NotEqual), &[next, stop], 0, exit);
        self.state.unfinished = leaves.then_some(at);

        match (opline.jump_target(), opline.opcode.falls_through()) {
            _ if leaves => {
                let frame = self.state.frames_mut().pop();
                self.return_from(frame);
            }
            (Some(target), true) if opline.opcode != Opcode::FastCall => {
                let target = self.out.int(target.into());
                self.branch(Test(Condition::Equal, next, target));
            }
            (Some(target), _) => self.go_to(target),
            (None, true) => self.go_to(self.next_opline()),
            // It has thrown.
            (None, false) => self.leave(ExitKind::Throw, at),
        }
    }
}
