//! Making and entering closures; and `finally` blocks, which are calls within a frame.

use minivm_lang::opline::CONTEXT_OFFSET;
use minivm_runtime::Tag;
use minivm_runtime::object::Closure;

use super::*;

impl Builder<'_> {
    pub(in crate::build) fn declare_closure(&mut self, step: &Step) -> Built {
        let function = self.user().known_callee(self.site.at).ok_or(Refusal::General)?;
        let mut context = if self.function().has_context { self.context(step)? } else { Item::NULL };
        if context.tag == Tag::Object && function.modifiers.is_static {
            context = Item::class(self.called_class(step)?);
        }
        // The function that declares it keeps it, so it needs no pin.
        let operands =
            [self.out.address_of(self.vm), self.out.address_of(function), Val::of_tag(context.tag), context.payload];
        let closure = self.call_helper(Helper::NewClosure, &operands);
        self.define_result(Item::object(closure).owned());
        Ok(())
    }

    pub(in crate::build) fn capture(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let value = self.read_to_keep(opline.op1, step.op1)?;
        let object = self.load_unchecked(self.slot(opline.result), Tag::Object);
        let (cell, value) = (
            Cell::Property { object, slot: Closure::FIRST_CAPTURE_SLOT + opline.extended },
            self.take(opline.op1, value),
        );
        _ = self.overwrite(Target::vacant(cell), value);
        Ok(())
    }

    /// The step's arguments are the closure's context, and then what it captured.
    pub(in crate::build) fn enter_closure(&mut self, step: &Step) -> Built {
        let context = self.state.base() + CONTEXT_OFFSET;
        let object = self.load_unchecked(context, Tag::Object);
        let read = |(&seen, slot): (&Seen, u32)| self.read_stored(Cell::Property { object, slot }, seen);
        let contents = step.arguments.iter().zip(Closure::CONTEXT_SLOT..).map(read).collect::<Built<Vec<_>>>()?;
        let closure = self.vacate(context);
        self.state.define(self.slot(self.opline().op1), closure);
        let variables: Vec<_> =
            self.site.function.code.captures.iter().map(|&index| self.slot(Operand::Cv(index))).collect();
        // No reference that a closure holds is in an array with a count of one, so these can be borrowed too.
        for (slot, value) in [context].into_iter().chain(variables).zip(contents) {
            self.state.define(slot, value.borrowed());
        }
        Ok(())
    }

    pub(in crate::build) fn enter_finally(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let waiting =
            if opline.op1 == Operand::Unused { Item::NULL.into() } else { self.read_to_keep(opline.op1, step.op1)? };
        let (waiting, slot, back) =
            (self.take(opline.op1, waiting), self.slot(opline.result), self.out.int((self.site.at + 1).into()));
        self.state.define(slot, Item::int(back).owned());
        self.state.define(slot + 1, waiting);
        Ok(())
    }

    pub(in crate::build) fn leave_finally(&mut self, step: &Step) -> Built {
        let (slot, Outcome::At(next)) = (self.slot(self.opline().op1), step.outcome) else {
            return Err(Refusal::General);
        };
        let back = self.load(slot, Tag::Int)?;
        self.expect(back.payload, next.into())?;
        self.state.forget(slot);
        if self.site.function.code.oplines[next as usize - 1].op1 == Operand::Unused {
            self.state.forget(slot + 1);
        }
        Ok(())
    }
}
