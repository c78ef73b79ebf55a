//! Functions: their parameters, bodies and returns.

use std::mem;
use std::rc::Rc;

use super::builder::Builder;
use super::names::Names;
use super::place::is_superglobal;
use super::types::DeclaredType;
use super::{Body, Compiler, Result, Value, fatal, fold, message, unsupported};
use crate::ast::{AttributeGroup, BinaryOp, Expr, ExprKind, Function, FunctionBody, Param, Pos, UnaryOp, UseKind};
use crate::opline::Operand::{Cv, Unused};
use crate::opline::{Code, CodeKind, Literal, Opcode, Operand, Parameter, TypeMask};

impl<'a> Compiler<'a> {
    pub(super) fn declare_function(&mut self, function: &'a Function) -> Result<()> {
        let code = self.function(function)?;
        self.out.emit_effect(Opcode::DeclareFunction, Unused).extended = self.out.code.functions.len() as u32;
        self.out.code.functions.push(code);
        Ok(())
    }

    pub(super) fn function(&mut self, function: &'a Function) -> Result<Rc<Code>> {
        let mut outer = self.begin_function(function)?;
        self.signature(function)?;
        if let FunctionBody::Block(statements) = &function.body {
            self.statements(statements)?;
        }
        self.end_function(function, &mut outer)
    }

    /// Sets the enclosing code aside. It is boxed, and this is not inlined, to keep the recursive walk's frames small.
    #[inline(never)]
    fn begin_function(&mut self, function: &Function) -> Result<Box<(Builder, Body<'a>)>> {
        let Function { name, pos, .. } = function;
        let full_name = self.names.declare(UseKind::Function, name, *pos)?;
        if full_name.eq_ignore_ascii_case(b"__autoload") {
            return fatal("__autoload() is no longer supported, use spl_autoload_register() instead", *pos);
        }
        if name.text.eq_ignore_ascii_case(b"assert") {
            return fatal(
                "Defining a custom assert() function is not allowed, as the function has special semantics",
                *pos,
            );
        }
        if function.is_generator {
            return unsupported("generators", *pos);
        }
        check_attributes(&self.names, &function.attributes)?;
        let outer = Box::new((mem::take(&mut self.out), mem::take(&mut self.body)));
        self.out.code = Code {
            kind: CodeKind::Function,
            name: full_name.into(),
            line: pos.line,
            returns_reference: function.returns_ref,
            strict_types: outer.0.code.strict_types,
            ..Code::default()
        };
        Ok(outer)
    }

    #[inline(never)]
    fn end_function(&mut self, function: &Function, outer: &mut (Builder, Body<'a>)) -> Result<Rc<Code>> {
        self.out.line = function.end_line;
        if self.return_mask().is_some_and(|mask| mask != TypeMask::VOID) {
            self.out.emit_effect(Opcode::VerifyReturnType, Unused);
        }
        let null = self.out.constant(Literal::Null);
        self.emit_return(null);
        self.resolve_gotos()?;
        self.body = mem::take(&mut outer.1);
        Ok(Rc::new(mem::replace(&mut self.out, mem::take(&mut outer.0)).finish()))
    }

    #[inline(never)]
    fn signature(&mut self, function: &'a Function) -> Result<()> {
        if let Some(written) = &function.return_type {
            let declared = self.declared_type(written, function.pos)?;
            if function.returns_ref && declared.mask == TypeMask::VOID {
                self.deprecate_in_function("Returning by reference from a void function is deprecated", function.pos);
            }
            self.out.code.return_type = Some(declared.declaration());
        }
        let parameters = &function.params;
        for (index, parameter) in parameters.iter().enumerate() {
            let is_new = self.out.variable(&parameter.name.text) == Cv(index as u32);
            check_parameter(parameter, is_new, index > 0 && parameters[index - 1].variadic)?;
        }
        let last_required = parameters.iter().rposition(|parameter| parameter.default.is_none() && !parameter.variadic);
        self.out.code.required_parameters = last_required.map_or(0, |index| index as u32 + 1);
        for (index, parameter) in parameters.iter().enumerate() {
            let required_later = last_required.filter(|&last| last > index).map(|last| &parameters[last]);
            self.parameter(Cv(index as u32), parameter, required_later)?;
        }
        Ok(())
    }

    fn parameter(&mut self, variable: Operand, parameter: &'a Param, required_later: Option<&Param>) -> Result<()> {
        let Param { name, pos, .. } = parameter;
        self.out.line = pos.line;
        check_attributes(&self.names, &parameter.attributes)?;
        let mut declared = parameter.ty.as_ref().map(|written| self.declared_type(written, *pos)).transpose()?;
        match declared.as_ref().map(|declared| declared.mask) {
            Some(TypeMask::VOID) => return fatal("void cannot be used as a parameter type", *pos),
            Some(TypeMask::NEVER) => return fatal("never cannot be used as a parameter type", *pos),
            _ => {}
        }
        if let Some(default) = &parameter.default {
            let start = self.out.position();
            let made_nullable = self.default_value(variable, parameter, default, declared.as_mut())?;
            if let Some(required) = required_later {
                self.out.discard(start..self.out.position());
                if !made_nullable {
                    let order = message!(
                        "Optional parameter $",
                        name.text,
                        " declared before required parameter $",
                        required.name.text
                    );
                    self.deprecate_in_function(message!(order, " is implicitly treated as a required parameter"), *pos);
                }
            }
        }
        if parameter.variadic {
            self.out.emit(Opcode::RecvVariadic, Unused, Unused, variable);
        } else if declared.is_some() {
            self.out.emit_effect(Opcode::Recv, variable);
        }
        self.out.code.parameters.push(Parameter {
            default_text: None,
            attributes: Vec::new(),
            by_reference: parameter.by_ref,
            variadic: parameter.variadic,
            has_default: parameter.default.is_some() && required_later.is_none(),
            declared_type: declared.map(|declared| declared.declaration()),
            line: pos.line,
        });
        Ok(())
    }

    /// Assigns `default` unless the parameter was passed. Returns whether it made the type nullable.
    fn default_value(
        &mut self,
        variable: Operand,
        Param { name, pos, .. }: &Param,
        default: &'a Expr,
        declared: Option<&mut DeclaredType>,
    ) -> Result<bool> {
        check_constant_expression(default)?;
        let passed = self.out.new_label();
        self.out.emit(Opcode::IsPassed, variable, Unused, passed.taken_if(true));
        let mut value = self.value(default)?;
        let mut made_nullable = false;
        if let (Value::Literal(literal), Some(declared)) = (&mut value, declared)
            && !declared.mask.contains(fold::type_of(literal))
        {
            match *literal {
                Literal::Int(int) if declared.mask.contains(TypeMask::FLOAT) => *literal = Literal::Float(int as f64),
                Literal::Null => {
                    declared.mask = declared.mask | TypeMask::NULL;
                    made_nullable = true;
                    let advice = " as nullable is deprecated, the explicit nullable type must be used instead";
                    self.deprecate_in_function(message!("Implicitly marking parameter $", name.text, advice), *pos);
                }
                _ => {
                    let misuse = message!("Cannot use ", fold::type_name(literal), " as default value for parameter $");
                    return fatal(message!(misuse, name.text, " of type ", declared.text()), *pos);
                }
            }
        }
        let value = self.materialize(value);
        self.out.line = pos.line;
        self.out.emit(Opcode::Assign, variable, value, Unused);
        self.out.bind(passed);
        self.out.top = 0;
        Ok(made_nullable)
    }

    fn deprecate_in_function(&mut self, text: impl AsRef<[u8]>, pos: Pos) {
        self.deprecate(message!(self.out.code.name, "(): ", text), pos.line);
    }

    fn return_mask(&self) -> Option<TypeMask> {
        self.out.code.return_type.as_ref().map(|declared| declared.mask)
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a Expr>, pos: Pos) -> Result<()> {
        let base = self.out.top;
        let mut operand = match value {
            None => self.out.constant(Literal::Null),
            Some(value) if self.out.code.returns_reference => match value.kind {
                ExprKind::Index { .. } => self.reference(value)?,
                _ => self.reference_or_value(value)?,
            },
            Some(value) => self.operand(value)?,
        };
        if let Some(mask) = self.return_mask() {
            let known_type = self.out.literal(operand).map(fold::type_of);
            check_return(mask, value.is_some(), known_type, pos)?;
            if mask != TypeMask::VOID && !mask.contains(known_type.unwrap_or(TypeMask::MIXED)) {
                operand = self.out.emit_value(base, Opcode::VerifyReturnType, operand, Unused).result;
            }
        }
        self.clean_up(0);
        self.emit_return(operand);
        self.out.top = base;
        Ok(())
    }

    fn emit_return(&mut self, operand: Operand) {
        self.out
            .emit_effect(if self.out.code.returns_reference { Opcode::ReturnByRef } else { Opcode::Return }, operand);
    }
}

fn check_return(mask: TypeMask, has_value: bool, known_type: Option<TypeMask>, pos: Pos) -> Result<()> {
    let message = match (mask, has_value) {
        (TypeMask::NEVER, _) => "A never-returning function must not return",
        (TypeMask::VOID, true) if known_type == Some(TypeMask::NULL) => {
            "A void function must not return a value (did you mean \"return;\" instead of \"return null;\"?)"
        }
        (TypeMask::VOID, true) => "A void function must not return a value",
        (TypeMask::VOID, false) | (_, true) => return Ok(()),
        _ if mask.contains(TypeMask::NULL) => {
            "A function with return type must return a value (did you mean \"return null;\" instead of \"return;\"?)"
        }
        _ => "A function with return type must return a value",
    };
    fatal(message, pos)
}

fn check_parameter(parameter: &Param, is_new: bool, follows_variadic: bool) -> Result<()> {
    let Param { name, pos, .. } = parameter;
    if is_superglobal(&name.text) {
        fatal(message!("Cannot re-assign auto-global variable ", name.text), *pos)
    } else if !is_new {
        fatal(message!("Redefinition of parameter $", name.text), *pos)
    } else if *name.text == *b"this" {
        fatal("Cannot use $this as parameter", *pos)
    } else if follows_variadic {
        fatal("Only the last parameter can be variadic", *pos)
    } else if parameter.variadic && parameter.default.is_some() {
        fatal("Variadic parameter cannot have a default value", *pos)
    } else if !parameter.modifiers.is_empty() || parameter.hooks.is_some() {
        fatal("Cannot declare promoted property outside a constructor", *pos)
    } else {
        Ok(())
    }
}

/// Refuses the attributes that PHP itself acts on. The others can only be seen by reflection.
pub(super) fn check_attributes(names: &Names, groups: &[AttributeGroup]) -> Result<()> {
    const BUILT_IN: [&str; 7] = [
        "AllowDynamicProperties",
        "Attribute",
        "Deprecated",
        "NoDiscard",
        "Override",
        "ReturnTypeWillChange",
        "SensitiveParameter",
    ];
    for attribute in groups.iter().flat_map(|group| &group.attributes) {
        let name = names.resolve(&attribute.name, UseKind::Class).name;
        if let Some(known) = BUILT_IN.iter().find(|known| name.eq_ignore_ascii_case(known.as_bytes())) {
            return unsupported(&format!("the attribute #[\\{known}]"), attribute.name.pos);
        }
    }
    Ok(())
}

/// Checks that `expr` may be the value of a constant or the default of a parameter.
pub(super) fn check_constant_expression(expr: &Expr) -> Result<()> {
    let check = check_constant_expression;
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_) | ExprKind::Const(_) | ExprKind::MagicConst(_) => {
            Ok(())
        }
        // These are allowed, and compiling them says that they are not supported.
        ExprKind::ClassConst { .. }
        | ExprKind::ClassName(_)
        | ExprKind::New { .. }
        | ExprKind::Prop { .. }
        | ExprKind::Closure(_) => Ok(()),
        ExprKind::Call { args, .. } | ExprKind::StaticCall { args, .. } if args.first_class_callable => Ok(()),
        ExprKind::Array { items, .. } if !items.iter().flatten().any(|item| item.by_ref) => items
            .iter()
            .flatten()
            .flat_map(|item| item.key.as_deref().into_iter().chain([&item.value]))
            .try_for_each(check),
        ExprKind::Index { base, index } => check(base).and_then(|()| index.as_deref().map_or(Ok(()), check)),
        ExprKind::Unary { op, operand } if *op != UnaryOp::Silence => check(operand),
        ExprKind::Cast { operand, .. } => check(operand),
        ExprKind::Binary { first, rest } if rest[0].0 != BinaryOp::Pipe => {
            check(first).and_then(|()| rest.iter().try_for_each(|(_, operand)| check(operand)))
        }
        ExprKind::Coalesce { value, fallback } => check(value).and_then(|()| check(fallback)),
        ExprKind::Ternary { condition, then, otherwise } => {
            [Some(&**condition), then.as_deref(), Some(otherwise)].into_iter().flatten().try_for_each(check)
        }
        _ => fatal("Constant expression contains invalid operations", expr.pos),
    }
}
