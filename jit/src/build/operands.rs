//! An opline's operands: reading them, with a type or without, and consuming them.

use minivm_lang::flow;
use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::Tag;

use super::cells::Cell;
use super::state::SlotState;
use super::{Builder, Built, Datum, Held, Item, Refusal};
use crate::ir::Range;
use crate::record::Seen;
use crate::tags::TagSet;

impl Builder<'_> {
    /// The slot just above the innermost frame.
    pub(super) fn above(&self) -> u32 {
        self.state.base() + self.site.function.frame_slots
    }

    pub(super) fn slot(&self, operand: Operand) -> u32 {
        self.state.base() + self.site.function.slot(operand).expect("the operand is a CV or a temporary").index()
    }

    /// The keys of the opline's path.
    pub(super) fn keys(&self) -> Vec<Operand> {
        flow::path(&self.user().code, self.site.at).1.map(|(_, key)| key).collect()
    }

    /// The content of `slot` as stored, whatever that is.
    pub(super) fn fetch(&mut self, slot: u32) -> Datum {
        self.ledger().fetch(slot)
    }

    pub(super) fn vacate(&mut self, slot: u32) -> Held {
        self.ledger().vacate(slot)
    }

    /// The content of `slot` as stored, guarding that it has the type `tag`.
    pub(super) fn load(&mut self, slot: u32, tag: Tag) -> Built<Item> {
        self.guard_slot(slot, TagSet::of(tag))?;
        let (is_new, value) = (self.state.get(slot).payload.is_none(), self.ledger().fetch(slot));
        if let (true, Some((function, index, _))) = (is_new && tag == Tag::Int, self.state.variable(slot)) {
            let range = self.world.facts(function).range(index);
            self.out.graph.proved_ranges.extend((range != Range::ANY).then_some((value.payload, range)));
        }
        Ok(self.out.item(value, tag))
    }

    /// Like [`Builder::load`], where the compiler's conventions fix the type.
    pub(super) fn load_unchecked(&mut self, slot: u32, tag: Tag) -> crate::ir::Val {
        let state = self.state.get(slot);
        let memory = if state.tag_is_stale { state.memory } else { TagSet::of(tag) };
        self.state.learn(slot, SlotState { tags: TagSet::of(tag), memory, ..state });
        let value = self.ledger().fetch(slot);
        self.out.item(value, tag).payload
    }

    /// The operand's value, through its reference if it was seen to hold one, guarding that it is among `tags`.
    pub(super) fn read_among(&mut self, operand: Operand, seen: Seen, tags: TagSet) -> Built<Datum> {
        let value = match operand {
            Operand::Const(index) => self.out.constant(self.user().constant(index)),
            Operand::This => Item::object(self.load_unchecked(self.slot(operand), Tag::Object)),
            Operand::Cv(_) | Operand::Tmp(_) => {
                let cell = self.follow(Cell::Slot(self.slot(operand)), seen)?;
                return self.read_cell_among(cell, tags);
            }
            _ => return Ok(Item::UNDEF.into()),
        };
        if tags.has(value.tag) { Ok(value.into()) } else { Err(Refusal::Mismatch) }
    }

    /// The value with the type that it was seen to have. It may be undefined.
    pub(super) fn read_quietly(&mut self, operand: Operand, seen: Seen) -> Built<Item> {
        self.read_among(operand, seen, TagSet::of(seen.tag)).map(|value| self.out.item(value, seen.tag))
    }

    /// Like [`Builder::read_quietly`], where an undefined variable would warn.
    pub(super) fn read(&mut self, operand: Operand, seen: Seen) -> Built<Item> {
        let is_undefined = seen.tag == Tag::Undef && matches!(operand, Operand::Cv(_));
        if is_undefined { Err(Refusal::General) } else { self.read_quietly(operand, seen) }
    }

    /// The value with whichever type it has, for an opline that only moves it.
    pub(super) fn read_any(&mut self, operand: Operand, seen: Seen) -> Built<Datum> {
        match seen.tags.only() {
            Some(Tag::Undef) if matches!(operand, Operand::Cv(_)) => Err(Refusal::General),
            // The optimizer keeps what a reference holds in a register, which has to be of the right class.
            Some(tag) if seen.is_reference => self.read_among(operand, seen, TagSet::of(tag)),
            _ => self.read_among(operand, seen, TagSet::PLAIN),
        }
    }

    /// The same for one that can do better with a type, if it has only seen one and nothing rules that out.
    pub(super) fn read_as_seen(&mut self, operand: Operand, seen: Seen) -> Built<Datum> {
        let is_possible = match operand {
            Operand::Cv(_) | Operand::Tmp(_) => {
                seen.is_reference || self.state.get(self.slot(operand)).tags.meets(seen.tags)
            }
            _ => true,
        };
        if seen.tags.only().is_some() && is_possible {
            self.read(operand, seen).map(Datum::from)
        } else {
            self.read_any(operand, seen)
        }
    }

    /// Like [`Builder::read_any`], but a temporary's reference is kept.
    pub(super) fn read_to_keep(&mut self, operand: Operand, seen: Seen) -> Built<Datum> {
        match operand {
            Operand::Tmp(_) => Ok(self.fetch(self.slot(operand))),
            _ => self.read_any(operand, seen),
        }
    }

    /// Consumes a temporary, or else borrows `value`, which was read from the operand.
    pub(super) fn take(&mut self, operand: Operand, value: impl Into<Datum>) -> Held {
        if let Operand::Tmp(_) = operand {
            let slot = self.slot(operand);
            return self.ledger().vacate(slot);
        }
        value.into().borrowed()
    }

    pub(super) fn release(&mut self, value: Held) {
        self.ledger().release(value);
    }

    pub(super) fn define_result(&mut self, value: Held) {
        match self.opline().result {
            result @ Operand::Tmp(_) => self.state.define(self.slot(result), value),
            _ => self.release(value),
        }
    }

    /// The operands that the opline consumes, in the order that it frees them.
    pub(super) fn inputs(&self) -> [Operand; 2] {
        let opline = self.opline();
        match opline.opcode {
            Opcode::FetchListR => [opline.op2, Operand::Unused],
            _ if opline.frees_op1_first() => [opline.op1, opline.op2],
            _ => [opline.op2, opline.op1],
        }
    }

    /// Ends an opline: defines its result, and consumes the temporaries among `operands`, which have been read.
    pub(super) fn produce(&mut self, result: Held, operands: &[Operand]) {
        let consumed: smallvec::SmallVec<[Held; 2]> =
            operands.iter().map(|&operand| self.take(operand, Item::UNDEF)).collect();
        self.define_result(result);
        consumed.into_iter().for_each(|held| self.release(held));
    }
}
