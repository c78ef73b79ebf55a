//! After an exit: what the profile learns from it, when it grows a side trace, and when its region is compiled again.

use std::rc::Rc;

use minivm_runtime::interpreter::{self, Next, Phase};
use minivm_runtime::{Frame, Resume, Slot, Throw, ThrowKind, interrupt};

use super::tracer::Tracer;
use super::units::{Unit, Version};
use crate::build::Snapshot;
use crate::ir::ExitKind;
use crate::limits::{self, SAMPLES};
use crate::record;
use crate::record::Cause;
use crate::site::Site;
use crate::stats::Abort;

/// Times that a guard fails with nothing new for the profile, before that counts as unexplained.
const FAILURES_TO_EXPLAIN: u32 = 4;

impl Tracer {
    #[inline(never)]
    pub(super) fn after_exit(&self) -> Resume {
        let (unit, index) = self.last_exit.take().expect("the code took an exit");
        if let Some(resume) = self.interruption.take() {
            return resume;
        }
        self.stats.borrow_mut().exits_taken += 1;
        let (vm, kind, snapshot) = (self.vm(), unit.exits[index].kind, unit.snapshot(index));
        let (frame, op) = vm.position();
        let (frame, site) = (frame.expect("the exit set the position"), snapshot.resume);
        if let Some(suspects) = &self.profiler.suspects {
            suspects.note(Site { at: snapshot.unfinished.unwrap_or(site.at), ..site }, Cause::Exit);
        }
        if kind == ExitKind::Interrupt {
            vm.take_in_slack(frame);
        }
        match (kind, snapshot.unfinished.filter(|_| interrupt::is_pending())) {
            (ExitKind::Unwinding, _) => {
                // SAFETY: the exit has left the frame as the interpreter expects it at that opline.
                let exception = unsafe { frame.take(Slot::RESULT.plus(site.function.frame_slots)) }.into_object();
                Resume::Threw(interpreter::after_destructors(
                    vm,
                    ThrowKind::Object(exception.expect("it was thrown")).into(),
                ))
            }
            // A later phase starts by polling.
            (_, Some(at)) if snapshot.phase == Phase::Start => {
                // SAFETY: the exit has left the frame as the interpreter expects it at that opline.
                unsafe { interpreter::finish_opline(vm, frame, at, site.at) }
                    .map_or_else(Resume::Threw, |()| Resume::At(frame, op))
            }
            (ExitKind::Guard | ExitKind::Guess | ExitKind::Unbuilt | ExitKind::Departure, None) => {
                self.miss(frame, &unit, index)
            }
            (ExitKind::Hot, _) => {
                if unit.version.deferred_calls.get() == 0 {
                    self.with_root(unit.version.site, |root| root.is_very_hot = true);
                    unit.version.deferred_calls.set(limits::PASSES_WHILE_QUEUED);
                }
                self.improve(&unit.version);
                self.interpret(frame, snapshot, false)
            }
            _ => self.interpret(frame, snapshot, false),
        }
    }

    /// Goes on in the interpreter. Unless it `steps`, an opline's first phase is left to its own handler.
    fn interpret(&self, frame: Frame, snapshot: &Snapshot, steps: bool) -> Resume {
        let (at, phase) = (snapshot.resume.at, snapshot.phase);
        resume_after(
            frame,
            if steps || phase != Phase::Start {
                // SAFETY: the exit has left the frame as the interpreter expects it at that opline.
                unsafe { interpreter::step(self.vm(), frame, at, phase) }
            } else {
                Ok(Next::At(at))
            },
        )
    }

    fn miss(&self, frame: Frame, unit: &Rc<Unit>, index: usize) -> Resume {
        let (kind, snapshot, version) = (unit.exits[index].kind, unit.snapshot(index), &unit.version);
        let count = unit.exits[index].count.get().saturating_add(1);
        unit.exits[index].count.set(count);
        if count.is_multiple_of(limits::PASSES_WHILE_QUEUED) {
            self.install_finished();
        }
        // What encloses a loop gets hot as often as the loop is left, and then the exit is no longer taken.
        let hot = self.options.hot.unwrap_or(limits::HOT_EXIT).saturating_add(if kind == ExitKind::Departure {
            2 * self.hot_anchor()
        } else {
            0
        });
        if count >= hot && version.side_traces.get() >= self.limits.side_traces {
            self.note_too_many_side_traces(snapshot, count == hot);
        } else if count == hot && !version.is_retired.get() && !self.with_root(version.site, |root| root.is_queued) {
            return self.grow_side_trace(frame, unit, index);
        }
        let has_failed = matches!(kind, ExitKind::Guard | ExitKind::Guess);
        let resume =
            if (has_failed || snapshot.phase != Phase::Start) && (count <= SAMPLES.into() || count.is_power_of_two()) {
                // SAFETY: the exit has left the frame as the interpreter expects it at that opline.
                let (next, _) =
                    unsafe { self.profiler.sample(self.vm(), frame, snapshot.resume.at, snapshot.phase, false) };
                self.explain(unit, index, count >= FAILURES_TO_EXPLAIN);
                resume_after(frame, next)
            } else {
                // At a loop's head, the handler would enter the same code again.
                self.interpret(frame, snapshot, kind == ExitKind::Guess)
            };
        if kind != ExitKind::Departure && version.misses.replace(version.misses.get().wrapping_sub(1)) == 1 {
            self.improve(version);
        }
        resume
    }

    /// If a check `keeps_failing` and the profile has not learned why, notes that.
    fn explain(&self, unit: &Unit, index: usize, keeps_failing: bool) {
        let (kind, site) = (unit.exits[index].kind, unit.snapshot(index).resume);
        if keeps_failing && !self.profiler.has_learned_since(site, unit.built_at) {
            self.profiler.amend(site, |note| {
                note.is_unexplained |= kind == ExitKind::Guard;
                note.has_wrong_guess |= kind == ExitKind::Guess;
            });
        }
    }

    fn note_too_many_side_traces(&self, snapshot: &Snapshot, is_first: bool) {
        *self.stats.borrow_mut().aborts.entry(Abort::TooManySideTraces).or_default() += u32::from(is_first);
        self.profiler
            .suspects
            .iter()
            .for_each(|suspects| suspects.note(snapshot.resume, Cause::Limit(Abort::TooManySideTraces)));
    }

    fn grow_side_trace(&self, frame: Frame, unit: &Rc<Unit>, index: usize) -> Resume {
        let (snapshot, era) = (unit.snapshot(index), self.era.get());
        let start = (snapshot.resume.at, snapshot.phase);
        let (recording, resume) =
            // SAFETY: the exit has left the frame as the interpreter expects it at that opline.
            unsafe { record::record(self.vm(), &self.profiler, self.limits, (frame, snapshot.frames.len()), start) };
        if era == self.era.get() && !unit.version.is_retired.get() {
            self.explain(unit, index, true);
            self.compile_side_trace(unit, index, &recording);
        }
        resume
    }

    /// The version's count of misses has run out.
    fn improve(&self, version: &Rc<Version>) {
        self.install_finished();
        version.misses.set(if version.may_improve { limits::PASSES_WHILE_QUEUED } else { u32::MAX });
        if version.may_improve && !version.is_retired.get() {
            let recording =
                self.with_root(version.site, |root| (!root.is_queued).then(|| std::mem::take(&mut root.recording)));
            recording.into_iter().for_each(|recording| self.compile_root(version.site, recording));
        }
    }
}

fn resume_after(frame: Frame, next: Result<Next, Throw>) -> Resume {
    match next {
        Ok(Next::At(at)) => Resume::At(frame, frame.user_function().op(at)),
        Ok(Next::Entered(callee)) => Resume::At(callee, callee.user_function().op(callee.start().at)),
        Ok(Next::Returned) => Resume::Returned(frame),
        Err(throw) => Resume::Threw(throw),
    }
}
