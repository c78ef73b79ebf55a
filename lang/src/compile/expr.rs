//! Expressions: the dispatch, operators, strings and arrays.

use super::commuting::Swap;
use super::place::{Access, is_call};
use super::{Compiler, Result, Value, fatal, fold};
use crate::ast::{self, ArrayItem, ArraySyntax, BinaryOp, CastType, Expr, ExprKind, Pos, UnaryOp};
use crate::opline::Operand::Unused;
use crate::opline::{COMMUTED, CastKind, DISCARDS_RESULT, IncludeKind, Literal, Opcode, Operand, TypeMask};

impl<'a> Compiler<'a> {
    pub(super) fn operand(&mut self, expr: &'a Expr) -> Result<Operand> {
        let value = self.value(expr)?;
        Ok(self.materialize(value))
    }

    pub(super) fn materialize(&mut self, value: Value) -> Operand {
        match value {
            Value::Literal(literal) => self.out.constant(literal),
            Value::Operand(operand) => operand,
        }
    }

    /// Like [`Self::operand`], but a CV is read now rather than by the consumer.
    pub(super) fn snapshot(&mut self, expr: &'a Expr) -> Result<Operand> {
        let operand = self.operand(expr)?;
        Ok(self.copy_if_cv(operand))
    }

    pub(super) fn copy_if_cv(&mut self, operand: Operand) -> Operand {
        if let Operand::Cv(_) = operand { self.out.move_to(self.out.top, operand) } else { operand }
    }

    /// Evaluates `expr` into the temporary `base`, which is free.
    pub(super) fn evaluate_into(&mut self, base: u32, expr: &'a Expr) -> Result<Operand> {
        self.out.top = base;
        let operand = self.operand(expr)?;
        Ok(self.out.move_to(base, operand))
    }

    /// Evaluates `expr` for its effects alone.
    pub(super) fn discard(&mut self, expr: &'a Expr) -> Result<()> {
        let base = self.out.top;
        self.out.line = expr.pos.line;
        let value = match &expr.kind {
            ExprKind::Assign { .. }
            | ExprKind::AssignRef { .. }
            | ExprKind::AssignOp { .. }
            | ExprKind::IncDec { .. } => self.assignment(expr, false)?,
            ExprKind::Binary { rest, .. } if matches!(rest[0].0, BinaryOp::And | BinaryOp::Or) => {
                let end = self.out.new_label();
                self.branch(expr, rest[0].0 == BinaryOp::Or, end)?;
                self.out.bind(end);
                Unused.into()
            }
            ExprKind::Yield { .. } | ExprKind::YieldFrom(_) => self.yield_expression(expr, false)?,
            ExprKind::Throw(exception) => self.throw(exception)?,
            _ => self.value(expr)?,
        };
        self.mark_discarded_call(expr);
        if let Value::Operand(operand) = value {
            self.out.free_if_temporary(operand);
        }
        self.out.top = base;
        Ok(())
    }

    /// If `expr`, which has just been compiled, ends in a call, notes that nothing wants its result.
    fn mark_discarded_call(&mut self, mut expr: &Expr) {
        while let ExprKind::Unary { op: UnaryOp::Silence, operand } = &expr.kind {
            expr = operand;
        }
        let is_pipe = matches!(&expr.kind, ExprKind::Binary { rest, .. } if rest[0].0 == BinaryOp::Pipe);
        let is_literal = self.out.code.oplines.last().is_some_and(|last| last.opcode == Opcode::AddArrayElement);
        if is_pipe || is_call(expr) && !self.is_intrinsic_call(expr) && !is_literal {
            let mut oplines = self.out.code.oplines.iter_mut().rev();
            let last = oplines.find(|opline| matches!(opline.opcode, Opcode::DoFcall | Opcode::MakeClosure));
            if let Some(call) = last.filter(|opline| opline.opcode == Opcode::DoFcall) {
                call.extended |= DISCARDS_RESULT;
            }
        }
    }

    pub(super) fn value(&mut self, expr: &'a Expr) -> Result<Value> {
        let previous_line = std::mem::replace(&mut self.out.line, expr.pos.line);
        match &expr.kind {
            ExprKind::Int(value) => Ok(Value::Literal(Literal::Int(*value))),
            ExprKind::Float(value) => Ok(Value::Literal(Literal::Float(*value))),
            ExprKind::String(bytes) => Ok(Value::string(bytes)),
            ExprKind::Interpolated(parts) => self.interpolation(parts),
            ExprKind::ShellExec(command) => self.shell_exec(command, expr.pos),
            ExprKind::Array { items, syntax } => self.array(items, *syntax, expr.pos),
            ExprKind::Const(name) => Ok(self.named_constant(name)),
            ExprKind::MagicConst(constant) => Ok(self.magic_constant(*constant, expr.pos)),
            ExprKind::Var(_) | ExprKind::VarVar(_) => self.read(expr, Access::Read),
            ExprKind::Index { .. }
            | ExprKind::Prop { .. }
            | ExprKind::StaticProp { .. }
            | ExprKind::MethodCall { .. }
            | ExprKind::StaticCall { .. } => self.whole_chain(expr),
            ExprKind::DollarBrace { variable, variable_variable } => {
                self.dollar_brace(variable, *variable_variable, previous_line)
            }
            ExprKind::Call { .. } => self.call(expr, false),
            ExprKind::Unary { op, operand } => self.unary(*op, operand),
            ExprKind::Cast { to, operand } => self.cast(*to, operand, expr.pos),
            ExprKind::Binary { first, rest } => match rest[0].0 {
                BinaryOp::And | BinaryOp::Or => self.condition_value(expr),
                BinaryOp::Pipe => self.pipeline(first, rest),
                _ => self.operator_chain(first, rest),
            },
            ExprKind::Coalesce { value, fallback } => self.coalesce(value, fallback),
            ExprKind::Ternary { condition, then, otherwise } => self.ternary(condition, then.as_deref(), otherwise),
            ExprKind::Assign { .. }
            | ExprKind::AssignRef { .. }
            | ExprKind::AssignOp { .. }
            | ExprKind::IncDec { .. } => self.assignment(expr, true),
            ExprKind::AssignCoalesce { target, value } => self.assign_coalesce(target, value),
            ExprKind::Isset(variables) if variables.len() == 1 => self.isset(&variables[0]),
            ExprKind::Isset(_) => self.condition_value(expr),
            ExprKind::Empty(operand) => self.empty(operand),
            ExprKind::Include { kind, operand } => self.include(*kind, operand),
            ExprKind::Print(operand) => self.echo(operand).map(|()| Value::Literal(Literal::Int(1))),
            ExprKind::Match { subject, arms } => self.match_expression(subject, arms),
            ExprKind::ClassConst { class, name } => self.class_constant(class, name, expr.pos),
            ExprKind::ClassName(class) => self.name_of_class(class, expr.pos),
            ExprKind::New { .. } | ExprKind::NewAnonymous { .. } => self.new_object(expr),
            ExprKind::Clone(operand) => self.apply(Opcode::Clone, 0, operand),
            ExprKind::InstanceOf { value, class } => self.instance_of(value, class, expr.pos),
            ExprKind::Closure(function) => self.closure(function),
            ExprKind::Throw(exception) => self.throw(exception),
            ExprKind::Yield { .. } | ExprKind::YieldFrom(_) => self.yield_expression(expr, true),
        }
    }

    #[inline(never)]
    fn whole_chain(&mut self, expr: &'a Expr) -> Result<Value> {
        self.chain(expr, Literal::Null, |this| this.link(expr))
    }

    /// Applies `opcode` to the value of `operand`.
    pub(super) fn apply(&mut self, opcode: Opcode, extended: u32, operand: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let operand = self.operand(operand)?;
        let opline = self.out.emit_value(base, opcode, operand, Unused);
        opline.extended = extended;
        Ok(opline.result.into())
    }

    pub(super) fn echo(&mut self, expr: &'a Expr) -> Result<()> {
        let base = self.out.top;
        let operand = self.operand(expr)?;
        self.out.emit_effect(Opcode::Echo, operand);
        self.out.top = base;
        Ok(())
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        match op {
            UnaryOp::Not => self.apply(Opcode::BoolNot, 0, operand),
            UnaryOp::Silence => self.silence(operand),
            UnaryOp::Plus | UnaryOp::Minus => {
                let value = self.value(operand)?;
                let sign = Literal::Int(if op == UnaryOp::Minus { -1 } else { 1 });
                Ok(self.binary(base, BinaryOp::Mul, value, Value::Literal(sign), None))
            }
            UnaryOp::BitNot => match self.value(operand)? {
                Value::Literal(Literal::Int(value)) => Ok(Value::Literal(Literal::Int(!value))),
                value => {
                    let operand = self.materialize(value);
                    Ok(self.out.emit_value(base, Opcode::BitNot, operand, Unused).result.into())
                }
            },
        }
    }

    fn silence(&mut self, expr: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let level = self.out.emit_value(base, Opcode::BeginSilence, Unused, Unused).result;
        let operand = self.snapshot(expr)?;
        self.out.emit_effect(Opcode::EndSilence, level);
        Ok(self.out.move_to(base, operand).into())
    }

    fn cast(&mut self, to: CastType, operand: &'a Expr, pos: Pos) -> Result<Value> {
        let kind = match to {
            CastType::Int => CastKind::Int,
            CastType::Float => CastKind::Float,
            CastType::String => CastKind::String,
            CastType::Array => CastKind::Array,
            CastType::Bool => return self.apply(Opcode::Bool, 0, operand),
            CastType::Void => {
                let base = self.out.top;
                let operand = self.operand(operand)?;
                self.out.free_if_temporary(operand);
                self.out.top = base;
                return Ok(Value::Literal(Literal::Null));
            }
            CastType::Object => CastKind::Object,
            CastType::Unset => return fatal("The (unset) cast is no longer supported", pos),
        };
        self.apply(Opcode::Cast, kind as u32, operand)
    }

    fn include(&mut self, kind: ast::IncludeKind, operand: &'a Expr) -> Result<Value> {
        let kind = match kind {
            ast::IncludeKind::Include => IncludeKind::Include,
            ast::IncludeKind::IncludeOnce => IncludeKind::IncludeOnce,
            ast::IncludeKind::Require => IncludeKind::Require,
            ast::IncludeKind::RequireOnce => IncludeKind::RequireOnce,
            ast::IncludeKind::Eval => IncludeKind::Eval,
        };
        self.out.code.has_named_variables = true;
        self.apply(Opcode::IncludeOrEval, kind as u32, operand)
    }

    fn operator_chain(&mut self, first: &'a Expr, rest: &'a [(BinaryOp, Expr)]) -> Result<Value> {
        let base = self.out.top;
        let mut left = self.value(first)?;
        let mut left_source = Some(first);
        for (op, operand) in rest {
            let right = self.value(operand)?;
            let swap = self.swap_of(*op, (&left, left_source), (&right, Some(operand)));
            (left, left_source) = (self.binary(base, *op, left, right, swap), None);
        }
        Ok(left)
    }

    // Not inlined, to keep the frames of the recursive walk small.
    #[inline(never)]
    fn binary(&mut self, base: u32, op: BinaryOp, mut left: Value, right: Value, swap: Option<Swap>) -> Value {
        let opcode = binary_opcode(op);
        if let (Value::Literal(a), Value::Literal(b)) = (&mut left, &right)
            && fold::binary(opcode, a, b)
        {
            return left;
        }
        let (op1, op2) = match (op, left, right) {
            (BinaryOp::Identical | BinaryOp::NotIdentical, Value::Literal(Literal::Null), other)
            | (BinaryOp::Identical | BinaryOp::NotIdentical, other, Value::Literal(Literal::Null)) => {
                let other = self.materialize(other);
                let opline = self.out.emit_value(base, Opcode::TypeCheck, other, Unused);
                opline.extended = TypeMask::NULL.0 ^ if op == BinaryOp::Identical { 0 } else { TypeMask::MIXED.0 };
                return opline.result.into();
            }
            (BinaryOp::Greater | BinaryOp::GreaterOrEqual, left, right) => (right, left),
            (_, left, right) if swap == Some(Swap::Operands) => (right, left),
            (_, left, right) => (left, right),
        };
        let (op1, op2) = (self.materialize(op1), self.materialize(op2));
        let opline = self.out.emit_value(base, opcode, op1, op2);
        opline.extended = if swap == Some(Swap::Marked) { COMMUTED } else { 0 };
        opline.result.into()
    }

    fn interpolation(&mut self, parts: &'a [Expr]) -> Result<Value> {
        let base = self.out.top;
        match parts {
            [] => Ok(Value::string(b"")),
            [only] => self.apply(Opcode::Cast, CastKind::String as u32, only),
            [first, second] => {
                let (first, second) = (self.operand(first)?, self.operand(second)?);
                Ok(self.out.emit_value(base, Opcode::Concat, first, second).result.into())
            }
            _ => {
                for (index, part) in parts.iter().enumerate() {
                    let operand = self.operand(part)?;
                    self.out.emit_value(
                        base,
                        if index == 0 { Opcode::RopeInit } else { Opcode::RopeAdd },
                        operand,
                        Unused,
                    );
                }
                Ok(Operand::Tmp(base).into())
            }
        }
    }

    /// PHP reports the deprecation on the line of what comes before.
    fn dollar_brace(&mut self, variable: &'a Expr, variable_variable: bool, line: u32) -> Result<Value> {
        let message = match variable_variable {
            true => "Using ${expr} (variable variables) in strings is deprecated, use {${expr}} instead",
            false => "Using ${var} in strings is deprecated, use {$var} instead",
        };
        self.deprecate(message, line);
        self.value(variable)
    }

    /// Leading literal elements are held back, in the hope that the whole array is a literal.
    pub(super) fn array(&mut self, items: &'a [Option<ArrayItem>], syntax: ArraySyntax, pos: Pos) -> Result<Value> {
        if syntax == ArraySyntax::List {
            return fatal("Cannot use list() as standalone expression", pos);
        }
        let (base, start) = (self.out.top, self.out.position());
        self.out.emit(Opcode::InitArray, Unused, Unused, Operand::Tmp(base)).extended = items.len() as u32;
        let mut held_back = Some(Vec::new());
        let mut previous = pos;
        for item in items {
            let Some(item) = item else { return fatal("Cannot use empty array elements in arrays", previous) };
            previous = item.value.pos;
            self.out.top = base + 1;
            let key = item.key.as_deref().map(|key| self.value(key)).transpose()?;
            let value =
                if item.by_ref { self.writable_reference(&item.value)?.into() } else { self.value(&item.value)? };
            self.add_element(base, &mut held_back, item, key, value)?;
        }
        let Some(elements) = held_back else { return Ok(Operand::Tmp(base).into()) };
        self.out.retract(start);
        self.out.top = base;
        Ok(Value::Literal(Literal::Array(elements.into())))
    }

    #[inline(never)]
    fn add_element(
        &mut self,
        array: u32,
        held_back: &mut Option<Vec<(Option<Literal>, Literal)>>,
        item: &ArrayItem,
        key: Option<Value>,
        value: Value,
    ) -> Result<()> {
        match (held_back.as_mut(), key, value) {
            (Some(_), Some(Value::Literal(Literal::Array(_))), Value::Literal(_)) => {
                return fatal("Illegal offset type", item.value.pos);
            }
            (Some(_), _, Value::Literal(value)) if item.spread && !matches!(value, Literal::Array(_)) => {
                let message =
                    format!("Only arrays and Traversables can be unpacked, {} given", fold::type_name(&value));
                return fatal(message, item.value.pos);
            }
            (Some(elements), None, Value::Literal(value)) if !item.spread => elements.push((None, value)),
            (Some(elements), Some(Value::Literal(key)), Value::Literal(value)) if fold::is_safe_key(&key) => {
                elements.push((Some(key), value));
            }
            (_, key, value) => {
                for (key, value) in held_back.take().into_iter().flatten() {
                    let (key, value) = (key.map_or(Unused, |key| self.out.constant(key)), self.out.constant(value));
                    self.out.emit(Opcode::AddArrayElement, value, key, Operand::Tmp(array));
                }
                let (key, value) = (key.map_or(Unused, |key| self.materialize(key)), self.materialize(value));
                let opcode = if item.spread { Opcode::AddArrayUnpack } else { Opcode::AddArrayElement };
                self.out.emit_value(array, opcode, value, key);
            }
        }
        Ok(())
    }
}

/// The opcode of an operator that evaluates both sides. For `>` and `>=`, the operands must be swapped.
pub(super) fn binary_opcode(op: BinaryOp) -> Opcode {
    match op {
        BinaryOp::Add => Opcode::Add,
        BinaryOp::Sub => Opcode::Sub,
        BinaryOp::Mul => Opcode::Mul,
        BinaryOp::Div => Opcode::Div,
        BinaryOp::Mod => Opcode::Mod,
        BinaryOp::Pow => Opcode::Pow,
        BinaryOp::Concat => Opcode::Concat,
        BinaryOp::ShiftLeft => Opcode::ShiftLeft,
        BinaryOp::ShiftRight => Opcode::ShiftRight,
        BinaryOp::BitAnd => Opcode::BitAnd,
        BinaryOp::BitOr => Opcode::BitOr,
        BinaryOp::BitXor => Opcode::BitXor,
        BinaryOp::Equal => Opcode::IsEqual,
        BinaryOp::NotEqual => Opcode::IsNotEqual,
        BinaryOp::Identical => Opcode::IsIdentical,
        BinaryOp::NotIdentical => Opcode::IsNotIdentical,
        BinaryOp::Less | BinaryOp::Greater => Opcode::IsSmaller,
        BinaryOp::LessOrEqual | BinaryOp::GreaterOrEqual => Opcode::IsSmallerOrEqual,
        BinaryOp::Spaceship => Opcode::Spaceship,
        BinaryOp::Xor => Opcode::BoolXor,
        BinaryOp::And | BinaryOp::Or | BinaryOp::Pipe => unreachable!("{op:?} has a chain of its own"),
    }
}
