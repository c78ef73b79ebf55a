//! An independent check of an allocation: runs it on symbols, and sees that every operand, exit and argument finds its
//! value where the allocation says. It knows nothing of intervals, of liveness, or of how registers were chosen.
//!
//! A block starts with what all edges to it agree on. That only shrinks, so running blocks again until it stops doing so ends.

use super::{Allocation, Location, Machine, Move, Placed, Register};
use crate::ir::{BlockId, BlockMap, Edge, Flow, Graph, Op, Val};

/// What the registers hold, and then the spill slots.
#[derive(Clone, PartialEq)]
struct Cells(Vec<Option<Val>>);

struct Checker<'a> {
    graph: &'a Graph,
    machine: &'a Machine,
    allocation: &'a Allocation,
    at_start: BlockMap<Option<Cells>>,
    is_due: BlockMap<bool>,
}

pub fn check(graph: &Graph, flow: &Flow, machine: &Machine, allocation: &Allocation) -> Result<(), String> {
    let (at_start, is_due) = (BlockMap::new(graph, None), BlockMap::new(graph, false));
    let mut checker = Checker { graph, machine, allocation, at_start, is_due };
    checker.arrive(BlockId::ENTRY, Cells(vec![None; Register::COUNT + allocation.spill_slots as usize]));
    while flow.order.iter().any(|&block| checker.is_due[block]) {
        for &block in &flow.order {
            if std::mem::take(&mut checker.is_due[block]) {
                checker.run(block).map_err(|problem| format!("block {}: {problem}", block.index()))?;
            }
        }
    }
    Ok(())
}

impl Cells {
    fn index(location: Location) -> Option<usize> {
        match location {
            Location::Register(register) => Some(register.0.into()),
            Location::Spill(slot) => Some(Register::COUNT + slot as usize),
            Location::Constant(_) => None,
        }
    }

    fn set(&mut self, location: Location, value: Option<Val>) {
        self.0[Self::index(location).expect("a constant is not written to")] = value;
    }

    fn destroy(&mut self, registers: super::Registers) {
        Register::each(registers).for_each(|register| self.set(Location::Register(register), None));
    }
}

impl Checker<'_> {
    fn get(&self, cells: &Cells, location: Location) -> Option<Val> {
        if location == Location::Register(self.machine.frame) {
            Some(Val::FRAME)
        } else {
            cells.0[Cells::index(location)?]
        }
    }

    fn expect(&self, cells: &Cells, location: Location, value: Val) -> Result<(), String> {
        let is_there = match location {
            Location::Constant(bits) => self.graph.bits(value) == Some(bits),
            _ => self.get(cells, location) == Some(value),
        };
        if is_there {
            Ok(())
        } else {
            Err(format!("{value:?} is not in {location:?}, which has {:?}", self.get(cells, location)))
        }
    }

    /// Whatever held it before holds an older value of the same name.
    fn define(&self, cells: &mut Cells, value: Val, location: Location) {
        cells.0.iter_mut().filter(|cell| **cell == Some(value)).for_each(|cell| *cell = None);
        if let Location::Register(register) = location {
            let class = self.graph[value].class;
            assert!(self.machine.registers(class) & register.bit() != 0, "{value:?} has the wrong class");
        }
        cells.set(location, Some(value));
        if let Some(slot) = self.allocation.spills[value] {
            cells.set(Location::Spill(slot), Some(value));
        }
    }

    fn arrive(&mut self, block: BlockId, mut cells: Cells) {
        for (&param, &location) in self.graph[block].params.iter().zip(&self.allocation.blocks[block].params) {
            self.define(&mut cells, param, location);
        }
        if let Some(earlier) = &self.at_start[block] {
            cells.0.iter_mut().zip(&earlier.0).filter(|(now, before)| *now != *before).for_each(|(now, _)| *now = None);
        }
        if self.at_start[block].as_ref() != Some(&cells) {
            (self.at_start[block], self.is_due[block]) = (Some(cells), true);
        }
    }

    fn follow(&mut self, block: BlockId, index: usize, mut cells: Cells) -> Result<(), String> {
        let (Edge { to, arguments }, moves) =
            (&self.graph[block].edges[index], &self.allocation.blocks[block].edges[index]);
        if (1..moves.len()).any(|later| moves[..later].iter().any(|earlier| earlier.to == moves[later].to)) {
            return Err("an edge writes one place twice".into());
        }
        let source = |to: Location| moves.iter().find(|step| step.to == to).map_or(to, |step| step.from);
        for (&argument, &location) in arguments.iter().zip(&self.allocation.blocks[*to].params) {
            self.expect(&cells, source(location), argument)?;
        }
        let moved: Vec<_> = moves.iter().map(|&Move { from, to }| (to, self.get(&cells, from))).collect();
        moved.into_iter().for_each(|(to, value)| cells.set(to, value));
        self.arrive(*to, cells);
        Ok(())
    }

    fn run(&mut self, block: BlockId) -> Result<(), String> {
        let mut cells = self.at_start[block].clone().expect("an edge has led here");
        let body = &self.allocation.blocks[block].body;
        if !body.iter().map(|step| step.value).eq(self.graph[block].body.iter().copied()) {
            return Err("its instructions are not the graph's".into());
        }
        body.iter().try_for_each(|step| self.step(block, step, &mut cells))?;
        let branches = self.graph[self.graph[block].last()].branches();
        let onward = if branches { Edge::FAIL } else { self.graph[block].edges.len() };
        (0..onward).try_for_each(|index| self.follow(block, index, cells.clone()))
    }

    fn step(&mut self, block: BlockId, step: &Placed, cells: &mut Cells) -> Result<(), String> {
        let (graph, ins) = (self.graph, &self.graph[step.value]);
        for &Move { from, to } in &step.before {
            cells.set(to, self.get(cells, from));
        }
        ins.operands
            .iter()
            .zip(step.operands)
            .try_for_each(|(&value, location)| self.expect(cells, location, value))?;
        cells.destroy((self.machine.clobbers)(ins) | step.result.filter(|_| !step.undoes).map_or(0, Register::bit));
        if step.exit.is_some() != ins.exit.is_some() {
            return Err(format!("{:?} has lost its exit", step.value));
        }
        let locations = step.exit.into_iter().flat_map(|exit| self.allocation.exits[exit].values());
        locations.zip(graph.exit_values(ins)).try_for_each(|(location, value)| self.expect(cells, location, value))?;
        if ins.branches() {
            self.follow(block, Edge::FAIL, cells.clone())?;
        }
        if matches!(ins.op, Op::RareCall(_)) {
            cells.destroy(!step.live);
        }
        if let Some(register) = step.result {
            self.define(cells, step.value, Location::Register(register));
        }
        Ok(())
    }
}
