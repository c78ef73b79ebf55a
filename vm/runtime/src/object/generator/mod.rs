//! Generators.
//!
//! A suspended generator keeps its frame's values in the slots of its object, and they move back onto the VM stack to
//! run. The stack slot just below a running frame points to its generator, which whoever resumed it keeps alive.

mod delegation;
mod pause;

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ptr;

pub use pause::Pause;
pub(crate) use pause::Pauses;

use crate::frame::Extras;
use crate::interpreter::Op;
use crate::{Frame, FrameHeader, Function, Native, Object, Slot, Str, Throw, ThrowKind, Value, Vm, interpreter};

/// The extras of the suspended frame.
#[derive(Default)]
struct SavedExtras(RefCell<Option<Extras>>);

impl Native for SavedExtras {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.0.borrow().iter().for_each(|extras| extras.trace(visit));
    }
}

/// An object that is a `Generator`.
#[derive(Clone, Copy)]
pub struct Generator<'a>(&'a Object);

/// The slots of the object, which traces use in place.
impl Generator<'_> {
    pub const STATE: u32 = 0;
    const FUNCTION: u32 = 1;
    /// The address of the [`Pause`] that it is at, or last was.
    pub const PAUSE: u32 = 2;
    /// Above [`u32::MAX`] if the frame has extras.
    pub const ARGUMENT_COUNT: u32 = 3;
    /// The closure that made it, if one did. As in PHP, that outlives the frame.
    const CLOSURE: u32 = 4;
    pub const VALUE: u32 = 5;
    pub const KEY: u32 = 6;
    pub const LARGEST_KEY: u32 = 7;
    /// Undefined unless it has returned.
    pub const RESULT: u32 = 8;
    /// The generators that it yields from, outermost first, as they were when it last looked. It is released before the
    /// delegate, so that the innermost is freed first.
    const PATH: u32 = 9;
    /// What it yields from, the position in that, and an iterator's [`Vm::walker`]. While it runs on behalf of another
    /// generator, the position is that one's id, negated.
    pub const DELEGATE: u32 = 10;
    const POSITION: u32 = 11;
    const WALKER: u32 = 12;
    /// From here on, what [`Pause::saved`] lists. The rest are undefined, as all are while it runs.
    pub const SAVED: u32 = 13;

    const FRESH: i64 = 0;
    const AT_FIRST_YIELD: i64 = 1;
    pub const SUSPENDED: i64 = 2;
    pub const RUNNING: i64 = 3;
    pub const FINISHED: i64 = 4;
    const WITH_EXTRAS: i64 = 1 << 32;
}

impl Frame {
    /// Of a frame with the flag [`FrameHeader::GENERATOR`].
    #[inline(always)]
    pub fn generator(&self) -> Generator<'_> {
        debug_assert!(self.has_flag(FrameHeader::GENERATOR));
        // SAFETY: with that flag, the slot below the frame starts with the object's address, as an `Object` does.
        Generator(unsafe { &*self.cell(Slot::RESULT).sub(1).cast() })
    }
}

impl<'a> Generator<'a> {
    /// Only a generator has a callee in its second slot.
    #[inline]
    pub fn of(object: &'a Object) -> Option<Self> {
        (object.slot_count() >= Self::SAVED && object.tag_at(Self::FUNCTION) == crate::Tag::Callee)
            .then_some(Self(object))
    }

    /// Moves `frame`, which is at its `GeneratorCreate`, into a new generator.
    pub fn create(vm: &Vm, frame: Frame) -> Object {
        let pauses = frame.function().pauses();
        let class = *vm.generator_class.get_or_init(|| vm.builtin_class("Generator"));
        let object = Object::new(class, (0..Self::SAVED + pauses.most_saved).map(|_| Value::UNDEF));
        let generator = Generator(&object);
        // SAFETY: a script is no generator, so the function lasts as long as the VM and its objects.
        generator.fill(Self::FUNCTION, unsafe { frame.running() });
        generator.fill(Self::CLOSURE, frame.running_closure().map_or(Value::UNDEF, Value::from));
        generator.fill(Self::LARGEST_KEY, -1i64);
        generator.fill(Self::ARGUMENT_COUNT, i64::from(frame.argument_count()));
        generator.suspend(frame, &pauses.each[0]);
        generator.fill(Self::STATE, Self::FRESH);
        if pauses.needs_closing {
            vm.expect_destructors();
            object.set_needs_destructor(true);
        }
        object
    }

    /// The object or class that it runs on, and the line that it is at.
    pub fn whereabouts(self, vm: &Vm) -> (Value, u32) {
        let is_own = |frame: Frame| frame.has_flag(FrameHeader::GENERATOR) && frame.generator().0 == self.0;
        let function = self.function().as_user().expect("a generator has oplines");
        let (context, at) = match vm.frames().find(|&(frame, _)| is_own(frame)) {
            Some((frame, op)) => (frame.this().map_or(Value::NULL, Value::from), function.index_of(op)),
            None if self.function().has_context => (self.0.get(Self::SAVED), self.pause().at()),
            None => (Value::NULL, self.pause().at()),
        };
        (context, function.code.oplines[at as usize].line)
    }

    /// The file and line that it is suspended at.
    pub(crate) fn source_position(self) -> (Str, u32) {
        let function = self.function().as_user().expect("a generator has oplines");
        (function.file.clone(), function.code.oplines[self.pause().at() as usize].line)
    }

    /// The object that it runs on, while it is suspended.
    pub(crate) fn saved_this(self) -> Option<Object> {
        self.function().has_context.then(|| self.0.get(Self::SAVED).into_object().ok())?
    }

    /// The present values of the arguments that were given, while it is suspended.
    pub fn saved_arguments(self) -> crate::Array {
        let first = Self::SAVED + u32::from(self.function().has_context);
        let count = self.number(Self::ARGUMENT_COUNT) as u32;
        let fixed = self.function().as_user().map_or(0, |function| function.fixed_parameters);
        let named = (first..first + count.min(fixed)).map(|slot| crate::builtin::or_null(self.0.get(slot)));
        let extras = (self.number(Self::ARGUMENT_COUNT) >= Self::WITH_EXTRAS).then(|| self.0.native::<SavedExtras>());
        let extra = match self.function().code().and_then(|code| code.surplus) {
            Some(index) => self.0.get(first + index).into_array().unwrap_or_default(),
            None => extras.and_then(|extras| extras.0.borrow().as_ref()?.arguments.clone()).unwrap_or_default(),
        };
        named.chain(extra.values()).collect()
    }

    pub fn object(self) -> &'a Object {
        self.0
    }

    #[inline(always)]
    fn cell(self, slot: u32) -> *mut Value {
        debug_assert!(slot < self.0.slot_count());
        self.0.cell(0).wrapping_add(slot as usize)
    }

    #[inline(always)]
    fn lacks(self, slot: u32) -> bool {
        // SAFETY: only the tag is used.
        unsafe { self.peek(slot).is_undef() }
    }

    /// # Safety
    /// The copy is used only until the slot changes.
    #[inline(always)]
    unsafe fn peek(self, slot: u32) -> ManuallyDrop<Value> {
        // SAFETY: `create` made every slot that has a name, and those of every pause.
        unsafe { (*self.cell(slot)).unowned() }
    }

    /// Writes a slot that owns nothing, or whose content has been moved.
    #[inline(always)]
    fn fill(self, slot: u32, value: impl Into<Value>) {
        // SAFETY: as in `peek`.
        unsafe { self.cell(slot).write(value.into()) }
    }

    #[inline(always)]
    fn set(self, slot: u32, value: impl Into<Value>) {
        // SAFETY: nothing changes the slot while the copy is used.
        let old = unsafe { self.peek(slot) };
        self.fill(slot, value);
        drop(ManuallyDrop::into_inner(old));
    }

    #[inline(always)]
    fn number(self, slot: u32) -> i64 {
        // SAFETY: nothing changes the slot while the copy is used.
        unsafe { self.peek(slot) }.payload() as i64
    }

    #[inline(always)]
    pub fn function(self) -> &'static Function {
        // SAFETY: nothing changes the slot while the copy is used.
        unsafe { self.peek(Self::FUNCTION) }.as_callee().expect("`of` checked it")
    }

    #[inline(always)]
    pub fn pause(self) -> &'static Pause {
        // SAFETY: `suspend` and traces put nothing else there, and a generator's function is never freed.
        unsafe { &*(self.number(Self::PAUSE) as *const Pause) }
    }

    #[inline(always)]
    pub fn is_finished(self) -> bool {
        self.number(Self::STATE) == Self::FINISHED
    }

    /// Whether it is suspended, and it is its own frame that would run next.
    #[inline(always)]
    pub fn is_next_to_run(self) -> bool {
        self.number(Self::STATE) < Self::RUNNING && self.lacks(Self::DELEGATE)
    }

    #[inline(always)]
    fn has_value(self) -> bool {
        matches!(self.number(Self::STATE), Self::AT_FIRST_YIELD | Self::SUSPENDED)
    }

    /// Takes back its frame.
    #[inline(always)]
    fn suspend(self, frame: Frame, pause: &Pause) {
        // SAFETY: the pause lists the slots that hold values there, and the frame ends.
        pause.saved.iter().zip(Self::SAVED..).for_each(|(&slot, own)| self.fill(own, unsafe { frame.take(slot) }));
        self.fill(Self::PAUSE, ptr::from_ref(pause) as i64);
        self.fill(Self::STATE, Self::SUSPENDED);
        if frame.has_flag(FrameHeader::HAS_EXTRAS) {
            self.save_extras(frame);
        }
    }

    #[cold]
    fn save_extras(self, frame: Frame) {
        let extras = frame.with_extras(std::mem::take);
        extras.symbols.iter().for_each(|symbols| symbols.lose_frame());
        self.0.native::<SavedExtras>().0.replace(Some(extras));
        self.fill(Self::ARGUMENT_COUNT, self.number(Self::ARGUMENT_COUNT) | Self::WITH_EXTRAS);
        frame.drop_extras();
    }

    #[cold]
    fn restore_extras(self, frame: Frame) {
        let extras = self.0.native::<SavedExtras>().0.take().expect("`save_extras` ran");
        self.fill(Self::ARGUMENT_COUNT, self.number(Self::ARGUMENT_COUNT) & !Self::WITH_EXTRAS);
        extras.symbols.iter().for_each(|symbols| symbols.follow(frame));
        frame.with_extras(|own| *own = extras);
    }

    /// `yield`. An undefined key is the next number.
    #[inline(always)]
    pub(crate) fn give(self, frame: Frame, pause: &Pause, key: Value, value: Value) {
        self.suspend(frame, pause);
        let largest = self.number(Self::LARGEST_KEY);
        let key = if key.is_undef() {
            self.fill(Self::LARGEST_KEY, largest.wrapping_add(1));
            largest.wrapping_add(1).into()
        } else {
            self.fill(Self::LARGEST_KEY, key.as_int().map_or(largest, |number| number.max(largest)));
            key
        };
        self.set(Self::VALUE, value);
        self.set(Self::KEY, key);
    }

    /// Notes that its frame has ended: with `result`, or else undefined.
    #[inline]
    pub(crate) fn finish(self, result: Value) {
        self.fill(Self::STATE, Self::FINISHED);
        self.fill(Self::RESULT, result);
    }

    /// Moves its frame onto the stack, just above the slot `below`, as called by `caller`. Nothing is sent yet.
    #[inline(always)]
    pub fn open(self, below: Frame, (caller, call): (Option<Frame>, *const Op), flags: u32) -> Frame {
        // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
        let (frame, count) = (unsafe { below.window(Slot::RESULT.plus(1)) }, self.number(Self::ARGUMENT_COUNT));
        // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
        unsafe { below.init(Slot::RESULT, (self.0.address() as i64).into()) };
        // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
        unsafe { frame.set_function(self.function()) };
        // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
        unsafe { frame.open(caller, call, count as u32, flags | FrameHeader::CALLBACK | FrameHeader::GENERATOR) };
        for (&slot, own) in self.pause().saved.iter().zip(Self::SAVED..) {
            // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
            unsafe { frame.init(slot, ManuallyDrop::into_inner(self.peek(own))) };
            self.fill(own, Value::UNDEF);
        }
        self.fill(Self::STATE, Self::RUNNING);
        if count >= Self::WITH_EXTRAS {
            self.restore_extras(frame);
        }
        frame
    }

    /// Opens its frame above the whole of `caller`, for the `FeFetch` at `fetch`.
    #[inline(always)]
    pub fn open_in_loop(self, caller: Frame, fetch: *const Op) -> Frame {
        // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
        let below = unsafe { caller.window(Slot::RESULT.plus(caller.user_function().frame_slots)) };
        let frame = self.open(below, (Some(caller), fetch), interpreter::Phase::Resumed.flags());
        // SAFETY: the caller has checked that the stack has room for the frame, whose slots own nothing yet.
        self.pause().sent.into_iter().for_each(|slot| unsafe { frame.init(slot, Value::NULL) });
        frame
    }

    /// The [`Generator::KEY`] or [`Generator::VALUE`] that its own frame last yielded.
    #[inline(always)]
    pub(crate) fn shown(self, slot: u32) -> Value {
        // SAFETY: nothing changes the slot while the copy is used.
        unsafe { self.peek(slot) }.dereferenced()
    }

    /// The stack slots that [`Generator::open`] needs.
    #[inline(always)]
    pub fn stack_slots(self) -> usize {
        1 + self.function().as_user().map_or(0, |function| function.frame_slots as usize)
    }

    /// Gives up what it has saved, which a trace has taken over without emptying the slots.
    pub fn disown_saved(self) {
        (Self::SAVED..self.0.slot_count()).for_each(|slot| self.fill(slot, Value::UNDEF));
    }

    /// The slot above which its frame can be opened.
    #[inline(always)]
    fn make_room(self, vm: &Vm) -> Result<Frame, Throw> {
        // Opening a window may run destructors, which must not resume it.
        let state = self.number(Self::STATE);
        self.fill(Self::STATE, Self::RUNNING);
        vm.open_window(self.function(), self.stack_slots()).inspect_err(|_| self.fill(Self::STATE, state))
    }

    /// Runs its own frame until that stops.
    fn run(self, vm: &Vm, input: Result<Value, Throw>) -> Result<(), Throw> {
        let below = self.make_room(vm)?;
        let is_closing = input.as_ref().is_err_and(|throw| matches!(throw.kind(), ThrowKind::Close));
        let frame = self.open(below, vm.position(), if is_closing { FrameHeader::CLOSING } else { 0 });
        // SAFETY: the frame has just been opened at this pause.
        unsafe { interpreter::resume(vm, frame, self.pause(), input) }
    }

    /// Runs to the next `yield`, which a value is sent to or an exception thrown at the present one.
    #[inline]
    pub fn advance(self, vm: &Vm, input: Result<Value, Throw>) -> Result<(), Throw> {
        if !self.is_next_to_run() {
            return self.advance_innermost(vm, input);
        }
        self.run(vm, input)?;
        self.start_delegate(vm)
    }

    /// Runs to the first `yield`, unless it has started.
    #[inline]
    pub fn start(self, vm: &Vm) -> Result<(), Throw> {
        // One that is still running to its first `yield` refuses.
        if self.lacks(Self::VALUE) && self.lacks(Self::DELEGATE) && !self.is_finished() {
            self.advance(vm, Ok(Value::NULL))?;
            if !self.is_finished() {
                self.fill(Self::STATE, Self::AT_FIRST_YIELD);
            }
        }
        Ok(())
    }

    pub fn rewind(self, vm: &Vm) -> Result<(), Throw> {
        let was_fresh = self.number(Self::STATE) == Self::FRESH;
        self.start(vm)?;
        let never_yielded = self.is_finished() && self.lacks(Self::VALUE);
        if was_fresh || never_yielded || self.number(Self::STATE) == Self::AT_FIRST_YIELD {
            Ok(())
        } else {
            Err(Throw::of_class("Exception", "Cannot rewind a generator that was already run"))
        }
    }

    /// What `read` makes of the key and the value that it is at, unless it has finished. The value may be a reference.
    #[inline(always)]
    pub fn read_current<T>(self, vm: &Vm, read: impl FnOnce(&Value, &Value) -> T) -> Result<Option<T>, Throw> {
        self.start(vm)?;
        // SAFETY: nothing changes the slot while the copy is used.
        let read = |shown: Generator| read(&*unsafe { shown.peek(Self::KEY) }, &*unsafe { shown.peek(Self::VALUE) });
        // SAFETY: nothing changes the slot while the copy is used.
        if unsafe { self.peek(Self::DELEGATE) }.as_object().is_none() {
            return Ok((!self.is_finished()).then(|| read(self)));
        }
        Ok(self.shown_delegate(vm)?.map(|shown| read(Generator(&shown))))
    }

    #[inline]
    pub fn current(self, vm: &Vm) -> Result<Option<(Value, Value)>, Throw> {
        self.read_current(vm, |key, value| (key.dereferenced(), value.clone()))
    }

    pub fn result(self) -> Option<Value> {
        Some(self.0.get(Self::RESULT)).filter(|result| !result.is_undef())
    }

    /// Runs the `finally` blocks around the place where it is suspended, because it is being destroyed.
    pub fn close(self, vm: &Vm) -> Result<(), Throw> {
        if !self.has_value() {
            return Ok(());
        }
        self.set(Self::PATH, Value::UNDEF);
        self.drop_delegate();
        match self.run(vm, Err(ThrowKind::Close.into())) {
            Err(throw) if matches!(throw.kind(), ThrowKind::Close) => Ok(()),
            other => other,
        }
    }
}
