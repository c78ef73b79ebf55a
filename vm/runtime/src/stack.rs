//! The VM stack: one reserved range of addresses, so that frames never move, made usable as it grows.

use std::cell::Cell;
use std::io;
use std::ptr::{self, NonNull};

use crate::{Frame, Throw, heap};

const RESERVED: usize = 2 << 30;
const RESERVED_FOR_FIBER: usize = 256 << 20;
/// A stack doubles, from the first of these steps up to the second.
const FIRST_STEP: usize = 8 << 10;
const STEP: usize = 256 << 10;

pub(crate) struct Stack {
    base: Cell<NonNull<u8>>,
    reserved: Cell<usize>,
    /// Frames must end at or before this address. [`Stack::SLACK`] more bytes are usable.
    pub limit: Cell<usize>,
}

impl Stack {
    /// Room past any checked frame, which the frames that a trace inlines use without a check of their own.
    pub const SLACK: usize = 64 << 10;

    pub fn new() -> io::Result<Self> {
        Self::reserving(RESERVED)
    }

    pub fn for_fiber() -> io::Result<Self> {
        Self::reserving(RESERVED_FOR_FIBER)
    }

    fn reserving(bytes: usize) -> io::Result<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping touches nothing that exists.
        let base = unsafe { libc::mmap(ptr::null_mut(), bytes, libc::PROT_NONE, flags, -1, 0) };
        match NonNull::new(base.cast::<u8>()) {
            Some(start) if base != libc::MAP_FAILED => {
                Ok(Self { base: Cell::new(start), reserved: Cell::new(bytes), limit: Cell::new(base as usize) })
            }
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Swaps in place, since traces hold the address of the limit.
    pub fn swap(&self, other: &Self) {
        self.base.swap(&other.base);
        self.reserved.swap(&other.reserved);
        self.limit.swap(&other.limit);
    }

    fn size(&self) -> usize {
        self.limit.get() - self.bottom().address()
    }

    pub fn is_small(&self) -> bool {
        self.size() <= 4 * FIRST_STEP
    }

    pub fn bottom(&self) -> Frame {
        // SAFETY: the address is on the stack; callers reserve room before they use it.
        unsafe { Frame::new(self.base.get().cast()) }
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

    /// Stops counting against the memory limit what a deep recursion took. There must be no frame.
    pub fn shrink(&self) {
        let spare = self.size().saturating_sub(FIRST_STEP);
        heap::refund(spare);
        self.limit.update(|limit| limit - spare);
    }

    #[cold]
    fn grow(&self, end: usize) -> Result<(), Throw> {
        let extra = (end - self.limit.get()).next_multiple_of(self.size().clamp(FIRST_STEP, STEP));
        if !heap::fits(extra) {
            return Err(Throw::memory_exhausted(extra));
        }
        let (usable, reserved) = (self.size() + extra + Self::SLACK, self.reserved.get());
        let protection = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: the range is the start of our own mapping.
        if usable > reserved || unsafe { libc::mprotect(self.base.get().as_ptr().cast(), usable, protection) } != 0 {
            return Err(Throw::fatal(format!(
                "Maximum call stack size of {reserved} bytes reached. Infinite recursion?"
            )));
        }
        heap::charge(extra);
        self.limit.set(self.limit.get() + extra);
        Ok(())
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        heap::refund(self.size());
        // SAFETY: the mapping is ours, and the VM that had frames in it is going away.
        unsafe { libc::munmap(self.base.get().as_ptr().cast(), self.reserved.get()) };
    }
}
