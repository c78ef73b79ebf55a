//! The forms: what each opline becomes for one of its cases.
//!
//! A form guards what its case has, and may end its path itself. Otherwise the path goes on where the case did.

mod arithmetic;
mod branches;
mod builtins;
mod callables;
mod calls;
mod classes;
mod closures;
mod cursors;
mod elements;
mod general;
mod generators;
mod implicit;
mod iteration;
mod literals;
mod objects;
mod places;
mod references;
mod specialized;
mod spreading;
mod strings;
mod switches;
mod unwinding;
mod variables;

use minivm_lang::opline::{BinaryOp, Opcode, Operand};
use minivm_runtime::interpreter::Phase;

use super::cells::{Cell, Target};
use super::writer::{Test, address, offset_of};
use super::{Assumption, Builder, Built, Datum, Held, InlinedFrame, Item, Refusal, SlotState};
use crate::ir::{Class, Condition, ExitKind, Field, Helper, Op, Val};
use crate::record::{Holding, Level, Outcome, Seen, Spelling, Step};
use crate::tags::TagSet;

impl Builder<'_> {
    pub(super) fn specialize(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if step.phase == Phase::Start {
            self.guard_lasting_root(step)?;
        }
        match opline.opcode {
            _ if step.phase != Phase::Start => self.go_on_in_phase(step),
            _ if step.outcome == Outcome::Threw => self.throw(step),
            opcode if step.entered.is_some() && !matches!(opcode, Opcode::DoFcall | Opcode::FeFetch) => {
                self.call_accessor(step)
            }
            Opcode::Concat => self.concat(step),
            opcode if let Some(operator) = BinaryOp::of(opcode) => self.binary(step, operator),
            Opcode::Spaceship | Opcode::BoolXor | Opcode::BitNot | Opcode::Cast => self.convert(step),
            Opcode::Strlen | Opcode::Count => self.measure(step),
            Opcode::IssetDim | Opcode::EmptyDim => self.test_element(step),
            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp => {
                self.fetch_property(step)
            }
            Opcode::InstanceOf => self.instance_of(step),
            Opcode::FetchClass | Opcode::FetchThis => self.fetch_context(step),
            Opcode::FetchClassConstant | Opcode::FetchStaticProp => self.fetch_member(step),
            Opcode::New => self.instantiate(step),
            Opcode::InitMethodCall | Opcode::InitConstructor => self.open_method(step),
            Opcode::InitStaticCall => self.open_static_method(step),
            Opcode::DeclareClosure => self.declare_closure(step),
            Opcode::Capture => self.capture(step),
            Opcode::InitDynamicCall | Opcode::InitUserCall => self.open_callable(step),
            Opcode::EnterClosure => self.enter_closure(step),
            Opcode::FastCall => self.enter_finally(step),
            Opcode::FastRet => self.leave_finally(step),
            // The answer of `HasFunction` never changes, so the way that was seen is the only one.
            Opcode::HasFunction | Opcode::Jmp => Ok(()),
            opcode if opcode.is_test() => self.test(step),
            Opcode::QmAssign => {
                let value = self.read_any(opline.op1, step.op1)?;
                self.produce(value.borrowed(), &[opline.op1]);
                Ok(())
            }
            Opcode::CopyTmp => {
                let copy = self.fetch(self.slot(opline.op1));
                self.define_result(copy.borrowed());
                Ok(())
            }
            Opcode::Free | Opcode::FeFree => self.free(step),
            Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR => self.fetch_element(step),
            Opcode::FetchConstant => {
                let constant = self.out.constant(self.user().known_constant(self.site.at).ok_or(Refusal::General)?);
                self.define_result(constant.borrowed());
                Ok(())
            }
            Opcode::RopeInit | Opcode::RopeAdd => self.rope(step),
            Opcode::Clone => self.clone_object(step),
            Opcode::InitArray => self.start_literal(),
            Opcode::AddArrayElement => self.add_element(step),
            Opcode::AddArrayUnpack => self.add_all(step),
            Opcode::Assign => self.assign(step),
            Opcode::AssignJoined => self.assign_joined(step),
            Opcode::FetchNamed => self.fetch_named(step),
            Opcode::BeginSilence | Opcode::EndSilence => self.silence(),
            Opcode::AssignOp | Opcode::PreInc | Opcode::PreDec | Opcode::PostInc | Opcode::PostDec => self.modify(step),
            Opcode::MakeRef => self.make_reference(step),
            Opcode::AssignRef | Opcode::BindGlobal | Opcode::BindStaticOrInit => self.bind(step),
            Opcode::Unset => self.unset(step),
            Opcode::JmpSet | Opcode::Coalesce => self.jump_with_value(step),
            Opcode::Switch => self.switch(step),
            Opcode::FeReset => self.start_iteration(step),
            Opcode::FeFetch => self.iterate(step),
            Opcode::FeFetchRef => self.iterate_by_reference(step),
            Opcode::InitFcall => self.open_call(),
            Opcode::SendVal | Opcode::SendPart | Opcode::SendVar | Opcode::SendResult | Opcode::SendUser => {
                self.send(step)
            }
            Opcode::SendUnpack | Opcode::SendArray => self.send_unpacked(step),
            Opcode::DoFcall => self.call(step),
            Opcode::Echo => self.echo(step),
            Opcode::AssertCheck => {
                let setting = self.out.address_of(self.vm.assertions_setting());
                let is_on = self.out.field(Field::Byte, setting);
                self.define_result(Item::bool(is_on).owned());
                Ok(())
            }
            Opcode::Recv | Opcode::VerifyReturnType => self.check_type(step),
            Opcode::RecvVariadic => self.receive_rest(step),
            Opcode::FetchClassName => self.fetch_class_name(step),
            Opcode::Return => self.finish_frame(step),
            Opcode::Yield => self.give(step),
            Opcode::GeneratorReturn => self.finish_generator(step),
            _ => Err(Refusal::General),
        }
    }

    /// The form that serves many cases, of which `step` is one.
    pub(super) fn broad_form(&mut self, step: &Step) -> Built {
        match self.opline().opcode {
            _ if step.phase != Phase::Start => Err(Refusal::General),
            Opcode::InitMethodCall => self.open_any_method(step),
            Opcode::InitConstructor => self.open_any_constructor(),
            Opcode::InitStaticCall => self.open_any_static_method(step),
            Opcode::New => self.instantiate_any(),
            Opcode::FetchClassConstant => self.fetch_any_constant(),
            Opcode::InitDynamicCall | Opcode::InitUserCall => self.open_any_callable(step),

            Opcode::DoFcall => self.call_any(),
            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp
                if step.op1.tag == minivm_runtime::Tag::Object =>
            {
                let value = self.find_property(step)?;
                self.finish_property_read(value, step)
            }
            opcode if opcode.only_computes() => self.evaluate_any(step),
            _ if self.can_walk() => self.walk_plainly(),
            _ => Err(Refusal::General),
        }
    }

    /// `Free` and `FeFree`.
    fn free(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if !matches!(opline.op1, Operand::Tmp(_)) {
            return self.read_any(opline.op1, step.op1).map(drop);
        }
        let slot = self.slot(opline.op1);
        match opline.opcode {
            // The other temporaries of a walk through an array own nothing.
            Opcode::FeFree if step.op1.outer_tag() == minivm_runtime::Tag::Array => {
                self.guard_slot(slot, step.op1.tags)?;
                self.state.forget(slot + 1);
                self.state.forget(slot + 2);
                self.ledger().release_slot(slot);
            }
            Opcode::FeFree => [slot + 1, slot, slot + 2].into_iter().for_each(|own| self.ledger().release_slot(own)),
            _ => self.ledger().release_slot(slot),
        }
        Ok(())
    }
}
