//! Counting memory that comes from Rust's allocator.

use std::cell::Cell;
use std::marker::PhantomData;

use super::{charge, refund};

/// Bytes that count toward `memory_limit` for as long as this lives. Keep it beside the memory that it stands for.
#[derive(Debug, Default)]
pub struct Charge {
    bytes: Cell<usize>,
    /// Each thread has its own budget.
    not_send: PhantomData<*const ()>,
}

impl Charge {
    pub fn new(bytes: usize) -> Self {
        let new = Self::default();
        new.set(bytes);
        new
    }

    /// Changes the amount, as when a buffer has grown.
    #[inline]
    pub fn set(&self, bytes: usize) {
        let earlier = self.bytes.replace(bytes);
        if bytes > earlier {
            charge(bytes - earlier);
        } else if bytes < earlier {
            refund(earlier - bytes);
        }
    }

    pub fn add(&self, bytes: usize) {
        self.set(self.bytes.get() + bytes);
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        Self::new(self.bytes.get())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        refund(self.bytes.get());
    }
}
