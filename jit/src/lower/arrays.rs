//! The short paths of arrays.

use minivm_runtime::value::array::{Layout, Shape, Storage};

use super::cursor::Cursor;
use crate::ir::{Condition, Field, Op, Val};

impl Cursor<'_> {
    /// Takes the header and the elements' block from their free lists.
    pub(super) fn new_list(&mut self, call: Val) {
        let [Some(layout), Some(capacity), Some(shape)] =
            [0, 1, 2].map(|index| self.graph.bits(self.graph[call].operands[index]))
        else {
            return self.keep(call);
        };
        let (layout, capacity) = (Layout::ALL[layout as usize], capacity as u32);
        let sizes = [size_of::<Storage>(), layout.bytes(capacity)].into_iter().filter(|&bytes| bytes > 0);
        let lists: Option<Vec<_>> = sizes.map(|bytes| self.runtime.free_lists.for_bytes(bytes)).collect();
        let Some(lists) = lists.filter(|lists| lists.get(1) != lists.first()) else { return self.keep(call) };
        let (detour, mut blocks) = (self.detour(), Vec::new());
        for &(list, _) in &lists {
            let list = self.int(list);
            let block = self.load(Field::Word, list, 0);
            self.require(Condition::NotEqual, block, Val::ZERO, detour.slow);
            blocks.push((list, block));
        }
        for &(list, block) in &blocks {
            let next = self.load(Field::Word, block, 0);
            self.store(Field::Word, list, 0, next);
        }
        let (idle, header) = (self.int(self.runtime.idle_bytes), blocks[0].1);
        self.increase(Field::Word, idle, -(lists.iter().map(|&(_, bytes)| bytes as i64).sum::<i64>()));
        for (word, offset) in Storage::blank(layout, capacity).into_iter().zip((0..).step_by(8)) {
            let word = match (offset, blocks.get(1)) {
                (Storage::DATA_OFFSET, Some(&(_, data))) => data,
                (Storage::ORIGIN_OFFSET, _) if shape != 0 => self.int(shape),
                _ => self.int(word as i64),
            };
            self.store(Field::Word, header, offset, word);
        }
        if shape != 0 {
            let shape = self.int(shape);
            let id = self.load(Field::HalfWord, shape, Shape::ID_OFFSET);
            self.store(Field::Shape, header, 0, id);
        }
        self.finish(call, detour, header);
    }

    pub(super) fn separate(&mut self, call: Val) {
        let (array, detour) = (self.graph[call].operands[0], self.detour());
        self.require_field(Field::Owners, array, 1, detour.slow);
        self.finish(call, detour, array);
    }

    /// For an unshared record that has room.
    pub(super) fn append_field(&mut self, call: Val) {
        let ([array, tags, value], detour) = ([0, 1, 2].map(|index| self.graph[call].operands[index]), self.detour());
        self.require_field(Field::Owners, array, 1, detour.slow);
        let (used, capacity) =
            (self.load(Field::Used, array, 0), self.load(Field::HalfWord, array, Storage::CAPACITY_OFFSET));
        self.require(Condition::Below, used, capacity, detour.slow);
        self.push(array, Layout::Record, used, (tags, value));
        self.finish(call, detour, array);
    }

    /// For an unshared list of the likely layout that has room.
    pub(super) fn append_element(&mut self, call: Val) {
        let (ins, detour) = (self.graph[call], self.detour());
        let ([array, tags, value], layout) =
            ([0, 1, 2].map(|index| ins.operands[index]), Layout::ALL[ins.imm as usize]);
        self.require_field(Field::Owners, array, 1, detour.slow);
        self.require_field(Field::Layout, array, ins.imm, detour.slow);
        let (used, limit) = (self.load(Field::Used, array, 0), self.load(Field::PushLimit, array, 0));
        self.require(Condition::Below, used, limit, detour.slow);
        if let Some(&key) = ins.operands.get(3) {
            self.require(Condition::Equal, key, used, detour.slow);
        }
        self.push(array, layout, used, (tags, value));
        self.finish(call, detour, array);
    }

    fn push(&mut self, array: Val, layout: Layout, used: Val, (tags, value): (Val, Val)) {
        self.increase(Field::Used, array, 1);
        let data = self.load(Field::Data, array, 0);
        if let Some(field) = Field::of_bare(layout) {
            self.emit(Op::Store(field), &[data, used, value], 0);
        } else {
            let offset = self.with_constant(Op::ShiftLeft, used, layout.stride().ilog2());
            let element = self.pure(Op::Add, offset, data);
            self.store(Field::ElementPayload, element, 0, value);
            // The value's tag is the lowest byte.
            self.store(Field::ElementTag, element, 0, tags);
        }
    }
}
