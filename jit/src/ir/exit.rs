//! Exits: the values that the interpreter needs in order to take over, among them objects that were never allocated.

use minivm_runtime::Tag;

use super::{Class, Field, Graph, Helper, Ins, Op, Origin, Val};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    /// The opline has met a case that the code lacks.
    Guard,
    /// What the builder hoped of the slots at a join or a loop's head, or the optimizer of a check that it hoisted, is wrong.
    Guess,
    /// To a block that was left out.
    Unbuilt,
    /// The region ends here.
    Departure,
    /// The side trace goes on in a loop that has no code.
    Link,
    /// The region's exits have been taken, or its calls made, often enough to compile it again.
    Hot,
    /// The interpreter has to look at the interrupt flag or a stack.
    Interrupt,
    /// Other code has thrown, or has dropped the trace.
    Throw,
    /// Destructors have to run while an exception, which is in the slot above the frame, passes the opline.
    Unwinding,
}

/// `V` says where a value is: in the IR, or after allocation in a register or a spill slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit<V = Val> {
    pub kind: ExitKind,
    /// Which of the builder's snapshots says what the parts are.
    pub snapshot: u32,
    pub parts: Vec<Part<V>>,
    pub sunk: Vec<Sunk<V>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<V = Val> {
    Value(V),
    /// The address of this one of the exit's sunk blocks, once it has been built.
    Sunk(usize),
}

/// An object or a list that does not exist, and how to build it after all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sunk<V = Val> {
    /// `AllocateObject` or `NewList`.
    pub maker: Helper,
    pub operands: Vec<V>,
    pub owners: u32,
    pub stores: Vec<Stored<V>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored<V = Val> {
    pub field: Field,
    pub offset: i64,
    /// Whether the offset is from a list's elements, and not from its header.
    pub is_in_data: bool,
    pub class: Class,
    pub value: V,
}

impl<V: Copy> Exit<V> {
    pub fn values(&self) -> impl Iterator<Item = V> {
        let plain =
            self.parts.iter().filter_map(|part| if let Part::Value(value) = *part { Some(value) } else { None });
        plain.chain(self.sunk.iter().flat_map(Sunk::values))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        let plain =
            self.parts.iter_mut().filter_map(|part| if let Part::Value(value) = part { Some(value) } else { None });
        plain.chain(self.sunk.iter_mut().flat_map(Sunk::values_mut))
    }

    pub fn map<W>(&self, place: impl Fn(V) -> W) -> Exit<W> {
        let Self { kind, snapshot, .. } = *self;
        let parts = self.parts.iter().map(|part| part.map(&place)).collect();
        let sunk = self.sunk.iter().map(|sunk| sunk.map(|value, _| place(value))).collect();
        Exit { kind, snapshot, parts, sunk }
    }
}

impl<V> Part<V> {
    pub fn map<W>(self, place: impl FnOnce(V) -> W) -> Part<W> {
        match self {
            Self::Value(value) => Part::Value(place(value)),
            Self::Sunk(index) => Part::Sunk(index),
        }
    }
}

impl<V: Copy> Sunk<V> {
    pub fn values(&self) -> impl Iterator<Item = V> {
        self.operands.iter().copied().chain(self.stores.iter().map(|stored| stored.value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.operands.iter_mut().chain(self.stores.iter_mut().map(|stored| &mut stored.value))
    }

    pub fn map<W>(&self, mut place: impl FnMut(V, Class) -> W) -> Sunk<W> {
        let operands = self.operands.iter().map(|&operand| place(operand, Class::Int)).collect();
        let store = |&Stored { field, offset, is_in_data, class, value }: &Stored<V>| Stored {
            field,
            offset,
            is_in_data,
            class,
            value: place(value, class),
        };
        Sunk { maker: self.maker, operands, owners: self.owners, stores: self.stores.iter().map(store).collect() }
    }
}

impl Sunk {
    /// What a load would give, if that has been stored.
    pub fn read(&self, field: Field, offset: i64, class: Class) -> Option<Val> {
        if field == Field::Class {
            return (self.maker == Helper::AllocateObject).then(|| self.operands[1]);
        }
        let is_there = |stored: &&Stored| (stored.field, stored.offset, stored.class) == (field, offset, class);
        self.stores.iter().find(is_there).map(|stored| stored.value)
    }

    /// Adds to `body` the instructions that build it. Returns its address, and that of a list's elements.
    pub fn build_in(&self, graph: &mut Graph, body: &mut Vec<Val>, origin: Origin) -> (Val, Val) {
        let mut add = |op, class, operands: &[Val], imm| {
            let value = graph.add(Ins { imm, ..Ins::new(op, class, operands, origin) });
            body.push(value);
            value
        };
        let block = add(Op::Call(self.maker), Class::Int, &self.operands, 0);
        let is_list = self.maker == Helper::NewList;
        let data = if is_list { add(Op::Load(Field::Data), Class::Int, &[block, Val::ZERO], 0) } else { block };
        for &Stored { field, offset, is_in_data, value, .. } in &self.stores {
            add(Op::Store(field), Class::None, &[if is_in_data { data } else { block }, Val::ZERO, value], offset);
        }
        let tag = if is_list { Tag::Array } else { Tag::Object };
        for _ in 1..self.owners {
            add(Op::Retain, Class::None, &[block], tag as i64);
        }
        (block, data)
    }
}
