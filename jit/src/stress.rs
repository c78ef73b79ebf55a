//! Switches that make the JIT take its rare paths, for tests. None may change what a script prints.

use std::cell::Cell;

use crate::ir::{Class, ExitKind, Graph, Ins, Op, Val};
use crate::limits::Limits;
use crate::regalloc::Machine;
use crate::x64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stress {
    /// Every guard exits on this run of it, whether or not it holds.
    pub failing_run: Option<u32>,
    /// Leaves three registers of each class.
    pub few_registers: bool,
    pub tiny_limits: bool,
    pub no_simplify: bool,
    pub no_ranges: bool,
    pub no_dead: bool,
    pub no_sink: bool,
}

impl Stress {
    pub(crate) fn limits(&self) -> &'static Limits {
        if self.tiny_limits { &Limits::TINY } else { &Limits::USUAL }
    }

    pub(crate) fn machine(&self) -> &'static Machine {
        if self.few_registers { &x64::CRAMPED_MACHINE } else { &x64::MACHINE }
    }
}

/// Puts a `Fuse` before each instruction whose exit is right at any time, and returns their counters.
pub(crate) fn add_fuses(graph: &mut Graph, run: u32) -> Box<[Cell<u32>]> {
    let counters: Box<[_]> = graph.values().map(|_| Cell::new(run)).collect();
    for block in 0..graph.blocks.len() {
        for value in std::mem::take(&mut graph.blocks[block].body) {
            let ins = graph[value];
            let kind = ins.exit.map(|exit| graph.snapshots[exit.index()].kind);
            let decides = ins.op == Op::Case || matches!(ins.op, Op::Guard(_)) && ins.imm == Op::DECIDES;
            if matches!(kind, Some(ExitKind::Entry | ExitKind::Guard | ExitKind::Interrupt)) && !decides {
                let operands = [graph.int(counters[value.index()].as_ptr() as i64)][..].into();
                let fuse = graph.add(Ins { op: Op::Fuse, class: Class::None, operands, imm: 0, ..ins });
                graph.blocks[block].body.push(fuse);
            }
            if ins.op != Op::Fuse || ins.operands[0] != Val::ZERO {
                graph.blocks[block].body.push(value);
            }
        }
    }
    counters
}
