//! Places in PHP code, as traces and their exits remember them.

use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

use minivm_lang::opline::Opline;
use minivm_runtime::{Function, UserFunction};

/// A function that the JIT may keep pointing to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pinned(NonNull<Function>);

impl Pinned {
    /// # Safety
    /// The function is that of the JIT's own VM. No copy is used once that is gone, or has had the JIT forget the function.
    pub unsafe fn new(function: &Function) -> Self {
        function.pin();
        Self(function.into())
    }

    /// # Safety
    /// `address` is that of a function which has been pinned, and not forgotten since.
    pub(crate) unsafe fn at(address: i64) -> Self {
        // SAFETY: the caller's.
        Self(unsafe { NonNull::new_unchecked(address as *mut Function) })
    }

    pub fn function<'a>(self) -> &'a Function {
        // SAFETY: the contract of `new`.
        unsafe { self.0.as_ref() }
    }

    pub fn user<'a>(self) -> &'a UserFunction {
        self.function().as_user().expect("the function has oplines")
    }

    pub fn address(self) -> i64 {
        self.0.as_ptr() as i64
    }
}

impl Deref for Pinned {
    type Target = UserFunction;

    fn deref(&self) -> &UserFunction {
        self.user()
    }
}

/// An opline of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub function: Pinned,
    pub at: u32,
}

impl Site {
    /// If `address` is that of one of the function's ops.
    pub fn of_op(function: Pinned, address: usize) -> Option<Self> {
        function.find_op(address).map(|at| Self { function, at })
    }

    pub fn opline<'a>(self) -> &'a Opline {
        &self.function.user().code.oplines[self.at as usize]
    }

    pub fn line(self) -> u32 {
        self.opline().line
    }
}

/// `file:line`.
impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", String::from_utf8_lossy(&self.function.file), self.line())
    }
}
