//! What every form of the report says. All times are counts of samples.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use minivm_jit::{Activation, Tracer};
use minivm_lang::opline::CodeKind;

use super::advice::{self, Advice};
use super::profile::{Profile, Sample};
use super::sampler::Activity;
use super::sources::Line;

#[derive(Clone, Copy, Default)]
pub struct Time {
    /// In the line or the function itself. A line's includes the builtins that it calls.
    pub own: u32,
    /// With all that it calls.
    pub total: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Function {
    pub name: String,
    /// Where it starts, unless it is a builtin.
    pub line: Option<Line>,
}

pub struct Report<'a> {
    pub profile: &'a Profile,
    pub tracer: Option<&'a Tracer>,
    pub seconds: f64,
    pub samples: u32,
    /// Each of these is in order of falling time.
    pub lines: IndexMap<Line, Time>,
    pub functions: IndexMap<Function, Time>,
    pub advice: Vec<Advice>,
}

impl<'a> Report<'a> {
    pub fn new(profile: &'a Profile, tracer: Option<&'a Tracer>, seconds: f64) -> Self {
        let lines = tally(profile, |sample| sample.sites().filter_map(|site| profile.sources.line_of(site)).collect());
        let functions = tally(profile, |sample| sample.stack.iter().map(|&call| function(profile, call)).collect());
        let samples = profile.samples.values().sum();
        let mut report = Self { profile, tracer, seconds, samples, lines, functions, advice: Vec::new() };
        report.advice = advice::weigh(&report);
        report
    }

    pub fn samples_where(&self, is_wanted: impl Fn(&Sample) -> bool) -> u32 {
        self.profile.samples.iter().filter(|(sample, _)| is_wanted(sample)).map(|(_, count)| count).sum()
    }

    pub fn activities(&self) -> [(&'static str, u32); 5] {
        Activity::ALL.map(|(activity, name)| (name, self.samples_where(|sample| sample.work.activity == activity)))
    }

    /// From 0 to 1.
    pub fn share(&self, samples: u32) -> f64 {
        f64::from(samples) / f64::from(self.samples.max(1))
    }

    /// What to say in place of advice.
    pub fn verdict(&self) -> &'static str {
        match self.tracer {
            _ if self.samples < advice::LEAST_SAMPLES => "The run was too short for anything to be worth changing.",
            None => "The JIT is off, and it is what finds most causes. Run with --jit=trace for advice.",
            Some(_) => "Nothing to fix: no line loses much time to a cause that minivm knows.",
        }
    }
}

pub fn function(profile: &Profile, call: Activation) -> Function {
    match call {
        Activation::Builtin(name) => Function { name: name.into(), line: None },
        Activation::Opline(site) => {
            let line = profile.sources.line_of(site).map(|line| Line { number: site.function.code.line, ..line });
            let name = match site.function.code.kind {
                CodeKind::Script => "{main}".into(),
                CodeKind::Closure => "{closure}".into(),
                CodeKind::Initializer => "{constant}".into(),
                _ => String::from_utf8_lossy(&site.function.function().qualified_name()).into(),
            };
            Function { name, line }
        }
    }
}

/// `keys` gives those of a sample, innermost first. A recursion counts once.
fn tally<K: Hash + Eq>(profile: &Profile, keys: impl Fn(&Sample) -> IndexSet<K>) -> IndexMap<K, Time> {
    let mut times = IndexMap::<K, Time>::new();
    for (sample, &count) in &profile.samples {
        for (depth, key) in keys(sample).into_iter().enumerate() {
            let time = times.entry(key).or_default();
            time.own += if depth == 0 { count } else { 0 };
            time.total += count;
        }
    }
    times.sort_by_cached_key(|_, time| Reverse((time.own, time.total)));
    times
}
