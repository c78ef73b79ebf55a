//! Calls and returns. An inlined frame exists only in the builder's state and in snapshots, until other code needs it.

use minivm_lang::opline::{CONTEXT_OFFSET, CodeKind, FRAME_HEADER_SLOTS, KEEP_REFERENCE};
use minivm_runtime::{Anchor, Array, FrameHeader, Function, Tag, interpreter};

use super::*;
use crate::limits::INLINED_BYTES;
use crate::record::Entered;
use crate::region::Call;
use crate::site::Pinned;

impl Builder<'_> {
    /// The address of a function, which the code comes to point to.
    pub(in crate::build) fn address_of_function(&mut self, function: &Function) -> Val {
        // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
        self.needs.functions.push(unsafe { Pinned::new(function) });
        self.out.address_of(function)
    }

    pub(in crate::build) fn open_call(&mut self) -> Built {
        let callee = self.address_of_function(self.user().known_callee(self.site.at).ok_or(Refusal::General)?);
        self.define_result(Item::callee(callee).owned());
        Ok(())
    }

    fn callee_in(&self, window: u32) -> Option<Pinned> {
        let address = self.out.graph.bits(self.state.get(window).payload?)?;
        // SAFETY: the payload of an open window is a function's address, and a constant one comes from
        // `address_of_function`, in this code or in that which it continues.
        Some(unsafe { Pinned::at(address) })
    }

    /// That of the present `DoFcall`, if it is a constant.
    pub(in crate::build) fn known_callee(&self) -> Option<Pinned> {
        self.callee_in(self.slot(self.opline().result))
    }

    /// Guards that the window is for the function that was seen.
    pub(in crate::build) fn expect_callee(&mut self, step: &Step, window: u32) -> Built<Pinned> {
        let (callee, actual) = (step.callee.ok_or(Refusal::General)?, self.load_unchecked(window, Tag::Callee));
        self.needs.functions.push(callee);
        self.expect(actual, callee.address()).map(|()| callee)
    }

    /// Guards whether the callee in `window` takes by reference an argument that has its bit in `positions`.
    pub(in crate::build) fn guard_passing(&mut self, window: u32, positions: u32, by_reference: bool) -> Built {
        if let Some(callee) = self.callee_in(window) {
            return if callee.function().takes_any_reference(positions) == by_reference {
                Ok(())
            } else {
                Err(Refusal::Mismatch)
            };
        }
        let callee = self.load_unchecked(window, Tag::Callee);
        let mask = self.out.load(Field::HalfWord, callee, Function::REFERENCE_MASK_OFFSET as i64);
        let bits = self.out.with_constant(Op::And, mask, positions.into());
        self.guard(if by_reference { Condition::NotEqual } else { Condition::Equal }, bits, Val::ZERO);
        Ok(())
    }

    pub(in crate::build) fn send(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if opline.op2 != Operand::Unused {
            return self.send_named(step);
        }
        let (slot, position) = (self.slot(opline.result), opline.extended);
        let by_reference = step.callee.ok_or(Refusal::General)?.function().takes_reference(position as usize);
        if position < u32::BITS - 1 {
            self.guard_passing(slot - FRAME_HEADER_SLOTS - position, 1 << position, by_reference)?;
        } else {
            self.expect_callee(step, slot - FRAME_HEADER_SLOTS - position)?;
        }
        match (by_reference, opline.opcode, opline.op1) {
            (true, Opcode::SendVar, _) => return self.make_reference(step),
            (true, ..) | (_, _, Operand::Unused) => return Err(Refusal::General),
            _ if opline.op1 == opline.result && step.levels.is_empty() && !step.op1.is_reference => {
                return self.guard_slot(slot, TagSet::PLAIN);
            }
            _ => {}
        }
        let (value, mut operands) = (self.read_path(step)?, self.keys());
        operands.push(opline.op1);
        self.produce(value.borrowed(), &operands);
        Ok(())
    }

    pub(in crate::build) fn call(&mut self, step: &Step) -> Built {
        if self.opline().op2 != Operand::Unused {
            return self.call_with_spread(step);
        }
        let function = self.expect_callee(step, self.slot(self.opline().result))?;
        self.call_known(function, Some(step))
    }

    fn call_known(&mut self, function: Pinned, step: Option<&Step>) -> Built {
        let (opline, base) = (self.opline(), self.slot(self.opline().result));
        let Operand::Number(arguments) = opline.op1 else { return Err(Refusal::General) };
        if function.function().is_forwarder() {
            return self.call_forwarded(step.ok_or(Refusal::General)?, base, arguments);
        }
        if function.function().as_builtin().is_some() && !function.function().has_call_notices {
            return self.call_builtin(step, function.function(), base, arguments);
        }
        if function.function().has_call_notices || arguments < function.code.required_parameters {
            return Err(Refusal::General);
        }
        let entered = Entered { function, arguments, flags: interpreter::header_flags(opline.extended), pause: None };
        let is_large = function.variables > self.world.limits.released_variables && !self.is_inlined(entered);
        if arguments > function.fixed_parameters && function.code.surplus.is_none() || is_large {
            self.call_through_helper(base, arguments, Some(function));
            return Ok(());
        }
        self.prepare_to_enter(entered, base)?;
        self.enter_frame(entered, base);
        Ok(())
    }

    /// `DoFcall` of any PHP function that takes these arguments as they are.
    pub(in crate::build) fn call_any(&mut self) -> Built {
        let (opline, base) = (self.opline(), self.slot(self.opline().result));
        let (Operand::Number(arguments), Operand::Unused) = (opline.op1, opline.op2) else {
            return Err(Refusal::General);
        };
        if let Some(function) = self.known_callee() {
            return self.call_known(function, None);
        }
        self.call_through_helper(base, arguments, None);
        Ok(())
    }

    fn call_through_helper(&mut self, base: u32, arguments: u32, callee: Option<Pinned>) {
        self.guard_room(base + Function::SMALL_FRAME);
        self.expose(|slot| slot >= base);
        let operands = [
            self.out.address_of(self.vm),
            self.out.frame_address(base),
            self.out.frame_address(self.state.base()),
            self.out.address_of(self.op()),
            self.out.int(arguments.into()),
            self.out.int(interpreter::header_flags(self.opline().extended).into()),
        ];
        let to_entry = address(&self.site.function.entry) - self.site.function.address();
        let anchor = self.out.emit(Op::Call(Helper::OpenFrame), Class::Int, &operands, to_entry);
        self.guard_outcome(Test::that(anchor));
        self.call_frame(anchor, base, self.result_tags(callee));
        self.go_to(self.next_opline());
    }

    pub(in crate::build) fn receive_rest(&mut self, step: &Step) -> Built {
        let (opline, last) = (self.opline(), self.user().code.parameters.last());
        if step.destination.is_reference {
            return Err(Refusal::General);
        }
        let mut rest = self.read_quietly(opline.op1, step.op1)?;
        if rest.tag != Tag::Array {
            let none = self.needs.keep(Array::new()).identity();
            rest = Item::array(self.out.int(none as i64));
        } else if let Some(declared) = last.and_then(|last| last.declared_type.as_ref()) {
            let known = self
                .surplus_tags
                .iter()
                .find(|&&(list, _)| list == rest.payload)
                .map_or(TagSet::ANY, |&(_, tags)| tags);
            if !known.is_within(TagSet::accepted_by(declared.mask)) {
                let operands = [self.out.address_of(self.vm), rest.payload, self.out.int(self.site.function.address())];
                let fit = self.call_helper(Helper::AllFit, &operands);
                self.require(Test::that(fit));
            }
        }
        let target = self.target(Cell::Slot(self.slot(opline.result)), step.destination.tags)?;
        let old = self.overwrite(target, rest.borrowed());
        self.release(old);
        Ok(())
    }

    /// Guards that both stacks have room for a call out of the region, whose frame ends at slot `end`.
    pub(in crate::build) fn guard_room(&mut self, end: u32) {
        // Recursion has no other poll.
        if !self.state.has_polled {
            self.poll();
        }
        let (native, frames) =
            (self.out.address_of(self.vm.trace_stack_limit()), self.out.address_of(self.vm.stack_limit()));
        let operands = [native, frames, self.out.int((offset_of(end) - INLINED_BYTES as i64).max(0))];
        self.check_or_leave(Op::CheckStacks, &operands, ExitKind::Interrupt, self.site.at);
    }

    pub(in crate::build) fn is_inlined(&self, entered: Entered) -> bool {
        self.body().inlined(Call::new(self.site.at, &entered)).is_some()
    }

    /// All the checks of [`Builder::enter_frame`].
    pub(in crate::build) fn prepare_to_enter(&mut self, entered: Entered, base: u32) -> Built {
        if self.is_inlined(entered) {
            return Ok(());
        }
        if entered.function.variables > self.world.limits.released_variables {
            return Err(Refusal::General);
        }
        self.guard_room(base + entered.function.frame_slots);
        Ok(())
    }

    /// Inlines or calls a function whose context and arguments are in the window at `base`.
    pub(in crate::build) fn enter_frame(&mut self, entered: Entered, base: u32) {
        let (frame, function) = (InlinedFrame::new(entered, base, self.site), entered.function);
        let first = base + FRAME_HEADER_SLOTS;
        let locals = first + frame.arguments.min(function.fixed_parameters)..first + function.variables;
        let extras: Vec<Held> = (locals.start..first + frame.arguments).map(|slot| self.vacate(slot)).collect();
        let list = if extras.is_empty() { Item::UNDEF } else { self.list_of(&extras) };
        self.surplus_tags.extend(
            extras.iter().map(|held| held.datum.tags).reduce(|all, own| all | own).map(|tags| (list.payload, tags)),
        );
        let surplus = function.code.surplus.map(|index| first + index);
        self.needs.functions.push(function);
        if self.is_inlined(entered) {
            self.state.forget(base);
            if !function.function().has_context {
                self.state.forget(base + CONTEXT_OFFSET);
            }
            self.state.forget_from(locals.start);
            locals.for_each(|slot| self.state.define(slot, Item::UNDEF.owned()));
            surplus.into_iter().for_each(|slot| self.state.define(slot, list.owned()));
            return self.state.frames_mut().push(frame);
        }
        let unpassed = locals.start..if function.code.has_named_variables {
            locals.end
        } else {
            first + function.fixed_parameters
        };
        unpassed.for_each(|slot| self.state.define(slot, Item::UNDEF.owned()));
        surplus.into_iter().for_each(|slot| self.state.define(slot, list.owned()));
        self.expose(|slot| slot > base);
        self.store_header(frame, self.state.base());
        let anchor = self.out.address_of(&function.entry);
        self.call_frame(anchor, base, self.result_tags(Some(function)));
        self.go_on_after_call(frame.flags);
    }

    /// What the present opline can get from a call.
    pub(in crate::build) fn result_tags(&self, callee: Option<Pinned>) -> TagSet {
        let (opline, code) = (self.opline(), callee.as_ref().map(|callee| &callee.code));
        let may_keep_reference = opline.opcode != Opcode::DoFcall || opline.extended & KEEP_REFERENCE != 0;
        match code {
            _ if may_keep_reference && code.is_none_or(|code| code.returns_reference) => TagSet::ANY,
            Some(code) if code.is_generator => TagSet::of(Tag::Object),
            Some(code) if let Some(declared) = &code.return_type => TagSet::allowed_by(declared),
            _ => TagSet::PLAIN,
        }
    }

    /// Runs the frame at slot `base`, all of which is in memory, from `anchor` to its end.
    pub(in crate::build) fn call_frame(&mut self, anchor: Val, base: u32, result: TagSet) {
        self.leave_result_at(base, result);
        let exit = self.after_other_code();
        let payload = self.check_with(Op::CallFunction, &[anchor], offset_of(base), exit);
        if result.meets(TagSet::WITH_PAYLOAD) {
            self.state.learn(base, SlotState { payload: Some(payload), ..self.state.get(base) });
        }
        self.ledger().note_freeing();
    }

    /// Has the code of `anchor` run the rest of the innermost frame, which is inlined.
    pub(in crate::build) fn finish_frame_from(&mut self, frame: InlinedFrame, anchor: &Anchor) {
        self.guard_room(frame.base + frame.function.frame_slots);
        self.expose(|slot| slot >= frame.base);
        self.state.frames_mut().pop();
        self.move_to(frame.call, Phase::Start);
        let anchor = self.out.address_of(anchor);
        self.call_frame(anchor, frame.base, TagSet::ANY);
        self.go_on_after_call(frame.flags);
    }

    /// Notes that a call has consumed the window at slot `base`.
    pub(in crate::build) fn leave_result_at(&mut self, base: u32, tags: TagSet) {
        self.state.forget_from(base);
        self.state.set(base, SlotState::in_memory(tags));
    }

    /// Guards that the root frame can end inline, and has neither a rare ending nor any of the header flags `unwanted`.
    pub(in crate::build) fn guard_plain_root(&mut self, unwanted: u32) -> Built {
        self.expect_plain_variables()?;
        let flags = self.out.field(Field::FrameFlags, Val::FRAME);
        let found = self.out.with_constant(Op::And, flags, (FrameHeader::RARE_ENDING | unwanted).into());
        self.guard(Condition::Equal, found, Val::ZERO);
        Ok(())
    }

    fn expect_plain_variables(&self) -> Built {
        let function = self.site.function;
        let is_plain =
            function.code.kind != CodeKind::Script && function.variables <= self.world.limits.released_variables;
        if is_plain { Ok(()) } else { Err(Refusal::General) }
    }

    /// Releases the CVs and the context of the innermost frame.
    pub(in crate::build) fn release_variables(&mut self) {
        let (function, base) = (self.site.function, self.state.base());
        if self.state.frames.last().is_some_and(|frame| frame.flags & FrameHeader::MAGIC != 0) {
            let object = self.load_unchecked(base + CONTEXT_OFFSET, Tag::Object);
            self.mark_magic_call(object, 0);
        }
        let context = function.function().has_context.then_some(CONTEXT_OFFSET);
        let slots = (0..function.variables).map(|index| FRAME_HEADER_SLOTS + index).chain(context);
        slots.for_each(|slot| self.ledger().release_slot(base + slot));
    }

    pub(in crate::build) fn finish_frame(&mut self, step: &Step) -> Built {
        let (source, base) = (self.opline().op1, self.state.base());
        let value = self.read_any(source, step.op1)?;
        if step.had_extras && self.site.function.code.has_named_variables {
            return Err(Refusal::General);
        } else if self.state.frames.is_empty() && step.had_extras {
            self.expect_plain_variables()?;
            self.ledger().settle_unprotected(TagSet::ANY, None);
            self.call_helper(Helper::DropExtras, &[Val::FRAME]);
            self.ledger().note_freeing();
        } else if self.state.frames.is_empty() {
            self.guard_plain_root(0)?;
        }
        let taken = self.take(source, Item::UNDEF);
        self.state.define(base, value.borrowed());
        self.release(taken);
        self.release_variables();
        self.state.forget_from(base + 1);
        let frame = self.state.frames_mut().pop();
        if frame.is_none() {
            self.ledger().store_where(|_, _| true);
        }
        self.return_from(frame);
        Ok(())
    }
}
