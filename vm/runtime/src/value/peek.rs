//! A value that is borrowed, where there is no `Value` in memory to point to.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use super::{Tag, Value};

/// Has no count of its own, and cannot outlive the owner that has one.
pub struct Peek<'a>(ManuallyDrop<Value>, PhantomData<&'a Value>);

impl Peek<'_> {
    pub const UNDEF: Self = Self(ManuallyDrop::new(Value::UNDEF), PhantomData);

    /// # Safety
    /// `payload` is valid for `tag`, and keeps an owner for the whole lifetime.
    #[inline(always)]
    pub(super) unsafe fn new(tag: Tag, payload: u64) -> Self {
        Self(ManuallyDrop::new(Value::new(tag, payload)), PhantomData)
    }
}

impl Deref for Peek<'_> {
    type Target = Value;

    #[inline(always)]
    fn deref(&self) -> &Value {
        &self.0
    }
}
