//! Cells: the kinds of place where a value can be stored.

use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;

use super::values::class_of;
use super::writer::offset_of;
use super::{Builder, Built, Datum, Held, Item, Refusal};
use crate::ir::{Class, Condition, Field, Op, Val};
use crate::record::Seen;
use crate::tags::TagSet;

#[derive(Clone, Copy, Debug)]
pub(super) enum Cell {
    Slot(u32),
    /// The content of this reference.
    Reference(Val),
    /// The value at this address, in a mixed list or a hash.
    Element(Val),
    /// A slot of an object.
    Property {
        object: Val,
        slot: u32,
    },
    /// A slot of a generator.
    Saved {
        generator: Val,
        slot: u32,
    },
    /// An element of a list of bare values.
    Bare {
        layout: Layout,
        data: Val,
        index: Val,
    },
}

impl Cell {
    /// The base, offset, tag field and payload field of a cell that is a tagged value on the heap.
    fn fields(self) -> Option<(Val, i64, Field, Field)> {
        match self {
            Self::Reference(base) => Some((base, 0, Field::ReferenceTag, Field::ReferencePayload)),
            Self::Element(base) => Some((base, 0, Field::ElementTag, Field::ElementPayload)),
            Self::Property { object, slot } => {
                Some((object, offset_of(slot), Field::PropertyTag, Field::PropertyPayload))
            }
            Self::Saved { generator, slot } => Some((generator, offset_of(slot), Field::SavedTag, Field::SavedPayload)),
            Self::Slot(_) | Self::Bare { .. } => None,
        }
    }

    pub fn can_hold(self, tag: Tag) -> bool {
        !matches!(self, Self::Bare { layout, .. } if layout.element_tag() != Some(tag))
    }

    pub fn as_slot(self) -> Option<u32> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }
}

/// A cell that has been guarded for overwriting.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub cell: Cell,
    /// What a cell on the heap holds.
    pub old: Datum,
}

impl Target {
    /// For a cell that holds nothing, and whose tag may be anything but the new one's.
    pub fn vacant(cell: Cell) -> Self {
        Self { cell, old: Item::UNDEF.into() }
    }
}

/// What to guard of a value that is only moved: its type if it has had one, and else whether it can be counted.
pub(super) fn likely_tags(seen: TagSet) -> TagSet {
    match seen.only() {
        Some(_) => seen,
        None if seen.may_be_counted() => TagSet::PLAIN,
        None => TagSet::between(Tag::Null, Tag::Float),
    }
}

impl Builder<'_> {
    /// The cell that reads and assignments use: the reference's content if `cell` was seen to hold one.
    pub(super) fn follow(&mut self, cell: Cell, seen: Seen) -> Built<Cell> {
        Ok(if seen.is_reference { Cell::Reference(self.read_cell(cell, Tag::Ref)?.payload) } else { cell })
    }

    /// Like [`Builder::follow`], for storing a `new`: one of another type has to find a reference untyped.
    pub(super) fn follow_to_write(&mut self, cell: Cell, seen: Seen, new: TagSet) -> Built<Cell> {
        let target = self.follow(cell, seen)?;
        match target {
            _ if new == seen.tags && new.only().is_some_and(|tag| !matches!(tag, Tag::Bool | Tag::Object)) => {}
            Cell::Reference(_) if seen.is_typed => return Err(Refusal::General),
            Cell::Reference(reference) => {
                let constraints = self.out.field(Field::Constraints, reference);
                self.guard(Condition::Equal, constraints, Val::ZERO);
            }
            _ => {}
        }
        Ok(target)
    }

    /// The content as stored, guarding that it is among `tags`.
    pub(super) fn read_cell_among(&mut self, cell: Cell, tags: TagSet) -> Built<Datum> {
        let (base, offset, tag_field, payload_field) = match cell {
            Cell::Slot(slot) if let Some(tag) = tags.only() => return self.load(slot, tag).map(Datum::from),
            Cell::Slot(slot) => return self.guard_slot(slot, tags).map(|()| self.fetch(slot)),
            Cell::Bare { layout, data, index } => {
                let (field, tag) = Field::of_bare(layout).zip(layout.element_tag()).ok_or(Refusal::General)?;
                let payload = self.out.emit(Op::Load(field), class_of(TagSet::of(tag)), &[data, index], 0);
                return if tags.has(tag) { Ok(Item { tag, payload }.into()) } else { Err(Refusal::Mismatch) };
            }
            _ => cell.fields().ok_or(Refusal::General)?,
        };
        let possible = if let Cell::Reference(_) = cell { TagSet::PLAIN } else { TagSet::ANY };
        let unchecked = Datum { tags: possible, tag: self.out.load(tag_field, base, offset), payload: Val::ZERO };
        let mut value = self.guard_among(unchecked, tags)?;
        if value.tags.meets(TagSet::WITH_PAYLOAD) {
            value.payload = self.out.emit(Op::Load(payload_field), class_of(value.tags), &[base, Val::ZERO], offset);
        }
        Ok(value)
    }

    /// The content as stored, guarding that it has the type `tag`.
    pub(super) fn read_cell(&mut self, cell: Cell, tag: Tag) -> Built<Item> {
        self.read_cell_among(cell, TagSet::of(tag)).map(|value| self.out.item(value, tag))
    }

    /// The value of an element or a property, through its reference if it was seen to be one.
    pub(super) fn read_through(&mut self, cell: Cell, seen: Seen) -> Built<Datum> {
        let cell = self.follow(cell, seen)?;
        self.read_cell_among(cell, likely_tags(seen.tags))
    }

    /// The content as stored, which may be anything unless it has always had one type.
    pub(super) fn read_stored(&mut self, cell: Cell, seen: Seen) -> Built<Datum> {
        let tags = seen.outer_tags();
        self.read_cell_among(cell, if tags.only().is_some() { tags } else { TagSet::ANY })
    }

    /// Guards what `cell` holds, which was among `seen`, for [`Builder::overwrite`].
    pub(super) fn target(&mut self, cell: Cell, seen: TagSet) -> Built<Target> {
        let Cell::Slot(slot) = cell else {
            return self.read_cell_among(cell, likely_tags(seen)).map(|old| Target { cell, old });
        };
        let known = self.state.get(slot).tags;
        let tags = match seen.only() {
            Some(Tag::Ref) => seen,
            _ if seen.has(Tag::Ref) => TagSet::ANY,
            _ if !known.has(Tag::Ref) => known,
            _ if seen.may_be_counted() => TagSet::NO_REFERENCE,
            _ => TagSet::UNCOUNTED,
        };
        self.guard_slot(slot, tags).map(|()| Target::vacant(cell))
    }

    /// Stores `new`, which the cell can hold, and returns the old content for the caller to release.
    pub(super) fn overwrite(&mut self, Target { cell, old }: Target, new: Held) -> Held {
        if let Cell::Slot(slot) = cell {
            return self.ledger().replace(slot, new);
        }
        let new = self.ledger().give_away(new);
        self.state.version += 1;
        let fields = match cell {
            Cell::Element(base) if (old.tags | new.tags).is_within(TagSet::between(Tag::Null, Tag::Float)) => {
                Some((base, 0, Field::ScalarTag, Field::ScalarPayload))
            }
            _ => cell.fields(),
        };
        if let Some((base, offset, tag_field, payload_field)) = fields {
            if new.tag != old.tag {
                self.out.store(tag_field, base, offset, new.tag);
            }
            if new.tags.meets(TagSet::WITH_PAYLOAD) {
                let payload = self.out.convert(new.payload, class_of(new.tags));
                self.out.store(payload_field, base, offset, payload);
            }
        } else if let Cell::Bare { layout, data, index } = cell
            && let Some(field) = Field::of_bare(layout)
        {
            let payload = self.out.convert(new.payload, class_of(new.tags));
            self.out.emit(Op::Store(field), Class::None, &[data, index, payload], 0);
        }
        old.owned()
    }

    /// Readies the string or array in `cell` for a change in place, by making its count exact.
    pub(super) fn count_exactly(&mut self, cell: Cell, tag: Tag) {
        let mut ledger = self.ledger();
        cell.as_slot().into_iter().for_each(|slot| ledger.settle(slot));
        ledger.settle_unprotected(TagSet::of(tag), cell.as_slot());
    }

    /// Stores what a helper made of the content of `cell`, whose count it took over.
    pub(super) fn put_back(&mut self, cell: Cell, changed: Item) {
        _ = self.overwrite(Target { cell, old: changed.into() }, changed.owned());
    }
}
