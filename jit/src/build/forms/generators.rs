//! `foreach` over a generator, `yield`, and a generator's `return`.
//!
//! An inlined generator's variables are read where it saved them, and written back there. Its object keeps them
//! meanwhile, without owning them, until an exit or other code could notice. A variable that does not change is then
//! never stored, and in a loop the others stay in registers.

use minivm_runtime::object::Generator;
use minivm_runtime::{FrameHeader, Slot, Tag};

use super::*;
use crate::build::values::class_of;

impl Builder<'_> {
    fn load_saved(&mut self, field: Field, generator: Val, slot: u32) -> Val {
        self.out.emit(Op::Load(field), Class::Int, &[generator, Val::ZERO], offset_of(slot))
    }

    fn store_saved(&mut self, field: Field, generator: Val, slot: u32, value: Val) {
        self.out.emit(Op::Store(field), Class::None, &[generator, Val::ZERO, value], offset_of(slot));
    }

    fn guard_number(&mut self, generator: Val, slot: u32, condition: Condition, number: i64) {
        let actual = self.load_saved(Field::SavedPayload, generator, slot);
        self.guard_constant(condition, actual, number);
    }

    fn set_number(&mut self, generator: Val, slot: u32, number: i64) {
        let number = self.out.int(number);
        self.store_saved(Field::SavedPayload, generator, slot, number);
    }

    fn save(&mut self, generator: Val, slot: u32, value: impl Into<Datum>) {
        let value = value.into();
        self.store_saved(Field::SavedTag, generator, slot, value.tag);
        if value.tags.meets(TagSet::WITH_PAYLOAD) {
            let payload = self.out.convert(value.payload, class_of(value.tags));
            self.store_saved(Field::SavedPayload, generator, slot, payload);
        }
    }

    /// What a slot of the generator holds, where only its count matters.
    fn read_to_release(&mut self, generator: Val, slot: u32, seen: Seen) -> Built<Datum> {
        let cell = Cell::Saved { generator, slot };
        if seen.outer_tags().may_be_counted() {
            return self.read_stored(cell, seen);
        }
        self.read_cell_among(cell, TagSet::UNCOUNTED).map(|_| Item::UNDEF.into())
    }

    /// The start of `FeFetch` over a generator. The step's arguments are the generator's slots.
    pub(in crate::build) fn step_generator(&mut self, step: &Step) -> Built {
        let (generator, _) = self.object_of_class(self.opline().op1, step.op1)?;
        self.guard_progress(step)?;
        match step.entered {
            None if step.progress.number == 0 => self.visit_yielded(step),
            None => Err(Refusal::General),
            Some(entered) if self.is_inlined(entered) => self.resume_inline(step, generator.payload),
            Some(entered) => {
                self.guard_room(0);
                self.expose(|_| false);
                let operands = [
                    self.out.address_of(self.vm),
                    generator.payload,
                    self.out.frame_address(self.state.base()),
                    self.out.address_of(self.op()),
                ];
                let anchor = self.call_helper(Helper::OpenGenerator, &operands);
                self.call_frame(anchor, self.above() + 1, TagSet::ANY);
                self.go_on_after_call(entered.flags);
                Ok(())
            }
        }
    }

    fn resume_inline(&mut self, step: &Step, generator: Val) -> Built {
        let entered = step.entered.ok_or(Refusal::General)?;
        let (function, pause) = (entered.function, entered.pause.ok_or(Refusal::General)?);
        self.needs.functions.push(function);
        self.guard_number(generator, Generator::PAUSE, Condition::Equal, std::ptr::from_ref(pause) as i64);
        self.guard_number(generator, Generator::STATE, Condition::Less, Generator::RUNNING);
        self.guard_number(generator, Generator::ARGUMENT_COUNT, Condition::Equal, entered.arguments.into());
        let mut read = |(&slot, own): (&Slot, u32)| match step.arguments[own as usize] {
            seen if function.is_dead(slot, pause.anchor.at) => self.read_to_release(generator, own, seen),
            seen => self.read_stored(Cell::Saved { generator, slot: own }, seen),
        };
        let items = pause.saved.iter().zip(Generator::SAVED..).map(&mut read).collect::<Built<Vec<_>>>()?;

        let base = self.above() + 1;
        self.set_number(generator, Generator::STATE, Generator::RUNNING);
        self.state.forget_from(base - 1);
        self.state.define(base - 1, Item::int(generator).owned());
        let contents = pause.saved.iter().copied().zip(items).chain(pause.sent.map(|slot| (slot, Item::NULL.into())));
        contents.for_each(|(slot, item)| self.state.define(base + slot.index(), item.owned()));
        self.state.frames_mut().push(InlinedFrame::new(entered, base, self.site));
        Ok(())
    }

    /// Empties the slots, from number `first` on, in which the generator of `frame` still has what the trace took.
    pub(in crate::build) fn disown_saved(&mut self, frame: InlinedFrame, first: usize) {
        if let (Some(pause), false) = (frame.pause, frame.header_is_stored) {
            let generator = self.load_unchecked(frame.base - 1, Tag::Int);
            (first..pause.saved.len())
                .for_each(|index| self.save(generator, Generator::SAVED + index as u32, Item::UNDEF));
        }
    }

    /// Ends `FeFetch` with what the generator is at.
    pub(in crate::build) fn visit_yielded(&mut self, step: &Step) -> Built {
        let (generator, _) = self.object_of_class(self.opline().op1, step.op1)?;
        let (generator, seen) = (generator.payload, |slot: u32| step.arguments[slot as usize]);
        let state = i64::from(seen(Generator::STATE).number);
        if state == Generator::FINISHED {
            self.guard_number(generator, Generator::STATE, Condition::Equal, Generator::FINISHED);
            return Ok(());
        }
        if seen(Generator::DELEGATE).tag != Tag::Undef || state == Generator::RUNNING {
            return Err(Refusal::General);
        }
        self.guard_number(generator, Generator::STATE, Condition::Less, Generator::RUNNING);
        self.read_cell(Cell::Saved { generator, slot: Generator::DELEGATE }, Tag::Undef)?;
        let wants_key = self.opline().op2 != Operand::Unused;
        let mut read = |slot| self.read_through(Cell::Saved { generator, slot }, seen(slot)).map(Datum::borrowed);
        let (value, key) = (read(Generator::VALUE)?, wants_key.then(|| read(Generator::KEY)).transpose()?);
        let targets = self.destinations(step)?;
        _ = self.note_progress();
        self.visit(targets, value, key);
        Ok(())
    }

    /// The generator of the innermost frame, guarding that the frame can stop with no more ado.
    fn running_generator(&mut self) -> Built<Val> {
        if let Some(frame) = self.state.frames.last() {
            return Ok(self.load_unchecked(frame.base - 1, Tag::Int));
        }
        self.guard_plain_root(FrameHeader::CLOSING)?;
        Ok(self.out.emit(Op::Load(Field::Word), Class::Int, &[Val::FRAME, Val::ZERO], -offset_of(1)))
    }

    /// Ends the innermost frame, whose generator has taken back the first `saved` of its slots.
    fn leave_generator(&mut self, saved: usize) -> Option<InlinedFrame> {
        let frame = self.state.frames.last().copied();
        frame.into_iter().for_each(|frame| self.disown_saved(frame, saved));
        self.state.forget_from(frame.map_or(0, |frame| frame.base - 1));
        self.state.frames_mut().pop()
    }

    /// `Yield`. The step's arguments are the generator's slots.
    pub(in crate::build) fn give(&mut self, step: &Step) -> Built {
        let (opline, function) = (self.opline(), self.site.function);
        let pause = function.function().pause(self.site.at);
        if function.code.returns_reference {
            return Err(Refusal::General);
        }
        let value =
            if opline.op1 == Operand::Unused { Item::NULL.into() } else { self.read_any(opline.op1, step.op1)? };
        let (mut key, generator) = (self.read(opline.op2, step.op2)?, self.running_generator()?);
        let mut old = |slot| self.read_to_release(generator, slot, step.arguments[slot as usize]);
        let old = [old(Generator::VALUE)?, old(Generator::KEY)?];

        if matches!(key.tag, Tag::Undef | Tag::Int) {
            let mut largest = self.load_saved(Field::SavedPayload, generator, Generator::LARGEST_KEY);
            if key == Item::UNDEF {
                largest = self.out.with_constant(Op::Add, largest, 1);
                key = Item::int(largest);
            } else {
                largest = self.out.pure(Op::Max, &[largest, key.payload]);
            }
            self.store_saved(Field::SavedPayload, generator, Generator::LARGEST_KEY, largest);
        }
        for (slot, operand, item) in [(Generator::VALUE, opline.op1, value), (Generator::KEY, opline.op2, key.into())] {
            let shown = self.take(operand, item);
            let shown = self.ledger().give_away(shown);
            self.save(generator, slot, shown);
        }
        for (&slot, own) in pause.saved.iter().zip(Generator::SAVED..) {
            self.save_slot(generator, own, self.state.base() + slot.index(), function.is_dead(slot, pause.anchor.at));
        }
        self.set_number(generator, Generator::PAUSE, std::ptr::from_ref(pause) as i64);
        self.set_number(generator, Generator::STATE, Generator::SUSPENDED);
        let frame = self.leave_generator(pause.saved.len());
        old.into_iter().for_each(|item| self.release(item.owned()));
        self.return_from(frame);
        Ok(())
    }

    /// Moves the frame's `slot` to the generator's slot `own`.
    fn save_slot(&mut self, generator: Val, own: u32, slot: u32, is_dead: bool) {
        if is_dead && !self.state.get(slot).tags.may_be_counted() {
            return self.save(generator, own, Item::UNDEF);
        }
        let content = self.vacate(slot);
        let content = self.ledger().give_away(content);
        self.save(generator, own, content);
    }

    /// `GeneratorReturn`.
    pub(in crate::build) fn finish_generator(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let (result, generator) = (self.read_any(source, step.op1)?, self.running_generator()?);
        let (result, cell) = (self.take(source, result), Cell::Saved { generator, slot: Generator::RESULT });
        _ = self.overwrite(Target::vacant(cell), result);
        self.set_number(generator, Generator::STATE, Generator::FINISHED);
        self.release_variables();
        let frame = self.leave_generator(0);
        self.return_from(frame);
        Ok(())
    }
}
