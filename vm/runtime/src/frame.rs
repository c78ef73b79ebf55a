//! Call frames: a header, then the CVs, then the temporaries.
//!
//! A CV always holds a valid value. A temporary holds one only from the opline that defines it to the one that
//! consumes it; at other times its slot is garbage, and is overwritten without being released.

use std::mem::{self, ManuallyDrop, offset_of};
use std::ptr::{self, NonNull};
use std::rc::Rc;

use minivm_lang::opline::FRAME_HEADER_SLOTS;

use crate::interpreter::{Op, Phase};
use crate::symbols::Attachment;
use crate::value::release;
use crate::{Array, Function, SymbolTable, Tag, UserFunction, Value};

/// A place in a frame, as its distance in bytes from the frame's start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Slot(u32);

impl Slot {
    /// Where a returning frame leaves its result: the first slot of the caller's window.
    pub const RESULT: Self = Self(0);

    /// The object, class or closure that a function with a context was called on.
    pub const CONTEXT: Self = Self::RESULT.plus(minivm_lang::opline::CONTEXT_OFFSET);

    /// CV `index`, which in a frame that is being entered is argument `index`.
    #[inline(always)]
    pub const fn variable(index: u32) -> Self {
        Self::RESULT.plus(FRAME_HEADER_SLOTS + index)
    }

    #[inline(always)]
    pub const fn plus(self, slots: u32) -> Self {
        Self(self.0 + slots * size_of::<Value>() as u32)
    }

    #[inline(always)]
    pub const fn minus(self, slots: u32) -> Self {
        Self(self.0 - slots * size_of::<Value>() as u32)
    }

    pub const fn index(self) -> u32 {
        self.0 / size_of::<Value>() as u32
    }
}

#[repr(C)]
pub struct FrameHeader {
    /// Overlays the payload of the window's first temporary, where `InitFcall` put it.
    pub function: *const Function,
    /// The tag of that temporary, and a slot for a method's object.
    reserved: [u64; 3],
    /// The opline in `caller` that is running.
    pub caller_op: *const Op,
    pub caller: *mut FrameHeader,
    pub argument_count: u32,
    pub flags: u32,
    /// Valid only with [`FrameHeader::HAS_EXTRAS`].
    extras: *mut Extras,
}

const _: () = assert!(size_of::<FrameHeader>() == FRAME_HEADER_SLOTS as usize * size_of::<Value>());

impl FrameHeader {
    /// Rust code is waiting for this frame's result, so its return ends a run of the interpreter.
    pub const ENTRY: u32 = 1;
    pub const HAS_EXTRAS: u32 = 2;
    /// The caller wants a reference, if the function returns one.
    pub const KEEP_REFERENCE: u32 = 4;
    /// The VM made the call, as for a callback or an error handler; no opline did.
    pub const CALLBACK: u32 = 8;
    /// The frame has been resumed by a generator.
    pub const GENERATOR: u32 = 16;
    /// The Rust code that made the call has a count of its own of the object or closure that it called.
    pub const CALLER_HOLDS_CONTEXT: u32 = 32;
    /// An opline has made this call of a magic method, and [marked](crate::object::MagicCalls) the object until it ends.
    pub const MAGIC: u32 = 64;
    /// Those with which there is more to a frame's end than releasing its slots.
    pub const RARE_ENDING: u32 = Self::HAS_EXTRAS | Self::MAGIC;
    /// The [`Phase`] in which the calling opline goes on.
    pub const PHASES: u32 = 7 << 8;
    /// A generator that is being destroyed, and may not yield again.
    pub const CLOSING: u32 = 1 << 14;
    /// The lowest frame of a fiber, which stands for no call.
    pub const FIBER_BOTTOM: u32 = 1 << 15;

    pub const FUNCTION_OFFSET: usize = offset_of!(FrameHeader, function);
    pub const CALLER_OP_OFFSET: usize = offset_of!(FrameHeader, caller_op);
    pub const CALLER_OFFSET: usize = offset_of!(FrameHeader, caller);
    pub const ARGUMENT_COUNT_OFFSET: usize = offset_of!(FrameHeader, argument_count);
    pub const FLAGS_OFFSET: usize = offset_of!(FrameHeader, flags);
}

/// What few frames need.
#[derive(Default)]
pub(crate) struct Extras {
    /// Its [extra arguments](Frame::extra_arguments), unless the function has a CV for them.
    pub arguments: Option<Array>,
    pub symbols: Option<Rc<SymbolTable>>,
    /// In a script: returns its variables to the scope that lent them.
    pub attachment: Option<Attachment>,
}

impl Extras {
    /// Shows the cycle collector what these own, beside the frame's own slots.
    pub fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.arguments.iter().for_each(|arguments| visit(&arguments.peek_value()));
        // A script's table is that of the frame that included it.
        if self.attachment.is_none() {
            self.symbols.iter().for_each(|symbols| symbols.trace(visit));
        }
    }
}

/// A frame on the VM stack.
///
/// Whoever makes one sees to it that it is used only while it is on the stack. That makes its header safe to read. Nothing
/// says what a temporary holds, so the methods that take any slot are `unsafe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Frame(NonNull<FrameHeader>);

impl Frame {
    /// # Safety
    /// `header` is on the VM stack, and the caller keeps the type's invariant.
    #[inline(always)]
    pub const unsafe fn new(header: NonNull<FrameHeader>) -> Self {
        Self(header)
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// The frame that the call window at `slot` becomes.
    ///
    /// # Safety
    /// The slot is on the stack. The result is used as a frame only once it has been opened.
    #[inline(always)]
    pub unsafe fn window(self, slot: Slot) -> Frame {
        // SAFETY: the slot is on the stack.
        Self(unsafe { self.0.byte_add(slot.0 as usize) })
    }

    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    fn header(&self) -> &mut FrameHeader {
        // SAFETY: the type's invariant; each method here ends the borrow before it returns.
        unsafe { &mut *self.0.as_ptr() }
    }

    /// Fills in the header of a call window.
    ///
    /// # Safety
    /// This is a window whose function is set, and `caller_op` is the op of `caller` that is running.
    #[inline(always)]
    pub unsafe fn open(self, caller: Option<Frame>, caller_op: *const Op, argument_count: u32, flags: u32) {
        let header = self.header();
        header.caller = caller.map_or(ptr::null_mut(), |caller| caller.0.as_ptr());
        (header.caller_op, header.argument_count, header.flags) = (caller_op, argument_count, flags);
    }

    /// # Safety
    /// This is a window, and the slot owns nothing.
    #[inline(always)]
    pub unsafe fn set_function(self, function: &Function) {
        // SAFETY: the caller's. A callee owns nothing, and its payload is the function's address.
        unsafe { self.init(Slot::RESULT, Value::from_raw(Tag::Callee, ptr::from_ref(function) as u64)) };
    }

    /// Gives a window, whose function is set, what it is called on.
    ///
    /// # Safety
    /// This is a window, and the slot owns nothing.
    #[inline(always)]
    pub unsafe fn set_context(self, context: Value) {
        // SAFETY: the caller's.
        unsafe { self.init(Slot::CONTEXT, if self.function().has_context { context } else { Value::UNDEF }) };
    }

    #[inline(always)]
    pub fn function(&self) -> &Function {
        // SAFETY: the handle, and so this borrow, is used only while the frame is on the stack.
        unsafe { self.running() }
    }

    /// Like [`Frame::function`], for longer than this copy of the handle is kept.
    ///
    /// # Safety
    /// The result is used only while the function lasts: a script until its frame ends, any other as long as the VM.
    #[inline(always)]
    pub(crate) unsafe fn running<'a>(self) -> &'a Function {
        // SAFETY: a function outlives its frames.
        unsafe { &*self.header().function }
    }

    /// The function of a frame that runs oplines.
    #[inline(always)]
    pub fn user_function(&self) -> &UserFunction {
        self.function().as_user().expect("the frame runs oplines")
    }

    /// Whether its code declared `strict_types`.
    pub fn is_strict(self) -> bool {
        self.function().code().is_some_and(|code| code.strict_types)
    }

    #[inline(always)]
    pub fn caller(self) -> Option<Frame> {
        NonNull::new(self.header().caller).map(Self)
    }

    #[inline(always)]
    pub fn caller_op(self) -> *const Op {
        self.header().caller_op
    }

    #[inline(always)]
    pub fn argument_count(self) -> u32 {
        self.header().argument_count
    }

    pub(crate) fn set_argument_count(self, count: u32) {
        self.header().argument_count = count;
    }

    #[inline(always)]
    pub fn has_flag(self, flag: u32) -> bool {
        self.header().flags & flag != 0
    }

    #[inline(always)]
    pub fn flags(self) -> u32 {
        self.header().flags
    }

    #[inline(always)]
    pub fn phase(self) -> Phase {
        Phase::of_flags(self.flags())
    }

    /// Where a frame that has just been entered or resumed starts.
    #[inline(always)]
    pub fn start(&self) -> &crate::Anchor {
        if self.has_flag(FrameHeader::GENERATOR) {
            &self.generator().pause().anchor
        } else {
            &self.user_function().entry
        }
    }

    #[inline(always)]
    pub fn remove_flag(self, flag: u32) {
        self.header().flags &= !flag;
    }

    #[inline(always)]
    pub fn add_flag(self, flag: u32) {
        self.header().flags |= flag;
    }

    #[inline(always)]
    pub(crate) fn cell(self, slot: Slot) -> *mut Value {
        self.0.as_ptr().wrapping_byte_add(slot.0 as usize).cast()
    }

    /// The slot's value, without a count of its own. It is valid until the slot changes.
    ///
    /// # Safety
    /// The slot holds a value, and the copy is used only until that changes.
    #[inline(always)]
    pub unsafe fn peek(self, slot: Slot) -> ManuallyDrop<Value> {
        // SAFETY: the slot holds a value.
        unsafe { (*self.cell(slot)).unowned() }
    }

    /// Like [`Frame::peek`], but looks through a reference.
    ///
    /// # Safety
    /// The slot holds a value, and the copy is used only until that changes.
    #[inline(always)]
    pub unsafe fn peek_through(self, slot: Slot) -> ManuallyDrop<Value> {
        // SAFETY: the slot holds a value, and keeps its reference alive.
        unsafe { (*self.target(slot)).unowned() }
    }

    /// Where an assignment to the slot writes: into its reference, if it holds one.
    ///
    /// # Safety
    /// The slot holds a value.
    #[inline(always)]
    pub(crate) unsafe fn target(self, slot: Slot) -> *mut Value {
        // SAFETY: the caller's.
        unsafe { self.peek(slot) }.as_reference().map_or(self.cell(slot), |reference| reference.as_ptr())
    }

    /// Changes the slot in place. `change` must not run PHP code.
    ///
    /// # Safety
    /// The slot holds a value.
    #[inline(always)]
    pub(crate) unsafe fn update<T>(self, slot: Slot, change: impl FnOnce(&mut Value) -> T) -> T {
        // SAFETY: the slot holds a value, which nothing else reaches during the call.
        change(unsafe { &mut *self.cell(slot) })
    }

    /// Like [`Frame::update`], but looks through a reference.
    ///
    /// # Safety
    /// The slot holds a value.
    #[inline(always)]
    pub(crate) unsafe fn update_through<T>(self, slot: Slot, change: impl FnOnce(&mut Value) -> T) -> T {
        // SAFETY: as in `update`.
        change(unsafe { &mut *self.target(slot) })
    }

    /// Consumes a temporary.
    ///
    /// # Safety
    /// The slot holds a value, and is not read again before it is written.
    #[inline(always)]
    pub unsafe fn take(self, slot: Slot) -> Value {
        // SAFETY: the caller's.
        ManuallyDrop::into_inner(unsafe { self.peek(slot) })
    }

    /// Writes a slot that owns nothing.
    ///
    /// # Safety
    /// The slot is on the stack, and nothing borrows it.
    #[inline(always)]
    pub unsafe fn init(self, slot: Slot, value: Value) {
        // SAFETY: the slot is on the stack.
        unsafe { self.cell(slot).write(value) };
    }

    /// Makes the CVs from `first` up to `end` undefined, in a frame that is being entered.
    ///
    /// # Safety
    /// Those slots are on the stack, and nothing borrows them.
    #[inline(always)]
    pub unsafe fn clear_variables(self, first: u32, end: u32) {
        for index in first..end {
            // SAFETY: the slot is on the stack. Volatile, since vectorizing so short a loop only slows it.
            unsafe {
                self.cell(Slot::variable(index)).byte_add(Value::TAG_OFFSET).cast::<Tag>().write_volatile(Tag::Undef)
            };
        }
    }

    /// Binds a CV to `value`, whatever it held.
    ///
    /// # Safety
    /// The slot holds a value.
    #[inline(always)]
    pub(crate) unsafe fn bind(self, slot: Slot, value: Value) {
        // SAFETY: the caller's.
        drop(unsafe { self.update(slot, |variable| mem::replace(variable, value)) });
    }

    /// Assigns to a CV, through its reference if it holds one.
    ///
    /// # Safety
    /// The slot holds a value.
    #[inline(always)]
    pub(crate) unsafe fn assign(self, slot: Slot, value: Value) {
        // SAFETY: the caller's.
        drop(unsafe { self.update_through(slot, |variable| mem::replace(variable, value)) });
    }

    /// Changes the frame's extras, making them if need be. `change` must not run PHP code.
    pub(crate) fn with_extras<T>(self, change: impl FnOnce(&mut Extras) -> T) -> T {
        if !self.has_flag(FrameHeader::HAS_EXTRAS) {
            self.add_flag(FrameHeader::HAS_EXTRAS);
            self.header().extras = Box::into_raw(Box::default());
        }
        // SAFETY: with the flag, the frame owns the box.
        change(unsafe { &mut *self.header().extras })
    }

    /// A copy of CV `index` as it is stored, or of that argument in a builtin's frame.
    pub fn variable(self, index: u32) -> Value {
        let count = self.function().as_user().map_or(self.argument_count(), |function| function.variables);
        assert!(index < count, "the frame has that variable");
        // SAFETY: each of those slots always holds a value.
        unsafe { (*self.peek(Slot::variable(index))).clone() }
    }

    /// The frame's variables by name.
    pub fn symbols(self) -> Rc<SymbolTable> {
        self.with_extras(|extras| extras.symbols.clone()).unwrap_or_else(|| {
            let table = Rc::new(SymbolTable::of_frame(self));
            self.with_extras(|extras| extras.symbols.insert(table).clone())
        })
    }

    pub(crate) fn symbol_table(&self) -> &SymbolTable {
        // SAFETY: the frame keeps a count of its table until it ends.
        unsafe { &*Rc::as_ptr(&self.symbols()) }
    }

    /// The arguments past the fixed parameters, and then the named ones that no parameter took.
    pub fn extra_arguments(self) -> Option<Array> {
        match self.function().as_user().and_then(|function| function.code.surplus) {
            Some(index) => self.variable(index).into_array().ok(),
            None => {
                self.has_flag(FrameHeader::HAS_EXTRAS).then(|| self.with_extras(|extras| extras.arguments.clone()))?
            }
        }
    }

    /// With more variables than this, searching them for a name is too slow.
    pub(crate) const SEARCHED_NAMES: usize = 32;

    /// The CV called `name`, if it is among the first few.
    #[inline]
    pub fn slot_named(self, name: &[u8]) -> Option<Slot> {
        self.user_function().slot_named(name)
    }

    /// Does what a [rare ending](FrameHeader::RARE_ENDING) takes, and says so, unless the frame has a table of its variables.
    #[inline]
    pub fn end_unless_named(self) -> bool {
        let has_table = self.has_flag(FrameHeader::HAS_EXTRAS) && self.with_extras(|extras| extras.symbols.is_some());
        if !has_table {
            self.end_rarely();
        }
        !has_table
    }

    #[inline(never)]
    fn end_rarely(self) {
        self.drop_extras();
        if self.has_flag(FrameHeader::MAGIC) {
            self.remove_flag(FrameHeader::MAGIC);
            // SAFETY: a magic method has a context.
            unsafe { self.peek(Slot::CONTEXT) }.as_object().inspect(|object| object.set_magic_call(0));
        }
    }

    #[cold]
    pub(crate) fn drop_extras(self) {
        if self.has_flag(FrameHeader::HAS_EXTRAS) {
            self.remove_flag(FrameHeader::HAS_EXTRAS);
            // SAFETY: with the flag, the frame owned the box.
            drop(unsafe { Box::from_raw(self.header().extras) });
        }
    }

    /// Releases the first `count` CVs, the extras and the context, at the end of the frame's life.
    ///
    /// # Safety
    /// That many slots after the header hold values, which nothing else changes.
    #[inline(always)]
    pub(crate) unsafe fn release(self, count: u32) {
        if self.has_flag(FrameHeader::RARE_ENDING) {
            self.end_rarely();
        }
        // SAFETY: the caller's.
        (0..count).for_each(|index| release::in_order(unsafe { self.take(Slot::variable(index)) }));
        if self.function().has_context {
            // SAFETY: the caller's.
            release::in_order(unsafe { self.take(Slot::CONTEXT) });
        }
    }

    /// The arguments of a builtin's frame.
    ///
    /// # Safety
    /// That many slots after the header hold values, which nothing else changes.
    #[inline(always)]
    pub unsafe fn arguments<'a>(self, count: u32) -> &'a [Value] {
        // SAFETY: the window holds that many values, and nothing changes them while the builtin runs.
        unsafe { std::slice::from_raw_parts(self.cell(Slot::variable(0)), count as usize) }
    }
}

impl UserFunction {
    /// As for [a frame](Frame::slot_named) of it.
    #[inline]
    pub(crate) fn slot_named(&self, name: &[u8]) -> Option<Slot> {
        let mut names = self.code.variables.iter().take(Frame::SEARCHED_NAMES);
        let index = names.position(|own| {
            own.first() == name.first() && own.len() == name.len() && (name.len() == 1 || **own == *name)
        })?;
        (!name.is_empty()).then(|| Slot::variable(index as u32))
    }
}
