//! `foreach`.

use minivm_runtime::Tag;
use minivm_runtime::value::array::MAX_ELEMENTS;

use super::*;
use crate::ir::Range;

impl Builder<'_> {
    pub(in crate::build) fn start_iteration(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (subject, progress) = match step.op1.class {
            _ if step.op1.tag == Tag::Array => (self.read(opline.op1, step.op1)?, Item::int(Val::ZERO)),
            Some(class) if class.lists_plainly() => {
                self.needs.assume(Assumption::NoLazyObjects(class));
                (self.object_of_class(opline.op1, step.op1)?.0, Item::NULL)
            }
            _ => return Err(Refusal::General),
        };
        self.produce(subject.borrowed(), &[opline.op1]);
        self.state.define(self.slot(opline.result) + 1, progress.owned());
        self.state.define(self.slot(opline.result) + 2, Item::NULL.owned());
        Ok(())
    }

    /// `FeFetch` over properties, or over a container of the library.
    fn step_object(&mut self, step: &Step) -> Built {
        if let Some(level) = step.levels.first() {
            if !self.attempt(|builder| builder.step_cursor(step, level)) {
                return Ok(());
            }
            self.checks.start_afresh();
        }
        let (slot, window) = (self.slot(self.opline().op1), self.above());
        self.guard_slot(slot, TagSet::of(Tag::Object))?;
        let targets = self.destinations(step)?;
        self.ledger().settle_all();
        for own in slot..slot + 3 {
            self.ledger().store(own);
        }
        (slot + 1..slot + 3).for_each(|own| self.state.forget(own));
        let operands = [
            self.out.address_of(self.vm),
            Val::FRAME,
            self.out.int(slot.into()),
            self.out.int(self.site.function.address()),
            self.out.frame_address(window),
        ];
        let has_more = self.call_helper(Helper::NextOfObject, &operands);
        self.ledger().note_freeing();
        self.jump_if(Test::that(has_more).negated(), |_| {});
        let [value, key] = [window, window + 1].map(|own| {
            self.state.set(own, SlotState::in_memory(TagSet::PLAIN));
            self.vacate(own)
        });
        let wants_key = self.opline().op2 != Operand::Unused;
        self.visit(targets, value, wants_key.then_some(key));
        if !wants_key {
            self.release(key);
        }
        self.go_to(self.next_opline());
        Ok(())
    }

    /// Where `FeFetch` writes a value or a key, unless that is a temporary.
    fn destination(&mut self, operand: Operand, seen: Seen) -> Built<Option<Target>> {
        let Operand::Cv(_) = operand else { return Ok(None) };
        let cell = self.follow_to_write(Cell::Slot(self.slot(operand)), seen, TagSet::PLAIN)?;
        self.target(cell, seen.tags).map(Some)
    }

    /// Guards where `FeFetch` writes its value and its key.
    pub(in crate::build) fn destinations(&mut self, step: &Step) -> Built<[Option<Target>; 2]> {
        let opline = self.opline();
        if opline.op2 == opline.result || (step.op2.is_reference && step.destination.is_reference) {
            return Err(Refusal::General);
        }
        Ok([self.destination(opline.result, step.destination)?, self.destination(opline.op2, step.op2)?])
    }

    /// Ends `FeFetch`.
    pub(in crate::build) fn visit(&mut self, targets: [Option<Target>; 2], value: Held, key: Option<Held>) {
        let opline = self.opline();
        for ((operand, held), target) in [(opline.result, Some(value)), (opline.op2, key)].into_iter().zip(targets) {
            match (held, target) {
                (Some(held), Some(target)) => {
                    let old = self.overwrite(target, held);
                    self.release(old);
                }
                (Some(held), None) => self.state.define(self.slot(operand), held),
                (None, _) => {}
            }
        }
    }

    pub(in crate::build) fn iterate(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        match step.op1.tag {
            Tag::Array => {}
            _ if step.is_found_by_name => return self.step_object(step),
            _ if step.arguments.is_empty() => return self.step_iterator(step),
            _ => return self.step_generator(step),
        }
        let slot = self.slot(opline.op1);
        let (array, mut position) = (self.load(slot, Tag::Array)?.payload, self.load_unchecked(slot + 1, Tag::Int));
        self.out.graph.proved_ranges.push((position, Range { low: 0, high: MAX_ELEMENTS as i64 }));
        let used = self.out.field(Field::Used, array);
        let Some(level) = step.levels.first() else {
            self.guard(Condition::GreaterOrEqual, position, used);
            return Ok(());
        };
        self.jump_if(Test(Condition::GreaterOrEqual, position, used), |_| {});
        let layout = level.container.layout;
        self.guard_layout(array, layout);
        if !level.is_direct {
            // An array never ends in a hole, so there is an element to find.
            position = self.call_helper(Helper::NextPosition, &[array, position]);
        }
        let stored = self.cell_at(array, layout, position);
        let value = self.read_through(stored, level.element)?;
        let key = (opline.op2 != Operand::Unused).then(|| self.key_of(array, position, level)).transpose()?;
        let targets = self.destinations(step)?;

        let next = self.out.with_constant(Op::Add, position, 1);
        _ = self.ledger().replace(slot + 1, Item::int(next).owned());
        self.visit(targets, value.borrowed(), key.map(Datum::borrowed));
        Ok(())
    }

    pub(in crate::build) fn iterate_by_reference(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let wants_key = opline.op2 != Operand::Unused;
        if step.op1.tag != Tag::Array || !step.op1.is_reference || wants_key && step.op2.is_reference {
            return Err(Refusal::General);
        }
        let (slot, window) = (self.slot(opline.op1), self.above());
        let target = self.destination(opline.op2, step.op2)?;
        let subject = self.load(slot, Tag::Ref)?.payload;
        let iteration = self.load_unchecked(slot + 1, Tag::Iteration);
        let operands = [subject, iteration, self.out.int(wants_key.into()), self.out.frame_address(window)];
        self.read_cell(Cell::Reference(operands[0]), Tag::Array)?;
        self.count_exactly(Cell::Reference(operands[0]), Tag::Array);
        let element = self.call_helper(Helper::AdvanceIteration, &operands);
        self.jump_if(Test(Condition::Equal, element, Val::ZERO), |_| {});
        let key = wants_key.then(|| {
            self.state.set(window, SlotState::in_memory(TagSet::of(Tag::Int) | TagSet::of(Tag::String)));
            self.vacate(window)
        });
        self.visit([None, target], Item::reference(element).owned(), key);

        self.go_to(self.next_opline());
        Ok(())
    }
}
