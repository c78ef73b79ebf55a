//! `try` and `throw`.

use super::builder::Label;
use super::jumps::Region;
use super::names::is_relative_class;
use super::{Compiler, Result, Value, fatal};
use crate::ast::{Catch, Expr, Pos, Stmt, Try};
use crate::opline::Operand::{Tmp, Unused};
use crate::opline::{CATCHES, HandlerKind, Literal, Opcode};

impl<'a> Compiler<'a> {
    pub(super) fn throw(&mut self, exception: &'a Expr) -> Result<Value> {
        let base = self.out.top;
        let exception = self.operand(exception)?;
        self.out.emit_effect(Opcode::Throw, exception);
        self.out.top = base;
        Ok(self.out.constant(Literal::Null).into())
    }

    #[inline(never)]
    pub(super) fn try_statement(&mut self, statement: &'a Try, pos: Pos) -> Result<()> {
        let Try { body, catches, finally } = statement;
        let Some(finally) = finally else {
            if catches.is_empty() {
                return fatal("Cannot use try without catch or finally", pos);
            }
            return self.try_and_catch(body, catches);
        };
        let temporary = self.out.top;
        let [block, end] = [(); 2].map(|()| self.out.new_label());
        self.out.reserve_below(temporary + 2);
        self.out.top = temporary;
        self.enter(Region::guarded(HandlerKind::Finally(block.0), temporary));
        if catches.is_empty() { self.statements(body) } else { self.try_and_catch(body, catches) }?;
        self.leave();
        self.out.line = finally.pos.line;
        self.out.emit(Opcode::FastCall, Unused, Unused, Tmp(temporary)).extended = block.0;
        self.out.jump(end);

        self.out.bind(block);
        self.out.top = temporary + 2;
        self.enter(Region::guarded(HandlerKind::InFinally, temporary));
        self.statements(&finally.body)?;
        self.leave();
        self.out.emit_effect(Opcode::FastRet, Tmp(temporary));
        self.out.bind(end);
        self.out.top = temporary;
        Ok(())
    }

    fn try_and_catch(&mut self, body: &'a [Stmt], catches: &'a [Catch]) -> Result<()> {
        let temporary = self.out.top;
        let [tests, end] = [(); 2].map(|()| self.out.new_label());
        self.enter(Region::guarded(HandlerKind::Catch(tests.0), temporary));
        self.statements(body)?;
        self.leave();
        self.out.jump(end);
        self.out.bind(tests);
        let bodies = self.catch_tests(temporary, catches)?;
        for (index, (catch, body)) in catches.iter().zip(bodies).enumerate() {
            if index > 0 {
                self.out.jump(end);
            }
            self.out.bind(body);
            self.bind_caught(temporary, catch)?;
            self.statements(&catch.body)?;
        }
        self.out.bind(end);
        Ok(())
    }

    /// Jumps to one of the labels it returns, or throws the exception in `temporary` again.
    #[inline(never)]
    fn catch_tests(&mut self, temporary: u32, catches: &[Catch]) -> Result<Vec<Label>> {
        let bodies: Vec<Label> = catches.iter().map(|_| self.out.new_label()).collect();
        for (catch, body) in catches.iter().zip(&bodies) {
            self.out.line = catch.pos.line;
            for class in &catch.classes {
                if is_relative_class(class).is_some() {
                    return fatal("Bad class name in the catch statement", catch.pos);
                }
                let class = self.class_name(class, catch.pos)?;
                let exception = self.out.result_at(temporary);
                let (copy, class) = (self.out.duplicate(exception), self.out.string(&class));
                self.out.emit(Opcode::InstanceOf, copy, class, body.taken_if(true));
            }
        }
        self.out.emit_effect(Opcode::Throw, Tmp(temporary));
        Ok(bodies)
    }

    #[inline(never)]
    fn bind_caught(&mut self, temporary: u32, catch: &Catch) -> Result<()> {
        self.out.line = catch.pos.line;
        match &catch.variable {
            Some(name) if *name.text == *b"this" => return fatal("Cannot re-assign $this", catch.pos),
            Some(name) => {
                let variable = self.out.variable(&name.text);
                self.out.emit(Opcode::Assign, variable, Tmp(temporary), Unused).extended = CATCHES;
            }
            None => self.out.free_if_temporary(Tmp(temporary)),
        }
        self.out.top = temporary;
        Ok(())
    }
}
