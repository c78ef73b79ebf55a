//! Closing a loop: the state at its head, and making the state at its end agree.

use std::collections::BTreeMap;

use super::{Builder, Built, Refusal, class_of};
use crate::ir::{Block, Graph, Memory, SlotState};
use crate::record::Recording;
use crate::site::Site;

impl Builder<'_> {
    pub(super) fn build_loop(mut self, recording: &Recording) -> Built<Graph> {
        let head = Site { at: self.site.at - 1, ..self.site };
        self.run(recording)?;
        self.reach(head);
        let expected = self.open_loop();
        self.run(recording)?;
        self.reach(head);
        self.poll();
        self.close_loop(&expected)?;
        Ok(self.finish())
    }

    fn reach(&mut self, head: Site) {
        self.move_to(head);
        self.forget_dead_variables();
        self.settle_all();
    }

    /// Starts the loop block, and returns the state that each iteration begins with.
    fn open_loop(&mut self) -> BTreeMap<u32, SlotState> {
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

    fn close_loop(&mut self, expected: &BTreeMap<u32, SlotState>) -> Built {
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
        self.graph.blocks[1].jump = Some(arguments);
        Ok(())
    }
}
