//! Generators.
//!
//! A suspended generator keeps its frame's values in the slots of its object, and they move back onto the VM stack to
//! run. With `yield from`, the innermost generator is resumed directly; the outermost remembers the way down to it.

use std::cell::RefCell;

use minivm_lang::opline::HandlerKind;

use super::Traversal;
use crate::frame::Extras;
use crate::{
    Frame, FrameHeader, Function, Native, Object, Slot, Throw, ThrowKind, UserFunction, Value, Vm, interpreter,
};

const STATE: u32 = 0;
const FUNCTION: u32 = 1;
/// The opline that it is suspended at.
const AT: u32 = 2;
const ARGUMENT_COUNT: u32 = 3;
const VALUE: u32 = 4;
const KEY: u32 = 5;
const NEXT_KEY: u32 = 6;
/// Undefined unless it has returned.
const RESULT: u32 = 7;
/// What it yields from, and the position in that.
const DELEGATE: u32 = 8;
const POSITION: u32 = 9;
const CONTEXT: u32 = 10;
/// The CVs, then the temporaries.
const FRAME: u32 = 11;

const FRESH: i64 = 0;
const AT_FIRST_YIELD: i64 = 1;
const SUSPENDED: i64 = 2;
const RUNNING: i64 = 3;
const FINISHED: i64 = 4;

/// Why a generator's frame has stopped without returning.
pub(crate) enum Suspension {
    /// An undefined key is the next number.
    Yield {
        at: u32,
        key: Value,
        value: Value,
    },
    From {
        at: u32,
        source: Value,
    },
}

/// What few generators need.
#[derive(Default)]
struct Rare {
    extras: RefCell<Option<Extras>>,
    /// The generators that this one yields from, outermost first, as they were when it last looked.
    path: RefCell<Vec<Value>>,
}

impl Native for Rare {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.path.borrow().iter().for_each(visit);
    }
}

/// An object that is a `Generator`.
#[derive(Clone, Copy)]
pub struct Generator<'a>(&'a Object);

impl<'a> Generator<'a> {
    /// Only a generator has a callee in its second slot.
    #[inline]
    pub fn of(object: &'a Object) -> Option<Self> {
        (object.slot_count() > FUNCTION && object.peek(FUNCTION).as_callee().is_some()).then_some(Self(object))
    }

    /// Moves `frame`, which is at its `GeneratorCreate`, into a new generator.
    pub(crate) fn create(vm: &Vm, frame: Frame, at: u32) -> Object {
        let function = frame.user_function();
        let class = *vm.generator_class.get_or_init(|| vm.builtin_class("Generator"));
        let object =
            Object::new(class, (0..FRAME + function.variables + function.code.temporaries).map(|_| Value::UNDEF));
        let generator = Generator(&object);
        generator.set(FUNCTION, frame.function());
        [(STATE, FRESH), (NEXT_KEY, 0), (ARGUMENT_COUNT, frame.argument_count().into())]
            .into_iter()
            .for_each(|(slot, number)| generator.set(slot, number));
        generator.save(frame, at);
        object.set_needs_destructor(
            function.code.handlers.iter().any(|handler| matches!(handler.kind, HandlerKind::Finally(_))),
        );
        object
    }

    #[inline(always)]
    fn number(self, slot: u32) -> i64 {
        self.0.peek(slot).payload() as i64
    }

    #[inline(always)]
    fn set(self, slot: u32, value: impl Into<Value>) {
        drop(self.0.replace(slot, value.into()));
    }

    pub fn function(self) -> &'static Function {
        self.0.peek(FUNCTION).as_callee().expect("`of` checked it")
    }

    pub fn is_finished(self) -> bool {
        self.number(STATE) == FINISHED
    }

    /// The slots that own a value while the frame is suspended at opline `at`: each in the object, and in the frame.
    #[inline(always)]
    fn frame_slots(function: &UserFunction, at: u32) -> impl Iterator<Item = (u32, Slot)> {
        let temporaries =
            function.linked().held_while_suspended(function, at).iter().map(|index| function.variables + index);
        (0..function.variables).chain(temporaries).map(|index| (FRAME + index, Slot::variable(index)))
    }

    #[inline]
    fn save(self, frame: Frame, at: u32) {
        Self::frame_slots(frame.user_function(), at).for_each(|(own, slot)| self.set(own, frame.take(slot)));
        if frame.function().has_context {
            self.set(CONTEXT, frame.take(Slot::CONTEXT));
        }
        self.set(AT, i64::from(at));
        if frame.has_flag(FrameHeader::HAS_EXTRAS) {
            self.0.native::<Rare>().extras.replace(Some(frame.with_extras(std::mem::take)));
            frame.drop_extras();
        }
    }

    /// Runs this generator's own frame until it stops. Returns whether it did so to yield from something.
    fn run(self, vm: &Vm, input: Result<Value, Throw>) -> Result<bool, Throw> {
        let (function, at) = (self.function(), self.number(AT) as u32);
        let code = function.as_user().expect("a generator has oplines");
        let frame = vm.open_window(function, code.frame_slots as usize)?;
        let (caller, caller_op) = vm.position();
        frame.open(caller, caller_op, self.number(ARGUMENT_COUNT) as u32, FrameHeader::CALLBACK);
        Self::frame_slots(code, at).for_each(|(own, slot)| frame.init(slot, self.0.replace(own, Value::UNDEF)));
        frame.init(Slot::CONTEXT, self.0.replace(CONTEXT, Value::UNDEF));
        if let Some(extras) = self.0.any_native().and_then(|_| self.0.native::<Rare>().extras.take()) {
            extras.symbols.iter().for_each(|symbols| symbols.follow(frame));
            frame.with_extras(|own| *own = extras);
        }
        if input.as_ref().is_err_and(|throw| matches!(throw.kind(), ThrowKind::Close)) {
            frame.add_flag(FrameHeader::CLOSING);
        }
        self.set(STATE, RUNNING);
        let outcome = interpreter::resume(vm, frame, at, input);
        self.set(STATE, SUSPENDED);
        match (outcome, vm.suspension.take()) {
            (Ok(()), Some(Suspension::Yield { at, key, value })) => {
                self.save(frame, at);
                let key = if key.is_undef() { self.number(NEXT_KEY).into() } else { key };
                if let Some(number) = key.as_int().filter(|&number| number >= self.number(NEXT_KEY)) {
                    self.set(NEXT_KEY, number.wrapping_add(1));
                }
                self.set(VALUE, value);
                self.set(KEY, key);
                Ok(false)
            }
            (Ok(()), Some(Suspension::From { at, source })) => {
                self.save(frame, at);
                self.set(DELEGATE, source);
                self.set(POSITION, 0i64);
                Ok(true)
            }
            (outcome, _) => {
                self.set(STATE, FINISHED);
                outcome.map(|()| self.set(RESULT, frame.take(Slot::RESULT))).map(|()| false)
            }
        }
    }

    fn delegate(self) -> Option<Object> {
        self.0.peek(DELEGATE).as_object().filter(|object| Generator::of(object).is_some()).cloned()
    }

    /// The unfinished generator at the end of the chain of `yield from`.
    fn innermost(self) -> Object {
        if self.delegate().is_none() {
            return self.0.clone();
        }
        let rare = self.0.native::<Rare>();
        let mut path = rare.path.borrow_mut();
        let is_unfinished = |object: &Object| !Generator(object).is_finished();
        while path.pop_if(|last| !last.as_object().is_some_and(is_unfinished)).is_some() {}
        let mut innermost = path.last().and_then(Value::as_object).unwrap_or(self.0).clone();
        while let Some(inner) = Generator(&innermost).delegate().filter(is_unfinished) {
            path.push(inner.clone().into());
            innermost = inner;
        }
        innermost
    }

    /// Yields the next element of the array or iterator that this generator yields from, if there is one.
    fn next_of_source(self, vm: &Vm) -> Result<bool, Throw> {
        let (source, position) = (self.0.get(DELEGATE), self.number(POSITION));
        let next = match (source.as_array(), source.as_object()) {
            (Some(array), _) => {
                array.next_position(position as usize).map(|at| (at + 1, array.key_at(at).into(), array.value_at(at)))
            }
            (_, Some(iterator)) => Traversal(iterator)
                .step(vm, position == 0, true)?
                .map(|(key, value)| (1, key, value.into_dereferenced())),
            _ => None,
        };
        Ok(next
            .map(|(position, key, value)| {
                [(POSITION, position.into()), (KEY, key), (VALUE, value)].map(|(slot, value)| self.set(slot, value))
            })
            .is_some())
    }

    /// Runs to the next `yield`, which a value is sent to or an exception thrown at the present one.
    pub fn advance(self, vm: &Vm, mut input: Result<Value, Throw>) -> Result<(), Throw> {
        if self.number(STATE) < RUNNING && self.0.peek(DELEGATE).is_undef() {
            if !self.run(vm, input)? {
                return Ok(());
            }
            if self.delegate().is_some_and(|inner| Generator(&inner).has_value()) {
                return Ok(());
            }
            input = Ok(Value::NULL);
        }
        if self.number(STATE) == AT_FIRST_YIELD {
            self.set(STATE, SUSPENDED);
        }
        while !self.is_finished() {
            let innermost = self.innermost();
            let inner = Generator(&innermost);
            if inner.number(STATE) == RUNNING {
                return Err(Throw::error("Cannot resume an already running generator"));
            }
            if let Some(finished) = inner.delegate() {
                let aborted =
                    "Generator passed to yield from was aborted without proper return and is unable to continue";
                let result = Some(finished.get(RESULT)).filter(|result| !result.is_undef());
                input = input.and_then(|_| result.ok_or_else(|| Throw::error(aborted)));
            } else if input.is_ok() && !innermost.peek(DELEGATE).is_undef() {
                input = match inner.next_of_source(vm) {
                    Ok(true) => return Ok(()),
                    other => other.map(|_| Value::NULL),
                };
            }
            inner.set(DELEGATE, Value::UNDEF);
            input = match inner.run(vm, input) {
                Ok(false) if !inner.is_finished() => return Ok(()),
                Ok(true) if inner.delegate().is_some_and(|next| Generator(&next).has_value()) => return Ok(()),
                other => other.map(|_| Value::NULL),
            };
        }
        if self.0.any_native().is_some() {
            self.0.native::<Rare>().path.take();
        }
        input.map(drop)
    }

    fn has_value(self) -> bool {
        matches!(self.number(STATE), AT_FIRST_YIELD | SUSPENDED)
    }

    /// Whether it, or a generator that it yields from, is running.
    pub(crate) fn is_running(self) -> bool {
        Generator(&self.innermost()).number(STATE) == RUNNING
    }

    /// Runs to the first `yield`, unless it has started.
    #[inline]
    pub fn start(self, vm: &Vm) -> Result<(), Throw> {
        if self.number(STATE) == FRESH {
            self.advance(vm, Ok(Value::NULL))?;
            if !self.is_finished() {
                self.set(STATE, AT_FIRST_YIELD);
            }
        }
        Ok(())
    }

    pub fn rewind(self, vm: &Vm) -> Result<(), Throw> {
        let was_fresh = self.number(STATE) == FRESH;
        self.start(vm)?;
        let is_at_start =
            was_fresh || self.number(STATE) == AT_FIRST_YIELD || (self.is_finished() && self.0.peek(VALUE).is_undef());
        if is_at_start {
            Ok(())
        } else {
            Err(Throw::of_class("Exception", "Cannot rewind a generator that was already run"))
        }
    }

    /// The key and the value that it is at, unless it has finished. The value may be a reference.
    #[inline]
    pub fn current(self, vm: &Vm) -> Result<Option<(Value, Value)>, Throw> {
        self.start(vm)?;
        let read = |generator: &Object| (generator.get(KEY), (*generator.peek(VALUE)).clone());
        if self.0.peek(DELEGATE).as_object().is_none() {
            return Ok((!self.is_finished()).then(|| read(self.0)));
        }
        // Another generator that yields from the same one may have run that to its end. Its last value stands.
        if let Some(finished) = Generator(&self.innermost()).delegate() {
            if Generator(&finished).result().is_some() && !finished.peek(VALUE).is_undef() {
                return Ok(Some(read(&finished)));
            }
            self.advance(vm, Ok(Value::NULL))?;
        }
        Ok((!self.is_finished()).then(|| read(&self.innermost())))
    }

    pub fn result(self) -> Option<Value> {
        Some(self.0.get(RESULT)).filter(|result| !result.is_undef())
    }

    /// Runs the `finally` blocks around the place where it is suspended, because it is being destroyed.
    pub fn close(self, vm: &Vm) -> Result<(), Throw> {
        if !self.has_value() {
            return Ok(());
        }
        drop(self.0.any_native().map(|_| self.0.native::<Rare>().path.take()));
        self.set(DELEGATE, Value::UNDEF);
        match self.run(vm, Err(ThrowKind::Close.into())) {
            Err(throw) if matches!(throw.kind(), ThrowKind::Close) => Ok(()),
            other => other.map(drop),
        }
    }
}
