//! Operators and their precedence.

use super::names::is_class_name;
use super::operand::magic_const;
use super::{Parsed, Parser, T};
use crate::ast::{BinaryOp, CastType, Expr, ExprKind, IncDecOp, IncludeKind, Pos, UnaryOp};

/// From loosest to tightest. An operand at some level takes only the operators that are tighter.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    /// Also the operand of `throw` and `include`, and the body of an arrow function.
    Lowest,
    Or,
    Xor,
    And,
    /// Also `print` and `yield`.
    Assignment,
    Ternary,
    Coalesce,
    BooleanOr,
    BooleanAnd,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Comparison,
    Pipe,
    Concat,
    Shift,
    Sum,
    Product,
    Not,
    InstanceOf,
    Unary,
    Power,
    Clone,
}

fn binary_operator(kind: T) -> Option<(BinaryOp, Level)> {
    use BinaryOp as Op;
    Some(match kind {
        T::Or => (Op::Or, Level::Or),
        T::Xor => (Op::Xor, Level::Xor),
        T::And => (Op::And, Level::And),
        T::BooleanOr => (Op::Or, Level::BooleanOr),
        T::BooleanAnd => (Op::And, Level::BooleanAnd),
        T::Bar => (Op::BitOr, Level::BitOr),
        T::Caret => (Op::BitXor, Level::BitXor),
        T::Ampersand | T::ReferenceAmpersand => (Op::BitAnd, Level::BitAnd),
        T::Equal => (Op::Equal, Level::Equality),
        T::NotEqual => (Op::NotEqual, Level::Equality),
        T::Identical => (Op::Identical, Level::Equality),
        T::NotIdentical => (Op::NotIdentical, Level::Equality),
        T::Spaceship => (Op::Spaceship, Level::Equality),
        T::Less => (Op::Less, Level::Comparison),
        T::LessOrEqual => (Op::LessOrEqual, Level::Comparison),
        T::Greater => (Op::Greater, Level::Comparison),
        T::GreaterOrEqual => (Op::GreaterOrEqual, Level::Comparison),
        T::Pipe => (Op::Pipe, Level::Pipe),
        T::Dot => (Op::Concat, Level::Concat),
        T::ShiftLeft => (Op::ShiftLeft, Level::Shift),
        T::ShiftRight => (Op::ShiftRight, Level::Shift),
        T::Plus => (Op::Add, Level::Sum),
        T::Minus => (Op::Sub, Level::Sum),
        T::Star => (Op::Mul, Level::Product),
        T::Slash => (Op::Div, Level::Product),
        T::Percent => (Op::Mod, Level::Product),
        T::Power => (Op::Pow, Level::Power),
        _ => return None,
    })
}

fn compound_assignment(kind: T) -> Option<BinaryOp> {
    Some(match kind {
        T::PlusAssign => BinaryOp::Add,
        T::MinusAssign => BinaryOp::Sub,
        T::StarAssign => BinaryOp::Mul,
        T::SlashAssign => BinaryOp::Div,
        T::PercentAssign => BinaryOp::Mod,
        T::PowerAssign => BinaryOp::Pow,
        T::DotAssign => BinaryOp::Concat,
        T::ShiftLeftAssign => BinaryOp::ShiftLeft,
        T::ShiftRightAssign => BinaryOp::ShiftRight,
        T::AmpersandAssign => BinaryOp::BitAnd,
        T::BarAssign => BinaryOp::BitOr,
        T::CaretAssign => BinaryOp::BitXor,
        _ => return None,
    })
}

/// An operator that is written before one operand.
#[derive(Clone, Copy)]
enum Prefix {
    Unary(UnaryOp),
    Cast(CastType),
    Include(IncludeKind),
    Print,
    Throw,
    YieldFrom,
}

fn prefix_operator(kind: T) -> Option<(Prefix, Level)> {
    Some(match kind {
        T::Bang => (Prefix::Unary(UnaryOp::Not), Level::Not),
        T::Plus => (Prefix::Unary(UnaryOp::Plus), Level::Unary),
        T::Minus => (Prefix::Unary(UnaryOp::Minus), Level::Unary),
        T::Tilde => (Prefix::Unary(UnaryOp::BitNot), Level::Unary),
        T::At => (Prefix::Unary(UnaryOp::Silence), Level::Unary),
        T::IntCast => (Prefix::Cast(CastType::Int), Level::Unary),
        T::FloatCast => (Prefix::Cast(CastType::Float), Level::Unary),
        T::StringCast => (Prefix::Cast(CastType::String), Level::Unary),
        T::BoolCast => (Prefix::Cast(CastType::Bool), Level::Unary),
        T::ArrayCast => (Prefix::Cast(CastType::Array), Level::Unary),
        T::ObjectCast => (Prefix::Cast(CastType::Object), Level::Unary),
        T::UnsetCast => (Prefix::Cast(CastType::Unset), Level::Unary),
        T::Include => (Prefix::Include(IncludeKind::Include), Level::Lowest),
        T::IncludeOnce => (Prefix::Include(IncludeKind::IncludeOnce), Level::Lowest),
        T::Require => (Prefix::Include(IncludeKind::Require), Level::Lowest),
        T::RequireOnce => (Prefix::Include(IncludeKind::RequireOnce), Level::Lowest),
        T::Print => (Prefix::Print, Level::Assignment),
        T::Throw => (Prefix::Throw, Level::Lowest),
        T::YieldFrom => (Prefix::YieldFrom, Level::Assignment),
        _ => return None,
    })
}

/// Whether the token can start something to assign to, such as the `"a"` of `"a"::$b`.
pub(super) fn starts_variable(kind: T) -> bool {
    use T::*;
    matches!(kind, Variable | Dollar | LeftParen | LeftBracket | Array | QuotedString | DoubleQuote | New | Readonly)
        || is_class_name(kind)
        || magic_const(kind).is_some()
}

pub(super) fn starts_expr(kind: T) -> bool {
    use T::*;
    starts_variable(kind)
        || matches!(
            kind,
            Integer | HugeInteger | Float | HeredocStart | Backtick | Increment | Decrement | AttributeStart
        )
        || matches!(kind, List | Clone | Exit | Isset | Empty | Eval | Yield | Match | Function | Fn)
        || prefix_operator(kind).is_some()
}

pub(super) fn node(kind: ExprKind, pos: Pos) -> Expr {
    Expr { kind, pos, parenthesized: false }
}

impl Pos {
    /// The position of a node that starts here, and takes its line from its first child.
    pub(super) fn on_line_of(self, child: Pos) -> Pos {
        Pos { line: child.line, offset: self.offset }
    }
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.expr_at(Level::Lowest)
    }

    pub(super) fn expr_at(&mut self, level: Level) -> Parsed<Expr> {
        self.nested(|parser| {
            let left = match prefix_operator(parser.token.kind) {
                Some((operator, level)) => parser.prefixed(operator, level),
                None => parser.operand(),
            }?;
            parser.operators(left, level)
        })
    }

    #[inline(never)]
    pub(super) fn boxed_expr_at(&mut self, level: Level) -> Parsed<Box<Expr>> {
        self.expr_at(level).map(Box::new)
    }

    pub(super) fn optional_expr(&mut self) -> Parsed<Option<Expr>> {
        starts_expr(self.token.kind).then(|| self.expr()).transpose()
    }

    /// Parses an expression whose value is discarded, which `(void)` may say.
    pub(super) fn discarded_expr(&mut self) -> Parsed<Expr> {
        match self.token.kind {
            T::VoidCast => self.nested(|parser| parser.prefixed(Prefix::Cast(CastType::Void), Level::Lowest)),
            _ => self.expr(),
        }
    }

    /// Parses an expression and the token after it.
    pub(super) fn expr_before(&mut self, closing: T) -> Parsed<Expr> {
        let expr = self.expr()?;
        self.expect_unlisted(closing)?;
        Ok(expr)
    }

    /// Parses the `(..)` that belongs to a keyword.
    #[inline(never)]
    pub(super) fn expr_in_parens(&mut self) -> Parsed<Box<Expr>> {
        self.expect(T::LeftParen)?;
        self.expr_before(T::RightParen).map(Box::new)
    }

    #[inline(never)]
    fn prefixed(&mut self, operator: Prefix, level: Level) -> Parsed<Expr> {
        let start = self.pos();
        self.advance();
        let operand = self.boxed_expr_at(level)?;
        let pos = start.on_line_of(operand.pos);
        let kind = match operator {
            Prefix::Unary(op) => ExprKind::Unary { op, operand },
            Prefix::Cast(to) => ExprKind::Cast { to, operand },
            Prefix::Include(kind) => ExprKind::Include { kind, operand },
            Prefix::Print => ExprKind::Print(operand),
            Prefix::Throw => ExprKind::Throw(operand),
            Prefix::YieldFrom => {
                self.has_yield = true;
                ExprKind::YieldFrom(operand)
            }
        };
        Ok(node(kind, pos))
    }

    /// Applies to `left` the infix operators that are tighter than `floor`.
    pub(super) fn operators(&mut self, mut left: Expr, floor: Level) -> Parsed<Expr> {
        loop {
            let level = match self.token.kind {
                T::Question => Level::Ternary,
                T::Coalesce => Level::Coalesce,
                T::InstanceOf => Level::InstanceOf,
                kind => binary_operator(kind).map_or(Level::Lowest, |(_, level)| level),
            };
            if level <= floor {
                return Ok(left);
            }
            self.deepen()?;
            let pos = left.pos;
            left = node(self.infix(Box::new(left), level)?, pos);
        }
    }

    #[inline(never)]
    fn infix(&mut self, left: Box<Expr>, level: Level) -> Parsed<ExprKind> {
        if self.eat(T::Question) {
            let then = if self.eat(T::Colon) { None } else { Some(Box::new(self.expr_before(T::Colon)?)) };
            return Ok(ExprKind::Ternary { condition: left, then, otherwise: self.boxed_expr_at(level)? });
        }
        if self.eat(T::Coalesce) {
            return Ok(ExprKind::Coalesce { value: left, fallback: self.boxed_expr_at(Level::Ternary)? });
        }
        if self.eat(T::InstanceOf) {
            return Ok(ExprKind::InstanceOf { value: left, class: self.class_reference()? });
        }
        // `**` groups from the right, so its right operand takes any further `**`.
        let operand_level = if level == Level::Power { Level::Unary } else { level };
        let mut rest = Vec::with_capacity(1);
        while let Some((op, _)) = binary_operator(self.token.kind).filter(|&(_, next)| next == level) {
            if !rest.is_empty() && matches!(level, Level::Equality | Level::Comparison) {
                return Err(self.unexpected(&[]));
            }
            self.advance();
            rest.push((op, self.expr_at(operand_level)?));
        }
        Ok(ExprKind::Binary { first: left, rest })
    }

    /// Parses the assignment, `++` or `--` after a variable, if any. These bind to it whatever came before, so that
    /// `!$a = f()` assigns to `$a`.
    #[inline(never)]
    pub(super) fn assignment(&mut self, target: Expr) -> Parsed<Expr> {
        let operator = self.token.kind;
        let compound = compound_assignment(operator);
        if compound.is_none() && !matches!(operator, T::Assign | T::CoalesceAssign | T::Increment | T::Decrement) {
            return Ok(target);
        }
        self.deepen()?;
        self.advance();
        let (pos, target) = (target.pos, Box::new(target));
        let is_list = matches!(target.kind, ExprKind::Array { .. });
        let kind = match operator {
            T::Increment => ExprKind::IncDec { op: IncDecOp::PostInc, target },
            T::Decrement => ExprKind::IncDec { op: IncDecOp::PostDec, target },
            T::Assign if !is_list && self.eat_ampersand() => {
                ExprKind::AssignRef { target, source: Box::new(self.variable()?) }
            }
            _ => {
                let value = self.boxed_expr_at(Level::Assignment)?;
                match compound {
                    Some(op) => ExprKind::AssignOp { op, target, value },
                    None if operator == T::Assign => ExprKind::Assign { target, value },
                    None => ExprKind::AssignCoalesce { target, value },
                }
            }
        };
        Ok(node(kind, pos))
    }
}
