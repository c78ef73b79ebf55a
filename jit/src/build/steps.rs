//! Running a recording: each step gets its specialized form, or else its general one.

use std::borrow::Cow;

use minivm_lang::opline::{BinaryOp, Opcode, Operand};
use minivm_runtime::interpreter::Phase;

use super::{Builder, Built, Item, Refusal};
use crate::ir::{Class, Field, InlinedFrame, Op, Val};
use crate::record::{Outcome, Recording, Step};
use crate::site::Site;

impl Builder<'_> {
    pub(super) fn run(&mut self, recording: &Recording) -> Built {
        self.finish_opline();
        let mut index = 0;
        while let Some(step) = recording.steps.get(index) {
            self.move_to_phase(step.site, step.phase);
            self.context_tag = step.context;
            let innermost = self.frames.last().copied();
            self.prepare_counters(step);
            let (last, outcome) = self.build_step(recording, index)?;
            self.count_suspects(step);
            (index, self.stalls) = (last + 1, 0);
            match (outcome, innermost) {
                (Outcome::At(at), _) => self.move_to(Site { at, ..step.site }),
                (Outcome::Called, _) => self.move_to_phase(step.site, step.next_phase()),
                (Outcome::Returned, Some(InlinedFrame { call, flags, .. })) => {
                    self.unfinished = self.unfinished.map(|_| call.at);
                    match Phase::of_flags(flags) {
                        Phase::Start => self.move_to(Site { at: call.at + 1, ..call }),
                        phase => self.move_to_phase(call, phase),
                    }
                }
                // The caller of the root frame looks for destructors itself.
                _ => self.unfinished = None,
            }
            self.finish_opline();
            // Such a guard cannot be made to fail, so the same state leaves the trace on this side of the branch.
            if std::mem::take(&mut self.has_branched) && self.tracer.options.stress.failing_run.is_some() {
                let exit = self.exit();
                self.emit(Op::Fuse, Class::None, &[Val::ZERO], 0, Some(exit));
            }
        }
        Ok(())
    }

    /// Builds step `index`, and any that follow it in frames that it calls after all. Returns the index of the last
    /// of them, and their outcome together.
    fn build_step(&mut self, recording: &Recording, index: usize) -> Built<(usize, Outcome)> {
        let (mut step, mut last) = (Cow::Borrowed(&recording.steps[index]), index);
        if self.is_better_called(&step)
            && let Some(end) = recording.end_of_frame(index)
        {
            (step.to_mut().outcome, last) = (step.outcome_of_call(), end);
        }
        let whole = || recording.end_of_opline(index);
        let has_given_up = self.stalls >= self.tracer.limits.specializations;
        let specialized = match self.opline().opcode {
            _ if let Outcome::Caught { unwound, handler } = step.outcome => self.throw(&step, unwound, handler),
            Opcode::Switch => self.switch(&step),
            Opcode::FastRet => self.pass_finally(&step),
            Opcode::Loop => self.pass_loop_head(&step),
            Opcode::InitArray => self.start_literal(&recording.steps[index + 1..]),
            _ if step.unusual || has_given_up && whole().is_some() => Err(Refusal::General),
            _ if step.phase != Phase::Start => self.go_on_in_phase(&step),
            _ => self.specialize(&step, &recording.steps[index + 1..]),
        };
        match specialized {
            Ok(()) => Ok((last, step.outcome)),
            Err(Refusal::General) => {
                whole().inspect(|&(_, outcome)| self.run_general_form(outcome)).ok_or(Refusal::Unstable)
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// Leaves the trace if the last opline's releases have left destructors waiting.
    fn finish_opline(&mut self) {
        if self.unfinished.is_some() {
            self.poll();
            self.unfinished = None;
        }
    }

    fn specialize(&mut self, step: &Step, later: &[Step]) -> Built {
        let opline = self.opline();
        match opline.opcode {
            Opcode::FetchPropR | Opcode::FetchDimR | Opcode::Assign if step.entered.is_some() => {
                self.call_accessor(step)
            }
            Opcode::Concat => self.concat(step, later),
            opcode if let Some(operator) = BinaryOp::of(opcode) => self.binary(step, operator),
            Opcode::Spaceship | Opcode::BoolXor | Opcode::BitNot | Opcode::Cast => self.convert(step, later),
            Opcode::Strlen | Opcode::Count => self.measure(step),
            Opcode::IssetDim | Opcode::EmptyDim => self.test_element(step),
            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp => {
                self.fetch_property(step)
            }
            Opcode::InstanceOf => self.instance_of(step),
            Opcode::FetchClass | Opcode::FetchThis => self.fetch_context(),
            Opcode::FetchClassConstant | Opcode::FetchStaticProp => self.fetch_member(step),
            Opcode::New => self.instantiate(step),
            Opcode::InitMethodCall | Opcode::InitConstructor | Opcode::InitStaticCall => self.open_method(step),
            Opcode::DeclareClosure => self.declare_closure(),
            Opcode::Capture => self.capture(step),
            Opcode::InitDynamicCall => self.open_closure(step),
            Opcode::EnterClosure => self.enter_closure(step),
            Opcode::FastCall => self.pass_finally(step),
            // The answer never changes, so the recorded path is the only one.
            Opcode::HasFunction => Ok(()),
            opcode if opcode.is_test() => self.test(step),
            Opcode::QmAssign if !step.op1.is_reference || matches!(opline.op1, Operand::Cv(_)) => {
                let item = self.read(opline.op1, step.op1)?;
                let value = self.take(opline.op1, item);
                self.define_result(value);
                Ok(())
            }
            Opcode::CopyTmp => {
                let copy = self.load(self.slot(opline.op1), step.op1.outer_tag())?;
                self.define_result(copy.borrowed());
                Ok(())
            }
            Opcode::Free | Opcode::FeFree => self.free(step),
            Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR => self.fetch_element(step),
            Opcode::FetchConstant => {
                let value = self.op().constant().ok_or(Refusal::General)?;
                let constant = self.constant(value);
                self.define_result(constant.borrowed());
                Ok(())
            }
            Opcode::RopeInit | Opcode::RopeAdd => self.rope(step, later),
            Opcode::Clone => self.clone_object(step),
            Opcode::AddArrayElement => self.add_element(step),
            Opcode::Assign => self.assign(step),
            Opcode::AssignOp | Opcode::PreInc | Opcode::PreDec | Opcode::PostInc | Opcode::PostDec => self.modify(step),
            Opcode::MakeRef => self.make_reference(step),
            Opcode::AssignRef | Opcode::BindGlobal | Opcode::BindStaticOrInit => self.bind(step),
            Opcode::Unset => self.unset(step),
            Opcode::Jmp => Ok(()),
            Opcode::JmpSet | Opcode::Coalesce => self.jump_with_value(step),
            Opcode::FeReset => self.start_iteration(step),
            Opcode::FeFetch => self.iterate(step),
            Opcode::FeFetchRef => self.iterate_by_reference(step),
            Opcode::InitFcall => self.open_call(),
            Opcode::SendVal | Opcode::SendPart | Opcode::SendVar | Opcode::SendResult => self.send(step),
            Opcode::SendUnpack => self.send_unpacked(step),
            Opcode::DoFcall => self.call(step),
            Opcode::Echo => self.echo(step),
            Opcode::AssertCheck => {
                let setting = self.address_of(self.vm.assertions_setting());
                let is_on = self.field(Field::Byte, setting);
                self.define_result(Item::bool(is_on).owned());
                Ok(())
            }
            Opcode::Recv | Opcode::VerifyReturnType => self.check_type(step),
            Opcode::Return => self.finish_frame(step),
            Opcode::Yield => self.give(step),
            Opcode::GeneratorReturn => self.finish_generator(step),
            _ => Err(Refusal::General),
        }
    }
}
