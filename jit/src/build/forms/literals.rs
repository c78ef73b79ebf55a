//! Array literals, and the collectors of named arguments. One whose length and keys are known starts with the room and the
//! layout that it will have, and its elements are stored straight into their places.

use minivm_lang::opline::Opline;
use minivm_runtime::Tag;
use minivm_runtime::value::array::{Layout, Shape};

use super::*;
use crate::build::state::Literal;

/// The most elements of a literal that is made whole.
const ELEMENTS: usize = 64;

impl<'a> Builder<'a> {
    /// `InitArray`.
    pub(in crate::build) fn start_literal(&mut self) -> Built {
        let (slot, length) = (self.slot(self.opline().result), self.opline().extended);
        self.state.literals.retain(|literal| literal.slot < slot);
        let shape = self.site.function.literal_shape(self.site.at);
        let is_small = (1..=ELEMENTS).contains(&(length as usize));
        let array =
            if let Some(layout) = shape.map(|_| Layout::Record).or_else(|| is_small.then(|| self.list_layout())?) {
                let array = self.new_list(layout, shape, length);
                self.state.literals.push(Literal { slot, array, layout, filled: 0, length });
                array
            } else if length == 0 {
                self.new_list(Layout::Empty, None, 0)
            } else {
                let capacity = self.out.int(length.into());
                self.call_helper(Helper::NewArray, &[capacity])
            };
        self.define_result(Item::array(array).owned());
        Ok(())
    }

    pub(super) fn new_list(&mut self, layout: Layout, shape: Option<&Shape>, capacity: u32) -> Val {
        let operands = [layout as i64, capacity.into(), shape.map_or(0, address)].map(|operand| self.out.int(operand));
        let array = self.call_helper(Helper::NewList, &operands);
        self.assume_array(array, layout, shape, 0);
        array
    }

    /// Tells the optimizer about an array that has no holes, and no other owner.
    pub(super) fn assume_array(&mut self, array: Val, layout: Layout, shape: Option<&Shape>, used: i64) {
        let known = [(Field::Layout, layout as i64), (Field::Used, used), (Field::Holes, 0), (Field::Owners, 1)];
        for (field, number) in known.into_iter().chain(shape.map(|shape| (Field::Shape, shape.id().into()))) {
            let number = self.out.int(number);
            self.out.assume(field, array, number);
        }
    }

    /// A new mixed list of these.
    pub(super) fn list_of(&mut self, values: &[Held]) -> Item {
        let array = self.new_list(Layout::Mixed, None, values.len() as u32);
        values.iter().zip(0..).for_each(|(&value, position)| self.push_new(array, Layout::Mixed, position, value));
        Item::array(array)
    }

    pub(super) fn push_new(&mut self, array: Val, layout: Layout, position: u32, value: Held) {
        let (position, used) = (self.out.int(position.into()), self.out.int((position + 1).into()));
        let cell = self.cell_at(array, layout, position);
        _ = self.overwrite(Target::vacant(cell), value);
        self.out.set_field(Field::Used, array, used);
    }

    /// `AddArrayUnpack` of an array.
    pub(in crate::build) fn add_all(&mut self, step: &Step) -> Built {
        let (opline, slot) = (self.opline(), self.slot(self.opline().result));
        if step.op1.tag != Tag::Array {
            return Err(Refusal::General);
        }
        let (source, array) = (self.read(opline.op1, step.op1)?, self.load_unchecked(slot, Tag::Array));
        self.ledger().settle_unprotected(TagSet::ANY, None);
        let may_share = self.out.int((opline.extended != 0).into());
        let longer = self.call_helper(Helper::Spread, &[array, source.payload, may_share]);
        self.put_back(Cell::Slot(slot), Item::array(longer));
        self.ledger().note_freeing();
        let source = self.take(opline.op1, source);
        self.release(source);
        Ok(())
    }

    /// Which of the literals that are being filled the opline adds to. If the general form has added an element, the slot no
    /// longer has its payload.
    pub(super) fn intact_literal(&self) -> Option<usize> {
        let slot = self.slot(self.opline().result);
        self.state
            .literals
            .iter()
            .position(|literal| literal.slot == slot && self.state.get(slot).payload == Some(literal.array))
    }

    /// The oplines that add to the present literal.
    fn additions(&self) -> impl Iterator<Item = (u32, &'a Opline)> + use<'a> {
        let (start, first) = (self.opline(), self.site.at + 1);
        let later = (first..).zip(&self.user().code.oplines[first as usize..]).take(ELEMENTS * ELEMENTS);
        later.filter(move |(_, opline)| opline.result == start.result).take(start.extended as usize)
    }

    /// The layout that suits the elements as they were seen, if they all were, and none has a key.
    fn list_layout(&self) -> Option<Layout> {
        let (mut tags, mut count) = (TagSet::NONE, 0);
        for (at, opline) in self.additions() {
            let cases = &self.body().note(at).cases;
            if opline.opcode != Opcode::AddArrayElement || opline.op2 != Operand::Unused || cases.is_empty() {
                return None;
            }
            cases.iter().for_each(|case| tags |= case.step.op1.outer_tags());
            count += 1;
        }
        (count == self.opline().extended).then(|| tags.only().map_or(Layout::Mixed, Layout::for_elements))
    }

    pub(in crate::build) fn add_element(&mut self, step: &Step) -> Built {
        let (opline, slot) = (self.opline(), self.slot(self.opline().result));
        let (value, key) = (self.read_to_keep(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        if let Some(index) = self.intact_literal() {
            let tag = self.state.literals[index].layout.element_tag();
            let value = match tag {
                Some(tag) if value.tags.has(tag) => self.guard_tag(value, tag)?.into(),
                Some(_) => return Err(Refusal::General),
                None => value,
            };
            let taken = self.take(opline.op1, value);
            self.fill_literal(index, Held { datum: value, ..taken });
            return Ok(());
        }
        if opline.op2 != Operand::Unused && !matches!(key.tag, Tag::Int | Tag::String) {
            return Err(Refusal::General);
        }
        let array = self.load_unchecked(slot, Tag::Array);
        if opline.op2 == Operand::Unused {
            self.guard_can_append(array, step.destination.layout);
        } else {
            // A literal may have the key already, and release its element.
            self.ledger().settle_unprotected(TagSet::ANY, None);
            self.ledger().note_freeing();
        }
        let value = self.take(opline.op1, value);
        self.insert(Cell::Slot(slot), array, key, value, step.destination.layout);
        let key = self.take(opline.op2, key);
        self.release(key);
        Ok(())
    }

    /// Stores the next element of a literal that has its room.
    pub(super) fn fill_literal(&mut self, index: usize, value: Held) {
        let Literal { array, layout, filled, length, .. } = self.state.literals[index];
        self.state.literals[index].filled += 1;
        self.state.literals.truncate(index + usize::from(filled + 1 < length));
        self.push_new(array, layout, filled, value);
    }
}
