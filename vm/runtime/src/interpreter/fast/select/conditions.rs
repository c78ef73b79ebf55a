//! Chooses the handlers of tests.

use minivm_lang::opline::TypeMask;

use super::*;
use crate::interpreter::fast::branches::*;
use crate::interpreter::op::tag_set;

/// What a test, whose handler finds the opposite if `negated`, does with the outcome.
pub(super) fn then(test: &Opline, negated: bool) -> u8 {
    match (test.result, negated) {
        (Operand::JumpIfTrue(_), false) | (Operand::JumpIfFalse(_), true) => JUMP_IF,
        (Operand::JumpIfTrue(_) | Operand::JumpIfFalse(_), _) => JUMP_UNLESS,
        (_, false) => STORE,
        (_, true) => STORE_NEGATED,
    }
}

impl Selection<'_> {
    pub(super) unsafe fn test(&mut self) -> Option<Handler> {
        use Opcode::*;
        let Opline { opcode, mut op1, mut op2, extended, .. } = self.opline;
        let is_symmetric = matches!(opcode, IsEqual | IsNotEqual | IsIdentical | IsNotIdentical);
        if is_symmetric && matches!(op1, Operand::Const(_)) {
            (op1, op2, self.op.op1, self.op.op2) = (op2, op1, self.op.op2, self.op.op1);
        }
        // These keep what they look up in the cache.
        let by_class = matches!(opcode, InstanceOf | IssetProp | EmptyProp);
        if by_class && matches!(op1, Operand::Const(_)) {
            return None;
        }
        let orders = matches!(opcode, IsSmaller | IsSmallerOrEqual);
        let a = if orders { self.number_kind(op1, true) } else { self.kind(op1) };
        let b = if by_class { UNUSED } else { self.number_kind(op2, orders) };
        let negated = matches!(opcode, BoolNot | IsNotEqual | IsNotIdentical | Empty | EmptyDim | EmptyProp);
        let then = then(&self.opline, negated);
        macro_rules! test {
            ($handler:expr; $($clauses:tt)*) => {
                instance!($handler; $($clauses)* THEN: u8 = then => [STORE, STORE_NEGATED, JUMP_IF, JUMP_UNLESS])
            };
        }
        let has_tag = |set: i32, warns: bool| {
            self.op.cache.set(set as usize);
            test!(has_tag::<WARNS, A, THEN>; WARNS: bool = warns => [false, true] A: u8 = a => [TMP, CV])
        };
        let relation = match opcode {
            Bool | BoolNot | Empty => return test!(truth::<A, THEN>; A: u8 = a => [TMP, CV]),
            TypeCheck => {
                let mask = TypeMask(extended);
                let is_by_tag = mask.contains(TypeMask::BOOL) || !mask.intersects(TypeMask::BOOL);
                return is_by_tag.then(|| has_tag(tag_set(mask), true))?;
            }
            IsIdentical | IsNotIdentical if self.constant(op2).is_some_and(Value::is_null) => {
                return has_tag(tag_set(TypeMask::NULL), true);
            }
            Isset => return has_tag(tag_set(TypeMask::MIXED) & !tag_set(TypeMask::NULL), false),
            IsPassed => return has_tag(tag_set(TypeMask::MIXED), false),
            InstanceOf => {
                return test!(classes::instance_of::<FETCHED, A, THEN>;
                    FETCHED: bool = matches!(op2, Operand::Tmp(_)) => [false, true] A: u8 = a => [TMP, CV]);
            }
            IssetProp | EmptyProp => {
                return test!(properties::is_set::<TRUTH, A, THEN>;
                    TRUTH: bool = negated => [false, true] A: u8 = a => [TMP, CV]);
            }
            IssetDim | EmptyDim => {
                return test!(elements::is_set::<TRUTH, A, B, THEN>;
                    TRUTH: bool = negated => [false, true]
                    A: u8 = a => [CONST, TMP, CV]
                    B: u8 = b => [CONST, INT, TMP, CV]);
            }
            IsEqual | IsNotEqual => EQUAL,
            IsIdentical | IsNotIdentical => IDENTICAL,
            IsSmaller => SMALLER,
            IsSmallerOrEqual => SMALLER_OR_EQUAL,
            _ => return None,
        };
        macro_rules! with {
            ($relations:tt, $a:tt, $b:tt) => {
                test!(compare::<RELATION, A, B, THEN>;
                    RELATION: u8 = relation => $relations A: u8 = a => $a B: u8 = b => $b)
            };
        }
        match a {
            CONST | INT | FLOAT => with!([SMALLER, SMALLER_OR_EQUAL], [CONST, INT, FLOAT], [TMP, CV]),
            _ if b == FLOAT => with!([SMALLER, SMALLER_OR_EQUAL], [TMP, CV], [FLOAT]),
            _ => with!([EQUAL, IDENTICAL, SMALLER, SMALLER_OR_EQUAL], [TMP, CV], [CONST, INT, TMP, CV]),
        }
    }
}
