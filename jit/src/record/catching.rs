//! Which throws a trace can follow to their `catch` or `finally` block: those that pass only frames which need no more
//! than releasing.

use minivm_lang::opline::{HandlerKind, Opcode};
use minivm_runtime::{Frame, FrameHeader, Tag};

use super::{Outcome, Step};

/// Where what `step` throws will be caught, if that is in `frame` or one of the `depth` frames that called it.
pub(super) fn foresee_catch(step: &Step, mut frame: Frame, depth: usize) -> Option<Outcome> {
    let is_exception = step.op1.tag == Tag::Object && step.op1.class?.interfaces_known.throwable;
    if !matches!(step.site.opline().opcode, Opcode::Throw | Opcode::FastRet) || !is_exception {
        return None;
    }
    let mut at = step.site.at;
    for unwound in 0..=depth {
        let code = &frame.user_function().code;
        if code.oplines.iter().any(|opline| opline.opcode == Opcode::BeginSilence) {
            return None;
        }
        if let Some(&handler) = code.handlers.iter().find(|handler| (handler.start..handler.end).contains(&at)) {
            return (handler.kind != HandlerKind::InFinally).then_some(Outcome::Caught { unwound, handler });
        }
        let caller = frame.caller().filter(|_| unwound < depth && !frame.has_flag(FrameHeader::GENERATOR))?;
        (frame, at) = (caller, caller.user_function().index_of(frame.caller_op()));
    }
    None
}
