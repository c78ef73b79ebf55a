//! The running half of minivm: values, heap, frames and the interpreter.
//!
//! It knows builtins only as a [`Library`] of static tables, and the JIT only as the trait [`Jit`].

pub mod builtin;
pub mod class;
mod frame;
mod function;
pub mod heap;
pub mod interpreter;
pub mod interrupt;
mod jit;
pub mod object;
pub mod ops;
mod permanent;
mod stack;
mod symbols;
mod throw;
pub mod value;
mod vm;

pub use builtin::{Library, Missing};
pub use class::{Class, ClassConstant, Property};
pub use frame::{Frame, FrameHeader, Slot};
pub use function::{Function, UserFunction};
pub use jit::{Anchor, Definition, Jit, Resume};
pub use symbols::{SymbolTable, Variable};
pub use throw::{Throw, ThrowKind};
pub use value::{Array, Key, KeyRef, Native, Object, Reference, Resource, Str, Tag, Value, View};
pub use vm::{
    Callable, CollectorStatus, Config, Diagnostic, Event, ExceptionSlot, Fiber, FiberState, Imbalance, Landmark, Level,
    Observer, OutputBuffer, Repeated, Source, TraceFrame, Uncallable, Vm, background, flush_before_closing,
    flush_running_vm, is_on, out_of_memory, with_running_vm,
};

/// Joins anything that is bytes or text into a `Vec<u8>`. Messages quote names and keys, which need not be UTF-8.
#[macro_export]
macro_rules! bytes {
    ($($part:expr),* $(,)?) => {
        [$(::std::convert::AsRef::<[u8]>::as_ref(&$part)),*].concat()
    };
}
