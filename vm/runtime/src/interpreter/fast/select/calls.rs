//! Chooses the handlers of calls and returns, and of the classes that calls are made on.

use minivm_lang::opline::{ClassSource, FRAME_HEADER_SLOTS, TypeMask};

use super::*;
use crate::interpreter::fast::branches::{JUMP_IF, JUMP_UNLESS};
use crate::interpreter::fast::calls::{self, CallSite};
use crate::interpreter::op::tag_set;

/// The most `Recv` oplines that one handler checks.
const RECEIVED_AT_ONCE: u32 = 3;

impl Selection<'_> {
    /// Whether the opline at this distance makes a call with positional arguments, which the handler then does too.
    fn calls_at(&self, distance: u32) -> bool {
        let is_plain_call = |next: &Opline| next.opcode == Opcode::DoFcall && next.op2 == Operand::Unused;
        self.covers(distance, self.ahead(distance).is_some_and(is_plain_call))
    }

    /// A class that never changes is fetched together with what the next oplines want of it.
    pub(super) unsafe fn fetch_class(&self) -> Option<Handler> {
        let (source, is_method) =
            (ClassSource::from_extended(self.opline.extended), self.function.code.kind == CodeKind::Method);
        if source == ClassSource::Static {
            return is_method.then_some(classes::fetch_called_class);
        } else if !matches!(self.opline.op1, Operand::Const(_) | Operand::Unused) {
            let a = self.kind(self.opline.op1);
            return instance!(classes::fetch_named_class::<A>; A: u8 = a => [TMP, CV]);
        }
        let (next, after) = (self.ahead(1)?, self.ahead(2)?);
        let forwards = next.extended != ClassSource::Named as u32;
        self.covers(1, true);
        match next.opcode {
            _ if next.op1 != self.opline.result => Some(classes::fetch_class),
            Opcode::New if self.covers(2, after.opcode == Opcode::InitConstructor) => Some(classes::construct),
            Opcode::InitStaticCall if is_method || !forwards => {
                instance!(classes::open_known_static::<FORWARDS>; FORWARDS: bool = forwards => [false, true])
            }
            Opcode::FetchClassConstant => {
                let compares = matches!(after.opcode, Opcode::IsEqual | Opcode::IsIdentical)
                    && matches!(after.op1, Operand::Cv(_) | Operand::This)
                    && after.op2 == next.result
                    && after.jump_target().is_some();
                if !self.covers(2, compares) {
                    return Some(classes::fetch_known_constant);
                }
                instance!(classes::start_case::<IDENTICAL, THEN>;
                    IDENTICAL: bool = (after.opcode == Opcode::IsIdentical) => [false, true]
                    THEN: u8 = conditions::then(after, false) => [JUMP_IF, JUMP_UNLESS])
            }
            _ => Some(classes::fetch_class),
        }
    }

    pub(super) unsafe fn open_call(&self) -> Option<Handler> {
        let a = self.object_kind(self.opline.op1);
        match self.opline.opcode {
            Opcode::InitFcall => Some(calls::open),
            Opcode::InitMethodCall => {
                let calls = self.calls_at(1);
                instance!(classes::open_method::<A, CALLS>;
                    A: u8 = a => [TMP, CV, THIS] CALLS: bool = calls => [false, true])
            }
            Opcode::InitConstructor => Some(classes::open_constructor),
            Opcode::InitStaticCall => Some(classes::open_static),
            _ => instance!(classes::open_closure::<A>; A: u8 = a => [TMP, CV]),
        }
    }

    pub(super) unsafe fn send(&mut self) -> Option<Handler> {
        let Opline { opcode, op1, result, extended: position, .. } = self.opline;
        self.op.op2 = self.op.result.minus(FRAME_HEADER_SLOTS + position);
        self.op.extended.set((position < u32::BITS - 1).then(|| 1 << position)?);
        let a = match (opcode, op1, self.steps()) {
            (Opcode::SendVar, Operand::Cv(_) | Operand::This, [step]) if step.opcode == Opcode::StepProp => {
                return Some(calls::send_property);
            }
            (Opcode::SendVar, Operand::Cv(_), [step]) if step.opcode == Opcode::StepDim => {
                return Some(calls::send_element);
            }
            (Opcode::SendVar, _, [_, ..]) => return Some(walk::walk),
            (Opcode::SendUser, Operand::Cv(_), _) => return Some(calls::send_copy),
            (Opcode::SendVar, Operand::Cv(_), []) => CV,
            (Opcode::SendVar, Operand::This, []) => THIS,
            (Opcode::SendVar, ..) | (_, Operand::Cv(_), _) => return None,
            (_, Operand::Tmp(_), _) if op1 != result => return None,
            (_, Operand::This, _) => THIS,
            _ => self.kind(op1),
        };
        let calls = self.calls_at(1);
        instance!(calls::send::<A, CALLS>; A: u8 = a => [CONST, TMP, CV, THIS] CALLS: bool = calls => [false, true])
    }

    pub(super) fn call(&self) -> Option<Handler> {
        let (Operand::Number(count), Operand::Unused) = (self.opline.op1, self.opline.op2) else { return None };
        let flags = crate::interpreter::calls::header_flags(self.opline.extended);
        CallSite { count, flags, strict: self.function.code.strict_types }.store(&self.op);
        Some(calls::call)
    }

    pub(super) unsafe fn enter_closure(&self) -> Option<Handler> {
        self.op.remember(&self.function.code.captures);
        Some(calls::enter_closure)
    }

    pub(super) fn receive(&self) -> Option<Handler> {
        let Operand::Cv(index) = self.opline.op1 else { return None };
        self.op.extended.set(tag_set(self.function.code.parameters[index as usize].declared_type.as_ref()?.mask));
        let is_receive = |&distance: &u32| self.ahead(distance).is_some_and(|next| next.opcode == Opcode::Recv);
        let count = (0..RECEIVED_AT_ONCE).take_while(is_receive).count();
        self.covers(count as u32 - 1, true);
        instance!(calls::receive::<COUNT>; COUNT: usize = count => [1, 2, 3])
    }

    pub(super) fn receive_rest(&self) -> Option<Handler> {
        let declared = self.function.code.parameters.last()?.declared_type.as_ref();
        self.op.extended.set(tag_set(declared.map_or(TypeMask::MIXED, |declared| declared.mask)));
        Some(calls::receive_rest)
    }

    /// `Return`, and the `VerifyReturnType` that comes before one.
    pub(super) unsafe fn finish(&mut self) -> Option<Handler> {
        let (code, Opline { opcode, op1, result, .. }) = (&self.function.code, self.opline);
        self.op.op2 = Slot::variable(self.function.variables);
        let a = if op1 == Operand::This { THIS } else { self.kind(op1) };
        let mut verifies = opcode == Opcode::VerifyReturnType;
        if verifies {
            self.op.extended.set(tag_set(code.return_type.as_ref()?.mask));
            if let Some(constant) = self.constant(op1) {
                verifies = !self.op.accepts(constant.tag());
            }
            if self.ahead(1).is_none_or(|next| next.opcode != Opcode::Return || next.op1 != result) {
                return instance!(calls::verify::<A>; A: u8 = a => [TMP, CV, THIS]);
            }
        }
        macro_rules! finish {
            ($verifies:literal, $a:tt) => {
                instance!(calls::finish::<A, $verifies, VARIABLES>;
                    A: u8 = a => $a
                    VARIABLES: u32 = self.function.variables.min(calls::MANY) => [0, 1, 2, 3, calls::MANY])
            };
        }
        if verifies { finish!(true, [TMP, CV, THIS]) } else { finish!(false, [CONST, TMP, CV, THIS]) }
    }
}
