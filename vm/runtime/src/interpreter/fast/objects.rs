//! Properties, classes and closures, at sites that have seen the class before.
//!
//! An op that names a property remembers the [`Property`], which serves every class that inherits it unchanged.

use minivm_lang::opline::BinaryOp;

use super::arithmetic::on_numbers;
use super::branches::decide;
use super::elements::{go_on, walk_to_last_step};
use super::*;
use crate::object::{Closure, Target};
use crate::{Class, Function, Object, Property, Variable};

/// The property that `ip` remembers and its slot, if `object` has it.
#[inline(always)]
pub(super) fn remembered(object: &Object, ip: Ip) -> Option<(&'static Property, u32)> {
    let property = ip.property()?;
    object.class().has_slot_of(property).then_some((property, property.slot()?))
}

pub(super) fn fetch<const A: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let container = peek_through::<A>(frame, ip, ip.op1);
    if let Some(object) = container.as_object().filter(|object| A != TMP || object.owners() > 1)
        && let Some((_, slot)) = remembered(object, ip)
    {
        let stored = object.peek(slot);
        if !stored.is_undef() {
            consume::<A>(container);
            return produce::<R>(vm, frame, ip, stored.dereferenced());
        }
    }
    run_general(vm, frame, ip)
}

/// An assignment or a compound assignment whose path ends in a property. `extended` is the operator, or -1.
pub(super) fn write<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt<const B: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        let value = Some(peek_through::<B>(frame, ip, ip.op2)).filter(|value| !value.is_undef())?;
        // Counted before the walk, so that an array on the path is seen to be shared.
        let copy = (B != TMP).then(|| (*value).clone());
        walk_to_last_step(frame, ip, |container, step| {
            let object = container.as_object()?;
            let (property, slot) = remembered(object, step)?;
            let old = object.peek(slot);
            let is_writable =
                if old.is_undef() { old.is_uninitialized() } else { !property.is_readonly() && old.tag() != Tag::Ref };
            let new = match u32::try_from(ip.extended.get()).map(BinaryOp::from_extended) {
                _ if !is_writable => return None,
                Err(_) => {
                    property.surely_accepts(&value).then(|| copy.unwrap_or_else(|| ManuallyDrop::into_inner(value)))?
                }
                Ok(BinaryOp::Concat) => {
                    return object
                        .update(slot, |string| moves::append_piece(string, &value))
                        .map(|()| consume::<B>(value));
                }
                Ok(operator) => on_numbers(operator, &old, &value).filter(|new| property.surely_accepts(new))?,
            };
            drop(object.replace(slot, new));
            Some(())
        })
    }
    go_on(attempt::<B>(frame, ip), vm, frame, ip)
}

pub(super) fn fetch_class(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.class() {
        Some(class) => produce::<TMP>(vm, frame, ip, class.into()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn fetch_constant(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek(ip.op1).as_class().and_then(|class| ip.site().find::<Value>(class)) {
        Some(value) => produce::<TMP>(vm, frame, ip, value.clone()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn fetch_static(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek(ip.op1).as_class().and_then(|class| ip.site().find::<Variable>(class)?.get()) {
        Some(value) => produce::<TMP>(vm, frame, ip, value),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn instance_of<const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let subject = peek_through::<A>(frame, ip, ip.op1);
    let Some(class) = ip.class().filter(|_| !subject.is_undef() && !frees_others::<A>(&subject)) else {
        return run_general(vm, frame, ip);
    };
    let holds = subject.as_object().is_some_and(|object| object.class().is_a(class));
    consume::<A>(subject);
    decide::<THEN>(vm, frame, ip, holds)
}

pub(super) fn instantiate(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek(ip.op1).as_class().and_then(Class::plain_instance) {
        Some(object) => produce::<TMP>(vm, frame, ip, object.into()),
        None => run_general(vm, frame, ip),
    }
}

#[inline(always)]
fn open(vm: &Vm, frame: Frame, ip: Ip, function: &Function, context: Value) -> Step {
    let window = frame.window(ip.result);
    window.set_function(function);
    window.init(Slot::CONTEXT, context);
    ip.next().dispatch(vm, frame)
}

/// `InitMethodCall`, and with `A` as `CV`, `InitConstructor`.
pub(super) fn open_method<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let receiver = peek_through::<A>(frame, ip, ip.op1);
    match receiver.as_object().and_then(|object| ip.site().find::<Function>(object.class())) {
        Some(function) if function.has_context => open(vm, frame, ip, function, own::<A>(receiver)),
        Some(function) => open(vm, frame, ip, function, Value::UNDEF),
        None => run_general(vm, frame, ip),
    }
}

/// `extended` is 0 where the class was named, and so becomes the called class.
pub(super) fn open_static(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn target(frame: Frame, ip: Ip) -> Option<Target> {
        let class = frame.peek(ip.op1).as_class()?;
        let function = ip.site().find::<Function>(class)?;
        let context = match function.modifiers.is_static {
            true if ip.extended.get() == 0 => class.into(),
            true => frame.called_class().unwrap_or(class).into(),
            false => frame.this().filter(|this| this.class().is_a(class))?.into(),
        };
        Some(Target { function, context })
    }
    let opened = target(frame, ip).map(|Target { function, context }| {
        frame.window(ip.result).set_function(function);
        frame.window(ip.result).set_context(context);
    });
    next_if(opened.is_some(), vm, frame, ip)
}

pub(super) fn open_closure<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let callee = peek_through::<A>(frame, ip, ip.op1);
    match callee.as_object().and_then(Closure::of).filter(|closure| closure.has_body()).map(Closure::function) {
        Some(function) => open(vm, frame, ip, function, own::<A>(callee)),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn enter_closure(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    frame.enter_closure(ip.op1);
    ip.next().dispatch(vm, frame)
}
