//! Cells: the kinds of place where a value can be stored.

use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;

use super::{Builder, Built, Held, Item, Refusal, class_of};
use crate::ir::{Class, Condition, Field, Op, Val};
use crate::record::Seen;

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
                Some((object, super::slots::offset_of(slot), Field::PropertyTag, Field::PropertyPayload))
            }
            Self::Saved { generator, slot } => {
                Some((generator, super::slots::offset_of(slot), Field::SavedTag, Field::SavedPayload))
            }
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
    pub old: Item,
}

impl Builder<'_> {
    /// The cell that reads and assignments use: the reference's content if `cell` was seen to hold one.
    pub(super) fn follow(&mut self, cell: Cell, seen: Seen) -> Built<Cell> {
        Ok(if seen.is_reference { Cell::Reference(self.read_cell(cell, Tag::Ref)?.payload) } else { cell })
    }

    /// Like [`Builder::follow`], for storing a `new`: one of another type has to find a reference untyped.
    pub(super) fn follow_to_write(&mut self, cell: Cell, seen: Seen, new: Tag) -> Built<Cell> {
        let target = self.follow(cell, seen)?;
        match target {
            _ if new == seen.tag && !matches!(new, Tag::Bool | Tag::Object) => {}
            Cell::Reference(_) if seen.is_typed => return Err(Refusal::General),
            Cell::Reference(reference) => {
                let constraints = self.field(Field::Constraints, reference);
                self.guard(Condition::Equal, constraints, Val::ZERO);
            }
            _ => {}
        }
        Ok(target)
    }

    /// The content as stored, guarding that it has the type `tag`.
    pub(super) fn read_cell(&mut self, cell: Cell, tag: Tag) -> Built<Item> {
        let (field, operands, offset) = match (cell, cell.fields()) {
            (Cell::Slot(slot), _) => return self.load(slot, tag),
            (Cell::Bare { layout, data, index }, _) => {
                (Field::of_bare(layout).ok_or(Refusal::General)?, [data, index], 0)
            }
            (_, fields) => {
                let (base, offset, tag_field, payload_field) = fields.ok_or(Refusal::General)?;
                let actual = self.emit(Op::Load(tag_field), Class::Int, &[base, Val::ZERO], offset, None);
                self.guard_constant(Condition::Equal, actual, tag as i64);
                (payload_field, [base, Val::ZERO], offset)
            }
        };
        let payload = if tag.has_payload() {
            self.emit(Op::Load(field), class_of(tag), &operands, offset, None)
        } else {
            Val::ZERO
        };
        Ok(Item { tag, payload })
    }

    /// Guards what `cell` holds, a `seen`, for [`Builder::overwrite`].
    pub(super) fn target(&mut self, cell: Cell, seen: Tag) -> Built<Target> {
        let old = match cell {
            Cell::Slot(slot) => self.prepare_to_overwrite(slot, seen).map(|()| Item::UNDEF)?,
            _ => self.read_cell(cell, seen)?,
        };
        Ok(Target { cell, old })
    }

    /// Stores `new`, which the cell can hold, and returns the old content for the caller to release.
    pub(super) fn overwrite(&mut self, Target { cell, old }: Target, new: Held) -> Held {
        if let Cell::Slot(slot) = cell {
            return self.replace(slot, new);
        }
        let new = self.give_away(new);
        self.snapshot = None;
        if let Some((base, offset, tag_field, payload_field)) = cell.fields() {
            if new.tag != old.tag {
                let tag = self.int(new.tag as i64);
                self.emit(Op::Store(tag_field), Class::None, &[base, Val::ZERO, tag], offset, None);
            }
            if new.tag.has_payload() {
                self.emit(Op::Store(payload_field), Class::None, &[base, Val::ZERO, new.payload], offset, None);
            }
        } else if let Cell::Bare { layout, data, index } = cell
            && let Some(field) = Field::of_bare(layout)
        {
            self.emit(Op::Store(field), Class::None, &[data, index, new.payload], 0, None);
        }
        old.owned()
    }

    /// Readies the string or array in `cell` for a change in place, by making its count exact.
    pub(super) fn count_exactly(&mut self, cell: Cell, tag: Tag) {
        if let Cell::Slot(slot) = cell {
            self.settle(slot);
        }
        self.settle_unprotected(|borrowed| borrowed == tag, cell.as_slot());
    }

    /// Stores what a helper made of the content of `cell`, whose count it took over.
    pub(super) fn put_back(&mut self, cell: Cell, changed: Item) {
        _ = self.overwrite(Target { cell, old: changed }, changed.owned());
    }
}
