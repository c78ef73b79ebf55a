//! Which calls are inlined: the heaviest for their size first, until the budget is spent.

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::interpreter::Phase;
use minivm_runtime::{FrameHeader, Value};

use super::body::Place;
use super::{Body, Call, Kind, Region};
use crate::limits::{INLINED_BYTES, Limits};
use crate::record::{Entered, Profiles, Step};
use crate::site::{Pinned, Site};

/// A call is worth this many oplines of code for each run of the region, once that has proved to be very hot; and before.
const OPLINES_PER_CALL: f32 = 100.0;
const MODEST_OPLINES_PER_CALL: f32 = 10.0;
/// Making a call takes about as much code as this many oplines.
const SIZE_OF_CALL: u32 = 6;
/// Of the calls at one site.
const DOMINANT_SHARE: f32 = 0.7;

struct Candidate {
    caller: usize,
    call: Call,
    base: u32,
    weight: f32,
    size: u32,
}

impl Candidate {
    fn merit(&self) -> f32 {
        self.weight * OPLINES_PER_CALL / self.size.saturating_sub(SIZE_OF_CALL).max(1) as f32
    }
}

impl<'a> Region<'a> {
    pub(super) fn inline_by_weight(&mut self, profiles: &'a Profiles, limits: &Limits, is_modest: bool) {
        let (mut candidates, mut budget) = (Vec::new(), limits.inlining_budget);
        (0..self.bodies.len()).for_each(|body| self.find_candidates(body, profiles, limits, &mut candidates));
        while let Some(best) =
            (0..candidates.len()).max_by(|&a, &b| candidates[a].merit().total_cmp(&candidates[b].merit()))
        {
            let can_wait = is_modest && candidates[best].merit() < OPLINES_PER_CALL / MODEST_OPLINES_PER_CALL;
            let Candidate { caller, call, base, weight, size } = candidates.swap_remove(best);
            if size > budget || self.bodies[caller].inlined(call).is_some() {
                continue;
            }
            budget -= size;
            if can_wait {
                self.bodies[caller].deferred.push(call.at);
                self.deferred_oplines += size;
                continue;
            }
            let is_of_call = |step: &Step| step.entered.is_some_and(|entered| Call::new(call.at, &entered) == call);
            let recorded = self.bodies[caller].recorded_at(call.at).find(|(own, _)| is_of_call(&own.step));
            let place = Place { depth: self.bodies[caller].place.depth + 1, base, caller: Some(caller) };
            let (start, index) = (Site { function: call.function, at: call.start }, self.bodies.len());
            let later = recorded.map_or(&[][..], |(_, later)| later);
            self.bodies.push(Body::new(start, Kind::Function, profiles.of(call.function), place, weight, later));
            self.bodies[caller].inlined.push((call, index));
            self.find_candidates(index, profiles, limits, &mut candidates);
        }
    }

    fn find_candidates(&self, caller: usize, profiles: &Profiles, limits: &Limits, candidates: &mut Vec<Candidate>) {
        let body = &self.bodies[caller];
        let may_call = |&at: &u32| body.site(at).opline().opcode.may_enter_frame() && body.includes(at);
        for at in body.oplines().filter(may_call).filter(|_| body.place.depth < limits.inlined_depth) {
            let mut phases: Vec<Phase> = body.note(at).cases.iter().map(|case| case.step.phase).collect();
            phases.dedup();
            for choice in phases.into_iter().flat_map(|phase| body.choices(at, phase)) {
                let Some(entered) =
                    choice.step.entered.filter(|entered| can_inline(body.site(at), choice.step, entered))
                else {
                    continue;
                };
                let Some(size) = self.size_if_inlined(caller, &entered, profiles, limits) else { continue };
                // Where callees are many, testing for one costs about what a call of it would.
                let is_trivial = || size <= 2 * SIZE_OF_CALL && !makes_calls(entered.function, profiles);
                if body.note(at).has_many && choice.share < DOMINANT_SHARE && !is_trivial() {
                    continue;
                }
                let base = body.place.base + window_of(body.site(at), &entered);
                let reach = (base + entered.function.frame_slots).saturating_sub(self.bodies[0].function.frame_slots);
                let candidate = Candidate {
                    caller,
                    call: Call::new(at, &entered),
                    base,
                    weight: body.weight(at) * choice.share.min(1.0),
                    size,
                };
                if reach as usize * size_of::<Value>() <= INLINED_BYTES && candidate.merit() >= 1.0 {
                    candidates.push(candidate);
                }
            }
        }
    }

    /// The oplines of the callee that have run, unless they are none or too many.
    fn size_if_inlined(&self, caller: usize, entered: &Entered, profiles: &Profiles, limits: &Limits) -> Option<u32> {
        let profile = profiles.of(entered.function)?;
        if !profile.has_run(Call::new(0, entered).start)
            || entered.function.code.oplines.len() > 8 * limits.inlined_oplines as usize
        {
            return None;
        }
        // A side trace would only hand the loop over.
        let has_loop = || entered.function.code.oplines.iter().any(|opline| opline.opcode == Opcode::Loop);
        if self.kind.is_side() && entered.pause.is_none() && has_loop() {
            return None;
        }
        let size = profile.size();
        let callers = std::iter::successors(Some(caller), |&body| self.bodies[body].place.caller);
        let repeats = callers.filter(|&body| self.bodies[body].function == entered.function).count();
        // A pipeline may well use one generator function twice.
        let may_repeat = entered.pause.is_some() || size <= limits.unrolled_oplines;
        (size <= limits.inlined_oplines && repeats <= may_repeat.into()).then_some(size)
    }
}

fn makes_calls(function: Pinned, profiles: &Profiles) -> bool {
    let has_called = |at: usize| profiles.of(function).is_some_and(|profile| profile.has_run(at as u32));
    function.code.oplines.iter().enumerate().any(|(at, opline)| opline.opcode == Opcode::DoFcall && has_called(at))
}

fn can_inline(site: Site, step: &Step, entered: &Entered) -> bool {
    let (opline, code) = (site.opline(), &entered.function.code);
    let has_collector = opline.opcode == Opcode::DoFcall && opline.op2 != Operand::Unused;
    (!has_collector || step.spreads)
        && !step.unusual
        && entered.flags & FrameHeader::HAS_EXTRAS == 0
        && !code.has_named_variables
        && !entered.function.function().has_call_notices
        // At a `Yield`, a generator has no delegate.
        && entered.pause.map_or(!code.is_generator, |pause| code.oplines[pause.at() as usize].opcode == Opcode::Yield)
}

/// The slot of the caller's frame where the callee's starts.
fn window_of(site: Site, entered: &Entered) -> u32 {
    match site.function.slot(site.opline().result) {
        Some(window) if site.opline().opcode == Opcode::DoFcall => window.index(),
        _ => site.function.frame_slots + u32::from(entered.pause.is_some()),
    }
}
