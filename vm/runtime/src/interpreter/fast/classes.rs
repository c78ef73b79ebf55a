//! Classes, their constants, new objects and the opening of calls on them, at sites that have seen the class before.

use minivm_lang::opline::Operand;

use super::branches::decide;
use super::*;
use crate::object::Closure;
use crate::{Class, Function, Variable};

pub(super) unsafe fn fetch_class(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.class() {
        Some(class) => produce::<TMP>(vm, frame, ip, class.into()),
        None => run_general(vm, frame, ip),
    }
}

/// `static`, in a method.
#[inline(always)]
pub(super) unsafe fn called_class(frame: Frame) -> Option<&'static Class> {
    let context = frame.peek(Slot::CONTEXT);
    context.as_class().or_else(|| Some(context.as_object()?.class()))
}

pub(super) unsafe fn fetch_called_class(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match called_class(frame) {
        Some(class) => produce::<TMP>(vm, frame, ip, class.into()),
        None => run_general(vm, frame, ip),
    }
}

/// `$this`, in a closure.
pub(super) unsafe fn fetch_this(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let context = frame.peek(Slot::CONTEXT);
    if context.tag() == Tag::Object {
        produce::<TMP>(vm, frame, ip, (*context).clone())
    } else {
        run_general(vm, frame, ip)
    }
}

pub(super) unsafe fn fetch_constant(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek(ip.op1).as_class().and_then(|class| ip.site().find::<Value>(class)) {
        Some(value) => produce::<TMP>(vm, frame, ip, value.clone()),
        None => run_general(vm, frame, ip),
    }
}

/// What the op at this distance from a `FetchClass` has found. A branch may have led to it with another class.
#[inline(always)]
unsafe fn found_ahead<T>(ip: Ip, distance: usize) -> Option<(&'static Class, &'static T)> {
    ip.plus(distance).site().first().filter(|&(class, _)| ip.class() == Some(class))
}

/// `FetchClass` and `FetchClassConstant`.
pub(super) unsafe fn fetch_known_constant(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match found_ahead::<Value>(ip, 1) {
        Some((_, value)) => produce::<TMP>(vm, frame, ip.next(), value.clone()),
        None => fetch_class(vm, frame, ip),
    }
}

/// Those two, where a branch compares a CV with the constant. Gives way to [`case`] once the constant is known.
pub(super) unsafe fn start_case<const IDENTICAL: bool, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if let Some((_, value)) = found_ahead::<Value>(ip, 1) {
        ip.plus(2).cache.set(value.payload() as usize);
        ip.handler.set(match value.tag() {
            Tag::Int => case::<{ Tag::Int as u8 }, THEN>,
            Tag::Object if IDENTICAL => case::<{ Tag::Object as u8 }, THEN>,
            _ => fetch_known_constant,
        });
    }
    fetch_known_constant(vm, frame, ip)
}

/// The cache of the test, which has no constant of its own, is the payload of a constant with the tag `TAG`.
unsafe fn case<const TAG: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let test = ip.plus(2);
    let subject = frame.peek(test.op1);
    if subject.tag() as u8 != TAG {
        cold_path();
        return fetch_known_constant(vm, frame, ip);
    }
    decide::<THEN>(vm, frame, test, subject.payload() == test.cache.get() as u64)
}

pub(super) unsafe fn fetch_static(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let variable = frame.peek(ip.op1).as_class().and_then(|class| ip.site().find::<Variable>(class));
    match variable.and_then(|variable| defined_copy(variable.update(|value| value.unowned()))) {
        Some(value) => produce::<TMP>(vm, frame, ip, value),
        None => run_general(vm, frame, ip),
    }
}

/// The class is a temporary if `FETCHED`, and else remembered.
pub(super) unsafe fn instance_of<const FETCHED: bool, const A: u8, const THEN: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let subject = peek_through::<A>(frame, ip, ip.op1);
    let class = if FETCHED { frame.peek(ip.op2).as_class() } else { ip.class() };
    let Some(class) = class.filter(|_| !subject.is_undef() && !is_last_owner::<A>(&subject)) else {
        return run_general(vm, frame, ip);
    };
    let holds = subject.as_object().is_some_and(|object| object.class().is_a(class));
    consume_shared::<A>(subject);
    decide::<THEN>(vm, frame, ip, holds)
}

pub(super) unsafe fn instantiate(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek(ip.op1).as_class().and_then(Class::plain_instance) {
        Some(object) => produce::<TMP>(vm, frame, ip, object.into()),
        None => run_general(vm, frame, ip),
    }
}

/// `FetchClass`, `New` and `InitConstructor`.
pub(super) unsafe fn construct(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some((class, constructor)) = found_ahead::<Function>(ip, 2) else { return fetch_class(vm, frame, ip) };
    let Some(object) = class.plain_instance() else { return fetch_class(vm, frame, ip) };
    let context = if constructor.has_context { object.clone().into() } else { Value::UNDEF };
    frame.init(ip.next().result, object.into());
    open::<false>(vm, frame, ip.plus(2), constructor, context)
}

#[inline(always)]
unsafe fn open<const CALLS: bool>(vm: &Vm, frame: Frame, ip: Ip, function: &Function, context: Value) -> Step {
    let window = frame.window(ip.result);
    window.set_function(function);
    window.init(Slot::CONTEXT, context);
    calls::go_on_to::<CALLS>(vm, frame, ip.next())
}

pub(super) unsafe fn open_method<const A: u8, const CALLS: bool>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let receiver = peek_through::<A>(frame, ip, ip.op1);
    match receiver.as_object().and_then(|object| ip.site().find::<Function>(object.class())) {
        Some(function) if !function.modifiers.is_static => open::<CALLS>(vm, frame, ip, function, own::<A>(receiver)),
        _ => open_other_method::<A>(vm, frame, ip),
    }
}

/// A static method, as in `$this->assertTrue()`, or any method at a site that has met more classes than it can remember.
#[inline(never)]
unsafe fn open_other_method<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn find(frame: Frame, ip: Ip, class: &'static Class) -> Option<&'static Function> {
        if !ip.site().is_full() {
            return ip.site().find(class);
        }
        let caller = frame.user_function();
        let Operand::Const(name) = caller.code.oplines[caller.index_of(ip.as_ptr()) as usize].op2 else { return None };
        let (name, scope) = (caller.constant(name).as_str()?, frame.function().scope);
        class.callable_method(name, scope).or_else(|| class.static_method_of_object(name, scope))
    }
    let receiver = peek_through::<A>(frame, ip, ip.op1);
    let Some(class) = receiver.as_object().map(|object| object.class()) else { return run_general(vm, frame, ip) };
    match find(frame, ip, class) {
        Some(function) if !function.modifiers.is_static => open::<false>(vm, frame, ip, function, own::<A>(receiver)),
        Some(function) if !is_last_owner::<A>(&receiver) => {
            consume_shared::<A>(receiver);
            open::<false>(vm, frame, ip, function, class.into())
        }
        _ => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn open_constructor(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let object = frame.peek(ip.op1);
    let Some(function) = object.as_object().and_then(|object| ip.site().find::<Function>(object.class())) else {
        return run_general(vm, frame, ip);
    };
    open::<false>(vm, frame, ip, function, if function.has_context { (*object).clone() } else { Value::UNDEF })
}

/// `FetchClass` and `InitStaticCall`. `FORWARDS` is for `self::` and `parent::` in a method.
pub(super) unsafe fn open_known_static<const FORWARDS: bool>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some((class, function)) = found_ahead::<Function>(ip, 1) else { return fetch_class(vm, frame, ip) };
    let context = match (function.modifiers.is_static, FORWARDS) {
        (true, false) => class.into(),
        (true, true) => called_class(frame).unwrap_or(class).into(),
        (false, true) if frame.peek(Slot::CONTEXT).tag() == Tag::Object => (*frame.peek(Slot::CONTEXT)).clone(),
        (false, _) => return fetch_class(vm, frame, ip),
    };
    open::<false>(vm, frame, ip.next(), function, context)
}

/// `extended` is 0 where the class was named, and so becomes the called class.
pub(super) unsafe fn open_static(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt(frame: Frame, ip: Ip) -> Option<()> {
        let class = frame.peek(ip.op1).as_class()?;
        let function = ip.site().find::<Function>(class)?;
        let context = match function.modifiers.is_static {
            true if ip.extended.get() == 0 => class.into(),
            true => frame.called_class().unwrap_or(class).into(),
            false => frame.this().filter(|this| this.class().is_a(class))?.into(),
        };
        frame.window(ip.result).set_function(function);
        frame.window(ip.result).set_context(context);
        Some(())
    }
    next_if(attempt(frame, ip).is_some(), vm, frame, ip)
}

pub(super) unsafe fn open_closure<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let callee = peek_through::<A>(frame, ip, ip.op1);
    match callee.as_object().and_then(Closure::of) {
        Some(closure) if closure.has_body() => open::<false>(vm, frame, ip, closure.function(), own::<A>(callee)),
        Some(closure) if A == CV => {
            let function = closure.function();
            open::<false>(vm, frame, ip, function, if function.has_context { closure.context() } else { Value::UNDEF })
        }
        _ => open_callable::<A>(vm, frame, ip),
    }
}

#[inline(never)]
unsafe fn open_callable<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn find(vm: &Vm, frame: Frame, ip: Ip, callable: ManuallyDrop<Value>) -> Option<()> {
        let (function, context) = vm.plain_target(&callable, || frame.function().scope)?;
        frame.window(ip.result).set_function(function);
        frame.window(ip.result).set_context((*context).clone());
        Some(())
    }
    let callable = peek_through::<A>(frame, ip, ip.op1);
    if find(vm, frame, ip, callable.unowned()).is_some() {
        finish_with::<A>(vm, frame, ip, callable)
    } else {
        run_general(vm, frame, ip)
    }
}

/// `FetchClass` of an object, or of a name that a script has computed.
pub(super) unsafe fn fetch_named_class<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn find(vm: &Vm, subject: ManuallyDrop<Value>) -> Option<&'static Class> {
        subject.as_object().map(crate::Object::class).or_else(|| vm.class_named(subject.as_str()?))
    }
    let subject = peek_through::<A>(frame, ip, ip.op1);
    let Some(class) = find(vm, subject.unowned()) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, class.into());
    finish_with::<A>(vm, frame, ip, subject)
}

pub(super) unsafe fn fetch_class_name<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let subject = peek_through::<A>(frame, ip, ip.op1);
    let Some(class) = subject.as_class().or_else(|| Some(subject.as_object()?.class())) else {
        return run_general(vm, frame, ip);
    };
    frame.init(ip.result, class.name.clone().into());
    finish_with::<A>(vm, frame, ip, subject)
}

pub(super) unsafe fn declare_closure(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn make(vm: &Vm, frame: Frame, function: &'static Function) -> crate::Object {
        vm.new_closure(function, frame.context_for_closure(function))
    }
    match ip.callee() {
        Some(function) => produce::<TMP>(vm, frame, ip, make(vm, frame, function).into()),
        None => run_general(vm, frame, ip),
    }
}

/// `extended` is the number of the capture.
pub(super) unsafe fn capture<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (closure, slot) = (frame.peek(ip.result), Closure::FIRST_CAPTURE_SLOT + ip.extended.get() as u32);
    let Some((closure, value)) = closure.as_object().and_then(|own| Some((own, acquire::<A>(frame, ip, ip.op1)?)))
    else {
        return run_general(vm, frame, ip);
    };
    // The closure is new, and has captured nothing there.
    mem::forget(closure.replace(slot, value));
    ip.next().dispatch(vm, frame)
}
