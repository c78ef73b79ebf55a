//! Calls and returns. An inlined frame exists only in the builder's state and in snapshots, until other code needs it.

use minivm_lang::opline::{CONTEXT_OFFSET, FRAME_HEADER_SLOTS, Opcode, Operand, TypeMask};
use minivm_runtime::{FrameHeader, Tag};

use super::cells::Cell;
use super::slots::offset_of;
use super::{Builder, Built, Item, Refusal};
use crate::ir::{Class, Condition, ExitKind, Field, InlinedFrame, Op, Val};
use crate::limits::INLINED_BYTES;
use crate::record::{Outcome, Step};
use crate::site::Pinned;

impl Builder<'_> {
    pub(super) fn open_call(&mut self) -> Built {
        let callee = Pinned::new(self.op().callee().ok_or(Refusal::General)?);
        let payload = self.int(callee.address());
        self.define_result(Item::callee(payload).owned());
        Ok(())
    }

    /// Guards that the window is for the function that the recording saw.
    pub(super) fn expect_callee(&mut self, step: &Step, window: u32) -> Built<Pinned> {
        let (callee, actual) = (step.callee.ok_or(Refusal::General)?, self.load_unchecked(window, Tag::Callee)?);
        if self.graph.bits(actual) != Some(callee.address()) {
            self.guard_constant(Condition::Equal, actual, callee.address());
        }
        Ok(callee)
    }

    pub(super) fn send(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if opline.op2 != Operand::Unused {
            return Err(Refusal::General);
        }
        let window = self.slot(opline.result) - FRAME_HEADER_SLOTS - opline.extended;
        let by_reference = step.callee.ok_or(Refusal::General)?.function().takes_reference(opline.extended as usize);
        if !by_reference && opline.extended < u32::BITS - 1 && self.has_varied_callee(window) {
            self.guard_takes_values(window, 1 << opline.extended)?;
        } else {
            self.expect_callee(step, window)?;
        }
        match (by_reference, opline.opcode, opline.op1) {
            (true, Opcode::SendVar, _) => return self.make_reference(step),
            (true, ..) | (_, _, Operand::Unused) => return Err(Refusal::General),
            _ if step.op1.tag == Tag::Class => return Err(Refusal::General),
            _ => {}
        }
        let (mut value, mut operands) = (self.read(opline.op1, step.op1)?, self.keys());
        for (level, &key) in step.levels.iter().zip(&operands) {
            let key = self.read(key, level.key)?;
            value =
                self.read_element(value, key, level)?.filter(|&found| found != Item::UNDEF).ok_or(Refusal::General)?;
        }
        operands.push(opline.op1);
        self.produce(value.borrowed(), &operands);
        Ok(())
    }

    pub(super) fn call(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let Operand::Number(arguments) = opline.op1 else { return Err(Refusal::General) };
        if opline.op2 != Operand::Unused {
            return self.call_with_spread(step, arguments);
        }
        let base = self.slot(opline.result);
        let is_plain = step.callee.is_some_and(|callee| callee.function().needs_only_a_frame(arguments));
        if let Some(entered) = step.entered.filter(|_| is_plain && step.outcome != Outcome::Inlined)
            && self.has_varied_callee(base)
        {
            self.call_indirectly(base, arguments, entered.flags);
            return Ok(());
        }
        let function = self.expect_callee(step, base)?;
        if function.function().has_call_notices {
            return Err(Refusal::General);
        }
        if let Some(builtin) = function.function().as_builtin() {
            return self.call_builtin(step, builtin, base);
        }
        if !is_plain || function.variables > self.tracer.limits.released_variables && step.outcome != Outcome::Inlined {
            return Err(Refusal::General);
        }
        if step.outcome != Outcome::Inlined {
            self.guard_room(base + function.frame_slots);
        }
        self.enter_frame(step, base)
    }

    /// Guards that both stacks have room for a call out of the trace, whose frame ends at slot `end`.
    pub(super) fn guard_room(&mut self, end: u32) {
        // Recursion has no other poll.
        if !std::mem::replace(&mut self.has_polled, true) {
            self.poll();
        }
        let (native, frames) = (self.address_of(self.vm.trace_stack_limit()), self.address_of(self.vm.stack_limit()));
        let operands = [native, frames, self.int((offset_of(end) - INLINED_BYTES as i64).max(0))];
        let exit = self.snapshot_at(ExitKind::Interrupt, self.site.at);
        self.emit(Op::CheckStacks, Class::None, &operands, 0, Some(exit));
    }

    /// Inlines or calls the function that `step` entered, whose context and arguments are in the window at `base`.
    pub(super) fn enter_frame(&mut self, step: &Step, base: u32) -> Built {
        let frame = InlinedFrame::new(step.entered.ok_or(Refusal::Unstable)?, base, self.site);
        let function = frame.function;
        let locals = base + FRAME_HEADER_SLOTS + frame.arguments..base + FRAME_HEADER_SLOTS + function.variables;
        if step.outcome == Outcome::Inlined {
            self.slots.remove(&base);
            if !function.function().has_context {
                self.slots.remove(&(base + CONTEXT_OFFSET));
            }
            locals.for_each(|slot| self.define(slot, Item::UNDEF.owned()));
            self.frames.push(frame);
            return Ok(());
        }
        self.expose(|slot| slot > base);
        self.store_header(frame, self.base());
        locals.for_each(|slot| self.write_tag(slot, Tag::Undef));
        let anchor = self.address_of(&function.entry);
        self.call_frame(anchor, function.entry.code.get(), base);
        Ok(())
    }

    /// Runs the frame at slot `base`, all of which is in memory, from `anchor` to its end. `trace` is the address of
    /// the anchor's trace, if that is known.
    pub(super) fn call_frame(&mut self, anchor: Val, trace: usize, base: u32) {
        self.leave_result_at(base);
        let (operands, exit) = ([anchor, self.int(trace as i64)], self.after_other_code());
        self.emit(Op::CallFunction, Class::None, &operands, offset_of(base), Some(exit));
        self.note_freeing();
    }

    /// Notes that a call has consumed the window at slot `base`.
    pub(super) fn leave_result_at(&mut self, base: u32) {
        self.slots.split_off(&base);
        self.forget(base);
    }

    /// `Recv` and `VerifyReturnType`, where the value fits or is an integer that has to be a float.
    pub(super) fn check_type(&mut self, step: &Step) -> Built {
        let (opline, code) = (self.opline(), &self.site.function.user().code);
        let declared = match (opline.opcode, opline.op1) {
            (Opcode::Recv, Operand::Cv(index)) => &code.parameters[index as usize].declared_type,
            (_, Operand::Tmp(_)) if step.op1.is_reference => &None,
            _ => &code.return_type,
        };
        let declared = declared.as_ref().ok_or(Refusal::General)?;
        let mask = declared.mask;
        let value = self.read(opline.op1, step.op1)?;
        let checked = match value.tag {
            tag if mask.contains(tag.type_mask()) => value,
            Tag::Int if mask.contains(TypeMask::FLOAT) && !step.op1.is_reference => Item::float(self.as_float(value)),
            _ => self.guard_type(value, step.op1, declared, self.scope()).map(|()| value)?,
        };
        if opline.opcode == Opcode::VerifyReturnType {
            self.produce(checked.borrowed(), &[opline.op1]);
        } else if checked != value {
            let target = self.target(Cell::Slot(self.slot(opline.op1)), Tag::Int)?;
            _ = self.overwrite(target, checked.owned());
        }
        Ok(())
    }

    /// Guards that the root frame can end inline, and has neither extras nor any of the header flags `unwanted`.
    pub(super) fn guard_plain_root(&mut self, unwanted: u32) -> Built {
        if self.root.code.has_named_variables || self.root.variables > self.tracer.limits.released_variables {
            return Err(Refusal::General);
        }
        let flags = self.field(Field::FrameFlags, Val::FRAME);
        let found = self.with_constant(Op::And, flags, (FrameHeader::HAS_EXTRAS | unwanted).into());
        self.guard(Condition::Equal, found, Val::ZERO);
        Ok(())
    }

    /// Releases the CVs and the context of the innermost frame.
    pub(super) fn release_variables(&mut self) -> Built {
        let (function, base) = (self.site.function, self.base());
        let context = function.function().has_context.then_some(CONTEXT_OFFSET);
        let mut slots = (0..function.variables).map(|index| FRAME_HEADER_SLOTS + index).chain(context);
        slots.try_for_each(|slot| self.release_slot(base + slot))
    }

    pub(super) fn finish_frame(&mut self, step: &Step) -> Built {
        let (opline, base) = (self.opline(), self.base());
        let value = self.read(opline.op1, step.op1)?;
        if self.frames.is_empty() {
            self.guard_plain_root(0)?;
        }
        let result = self.take(opline.op1, value);
        self.define(base, result);
        self.release_variables()?;
        self.slots.split_off(&(base + 1));
        if self.frames.pop().is_none() {
            self.store_where(|_, _| true);
        }
        Ok(())
    }
}
