//! `switch` and `match`: a chain of comparisons, behind a jump table when the labels allow one.

use super::builder::Label;
use super::jumps::{Breakable, Region};
use super::{Compiler, Result, Value, fatal, fold};
use crate::ast::{Expr, ExprKind, MatchArm, SwitchCase};
use crate::opline::Operand::{Tmp, Unused};
use crate::opline::{JumpTable, Literal, Opcode, Operand};

impl<'a> Compiler<'a> {
    pub(super) fn switch(&mut self, subject: &'a Expr, cases: &'a [SwitchCase]) -> Result<()> {
        let base = self.out.top;
        let subject = self.operand(subject)?;
        let end = self.out.new_label();
        let bodies: Vec<Label> = cases.iter().map(|_| self.out.new_label()).collect();
        let mut default = None;
        for (case, &body) in cases.iter().zip(&bodies) {
            if case.ends_with_semicolon {
                let message = "Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead";
                self.deprecate(message, case.pos.line);
            }
            if case.test.is_none() && default.replace(body).is_some() {
                return fatal("Switch statements may only contain one default clause", case.pos);
            }
        }
        let mut labels = cases.iter().zip(&bodies).filter_map(|(case, &body)| Some((case.test.as_ref()?, body)));
        self.dispatch(subject, Opcode::IsEqual, &mut labels, default.unwrap_or(end))?;
        self.out.jump(default.unwrap_or(end));

        let cleanup = matches!(subject, Tmp(_)).then_some((Opcode::Free, subject));
        self.enter(Region::Breakable(Breakable { end, next: None, cleanup }));
        for (case, body) in cases.iter().zip(bodies) {
            self.out.bind(body);
            self.statements(&case.body)?;
        }
        self.leave();
        self.out.bind(end);
        self.out.free_if_temporary(subject);
        self.out.top = base;
        Ok(())
    }

    pub(super) fn match_expression(&mut self, subject: &'a Expr, arms: &'a [MatchArm]) -> Result<Value> {
        let base = self.out.top;
        let subject = self.operand(subject)?;
        let (above_subject, line) = (self.out.top, self.out.line);
        let [unhandled, end] = [(); 2].map(|()| self.out.new_label());
        let bodies: Vec<Label> = arms.iter().map(|_| self.out.new_label()).collect();
        let mut default = None;
        for (arm, &body) in arms.iter().zip(&bodies) {
            if arm.conditions.is_empty() && default.replace(body).is_some() {
                return fatal("Match expressions may only contain one default arm", arm.pos);
            }
        }
        let mut labels =
            arms.iter().zip(&bodies).flat_map(|(arm, &body)| arm.conditions.iter().map(move |label| (label, body)));
        if self.dispatch(subject, Opcode::IsIdentical, &mut labels, default.unwrap_or(unhandled))? {
            self.out.line = line;
        }
        self.out.bind(unhandled);
        match default {
            Some(default) => self.out.jump(default),
            None => _ = self.out.emit_effect(Opcode::MatchError, subject),
        }
        for (index, (arm, body)) in arms.iter().zip(bodies).enumerate() {
            if index > 0 {
                self.out.jump(end);
            }
            self.out.bind(body);
            self.evaluate_into(above_subject, &arm.body)?;
        }
        self.out.bind(end);
        self.out.free_if_temporary(subject);
        self.out.reserve_below(above_subject + 1);
        Ok(self.out.move_to(base, Tmp(above_subject)).into())
    }

    /// Jumps to the body of the first label that passes `comparison` with `subject`, and goes on if none does.
    /// Returns whether there is a jump table, which goes to `default` instead of going on.
    fn dispatch(
        &mut self,
        subject: Operand,
        comparison: Opcode,
        labels: &mut dyn Iterator<Item = (&'a Expr, Label)>,
        default: Label,
    ) -> Result<bool> {
        let (base, start, line) = (self.out.top, self.out.position(), self.out.line);
        self.out.emit_effect(Opcode::Switch, subject);
        if let (Operand::Cv(_), Opcode::IsIdentical) = (subject, comparison) {
            // A `match` with a table warns of an undefined variable once, not at each comparison.
            let chain = self.out.new_label();
            self.out.emit(Opcode::Isset, subject, Unused, chain.taken_if(true));
            self.out.emit_effect(Opcode::Free, subject);
            self.out.jump(default);
            self.out.bind(chain);
        }
        let table_oplines = start..self.out.position();

        let mut table = JumpTable { default: default.0, ..JumpTable::default() };
        let mut fits_table = !matches!(subject, Operand::Const(_));
        let mut count = 0;
        for (label, body) in labels {
            if self.out.literal(subject) == Some(&Literal::Bool(true)) && comparison == Opcode::IsEqual {
                self.branch(label, true, body)?;
                continue;
            }
            let before = self.out.position();
            let is_written_out = matches!(label.kind, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_));
            let label = self.operand(label)?;
            fits_table &= self.out.position() == before;
            // PHP folds the labels of a `match` while it looks for a table, which gives them the subject's line.
            if fits_table && !is_written_out && comparison == Opcode::IsIdentical {
                self.out.line = line;
            }
            count += 1;
            match self.out.literal(label) {
                Some(Literal::Int(label)) => _ = table.ints.entry(*label).or_insert(body.0),
                Some(Literal::String(label)) if comparison == Opcode::IsIdentical || !fold::may_be_numeric(label) => {
                    table.strings.entry(label.clone()).or_insert(body.0);
                }
                _ => fits_table = false,
            }
            let copy = self.out.duplicate(subject);
            self.out.emit(comparison, copy, label, body.taken_if(true));
            self.out.top = base;
        }

        let types = usize::from(!table.ints.is_empty()) + usize::from(!table.strings.is_empty());
        fits_table &= types == 1 || (types == 2 && comparison == Opcode::IsIdentical);
        fits_table &= count > 1 || comparison == Opcode::IsEqual;
        if fits_table {
            self.out.code.oplines[start].extended = self.out.code.jump_tables.len() as u32;
            self.out.code.jump_tables.push(table);
        } else {
            self.out.discard(table_oplines);
        }
        Ok(fits_table)
    }
}
