//! The classes `Fiber` and `FiberError`.

use minivm_runtime::{Fiber, FiberState, ThrowKind};

use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        is_cloneable: false,
        is_serializable: false,
        refuses_dynamic_properties: true,
        finalize: Some(Vm::close_fiber),
        ..BuiltinClass::new(
            "Fiber",
            "final class Fiber {
                function __construct(callable $callback) {}
                function start(mixed ...$args): mixed {}
                function resume(mixed $value = null): mixed {}
                function getReturn(): mixed {}
                function throw(Throwable $exception): mixed {}
                function isStarted(): bool {}
                function isSuspended(): bool {}
                function isRunning(): bool {}
                function isTerminated(): bool {}
                static function suspend(mixed $value = null): mixed {}
                static function getCurrent(): ?Fiber {}
            }",
            methods![
                construct,
                start,
                resume,
                get_return,
                throw_into,
                is_started,
                is_suspended,
                is_running,
                is_terminated,
                suspend,
                get_current,
            ],
        )
    },
    BuiltinClass {
        is_cloneable: false,
        ..BuiltinClass::new(
            "FiberError",
            "final class FiberError extends Error { function __construct() {} }",
            methods![construct_error],
        )
    },
];

fn state(this: &Object) -> FiberState {
    this.native::<Fiber>().state()
}

#[builtin(stays_inside, method = "FiberError::__construct")]
fn construct_error() -> Result<()> {
    Err(Throw::error("The \"FiberError\" class is reserved for internal use and cannot be manually instantiated"))
}

#[builtin(stays_inside, method = "Fiber::__construct")]
fn construct(call: &Call, this: &Object, callback: Callable) -> Result<()> {
    let fiber = this.native::<Fiber>();
    if !fiber.prepare(callback.target) {
        return Err(Throw::of_class("FiberError", "Cannot call constructor twice"));
    }
    fiber.callback.replace(call.arguments[0].clone());
    Ok(())
}

#[builtin(stays_inside, method = "Fiber::start")]
fn start(call: &Call, this: &Object, #[forwarded] args: &[Value]) -> Result<Value> {
    call.vm.start_fiber(this, call.forwarded_arguments(args))
}

#[builtin(stays_inside, method = "Fiber::resume")]
fn resume(vm: &Vm, this: &Object, #[default(Value::NULL)] value: Value) -> Result<Value> {
    vm.resume_fiber(this, Ok(value))
}

#[builtin(stays_inside, method = "Fiber::throw")]
fn throw_into(vm: &Vm, this: &Object, #[instance_of("Throwable")] exception: &Object) -> Result<Value> {
    vm.resume_fiber(this, Err(ThrowKind::Object(exception.clone()).into()))
}

#[builtin(stays_inside, method = "Fiber::getReturn")]
fn get_return(this: &Object) -> Result<Value> {
    let reason = match state(this) {
        FiberState::Returned => return Ok(this.native::<Fiber>().result()),
        FiberState::Fresh => "has not been started",
        FiberState::Threw => "threw an exception",
        FiberState::Aborted => "exited with a fatal error",
        _ => "has not returned",
    };
    Err(Throw::of_class("FiberError", format!("Cannot get fiber return value: The fiber {reason}")))
}

#[builtin(stays_inside, method = "Fiber::isStarted")]
fn is_started(this: &Object) -> bool {
    state(this) != FiberState::Fresh
}

#[builtin(stays_inside, method = "Fiber::isSuspended")]
fn is_suspended(this: &Object) -> bool {
    state(this) == FiberState::Suspended
}

#[builtin(stays_inside, method = "Fiber::isRunning")]
fn is_running(this: &Object) -> bool {
    state(this) == FiberState::Running
}

#[builtin(stays_inside, method = "Fiber::isTerminated")]
fn is_terminated(this: &Object) -> bool {
    matches!(state(this), FiberState::Returned | FiberState::Threw | FiberState::Aborted)
}

#[builtin(stays_inside, method = "Fiber::suspend")]
fn suspend(vm: &Vm, #[default(Value::NULL)] value: Value) -> Result<Value> {
    vm.suspend_fiber(value)
}

#[builtin(stays_inside, method = "Fiber::getCurrent")]
fn get_current(vm: &Vm) -> Value {
    vm.current_fiber().map_or(Value::NULL, Value::from)
}
