//! Array literals. One whose shape is known is made whole, and its elements are stored straight into their places.
//!
//! A record, whose keys are all constant strings, starts as a copy of a template that has null under each. An exit
//! half way does no harm, since adding those keys again keeps their order.

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Array, KeyRef, Tag, Value};

use super::cells::Target;
use super::{Builder, Built, Item};
use crate::helpers::Helper;
use crate::ir::{Field, Sunk, Val};
use crate::record::Step;

/// The most elements of a literal that is made whole.
const ELEMENTS: usize = 64;

/// A literal that the trace has made, and is still filling.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    slot: u32,
    array: Val,
    layout: Layout,
    filled: u32,
    length: u32,
}

impl Builder<'_> {
    /// `InitArray`. `later` are the steps that follow it.
    pub(super) fn start_literal(&mut self, later: &[Step]) -> Built {
        let (slot, length) = (self.slot(self.opline().result), self.opline().extended);
        let (capacity, is_small) = (self.int(length.into()), (1..=ELEMENTS).contains(&(length as usize)));
        self.literals.retain(|literal| literal.slot < slot);
        let (array, layout, used) = if let Some(template) = is_small.then(|| self.record_template()).flatten() {
            let template = self.int(self.tracer.side_data.keep(template).identity() as i64);
            (self.call_helper(Helper::CopyArray, &[template]), Layout::Hash, capacity)
        } else if let Some(layout) = is_small.then(|| self.list_layout(later)).flatten() {
            let operands = [self.int(layout as i64), capacity];
            (self.call_helper(Helper::NewList, &operands), layout, Val::ZERO)
        } else {
            let array = self.call_helper(Helper::NewArray, &[capacity]);
            self.define_result(Item::array(array).owned());
            return Ok(());
        };
        let known = [
            (Field::Layout, self.int(layout as i64)),
            (Field::Used, used),
            (Field::Holes, Val::ZERO),
            (Field::Owners, self.int(1)),
        ];
        known.into_iter().for_each(|(field, value)| self.assume(field, array, 0, value));
        self.literals.push(Literal { slot, array, layout, filled: 0, length });
        self.define_result(Item::array(array).owned());
        Ok(())
    }

    /// Tells the optimizer what the maker of a sunk object or list has put in `block`.
    pub(super) fn assume_as_made(&mut self, block: Val, sunk: &Sunk) {
        if sunk.maker == Helper::NewList {
            self.assume(Field::Layout, block, 0, sunk.operands[0]);
            self.assume(Field::Holes, block, 0, Val::ZERO);
        } else {
            self.assume(Field::Class, block, 0, sunk.operands[1]);
        }
    }

    fn record_template(&self) -> Option<Array> {
        let (start, function) = (self.opline(), self.site.function.user());
        let later = function.code.oplines[self.site.at as usize + 1..].iter().take(ELEMENTS * ELEMENTS);
        let mut template = Array::with_capacity(start.extended as usize);
        for opline in later.filter(|opline| opline.result == start.result).take(start.extended as usize) {
            let (Opcode::AddArrayElement, Operand::Const(key)) = (opline.opcode, opline.op2) else { return None };
            let key @ KeyRef::Str(_) = KeyRef::from(function.constant(key).as_str()?) else { return None };
            template.insert(key, Value::NULL);
        }
        (template.len() == start.extended as usize).then_some(template)
    }

    /// The layout that suits the elements as they were recorded, if they all were, and none has a key.
    fn list_layout(&self, later: &[Step]) -> Option<Layout> {
        let (start, mut layouts) = (self.opline(), Vec::new());
        for step in Step::of_same_frame(later) {
            let opline = step.site.opline();
            if opline.result == start.result {
                (opline.opcode == Opcode::AddArrayElement && opline.op2 == Operand::Unused).then_some(())?;
                let is_kept = step.op1.is_reference && matches!(opline.op1, Operand::Tmp(_));
                layouts.push(Layout::for_elements(if is_kept { Tag::Ref } else { step.op1.tag }));
                if layouts.len() == start.extended as usize {
                    return Some(if layouts.iter().all(|&layout| layout == layouts[0]) {
                        layouts[0]
                    } else {
                        Layout::Mixed
                    });
                }
            }
        }
        None
    }

    /// Stores the next element of a literal that the trace has made whole, and says whether there is such a literal.
    pub(super) fn fill_literal(&mut self, value: Item) -> bool {
        let (opline, slot) = (self.opline(), self.slot(self.opline().result));
        // If the general form has added an element, the slot no longer has this payload.
        let is_intact = |literal: &Literal| literal.slot == slot && self.state(slot).payload == Some(literal.array);
        let Some(index) = self.literals.iter().position(is_intact) else { return false };
        let Literal { array, layout, filled, length, .. } = self.literals[index];
        self.literals[index].filled += 1;
        self.literals.truncate(index + usize::from(filled + 1 < length));
        let position = self.int(filled.into());
        let (cell, value) = (self.cell_at(array, layout, position), self.take(opline.op1, value));
        _ = self.overwrite(Target { cell, old: Item::UNDEF }, value);
        if layout != Layout::Hash {
            let used = self.int((filled + 1).into());
            self.set_field(Field::Used, array, used);
        }
        true
    }
}
