//! Which suspects cost real time, and what to tell the author about each.
//!
//! The time at stake is the lesser of two things: the samples that the cause could account for, and its count times
//! what one occurrence costs at most. So neither a hot line with a rare habit nor a cheap habit draws advice.

use std::cmp::Reverse;
use std::rc::Rc;

use indexmap::IndexMap;
use minivm_jit::{Abort, Cause, Suspect};
use minivm_runtime::Tag;

use super::profile::Sample;
use super::report::Report;
use super::sampler::{Activity, PERIOD};
use super::sources::Line;

/// Advice needs this many samples at stake, and this share of all.
pub const LEAST_SAMPLES: u32 = 15;
const LEAST_SHARE: f64 = 0.1;
/// A builtin for which there is no better way is the script's real work, unless it is most of the run.
const LEAST_SHARE_OF_BUILTIN: f64 = 0.6;
/// A builtin that searches or copies is at fault only if a call takes this many nanoseconds.
const SLOW_CALL: f64 = 100.0;

pub struct Advice {
    /// For programs.
    pub cause: &'static str,
    pub line: Line,
    pub variable: Option<String>,
    pub count: u64,
    pub samples: u32,
    pub problem: String,
    pub remedy: String,
}

/// Most at stake first, and one for each line.
pub fn weigh(report: &Report) -> Vec<Advice> {
    let suspects = report.tracer.iter().flat_map(|tracer| tracer.suspects());
    let mut alike = IndexMap::<_, Vec<Rc<Suspect>>>::new();
    for suspect in suspects.chain(report.profile.diagnostics.values().cloned()) {
        let Some(line) = report.profile.sources.line_of(suspect.site) else { continue };
        let (builtin, function) = (builtin_of(&suspect.cause), suspect.site.function);
        // A limit holds back a whole function.
        let place = if matches!(suspect.cause, Cause::Limit(_)) { Err(function) } else { Ok(line) };
        alike.entry((place, key(&suspect.cause), builtin)).or_default().push(suspect);
    }
    let mut advice: Vec<_> = alike.into_values().filter_map(|suspects| judge(report, suspects)).collect();
    advice.sort_by_key(|advice| (advice.line, advice.cause == "builtin", Reverse(advice.samples), advice.cause));
    advice.dedup_by_key(|advice| advice.line);
    advice.sort_by_key(|advice| Reverse(advice.samples));
    advice
}

/// `suspects` have one cause and one place.
fn judge(report: &Report, mut suspects: Vec<Rc<Suspect>>) -> Option<Advice> {
    suspects.sort_by_key(|suspect| (Reverse(suspect.count()), suspect.site.at));
    let Suspect { site, cause, variable, .. } = &*suspects[0];
    let (count, line) = (suspects.iter().map(|suspect| suspect.count()).sum(), report.profile.sources.line_of(*site)?);
    let nanoseconds_of_sample = PERIOD.as_nanos() as f64;
    let most = (count as f64 * most_nanoseconds(cause) / nanoseconds_of_sample) as u32;
    let is_real = |samples: u32| samples >= LEAST_SAMPLES && report.share(samples) >= LEAST_SHARE;
    let samples = is_real(most).then(|| most.min(evidence(report, &suspects, line))).filter(|&own| is_real(own))?;
    if let Cause::Builtin(name) = cause {
        let is_slow = f64::from(samples) * nanoseconds_of_sample / count as f64 >= SLOW_CALL;
        (is_slow && (better_way(name).is_some() || report.share(samples) >= LEAST_SHARE_OF_BUILTIN)).then_some(())?;
    }
    let (problem, remedy) = words(cause, variable.as_deref(), &approximately(count));
    Some(Advice { cause: key(cause), line, variable: variable.clone(), count, samples, problem, remedy })
}

fn builtin_of(cause: &Cause) -> Option<&'static str> {
    if let &Cause::Builtin(name) = cause { Some(name) } else { None }
}

fn key(cause: &Cause) -> &'static str {
    match cause {
        Cause::TypeChange(_) => "type-change",
        Cause::Overflow => "overflow",
        Cause::ReferenceInLoop | Cause::NewReference => "reference",
        Cause::Hash => "hash",
        Cause::Copy { .. } => "copy",
        Cause::ManyClasses => "many-classes",
        Cause::ByName => "by-name",
        Cause::Builtin(_) => "builtin",
        Cause::Limit(_) => "jit-limit",
        Cause::Diagnostic(_) => "warning",
    }
}

/// What one occurrence can cost. For the first kinds, that is about a branch that was not predicted.
fn most_nanoseconds(cause: &Cause) -> f64 {
    match cause {
        Cause::TypeChange(_) | Cause::Overflow => 6.0,
        Cause::ManyClasses | Cause::Hash => 12.0,
        Cause::ReferenceInLoop | Cause::NewReference => 25.0,
        Cause::ByName | Cause::Diagnostic(_) => 2000.0,
        // These grow with the data, so only samples can tell.
        Cause::Copy { .. } | Cause::Builtin(_) | Cause::Limit(_) => f64::INFINITY,
    }
}

/// The samples that the suspects could account for.
fn evidence(report: &Report, suspects: &[Rc<Suspect>], line: Line) -> u32 {
    let Suspect { site, cause, .. } = &*suspects[0];
    let is_line = |site| report.profile.sources.line_of(site) == Some(line);
    let is_here = |sample: &Sample| sample.sites().next().is_some_and(is_line);
    let pieces = report.tracer.map(|tracer| tracer.pieces());
    let is_in_detour = |sample: &Sample| {
        let piece = sample.piece.zip(pieces.as_ref()).map(|(index, pieces)| &pieces[index]);
        piece.is_some_and(|piece| !piece.loops && piece.suspects.iter().any(|own| Rc::ptr_eq(own, &suspects[0])))
    };
    report.samples_where(|sample| match cause {
        Cause::TypeChange(_) | Cause::Overflow => is_here(sample) || is_in_detour(sample),
        Cause::Copy { .. } => is_here(sample) && sample.work.is_copy,
        Cause::Builtin(name) => is_here(sample) && sample.work.builtin == Some(name),
        // A mispredicted call shows in its callee, and a warning in its handler.
        Cause::ManyClasses | Cause::Diagnostic(_) => sample.sites().take(2).any(is_line),
        Cause::Limit(_) => {
            sample.work.activity == Activity::Interpreter
                && sample.sites().take(2).any(|own| own.function == site.function)
        }
        _ => is_here(sample) && sample.work.builtin.is_none_or(|_| *cause == Cause::ByName),
    })
}

/// For the builtins that scripts use where they take time in proportion to all that came before.
fn better_way(builtin: &str) -> Option<&'static str> {
    match builtin {
        "in_array" | "array_search" => Some("Keep the values as the keys of an array, and look them up with `isset`."),
        "array_merge" => {
            Some("Append with `[] =`, which does not copy what is there, or merge all the parts once at the end.")
        }
        "array_unshift" => Some("Append with `[] =`, and call `array_reverse` once at the end."),
        _ => None,
    }
}

/// The problem, and the remedy.
fn words(cause: &Cause, variable: Option<&str>, count: &str) -> (String, String) {
    let named = |otherwise: &str| variable.map_or(otherwise.into(), |name| format!("`{name}`"));
    match cause {
        Cause::TypeChange(types) => {
            let [first, other] = types.map(type_name);
            let cast = if types.contains(&Tag::Float) { "(float)" } else { "(int)" };
            (
                format!("{} is sometimes {first} and sometimes {other} here ({count} changes).", named("A value")),
                format!("Give it one type where it is made or read in, as with `{cast}`."),
            )
        }
        Cause::Overflow => (
            format!("Arithmetic on {} overflows here, and gives a float ({count} times).", named("integers")),
            "Keep the operands small with `%` or `&`, or make them floats from the start.".into(),
        ),
        Cause::ReferenceInLoop => (
            format!("{} makes each element a reference here ({count} times).", named("This `foreach`")),
            "Drop the `&`, and write through the key: `$array[$key] = …`.".into(),
        ),
        Cause::NewReference => (
            format!("{} becomes a reference here ({count} times).", named("A value")),
            "Pass or copy it by value, and assign the result back.".into(),
        ),
        Cause::Hash => (
            format!(
                "{} has turned from a list into a hash, so each access here is a search ({count} times).",
                named("An array")
            ),
            "Fill it in the order of its keys, from 0, or start it with `array_fill`.".into(),
        ),
        Cause::Copy { other_owner } => {
            let owner = other_owner.as_deref().unwrap_or("another variable or element");
            (
                format!(
                    "{} is copied on every write here ({count} times), because {owner} shares it.",
                    named("An array")
                ),
                format!(
                    "Unset {} first, or keep only the elements that it needs.",
                    other_owner.as_deref().unwrap_or("that")
                ),
            )
        }
        Cause::ManyClasses => (
            format!(
                "{} has many classes here, so the method is looked up and not inlined ({count} calls).",
                named("The object")
            ),
            "Where classes differ only in data, make them one; or give each class a loop of its own.".into(),
        ),
        Cause::ByName => (
            format!("{} reaches variables by name here ({count} times).", named("This line")),
            "Use plain variables, or the keys of an array.".into(),
        ),
        Cause::Builtin(name) => {
            let on = variable.map_or_else(String::new, |name| format!(" on `{name}`"));
            let remedy = better_way(name).unwrap_or("If its arguments repeat, call it once and keep the result.");
            (format!("The time goes inside `{name}`, called{on} here ({count} times)."), remedy.into())
        }
        Cause::Diagnostic(message) => (
            format!("This line raises \"{message}\" ({count} times), which costs time even when it is not shown."),
            format!("Remove the cause, as by testing {} first with `isset` or `??`.", named("the value")),
        ),
        Cause::Limit(reason @ (Abort::NoExecutableMemory | Abort::UnknownProcessor)) => (
            format!("The JIT cannot compile this: {reason} ({count} attempts)."),
            "It needs x86-64 Linux, and leave to map executable memory.".into(),
        ),
        Cause::Limit(reason) => (
            format!("The JIT has reached a limit here: {reason} ({count} times)."),
            "Split the code into smaller functions, each of which has limits of its own.".into(),
        ),
    }
}

fn type_name(tag: Tag) -> &'static str {
    match tag {
        Tag::Int => "an int",
        Tag::Float => "a float",
        _ => "a string",
    }
}

/// To two digits, since the interpreter's first runs are not counted.
fn approximately(count: u64) -> String {
    let step = 10u64.pow(count.checked_ilog10().unwrap_or(0).saturating_sub(1));
    match (count + step / 2) / step * step {
        rounded @ ..1000 => rounded.to_string(),
        rounded @ ..1_000_000 => format!("{},{:03}", rounded / 1000, rounded % 1000),
        rounded @ ..1_000_000_000 => format!("{} million", rounded as f64 / 1e6),
        rounded => format!("{} billion", rounded as f64 / 1e9),
    }
}

#[test]
fn counts_are_rounded_to_two_digits() {
    let counts = [0, 7, 994, 995, 19_944, 2_140_000, 999_600_000].map(approximately);
    assert_eq!(counts, ["0", "7", "990", "1,000", "20,000", "2.1 million", "1 billion"]);
}
