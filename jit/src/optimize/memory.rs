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
    pub fn class(self) -> Class {
        self.class
    }

    /// What a load or a store reaches, unless that is not tracked.
    pub fn of(graph: &Graph, ins: &Ins) -> Option<Self> {
        let (field, class) = match ins.op {
            Op::Load(field) => (field, ins.class),
            Op::Store(field) | Op::Assume(field) => (field.plainly(), graph[ins.operands[2]].class),
            _ => return None,
        };
        let address = Self { field, base: ins.operands[0], index: ins.operands[1], offset: ins.imm, class };
        (field.stability() != Stability::Untracked).then_some(address)
    }

    /// Whether this is in a block that was allocated after `other` was found.
    fn is_newer_than(self, other: Self, graph: &Graph) -> bool {
        let block = if graph[self.base].op == Op::Load(Field::Data) { graph[self.base].operands[0] } else { self.base };
        matches!(graph[block].op, Op::Call(helper) if helper.allocates()) && graph.precedes(other.base, block)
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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps only what `other` knows too.
    pub fn intersect(&mut self, other: &Self) {
        self.0.retain(|known| other.0.contains(known));
    }

    pub fn learn(&mut self, address: Address, value: Val) {
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push((address, value));
    }

    /// Notes that `value` has turned out to be `constant`, where it is the tag of an element.
    pub fn learn_tag(&mut self, value: Val, constant: Val) {
        let same = self.0.iter_mut().filter(|(known, own)| *own == value && known.field == Field::ElementTag);
        same.for_each(|(_, own)| *own = constant);
    }

    /// A store of a scalar over another cannot have been to an element that is known to be counted.
    fn forget_stored(&mut self, graph: &Graph, field: Field, may_change: impl Fn(Address) -> bool) {
        let is_counted = |&&(known, tag): &&(Address, Val)| {
            field != field.plainly() && known.field == Field::ElementTag && graph.bits(tag) >= Some(Tag::String as i64)
        };
        let place = |known: Address| (known.base, known.index, known.offset);
        let spared: Vec<_> = self.0.iter().filter(is_counted).map(|&(known, _)| place(known)).collect();
        self.0.retain(|&(known, _)| !may_change(known) || spared.contains(&place(known)));
    }

    /// Forgets whatever `ins` may change.
    pub fn forget_changed_by(&mut self, graph: &Graph, ins: &Ins) {
        let has_effects = match ins.op {
            Op::Call(helper) => helper.has_effects(),
            op => matches!(op, Op::CallFunction | Op::CallCode | Op::RareCall(_)),
        };
        let may_add_owner = match ins.op {
            Op::Call(helper) => helper.may_copy(),
            op => op == Op::RetainAny || op == Op::Retain && ins.imm == Tag::Array as i64,
        };
        match (ins.op, Address::of(graph, ins)) {
            (Op::Store(field), Some(stored)) => {
                self.forget_stored(graph, field, |known| known.may_overlap(stored, graph))
            }
            _ if may_add_owner => self.0.retain(|(known, _)| known.field != Field::Owners),
            _ if has_effects => self.0.retain(|(known, _)| known.field.stability() != Stability::UntilCall),
            _ => {}
        }
    }

    /// Forgets whatever `ins` may change with any operands, which in a loop are not known yet.
    pub fn forget_changed_in_loop(&mut self, graph: &Graph, ins: &Ins) {
        match (ins.op, Address::of(graph, ins)) {
            (Op::Store(field), Some(stored)) => {
                let is_in_object = matches!(
                    field,
                    Field::PropertyTag | Field::PropertyPayload | Field::SavedTag | Field::SavedPayload
                );
                let is_elsewhere =
                    |known: Address| known.field != stored.field || is_in_object && known.offset != stored.offset;
                self.forget_stored(graph, field, |known| !is_elsewhere(known) && !stored.is_newer_than(known, graph));
            }
            _ => self.forget_changed_by(graph, ins),
        }
    }
}
