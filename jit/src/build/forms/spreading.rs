//! `...` in calls. A short list is taken apart in the trace, which makes the call an ordinary one.

use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS};
use minivm_runtime::Tag;

use super::*;

impl Builder<'_> {
    /// `SendUnpack` of a plain list into an empty collector, which then simply is that list.
    pub(in crate::build) fn send_unpacked(&mut self, step: &Step) -> Built {
        let (opline, collector) = (self.opline(), self.slot(self.opline().result));
        let takes_values = step.callee.is_some_and(|callee| !callee.function().takes_any_reference(u32::MAX));
        if !step.spreads || !takes_values {
            return Err(Refusal::General);
        }
        self.guard_passing(collector - COLLECTOR_OFFSET, u32::MAX, false)?;
        let (list, empty) = (self.read(opline.op1, step.op1)?, self.load_unchecked(collector, Tag::Array));
        let (collected, is_plain) =
            (self.out.field(Field::Used, empty), self.call_helper(Helper::IsPlainList, &[list.payload]));
        self.guard(Condition::Equal, collected, Val::ZERO);
        self.guard(Condition::NotEqual, is_plain, Val::ZERO);
        let (target, list) = (self.target(Cell::Slot(collector), TagSet::of(Tag::Array))?, self.take(opline.op1, list));
        let empty = self.overwrite(target, list);
        self.release(empty);
        Ok(())
    }

    /// `DoFcall` of a PHP function with a collector that is a plain list.
    pub(in crate::build) fn call_with_spread(&mut self, step: &Step) -> Built {
        let (opline, base, spread) = (self.opline(), self.slot(self.opline().result), &step.arguments);
        let (Operand::Number(in_window), Operand::Tmp(_), Some(entered)) = (opline.op1, opline.op2, step.entered)
        else {
            return Err(Refusal::General);
        };
        if !step.spreads || !entered.function.function().needs_only_a_frame(in_window + spread.len() as u32) {
            return Err(Refusal::General);
        }
        self.expect_callee(step, base)?;
        let list = self.load_unchecked(base + COLLECTOR_OFFSET, Tag::Array);
        let used = self.out.field(Field::Used, list);
        self.guard_constant(Condition::Equal, used, spread.len() as i64);
        if !spread.is_empty() {
            self.guard_layout(list, step.op2.layout);
        }
        let read = |(&seen, position): (&Seen, i64)| {
            let position = self.out.int(position);
            let cell = self.cell_at(list, step.op2.layout, position);
            self.read_through(cell, seen)
        };
        let arguments = spread.iter().zip(0..).map(read).collect::<Built<Vec<Datum>>>()?;
        self.prepare_to_enter(entered, base)?;
        for (argument, slot) in arguments.into_iter().zip(base + FRAME_HEADER_SLOTS + in_window..) {
            let argument = self.ledger().own(argument);
            self.state.define(slot, argument);
        }
        // The arguments have counts of their own, so this frees nothing but the list.
        let (list, unfinished) = (self.vacate(base + COLLECTOR_OFFSET), self.state.unfinished);
        self.release(list);
        self.state.unfinished = unfinished;
        self.enter_frame(entered, base);
        Ok(())
    }
}
