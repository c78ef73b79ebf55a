//! Statements that hold no others, declarations, and the choice among all statements.

use super::expr::{Level, starts_expr, starts_variable};
use super::{Parsed, Parser, T};
use crate::ast::{
    AttributeGroup, Bytes, Expr, FunctionKind, Modifiers, Name, NameKind, Pos, StaticVar, Stmt, StmtKind, UseItem,
    UseKind,
};

/// Where a statement stands, which decides what it may declare.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// In a file or a namespace: anything.
    Top,
    /// In a block: functions and classes.
    Inner,
    /// As the body of an `if` or a loop, without braces: nothing.
    Bare,
}

/// A statement, and the position of the child that gives it its line.
pub(super) type Located = Parsed<(StmtKind, Pos)>;

fn starts_statement(kind: T, place: Place) -> bool {
    use T::*;
    starts_expr(kind)
        || matches!(kind, LeftBrace | Semicolon | InlineHtml | VoidCast | Echo | Global | Unset | Declare)
        || matches!(kind, If | While | Do | For | Foreach | Switch | Try | Break | Continue | Return | Goto)
        || matches!(kind, Class | Interface | Trait | Enum | Abstract | Final | HaltCompiler)
        || matches!(kind, Namespace | Use | Const) && place == Place::Top
}

fn use_kind(kind: T) -> Option<UseKind> {
    match kind {
        T::Function => Some(UseKind::Function),
        T::Const => Some(UseKind::Const),
        _ => None,
    }
}

impl Parser<'_> {
    /// Parses statements up to the first token that starts none.
    pub(super) fn statements(&mut self, place: Place) -> Parsed<Vec<Stmt>> {
        let mut stmts = Vec::new();
        while starts_statement(self.token.kind, place) {
            stmts.push(self.statement(place)?);
        }
        stmts.shrink_to_fit();
        Ok(stmts)
    }

    pub(super) fn inner_statements(&mut self) -> Parsed<Vec<Stmt>> {
        self.statements(Place::Inner)
    }

    /// Parses `{ .. }`.
    pub(super) fn block(&mut self) -> Parsed<Vec<Stmt>> {
        self.expect(T::LeftBrace)?;
        let stmts = self.inner_statements()?;
        self.expect_unlisted(T::RightBrace)?;
        Ok(stmts)
    }

    pub(super) fn statement(&mut self, place: Place) -> Parsed<Stmt> {
        let start = self.pos();
        let (kind, first_child) = self.nested(|parser| match parser.statement_form(place) {
            Some(parse) => parse(parser),
            None => parser.declaration_or_expression(place),
        })?;
        Ok(Stmt { kind, pos: start.on_line_of(first_child) })
    }

    /// Chooses the function for a statement that its first tokens identify. Calling it through a pointer keeps the
    /// locals of all the other forms out of a recursive frame.
    fn statement_form(&mut self, place: Place) -> Option<fn(&mut Self) -> Located> {
        let kind = self.token.kind;
        Some(match kind {
            T::LeftBrace => |parser| {
                let pos = parser.pos();
                Ok((StmtKind::Block(parser.block()?), pos))
            },
            T::Semicolon => |parser| {
                let pos = parser.pos();
                parser.advance();
                Ok((StmtKind::Nop, pos))
            },
            T::InlineHtml => |parser| {
                let html = parser.any_ident();
                Ok((StmtKind::InlineHtml(html.text), html.pos))
            },
            T::If => Self::if_statement,
            T::While => Self::while_statement,
            T::Do => Self::do_statement,
            T::For => Self::for_statement,
            T::Foreach => Self::foreach_statement,
            T::Switch => Self::switch_statement,
            T::Try => Self::try_statement,
            T::Declare => Self::declare_statement,
            T::Break | T::Continue | T::Return => Self::jump,
            T::Goto => Self::goto,
            T::Identifier if self.peek(1) == T::Colon => Self::label,
            T::Echo => Self::echo,
            T::Global => Self::global,
            T::Static if self.peek(1) == T::Variable => Self::static_variables,
            T::Unset => Self::unset,
            T::Namespace if place == Place::Top => Self::namespace,
            T::Use if place == Place::Top => Self::imports,
            T::HaltCompiler if place == Place::Top => Self::halt_compiler,
            T::HaltCompiler if place == Place::Inner => |parser| {
                parser.halt_compiler_call()?;
                Err(parser.fatal("__HALT_COMPILER() can only be used from the outermost scope"))
            },
            _ => return None,
        })
    }

    #[inline(never)]
    fn declaration_or_expression(&mut self, place: Place) -> Located {
        let attributes = self.attributes()?;
        if place != Place::Bare && self.at_function_declaration() {
            let function = self.function(FunctionKind::Function, Modifiers::NONE, attributes)?;
            let pos = function.pos;
            return Ok((StmtKind::Function(function), pos));
        }
        if place != Place::Bare && (self.at_class_declaration() || self.at(T::Readonly) && !attributes.is_empty()) {
            let class = self.class_declaration(attributes)?;
            let pos = class.pos;
            return Ok((StmtKind::Class(class), pos));
        }
        if place == Place::Top && self.eat(T::Const) {
            return self.global_constants(attributes);
        }
        let expr = if attributes.is_empty() { self.discarded_expr() } else { self.attributed_expr(attributes, place) }?;
        self.expect_unlisted(T::Semicolon)?;
        let pos = expr.pos;
        Ok((StmtKind::Expr(expr), pos))
    }

    #[inline(never)]
    fn attributed_expr(&mut self, attributes: Vec<AttributeGroup>, place: Place) -> Parsed<Expr> {
        if place != Place::Bare && !matches!(self.token.kind, T::Function | T::Fn | T::Static) {
            return Err(self.unexpected(&[]));
        }
        self.nested(|parser| {
            let closure = parser.closure_with(attributes)?;
            parser.operators(closure, Level::Lowest)
        })
    }

    #[inline(never)]
    fn global_constants(&mut self, attributes: Vec<AttributeGroup>) -> Located {
        let pos = self.pos();
        let items = self.list_to_semicolon(|parser| parser.const_item(Self::ident))?;
        Ok((StmtKind::Const { attributes, items }, pos))
    }

    fn jump(&mut self) -> Located {
        let keyword = self.advance().kind;
        let operand = self.optional_expr()?;
        let pos = operand.as_ref().map_or(self.pos(), |operand| operand.pos);
        self.expect(T::Semicolon)?;
        let kind = match keyword {
            T::Break => StmtKind::Break(operand),
            T::Continue => StmtKind::Continue(operand),
            _ => StmtKind::Return(operand),
        };
        Ok((kind, pos))
    }

    fn goto(&mut self) -> Located {
        self.advance();
        let (pos, label) = (self.pos(), self.ident()?);
        self.expect(T::Semicolon)?;
        Ok((StmtKind::Goto(label), pos))
    }

    fn label(&mut self) -> Located {
        let (pos, label) = (self.pos(), self.any_ident());
        self.advance();
        Ok((StmtKind::Label(label), pos))
    }

    fn echo(&mut self) -> Located {
        self.advance();
        let values = self.list_to_semicolon(Self::expr)?;
        let pos = values[0].pos;
        Ok((StmtKind::Echo(values), pos))
    }

    fn global(&mut self) -> Located {
        self.advance();
        let pos = self.pos();
        Ok((StmtKind::Global(self.list_to_semicolon(|parser| parser.nested(Self::simple_variable))?), pos))
    }

    fn static_variables(&mut self) -> Located {
        self.advance();
        let pos = self.pos();
        let variables = self.list_to_semicolon(|parser| {
            Ok(StaticVar { name: parser.variable_name()?, initial: parser.after(T::Assign, Self::expr)? })
        })?;
        Ok((StmtKind::Static(variables), pos))
    }

    fn unset(&mut self) -> Located {
        self.advance();
        self.expect(T::LeftParen)?;
        let targets = self.comma_list(starts_variable, |parser| parser.variable_before(&[T::Comma, T::RightParen]))?;
        self.expect(T::RightParen)?;
        self.expect(T::Semicolon)?;
        let pos = targets[0].pos;
        Ok((StmtKind::Unset(targets), pos))
    }

    /// Parses `__halt_compiler()` and stops at the `;`.
    fn halt_compiler_call(&mut self) -> Parsed<()> {
        self.advance();
        self.expect(T::LeftParen)?;
        self.expect(T::RightParen)?;
        if self.at(T::Semicolon) { Ok(()) } else { Err(self.unexpected(&[T::Semicolon])) }
    }

    fn halt_compiler(&mut self) -> Located {
        self.halt_compiler_call()?;
        self.lexer.stop();
        let pos = self.pos();
        Ok((StmtKind::HaltCompiler { data_offset: self.advance().end as usize }, pos))
    }

    fn namespace(&mut self) -> Located {
        self.advance();
        let pos = self.pos();
        let name = match self.token.kind {
            T::QualifiedName => Some(self.any_name()),
            kind if super::names::is_member_name(kind) => {
                Some(Name { text: self.member_name()?.text, kind: NameKind::Unqualified, pos })
            }
            _ => None,
        };
        self.doc_comment = None;
        let mut body = None;
        if name.is_none() || !self.eat(T::Semicolon) {
            self.expect(T::LeftBrace)?;
            body = Some(self.statements(Place::Top)?);
            self.expect_unlisted(T::RightBrace)?;
        }
        Ok((StmtKind::Namespace { name: name.map(Box::new), body }, pos))
    }

    fn imports(&mut self) -> Located {
        const NAMES: &[T] = &[T::Identifier, T::FullyQualifiedName, T::QualifiedName];
        self.advance();
        let kind = use_kind(self.token.kind).inspect(|_| _ = self.advance());
        let pos = self.pos();
        if kind.is_none() && !NAMES.contains(&self.token.kind) {
            return Err(self.unexpected(&[]));
        }
        let items = if NAMES.contains(&self.token.kind) && self.peek(1) == T::Backslash {
            self.import_group(kind)?
        } else {
            self.list_to_semicolon(|parser| parser.import(kind.unwrap_or(UseKind::Class), b"", NAMES))?
        };
        Ok((StmtKind::Use(items), pos))
    }

    /// Parses `A\{B, function c};`. Items may give their own kind only if the group has none.
    fn import_group(&mut self, group_kind: Option<UseKind>) -> Parsed<Vec<UseItem>> {
        const NAMES: &[T] = &[T::Identifier, T::QualifiedName];
        let prefix = [&self.any_name().text, &b"\\"[..]].concat();
        self.advance();
        self.expect(T::LeftBrace)?;
        let starts_item: fn(T) -> bool = match group_kind {
            Some(_) => |kind| NAMES.contains(&kind),
            None => |kind| NAMES.contains(&kind) || use_kind(kind).is_some(),
        };
        if group_kind.is_none() && !starts_item(self.token.kind) {
            return Err(self.unexpected(&[T::Identifier, T::QualifiedName, T::Function, T::Const]));
        }
        let items = self.comma_list(starts_item, |parser| {
            let kind = group_kind.or_else(|| use_kind(parser.token.kind).inspect(|_| _ = parser.advance()));
            parser.import(kind.unwrap_or(UseKind::Class), &prefix, NAMES)
        })?;
        self.expect(T::RightBrace)?;
        self.expect(T::Semicolon)?;
        Ok(items)
    }

    fn import(&mut self, kind: UseKind, prefix: &[u8], names: &[T]) -> Parsed<UseItem> {
        if !names.contains(&self.token.kind) {
            return Err(self.unexpected(names));
        }
        let Name { text, pos, .. } = self.any_name();
        let name = Bytes::from([prefix, &text].concat());
        Ok(UseItem { kind, name, alias: self.after(T::As, Self::ident)?, pos })
    }
}
