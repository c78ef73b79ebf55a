//! Making, calling and entering closures; and `finally` blocks, which are calls within a frame.

use minivm_lang::opline::{CONTEXT_OFFSET, Opcode, Operand};
use minivm_runtime::Tag;
use minivm_runtime::object::Closure;

use super::cells::{Cell, Target};
use super::{Builder, Built, Item, Refusal};
use crate::helpers::Helper;
use crate::ir::Condition;
use crate::record::{Outcome, Step};

impl Builder<'_> {
    pub(super) fn declare_closure(&mut self) -> Built {
        let function = self.op().callee().ok_or(Refusal::General)?;
        let mut context = if self.site.function.function().has_context { self.context()? } else { Item::NULL };
        if context.tag == Tag::Object && function.modifiers.is_static {
            context = Item::class(self.called_class()?);
        }
        let operands =
            [self.address_of(self.vm), self.address_of(function), self.tags(&[context.tag]), context.payload];
        let closure = self.call_helper(Helper::NewClosure, &operands);
        self.define_result(Item::object(closure).owned());
        Ok(())
    }

    pub(super) fn capture(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let value = match opline.op1 {
            Operand::Tmp(_) => self.load(self.slot(opline.op1), step.op1.outer_tag())?,
            other => self.read(other, step.op1)?,
        };
        let object = self.load_unchecked(self.slot(opline.result), Tag::Object)?;
        let (cell, value) = (
            Cell::Property { object, slot: Closure::FIRST_CAPTURE_SLOT + opline.extended },
            self.take(opline.op1, value),
        );
        _ = self.overwrite(Target { cell, old: Item::UNDEF }, value);
        Ok(())
    }

    /// `InitDynamicCall` of a closure, guarding which function it is of.
    pub(super) fn open_closure(&mut self, step: &Step) -> Built {
        let (source, function) = (self.opline().op1, step.op1.closure.ok_or(Refusal::General)?);
        let has_body = function.function().is_closure_body();
        if has_body && self.is_varied(self.site) {
            return self.open_any_closure(step);
        }
        let (closure, _) = self.object_of_class(source, step.op1)?;
        let actual =
            self.read_cell(Cell::Property { object: closure.payload, slot: Closure::FUNCTION_SLOT }, Tag::Callee)?;
        self.guard_constant(Condition::Equal, actual.payload, function.address());
        if function.function().has_context && !has_body {
            return Err(Refusal::General);
        }
        self.open_window(function.function(), closure, &[source]);
        Ok(())
    }

    /// The step's arguments are the closure's context, and then what it captured.
    pub(super) fn enter_closure(&mut self, step: &Step) -> Built {
        let context = self.base() + CONTEXT_OFFSET;
        let object = self.load_unchecked(context, Tag::Object)?;
        let read = |(seen, slot): (&crate::record::Seen, u32)| {
            self.read_cell(Cell::Property { object, slot }, seen.outer_tag())
        };
        let contents = step.arguments.iter().zip(Closure::CONTEXT_SLOT..).map(read).collect::<Built<Vec<_>>>()?;
        let closure = self.vacate(context);
        self.define(self.slot(self.opline().op1), closure);
        let variables: Vec<_> =
            self.site.function.code.captures.iter().map(|&index| self.slot(Operand::Cv(index))).collect();
        // No reference that a closure holds is in an array with a count of one, so these can be borrowed too.
        [context]
            .into_iter()
            .chain(variables)
            .zip(contents)
            .for_each(|(slot, item)| self.define(slot, item.borrowed()));
        Ok(())
    }

    /// `FastCall` and `FastRet`.
    pub(super) fn pass_finally(&mut self, step: &Step) -> Built {
        let (opline, Outcome::At(next)) = (self.opline(), step.outcome) else { return Err(Refusal::General) };
        if opline.opcode == Opcode::FastRet {
            let slot = self.slot(opline.op1);
            let back = self.load(slot, Tag::Int)?;
            self.guard_constant(Condition::Equal, back.payload, next.into());
            self.slots.remove(&slot);
            if self.site.function.code.oplines[next as usize - 1].op1 == Operand::Unused {
                self.slots.remove(&(slot + 1));
            }
            return Ok(());
        }
        let waiting = match opline.op1 {
            Operand::Unused => Item::NULL,
            Operand::Tmp(_) => self.load(self.slot(opline.op1), step.op1.outer_tag())?,
            other => self.read(other, step.op1)?,
        };
        let (waiting, slot, back) =
            (self.take(opline.op1, waiting), self.slot(opline.result), self.int((self.site.at + 1).into()));
        self.define(slot, Item::int(back).owned());
        self.define(slot + 1, waiting);
        Ok(())
    }
}
