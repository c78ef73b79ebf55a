//! What functions, methods, hooks and closures share: parameters, bodies and returns.

use std::mem;
use std::rc::Rc;

use super::attributes::{Target, check_no_discard};
use super::builder::Builder;
use super::constant::{Objects, check_constant_expression, fit_literal};
use super::object::is_short_circuited;
use super::place::{NULLSAFE_REFERENCE, is_superglobal, is_variable};
use super::property::is_promoted;
use super::types::DeclaredType;
use super::{Body, Compiler, Result, Value, fatal, fold, message};
use crate::ast::{Expr, ExprKind, Function, FunctionBody, FunctionKind, Param, Pos, UseKind};
use crate::opline::Operand::{Cv, Unused};
use crate::opline::{
    Attribute, Code, CodeKind, Initializer, Literal, Modifiers, Opcode, Operand, Parameter, TypeDeclaration, TypeMask,
};

/// What a function's place in the source adds to its syntax.
#[derive(Default)]
pub(super) struct Header<'a> {
    kind: CodeKind,
    name: Vec<u8>,
    pub(super) modifiers: Modifiers,
    pub(super) attributes: Vec<Attribute>,
    /// The return type, unless one is written.
    pub(super) implied_return: Option<TypeDeclaration>,
    pub(super) hook: Option<Hook<'a>>,
    /// The type of a `set` hook's implied `$value`.
    pub(super) value_type: Option<TypeDeclaration>,
}

impl Header<'_> {
    pub(super) fn new(kind: CodeKind, name: Vec<u8>) -> Box<Self> {
        Box::new(Self { kind, name, ..Self::default() })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hook<'a> {
    pub(super) property: &'a [u8],
    pub(super) is_set: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_function(&mut self, function: &'a Function) -> Result<()> {
        let code = self.named_function(function)?;
        self.out.emit_effect(Opcode::DeclareFunction, Unused).extended = self.out.code.functions.len() as u32;
        self.out.code.functions.push(code);
        Ok(())
    }

    /// Even within a method, a named function belongs to no class.
    pub(super) fn named_function(&mut self, function: &'a Function) -> Result<Rc<Code>> {
        let class = self.class.take();
        let header = self.function_header(function)?;
        let code = self.function(function, header);
        self.class = class;
        code
    }

    pub(super) fn function(&mut self, function: &'a Function, mut header: Box<Header<'a>>) -> Result<Rc<Code>> {
        let mut outer = self.begin_function(function, &mut header);
        self.signature(function)?;
        match &function.body {
            FunctionBody::None => {}
            FunctionBody::Block(statements) => self.statements(statements)?,
            FunctionBody::Expr(expr) => self.short_body(expr)?,
        }
        self.end_function(function, &mut outer)
    }

    /// What follows `=>`.
    fn short_body(&mut self, expr: &'a Expr) -> Result<()> {
        match self.body.hook {
            Some(Hook { property, is_set: true }) => {
                let value = self.operand(expr)?;
                self.assign_own_property(Opcode::Assign, property, value);
                self.hook_uses_storage = true;
                Ok(())
            }
            _ if self.return_mask() == Some(TypeMask::NEVER) => self.discard(expr),
            _ => self.return_statement(Some(expr), expr.pos),
        }
    }

    #[inline(never)]
    fn function_header(&mut self, function: &'a Function) -> Result<Box<Header<'a>>> {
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
        let mut header = Header::new(CodeKind::Function, full_name);
        header.attributes = self.attributes(&function.attributes, &[Target::Function], *pos)?;
        Ok(header)
    }

    /// Sets the enclosing code aside. It is boxed, and this is not inlined, to keep the recursive walk's frames small.
    #[inline(never)]
    fn begin_function(&mut self, function: &'a Function, header: &mut Header<'a>) -> Box<(Builder, Body<'a>)> {
        let Header { kind, name, modifiers, attributes, implied_return, hook, value_type } = mem::take(header);
        let outer = Box::new((mem::take(&mut self.out), mem::take(&mut self.body)));
        let line = function.pos.line;
        self.body.function = Some(function);
        self.body.hook = hook;
        self.body.name = match kind {
            CodeKind::Method => message!(self.own_class().declaration.name, "::", name),
            _ => name.clone(),
        };
        self.out.line = line;
        self.out.code = Code {
            kind,
            name: name.into(),
            line,
            end_line: function.end_line,
            doc_comment: function.doc_comment.clone(),
            modifiers,
            attributes,
            return_type: implied_return,
            is_generator: function.is_generator,
            returns_reference: function.returns_ref,
            strict_types: outer.0.code.strict_types,
            ..Code::default()
        };
        if hook.is_some_and(|hook| hook.is_set) && !function.has_param_list {
            self.implied_value(value_type);
        }
        outer
    }

    fn implied_value(&mut self, declared_type: Option<TypeDeclaration>) {
        let value = self.out.variable(b"value");
        if declared_type.is_some() {
            self.out.emit_effect(Opcode::Recv, value);
        }
        self.out.code.required_parameters = 1;
        self.out.code.parameters.push(Parameter {
            by_reference: false,
            variadic: false,
            has_default: false,
            default: None,
            default_text: None,
            attributes: Vec::new(),
            declared_type,
            line: self.out.line,
        });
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
        if function.kind == FunctionKind::Arrow {
            self.capture_implicitly();
        }
        self.body = mem::take(&mut outer.1);
        Ok(Rc::new(mem::replace(&mut self.out, mem::take(&mut outer.0)).finish()))
    }

    #[inline(never)]
    fn signature(&mut self, function: &'a Function) -> Result<()> {
        if let Some(written) = &function.return_type {
            self.out.code.return_type = Some(self.declared_type(written, function.pos)?.declaration());
        }
        if function.returns_ref && self.return_mask() == Some(TypeMask::VOID) {
            self.deprecate_in_function("Returning by reference from a void function is deprecated", function.pos);
        }
        check_no_discard(&self.out.code, self.body.hook.is_some(), self.function_noun(), function.pos)?;
        let parameters = &function.params;
        for (index, parameter) in parameters.iter().enumerate() {
            let is_new = self.out.variable(&parameter.name.text) == Cv(index as u32);
            check_parameter(parameter, is_new, index > 0 && parameters[index - 1].variadic)?;
        }
        if self.out.code.kind == CodeKind::Closure {
            self.enter_closure(function)?;
        }
        let last_required = parameters.iter().rposition(|parameter| parameter.default.is_none() && !parameter.variadic);
        self.out.code.required_parameters += last_required.map_or(0, |index| index as u32 + 1);
        for (index, parameter) in parameters.iter().enumerate() {
            let required_later = last_required.filter(|&last| last > index).map(|last| &parameters[last]);
            self.parameter(Cv(index as u32), parameter, required_later)?;
        }
        self.assign_promoted(parameters);
        if function.is_generator {
            self.create_generator(function.pos)?;
        }
        Ok(())
    }

    fn parameter(&mut self, variable: Operand, parameter: &'a Param, required_later: Option<&Param>) -> Result<()> {
        let Param { name, pos, .. } = parameter;
        self.out.line = pos.line;
        let targets = [Target::Parameter, Target::Property];
        let attributes =
            self.attributes(&parameter.attributes, &targets[..1 + usize::from(is_promoted(parameter))], *pos)?;
        let (mut default_text, mut reflected) = (None, None);
        let mut declared = parameter.ty.as_ref().map(|written| self.declared_type(written, *pos)).transpose()?;
        match declared.as_ref().map(|declared| declared.mask) {
            Some(TypeMask::VOID) => return fatal("void cannot be used as a parameter type", *pos),
            Some(TypeMask::NEVER) => return fatal("never cannot be used as a parameter type", *pos),
            _ => {}
        }
        if let Some(default) = &parameter.default {
            let start = self.out.position();
            let (text, value, made_nullable) = self.default_value(variable, parameter, default, declared.as_mut())?;
            default_text = required_later.is_none().then(|| text.into());
            reflected = value.filter(|_| required_later.is_none());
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
            let surplus = self.out.surplus_variable();
            self.out.emit(Opcode::RecvVariadic, surplus, Unused, variable);
        } else if declared.is_some() {
            self.out.emit_effect(Opcode::Recv, variable);
        }
        if is_promoted(parameter) {
            self.promote(parameter, declared.as_ref(), &attributes)?;
        }
        self.out.code.parameters.push(Parameter {
            default: reflected,
            default_text,
            attributes,
            by_reference: parameter.by_ref,
            variadic: parameter.variadic,
            has_default: parameter.default.is_some() && required_later.is_none(),
            declared_type: declared.map(|declared| declared.declaration()),
            line: pos.line,
        });
        Ok(())
    }

    /// Assigns `default` unless the parameter was passed. Returns its text, itself for reflection, and whether it made
    /// the type nullable.
    fn default_value(
        &mut self,
        variable: Operand,
        parameter: &Param,
        default: &'a Expr,
        declared: Option<&mut DeclaredType>,
    ) -> Result<(Vec<u8>, Option<Initializer>, bool)> {
        let Param { name, pos, .. } = parameter;
        check_constant_expression(default, Objects::Allowed, *pos)?;
        let passed = self.out.new_label();
        self.out.emit(Opcode::IsPassed, variable, Unused, passed.taken_if(true));
        self.body.in_default = true;
        let mut value = self.constant_expression(default)?;
        self.body.in_default = false;
        let mut made_nullable = false;
        if let (Value::Literal(literal), Some(declared)) = (&mut value, declared)
            && !fit_literal(literal, declared.mask)
        {
            match *literal {
                Literal::Null if !is_promoted(parameter) => {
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
        let (text, reflected) = (self.default_text(default, &value), self.reflected_default(default, &value)?);
        let value = self.materialize(value);
        self.out.line = pos.line;
        self.out.emit(Opcode::Assign, variable, value, Unused);
        self.out.bind(passed);
        self.out.top = 0;
        Ok((text, reflected, made_nullable))
    }

    fn deprecate_in_function(&mut self, text: impl AsRef<[u8]>, pos: Pos) {
        self.deprecate(message!(super::class::shown(&self.body.name), "(): ", text), pos.line);
    }

    fn function_noun(&self) -> &'static str {
        if self.class.is_some() { "method" } else { "function" }
    }

    /// What `return` must give. A generator's declared type is that of the generator itself.
    fn return_mask(&self) -> Option<TypeMask> {
        self.out.code.return_type.as_ref().filter(|_| !self.out.code.is_generator).map(|declared| declared.mask)
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a Expr>, pos: Pos) -> Result<()> {
        let base = self.out.top;
        let mut operand = match value {
            None => self.out.constant(Literal::Null),
            Some(value) if self.out.code.returns_reference && !self.out.code.is_generator => match value.kind {
                _ if is_variable(value) && is_short_circuited(value) => {
                    return fatal(NULLSAFE_REFERENCE, value.pos);
                }
                ExprKind::Index { .. } | ExprKind::Prop { .. } => self.reference(value)?,
                _ => self.reference_or_value(value)?,
            },
            Some(value) => self.operand(value)?,
        };
        if let Some(mask) = self.return_mask() {
            let known_type = self.out.literal(operand).map(fold::type_of);
            check_return(mask, value.is_some(), known_type, self.function_noun(), pos)?;
            if mask != TypeMask::VOID && !mask.contains(known_type.unwrap_or(TypeMask::MIXED)) {
                operand = self.out.emit_value(base, Opcode::VerifyReturnType, operand, Unused).result;
            }
        }
        self.exit_to(None, operand, Self::emit_return);
        self.out.top = base;
        Ok(())
    }

    fn emit_return(&mut self, operand: Operand) {
        let opcode = match self.out.code {
            Code { is_generator: true, .. } => Opcode::GeneratorReturn,
            Code { returns_reference: true, .. } => Opcode::ReturnByRef,
            _ => Opcode::Return,
        };
        self.out.emit_effect(opcode, operand);
    }
}

fn check_return(mask: TypeMask, has_value: bool, known_type: Option<TypeMask>, noun: &str, pos: Pos) -> Result<()> {
    let hint = |applies, meant, written| match applies {
        true => format!(" (did you mean \"{meant}\" instead of \"{written}\"?)"),
        false => String::new(),
    };
    let message = match (mask, has_value) {
        (TypeMask::NEVER, _) => format!("A never-returning {noun} must not return"),
        (TypeMask::VOID, true) => {
            let hint = hint(known_type == Some(TypeMask::NULL), "return;", "return null;");
            format!("A void {noun} must not return a value{hint}")
        }
        (TypeMask::VOID, false) | (_, true) => return Ok(()),
        _ => {
            let hint = hint(mask.contains(TypeMask::NULL), "return null;", "return;");
            format!("A {noun} with return type must return a value{hint}")
        }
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
    } else {
        Ok(())
    }
}
