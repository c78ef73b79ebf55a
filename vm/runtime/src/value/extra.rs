//! What few objects need, in a block beside them.

use std::any::{Any, TypeId};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::rc::Rc;

use super::{Native, Str, Value, release};
use crate::builtin::Cursor;
use crate::heap;

/// The counts of an `Rc`, and as much again for the allocator.
const BYTES_BESIDE_NATIVE: usize = 32;

#[repr(C)]
pub(crate) struct Extra {
    /// Undefined, or an array. That is keyed as any is, so that `"1"` is 1.
    pub dynamic: Value,
    /// Points into `native`, as the next does.
    pub(super) elements: Option<NonNull<Value>>,
    pub(super) cursor: Option<NonNull<Cursor>>,
    native: Option<Rc<dyn Native>>,
    /// That of `native`, kept here to spare a call.
    native_type: TypeId,
    /// The magic methods that Rust is running, each with its property's name.
    #[expect(clippy::box_collection, reason = "hardly any object has them")]
    pub guards: Option<Box<Vec<(Str, u8)>>>,
}

impl Extra {
    #[inline]
    pub(super) fn native(&self) -> Option<Rc<dyn Native>> {
        self.native.clone()
    }

    #[inline]
    pub(super) fn peek_native(&self) -> Option<&dyn Native> {
        self.native.as_deref()
    }

    #[inline(always)]
    pub(super) fn native_as<T: Native>(&self) -> Option<&T> {
        let native = self.native.as_ref().filter(|_| self.native_type == TypeId::of::<T>())?;
        // SAFETY: `set_native` has noted that this is its type.
        Some(unsafe { &*Rc::as_ptr(native).cast() })
    }

    /// An object has one state for life, since methods borrow it.
    #[inline(always)]
    pub(super) fn set_native(&mut self, native: Rc<dyn Native>) {
        assert!(self.native.is_none(), "the object has a state of another type");
        heap::charge(size_of_val(&*native) + BYTES_BESIDE_NATIVE);
        self.native_type = (&*native as &dyn Any).type_id();
        self.cursor = native.cursor().map(NonNull::from);
        self.native = Some(native);
        self.show_elements(true);
    }

    fn take_native(&mut self) -> Option<Rc<dyn Native>> {
        (self.elements, self.cursor) = (None, None);
        self.native.take().inspect(|native| heap::refund(size_of_val(&**native) + BYTES_BESIDE_NATIVE))
    }

    #[inline]
    pub(super) fn show_elements(&mut self, are_shown: bool) {
        let cell = self.native.as_ref().filter(|_| are_shown).and_then(|native| native.elements());
        self.elements = cell.and_then(|cell| NonNull::new(cell.as_ptr()));
    }
}

/// Like a `Box`, on the heap of values. Only [`ExtraBox::release`] frees it.
#[repr(transparent)]
pub(super) struct ExtraBox(NonNull<Extra>);

impl ExtraBox {
    #[inline]
    pub fn new() -> Self {
        let block = heap::allocate(size_of::<Extra>()).cast::<Extra>();
        // SAFETY: the block is new and of the right size.
        unsafe {
            block.write(Extra {
                dynamic: Value::UNDEF,
                elements: None,
                cursor: None,
                native: None,
                native_type: TypeId::of::<()>(),
                guards: None,
            })
        };
        Self(block)
    }

    #[inline(never)]
    pub fn release(self) {
        // SAFETY: the block came from `new`, and this is its only owner.
        let mut extra = unsafe {
            let extra = self.0.read();
            heap::free(self.0.cast(), size_of::<Extra>());
            extra
        };
        let native = extra.take_native();
        release::in_order(extra.dynamic);
        drop(native);
    }
}

impl Deref for ExtraBox {
    type Target = Extra;

    #[inline(always)]
    fn deref(&self) -> &Extra {
        // SAFETY: it owns the block.
        unsafe { self.0.as_ref() }
    }
}

impl DerefMut for ExtraBox {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Extra {
        // SAFETY: it owns the block.
        unsafe { self.0.as_mut() }
    }
}
