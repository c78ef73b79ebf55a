//! Places in PHP code, as traces and their exits remember them.

use std::fmt;
use std::ops::Deref;
use std::ptr::NonNull;

use minivm_lang::opline::{FETCH_GLOBAL, Opcode, Operand, Opline};
use minivm_runtime::{Function, UserFunction, Variable, Vm, interpreter};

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

    pub fn function(&self) -> &Function {
        // SAFETY: the borrow is a use of this copy, which the contract of `new` covers.
        unsafe { self.lasting() }
    }

    /// # Safety
    /// The result is not used once the VM is gone, or has had the JIT forget the function.
    pub(crate) unsafe fn lasting<'a>(self) -> &'a Function {
        // SAFETY: the caller's.
        unsafe { self.0.as_ref() }
    }

    pub fn user(&self) -> &UserFunction {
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

    pub fn opline(&self) -> &Opline {
        &self.function.user().code.oplines[self.at as usize]
    }

    /// The global that a `FetchNamed` with a constant name reads, once that exists.
    pub fn known_global(self, vm: &Vm) -> Option<&Variable> {
        let (Opcode::FetchNamed, Operand::Const(index)) = (self.opline().opcode, self.opline().op1) else {
            return None;
        };
        let name = self.function.constant(index).as_str().filter(|_| self.opline().extended & FETCH_GLOBAL != 0)?;
        vm.globals().find(name).map(|_| interpreter::pin_global(vm, name))
    }

    pub fn is_in_loop(self) -> bool {
        let later = &self.function.code.oplines[self.at as usize..];
        later.iter().any(|opline| opline.jump_target().is_some_and(|target| target <= self.at))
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
