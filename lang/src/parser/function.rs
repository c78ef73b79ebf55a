//! Functions, methods, closures and property hooks.

use super::expr::node;
use super::modifiers::Target;
use super::{Parsed, Parser, T};
use crate::ast::{
    AttributeGroup, ClosureUse, Expr, ExprKind, Function, FunctionBody, FunctionKind, Ident, Modifiers, Param,
};

fn starts_closure_use(kind: T) -> bool {
    matches!(kind, T::Variable | T::Ampersand | T::ReferenceAmpersand)
}

impl Parser<'_> {
    /// Whether the `function` here declares a name, and so is no closure.
    pub(super) fn at_function_declaration(&mut self) -> bool {
        self.at(T::Function) && {
            let name = if matches!(self.peek(1), T::Ampersand | T::ReferenceAmpersand) { 2 } else { 1 };
            matches!(self.peek(name), T::Identifier | T::Readonly)
        }
    }

    pub(super) fn closure(&mut self) -> Parsed<Expr> {
        let attributes = self.attributes()?;
        self.closure_with(attributes)
    }

    pub(super) fn closure_with(&mut self, attributes: Vec<AttributeGroup>) -> Parsed<Expr> {
        let is_static = self.eat(T::Static);
        let kind = match self.token.kind {
            T::Function => FunctionKind::Closure,
            T::Fn => FunctionKind::Arrow,
            _ if is_static => return Err(self.unexpected(&[T::Function, T::Fn])),
            _ => return Err(self.unexpected(&[T::Function, T::Fn, T::Static, T::AttributeStart])),
        };
        let modifiers = if is_static { Modifiers::STATIC } else { Modifiers::NONE };
        let function = self.function(kind, modifiers, attributes)?;
        let pos = function.pos;
        Ok(node(ExprKind::Closure(function), pos))
    }

    /// Parses a function of any kind, from after its modifiers.
    pub(super) fn function(
        &mut self,
        kind: FunctionKind,
        modifiers: Modifiers,
        attributes: Vec<AttributeGroup>,
    ) -> Parsed<Box<Function>> {
        self.nested(|parser| {
            let mut function = parser.function_head(kind, modifiers, attributes)?;
            if function.has_param_list {
                function.params = parser.params()?;
            }
            if kind == FunctionKind::Closure && parser.eat(T::Use) {
                function.uses = parser.closure_uses()?;
            }
            if kind != FunctionKind::Hook {
                function.return_type = parser.return_type()?;
            }
            let outer_has_yield = std::mem::take(&mut parser.has_yield);
            parser.function_body(&mut function)?;
            function.is_generator = std::mem::replace(&mut parser.has_yield, outer_has_yield);
            Ok(function)
        })
    }

    /// Parses up to the parameters.
    #[inline(never)]
    fn function_head(
        &mut self,
        kind: FunctionKind,
        modifiers: Modifiers,
        attributes: Vec<AttributeGroup>,
    ) -> Parsed<Box<Function>> {
        let pos = self.pos();
        if kind != FunctionKind::Hook {
            self.advance();
        }
        let returns_ref = self.eat_ampersand();
        let name = match kind {
            FunctionKind::Function => self.any_ident(),
            FunctionKind::Method => self.member_name()?,
            FunctionKind::Hook => self.ident()?,
            FunctionKind::Closure | FunctionKind::Arrow => Ident { text: Box::default(), pos },
        };
        Ok(Box::new(Function {
            kind,
            name,
            modifiers,
            returns_ref,
            params: Vec::new(),
            has_param_list: kind != FunctionKind::Hook || self.at(T::LeftParen),
            uses: Vec::new(),
            return_type: None,
            body: FunctionBody::None,
            is_generator: false,
            attributes,
            doc_comment: self.take_doc_comment(),
            pos,
            end_line: pos.line,
        }))
    }

    fn function_body(&mut self, function: &mut Function) -> Parsed<()> {
        use FunctionKind::{Arrow, Hook, Method};
        let closing = match (function.kind, self.token.kind) {
            (Arrow, _) | (Hook, T::DoubleArrow) => {
                self.expect(T::DoubleArrow)?;
                function.body = FunctionBody::Expr(self.expr()?);
                (function.kind == Hook).then_some(T::Semicolon)
            }
            (Method | Hook, T::Semicolon) => Some(T::Semicolon),
            (kind, _) => {
                let listed: &[T] = match kind {
                    Hook => &[T::DoubleArrow, T::Semicolon, T::LeftBrace],
                    Method => &[T::Semicolon, T::LeftBrace],
                    _ => &[T::LeftBrace],
                };
                self.expect_listing(T::LeftBrace, listed)?;
                function.body = FunctionBody::Block(self.inner_statements()?);
                Some(T::RightBrace)
            }
        };
        function.end_line = self.token.end_line;
        if let Some(closing) = closing {
            self.expect_unlisted(closing)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn params(&mut self) -> Parsed<Vec<Param>> {
        self.expect(T::LeftParen)?;
        let mut params = Vec::new();
        while !self.at(T::RightParen) {
            params.push(self.param()?);
            if !self.eat(T::Comma) {
                break;
            }
        }
        self.expect(T::RightParen)?;
        Ok(params)
    }

    fn param(&mut self) -> Parsed<Param> {
        let start = self.pos();
        let attributes = self.attributes()?;
        let modifiers = self.modifiers(Target::Parameter)?;
        let ty = self.optional_type()?;
        let by_ref = self.eat(T::ReferenceAmpersand);
        let variadic = self.eat(T::Ellipsis);
        let name = self.variable_name()?;
        let doc_comment = self.take_doc_comment();
        let default = self.after(T::Assign, Self::expr)?;
        let hooks = self.hooks()?;
        let pos = start.on_line_of(ty.as_ref().map_or(name.pos, |ty| ty.pos()));
        Ok(Param { name, ty, default, by_ref, variadic, modifiers, hooks, attributes, doc_comment, pos })
    }

    #[inline(never)]
    fn closure_uses(&mut self) -> Parsed<Vec<ClosureUse>> {
        self.expect(T::LeftParen)?;
        if !starts_closure_use(self.token.kind) {
            return Err(self.unexpected(&[T::Variable, T::ReferenceAmpersand, T::Ampersand]));
        }
        let uses = self.comma_list(starts_closure_use, |parser| {
            let by_ref = parser.eat_ampersand();
            Ok(ClosureUse { name: parser.variable_name()?, by_ref })
        })?;
        self.expect(T::RightParen)?;
        Ok(uses)
    }

    /// Parses `{ get; set { .. } }`, if it is there.
    #[inline(never)]
    pub(super) fn hooks(&mut self) -> Parsed<Option<Vec<Function>>> {
        self.after(T::LeftBrace, |parser| {
            let mut hooks = Vec::new();
            while !parser.eat(T::RightBrace) {
                let attributes = parser.attributes()?;
                let modifiers = parser.modifiers(Target::Hook)?;
                hooks.push(*parser.nested(|parser| parser.function(FunctionKind::Hook, modifiers, attributes))?);
            }
            Ok(hooks)
        })
    }
}
