//! Snapshots: how the interpreter's frames differ from memory at an exit. The values are the exit's parts, in order.

use std::rc::Rc;

use minivm_runtime::interpreter::Phase;
use minivm_runtime::object::Pause;

use super::state::SlotState;
use super::values::class_of;
use crate::ir::{Class, Val};
use crate::record::Entered;
use crate::site::{Pinned, Site};
use crate::tags::TagSet;

/// A slot that is not right in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsettled {
    pub slot: u32,
    /// If these are several, the tag is a part.
    pub tags: TagSet,
    /// Whether the payload is a part.
    pub has_payload: bool,
    pub tag_is_stale: bool,
    pub payload_is_stale: bool,
    pub borrowed: bool,
}

impl Unsettled {
    /// Hands the values to `add_part`. `None` if the slot is settled.
    pub(super) fn new(slot: u32, state: SlotState, mut add_part: impl FnMut(Val)) -> Option<Self> {
        if state.is_settled() {
            return None;
        }
        let (tags, payload_is_stale, borrowed) = (state.tags, state.owes_payload(), state.owes_count());
        if tags.only().is_none() {
            add_part(state.tag.expect("a slot that is not settled has been fetched"));
        }
        let payload = state.payload.filter(|_| payload_is_stale || borrowed);
        payload.into_iter().for_each(add_part);
        Some(Self {
            slot,
            tags,
            has_payload: payload.is_some(),
            tag_is_stale: state.tag_is_stale,
            payload_is_stale,
            borrowed,
        })
    }

    /// The tag and the payload, as far as they are parts. `next` gives each in turn, and is told its class.
    pub fn parts<V>(&self, mut next: impl FnMut(Class) -> V) -> (Option<V>, Option<V>) {
        let tag = self.tags.only().is_none().then(|| next(Class::Int));
        (tag, self.has_payload.then(|| next(class_of(self.tags))))
    }

    pub(super) fn with_parts(&self, next: impl FnMut(Class) -> Val) -> SlotState {
        let (Self { tags, tag_is_stale, payload_is_stale, borrowed, .. }, (tag, payload)) = (*self, self.parts(next));
        let memory = if tag_is_stale { TagSet::ANY } else { tags };
        SlotState { tags, memory, tag, payload, tag_is_stale, payload_is_stale, borrowed }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InlinedFrame {
    pub function: Pinned,
    /// The slot where the frame starts.
    pub base: u32,
    /// The opline that made it.
    pub call: Site,
    pub arguments: u32,
    pub flags: u32,
    /// Where a generator resumed. The slot below its frame has its address.
    pub pause: Option<&'static Pause>,
    /// For a generator, also whether its object's slots have been emptied.
    pub header_is_stored: bool,
}

impl InlinedFrame {
    pub(super) fn new(Entered { function, arguments, flags, pause }: Entered, base: u32, call: Site) -> Self {
        Self { function, base, call, arguments, flags, pause, header_is_stored: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The opline, of the innermost frame, where the interpreter goes on.
    pub resume: Site,
    pub phase: Phase,
    /// The opline before that, if its releases may have left destructors waiting.
    pub unfinished: Option<u32>,
    /// Outermost first.
    pub frames: Rc<Vec<InlinedFrame>>,
    /// Neighbours often share these.
    pub slots: Rc<[Unsettled]>,
}
