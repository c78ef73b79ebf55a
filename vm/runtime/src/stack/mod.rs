//! The two stacks of a VM or a fiber: that of PHP's frames, and the native one that Rust and traces run on.
//!
//! Both grow when a check finds them too small, and neither ever moves.

mod region;

use std::cell::{Cell, RefCell};
use std::io;
use std::ptr::NonNull;

use corosensei::stack::StackPointer;
use corosensei::stack::valgrind::ValgrindStackRegistration;
use region::Region;

use crate::heap::{self, Charge};
use crate::{Frame, Throw};

const MOST_FRAME_BYTES: usize = 2 << 30;
const MOST_FRAME_BYTES_IN_FIBER: usize = 256 << 20;
/// The stack of frames doubles, from the first of these steps up to the second.
const FIRST_STEP: usize = 8 << 10;
const STEP: usize = 256 << 10;

/// The native stack that code may use past the last check: a builtin, the JIT, a signal handler or a host's function.
const MARGIN: usize = 4 << 20;
/// With this, a fiber takes no more addresses than one of PHP's.
const MARGIN_IN_FIBER: usize = 1280 << 10;
/// What a native stack has beside its margin at first, and grows by.
const NATIVE_STEP: usize = 2 << 20;
const NATIVE_STEP_IN_FIBER: usize = 512 << 10;
/// The parser and the compiler use up to this much without checking.
const COMPILER_BYTES: usize = (4 << 20) + (256 << 10);
/// What the pages that a short fiber touches on its native stack count for.
const TOUCHED_NATIVE_BYTES: usize = 8 << 10;

#[inline(always)]
pub(crate) fn native_stack_pointer() -> usize {
    let marker = 0u8;
    std::hint::black_box(&raw const marker) as usize
}

struct Memory {
    region: Region,
    margin: usize,
    native_step: usize,
    charge: Charge,
    _for_valgrind: ValgrindStackRegistration,
}

pub(crate) struct Stack {
    /// Frames must end at or before this address. [`Stack::SLACK`] more bytes are usable.
    pub limit: Cell<usize>,
    /// Where the first frame starts, and the native stack grows down from.
    middle: Cell<usize>,
    /// Below this address the native stack has to grow.
    native_limit: Cell<usize>,
    /// Below this one traces stop calling each other, leaving the rest to callbacks.
    pub trace_limit: Cell<usize>,
    /// How far the native stack may grow.
    native_bytes: usize,
    memory: RefCell<Box<Memory>>,
}

/// The addresses of a native stack, for switching to it.
pub(crate) struct NativeStack {
    base: StackPointer,
    limit: StackPointer,
}

// SAFETY: both addresses are aligned to a page. What is not mapped of the range, and the page below it, fault.
unsafe impl corosensei::stack::Stack for NativeStack {
    fn base(&self) -> StackPointer {
        self.base
    }

    fn limit(&self) -> StackPointer {
        self.limit
    }
}

impl Stack {
    /// Room past any checked frame, which the frames that a trace inlines use without a check of their own.
    pub const SLACK: usize = 64 << 10;

    pub fn new(native_bytes: usize) -> io::Result<Self> {
        Self::with_sizes(MOST_FRAME_BYTES, native_bytes, MARGIN, NATIVE_STEP)
    }

    /// Stacks for a fiber of the VM that has these.
    pub fn for_fiber(&self) -> io::Result<Self> {
        Self::with_sizes(MOST_FRAME_BYTES_IN_FIBER, self.native_bytes, MARGIN_IN_FIBER, NATIVE_STEP_IN_FIBER)
    }

    fn with_sizes(frame_bytes: usize, native_bytes: usize, margin: usize, native_step: usize) -> io::Result<Self> {
        let first = (margin + native_step, FIRST_STEP + Self::SLACK);
        let region = Region::new(first, (native_bytes + NATIVE_STEP + COMPILER_BYTES, frame_bytes))?;
        let _for_valgrind = ValgrindStackRegistration::new(region.floor() as *mut u8, region.middle - region.floor());
        let stack = Self {
            limit: Cell::new(region.middle),
            middle: Cell::new(region.middle),
            native_limit: Cell::default(),
            trace_limit: Cell::default(),
            native_bytes,
            memory: RefCell::new(Box::new(Memory {
                region,
                margin,
                native_step,
                charge: Charge::new(TOUCHED_NATIVE_BYTES),
                _for_valgrind,
            })),
        };
        stack.set_native_limits();
        Ok(stack)
    }

    /// Swaps in place, since traces hold the addresses of the limits.
    pub fn swap(&self, other: &Self) {
        self.limit.swap(&other.limit);
        self.middle.swap(&other.middle);
        self.native_limit.swap(&other.native_limit);
        self.trace_limit.swap(&other.trace_limit);
        self.memory.swap(&other.memory);
    }

    fn size(&self) -> usize {
        self.limit.get() - self.middle.get()
    }

    /// Whether little of either stack has been used.
    pub fn is_small(&self) -> bool {
        let memory = self.memory.borrow();
        self.size() <= 4 * FIRST_STEP && self.middle.get() - memory.region.low() <= memory.margin + memory.native_step
    }

    pub fn bottom(&self) -> Frame {
        // SAFETY: the address is on the stack; callers reserve room before they use it.
        unsafe { Frame::new(NonNull::new_unchecked(self.middle.get() as *mut _)) }
    }

    /// Makes sure of `slots` slots from the start of `frame`.
    #[inline(always)]
    pub fn reserve(&self, frame: Frame, slots: usize) -> Result<(), Throw> {
        if self.has_room(frame, slots) { Ok(()) } else { self.grow(frame.address() + slots * 16) }
    }

    #[inline(always)]
    pub fn has_room(&self, frame: Frame, slots: usize) -> bool {
        frame.address() + slots * 16 <= self.limit.get()
    }

    /// Gives back what a deep recursion took.
    ///
    /// # Safety
    /// No slot from `end` on holds anything.
    pub unsafe fn trim(&self, end: Frame) {
        let limit = end.address().next_multiple_of(FIRST_STEP) + FIRST_STEP;
        if self.limit.get() > limit + 2 * STEP {
            self.set_limit(limit);
            // SAFETY: the caller's.
            unsafe { self.memory.borrow().region.discard_above(limit + Self::SLACK) };
        }
    }

    fn set_limit(&self, limit: usize) {
        self.limit.set(limit);
        self.memory.borrow().charge.set(self.size() + TOUCHED_NATIVE_BYTES);
    }

    #[cold]
    fn grow(&self, end: usize) -> Result<(), Throw> {
        let extra = (end - self.limit.get()).next_multiple_of(self.size().clamp(FIRST_STEP, STEP));
        let (region, limit) = (&self.memory.borrow().region, self.limit.get() + extra);
        if heap::fits(extra) && self.size() + extra + Self::SLACK > region.room_above() {
            return Err(Throw::fatal(too_deep(region.room_above())));
        }
        if !heap::fits(extra) || !region.reach_up(limit + Self::SLACK) {
            return Err(Throw::memory_exhausted(extra));
        }
        self.set_limit(limit);
        Ok(())
    }

    /// # Safety
    /// Only one piece of code runs on the native stack at a time, and none once this is dropped.
    pub unsafe fn native(&self) -> NativeStack {
        let pointer = |address| StackPointer::new(address).expect("no region is at zero");
        NativeStack { base: pointer(self.middle.get()), limit: pointer(self.memory.borrow().region.floor()) }
    }

    /// Throws if the native stack is used up.
    #[inline(always)]
    pub fn check_native(&self) -> Result<(), Throw> {
        if native_stack_pointer() >= self.native_limit.get() { Ok(()) } else { self.grow_native(0) }
    }

    /// The same, and also makes room for the parser and the compiler.
    pub fn check_native_for_compiler(&self) -> Result<(), Throw> {
        self.check_native()?;
        let is_enough = native_stack_pointer() - COMPILER_BYTES >= self.memory.borrow().region.low();
        if is_enough { Ok(()) } else { self.grow_native(COMPILER_BYTES) }
    }

    #[cold]
    fn grow_native(&self, unchecked: usize) -> Result<(), Throw> {
        let (memory, now) = (self.memory.borrow(), native_stack_pointer());
        let depth = self.middle.get().saturating_sub(now);
        if depth > self.native_bytes {
            return Err(Throw::error(too_deep(self.native_bytes)));
        }
        if !memory.region.reach_down(now - unchecked.max(memory.margin) - memory.native_step) {
            return Err(Throw::error(too_deep(depth)));
        }
        self.set_native_limits();
        Ok(())
    }

    fn set_native_limits(&self) {
        let (memory, middle) = (self.memory.borrow(), self.middle.get());
        self.native_limit.set((memory.region.low() + memory.margin).max(middle - self.native_bytes));
        self.trace_limit.set(self.native_limit.get().max(middle - self.native_bytes / 4));
    }
}

fn too_deep(bytes: usize) -> String {
    format!("Maximum call stack size of {bytes} bytes reached. Infinite recursion?")
}
