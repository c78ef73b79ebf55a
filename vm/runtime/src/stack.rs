//! The VM stack: one reserved range of addresses, so that frames never move, made usable as it grows.

use std::cell::Cell;
use std::io;
use std::ptr::{self, NonNull};

use crate::{Frame, Throw, heap};

const RESERVED: usize = 2 << 30;
const STEP: usize = 256 << 10;

pub(crate) struct Stack {
    base: NonNull<u8>,
    /// Frames must end at or before this address. [`Stack::SLACK`] more bytes are usable.
    pub limit: Cell<usize>,
}

impl Stack {
    /// Room past any checked frame, which the frames that a trace inlines use without a check of their own.
    pub const SLACK: usize = 64 << 10;

    pub fn new() -> io::Result<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping touches nothing that exists.
        let base = unsafe { libc::mmap(ptr::null_mut(), RESERVED, libc::PROT_NONE, flags, -1, 0) };
        match NonNull::new(base.cast::<u8>()) {
            Some(start) if base != libc::MAP_FAILED => Ok(Self { base: start, limit: Cell::new(base as usize) }),
            _ => Err(io::Error::last_os_error()),
        }
    }

    pub fn bottom(&self) -> Frame {
        // SAFETY: the address is on the stack; callers reserve room before they use it.
        unsafe { Frame::new(self.base.cast()) }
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

    #[cold]
    fn grow(&self, end: usize) -> Result<(), Throw> {
        let extra = (end - self.limit.get()).next_multiple_of(STEP);
        if !heap::fits(extra) {
            return Err(Throw::memory_exhausted(extra));
        }
        let usable = self.limit.get() + extra + Self::SLACK - self.base.as_ptr() as usize;
        let protection = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: the range is the start of our own mapping.
        if usable > RESERVED || unsafe { libc::mprotect(self.base.as_ptr().cast(), usable, protection) } != 0 {
            return Err(Throw::fatal(format!(
                "Maximum call stack size of {RESERVED} bytes reached. Infinite recursion?"
            )));
        }
        heap::charge(extra);
        self.limit.set(self.limit.get() + extra);
        Ok(())
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        heap::refund(self.limit.get() - self.base.as_ptr() as usize);
        // SAFETY: the mapping is ours, and the VM that had frames in it is going away.
        unsafe { libc::munmap(self.base.as_ptr().cast(), RESERVED) };
    }
}
