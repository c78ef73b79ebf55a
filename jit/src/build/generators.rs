//! `foreach` over a generator, `yield`, and a generator's `return`.
//!
//! An inlined generator's variables are read where it saved them, and written back there. Its object keeps them
//! meanwhile, without owning them, until an exit or other code could notice. A variable that does not change is then
//! never stored, and in a loop the others stay in registers.

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::object::Generator;
use minivm_runtime::{FrameHeader, Slot, Tag};

use super::cells::{Cell, Target};
use super::slots::offset_of;
use super::{Builder, Built, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, Field, InlinedFrame, Op, Val};
use crate::record::{Outcome, Seen, Step};

impl Builder<'_> {
    fn load_saved(&mut self, field: Field, generator: Val, slot: u32) -> Val {
        self.emit(Op::Load(field), Class::Int, &[generator, Val::ZERO], offset_of(slot), None)
    }

    fn store_saved(&mut self, field: Field, generator: Val, slot: u32, value: Val) {
        self.emit(Op::Store(field), Class::None, &[generator, Val::ZERO, value], offset_of(slot), None);
    }

    fn guard_number(&mut self, generator: Val, slot: u32, condition: Condition, number: i64) {
        let actual = self.load_saved(Field::SavedPayload, generator, slot);
        self.guard_constant(condition, actual, number);
    }

    fn set_number(&mut self, generator: Val, slot: u32, number: i64) {
        let number = self.int(number);
        self.store_saved(Field::SavedPayload, generator, slot, number);
    }

    fn save(&mut self, generator: Val, slot: u32, item: Item) {
        let tag = self.int(item.tag as i64);
        self.store_saved(Field::SavedTag, generator, slot, tag);
        if item.tag.has_payload() {
            self.store_saved(Field::SavedPayload, generator, slot, item.payload);
        }
    }

    /// What a slot of the generator holds, where only its count matters.
    fn read_to_release(&mut self, generator: Val, slot: u32, seen: Seen) -> Built<Item> {
        if seen.outer_tag().is_counted() {
            return self.read_cell(Cell::Saved { generator, slot }, seen.outer_tag());
        }
        let tag = self.load_saved(Field::SavedTag, generator, slot);
        self.guard_constant(Condition::Less, tag, Tag::String as i64);
        Ok(Item::UNDEF)
    }

    /// The start of `FeFetch` over a generator. The step's arguments are the generator's slots.
    pub(super) fn step_generator(&mut self, step: &Step) -> Built {
        let (generator, _) = self.object_of_class(self.opline().op1, step.op1)?;
        self.guard_progress(step)?;
        match (step.outcome, step.entered) {
            (_, None) if step.progress.number == 0 => self.visit_yielded(step),
            (_, None) => Err(Refusal::General),
            (Outcome::Inlined, Some(_)) => self.resume_inline(step, generator.payload),
            _ => {
                self.guard_room(0);
                self.expose(|_| false);
                let operands = [
                    self.address_of(self.vm),
                    generator.payload,
                    self.frame_address(self.base()),
                    self.address_of(self.op()),
                ];
                let anchor = self.call_helper(Helper::OpenGenerator, &operands);
                self.call_frame(anchor, 0, self.above() + 1);
                Ok(())
            }
        }
    }

    fn resume_inline(&mut self, step: &Step, generator: Val) -> Built {
        let entered = step.entered.ok_or(Refusal::General)?;
        let (function, pause) = (entered.function, entered.pause.ok_or(Refusal::General)?);
        // At a `Yield`, it has no delegate.
        if function.code.oplines[pause.at() as usize].opcode != Opcode::Yield {
            return Err(Refusal::General);
        }
        self.guard_number(generator, Generator::PAUSE, Condition::Equal, std::ptr::from_ref(pause) as i64);
        self.guard_number(generator, Generator::STATE, Condition::Less, Generator::RUNNING);
        self.guard_number(generator, Generator::ARGUMENT_COUNT, Condition::Equal, entered.arguments.into());
        let mut read = |(&slot, own): (&Slot, u32)| match step.arguments[own as usize] {
            seen if function.is_dead(slot, pause.anchor.at) => self.read_to_release(generator, own, seen),
            seen => self.read_cell(Cell::Saved { generator, slot: own }, seen.outer_tag()),
        };
        let items = pause.saved.iter().zip(Generator::SAVED..).map(&mut read).collect::<Built<Vec<_>>>()?;

        let base = self.above() + 1;
        self.set_number(generator, Generator::STATE, Generator::RUNNING);
        self.define(base - 1, Item::int(generator).owned());
        let contents = pause.saved.iter().copied().zip(items).chain(pause.sent.map(|slot| (slot, Item::NULL)));
        contents.for_each(|(slot, item)| self.define(base + slot.index(), item.owned()));
        self.frames.push(InlinedFrame::new(entered, base, self.site));
        Ok(())
    }

    /// Empties the slots, from number `first` on, in which the generator of `frame` still has what the trace took.
    pub(super) fn disown_saved(&mut self, frame: InlinedFrame, first: usize) {
        if let (Some(pause), false) = (frame.pause, frame.header_is_stored) {
            let generator = self.load_unchecked(frame.base - 1, Tag::Int).expect("resuming put it there");
            (first..pause.saved.len())
                .for_each(|index| self.save(generator, Generator::SAVED + index as u32, Item::UNDEF));
        }
    }

    /// Ends `FeFetch` with what the generator is at.
    pub(super) fn visit_yielded(&mut self, step: &Step) -> Built {
        let (generator, _) = self.object_of_class(self.opline().op1, step.op1)?;
        let (generator, seen) = (generator.payload, |slot: u32| step.arguments[slot as usize]);
        if seen(Generator::STATE).number == Generator::FINISHED {
            self.guard_number(generator, Generator::STATE, Condition::Equal, Generator::FINISHED);
            return Ok(());
        }
        if seen(Generator::DELEGATE).tag != Tag::Undef || seen(Generator::STATE).number == Generator::RUNNING {
            return Err(Refusal::General);
        }
        self.guard_number(generator, Generator::STATE, Condition::Less, Generator::RUNNING);
        self.read_cell(Cell::Saved { generator, slot: Generator::DELEGATE }, Tag::Undef)?;
        let wants_key = self.opline().op2 != Operand::Unused;
        let mut read = |slot| {
            let cell = self.follow(Cell::Saved { generator, slot }, seen(slot))?;
            self.read_cell(cell, seen(slot).tag).map(Item::borrowed)
        };
        let (value, key) = (read(Generator::VALUE)?, wants_key.then(|| read(Generator::KEY)).transpose()?);
        let targets = self.destinations(step)?;
        _ = self.note_progress();
        self.visit(targets, value, key);
        Ok(())
    }

    /// The generator of the innermost frame, guarding that the frame can stop with no more ado.
    fn running_generator(&mut self) -> Built<Val> {
        if let Some(frame) = self.frames.last() {
            return self.load_unchecked(frame.base - 1, Tag::Int);
        }
        self.guard_plain_root(FrameHeader::CLOSING)?;
        Ok(self.emit(Op::Load(Field::Word), Class::Int, &[Val::FRAME, Val::ZERO], -offset_of(1), None))
    }

    /// Ends the innermost frame, whose generator has taken back the first `saved` of its slots.
    fn leave_generator(&mut self, saved: usize) {
        let frame = self.frames.last().copied();
        frame.into_iter().for_each(|frame| self.disown_saved(frame, saved));
        self.frames.pop();
        self.slots.split_off(&frame.map_or(0, |frame| frame.base - 1));
    }

    /// `Yield`. The step's arguments are the generator's slots.
    pub(super) fn give(&mut self, step: &Step) -> Built {
        let (opline, function) = (self.opline(), self.site.function);
        let pause = function.function().pause(self.site.at);
        if function.code.returns_reference {
            return Err(Refusal::General);
        }
        let value = if opline.op1 == Operand::Unused { Item::NULL } else { self.read(opline.op1, step.op1)? };
        let (mut key, generator) = (self.read(opline.op2, step.op2)?, self.running_generator()?);
        let mut old = |slot| self.read_to_release(generator, slot, step.arguments[slot as usize]);
        let old = [old(Generator::VALUE)?, old(Generator::KEY)?];

        if matches!(key.tag, Tag::Undef | Tag::Int) {
            let mut largest = self.load_saved(Field::SavedPayload, generator, Generator::LARGEST_KEY);
            if key == Item::UNDEF {
                largest = self.with_constant(Op::Add, largest, 1);
                key = Item::int(largest);
            } else {
                largest = self.pure(Op::Max, &[largest, key.payload]);
            }
            self.store_saved(Field::SavedPayload, generator, Generator::LARGEST_KEY, largest);
        }
        for (slot, operand, item) in [(Generator::VALUE, opline.op1, value), (Generator::KEY, opline.op2, key)] {
            let shown = self.take(operand, item);
            let shown = self.give_away(shown);
            self.save(generator, slot, shown);
        }
        for (&slot, own) in pause.saved.iter().zip(Generator::SAVED..) {
            self.save_slot(generator, own, self.base() + slot.index(), function.is_dead(slot, pause.anchor.at))?;
        }
        self.set_number(generator, Generator::PAUSE, std::ptr::from_ref(pause) as i64);
        self.set_number(generator, Generator::STATE, Generator::SUSPENDED);
        self.leave_generator(pause.saved.len());
        old.into_iter().for_each(|item| self.release(item.owned()));
        Ok(())
    }

    /// Moves the frame's `slot` to the generator's slot `own`.
    fn save_slot(&mut self, generator: Val, own: u32, slot: u32, is_dead: bool) -> Built {
        let state = self.state(slot);
        match state.tag {
            _ if is_dead && state.tag.map_or(state.memory.is_uncounted(), |tag| !tag.is_counted()) => {
                self.save(generator, own, Item::UNDEF)
            }
            Some(tag) => {
                self.load(slot, tag)?;
                let content = self.vacate(slot);
                let content = self.give_away(content);
                self.save(generator, own, content);
            }
            None => {
                for (from, to) in [(Field::SlotTag, Field::SavedTag), (Field::SlotPayload, Field::SavedPayload)] {
                    let part = self.emit(Op::Load(from), Class::Int, &[Val::FRAME, Val::ZERO], offset_of(slot), None);
                    self.store_saved(to, generator, own, part);
                }
            }
        }
        Ok(())
    }

    /// `GeneratorReturn`.
    pub(super) fn finish_generator(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let (result, generator) = (self.read(source, step.op1)?, self.running_generator()?);
        let (result, cell) = (self.take(source, result), Cell::Saved { generator, slot: Generator::RESULT });
        _ = self.overwrite(Target { cell, old: Item::UNDEF }, result);
        self.set_number(generator, Generator::STATE, Generator::FINISHED);
        self.release_variables()?;
        self.leave_generator(0);
        Ok(())
    }

    /// A `Loop` of an inlined generator. From its second, the loop's own trace runs the rest of the frame.
    pub(super) fn pass_loop_head(&mut self, step: &Step) -> Built {
        let (function, depth) = (self.site.function, self.frames.len() - 1);
        let InlinedFrame { base, call, .. } = self.frames[depth];
        if step.outcome != Outcome::Returned {
            self.frames[depth].has_looped = true;
            return Ok(());
        }
        self.guard_room(base + function.frame_slots);
        self.expose(|slot| slot >= base);
        let anchor = function.user().loop_anchor(self.site.at);
        let (trace, anchor) = (anchor.code.get(), self.address_of(anchor));
        self.frames.pop();
        self.move_to(call);
        self.call_frame(anchor, trace, base);
        Ok(())
    }
}
