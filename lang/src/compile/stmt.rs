//! Statements: the dispatch, `if`, loops, `global` and `static`.

use super::assign::binds_references;
use super::builder::Label;
use super::jumps::{Breakable, Region};
use super::place::{is_named, is_superglobal};
use super::{Compiler, Result, fatal, message};
use crate::ast::{Expr, ExprKind, Foreach, IfBranch, StaticVar, Stmt, StmtKind};
use crate::opline::Operand::{Number, Tmp, Unused};
use crate::opline::{Literal, Opcode, Operand};

impl<'a> Compiler<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        self.bare_statement(statement)?;
        match statement.kind {
            StmtKind::Nop | StmtKind::Block(_) | StmtKind::Label(_) => {}
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For(_) => self.tick(),
            // As in PHP, a statement that ends with another shares its tick.
            _ if self.out.code.oplines.last().is_some_and(|last| last.opcode == Opcode::Ticks) => {}
            _ => self.tick(),
        }
        Ok(())
    }

    fn tick(&mut self) {
        if self.ticks != 0 {
            self.out.emit_effect(Opcode::Ticks, Unused).extended = self.ticks;
        }
    }

    /// Compiles a list such as that of `echo`, in which each item counts as a statement.
    fn each<T>(&mut self, items: &'a [T], compile: fn(&mut Self, &'a T) -> Result<()>) -> Result<()> {
        items.iter().try_for_each(|item| compile(self, item).map(|()| self.tick()))
    }

    #[inline(always)]
    fn bare_statement(&mut self, statement: &'a Stmt) -> Result<()> {
        let pos = statement.pos;
        self.out.line = pos.line;
        match &statement.kind {
            StmtKind::Nop | StmtKind::HaltCompiler { .. } => Ok(()),
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Echo(operands) => self.each(operands, Self::echo),
            StmtKind::InlineHtml(text) => {
                let text = self.out.string(text);
                self.out.emit_effect(Opcode::Echo, text);
                Ok(())
            }
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::If { branches, otherwise } => self.if_statement(branches, otherwise.as_deref()),
            StmtKind::While { condition, body } => self.tested_loop(std::slice::from_ref(condition), &[], body, true),
            StmtKind::DoWhile { body, condition } => {
                self.tested_loop(std::slice::from_ref(condition), &[], body, false)
            }
            StmtKind::For(parts) => {
                parts.init.iter().try_for_each(|expr| self.discard(expr))?;
                self.tested_loop(&parts.conditions, &parts.step, &parts.body, true)
            }
            StmtKind::Foreach(foreach) => self.foreach(foreach, pos.line),
            StmtKind::Switch { subject, cases } => self.switch(subject, cases),
            StmtKind::Break(depth) => self.break_or_continue("break", depth.as_ref(), pos),
            StmtKind::Continue(depth) => self.break_or_continue("continue", depth.as_ref(), pos),
            StmtKind::Return(value) => self.return_statement(value.as_ref(), pos),
            StmtKind::Goto(label) => {
                self.goto(label);
                Ok(())
            }
            StmtKind::Label(label) => self.goto_label(label),
            StmtKind::Global(variables) => self.each(variables, Self::global),
            StmtKind::Static(variables) => self.each(variables, Self::static_variable),
            StmtKind::Unset(variables) => self.each(variables, Self::unset),
            StmtKind::Declare { directives, body } => {
                let outer_ticks = self.ticks;
                directives.iter().try_for_each(|directive| self.directive(statement, directive, body.is_some()))?;
                body.iter().try_for_each(|body| self.statements(body).map(|()| self.ticks = outer_ticks))
            }
            StmtKind::Function(function) => self.declare_function(function),
            StmtKind::Const { attributes, items } => self.declare_constants(attributes, items, pos),
            StmtKind::Namespace { name, body } => self.namespace(statement, name.as_deref(), body.as_deref()),
            StmtKind::Use(items) => items.iter().try_for_each(|item| self.import(item)),
            StmtKind::Try(statement) => self.try_statement(statement, pos),
            StmtKind::Class(class) => self.declare_class(class, false).map(drop),
        }
    }

    fn if_statement(&mut self, branches: &'a [IfBranch], otherwise: Option<&'a [Stmt]>) -> Result<()> {
        let end = self.out.new_label();
        for (index, branch) in branches.iter().enumerate() {
            let next = self.out.new_label();
            self.branch(&branch.condition, false, next)?;
            self.statements(&branch.body)?;
            if index + 1 < branches.len() || otherwise.is_some() {
                self.out.jump(end);
            }
            self.out.bind(next);
        }
        self.statements(otherwise.unwrap_or_default())?;
        self.out.bind(end);
        Ok(())
    }

    /// `for`, `while` and `do`: the test is at the bottom, and the last of `conditions` decides it.
    fn tested_loop(
        &mut self,
        conditions: &'a [Expr],
        step: &'a [Expr],
        body: &'a [Stmt],
        tests_first: bool,
    ) -> Result<()> {
        let [head, next, test, end] = [(); 4].map(|()| self.out.new_label());
        let entry = self.out.position();
        self.out.jump(test);
        self.out.bind_loop_head(head);
        self.enter(Region::Breakable(Breakable { end, next: Some(next), cleanup: None }));
        self.statements(body)?;
        self.leave();
        self.out.bind(next);
        step.iter().try_for_each(|expr| self.discard(expr))?;
        self.out.bind(test);
        let test_start = self.out.position();
        match conditions.split_last() {
            Some((last, others)) => {
                others.iter().try_for_each(|expr| self.discard(expr))?;
                self.branch(last, true, head)?;
            }
            None => self.out.jump(head),
        }
        let always_holds = matches!(self.out.code.oplines[test_start..], [only] if only.opcode == Opcode::Jmp);
        if !tests_first || always_holds {
            self.out.discard(entry..entry + 1);
        }
        self.out.bind(end);
        Ok(())
    }

    fn foreach(&mut self, foreach: &'a Foreach, line: u32) -> Result<()> {
        let base = self.out.top;
        let [head, end] = [(); 2].map(|()| self.out.new_label());
        self.foreach_head(foreach, head, end)?;
        self.enter(Region::Breakable(Breakable { end, next: Some(head), cleanup: Some((Opcode::FeFree, Tmp(base))) }));
        self.statements(&foreach.body)?;
        self.leave();
        self.out.line = line;
        self.out.jump(head);
        self.out.bind(end);
        self.out.emit_effect(Opcode::FeFree, Tmp(base));
        self.out.top = base;
        Ok(())
    }

    // Not inlined, to keep the frames of the recursive walk small.
    #[inline(never)]
    fn foreach_head(&mut self, foreach: &'a Foreach, head: Label, end: Label) -> Result<()> {
        let Foreach { subject, key, value, .. } = foreach;
        match key {
            Some(key) if key.by_ref => return fatal("Key element cannot be a reference", subject.pos),
            Some(key) if matches!(key.target.kind, ExprKind::Array { .. }) => {
                return fatal("Cannot use list as key element", subject.pos);
            }
            _ => {}
        }
        let base = self.out.top;
        let by_reference = value.by_ref || binds_references(&value.target);
        let (subject, reset, fetch) = match by_reference {
            true => (self.iterated_reference(subject)?, Opcode::FeResetRef, Opcode::FeFetchRef),
            false => (self.operand(subject)?, Opcode::FeReset, Opcode::FeFetch),
        };
        let iteration = self.out.emit_value(base, reset, subject, Unused).result;
        self.out.reserve_below(base + 3);
        self.out.bind_loop_head(head);

        // The key is assigned after the value, so it can go straight to its CV only if the value does.
        let direct_value = if by_reference { None } else { self.plain_variable(&value.target) };
        let key = key.as_ref().map(|key| &key.target);
        let direct_key = direct_value.and(key).and_then(|key| self.plain_variable(key));
        let key_slot = direct_key.unwrap_or_else(|| key.map_or(Unused, |_| self.out.new_temporary()));
        let value_slot = direct_value.unwrap_or_else(|| self.out.new_temporary());
        self.out.emit(fetch, iteration, key_slot, value_slot).extended = end.0;
        if direct_value.is_none() {
            self.assign_operand(&value.target, value_slot, by_reference)?;
        }
        if let (Some(key), None) = (key, direct_key) {
            self.assign_operand(key, key_slot, false)?;
        }
        self.out.top = base + 3;
        Ok(())
    }

    /// The subject of a `foreach` by reference. An undefined CV warns and stays undefined.
    fn iterated_reference(&mut self, subject: &'a Expr) -> Result<Operand> {
        let base = self.out.top;
        let Some(variable) = self.plain_variable(subject) else {
            let operand = self.reference_or_value(subject)?;
            return Ok(self.out.move_to(base, operand));
        };
        let [unset, end] = [(); 2].map(|()| self.out.new_label());
        self.out.emit(Opcode::Isset, variable, Unused, unset.taken_if(false));
        self.out.emit_value(base, Opcode::MakeRef, variable, Unused);
        self.out.jump(end);
        self.out.bind(unset);
        let result = self.out.move_to(base, variable);
        self.out.bind(end);
        Ok(result)
    }

    /// The CV that `expr` is, if it is one.
    fn plain_variable(&mut self, expr: &Expr) -> Option<Operand> {
        match &expr.kind {
            ExprKind::Var(name) if !is_superglobal(name) && !is_named(expr, "this") => Some(self.out.variable(name)),
            _ => None,
        }
    }

    fn global(&mut self, variable: &'a Expr) -> Result<()> {
        let base = self.out.top;
        match &variable.kind {
            _ if is_named(variable, "this") => return fatal("Cannot use $this as global variable", variable.pos),
            ExprKind::Var(name) => {
                if let Some(variable) = self.plain_variable(variable) {
                    let name = self.out.string(name);
                    self.out.emit(Opcode::BindGlobal, variable, name, Unused);
                }
            }
            ExprKind::VarVar(name) => {
                let name = self.name_operand(name)?;
                let reference = Tmp(self.out.top);
                let copy = self.out.duplicate(name);
                let (global, local) =
                    (self.named_place(Opcode::StepGlobal, copy), self.named_place(Opcode::StepLocal, name));
                self.out.reserve_below(base + 2);
                self.emit_path(Opcode::MakeRef, &global, Unused, reference);
                self.emit_path(Opcode::AssignRef, &local, reference, Unused);
            }
            _ => unreachable!("the grammar allows only variables after `global`"),
        }
        self.out.top = base;
        Ok(())
    }

    fn static_variable(&mut self, StaticVar { name, initial }: &'a StaticVar) -> Result<()> {
        if *name.text == *b"this" {
            return fatal("Cannot use $this as static variable", name.pos);
        }
        if !self.body.static_names.insert(&name.text) {
            return fatal(message!("Duplicate declaration of static variable $", name.text), name.pos);
        }
        let (base, end) = (self.out.top, self.out.new_label());
        let (variable, number) = (self.out.variable(&name.text), self.out.code.static_variables);
        self.out.code.static_variables += 1;
        self.out.code.static_names.push(name.text.clone());
        self.out.emit(Opcode::BindStaticOrInit, variable, Number(number), Unused).extended = end.0;
        let initial = match initial {
            Some(initial) => self.operand(initial)?,
            None => self.out.constant(Literal::Null),
        };
        self.out.emit(Opcode::BindStatic, variable, initial, Unused).extended = number;
        self.out.bind(end);
        self.out.top = base;
        Ok(())
    }
}
