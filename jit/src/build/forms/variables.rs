//! What a helper does on slots in memory: the plain walk of a path, and reading a variable by its name. Also `@`.

use minivm_lang::flow;
use minivm_lang::opline::{FETCH_GLOBAL, FRAME_HEADER_SLOTS};
use minivm_runtime::{Tag, Variable};

use super::*;

impl Builder<'_> {
    pub(in crate::build) fn can_walk(&self) -> bool {
        let (opline, steps) = (self.opline(), flow::steps(&self.site.function.code, self.site.at));
        self.phase == Phase::Start
            && match opline.opcode {
                // Only the root frame's variables are known to have names.
                _ if steps.first().is_some_and(|first| first.opcode == Opcode::StepLocal)
                    && !self.state.frames.is_empty() =>
                {
                    false
                }

                Opcode::AssignJoined | Opcode::AssignOp => true,
                Opcode::SendVar if opline.op2 != Operand::Unused => false,
                _ => !steps.is_empty(),
            }
    }

    /// Has the interpreter's own walk do the opline, which takes no frame.
    pub(in crate::build) fn walk_plainly(&mut self) -> Built {
        let (opline, code, at) = (self.opline(), &self.user().code, self.site.at);
        let first_temporary = self.slot(Operand::Tmp(0));
        let consumed: Vec<u32> =
            flow::consumed_temporaries(code, at).into_iter().map(|own| first_temporary + own).collect();
        let variables =
            flow::operands(code, at).filter(|(operand, _)| matches!(operand, Operand::Cv(_) | Operand::This));
        let mut needed: Vec<u32> =
            variables.map(|(operand, _)| self.slot(operand)).chain(consumed.iter().copied()).collect();
        needed.extend(
            (opline.opcode == Opcode::SendVar).then(|| self.slot(opline.result) - FRAME_HEADER_SLOTS - opline.extended),
        );
        let is_global = opline.op1 == Operand::Unused;
        self.ledger().settle_all();
        self.ledger().store_where(|state, slot| needed.contains(&slot) || is_global && state.is_aliased(slot));
        // Even if it declines, it may have separated an array.
        let root = matches!(opline.op1, Operand::Cv(_)).then(|| self.slot(opline.op1));
        self.state.update(|own, slot, state| match Some(slot) == root || is_global && own.is_aliased(slot) {
            true if [Tag::Array, Tag::Object, Tag::String, Tag::Ref].map(Some).contains(&state.tags.only())
                && !is_global =>
            {
                SlotState::in_memory(state.tags)
            }
            true => SlotState::UNKNOWN,
            false => state,
        });
        let operands = [
            self.out.address_of(self.vm),
            self.out.frame_address(self.state.base()),
            self.out.int(self.site.function.address()),
            self.out.address_of(self.op()),
        ];
        self.call_helper(Helper::WalkPath, &operands);
        consumed.into_iter().for_each(|slot| self.state.forget(slot));
        if let Operand::Tmp(_) = opline.result {
            let may_be_reference = matches!(opline.opcode, Opcode::MakeRef | Opcode::SendVar);
            self.state.set(
                self.slot(opline.result),
                SlotState::in_memory(if may_be_reference {
                    TagSet::PLAIN | TagSet::of(Tag::Ref)
                } else {
                    TagSet::PLAIN
                }),
            );
        }
        self.ledger().note_freeing();
        self.go_to(self.next_opline());
        Ok(())
    }

    pub(in crate::build) fn fetch_named(&mut self, step: &Step) -> Built {
        let (opline, window) = (self.opline(), self.above());
        if !step.is_found_by_name {
            return Err(Refusal::General);
        }
        self.ledger().store_where(|state, slot| state.is_aliased(slot));
        let value = if let Some(variable) = self.site.known_global(self.vm) {
            let variable = self.out.address_of(variable);
            let cell = Cell::Element(self.out.load(Field::Word, variable, Variable::LOCATION_OFFSET as i64));
            self.read_through(cell, step.returned)?
        } else {
            let name = self.read_among(opline.op1, step.op1, TagSet::of(Tag::String))?;
            let is_global = self.out.int((opline.extended & FETCH_GLOBAL != 0).into());
            let operands =
                [self.out.address_of(self.vm), Val::FRAME, name.payload, is_global, self.out.frame_address(window)];
            self.call_helper(Helper::PeekNamed, &operands);
            self.state.set(window, SlotState::in_memory(TagSet::PLAIN));
            self.vacate(window).datum
        };
        self.produce(value.borrowed(), &[opline.op1]);
        Ok(())
    }

    /// `BeginSilence` and `EndSilence`.
    pub(in crate::build) fn silence(&mut self) -> Built {
        let (opline, vm) = (self.opline(), self.out.address_of(self.vm));
        if opline.opcode == Opcode::BeginSilence {
            let saved = self.call_helper(Helper::BeginSilence, &[vm]);
            self.define_result(Item::int(saved).owned());
        } else {
            let saved = self.load(self.slot(opline.op1), Tag::Int)?;
            self.call_helper(Helper::EndSilence, &[vm, saved.payload]);
            self.state.forget(self.slot(opline.op1));
        }
        Ok(())
    }
}
