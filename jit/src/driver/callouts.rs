//! What compiled code calls to run code that it knows nothing about.
//!
//! Such code may throw, or define something that drops compiled code. Either way the status says to stop, and the caller
//! takes an exit, after which the interpreter goes on as [`Tracer::interruption`] says.

use minivm_runtime::interpreter::{self, Next, Op, Phase};
use minivm_runtime::{Anchor, Frame, FrameHeader, Resume, Throw};

use super::tracer::Tracer;
use crate::helpers::STOP;

impl Tracer {
    /// The result of other code, if the region that called it in `era` can go on.
    #[inline]
    fn go_on<T>(&self, era: u32, result: Result<T, Throw>, resume: impl FnOnce(T) -> Resume) -> Option<T> {
        match result {
            Ok(value) if era == self.era.get() => return Some(value),
            Ok(value) => self.interruption.set(Some(resume(value))),
            Err(throw) => self.interruption.set(Some(Resume::Threw(throw))),
        }
        self.is_evicting.set(era != self.era.get());
        None
    }
}

/// Finishes, in a nested interpreter, a frame that compiled code called and whose own code did not. If it is `unstarted`,
/// that is where it has to start. Like the next, it gives 1 if its caller has to stop.
///
/// # Safety
/// The calling code has stored all that the frames hold, and is at that opline.
pub unsafe extern "C" fn finish_call(tracer: &Tracer, callee: Frame, unstarted: Option<&Anchor>) -> u64 {
    let era = tracer.era.get().wrapping_sub(tracer.is_evicting.take().into());
    let finished = match unstarted {
        Some(anchor) => {
            for index in callee.user_function().own_locals().take_while(|_| anchor.at == 0) {
                // SAFETY: the caller's.
                unsafe { callee.clear_variables(index, index + 1) };
            }
            // SAFETY: the caller's.
            unsafe { interpreter::run_frame_from(tracer.vm(), callee, anchor) }
        }
        None => {
            let resume = tracer.after_exit();
            // SAFETY: the caller's.
            unsafe { interpreter::finish_frame(tracer.vm(), callee, resume) }
        }
    };
    callee.remove_flag(FrameHeader::ENTRY);
    tracer.go_on(era, finished, |()| Resume::Returned(callee)).is_none().into()
}

/// Runs a builtin that needs a frame.
///
/// # Safety
/// The calling code has stored all that the frames hold, and is at that opline.
pub unsafe extern "C" fn run_builtin(
    tracer: &Tracer,
    window: Frame,
    caller: Frame,
    call: &Op,
    count: u32,
    strict: bool,
) -> u64 {
    let era = tracer.era.get();
    // SAFETY: the caller's.
    let result = unsafe { interpreter::call_builtin(tracer.vm(), caller, call, window, count, strict) };
    tracer.go_on(era, result, |()| Resume::Returned(window)).is_none().into()
}

/// Runs the general form of one opline from `phase` to its end, with any calls. Gives the index of the next opline.
///
/// # Safety
/// The calling code has stored all that the frames hold, and is at that opline.
pub unsafe extern "C" fn run_opline(tracer: &Tracer, frame: Frame, at: u32, mut phase: Phase) -> i64 {
    let (vm, era) = (tracer.vm(), tracer.era.get());
    tracer.stats.borrow_mut().count_general_form(frame.user_function().code.oplines[at as usize].opcode);
    // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
    let mut run = || loop {
        // SAFETY: the caller's.
        match unsafe { interpreter::step(vm, frame, at, phase) }? {
            Next::At(next) => return Ok(Some(next)),
            Next::Returned => return Ok(None),
            Next::Entered(callee) => {
                phase = callee.phase();
                // SAFETY: the caller's.
                unsafe { interpreter::run_frame(vm, callee) }?;
                if phase == Phase::Start {
                    // SAFETY: the caller's.
                    return unsafe { interpreter::finish_opline(vm, frame, at, at + 1) }.map(|()| Some(at + 1));
                }
            }
        }
    };
    let resume =
        |next: Option<u32>| next.map_or(Resume::Returned(frame), |at| Resume::At(frame, frame.user_function().op(at)));
    tracer.go_on(era, run(), resume).map_or(STOP, |next| next.unwrap_or(0).into())
}
