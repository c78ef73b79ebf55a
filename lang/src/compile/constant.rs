//! Constant expressions: what they may contain, and their compilation apart from any function.

use std::mem;
use std::rc::Rc;

use super::builder::Builder;
use super::names::{is_relative_class, special_constant};
use super::{Compiler, Result, Value, export, fatal, fold, message};
use crate::ast::{
    self, Args, BinaryOp, Callee, CastType, ClassRef, Expr, ExprKind, FunctionKind, Pos, UnaryOp, UseKind,
};
use crate::opline::{ClassSource, CodeKind, IN_CONSTANT_EXPRESSION, Initializer, Literal, Opcode, TypeMask};

/// Whether a constant expression may make objects with `new` or a cast.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objects {
    Allowed,
    Refused,
}

impl<'a> Compiler<'a> {
    /// `pos` is that of the declaration, which PHP's messages name.
    pub(super) fn initializer(&mut self, expr: &'a Expr, objects: Objects, pos: Pos) -> Result<Initializer> {
        check_constant_expression(expr, objects, pos)?;
        let outer = self.begin_initializer(pos);
        let value = self.constant_expression(expr)?;
        Ok(self.end_initializer(value, outer))
    }

    /// The same with its source text, which reflection shows.
    pub(super) fn described_initializer(&mut self, expr: &'a Expr, objects: Objects, pos: Pos) -> Result<Initializer> {
        let mut initializer = self.initializer(expr, objects, pos)?;
        if let Initializer::Code(code) = &mut initializer {
            Rc::get_mut(code).expect("it is new").name = export::constant_expression(expr, &self.names).into();
        }
        Ok(initializer)
    }

    /// A parameter's default once more, apart from its function. `value` is what it came to the first time.
    #[inline(never)]
    pub(super) fn reflected_default(&mut self, expr: &'a Expr, value: &Value) -> Result<Option<Initializer>> {
        match value {
            Value::Literal(literal) => return Ok(Some(Initializer::Literal(literal.clone()))),
            // Defaults of closures within defaults would double the work at each level.
            Value::Operand(_) if self.is_repeating => return Ok(None),
            Value::Operand(_) => {}
        }
        let reported = self.diagnostics.len();
        (self.is_repeating, self.body.in_default) = (true, true);
        let initializer = self.described_initializer(expr, Objects::Allowed, expr.pos)?;
        (self.is_repeating, self.body.in_default) = (false, false);
        self.diagnostics.truncate(reported);
        Ok(Some(initializer))
    }

    /// Compiles a constant expression in place. It has been checked.
    pub(super) fn constant_expression(&mut self, expr: &'a Expr) -> Result<Value> {
        let start = self.out.code.oplines.len();
        let value = self.value(expr)?;
        for opline in self.out.code.oplines.iter_mut().skip(start) {
            if matches!(opline.opcode, Opcode::FetchPropR | Opcode::FetchClassName | Opcode::MakeClosure) {
                opline.extended |= IN_CONSTANT_EXPRESSION;
            }
        }
        Ok(value)
    }

    #[inline(never)]
    fn begin_initializer(&mut self, pos: Pos) -> Box<Builder> {
        let outer = Box::new(mem::take(&mut self.out));
        self.out.code.kind = CodeKind::Initializer;
        self.out.code.line = pos.line;
        self.out.code.strict_types = outer.code.strict_types;
        outer
    }

    #[inline(never)]
    fn end_initializer(&mut self, value: Value, mut outer: Box<Builder>) -> Initializer {
        let initializer = match value {
            Value::Literal(literal) => Initializer::Literal(literal),
            Value::Operand(operand) => {
                self.out.emit_effect(Opcode::Return, operand);
                Initializer::Code(Rc::new(mem::take(&mut self.out).finish()))
            }
        };
        mem::swap(&mut self.out, &mut outer);
        initializer
    }

    /// A parameter's default, whose value is `value`, as the messages about signatures show it.
    pub(super) fn default_text(&self, default: &Expr, value: &Value) -> Vec<u8> {
        match (&default.kind, value) {
            (ExprKind::Const(name), _) if special_constant(&name.text).is_none() => {
                self.names.resolve(name, UseKind::Const).name
            }
            (_, Value::Literal(Literal::String(text))) if text.len() > 10 => message!("'", text[..10], "...'"),
            (_, Value::Literal(Literal::String(text))) => message!("'", text, "'"),
            (_, Value::Literal(Literal::Array(elements))) => if elements.is_empty() { "[]" } else { "[...]" }.into(),
            (_, Value::Literal(Literal::Float(value))) => export::float_text(*value).into(),
            (_, Value::Literal(literal)) => literal.to_string().into(),
            (ExprKind::ClassConst { class, name }, _) => match (&**class, &name.kind) {
                (ClassRef::Name(class), ExprKind::String(name)) if is_relative_class(class).is_some() => {
                    message!(class.text, "::", name)
                }
                (ClassRef::Name(class), ExprKind::String(name)) => {
                    message!(self.names.resolve(class, UseKind::Class).name, "::", name)
                }
                _ => "<expression>".into(),
            },
            _ => "<expression>".into(),
        }
    }
}

/// Whether `literal` is of a type in `mask`, after making an int a float if need be.
pub(super) fn fit_literal(literal: &mut Literal, mask: TypeMask) -> bool {
    if let Literal::Int(int) = *literal
        && !mask.contains(TypeMask::INT)
        && mask.contains(TypeMask::FLOAT)
    {
        *literal = Literal::Float(int as f64);
    }
    mask.contains(fold::type_of(literal))
}

/// Checks that `expr` may be the value of a constant or a default.
pub(super) fn check_constant_expression(expr: &Expr, objects: Objects, pos: Pos) -> Result<()> {
    if let Some(fault) = fault_of(expr, objects) {
        return fatal(fault, pos);
    }
    let check = |expr: &Expr| check_constant_expression(expr, objects, pos);
    match &expr.kind {
        ExprKind::Array { items, .. } => items.iter().flatten().try_for_each(|item| {
            item.key.as_deref().map_or(Ok(()), check)?;
            check(&item.value)
        }),
        ExprKind::Index { base, index } => check(base).and_then(|()| index.as_deref().map_or(Ok(()), check)),
        ExprKind::Unary { operand, .. } | ExprKind::Cast { operand, .. } => check(operand),
        ExprKind::ClassConst { name, .. } => check(name),
        ExprKind::Binary { first, rest } => {
            check(first).and_then(|()| rest.iter().try_for_each(|(_, operand)| check(operand)))
        }
        ExprKind::Coalesce { value: first, fallback: second } | ExprKind::Prop { object: first, name: second, .. } => {
            check(first).and_then(|()| check(second))
        }
        ExprKind::Ternary { condition, then, otherwise } => {
            [Some(&**condition), then.as_deref(), Some(otherwise)].into_iter().flatten().try_for_each(check)
        }
        ExprKind::New { args, .. } => args.list.iter().try_for_each(|argument| check(&argument.value)),
        _ => Ok(()),
    }
}

/// What is wrong with `expr` itself, whatever its operands are.
#[inline(never)]
fn fault_of(expr: &Expr, objects: Objects) -> Option<&'static str> {
    const INVALID: &str = "Constant expression contains invalid operations";
    let is_static = |class: &ClassRef| matches!(class, ClassRef::Name(name) if is_relative_class(name) == Some(ClassSource::Static));
    let is_dynamic = |class: &ClassRef| matches!(class, ClassRef::Expr(expr) if !is_literal_text(expr));
    let spreads = |args: &Args| args.list.iter().any(|argument| argument.spread);
    Some(match &expr.kind {
        ExprKind::ClassConst { class, .. } if is_dynamic(class) => {
            "Dynamic class names are not allowed in compile-time class constant references"
        }
        ExprKind::ClassConst { class, .. } if is_static(class) => {
            "\"static::\" is not allowed in compile-time constants"
        }
        ExprKind::ClassName(class) if is_dynamic(class) => "(expression)::class cannot be used in constant expressions",
        ExprKind::ClassName(class) if is_static(class) => {
            "static::class cannot be used for compile-time class name resolution"
        }
        ExprKind::New { .. } | ExprKind::NewAnonymous { .. } if objects == Objects::Refused => {
            "New expressions are not supported in this context"
        }
        ExprKind::Cast { to: CastType::Object, .. } if objects == Objects::Refused => {
            "Object casts are not supported in this context"
        }
        ExprKind::NewAnonymous { .. } => "Cannot use anonymous class in constant expression",
        ExprKind::Call { args, .. } | ExprKind::StaticCall { args, .. } if !args.first_class_callable => INVALID,
        ExprKind::New { class, .. } | ExprKind::StaticCall { class, .. } if is_dynamic(class) => {
            "Cannot use dynamic class name in constant expression"
        }
        ExprKind::New { class, .. } | ExprKind::StaticCall { class, .. } if is_static(class) => {
            "\"static\" is not allowed in compile-time constants"
        }
        ExprKind::New { args, .. } if spreads(args) => "Argument unpacking in constant expressions is not supported",
        ExprKind::Call { callee, .. } if matches!(&**callee, Callee::Expr(name) if !is_literal_text(name)) => {
            "Cannot use dynamic function name in constant expression"
        }
        ExprKind::StaticCall { name, .. } if !is_literal_text(name) => {
            "Cannot use dynamic method name in constant expression"
        }
        ExprKind::Closure(function) if function.kind == FunctionKind::Arrow => INVALID,
        ExprKind::Closure(function) if !function.modifiers.has(ast::Modifiers::STATIC) => {
            "Closures in constant expressions must be static"
        }
        ExprKind::Closure(function) if !function.uses.is_empty() => "Cannot use(...) variables in constant expression",
        ExprKind::Array { items, .. } if items.iter().flatten().any(|item| item.by_ref) => INVALID,
        ExprKind::Unary { op: UnaryOp::Silence, .. } => INVALID,
        ExprKind::Binary { rest, .. } if rest[0].0 == BinaryOp::Pipe => INVALID,
        ExprKind::Int(_)
        | ExprKind::Float(_)
        | ExprKind::String(_)
        | ExprKind::Const(_)
        | ExprKind::MagicConst(_)
        | ExprKind::ClassConst { .. }
        | ExprKind::ClassName(_)
        | ExprKind::New { .. }
        | ExprKind::Prop { .. }
        | ExprKind::Closure(_)
        | ExprKind::Call { .. }
        | ExprKind::StaticCall { .. }
        | ExprKind::Array { .. }
        | ExprKind::Index { .. }
        | ExprKind::Unary { .. }
        | ExprKind::Cast { .. }
        | ExprKind::Binary { .. }
        | ExprKind::Coalesce { .. }
        | ExprKind::Ternary { .. } => return None,
        _ => INVALID,
    })
}

fn is_literal_text(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary { first, rest } => {
            is_literal_text(first)
                && rest.iter().all(|(op, operand)| *op == BinaryOp::Concat && is_literal_text(operand))
        }
        kind => matches!(kind, ExprKind::String(_) | ExprKind::MagicConst(_)),
    }
}
