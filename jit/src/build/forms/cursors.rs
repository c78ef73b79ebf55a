//! The plain steps of a `foreach` over one of the library's containers: those from one element to the next.

use minivm_runtime::Tag;
use minivm_runtime::builtin::{Cursor, Pacing};
use minivm_runtime::value::array::Storage;

use super::*;

/// Where a step starts.
#[derive(Clone, Copy)]
struct Place {
    cursor: Val,
    subject: Item,
    array: Val,
    /// In the array.
    position: Val,
}

impl Builder<'_> {
    /// Fails, with nothing changed, at the first step and the last.
    pub(super) fn step_cursor(&mut self, step: &Step, level: &Level) -> Built {
        let class = step.op1.class.filter(|class| class.step.is_some()).ok_or(Refusal::General)?;
        let pacing = class.handlers().pacing.ok_or(Refusal::General)?;
        let (slot, layout) = (self.slot(self.opline().op1), level.container.layout);
        let iterator = self.load(slot, Tag::Object)?.payload;
        self.guard_class(iterator, class)?;
        let progress = self.load(slot + 1, Tag::Int)?.payload;
        self.guard(Condition::NotEqual, progress, Val::ZERO);

        let place = self.place_of(iterator, pacing, level)?;
        let next = self.next_after(place, pacing, level);
        let stored = self.cell_at(place.array, layout, next);
        let value = self.read_through(stored, level.element)?;
        let targets = self.destinations(step)?;

        let key = match pacing {
            Pacing::ByIndex if layout.is_list() => self.count_step(place.cursor),
            Pacing::ByIndex => return Err(Refusal::General),
            Pacing::ByKey => self.move_key(place, next, level)?,
            Pacing::ByPointer => {
                let owners = self.out.field(Field::Owners, place.array);
                self.guard_constant(Condition::Equal, owners, 1);
                let pointer = self.out.with_constant(Op::Add, place.position, 1);
                self.out.store(Field::HalfWord, place.array, Storage::CURSOR_OFFSET as i64, pointer);
                self.count_step(place.cursor)
            }
        };
        self.visit(targets, value.borrowed(), (self.opline().op2 != Operand::Unused).then(|| key.borrowed()));
        Ok(())
    }

    fn cursor_of(&mut self, object: Val) -> Val {
        let extra = self.out.field(Field::Extra, object);
        self.guard(Condition::NotEqual, extra, Val::ZERO);
        let cursor = self.out.field(Field::Cursor, extra);
        self.guard(Condition::NotEqual, cursor, Val::ZERO);
        cursor
    }

    fn cell_in(&mut self, cursor: Val, offset: usize) -> Cell {
        Cell::Element(self.out.with_constant(Op::Add, cursor, offset as i64))
    }

    fn place_of(&mut self, iterator: Val, pacing: Pacing, level: &Level) -> Built<Place> {
        let cursor = self.cursor_of(iterator);
        let cell = self.cell_in(cursor, Cursor::subject_offset());
        let subject = self.read_cell(cell, level.container.tag)?;
        let array = self.array_in(subject, level)?;
        self.guard_layout(array, level.container.layout);
        let position = match pacing {
            Pacing::ByPointer => self.out.load(Field::HalfWord, array, Storage::CURSOR_OFFSET as i64),
            _ => self.out.load(Field::Word, cursor, Cursor::POSITION_OFFSET as i64),
        };
        Ok(Place { cursor, subject, array, position })
    }

    /// Guards that there is an element at the place and a later one, and gives the position of that.
    fn next_after(&mut self, Place { array, position, .. }: Place, pacing: Pacing, level: &Level) -> Val {
        let (next, used) = (self.out.with_constant(Op::Add, position, 1), self.out.field(Field::Used, array));
        self.guard(Condition::Below, next, used);
        if pacing == Pacing::ByIndex {
            return next;
        }
        if let Cell::Element(here) = self.cell_at(array, level.container.layout, position) {
            let tag = self.out.field(Field::ElementTag, here);
            self.guard_constant(Condition::NotEqual, tag, Tag::Undef as i64);
        }
        // An array never ends in a hole, so there is an element to find.
        if level.is_direct { next } else { self.call_helper(Helper::NextPosition, &[array, next]) }
    }

    /// Adds one to the cursor's position, and gives that.
    fn count_step(&mut self, cursor: Val) -> Datum {
        let count = self.out.load(Field::Word, cursor, Cursor::POSITION_OFFSET as i64);
        let count = self.out.with_constant(Op::Add, count, 1);
        self.out.store(Field::Word, cursor, Cursor::POSITION_OFFSET as i64, count);
        Item::int(count).into()
    }

    /// Guards that the key which the cursor has noted is still at its position, and notes that at `next` instead.
    fn move_key(&mut self, place: Place, next: Val, level: &Level) -> Built<Datum> {
        let (here, key) = (self.key_of(place.array, place.position, level)?, self.key_of(place.array, next, level)?);
        let cell = self.cell_in(place.cursor, Cursor::key_offset());
        let noted = self.read_cell_among(cell, here.tags)?;
        self.guard(Condition::Equal, noted.tag, here.tag);
        self.guard(Condition::Equal, noted.payload, here.payload);
        let owner = if level.holding.is_some() { self.cursor_of(place.subject.payload) } else { place.cursor };

        let order = self.out.load(Field::HalfWord, owner, Cursor::ORDER_OFFSET as i64);
        self.out.store(Field::HalfWord, place.cursor, Cursor::KEY_ORDER_OFFSET as i64, order);
        self.out.store(Field::Word, place.cursor, Cursor::POSITION_OFFSET as i64, next);
        let old = self.overwrite(Target { cell, old: noted }, key.borrowed());
        self.release(old);
        Ok(key)
    }
}
