//! A throw that is caught within the region: it releases what the interpreter would, in the same order, drops inlined
//! frames and goes on at the handler.

use minivm_lang::flow;
use minivm_lang::opline::{Handler, HandlerKind};
use minivm_runtime::{Tag, interpreter};

use super::*;

impl Builder<'_> {
    /// `Throw`, and the `FastRet` of a `finally` block that an exception entered.
    pub(in crate::build) fn throw(&mut self, step: &Step) -> Built {
        let (source, here) = (self.opline().op1, self.site);
        let is_exception =
            step.op1.outer_tag() == Tag::Object && step.op1.class.is_some_and(|class| class.interfaces_known.throwable);
        if !is_exception {
            return Err(Refusal::General);
        }
        let exception = self.read(source, step.op1)?;
        let Some((unwound, handler)) = self.find_handler() else {
            self.run_general_form();
            return Ok(());
        };
        // Only what has been thrown before waits in a `finally` block.
        if self.opline().opcode == Opcode::FastRet {
            self.state.forget(self.slot(source) + 1);
        } else {
            let is_throwable = self.is_instance(exception.payload, self.vm.builtin_class("Throwable"));
            self.require(Test::that(is_throwable));
        }
        let taken = self.take(source, exception);
        let exception = self.ledger().give_away(taken).owned();
        for _ in 0..unwound {
            self.release_temporaries(0, exception);
            self.release_variables();
            let frame = self.state.frames_mut().pop().expect("the handler is in a frame of the region");
            self.state.forget_from(frame.base);
            self.move_to(frame.call, Phase::Start);
            self.poll_while_unwinding(exception);
        }
        self.release_temporaries(handler.temporary, exception);
        let slot = self.slot(Operand::Tmp(handler.temporary));
        self.state.forget_from(slot);
        self.state.define(slot, exception);
        match handler.kind {
            HandlerKind::Catch(at) => self.go_to(at),
            HandlerKind::Finally(at) => {
                self.state.define(slot + 1, Item::NULL.owned());
                self.go_to(at);
            }
            HandlerKind::InFinally => unreachable!("such a handler is not looked for"),
        }
        self.move_to(here, Phase::Start);
        Ok(())
    }

    /// How many inlined frames a throw passes, and where it is caught, if those frames need no more than releasing.
    fn find_handler(&self) -> Option<(usize, Handler)> {
        let (mut site, mut frames) = (self.site, self.state.frames.iter().rev());
        for unwound in 0.. {
            let code = &site.function.user().code;
            if code.oplines.iter().any(|opline| opline.opcode == Opcode::BeginSilence) {
                break;
            }
            if let Some(&handler) = code.handlers.iter().find(|handler| (handler.start..handler.end).contains(&site.at))
            {
                return (handler.kind != HandlerKind::InFinally).then_some((unwound, handler));
            }
            site = frames.next().filter(|frame| frame.pause.is_none())?.call;
        }
        None
    }

    /// Releases the temporaries from `first` up that are held, and that the opline has not consumed.
    fn release_temporaries(&mut self, first: u32, exception: Held) {
        let (function, at) = (self.user(), self.site.at);
        let consumed = flow::consumed_temporaries(&function.code, at);
        let mut held = function.flow().held_temporaries(at);
        held.retain(|held| *held >= first && !consumed.contains(held));
        flow::order_for_unwinding(&function.code, at, &mut held);
        for &temporary in &held {
            let slot = self.slot(Operand::Tmp(temporary));
            if self.needs.has_destructors() && interpreter::is_being_constructed(&function.code, temporary, at) {
                let object = self.load_unchecked(slot, Tag::Object);
                self.out.set_field(Field::NeedsDestructor, object, Val::ZERO);
            }
            self.ledger().release_slot(slot);
            // If the interpreter takes over, it releases the temporary again.
            self.state.define(slot, Item::NULL.owned());
        }
        self.poll_while_unwinding(exception);
        held.into_iter().for_each(|temporary| self.state.forget(self.slot(Operand::Tmp(temporary))));
    }

    /// Leaves the rest to the interpreter if the releases so far have left destructors waiting.
    fn poll_while_unwinding(&mut self, exception: Held) {
        if self.state.unfinished.take().is_some() {
            self.state.define(self.above(), exception);
            self.poll_with(ExitKind::Unwinding);
            _ = self.vacate(self.above());
        }
    }
}
