//! Snapshots: how the interpreter's frames differ from memory at an exit.
//!
//! Slots are numbered from the start of the root frame, through any frames that the trace has inlined. A slot that a
//! snapshot does not list is already right in memory.

use minivm_runtime::Tag;
use minivm_runtime::interpreter::Phase;
use minivm_runtime::object::Pause;

use super::{Class, Sunk, Val};
use crate::record::Entered;
use crate::site::{Pinned, Site};

/// What is known of the tag in a slot's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Unknown,
    Uncounted,
    Holds(Tag),
}

impl Memory {
    pub fn is_uncounted(self) -> bool {
        self == Self::Uncounted || matches!(self, Self::Holds(tag) if !tag.is_counted())
    }
}

/// What a trace knows of a slot. `V` says where a payload is: an IR value, or after compilation a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotState<V = Val> {
    /// `None` if only memory knows.
    pub tag: Option<Tag>,
    /// `None` if only memory has it, or the type has none.
    pub payload: Option<V>,
    /// Whether memory lacks the payload. Zend's `ZREG_STORE` is the opposite.
    pub payload_is_stale: bool,
    pub memory: Memory,
    /// Whether the slot's own count of its payload has yet to be added.
    pub borrowed: bool,
}

impl<V> SlotState<V> {
    pub const fn in_memory(memory: Memory) -> Self {
        let tag = if let Memory::Holds(tag) = memory { Some(tag) } else { None };
        Self { tag, payload: None, payload_is_stale: false, memory, borrowed: false }
    }

    /// The tag, if memory lacks it.
    pub fn stale_tag(&self) -> Option<Tag> {
        self.tag.filter(|&tag| self.memory != Memory::Holds(tag))
    }

    pub fn map<W>(self, place: impl FnOnce(V) -> W) -> SlotState<W> {
        let Self { tag, payload, payload_is_stale, memory, borrowed } = self;
        SlotState { tag, payload: payload.map(place), payload_is_stale, memory, borrowed }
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
    pub has_looped: bool,
}

impl InlinedFrame {
    pub fn new(Entered { function, arguments, flags, pause }: Entered, base: u32, call: Site) -> Self {
        Self { function, base, call, arguments, flags, pause, header_is_stored: false, has_looped: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    /// The variables do not have the types that a root trace starts from. Another version of the root can follow.
    Entry,
    /// A guard failed. A side trace can follow.
    Guard,
    /// The trace goes on in another that has not been compiled yet.
    Link,
    /// The side trace has led back to its loop often enough to become a part of it.
    Hot,
    /// The interpreter has to look at the interrupt flag or a stack.
    Interrupt,
    /// Other code has thrown, or has dropped the trace.
    Throw,
    /// Destructors have to run while an exception, which is in the slot above the frame, passes the opline.
    Unwinding,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot<V = Val> {
    pub kind: ExitKind,
    /// The opline, of the innermost frame, where the interpreter goes on.
    pub resume: Site,
    pub phase: Phase,
    /// The opline before that, if its releases may have left destructors waiting.
    pub unfinished: Option<u32>,
    /// Outermost first.
    pub frames: Vec<InlinedFrame>,
    pub slots: Vec<(u32, SlotState<V>)>,
    /// The block that goes on from here in place of the interpreter, and the arguments for its parameters.
    pub branch: Option<usize>,
    pub handed: Vec<V>,
    pub sunk: Vec<Sunk<V>>,
}

impl<V: Copy> Snapshot<V> {
    pub fn values(&self) -> impl Iterator<Item = V> {
        let in_slots = self.slots.iter().filter_map(|(_, state)| state.payload);
        in_slots.chain(self.sunk.iter().flat_map(Sunk::values)).chain(self.handed.iter().copied())
    }

    /// Visits the values in the order of [`Snapshot::values`]. The class of those that are handed over is not known.
    pub fn map<W>(&self, mut place: impl FnMut(V, Class) -> W) -> Snapshot<W> {
        let Self { kind, resume, phase, unfinished, branch, .. } = *self;
        let class = |state: SlotState<V>| if state.tag == Some(Tag::Float) { Class::Float } else { Class::Int };
        let slots =
            self.slots.iter().map(|&(slot, state)| (slot, state.map(|value| place(value, class(state))))).collect();
        let sunk = self.sunk.iter().map(|sunk| sunk.map(&mut place)).collect();
        let handed = self.handed.iter().map(|&value| place(value, Class::None)).collect();
        Snapshot { kind, resume, phase, unfinished, frames: self.frames.clone(), slots, branch, handed, sunk }
    }

    /// The function of the root frame.
    pub fn root(&self) -> Pinned {
        self.frames.first().map_or(self.resume.function, |frame| frame.call.function)
    }
}
