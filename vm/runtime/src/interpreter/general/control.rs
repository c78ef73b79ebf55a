//! The oplines of exceptions, `finally` blocks and generators.

use minivm_lang::opline::{Opcode, Operand};

use super::{Execution, Next, Outcome};
use crate::object::{Generator, Traversal};
use crate::{FrameHeader, Slot, Throw, ThrowKind, Value, View};

impl Execution<'_> {
    pub(super) unsafe fn throw(&self) -> Outcome {
        Err(match self.read(self.opline.op1)?.into_object() {
            Ok(exception) if exception.class().interfaces_known.throwable => ThrowKind::Object(exception).into(),
            Ok(_) => Throw::error("Cannot throw objects that do not implement Throwable"),
            Err(_) => Throw::error("Can only throw objects"),
        })
    }

    pub(super) unsafe fn enter_finally(&self) -> Outcome {
        let waiting = if self.opline.op1 == Operand::Unused { Value::NULL } else { self.read(self.opline.op1)? };
        self.frame.init(self.slot(self.opline.result).plus(1), waiting);
        self.produce(i64::from(self.at + 1)).and(self.jump())
    }

    pub(super) unsafe fn leave_finally(&self) -> Outcome {
        let reason = self.take(self.opline.op1);
        match reason.view() {
            View::Int(next) => Ok(Next::At(next as u32)),
            View::Object(exception) => Err(ThrowKind::Object(exception.clone()).into()),
            _ => Err(ThrowKind::Close.into()),
        }
    }

    pub(super) unsafe fn create_generator(&self) -> Outcome {
        let generator = Generator::create(self.vm, self.frame);
        self.frame.init(Slot::RESULT, generator.into());
        Ok(Next::Returned)
    }

    pub(super) unsafe fn finish_generator(&self) -> Outcome {
        self.frame.generator().finish(self.read(self.opline.op1)?);
        self.finish(Value::NULL)
    }

    /// `Yield` and `YieldFrom` end the run of the frame, which the generator takes back.
    pub(super) unsafe fn suspend(&self) -> Outcome {
        let (vm, opline, pause) = (self.vm, self.opline, self.frame.function().pause(self.at));
        let (value, key) = (self.take(opline.op1), self.take(opline.op2));
        let mut value = if opline.op1 == Operand::Unused { Value::NULL } else { self.defined(opline.op1, value)? };
        if self.frame.has_flag(FrameHeader::CLOSING) {
            return Err(Throw::error(match opline.opcode {
                Opcode::Yield => "Cannot yield from finally in a force-closed generator",
                _ => "Cannot use \"yield from\" in a force-closed generator",
            }));
        }
        if opline.opcode == Opcode::Yield {
            if self.function.code.returns_reference && opline.op1 != Operand::Unused && value.as_reference().is_none() {
                vm.notice("Only variable references should be yielded by reference")?;
                value.make_reference();
            }
            self.op.remember(pause);
            self.frame.generator().give(self.frame, pause, self.defined(opline.op2, key)?, value);
        } else {
            let (source, walker) = match (value.view(), value.as_object().and_then(Generator::of)) {
                (_, Some(inner)) if inner.is_running() => {
                    return Err(Throw::error("Impossible to yield from the Generator being currently run"));
                }
                (_, Some(inner)) if inner.is_finished() => {
                    return Err(Throw::error(
                        "Generator passed to yield from was aborted without proper return and is unable to continue",
                    ));
                }
                (View::Array(_), _) | (_, Some(_)) => (value.clone(), Value::UNDEF),
                (View::Object(object), _) if object.is_traversable() => {
                    Traversal::start(vm, object.clone(), false).map(|(iterator, walker)| (iterator.into(), walker))?
                }
                _ => return Err(Throw::error("Can use \"yield from\" only with arrays and Traversables")),
            };
            self.frame.generator().delegate_to(self.frame, pause, source, walker);
        }
        Ok(Next::Returned)
    }
}
