//! Array literals. One whose shape is known is made whole, and its elements are stored straight into their places.
//!
//! A record, whose keys are all constant strings, starts as a copy of a template that has null under each. An exit
//! half way does no harm, since adding those keys again keeps their order.

use minivm_lang::opline::Opline;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Array, KeyRef, Tag, Value};

use super::*;
use crate::build::state::Literal;

/// The most elements of a literal that is made whole.
const ELEMENTS: usize = 64;

impl<'a> Builder<'a> {
    /// `InitArray`.
    pub(in crate::build) fn start_literal(&mut self) -> Built {
        let (slot, length) = (self.slot(self.opline().result), self.opline().extended);
        let (capacity, is_small) = (self.out.int(length.into()), (1..=ELEMENTS).contains(&(length as usize)));
        self.state.literals.retain(|literal| literal.slot < slot);
        let (array, layout, used) = if let Some(template) = is_small.then(|| self.record_template()).flatten() {
            let template = self.out.int(self.needs.keep(template).identity() as i64);
            (self.call_helper(Helper::CopyArray, &[template]), Layout::Hash, capacity)
        } else if let Some(layout) = is_small.then(|| self.list_layout()).flatten() {
            let operands = [self.out.int(layout as i64), capacity];
            (self.call_helper(Helper::NewList, &operands), layout, Val::ZERO)
        } else {
            let array = self.call_helper(Helper::NewArray, &[capacity]);
            self.define_result(Item::array(array).owned());
            return Ok(());
        };
        let known = [
            (Field::Layout, self.out.int(layout as i64)),
            (Field::Used, used),
            (Field::Holes, Val::ZERO),
            (Field::Owners, self.out.int(1)),
        ];
        known.into_iter().for_each(|(field, value)| self.out.assume(field, array, value));
        self.state.literals.push(Literal { slot, array, layout, filled: 0, length });
        self.define_result(Item::array(array).owned());
        Ok(())
    }

    /// The oplines that add to the present literal.
    fn additions(&self) -> impl Iterator<Item = (u32, &'a Opline)> + use<'a> {
        let (start, first) = (self.opline(), self.site.at + 1);
        let later = (first..).zip(&self.site.function.user().code.oplines[first as usize..]).take(ELEMENTS * ELEMENTS);
        later.filter(move |(_, opline)| opline.result == start.result).take(start.extended as usize)
    }

    fn record_template(&self) -> Option<Array> {
        let length = self.opline().extended as usize;
        let mut template = Array::with_capacity(length);
        for (_, opline) in self.additions() {
            let (Opcode::AddArrayElement, Operand::Const(key)) = (opline.opcode, opline.op2) else { return None };
            let key @ KeyRef::Str(_) = KeyRef::from(self.site.function.constant(key).as_str()?) else { return None };
            template.insert(key, Value::NULL);
        }
        (template.len() == length).then_some(template)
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
        // If the general form has added an element, the slot no longer has this payload.
        let is_intact = |literal: &Literal| literal.slot == slot && self.state.get(slot).payload == Some(literal.array);
        if let Some(index) = self.state.literals.iter().position(is_intact) {
            return self.fill_literal(index, value);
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

    /// Stores the next element of a literal that has been made whole.
    fn fill_literal(&mut self, index: usize, mut value: Datum) -> Built {
        let Literal { array, layout, filled, length, .. } = self.state.literals[index];
        if let Some(tag) = layout.element_tag() {
            value =
                if value.tags.has(tag) { self.guard_tag(value, tag)?.into() } else { return Err(Refusal::General) };
        }
        self.state.literals[index].filled += 1;
        self.state.literals.truncate(index + usize::from(filled + 1 < length));
        let position = self.out.int(filled.into());
        let (cell, taken) = (self.cell_at(array, layout, position), self.take(self.opline().op1, value));
        _ = self.overwrite(Target::vacant(cell), Held { datum: value, ..taken });
        if layout != Layout::Hash {
            let used = self.out.int((filled + 1).into());
            self.out.set_field(Field::Used, array, used);
        }
        Ok(())
    }
}
