//! Making and reusing arrays by what they are to hold, for code that does not know the layouts.

use super::{Array, Layout};
use crate::Tag;

impl Array {
    /// An empty array with room for a list of `count` values of type `tag`.
    #[inline]
    pub fn for_list_of(tag: Tag, count: usize) -> Self {
        Self::with_layout(Layout::for_elements(tag), count)
    }

    /// The memory that each element of such a list takes.
    #[inline]
    pub fn element_bytes(tag: Tag) -> usize {
        Layout::for_elements(tag).stride()
    }

    /// An empty array with room for `count` elements under keys of any kind.
    #[inline]
    pub fn for_any_keys(count: usize) -> Self {
        Self::with_layout(Layout::Hash, count)
    }

    /// The type of all its elements, if that is known without looking at them.
    #[inline]
    pub fn known_element_tag(&self) -> Option<Tag> {
        self.layout().element_tag()
    }

    /// False if its keys are known to be integers that ascend, from zero or a little above.
    #[inline]
    pub fn may_have_any_keys(&self) -> bool {
        !self.layout().is_list()
    }
}
