//! Exception objects: making them, chaining them, and handling one that nothing caught.
#![allow(unused_variables)]

use crate::{Object, Throw, Vm};

impl Vm {
    /// Gives a new `Throwable` the current file, line and backtrace.
    pub(crate) fn locate_exception(&self, exception: &Object) {
        todo!()
    }

    /// The object that a `catch` would get, or the throw back if nothing can catch it.
    pub fn catchable(&self, throw: Throw) -> Result<Object, Throw> {
        todo!()
    }

    /// Puts `previous` at the end of the chain of `exception`, unless that would make a cycle.
    pub fn chain_exceptions(&self, exception: &Object, previous: Object) {
        todo!()
    }

    /// Gives an uncaught exception to the script's handler. Returns what is left to report, if anything.
    pub(super) fn handle_uncaught(&self, throw: Throw) -> Result<(), Throw> {
        todo!()
    }
}
