//! What traces call to run code that they know nothing about.
//!
//! Such code may throw, or define something that drops every trace. Either way the status says to stop, and the trace
//! takes an exit, after which the interpreter goes on as [`Tracer::interruption`] says.

use minivm_runtime::interpreter::{self, Next, Op, Phase};
use minivm_runtime::{Anchor, Frame, FrameHeader, Resume, Throw};

use crate::tracer::{NOT_STARTED, Tracer};

/// What [`run_opline`] gives in place of the next opline's index. The other functions give 1 for this, and else 0.
pub const STOP: i64 = -1;

impl Tracer {
    /// The result of other code, if the trace that called it in `era` can go on.
    #[inline]
    fn go_on<T>(&self, era: u32, result: Result<T, Throw>, resume: impl FnOnce(T) -> Resume) -> Option<T> {
        match result {
            Ok(value) if era == self.era.get() => return Some(value),
            Ok(value) => self.interruption.set(Some(resume(value))),
            Err(throw) => self.interruption.set(Some(Resume::Threw(throw))),
        }
        None
    }
}

/// Finishes, in a nested interpreter, a frame that a trace called and whose own trace did not. `anchor` is where it
/// has to start if it has not.
pub extern "C" fn finish_call(tracer: &Tracer, callee: Frame, status: u32, anchor: *const Anchor, era: u32) -> u32 {
    let finished = match status {
        // SAFETY: with this status no trace ran, so the register still holds the anchor that the call was given.
        NOT_STARTED => interpreter::run_frame_from(tracer.vm(), callee, unsafe { &*anchor }),
        _ => interpreter::finish_frame(tracer.vm(), callee, tracer.after_trace(callee, status)),
    };
    callee.remove_flag(FrameHeader::ENTRY);
    tracer.go_on(era, finished, |()| Resume::Returned(callee)).is_none().into()
}

/// Runs a builtin that needs a frame.
pub extern "C" fn run_builtin(
    tracer: &Tracer,
    window: Frame,
    caller: Frame,
    call: &Op,
    count: u32,
    strict: bool,
) -> u64 {
    let era = tracer.era.get();
    let result = interpreter::call_builtin(tracer.vm(), caller, call, window, count, strict);
    tracer.go_on(era, result, |()| Resume::Returned(window)).is_none().into()
}

/// Runs the general form of one opline from `phase` to its end, with any calls. Gives the index of the next opline.
pub extern "C" fn run_opline(tracer: &Tracer, frame: Frame, at: u32, mut phase: Phase) -> i64 {
    let (vm, era) = (tracer.vm(), tracer.era.get());
    tracer.stats.borrow_mut().count_general_form(frame.user_function().code.oplines[at as usize].opcode);
    let mut run = || loop {
        match interpreter::step(vm, frame, at, phase)? {
            Next::At(next) => return Ok(Some(next)),
            Next::Returned => return Ok(None),
            Next::Entered(callee) => {
                phase = callee.phase();
                interpreter::run_frame(vm, callee)?;
                if phase == Phase::Start {
                    return interpreter::finish_opline(vm, frame, at, at + 1).map(|()| Some(at + 1));
                }
            }
        }
    };
    let resume =
        |next: Option<u32>| next.map_or(Resume::Returned(frame), |at| Resume::At(frame, frame.user_function().op(at)));
    tracer.go_on(era, run(), resume).map_or(STOP, |next| next.unwrap_or(0).into())
}
