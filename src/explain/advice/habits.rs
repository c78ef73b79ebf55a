//! What the JIT suspects, weighed against the samples.
//!
//! The time at stake is the lesser of two things: the samples that the cause could account for, and its count times
//! what one occurrence costs at most. So neither a hot line with a rare habit nor a cheap habit draws advice.

use std::cmp::Reverse;
use std::rc::Rc;

use minivm_jit::{Cause, Pinned, Suspect};
use minivm_lang::opline::Opcode;

use super::super::profile::Sample;
use super::super::report::{Report, Table};
use super::super::sampler::{Activity, PERIOD};
use super::super::sources::Line;
use super::{Finding, Kind};

/// A builtin that searches or copies is at fault only if a call takes this many nanoseconds.
const SLOW_CALL: f64 = 100.0;

type Counted<'a> = (&'a Sample, u32);

/// The samples, by where a cause could show in them.
#[derive(Default)]
struct Evidence<'a> {
    /// By each line on the stack, with how many lines are further in.
    by_line: Table<Line, Vec<(Counted<'a>, usize)>>,
    /// Those outside compiled code, by each of the two innermost functions.
    interpreted: Table<Pinned, Vec<Counted<'a>>>,
}

impl<'a> Evidence<'a> {
    fn new(report: &'a Report, is_suspected: impl Fn(Line) -> bool) -> Self {
        let mut evidence = Self::default();
        for (sample, &count) in report.profile.samples.iter().filter(|(sample, _)| !sample.work.is_waiting) {
            let lines = report.stack(sample.path).filter_map(|call| call.line).enumerate();
            for (depth, line) in lines.filter(|&(_, line)| is_suspected(line)) {
                let known = evidence.by_line.entry(line).or_default();
                let is_new = known.last().is_none_or(|((last, _), _)| *last != sample);
                known.extend(is_new.then_some(((sample, count), depth)));
            }
            if matches!(sample.work.activity, Activity::Interpreter | Activity::Exit) {
                let mut functions: Vec<_> =
                    report.stack(sample.path).filter_map(|call| Some(call.site?.function)).take(2).collect();
                functions.dedup();
                functions
                    .into_iter()
                    .for_each(|own| evidence.interpreted.entry(own).or_default().push((sample, count)));
            }
        }
        evidence
    }

    /// The samples that `suspect`, which is on `line`, could account for.
    fn of(&self, report: &Report, suspect: &Suspect, line: Line) -> Vec<Counted<'a>> {
        let innermost = |sample: &Sample| report.stack(sample.path).next().map(|call| report.name(call.function));
        let is_in_warning = |sample: &Sample| {
            let mut inward = report.stack(sample.path).zip(report.stack(sample.path).skip(1));
            let is_direct = suspect.site.opline().opcode != Opcode::DoFcall;
            inward.any(|(callee, call)| call.site == Some(suspect.site) && (is_direct || callee.site.is_none()))
        };
        let is_evidence = |sample: &Sample, depth: usize| match &suspect.cause {
            Cause::Copy { .. } => depth == 0 && sample.work.is_copy,
            Cause::Builtin(name) => depth == 0 && innermost(sample) == Some(name),
            // A mispredicted call shows in its callee, and a warning in its handler.
            Cause::ManyClasses => depth <= 1,
            Cause::Diagnostic(_) => depth == 0 || is_in_warning(sample),
            cause => depth == 0 && (sample.work.activity != Activity::Builtin || *cause == Cause::ByName),
        };
        if let Cause::Limit(_) | Cause::Exit = suspect.cause {
            return self.interpreted.get(&suspect.site.function).cloned().unwrap_or_default();
        }
        let on_line = self.by_line.get(&line).into_iter().flatten();
        on_line.filter(|&&((sample, _), depth)| is_evidence(sample, depth)).map(|&(counted, _)| counted).collect()
    }
}

pub fn find(report: &Report) -> Vec<Finding> {
    let suspects = report.tracer.iter().flat_map(|tracer| tracer.suspects());
    let mut alike = Table::<_, Vec<(Rc<Suspect>, Line)>>::default();
    for suspect in suspects.chain(report.profile.diagnostics.values().cloned()).filter(|suspect| suspect.count() > 0) {
        let Some(line) = report.sources.line_of(suspect.site) else { continue };
        // What follows from a limit or an exit shows in all of a function.
        let place =
            if matches!(suspect.cause, Cause::Limit(_) | Cause::Exit) { Err(suspect.site.function) } else { Ok(line) };
        alike.entry((place, Kind::Habit(suspect.clone()).group())).or_default().push((suspect, line));
    }
    let lines: rustc_hash::FxHashSet<_> = alike.keys().filter_map(|(place, _)| place.ok()).collect();
    let evidence = Evidence::new(report, |line| lines.contains(&line));
    alike.into_values().filter_map(|suspects| judge(report, &evidence, &suspects)).collect()
}

/// `suspects` have one cause and one place.
fn judge(report: &Report, evidence: &Evidence, suspects: &[(Rc<Suspect>, Line)]) -> Option<Finding> {
    let (suspect, line) = suspects.iter().min_by_key(|(suspect, _)| (Reverse(suspect.count()), suspect.site.at))?;
    let (count, mut counted) =
        (suspects.iter().map(|(suspect, _)| suspect.count()).sum(), evidence.of(report, suspect, *line));
    if matches!(suspect.cause, Cause::TypeChange(_) | Cause::Overflow) {
        counted.extend(in_detours(report, suspect).filter(|(sample, _)| report.line_of(sample.path) != Some(*line)));
    }
    let (sampled, nanoseconds) =
        (counted.iter().map(|&(_, count)| f64::from(count)).sum::<f64>(), PERIOD.as_nanos() as f64);
    let is_handled = counted.iter().any(|(sample, _)| report.line_of(sample.path) != Some(*line));
    let samples = sampled.min(count as f64 * most_nanoseconds(&suspect.cause, is_handled) / nanoseconds);
    let is_quick = matches!(suspect.cause, Cause::Builtin(_)) && samples * nanoseconds / (count as f64) < SLOW_CALL;
    let paths = counted.into_iter().map(|(sample, count)| (sample.path, count)).collect();
    (!is_quick).then(|| Finding { kind: Kind::Habit(suspect.clone()), line: *line, count, samples, paths })
}

/// The samples of the side traces that `suspect` has led to.
fn in_detours<'a>(report: &'a Report, suspect: &'a Rc<Suspect>) -> impl Iterator<Item = Counted<'a>> {
    let pieces = report.tracer.map(|tracer| tracer.pieces());
    report.profile.samples.iter().map(|(sample, &count)| (sample, count)).filter(move |(sample, _)| {
        let piece = sample.piece.zip(pieces.as_ref()).map(|(index, pieces)| &pieces[index]);
        piece.is_some_and(|piece| !piece.loops && piece.suspects.iter().any(|own| Rc::ptr_eq(own, suspect)))
    })
}

/// What one occurrence can cost. For the first kinds, that is about a branch that was not predicted.
fn most_nanoseconds(cause: &Cause, is_handled: bool) -> f64 {
    match cause {
        Cause::TypeChange(_) | Cause::Overflow => 6.0,
        Cause::ManyClasses | Cause::Hash => 12.0,
        Cause::ReferenceInLoop | Cause::NewReference => 25.0,
        Cause::Exit => 500.0,
        Cause::Diagnostic(_) if is_handled => 100_000.0,
        Cause::ByName | Cause::Diagnostic(_) => 2000.0,
        // These grow with the data, so only samples can tell.
        Cause::Copy { .. } | Cause::Builtin(_) | Cause::Limit(_) => f64::INFINITY,
    }
}
