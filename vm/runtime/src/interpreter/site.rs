//! What an opline has found for each class that it has seen.

use std::cell::{Cell, RefCell};
use std::ptr;

use crate::Class;

/// What is remembered is a function, a constant's value or a static variable, as the opline's opcode decides; all
/// three are never freed. In the methods, `T` is that type.
#[derive(Default)]
pub struct Site {
    /// Most sites see only one class.
    first_class: Cell<Option<&'static Class>>,
    first_found: Cell<usize>,
    others: RefCell<Box<[(&'static Class, usize)]>>,
}

impl Site {
    /// Past this many, searching would cost more than looking up.
    const CLASSES: usize = 16;

    pub(super) fn is_full(&self) -> bool {
        self.others.borrow().len() + 1 == Self::CLASSES
    }

    /// # Safety
    /// `T` is the type that the site's opcode finds.
    pub(super) unsafe fn remember<T>(&self, class: &'static Class, found: &'static T) {
        let address = ptr::from_ref(found) as usize;
        if self.first_class.get().is_none() {
            self.first_class.set(Some(class));
            self.first_found.set(address);
        } else if !self.is_full() && self.find::<T>(class).is_none() {
            self.others.replace_with(|others| [&**others, &[(class, address)]].concat().into());
        }
    }

    /// # Safety
    /// `T` is the type that the site's opcode finds.
    #[inline(always)]
    pub(super) unsafe fn first<T>(&self) -> Option<(&'static Class, &'static T)> {
        // SAFETY: the class is set together with the address of a `T`.
        self.first_class.get().map(|class| (class, unsafe { &*(self.first_found.get() as *const T) }))
    }

    /// # Safety
    /// `T` is the type that the site's opcode finds.
    #[inline(always)]
    pub(super) unsafe fn find<T>(&self, class: &Class) -> Option<&'static T> {
        // SAFETY: nothing changes the list during the search, and each class comes with the address of a `T`.
        unsafe {
            let address = if ptr::eq(self.first_class.get().map_or(ptr::null(), ptr::from_ref), class) {
                self.first_found.get()
            } else {
                (*self.others.as_ptr()).iter().find(|(seen, _)| *seen == class)?.1
            };
            Some(&*(address as *const T))
        }
    }
}
