//! An opline as it is linked for running.

use std::cell::Cell;
use std::ops::Deref;
use std::ptr::{self, NonNull};

use minivm_lang::opline::{Opcode, TypeMask};

use crate::{Class, Frame, Function, Slot, Tag, UserFunction, Value, Variable, Vm};

/// Where to go on: a frame and its next op. A null op ends the run, with a return or a throw.
pub(crate) type Step = (Frame, *const Op);
pub(super) type Handler = unsafe fn(&Vm, Frame, Ip) -> Step;

/// What the fields mean is between the handler and the code that chose it. General forms read the opline instead.
#[repr(C)]
pub struct Op {
    /// A handler may replace itself with one that suits what it has seen.
    pub(super) handler: Cell<Handler>,
    pub(super) op1: Slot,
    pub(super) op2: Slot,
    pub(super) result: Slot,
    /// A jump's distance in bytes, a count, or a remembered position.
    pub(super) extended: Cell<i32>,
    /// An integer operand, or the address of a constant, an anchor or a looked-up definition.
    pub(super) cache: Cell<usize>,
}

const _: () = assert!(size_of::<Op>() == 32);

/// Points to an op of a function that has a frame. The linker sees to it that every op which a handler steps or jumps
/// to exists, and that `cache` holds what the handler takes it for.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ip(NonNull<Op>);

impl Ip {
    #[inline(always)]
    pub fn new(op: *const Op) -> Option<Self> {
        NonNull::new(op.cast_mut()).map(Self)
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *const Op {
        self.0.as_ptr()
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        // SAFETY: the type's invariant.
        Self(unsafe { self.0.add(1) })
    }

    #[inline(always)]
    pub fn plus(self, ops: usize) -> Self {
        // SAFETY: the type's invariant.
        Self(unsafe { self.0.add(ops) })
    }

    #[inline(always)]
    pub fn jump(self) -> Self {
        // SAFETY: the type's invariant.
        Self(unsafe { self.0.byte_offset(self.extended.get() as isize) })
    }

    /// # Safety
    /// `frame` is running, and has come to this op.
    #[inline(always)]
    pub unsafe fn dispatch(self, vm: &Vm, frame: Frame) -> Step {
        self.handler.get()(vm, frame, self)
    }

    /// What `cache` points to, unless it has not been filled yet.
    ///
    /// # Safety
    /// The op's handler keeps the address of a `T` there, which is used only while the function has a frame.
    #[inline(always)]
    pub unsafe fn cached<'a, T>(self) -> Option<&'a T> {
        // SAFETY: the type's invariant; constants, anchors and definitions all outlive the frame.
        unsafe { (self.cache.get() as *const T).as_ref() }
    }

    /// What the linker made `cache` point to.
    ///
    /// # Safety
    /// The op's handler keeps the address of a `T` there, which is used only while the function has a frame.
    #[inline(always)]
    pub unsafe fn linked<'a, T>(self) -> &'a T {
        // SAFETY: as in `cached`.
        unsafe { &*(self.cache.get() as *const T) }
    }
}

impl Deref for Ip {
    type Target = Op;

    #[inline(always)]
    fn deref(&self) -> &Op {
        // SAFETY: the type's invariant.
        unsafe { self.0.as_ref() }
    }
}

impl Op {
    /// # Safety
    /// That is the type that the op's opcode and handler keep, and it lasts as long as the function.
    pub(super) unsafe fn remember<T>(&self, target: &T) {
        self.cache.set(ptr::from_ref(target) as usize);
    }
}

/// What an op has looked up, which is `None` until it has run.
///
/// # Safety
/// Each is called only for the opcodes that it names, and its result is used only while the function is there.
impl Op {
    unsafe fn looked_up<'a, T>(&self) -> Option<&'a T> {
        Ip(NonNull::from(self)).cached()
    }

    /// Of `InitFcall` and `DeclareClosure`.
    pub(super) unsafe fn callee<'a>(&self) -> Option<&'a Function> {
        self.looked_up()
    }

    /// Of `FetchConstant`.
    pub(super) unsafe fn constant<'a>(&self) -> Option<&'a Value> {
        self.looked_up()
    }

    /// Of `FetchClass` and `InstanceOf`; and of `Recv` and `VerifyReturnType`, a class whose instances all fit.
    pub(super) unsafe fn class(&self) -> Option<&'static Class> {
        self.looked_up()
    }

    /// Of `IssetProp`, `EmptyProp` and `StepStaticProp`: a declared one without hooks, which a step may also write.
    pub(super) unsafe fn property(&self) -> Option<&'static crate::Property> {
        self.looked_up()
    }

    /// Of an opline that finds a method, a class constant or a static property.
    #[inline(always)]
    pub(super) unsafe fn site<'a>(&self) -> &'a super::Site {
        Ip(NonNull::from(self)).linked()
    }

    /// Of `InitArray`.
    pub(super) unsafe fn shape(&self) -> Option<&'static crate::value::array::Shape> {
        self.looked_up()
    }

    /// Of `HasFunction`.
    #[inline(always)]
    pub(super) unsafe fn answer(&self) -> Option<bool> {
        self.looked_up().copied()
    }

    /// Of `BindGlobal`; and of `FetchNamed` and `StepGlobal`, with a constant name.
    pub(super) unsafe fn global<'a>(&self) -> Option<&'a Variable> {
        self.looked_up()
    }
}

/// What opline `at` has looked up, for code outside the interpreter. Each is `None` for any other opcode.
impl UserFunction {
    fn op_among(&self, at: u32, opcodes: &[Opcode]) -> Option<&Op> {
        opcodes.contains(&self.code.oplines[at as usize].opcode).then(|| self.linked_op(at))
    }

    pub fn known_callee(&self, at: u32) -> Option<&Function> {
        // SAFETY: the opcode is checked, and `self` is borrowed. So it is in those below.
        unsafe { self.op_among(at, &[Opcode::InitFcall, Opcode::DeclareClosure])?.callee() }
    }

    pub fn known_constant(&self, at: u32) -> Option<&Value> {
        // SAFETY: as above.
        unsafe { self.op_among(at, &[Opcode::FetchConstant])?.constant() }
    }

    pub fn known_class(&self, at: u32) -> Option<&'static Class> {
        // SAFETY: as above.
        unsafe { self.op_among(at, &[Opcode::FetchClass])?.class() }
    }

    pub fn known_global(&self, at: u32) -> Option<&Variable> {
        // SAFETY: as above.
        unsafe { self.op_among(at, &[Opcode::BindGlobal])?.global() }
    }

    pub fn known_method(&self, at: u32, class: &Class) -> Option<&'static Function> {
        let op = self.op_among(at, &[Opcode::InitMethodCall, Opcode::InitStaticCall, Opcode::InitConstructor])?;
        // SAFETY: as above.
        unsafe { op.site().find(class) }
    }

    pub fn known_class_constant(&self, at: u32, class: &Class) -> Option<&'static Value> {
        // SAFETY: as above.
        unsafe { self.op_among(at, &[Opcode::FetchClassConstant])?.site().find(class) }
    }

    pub fn known_static_property(&self, at: u32, class: &Class) -> Option<&'static Variable> {
        // SAFETY: as above.
        unsafe { self.op_among(at, &[Opcode::FetchStaticProp])?.site().find(class) }
    }
}

/// The tags whose every value has one of these types, with a bit for each.
#[inline]
pub(super) fn tag_set(mask: TypeMask) -> i32 {
    let tags = [Tag::Null, Tag::Bool, Tag::Int, Tag::Float, Tag::String, Tag::Resource, Tag::Array, Tag::Object];
    tags.into_iter().fold(0, |set, tag| set | i32::from(mask.contains(tag.type_mask())) << tag as u8)
}
