//! An opline as it is linked for running.

use std::cell::Cell;
use std::ops::Deref;
use std::ptr::{self, NonNull};

use minivm_lang::opline::TypeMask;

use crate::{Frame, Slot, Tag, Vm};

/// Where to go on: a frame and its next op. A null op ends the run, with a return or a throw.
pub(crate) type Step = (Frame, *const Op);
pub(super) type Handler = fn(&Vm, Frame, Ip) -> Step;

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

    #[inline(always)]
    pub fn dispatch(self, vm: &Vm, frame: Frame) -> Step {
        self.handler.get()(vm, frame, self)
    }

    /// What `cache` points to, unless it has not been filled yet.
    #[inline(always)]
    pub fn cached<'a, T>(self) -> Option<&'a T> {
        // SAFETY: the type's invariant; constants, anchors and definitions all outlive the frame.
        unsafe { (self.cache.get() as *const T).as_ref() }
    }

    /// What the linker made `cache` point to.
    #[inline(always)]
    pub fn linked<'a, T>(self) -> &'a T {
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
    pub(super) fn remember<T>(&self, target: &T) {
        self.cache.set(ptr::from_ref(target) as usize);
    }
}

/// What an op has looked up. Each is for one opcode only, and is `None` until the op has run.
impl Op {
    fn looked_up<'a, T>(&self) -> Option<&'a T> {
        Ip(NonNull::from(self)).cached()
    }

    /// Of `InitFcall` and `DeclareClosure`.
    pub fn callee<'a>(&self) -> Option<&'a crate::Function> {
        self.looked_up()
    }

    /// Of `FetchConstant`.
    pub fn constant<'a>(&self) -> Option<&'a crate::Value> {
        self.looked_up()
    }

    /// Of `FetchClass` and `InstanceOf`; and of `Recv` and `VerifyReturnType`, a class whose instances all fit.
    pub fn class(&self) -> Option<&'static crate::Class> {
        self.looked_up()
    }

    /// Of `IssetProp`, `EmptyProp` and `StepStaticProp`: a declared one without hooks, which a step may also write.
    pub(super) fn property(&self) -> Option<&'static crate::Property> {
        self.looked_up()
    }

    /// Of an opline that finds a method, a class constant or a static property.
    #[inline(always)]
    pub fn site<'a>(&self) -> &'a super::Site {
        Ip(NonNull::from(self)).linked()
    }

    /// Of `HasFunction`.
    #[inline(always)]
    pub fn answer(&self) -> Option<bool> {
        self.looked_up().copied()
    }

    /// Of `BindGlobal`.
    pub fn global<'a>(&self) -> Option<&'a crate::Variable> {
        self.looked_up()
    }
}

/// The tags whose every value has one of these types, with a bit for each.
pub(super) fn tag_set(mask: TypeMask) -> i32 {
    let tags = [Tag::Null, Tag::Bool, Tag::Int, Tag::Float, Tag::String, Tag::Resource, Tag::Array, Tag::Object];
    tags.into_iter().filter(|tag| mask.contains(tag.type_mask())).fold(0, |set, tag| set | 1 << tag as u8)
}
