//! Assignments that add to what their place held: `$s = $s . $x`, `$a = array_merge($a, $b)` and `$a = [...$a, $x]`.
//!
//! The old value and what is added are evaluated in PHP's order, and then joined by the opline that assigns. So the old
//! value's last use is that opline, which need not copy it.

use super::names::ResolvedName;
use super::place::is_named;
use super::{Compiler, Result, Value};
use crate::ast::{ArrayItem, ArraySyntax, BinaryOp, Callee, Expr, ExprKind, UseKind};
use crate::opline::Operand::{Cv, Tmp, Unused};
use crate::opline::{CastKind, JoinKind, Opcode, Operand, STARTS_JOIN};

pub(super) enum Join<'a> {
    Concat(&'a Expr, &'a [(BinaryOp, Expr)]),
    /// With the name of the function that a namespace may have in its place.
    Merge([&'a Expr; 2], Option<Vec<u8>>),
    Spread(&'a Expr, &'a [Option<ArrayItem>]),
}

impl<'a> Compiler<'a> {
    pub(super) fn join_in(&self, target: &Expr, value: &'a Expr) -> Option<Join<'a>> {
        let (old, join) = match &value.kind {
            ExprKind::Binary { first, rest } if rest.iter().all(|(op, _)| *op == BinaryOp::Concat) => {
                (&**first, Join::Concat(first, rest))
            }
            ExprKind::Array { items, syntax } if *syntax != ArraySyntax::List => {
                let is_plain =
                    |item: &Option<ArrayItem>| item.as_ref().is_some_and(|item| item.key.is_none() && !item.by_ref);
                let [Some(first @ ArrayItem { spread: true, .. }), rest @ ..] = &items[..] else { return None };
                (!rest.is_empty() && rest.iter().all(is_plain))
                    .then_some((&first.value, Join::Spread(&first.value, rest)))?
            }
            ExprKind::Call { callee, args } if let (Callee::Name(name), [old, more]) = (&**callee, &args.list[..]) => {
                let ResolvedName { name, fallback } = self.names.resolve(name, UseKind::Function);
                let is_merge = fallback.unwrap_or(&name).eq_ignore_ascii_case(b"array_merge");
                let is_plain = old.is_positional() && more.is_positional() && !super::place::appends(&more.value);
                if !is_merge || !is_plain || self.body.in_frameless_call {
                    return None;
                }
                (&old.value, Join::Merge([&old.value, &more.value], fallback.map(|_| name)))
            }
            _ => return None,
        };
        is_same_place(target, old).then_some(join)
    }

    #[inline(never)]
    pub(super) fn assign_joined(
        &mut self,
        target: &'a Expr,
        value: &'a Expr,
        join: Join<'a>,
        used: bool,
    ) -> Result<Value> {
        let Join::Merge(_, Some(own)) = &join else { return self.join_and_assign(target, value, join, used) };
        let (base, builtin, end) = (self.out.top, self.out.new_label(), self.out.new_label());
        self.body.in_frameless_call = true;
        let name = self.out.string(own);
        self.out.emit(Opcode::HasFunction, name, Unused, builtin.taken_if(false));
        let (start, place, merged) = (self.out.position(), self.assigned_place(target)?, self.operand(value)?);
        self.return_to_line_of(target, &place);
        self.finish_assignment((base, start), (Opcode::Assign, 0, place, merged), used);
        self.out.jump(end);
        self.out.bind(builtin);
        self.out.top = base;
        let result = self.join_and_assign(target, value, join, used)?;
        self.out.bind(end);
        self.body.in_frameless_call = false;
        Ok(result)
    }

    fn join_and_assign(&mut self, target: &'a Expr, value: &'a Expr, join: Join<'a>, used: bool) -> Result<Value> {
        let (base, start) = (self.out.top, self.out.position());
        let place = self.assigned_place(target)?;
        let old = self.out.top;
        let kind = match join {
            Join::Concat(first, rest) => self.evaluate_pieces(first, rest).map(|()| JoinKind::Concat)?,
            Join::Merge([first, more], _) => {
                self.evaluate_into(old, first)?;
                self.evaluate_into(old + 1, more)?;
                JoinKind::Merge
            }
            Join::Spread(first, rest) => {
                let array = self.out.emit_value(old, Opcode::InitArray, Unused, Unused).result;
                let spread = self.operand(first)?;
                self.out.emit(Opcode::AddArrayUnpack, spread, Unused, array).extended = STARTS_JOIN;
                self.out.top = old + 1;
                let more = self.array(rest, ArraySyntax::Short, value.pos)?;
                let more = self.materialize(more);
                self.out.move_to(old + 1, more);
                JoinKind::Spread
            }
        };
        // What the opline raises for its operands belongs to their line, and what it raises for a step to that step's.
        if kind == JoinKind::Merge {
            self.out.line = value.pos.line;
        }
        Ok(self.finish_assignment((base, start), (Opcode::AssignJoined, kind as u32, place, Tmp(old)), used).into())
    }

    /// Leaves the first piece in the next temporary, and all the others in the one after it.
    fn evaluate_pieces(&mut self, first: &'a Expr, rest: &'a [(BinaryOp, Expr)]) -> Result<()> {
        let (old, more) = (self.out.top, self.out.top + 1);
        // A CV is read only once the second piece has been evaluated.
        let first = self.operand(first)?;
        self.out.reserve_below(more);
        let second = self.operand(&rest[0].1)?;
        if rest.len() == 1 || matches!(second, Cv(_)) {
            self.copy_pair(old, first, second, Opcode::QmAssign);
        }
        if rest.len() > 1 {
            let (first, second) = if let Cv(_) = second { (Tmp(old), Tmp(more)) } else { (first, second) };
            self.copy_pair(old, first, second, Opcode::Cast);
        }
        for (_, piece) in &rest[1..] {
            let piece = self.operand(piece)?;
            self.out.emit_value(more, Opcode::Concat, Tmp(more), piece);
        }
        Ok(())
    }

    fn copy_pair(&mut self, base: u32, first: Operand, second: Operand, opcode: Opcode) {
        for (operand, result) in [(first, Tmp(base)), (second, Tmp(base + 1))] {
            if opcode == Opcode::Cast {
                self.out.emit(opcode, operand, Unused, result).extended = CastKind::String as u32;
            } else if operand != result {
                self.out.emit(opcode, operand, Unused, result);
            }
        }
        self.out.reserve_below(base + 2);
    }
}

/// Whether both are written as one variable, element or property, with nothing in them to evaluate.
fn is_same_place(target: &Expr, old: &Expr) -> bool {
    let is_same = |a: &Expr, b: &Expr| match (&a.kind, &b.kind) {
        (ExprKind::Int(a), ExprKind::Int(b)) => a == b,
        (ExprKind::String(a), ExprKind::String(b)) => a == b,
        _ => is_same_place(a, b),
    };
    match (&target.kind, &old.kind) {
        (ExprKind::Var(a), ExprKind::Var(b)) => a == b && !is_named(target, "GLOBALS"),
        (ExprKind::Index { base: a, index: Some(key) }, ExprKind::Index { base: b, index: Some(other) })
        | (
            ExprKind::Prop { object: a, name: key, nullsafe: false },
            ExprKind::Prop { object: b, name: other, nullsafe: false },
        ) => is_same(key, other) && is_same_place(a, b),
        (ExprKind::StaticProp { name: a, .. }, ExprKind::StaticProp { name: b, .. }) => is_same(a, b),
        _ => false,
    }
}
