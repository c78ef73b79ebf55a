//! `...` in calls. A short list is taken apart in the trace, which makes the call an ordinary one.

use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, Operand};
use minivm_runtime::Tag;

use super::cells::Cell;
use super::{Builder, Built, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::{Condition, Field, Val};
use crate::record::{Outcome, Step};

impl Builder<'_> {
    /// `SendUnpack` of a plain list into an empty collector, which then simply is that list.
    pub(super) fn send_unpacked(&mut self, step: &Step) -> Built {
        let (opline, collector) = (self.opline(), self.slot(self.opline().result));
        let takes_values = step.callee.is_some_and(|callee| !callee.function().takes_any_reference(u32::MAX));
        if step.spread.is_none() || !takes_values {
            return Err(Refusal::General);
        }
        self.guard_takes_values(collector - COLLECTOR_OFFSET, u32::MAX)?;
        let (list, empty) = (self.read(opline.op1, step.op1)?, self.load_unchecked(collector, Tag::Array)?);
        let (collected, is_plain) =
            (self.field(Field::Used, empty), self.call_helper(Helper::IsPlainList, &[list.payload]));
        self.guard(Condition::Equal, collected, Val::ZERO);
        self.guard(Condition::NotEqual, is_plain, Val::ZERO);
        let (target, list) = (self.target(Cell::Slot(collector), Tag::Array)?, self.take(opline.op1, list));
        let empty = self.overwrite(target, list);
        self.release(empty);
        Ok(())
    }

    /// `DoFcall` of a PHP function with a collector that is a plain list.
    pub(super) fn call_with_spread(&mut self, step: &Step, in_window: u32) -> Built {
        let (opline, base) = (self.opline(), self.slot(self.opline().result));
        let (spread, callee) = step.spread.as_ref().zip(step.callee).ok_or(Refusal::General)?;
        let is_plain = callee.function().needs_only_a_frame(in_window + spread.len() as u32)
            && callee.variables <= self.tracer.limits.released_variables;
        if !is_plain || self.has_varied_callee(base) || !matches!(opline.op2, Operand::Tmp(_)) {
            return Err(Refusal::General);
        }
        self.expect_callee(step, base)?;
        let list = self.load_unchecked(base + COLLECTOR_OFFSET, Tag::Array)?;
        let used = self.field(Field::Used, list);
        self.guard_constant(Condition::Equal, used, spread.len() as i64);
        if !spread.is_empty() {
            self.guard_layout(list, step.op2.layout);
        }
        let read = |(&tag, position)| {
            let position = self.int(position);
            let cell = self.cell_at(list, step.op2.layout, position);
            self.read_cell(cell, tag)
        };
        let arguments = spread.iter().zip(0..).map(read).collect::<Built<Vec<Item>>>()?;
        if step.outcome != Outcome::Inlined {
            self.guard_room(base + callee.frame_slots);
        }
        for (argument, slot) in arguments.into_iter().zip(base + FRAME_HEADER_SLOTS + in_window..) {
            let argument = self.own(argument);
            self.define(slot, argument);
        }
        // The arguments have counts of their own, so this frees nothing but the list.
        let (list, unfinished) = (self.vacate(base + COLLECTOR_OFFSET), self.unfinished);
        self.release(list);
        self.unfinished = unfinished;
        self.enter_frame(step, base)
    }
}
