//! Turning a call window into a frame: laying out arguments, checking them, and running builtins.

use minivm_lang::opline::FRAME_HEADER_SLOTS;

use super::Op;
use crate::builtin::{Builtin, Call};
use crate::value::array::Layout;
use crate::{
    Anchor, Array, Frame, FrameHeader, Function, Key, Reference, Resume, Slot, Str, Tag, Throw, UserFunction, Value,
    Vm, bytes, ops,
};

/// Calls the function of `window`, which holds `count` arguments, and waits for its result. The caller has polled.
#[inline(always)]
pub(crate) unsafe fn call_from_rust(
    vm: &Vm,
    window: Frame,
    count: u32,
    collected: Option<Array>,
    flags: u32,
) -> Result<Value, Throw> {
    #[inline(never)]
    unsafe fn with_checks(
        vm: &Vm,
        window: Frame,
        count: u32,
        collected: Option<Array>,
        flags: u32,
    ) -> Result<(), Throw> {
        if begin(vm, window, count, collected, flags, false)? { super::run_frame(vm, window) } else { Ok(()) }
    }
    match window.function().entered_directly(1u32.unbounded_shl(count)) {
        Some(function) if collected.is_none() && vm.stack.has_room(window, function.frame_slots as usize) => {
            let (caller, caller_op) = vm.position();
            window.open(caller, caller_op, count, flags | FrameHeader::ENTRY);
            run_directly(vm, window, function, count)?;
        }
        _ => with_checks(vm, window, count, collected, flags)?,
    }
    let result = window.take(Slot::RESULT);
    vm.poll().map(|()| result)
}

/// Makes the CVs from `first` up to `end` undefined. The first few need no test: what lies past the CVs of a frame that
/// is being entered is garbage, and the stack has slack.
#[inline(always)]
pub(super) unsafe fn clear_variables(frame: Frame, first: u32, end: u32) {
    const UNTESTED: u32 = 4;
    let rest = frame.window(Slot::RESULT.plus(first));
    rest.clear_variables(0, UNTESTED);
    if end > first + UNTESTED {
        std::hint::cold_path();
        rest.clear_variables(UNTESTED, end - first);
    }
}

/// Runs the open frame of a function that is entered directly. If its trace returns, the interpreter never starts.
#[inline(always)]
pub(crate) unsafe fn run_directly(vm: &Vm, frame: Frame, function: &UserFunction, count: u32) -> Result<(), Throw> {
    clear_variables(frame, count, function.variables);
    run_prepared(vm, frame, function)
}

/// Like [`run_directly`], for a frame that has more arguments than the function has parameters for.
#[inline(never)]
pub(crate) unsafe fn run_with_surplus(vm: &Vm, frame: Frame, function: &UserFunction) -> Result<(), Throw> {
    set_extra_arguments_aside(frame, function, None);
    run_prepared(vm, frame, function)
}

#[inline(always)]
unsafe fn run_prepared(vm: &Vm, frame: Frame, function: &UserFunction) -> Result<(), Throw> {
    let start = match vm.jit.as_ref().filter(|_| function.entry.tick()) {
        None => (frame, function.first_op.get()),
        Some(jit) => match jit.enter(vm, frame, 0, &function.entry) {
            Resume::Returned(returned) if returned == frame => {
                vm.leave(frame);
                return Ok(());
            }
            resume => super::after_jit(vm, frame, resume),
        },
    };
    super::run(vm, frame, start)
}

/// Makes a frame of a PHP function's window, unless the call has more to do than put its arguments in place.
#[inline(always)]
pub unsafe fn open_frame<'a>(
    vm: &Vm,
    window: Frame,
    caller: Frame,
    call: &Op,
    count: u32,
    flags: u32,
) -> Option<&'a Anchor> {
    let function = window.running().as_user().filter(|_| !window.function().has_call_notices)?;
    if count < function.code.required_parameters || !vm.has_room(window, function.frame_slots as usize) {
        return None;
    }
    window.open(Some(caller), call, count, flags);
    if count > function.fixed_parameters {
        set_extra_arguments_aside(window, function, None);
    } else {
        clear_variables(window, count, function.variables);
    }
    Some(&function.entry)
}

/// Runs the script of `window`, after `lend_variables` has filled its CVs.
pub(crate) unsafe fn run_script(vm: &Vm, window: Frame, lend_variables: impl FnOnce(Frame)) -> Result<Value, Throw> {
    begin(vm, window, 0, None, 0, false)?;
    lend_variables(window);
    super::run_frame(vm, window).map(|()| window.take(Slot::RESULT))
}

/// Starts a call from the VM's current position. Returns true if the window is now a frame that has to be run, and
/// false if it holds a builtin's result. After a throw it holds nothing.
#[inline]
pub(super) unsafe fn begin(
    vm: &Vm,
    window: Frame,
    count: u32,
    collected: Option<Array>,
    flags: u32,
    strict: bool,
) -> Result<bool, Throw> {
    let (caller, caller_op) = vm.position();
    window.open(caller, caller_op, count, flags);
    if window.function().has_call_notices {
        return begin_with_notices(vm, window, collected, strict);
    }
    match window.function().as_builtin() {
        Some(builtin) if collected.is_none() && !crate::interrupt::is_pending() => {
            run_builtin(vm, window, builtin, strict).map(|()| false)
        }
        _ => lay_out(vm, window, collected, strict),
    }
}

/// A call through `__call`, or of a function that has something to say about being called.
#[cold]
unsafe fn begin_with_notices(
    vm: &Vm,
    window: Frame,
    mut collected: Option<Array>,
    strict: bool,
) -> Result<bool, Throw> {
    let (count, caller) = (window.argument_count(), window.caller());
    let mut arguments = || {
        let mut all: Array = (0..count).map(|index| window.take(Slot::variable(index))).collect();
        for (key, value) in collected.take().iter().flat_map(Array::iter_raw) {
            if let Key::Int(_) = key { all.push(value) } else { all.insert(&key, value) }
        }
        all
    };
    let is_forwarded = crate::object::unpack_forwarded_call(window, &mut arguments);
    let alias = is_forwarded.then(|| window.peek(Slot::variable(0)).as_str().cloned()).flatten();
    let is_written_out =
        |&(apparent, _): &(Frame, _)| !window.has_flag(FrameHeader::CALLBACK) || Some(apparent) != caller;
    let discards = window.apparent_caller().filter(is_written_out).is_some_and(|(caller, call)| {
        let function = caller.user_function();
        function.code.oplines[function.index_of(call) as usize].extended & minivm_lang::opline::DISCARDS_RESULT != 0
    });
    // An error handler has to start above the window, which may lie past the caller's frame.
    vm.reserved_window.set(Some(window));
    let raised = vm.raise_call_notices(window.function(), alias, discards);
    vm.reserved_window.set(None);
    raised.inspect_err(|_| window.release(window.argument_count()))?;
    lay_out(vm, window, collected, strict)
}

#[inline(never)]
unsafe fn lay_out(vm: &Vm, window: Frame, collected: Option<Array>, strict: bool) -> Result<bool, Throw> {
    let (function, count) = (window.function(), window.argument_count());
    let slots = function.as_user().map_or(FRAME_HEADER_SLOTS, |function| function.frame_slots) as usize;
    let room = slots + collected.as_ref().map_or(0, |more| count as usize + more.len() + function.parameter_count());
    if let Err(throw) = (if crate::interrupt::is_pending() { vm.check_limits() } else { Ok(()) })
        .and_then(|()| vm.stack.reserve(window, room))
    {
        window.release(count);
        return Err(throw);
    }
    let unknown_names = collected.and_then(|collected| spread(window, &collected));
    match (function.as_user(), function.as_builtin()) {
        (Some(user), _) => {
            function.allow_direct_calls();
            prepare(vm, window, user, unknown_names).map(|()| true)
        }
        (_, Some(builtin)) if unknown_names.is_none() => run_builtin(vm, window, builtin, strict).map(|()| false),
        (_, Some(builtin)) if builtin.parameters.last().is_some_and(|last| last.takes_names) => {
            window.with_extras(|extras| extras.arguments = unknown_names);
            run_builtin(vm, window, builtin, strict).map(|()| false)
        }
        _ => {
            let error =
                Throw::argument_count(bytes![function.qualified_name(), "() does not accept unknown named parameters"]);
            Err(abandon(vm, window, window.argument_count(), error))
        }
    }
}

/// Puts collected arguments in their slots, and returns the named ones that no parameter takes.
unsafe fn spread(window: Frame, collected: &Array) -> Option<Array> {
    let (mut count, mut unknown) = (window.argument_count(), None::<Array>);
    if collected.layout().is_list() {
        for at in collected.positions() {
            window.init(Slot::variable(count), (*collected.peek(at)).clone());
            count += 1;
        }
        window.set_argument_count(count);
        return None;
    }

    for at in collected.positions() {
        // A reference here was made for a parameter that wants one, so it stays one even if it is not shared.
        let (key, value) = (collected.key_at(at), (*collected.peek(at)).clone());
        let position = match &key {
            Key::Int(_) => Some(count),
            Key::Str(name) => window.function().position_of(name).map(|position| position as u32),
        };
        match position {
            Some(position) => {
                (count..position).for_each(|skipped| window.init(Slot::variable(skipped), Value::UNDEF));
                window.init(Slot::variable(position), value);
                count = count.max(position + 1);
            }
            None => unknown.get_or_insert_default().insert(&key, value),
        }
    }
    window.set_argument_count(count);
    unknown
}

#[inline(always)]
pub(super) unsafe fn run_builtin(vm: &Vm, frame: Frame, builtin: &'static Builtin, strict: bool) -> Result<(), Throw> {
    let count = frame.argument_count();
    vm.set_position(frame, frame.caller_op());
    let context = &*if frame.function().has_context { frame.peek(Slot::CONTEXT) } else { Value::UNDEF.unowned() };
    match (builtin.run)(&Call { vm, builtin, arguments: frame.arguments(count), context, strict }) {
        Ok(result) => {
            frame.release(count);
            vm.leave(frame);
            frame.init(Slot::RESULT, result);
            Ok(())
        }
        Err(throw) => Err(abandon(vm, frame, count, throw)),
    }
}

/// Ends a frame that threw while it held nothing but its first `variables` slots.
#[cold]
unsafe fn abandon(vm: &Vm, frame: Frame, variables: u32, mut throw: Throw) -> Throw {
    vm.set_position(frame, frame.function().as_user().map_or(frame.caller_op(), |function| function.op(0)));
    vm.locate(&mut throw);
    frame.release(variables);
    vm.leave(frame);
    throw
}

/// Moves extra arguments out of the way of the CVs, and clears those that have no argument.
#[inline]
unsafe fn prepare(vm: &Vm, frame: Frame, function: &UserFunction, unknown_names: Option<Array>) -> Result<(), Throw> {
    let (count, fixed) = (frame.argument_count(), function.fixed_parameters);
    if count > fixed || unknown_names.is_some() {
        set_extra_arguments_aside(frame, function, unknown_names);
    } else {
        frame.clear_variables(count, function.variables);
    }
    match (0..function.code.required_parameters).find(|&index| frame.peek(Slot::variable(index)).is_undef()) {
        None => Ok(()),
        Some(missing) => Err(abandon(vm, frame, function.variables, missing_argument(vm, frame, missing))),
    }
}

/// Also clears the CVs that have no argument.
#[inline(never)]
unsafe fn set_extra_arguments_aside(frame: Frame, function: &UserFunction, unknown_names: Option<Array>) {
    let positions = function.fixed_parameters..frame.argument_count();
    let mut extra = Array::with_layout(Layout::Mixed, positions.len());
    positions.for_each(|index| extra.push(frame.take(Slot::variable(index))));
    if let Some(named) = unknown_names {
        named.positions().for_each(|at| extra.insert(&named.key_at(at), (*named.peek(at)).clone()));
    }
    frame.clear_variables(frame.argument_count().min(function.fixed_parameters), function.variables);
    match function.code.surplus {
        Some(index) => frame.init(Slot::variable(index), extra.into()),
        None => frame.with_extras(|extras| extras.arguments = Some(extra)),
    }
}

#[cold]
unsafe fn missing_argument(vm: &Vm, frame: Frame, missing: u32) -> Throw {
    let (function, count) = (frame.user_function(), frame.argument_count());
    let code = &function.code;
    vm.set_position(frame, function.op(0));
    let at_parameter = |throw: Throw, index: u32| {
        throw.at(function.file.clone(), code.parameters[index as usize].line, vm.backtrace())
    };
    if missing < count {
        let subject = describe_argument(frame.function(), missing as usize);
        return at_parameter(Throw::argument_count(bytes![subject, " not passed"]), missing);
    }
    // PHP has checked the arguments that are there by the time that it misses one.
    for index in 0..count {
        if let Err(throw) = receive_variable(vm, frame, index) {
            return if throw.0.origin.is_some() { throw } else { at_parameter(throw, index) };
        }
    }
    let place =
        frame.call_site().map_or_else(Vec::new, |(file, line)| bytes![" in ", file, format!(" on line {line}")]);
    let bound = if code.required_parameters == function.fixed_parameters { "exactly" } else { "at least" };
    let (passed, expected) =
        (format!("(), {count} passed"), format!(" and {bound} {} expected", code.required_parameters));
    let message = bytes!["Too few arguments to function ", frame.function().qualified_name(), passed, place, expected];
    at_parameter(Throw::argument_count(message), missing)
}

/// Whether `stored` is a reference that a typed property holds, which no other declared type may coerce.
pub(super) fn has_fixed_type(stored: &Value) -> bool {
    stored.as_reference().is_some_and(Reference::is_typed)
}

/// Checks and coerces the parameter in CV `index`.
pub(super) unsafe fn receive_variable(vm: &Vm, frame: Frame, index: u32) -> Result<(), Throw> {
    let slot = Slot::variable(index);
    let stored = (*frame.peek(slot)).clone();
    match (receive(vm, frame, index as usize, &stored.dereferenced(), !has_fixed_type(&stored))?, stored.as_reference())
    {
        (Some(coerced), Some(reference)) => drop(vm.assign_reference(reference, coerced)?),
        (Some(coerced), None) => frame.assign(slot, coerced),
        (None, _) => {}
    }
    Ok(())
}

/// Checks the argument at `position` against its declared type, and returns what it becomes if it has to change.
pub(super) fn receive(
    vm: &Vm,
    frame: Frame,
    position: usize,
    argument: &Value,
    may_change: bool,
) -> Result<Option<Value>, Throw> {
    let parameters = &frame.user_function().code.parameters;
    let declared = parameters[position.min(parameters.len() - 1)].declared_type.as_ref();
    let Some(declared) = declared.filter(|declared| !vm.fits(argument, declared, frame.function().scope, None)) else {
        return Ok(None);
    };
    let strict = frame.apparent_caller().is_some_and(|(caller, _)| caller.is_strict());
    if may_change && let Some(coerced) = ops::coerce(vm, argument, declared.mask, strict)? {
        return Ok(Some(coerced));
    }
    let mut subject = describe_argument(frame.function(), position);
    // PHP loses all that follows the zero byte in the name of an anonymous class.
    if let Some(class) = frame.function().scope.filter(|class| class.name.contains(&0)) {
        subject = bytes![class.display_name(), subject[frame.function().qualified_name().len()..]];
    }
    let place = frame
        .call_site()
        .map_or_else(Vec::new, |(file, line)| bytes![", called in ", file, format!(" on line {line}")]);
    let given = ops::value_name(argument);
    Err(Throw::type_error(bytes![
        subject,
        " must be of type ",
        crate::object::type_text(declared, frame.function().scope, None),
        ", ",
        given,
        " given",
        place
    ]))
}

/// `f(): Argument #1 ($name)`.
pub(crate) fn describe_argument(function: &Function, position: usize) -> Vec<u8> {
    let name = function.parameter_name(position).map_or_else(Vec::new, |name| bytes![" ($", name, ")"]);
    bytes![function.qualified_name(), format!("(): Argument #{}", position + 1), name]
}

/// The position of the parameter that takes the argument `name`, which follows `in_window` arguments and `collected`.
pub(crate) fn named_position(
    function: &Function,
    name: &Str,
    in_window: usize,
    collected: &Array,
) -> Result<usize, Throw> {
    let overwrites = || Throw::error(bytes!["Named parameter $", name, " overwrites previous argument"]);
    match function.position_of(name) {
        _ if collected.contains(name) => Err(overwrites()),
        Some(position) if position < in_window || collected.contains((position - in_window) as i64) => {
            Err(overwrites())
        }
        Some(position) => Ok(position),
        None if function.is_variadic() && !function.is_idler() => Ok(function.parameter_count() - 1),
        None => Err(Throw::error(bytes!["Unknown named parameter $", name])),
    }
}

impl Function {
    /// Whether spreading `source` after `in_window` arguments needs no more than having it for a collector.
    pub fn takes_as_they_are(&self, source: &Array, in_window: usize) -> bool {
        let is_plain_name = |at: usize| match source.key_at(at) {
            Key::Str(name) => {
                source.tag_at(at) != Tag::Ref && self.position_of(&name).is_some_and(|position| position >= in_window)
            }
            Key::Int(_) => false,
        };
        !self.takes_any_reference(u32::MAX)
            && if source.shape().is_some() { source.positions().all(is_plain_name) } else { source.is_plain_list() }
    }
}

/// Ends `frame` with `result`.
#[inline(always)]
pub(super) unsafe fn finish(frame: Frame, variables: u32, result: Value) {
    frame.release(variables);
    frame.init(Slot::RESULT, result);
}

/// The header flags for a `DoFcall` with this `extended`.
pub fn header_flags(extended: u32) -> u32 {
    if extended & minivm_lang::opline::KEEP_REFERENCE != 0 { FrameHeader::KEEP_REFERENCE } else { 0 }
}
