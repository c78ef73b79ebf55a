//! Reading the call stack without allocating, as a signal handler has to.

use minivm_runtime::interpreter::Op;
use minivm_runtime::{Frame, FrameHeader};

use crate::site::{Pinned, Site};

/// A call that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activation {
    /// Of a PHP function, which is at this opline.
    Opline(Site),
    Builtin(&'static str),
}

impl Activation {
    pub fn site(self) -> Option<Site> {
        if let Self::Opline(site) = self { Some(site) } else { None }
    }
}

/// `frame`, which is at `op`, and the frames that called it.
pub fn activations(frame: Frame, op: *const Op) -> impl Iterator<Item = Activation> {
    activation(frame, op).into_iter().chain(callers(frame))
}

/// Innermost first. Of `frame` itself, only the links to its caller have to be valid.
pub fn callers(frame: Frame) -> impl Iterator<Item = Activation> {
    let frames = std::iter::successors(Some(frame), |frame| frame.caller());
    frames.filter_map(|callee| activation(callee.caller()?, callee.caller_op()))
}

fn activation(frame: Frame, op: *const Op) -> Option<Activation> {
    match frame.function().as_builtin() {
        _ if frame.has_flag(FrameHeader::FIBER_BOTTOM) => None,
        Some(builtin) => Some(Activation::Builtin(builtin.name)),
        // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
        None => Site::of_op(unsafe { Pinned::new(frame.function()) }, op as usize).map(Activation::Opline),
    }
}
