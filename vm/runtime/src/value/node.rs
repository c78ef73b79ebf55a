//! The heap as the cycle collector sees it: blocks that can own others, and the edges between them.

use std::mem::ManuallyDrop;

use super::{Tag, Value};

/// A resource, an array, an object or a reference, without a count of its own: the address, with the type in the low bits.
/// Whoever has one makes sure that the block is not freed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node(u64);

const TYPE_BITS: u64 = 7;

impl Node {
    #[inline(always)]
    pub fn new(payload: u64, tag: Tag) -> Option<Self> {
        let kind = (tag as u8).checked_sub(Tag::Resource as u8).filter(|_| tag != Tag::Iteration)?;
        Some(Self(payload | u64::from(kind)))
    }

    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        Self::new(value.payload(), value.tag())
    }

    #[inline(always)]
    pub fn value(self) -> ManuallyDrop<Value> {
        let tag = Tag::ALL[Tag::Resource as usize + (self.0 & TYPE_BITS) as usize];
        ManuallyDrop::new(Value::new(tag, self.0 & !TYPE_BITS))
    }

    /// Changes the count, and returns the old one.
    #[inline(always)]
    pub fn update(self, change: impl FnOnce(u32) -> u32) -> u32 {
        // SAFETY: a counted block starts with its count, and this one has not been freed.
        unsafe {
            let count = (self.0 & !TYPE_BITS) as *mut u32;
            count.replace(change(*count))
        }
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.value().owners()
    }

    /// Visits what the block owns, except the values of a weak map. Returns how many places it has looked in.
    #[inline(always)]
    pub fn for_each_child(self, mut visit: impl FnMut(Node)) -> usize {
        let (value, mut places) = (self.value(), 0);
        let mut owned = |child: &Value| {
            places += 1;
            if let Some(child) = Node::of(child) {
                visit(child);
            }
        };
        if let Some(array) = value.as_array() {
            if array.layout().element_tag().is_none_or(Tag::is_counted) {
                array.positions().for_each(|position| owned(&array.peek(position)));
            }
        } else if let Some(reference) = value.as_reference() {
            // SAFETY: tracing changes nothing.
            owned(&*unsafe { reference.peek() });
        } else if let Some(object) = value.as_object() {
            // SAFETY: tracing changes nothing.
            (0..object.slot_count()).for_each(|slot| owned(&*unsafe { object.peek(slot) }));
            // SAFETY: tracing changes nothing.
            unsafe { object.peek_dynamic() }.into_iter().for_each(|properties| owned(&properties));
            object.any_native().into_iter().for_each(|native| native.trace(&mut owned));
        } else if let Some(resource) = value.as_resource() {
            resource.trace(&mut owned);
        }
        places
    }
}
