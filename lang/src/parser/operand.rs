//! What operators apply to: literals, and the expressions that start with a keyword.

use super::expr::{Level, node, starts_expr};
use super::postfix::Shape;
use super::{Parsed, Parser, T};
use crate::ast::{
    Arg, Args, ArrayItem, ArraySyntax, Callee, Expr, ExprKind, IncDecOp, IncludeKind, MagicConst, MatchArm, Name,
    NameKind, Pos,
};
use crate::lexer::literal;

pub(super) fn magic_const(kind: T) -> Option<MagicConst> {
    Some(match kind {
        T::MagicClass => MagicConst::Class,
        T::MagicDir => MagicConst::Dir,
        T::MagicFile => MagicConst::File,
        T::MagicFunction => MagicConst::Function,
        T::MagicLine => MagicConst::Line,
        T::MagicMethod => MagicConst::Method,
        T::MagicNamespace => MagicConst::Namespace,
        T::MagicProperty => MagicConst::Property,
        T::MagicTrait => MagicConst::Trait,
        _ => return None,
    })
}

/// A call of the global function that a keyword stands for.
fn keyword_call(name: &[u8], args: Box<Args>, pos: Pos) -> Expr {
    let callee = Box::new(Callee::Name(Name { text: name.into(), kind: NameKind::FullyQualified, pos }));
    node(ExprKind::Call { callee, args }, pos)
}

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Parsed<Expr> {
        // Called through a pointer, so that a level of nesting pays only for the frame of the form that it has.
        let parse: fn(&mut Self) -> Parsed<Expr> = match self.token.kind {
            T::Integer | T::HugeInteger | T::Float => Self::number,
            T::HeredocStart => Self::heredoc,
            T::Backtick => Self::shell_exec,
            T::Increment | T::Decrement => Self::pre_inc_dec,
            T::List => Self::list_assignment,
            T::Clone => Self::clone_expr,
            T::Exit => Self::exit,
            T::Isset => Self::isset,
            T::Empty | T::Eval => Self::empty_or_eval,
            T::Yield => Self::yield_expr,
            T::Match => Self::match_expr,
            T::AttributeStart | T::Function | T::Fn => Self::closure,
            T::Static => match self.peek(1) {
                T::Function | T::Fn => Self::closure,
                _ => Self::chain_operand,
            },
            _ => Self::chain_operand,
        };
        parse(self)
    }

    fn chain_operand(&mut self) -> Parsed<Expr> {
        let (head, shape) = self.chain_head()?;
        self.finish_operand(head, shape)
    }

    #[inline(never)]
    fn finish_operand(&mut self, mut expr: Expr, mut shape: Shape) -> Parsed<Expr> {
        while self.continues_chain(shape) {
            (expr, shape) = self.chain_step(expr)?;
        }
        match shape {
            Shape::Variable => self.assignment(expr),
            Shape::ShortArray if self.at(T::Assign) => self.assignment(expr),
            _ => Ok(expr),
        }
    }

    fn number(&mut self) -> Parsed<Expr> {
        let pos = self.pos();
        let token = self.advance();
        let kind = match token.kind {
            T::Float => ExprKind::Float(literal::float(self.text(token))),
            _ => literal::integer(self.text(token)).map_or_else(ExprKind::Float, ExprKind::Int),
        };
        Ok(node(kind, pos))
    }

    fn pre_inc_dec(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        let op = if self.advance().kind == T::Increment { IncDecOp::PreInc } else { IncDecOp::PreDec };
        let target = Box::new(self.variable()?);
        let pos = start.on_line_of(target.pos);
        Ok(node(ExprKind::IncDec { op, target }, pos))
    }

    fn list_assignment(&mut self) -> Parsed<Expr> {
        let list = self.array()?;
        if self.at(T::Assign) { self.assignment(list) } else { Err(self.unexpected(&[T::Assign])) }
    }

    /// Parses `[..]`, `array(..)` or `list(..)`.
    #[inline(never)]
    pub(super) fn array(&mut self) -> Parsed<Expr> {
        let mut pos = self.pos();
        let (syntax, closing) = match self.advance().kind {
            T::Array => (ArraySyntax::Long, T::RightParen),
            T::List => (ArraySyntax::List, T::RightParen),
            _ => (ArraySyntax::Short, T::RightBracket),
        };
        if syntax != ArraySyntax::Short {
            self.expect(T::LeftParen)?;
        }
        pos.line = self.token.line;
        let mut items = self.separated(T::Comma, Self::array_item)?;
        self.expect(closing)?;
        items.pop_if(|last| last.is_none());
        items.shrink_to_fit();
        if let Some(Some(first)) = items.first() {
            pos.line = first.value.pos.line;
        }
        Ok(node(ExprKind::Array { items, syntax }, pos))
    }

    fn array_item(&mut self) -> Parsed<Option<ArrayItem>> {
        if self.eat(T::Ellipsis) {
            return Ok(Some(ArrayItem { key: None, value: self.expr()?, by_ref: false, spread: true }));
        }
        if !starts_expr(self.token.kind) && !self.at_ampersand() {
            return Ok(None);
        }
        let mut key = None;
        loop {
            let by_ref = self.eat_ampersand();
            let value = match self.token.kind {
                _ if by_ref => self.variable_before(&[T::Comma, T::RightBracket, T::RightParen]),
                T::List => self.inner_list(),
                _ => self.expr(),
            }?;
            let is_list =
                !value.parenthesized && matches!(value.kind, ExprKind::Array { syntax: ArraySyntax::List, .. });
            if key.is_some() || by_ref || is_list || !self.eat(T::DoubleArrow) {
                return Ok(Some(ArrayItem { key, value, by_ref, spread: false }));
            }
            key = Some(Box::new(value));
        }
    }

    /// Parses an element that starts with `list`, which needs no `=` there.
    #[inline(never)]
    fn inner_list(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let list = parser.array()?;
            if !parser.at(T::Assign) {
                return Ok(list);
            }
            let assignment = parser.assignment(list)?;
            parser.operators(assignment, Level::Lowest)
        })
    }

    /// After `clone (`, one plain expression starts an operand, as in `clone ($a)->b`. All else is an argument list.
    fn clone_expr(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        self.advance();
        let parenthesis = self.pos();
        let operand = if self.eat(T::LeftParen) {
            if !starts_expr(self.token.kind) || self.at_argument_name() {
                return self.clone_call(None, start);
            }
            let mut first = self.expr()?;
            if self.eat(T::Comma) {
                return self.clone_call(Some(first), start);
            }
            self.expect_unlisted(T::RightParen)?;
            (first.parenthesized, first.pos.offset) = (true, parenthesis.offset);
            self.finish_operand(first, Shape::Value)?
        } else {
            self.expr_at(Level::Clone)?
        };
        let pos = start.on_line_of(operand.pos);
        Ok(node(ExprKind::Clone(Box::new(operand)), pos))
    }

    #[inline(never)]
    fn clone_call(&mut self, first: Option<Expr>, start: Pos) -> Parsed<Expr> {
        let args = self.remaining_arguments(first.map(|value| Arg { name: None, value, spread: false }))?;
        let pos = start.on_line_of(self.pos());
        self.expect(T::RightParen)?;
        Ok(keyword_call(b"clone", args, pos))
    }

    fn exit(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        self.advance();
        let has_arguments = self.eat(T::LeftParen);
        let args = if has_arguments { self.remaining_arguments(None)? } else { Box::default() };
        let pos = start.on_line_of(self.pos());
        if has_arguments {
            self.expect(T::RightParen)?;
        }
        Ok(keyword_call(b"exit", args, pos))
    }

    fn isset(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        self.advance();
        self.expect(T::LeftParen)?;
        let operands = self.comma_list(starts_expr, Self::expr)?;
        self.expect(T::RightParen)?;
        let pos = start.on_line_of(operands[0].pos);
        Ok(node(ExprKind::Isset(operands), pos))
    }

    fn empty_or_eval(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        let keyword = self.advance().kind;
        let operand = self.expr_in_parens()?;
        let pos = start.on_line_of(operand.pos);
        let kind = match keyword {
            T::Empty => ExprKind::Empty(operand),
            _ => ExprKind::Include { kind: IncludeKind::Eval, operand },
        };
        Ok(node(kind, pos))
    }

    fn yield_expr(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        self.advance();
        self.has_yield = true;
        let (mut key, mut value) = (None, None);
        if starts_expr(self.token.kind) {
            value = Some(self.boxed_expr_at(Level::Assignment)?);
            if self.eat(T::DoubleArrow) {
                key = value.replace(self.boxed_expr_at(Level::Assignment)?);
            }
        }
        let pos = start.on_line_of(value.as_ref().map_or(self.pos(), |value| value.pos));
        Ok(node(ExprKind::Yield { key, value }, pos))
    }

    fn match_expr(&mut self) -> Parsed<Expr> {
        let starts_arm = |kind| kind == T::Default || starts_expr(kind);
        let start = self.pos();
        self.advance();
        let subject = self.expr_in_parens()?;
        self.expect(T::LeftBrace)?;
        let arms = if starts_arm(self.token.kind) { self.comma_list(starts_arm, Self::match_arm)? } else { Vec::new() };
        self.expect(T::RightBrace)?;
        let pos = start.on_line_of(subject.pos);
        Ok(node(ExprKind::Match { subject, arms }, pos))
    }

    fn match_arm(&mut self) -> Parsed<MatchArm> {
        let start = self.pos();
        let conditions = if self.eat(T::Default) {
            self.eat(T::Comma);
            Vec::new()
        } else {
            self.comma_list(starts_expr, Self::expr)?
        };
        self.expect(T::DoubleArrow)?;
        let body = self.expr()?;
        let pos = start.on_line_of(conditions.first().unwrap_or(&body).pos);
        Ok(MatchArm { conditions, body, pos })
    }
}
