//! Turns the sampler's notes into counted call paths, and counts diagnostics.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use minivm_jit::{Activation, Piece, Pinned, Site, Suspect};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::sampler::{Activity, DEPTH, Note, Place, Sampler, Sighting, Work};
use super::sources::Sources;

/// Stands at the root of a path in place of the calls that were too far out to be kept.
pub const OUTER_CALLS: &str = "{outer calls}";

/// The index of the innermost call in [`Profile::calls`], unless no PHP code was running.
pub type Path = Option<usize>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sample {
    pub work: Work,
    /// An index into the JIT's pieces.
    pub piece: Option<usize>,
    pub path: Path,
}

/// What it takes to read notes.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub sampler: &'a Sampler,
    pub pieces: &'a [Piece],
    /// The stack at the first poll since the sightings that have none of their own, innermost first.
    pub now: &'a [Activation],
}

#[derive(Default)]
pub struct Profile {
    /// Each with the path of its caller, which comes before it.
    pub calls: IndexSet<(Path, Activation), FxBuildHasher>,
    pub samples: IndexMap<Sample, u32, FxBuildHasher>,
    pub sources: Sources,
    pub diagnostics: FxHashMap<Site, Rc<Suspect>>,
    last_sample: Option<usize>,
    /// Outermost first. The next path mostly starts the same way.
    last_path: Vec<(Activation, usize)>,
    /// The functions that have been seen running, by the address of their first op.
    functions: BTreeMap<usize, Pinned>,
}

impl Profile {
    pub fn forget_costs(&mut self) {
        (self.samples, self.diagnostics, self.last_sample) = Default::default();
    }

    pub fn add_diagnostic(&mut self, site: Site, message: &[u8]) {
        self.diagnostics.entry(site).or_insert_with(|| Rc::new(Suspect::of_diagnostic(site, message))).add_one();
    }

    pub fn add_ticks(&mut self, setting: Setting) {
        for site in setting.now.iter().take(2).filter_map(|call| call.site()) {
            self.functions.insert(site.function.op(0) as usize, site.function);
        }
        let mut callers = Vec::new();
        for note in setting.sampler.drain() {
            match note {
                Note::Caller(caller) => callers.push(caller),
                Note::Sighting(sighting) => {
                    let sample = self.place(sighting, callers.drain(..), setting);
                    let entry = self.samples.entry(sample);
                    self.last_sample = Some(entry.index());
                    *entry.or_default() += 1;
                }
                Note::Repeat(times) => self.last_sample.into_iter().for_each(|last| self.samples[last] += times),
            }
        }
    }

    /// The path of the one sighting in `notes`.
    pub fn path_of(&mut self, mut notes: Vec<Note>, setting: Setting) -> Path {
        let Note::Sighting(sighting) = notes.pop()? else { return None };
        let callers =
            notes.into_iter().filter_map(|note| if let Note::Caller(call) = note { Some(call) } else { None });
        self.place(sighting, callers, setting).path
    }

    fn place(
        &mut self,
        Sighting { work, builtin, place }: Sighting,
        callers: impl Iterator<Item = Activation>,
        Setting { sampler, pieces, now }: Setting,
    ) -> Sample {
        let (piece, mut stack) = match place {
            Place::InTrace(address) => {
                let piece = pieces.partition_point(|piece| piece.addresses.start <= address).checked_sub(1);
                let inlined = piece.into_iter().flat_map(|piece| pieces[piece].sites_at(address));
                (piece, inlined.map(Activation::Opline).chain(callers).collect())
            }
            Place::Elsewhere(ops) => {
                let is_in_handler = matches!(work.activity, Activity::Interpreter | Activity::Builtin);
                let running = ops.iter().filter(|_| is_in_handler).find_map(|&op| self.site_of(op));
                (None, rewound(now, running))
            }
        };
        if let Some(name) = builtin.and_then(|address| name_as_written(sampler.builtins_at(address), &stack)) {
            stack.insert(0, Activation::Builtin(name));
        }
        if stack.len() >= DEPTH {
            stack.push(Activation::Builtin(OUTER_CALLS));
        }
        Sample { work, piece, path: self.intern(&stack) }
    }

    fn intern(&mut self, stack: &[Activation]) -> Path {
        let shared = self.last_path.iter().zip(stack.iter().rev()).take_while(|((old, _), new)| old == *new).count();
        self.last_path.truncate(shared);
        for &call in stack.iter().rev().skip(shared) {
            let caller = self.last_path.last().map(|&(_, index)| index);
            self.last_path.push((call, self.calls.insert_full((caller, call)).0));
        }
        self.last_path.last().map(|&(_, index)| index)
    }

    fn site_of(&self, op: usize) -> Option<Site> {
        Site::of_op(*self.functions.range(..=op).next_back()?.1, op)
    }
}

/// The stack as it probably was when `running` was, given that it is `now` a few oplines later.
fn rewound(now: &[Activation], running: Option<Site>) -> Vec<Activation> {
    let Some(running) = running else { return now.into() };
    let is_same = |call: &Activation| call.site().is_some_and(|site| site.function == running.function);
    // Since then, it may have called a function or returned.
    let outer = now.iter().take(2).position(is_same).map_or(now, |own| &now[own + 1..]);
    [&[Activation::Opline(running)], outer].concat()
}

/// Which of `names` the script has called, unless the stack ends in it already.
fn name_as_written(names: impl Iterator<Item = &'static str> + Clone, stack: &[Activation]) -> Option<&'static str> {
    let site = match stack.first() {
        Some(&Activation::Builtin(innermost)) if names.clone().any(|name| name == innermost) => return None,
        innermost => innermost.and_then(|call| call.site()).filter(|_| names.clone().nth(1).is_some()),
    };
    let earlier = site.into_iter().flat_map(|site| (0..=site.at).rev().map(move |at| Site { at, ..site }));
    let mut written =
        earlier.flat_map(|site| [site.opline().op1, site.opline().op2].map(|own| site.literal(own))).flatten();
    let last_word = |name: &str| name.rsplit(['\\', ':']).next().unwrap_or_default().to_ascii_lowercase();
    written
        .find_map(|word| names.clone().find(|name| last_word(name) == last_word(&word)))
        .or_else(|| names.clone().next())
}
