//! Making references, and binding variables to them.

use minivm_lang::opline::CodeKind;
use minivm_runtime::{Tag, Value, Variable};

use super::*;

impl Builder<'_> {
    /// `MakeRef`, and `SendVar` by reference.
    pub(in crate::build) fn make_reference(&mut self, step: &Step) -> Built {
        let is_unusual = |level: &Level| {
            level.container.layout.element_tag().is_some()
                || level.holding.is_some()
                || (level.is_member && !level.element.is_reference)
        };
        if step.levels.last().is_some_and(is_unusual) || (step.levels.is_empty() && self.opline().op1 == Operand::This)
        {
            return Err(Refusal::General);
        }
        let (cell, seen) = self.existing_place(step)?;
        let reference =
            if seen.is_reference { self.read_cell(cell, Tag::Ref)? } else { self.wrap_in_reference(cell, seen)? };
        let reference = if cell.as_slot().is_some() { reference.borrowed() } else { self.ledger().own(reference) };
        self.finish_write(reference, &[]);
        Ok(())
    }

    fn wrap_in_reference(&mut self, cell: Cell, seen: Seen) -> Built<Item> {
        let old =
            self.read_cell_among(cell, if seen.tag == Tag::Undef { TagSet::of(Tag::Undef) } else { TagSet::PLAIN })?;
        cell.as_slot().into_iter().for_each(|slot| self.ledger().settle(slot));
        let initial = if old.is(Tag::Undef) { Item::NULL.into() } else { old };
        let operands = [initial.tag, self.out.raw(initial)];
        let reference = Item::reference(self.call_helper(Helper::NewReference, &operands));
        // The reference has taken over the count of the old content.
        _ = self.overwrite(Target { cell, old }, reference.owned());
        Ok(reference)
    }

    /// Binds a CV to a reference: `=&`, `global` and `static`.
    pub(in crate::build) fn bind(&mut self, step: &Step) -> Built {
        let (opline, variable) = (self.opline(), self.root_variable()?);
        let reference = match (opline.opcode, opline.op2) {
            (Opcode::AssignRef, source @ Operand::Tmp(_))
                if step.op2.is_reference && step.levels.is_empty() && opline.result == Operand::Unused =>
            {
                self.load(self.slot(source), Tag::Ref)?
            }
            (Opcode::BindStaticOrInit, Operand::Number(index))
                if step.outcome == Outcome::At(opline.extended)
                    && self.site.function.code.kind != CodeKind::Closure =>
            {
                let reference = self.user().statics[index as usize].get().ok_or(Refusal::General)?;
                self.out.constant(&Value::from(reference.clone()))
            }
            (Opcode::BindGlobal, _) => {
                self.global_reference(self.user().known_global(self.site.at).ok_or(Refusal::General)?)
            }
            _ => return Err(Refusal::General),
        };
        let target = self.target(variable, step.op1.outer_tags())?;
        let new = if opline.opcode == Opcode::BindGlobal {
            self.ledger().own(reference)
        } else {
            self.take(opline.op2, reference)
        };
        let old = self.overwrite(target, new);
        self.release(old);
        Ok(())
    }

    /// The reference that a global holds, guarding that it holds one.
    fn global_reference(&mut self, variable: &Variable) -> Item {
        // The global may be a CV of this very frame, whose memory must not lie about being a reference.
        self.ledger().store_where(|state, slot| {
            state.is_aliased(slot) && (state.get(slot).memory | state.get(slot).tags).has(Tag::Ref)
        });
        let variable = self.out.address_of(variable);
        let cell = self.out.load(Field::Word, variable, Variable::LOCATION_OFFSET as i64);
        let tag = self.out.field(Field::SlotTag, cell);
        self.guard(Condition::Equal, tag, Val::of_tag(Tag::Ref));
        Item::reference(self.out.field(Field::SlotPayload, cell))
    }
}
