//! Finding and reading the elements of arrays and the bytes of strings.

use minivm_lang::opline::Opcode;
use minivm_runtime::Tag;
use minivm_runtime::value::array::Layout;

use super::cells::Cell;
use super::{Builder, Built, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, Field, Op, Val};
use crate::record::{Level, Step};

impl Level {
    /// Whether [`Builder::locate`] can repeat this access.
    pub(super) fn is_locatable(&self) -> bool {
        let is_key = self.key.tag == Tag::Int || (self.key.tag == Tag::String && self.container.layout == Layout::Hash);
        self.container.tag == Tag::Array && is_key && !self.is_member
    }

    pub(super) fn exists(&self) -> bool {
        (self.is_locatable() || self.property.is_some()) && self.element.tag != Tag::Undef
    }
}

impl Builder<'_> {
    pub(super) fn element_count(&mut self, array: Val) -> Val {
        let operands = [self.field(Field::Used, array), self.field(Field::Holes, array)];
        self.pure(Op::Sub, &operands)
    }

    pub(super) fn guard_layout(&mut self, array: Val, layout: Layout) {
        let actual = self.field(Field::Layout, array);
        self.guard_constant(Condition::Equal, actual, layout as i64);
    }

    /// The cell at a position that is in use.
    pub(super) fn cell_at(&mut self, array: Val, layout: Layout, position: Val) -> Cell {
        let data = self.field(Field::Data, array);
        if layout.element_tag().is_some() {
            return Cell::Bare { layout, data, index: position };
        }
        let offset = self.with_constant(Op::ShiftLeft, position, layout.stride().ilog2().into());
        Cell::Element(self.pure(Op::Add, &[data, offset]))
    }

    /// The cell for `key`, guarding that there is one, or that there is none, as `level` saw. It may be a hole.
    pub(super) fn locate(&mut self, array: Val, key: Item, level: &Level) -> Option<Cell> {
        let layout = level.container.layout;
        self.guard_layout(array, layout);
        if layout != Layout::Hash {
            let used = self.field(Field::Used, array);
            self.guard(
                if level.position.is_some() { Condition::Below } else { Condition::AboveOrEqual },
                key.payload,
                used,
            );
            return level.position.map(|_| self.cell_at(array, layout, key.payload));
        }
        if let Some(position) =
            level.position.filter(|_| level.is_direct && self.graph.is_fixed(key.payload) && self.may_guess())
        {
            return Some(self.expect_key_at(array, position, key));
        }
        let find = match key.tag {
            Tag::Int => Helper::FindInt,
            _ if level.is_direct => Helper::FindSameString,
            _ => Helper::FindString,
        };
        let position = self.call_helper(find, &[array, key.payload]);
        self.guard(
            if level.position.is_some() { Condition::GreaterOrEqual } else { Condition::Less },
            position,
            Val::ZERO,
        );
        level.position.map(|_| self.cell_at(array, layout, position))
    }

    /// Arrays that serve as records have each literal key in the same bucket.
    fn expect_key_at(&mut self, array: Val, position: u32, key: Item) -> Cell {
        let (position, used) = (self.int(position.into()), self.field(Field::Used, array));
        self.guard(Condition::Below, position, used);
        let cell = self.cell_at(array, Layout::Hash, position);
        let actual = self.key_of(cell, position, Tag::String, Layout::Hash);
        self.guard(Condition::Equal, actual.payload, key.payload);
        cell
    }

    /// The key of the element `cell` at `position`, guarding that it has the type `tag`.
    pub(super) fn key_of(&mut self, cell: Cell, position: Val, tag: Tag, layout: Layout) -> Item {
        let (Cell::Element(bucket), Layout::Hash) = (cell, layout) else { return Item::int(position) };
        let actual = self.field(Field::KeyTag, bucket);
        self.guard_constant(Condition::Equal, actual, tag as i64);
        Item { tag, payload: self.field(Field::KeyPayload, bucket) }
    }

    /// The element's value, borrowed from the container; undefined if it is missing. `None` if this needs a helper.
    pub(super) fn read_element(&mut self, container: Item, key: Item, level: &Level) -> Built<Option<Item>> {
        if level.is_member {
            return self.read_property(container, level).map(Some);
        }
        if (container.tag, key.tag) == (Tag::String, Tag::Int) && level.position.is_some() {
            let length = self.field(Field::StringLength, container.payload);
            self.guard(Condition::Below, key.payload, length);
            let byte = self.emit(Op::Load(Field::StringByte), Class::Int, &[container.payload, key.payload], 0, None);
            return Ok(Some(Item::string(self.pure(Op::ByteString, &[byte]))));
        }
        if !level.is_locatable() {
            return Ok(None);
        }
        let Some(cell) = self.locate(container.payload, key, level) else { return Ok(Some(Item::UNDEF)) };
        let cell = self.follow(cell, level.element)?;
        self.read_cell(cell, level.element.tag).map(Some)
    }

    pub(super) fn fetch_element(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (is_quiet, is_list) = (opline.opcode == Opcode::FetchDimIs, opline.opcode == Opcode::FetchListR);
        if (step.op1.tag == Tag::Undef && !is_quiet) || (is_list && step.op1.tag != Tag::Array) {
            return Err(Refusal::General);
        }
        let (container, key) = (self.read_quietly(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let element = match self.read_element(container, key, &step.levels[0])? {
            Some(Item::UNDEF) => Item::NULL.owned(),
            Some(element) => element.borrowed(),
            None => self.evaluate(step, container, key)?,
        };
        self.produce(element, &[opline.op2, opline.op1][..if is_list { 1 } else { 2 }]);
        Ok(())
    }

    /// `isset` and `empty` of an element.
    pub(super) fn test_element(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (container, key) = (self.read_quietly(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let inline = match self.read_element(container, key, &step.levels[0])? {
            Some(element) if opline.opcode == Opcode::IssetDim => Some(self.int((element.tag > Tag::Null).into())),
            element => element.and_then(|element| self.truth(element)).map(|truth| self.not(truth)),
        };
        let holds = inline.map_or_else(|| self.evaluate(step, container, key).map(|result| result.item.payload), Ok)?;
        self.decide(step, holds);
        Ok(())
    }
}
