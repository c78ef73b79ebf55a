//! Finding out, in a signal handler, what the interrupted thread was doing.
//!
//! Rust's frames are unwound by the system's unwinder. It stops at compiled code, which has no tables for it, and there
//! it knows the return address and `rbx`, which is all that is needed.

use std::ffi::{c_int, c_void};
use std::ops::{ControlFlow, Range};
use std::ptr::NonNull;

use minivm_runtime::Frame;

use super::Stubs;

/// Bounds the time that a sample takes in a deep recursion of Rust's.
const MOST_FRAMES: usize = 128;
/// `rbx`, as DWARF numbers the registers.
const FRAME_REGISTER: c_int = 3;
const GO_ON: c_int = 0;
const STOP: c_int = 4;

unsafe extern "C" {
    fn _Unwind_Backtrace(visit: extern "C" fn(*mut c_void, *mut c_void) -> c_int, state: *mut c_void) -> c_int;
    fn _Unwind_GetIP(context: *mut c_void) -> usize;
    fn _Unwind_GetCFA(context: *mut c_void) -> usize;
    fn _Unwind_GetGR(context: *mut c_void, register: c_int) -> usize;
    fn _Unwind_GetRegionStart(context: *mut c_void) -> usize;
}

/// Where a thread's compiled code lies. The default is for a thread that has none.
#[derive(Clone, Default)]
pub struct Probe {
    traces: Range<usize>,
    stubs: Option<Stubs>,
}

/// Compiled code that is running, or waiting for Rust.
#[derive(Clone, Copy)]
pub enum Found {
    Trace {
        /// Within the instruction.
        address: usize,
        /// Only its links to its caller are sure to be valid.
        root: Frame,
    },
    /// Code that all traces share.
    Stub,
}

struct Walk<'a> {
    probe: &'a Probe,
    visit: &'a mut dyn FnMut(usize) -> ControlFlow<()>,
    frames_left: usize,
    found: Option<Found>,
}

impl Probe {
    /// The stubs come first in the arena, which ends at `end`.
    pub(crate) fn new(stubs: Stubs, end: usize) -> Self {
        Self { traces: stubs.end..end, stubs: Some(stubs) }
    }

    /// The values of the registers in which the interpreter may have had its op, the likeliest first.
    pub fn op_candidates(context: &libc::ucontext_t) -> [usize; 4] {
        registers(context).map_or([0; 4], |[_, rbx, rdx, r14, r15]| [rdx, rbx, r14, r15])
    }

    /// Gives `visit` the start of each of Rust's functions on the stack, innermost first, until it has had enough or a
    /// trace is reached.
    ///
    /// # Safety
    /// The caller is the handler that was given `context`, on the thread of this probe, whose JIT is still there.
    pub unsafe fn examine(
        &self,
        context: &libc::ucontext_t,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Found> {
        let [address, root, ..] = registers(context)?;
        // SAFETY: the caller's.
        unsafe { self.find(address, root) }.or_else(|| {
            let mut walk = Walk { probe: self, visit: &mut visit, frames_left: MOST_FRAMES, found: None };
            // SAFETY: `step` takes the state for a `Walk`, which outlives the call.
            unsafe { _Unwind_Backtrace(step, (&raw mut walk).cast()) };
            walk.found
        })
    }

    /// # Safety
    /// `rbx` was `root` at `address`.
    unsafe fn find(&self, address: usize, root: usize) -> Option<Found> {
        if self.stubs.is_some_and(|stubs| stubs.contains(address)) {
            return Some(Found::Stub);
        }
        let root = NonNull::new(root as *mut _).filter(|_| self.traces.contains(&address))?;
        // SAFETY: throughout a trace, the register has its root frame or that of a call whose header has been stored.
        Some(Found::Trace { address, root: unsafe { Frame::new(root) } })
    }
}

extern "C" fn step(context: *mut c_void, state: *mut c_void) -> c_int {
    // SAFETY: `examine` passed a `Walk`, and the unwinder passes the context of a frame that is on this stack. Its
    // canonical address is the stack pointer with which that frame goes on, and the signal's frame has every register.
    unsafe {
        let walk = &mut *state.cast::<Walk>();
        let (resumes, stack) = (_Unwind_GetIP(context), _Unwind_GetCFA(context));
        let resumes = walk.probe.stubs.map_or(resumes, |stubs| stubs.caller_of_release(resumes, stack));
        if walk.probe.traces.contains(&resumes) || walk.probe.stubs.is_some_and(|stubs| stubs.contains(resumes)) {
            walk.found = walk.probe.find(resumes - 1, _Unwind_GetGR(context, FRAME_REGISTER));
            return STOP;
        }
        walk.frames_left -= 1;
        let is_done = (walk.visit)(_Unwind_GetRegionStart(context)).is_break() || walk.frames_left == 0;
        if is_done { STOP } else { GO_ON }
    }
}

/// `rip`, `rbx`, `rdx`, `r14` and `r15`.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn registers(context: &libc::ucontext_t) -> Option<[usize; 5]> {
    let wanted = [libc::REG_RIP, libc::REG_RBX, libc::REG_RDX, libc::REG_R14, libc::REG_R15];
    Some(wanted.map(|register| context.uc_mcontext.gregs[register as usize] as usize))
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
fn registers(_: &libc::ucontext_t) -> Option<[usize; 5]> {
    None
}
