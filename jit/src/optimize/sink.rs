//! Removes objects and lists that die where they were made.
//!
//! By now their loads have been forwarded. So one that is only stored into, counted and named by exits, until its count
//! is zero in the same block, need not exist: the exits learn how to build it, and its last release becomes releases of
//! what it held. An object still takes its id and gives it back, since later ids show the order.
//!
//! A branch builds it first thing, as a side trace does, and then has the same chance to do without it.

use minivm_runtime::Tag;

use crate::helpers::Helper;
use crate::ir::{Class, Field, Graph, Ins, Op, SnapshotId, Stored, Sunk, Val};

/// With `has_destructors`, only what can be freed without running one is removed. Says whether anything was.
pub fn sink_allocations(graph: &mut Graph, has_destructors: bool) -> bool {
    let mut has_sunk = false;
    for block in [0].into_iter().chain(graph.blocks_from(1)) {
        let mut position = 0;
        while position < graph.blocks[block].body.len() {
            match Life::of(graph, block, position, has_destructors) {
                Some(life) => {
                    life.remove(graph, block);
                    has_sunk = true;
                }
                None => position += 1,
            }
        }
    }
    has_sunk
}

/// A guard that has absorbed a comparison may use the address after the block has died.
fn is_compared(graph: &Graph, block: Val) -> bool {
    let mut all = graph.blocks.iter().flat_map(|block| &block.body).map(|&value| &graph[value]);
    all.any(|ins| matches!(ins.op, Op::Guard(_) | Op::Compare(_)) && ins.operands.contains(&block))
}

/// All that happens to one allocation.
struct Life {
    block: Val,
    /// For a list, the loads of the address of its elements.
    data: Vec<Val>,
    /// Its present state.
    sunk: Sunk,
    /// The instructions that make, change and count it. The last frees it.
    removed: Vec<Val>,
    exits: Vec<(SnapshotId, Sunk)>,
}

impl Life {
    fn of(graph: &Graph, block: usize, position: usize, has_destructors: bool) -> Option<Self> {
        let (&made, later) = graph.blocks[block].body[position..].split_first()?;
        let Op::Call(maker @ (Helper::AllocateObject | Helper::NewList)) = graph[made].op else { return None };
        let sunk =
            Sunk { maker, operands: graph[made].operands.to_vec(), owners: 1, stores: Vec::new(), slots: Vec::new() };
        let mut life = Self { block: made, data: Vec::new(), sunk, removed: vec![made], exits: Vec::new() };
        for &value in later {
            life.follow(graph, value)?;
            if life.sunk.owners == 0 {
                let is_first_release = graph[value].operands.len() == 1;
                let highest = if has_destructors { Tag::String } else { Tag::Object };
                let is_simple = life.contents(graph)?.iter().all(|&(tag, _)| tag <= highest as i64);
                return (is_first_release && is_simple && !is_compared(graph, made)).then_some(life);
            }
        }
        None
    }

    fn is_own(&self, value: Val) -> bool {
        value == self.block || self.data.contains(&value)
    }

    /// Notes what `value` does with the allocation, unless that lets it escape.
    fn follow(&mut self, graph: &Graph, value: Val) -> Option<()> {
        let ins = &graph[value];
        if let Some(exit) = ins.exit {
            return self.note_exit(graph, exit).filter(|()| !ins.operands.iter().any(|&operand| self.is_own(operand)));
        }
        match (ins.op, &ins.operands[..]) {
            (_, operands) if !operands.iter().any(|&operand| self.is_own(operand)) => return Some(()),
            (Op::Retain, _) => self.sunk.owners += 1,
            (Op::Release, _) => self.sunk.owners -= 1,
            (Op::Load(Field::Data), _) => self.data.push(value),
            (Op::Store(field), &[base, Val::ZERO, stored]) if !self.is_own(stored) => {
                let is_float = graph[stored].class == Class::Float;
                self.sunk.stores.retain(|old| (old.field, old.offset) != (field, ins.imm));
                self.sunk.stores.push(Stored {
                    field,
                    offset: ins.imm,
                    is_in_data: base != self.block,
                    is_float,
                    value: stored,
                });
            }
            _ => return None,
        }
        self.removed.push(value);
        Some(())
    }

    fn note_exit(&mut self, graph: &Graph, exit: SnapshotId) -> Option<()> {
        let snapshot = &graph.snapshots[exit.index()];
        let holders = snapshot.slots.iter().filter(|(_, state)| state.payload == Some(self.block));
        let sunk = Sunk { slots: holders.map(|&(slot, _)| slot).collect(), ..self.sunk.clone() };
        let mentions = snapshot.values().filter(|&value| self.is_own(value)).count();
        // An exit that lacks it belongs to other code, which has it in memory; or something that was sunk holds it.
        (mentions == sunk.slots.len() && mentions > 0).then_some(())?;
        match self.exits.iter().find(|(known, _)| *known == exit) {
            Some((_, earlier)) => (*earlier == sunk).then_some(())?,
            None => self.exits.push((exit, sunk)),
        }
        Some(())
    }

    /// The tag and the payload of each counted value that it holds, in order.
    fn contents(&self, graph: &Graph) -> Option<Vec<(i64, Val)>> {
        let mut tags: Vec<_> = self.sunk.stores.iter().filter(|stored| stored.field.is_tag()).collect();
        tags.sort_by_key(|stored| stored.offset);
        let mut counted = Vec::new();
        for stored in tags {
            let tag = graph.bits(stored.value)?;
            let is_payload = |other: &&Stored| {
                (other.offset, other.is_in_data) == (stored.offset, stored.is_in_data) && other.field.bytes() == 8
            };
            if tag >= Tag::String as i64 {
                counted.push((tag, self.sunk.stores.iter().find(is_payload)?.value));
            }
        }
        Some(counted)
    }

    fn remove(self, graph: &mut Graph, block: usize) {
        let last = *self.removed.last().expect("it was made");
        let release = |(tag, payload): (i64, Val)| Ins { operands: [payload][..].into(), imm: tag, ..graph[last] };
        let mut ending: Vec<_> = self.contents(graph).into_iter().flatten().map(release).collect();
        if self.sunk.maker == Helper::AllocateObject {
            let (op, operands) = (Op::Call(Helper::ReturnId), self.sunk.operands[..1].into());
            ending.push(Ins { op, class: Class::Int, operands, imm: 0, ..graph[last] });
        }
        let ending: Vec<_> = ending.into_iter().map(|ins| graph.add(ins)).collect();
        let body = &mut graph.blocks[block].body;
        let end = body.iter().position(|&value| value == last).expect("it is in the block");
        body.splice(end..end, ending);
        body.retain(|value| !self.removed.contains(value));

        for (exit, sunk) in &self.exits {
            let snapshot = &mut graph.snapshots[exit.index()];
            snapshot
                .slots
                .iter_mut()
                .filter(|(slot, _)| sunk.slots.contains(slot))
                .for_each(|(_, state)| state.payload = None);
            snapshot.sunk.push(sunk.clone());
            if let Some(branch) = snapshot.branch {
                self.build_in_branch(graph, sunk, branch);
            }
        }
    }

    fn build_in_branch(&self, graph: &mut Graph, sunk: &Sunk, branch: usize) {
        let (block, data, building) = sunk.instructions(graph, graph[self.block].site);
        graph.substitute(branch, |value| {
            if value == self.block {
                block
            } else if self.data.contains(&value) {
                data
            } else {
                value
            }
        });
        graph.blocks[branch].body.splice(0..0, building);
    }
}
