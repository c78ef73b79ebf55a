//! Chooses the handlers that change a variable, or a place at the end of a path.

use super::*;
use crate::interpreter::fast::paths::{DISCARDS, KEEPS_NEW, KEEPS_OLD, StepKind};

impl Selection<'_> {
    pub(super) unsafe fn describe_step(&self) {
        let kind = match (self.opline.opcode, self.opline.op1) {
            (Opcode::StepProp, _) => StepKind::Property,
            (Opcode::StepStaticProp, _) => StepKind::StaticProperty,
            (Opcode::StepGlobal, Operand::Const(_)) => StepKind::Global,
            (Opcode::StepGlobal | Opcode::StepLocal, _) => StepKind::Named,
            (_, Operand::Unused) => StepKind::Append,
            (_, operand) => match self.kind(operand) {
                CONST => StepKind::ConstantKey,
                TMP => StepKind::TemporaryKey,
                _ => StepKind::VariableKey,
            },
        };
        kind.store(&self.op, self.steps().is_empty());
        if let StepKind::Global | StepKind::Named = kind {
            self.op.describe_untyped();
        }
    }

    pub(super) unsafe fn write_variable(&mut self) -> Option<Handler> {
        let (opline, result) = (self.opline, self.kind(self.opline.result));
        let post = matches!(opline.opcode, Opcode::PostInc | Opcode::PostDec);
        let count = |by: i64| {
            instance!(arithmetic::count::<BY, POST, R>;
                BY: i64 = by => [1, -1] POST: bool = post => [false, true] R: u8 = result => [UNUSED, TMP])
        };
        match (opline.opcode, result) {
            (Opcode::PreInc | Opcode::PostInc, UNUSED) => self.count_and_loop().or_else(|| count(1)),
            (Opcode::PreInc | Opcode::PostInc, _) => count(1),
            (Opcode::PreDec | Opcode::PostDec, _) => count(-1),
            (Opcode::MakeRef, TMP) => Some(moves::make_reference),
            (Opcode::Unset, _) => Some(moves::unset),
            (Opcode::AssignRef, UNUSED) if matches!(opline.op2, Operand::Tmp(_)) => Some(moves::assign_reference),
            (Opcode::Assign, TMP) => {
                let b = self.kind(opline.op2);
                instance!(moves::assign_and_keep::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Opcode::Assign, UNUSED) => {
                (self.op.result, self.op.op1) = (self.op.op1, self.op.op2);
                let a = self.kind(opline.op2);
                instance!(moves::copy::<A, CV>; A: u8 = a => [CONST, TMP, CV])
            }
            (Opcode::AssignOp, UNUSED) => {
                self.op.result = self.op.op1;
                match BinaryOp::from_extended(opline.extended) {
                    BinaryOp::Concat => {
                        let b = self.kind(opline.op2);
                        instance!(strings::append::<B>; B: u8 = b => [CONST, TMP, CV])
                    }
                    operator => self.arithmetic(operator, CV),
                }
            }
            _ => None,
        }
    }

    /// The end of a `for` loop that counts up.
    fn count_and_loop(&self) -> Option<Handler> {
        let test = self.ahead(1).filter(|test| test.op1 == self.opline.op1)?;
        let (Opcode::IsSmaller | Opcode::IsSmallerOrEqual, Operand::JumpIfTrue(head)) = (test.opcode, test.result)
        else {
            return None;
        };
        let b = match test.op2 {
            _ if !self.is_loop_head(head) => return None,
            Operand::Cv(_) if test.op2 != test.op1 => CV,
            bound => self.constant(bound)?.as_int().and(Some(INT))?,
        };
        instance!(arithmetic::count_and_loop::<OR_EQUAL, B>;
            OR_EQUAL: bool = (test.opcode == Opcode::IsSmallerOrEqual) => [false, true] B: u8 = b => [CV, INT])
    }

    pub(super) unsafe fn write_path(&self) -> Option<Handler> {
        self.write_without_search().or(Some(walk::walk))
    }

    unsafe fn write_without_search(&self) -> Option<Handler> {
        use Opcode::*;
        let (Opline { opcode, op1: Operand::Cv(_) | Operand::This, op2, result, extended, .. }, steps) =
            (self.opline, self.steps())
        else {
            return None;
        };
        let (operator, b) = match opcode {
            Assign => (BinaryOp::Add, self.kind(op2)),
            AssignOp => (BinaryOp::from_extended(extended), self.number_kind(op2, false)),
            PreInc | PostInc | PreDec | PostDec => {
                self.op.cache.set(1);
                (if matches!(opcode, PreInc | PostInc) { BinaryOp::Add } else { BinaryOp::Sub }, INT)
            }
            _ => return None,
        };
        let keeps = match (result, opcode) {
            (Operand::Unused, _) => DISCARDS,
            (_, PostInc | PostDec) => KEEPS_OLD,
            _ => KEEPS_NEW,
        };
        let is_property = matches!(steps, [only] if only.opcode == StepProp && matches!(only.op1, Operand::Const(_)));
        let may_be_plain = steps.last().is_some_and(|last| last.opcode == StepDim && last.op1 != Operand::Unused)
            && steps.iter().all(|step| matches!(step.opcode, StepDim | StepProp));
        // A number is never counted, so a temporary is treated as a CV is.
        let number = if b == TMP { CV } else { b };
        match (opcode, operator, keeps) {
            (Assign, _, DISCARDS) if is_property => {
                instance!(properties::assign::<false, B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Assign, _, DISCARDS) if let Some(handler) = self.assign_element(b) => Some(handler),
            (Assign, _, DISCARDS) if may_be_plain => {
                instance!(paths::assign_plainly::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Assign, ..) => None,
            _ if is_property => instance!(properties::add::<false, O, B, KEEPS>; O: u32 = operator as u32 => [0, 1]
                B: u8 = number => [CONST, INT, CV] KEEPS: u8 = keeps => [DISCARDS, KEEPS_OLD, KEEPS_NEW]),
            (_, _, DISCARDS) if may_be_plain => {
                instance!(paths::modify_plainly::<O, B>; O: u32 = operator as u32 => [0, 1, 2]
                B: u8 = number => [CONST, INT, CV])
            }
            _ => None,
        }
    }

    /// `$array[$key] = ` and `$object->array[$key] = `.
    fn assign_element(&self, b: u8) -> Option<Handler> {
        let (in_property, last) = match self.steps() {
            [last] => (false, last),
            [first, last] if first.opcode == Opcode::StepProp => (true, last),
            _ => return None,
        };
        let key = match last.op1 {
            _ if last.opcode != Opcode::StepDim => return None,
            Operand::Unused => UNUSED,
            Operand::Const(_) => self.constant(last.op1)?.as_int().and(Some(CONST))?,
            _ => CV,
        };
        instance!(paths::assign_in_list::<IN_PROPERTY, KEY, B>;
            IN_PROPERTY: bool = in_property => [false, true]
            KEY: u8 = key => [CONST, CV, UNUSED]
            B: u8 = b => [CONST, TMP, CV])
    }
}
