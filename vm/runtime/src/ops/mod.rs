//! What PHP's operators and conversions do to values.
//!
//! No value given to these functions is a reference, and an undefined one reads as null. A function that takes the VM
//! may warn, and changes nothing before it does, so a trace can try it under [`Vm::speculate`](crate::Vm::speculate).

mod arithmetic;
mod coercion;
mod comparison;
mod conversion;
mod dimension;
mod float_text;
mod numeric;
mod objects;

pub use arithmetic::*;
pub use coercion::*;
pub use comparison::*;
pub use conversion::*;
pub use dimension::*;
pub use float_text::*;
pub use minivm_lang::opline::{BinaryOp, CastKind, TypeMask};
pub use numeric::*;
pub use objects::*;
