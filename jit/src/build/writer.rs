//! The place in the graph that instructions go to, and the shorthands with which forms emit them.

use std::ptr;

use minivm_runtime::{Tag, Value};

use super::values::{Datum, Item, class_of};
use crate::ir::{BlockId, Class, Condition, Edge, Field, Graph, Ins, Op, Origin, Val};
use crate::tags::TagSet;

/// Colder than this is not told apart.
const COLDEST: u8 = 3;

pub fn offset_of(slot: u32) -> i64 {
    i64::from(slot) * size_of::<Value>() as i64
}

pub fn address<T>(target: &T) -> i64 {
    ptr::from_ref(target) as i64
}

/// A comparison that has not been emitted yet.
#[derive(Clone, Copy)]
pub struct Test(pub Condition, pub Val, pub Val);

impl Test {
    pub fn that(holds: Val) -> Self {
        Self(Condition::NotEqual, holds, Val::ZERO)
    }

    pub fn negated(self) -> Self {
        Self(self.0.negated(), self.1, self.2)
    }
}

#[derive(Default)]
pub struct Writer {
    pub graph: Graph,
    pub block: BlockId,
    pub origin: Origin,
}

impl Writer {
    pub fn emit(&mut self, op: Op, class: Class, operands: &[Val], imm: i64) -> Val {
        self.graph.append(self.block, Ins { imm, ..Ins::new(op, class, operands, self.origin) })
    }

    pub fn coldness(&self) -> u8 {
        self.graph[self.block].coldness
    }

    /// A block that is as hot as the present one, or a step colder.
    pub fn add_block(&mut self, is_colder: bool) -> BlockId {
        self.graph.add_block((self.coldness() + u8::from(is_colder)).min(COLDEST))
    }

    pub fn jump(&mut self, to: BlockId, arguments: Vec<Val>) {
        self.graph.jump(self.block, Edge { to, arguments }, self.origin);
    }

    pub fn int(&mut self, value: i64) -> Val {
        self.graph.int(value)
    }

    pub fn address_of<T>(&mut self, target: &T) -> Val {
        self.int(address(target))
    }

    pub fn constant(&mut self, value: &Value) -> Item {
        let bits = if value.tag().has_payload() { value.payload() as i64 } else { 0 };
        Item { tag: value.tag(), payload: self.graph.constant(class_of(TagSet::of(value.tag())), bits) }
    }

    pub fn pure(&mut self, op: Op, operands: &[Val]) -> Val {
        self.emit(op, op.signature().result.unwrap_or(Class::Int), operands, 0)
    }

    pub fn with_constant(&mut self, op: Op, value: Val, constant: i64) -> Val {
        let constant = self.int(constant);
        self.pure(op, &[value, constant])
    }

    pub fn frame_address(&mut self, base: u32) -> Val {
        self.with_constant(Op::Add, Val::FRAME, offset_of(base))
    }

    /// The answer, if the operands are constants.
    pub fn decide(&self, Test(condition, a, b): Test) -> Option<bool> {
        self.graph.bits(a).zip(self.graph.bits(b)).map(|(a, b)| condition.holds(a, b))
    }

    pub fn compare(&mut self, condition: Condition, a: Val, b: Val) -> Val {
        match self.decide(Test(condition, a, b)) {
            Some(holds) => self.int(holds.into()),
            None => self.pure(Op::Compare(condition), &[a, b]),
        }
    }

    pub fn not(&mut self, holds: Val) -> Val {
        self.compare(Condition::Equal, holds, Val::ZERO)
    }

    /// Whether `tag`, which is one of `possible`, is one of `wanted`.
    pub fn test_tag(&mut self, tag: Val, possible: TagSet, wanted: TagSet) -> Test {
        let (inside, outside) = (possible & wanted, possible - wanted);
        if inside == TagSet::NONE || outside == TagSet::NONE {
            return Test::that(self.int((outside == TagSet::NONE).into()));
        }
        if !inside.hull().meets(outside) {
            return self.test_range(tag, possible, inside);
        }
        if !outside.hull().meets(inside) {
            return self.test_range(tag, possible, outside).negated();
        }
        let bits = self.int(inside.bits());
        let shifted = self.pure(Op::ShiftRight, &[bits, tag]);
        Test::that(self.with_constant(Op::And, shifted, 1))
    }

    fn test_range(&mut self, tag: Val, possible: TagSet, wanted: TagSet) -> Test {
        let (low, high) = (wanted.lowest(), wanted.highest());
        if low == high {
            Test(Condition::Equal, tag, Val::of_tag(low))
        } else if low == possible.lowest() {
            Test(Condition::LessOrEqual, tag, Val::of_tag(high))
        } else if high == possible.highest() {
            Test(Condition::GreaterOrEqual, tag, Val::of_tag(low))
        } else {
            let above = self.with_constant(Op::Add, tag, -(low as i64));
            Test(Condition::Below, above, self.int(high as i64 - low as i64 + 1))
        }
    }

    pub fn load(&mut self, field: Field, base: Val, offset: i64) -> Val {
        self.emit(Op::Load(field), Class::Int, &[base, Val::ZERO], offset)
    }

    pub fn store(&mut self, field: Field, base: Val, offset: i64, value: Val) {
        self.emit(Op::Store(field), Class::None, &[base, Val::ZERO, value], offset);
    }

    pub fn field(&mut self, field: Field, base: Val) -> Val {
        self.load(field, base, 0)
    }

    pub fn set_field(&mut self, field: Field, base: Val, value: Val) {
        self.store(field, base, 0, value);
    }

    /// Tells the optimizer what a new block holds.
    pub fn assume(&mut self, field: Field, block: Val, value: Val) {
        self.emit(Op::Assume(field), Class::None, &[block, Val::ZERO, value], 0);
    }

    /// The same bits in a register of this class.
    pub fn convert(&mut self, value: Val, class: Class) -> Val {
        match self.graph.bits(value) {
            _ if self.graph[value].class == class => value,
            Some(bits) => self.graph.constant(class, bits),
            None => self.emit(Op::Bits, class, &[value], 0),
        }
    }

    /// A value that is known to have this tag.
    pub fn item(&mut self, datum: Datum, tag: Tag) -> Item {
        let payload =
            if tag.has_payload() { self.convert(datum.payload, class_of(TagSet::of(tag))) } else { Val::ZERO };
        Item { tag, payload }
    }

    /// The payload as a helper takes it.
    pub fn raw(&mut self, value: impl Into<Datum>) -> Val {
        self.convert(value.into().payload, Class::Int)
    }

    /// The tags of a helper's untyped operands, as one operand.
    pub fn tags(&mut self, values: &[Datum]) -> Val {
        let shifts = || values.iter().zip((0..).step_by(8));
        let known = shifts().filter_map(|(value, shift)| Some((value.tags.only()? as i64) << shift)).sum();
        let mut all = self.int(known);
        for (value, shift) in shifts().filter(|(value, _)| value.tags.only().is_none()) {
            let shifted = self.with_constant(Op::ShiftLeft, value.tag, shift);
            all = self.pure(Op::Or, &[shifted, all]);
        }
        all
    }
}
