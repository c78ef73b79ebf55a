//! Reference counts.
//!
//! Copying a counted value into a slot adds no count: the slot is marked as borrowed, and an exit adds the count if it
//! is taken. If the slot is consumed first, neither the retain nor the release is ever emitted. The debt is *settled*
//! before anything that could notice: a release that might free the value, a test for being unshared, or other code.

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::Tag;

use super::slots::offset_of;
use super::{Builder, Built, Held, Item, Refusal};
use crate::ir::{Class, Op, SlotState};
use crate::record::Step;

impl Builder<'_> {
    fn retain(&mut self, item: Item) {
        if item.tag.is_counted() {
            self.emit(Op::Retain, Class::None, &[item.payload], item.tag as i64, None);
        }
    }

    /// Gives `slot` its own count, if it is borrowed.
    pub(super) fn settle(&mut self, slot: u32) {
        if let Some(state) = self.slots.get_mut(&slot)
            && let SlotState { borrowed: true, tag: Some(tag), payload: Some(payload), .. } = *state
        {
            state.borrowed = false;
            self.snapshot = None;
            self.retain(Item { tag, payload });
        }
    }

    fn borrowers(&self) -> impl Iterator<Item = (u32, Item)> {
        let borrowed = self.slots.iter().filter(|(_, state)| state.borrowed);
        borrowed.filter_map(|(&slot, state)| Some((slot, Item { tag: state.tag?, payload: state.payload? })))
    }

    /// Whether `item` is sure to keep an owner: it is immortal, or a slot other than `except` has a count of it.
    fn is_kept_alive(&self, item: Item, except: Option<u32>) -> bool {
        let owns = |(&slot, state): (&u32, &SlotState)| {
            Some(slot) != except
                && !state.borrowed
                && state.tag == Some(item.tag)
                && state.payload == Some(item.payload)
        };
        matches!(self.graph[item.payload].op, Op::Const | Op::ByteString) || self.slots.iter().any(owns)
    }

    /// Settles the borrowed slots of the chosen types that nothing but `except` is sure to keep alive.
    pub(super) fn settle_unprotected(&mut self, chosen: impl Fn(Tag) -> bool, except: Option<u32>) {
        for (slot, item) in self.borrowers().filter(|(_, item)| chosen(item.tag)).collect::<Vec<_>>() {
            if !self.is_kept_alive(item, except) {
                self.settle(slot);
            }
        }
    }

    pub(super) fn settle_all(&mut self) {
        for (slot, _) in self.borrowers().collect::<Vec<_>>() {
            self.settle(slot);
        }
    }

    /// The item with a count for the heap to keep.
    pub(super) fn give_away(&mut self, Held { item, is_owned }: Held) -> Item {
        if !is_owned {
            self.retain(item);
        } else if item.tag > Tag::String && self.vm.may_note_releases() {
            // This may close a cycle that only borrowers still reach, and their going has to be noted.
            self.settle_all();
        } else if item.tag == Tag::Ref {
            // Copying an array would unwrap the reference if its borrowers went uncounted.
            self.settle_unprotected(|tag| tag == Tag::Ref, None);
        }
        item
    }

    /// The item with its own count.
    pub(super) fn own(&mut self, item: Item) -> Held {
        self.retain(item);
        item.owned()
    }

    /// Notes that the opline may have left destructors waiting, and says whether it already may have.
    pub(super) fn note_freeing(&mut self) -> bool {
        !self.tracer.assume_no_destructors() && self.unfinished.replace(self.site.at).is_some()
    }

    pub(super) fn release(&mut self, Held { item, is_owned }: Held) {
        if !is_owned || !item.tag.is_counted() {
            return;
        }
        self.snapshot = None;
        let heir = self.borrowers().find(|&(_, borrowed)| borrowed == item);
        if let Some(state) = heir.and_then(|(slot, _)| self.slots.get_mut(&slot)) {
            state.borrowed = false;
            return;
        }
        let may_free = !self.is_kept_alive(item, None);
        if may_free {
            self.settle_unprotected(|tag| item.tag != Tag::String || tag == Tag::String, None);
        }
        let may_destruct = may_free && item.tag != Tag::String;
        let operands = [item.payload, self.interrupt_flag()];
        let follows_another = may_destruct && self.note_freeing();
        self.emit(Op::Release, Class::None, &operands[..1 + usize::from(follows_another)], item.tag as i64, None);
    }

    /// Releases whatever `slot` holds, without a guard, and leaves it empty.
    pub(super) fn release_slot(&mut self, slot: u32) -> Built {
        let state = self.state(slot);
        match state.tag {
            Some(tag) if tag.is_counted() => drop(self.load(slot, tag)?),
            None if !state.memory.is_uncounted() => {
                self.settle_unprotected(|_| true, None);
                let (flag, follows_another) = (self.interrupt_flag(), self.note_freeing());
                self.emit(Op::ReleaseSlot, Class::None, &[flag][..follows_another.into()], offset_of(slot), None);
            }
            _ => {}
        }
        let content = self.vacate(slot);
        self.release(content);
        Ok(())
    }

    /// `Free` and `FeFree`.
    pub(super) fn free(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if !matches!(opline.op1, Operand::Tmp(_)) {
            return self.read(opline.op1, step.op1).map(drop).map_err(|_| Refusal::General);
        }
        let slot = self.slot(opline.op1);
        match opline.opcode {
            // The other temporaries of a walk through an array own nothing.
            Opcode::FeFree if step.op1.outer_tag() == Tag::Array => {
                self.load(slot, Tag::Array)?;
                _ = [slot + 1, slot + 2].map(|other| self.vacate(other));
                self.release_slot(slot)
            }
            Opcode::FeFree => [slot + 1, slot, slot + 2].into_iter().try_for_each(|own| self.release_slot(own)),
            _ => self.release_slot(slot),
        }
    }
}
