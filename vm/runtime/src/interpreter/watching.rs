//! Handing single oplines to the JIT, which runs them and notes what they meet. The others pay nothing for it.

use std::cell::Cell;
use std::ptr;

use minivm_lang::opline::Opcode;

use super::op::{Handler, Ip, Step};
use super::{Next, Phase, after_step, start_at};
use crate::{Frame, UserFunction, Vm};

/// The handler that each watched op had before.
pub(super) type Displaced = Box<[Cell<Handler>]>;

impl UserFunction {
    /// Has opline `at` go to [`Jit::sample`](crate::Jit::sample), or stop doing so.
    pub fn watch(&self, at: u32, is_wanted: bool) {
        if self.is_watched(at) == is_wanted {
            return;
        }
        let linked = self.linked();
        let displaced = linked.displaced.get_or_init(|| linked.ops.iter().map(|op| op.handler.clone()).collect());
        let (handler, displaced) = (&linked.ops[at as usize].handler, &displaced[at as usize]);
        if is_wanted { displaced.set(handler.replace(run_watched)) } else { handler.set(displaced.get()) }
    }

    pub(super) fn is_watched(&self, at: u32) -> bool {
        ptr::fn_addr_eq(self.linked_op(at).handler.get(), run_watched as Handler)
    }
}

#[inline(never)]
unsafe fn run_watched(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    sample(vm, frame, frame.user_function().index_of(ip.as_ptr()), Phase::Start)
}

pub(super) unsafe fn sample(vm: &Vm, frame: Frame, at: u32, phase: Phase) -> Step {
    let (jit, function) = (vm.jit.as_ref().expect("only a JIT watches"), frame.user_function());
    match jit.sample(vm, frame, at, phase) {
        Ok(Next::At(_)) if function.code.oplines[at as usize].opcode == Opcode::Loop => {
            start_at(vm, frame, function.loop_anchor(at))
        }
        next => after_step(vm, frame, function, next),
    }
}
