//! The recorder's walk: which frames it follows, and where it stops.
//!
//! It follows calls to small functions without loops, and runs any other call to its end as one step. It also follows a
//! small generator from resume to `yield`, past at most one loop head. A trace ends only in its root frame.

use std::ops::RangeInclusive;

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::interpreter::{self, Next, Phase};
use minivm_runtime::{Frame, FrameHeader, Resume, Throw, Value, Vm};

use super::catching::foresee_catch;
use super::observe::{foresee, observe};
use super::{End, Entered, Outcome, Recording, Step};
use crate::inspect::Suspects;
use crate::limits::{INLINED_BYTES, Limits};
use crate::site::{Pinned, Site};
use crate::stats::Abort;

/// Where to start, and when to stop early.
pub struct Plan {
    pub root: Frame,
    pub frame: Frame,
    /// For each frame above the root, up to `frame`, whether it has passed a loop head.
    pub inlined: Vec<bool>,
    pub at: u32,
    pub phase: Phase,
    /// Give up if the root frame leaves these oplines.
    pub stay_within: Option<RangeInclusive<u32>>,
    pub stop_at_join: bool,
    pub limits: &'static Limits,
}

/// Runs the script on from `plan`, and says where the interpreter takes over.
#[inline(never)]
pub fn record(vm: &Vm, suspects: Option<&Suspects>, plan: Plan) -> (Result<Recording, Abort>, Resume) {
    let mut recorder = Recorder { vm, suspects, now: plan, steps: Vec::new() };
    loop {
        if let Err(Stop(end, resume)) = recorder.advance() {
            return (end.map(|end| Recording { steps: recorder.steps, end }), resume);
        }
    }
}

struct Stop(Result<End, Abort>, Resume);

impl From<Throw> for Stop {
    fn from(throw: Throw) -> Self {
        Self(Err(Abort::Threw), Resume::Threw(throw))
    }
}

struct Recorder<'a> {
    vm: &'a Vm,
    suspects: Option<&'a Suspects>,
    /// The plan, with its position kept up to date.
    now: Plan,
    steps: Vec<Step>,
}

impl Recorder<'_> {
    fn advance(&mut self) -> Result<(), Stop> {
        let (vm, Plan { frame, at, phase, .. }) = (self.vm, &self.now);
        let (frame, at, phase) = (*frame, *at, *phase);
        let site = Site { function: Pinned::new(frame.function()), at };
        if let Some(end) = self.end_at(site) {
            return Err(Stop(end, Resume::At(frame, site.function.op(at))));
        }
        let (mut step, raised) = (observe(frame, site, phase), vm.diagnostics_raised());
        step.produced = foresee(vm, frame, &step);
        if let (Some(suspects), Phase::Start) = (self.suspects, phase) {
            step.suspects = suspects.of_step(frame, &step, &self.steps);
        }
        let frames_needed = vm.frames_needed();
        let (returns_to, caught) = (ReturnPoint::of(frame), foresee_catch(&step, frame, self.now.inlined.len()));
        let has_looped = self.now.inlined.last_mut().filter(|_| site.opline().opcode == Opcode::Loop);
        let next = if has_looped.is_some_and(|has_looped| std::mem::replace(has_looped, true)) {
            self.need_native_stack(frame, at)?;
            interpreter::run_frame_from(vm, frame, site.function.loop_anchor(at)).map(|()| Next::Returned)
        } else {
            interpreter::step(vm, frame, at, phase)
        };
        step.needed_frame = vm.frames_needed() != frames_needed;
        step.unusual |= vm.diagnostics_raised() != raised;
        step.outcome = match (next, caught) {
            (Ok(Next::At(next)), _) => self.go_to(frame, next, Phase::Start, Outcome::At(next)),
            (Ok(Next::Entered(callee)), _) => self.enter(callee, &mut step)?,
            (Ok(Next::Returned), _) if self.now.inlined.pop().is_none() => {
                self.steps.push(step);
                return Err(Stop(Ok(End::Return), Resume::Returned(frame)));
            }
            (Ok(Next::Returned), _) => self.go_back(returns_to, Outcome::Returned)?,
            (Err(throw), Some(outcome @ Outcome::Caught { unwound, .. })) => {
                let (catcher, handler) = interpreter::unwind_to_handler(vm, self.now.root, throw)?;
                self.now.inlined.truncate(self.now.inlined.len() - unwound);
                self.go_to(catcher, handler, Phase::Start, outcome)
            }
            (Err(throw), _) => return Err(throw.into()),
        };
        self.steps.push(step);
        Ok(())
    }

    /// How the recording ends, if it does so before `site`.
    fn end_at(&self, site: Site) -> Option<Result<End, Abort>> {
        let (plan, at, opcode) = (&self.now, site.at, site.opline().opcode);
        let returns = matches!(opcode, Opcode::Return | Opcode::ReturnByRef | Opcode::GeneratorReturn);
        let at_join = || plan.stop_at_join && !self.steps.is_empty() && site.function.flow().is_join(at);
        if !plan.inlined.is_empty() || plan.phase != Phase::Start {
            None
        } else if plan.stay_within.as_ref().is_some_and(|oplines| returns || !oplines.contains(&at)) {
            Some(Err(Abort::LeftLoop))
        } else if opcode == Opcode::Loop {
            Some(Ok(End::Loop(at)))
        } else {
            (at_join() || self.steps.len() >= plan.limits.trace_oplines).then_some(Ok(End::Join(at)))
        }
    }

    fn go_to(&mut self, frame: Frame, at: u32, phase: Phase, outcome: Outcome) -> Outcome {
        (self.now.frame, self.now.at, self.now.phase) = (frame, at, phase);
        outcome
    }

    /// Goes on in the caller of a frame that has returned.
    fn go_back(&mut self, to: Option<ReturnPoint>, outcome: Outcome) -> Result<Outcome, Stop> {
        let ReturnPoint { caller, call, phase } = to.expect("only the root can be without a caller");
        let at = caller.user_function().index_of(call);
        if phase != Phase::Start {
            return Ok(self.go_to(caller, at, phase, outcome));
        }
        interpreter::finish_opline(self.vm, caller, at, at + 1)?;
        Ok(self.go_to(caller, at + 1, phase, outcome))
    }

    fn need_native_stack(&self, frame: Frame, at: u32) -> Result<(), Stop> {
        let stop = || Stop(Err(Abort::DeepRecursion), Resume::At(frame, frame.user_function().op(at)));
        if self.vm.has_trace_stack() { Ok(()) } else { Err(stop()) }
    }

    fn enter(&mut self, callee: Frame, call: &mut Step) -> Result<Outcome, Stop> {
        let is_resumed = callee.has_flag(FrameHeader::GENERATOR);
        let entered = Entered {
            function: Pinned::new(callee.function()),
            arguments: callee.argument_count(),
            flags: callee.flags(),
            pause: is_resumed.then(|| callee.generator().pause()),
        };
        call.entered = Some(entered);
        if self.inlines(callee, call) {
            self.now.inlined.push(false);
            return Ok(self.go_to(callee, callee.start().at, Phase::Start, Outcome::Inlined));
        }
        self.need_native_stack(callee, callee.start().at)?;
        let returns_to = ReturnPoint::of(callee);
        interpreter::run_frame(self.vm, callee)?;
        self.go_back(returns_to, call.outcome_of_call())
    }

    fn inlines(&self, callee: Frame, call: &Step) -> bool {
        let (plan, function, depth) = (&self.now, callee.user_function(), self.now.inlined.len());
        let (code, is_resumed) = (&function.code, callee.has_flag(FrameHeader::GENERATOR));
        let callers = std::iter::successors(callee.caller(), |frame| frame.caller()).take(depth + 1);
        let end = |frame: Frame| frame.address() + frame.user_function().frame_slots as usize * size_of::<Value>();
        let has_collector = call.site.opline().opcode == Opcode::DoFcall && call.site.opline().op2 != Operand::Unused;
        // A pipeline may well use one generator function twice.
        let repeats = usize::from(is_resumed || code.oplines.len() <= plan.limits.unrolled_oplines);
        self.steps.len() < plan.limits.trace_oplines
            && depth < plan.limits.inlined_depth
            && code.oplines.len() <= plan.limits.inlined_oplines
            && end(callee) <= end(plan.root) + INLINED_BYTES
            && (!has_collector || call.spread.is_some())
            && !callee.has_flag(FrameHeader::HAS_EXTRAS)
            && !code.has_named_variables
            && call.callee.is_none_or(|callee| !callee.function().has_call_notices)
            && (is_resumed || !code.is_generator && code.oplines.iter().all(|opline| opline.opcode != Opcode::Loop))
            && callers.filter(|caller| std::ptr::eq(caller.function(), callee.function())).count() <= repeats
    }
}

/// Read from a frame's header before the frame ends.
#[derive(Clone, Copy)]
struct ReturnPoint {
    caller: Frame,
    call: *const interpreter::Op,
    phase: Phase,
}

impl ReturnPoint {
    fn of(frame: Frame) -> Option<Self> {
        Some(Self { caller: frame.caller()?, call: frame.caller_op(), phase: frame.phase() })
    }
}
