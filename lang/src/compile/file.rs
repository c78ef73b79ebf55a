//! The top level of a file: namespaces, `declare`, constants and hoisted functions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::attributes::Target;
use super::constant::{Objects, check_constant_expression};
use super::names::{Names, special_constant};
use super::{Compiler, Result, fatal, message};
use crate::ast::{AttributeGroup, ConstItem, ExprKind, Function, Name, Pos, Stmt, StmtKind, UseKind};
use crate::opline::{Code, Literal, Opcode, Operand};

/// What the file has had so far.
#[derive(Default)]
pub(super) struct Layout {
    /// Whether its namespaces have braces, once there is one.
    braced_namespaces: Option<bool>,
    in_namespace_braces: bool,
    /// By name in lower case.
    pub(super) hoisted: FxHashMap<Vec<u8>, Rc<Code>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn script(&mut self, is_eval: bool) -> Result<()> {
        self.out.code.line = 1;
        self.out.code.has_named_variables = true;
        self.top_statements(&self.file.stmts)?;
        self.out.line = self.file.end_line;
        let result = self.out.constant(if is_eval { Literal::Null } else { Literal::Int(1) });
        self.out.emit_effect(Opcode::Return, result);
        self.resolve_gotos()
    }

    pub(super) fn halt_offset(&self) -> Option<usize> {
        if let StmtKind::HaltCompiler { data_offset } = self.file.stmts.last()?.kind { Some(data_offset) } else { None }
    }

    fn top_statements(&mut self, statements: &'a [Stmt]) -> Result<()> {
        for statement in statements {
            let is_outside = self.layout.braced_namespaces == Some(true) && !self.layout.in_namespace_braces;
            match &statement.kind {
                StmtKind::Nop | StmtKind::HaltCompiler { .. } => {}
                StmtKind::Block(statements) => self.top_statements(statements)?,
                StmtKind::Namespace { name, body } => self.namespace(statement, name.as_deref(), body.as_deref())?,
                _ if is_outside => return fatal("No code may exist outside of namespace {}", statement.pos),
                StmtKind::Function(function) => self.hoist(function)?,
                StmtKind::Class(class) => _ = self.declare_class(class, true)?,
                _ => self.statement(statement)?,
            }
        }
        Ok(())
    }

    fn hoist(&mut self, function: &'a Function) -> Result<()> {
        let code = self.named_function(function)?;
        if let Some(earlier) = self.layout.hoisted.insert(code.name.to_ascii_lowercase(), Rc::clone(&code)) {
            let previous = message!("(previously declared in ", self.path, ":", earlier.line.to_string(), ")");
            return fatal(message!("Cannot redeclare function ", code.name, "() ", previous), function.pos);
        }
        self.out.code.hoisted_functions.push(code);
        Ok(())
    }

    /// Whether only `declare`s, and empty statements if `allow_empty`, come before `statement` in the file.
    fn is_first_statement(&self, statement: &Stmt, allow_empty: bool) -> bool {
        let may_precede = |earlier: &Stmt| match earlier.kind {
            StmtKind::Declare { .. } => true,
            StmtKind::Nop => allow_empty,
            _ => false,
        };
        let is_it = |candidate: &Stmt| std::ptr::eq(candidate, statement);
        self.file.stmts.iter().find(|candidate| is_it(candidate) || !may_precede(candidate)).is_some_and(is_it)
    }

    pub(super) fn namespace(&mut self, statement: &Stmt, name: Option<&Name>, body: Option<&'a [Stmt]>) -> Result<()> {
        let name = name.map_or(&[][..], |name| &name.text);
        let fault = match self.layout.braced_namespaces.replace(body.is_some()) {
            Some(braced) if braced != body.is_some() => {
                Some("Cannot mix bracketed namespace declarations with unbracketed namespace declarations")
            }
            _ if self.layout.in_namespace_braces => Some("Namespace declarations cannot be nested"),
            None if !self.is_first_statement(statement, true) => Some(
                "Namespace declaration statement has to be the very first statement or after any declare call in the script",
            ),
            _ => None,
        };
        if let Some(fault) = fault {
            return fatal(fault, statement.pos);
        }
        if name.eq_ignore_ascii_case(b"namespace") {
            return fatal(message!("Cannot use '", name, "' as namespace name"), statement.pos);
        }
        self.names = Names::in_namespace(name);
        if let Some(body) = body {
            self.layout.in_namespace_braces = true;
            self.top_statements(body)?;
            self.layout.in_namespace_braces = false;
        }
        Ok(())
    }

    pub(super) fn directive(&mut self, statement: &Stmt, directive: &ConstItem, has_body: bool) -> Result<()> {
        let (name, value, pos) = (&directive.name.text, &directive.value.kind, statement.pos);
        if !matches!(value, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_)) {
            return fatal(message!("declare(", name, ") value must be a literal"), pos);
        }
        match &name.to_ascii_lowercase()[..] {
            b"strict_types" if !self.is_first_statement(statement, false) => {
                return fatal("strict_types declaration must be the very first statement in the script", pos);
            }
            b"strict_types" if has_body => return fatal("strict_types declaration must not use block mode", pos),
            b"strict_types" => match value {
                ExprKind::Int(flag @ (0 | 1)) => self.out.code.strict_types |= *flag == 1,
                _ => return fatal("strict_types declaration must have 0 or 1 as its value", pos),
            },
            b"encoding" if !self.is_first_statement(statement, false) => {
                return fatal("Encoding declaration pragma must be the very first statement in the script", pos);
            }
            b"encoding" => self.compile_warning(
                "declare(encoding=...) ignored because Zend multibyte feature is turned off by settings",
                pos.line,
            ),
            b"ticks" => {
                self.ticks = match value {
                    ExprKind::Int(count) => *count as u32,
                    ExprKind::Float(count) => *count as u32,
                    ExprKind::String(count) => String::from_utf8_lossy(count).trim().parse().unwrap_or(0),
                    _ => 0,
                }
            }
            _ => self.compile_warning(message!("Unsupported declare '", name, "'"), pos.line),
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn declare_constants(
        &mut self,
        attributes: &'a [AttributeGroup],
        items: &'a [ConstItem],
        pos: Pos,
    ) -> Result<()> {
        if !attributes.is_empty() && items.len() > 1 {
            return fatal("Cannot apply attributes to multiple constants at once", pos);
        }
        let (base, line) = (self.out.top, self.out.line);
        for ConstItem { name, value, .. } in items {
            check_constant_expression(value, Objects::Allowed, pos)?;
            if special_constant(&name.text).is_some() {
                return fatal(message!("Cannot redeclare constant '", name.text, "'"), name.pos);
            }
            let value = self.constant_expression(value)?;
            let value = self.materialize(value);
            let name = self.names.declare(UseKind::Const, name, name.pos)?;
            let name = self.out.string(&name);
            let attributes = self.attributes(attributes, &[Target::Constant], pos)?;
            let mut number = 0;
            if !attributes.is_empty() {
                self.out.code.constant_attributes.push(attributes);
                number = self.out.code.constant_attributes.len() as u32;
            }
            self.out.line = line;
            self.out.emit(Opcode::DeclareConst, name, value, Operand::Unused).extended = number;
            self.out.top = base;
        }
        Ok(())
    }
}
