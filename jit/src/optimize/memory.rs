//! What is known of the heap: for each field of each block, the value last read from it or written to it.

use minivm_runtime::Tag;

use crate::ir::{Class, Field, Graph, Ins, Op, Stability, Val};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    field: Field,
    base: Val,
    index: Val,
    offset: i64,
    /// A payload can be read as an integer or as a float.
    class: Class,
}

impl Address {
    /// What a load or a store reaches, unless that is not tracked.
    pub fn of(graph: &Graph, ins: &Ins) -> Option<Self> {
        let (field, class) = match ins.op {
            Op::Load(field) => (field, ins.class),
            Op::Store(field) | Op::Assume(field) => (field, graph[ins.operands[2]].class),
            _ => return None,
        };
        let address = Self { field, base: ins.operands[0], index: ins.operands[1], offset: ins.imm, class };
        (field.stability() != Stability::Untracked).then_some(address)
    }

    /// Whether this is in a block that was allocated after `other` was found. The builder numbers values in order.
    fn is_newer_than(self, other: Self, graph: &Graph) -> bool {
        let block = if graph[self.base].op == Op::Load(Field::Data) { graph[self.base].operands[0] } else { self.base };
        matches!(graph[block].op, Op::Call(helper) if helper.allocates()) && other.base < block
    }

    /// Whether the two can be the same memory. Two bases are the same block or else do not overlap, so different
    /// offsets from them never meet; an address with an index, or inside a list, may be anywhere.
    fn may_overlap(self, other: Self, graph: &Graph) -> bool {
        let is_anywhere = |address: Self| address.index != Val::ZERO || graph[address.base].op == Op::Add;
        let shares_base = (self.base, self.index) == (other.base, other.index);
        self.field == other.field
            && !self.is_newer_than(other, graph)
            && !other.is_newer_than(self, graph)
            && (self.offset == other.offset || !shares_base && (is_anywhere(self) || is_anywhere(other)))
    }
}

/// Enough for any loop that fits in registers, and few enough to search one by one.
const CAPACITY: usize = 96;

#[derive(Clone, Default)]
pub struct Contents(Vec<(Address, Val)>);

impl Contents {
    pub fn get(&self, address: Address) -> Option<Val> {
        self.0.iter().rev().find(|(known, _)| *known == address).map(|&(_, value)| value)
    }

    pub fn learn(&mut self, address: Address, value: Val) {
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push((address, value));
    }

    /// Forgets whatever `ins` may change.
    pub fn forget_changed_by(&mut self, graph: &Graph, ins: &Ins) {
        let has_effects = match ins.op {
            Op::Call(helper) => helper.has_effects(),
            op => op == Op::CallFunction,
        };
        match (ins.op, Address::of(graph, ins)) {
            (Op::Store(_), Some(stored)) => self.0.retain(|(known, _)| !known.may_overlap(stored, graph)),
            (Op::Retain, _) if ins.imm == Tag::Array as i64 => self.0.retain(|(known, _)| known.field != Field::Owners),
            _ if has_effects => self.0.retain(|(known, _)| known.field.stability() != Stability::UntilCall),
            _ => {}
        }
    }

    /// Forgets whatever `ins` may change with any operands, which in a loop are not known yet.
    pub fn forget_changed_in_loop(&mut self, graph: &Graph, ins: &Ins) {
        match (ins.op, Address::of(graph, ins)) {
            (Op::Store(field), Some(stored)) => {
                self.0.retain(|&(known, _)| known.field != field || stored.is_newer_than(known, graph))
            }
            _ => self.forget_changed_by(graph, ins),
        }
    }
}
