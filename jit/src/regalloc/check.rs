//! An independent check of an allocation: runs it on symbols, and sees that every operand and every exit finds its
//! value where the allocation says. It knows nothing of intervals, or of how registers were chosen.

use super::{Allocation, Location, Machine, Move, Register};
use crate::ir::{Graph, Op, Val};

struct Contents<'a> {
    graph: &'a Graph,
    machine: &'a Machine,
    allocation: &'a Allocation,
    /// The registers, then the spill slots.
    cells: Vec<Option<Val>>,
}

pub fn check(graph: &Graph, machine: &Machine, allocation: &Allocation) -> Result<(), String> {
    let cells = vec![None; Register::COUNT + allocation.spill_slots as usize];
    let mut contents = Contents { graph, machine, allocation, cells };
    contents.run(0)?;
    // The loop is run until what it starts with no longer shrinks.
    while graph.blocks.len() > 1 {
        let before = contents.cells.clone();
        contents.run(1)?;
        contents.cells.iter_mut().zip(&before).filter(|(now, before)| *now != *before).for_each(|(now, _)| *now = None);
        if contents.cells == before {
            break;
        }
    }
    Ok(())
}

impl Contents<'_> {
    fn index(location: Location) -> Option<usize> {
        match location {
            Location::Register(register) => Some(register.0.into()),
            Location::Spill(slot) => Some(Register::COUNT + slot as usize),
            Location::Constant(_) => None,
        }
    }

    fn get(&self, location: Location) -> Option<Val> {
        if location == Location::Register(self.machine.frame) {
            Some(Val::FRAME)
        } else {
            self.cells[Self::index(location)?]
        }
    }

    fn set(&mut self, location: Location, value: Option<Val>) {
        self.cells[Self::index(location).expect("a constant is not written to")] = value;
    }

    fn expect(&self, location: Location, value: Val) -> Result<(), String> {
        let is_there = match location {
            Location::Constant(bits) => self.graph.bits(value) == Some(bits),
            _ => self.get(location) == Some(value),
        };
        if is_there {
            Ok(())
        } else {
            Err(format!("{value:?} is not in {location:?}, which has {:?}", self.get(location)))
        }
    }

    fn define(&mut self, value: Val, location: Location) {
        self.cells.iter_mut().filter(|cell| **cell == Some(value)).for_each(|cell| *cell = None);
        if let Location::Register(register) = location {
            assert!(
                self.machine.registers(self.graph[value].class) & register.bit() != 0,
                "{value:?} has the wrong class"
            );
        }
        self.set(location, Some(value));
        if let Some(slot) = self.allocation.spills[value] {
            self.set(Location::Spill(slot), Some(value));
        }
    }

    fn run(&mut self, number: usize) -> Result<(), String> {
        let (graph, allocation) = (self.graph, self.allocation);
        let (block, placed) = (&graph.blocks[number], &allocation.blocks[number]);
        block.params.iter().zip(&placed.params).for_each(|(&param, &location)| self.define(param, location));
        for step in &placed.body {
            let ins = &graph[step.value];
            step.reloads.iter().for_each(|reload| self.set(reload.to, self.get(reload.from)));
            ins.operands.iter().zip(step.operands).try_for_each(|(&value, location)| self.expect(location, value))?;
            Register::each((self.machine.clobbers)(ins))
                .for_each(|register| self.set(Location::Register(register), None));
            if let Some(register) = step.result.filter(|_| !step.undoes) {
                self.set(Location::Register(register), None);
            }
            let locations = step.exit.into_iter().flat_map(|exit| allocation.exits[exit].values());
            locations.zip(graph.exit_values(ins)).try_for_each(|(location, value)| self.expect(location, value))?;
            if matches!(ins.op, Op::Release | Op::ReleaseSlot | Op::Call(_)) {
                Register::each(!step.live).for_each(|register| self.set(Location::Register(register), None));
            }
            step.result.into_iter().for_each(|register| self.define(step.value, Location::Register(register)));
        }
        let Some(arguments) = &block.jump else { return Ok(()) };
        let source = |to: Location| placed.moves.iter().find(|step| step.to == to).map_or(to, |step| step.from);
        let expected =
            allocation.head.iter().enumerate().map(|(index, (own, to))| (*arguments.get(index).unwrap_or(own), *to));
        expected.into_iter().try_for_each(|(value, to)| self.expect(source(to), value))?;
        let moved: Vec<_> = placed.moves.iter().map(|&Move { from, to }| (to, self.get(from))).collect();
        moved.into_iter().for_each(|(to, value)| self.set(to, value));
        Ok(())
    }
}
