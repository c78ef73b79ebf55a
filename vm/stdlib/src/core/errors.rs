//! Error handlers, backtraces and `exit`.

use minivm_runtime::{Level, TraceFrame};

use crate::prelude::*;
use crate::standard::ini::settings::keep_original;

constants! {
    E_ERROR = Level::ERROR.0, E_WARNING = Level::WARNING.0, E_PARSE = Level::PARSE.0, E_NOTICE = Level::NOTICE.0,
    E_CORE_ERROR = 16, E_CORE_WARNING = 32, E_COMPILE_ERROR = 64, E_COMPILE_WARNING = Level::COMPILE_WARNING.0,
    E_USER_ERROR = Level::USER_ERROR.0, E_USER_WARNING = Level::USER_WARNING.0, E_USER_NOTICE = Level::USER_NOTICE.0,
    E_RECOVERABLE_ERROR = 4096, E_DEPRECATED = Level::DEPRECATED.0, E_USER_DEPRECATED = Level::USER_DEPRECATED.0,
    #[deprecated = "8.4, the error level was removed"] E_STRICT = 2048,
    E_ALL = Level::ALL, DEBUG_BACKTRACE_PROVIDE_OBJECT = 1, DEBUG_BACKTRACE_IGNORE_ARGS = 2,
}

#[builtin(alias(die), returns = "never")]
fn exit(vm: &Vm, #[optional("0")] status: Option<OneOf<{ STRING | INT }>>) -> Result<()> {
    if let Some(message) = status.and_then(|status| status.0.as_str()) {
        vm.echo(message)?;
    }
    Err(Throw::exit(status.and_then(|status| status.as_int()).unwrap_or(0) as i32))
}

#[builtin(stays_inside)]
fn error_reporting(vm: &Vm, #[default(None)] error_level: Option<i64>) -> i64 {
    let earlier = vm.error_level();
    if let Some(level) = error_level.filter(|&level| level != earlier) {
        vm.change_error_level(level as i32, || keep_original(vm, &"error_reporting".into()));
    }
    earlier
}

#[builtin(stays_inside, returns = "")]
fn set_error_handler(vm: &Vm, callback: OneOf<{ CALLABLE | NULL }>, #[default(E_ALL)] error_levels: i64) -> Value {
    vm.push_error_handler(callback.0.clone(), error_levels)
}

#[builtin(stays_inside, returns = "true")]
fn restore_error_handler(vm: &Vm) -> bool {
    vm.pop_error_handler();
    true
}

#[builtin(stays_inside, returns = "?callable")]
fn get_error_handler(vm: &Vm) -> Value {
    vm.error_handler()
}

#[builtin(stays_inside, returns = "")]
fn set_exception_handler(vm: &Vm, callback: OneOf<{ CALLABLE | NULL }>) -> Value {
    let earlier = vm.exception_handler();
    vm.push_exception_handler(callback.0.clone());
    earlier
}

#[builtin(stays_inside, returns = "true")]
fn restore_exception_handler(vm: &Vm) -> bool {
    vm.pop_exception_handler();
    true
}

#[builtin(stays_inside, returns = "?callable")]
fn get_exception_handler(vm: &Vm) -> Value {
    vm.exception_handler()
}

#[builtin(alias(user_error), returns = "true")]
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

/// The calls that led to the running builtin.
fn callers(vm: &Vm, options: i64, limit: i64) -> impl Iterator<Item = TraceFrame> {
    let calls = vm.calls_before_builtin(options & DEBUG_BACKTRACE_IGNORE_ARGS == 0).take(if limit == 0 {
        usize::MAX
    } else {
        limit.max(0) as usize
    });
    calls.map(move |call| with_options(call, options))
}

pub fn with_options(call: TraceFrame, options: i64) -> TraceFrame {
    let call = call.with_arguments_if(options & DEBUG_BACKTRACE_IGNORE_ARGS == 0);
    TraceFrame { object: call.object.filter(|_| options & DEBUG_BACKTRACE_PROVIDE_OBJECT != 0), ..call }
}

#[builtin(stays_inside)]
fn debug_backtrace(
    vm: &Vm,
    #[default(DEBUG_BACKTRACE_PROVIDE_OBJECT)] options: i64,
    #[default(0)] limit: i64,
) -> Array {
    vm.trace_array(callers(vm, options, limit))
}

#[builtin(stays_inside)]
fn debug_print_backtrace(vm: &Vm, #[default(0)] options: i64, #[default(0)] limit: i64) -> Result<()> {
    vm.echo(&vm.describe_calls(&debug_backtrace(vm, options, limit)))
}
