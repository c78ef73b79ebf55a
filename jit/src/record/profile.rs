//! The profile: for each opline of a warm function, the cases that it has met and where it has gone on.
//!
//! It is the JIT's only memory of variety. An opline is watched until it has given its samples, and then runs at full speed
//! again; one that never runs stays watched, and costs nothing. Exits add what they find.

use std::cell::{Cell, Ref, RefCell};
use std::ops::RangeInclusive;

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::interpreter::{self, Next, Phase};
use minivm_runtime::{Frame, FrameHeader, Throw, Vm};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::observe::observe;
use super::{Entered, LoopUse, Outcome, Step, Suspects};
use crate::limits::{LATER_SAMPLES, Limits, SAMPLES};
use crate::site::{Pinned, Site};

pub struct Case {
    pub step: Step,
    pub likeness: u64,
    pub count: u32,
}

#[derive(Default)]
pub struct Note {
    pub cases: SmallVec<[Case; 1]>,
    /// The oplines at which it has gone on, each with how often; and how often that was not the one before.
    pub successors: SmallVec<[(u32, u32); 2]>,
    pub changes_of_mind: u16,
    last_successor: u32,
    pub samples: u16,

    /// Whether it has met more cases than it keeps.
    pub has_many: bool,
    /// Whether its guards have kept failing for a reason that no sample shows, as when a helper declines.
    pub is_unexplained: bool,
    /// Whether a guess about the slots has been wrong here.
    pub has_wrong_guess: bool,
    /// When it last learned something, by [`Profiler::now`].
    changed_at: u32,
}

impl Note {
    /// Says whether the step has told anything new. Unless it `counts`, only what is new is counted.
    fn add(&mut self, step: &Step, site: Site, counts: bool, most_cases: usize) -> bool {
        self.samples = self.samples.saturating_add((counts || self.samples == 0).into());
        let is_new_way = if let Outcome::At(next) = step.outcome { self.add_successor(next, counts) } else { false };
        if step.ends_array(site.opline()) && !self.cases.is_empty() {
            return is_new_way;
        }
        if site.opline().opcode == Opcode::FeFetch {
            self.cases.retain(|case| !case.step.ends_array(site.opline()));
        }
        let likeness = step.likeness(site);
        if let Some(case) = self.cases.iter_mut().find(|case| case.likeness == likeness) {
            case.count += u32::from(counts);
            return case.step.absorb(step) || is_new_way;
        }
        if self.cases.iter().filter(|case| case.step.phase == step.phase).count() >= most_cases {
            return !std::mem::replace(&mut self.has_many, true) || is_new_way;
        }
        self.cases.reserve_exact(1);
        self.cases.push(Case { step: step.clone(), likeness, count: 1 });
        true
    }

    fn add_successor(&mut self, next: u32, counts: bool) -> bool {
        let has_changed = std::mem::replace(&mut self.last_successor, next) != next && !self.successors.is_empty();
        self.changes_of_mind = self.changes_of_mind.saturating_add((counts && has_changed).into());
        if let Some((_, count)) = self.successors.iter_mut().find(|(known, _)| *known == next) {
            *count += u32::from(counts);
            return false;
        }
        self.successors.push((next, 1));
        true
    }
}

pub struct Profile {
    /// By opline. One that has not been sampled has none.
    notes: Box<[Option<Box<Note>>]>,
    /// For each opline, the samples that are still to be taken.
    wanted: Box<[u8]>,
    blank: Note,
    /// By the opline of their heads, for the loops that have been sampled.
    pub loops: FxHashMap<u32, LoopUse>,
}

impl Profile {
    pub fn note(&self, at: u32) -> &Note {
        self.notes[at as usize].as_deref().unwrap_or(&self.blank)
    }

    pub fn has_run(&self, at: u32) -> bool {
        self.notes[at as usize].is_some()
    }

    /// How many oplines have run.
    pub fn size(&self) -> u32 {
        self.notes.iter().flatten().count() as u32
    }
}

#[derive(Default)]
pub struct Profiles(FxHashMap<Pinned, Profile>);

impl Profiles {
    pub fn of(&self, function: Pinned) -> Option<&Profile> {
        self.0.get(&function)
    }

    fn open(&mut self, function: Pinned) -> &mut Profile {
        let empty = || Profile {
            notes: function.code.oplines.iter().map(|_| None).collect(),
            wanted: vec![0; function.code.oplines.len()].into(),
            blank: Note::default(),
            loops: FxHashMap::default(),
        };
        self.0.entry(function).or_insert_with(empty)
    }
}

pub struct Profiler {
    profiles: RefCell<Profiles>,
    most_cases: usize,
    clock: Cell<u32>,
    pub samples: Cell<u64>,
    /// Only for a profiler.
    pub suspects: Option<Suspects>,
}

impl Profiler {
    pub fn new(limits: &Limits, suspects: Option<Suspects>) -> Self {
        let (profiles, clock, samples) = Default::default();
        Self { profiles, most_cases: limits.cases, clock, samples, suspects }
    }

    /// No PHP code may run while they are borrowed.
    pub fn profiles(&self) -> Ref<'_, Profiles> {
        self.profiles.borrow()
    }

    /// Goes up whenever a note learns something.
    pub fn now(&self) -> u32 {
        self.clock.get()
    }

    pub fn has_learned_since(&self, site: Site, time: u32) -> bool {
        self.profiles.borrow().of(site.function).is_some_and(|profile| profile.note(site.at).changed_at > time)
    }

    pub fn amend(&self, site: Site, change: impl FnOnce(&mut Note)) {
        self.profiles.borrow_mut().open(site.function).notes[site.at as usize].as_deref_mut().map(change);
    }

    /// Asks for a wave of samples of these oplines.
    pub fn watch(&self, function: Pinned, oplines: RangeInclusive<u32>) {
        let mut profiles = self.profiles.borrow_mut();
        let Profile { wanted, notes, .. } = profiles.open(function);
        for at in oplines.filter(|&at| !function.code.oplines[at as usize].opcode.is_step()) {
            let (opline, wanted) = (&function.code.oplines[at as usize], &mut wanted[at as usize]);
            let is_steady =
                notes[at as usize].as_ref().is_some_and(|note| note.samples >= SAMPLES.into() && note.cases.len() == 1);
            let is_choice = opline.jump_target().is_some() || matches!(opline.opcode, Opcode::Switch | Opcode::Loop);
            let reads = |operand| matches!(operand, Operand::Cv(_) | Operand::Tmp(_) | Operand::This);
            *wanted = match is_steady && !is_choice {
                true if reads(opline.op1) || reads(opline.op2) || opline.opcode.may_enter_frame() => {
                    LATER_SAMPLES.max(*wanted)
                }
                true => *wanted,
                false => SAMPLES,
            };
            function.watch(at, *wanted > 0);
        }
    }

    /// Steps the interpreter, and notes what the opline met. A sample that `counts` stands for how often that happens.
    ///
    /// # Safety
    /// The frame is the innermost, and has come to that opline.
    #[inline(never)]
    pub unsafe fn sample(
        &self,
        vm: &Vm,
        frame: Frame,
        at: u32,
        phase: Phase,
        counts: bool,
    ) -> (Result<Next, Throw>, Step) {
        // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
        let site = Site { function: unsafe { Pinned::new(frame.function()) }, at };
        let mut step = if site.opline().opcode == Opcode::Loop {
            let mut profiles = self.profiles.borrow_mut();
            let uses = profiles.open(site.function).loops.entry(at).or_insert_with(|| LoopUse::new(&site.function, at));
            // SAFETY: the caller's.
            unsafe { observe(vm, frame, site, phase, Some(uses), self.suspects.as_ref()) }
        } else {
            // SAFETY: the caller's.
            unsafe { observe(vm, frame, site, phase, None, self.suspects.as_ref()) }
        };
        let (raised, frames_needed) = (vm.diagnostics_raised(), vm.frames_needed());
        // SAFETY: the caller's.
        let next = unsafe { interpreter::step(vm, frame, at, phase) };
        step.needed_frame = vm.frames_needed() != frames_needed;
        step.outcome = match next {
            Ok(Next::At(next)) => Outcome::At(next),
            Ok(Next::Entered(callee)) => {
                step.details_mut().entered = Some(header_of(callee));
                Outcome::Entered
            }
            Ok(Next::Returned) => Outcome::Returned,
            Err(_) => Outcome::Threw,
        };
        // A builtin has a frame to warn or throw in, and its callbacks may do so too.
        let is_expected = site.opline().opcode == Opcode::DoFcall && step.entered.is_none();
        let is_meant = matches!(site.opline().opcode, Opcode::Throw | Opcode::FastRet);
        let has_complained = vm.diagnostics_raised() != raised || next.is_err() && !is_meant;
        if is_expected {
            step.needed_frame |= has_complained
        } else {
            step.unusual |= has_complained
        }
        if is_expected && next.is_err() {
            step.outcome = Outcome::At(at + 1);
        }
        self.add(site, &step, counts);
        (next, step)
    }

    fn add(&self, site: Site, step: &Step, counts: bool) {
        self.samples.update(|samples| samples + 1);
        let mut profiles = self.profiles.borrow_mut();
        let profile = profiles.open(site.function);
        let (note, wanted) =
            (profile.notes[site.at as usize].get_or_insert_default(), &mut profile.wanted[site.at as usize]);
        if note.add(step, site, counts, self.most_cases) {
            self.clock.update(|clock| clock + 1);
            (note.changed_at, *wanted) = (self.now(), if *wanted > 0 { SAMPLES } else { 0 });
        }
        // The phases of a `foreach` over an iterator are worth one sample together.
        if step.entered.is_none_or(|entered| Phase::of_flags(entered.flags) == Phase::Start) {
            *wanted = wanted.saturating_sub(1);
        }
        site.function.watch(site.at, *wanted > 0);
    }

    /// Drops all that points to these functions.
    pub fn forget(&self, functions: &FxHashSet<Pinned>) {
        let profiles = &mut self.profiles.borrow_mut().0;
        profiles.retain(|function, _| !functions.contains(function));
        for note in profiles.values_mut().flat_map(|profile| &mut profile.notes).flatten() {
            note.cases.retain(|case| !case.step.functions().any(|function| functions.contains(&function)));
        }
    }
}

fn header_of(callee: Frame) -> Entered {
    Entered {
        // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
        function: unsafe { Pinned::new(callee.function()) },
        arguments: callee.argument_count(),
        flags: callee.flags(),
        pause: callee.has_flag(FrameHeader::GENERATOR).then(|| callee.generator().pause()),
    }
}
