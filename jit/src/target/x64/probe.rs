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
/// Those that a function gives back as it found them: `rbx`, `r14`, `r15`, `r12`, `r13` and `rbp`.
const KEPT_REGISTERS: [c_int; 6] = [3, 14, 15, 12, 13, 6];
const SYSCALL_BYTES: usize = 2;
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

/// What is running, or waiting for a function that it has called.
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
    /// The function at which the visitor had enough. If that is the interpreter's loop, the op of the handler that it
    /// has called is likely among these, and the earlier the likelier.
    Visited([usize; 7]),
}

struct Walk<'a> {
    probe: &'a Probe,
    visit: &'a mut dyn FnMut(usize) -> ControlFlow<()>,
    frames_left: usize,
    /// The third argument where the thread was interrupted, and the kept registers of the last frame.
    candidates: [usize; 7],
    found: Option<Found>,
}

impl Probe {
    /// The stubs come first in the arena, which ends at `end`.
    pub(crate) fn new(stubs: Stubs, end: usize) -> Self {
        Self { traces: stubs.end..end, stubs: Some(stubs) }
    }

    /// Whether the signal came during a system call, which has ended or will be made again.
    pub fn is_in_system_call(context: &libc::ucontext_t) -> bool {
        // The instruction leaves the address after itself in `rcx`.
        registers(context).is_some_and(|[rip, _, _, rcx]| rcx == rip || rcx == rip + SYSCALL_BYTES)
    }

    /// Gives `visit` the start of each of Rust's functions on the stack, innermost first, until it has had enough or a
    /// trace is reached.
    ///
    /// # Safety
    /// The caller is on the thread of this probe, whose JIT is still there. If it is a signal handler, it passes the
    /// context that it was given.
    pub unsafe fn examine(
        &self,
        context: Option<&libc::ucontext_t>,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Found> {
        let [address, root, argument, _] = context.map_or(KNOWS_REGISTERS.then_some([0; 4]), registers)?;
        // SAFETY: the caller's.
        unsafe { self.find(address, root) }.or_else(|| {
            let candidates = [argument, 0, 0, 0, 0, 0, 0];
            let mut walk = Walk { probe: self, visit: &mut visit, frames_left: MOST_FRAMES, candidates, found: None };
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
    // canonical address is the stack pointer with which that frame goes on, and the unwinder has saved the kept registers.
    unsafe {
        let walk = &mut *state.cast::<Walk>();
        let (resumes, stack) = (_Unwind_GetIP(context), _Unwind_GetCFA(context));
        let resumes = walk.probe.stubs.map_or(resumes, |stubs| stubs.caller_of_release(resumes, stack));
        if walk.probe.traces.contains(&resumes) || walk.probe.stubs.is_some_and(|stubs| stubs.contains(resumes)) {
            walk.found = walk.probe.find(resumes - 1, _Unwind_GetGR(context, FRAME_REGISTER));
            return STOP;
        }
        if (walk.visit)(_Unwind_GetRegionStart(context)).is_break() {
            walk.found = Some(Found::Visited(walk.candidates));
            return STOP;
        }
        walk.candidates[1..].copy_from_slice(&KEPT_REGISTERS.map(|register| _Unwind_GetGR(context, register)));
        walk.frames_left -= 1;
        if walk.frames_left == 0 { STOP } else { GO_ON }
    }
}

const KNOWS_REGISTERS: bool = cfg!(all(target_arch = "x86_64", target_os = "linux"));

/// `rip`, `rbx`, `rdx` and `rcx`.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn registers(context: &libc::ucontext_t) -> Option<[usize; 4]> {
    let wanted = [libc::REG_RIP, libc::REG_RBX, libc::REG_RDX, libc::REG_RCX];
    Some(wanted.map(|register| context.uc_mcontext.gregs[register as usize] as usize))
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux")))]
fn registers(_: &libc::ucontext_t) -> Option<[usize; 4]> {
    None
}
