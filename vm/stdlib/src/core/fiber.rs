//! The classes `Fiber` and `FiberError`.

use minivm_runtime::{Fiber, FiberState, ThrowKind};

use crate::prelude::*;

fn state(this: &Object) -> FiberState {
    this.native::<Fiber>().state()
}

const HANDLERS: Handlers = Handlers { finalize: Some(Vm::close_fiber), ..Handlers::SEALED };

#[class(name = "Fiber", final, handlers = HANDLERS, stays_inside)]
impl FiberClass for Fiber {
    fn __construct(&self, call: &Call, callback: Callable) -> Result<()> {
        if !self.prepare(callback.target) {
            return Err(Throw::of_class("FiberError", "Cannot call constructor twice"));
        }
        self.callback.replace(call.arguments[0].clone());
        Ok(())
    }

    fn start(call: &Call, this: &Object, #[forwarded] args: &[Value]) -> Result<Value> {
        call.vm.start_fiber(this, call.forwarded_arguments(args))
    }

    fn resume(vm: &Vm, this: &Object, #[default(Value::NULL)] value: Value) -> Result<Value> {
        vm.resume_fiber(this, Ok(value))
    }

    fn throw(vm: &Vm, this: &Object, #[instance_of("Throwable")] exception: &Object) -> Result<Value> {
        vm.resume_fiber(this, Err(ThrowKind::Object(exception.clone()).into()))
    }

    fn is_started(this: &Object) -> bool {
        state(this) != FiberState::Fresh
    }

    fn is_suspended(this: &Object) -> bool {
        state(this) == FiberState::Suspended
    }

    fn is_running(this: &Object) -> bool {
        state(this) == FiberState::Running
    }

    fn is_terminated(this: &Object) -> bool {
        matches!(state(this), FiberState::Returned | FiberState::Threw | FiberState::Aborted)
    }

    fn get_return(&self, this: &Object) -> Result<Value> {
        let reason = match state(this) {
            FiberState::Returned => return Ok(self.result()),
            FiberState::Fresh => "has not been started",
            FiberState::Threw => "threw an exception",
            FiberState::Aborted => "exited with a fatal error",
            _ => "has not returned",
        };
        Err(Throw::of_class("FiberError", format!("Cannot get fiber return value: The fiber {reason}")))
    }

    #[method(static, returns = "?Fiber")]
    fn get_current(vm: &Vm) -> Value {
        vm.current_fiber().map_or(Value::NULL, Value::from)
    }

    #[method(static)]
    fn suspend(vm: &Vm, #[default(Value::NULL)] value: Value) -> Result<Value> {
        vm.suspend_fiber(value)
    }
}

#[class(final, extends = "Error", stays_inside)]
impl FiberError {
    fn __construct() -> Result<()> {
        Err(Throw::error("The \"FiberError\" class is reserved for internal use and cannot be manually instantiated"))
    }
}
