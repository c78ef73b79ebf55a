//! Chooses the handlers that change a variable, or a place at the end of a path.

use super::*;
use crate::interpreter::fast::paths::{DISCARDS, KEEPS_NEW, KEEPS_OLD, StepKind, Write};

impl Selection<'_> {
    pub(super) unsafe fn describe_step(&self) {
        let kind = match (self.opline.opcode, self.opline.op1) {
            (Opcode::StepProp, _) => StepKind::Property,
            (Opcode::StepStaticProp, _) => StepKind::StaticProperty,
            (_, Operand::Unused) => StepKind::Append,
            (_, operand) => match self.kind(operand) {
                CONST => StepKind::ConstantKey,
                TMP => StepKind::TemporaryKey,
                _ => StepKind::VariableKey,
            },
        };
        kind.store(&self.op, self.steps().is_empty());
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
        use Opcode::*;
        let (Opline { opcode, op1, op2, result, extended, .. }, steps) = (self.opline, self.steps());
        let consumes_root = match (op1, steps[0].opcode) {
            (Operand::Cv(_) | Operand::This, _) => false,
            (Operand::Tmp(_), StepProp | StepStaticProp) if opcode != MakeRef => true,
            _ => return None,
        };
        let (operator, b) = match opcode {
            MakeRef => return matches!(result, Operand::Tmp(_)).then_some(paths::make_reference),
            Unset => return (!consumes_root && steps.last()?.opcode == StepDim).then_some(paths::unset),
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
            (Operand::Tmp(_), PostInc | PostDec) => KEEPS_OLD,
            (Operand::Tmp(_), _) => KEEPS_NEW,
            _ => return None,
        };
        Write { operator, consumes_root }.store(&self.op);
        let is_property = !consumes_root && matches!(steps, [only] if only.opcode == StepProp);
        let may_be_plain = !consumes_root
            && steps.last().is_some_and(|last| last.opcode == StepDim && last.op1 != Operand::Unused)
            && steps.iter().all(|step| matches!(step.opcode, StepDim | StepProp));
        match (opcode, operator, keeps) {
            (Assign, _, DISCARDS) if is_property => {
                instance!(properties::assign::<false, B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Assign, _, DISCARDS) if !consumes_root && let Some(handler) = self.assign_element(b) => Some(handler),
            (Assign, _, DISCARDS) if may_be_plain => {
                instance!(paths::assign_plainly::<B>; B: u8 = b => [CONST, TMP, CV])
            }
            (Assign, ..) => {
                instance!(paths::assign::<B, KEEPS>; B: u8 = b => [CONST, TMP, CV] KEEPS: u8 = keeps => [DISCARDS, KEEPS_NEW])
            }
            (_, BinaryOp::Concat, DISCARDS) => instance!(paths::append::<B>; B: u8 = b => [CONST, INT, TMP, CV]),
            (_, BinaryOp::Concat, _) => None,
            _ => {
                // A number is never counted, so a temporary is treated as a CV is.
                let b = if b == TMP { CV } else { b };
                if is_property && matches!(operator, BinaryOp::Add | BinaryOp::Sub) {
                    return instance!(properties::add::<false, O, B, KEEPS>;
                        O: u32 = operator as u32 => [0, 1]
                        B: u8 = b => [CONST, INT, CV]
                        KEEPS: u8 = keeps => [DISCARDS, KEEPS_OLD, KEEPS_NEW]);
                }
                if may_be_plain
                    && keeps == DISCARDS
                    && matches!(operator, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul)
                {
                    return instance!(paths::modify_plainly::<O, B>;
                        O: u32 = operator as u32 => [0, 1, 2] B: u8 = b => [CONST, INT, CV]);
                }
                instance!(paths::modify::<B, KEEPS>;
                    B: u8 = b => [CONST, INT, CV] KEEPS: u8 = keeps => [DISCARDS, KEEPS_OLD, KEEPS_NEW])
            }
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
