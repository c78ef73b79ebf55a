//! Calls with a collector: `...`, and named arguments. A short list or record is taken apart in the trace, which makes the
//! call an ordinary one. Then the collector is seldom allocated.

use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS};
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Key, Tag};

use super::*;
use crate::record::Entered;

impl Builder<'_> {
    /// A named argument that is passed by value, to a parameter that has had none.
    pub(super) fn send_named(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let (index, name) = (self.intact_literal().ok_or(Refusal::General)?, self.read(opline.op2, step.op2)?);
        let callee = step.callee.as_ref().ok_or(Refusal::General)?.function();
        let position = self.field_name(name).and_then(|name| callee.position_of(&name)).ok_or(Refusal::General)?;
        if position < opline.extended as usize
            || callee.takes_reference(position)
            || opline.op1 == Operand::Unused
            || step.op1.is_reference && matches!(opline.op1, Operand::Tmp(_))
        {
            return Err(Refusal::General);
        }
        self.expect_callee(step, self.slot(opline.result) - COLLECTOR_OFFSET)?;
        let value = self.read_path(step)?;
        let spent: Vec<Held> =
            self.keys().into_iter().chain([opline.op1]).map(|operand| self.take(operand, Item::UNDEF)).collect();
        self.fill_literal(index, value.borrowed());
        spent.into_iter().for_each(|held| self.release(held));
        Ok(())
    }

    /// `SendUnpack` or `SendArray` of a plain list or record into an empty collector, which then simply is that array.
    pub(in crate::build) fn send_unpacked(&mut self, step: &Step) -> Built {
        let (opline, collector) = (self.opline(), self.slot(self.opline().result));
        if !step.spreads {
            return Err(Refusal::General);
        }
        self.guard_passing(collector - COLLECTOR_OFFSET, u32::MAX, false)?;
        let (list, empty) = (self.read(opline.op1, step.op1)?, self.load_unchecked(collector, Tag::Array));
        let collected = self.out.field(Field::Used, empty);
        self.guard(Condition::Equal, collected, Val::ZERO);
        let is_last = self.body().site(self.next_opline()).opline().opcode == Opcode::DoFcall;
        if step.op1.layout == Layout::Record {
            self.expect_callee(step, collector - COLLECTOR_OFFSET)?;
            self.guard_collected(list.payload, step.op1, step.op1.number as usize)?;
            for position in 0..step.op1.number {
                let position = self.out.int(position.into());
                let cell = self.cell_at(list.payload, Layout::Record, position);
                self.read_cell_among(cell, TagSet::PLAIN)?;
            }
        } else if is_last && step.op1.layout.element_tag().is_some() {
            self.guard_layout(list.payload, step.op1.layout);
        } else {
            let is_plain = self.call_helper(Helper::IsPlainList, &[list.payload]);
            self.require(Test::that(is_plain));
        }
        let (target, list) = (self.target(Cell::Slot(collector), TagSet::of(Tag::Array))?, self.take(opline.op1, list));
        let (empty, unfinished) = (self.overwrite(target, list), self.state.unfinished);
        self.release(empty);
        self.state.unfinished = unfinished;
        Ok(())
    }

    fn guard_collected(&mut self, array: Val, seen: Seen, length: usize) -> Built {
        match seen.layout {
            Layout::Record => self.guard_shape(array, seen.known_shape().ok_or(Refusal::General)?),
            layout if length > 0 => self.guard_layout(array, layout),
            _ => {}
        }
        let used = self.out.field(Field::Used, array);
        self.guard_constant(Condition::Equal, used, length as i64);
        Ok(())
    }

    /// `DoFcall` with such a collector.
    pub(in crate::build) fn call_with_spread(&mut self, step: &Step) -> Built {
        let (opline, base, spread) = (self.opline(), self.slot(self.opline().result), &step.arguments);
        let (Operand::Number(in_window), true, Some(callee)) = (opline.op1, step.spreads, step.callee) else {
            return Err(Refusal::General);
        };
        let (function, shape) = (callee.function(), step.op2.known_shape());
        let position = |index: usize| match shape.map(|shape| shape.key(index)) {
            Some(Key::Str(name)) => function.position_of(&name).map(|position| position as u32),
            _ => Some(in_window + index as u32),
        };
        let positions: Vec<u32> = (0..spread.len()).map(position).collect::<Option<_>>().ok_or(Refusal::General)?;
        let count = positions.iter().map(|position| position + 1).max().unwrap_or(in_window);
        let entered = step.entered.map(|entered| Entered { arguments: count, ..entered });
        let is_plain = function.as_user().is_none_or(|user| {
            let has_required = (in_window..user.code.required_parameters).all(|own| positions.contains(&own));
            let fits = count <= user.fixed_parameters || user.code.surplus.is_some();
            has_required && fits && entered.is_some_and(|entered| entered.function == callee)
        });
        if !is_plain || function.has_call_notices {
            return Err(Refusal::General);
        }
        self.expect_callee(step, base)?;
        let list = self.load_unchecked(base + COLLECTOR_OFFSET, Tag::Array);
        self.guard_collected(list, step.op2, spread.len())?;
        let read = |(&seen, position): (&Seen, i64)| {
            let position = self.out.int(position);
            let cell = self.cell_at(list, step.op2.layout, position);
            self.read_through(cell, seen)
        };
        let arguments = spread.iter().zip(0..).map(read).collect::<Built<Vec<Datum>>>()?;
        let first = base + FRAME_HEADER_SLOTS;
        match entered {
            Some(entered) => self.prepare_to_enter(entered, base)?,
            None => self.guard_room(first + count),
        }
        (in_window..count).for_each(|position| self.state.define(first + position, Item::UNDEF.owned()));
        for (argument, position) in arguments.into_iter().zip(positions) {
            let argument = self.ledger().own(argument);
            self.state.define(first + position, argument);
        }
        // The arguments have counts of their own, so this frees nothing but the list.
        let (list, unfinished) = (self.vacate(base + COLLECTOR_OFFSET), self.state.unfinished);
        self.release(list);
        self.state.unfinished = unfinished;
        match entered {
            Some(entered) => self.enter_frame(entered, base),
            None => self.run_builtin(base, count, self.result_tags(None)),
        }
        Ok(())
    }
}
