//! The IR: a control-flow graph of typed values in SSA form, whose blocks have parameters.
//!
//! It is plain data, and knows no VM. An instruction that can fail is a *check*. In the middle of a block it has an
//! [`Exit`], by which a failure leaves compiled code. Without one it ends its block, which then has two edges: the first
//! for success and the second for failure. So a branch is a guard that has somewhere to go.

mod exit;
mod flow;
mod helper;
mod index;
mod op;
pub mod text;
mod verify;

use std::ops::{Deref, DerefMut, Index, IndexMut};

pub use exit::{Exit, ExitKind, Part, Stored, Sunk};
pub use flow::{Flow, Loop};
pub use helper::Helper;
pub(crate) use helper::for_each_helper;
pub use index::{BlockId, BlockMap, ExitId, Val, ValMap};
pub use op::{Condition, Field, Op, Stability};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
pub use verify::verify;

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

/// Which piece of source an instruction is for. Only the graph's builder knows what the number means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct Ins {
    pub op: Op,
    pub class: Class,
    pub operands: Operands,
    pub imm: i64,
    pub exit: Option<ExitId>,
    pub origin: Origin,
}

impl Ins {
    pub fn new(op: Op, class: Class, operands: &[Val], origin: Origin) -> Self {
        Self { op, class, operands: operands.into(), imm: 0, exit: None, origin }
    }

    /// Whether it is a check whose failure takes an edge.
    pub fn branches(&self) -> bool {
        self.exit.is_none() && self.op.can_fail()
    }

    pub fn ends_block(&self) -> bool {
        self.op.is_terminator() || self.branches()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: BlockId,
    /// One for each parameter of that block.
    pub arguments: Vec<Val>,
}

impl Edge {
    pub const PASS: usize = 0;
    pub const FAIL: usize = 1;

    pub fn to(to: BlockId) -> Self {
        Self { to, arguments: Vec::new() }
    }
}

#[derive(Clone, Default)]
pub struct Block {
    pub params: Vec<Val>,
    /// The last one ends the block, and no other does.
    pub body: Vec<Val>,
    pub edges: SmallVec<[Edge; 2]>,
    /// Zero on the likeliest paths, and one more for each unlikely turn that it takes to get here.
    pub coldness: u8,
}

impl Block {
    pub fn last(&self) -> Val {
        *self.body.last().expect("a block has an end")
    }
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

/// Blocks and instructions that nothing leads to any more stay in its tables. A [`Flow`] lists the blocks that count.
#[derive(Clone)]
pub struct Graph {
    instructions: Vec<Ins>,
    constants: FxHashMap<(Class, i64), Val>,
    blocks: Vec<Block>,
    exits: Vec<Exit>,
    /// What analysis of the whole function proved of some values.
    pub proved_ranges: Vec<(Val, Range)>,
    /// The builder numbers values in the order in which they are computed. From this one on, that no longer holds.
    first_unordered: Option<Val>,
}

impl Default for Graph {
    /// Has only its entry, which is empty.
    fn default() -> Self {
        let mut graph = Self {
            instructions: Vec::with_capacity(256),
            constants: FxHashMap::with_capacity_and_hasher(48, Default::default()),
            blocks: vec![Block::default()],
            exits: Vec::with_capacity(32),
            proved_ranges: Vec::new(),
            first_unordered: None,
        };
        graph.int(0);
        graph.add(Ins::new(Op::Frame, Class::Int, &[], Origin::default()));
        minivm_runtime::Tag::ALL.into_iter().for_each(|tag| _ = graph.int(tag as i64));
        graph
    }
}

impl Graph {
    /// Adds an instruction that the caller puts in a block.
    pub fn add(&mut self, ins: Ins) -> Val {
        self.instructions.push(ins);
        Val::at(self.instructions.len() - 1)
    }

    /// Adds an instruction at the end of `block`.
    pub fn append(&mut self, block: BlockId, ins: Ins) -> Val {
        let value = self.add(ins);
        self[block].body.push(value);
        value
    }

    pub fn add_block(&mut self, coldness: u8) -> BlockId {
        self.blocks.push(Block { coldness, ..Block::default() });
        BlockId::at(self.blocks.len() - 1)
    }

    pub fn add_param(&mut self, block: BlockId, class: Class) -> Val {
        let param = self.add(Ins::new(Op::Param, class, &[], Origin::default()));
        self[block].params.push(param);
        param
    }

    pub fn add_exit(&mut self, exit: Exit) -> ExitId {
        self.exits.push(exit);
        ExitId::at(self.exits.len() - 1)
    }

    /// Ends `block` with a jump.
    pub fn jump(&mut self, block: BlockId, edge: Edge, origin: Origin) {
        self.append(block, Ins::new(Op::Jump, Class::None, &[], origin));
        self[block].edges.push(edge);
    }

    pub fn constant(&mut self, class: Class, bits: i64) -> Val {
        if let Some(&known) = self.constants.get(&(class, bits)) {
            return known;
        }
        let constant = self.add(Ins { imm: bits, ..Ins::new(Op::Const, class, &[], Origin::default()) });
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

    pub fn values(&self) -> impl ExactSizeIterator<Item = Val> + use<> {
        (0..self.instructions.len()).map(Val::at)
    }

    pub fn block_ids(&self) -> impl ExactSizeIterator<Item = BlockId> + use<> {
        (0..self.blocks.len()).map(BlockId::at)
    }

    /// For a pass that is about to add values in the midst of others.
    pub fn end_order(&mut self) {
        self.first_unordered.get_or_insert(Val::at(self.instructions.len()));
    }

    /// Whether `first` is known not to be computed after `second`, in one turn of any loop.
    pub fn precedes(&self, first: Val, second: Val) -> bool {
        first < second && self.first_unordered.is_none_or(|unordered| second < unordered)
    }

    pub fn exit_count(&self) -> usize {
        self.exits.len()
    }

    /// The values that the exit of `ins` needs.
    pub fn exit_values(&self, ins: &Ins) -> impl Iterator<Item = Val> {
        ins.exit.into_iter().flat_map(|exit| self[exit].values())
    }

    /// Replaces values wherever they are used.
    pub fn substitute(&mut self, new: impl Fn(Val) -> Val) {
        let replace = |value: &mut Val| *value = new(*value);
        self.instructions.iter_mut().flat_map(|ins| ins.operands.iter_mut()).for_each(replace);
        self.exits.iter_mut().flat_map(Exit::values_mut).for_each(replace);
        let edges = self.blocks.iter_mut().flat_map(|block| &mut block.edges);
        edges.flat_map(|edge| &mut edge.arguments).for_each(replace);
    }

    /// Removes the parameters that `keep` refuses, with their arguments. Those of the entry stay.
    pub fn retain_params(&mut self, flow: &Flow, keep: impl Fn(Val) -> bool) {
        for &block in &flow.order[1..] {
            if self[block].params.iter().all(|&param| keep(param)) {
                continue;
            }
            let params = std::mem::take(&mut self[block].params);
            for &(from, edge) in flow.predecessors(block) {
                let mut kept = params.iter().map(|&param| keep(param));
                self[from].edges[edge].arguments.retain(|_| kept.next() == Some(true));
            }
            self[block].params = params.into_iter().filter(|&param| keep(param)).collect();
        }
    }
}

macro_rules! tables {
    ($($index:ty => $item:ty, $field:ident;)*) => {$(
        impl Index<$index> for Graph {
            type Output = $item;

            fn index(&self, index: $index) -> &$item {
                &self.$field[index.index()]
            }
        }

        impl IndexMut<$index> for Graph {
            fn index_mut(&mut self, index: $index) -> &mut $item {
                &mut self.$field[index.index()]
            }
        }
    )*};
}

tables! {
    Val => Ins, instructions;
    BlockId => Block, blocks;
    ExitId => Exit, exits;
}
