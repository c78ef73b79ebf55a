//! Which causes cost real time, each added up over all of its lines.

mod habits;
mod wording;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use minivm_jit::{Cause, Suspect};
use minivm_lang::opline::{CodeKind, Opcode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::profile::{Path, Sample};
use super::report::{Report, Table};
use super::sampler::Activity;
use super::sources::Line;

/// Advice needs this many samples at stake.
pub const LEAST_SAMPLES: u32 = 15;

pub struct Advice {
    /// For programs.
    pub cause: &'static str,
    pub is_minivms_fault: bool,
    /// Those that have the cause, with the samples at stake on each, in falling order.
    pub lines: Vec<(Line, u32)>,
    /// If the first line is in a dependency, the user's line that most often led there.
    pub called_from: Option<Line>,
    pub variable: Option<String>,
    pub count: u64,
    pub samples: u32,
    pub problem: String,
    pub remedy: String,
}

enum Kind {
    Habit(Rc<Suspect>),
    GeneralForm(Opcode),
    Interpreted,
    Compiling,
    Loading,
    Collecting,
    /// In this builtin.
    Waiting(Option<String>),
    CostlyCall {
        function: String,
        package: String,
    },
}

/// One cause on one line.
struct Finding {
    kind: Kind,
    line: Line,
    count: u64,
    samples: f64,
    /// Where it was sampled, and how often.
    paths: Vec<(Path, u32)>,
}

impl Kind {
    fn cause(&self) -> Option<&Cause> {
        if let Self::Habit(suspect) = self { Some(&suspect.cause) } else { None }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Habit(suspect) => match suspect.cause {
                Cause::TypeChange(_) => "type-change",
                Cause::Overflow => "overflow",
                Cause::ReferenceInLoop | Cause::NewReference => "reference",
                Cause::Hash => "hash",
                Cause::Copy { .. } => "copy",
                Cause::ManyClasses => "many-classes",
                Cause::ByName => "by-name",
                Cause::Builtin(_) => "builtin",
                Cause::Diagnostic(_) => "warning",
                Cause::Limit(_) => "jit-limit",
                Cause::Exit => "exits",
            },
            Self::GeneralForm(_) => "general-form",
            Self::Interpreted => "interpreted",
            Self::Compiling => "compiling",
            Self::Loading => "loading",
            Self::Collecting => "collecting",
            Self::Waiting(_) => "waiting",
            Self::CostlyCall { .. } => "costly-call",
        }
    }

    /// The findings of one group are added up.
    fn group(&self) -> (&'static str, Option<&'static str>) {
        (self.name(), if let Some(&Cause::Builtin(name)) = self.cause() { Some(name) } else { None })
    }

    fn is_minivms_fault(&self) -> bool {
        matches!(self, Self::GeneralForm(_) | Self::Interpreted | Self::Compiling | Self::Loading)
            || matches!(self.cause(), Some(Cause::Limit(_) | Cause::Exit))
    }

    /// Whether a line that costs enough by itself has words of its own, such as the name of a variable.
    fn stands_alone(&self) -> bool {
        matches!(self, Self::CostlyCall { .. })
            || self.cause().is_some_and(|cause| !matches!(cause, Cause::Diagnostic(_) | Cause::Exit))
    }

    /// The part of the run that has to be at stake. What may be the script's real work needs more.
    fn least_share(&self) -> f64 {
        match (self, self.cause()) {
            (_, Some(Cause::Builtin(name))) if wording::better_way(name).is_none() => 0.6,
            (Self::CostlyCall { .. }, _) => 0.3,
            _ => 0.1,
        }
    }

    fn is_real(&self, report: &Report, samples: f64) -> bool {
        samples >= LEAST_SAMPLES.into() && report.share(samples as u32) >= self.least_share()
    }
}

/// What the script's author can change comes first, and within that the most at stake.
pub fn weigh(report: &Report) -> Vec<Advice> {
    let (mut habits, mut advice) = (habits::find(report), Vec::new());
    // A habit explains the exits and the general forms on its lines, and exits explain the interpreter's time.
    let faults: Vec<_> = habits.extract_if(.., |finding| finding.kind.is_minivms_fault()).collect();
    let builtins: Vec<_> = habits.extract_if(.., |finding| finding.kind.group().1.is_some()).collect();
    let (mut lines, mut paths) = (FxHashSet::default(), FxHashSet::default());
    for mut findings in [habits, builtins, faults, of_activities(report), costly_calls(report)] {
        findings.retain(|own| !lines.contains(&own.line) || matches!(own.kind, Kind::Waiting(_) | Kind::Collecting));
        findings.retain(|own| {
            !matches!(own.kind, Kind::Interpreted) || !own.paths.iter().all(|(path, _)| paths.contains(path))
        });
        for group in groups(report, findings) {
            if !lines.contains(&group[0].line) || !group[0].kind.stands_alone() {
                lines.extend(group.iter().filter(|own| own.kind.cause().is_some()).map(|own| own.line));
                paths.extend(group.iter().flat_map(|own| &own.paths).map(|&(path, _)| path));
                advice.push(advise(report, &group));
            }
        }
    }
    advice.sort_by_key(|advice| (advice.is_minivms_fault, Reverse(advice.samples)));
    advice
}

/// Those that are worth advice, each with its costliest finding first, and the costliest first.
fn groups(report: &Report, mut findings: Vec<Finding>) -> Vec<Vec<Finding>> {
    findings.retain(|finding| finding.samples > 0.0);
    findings.sort_by(|one, other| other.samples.total_cmp(&one.samples).then(one.line.cmp(&other.line)));
    let mut groups = Table::<_, Vec<Finding>>::default();
    for finding in findings {
        let is_alone = finding.kind.stands_alone() && finding.kind.is_real(report, finding.samples);
        if is_alone || !matches!(finding.kind, Kind::CostlyCall { .. }) {
            groups.entry((finding.kind.group(), is_alone.then_some(finding.line))).or_default().push(finding);
        }
    }
    groups
        .into_values()
        .filter(|group| group[0].kind.is_real(report, group.iter().map(|own| own.samples).sum()))
        .collect()
}

fn advise(report: &Report, group: &[Finding]) -> Advice {
    let (Finding { kind, line, paths, .. }, count) = (&group[0], group.iter().map(|own| own.count).sum());
    let mut callers = Table::<Line, u32>::default();
    for &(path, samples) in paths.iter().filter(|_| !report.sources.package(line.file).is_own) {
        report.charged(path).inspect(|&(caller, _)| *callers.entry(caller).or_default() += samples);
    }
    // A line with the same cause and next to nothing at stake, as a notice while loading, is not one to look at.
    let costly = group.iter().filter(|own| own.line == *line || own.samples.round() > 0.0);
    let lines: Vec<_> = costly.map(|own| (own.line, own.samples.round() as u32)).collect();
    let (problem, remedy) = wording::words(kind, count, lines.len());
    Advice {
        cause: kind.name(),
        is_minivms_fault: kind.is_minivms_fault(),
        lines,
        called_from: callers.into_iter().max_by_key(|&(_, samples)| samples).map(|(line, _)| line),
        variable: if let Kind::Habit(suspect) = kind { suspect.variable.clone() } else { None },
        count,
        samples: (group.iter().map(|own| own.samples).sum::<f64>() as u32).min(report.samples),
        problem,
        remedy,
    }
}

/// What the samples show by themselves.
fn of_activities(report: &Report) -> Vec<Finding> {
    let mut findings = Table::<_, Finding>::default();
    for (&Sample { work, path, .. }, &count) in &report.profile.samples {
        let Some(innermost) = report.stack(path).next() else { continue };
        let kind = match (work.activity, innermost.site) {
            _ if work.is_waiting => {
                Kind::Waiting(innermost.site.is_none().then(|| report.name(innermost.function).into()))
            }
            (Activity::GeneralForm, Some(site)) => Kind::GeneralForm(site.opline().opcode),
            (Activity::Interpreter, _) if report.tracer.is_some() => Kind::Interpreted,
            (Activity::Jit, _) => Kind::Compiling,
            (Activity::FrontEnd, _) => Kind::Loading,
            (Activity::Collector, _) => Kind::Collecting,
            _ => continue,
        };
        let Some(line) = report.line_of(path) else { continue };
        let finding = findings.entry((kind.name(), line)).or_insert(Finding {
            kind,
            line,
            count: 0,
            samples: 0.0,
            paths: Vec::new(),
        });
        finding.samples += f64::from(count);
        finding.paths.push((path, count));
    }
    findings.into_values().collect()
}

/// The calls into dependencies that the user's loops make.
fn costly_calls(report: &Report) -> Vec<Finding> {
    let is_in_loop = RefCell::new(FxHashMap::default());
    let is_repeated = |sample: &Sample| {
        let own = report
            .stack(sample.path)
            .filter(|call| call.line.is_some_and(|line| report.sources.package(line.file).is_own));
        let mut sites = own.filter_map(|call| call.site);
        // An included file is no call to take out of a loop.
        let is_include = |function: usize| {
            report.stack(sample.path).any(|call| {
                call.function == function && call.site.is_some_and(|site| site.function.code.kind == CodeKind::Script)
            })
        };
        !sample.work.is_waiting
            && !report.charged(sample.path).and_then(|(_, callee)| callee).is_some_and(is_include)
            && sites.any(|site| *is_in_loop.borrow_mut().entry(site).or_insert_with(|| site.is_in_loop()))
    };
    let finding = |(line, charge): (Line, super::report::Charge)| {
        let start = |function: usize| report.function_list[function].line;
        let mut callees =
            charge.callees.iter().filter_map(|(&function, &samples)| Some((function, start(function)?, samples)));
        let (function, start, samples) = callees.next()?;
        let (function, package) = (report.name(function).into(), report.sources.package(start.file).name.clone());
        let samples = f64::from(samples + callees.map(|(.., samples)| samples).sum::<u32>());
        Some(Finding { kind: Kind::CostlyCall { function, package }, line, count: 0, samples, paths: Vec::new() })
    };
    report.charges_where(is_repeated).into_iter().filter_map(finding).collect()
}
