//! What an opline has found for each class that it has seen.

use std::cell::RefCell;
use std::ptr;

use crate::Class;

/// What is remembered is a function, a constant's value or a static variable, as the opline's opcode decides; all
/// three are never freed.
#[derive(Default)]
pub struct Site(RefCell<Vec<(&'static Class, usize)>>);

impl Site {
    /// Past this many, searching would cost more than looking up.
    const CLASSES: usize = 16;

    pub(super) fn remember<T>(&self, class: &'static Class, found: &'static T) {
        let mut known = self.0.borrow_mut();
        if known.len() < Self::CLASSES && known.iter().all(|(seen, _)| *seen != class) {
            known.push((class, ptr::from_ref(found) as usize));
        }
    }

    /// `T` is what the opline's opcode remembers.
    #[inline(always)]
    pub fn find<T>(&self, class: &Class) -> Option<&'static T> {
        // SAFETY: nothing changes the list during the search, and an address in it is that of a `T`, as said above.
        unsafe {
            (*self.0.as_ptr()).iter().find(|(seen, _)| *seen == class).map(|&(_, address)| &*(address as *const T))
        }
    }
}
