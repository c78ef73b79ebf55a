//! Reading and writing one declared property, at a site that has seen it before.

use minivm_lang::opline::BinaryOp;

use super::arithmetic::keeping_type;
use super::branches::{decide, plain_truth};
use super::paths::{DISCARDS, KEEPS_OLD, is_writable, member_accepts};
use super::*;
use crate::object::Lookup;
use minivm_lang::opline::{IN_CONSTANT_EXPRESSION, Opcode, Operand};

pub(super) unsafe fn fetch<const A: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn of_any_class<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        let container = peek_through::<A>(frame, ip, ip.op1);
        let Some(value) = read::<true>(&container, ip).or_else(|| find(frame, ip, container.unowned())) else {
            return run_general(vm, frame, ip);
        };
        frame.init(ip.result, value);
        finish_with::<A>(vm, frame, ip, container)
    }
    let container = peek::<A>(frame, ip, ip.op1);
    if container.tag() == Tag::Object
        && !is_last_owner::<A>(&container)
        && let Some(value) = read::<false>(&container, ip)
    {
        consume_shared::<A>(container);
        return produce::<R>(vm, frame, ip, value);
    }
    cold_path();
    of_any_class::<A>(vm, frame, ip)
}

/// What an op reads that remembers nothing of the class. If it succeeds, it consumes a computed name.
#[inline(never)]
unsafe fn find(frame: Frame, ip: Ip, container: ManuallyDrop<Value>) -> Option<Value> {
    let (function, scope) = (frame.user_function(), frame.function().scope);
    let opline = &function.code.oplines[function.index_of(ip.as_ptr()) as usize];
    let is_quiet = opline.opcode != Opcode::FetchPropR;
    let name = match opline.op2 {
        _ if !is_quiet && opline.extended & IN_CONSTANT_EXPRESSION != 0 => return None,
        Operand::Const(index) => function.constant(index).unowned(),
        _ => frame.peek_through(ip.op2),
    };
    let (text, Some(object)) = (name.as_str()?, container.as_object()) else {
        return (is_quiet && container.is_null() && !matches!(opline.op2, Operand::Tmp(_))).then_some(Value::NULL);
    };
    let value = Some((*object.peek_property(text, scope)?).clone()).filter(|value| is_quiet || !value.is_undef())?;
    // Its test has to be sure to succeed before the name is consumed.
    if opline.opcode == Opcode::EmptyProp && !value.is_undef() {
        plain_truth(&value)?;
    }
    match opline.op2 {
        Operand::Const(_) if let Some(Lookup::Declared(property)) = object.class().plain_lookup(text, scope) => {
            if opline.opcode.is_test() {
                ip.remember(property)
            } else {
                ip.remember_slot(object, property)
            }
        }
        Operand::Tmp(_) => drop(ManuallyDrop::into_inner(name)),
        _ => {}
    }
    Some(if value.is_undef() { Value::NULL } else { value })
}

#[inline(always)]
pub(super) unsafe fn read<const ANY_CLASS: bool>(container: &Value, ip: Ip) -> Option<Value> {
    defined_copy(ip.cell_in::<ANY_CLASS>(container.as_object()?)?.unowned())
}

/// `IssetProp`, or with `TRUTH` the opposite of `EmptyProp`.
pub(super) unsafe fn is_set<const TRUTH: bool, const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let container = peek_through::<A>(frame, ip, ip.op1);
    if let Some((object, property)) = container.as_object().zip(ip.property())
        && let Some(slot) = property.slot().filter(|_| object.class().has_slot_of(property))
        && !is_last_owner::<A>(&container)
    {
        let stored = object.peek(slot);
        let outcome = match stored.tag() {
            Tag::Undef => stored.is_uninitialized().then_some(false),
            Tag::Ref => None,
            _ if TRUTH => plain_truth(&stored),
            tag => Some(tag != Tag::Null),
        };
        if let Some(holds) = outcome {
            consume_shared::<A>(container);
            return decide::<THEN>(vm, frame, ip, holds);
        }
    }
    #[inline(never)]
    unsafe fn by_name(frame: Frame, ip: Ip, container: ManuallyDrop<Value>, wants_truth: bool) -> Option<bool> {
        find(frame, ip, container)
            .map(|value| if wants_truth { plain_truth(&value) == Some(true) } else { !value.is_null() })
    }
    if !is_last_owner::<A>(&container)
        && let Some(holds) = by_name(frame, ip, container.unowned(), TRUTH)
    {
        consume_shared::<A>(container);
        return decide::<THEN>(vm, frame, ip, holds);
    }
    run_general(vm, frame, ip)
}

/// `$object->name = $value`. Only with `ANY_CLASS` does it look into the class of either.
#[inline(never)]
pub(super) unsafe fn assign<const ANY_CLASS: bool, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, value, step) = (frame.peek(ip.op1), peek::<B>(frame, ip, ip.op2), ip.next());
    if let Some(cell) = container.as_object().and_then(|object| step.cell_in::<ANY_CLASS>(object))
        && (if ANY_CLASS { member_accepts(&container, step, &value) } else { step.accepts(value.tag()) })
        && is_writable(step, cell)
    {
        return release_and_go_on(vm, frame, ip, step.next(), cell.exchange(own::<B>(value)));
    }
    cold_path();
    if ANY_CLASS { walk::walk(vm, frame, ip) } else { assign::<true, B>(vm, frame, ip) }
}

/// `+=`, `-=`, `++` and `--` on a property that keeps its type.
#[inline(never)]
pub(super) unsafe fn add<const ANY_CLASS: bool, const OPERATOR: u32, const B: u8, const KEEPS: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let (container, right, step) = (frame.peek(ip.op1), peek::<B>(frame, ip, ip.op2), ip.next());
    if let Some(cell) = container.as_object().and_then(|object| step.cell_in::<ANY_CLASS>(object))
        && !step.is_readonly()
        && let Some(new) = keeping_type(const { BinaryOp::from_extended(OPERATOR) }, cell, &right)
    {
        let (new, old) = (ManuallyDrop::new(new), cell.unowned());
        mem::forget(mem::replace(cell, ManuallyDrop::into_inner(new.unowned())));
        if KEEPS != DISCARDS {
            frame.init(ip.result, ManuallyDrop::into_inner(if KEEPS == KEEPS_OLD { old } else { new }));
        }
        return step.next().dispatch(vm, frame);
    }
    cold_path();
    if ANY_CLASS { walk::walk(vm, frame, ip) } else { add::<true, OPERATOR, B, KEEPS>(vm, frame, ip) }
}
