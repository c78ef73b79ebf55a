//! Expressions about classes and objects, and the chains that `?->` cuts short.

use super::builder::Label;
use super::names::{class_source, is_relative_class};
use super::place::Access;
use super::{Compiler, Result, Value, fatal, fold, message};
use crate::ast::{ClassRef, Expr, ExprKind, Pos};
use crate::opline::Operand::{Number, Tmp, Unused};
use crate::opline::{ClassSource, CodeKind, FETCH_QUIET, Initializer, Literal, Opcode, Operand, TypeMask};

/// Longer strings are not copied to each use of their class constant.
const MAX_FOLDED_STRING: usize = 256;

/// A class as it was written, before it is fetched.
pub(super) enum ClassValue {
    Named(Vec<u8>),
    /// `self`, `parent` or `static`.
    Relative(ClassSource),
    Computed(Operand),
}

impl ClassValue {
    pub(super) fn source(&self) -> ClassSource {
        if let Self::Relative(source) = self { *source } else { ClassSource::Named }
    }
}

/// Whether a `?->` in the chain that ends in `expr` can skip it.
pub(super) fn is_short_circuited(mut expr: &Expr) -> bool {
    loop {
        expr = match &expr.kind {
            ExprKind::Prop { nullsafe: true, .. } | ExprKind::MethodCall { nullsafe: true, .. } => return true,
            ExprKind::Index { base: inner, .. }
            | ExprKind::Prop { object: inner, .. }
            | ExprKind::MethodCall { object: inner, .. } => inner,
            ExprKind::StaticProp { class, .. } | ExprKind::StaticCall { class, .. } => match &**class {
                ClassRef::Expr(inner) => inner,
                ClassRef::Name(_) => return false,
            },
            _ => return false,
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn this(&mut self, flags: u32) -> Operand {
        let code = &mut self.out.code;
        code.uses_this = true;
        if code.kind == CodeKind::Method && !code.modifiers.is_static {
            return Operand::This;
        }
        let opline = self.out.emit_value(self.out.top, Opcode::FetchThis, Unused, Unused);
        opline.extended = flags;
        opline.result
    }

    /// Compiles the whole chain `expr` with `compile`. If a `?->` meets null, the result is `skipped`.
    pub(super) fn chain(
        &mut self,
        expr: &Expr,
        skipped: Literal,
        compile: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        if !is_short_circuited(expr) {
            return compile(self);
        }
        let (base, exit) = (self.out.top, self.out.new_label());
        let outer = self.body.chain_exit.replace(exit);
        let value = compile(self)?;
        Ok(self.end_chain(base, value, skipped, outer))
    }

    #[inline(never)]
    fn end_chain(&mut self, base: u32, value: Value, skipped: Literal, outer: Option<Label>) -> Value {
        let exit = std::mem::replace(&mut self.body.chain_exit, outer).expect("a chain was begun");
        let (value, skipped, end) = (self.materialize(value), self.out.constant(skipped), self.out.new_label());
        self.out.move_to(base, value);
        self.out.jump(end);
        self.out.bind(exit);
        let result = self.out.move_to(base, skipped);
        self.out.bind(end);
        result.into()
    }

    /// The value of `expr`, as a link of the chain in hand.
    pub(super) fn link(&mut self, expr: &'a Expr) -> Result<Value> {
        match expr.kind {
            ExprKind::Index { .. } | ExprKind::Prop { .. } | ExprKind::StaticProp { .. } => {
                self.read(expr, Access::Read)
            }
            ExprKind::MethodCall { .. } | ExprKind::StaticCall { .. } => self.call(expr, false),
            _ => self.value(expr),
        }
    }

    pub(super) fn link_operand(&mut self, expr: &'a Expr) -> Result<Operand> {
        let value = self.link(expr)?;
        Ok(self.materialize(value))
    }

    /// Leaves the chain if `object`, which is all that the chain holds, is null.
    pub(super) fn skip_if_null(&mut self, object: Operand, access: Access) {
        let exit = self.body.chain_exit.expect("a chain with `?->` is compiled by `chain`");
        match object {
            Operand::This => {}
            Tmp(_) => {
                let present = self.out.new_label();
                self.out.emit(Opcode::Coalesce, object, Unused, object).extended = present.0;
                self.out.jump(exit);
                self.out.bind(present);
            }
            _ if access == Access::Quiet => _ = self.out.emit(Opcode::Isset, object, Unused, exit.taken_if(false)),
            _ => self.out.emit(Opcode::TypeCheck, object, Unused, exit.taken_if(true)).extended = TypeMask::NULL.0,
        }
    }

    /// With `is_link`, an expression in `class` belongs to the chain in hand.
    pub(super) fn class_value(&mut self, class: &'a ClassRef, is_link: bool, pos: Pos) -> Result<ClassValue> {
        let name = match class {
            ClassRef::Name(name) if is_relative_class(name).is_none() => {
                return self.class_name(name, pos).map(ClassValue::Named);
            }
            ClassRef::Name(name) => name.text.clone(),
            ClassRef::Expr(expr) => match if is_link { self.link(expr)? } else { self.value(expr)? } {
                Value::Literal(Literal::String(name)) => name,
                Value::Literal(_) => return fatal("Illegal class name", pos),
                Value::Operand(operand) => return Ok(ClassValue::Computed(operand)),
            },
        };
        let in_constant_expression = self.body.in_default || self.out.code.kind == CodeKind::Initializer;
        match class_source(&name) {
            Some(source) if in_constant_expression => Ok(ClassValue::Relative(source)),
            Some(source) => self.check_class_scope(source, pos).map(|()| ClassValue::Relative(source)),
            None => Ok(ClassValue::Named(name.strip_prefix(b"\\").unwrap_or(&name).to_vec())),
        }
    }

    /// Puts `class` in the temporary `base`.
    pub(super) fn fetch_class(&mut self, base: u32, class: &ClassValue) -> Operand {
        let name = match class {
            ClassValue::Named(name) => self.out.string(name),
            ClassValue::Relative(_) => Unused,
            ClassValue::Computed(operand) => *operand,
        };
        let opline = self.out.emit_value(base, Opcode::FetchClass, name, Unused);
        opline.extended = class.source() as u32;
        opline.result
    }

    #[inline(never)]
    pub(super) fn class_constant(&mut self, class: &'a ClassRef, name: &'a Expr, pos: Pos) -> Result<Value> {
        let base = self.out.top;
        let class = self.class_value(class, false, pos)?;
        if let Some(literal) = self.own_constant(&class, name) {
            return Ok(Value::Literal(literal));
        }
        let (class, name) = if let ClassValue::Named(_) = class {
            let name = self.operand(name)?;
            (self.fetch_class(self.out.top, &class), name)
        } else {
            (self.fetch_class(base, &class), self.operand(name)?)
        };
        Ok(self.out.emit_value(base, Opcode::FetchClassConstant, class, name).result.into())
    }

    /// The value of a scalar constant that the class in hand has already declared.
    fn own_constant(&self, class: &ClassValue, name: &Expr) -> Option<Literal> {
        let own = self.class.as_ref().filter(|_| self.is_scope_known() && !self.body.in_default)?;
        let is_own = match class {
            ClassValue::Named(name) => name.eq_ignore_ascii_case(&own.declaration.name),
            _ => class.source() == ClassSource::SelfClass,
        };
        let (true, ExprKind::String(name)) = (is_own, &name.kind) else { return None };
        let constant = &own.declaration.constants[*own.constants.get(&**name)?];
        match constant.value.as_ref().filter(|_| !constant.is_case && constant.attributes.is_empty())? {
            Initializer::Code(_) | Initializer::Literal(Literal::Array(_)) => None,
            Initializer::Literal(Literal::String(text)) if text.len() > MAX_FOLDED_STRING => None,
            Initializer::Literal(literal) => Some(literal.clone()),
        }
    }

    /// `X::class`
    #[inline(never)]
    pub(super) fn name_of_class(&mut self, class: &'a ClassRef, pos: Pos) -> Result<Value> {
        let base = self.out.top;
        let class = match class {
            ClassRef::Expr(expr) if !matches!(expr.kind, ExprKind::String(_)) => match self.value(expr)? {
                Value::Literal(literal) => {
                    return fatal(message!("Cannot use \"::class\" on ", fold::type_name(&literal)), pos);
                }
                Value::Operand(object) => object,
            },
            _ => match self.class_value(class, false, pos)? {
                ClassValue::Named(name) => return Ok(Value::string(&name)),
                class => match self.known_class(class.source()) {
                    Some(name) => return Ok(Value::string(name)),
                    None => {
                        self.check_class_scope(class.source(), pos)?;
                        self.fetch_class(base, &class)
                    }
                },
            },
        };
        Ok(self.out.emit_value(base, Opcode::FetchClassName, class, Unused).result.into())
    }

    #[inline(never)]
    pub(super) fn instance_of(&mut self, value: &'a Expr, class: &'a ClassRef, pos: Pos) -> Result<Value> {
        let base = self.out.top;
        let Value::Operand(object) = self.value(value)? else { return Ok(Value::Literal(Literal::Bool(false))) };
        let above_object = self.out.top;
        let class = match self.class_value(class, false, pos)? {
            ClassValue::Named(name) => self.out.string(&name),
            ClassValue::Computed(name) => {
                self.out.emit_value(above_object, Opcode::FetchClass, name, Number(FETCH_QUIET)).result
            }
            relative => self.fetch_class(above_object, &relative),
        };
        Ok(self.out.emit_value(base, Opcode::InstanceOf, object, class).result.into())
    }
}
