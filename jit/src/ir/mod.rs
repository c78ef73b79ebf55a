//! The IR: typed values in SSA form, in blocks with parameters.
//!
//! A trace is one block, or two if it loops: the first runs the loop's first iteration and jumps to the second, which
//! jumps to itself. A side trace's first block has as parameters the values that its parent left in registers.
//!
//! Any further blocks are *branches*. Each goes on from an exit of the loop or of another branch, and may jump to the
//! loop. So the blocks form a tree, and all that comes before an instruction on the way from the root dominates it.

mod op;
mod snapshot;
mod sunk;
mod verify;

use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::rc::Rc;

pub use op::{Condition, Field, Op, Stability};
use rustc_hash::FxHashMap;
pub use snapshot::{ExitKind, InlinedFrame, Memory, SlotState, Snapshot};
pub use sunk::{Stored, Sunk};
pub use verify::verify;

use crate::site::{Pinned, Site};
use crate::tree::Path;

/// An instruction, and the value that it defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Val(u32);

impl Val {
    /// The integer 0 and the frame's address are the first values of every graph.
    pub const ZERO: Self = Self(0);
    pub const FRAME: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SnapshotId(u32);

impl SnapshotId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The kind of register that a value needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// The instruction has no result.
    None,
    Int,
    Float,
}

pub const MAX_OPERANDS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Operands {
    len: u8,
    values: [Val; MAX_OPERANDS],
}

impl From<&[Val]> for Operands {
    fn from(given: &[Val]) -> Self {
        let mut operands = Self { len: given.len() as u8, ..Self::default() };
        operands.copy_from_slice(given);
        operands
    }
}

impl Deref for Operands {
    type Target = [Val];

    fn deref(&self) -> &[Val] {
        &self.values[..self.len.into()]
    }
}

impl DerefMut for Operands {
    fn deref_mut(&mut self) -> &mut [Val] {
        &mut self.values[..self.len.into()]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ins {
    pub op: Op,
    pub class: Class,
    pub operands: Operands,
    pub imm: i64,
    pub exit: Option<SnapshotId>,
    /// The opline that it came from.
    pub site: Site,
}

#[derive(Clone, Default)]
pub struct Block {
    pub params: Vec<Val>,
    pub body: Vec<Val>,
    /// The arguments of the jump to the loop block, unless the body's last instruction ends the trace.
    pub jump: Option<Vec<Val>>,
    /// What a branch was built from.
    pub path: Option<Rc<Path>>,
}

/// A parameter of the loop, with its argument on entry and those on the back edges, the loop's own first.
pub struct LoopParam {
    pub param: Val,
    pub first: Val,
    pub again: Vec<Val>,
}

/// The values from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const ANY: Self = Self { low: i64::MIN, high: i64::MAX };
}

/// One value for each value of a graph.
#[derive(Clone, Debug)]
pub struct ValMap<T>(Vec<T>);

impl<T: Clone> ValMap<T> {
    pub fn new(graph: &Graph, initial: T) -> Self {
        Self(vec![initial; graph.instructions.len()])
    }

    /// Covers the values that have been added to `graph` since.
    pub fn grow(&mut self, graph: &Graph, initial: T) {
        self.0.resize(graph.instructions.len(), initial);
    }
}

impl<T> Index<Val> for ValMap<T> {
    type Output = T;

    fn index(&self, value: Val) -> &T {
        &self.0[value.index()]
    }
}

impl<T> IndexMut<Val> for ValMap<T> {
    fn index_mut(&mut self, value: Val) -> &mut T {
        &mut self.0[value.index()]
    }
}

#[derive(Clone)]
pub struct Graph {
    instructions: Vec<Ins>,
    constants: FxHashMap<(Class, i64), Val>,
    pub blocks: Vec<Block>,
    pub snapshots: Vec<Snapshot>,
    /// What analysis of the whole function proved of some values.
    pub proved_ranges: Vec<(Val, Range)>,
    /// Only for a profiler: from each value on, the inlined calls that were under way, outermost first.
    calls: Vec<(Val, Rc<[Site]>)>,
    /// Where the trace starts.
    pub start: Site,
    /// The function of the root frame.
    pub root: Pinned,
}

impl Graph {
    pub fn new(start: Site, root: Pinned) -> Self {
        let (instructions, snapshots, proved_ranges) = (Vec::with_capacity(256), Vec::with_capacity(32), Vec::new());
        let constants = FxHashMap::with_capacity_and_hasher(48, Default::default());
        let (blocks, calls) = (vec![Block::default()], Vec::new());
        let mut graph = Self { instructions, constants, blocks, snapshots, proved_ranges, calls, start, root };
        graph.int(0);
        graph.add_bare(Op::Frame, Class::Int, 0);
        graph
    }

    /// Adds an instruction that the caller puts in a block.
    pub fn add(&mut self, ins: Ins) -> Val {
        self.instructions.push(ins);
        Val(self.instructions.len() as u32 - 1)
    }

    fn add_bare(&mut self, op: Op, class: Class, imm: i64) -> Val {
        self.add(Ins { op, class, operands: Operands::default(), imm, exit: None, site: self.start })
    }

    pub fn add_param(&mut self, block: usize, class: Class) -> Val {
        let param = self.add_bare(Op::Param, class, 0);
        self.blocks[block].params.push(param);
        param
    }

    /// Notes the inlined calls that the instructions from now on belong to.
    pub fn note_calls(&mut self, calls: impl Iterator<Item = Site> + Clone) {
        if self.calls.last().is_none_or(|(_, last)| !last.iter().copied().eq(calls.clone())) {
            self.calls.push((Val(self.instructions.len() as u32), calls.collect()));
        }
    }

    pub fn calls_to(&self, value: Val) -> Rc<[Site]> {
        let later = self.calls.partition_point(|&(first, _)| first <= value);
        self.calls.get(later.saturating_sub(1)).map_or_else(Rc::default, |(_, calls)| calls.clone())
    }

    pub fn add_snapshot(&mut self, snapshot: Snapshot) -> SnapshotId {
        self.snapshots.push(snapshot);
        SnapshotId(self.snapshots.len() as u32 - 1)
    }

    pub fn constant(&mut self, class: Class, bits: i64) -> Val {
        if let Some(&known) = self.constants.get(&(class, bits)) {
            return known;
        }
        let constant = self.add_bare(Op::Const, class, bits);
        self.constants.insert((class, bits), constant);
        constant
    }

    pub fn int(&mut self, value: i64) -> Val {
        self.constant(Class::Int, value)
    }

    pub fn float(&mut self, value: f64) -> Val {
        self.constant(Class::Float, value.to_bits() as i64)
    }

    /// The bits of `value`, if it is a constant.
    pub fn bits(&self, value: Val) -> Option<i64> {
        (self[value].op == Op::Const).then_some(self[value].imm)
    }

    /// Whether `value` is there without being computed.
    pub fn is_fixed(&self, value: Val) -> bool {
        matches!(self[value].op, Op::Const | Op::Frame)
    }

    pub fn values(&self) -> impl Iterator<Item = Val> + use<> {
        (0..self.instructions.len() as u32).map(Val)
    }

    /// The values that the exit of `ins` needs.
    pub fn exit_values(&self, ins: &Ins) -> impl Iterator<Item = Val> {
        ins.exit.into_iter().flat_map(|exit| self.snapshots[exit.index()].values())
    }

    /// The branch that the exit of `value` leads to.
    pub fn branch_from(&self, value: Val) -> Option<usize> {
        self.snapshots[self[value].exit?.index()].branch
    }

    /// `first`, if there is such a block, and all the branches that can be reached from it, each after its parent.
    pub fn blocks_from(&self, first: usize) -> Vec<usize> {
        let (mut blocks, mut next) = (Vec::from_iter((first < self.blocks.len()).then_some(first)), 0);
        while let Some(&block) = blocks.get(next).filter(|_| self.blocks.len() > 2) {
            for branch in self.blocks[block].body.iter().filter_map(|&value| self.branch_from(value)) {
                blocks.extend((!blocks.contains(&branch)).then_some(branch));
            }
            next += 1;
        }
        blocks
    }

    /// Replaces values wherever `first` and its branches use them.
    pub fn substitute(&mut self, first: usize, new: impl Fn(Val) -> Val) {
        for block in self.blocks_from(first) {
            for &value in &self.blocks[block].body {
                let ins = &mut self.instructions[value.index()];
                ins.operands.iter_mut().for_each(|operand| *operand = new(*operand));
                if let Some(exit) = ins.exit {
                    self.snapshots[exit.index()] = self.snapshots[exit.index()].map(|value, _| new(value));
                }
            }
            self.blocks[block].jump.iter_mut().flatten().for_each(|argument| *argument = new(*argument));
        }
    }

    /// Keeps the parameters of the loop that `keep` accepts by position, with their arguments.
    pub fn retain_loop_params(&mut self, keep: &[bool]) {
        let retain = |list: &mut Vec<Val>| {
            let mut kept = keep.iter();
            list.retain(|_| kept.next() == Some(&true));
        };
        self.blocks.get_mut(1).into_iter().for_each(|repeat| retain(&mut repeat.params));
        self.blocks.iter_mut().filter_map(|block| block.jump.as_mut()).for_each(retain);
    }

    pub fn loop_params(&self) -> Vec<LoopParam> {
        let [Block { jump: Some(first), .. }, Block { params, .. }, ..] = &self.blocks[..] else { return Vec::new() };
        let back_edges: Vec<_> =
            self.blocks_from(1).into_iter().filter_map(|block| self.blocks[block].jump.as_ref()).collect();
        let again = |index: usize| back_edges.iter().map(|arguments| arguments[index]).collect();
        (0..params.len())
            .map(|index| LoopParam { param: params[index], first: first[index], again: again(index) })
            .collect()
    }
}

impl Index<Val> for Graph {
    type Output = Ins;

    fn index(&self, value: Val) -> &Ins {
        &self.instructions[value.index()]
    }
}

impl IndexMut<Val> for Graph {
    fn index_mut(&mut self, value: Val) -> &mut Ins {
        &mut self.instructions[value.index()]
    }
}
