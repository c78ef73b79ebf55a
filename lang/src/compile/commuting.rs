//! Which operands of a commutative operator PHP swaps. That shows in the order of warnings and of destructors, and in the
//! words of an error.

use super::{Compiler, Value};
use crate::ast::{self, BinaryOp, Expr, ExprKind, UnaryOp};
use crate::opline::{Opcode, Operand};

/// PHP's kinds of operand. Of the two of a commutative operator, it puts the higher first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Constant,
    Temporary,
    /// Of a call, or of anything else that can give a reference.
    Result,
    Variable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Swap {
    /// The operands stay where they are, and the opline tells its general form to swap them.
    Marked,
    Operands,
}

/// A value, and the expression that gave it unless that is an operator.
type Side<'a> = (&'a Value, Option<&'a Expr>);

impl Compiler<'_> {
    /// How to follow PHP, if it swaps these operands and a script could tell.
    #[inline(never)]
    pub(super) fn swap_of(&self, op: BinaryOp, left: Side, right: Side) -> Option<Swap> {
        use BinaryOp::*;
        let are_temporaries = [left.0, right.0].iter().all(|side| matches!(side, Value::Operand(Operand::Tmp(_))));
        let swap = match op {
            Mul | BitAnd | BitOr | BitXor => Swap::Marked,
            Equal | NotEqual | Identical | NotIdentical | Xor if are_temporaries => Swap::Operands,
            _ => return None,
        };
        self.is_commuted(left, right).then_some(swap)
    }

    fn is_commuted(&self, left: Side, right: Side) -> bool {
        // Where a variable or a literal decides, no constant has to be looked up.
        match (left.0, right.0) {
            (Value::Operand(Operand::Cv(_)), _) | (_, Value::Literal(_)) => false,
            (_, Value::Operand(Operand::Cv(_))) => true,
            _ => self.rank(left.0, left.1) < self.rank(right.0, right.1),
        }
    }

    /// The rank of `value`, which `source` gave, or else an operator.
    fn rank(&self, value: &Value, source: Option<&Expr>) -> Rank {
        match (value, source) {
            (Value::Literal(_) | Value::Operand(Operand::Const(_)), _) => Rank::Constant,
            (Value::Operand(Operand::Cv(_)), _) => Rank::Variable,
            (_, None) => Rank::Temporary,
            (_, Some(source)) => match &source.kind {
                ExprKind::Const(name)
                    if (self.precedents.has_constant)(&self.names.resolve(name, ast::UseKind::Const).name) =>
                {
                    Rank::Constant
                }
                ExprKind::ClassConst { class, .. }
                    if let ast::ClassRef::Name(name) = &**class
                        && self.is_class_declared(&self.names.resolve(name, ast::UseKind::Class).name) =>
                {
                    Rank::Constant
                }
                ExprKind::Unary { op: UnaryOp::Silence, operand } => self.rank(value, Some(operand)),
                ExprKind::Binary { rest, .. } if rest[0].0 == BinaryOp::Pipe => Rank::Result,
                ExprKind::Yield { .. } | ExprKind::ShellExec(_) | ExprKind::AssignRef { .. } => Rank::Result,
                _ if self.sending_opcode(source) == Opcode::SendResult => Rank::Result,
                _ => Rank::Temporary,
            },
        }
    }
}
