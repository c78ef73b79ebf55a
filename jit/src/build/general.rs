//! Running code that the trace knows nothing about: an opline's general form, or another function.
//!
//! Such code sees the frames' headers, contexts and parameters (in a backtrace) and the variables that have names. Those are
//! stored first, and the named ones forgotten afterwards. Every other slot stays where it is, unless there are
//! fibers: the cycle collector reads all the slots of one that is suspended.

use minivm_lang::flow;
use minivm_lang::opline::{CONTEXT_OFFSET, Opcode, Operand, Usage};
use minivm_runtime::FrameHeader;

use super::Builder;
use super::slots::offset_of;
use crate::callouts;
use crate::helpers::Helper;
use crate::ir::{Class, Condition, ExitKind, Field, InlinedFrame, Op, SnapshotId, Val};
use crate::record::Outcome;

impl Builder<'_> {
    pub(super) fn frame_address(&mut self, base: u32) -> Val {
        self.with_constant(Op::Add, Val::FRAME, offset_of(base))
    }

    /// Fills in the header of `frame`, whose caller starts at slot `caller`.
    pub(super) fn store_header(&mut self, frame: InlinedFrame, caller: u32) {
        const _: () = assert!(FrameHeader::FLAGS_OFFSET == FrameHeader::ARGUMENT_COUNT_OFFSET + 4);
        let words = [
            (FrameHeader::FUNCTION_OFFSET, self.int(frame.function.address())),
            (FrameHeader::CALLER_OP_OFFSET, self.int(frame.call.function.op(frame.call.at) as i64)),
            (FrameHeader::CALLER_OFFSET, self.frame_address(caller)),
            (FrameHeader::ARGUMENT_COUNT_OFFSET, self.int(i64::from(frame.flags) << 32 | i64::from(frame.arguments))),
        ];
        for (offset, word) in words {
            let offset = offset_of(frame.base) + offset as i64;
            self.emit(Op::Store(Field::Word), Class::None, &[Val::FRAME, Val::ZERO, word], offset, None);
        }
    }

    /// Stores what other code can see, and also the slots that `needed` accepts.
    pub(super) fn expose(&mut self, needed: impl Fn(u32) -> bool) {
        for depth in 0..self.frames.len() {
            self.disown_saved(self.frames[depth], 0);
            if !std::mem::replace(&mut self.frames[depth].header_is_stored, true) {
                self.store_header(
                    self.frames[depth],
                    depth.checked_sub(1).map_or(0, |caller| self.frames[caller].base),
                );
            }
        }
        self.forget_dead_variables();
        self.settle_all();
        self.snapshot = None;
        self.store_where(|builder, slot| {
            let is_visible = |(function, index, _): (crate::site::Pinned, u32, usize)| {
                let holds_closure = function.code.variables[index as usize].is_empty();
                function.code.has_named_variables || (index as usize) < function.code.parameters.len() || holds_closure
            };
            let is_own = |frame: &InlinedFrame| {
                slot == frame.base + CONTEXT_OFFSET || frame.pause.is_some() && slot + 1 == frame.base
            };
            let is_context = slot == CONTEXT_OFFSET || builder.frames.iter().any(is_own);
            builder.vm.has_fibers() || is_context || needed(slot) || builder.variable(slot).is_some_and(is_visible)
        });
    }

    /// Forgets what other code may have changed, and returns the exit to take if that stops the trace.
    pub(super) fn after_other_code(&mut self) -> SnapshotId {
        let unchanged = self.slots.iter().filter(|&(&slot, _)| !self.is_aliased(slot));
        self.slots = unchanged.map(|(&slot, &state)| (slot, self.prefer_memory(state))).collect();
        self.names_were_exposed = true;
        self.snapshot_at(ExitKind::Throw, self.site.at)
    }

    /// Runs the opline from the present phase to its end, which was `outcome`.
    pub(super) fn run_general_form(&mut self, outcome: Outcome) {
        let (opline, code, at) = (self.opline(), &self.site.function.user().code, self.site.at);
        let own = [opline.op1, opline.op2, opline.result].into_iter().zip(opline.opcode.usage());
        let operands = own.chain(flow::steps(code, at).iter().map(|step| (step.op1, Usage::Read)));
        let in_slots = operands.filter(|(operand, _)| matches!(operand, Operand::Cv(_) | Operand::Tmp(_)));
        let operands: Vec<_> = in_slots.map(|(operand, usage)| (self.slot(operand), usage)).collect();
        let (base, temporaries) = (self.base(), self.slot(Operand::Tmp(0)));
        let enters = matches!(
            opline.opcode,
            Opcode::DoFcall | Opcode::FetchPropR | Opcode::FetchDimR | Opcode::Assign | Opcode::FeFetch
        );
        let returns = outcome == Outcome::Returned;

        if enters {
            self.guard_room(0);
        }
        self.expose(|slot| {
            slot >= if returns { base } else { temporaries } || operands.iter().any(|&(used, _)| used == slot)
        });
        let arguments =
            [self.address_of(self.tracer), self.frame_address(base), self.int(at.into()), self.int(self.phase as i64)];
        let next = self.call_helper(Helper::RunOpline, &arguments);

        self.slots.split_off(&self.above());
        for temporary in flow::consumed_temporaries(code, at) {
            self.slots.remove(&(temporaries + temporary));
        }
        let changed = operands.iter().filter(|(_, usage)| !matches!(usage, Usage::Read | Usage::Peek));
        changed.for_each(|&(slot, _)| self.forget(slot));
        match opline.opcode {
            Opcode::EnterClosure => {
                let captured: Vec<_> = code.captures.iter().map(|&index| self.slot(Operand::Cv(index))).collect();
                captured.into_iter().chain([base + CONTEXT_OFFSET]).for_each(|slot| self.forget(slot));
            }
            Opcode::InitDynamicCall
            | Opcode::InitMethodCall
            | Opcode::InitStaticCall
            | Opcode::InitConstructor
            | Opcode::InitParentHook
            | Opcode::FastCall => self.forget(self.slot(opline.result) + 1),
            Opcode::FeReset | Opcode::FeResetRef => {
                (1..3).for_each(|next| self.forget(self.slot(opline.result) + next))
            }
            Opcode::FeFetch | Opcode::FeFetchRef => (1..3).for_each(|next| self.forget(self.slot(opline.op1) + next)),
            _ if returns => drop(self.slots.split_off(&base)),
            _ => {}
        }
        let (exit, stop) = (self.after_other_code(), self.int(callouts::STOP));
        self.guard_with(Condition::NotEqual, next, stop, exit);
        self.unfinished = returns.then_some(at);

        match (outcome, opline.jump_target()) {
            (Outcome::At(taken), Some(target)) if opline.opcode != Opcode::Jmp => {
                let (other, taken) = (if taken == target { at + 1 } else { target }, self.int(taken.into()));
                self.leave_unless(Condition::Equal, next, taken, other);
            }
            (Outcome::Returned, _) => {
                self.frames.pop();
                self.forget(base);
            }
            _ => {}
        }
    }
}
