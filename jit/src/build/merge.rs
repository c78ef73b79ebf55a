//! Joining paths: each slot gets a state that all of them can have, and each edge makes up its own difference.
//!
//! Values of one type meet in a parameter. So do the tag and the payload of a temporary, which is about to be used. A
//! variable whose types differ goes to memory, where it takes no register. Where the hottest paths agree, colder ones pay.

use super::state::SlotState;
use super::values::class_of;
use super::{Builder, Path};
use crate::ir::Class;
use crate::tags::TagSet;

/// What a join does about a slot on which its paths differ.
#[derive(Clone, Copy)]
struct Plan {
    slot: u32,
    merged: SlotState,
    /// Whether these become parameters.
    takes_tag: bool,
    takes_payload: bool,
}

impl Builder<'_> {
    /// Goes on from all of `paths`, which are at the present opline.
    pub(super) fn join(&mut self, mut paths: Vec<Path>) {
        if paths.len() == 1 {
            return self.resume(paths.remove(0));
        }
        paths.sort_by_key(|path| self.out.graph[path.block].coldness);
        let coldness = self.out.graph[paths[0].block].coldness;
        let hottest = paths.partition_point(|path| self.out.graph[path.block].coldness == coldness);
        self.guess_globals(&mut paths, hottest);

        let mut slots: Vec<u32> = paths.iter().flat_map(|path| path.state.slots()).map(|&(slot, _)| slot).collect();
        slots.sort_unstable();
        slots.dedup();
        slots.retain(|&slot| paths[1..].iter().any(|path| path.state.get(slot) != paths[0].state.get(slot)));
        let plans: Vec<Plan> = slots.into_iter().map(|slot| self.plan_merge(slot, &paths, hottest)).collect();

        let (block, mut merged) = (self.out.graph.add_block(coldness), paths[0].state.clone());
        let classes: Vec<_> = plans.iter().map(|plan| common_class(&paths, plan.slot)).collect();
        for path in paths {
            merged.intersect(&path.state);
            self.resume(path);
            let mut arguments = Vec::new();
            for &plan in &plans {
                self.conform(plan);
                if plan.takes_tag {
                    arguments.push(self.ledger().tag_of(plan.slot));
                }
                if plan.takes_payload {
                    let payload = self.ledger().fetch(plan.slot).payload;
                    arguments.push(self.out.convert(payload, class_of(plan.merged.tags)));
                }
            }
            self.out.jump(block, arguments);
        }
        for (Plan { slot, merged: mut state, takes_tag, takes_payload }, class) in plans.into_iter().zip(classes) {
            if takes_tag {
                state.tag = Some(self.out.graph.add_param(block, Class::Int));
            }
            if takes_payload {
                let payload = self.out.graph.add_param(block, class_of(state.tags));
                class.into_iter().for_each(|class| merged.learn_class(payload, class));
                state.payload = Some(payload);
            }
            merged.set(slot, state);
        }
        self.resume(Path { block, state: merged });
    }

    /// Other code may have changed any global. A cold path that has run some checks those that the hot paths know.
    fn guess_globals(&mut self, paths: &mut Vec<Path>, hottest: usize) {
        let leader = &paths[0].state;
        let is_agreed = |slot: u32, tags| paths[..hottest].iter().all(|path| path.state.get(slot).tags == tags);
        let is_known = |&&(slot, state): &&(u32, SlotState)| {
            leader.is_aliased(slot) && state.tags.only().is_some() && is_agreed(slot, state.tags)
        };
        let known: Vec<(u32, TagSet)> =
            leader.slots().iter().filter(is_known).map(|&(slot, state)| (slot, state.tags)).collect();
        if known.is_empty() || self.walks[leader.frames.len()].body.note(self.site.at).has_wrong_guess {
            return;
        }
        let checks = std::mem::take(&mut self.checks);
        self.checks.are_guesses = true;
        for path in paths.split_off(hottest) {
            self.resume(path);
            for &(slot, tags) in &known {
                if self.state.get(slot) == SlotState::UNKNOWN {
                    self.guard_slot(slot, tags).expect("it can be anything");
                }
            }
            paths.push(self.suspend());
        }
        self.checks = checks;
    }

    fn plan_merge(&self, slot: u32, paths: &[Path], hottest: usize) -> Plan {
        let states: smallvec::SmallVec<[SlotState; 4]> = paths.iter().map(|path| path.state.get(slot)).collect();
        let union = |part: fn(&SlotState) -> TagSet| states.iter().fold(TagSet::NONE, |all, state| all | part(state));
        let (tags, memory, first) = (union(|state| state.tags), union(|state| state.memory), states[0]);
        let plan = |merged, takes_tag, takes_payload| Plan { slot, merged, takes_tag, takes_payload };
        let (is_variable, is_dead) =
            (paths[0].state.variable(slot).is_some(), paths[0].state.is_dead(slot, self.site.at));
        if is_dead && !tags.may_be_counted() {
            return plan(SlotState { memory, ..first }.without_value(), false, false);
        }
        let is_known = tags.only().is_some();
        let has_one_tag = is_known || first.tag.is_some() && states.iter().all(|state| state.tag == first.tag);
        let has_one_payload = first.payload.is_some() && states.iter().all(|state| state.payload == first.payload);
        let (hot, with_payload) = (&states[..hottest], |state: &&SlotState| state.tags.meets(TagSet::WITH_PAYLOAD));
        let hot_have_payload = hot.iter().filter(with_payload).all(|state| state.payload.is_some());
        let is_owed =
            hot.iter().any(|state| state.owes_payload() || state.owes_count() || state.tag_is_stale && !is_known);
        let is_worth_a_register = !is_dead
            && (self.is_in_tight_loop
                || hottest < states.len() && !self.out.graph.is_fixed(first.payload.unwrap_or_default()));
        let stays_out = match has_one_tag {
            true => has_one_payload || hot_have_payload && (is_owed || is_worth_a_register),
            false => !is_variable && is_owed,
        };
        if !stays_out {
            // A constant tag costs nothing to remember, and may never have to be stored.
            let tag_is_stale = is_known && states.iter().any(|state| state.tag_is_stale);
            return plan(
                SlotState {
                    tag_is_stale,
                    memory: if tag_is_stale { memory } else { tags },
                    ..SlotState::in_memory(tags)
                },
                false,
                false,
            );
        }
        let has_payload = tags.meets(TagSet::WITH_PAYLOAD);
        let merged = SlotState {
            tags,
            memory,
            tag: first.tag.filter(|_| has_one_tag && !is_known),
            payload: first.payload.filter(|_| has_one_payload),
            tag_is_stale: states.iter().any(|state| state.tag_is_stale),
            payload_is_stale: hot.iter().any(SlotState::owes_payload),
            borrowed: tags.may_be_counted()
                && states.iter().all(|state| state.borrowed || !state.tags.may_be_counted()),
        };
        plan(merged, !has_one_tag, has_payload && !has_one_payload)
    }

    /// Makes true of the present path what the plan says of its slot.
    fn conform(&mut self, Plan { slot, merged, .. }: Plan) {
        if !merged.tags.may_be_counted() && self.state.is_dead(slot, self.site.at) {
            return;
        }
        let mut ledger = self.ledger();
        if !merged.borrowed {
            ledger.settle(slot);
        }
        if !merged.tag_is_stale {
            ledger.store_tag(slot);
        }
        if !merged.payload_is_stale {
            ledger.store_payload(slot);
        }
    }
}

/// If every path knows `slot` to hold an object of one class.
fn common_class(paths: &[Path], slot: u32) -> Option<&'static minivm_runtime::Class> {
    let class = |Path { state, .. }: &Path| state.class_of(state.get(slot).payload?);
    class(&paths[0]).filter(|&first| paths[1..].iter().all(|path| class(path) == Some(first)))
}
