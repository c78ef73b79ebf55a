//! A value that the Rust state of an object owns.

use std::cell::RefCell;

use crate::{Array, Key, Object, Tag, Value};

/// Starts as null. Its owner's `Native::trace` has to call [`Held::trace`].
#[derive(Clone, Default)]
pub struct Held(RefCell<Value>);

impl Held {
    /// Where the value lies in it. `RefCell` does not promise a layout, so this asks one.
    pub(super) fn value_offset() -> usize {
        let held = Self::default();
        held.0.as_ptr().addr() - std::ptr::from_ref(&held).addr()
    }

    #[inline]
    pub fn get(&self) -> Value {
        self.0.borrow().clone()
    }

    #[inline]
    pub fn set(&self, value: impl Into<Value>) {
        self.0.replace(value.into());
    }

    pub fn clear(&self) {
        self.0.take();
    }

    #[inline]
    pub fn object(&self) -> Option<Object> {
        self.0.borrow().as_object().cloned()
    }

    /// The array that it holds, or an empty one.
    #[inline]
    pub fn array(&self) -> Array {
        self.0.borrow().as_array().cloned().unwrap_or_default()
    }

    #[inline]
    pub fn element(&self, key: &Key) -> Option<Value> {
        self.0.borrow().as_array()?.get(key)
    }

    /// Changes that array in place. `change` must neither run PHP code nor reserve memory, which may collect cycles.
    #[inline]
    pub fn update<T>(&self, change: impl FnOnce(&mut Array) -> T) -> T {
        let mut value = self.0.borrow_mut();
        if value.tag() != Tag::Array {
            *value = Array::new().into();
        }
        change(value.as_array_mut().expect("it has just been made an array"))
    }

    /// For [`Native::elements`](crate::Native::elements).
    pub fn cell(&self) -> &RefCell<Value> {
        &self.0
    }

    pub fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        visit(&self.0.borrow());
    }
}
