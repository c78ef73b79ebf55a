//! A throw that is caught within the trace: it releases what the interpreter would, in the same order, drops inlined
//! frames and goes on at the handler.

use minivm_lang::flow;
use minivm_lang::opline::{Handler, HandlerKind, Opcode, Operand};
use minivm_runtime::{Tag, interpreter};

use super::{Builder, Built, Held, Item, Refusal};
use crate::ir::{Class, ExitKind, Field, Op, Val};
use crate::record::Step;
use crate::site::Site;

impl Builder<'_> {
    /// `Throw`, and the `FastRet` of a `finally` block that an exception entered.
    pub(super) fn throw(&mut self, step: &Step, unwound: usize, handler: Handler) -> Built {
        let source = self.opline().op1;
        let exception = self.read(source, step.op1)?;
        // Only what has been thrown before waits in a `finally` block.
        if self.opline().opcode == Opcode::FastRet {
            self.slots.remove(&(self.slot(source) + 1));
        } else {
            self.guard_throwable(exception, step.op1)?;
        }
        let taken = self.take(source, exception);
        let exception = self.give_away(taken).owned();
        for _ in 0..unwound {
            self.release_temporaries(0, exception)?;
            self.release_variables()?;
            let frame = self.frames.pop().ok_or(Refusal::Unstable)?;
            self.slots.split_off(&frame.base);
            self.move_to(frame.call);
            self.poll_while_unwinding(exception);
        }
        self.release_temporaries(handler.temporary, exception)?;
        let slot = self.slot(Operand::Tmp(handler.temporary));
        self.define(slot, exception);
        let at = match handler.kind {
            HandlerKind::Catch(at) => at,
            HandlerKind::Finally(at) => {
                self.define(slot + 1, Item::NULL.owned());
                at
            }
            HandlerKind::InFinally => return Err(Refusal::Unstable),
        };
        self.move_to(Site { at, ..self.site });
        Ok(())
    }

    /// Releases the temporaries from `first` up that are held, and that the opline has not consumed.
    fn release_temporaries(&mut self, first: u32, exception: Held) -> Built {
        let (function, at) = (self.site.function.user(), self.site.at);
        let consumed = flow::consumed_temporaries(&function.code, at);
        let mut held = function.flow().held_temporaries(at);
        held.retain(|held| *held >= first && !consumed.contains(held));
        flow::order_for_unwinding(&function.code, at, &mut held);
        for &temporary in &held {
            let slot = self.slot(Operand::Tmp(temporary));
            if self.vm.has_destructors() && interpreter::is_being_constructed(&function.code, temporary, at) {
                let object = self.load_unchecked(slot, Tag::Object)?;
                self.set_field(Field::NeedsDestructor, object, Val::ZERO);
            }
            self.release_slot(slot)?;
            // If the interpreter takes over, it releases the temporary again.
            self.define(slot, Item::NULL.owned());
        }
        self.poll_while_unwinding(exception);
        held.into_iter().for_each(|temporary| _ = self.slots.remove(&self.slot(Operand::Tmp(temporary))));
        Ok(())
    }

    /// Leaves the rest to the interpreter if the releases so far have left destructors waiting.
    fn poll_while_unwinding(&mut self, exception: Held) {
        if self.unfinished.take().is_some() {
            self.define(self.above(), exception);
            let (exit, flag) = (self.snapshot_at(ExitKind::Unwinding, self.site.at), self.interrupt_flag());
            self.emit(Op::Poll, Class::None, &[flag], 0, Some(exit));
            _ = self.vacate(self.above());
        }
    }
}
