//! The short paths of objects: their ids, their blocks, and questions about their classes.

use minivm_runtime::Object;
use minivm_runtime::value::IdTable;

use super::cursor::Cursor;
use crate::ir::{Condition, Field, Helper, Ins, Op, Val};
use crate::memo::Memo;

const WORD: usize = size_of::<u64>();

impl Cursor<'_> {
    /// Reads or writes the id table's entry for `id`.
    fn id_entry(&mut self, id: Val, stored: Option<Val>) -> Val {
        let table = self.int(self.runtime.id_table);
        let entries = self.load(Field::Word, table, IdTable::START_OFFSET);
        match stored {
            Some(value) => self.emit(Op::Store(Field::Word), &[entries, id, value], -(WORD as i64)),
            None => self.emit(Op::Load(Field::Word), &[entries, id], -(WORD as i64)),
        }
    }

    pub(super) fn take_id(&mut self, call: Val) {
        let (table, detour) = (self.int(self.runtime.id_table), self.detour());
        let id = self.load(Field::HalfWord, table, IdTable::FREE_ID_OFFSET);
        self.require(Condition::NotEqual, id, Val::ZERO, detour.slow);
        let entry = self.id_entry(id, None);
        let next = self.with_constant(Op::ShiftRight, entry, 1);
        self.store(Field::HalfWord, table, IdTable::FREE_ID_OFFSET, next);
        self.finish(call, detour, id);
    }

    pub(super) fn return_id(&mut self, ins: &Ins) {
        let (id, table) = (ins.operands[0], self.int(self.runtime.id_table));
        let next = self.load(Field::HalfWord, table, IdTable::FREE_ID_OFFSET);
        self.store(Field::HalfWord, table, IdTable::FREE_ID_OFFSET, id);
        let doubled = self.pure(Op::Add, next, next);
        let entry = self.with_constant(Op::Add, doubled, 1);
        self.id_entry(id, Some(entry));
    }

    pub(super) fn allocate_object(&mut self, call: Val) {
        const _: () = assert!(Object::SLOT_COUNT_OFFSET + 2 * WORD == Object::SLOTS_OFFSET);
        let [id, class, slots] = [0, 1, 2].map(|index| self.graph[call].operands[index]);
        let count = self.graph.bits(slots).expect("the builder knows the class") as usize;
        let Some((list, bytes)) = self.runtime.free_lists.for_bytes(Object::offset_of(count as u32)) else {
            return self.keep(call);
        };
        let (list, detour) = (self.int(list), self.detour());
        let object = self.load(Field::Word, list, 0);
        self.require(Condition::NotEqual, object, Val::ZERO, detour.slow);
        let (next, idle, one) = (self.load(Field::Word, object, 0), self.int(self.runtime.idle_bytes), self.int(1));
        self.store(Field::Word, list, 0, next);
        self.increase(Field::Word, idle, -(bytes as i64));
        self.id_entry(id, Some(object));
        self.store(Field::Owners, object, 0, one);
        self.store(Field::HalfWord, object, Object::ID_OFFSET, id);
        self.store(Field::Class, object, 0, class);
        // The flags, which follow the number of slots, and the next word start as zero.
        self.store(Field::Word, object, Object::SLOT_COUNT_OFFSET, slots);
        self.store(Field::Word, object, Object::SLOT_COUNT_OFFSET + WORD, Val::ZERO);
        self.finish(call, detour, object);
    }

    pub(super) fn leaves_to_magic(&mut self, call: Val) {
        let (object, detour, yes) = (self.graph[call].operands[0], self.detour(), self.int(1));
        self.require_field(Field::Extra, object, 0, detour.slow);
        self.finish(call, detour, yes);
    }

    /// Looks for the call's first operand in its [`Memo`], which the detour fills.
    pub(super) fn recall(&mut self, call: Val) {
        let (key, memo, detour) = (self.graph[call].operands[0], self.graph[call].imm, self.detour());
        let spread = self.with_constant(Op::Mul, key, Memo::MULTIPLIER);
        let shifted = self.with_constant(Op::ShiftRight, spread, Memo::HASH_SHIFT - Memo::ENTRY_BYTES.ilog2());
        let offset = self.with_constant(Op::And, shifted, size_of::<Memo>() - Memo::ENTRY_BYTES);
        let entry = self.with_constant(Op::Add, offset, memo);
        let known = self.load(Field::Word, entry, 0);
        self.require(Condition::Equal, known, key, detour.slow);
        let answer = self.load(Field::Word, entry, WORD);
        self.jump(detour.join, &[answer]);

        self.block = detour.slow;
        let answer = self.call_rarely(call);
        let is_final = self.graph[call].op != Op::Call(Helper::FindConstant);
        let key = if is_final {
            key
        } else {
            self.emit(Op::Select(Condition::Equal), &[answer, Val::ZERO, Val::ZERO, key], 0)
        };
        self.store(Field::Word, entry, 0, key);
        self.store(Field::Word, entry, WORD, answer);
        self.jump(detour.join, &[answer]);
        self.resume_with(detour.join, call);
    }
}
