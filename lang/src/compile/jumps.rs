//! `break`, `continue` and `goto`, and freeing the temporaries of the loops and switches that a jump leaves.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::builder::Label;
use super::{Compiler, Result, fatal, message};
use crate::ast::{Expr, ExprKind, Ident, Pos};
use crate::opline::{Opcode, Operand};

/// A loop or a `switch`.
pub(super) struct Breakable {
    /// Where `break` goes. The cleanup is there.
    pub(super) end: Label,
    /// Where `continue` goes. A `switch` has no such place.
    pub(super) next: Option<Label>,
    /// The opcode that frees what it holds, and its operand.
    pub(super) cleanup: Option<(Opcode, Operand)>,
}

/// The inside of a breakable, or of the whole body.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// Scopes are numbered as they begin, and the body is 0.
    number: usize,
    /// How many breakables it takes to leave it, counting only those with a cleanup.
    cleanups: usize,
}

struct Goto<'a> {
    label: &'a Ident,
    scope: Scope,
    /// The cleanups of everything around it, innermost first. The `Jmp` follows them.
    cleanups: Range<usize>,
}

#[derive(Default)]
pub(super) struct Jumps<'a> {
    enclosing: Vec<(Breakable, Scope)>,
    /// For each breakable that has begun, the number of the last scope inside it, once it has ended.
    last_inner: Vec<usize>,
    labels: FxHashMap<&'a [u8], (Label, Scope)>,
    gotos: Vec<Goto<'a>>,
}

impl Jumps<'_> {
    fn scope(&self) -> Scope {
        self.enclosing.last().map(|innermost| innermost.1).unwrap_or_default()
    }

    fn contains(&self, outer: Scope, inner: Scope) -> bool {
        outer.number == 0 || (outer.number..=self.last_inner[outer.number - 1]).contains(&inner.number)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn enter_breakable(&mut self, breakable: Breakable) {
        let jumps = &mut self.body.jumps;
        jumps.last_inner.push(0);
        let cleanups = jumps.scope().cleanups + usize::from(breakable.cleanup.is_some());
        jumps.enclosing.push((breakable, Scope { number: jumps.last_inner.len(), cleanups }));
    }

    pub(super) fn leave_breakable(&mut self) {
        let jumps = &mut self.body.jumps;
        let (_, scope) = jumps.enclosing.pop().expect("a breakable was entered");
        jumps.last_inner[scope.number - 1] = jumps.last_inner.len();
    }

    /// Frees what the enclosing breakables hold, except for the outermost `kept`.
    pub(super) fn clean_up(&mut self, kept: usize) {
        for (opcode, operand) in self.body.jumps.enclosing[kept..].iter().rev().filter_map(|entry| entry.0.cleanup) {
            self.out.emit_effect(opcode, operand);
        }
    }

    pub(super) fn break_or_continue(&mut self, keyword: &str, depth: Option<&Expr>, pos: Pos) -> Result<()> {
        let depth = match depth.map(|depth| &depth.kind) {
            None => 1,
            Some(ExprKind::Int(depth @ 1..)) => *depth as usize,
            Some(ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::String(_)) => {
                return fatal(format!("'{keyword}' operator accepts only positive integers"), pos);
            }
            Some(_) => {
                return fatal(format!("'{keyword}' operator with non-integer operand is no longer supported"), pos);
            }
        };
        let enclosing = &self.body.jumps.enclosing;
        if enclosing.is_empty() {
            return fatal(format!("'{keyword}' not in the 'loop' or 'switch' context"), pos);
        }
        let Some(index) = enclosing.len().checked_sub(depth) else {
            return fatal(format!("Cannot '{keyword}' {depth} levels"), pos);
        };
        let Breakable { end, next, .. } = enclosing[index].0;
        if keyword == "continue" && next.is_none() {
            let level = if depth == 1 { String::new() } else { format!(" {depth}") };
            let hint =
                if index == 0 { String::new() } else { format!(". Did you mean to use \"continue {}\"?", depth + 1) };
            self.warn(
                format!("\"continue{level}\" targeting switch is equivalent to \"break{level}\"{hint}"),
                pos.line,
            );
        }
        self.clean_up(index + 1);
        self.out.jump(next.filter(|_| keyword == "continue").unwrap_or(end));
        Ok(())
    }

    /// The label may not be known yet, so this frees everything; [`Self::resolve_gotos`] takes back the excess.
    pub(super) fn goto(&mut self, label: &'a Ident) {
        let start = self.out.position();
        self.clean_up(0);
        let goto = Goto { label, scope: self.body.jumps.scope(), cleanups: start..self.out.position() };
        self.body.jumps.gotos.push(goto);
        self.out.emit_effect(Opcode::Jmp, Operand::Unused);
    }

    pub(super) fn goto_label(&mut self, name: &'a Ident) -> Result<()> {
        let label = self.out.new_label();
        self.out.bind_loop_head(label);
        match self.body.jumps.labels.insert(&name.text, (label, self.body.jumps.scope())) {
            Some(_) => fatal(message!("Label '", name.text, "' already defined"), name.pos),
            None => Ok(()),
        }
    }

    pub(super) fn resolve_gotos(&mut self) -> Result<()> {
        let jumps = &self.body.jumps;
        for Goto { label: name, scope, cleanups } in &jumps.gotos {
            let Some(&(label, label_scope)) = jumps.labels.get(&*name.text) else {
                return fatal(message!("'goto' to undefined label '", name.text, "'"), name.pos);
            };
            if !jumps.contains(label_scope, *scope) {
                return fatal("'goto' into loop or switch statement is disallowed", name.pos);
            }
            self.out.discard(cleanups.end - label_scope.cleanups..cleanups.end);
            self.out.code.oplines[cleanups.end].extended = label.0;
        }
        Ok(())
    }
}
