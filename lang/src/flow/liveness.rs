//! Which CVs may still be read.
//!
//! Each block keeps the set of CVs that are live at its end, and each CV keeps the list of oplines that touch it.
//! A query finds the CV's next access: if that is in the same block it decides, and otherwise the block's set does.

use super::{edges, operands, steps};
use crate::opline::{Code, Opcode, Operand, Usage};

/// The most 64-bit words that the sets of all blocks may take.
const MAX_WORDS: usize = 1 << 21;
/// Structured code settles in about as many passes as its loops are deep; a tangle of `goto` may not.
const MAX_PASSES: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Access {
    at: u32,
    /// Whether the old value is read rather than overwritten.
    reads: bool,
}

#[derive(Debug)]
pub(super) struct Liveness {
    /// The first opline of each block, and then the number of oplines.
    starts: Vec<u32>,
    /// For each CV, in opline order.
    accesses: Vec<Vec<Access>>,
    live_out: Sets,
}

/// A set of CVs for each block.
#[derive(Clone, Debug)]
struct Sets {
    words_each: usize,
    words: Vec<u64>,
}

impl Sets {
    fn of(&self, block: usize) -> &[u64] {
        &self.words[block * self.words_each..][..self.words_each]
    }

    fn of_mut(&mut self, block: usize) -> &mut [u64] {
        &mut self.words[block * self.words_each..][..self.words_each]
    }
}

fn set_bit(set: &mut [u64], cv: u32, value: bool) {
    let word = &mut set[cv as usize / 64];
    *word = *word & !(1 << (cv % 64)) | u64::from(value) << (cv % 64);
}

impl Liveness {
    /// Gives up on code whose analysis would not be near-linear.
    pub(super) fn new(code: &Code) -> Option<Self> {
        let starts = block_starts(code);
        let blocks = starts.len() - 1;
        let words_each = code.variables.len().div_ceil(64);
        if blocks * words_each > MAX_WORDS {
            return None;
        }
        let live_out = Sets { words_each, words: vec![0; blocks * words_each] };
        let mut live_in = live_out.clone();
        let mut liveness = Self { starts, accesses: accesses(code), live_out };
        let settled = (0..MAX_PASSES).any(|_| !liveness.propagate(code, &mut live_in));
        settled.then_some(liveness)
    }

    pub(super) fn is_live(&self, cv: u32, at: u32) -> bool {
        let block = self.block_of(at);
        let accesses = &self.accesses[cv as usize];
        match accesses.get(accesses.partition_point(|access| access.at < at)) {
            Some(access) if access.at < self.starts[block + 1] => access.reads,
            _ => self.live_out.of(block)[cv as usize / 64] >> (cv % 64) & 1 != 0,
        }
    }

    fn block_of(&self, at: u32) -> usize {
        self.starts.partition_point(|&start| start <= at) - 1
    }

    /// One backward pass over the blocks. Returns whether it changed anything.
    fn propagate(&mut self, code: &Code, live_in: &mut Sets) -> bool {
        let mut changed = false;
        let mut live = vec![0; live_in.words_each];
        for block in (0..self.starts.len() - 1).rev() {
            let backwards = (self.starts[block]..self.starts[block + 1]).rev();
            let backwards = backwards.filter(|&at| !code.oplines[at as usize].opcode.is_step());
            let last = backwards.clone().next().expect("a block starts with an opline that is not a step");
            for edge in edges(code, last) {
                live.copy_from_slice(live_in.of(self.block_of(edge.target)));
                for cv in overwritten_on_edge(code, last, edge.jumped) {
                    set_bit(&mut live, cv, false);
                }
                self.live_out.of_mut(block).iter_mut().zip(&live).for_each(|(out, live)| *out |= live);
            }
            live.copy_from_slice(self.live_out.of(block));
            for at in backwards {
                for_each_access(code, at, |cv, reads| set_bit(&mut live, cv, reads));
            }
            changed |= live != live_in.of(block);
            live_in.of_mut(block).copy_from_slice(&live);
        }
        changed
    }
}

fn block_starts(code: &Code) -> Vec<u32> {
    let mut starts = vec![0, code.oplines.len() as u32];
    for (opline, at) in code.oplines.iter().zip(0..) {
        if opline.jump_target().is_some() || opline.opcode == Opcode::Switch || !opline.opcode.falls_through() {
            starts.push(at + 1);
            starts.extend(edges(code, at).map(|edge| edge.target));
        }
    }
    starts.sort_unstable();
    starts.dedup();
    starts
}

fn accesses(code: &Code) -> Vec<Vec<Access>> {
    let mut accesses = vec![Vec::<Access>::new(); code.variables.len()];
    for (_, at) in code.oplines.iter().zip(0..).filter(|(opline, _)| !opline.opcode.is_step()) {
        for_each_access(code, at, |cv, reads| {
            let list = &mut accesses[cv as usize];
            list.pop_if(|last| last.at == at);
            list.push(Access { at, reads });
        });
    }
    accesses
}

/// Visits the CV that opline `at` always overwrites, if any, and then the CVs that it reads.
fn for_each_access(code: &Code, at: u32, mut visit: impl FnMut(u32, bool)) {
    let opline = &code.oplines[at as usize];
    let overwrites_op1 = match opline.opcode {
        Opcode::Assign | Opcode::AssignRef | Opcode::Unset => steps(code, at).is_empty(),
        Opcode::BindGlobal | Opcode::BindStatic => true,
        _ => false,
    };
    if let (true, Operand::Cv(cv)) = (overwrites_op1, opline.op1) {
        visit(cv, false);
    }
    for pair in operands(code, at).skip(usize::from(overwrites_op1)) {
        if let (Operand::Cv(cv), Usage::Read | Usage::Peek | Usage::Update | Usage::Place) = pair {
            visit(cv, true);
        }
    }
}

/// The CVs that opline `at` overwrites on only one of its edges.
fn overwritten_on_edge(code: &Code, at: u32, jumped: bool) -> impl Iterator<Item = u32> {
    let opline = &code.oplines[at as usize];
    let written = match (opline.opcode, jumped) {
        (Opcode::FeFetch | Opcode::FeFetchRef, false) => [opline.result, opline.op2],
        (Opcode::BindStaticOrInit, true) => [opline.op1, Operand::Unused],
        _ => [Operand::Unused; 2],
    };
    written.into_iter().filter_map(|operand| if let Operand::Cv(cv) = operand { Some(cv) } else { None })
}
