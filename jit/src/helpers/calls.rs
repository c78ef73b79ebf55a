//! Finding callees, and opening and ending frames.

use super::*;

pub extern "C" fn find_named_method(
    class: &'static Class,
    name: Lent<Str>,
    caller: &Function,
) -> Option<&'static Function> {
    class.callable_method(&name, caller.scope)
}

pub extern "C" fn find_named_static_method(
    class: &'static Class,
    name: Lent<Str>,
    caller: &Function,
) -> Option<&'static Function> {
    class.callable_static_method(&name, caller.scope)
}

/// Makes a frame of `window`, and gives its anchor, unless the call needs its general form.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn open_frame(
    vm: &Vm,
    window: Frame,
    caller: Frame,
    call: &Op,
    count: u32,
    flags: u32,
) -> Option<&'static Anchor> {
    // SAFETY: the caller's.
    unsafe { interpreter::open_frame(vm, window, caller, call, count, flags) }
}

/// Does what a rare ending takes. Declines if the frame has a table of its variables.
pub extern "C" fn drop_extras(frame: Frame) -> Attempt {
    frame.end_unless_named().then_some(Value::NULL).into()
}

/// Opens the frame of a generator for the `FeFetch` at `fetch`, and gives its anchor.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn open_generator(vm: &Vm, object: Lent<Object>, caller: Frame, fetch: &Op) -> Attempt {
    // SAFETY: the caller's.
    let above = unsafe { caller.window(Slot::RESULT.plus(caller.user_function().frame_slots)) };
    let is_ready = |generator: &Generator| generator.is_next_to_run() && vm.has_room(above, generator.stack_slots());
    Generator::of(&object)
        .filter(is_ready)
        .map(|generator| anchor(generator.open_in_loop(caller, fetch).start()))
        .into()
}

fn anchor(anchor: &Anchor) -> Value {
    (std::ptr::from_ref(anchor) as i64).into()
}

/// Calls a builtin that has declared its effects, on the arguments in `window`, which stay the trace's.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn call_builtin(
    vm: &Vm,
    builtin: &'static Builtin,
    window: Frame,
    count: u32,
    strict: bool,
    is_method: bool,
) -> Attempt {
    // SAFETY: the caller's.
    let context = &*if is_method { unsafe { window.peek(Slot::CONTEXT) } } else { ManuallyDrop::new(Value::UNDEF) };
    let result =
        // SAFETY: the caller's.
        vm.speculate(|| (builtin.run)(&Call { vm, builtin, arguments: unsafe { window.arguments(count) }, context, strict }));
    // SAFETY: the caller's.
    result.map(|result| unsafe { window.init(Slot::RESULT, result) }).map(|()| Value::NULL).into()
}

/// Only lends its signature to the table of helpers.
pub const DIRECT_ENTRY: minivm_runtime::builtin::Direct = {
    extern "C" fn nowhere(_: &Vm, _: Given, _: u64, _: u64, _: u64, _: Frame) -> Attempt {
        unreachable!("each call has the address of its own builtin")
    }
    nowhere
};
pub use DIRECT_ENTRY as call_directly;

/// The method that opline `at` of `caller` opens a call of in `class`, if there is no more to that than finding it. For
/// `InitStaticCall` that is a static one, and otherwise one for objects.
pub extern "C" fn find_method(class: &'static Class, vm: &Vm, caller: &Function, at: u32) -> Option<&'static Function> {
    let function = caller.as_user()?;
    let opline = &function.code.oplines[at as usize];
    match (opline.opcode, opline.op2) {
        (Opcode::InitConstructor, _) => {
            Some(class.magic.construct.unwrap_or(vm.idler())).filter(|own| own.is_visible_from(caller.scope))
        }
        (Opcode::InitStaticCall, Operand::Const(name)) => {
            class.callable_static_method(function.constant(name).as_str()?, caller.scope)
        }
        (_, Operand::Const(name)) => class.callable_method(function.constant(name).as_str()?, caller.scope),
        _ => None,
    }
}

/// Gives the function that a callable means, and leaves its context in `window` with no count of its own.
///
/// # Safety
/// The builder has laid out the frames and the slots as the description says.
pub unsafe extern "C" fn find_target(
    vm: &Vm,
    tags: Tags,
    callable: Payload,
    caller: &Function,
    window: Frame,
) -> Attempt {
    // SAFETY: the caller's. The trace counts the context before it releases the callable.
    unsafe {
        vm.plain_target(&tags.lent(0, callable), || caller.scope).map(|(function, context)| {
            window.init(Slot::RESULT, ManuallyDrop::into_inner(context));
            function.into()
        })
    }
    .into()
}

pub extern "C" fn is_callable(vm: &Vm, tags: Tags, value: Payload, caller: &Function) -> i64 {
    // SAFETY: only whether there is one is used.
    unsafe { vm.plain_target(&tags.lent(0, value), || caller.scope) }.is_some().into()
}

/// Whether the variadic parameter of `function` takes these as they are.
pub extern "C" fn all_fit(vm: &Vm, arguments: Lent<Array>, function: &Function) -> i64 {
    let Some(declared) = function.code().and_then(|code| code.parameters.last()?.declared_type.as_ref()) else {
        return 1;
    };
    let accepted = crate::tags::TagSet::accepted_by(declared.mask);
    let fits = |value: &Value| {
        accepted.has(value.tag())
            || value.as_object().is_some_and(|object| vm.class_fits(object.class(), declared, function.scope, None))
    };
    arguments.positions().all(|position| fits(&arguments.peek(position))).into()
}
