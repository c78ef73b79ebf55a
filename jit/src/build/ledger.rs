//! What a path owes: counts that have not been added, and slots that have not been stored.
//!
//! Copying a counted value into a slot adds no count: the slot is marked as borrowed, and an exit adds the count if it
//! is taken. If the slot is consumed first, neither the retain nor the release is ever emitted. The debt is *settled*
//! before anything that could notice: a release that might free the value, a test for being unshared, or other code.

use minivm_runtime::Tag;

use super::needs::Needs;
use super::state::{FrameState, SlotState};
use super::values::{Datum, Held, class_of};
use super::writer::{Writer, offset_of};
use crate::ir::{Class, Field, Op, Val};
use crate::tags::TagSet;

pub struct Ledger<'a> {
    pub out: &'a mut Writer,
    pub state: &'a mut FrameState,
    pub needs: &'a mut Needs,
    /// The opline of the innermost frame that is being built.
    pub at: u32,
}

impl Ledger<'_> {
    /// The tag of `slot`, from memory if need be.
    pub fn tag_of(&mut self, slot: u32) -> Val {
        let state = self.state.get(slot);
        state.tags.only().map(Val::of_tag).or(state.tag).unwrap_or_else(|| {
            let tag = self.out.load(Field::SlotTag, Val::FRAME, offset_of(slot));
            self.state.learn(slot, SlotState { tag: Some(tag), ..state });
            tag
        })
    }

    /// What `slot` holds, from memory if need be.
    pub fn fetch(&mut self, slot: u32) -> Datum {
        let (tag, mut state) = (self.tag_of(slot), self.state.get(slot));
        if state.payload.is_none() && state.tags.meets(TagSet::WITH_PAYLOAD) {
            let operands = [Val::FRAME, Val::ZERO];
            state.payload =
                Some(self.out.emit(Op::Load(Field::SlotPayload), class_of(state.tags), &operands, offset_of(slot)));
            self.state.learn(slot, state);
        }
        Datum { tags: state.tags, tag, payload: state.payload.unwrap_or(Val::ZERO) }
    }

    /// What `slot` holds, for releasing it.
    fn owner_in(&mut self, slot: u32) -> Held {
        let state = self.state.get(slot);
        let datum = if state.tags.may_be_counted() { self.fetch(slot) } else { super::Item::UNDEF.into() };
        Held { datum, is_owned: !state.borrowed }
    }

    /// Takes the content out of a slot.
    pub fn vacate(&mut self, slot: u32) -> Held {
        let held = Held { datum: self.fetch(slot), is_owned: !self.state.get(slot).borrowed };
        self.state.forget(slot);
        held
    }

    /// Puts a value in a slot, and returns what has to be released of the old one.
    pub fn replace(&mut self, slot: u32, value: Held) -> Held {
        let old = self.owner_in(slot);
        self.state.put(slot, value);
        old
    }

    fn change_count(&mut self, [known, any]: [Op; 2], value: Datum) {
        match value.tags.only() {
            Some(tag) => _ = self.out.emit(known, Class::None, &[value.payload], tag as i64),
            None => {
                let operands = [self.out.raw(value), value.tag];
                self.out.emit(any, Class::None, &operands, 0);
            }
        }
    }

    fn retain(&mut self, value: Datum) {
        if value.tags.may_be_counted() {
            self.change_count([Op::Retain, Op::RetainAny], value);
        }
    }

    /// Gives `slot` its own count, if it is borrowed.
    pub fn settle(&mut self, slot: u32) {
        if self.state.get(slot).borrowed {
            let value = self.fetch(slot);
            self.state.set(slot, SlotState { borrowed: false, ..self.state.get(slot) });
            self.retain(value);
        }
    }

    /// Whether `payload` is sure to keep an owner: it is immortal, or a slot other than `except` has a count of it.
    fn is_kept_alive(&self, payload: Val, except: Option<u32>) -> bool {
        let owns = |&(slot, state): &(u32, SlotState)| {
            state.payload == Some(payload) && Some(slot) != except && !state.borrowed && state.tags.may_be_counted()
        };
        matches!(self.out.graph[payload].op, Op::Const | Op::ByteString) || self.state.slots().iter().any(owns)
    }

    /// Settles the borrowed slots of the chosen types that nothing but `except` is sure to keep alive.
    pub fn settle_unprotected(&mut self, chosen: TagSet, except: Option<u32>) {
        for index in 0..self.state.slots().len() {
            let (slot, state) = self.state.slots()[index];
            if state.owes_count()
                && state.tags.meets(chosen)
                && !state.payload.is_some_and(|own| self.is_kept_alive(own, except))
            {
                self.settle(slot);
            }
        }
    }

    pub fn settle_all(&mut self) {
        for index in 0..self.state.slots().len() {
            let (slot, state) = self.state.slots()[index];
            if state.borrowed {
                self.settle(slot);
            }
        }
    }

    /// The value with a count for the heap to keep.
    pub fn give_away(&mut self, Held { datum, is_owned }: Held) -> Datum {
        if !is_owned {
            self.retain(datum);
        } else if datum.tags.meets(TagSet::CONTAINERS) && self.needs.notes_releases {
            // This may close a cycle that only borrowers still reach, and their going has to be noted.
            self.settle_all();
        } else if datum.tags.has(Tag::Ref) {
            // Copying an array would unwrap the reference if its borrowers went uncounted.
            self.settle_unprotected(TagSet::of(Tag::Ref), None);
        }
        datum
    }

    /// The value with its own count.
    pub fn own(&mut self, value: impl Into<Datum>) -> Held {
        let value = value.into();
        self.retain(value);
        value.owned()
    }

    /// Notes that the opline may have left destructors waiting, and says whether it already may have.
    pub fn note_freeing(&mut self) -> bool {
        self.needs.has_destructors() && self.state.unfinished.replace(self.at).is_some()
    }

    pub fn release(&mut self, Held { datum, is_owned }: Held) {
        if !is_owned || !datum.tags.may_be_counted() {
            return;
        }
        self.state.version += 1;
        let is_heir = |(_, state): &&(u32, SlotState)| state.owes_count() && state.payload == Some(datum.payload);
        if let Some(&(slot, state)) = self.state.slots().iter().find(is_heir) {
            return self.state.set(slot, SlotState { borrowed: false, ..state });
        }
        let is_in_turn = !self.is_kept_alive(datum.payload, None) && self.prepare_to_free(datum.tags);
        self.change_count(
            if is_in_turn { [Op::ReleaseInTurn, Op::ReleaseAnyInTurn] } else { [Op::Release, Op::ReleaseAny] },
            datum,
        );
    }

    /// Before a release that may free a value. Says whether that has to wait its turn.
    fn prepare_to_free(&mut self, tags: TagSet) -> bool {
        let holds_others = tags.meets(TagSet::CONTAINERS);
        self.settle_unprotected(if holds_others { TagSet::ANY } else { TagSet::of(Tag::String) }, None);
        holds_others && self.note_freeing()
    }

    /// Releases whatever `slot` holds, without a guard, and leaves it empty.
    pub fn release_slot(&mut self, slot: u32) {
        let state = self.state.get(slot);
        if state.tags.only().is_none() && state.payload.is_none() && !state.tag_is_stale && state.tags.may_be_counted()
        {
            self.state.forget(slot);
            let op = if self.prepare_to_free(state.tags) { Op::ReleaseSlotInTurn } else { Op::ReleaseSlot };
            self.out.emit(op, Class::None, &[], offset_of(slot));
            return;
        }
        let content = self.owner_in(slot);
        self.state.forget(slot);
        self.release(content);
    }

    pub fn store_tag(&mut self, slot: u32) {
        let state = self.state.get(slot);
        if state.tag_is_stale {
            let tag = self.tag_of(slot);
            self.out.store(Field::SlotTag, Val::FRAME, offset_of(slot), tag);
            self.state.set(slot, SlotState { memory: state.tags, tag_is_stale: false, ..state });
        }
    }

    pub fn store_tags_where(&mut self, chosen: impl Fn(u32) -> bool) {
        for index in 0..self.state.slots().len() {
            let slot = self.state.slots()[index].0;
            if chosen(slot) {
                self.store_tag(slot);
            }
        }
    }

    pub fn store_payload(&mut self, slot: u32) {
        let state = self.state.get(slot);
        if let Some(payload) = state.payload.filter(|_| state.owes_payload()) {
            self.out.store(Field::SlotPayload, Val::FRAME, offset_of(slot), payload);
            self.state.learn(slot, SlotState { payload_is_stale: false, ..state });
        }
    }

    /// Brings the memory of `slot` up to date.
    pub fn store(&mut self, slot: u32) {
        self.settle(slot);
        self.store_tag(slot);
        self.store_payload(slot);
    }

    pub fn store_where(&mut self, chosen: impl Fn(&FrameState, u32) -> bool) {
        for index in 0..self.state.slots().len() {
            let (slot, state) = self.state.slots()[index];
            if !state.is_settled() && chosen(self.state, slot) {
                self.store(slot);
            }
        }
    }

    /// Drops the values that memory has too, so that they are loaded again and not kept in registers.
    pub fn prefer_memory(&mut self) {
        let graph = &self.out.graph;
        self.state.update(|_, _, state| match state.is_settled() {
            true => SlotState {
                payload: state.payload.filter(|&own| graph.is_fixed(own)),
                ..SlotState::in_memory(state.tags)
            },
            false => state,
        });
    }
}
