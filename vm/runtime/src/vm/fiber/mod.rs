//! Fibers. Each has a native stack and a VM stack of its own, and a switch swaps all that the VM knows of those.
//!
//! The lowest frame of a fiber runs nothing. Its caller is whatever resumed the fiber last, so backtraces go on there.

mod tracing;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use corosensei::{Coroutine, CoroutineResult, Yielder};

use crate::interpreter::Op;
use crate::object::Target;
use crate::stack::{NativeStack, Stack};
use crate::value::release::Waiting;
use crate::{Array, Definition, Frame, FrameHeader, Level, Native, Object, Slot, Throw, ThrowKind, Value, Vm};

/// How many finished fibers' stacks are kept, since mapping new ones takes far longer than a short fiber runs.
const SPARE_STACKS: usize = 16;

/// What a fiber is resumed with, or ends with.
type Transfer = Result<Value, Throw>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FiberState {
    #[default]
    Fresh,
    Suspended,
    /// Also while it waits for another that it has resumed.
    Running,
    Returned,
    Threw,
    /// By a fatal error.
    Aborted,
}

/// The state of a `Fiber` object.
#[derive(Default)]
pub struct Fiber {
    state: Cell<FiberState>,
    is_closing: Cell<bool>,
    /// The function to run, until it starts.
    target: RefCell<Option<Target>>,
    /// What the script gave as that, until it ends.
    pub callback: RefCell<Value>,
    bottom: Cell<Option<Frame>>,
    result: RefCell<Value>,
    suspended: Cell<Option<Box<Suspended>>>,
    yielder: Cell<Option<NonNull<Yielder<Transfer, Value>>>>,
}

struct Suspended {
    coroutine: Coroutine<Transfer, Value, Transfer, NativeStack>,
    bottom: Frame,
    context: Context,
}

/// The parts of the VM that each fiber has its own of.
struct Context {
    stack: Stack,
    position: (Option<Frame>, *const Op),
    reserved_window: Option<Frame>,
    error_level: i64,
    waiting: Waiting,
    is_collecting: bool,
}

#[derive(Default)]
pub(super) struct Fibers {
    current: RefCell<Option<Object>>,
    has_started_one: Cell<bool>,
    spare_stacks: RefCell<Vec<Stack>>,
}

impl Native for Fiber {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.target.borrow().iter().for_each(|target| visit(&target.context));
        visit(&self.callback.borrow());
        visit(&self.result.borrow());
        let suspended = self.suspended.take();
        if let Some(Suspended { bottom, context: Context { position: (Some(top), _), .. }, .. }) = suspended.as_deref()
        {
            tracing::trace_frames(*top, *bottom, visit);
        }
        self.suspended.set(suspended);
    }
}

impl Vm {
    /// Visits `innermost`, the frames that called it, and those of every fiber that is suspended.
    pub fn for_each_frame(&self, innermost: Option<Frame>, mut visit: impl FnMut(Frame)) {
        let outward = |frame| std::iter::successors(frame, |frame: &Frame| frame.caller());
        outward(innermost).for_each(&mut visit);
        if !self.has_fibers() {
            return;
        }
        Object::for_each(|object| {
            let native = object.any_native().map(|native| native as Rc<dyn Any>);
            let Some(fiber) = native.and_then(|native| native.downcast::<Fiber>().ok()) else { return };
            let suspended = fiber.suspended.take();
            if let Some(Suspended { bottom, context, .. }) = suspended.as_deref() {
                outward(context.position.0).take_while(|frame| frame != bottom).for_each(&mut visit);
            }
            fiber.suspended.set(suspended);
        });
    }
}

impl Drop for Fiber {
    /// A fiber is still suspended here only if its VM was dropped whole, and its stacks cannot unwind without that.
    fn drop(&mut self) {
        mem::forget(self.suspended.take());
    }
}

impl Fiber {
    pub fn state(&self) -> FiberState {
        self.state.get()
    }

    /// Sets the function to run, and says whether it is the first.
    pub fn prepare(&self, target: Target) -> bool {
        let is_first = self.state() == FiberState::Fresh && self.target.borrow().is_none();
        if is_first {
            self.target.replace(Some(target));
        }
        is_first
    }

    pub fn result(&self) -> Value {
        self.result.borrow().clone()
    }
}

fn refusal(message: &str) -> Throw {
    Throw::of_class("FiberError", message)
}

impl Vm {
    pub fn current_fiber(&self) -> Option<Object> {
        self.fibers.current.borrow().clone()
    }

    /// Whether a fiber has ever been started.
    pub fn has_fibers(&self) -> bool {
        self.fibers.has_started_one.get()
    }

    /// The calls that are under way in a fiber that is running or suspended, innermost first.
    pub fn calls_in_fiber(&self, fiber: &Fiber) -> Vec<crate::TraceFrame> {
        let suspended = fiber.suspended.take();
        let (start, op) = suspended.as_ref().map_or(self.position(), |suspended| suspended.context.position);
        fiber.suspended.set(suspended);
        let frames = super::backtrace::outward(start.map(|frame| (frame, op))).map(|(frame, _)| frame);
        let frames: Vec<Frame> = frames.take_while(|&frame| Some(frame) != fiber.bottom.get()).collect();
        let own = frames.rsplit(|frame| frame.has_flag(FrameHeader::FIBER_BOTTOM)).next().unwrap_or_default();
        own.iter().flat_map(|frame| frame.trace_frames(self)).collect()
    }

    /// Runs a fiber up to its first suspension, and returns the value of that. The running builtin is its caller.
    pub fn start_fiber(&self, object: &Object, arguments: Array) -> Transfer {
        self.allow_switch()?;
        let fiber = object.shared_native::<Fiber>();
        let target =
            fiber.target.take().ok_or_else(|| refusal("Cannot start a fiber that has already been started"))?;
        let stack = self.fiber_stack()?;
        // SAFETY: the coroutine is the only one to get it, and is dropped before the context.
        let native_stack = unsafe { stack.native() };
        let bottom = stack.bottom();
        fiber.bottom.set(Some(bottom));
        stack.reserve(bottom, Slot::variable(0).index() as usize)?;
        // SAFETY: the bottom frame lies at the start of the fiber's own stack, and owns nothing.
        unsafe { bottom.set_function(self.position().0.expect("a builtin with effects has a frame").function()) };
        // SAFETY: the bottom frame lies at the start of the fiber's own stack, and owns nothing.
        unsafe { bottom.set_context(Value::UNDEF) };
        let context = Context {
            stack,
            position: (Some(bottom), ptr::null()),
            reserved_window: None,
            error_level: self.unsilenced_error_level(),
            waiting: Waiting::default(),
            is_collecting: false,
        };
        let (vm, own) = (ptr::from_ref(self), Rc::downgrade(&fiber));
        let coroutine = Coroutine::with_stack(native_stack, move |yielder, _| {
            own.upgrade().expect("its starter holds it").yielder.set(Some(NonNull::from(yielder)));
            // SAFETY: the VM is boxed, and the coroutine runs only inside `switch_to`, which borrows it.
            unsafe { &*vm }.callable_of(target).call_giving_up(arguments)
        });
        if !self.fibers.has_started_one.replace(true) {
            self.tell_jit(Definition::Fiber);
        }
        self.expect_destructors();
        object.set_needs_destructor(true);
        self.switch_to(object, Box::new(Suspended { coroutine, bottom, context }), Ok(Value::NULL))
    }

    /// Has the fiber's `Fiber::suspend` return or throw `input`.
    pub fn resume_fiber(&self, object: &Object, input: Transfer) -> Transfer {
        self.allow_switch()?;
        let suspended = object.shared_native::<Fiber>().suspended.take();
        self.switch_to(object, suspended.ok_or_else(|| refusal("Cannot resume a fiber that is not suspended"))?, input)
    }

    /// Runs the `finally` blocks of a suspended fiber, because it is being destroyed.
    pub fn close_fiber(&self, object: &Object) -> Result<(), Throw> {
        let fiber = object.shared_native::<Fiber>();
        let Some(suspended) = fiber.suspended.take() else { return Ok(()) };
        fiber.is_closing.set(true);
        // PHP unwinds the fiber by throwing an object, whose id changes those that later objects get.
        let _thrown = crate::ops::plain_object(self, Array::new());
        match self.switch_to(object, suspended, Err(ThrowKind::Close.into())) {
            Err(throw) if !matches!(throw.kind(), ThrowKind::Close) => Err(throw),
            _ => Ok(()),
        }
    }

    /// Unwinds a suspended fiber as `exit` would, which releases what its stacks hold and runs none of its code.
    pub(crate) fn discard_if_fiber(&self, object: &Object) {
        if object.class().is_builtin("Fiber")
            && let Some(suspended) = object.shared_native::<Fiber>().suspended.take()
        {
            _ = self.switch_to(object, suspended, Err(Throw::exit(255)));
        }
    }

    /// Hands `value` to whatever resumed the running fiber, and waits to be resumed.
    pub fn suspend_fiber(&self, value: Value) -> Transfer {
        let fiber =
            self.current_fiber().ok_or_else(|| refusal("Cannot suspend outside of a fiber"))?.shared_native::<Fiber>();
        if fiber.is_closing.get() {
            return Err(refusal("Cannot suspend in a force-closed fiber"));
        }
        self.allow_switch()?;
        let yielder = fiber.yielder.get().expect("the fiber has started");
        drop(fiber);
        // SAFETY: this code runs on the current fiber's native stack, at the base of which its yielder lies.
        unsafe { yielder.as_ref() }.suspend(value)
    }

    fn allow_switch(&self) -> Result<(), Throw> {
        if self.is_in_tick_function() {
            Err(refusal("Cannot switch fibers in current execution context"))
        } else {
            Ok(())
        }
    }

    fn switch_to(&self, object: &Object, mut suspended: Box<Suspended>, input: Transfer) -> Transfer {
        let (fiber, outer) = (object.shared_native::<Fiber>(), self.fibers.current.replace(Some(object.clone())));
        fiber.state.set(FiberState::Running);
        let (caller, caller_op) = self.position();
        // SAFETY: the bottom frame lies at the start of the fiber's own stack, and owns nothing.
        unsafe { suspended.bottom.open(caller, caller_op, 0, FrameHeader::CALLBACK | FrameHeader::FIBER_BOTTOM) };
        self.swap_context(&mut suspended.context);
        let outcome = suspended.coroutine.resume(input);
        self.swap_context(&mut suspended.context);
        self.fibers.current.replace(outer);
        match outcome {
            CoroutineResult::Yield(value) => {
                fiber.state.set(FiberState::Suspended);
                fiber.suspended.set(Some(suspended));
                Ok(value)
            }
            CoroutineResult::Return(result) => {
                let Suspended { coroutine, context, .. } = *suspended;
                drop(coroutine);
                context.waiting.put_back();
                if self.fibers.spare_stacks.borrow().len() < SPARE_STACKS && context.stack.is_small() {
                    self.fibers.spare_stacks.borrow_mut().push(context.stack);
                }
                object.set_needs_destructor(false);
                fiber.callback.take();
                fiber.state.set(match &result {
                    Ok(_) => FiberState::Returned,
                    Err(throw) if throw.is_fatal() => FiberState::Aborted,
                    Err(_) => FiberState::Threw,
                });
                result.map(|value| fiber.result.replace(value))
            }
        }
    }

    fn swap_context(&self, other: &mut Context) {
        self.stack.swap(&other.stack);
        other.position = (self.frame.replace(other.position.0), self.op.replace(other.position.1));
        other.reserved_window = self.reserved_window.replace(other.reserved_window);
        self.set_error_level(mem::replace(&mut other.error_level, self.error_level()));
        mem::replace(&mut other.waiting, Waiting::take()).put_back();
        other.is_collecting = self.collector.is_running.replace(other.is_collecting);
    }

    fn fiber_stack(&self) -> Result<Stack, Throw> {
        let spare = self.fibers.spare_stacks.borrow_mut().pop();
        let failure = |error| Throw::of_class("Exception", format!("Fiber stack allocate failed: {error}"));
        spare.map_or_else(|| self.stack.for_fiber().map_err(failure), Ok)
    }

    /// An `@` around `Fiber::start` does not reach into the fiber.
    fn unsilenced_error_level(&self) -> i64 {
        match self.setting(b"error_reporting").filter(|level| !level.is_empty()) {
            Some(_) if self.is_silenced() => self.numeric_setting("error_reporting"),
            None if self.error_level() == Level::FATAL => Level::ALL,
            _ => self.error_level(),
        }
    }
}
