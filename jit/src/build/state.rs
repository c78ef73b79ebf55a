//! All that the builder knows on one path: the slots, what memory has of them, the frames, and the classes of objects.
//!
//! Slots are numbered from the start of the root frame, through any frames that are inlined. One with no entry is as memory
//! has it. A consumed temporary loses its entry, and so is never stored.

use std::rc::Rc;

use minivm_lang::opline::FRAME_HEADER_SLOTS;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Class, Tag};
use smallvec::SmallVec;

use super::snapshot::InlinedFrame;
use super::values::Held;
use crate::ir::Val;
use crate::site::Pinned;
use crate::tags::TagSet;

/// The objects whose classes a path remembers.
const KNOWN_CLASSES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotState {
    /// What the tag can be.
    pub tags: TagSet,
    /// What the tag in memory can be.
    pub memory: TagSet,
    /// These are `None` if only memory has them. They stay when a guard has made them needless, for a join to find.
    pub tag: Option<Val>,
    pub payload: Option<Val>,
    /// Whether memory lacks them. Zend's `ZREG_STORE` is the opposite.
    pub tag_is_stale: bool,
    pub payload_is_stale: bool,
    /// Whether the slot's own count of its payload, if that is counted, has yet to be added.
    pub borrowed: bool,
}

impl SlotState {
    pub const UNKNOWN: Self = Self::in_memory(TagSet::ANY);

    pub const fn in_memory(tags: TagSet) -> Self {
        Self {
            tags,
            memory: tags,
            tag: None,
            payload: None,
            tag_is_stale: false,
            payload_is_stale: false,
            borrowed: false,
        }
    }

    pub fn owes_count(&self) -> bool {
        self.borrowed && self.tags.may_be_counted()
    }

    pub fn owes_payload(&self) -> bool {
        self.payload_is_stale && self.tags.meets(TagSet::WITH_PAYLOAD)
    }

    /// Whether the interpreter could go on from memory alone.
    pub fn is_settled(&self) -> bool {
        !self.tag_is_stale && !self.owes_payload() && !self.owes_count()
    }

    /// For a variable that nobody will read, and that owns nothing: any such value will do.
    pub fn without_value(self) -> Self {
        if self.memory.is_within(TagSet::UNCOUNTED) {
            Self::in_memory(self.memory)
        } else {
            Self { memory: self.memory, tag_is_stale: true, ..Self::in_memory(TagSet::of(Tag::Undef)) }
        }
    }

    fn narrow(&mut self, tags: TagSet) {
        self.tags = self.tags & tags;
        if !self.tag_is_stale {
            self.memory = self.tags;
        }
    }
}

/// An array literal that has its room, and is still being filled.
#[derive(Clone, Copy, PartialEq)]
pub struct Literal {
    pub slot: u32,
    pub array: Val,
    pub layout: Layout,
    pub filled: u32,
    pub length: u32,
}

#[derive(Clone)]
pub struct FrameState {
    root: Pinned,
    /// In order.
    slots: Vec<(u32, SlotState)>,
    /// Outermost first.
    pub frames: Rc<Vec<InlinedFrame>>,
    classes: SmallVec<[(Val, &'static Class); 2]>,
    /// Outermost first.
    pub literals: Vec<Literal>,
    /// The opline of the innermost frame whose releases may have left destructors waiting, until that is polled.
    pub unfinished: Option<u32>,
    /// Whether the interrupt flag has been polled since the last loop head.
    pub has_polled: bool,
    /// Goes up with each change after which an earlier copy of the state would no longer be true.
    pub version: u32,
}

impl FrameState {
    pub fn new(root: Pinned) -> Self {
        let (slots, frames, classes, literals) = Default::default();
        Self { root, slots, frames, classes, literals, unfinished: None, has_polled: false, version: 0 }
    }

    /// Moves it out, and leaves one that is of no use.
    pub fn take(&mut self) -> Self {
        let empty = Self {
            slots: Vec::new(),
            frames: self.frames.clone(),
            classes: SmallVec::new(),
            literals: Vec::new(),
            ..*self
        };
        std::mem::replace(self, empty)
    }

    fn find(&self, slot: u32) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&slot, |&(own, _)| own)
    }

    pub fn get(&self, slot: u32) -> SlotState {
        self.find(slot).map_or(SlotState::UNKNOWN, |index| self.slots[index].1)
    }

    pub fn slots(&self) -> &[(u32, SlotState)] {
        &self.slots
    }

    /// For what has been learned, and changes nothing in memory.
    pub fn learn(&mut self, slot: u32, state: SlotState) {
        match self.find(slot) {
            Ok(index) => self.slots[index].1 = state,
            Err(_) if state == SlotState::UNKNOWN => {}
            Err(index) => self.slots.insert(index, (slot, state)),
        }
    }

    pub fn set(&mut self, slot: u32, state: SlotState) {
        self.version += 1;
        self.learn(slot, state);
    }

    /// Notes that only memory knows what `slot` holds, or that it holds nothing.
    pub fn forget(&mut self, slot: u32) {
        self.version += 1;
        if let Ok(index) = self.find(slot) {
            self.slots.remove(index);
        }
    }

    /// The same for all from `first` on.
    pub fn forget_from(&mut self, first: u32) {
        self.version += 1;
        self.slots.truncate(self.slots.partition_point(|&(own, _)| own < first));
    }

    /// Gives each slot the state that `change` has for it.
    pub fn update(&mut self, mut change: impl FnMut(&Self, u32, SlotState) -> SlotState) {
        for index in 0..self.slots.len() {
            let (slot, state) = self.slots[index];
            self.slots[index].1 = change(self, slot, state);
        }
        self.slots.retain(|(_, state)| *state != SlotState::UNKNOWN);
        self.version += 1;
    }

    /// Notes what a check has shown of the tag of `slot`.
    pub fn narrow(&mut self, slot: u32, tags: TagSet) {
        let mut state = self.get(slot);
        state.narrow(tags);
        self.learn(slot, state);
        state.tag.into_iter().for_each(|tag| self.narrow_tag(tag, tags));
    }

    /// The same for every slot whose tag is the value `tag`.
    pub fn narrow_tag(&mut self, tag: Val, tags: TagSet) {
        let sharers = self.slots.iter_mut().filter(|(_, state)| state.tag == Some(tag) && state.tags.meets(tags));
        sharers.for_each(|(_, state)| state.narrow(tags));
    }

    /// Puts a value in a slot, whatever that held.
    pub fn put(&mut self, slot: u32, Held { datum, is_owned }: Held) {
        let (memory, is_known) = (self.get(slot).memory, datum.tags.only().is_some());
        let payload = datum.tags.meets(TagSet::WITH_PAYLOAD).then_some(datum.payload);
        let state = SlotState {
            tags: datum.tags,
            memory,
            tag: (!is_known).then_some(datum.tag),
            payload,
            tag_is_stale: !is_known || memory != datum.tags,
            payload_is_stale: payload.is_some(),
            borrowed: !is_owned && datum.tags.may_be_counted(),
        };
        self.set(slot, state);
    }

    /// Puts a value in a slot whose memory may be anything.
    pub fn define(&mut self, slot: u32, value: Held) {
        self.forget(slot);
        self.put(slot, value);
    }

    /// The slot where the innermost frame starts.
    pub fn base(&self) -> u32 {
        self.frames.last().map_or(0, |frame| frame.base)
    }

    pub fn frames_mut(&mut self) -> &mut Vec<InlinedFrame> {
        self.version += 1;
        Rc::make_mut(&mut self.frames)
    }

    /// If `slot` is a CV: its function, its index, and its frame's depth.
    pub fn variable(&self, slot: u32) -> Option<(Pinned, u32, usize)> {
        let depth = self.frames.iter().rposition(|frame| frame.base <= slot).map_or(0, |index| index + 1);
        let frame = depth.checked_sub(1).map(|index| &self.frames[index]);
        let (function, base) = frame.map_or((self.root, 0), |frame| (frame.function, frame.base));
        let index = slot.checked_sub(base + FRAME_HEADER_SLOTS).filter(|&index| index < function.variables)?;
        Some((function, index, depth))
    }

    /// Whether other code can reach `slot` by name.
    pub fn is_aliased(&self, slot: u32) -> bool {
        self.root.code.has_named_variables
            && (FRAME_HEADER_SLOTS..FRAME_HEADER_SLOTS + self.root.variables).contains(&slot)
    }

    /// Whether `slot` is a CV that nobody will read, when the innermost frame is at opline `at`.
    pub fn is_dead(&self, slot: u32, at: u32) -> bool {
        self.variable(slot).is_some_and(|(function, index, depth)| {
            !function.flow().is_live(index, self.frames.get(depth).map_or(at, |callee| callee.call.at))
        })
    }

    /// The state of `slot` without what nobody will read.
    pub fn pruned(&self, slot: u32, state: SlotState, at: u32) -> SlotState {
        let has_value =
            state.payload.is_some() || state.tag_is_stale && !state.tags.has(Tag::Undef) || state.tag.is_some();
        if has_value && !state.tags.may_be_counted() && self.is_dead(slot, at) { state.without_value() } else { state }
    }

    pub fn forget_dead_variables(&mut self, at: u32) {
        self.update(|own, slot, state| own.pruned(slot, state, at));
    }

    pub fn class_of(&self, object: Val) -> Option<&'static Class> {
        self.classes.iter().find(|&&(known, _)| known == object).map(|&(_, class)| class)
    }

    pub fn learn_class(&mut self, object: Val, class: &'static Class) {
        if self.classes.len() == KNOWN_CLASSES {
            self.classes.remove(0);
        }
        self.classes.push((object, class));
    }

    /// Keeps, of all but the slots, only what `other` knows too.
    pub fn intersect(&mut self, other: &Self) {
        self.classes.retain(|known| other.classes.contains(known));
        self.literals.retain(|literal| other.literals.contains(literal));
        self.has_polled &= other.has_polled;
        self.unfinished = self.unfinished.or(other.unfinished);
        if self.frames != other.frames {
            let pairs = self.frames_mut().iter_mut().zip(other.frames.iter());
            pairs.for_each(|(own, theirs)| own.header_is_stored &= theirs.header_is_stored);
        }
    }
}
