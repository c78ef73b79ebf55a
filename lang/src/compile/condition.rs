//! Expressions that branch: conditions, which jump without ever making a bool, and `?:`, `??` and the ternary.

use super::builder::Label;
use super::place::Access;
use super::{Compiler, Result, Value, fatal, fold};
use crate::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::opline::{Literal, Opcode, Operand};

impl<'a> Compiler<'a> {
    /// Jumps to `target` if the truth of `condition` is `outcome`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &'a Expr, outcome: bool, target: Label) -> Result<()> {
        let base = self.out.top;
        match &condition.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.branch(operand, !outcome, target),
            ExprKind::Binary { first, rest } if matches!(rest[0].0, BinaryOp::And | BinaryOp::Or) => {
                let operands = std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand));
                self.short_circuit(operands, rest[0].0 == BinaryOp::Or, outcome, target, Self::branch)
            }
            ExprKind::Isset(variables) => {
                self.short_circuit(variables.iter(), false, outcome, target, |this, variable, outcome, target| {
                    let value = this.isset(variable)?;
                    this.branch_on(base, value, outcome, target);
                    Ok(())
                })
            }
            _ => {
                let value = self.value(condition)?;
                self.branch_on(base, value, outcome, target);
                Ok(())
            }
        }
    }

    fn branch_on(&mut self, base: u32, value: Value, outcome: bool, target: Label) {
        match value {
            Value::Literal(literal) if fold::is_truthy(&literal) == outcome => self.out.jump(target),
            Value::Literal(_) => {}
            Value::Operand(operand) => self.out.jump_if(operand, outcome, target),
        }
        self.out.top = base;
    }

    /// Branches on a chain that stops at the first operand whose truth is `decisive`.
    fn short_circuit(
        &mut self,
        operands: impl Iterator<Item = &'a Expr>,
        decisive: bool,
        outcome: bool,
        target: Label,
        branch: impl Fn(&mut Self, &'a Expr, bool, Label) -> Result<()>,
    ) -> Result<()> {
        let after = self.out.new_label();
        let decided = if decisive == outcome { target } else { after };
        let mut operands = operands.peekable();
        while let Some(operand) = operands.next() {
            let (outcome, target) = if operands.peek().is_some() { (decisive, decided) } else { (outcome, target) };
            branch(self, operand, outcome, target)?;
        }
        self.out.bind(after);
        Ok(())
    }

    /// The bool that a short-circuiting `condition` gives.
    pub(super) fn condition_value(&mut self, condition: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let (fails, end) = (self.out.new_label(), self.out.new_label());
        self.branch(condition, false, fails)?;
        let (yes, no) = (self.out.constant(Literal::Bool(true)), self.out.constant(Literal::Bool(false)));
        self.out.move_to(base, yes);
        self.out.jump(end);
        self.out.bind(fails);
        let result = self.out.move_to(base, no);
        self.out.bind(end);
        Ok(result.into())
    }

    pub(super) fn ternary(
        &mut self,
        condition: &'a Expr,
        then: Option<&'a Expr>,
        otherwise: &'a Expr,
    ) -> Result<Value> {
        check_ternary_nesting(condition, then.is_some())?;
        let base = self.out.top;
        let Some(then) = then else {
            let operand = self.operand(condition)?;
            return self.operand_or(base, Opcode::JmpSet, operand, otherwise);
        };
        let (fails, end) = (self.out.new_label(), self.out.new_label());
        self.branch(condition, false, fails)?;
        self.evaluate_into(base, then)?;
        self.out.jump(end);
        self.out.bind(fails);
        let result = self.evaluate_into(base, otherwise)?;
        self.out.bind(end);
        Ok(result.into())
    }

    pub(super) fn coalesce(&mut self, value: &'a Expr, fallback: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let value = self.chain(value, Literal::Null, |this| this.read(value, Access::Quiet))?;
        let operand = self.materialize(value);
        self.operand_or(base, Opcode::Coalesce, operand, fallback)
    }

    /// `operand` if `opcode` accepts it, and otherwise `fallback`.
    fn operand_or(&mut self, base: u32, opcode: Opcode, operand: Operand, fallback: &'a Expr) -> Result<Value> {
        let end = self.out.new_label();
        self.out.emit_value(base, opcode, operand, Operand::Unused).extended = end.0;
        let result = self.evaluate_into(base, fallback)?;
        self.out.bind(end);
        Ok(result.into())
    }
}

fn check_ternary_nesting(condition: &Expr, outer_has_then: bool) -> Result<()> {
    let (ExprKind::Ternary { then, .. }, false) = (&condition.kind, condition.parenthesized) else { return Ok(()) };
    let (written, left, right) = match (then.is_some(), outer_has_then) {
        (true, true) => ("a ? b : c ? d : e", "(a ? b : c) ? d : e", "a ? b : (c ? d : e)"),
        (true, false) => ("a ? b : c ?: d", "(a ? b : c) ?: d", "a ? b : (c ?: d)"),
        (false, true) => ("a ?: b ? c : d", "(a ?: b) ? c : d", "a ?: (b ? c : d)"),
        (false, false) => return Ok(()),
    };
    fatal(format!("Unparenthesized `{written}` is not supported. Use either `{left}` or `{right}`"), condition.pos)
}
