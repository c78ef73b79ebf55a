//! What every form of the report says. All times are counts of samples.

use std::cmp::Reverse;
use std::hash::Hash;
use std::time::Instant;

use indexmap::{IndexMap, IndexSet};
use minivm_jit::{Activation, Site, Tracer};
use minivm_lang::opline::CodeKind;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::advice::{self, Advice};
use super::memory::Peak;
use super::packages::Package;
use super::profile::{Path, Profile, Sample};
use super::sampler::Activity;
use super::sources::{Line, Sources};

/// With this share of compiled code and no advice, it is known that nothing holds the script back.
const MOSTLY_COMPILED: f64 = 0.8;

pub type Table<K, V> = IndexMap<K, V, FxBuildHasher>;

#[derive(Clone, Copy)]
pub struct Run {
    pub start: Instant,
    pub is_forked: bool,
    pub is_out_of_memory: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Time {
    /// In the thing itself. A line's and a package's includes the builtins that it calls.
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

/// The last step of a [`Path`].
pub struct Call {
    pub caller: Path,
    /// An index into [`Report::function_list`].
    pub function: usize,
    pub site: Option<Site>,
    pub line: Option<Line>,
    /// The innermost line of the user's own on the path, and the function that it has called there.
    pub charged: Option<(Line, Option<usize>)>,
}

/// What a line of the user's costs, with the dependencies and builtins that it calls.
#[derive(Default)]
pub struct Charge {
    pub samples: u32,
    /// By function, in order of falling time.
    pub callees: Table<usize, u32>,
}

/// A function, as called along one path.
#[derive(Default)]
pub struct Branch {
    pub samples: u32,
    /// The samples of each of its lines, with what they call.
    pub lines: Table<Line, u32>,
    /// By function, in order of falling time.
    pub callees: Table<usize, Branch>,
}

/// The values that one line had made, of those that were alive at the peak.
pub struct Holding {
    pub line: Option<Line>,
    /// The user's line that led there.
    pub charged: Option<Line>,
    pub bytes: u64,
}

pub struct Report<'a> {
    pub profile: &'a Profile,
    pub sources: &'a Sources,
    pub tracer: Option<&'a Tracer>,
    pub run: Run,
    pub seconds: f64,
    pub samples: u32,
    pub peak: Option<Peak>,
    /// As in the profile.
    pub calls: Vec<Call>,
    pub function_list: IndexSet<Function>,
    pub advice: Vec<Advice>,
}

impl<'a> Report<'a> {
    pub fn new(profile: &'a Profile, tracer: Option<&'a Tracer>, run: Run, peak: Option<Peak>) -> Self {
        let (seconds, samples) = (run.start.elapsed().as_secs_f64(), profile.samples.values().sum());
        let (sources, (calls, function_list, advice)) = (&profile.sources, Default::default());
        let mut report = Self { profile, sources, tracer, run, seconds, samples, peak, calls, function_list, advice };
        report.describe_calls();
        report.advice = advice::weigh(&report);
        report
    }

    fn describe_calls(&mut self) {
        let mut known = FxHashMap::default();
        for &(caller, activation) in &self.profile.calls {
            let site = activation.site();
            let start = site.map_or(activation, |site| Activation::Opline(Site { at: 0, ..site }));
            let new = || self.function_list.insert_full(function(self.sources, start)).0;
            let (function, line) =
                (*known.entry(start).or_insert_with(new), site.and_then(|site| self.sources.line_of(site)));
            let own = line.filter(|line| self.sources.package(line.file).is_own).map(|line| (line, None));
            let outer = caller.and_then(|caller| self.calls[caller].charged);
            let charged = own.or(outer.map(|(line, callee)| (line, callee.or(Some(function)))));
            self.calls.push(Call { caller, function, site, line, charged });
        }
    }

    /// Innermost first.
    pub fn stack(&self, path: Path) -> impl Iterator<Item = &Call> {
        let call = |path: Path| path.map(|index| &self.calls[index]);
        std::iter::successors(call(path), move |callee| call(callee.caller))
    }

    pub fn line_of(&self, path: Path) -> Option<Line> {
        self.stack(path).find_map(|call| call.line)
    }

    pub fn charged(&self, path: Path) -> Option<(Line, Option<usize>)> {
        self.calls[path?].charged
    }

    pub fn name(&self, function: usize) -> &str {
        &self.function_list[function].name
    }

    pub fn samples_where(&self, is_wanted: impl Fn(&Sample) -> bool) -> u32 {
        self.profile.samples.iter().filter(|(sample, _)| is_wanted(sample)).map(|(_, count)| count).sum()
    }

    /// From 0 to 1.
    pub fn share(&self, samples: u32) -> f64 {
        f64::from(samples) / f64::from(self.samples.max(1))
    }

    /// The samples that `is_wanted` takes, by what minivm was doing.
    pub fn activities_where(&self, is_wanted: impl Fn(&Sample) -> bool) -> [(&'static str, u32); 5] {
        use Activity::*;
        let kinds: [(_, &[_]); 5] = [
            ("compiled code", &[CompiledCode]),
            ("interpreter", &[Interpreter, GeneralForm, Exit]),
            ("builtins", &[Builtin]),
            ("compiler", &[FrontEnd, Jit]),
            ("collector", &[Collector]),
        ];
        kinds.map(|(name, own)| {
            (name, self.samples_where(|sample| own.contains(&sample.work.activity) && is_wanted(sample)))
        })
    }

    /// With waiting as one of them.
    pub fn activities(&self) -> Vec<(&'static str, u32)> {
        let waiting = ("waiting", self.samples_where(|sample| sample.work.is_waiting));
        self.activities_where(|sample| !sample.work.is_waiting).into_iter().chain([waiting]).collect()
    }

    /// `key` gives that of a call, if it has one. A recursion counts once.
    fn tally<K: Hash + Eq>(&self, key: impl Fn(&Call) -> Option<K>) -> Table<K, Time> {
        let mut times = Table::<K, (Time, Option<usize>)>::default();
        for (index, (sample, &count)) in self.profile.samples.iter().enumerate() {
            for (depth, key) in self.stack(sample.path).filter_map(&key).enumerate() {
                let (time, counted) = times.entry(key).or_default();
                time.own += if depth == 0 { count } else { 0 };
                time.total += if counted.replace(index) == Some(index) { 0 } else { count };
            }
        }
        times.sort_by_key(|_, (time, _)| Reverse((time.own, time.total)));
        times.into_iter().map(|(key, (time, _))| (key, time)).collect()
    }

    /// This and the tables that follow are in order of falling cost.
    pub fn lines(&self) -> Table<Line, Time> {
        self.tally(|call| call.line)
    }

    pub fn functions(&self) -> Table<usize, Time> {
        self.tally(|call| Some(call.function))
    }

    pub fn packages(&self) -> Table<&'a Package, Time> {
        self.tally(|call| call.line.map(|line| self.sources.package(line.file)))
    }

    pub fn charges_where(&self, is_wanted: impl Fn(&Sample) -> bool) -> Table<Line, Charge> {
        let mut charges = Table::<Line, Charge>::default();
        for (sample, &count) in self.profile.samples.iter().filter(|(sample, _)| is_wanted(sample)) {
            let Some((line, callee)) = self.charged(sample.path) else { continue };
            let charge = charges.entry(line).or_default();
            charge.samples += count;
            callee.inspect(|&callee| *charge.callees.entry(callee).or_default() += count);
        }
        charges.values_mut().for_each(|charge| charge.callees.sort_by_key(|_, &samples| Reverse(samples)));
        charges.sort_by_key(|_, charge| Reverse(charge.samples));
        charges
    }

    pub fn holdings(&self) -> Vec<Holding> {
        let mut sums = Table::<_, u64>::default();
        for (&path, bytes) in self.peak.iter().flat_map(|peak| &peak.by_path) {
            *sums.entry((self.line_of(path), self.charged(path).map(|(line, _)| line))).or_default() += bytes;
        }
        sums.sort_by_key(|&lines, &bytes| (Reverse(bytes), lines));
        sums.into_iter().map(|((line, charged), bytes)| Holding { line, charged, bytes }).collect()
    }

    /// The root, whose callees are the outermost calls.
    pub fn tree(&self) -> Branch {
        let mut root = Branch::default();
        for (sample, &count) in &self.profile.samples {
            root.samples += count;
            self.stack(sample.path).collect::<Vec<_>>().into_iter().rfold(&mut root, |caller, call| {
                let branch = caller.callees.entry(call.function).or_default();
                branch.samples += count;
                call.line.inspect(|&line| *branch.lines.entry(line).or_default() += count);
                branch
            });
        }
        root.sort();
        root
    }

    /// What to say in place of advice.
    pub fn verdict(&self) -> &'static str {
        let compiled = self.samples_where(|sample| sample.work.activity == Activity::CompiledCode);
        match self.tracer {
            _ if self.samples < advice::LEAST_SAMPLES => "The run was too short to tell where its time went.",
            None => "The JIT is off, and it is what finds most causes. Run with --jit=trace for advice.",
            Some(_) if self.share(compiled) >= MOSTLY_COMPILED => {
                "Nothing to fix in how it runs: it is compiled, and has no costly habit that minivm knows."
            }
            Some(_) => "No cause that minivm knows takes a tenth of the run. Make the costly calls above less often.",
        }
    }
}

impl Branch {
    fn sort(&mut self) {
        self.lines.sort_by_key(|_, &samples| Reverse(samples));
        self.callees.sort_by_key(|_, callee| Reverse(callee.samples));
        self.callees.values_mut().for_each(Self::sort);
    }
}

fn function(sources: &Sources, call: Activation) -> Function {
    match call {
        Activation::Builtin(name) => Function { name: name.into(), line: None },
        Activation::Opline(site) => {
            let line = sources.line_of(site).map(|line| Line { number: site.function.code.line, ..line });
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
