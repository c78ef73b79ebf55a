//! Recording one path: a sample of each opline from a loop's head or an exit, up to the next loop head or the frame's end.
//!
//! The recorder follows calls of small functions without loops, and runs any other call to its end. A region takes from a
//! recording only what is likely, so it may stop anywhere.

use std::fmt;

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::interpreter::{self, Next, Phase};
use minivm_runtime::{Frame, FrameHeader, Resume, Throw, Vm};

use super::{Profiler, Profiles, Step};
use crate::limits::Limits;
use crate::site::{Pinned, Site};

pub struct Recorded {
    pub site: Site,
    /// How many frames lie between its own and the root.
    pub depth: usize,
    pub step: Step,
    pub likeness: u64,
}

#[derive(Default)]
pub struct Recording(pub Vec<Recorded>);

/// Runs the script on from opline `at` of `frame`, which is `depth` calls above the root. Says where the interpreter takes
/// over.
///
/// # Safety
/// The frame is the innermost, and has come to that opline.
#[inline(never)]
pub unsafe fn record(
    vm: &Vm,
    profiler: &Profiler,
    limits: &Limits,
    (frame, depth): (Frame, usize),
    (at, phase): (u32, Phase),
) -> (Recording, Resume) {
    let mut recorder = Recorder { vm, profiler, limits, frame, depth, at, phase, recording: Recording::default() };
    loop {
        match recorder.advance() {
            Ok(None) => {}
            Ok(Some(resume)) => return (recorder.recording, resume),
            Err(throw) => return (recorder.recording, Resume::Threw(throw)),
        }
    }
}

struct Recorder<'a> {
    vm: &'a Vm,
    profiler: &'a Profiler,
    limits: &'a Limits,
    frame: Frame,
    depth: usize,
    at: u32,
    phase: Phase,
    recording: Recording,
}

impl Recorder<'_> {
    /// Takes one step, or else says where to go on.
    fn advance(&mut self) -> Result<Option<Resume>, Throw> {
        let Self { vm, frame, at, phase, depth, .. } = *self;
        // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
        let site = Site { function: unsafe { Pinned::new(frame.function()) }, at };
        let is_in_generator = depth > 0 && frame.has_flag(FrameHeader::GENERATOR);
        let is_at_loop = site.opline().opcode == Opcode::Loop && !is_in_generator && !self.recording.0.is_empty();
        if phase == Phase::Start && (is_at_loop || self.recording.0.len() >= self.limits.trace_oplines) {
            return Ok(Some(Resume::At(frame, site.function.op(at))));
        }
        let returns_to = ReturnPoint::of(frame);
        // SAFETY: the recorder follows the interpreter, so the frame is where it says.
        let (next, step) = unsafe { self.profiler.sample(vm, frame, at, phase, true) };
        self.recording.0.push(Recorded { site, depth, likeness: step.likeness(site), step });
        match next? {
            Next::At(next) => (self.at, self.phase) = (next, Phase::Start),
            Next::Returned if depth == 0 => return Ok(Some(Resume::Returned(frame))),
            Next::Returned => {
                self.depth -= 1;
                self.go_back(returns_to)?;
            }
            Next::Entered(callee) if self.follows(callee) => {
                (self.frame, self.depth, self.at, self.phase) = (callee, depth + 1, callee.start().at, Phase::Start);
            }
            Next::Entered(callee) if !vm.has_trace_stack() => {
                return Ok(Some(Resume::At(callee, callee.user_function().op(callee.start().at))));
            }
            Next::Entered(callee) => {
                let returns_to = ReturnPoint::of(callee);
                // SAFETY: the recorder follows the interpreter, so the frame is where it says.
                unsafe { interpreter::run_frame(vm, callee) }?;
                self.go_back(returns_to)?;
            }
        }
        Ok(None)
    }

    /// Goes on in the caller of a frame that has returned.
    fn go_back(&mut self, to: Option<ReturnPoint>) -> Result<(), Throw> {
        let ReturnPoint { caller, call, phase } = to.expect("only the root can be without a caller");
        (self.frame, self.at, self.phase) = (caller, caller.user_function().index_of(call), phase);
        if phase == Phase::Start {
            // SAFETY: the recorder follows the interpreter, so the frame is where it says.
            unsafe { interpreter::finish_opline(self.vm, caller, self.at, self.at + 1) }?;
            self.at += 1;
        }
        Ok(())
    }

    fn follows(&self, callee: Frame) -> bool {
        let oplines = &callee.user_function().code.oplines;
        self.depth < self.limits.inlined_depth
            && oplines.len() <= self.limits.inlined_oplines as usize
            && (callee.has_flag(FrameHeader::GENERATOR) || oplines.iter().all(|opline| opline.opcode != Opcode::Loop))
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

impl Step {
    /// The types that it met, for people.
    pub fn describe(&self, site: Site) -> String {
        let opline = site.opline();
        let operands = [(opline.op1, self.op1), (opline.op2, self.op2)].into_iter();
        let variables = operands.filter(|(operand, _)| matches!(operand, Operand::Cv(_) | Operand::Tmp(_)));
        let seen = variables.map(|(_, seen)| seen).chain(self.levels.iter().map(|level| level.element));
        seen.map(|seen| seen.to_string()).collect::<Vec<_>>().join(", ")
    }
}

impl Recording {
    /// Keeps only what the profile may lack: the cases at oplines that have many, and the calls that lead to those.
    pub fn trim(&mut self, profiles: &Profiles) {
        let has_many = |Site { function, at }| profiles.of(function).is_some_and(|profile| profile.note(at).has_many);
        let last = self.0.iter().rposition(|recorded| has_many(recorded.site));
        self.0.truncate(last.map_or(0, |last| last + 1));
        self.0.retain(|recorded| recorded.step.entered.is_some() || has_many(recorded.site));
        self.0.shrink_to_fit();
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Recorded { site, depth, step, .. } in &self.0 {
            let phase = if step.phase == Phase::Start { String::new() } else { format!("({:?}) ", step.phase) };
            let text = format!("{}{phase}{}", "  ".repeat(*depth), site.function.code.describe(site.at));
            let line = format!("  line {:<4} {:04} {text:<44} {}", site.line(), site.at, step.describe(*site));
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
