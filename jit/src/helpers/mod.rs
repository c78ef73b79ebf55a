//! The helpers themselves.
//!
//! A helper takes and returns whole registers. [`Lent`] and the owning types say in its signature what happens to each
//! operand's count; the builder has to agree.

mod arrays;
mod calls;
mod objects;
mod strings;
mod variables;

pub use self::{arrays::*, calls::*, objects::*, strings::*, variables::*};
use std::mem::ManuallyDrop;
use std::ops::Deref;

use minivm_lang::opline::{BinaryOp, JumpTable, Opcode, Operand, Opline};
pub use minivm_runtime::builtin::{Attempt, Given};
use minivm_runtime::builtin::{Builtin, Call};
use minivm_runtime::interpreter::Op;
use minivm_runtime::object::Generator;
use minivm_runtime::value::array::{Layout, Shape};
use minivm_runtime::value::{IdTable, Iteration};
use minivm_runtime::{
    Anchor, Array, Class, Frame, Function, KeyRef, Object, Property, Reference, Slot, Str, Tag, Throw, Value, Vm, heap,
    interpreter, ops,
};

use crate::ir::Helper;

/// What `RunOpline` gives in place of the next opline's index, if its caller has to stop.
pub const STOP: i64 = -1;

/// An operand whose count stays with the trace.
#[repr(transparent)]
pub struct Lent<T>(ManuallyDrop<T>);

impl<T> Deref for Lent<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// The tags of a helper's untyped operands, in order.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Tags([Tag; 4]);

/// The payload of an untyped operand. Only a trace makes one, and passes its tag beside it.
#[repr(transparent)]
pub struct Payload(u64);

impl Tags {
    fn lent(self, index: usize, payload: Payload) -> ManuallyDrop<Value> {
        // SAFETY: the trace has guarded the tag of the payload, and keeps it alive during the call.
        ManuallyDrop::new(unsafe { Value::from_raw(self.0[index], payload.0) })
    }

    fn owned(self, index: usize, payload: Payload) -> Value {
        ManuallyDrop::into_inner(self.lent(index, payload))
    }
}

fn position(found: Option<usize>) -> i64 {
    found.map_or(-1, |position| position as i64)
}

/// The builder passes only integers and strings as keys.
fn as_key(value: &Value) -> KeyRef<'_> {
    value.as_str().map_or(KeyRef::Int(value.payload() as i64), KeyRef::from)
}

pub extern "C" fn switch_target(table: &JumpTable, tags: Tags, subject: Payload) -> i64 {
    interpreter::switch_target(table, &tags.lent(0, subject)).map_or(-1, i64::from)
}

/// Calls `AllocateObject` or `NewList`.
///
/// # Safety
/// The operands are those of such a call in a trace, and the caller goes on as that would.
pub unsafe fn allocate(maker: Helper, operands: &[u64]) -> *mut u8 {
    let value: Value = match (maker, operands) {
        (Helper::AllocateObject, &[id, class, slots]) => {
            // SAFETY: a trace passes the address of a class here, and classes outlive traces.
            let class = unsafe { &*(class as *const Class) };
            allocate_object(id as u32, class, slots as u32).into()
        }
        _ => {
            // SAFETY: likewise of a shape, or zero.
            let shape = unsafe { (operands[2] as *const Shape).as_ref() };
            new_list(Layout::ALL[operands[0] as usize], operands[1] as usize, shape).into()
        }
    };
    value.into_raw().1 as *mut u8
}

/// What a trace calls when a release is more than a decrement. It hands over its count.
pub extern "C" fn release(payload: u64, tags: Tags) {
    minivm_runtime::value::release::slowly(tags.owned(0, Payload(payload)));
}

pub extern "C" fn new_reference(tags: Tags, content: Payload) -> Reference {
    Reference::new(tags.owned(0, content))
}

/// Applies an opline that only computes. Declines if that would warn or throw, or give another type than `tags` says.
pub extern "C" fn evaluate(vm: &Vm, opline: &Opline, tags: Tags, a: Payload, b: Payload) -> Attempt {
    let (a, b) = (&*tags.lent(0, a), &*tags.lent(1, b));
    vm.speculate(|| compute(vm, opline, a, b)).filter(|result| result.tag() == tags.0[2]).into()
}

/// Like [`evaluate`] for a result of any type, which it leaves in the first slot of `window`.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn evaluate_into(
    vm: &Vm,
    opline: &Opline,
    tags: Tags,
    a: Payload,
    b: Payload,
    window: Frame,
) -> Attempt {
    let result = vm.speculate(|| compute(vm, opline, &tags.lent(0, a), &tags.lent(1, b)));
    // SAFETY: the caller's.
    result.map(|result| unsafe { window.init(Slot::RESULT, result) }).map(|()| Value::NULL).into()
}

/// Whether the opline's new value depends on its two operands alone. Concatenation has helpers of its own.
pub fn can_evaluate(opline: &Opline) -> bool {
    match opline.opcode {
        Opcode::AssignOp => BinaryOp::from_extended(opline.extended) != BinaryOp::Concat,
        Opcode::PreInc | Opcode::PostInc | Opcode::PreDec | Opcode::PostDec => true,
        opcode => opcode != Opcode::Concat && opcode.only_computes(),
    }
}

pub fn compute(vm: &Vm, opline: &Opline, a: &Value, b: &Value) -> Result<Value, Throw> {
    match opline.opcode {
        Opcode::AssignOp => ops::binary(vm, BinaryOp::from_extended(opline.extended), a, b),
        Opcode::PreInc | Opcode::PostInc => ops::increment(vm, a),
        Opcode::PreDec | Opcode::PostDec => ops::decrement(vm, a),
        _ => interpreter::compute(vm, opline, a, b),
    }
}
