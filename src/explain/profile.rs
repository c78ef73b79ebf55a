//! Turns the sampler's notes into counted call stacks, and counts diagnostics.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use indexmap::IndexMap;
use minivm_jit::{Activation, Pinned, Site, Suspect, Tracer};
use minivm_runtime::{Observer, Str, Vm};

use super::sampler::{Activity, DEPTH, Note, Sampler, Work};
use super::sources::Sources;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sample {
    pub work: Work,
    /// An index into the JIT's pieces.
    pub piece: Option<usize>,
    /// Innermost first.
    pub stack: Vec<Activation>,
}

impl Sample {
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        self.stack.iter().filter_map(|call| if let &Activation::Opline(site) = call { Some(site) } else { None })
    }
}

#[derive(Default)]
pub struct Profile {
    pub samples: IndexMap<Sample, u32>,
    pub sources: Sources,
    pub diagnostics: HashMap<Site, Rc<Suspect>>,
    /// The index of the last sample.
    last: Option<usize>,
    /// The functions that have been seen running, by the address of their first op.
    functions: BTreeMap<usize, Pinned>,
}

pub struct Profiler {
    pub sampler: Sampler,
    tracer: Weak<Tracer>,
    profile: RefCell<Profile>,
}

impl Profiler {
    pub fn new(vm: &Vm, tracer: Option<&Rc<Tracer>>) -> Self {
        let sampler = Sampler::new(vm, tracer.map(Rc::as_ref));
        Self { sampler, tracer: tracer.map_or_else(Weak::new, Rc::downgrade), profile: RefCell::default() }
    }

    pub fn finish(&self) -> Profile {
        self.take_notes(&[]);
        self.profile.take()
    }

    /// `now` is the stack at the first poll since the samples that have none of their own.
    fn take_notes(&self, now: &[Activation]) {
        let (mut profile, tracer, mut callers) = (self.profile.borrow_mut(), self.tracer.upgrade(), Vec::new());
        let pieces = tracer.as_ref().map(|tracer| tracer.pieces());
        let pieces = pieces.as_deref().unwrap_or_default();
        for call in now {
            if let Activation::Opline(Site { function, .. }) = *call {
                profile.functions.insert(function.op(0) as usize, function);
            }
        }
        for note in self.sampler.drain() {
            match note {
                Note::Caller(caller) => callers.push(caller),
                Note::InTrace(work, address) => {
                    let piece = pieces.partition_point(|piece| piece.addresses.start <= address).checked_sub(1);
                    let inlined = piece.into_iter().flat_map(|piece| pieces[piece].sites_at(address));
                    let stack = inlined.map(Activation::Opline).chain(callers.drain(..)).collect();
                    profile.add(Sample { work, piece, stack });
                }
                Note::Elsewhere(work, ops) => {
                    let is_in_handler = work.activity == Activity::Interpreter;
                    let running = ops.iter().filter(|_| is_in_handler).find_map(|&op| profile.site_of(op));
                    profile.add(Sample { work, piece: None, stack: rewound(now, running) });
                }
                Note::Repeat => profile.last.into_iter().for_each(|last| profile.samples[last] += 1),
            }
        }
    }
}

/// The stack as it probably was when `running` was, given that it is `now` a few oplines later.
fn rewound(now: &[Activation], running: Option<Site>) -> Vec<Activation> {
    let Some(running) = running else { return now.into() };
    let is_same = |call: &Activation| matches!(call, Activation::Opline(site) if site.function == running.function);
    // Since then, it may have called a function or returned.
    let outer = now.iter().take(2).position(is_same).map_or(now, |own| &now[own + 1..]);
    [&[Activation::Opline(running)], outer].concat()
}

impl Profile {
    fn add(&mut self, mut sample: Sample) {
        if let Some(builtin) = sample.work.builtin.map(Activation::Builtin)
            && sample.stack.first() != Some(&builtin)
        {
            sample.stack.insert(0, builtin);
        }
        let entry = self.samples.entry(sample);
        self.last = Some(entry.index());
        *entry.or_default() += 1;
    }

    fn site_of(&self, op: usize) -> Option<Site> {
        Site::of_op(*self.functions.range(..=op).next_back()?.1, op)
    }
}

fn stack_of(vm: &Vm) -> impl Iterator<Item = Activation> {
    let (frame, op) = vm.position();
    frame.into_iter().flat_map(move |frame| minivm_jit::activations(frame, op))
}

impl Observer for Profiler {
    fn on_source(&self, file: &Str, text: &[u8]) {
        self.profile.borrow_mut().sources.add(file, text);
    }

    fn on_diagnostic(&self, vm: &Vm, message: &[u8]) {
        if let Some(Activation::Opline(site)) = stack_of(vm).find(|call| matches!(call, Activation::Opline(_))) {
            let mut profile = self.profile.borrow_mut();
            profile.diagnostics.entry(site).or_insert_with(|| Rc::new(Suspect::of_diagnostic(site, message))).add_one();
        }
    }

    fn on_sample(&self, vm: &Vm) {
        self.take_notes(&stack_of(vm).take(DEPTH).collect::<Vec<_>>());
    }
}
