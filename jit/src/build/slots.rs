//! The abstract frame: reading and defining slots, storing them, and taking snapshots.
//!
//! A slot with no entry is as memory has it. A consumed temporary loses its entry, and so is never stored.

use minivm_lang::opline::{FRAME_HEADER_SLOTS, Operand};
use minivm_runtime::interpreter::Phase;
use minivm_runtime::{Tag, Value};

use super::{Builder, Built, Held, Item, Refusal, class_of};
use crate::ir::{Class, Condition, ExitKind, Field, Memory, Op, Range, SlotState, Snapshot, SnapshotId, Val};
use crate::record::Seen;
use crate::site::{Pinned, Site};

pub(super) fn offset_of(slot: u32) -> i64 {
    i64::from(slot) * size_of::<Value>() as i64
}

impl Builder<'_> {
    /// The slot where the innermost frame starts.
    pub(super) fn base(&self) -> u32 {
        self.frames.last().map_or(0, |frame| frame.base)
    }

    /// The slot just above the innermost frame.
    pub(super) fn above(&self) -> u32 {
        self.base() + self.site.function.frame_slots
    }

    pub(super) fn slot(&self, operand: Operand) -> u32 {
        self.base() + self.site.function.slot(operand).expect("the operand is a CV or a temporary").index()
    }

    /// If `slot` is a CV: its function, its index, and its frame's depth.
    pub(super) fn variable(&self, slot: u32) -> Option<(Pinned, u32, usize)> {
        let depth = self.frames.partition_point(|frame| frame.base <= slot);
        let frame = depth.checked_sub(1).map(|index| &self.frames[index]);
        let (function, base) = frame.map_or((self.root, 0), |frame| (frame.function, frame.base));
        let index = slot.checked_sub(base + FRAME_HEADER_SLOTS).filter(|&index| index < function.variables)?;
        Some((function, index, depth))
    }

    /// Whether other code can reach `slot` by name.
    pub(super) fn is_aliased(&self, slot: u32) -> bool {
        self.variable(slot).is_some_and(|(function, ..)| function.code.has_named_variables)
    }

    pub(super) fn constant(&mut self, value: &Value) -> Item {
        let bits = if value.tag().has_payload() { value.payload() as i64 } else { 0 };
        Item { tag: value.tag(), payload: self.graph.constant(class_of(value.tag()), bits) }
    }

    /// What is known of `slot` without a guard.
    pub(super) fn state(&self, slot: u32) -> SlotState {
        let listed = self.slots.get(&slot).copied().unwrap_or(SlotState::in_memory(Memory::Unknown));
        let proved = || match self.variable(slot)? {
            (function, index, depth) if depth == self.frames.len() => {
                self.tracer.facts(function).tag(&function, index, self.site.at)
            }
            _ => None,
        };
        listed.tag.map_or_else(|| proved().map_or(listed, |tag| SlotState::in_memory(Memory::Holds(tag))), |_| listed)
    }

    /// Guards the tag in the memory of `slot`: on entry to the trace, if nothing can have changed it since.
    fn guard_tag(&mut self, slot: u32, condition: Condition, tag: Tag) {
        let is_untouched = !(self.slots.contains_key(&slot) || self.names_were_exposed && self.is_aliased(slot));
        let on_entry = self.entry_snapshot.filter(|_| is_untouched);
        let (exit, wanted) = (on_entry.unwrap_or_else(|| self.exit()), self.int(tag as i64));
        let actual = self.emit(Op::Load(Field::SlotTag), Class::Int, &[Val::FRAME, Val::ZERO], offset_of(slot), None);
        self.guard_with(condition, actual, wanted, exit);
        if on_entry.is_some() {
            let body = &mut self.graph.blocks[0].body;
            self.entry_guards.extend(body.drain(body.len() - 2..));
        }
    }

    /// The content of `slot` as stored, guarding that it has the type `tag`.
    pub(super) fn load(&mut self, slot: u32, tag: Tag) -> Built<Item> {
        let mut state = self.state(slot);
        match state.tag {
            Some(known) if known != tag => return Err(Refusal::Unstable),
            Some(_) => {}
            None => {
                self.guard_tag(slot, Condition::Equal, tag);
                state = SlotState::in_memory(Memory::Holds(tag));
            }
        }
        if tag.has_payload() && state.payload.is_none() {
            state.payload = Some(self.load_payload(slot, tag));
        }
        self.slots.insert(slot, state);
        Ok(Item { tag, payload: state.payload.unwrap_or(Val::ZERO) })
    }

    /// Like [`Builder::load`], where the compiler's conventions fix the type.
    pub(super) fn load_unchecked(&mut self, slot: u32, tag: Tag) -> Built<Val> {
        if self.state(slot).tag.is_none() {
            self.slots.insert(slot, SlotState::in_memory(Memory::Holds(tag)));
        }
        Ok(self.load(slot, tag)?.payload)
    }

    fn load_payload(&mut self, slot: u32, tag: Tag) -> Val {
        let operands = [Val::FRAME, Val::ZERO];
        let payload = self.emit(Op::Load(Field::SlotPayload), class_of(tag), &operands, offset_of(slot), None);
        let range = match (tag, self.variable(slot)) {
            (Tag::Int, Some((function, index, _))) => self.tracer.facts(function).range(index),
            _ => Range::ANY,
        };
        if range != Range::ANY {
            self.graph.proved_ranges.push((payload, range));
        }
        payload
    }

    /// Makes sure that overwriting `slot`, which held a `seen`, can release what it holds.
    pub(super) fn prepare_to_overwrite(&mut self, slot: u32, seen: Tag) -> Built {
        let state = self.state(slot);
        match state.tag {
            Some(known) if (known == Tag::Ref) != (seen == Tag::Ref) => Err(Refusal::Unstable),
            Some(known) if known.is_counted() => self.load(slot, known).map(drop),
            Some(_) => {
                self.slots.insert(slot, state);
                Ok(())
            }
            None if state.memory.is_uncounted() && seen == Tag::Ref => Err(Refusal::Unstable),
            None if state.memory.is_uncounted() => Ok(()),
            None if seen.is_counted() => self.load(slot, seen).map(drop),
            None => {
                self.guard_tag(slot, Condition::Less, Tag::String);
                self.slots.insert(slot, SlotState::in_memory(Memory::Uncounted));
                Ok(())
            }
        }
    }

    /// The operand's value, through its reference if it was seen to hold one. It may be undefined.
    pub(super) fn read_quietly(&mut self, operand: Operand, seen: Seen) -> Built<Item> {
        match operand {
            Operand::Const(index) => Ok(self.constant(self.site.function.user().constant(index))),
            Operand::This => self.load_unchecked(self.slot(operand), Tag::Object).map(Item::object),
            Operand::Cv(_) | Operand::Tmp(_) => {
                let cell = self.follow(super::cells::Cell::Slot(self.slot(operand)), seen)?;
                self.read_cell(cell, seen.tag)
            }
            _ => Ok(Item::UNDEF),
        }
    }

    /// Like [`Builder::read_quietly`], where an undefined variable would warn.
    pub(super) fn read(&mut self, operand: Operand, seen: Seen) -> Built<Item> {
        let is_undefined = seen.tag == Tag::Undef && matches!(operand, Operand::Cv(_));
        if is_undefined { Err(Refusal::General) } else { self.read_quietly(operand, seen) }
    }

    /// Takes the content out of a slot whose payload has been loaded, if it is counted.
    pub(super) fn vacate(&mut self, slot: u32) -> Held {
        self.snapshot = None;
        match self.slots.remove(&slot) {
            Some(SlotState { tag: Some(tag), payload, borrowed, .. }) => {
                Held { item: Item { tag, payload: payload.unwrap_or(Val::ZERO) }, is_owned: !borrowed }
            }
            _ => Item::UNDEF.borrowed(),
        }
    }

    /// Consumes a temporary, or else borrows `item`, which was read from the operand.
    pub(super) fn take(&mut self, operand: Operand, item: Item) -> Held {
        if let Operand::Tmp(_) = operand { self.vacate(self.slot(operand)) } else { item.borrowed() }
    }

    /// Puts a value in a slot, and returns what was there.
    pub(super) fn replace(&mut self, slot: u32, Held { item, is_owned }: Held) -> Held {
        let memory = self.slots.get(&slot).map_or(Memory::Unknown, |state| state.memory);
        let old = self.vacate(slot);
        let payload = item.tag.has_payload().then_some(item.payload);
        let borrowed = item.tag.is_counted() && !is_owned;
        let state = SlotState { tag: Some(item.tag), payload, payload_is_stale: payload.is_some(), memory, borrowed };
        self.slots.insert(slot, state);
        old
    }

    /// Puts a value in a slot that holds none.
    pub(super) fn define(&mut self, slot: u32, value: Held) {
        self.slots.remove(&slot);
        _ = self.replace(slot, value);
    }

    pub(super) fn define_result(&mut self, value: Held) {
        match self.opline().result {
            result @ Operand::Tmp(_) => self.define(self.slot(result), value),
            _ => self.release(value),
        }
    }

    /// Ends an opline: defines its result, and consumes the temporaries among `operands`, which have been read.
    pub(super) fn produce(&mut self, result: Held, operands: &[Operand]) {
        let consumed: Vec<_> = operands.iter().map(|&operand| self.take(operand, Item::UNDEF)).collect();
        self.define_result(result);
        consumed.into_iter().for_each(|held| self.release(held));
    }

    /// Notes that only memory knows what `slot` holds.
    pub(super) fn forget(&mut self, slot: u32) {
        self.snapshot = None;
        self.slots.insert(slot, SlotState::in_memory(Memory::Unknown));
    }

    pub(super) fn write_tag(&mut self, slot: u32, tag: Tag) {
        let tag = self.int(tag as i64);
        self.emit(Op::Store(Field::SlotTag), Class::None, &[Val::FRAME, Val::ZERO, tag], offset_of(slot), None);
    }

    pub(super) fn write_payload(&mut self, slot: u32, payload: Val) {
        self.emit(Op::Store(Field::SlotPayload), Class::None, &[Val::FRAME, Val::ZERO, payload], offset_of(slot), None);
    }

    pub(super) fn store_tag(&mut self, slot: u32) {
        if let Some(state) = self.slots.get_mut(&slot)
            && let Some(tag) = state.stale_tag()
        {
            state.memory = Memory::Holds(tag);
            self.snapshot = None;
            self.write_tag(slot, tag);
        }
    }

    pub(super) fn store_payload(&mut self, slot: u32) {
        if let Some(state) = self.slots.get_mut(&slot)
            && let (true, Some(payload)) = (state.payload_is_stale, state.payload)
        {
            state.payload_is_stale = false;
            self.write_payload(slot, payload);
        }
    }

    /// Brings the memory of the chosen slots up to date.
    pub(super) fn store_where(&mut self, chosen: impl Fn(&Self, u32) -> bool) {
        for slot in self.slots.keys().copied().filter(|&slot| chosen(self, slot)).collect::<Vec<_>>() {
            self.settle(slot);
            self.store_tag(slot);
            self.store_payload(slot);
        }
    }

    /// The state of `slot` with what nobody will read left out, when the innermost frame is at opline `at`.
    fn without_dead_value(&self, slot: u32, state: SlotState, at: u32) -> SlotState {
        let is_dead = |(function, index, depth): (Pinned, u32, usize)| {
            !function.flow().is_live(index, self.frames.get(depth).map_or(at, |callee| callee.call.at))
        };
        if state.tag.is_none_or(Tag::is_counted) || !self.variable(slot).is_some_and(is_dead) {
            state
        } else if state.memory.is_uncounted() {
            SlotState::in_memory(Memory::Uncounted)
        } else {
            SlotState { tag: Some(Tag::Undef), ..SlotState::in_memory(Memory::Unknown) }
        }
    }

    pub(super) fn forget_dead_variables(&mut self) {
        let pruned = |(&slot, &state): (&u32, &SlotState)| (slot, self.without_dead_value(slot, state, self.site.at));
        self.slots = self.slots.iter().map(pruned).collect();
    }

    /// Drops a payload that memory has too, so that it is loaded again and not kept in a register.
    pub(super) fn prefer_memory(&self, state: SlotState) -> SlotState {
        let is_needed = |payload: &Val| state.payload_is_stale || state.borrowed || self.graph.is_fixed(*payload);
        SlotState { payload: state.payload.filter(is_needed), ..state }
    }

    /// The present state, for an exit that resumes at opline `at` of the innermost frame.
    pub(super) fn snapshot_at(&mut self, kind: ExitKind, at: u32) -> SnapshotId {
        let pruned =
            |(&slot, &state): (&u32, &SlotState)| (slot, self.prefer_memory(self.without_dead_value(slot, state, at)));
        let slots = self.slots.iter().map(pruned).filter(|(_, state)| *state != SlotState::in_memory(Memory::Unknown));
        let snapshot = Snapshot {
            kind,
            resume: Site { at, ..self.site },
            phase: if at == self.site.at { self.phase } else { Phase::Start },
            unfinished: self.unfinished,
            frames: self.frames.clone(),
            slots: slots.collect(),
            branch: None,
            handed: Vec::new(),
            sunk: Vec::new(),
        };
        let exit = self.graph.add_snapshot(snapshot);
        self.look_for_branch(exit);
        exit
    }

    /// The exit to the start of the opline that is being built.
    pub(super) fn exit(&mut self) -> SnapshotId {
        let exit = self.snapshot.unwrap_or_else(|| self.snapshot_at(ExitKind::Guard, self.site.at));
        *self.snapshot.insert(exit)
    }
}
