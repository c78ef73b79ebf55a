//! Closing a loop: the state at its head, making the state at its end agree, and the branches that also lead there.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::{Builder, Built, Refusal, class_of};
use crate::ir::{Block, ExitKind, Graph, Memory, SlotState, Snapshot, SnapshotId, Val};
use crate::record::End;
use crate::site::Site;
use crate::tree::{Fork, Path};

type Slots = BTreeMap<u32, SlotState>;

/// The hot side traces that become branches.
#[derive(Default)]
pub(super) struct Branching {
    /// Those of the path that is being built, whose exits have not turned up yet.
    wanted: Vec<(Fork, Rc<Path>)>,
    /// Each with its exit, and all that was known there.
    found: VecDeque<(Rc<Path>, SnapshotId, Slots)>,
}

impl Builder<'_> {
    /// With `least_runs`, the side traces that have had as many become branches.
    pub(super) fn build_loop(mut self, path: &Rc<Path>, least_runs: Option<u64>) -> Built<Graph> {
        let head = Site { at: self.site.at - 1, ..self.site };
        let hot_forks = |path: &Path| least_runs.map_or_else(Vec::new, |least| path.hot_forks(least));
        self.is_on_own_loop = true;
        self.run(&path.recording.borrow())?;
        self.reach(head);
        let expected = self.open_loop();
        self.branching.wanted = hot_forks(path);
        self.run(&path.recording.borrow())?;
        self.go_round(head, &expected)?;

        self.is_on_own_loop = false;
        let mut budget = self.tracer.limits.branch_oplines;
        while let Some((path, exit, slots)) = self.branching.found.pop_front() {
            // Short branches cost more than their oplines.
            let Some(rest) = budget.checked_sub(path.recording.borrow().steps.len().max(16)) else { continue };
            let found = self.branching.found.len();
            self.start_branch(&path, exit, slots);
            self.branching.wanted = hot_forks(&path);
            if self.run(&path.recording.borrow()).is_err() {
                self.graph.blocks.pop();
                self.branching.found.truncate(found);
                continue;
            }
            if path.recording.borrow().end != End::Loop(head.at) || self.go_round(head, &expected).is_err() {
                self.end(&path);
            }
            self.graph.snapshots[exit.index()].branch = Some(self.graph.blocks.len() - 1);
            budget = rest;
        }
        Ok(self.finish())
    }

    /// Notes the state at `exit` if a branch is to start there.
    pub(super) fn look_for_branch(&mut self, exit: SnapshotId) {
        let snapshot = &self.graph.snapshots[exit.index()];
        if snapshot.kind == ExitKind::Guard && !self.branching.wanted.is_empty() {
            let fork = Fork::of(snapshot);
            let paths = self.branching.wanted.extract_if(.., |(wanted, _)| *wanted == fork);
            self.branching.found.extend(paths.map(|(_, path)| (path, exit, self.slots.clone())));
        }
    }

    fn start_branch(&mut self, path: &Rc<Path>, exit: SnapshotId, slots: Slots) {
        let Snapshot { resume, phase, unfinished, frames, .. } = self.graph.snapshots[exit.index()].clone();
        self.graph.blocks.push(Block { path: Some(path.clone()), ..Block::default() });
        self.move_to_phase(resume, phase);
        (self.slots, self.frames, self.unfinished, self.stalls) = (slots, frames, unfinished, path.stalls);
        self.literals.clear();
    }

    fn go_round(&mut self, head: Site, expected: &Slots) -> Built {
        self.reach(head);
        let arguments = self.close_loop(expected)?;
        self.poll();
        self.graph.blocks.last_mut().expect("a graph has a block").jump = Some(arguments);
        Ok(())
    }

    fn reach(&mut self, head: Site) {
        self.move_to(head);
        self.forget_dead_variables();
        self.settle_all();
    }

    /// Starts the loop block, and returns the state that each iteration begins with.
    fn open_loop(&mut self) -> Slots {
        // Types repeat, so with the tags stored once, neither the loop nor its exits store them.
        self.slots.keys().copied().collect::<Vec<_>>().into_iter().for_each(|slot| self.store_tag(slot));
        self.entry_snapshot = None;
        self.graph.blocks[0].jump = Some(self.slots.values().filter_map(|state| state.payload).collect());
        self.graph.blocks.push(Block::default());
        for state in self.slots.values_mut() {
            if let (Some(tag), Some(_)) = (state.tag, state.payload) {
                state.payload = Some(self.graph.add_param(1, class_of(tag)));
            }
        }
        self.slots.clone()
    }

    /// Returns the arguments of the jump.
    fn close_loop(&mut self, expected: &Slots) -> Built<Vec<Val>> {
        self.store_where(|_, slot| expected.get(&slot).is_none_or(|state| state.tag.is_none()));
        let mut arguments = Vec::new();
        for (&slot, wanted) in expected {
            let actual = self.state(slot);
            let Some(tag) = wanted.tag else {
                if wanted.memory == Memory::Uncounted && !actual.memory.is_uncounted() {
                    return Err(Refusal::Unstable);
                }
                continue;
            };
            // A dead variable needs no particular value, but its memory has to hold the tag that exits count on.
            if actual.tag.is_none() && actual.memory.is_uncounted() && !tag.has_payload() {
                self.write_tag(slot, tag);
                continue;
            }
            if actual.tag != Some(tag) {
                return Err(Refusal::Unstable);
            }
            self.store_tag(slot);
            if !wanted.payload_is_stale {
                self.store_payload(slot);
            }
            if wanted.payload.is_some() {
                arguments.push(self.load(slot, tag)?.payload);
            }
        }
        Ok(arguments)
    }
}
