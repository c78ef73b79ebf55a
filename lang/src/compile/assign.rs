//! Assignments of every kind, and destructuring.

use super::expr::binary_opcode;
use super::place::{Access, Place, Step, check_writable, container, is_call, is_named, is_referenceable, is_variable};
use super::{Compiler, Result, Value, fatal};
use crate::ast::{self, ArrayItem, ArraySyntax, Expr, ExprKind, IncDecOp, Pos};
use crate::opline::Operand::{Tmp, Unused};
use crate::opline::{BinaryOp, DESTRUCTURES, Literal, Opcode, Operand};

/// The longest `[$a, $b] = [x, y]` that is compiled without its array. Each element takes a temporary.
const MAX_PARALLEL_ASSIGNMENTS: usize = 16;

impl<'a> Compiler<'a> {
    /// Compiles `=`, `=&`, `op=`, `++` or `--`. Unless `used`, the result is an unused operand.
    pub(super) fn assignment(&mut self, expr: &'a Expr, used: bool) -> Result<Value> {
        let (base, start) = (self.out.top, self.out.position());
        let assignment = match &expr.kind {
            ExprKind::Assign { target, value } if matches!(target.kind, ExprKind::Array { .. }) => {
                return self.assign_list(target, value, used);
            }
            ExprKind::Assign { target, value } if let Some(join) = self.join_in(target, value) => {
                return self.assign_joined(target, value, join, used);
            }
            ExprKind::Assign { target, value } => {
                let place = self.assigned_place(target)?;
                let value = self.assigned_value(target, value)?;
                self.return_to_line_of(target, &place);
                (Opcode::Assign, 0, place, value)
            }
            ExprKind::AssignOp { op, target, value } => {
                let place = self.updated_place(target)?;
                let value = self.assigned_value(target, value)?;
                if !matches!(target.kind, ExprKind::Var(_) | ExprKind::VarVar(_)) {
                    self.return_to_line_of(target, &place);
                }
                (Opcode::AssignOp, compound_operator(*op) as u32, place, value)
            }
            ExprKind::AssignRef { target, source } => {
                if is_named(source, "GLOBALS") {
                    return fatal("Cannot acquire reference to $GLOBALS", source.pos);
                }
                (Opcode::AssignRef, 0, self.assigned_place(target)?, self.reference(source)?)
            }
            ExprKind::IncDec { op, target } => (inc_dec_opcode(*op, used), 0, self.updated_place(target)?, Unused),
            _ => unreachable!("not an assignment"),
        };
        Ok(self.finish_assignment((base, start), assignment, used).into())
    }

    /// Emits the opline of an assignment, which has had the temporaries from `base` and the oplines from `start` on.
    pub(super) fn finish_assignment(
        &mut self,
        (base, start): (u32, usize),
        (opcode, extended, place, op2): (Opcode, u32, Place, Operand),
        used: bool,
    ) -> Operand {
        self.postpone_class(start, &place);
        self.out.top = base;
        let result = if used { self.out.new_temporary() } else { Unused };
        self.emit_path(opcode, &place, op2, result).extended = extended;
        result
    }

    /// `A::$x = f()` loads `A` after the call. The oplines of the assignment begin at `start`.
    fn postpone_class(&mut self, start: usize, place: &Place) {
        if place.steps.first().is_some_and(|step| step.opcode == Opcode::StepStaticProp)
            && let [fetch, _, ..] = self.out.code.oplines[start..]
            && let (Opcode::FetchClass, Operand::Const(_)) = (fetch.opcode, fetch.op1)
            && fetch.result == place.root
            && self.out.code.oplines[start + 1..].iter().all(|later| later.op1 != fetch.result)
        {
            self.out.discard(start..start + 1);
            self.out.code.oplines.push(fetch);
        }
    }

    pub(super) fn assigned_place(&mut self, target: &'a Expr) -> Result<Place> {
        if is_named(target, "this") {
            return fatal("Cannot re-assign $this", target.pos);
        }
        self.updated_place(target)
    }

    fn updated_place(&mut self, target: &'a Expr) -> Result<Place> {
        check_writable(target)?;
        self.bindable_place(target, Access::Write)
    }

    /// In `$a[..] = $a`, the right side is copied before the left is changed.
    fn assigned_value(&mut self, target: &'a Expr, value: &'a Expr) -> Result<Operand> {
        match (&target.kind, &container(target).kind, &value.kind) {
            (ExprKind::Index { .. }, ExprKind::Var(left), ExprKind::Var(right)) if left == right => {
                self.snapshot(value)
            }
            _ => self.operand(value),
        }
    }

    /// The write itself is on the line of its target's last step, not on that of the value.
    pub(super) fn return_to_line_of(&mut self, target: &Expr, place: &Place) {
        self.out.line = place.steps.last().map_or(target.pos.line, |last| last.line);
    }

    /// The keys are evaluated once: the test uses copies, and the assignment the originals.
    pub(super) fn assign_coalesce(&mut self, target: &'a Expr, value: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let mut place = self.assigned_place(target)?;
        if place.steps.iter().any(|step| step.key == Unused) {
            return fatal("Cannot use [] for reading", target.pos);
        }
        let above_keys = self.out.top;
        let (is_set, end) = (self.out.new_label(), self.out.new_label());
        let mut copy = place.clone();
        copy.operands_mut().for_each(|operand| *operand = self.out.duplicate(*operand));
        if let Tmp(root) = copy.root
            && is_call(container(target))
        {
            // A call's result may be a reference.
            self.out.emit(Opcode::QmAssign, Tmp(root), Unused, Tmp(root));
        }
        let current = self.fetch(above_keys, &copy, Opcode::FetchDimIs);
        self.out.emit_value(above_keys, Opcode::Coalesce, current, Unused).extended = is_set.0;

        self.out.top = above_keys;
        let value = self.assigned_value(target, value)?;
        self.return_to_line_of(target, &place);
        let result = self.out.result_at(base);
        self.emit_path(Opcode::Assign, &place, value, result);
        if above_keys > base {
            self.out.jump(end);
        }
        self.out.bind(is_set);
        place.operands_mut().for_each(|operand| self.out.free_if_temporary(*operand));
        self.out.move_to(base, Tmp(above_keys));
        self.out.bind(end);
        Ok(result.into())
    }

    /// Assigns `value` to `target`, which may be a list, and consumes it. With `by_reference` it is a reference.
    pub(super) fn assign_operand(&mut self, target: &'a Expr, value: Operand, by_reference: bool) -> Result<()> {
        let base = self.out.top;
        if let ExprKind::Array { items, syntax } = &target.kind {
            self.destructure(items, *syntax, target.pos, value)?;
            self.out.free_if_temporary(value);
        } else {
            let place = self.assigned_place(target)?;
            self.emit_path(if by_reference { Opcode::AssignRef } else { Opcode::Assign }, &place, value, Unused);
        }
        self.out.top = base;
        Ok(())
    }

    fn assign_list(&mut self, target: &'a Expr, value: &'a Expr, used: bool) -> Result<Value> {
        let base = self.out.top;
        let ExprKind::Array { items, syntax } = &target.kind else { unreachable!("not a list") };
        if !used && let Some(values) = parallel_values(items, value) {
            return self.assign_in_parallel(items, *syntax, values).map(|()| Unused.into());
        }
        let by_reference = binds_references(target);
        if by_reference && !is_variable(value) && !is_call(value) {
            return fatal("Cannot assign reference to non referenceable value", value.pos);
        }
        let (line, source) = (self.out.line, if by_reference { self.reference(value)? } else { self.operand(value)? });
        if let Operand::Cv(_) = source {
            self.out.line = line;
        }
        let source = self.copy_if_cv(source);
        self.destructure(items, *syntax, target.pos, source)?;
        if used && by_reference {
            self.out.emit_value(base, Opcode::QmAssign, source, Unused);
        }
        Ok(source.into())
    }

    fn assign_in_parallel(
        &mut self,
        targets: &'a [Option<ArrayItem>],
        syntax: ArraySyntax,
        values: &'a [Option<ArrayItem>],
    ) -> Result<()> {
        let base = self.out.top;
        let mut operands = Vec::new();
        for item in values.iter().flatten() {
            operands.push(self.snapshot(&item.value)?);
        }
        for (item, operand) in targets.iter().flatten().zip(operands) {
            check_list_target(&item.value, syntax)?;
            self.assign_operand(&item.value, operand, false)?;
        }
        self.out.top = base;
        Ok(())
    }

    /// Assigns the elements of `source`, which stays held, and is a reference if the list binds any.
    fn destructure(
        &mut self,
        items: &'a [Option<ArrayItem>],
        syntax: ArraySyntax,
        pos: Pos,
        source: Operand,
    ) -> Result<()> {
        check_list_shape(items, pos)?;
        let base = self.out.top;
        for (item, index) in items.iter().zip(0..) {
            let Some(item) = item else { continue };
            check_list_target(&item.value, syntax)?;
            let key = match &item.key {
                Some(key) => self.operand(key)?,
                None => self.out.constant(Literal::Int(index)),
            };
            let by_reference = item.by_ref || binds_references(&item.value);
            let element = if by_reference {
                let step = Step { opcode: Opcode::StepDim, key, line: self.out.line };
                let place = Place { root: self.out.duplicate(source), steps: vec![step] };
                let result = self.out.result_at(base);
                self.emit_path(Opcode::MakeRef, &place, Unused, result).extended = DESTRUCTURES;
                result
            } else {
                self.out.emit_value(base, Opcode::FetchListR, source, key).result
            };
            self.assign_operand(&item.value, element, by_reference)?;
            self.out.top = base;
        }
        Ok(())
    }
}

fn compound_operator(op: ast::BinaryOp) -> BinaryOp {
    BinaryOp::of(binary_opcode(op)).expect("the grammar has no other compound assignment")
}

fn inc_dec_opcode(op: IncDecOp, used: bool) -> Opcode {
    match op {
        IncDecOp::PostInc if used => Opcode::PostInc,
        IncDecOp::PostDec if used => Opcode::PostDec,
        IncDecOp::PreInc | IncDecOp::PostInc => Opcode::PreInc,
        IncDecOp::PreDec | IncDecOp::PostDec => Opcode::PreDec,
    }
}

/// Whether `target` is a list with a `&` at any depth.
pub(super) fn binds_references(target: &Expr) -> bool {
    let ExprKind::Array { items, .. } = &target.kind else { return false };
    items.iter().flatten().any(|item| item.by_ref || binds_references(&item.value))
}

/// The elements of `value`, if it and `targets` are plain lists of the same small length.
fn parallel_values<'a>(targets: &[Option<ArrayItem>], value: &'a Expr) -> Option<&'a [Option<ArrayItem>]> {
    let ExprKind::Array { items, syntax: ArraySyntax::Short | ArraySyntax::Long } = &value.kind else { return None };
    let is_plain =
        |item: &ArrayItem| item.key.is_none() && !item.by_ref && !item.spread && !binds_references(&item.value);
    let fits = items.len() == targets.len() && (1..=MAX_PARALLEL_ASSIGNMENTS).contains(&items.len());
    (fits && targets.iter().chain(items).all(|item| item.as_ref().is_some_and(is_plain))).then_some(items)
}

fn check_list_shape(items: &[Option<ArrayItem>], pos: Pos) -> Result<()> {
    let Some(first) = items.iter().flatten().next() else { return fatal("Cannot use empty list", pos) };
    let is_keyed = first.key.is_some();
    items.iter().try_for_each(|item| match item {
        None if is_keyed => fatal("Cannot use empty array entries in keyed array assignment", pos),
        Some(item) if item.spread => fatal("Spread operator is not supported in assignments", pos),
        Some(item) if item.key.is_some() != is_keyed => {
            fatal("Cannot mix keyed and unkeyed array entries in assignments", pos)
        }
        _ => Ok(()),
    })
}

fn check_list_target(target: &Expr, outer: ArraySyntax) -> Result<()> {
    let message = match target.kind {
        ExprKind::Array { syntax: ArraySyntax::Long, .. } => "Cannot assign to array(), use [] instead",
        ExprKind::Array { syntax, .. } if syntax != outer => "Cannot mix [] and list()",
        ExprKind::Array { .. } => return Ok(()),
        _ if is_referenceable(target) || is_call(target) || is_named(target, "GLOBALS") => return Ok(()),
        _ => "Assignments can only happen to writable values",
    };
    fatal(message, target.pos)
}
