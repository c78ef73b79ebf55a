//! Statements that hold other statements, with braces or in the `: .. endif;` syntax.

use super::expr::starts_expr;
use super::postfix::Shape;
use super::stmt::{Located, Place};
use super::{Parsed, Parser, T};
use crate::ast::{
    CastType, Catch, Expr, ExprKind, Finally, For, Foreach, ForeachTarget, IfBranch, Stmt, StmtKind, SwitchCase, Try,
};

impl Parser<'_> {
    /// Parses a block or a single statement.
    fn body(&mut self) -> Parsed<Vec<Stmt>> {
        if self.at(T::LeftBrace) { self.block() } else { Ok(vec![self.statement(Place::Bare)?]) }
    }

    /// Parses a body, or `: .. end;`.
    fn body_or_until(&mut self, end: T) -> Parsed<Vec<Stmt>> {
        if !self.eat(T::Colon) {
            return self.body();
        }
        let stmts = self.inner_statements()?;
        self.expect_unlisted(end)?;
        self.expect(T::Semicolon)?;
        Ok(stmts)
    }

    /// Parses a keyword and its `(..)`.
    fn condition(&mut self) -> Parsed<Box<Expr>> {
        self.advance();
        self.expr_in_parens()
    }

    pub(super) fn if_statement(&mut self) -> Located {
        let mut condition = self.condition()?;
        if self.at(T::Colon) {
            return self.colon_if(*condition);
        }
        let pos = condition.pos;
        let mut branches = Vec::with_capacity(1);
        let otherwise = loop {
            let body = self.body()?;
            branches.push(IfBranch { condition: *condition, body });
            let has_else = self.eat(T::Else);
            let start = self.pos();
            match (has_else, self.token.kind) {
                (true, T::If) | (false, T::ElseIf) => condition = self.condition()?,
                (true, _) => break Some(self.body()?),
                (false, _) => break None,
            }
            // `else if` goes on the chain like `elseif`, unless it changes the syntax.
            if has_else && self.at(T::Colon) {
                let (kind, line) = self.nested(|parser| parser.colon_if(*condition))?;
                break Some(vec![Stmt { kind, pos: start.on_line_of(line) }]);
            }
        };
        Ok((StmtKind::If { branches, otherwise }, pos))
    }

    #[inline(never)]
    fn colon_if(&mut self, mut condition: Expr) -> Located {
        let pos = condition.pos;
        let mut branches = Vec::with_capacity(1);
        loop {
            self.expect(T::Colon)?;
            let body = self.inner_statements()?;
            branches.push(IfBranch { condition, body });
            if !self.at(T::ElseIf) {
                break;
            }
            condition = *self.condition()?;
        }
        let otherwise =
            self.after(T::Else, |parser| parser.expect(T::Colon).and_then(|_| parser.inner_statements()))?;
        self.expect_listing(T::EndIf, if otherwise.is_none() { &[T::ElseIf, T::Else, T::EndIf] } else { &[] })?;
        self.expect(T::Semicolon)?;
        Ok((StmtKind::If { branches, otherwise }, pos))
    }

    pub(super) fn while_statement(&mut self) -> Located {
        let condition = self.condition()?;
        let pos = condition.pos;
        Ok((StmtKind::While { condition, body: self.body_or_until(T::EndWhile)? }, pos))
    }

    pub(super) fn do_statement(&mut self) -> Located {
        self.advance();
        let pos = self.pos();
        let body = self.body()?;
        self.expect(T::While)?;
        let condition = self.expr_in_parens()?;
        self.expect(T::Semicolon)?;
        Ok((StmtKind::DoWhile { body, condition }, pos))
    }

    pub(super) fn for_statement(&mut self) -> Located {
        self.advance();
        self.expect(T::LeftParen)?;
        let init = self.for_exprs()?;
        self.expect(T::Semicolon)?;
        let conditions = self.for_exprs()?;
        if let Some(ExprKind::Cast { to: CastType::Void, .. }) = conditions.last().map(|last| &last.kind) {
            return Err(self.unexpected(&[T::Comma]));
        }
        self.expect(T::Semicolon)?;
        let step = self.for_exprs()?;
        self.expect(T::RightParen)?;
        let pos = init.iter().chain(&conditions).chain(&step).next().map_or(self.pos(), |first| first.pos);
        let body = self.body_or_until(T::EndFor)?;
        Ok((StmtKind::For(Box::new(For { init, conditions, step, body })), pos))
    }

    #[inline(never)]
    fn for_exprs(&mut self) -> Parsed<Vec<Expr>> {
        let is_empty = !starts_expr(self.token.kind) && !self.at(T::VoidCast);
        if is_empty { Ok(Vec::new()) } else { self.separated(T::Comma, Self::discarded_expr) }
    }

    pub(super) fn foreach_statement(&mut self) -> Located {
        let mut foreach = self.foreach_head()?;
        foreach.body = self.body_or_until(T::EndForeach)?;
        let pos = foreach.subject.pos;
        Ok((StmtKind::Foreach(foreach), pos))
    }

    #[inline(never)]
    fn foreach_head(&mut self) -> Parsed<Box<Foreach>> {
        self.advance();
        self.expect(T::LeftParen)?;
        let subject = self.expr_before(T::As)?;
        let (mut key, mut value) = (None, self.foreach_target()?);
        if self.eat(T::DoubleArrow) {
            key = Some(std::mem::replace(&mut value, self.foreach_target()?));
        }
        self.expect_listing(
            T::RightParen,
            if key.is_none() { &[T::DoubleArrow, T::RightParen] } else { &[T::RightParen] },
        )?;
        Ok(Box::new(Foreach { subject, key, value, body: Vec::new() }))
    }

    fn foreach_target(&mut self) -> Parsed<ForeachTarget> {
        if self.at(T::List) {
            return Ok(ForeachTarget { target: self.nested(Self::array)?, by_ref: false });
        }
        let by_ref = self.eat_ampersand();
        let target = self.variable_or(if by_ref { Shape::Variable } else { Shape::ShortArray })?;
        match self.token.kind {
            T::DoubleArrow | T::RightParen => Ok(ForeachTarget { target, by_ref }),
            _ => Err(self.unexpected_after_variable()),
        }
    }

    pub(super) fn switch_statement(&mut self) -> Located {
        let subject = self.condition()?;
        let has_colon = self.eat(T::Colon);
        if !has_colon {
            self.expect_listing(T::LeftBrace, &[T::Colon, T::LeftBrace])?;
        }
        self.eat(T::Semicolon);
        let mut cases = Vec::new();
        while self.at(T::Case) || self.at(T::Default) {
            cases.push(self.switch_case()?);
        }
        if has_colon {
            self.expect_listing(T::EndSwitch, &[T::EndSwitch, T::Case, T::Default])?;
            self.expect(T::Semicolon)?;
        } else {
            self.expect_listing(T::RightBrace, &[T::Case, T::Default, T::RightBrace])?;
        }
        let pos = subject.pos;
        Ok((StmtKind::Switch { subject, cases }, pos))
    }

    fn switch_case(&mut self) -> Parsed<SwitchCase> {
        let start = self.pos();
        let test = if self.advance().kind == T::Case { Some(self.expr()?) } else { None };
        let pos = start.on_line_of(test.as_ref().map_or(self.pos(), |test| test.pos));
        let ends_with_semicolon = self.eat(T::Semicolon);
        if !ends_with_semicolon {
            self.expect_listing(T::Colon, if test.is_none() { &[T::Colon, T::Semicolon] } else { &[] })?;
        }
        Ok(SwitchCase { test, body: self.inner_statements()?, ends_with_semicolon, pos })
    }

    pub(super) fn try_statement(&mut self) -> Located {
        self.advance();
        let pos = self.pos();
        let body = self.block()?;
        let mut catches = Vec::new();
        while self.at(T::Catch) {
            catches.push(self.catch()?);
        }
        let finally = self.after(T::Finally, |parser| Ok(Finally { pos: parser.pos(), body: parser.block()? }))?;
        Ok((StmtKind::Try(Box::new(Try { body, catches, finally })), pos))
    }

    #[inline(never)]
    fn catch(&mut self) -> Parsed<Catch> {
        let start = self.pos();
        self.advance();
        self.expect(T::LeftParen)?;
        let pos = start.on_line_of(self.pos());
        let classes = self.separated(T::Bar, Self::class_name)?;
        let variable = self.at(T::Variable).then(|| self.variable_name()).transpose()?;
        self.expect(T::RightParen)?;
        Ok(Catch { classes, variable, body: self.block()?, pos })
    }

    pub(super) fn declare_statement(&mut self) -> Located {
        self.advance();
        self.expect(T::LeftParen)?;
        let pos = self.pos();
        let directives = self.separated(T::Comma, |parser| parser.const_item(Self::ident))?;
        self.expect_listing(T::RightParen, &[T::Comma, T::RightParen])?;
        let is_literal =
            |value: &Expr| matches!(value.kind, ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_));
        if directives.iter().any(|item| item.name.text.eq_ignore_ascii_case(b"encoding") && !is_literal(&item.value)) {
            return Err(self.fatal("Encoding must be a literal"));
        }
        let body = if self.eat(T::Semicolon) { None } else { Some(self.body_or_until(T::EndDeclare)?) };
        Ok((StmtKind::Declare { directives, body }, pos))
    }
}
