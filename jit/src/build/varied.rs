//! Call sites that see many callees. They look the callee up and call it indirectly, so that one trace serves them all.

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::object::Closure;
use minivm_runtime::{Function, Tag};

use super::cells::Cell;
use super::{Builder, Built, Refusal, address};
use crate::helpers::{self, Helper};
use crate::ir::{Class, Condition, Field, Op, Val};
use crate::record::{Outcome, Step};
use crate::site::Site;

impl Builder<'_> {
    /// Whether `site` has had as many traces for single callees as it gets. The opline that is being built is a part
    /// of its call.
    pub(super) fn is_varied(&self, site: Site) -> bool {
        let mut varied = self.tracer.varied_sites.borrow_mut();
        if self.stalls >= self.tracer.limits.guarded_callees {
            varied.insert(site);
        }
        varied.contains(&site)
    }

    /// Whether to guard something that merely happened to be so: not at an opline where a guard has ever kept failing.
    pub(super) fn may_guess(&self) -> bool {
        let mut stalled = self.tracer.stalled_sites.borrow_mut();
        stalled.extend((self.stalls > 0).then_some(self.site));
        !stalled.contains(&self.site)
    }

    /// Whether to guard that a write needs neither a copy nor more room. Each other case would grow a trace for all
    /// that follows, so once one has, only the path that a loop repeats is worth that.
    pub(super) fn may_fork(&self) -> bool {
        self.may_guess() || self.is_on_own_loop
    }

    /// Whether the callee in the window at slot `window` is one of many.
    pub(super) fn has_varied_callee(&self, window: u32) -> bool {
        let temporary = Operand::Tmp(window - self.slot(Operand::Tmp(0)));
        let earlier = &self.site.function.code.oplines[..self.site.at as usize];
        let is_known = self.state(window).payload.is_some_and(|callee| self.graph.is_fixed(callee));
        let opener = || earlier.iter().rposition(|opline| opline.result == temporary);
        !is_known && opener().is_some_and(|at| self.is_varied(Site { at: at as u32, ..self.site }))
    }

    /// Whether a frame that the recording followed is better called.
    pub(super) fn is_better_called(&self, step: &Step) -> bool {
        match self.opline().opcode {
            _ if step.outcome != Outcome::Inlined => false,
            Opcode::DoFcall => self.has_varied_callee(self.slot(self.opline().result)),
            _ => step.entered.is_some_and(|entered| entered.pause.is_some()) && self.is_varied(self.site),
        }
    }

    pub(super) fn open_any_method(&mut self, step: &Step) -> Built {
        let (source, function) = (self.opline().op1, self.site.function);
        let class = step.op1.class.filter(|_| step.op1.tag == Tag::Object).ok_or(Refusal::General)?;
        helpers::find_method(class, function.function(), self.op()).ok_or(Refusal::General)?;
        let object = self.read(source, step.op1)?;
        let class = self.field(Field::Class, object.payload);
        let method = self.recall(Helper::FindMethod, class, &[function.address(), address(self.op())]);
        self.guard(Condition::NotEqual, method, Val::ZERO);
        self.fill_window(method, object, &[source]);
        Ok(())
    }

    /// `$object->$name()`.
    pub(super) fn open_named_method(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        if !step.names_method {
            return Err(Refusal::General);
        }
        let (object, name) = (self.read(opline.op1, step.op1)?, self.read(opline.op2, step.op2)?);
        let operands = [self.field(Field::Class, object.payload), name.payload, self.int(self.site.function.address())];
        let method = self.call_helper(Helper::FindNamedMethod, &operands);
        self.guard(Condition::NotEqual, method, Val::ZERO);
        self.fill_window(method, object, &[opline.op2, opline.op1]);
        Ok(())
    }

    pub(super) fn open_any_closure(&mut self, step: &Step) -> Built {
        let source = self.opline().op1;
        let (closure, _) = self.object_of_class(source, step.op1)?;
        let function =
            self.read_cell(Cell::Property { object: closure.payload, slot: Closure::FUNCTION_SLOT }, Tag::Callee)?;
        let (operands, offset) = ([function.payload, Val::ZERO], Function::CLOSURE_MARK_OFFSET as i64);
        let has_body = self.emit(Op::Load(Field::Byte), Class::Int, &operands, offset, None);
        self.guard(Condition::NotEqual, has_body, Val::ZERO);
        self.fill_window(function.payload, closure, &[source]);
        Ok(())
    }

    /// Guards that the callee in `window`, whichever it is, takes by value each argument that has its bit in `positions`.
    pub(super) fn guard_takes_values(&mut self, window: u32, positions: u32) -> Built {
        let (callee, offset) = (self.load_unchecked(window, Tag::Callee)?, Function::REFERENCE_MASK_OFFSET as i64);
        let mask = self.emit(Op::Load(Field::Word), Class::Int, &[callee, Val::ZERO], offset, None);
        let bit = self.with_constant(Op::And, mask, positions.into());
        self.guard(Condition::Equal, bit, Val::ZERO);
        Ok(())
    }

    /// `DoFcall` of any PHP function that takes these arguments as they are.
    pub(super) fn call_indirectly(&mut self, base: u32, arguments: u32, flags: u32) {
        self.guard_room(0);
        self.expose(|slot| slot >= base);
        let (window, caller) = (self.frame_address(base), self.frame_address(self.base()));
        let operands = [
            self.address_of(self.vm),
            window,
            caller,
            self.address_of(self.op()),
            self.int(arguments.into()),
            self.int(flags.into()),
        ];
        let anchor = self.call_helper(Helper::OpenFrame, &operands);
        self.call_frame(anchor, 0, base);
    }
}
