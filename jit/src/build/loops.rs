//! Loops: the state at the head, and making the state on each back edge agree with it.
//!
//! The head's state has to be chosen before the body is built. It comes from how the loop uses each slot, and from the types
//! that the profile has seen there. A small innermost loop is *peeled*: its first iteration is built apart, checks types and
//! invariants once, and shows which types repeat.

use minivm_runtime::Tag;
use minivm_runtime::interpreter::Phase;

use super::state::SlotState;
use super::values::class_of;
use super::walk::Arrival;
use super::{Builder, Built, Path};
use crate::ir::{BlockId, ExitKind, Op, Val};
use crate::record::Use;
use crate::region::LoopPlan;
use crate::tags::TagSet;

/// A slot that the loop may change, and its state at the head. If that has a payload, it is a parameter.
#[derive(Clone, Copy)]
struct Carried {
    slot: u32,
    state: SlotState,
    is_dead: bool,
}

impl Builder<'_> {
    /// Builds the loop whose head the present path is at. The paths that leave it wait as usual.
    pub(super) fn build_loop(&mut self) {
        let (head, depth, coldness) = (self.site, self.state.frames.len(), self.out.coldness());
        let plan = self.region.plan_loop(self.body(), head.at, self.world.limits);
        // Those have not come through the head, and must not join the paths that have.
        let mut others = std::mem::take(&mut self.walks[depth].waiting);
        let outer_is_tight = std::mem::replace(&mut self.is_in_tight_loop, !plan.calls);
        self.build_iterations(plan, coldness, &mut others);
        self.is_in_tight_loop = outer_is_tight;
        self.walks[depth].waiting.append(&mut others);
        self.is_on_path = false;
    }

    /// Adds to `leavers` the paths that leave a first iteration which is built apart.
    fn build_iterations(&mut self, plan: LoopPlan, coldness: u8, leavers: &mut Vec<Arrival>) {
        let (head, depth) = (self.site, self.state.frames.len());
        if plan.peels {
            let returned = self.build_iteration();
            self.warm_up(depth, 0, coldness);
            leavers.append(&mut self.walks[depth].waiting);
            if returned.is_empty() {
                return;
            }
            self.join(returned);
            self.poll_once();
        }
        let coldness = if plan.peels && head.function.code.is_generator { self.out.coldness() } else { coldness };
        if let Some((header, carried)) = self.guessing(|builder| builder.open_loop(plan, coldness)) {
            for path in self.build_iteration() {
                self.resume(path);
                self.poll_once();
                if let Some(arguments) = self.guessing(|builder| builder.close_loop(&carried)) {
                    self.out.jump(header, arguments);
                }
            }
            self.warm_up(depth, 0, coldness);
        }
    }

    /// Builds the body once, and returns the paths that come back to the head.
    fn build_iteration(&mut self) -> Vec<Path> {
        let (head, depth, origin) = (self.site, self.state.frames.len(), self.out.origin);
        self.walks[depth].loops.push((head.at, Vec::new()));
        self.state.has_polled = false;
        self.go_to(head.at + 1);
        self.walk_while(|at| (head.at + 1..=head.opline().extended).contains(&at));
        self.move_to(head, Phase::Start);
        self.out.origin = origin;
        self.walks[depth].loops.pop().expect("it was pushed above").1
    }

    fn poll_once(&mut self) {
        if !self.state.has_polled {
            self.poll();
        }
    }

    /// Runs `work`, whose checks say on failing that a guess was wrong. If one can never hold, ends the path.
    fn guessing<T>(&mut self, work: impl FnOnce(&mut Self) -> Built<T>) -> Option<T> {
        self.checks.are_guesses = true;
        let outcome = work(self).inspect_err(|_| self.fail()).ok();
        self.checks.are_guesses = false;
        self.checks.start_afresh();
        outcome
    }

    /// The types that `slot` is taken to have at the head. `seen` are those that the profile has.
    fn expected_tags(&self, slot: u32, how: Use, seen: TagSet, plan: LoopPlan) -> TagSet {
        let known = self.state.get(slot).tags;
        let surprise = self.surprises.get(&(self.site, slot - self.state.base())).copied();
        let repeats = !self.body().note(self.site.at).has_wrong_guess && surprise.is_none();
        match known.only() {
            Some(_) if how == Use::Read || repeats && (plan.peels || how == Use::Entered && !known.has(Tag::Undef)) => {
                known
            }
            Some(_) => known | seen | surprise.unwrap_or_default(),
            None if how == Use::Read && known.meets(seen) => known & seen,
            None if known.meets(seen) && (known == TagSet::ANY || known.is_within(seen.hull()) || !plan.peels) => {
                seen | surprise.unwrap_or_default()
            }
            None => known | seen | surprise.unwrap_or_default(),
        }
    }

    /// Starts the loop's header, and returns that with the slots that each back edge has to put right.
    fn open_loop(&mut self, plan: LoopPlan, coldness: u8) -> Built<(BlockId, Vec<Carried>)> {
        let (body, head, base) = (self.body(), self.site.at, self.state.base());
        let (uses, note) = (&body.uses_of_loop(head).0, body.note(head));
        self.state.forget_dead_variables(head);
        let is_used = |slot: u32| slot >= base && uses.binary_search_by_key(&(slot - base), |&(own, _)| own).is_ok();
        if plan.calls {
            self.expose(|_| true);
            self.ledger().prefer_memory();
        }
        // Other code in the loop may change a global, so each is either carried or left to memory.
        let is_left = |state: &super::FrameState, slot: u32| state.is_aliased(slot) && (plan.calls || !is_used(slot));
        self.ledger().store_where(is_left);
        self.state.update(|own, slot, state| if is_left(own, slot) { SlotState::UNKNOWN } else { state });

        let (mut carried, mut arguments) = (Vec::new(), Vec::new());
        for (index, &(own, how)) in uses.iter().enumerate() {
            let (slot, is_dead) = (base + own, self.state.is_dead(base + own, head));
            if is_left(&self.state, slot) {
                continue;
            }
            let how = if self.state.is_aliased(slot) { how.max(Use::Entered) } else { how };
            let seen = note
                .cases
                .iter()
                .filter_map(|case| case.step.arguments.get(index))
                .fold(TagSet::NONE, |all, seen| all | seen.tags);
            let tags = self.expected_tags(slot, how, seen, plan);
            if how == Use::Read {
                self.prepare_invariant(slot, tags, plan)?;
                continue;
            }
            let state = match tags.only() {
                // In an inlined frame it would have to be stored first.
                _ if is_dead && !tags.may_be_counted() && self.state.get(slot).tag_is_stale => {
                    SlotState::UNKNOWN.without_value()
                }
                _ if is_dead && !tags.may_be_counted() => SlotState::in_memory(TagSet::UNCOUNTED),
                Some(tag) if tag.has_payload() && !plan.calls => {
                    let payload_is_stale = if plan.peels {
                        self.state.get(slot).owes_payload()
                    } else {
                        how > Use::Entered && tag != Tag::Ref
                    };
                    SlotState { payload: Some(Val::ZERO), payload_is_stale, ..SlotState::in_memory(tags) }
                }
                Some(_) => SlotState::in_memory(tags),
                None => SlotState::in_memory(widened(tags)),
            };
            carried.push(Carried { slot, state, is_dead });
        }
        for &own in &carried {
            arguments.extend(self.conform_to_head(own)?);
        }
        self.ledger().settle_all();
        let is_carried = |slot: u32| carried.iter().any(|own| own.slot == slot);
        if plan.calls {
            self.ledger().store_tags_where(|slot| !is_carried(slot));
        }
        // A rare call in the loop may store what is stale now.
        self.state.update(|_, slot, state| match is_carried(slot) {
            true => state,
            false => SlotState { memory: state.memory | state.tags, ..state },
        });
        if !plan.calls && !note.has_wrong_guess {
            self.check_or_leave(Op::Landing, &[], ExitKind::Guess, head);
        }
        let header = self.out.graph.add_block(coldness);
        self.out.jump(header, arguments);
        self.out.block = header;
        for own in &mut carried {
            own.state.payload = own.state.payload.map(|_| self.out.graph.add_param(header, class_of(own.state.tags)));
            self.state.set(own.slot, own.state);
        }
        Ok((header, carried))
    }

    /// Checks and loads before the loop a slot that it only reads.
    fn prepare_invariant(&mut self, slot: u32, tags: TagSet, plan: LoopPlan) -> Built {
        if let Some(tag) = tags.only().filter(|_| self.state.variable(slot).is_some()) {
            self.guard_slot(slot, tags)?;
            if !plan.calls {
                self.load(slot, tag)?;
            }
        }
        Ok(())
    }

    /// Gives the argument for the slot, if it has a parameter.
    fn conform_to_head(&mut self, Carried { slot, state, is_dead }: Carried) -> Built<Option<Val>> {
        if state.tag_is_stale {
            return self.guard_slot(slot, TagSet::UNCOUNTED).map(|()| None);
        }
        self.guard_slot(slot, state.tags)?;
        if is_dead && !state.tags.may_be_counted() {
            let dropped = self.state.get(slot).without_value();
            self.state.set(slot, dropped);
        }
        let payload = match (state.tags.only(), state.payload) {
            (Some(tag), Some(_)) => Some(self.load(slot, tag)?.payload),
            _ => None,
        };
        let mut ledger = self.ledger();
        ledger.settle(slot);
        ledger.store_tag(slot);
        if !state.payload_is_stale {
            ledger.store_payload(slot);
        }
        Ok(payload)
    }

    /// Returns the arguments of the back edge.
    fn close_loop(&mut self, carried: &[Carried]) -> Built<Vec<Val>> {
        for &Carried { slot, state, .. } in carried {
            let actual = self.state.get(slot).tags;
            // A few possible types come from a join, and so each is real. Many come from not knowing.
            let allowed = if state.tag_is_stale { TagSet::UNCOUNTED } else { state.tags };
            if !actual.is_within(allowed) && (!actual.meets(allowed) || actual.iter().count() <= 2) {
                *self.surprises.entry((self.site, slot - self.state.base())).or_default() |= actual | allowed;
                self.has_new_surprise = true;
            }
        }
        let mut arguments = Vec::new();
        for &own in carried {
            arguments.extend(self.conform_to_head(own)?);
        }
        self.ledger().store_where(|state, slot| state.is_aliased(slot) && carried.iter().all(|own| own.slot != slot));
        Ok(arguments)
    }
}

/// The nearest of the few sets that are worth telling apart for a slot in memory.
fn widened(tags: TagSet) -> TagSet {
    let coarse = [TagSet::between(Tag::Null, Tag::Class), TagSet::UNCOUNTED, TagSet::PLAIN, TagSet::NO_REFERENCE];
    coarse.into_iter().find(|&set| tags.is_within(set)).unwrap_or(TagSet::ANY)
}
