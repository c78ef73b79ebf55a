//! Chains: a head such as `$a`, `A::b` or `(..)`, then any number of `[..]`, `->b`, `::c` and `(..)`.

use super::expr::{node, starts_expr};
use super::names::{is_class_name, is_member_name};
use super::operand::magic_const;
use super::{Parsed, Parser, T};
use crate::ast::{Arg, Args, Callee, ClassRef, Expr, ExprKind, Ident, Pos};
use crate::error::{CompileError, ErrorKind};

/// What the grammar lets follow a chain.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Any step, or an assignment. Calls count, though the compiler refuses to assign to them.
    Variable,
    /// Any step, or `=`.
    ShortArray,
    /// Any step.
    Value,
    /// Only `[` and `->`.
    Constant,
    /// Nothing: `new A` without arguments.
    Closed,
}

pub(super) fn name_string(name: Ident) -> Box<Expr> {
    Box::new(node(ExprKind::String(name.text), name.pos))
}

fn starts_argument(kind: T) -> bool {
    starts_expr(kind) || is_member_name(kind) || kind == T::Ellipsis
}

impl Parser<'_> {
    /// Parses a chain where the grammar wants something to write to.
    pub(super) fn variable(&mut self) -> Parsed<Expr> {
        self.variable_or(Shape::Variable)
    }

    /// Parses a variable, or a chain of the `other` shape.
    #[inline(never)]
    pub(super) fn variable_or(&mut self, other: Shape) -> Parsed<Expr> {
        self.nested(|parser| {
            let (mut expr, mut shape) = parser.chain_head()?;
            while parser.continues_chain(shape) {
                (expr, shape) = parser.chain_step(expr)?;
            }
            match shape {
                _ if shape == Shape::Variable || shape == other => Ok(expr),
                Shape::Closed => Err(parser.unexpected(&[T::LeftParen])),
                _ => Err(parser.unexpected_after_variable()),
            }
        })
    }

    /// The error where a variable had to end or go on.
    pub(super) fn unexpected_after_variable(&self) -> Box<CompileError> {
        self.unexpected(&[T::Arrow, T::NullsafeArrow, T::LeftBracket])
    }

    /// Parses a variable that one of `followers` must come after.
    pub(super) fn variable_before(&mut self, followers: &[T]) -> Parsed<Expr> {
        let variable = self.variable()?;
        if followers.contains(&self.token.kind) { Ok(variable) } else { Err(self.unexpected_after_variable()) }
    }

    pub(super) fn chain_head(&mut self) -> Parsed<(Expr, Shape)> {
        let (parse, shape): (fn(&mut Self) -> Parsed<Expr>, _) = match self.token.kind {
            T::Variable | T::Dollar => (Self::simple_variable, Shape::Variable),
            T::LeftParen => (Self::parenthesized, Shape::Value),
            T::LeftBracket => (Self::array, Shape::ShortArray),
            T::Array => (Self::array, Shape::Value),
            T::QuotedString => (Self::quoted_string, Shape::Value),
            T::DoubleQuote => (Self::interpolated_string, Shape::Value),
            T::New => return self.instantiation(),
            _ => return self.named_head(),
        };
        parse(self).map(|head| (head, shape))
    }

    fn parenthesized(&mut self) -> Parsed<Expr> {
        let offset = self.advance().start;
        let mut expr = self.expr_before(T::RightParen)?;
        (expr.parenthesized, expr.pos.offset) = (true, offset);
        Ok(expr)
    }

    /// Parses a constant, a call of a named function or a member of a named class.
    #[inline(never)]
    fn named_head(&mut self) -> Parsed<(Expr, Shape)> {
        let (kind, pos) = (self.token.kind, self.pos());
        if let Some(constant) = magic_const(kind) {
            self.advance();
            return Ok((node(ExprKind::MagicConst(constant), pos), Shape::Constant));
        }
        if !is_class_name(kind) && kind != T::Readonly {
            return Err(self.unexpected(&[]));
        }
        let name = self.any_name();
        match (kind, self.token.kind) {
            (T::Readonly, next) if next != T::LeftParen => Err(self.unexpected(&[T::LeftParen])),
            (_, T::DoubleColon) => self.static_member(Box::new(ClassRef::Name(name)), pos),
            (T::Static, _) => Err(self.unexpected(&[T::DoubleColon])),
            (_, T::LeftParen) => {
                let callee = Box::new(Callee::Name(name));
                Ok((node(ExprKind::Call { callee, args: self.arguments()? }, pos), Shape::Variable))
            }
            _ => Ok((node(ExprKind::Const(name), pos), Shape::Constant)),
        }
    }

    /// Parses `$a`, `$$a` or `${..}`.
    pub(super) fn simple_variable(&mut self) -> Parsed<Expr> {
        let start = self.pos();
        if self.at(T::Variable) {
            return Ok(node(ExprKind::Var(self.variable_name()?.text), start));
        }
        self.expect_listing(T::Dollar, &[T::Variable, T::Dollar])?;
        let name = self.computed_name(&[T::Variable, T::LeftBrace, T::Dollar])?;
        let pos = start.on_line_of(name.pos);
        Ok(node(ExprKind::VarVar(name), pos))
    }

    /// Parses a name given as a variable or as `{..}`.
    fn computed_name(&mut self, listed: &[T]) -> Parsed<Box<Expr>> {
        match self.token.kind {
            T::Variable | T::Dollar => self.nested(Self::simple_variable),
            _ => self.expect_listing(T::LeftBrace, listed).and_then(|_| self.expr_before(T::RightBrace)),
        }
        .map(Box::new)
    }

    pub(super) fn continues_chain(&self, shape: Shape) -> bool {
        match self.token.kind {
            T::LeftBracket | T::Arrow | T::NullsafeArrow => shape != Shape::Closed,
            T::DoubleColon | T::LeftParen => !matches!(shape, Shape::Closed | Shape::Constant),
            _ => false,
        }
    }

    #[inline(never)]
    pub(super) fn chain_step(&mut self, base: Expr) -> Parsed<(Expr, Shape)> {
        self.deepen()?;
        let mut pos = base.pos;
        let kind = match self.token.kind {
            T::DoubleColon => return self.static_member(Box::new(ClassRef::Expr(base)), pos),
            T::LeftBracket => self.index(Box::new(base))?,
            T::LeftParen => {
                pos.line = self.token.line;
                ExprKind::Call { callee: Box::new(Callee::Expr(base)), args: self.arguments()? }
            }
            _ => match self.property(Box::new(base))? {
                ExprKind::Prop { object, name, nullsafe } if self.at(T::LeftParen) => {
                    ExprKind::MethodCall { object, name, args: self.arguments()?, nullsafe }
                }
                property => property,
            },
        };
        Ok((node(kind, pos), Shape::Variable))
    }

    fn index(&mut self, base: Box<Expr>) -> Parsed<ExprKind> {
        self.advance();
        let index = self.optional_expr()?.map(Box::new);
        self.expect(T::RightBracket)?;
        Ok(ExprKind::Index { base, index })
    }

    pub(super) fn property(&mut self, object: Box<Expr>) -> Parsed<ExprKind> {
        let nullsafe = self.advance().kind == T::NullsafeArrow;
        let name = match self.token.kind {
            T::Identifier => name_string(self.any_ident()),
            _ => self.computed_name(&[T::Identifier, T::Variable, T::LeftBrace, T::Dollar])?,
        };
        Ok(ExprKind::Prop { object, name, nullsafe })
    }

    /// Parses `::` and what follows it.
    #[inline(never)]
    fn static_member(&mut self, class: Box<ClassRef>, pos: Pos) -> Parsed<(Expr, Shape)> {
        self.advance();
        let first = self.token.kind;
        let name = match first {
            T::Variable | T::Dollar | T::LeftBrace => self.computed_name(&[])?,
            _ => name_string(self.member_name()?),
        };
        let (kind, shape) = match first {
            _ if self.at(T::LeftParen) => {
                (ExprKind::StaticCall { class, name, args: self.arguments()? }, Shape::Variable)
            }
            T::Variable | T::Dollar => (static_property(class, *name), Shape::Variable),
            T::Class => (ExprKind::ClassName(class), Shape::Value),
            _ => (ExprKind::ClassConst { class, name }, Shape::Value),
        };
        Ok((node(kind, pos), shape))
    }

    #[inline(never)]
    fn instantiation(&mut self) -> Parsed<(Expr, Shape)> {
        let start = self.pos();
        self.advance();
        if !is_class_name(self.token.kind) && !matches!(self.token.kind, T::Variable | T::Dollar | T::LeftParen) {
            return Ok((self.nested(|parser| parser.anonymous_class(start))?, Shape::Value));
        }
        let class = self.class_reference()?;
        let pos = start.on_line_of(match &*class {
            ClassRef::Name(name) => name.pos,
            ClassRef::Expr(expr) => expr.pos,
        });
        let (args, shape) =
            if self.at(T::LeftParen) { (self.arguments()?, Shape::Value) } else { (Box::default(), Shape::Closed) };
        Ok((node(ExprKind::New { class, args }, pos), shape))
    }

    /// Parses the class after `new` or `instanceof`: a name, `(..)`, or a chain without calls and constants.
    #[inline(never)]
    pub(super) fn class_reference(&mut self) -> Parsed<Box<ClassRef>> {
        self.nested(|parser| {
            let pos = parser.pos();
            let mut class = match parser.token.kind {
                T::LeftParen => return Ok(Box::new(ClassRef::Expr(parser.parenthesized()?))),
                T::Variable | T::Dollar => ClassRef::Expr(parser.simple_variable()?),
                _ => ClassRef::Name(parser.class_name()?),
            };
            loop {
                let kind = match (parser.token.kind, class) {
                    (T::DoubleColon, class) => {
                        parser.advance();
                        static_property(Box::new(class), parser.simple_variable()?)
                    }
                    (T::LeftBracket, ClassRef::Expr(base)) => parser.index(Box::new(base))?,
                    (T::Arrow | T::NullsafeArrow, ClassRef::Expr(object)) => parser.property(Box::new(object))?,
                    (_, class) => return Ok(Box::new(class)),
                };
                parser.deepen()?;
                class = ClassRef::Expr(node(kind, pos));
            }
        })
    }

    /// Parses `(..)`, at whose `(` the parser must be.
    #[inline(never)]
    pub(super) fn arguments(&mut self) -> Parsed<Box<Args>> {
        self.advance();
        let args = self.remaining_arguments(None)?;
        self.expect(T::RightParen)?;
        Ok(args)
    }

    /// Parses up to the `)`, from after the `(` or after a `first` argument and its comma.
    pub(super) fn remaining_arguments(&mut self, first: Option<Arg>) -> Parsed<Box<Args>> {
        let mut args = Box::new(Args { list: first.into_iter().collect(), first_class_callable: false });
        if args.list.is_empty() && self.at(T::Ellipsis) && self.peek(1) == T::RightParen {
            self.advance();
            args.first_class_callable = true;
        } else if starts_argument(self.token.kind) {
            let rest = self.comma_list(starts_argument, Self::argument)?;
            args.list.reserve_exact(rest.len());
            args.list.extend(rest);
        } else if args.list.is_empty() && !self.at(T::RightParen) {
            return Err(self.unexpected(&[]));
        }
        Ok(args)
    }

    pub(super) fn at_argument_name(&mut self) -> bool {
        is_member_name(self.token.kind) && (!starts_expr(self.token.kind) || self.peek(1) == T::Colon)
    }

    fn argument(&mut self) -> Parsed<Arg> {
        let mut name = None;
        // PHP's table also takes an identifier before `as` for a name.
        if self.at_argument_name() || self.at(T::Identifier) && self.peek(1) == T::As {
            name = Some(self.member_name()?);
            self.expect(T::Colon)?;
        } else if self.token.kind.is_keyword() && !matches!(self.token.kind, T::Function | T::Fn) {
            return self.keyword_argument();
        }
        let spread = name.is_none() && self.eat(T::Ellipsis);
        Ok(Arg { name, value: self.expr()?, spread })
    }

    /// Parses an argument that starts with a keyword. If nothing can follow from that, PHP takes it for a name.
    #[inline(never)]
    fn keyword_argument(&mut self) -> Parsed<Arg> {
        let second = self.peek_token(1);
        match self.expr() {
            Ok(value) => Ok(Arg { name: None, value, spread: false }),
            Err(error) if self.token == second && error.kind == ErrorKind::Parse => Err(self.unexpected(&[T::Colon])),
            Err(error) => Err(error),
        }
    }
}

/// `A::$b` is not a use of the variable `$b`: one `$` comes off.
fn static_property(class: Box<ClassRef>, variable: Expr) -> ExprKind {
    let name = match variable.kind {
        ExprKind::Var(text) => name_string(Ident { text, pos: variable.pos }),
        ExprKind::VarVar(name) => name,
        _ => unreachable!("a simple variable is a Var or a VarVar"),
    };
    ExprKind::StaticProp { class, name }
}
