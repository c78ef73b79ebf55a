//! One function's part in a region: which of its oplines belong, how likely each way is, and which cases get code.

use std::ops::RangeInclusive;

use minivm_lang::flow;
use minivm_lang::opline::Opcode;
use minivm_runtime::builtin::Effects;
use minivm_runtime::interpreter::Phase;
use smallvec::SmallVec;

use super::Kind;
use crate::limits::SAMPLES;
use crate::record::{Entered, LoopUse, Note, Outcome, Profile, Recorded, Step};
use crate::site::{Pinned, Site};

/// How often a loop is taken to go round.
const TRIPS: f32 = 4.0;
/// The least weight of a block in a side trace that takes only the likely paths.
const LIKELY: f32 = 0.25;
/// The chance of a way that no sample of its branch has taken: if it has run often since, and otherwise.
const LATE_WAY: f32 = 0.15;
const RARE_WAY: f32 = 0.02;

/// Where a body's frame is.
#[derive(Clone, Copy)]
pub struct Place {
    pub depth: usize,
    /// The slot where it starts.
    pub base: u32,
    /// The body that calls it.
    pub caller: Option<usize>,
}

/// An opline, and the frame that it enters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Call {
    pub at: u32,
    pub function: Pinned,
    /// The callee's first opline.
    pub start: u32,
}

impl Call {
    pub fn new(at: u32, entered: &Entered) -> Self {
        Self { at, function: entered.function, start: entered.pause.map_or(0, |pause| pause.anchor.at) }
    }
}

#[derive(Clone, Copy)]
pub struct LoopPlan {
    /// Whether its first iteration is built apart.
    pub peels: bool,
    /// Whether most iterations run code that the region does not have.
    pub calls: bool,
}

/// A case that gets code, with its share of the opline's runs.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub step: &'a Step,
    pub share: f32,
}

pub struct Body<'a> {
    pub function: Pinned,
    pub place: Place,
    profile: Option<&'a Profile>,
    oplines: RangeInclusive<u32>,
    /// For each of those.
    weights: Vec<f32>,
    least_weight: f32,
    /// What was recorded from the start of its frame on, with the frames that it called.
    recorded: &'a [Recorded],
    /// Each with the index of its body.
    pub(super) inlined: Vec<(Call, usize)>,
    /// The oplines whose calls a later version is to inline, if they prove frequent.
    pub deferred: Vec<u32>,
}

impl<'a> Body<'a> {
    pub(super) fn new(
        start: Site,
        kind: Kind,
        profile: Option<&'a Profile>,
        place: Place,
        weight: f32,
        later: &'a [Recorded],
    ) -> Self {
        let oplines = kind.oplines_from(start);
        let recorded = &later[..later.iter().position(|recorded| recorded.depth < place.depth).unwrap_or(later.len())];
        let least_weight = if kind == (Kind::Side { is_whole: false }) { LIKELY } else { 0.0 };
        let weights = vec![0.0; oplines.clone().count()];
        let mut body = Self {
            function: start.function,
            place,
            profile,
            oplines,
            weights,
            least_weight,
            recorded,
            inlined: Vec::new(),
            deferred: Vec::new(),
        };
        if profile.is_some() {
            body.spread_weight(start.at, weight, kind);
        }
        body
    }

    /// One pass in the order of the oplines, which is enough for a choice that only has to be reasonable.
    fn spread_weight(&mut self, start: u32, weight: f32, kind: Kind) {
        let (function, first) = (self.function, *self.oplines.start());
        let code = &function.code;
        self.weights[(start - first) as usize] = weight;
        for at in self.oplines() {
            let opline = &code.oplines[at as usize];
            let is_head = opline.opcode == Opcode::Loop;
            if is_head && (at + 1..=opline.extended).contains(&start) && !kind.is_side() {
                // A generator has resumed inside this loop.
                self.weights[(at - first) as usize] = weight / TRIPS;
            }
            let own = self.weight(at);
            if own == 0.0 || !self.has_run(at) || is_head && kind.is_side() {
                continue;
            }
            let onward = if is_head && !(kind == Kind::Loop && at == start) { own * TRIPS } else { own };
            self.weights[(at - first) as usize] = onward;
            for (next, chance) in self.ways(at) {
                self.add_weight(next, if next > at { onward * chance } else { 0.0 });
            }
            if is_head {
                // However seldom its samples have left it, it is left as often as it is entered.
                self.add_weight(opline.extended + 1, own / 2.0);
            }
        }
    }

    fn add_weight(&mut self, at: u32, weight: f32) {
        if let Some(known) = self.weights.get_mut(at.wrapping_sub(*self.oplines.start()) as usize) {
            *known += weight;
        }
    }

    /// The oplines that can follow, each with its chance.
    fn ways(&self, at: u32) -> SmallVec<[(u32, f32); 2]> {
        let opline = &self.function.code.oplines[at as usize];
        let next = opline.opcode.falls_through().then(|| at + 1 + flow::steps(&self.function.code, at).len() as u32);
        match (opline.opcode, opline.jump_target(), next) {
            (Opcode::Switch | Opcode::FastRet, ..) => {
                self.note(at).successors.iter().map(|&(to, _)| (to, self.chance(at, to))).collect()
            }
            // A loop that has its test at the end starts by jumping there, and from there back to its head.
            (Opcode::Jmp, Some(target), _) if self.is_in_loop_from(at + 1, target) => [(at + 1, 1.0)][..].into(),
            (Opcode::FastCall, Some(target), Some(next)) => [(target, 1.0), (next, 1.0)].into(),
            (_, Some(target), Some(next)) => [target, next].map(|to| (to, self.chance(at, to))).into(),
            (_, target, next) => target.or(next).map(|to| (to, 1.0)).into_iter().collect(),
        }
    }

    fn is_in_loop_from(&self, head: u32, at: u32) -> bool {
        let opline = self.function.code.oplines.get(head as usize).filter(|own| own.opcode == Opcode::Loop);
        opline.is_some_and(|own| (head..=own.extended).contains(&at)) && self.has_run(head)
    }

    pub fn site(&self, at: u32) -> Site {
        Site { function: self.function, at }
    }

    pub fn oplines(&self) -> RangeInclusive<u32> {
        self.oplines.clone()
    }

    /// Of an opline that has been sampled, or of any if one has.
    pub fn note(&self, at: u32) -> &'a Note {
        self.profile.expect("the function has a profile").note(at)
    }

    pub fn uses_of_loop(&self, head: u32) -> &'a LoopUse {
        &self.profile.expect("the loop has been sampled").loops[&head]
    }

    pub fn weight(&self, at: u32) -> f32 {
        self.weights.get(at.wrapping_sub(*self.oplines.start()) as usize).copied().unwrap_or(0.0)
    }

    pub fn has_run(&self, at: u32) -> bool {
        self.profile.is_some_and(|profile| profile.has_run(at))
    }

    pub fn includes(&self, at: u32) -> bool {
        self.oplines.contains(&at)
            && self.has_run(at)
            && (self.weight(at) >= self.least_weight || self.recorded_at(at).next().is_some())
    }

    /// Each step of the opline that was recorded, with those after it.
    pub(super) fn recorded_at(&self, at: u32) -> impl Iterator<Item = (&'a Recorded, &'a [Recorded])> + use<'a> {
        let (all, depth) = (self.recorded, self.place.depth);
        let own = all.iter().enumerate().filter(move |(_, recorded)| recorded.site.at == at && recorded.depth == depth);
        own.map(move |(index, recorded)| (recorded, &all[index + 1..]))
    }

    /// That the opline goes on at `next`. What was recorded in this calling context counts for a fifth.
    pub fn chance(&self, at: u32, next: u32) -> f32 {
        let successors = &self.note(at).successors;
        let count = successors.iter().find(|&&(known, _)| known == next).map_or(0, |&(_, count)| count);
        let share = match count {
            0 if self.note(next).samples >= SAMPLES.into() && !self.function.flow().is_join(next) => LATE_WAY,
            0 => RARE_WAY,
            _ => count as f32 / successors.iter().map(|&(_, count)| count).sum::<u32>() as f32,
        };
        // The recording starts wherever a count ran out, so it may well have taken a rare way.
        let is_recorded = self.recorded_at(at).any(|(recorded, _)| recorded.step.outcome == Outcome::At(next));
        if is_recorded && (count > 1 || self.least_weight > 0.0) { 0.8 * share + 0.2 } else { share }
    }

    pub fn is_unpredictable(&self, at: u32) -> bool {
        let note = self.note(at);
        note.samples >= SAMPLES.into() && note.changes_of_mind > note.samples / 4
    }

    /// Likeliest first. That includes what was recorded in this calling context, even if the profile had no room for it.
    pub fn choices(&self, at: u32, phase: Phase) -> SmallVec<[Choice<'a>; 4]> {
        let cases = || self.note(at).cases.iter().filter(|case| case.step.phase == phase);
        let (total, mut recorded) = (cases().map(|case| case.count).sum::<u32>() as f32, None);
        if cases().count() > 1 || self.note(at).has_many {
            recorded = self
                .recorded_at(at)
                .map(|(own, _)| own)
                .find(|own| own.step.phase == phase && !own.step.ends_array(own.site.opline()));
        }
        let bonus = |likeness| if recorded.is_some_and(|own| own.likeness == likeness) { 0.2 } else { 0.0 };
        let mut choices: SmallVec<_> = cases()
            .map(|case| Choice { step: &case.step, share: case.count as f32 / total + bonus(case.likeness) })
            .collect();
        if let Some(own) = recorded.filter(|own| cases().all(|case| case.likeness != own.likeness)) {
            choices.push(Choice { step: &own.step, share: 0.2 });
        }
        choices.sort_by(|a: &Choice, b| b.share.total_cmp(&a.share));
        choices
    }

    /// The index of the callee's body.
    pub fn inlined(&self, call: Call) -> Option<usize> {
        self.inlined.iter().find(|(known, _)| *known == call).map(|&(_, body)| body)
    }

    /// Of the opline's runs, those that run code which the region does not have.
    pub(super) fn share_of_calls(&self, at: u32) -> f32 {
        let calls = |step: &Step| match (step.entered, step.callee.and_then(|callee| callee.function().as_builtin())) {
            (Some(entered), _) => self.inlined(Call::new(at, &entered)).is_none(),
            (_, Some(builtin)) if self.site(at).opline().opcode == Opcode::DoFcall => {
                builtin.effects == Effects::Anything || step.needed_frame
            }
            _ => step.unusual,
        };
        let cases = &self.note(at).cases;
        let calling: u32 = cases.iter().filter(|case| calls(&case.step)).map(|case| case.count).sum();
        calling as f32 / cases.iter().map(|case| case.count).sum::<u32>().max(1) as f32
    }
}
