//! Error handlers, backtraces and the end of a script.

use minivm_runtime::{Level, TraceFrame};

use crate::prelude::*;
use crate::stream::io::open_without_context;

functions! {
    get_exception_handler, restore_exception_handler, set_exception_handler,
    debug_backtrace, debug_print_backtrace, error_clear_last, error_get_last, error_log, error_reporting, exit | die,
    get_error_handler, register_shutdown_function, restore_error_handler, set_error_handler, trigger_error | user_error,
}

constants! {
    E_ERROR = Level::ERROR.0, E_WARNING = Level::WARNING.0, E_PARSE = Level::PARSE.0, E_NOTICE = Level::NOTICE.0,
    E_CORE_ERROR = 16, E_CORE_WARNING = 32, E_COMPILE_ERROR = 64, E_COMPILE_WARNING = Level::COMPILE_WARNING.0,
    E_USER_ERROR = Level::USER_ERROR.0, E_USER_WARNING = Level::USER_WARNING.0, E_USER_NOTICE = Level::USER_NOTICE.0,
    E_RECOVERABLE_ERROR = 4096, E_DEPRECATED = Level::DEPRECATED.0, E_USER_DEPRECATED = Level::USER_DEPRECATED.0,
    E_STRICT = 2048, E_ALL = Level::ALL, DEBUG_BACKTRACE_PROVIDE_OBJECT = 1, DEBUG_BACKTRACE_IGNORE_ARGS = 2,
}

#[builtin]
fn exit(vm: &Vm, #[optional] status: Option<OneOf<{ STRING | INT }>>) -> Result<()> {
    if let Some(message) = status.and_then(|status| status.0.as_str()) {
        vm.echo(message)?;
    }
    Err(Throw::exit(status.and_then(|status| status.as_int()).unwrap_or(0) as i32))
}

#[builtin]
fn register_shutdown_function(vm: &Vm, callback: OneOf<CALLABLE>, args: &[Value]) {
    vm.at_shutdown(callback.0.clone(), args.to_vec());
}

#[builtin]
fn error_reporting(vm: &Vm, #[default(None)] error_level: Option<i64>) -> Result<i64> {
    let earlier = vm.error_level();
    if let Some(level) = error_level {
        crate::ini::settings::change(vm, b"error_reporting", (level as i32).to_string().as_bytes())?;
    }
    Ok(earlier)
}

#[builtin]
fn set_error_handler(vm: &Vm, callback: OneOf<{ CALLABLE | NULL }>, #[default(E_ALL)] error_levels: i64) -> Value {
    vm.push_error_handler(callback.0.clone(), error_levels)
}

#[builtin]
fn restore_error_handler(vm: &Vm) -> bool {
    vm.pop_error_handler();
    true
}

#[builtin]
fn get_error_handler(vm: &Vm) -> Value {
    vm.error_handler()
}

#[builtin]
fn set_exception_handler(vm: &Vm, callback: OneOf<{ CALLABLE | NULL }>) -> Value {
    let earlier = vm.exception_handler();
    vm.push_exception_handler(callback.0.clone());
    earlier
}

#[builtin]
fn restore_exception_handler(vm: &Vm) -> bool {
    vm.pop_exception_handler();
    true
}

#[builtin]
fn get_exception_handler(vm: &Vm) -> Value {
    vm.exception_handler()
}

#[builtin]
fn trigger_error(call: &Call, message: &[u8], #[default(E_USER_NOTICE)] error_level: i64) -> Result<bool> {
    call.require(
        matches!(error_level, E_USER_ERROR | E_USER_WARNING | E_USER_NOTICE | E_USER_DEPRECATED),
        2,
        "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED",
    )?;
    if error_level == E_USER_ERROR {
        call.vm.deprecated(
            "Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an exception or call exit with a string message instead",
        )?;
    }
    call.vm.raise(Level(error_level), message).map(|()| true)
}

#[builtin]
fn error_log(
    call: &Call,
    message: &[u8],
    #[default(0)] message_type: i64,
    #[default(None)] destination: Option<&[u8]>,
    #[default(None)] _additional_headers: Option<&[u8]>,
) -> Result<bool> {
    match message_type {
        1 => return Err(Throw::unsupported("mail")),
        2 => return Err(Throw::value_error("TCP/IP option is not available for error logging")),
        3 => {
            let Some(open) = open_without_context(call, destination.unwrap_or_default(), b"a", false)? else {
                return Ok(false);
            };
            return Ok(open.using(call.into(), |stream| stream.write(call.into(), message))? == Some(message.len()));
        }
        4 => call.vm.write_error(&bytes![message, "\n"]),
        _ => call.vm.log(Level::NOTICE, message),
    }
    Ok(true)
}

#[builtin]
fn error_get_last(vm: &Vm) -> Option<Array> {
    let (last, trace) = vm.last_error().borrow().clone()?;
    let (level, line) = (last.level.0.into(), i64::from(last.line).into());
    let mut error =
        record([("type", level), ("message", last.message.into()), ("file", last.file.into()), ("line", line)]);
    trace.into_iter().for_each(|trace| error.insert(&Key::from("trace"), trace.into()));
    Some(error)
}

#[builtin]
fn error_clear_last(vm: &Vm) {
    vm.last_error().take();
}

/// The calls that led to the running builtin.
fn callers(vm: &Vm, options: i64, limit: i64) -> impl Iterator<Item = TraceFrame> {
    let calls = vm.calls().skip(1).take(if limit == 0 { usize::MAX } else { limit.max(0) as usize });
    calls.map(move |call| with_options(call, options))
}

pub fn with_options(call: TraceFrame, options: i64) -> TraceFrame {
    let call = call.with_arguments_if(options & DEBUG_BACKTRACE_IGNORE_ARGS == 0);
    TraceFrame { object: call.object.filter(|_| options & DEBUG_BACKTRACE_PROVIDE_OBJECT != 0), ..call }
}

#[builtin]
fn debug_backtrace(
    vm: &Vm,
    #[default(DEBUG_BACKTRACE_PROVIDE_OBJECT)] options: i64,
    #[default(0)] limit: i64,
) -> Array {
    vm.trace_array(callers(vm, options, limit))
}

#[builtin]
fn debug_print_backtrace(vm: &Vm, #[default(0)] options: i64, #[default(0)] limit: i64) -> Result<()> {
    vm.echo(&vm.describe_calls(&debug_backtrace(vm, options, limit)))
}
