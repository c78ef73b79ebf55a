//! `break`, `continue` and `goto`, and what a jump must do for the regions that it leaves: free the temporaries of
//! loops and switches, and run `finally` blocks.
//!
//! Those oplines lie inside the `try` blocks that they leave, but are not guarded by them. So one block may have several
//! handlers, with gaps between.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::builder::Label;
use super::{Compiler, Result, fatal, message};
use crate::ast::{Expr, ExprKind, Ident, Pos};
use crate::opline::Operand::{Tmp, Unused};
use crate::opline::{Handler, HandlerKind, Opcode, Operand};

const OUT_OF_FINALLY: &str = "jump out of a finally block is disallowed";

/// A loop or a `switch`.
#[derive(Clone, Copy)]
pub(super) struct Breakable {
    /// Where `break` goes. The cleanup is there.
    pub(super) end: Label,
    /// Where `continue` goes. A `switch` has no such place.
    pub(super) next: Option<Label>,
    /// The opcode that frees what it holds, and its operand.
    pub(super) cleanup: Option<(Opcode, Operand)>,
}

#[derive(Clone, Copy)]
pub(super) enum Region {
    Breakable(Breakable),
    /// `start` is that of the stretch in hand, and the target is a label.
    Guarded(Handler),
}

impl Region {
    pub(super) fn guarded(kind: HandlerKind, temporary: u32) -> Self {
        Self::Guarded(Handler { start: 0, end: 0, kind, temporary })
    }

    /// How many oplines it takes to leave.
    fn exit_length(&self) -> usize {
        match self {
            Self::Breakable(breakable) => usize::from(breakable.cleanup.is_some()),
            Self::Guarded(Handler { kind: HandlerKind::Catch(_), .. }) => 0,
            Self::Guarded(Handler { kind: HandlerKind::Finally(_), .. }) => 1,
            Self::Guarded(Handler { kind: HandlerKind::InFinally, .. }) => 2,
        }
    }

    fn is_finally_block(&self) -> bool {
        matches!(self, Self::Guarded(Handler { kind: HandlerKind::InFinally, .. }))
    }
}

/// An index into [`Jumps::regions`], or none for the whole body. A region's number is above those around it.
type Scope = Option<usize>;

struct Goto<'a> {
    label: &'a Ident,
    scope: Scope,
    /// The exits of everything around it, innermost first. The `Jmp` follows them.
    exits: Range<usize>,
}

#[derive(Default)]
pub(super) struct Jumps<'a> {
    /// Every region that has begun, with the one around it.
    regions: Vec<(Region, Scope)>,
    scope: Scope,
    labels: FxHashMap<&'a [u8], (Label, Scope)>,
    gotos: Vec<Goto<'a>>,
}

impl Jumps<'_> {
    /// The regions from `scope` outwards.
    fn around(&self, scope: Scope) -> impl Iterator<Item = (usize, Region)> {
        std::iter::successors(scope, |&index| self.regions[index].1).map(|index| (index, self.regions[index].0))
    }

    /// The regions that a jump leaves, and those that it enters.
    fn crossed(&self, mut from: Scope, mut to: Scope) -> [Vec<Region>; 2] {
        let [mut left, mut entered] = [Vec::new(), Vec::new()];
        while from != to {
            let (scope, crossed) = if from > to { (&mut from, &mut left) } else { (&mut to, &mut entered) };
            let (region, outer) = self.regions[scope.expect("the greater scope is a region")];
            crossed.push(region);
            *scope = outer;
        }
        [left, entered]
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn enter(&mut self, mut region: Region) {
        if let Region::Guarded(handler) = &mut region {
            handler.start = self.out.position() as u32;
        }
        let jumps = &mut self.body.jumps;
        jumps.regions.push((region, jumps.scope));
        jumps.scope = Some(jumps.regions.len() - 1);
    }

    pub(super) fn leave(&mut self) {
        let index = self.body.jumps.scope.expect("a region was entered");
        self.end_stretch(index);
        self.body.jumps.scope = self.body.jumps.regions[index].1;
    }

    fn end_stretch(&mut self, index: usize) {
        if let Region::Guarded(handler) = self.body.jumps.regions[index].0 {
            self.out.code.handlers.push(Handler { end: self.out.position() as u32, ..handler });
        }
    }

    /// Leaves the regions inside `target`, and then emits `jump`. A `value` to be returned waits through the `finally`
    /// blocks, and `jump` is told where it ends up.
    pub(super) fn exit_to(&mut self, target: Scope, mut value: Operand, jump: impl FnOnce(&mut Self, Operand)) {
        let jumps = &self.body.jumps;
        let left: Vec<_> = jumps.around(jumps.scope).take_while(|&(index, _)| Some(index) != target).collect();
        let interrupted = &left[..left.iter().rposition(|(_, region)| region.exit_length() > 0).map_or(0, |at| at + 1)];
        for &(index, region) in interrupted {
            self.end_stretch(index);
            match region {
                Region::Breakable(Breakable { cleanup: Some((opcode, operand)), .. }) => {
                    self.out.emit_effect(opcode, operand);
                }
                Region::Guarded(Handler { kind: HandlerKind::Finally(block), temporary, .. }) => {
                    let waiting = if let Operand::Const(_) = value { Unused } else { value };
                    self.out.emit(Opcode::FastCall, waiting, Unused, Tmp(temporary)).extended = block;
                    if waiting != Unused {
                        value = Tmp(temporary + 1);
                    }
                }
                Region::Guarded(Handler { kind: HandlerKind::InFinally, temporary, .. }) => {
                    self.out.emit_effect(Opcode::Free, Tmp(temporary + 1));
                    self.out.emit_effect(Opcode::Free, Tmp(temporary));
                }
                _ => {}
            }
        }
        jump(self, value);
        for &(index, _) in interrupted {
            if let Region::Guarded(handler) = &mut self.body.jumps.regions[index].0 {
                handler.start = self.out.position() as u32;
            }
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
        let jumps = &self.body.jumps;
        let enclosing = jumps.around(jumps.scope).filter_map(|(index, region)| match region {
            Region::Breakable(breakable) => Some((index, breakable)),
            Region::Guarded(_) => None,
        });
        let enclosing: Vec<_> = enclosing.take(depth.saturating_add(1)).collect();
        if enclosing.is_empty() {
            return fatal(format!("'{keyword}' not in the 'loop' or 'switch' context"), pos);
        }
        let Some(&(index, Breakable { end, next, .. })) = enclosing.get(depth - 1) else {
            return fatal(format!("Cannot '{keyword}' {depth} levels"), pos);
        };
        if jumps.crossed(jumps.scope, Some(index))[0].iter().any(Region::is_finally_block) {
            return fatal(OUT_OF_FINALLY, pos);
        }
        if keyword == "continue" && next.is_none() {
            let level = if depth == 1 { String::new() } else { format!(" {depth}") };
            let hint = match enclosing.len() > depth {
                true => format!(". Did you mean to use \"continue {}\"?", depth + 1),
                false => String::new(),
            };
            self.warn(
                format!("\"continue{level}\" targeting switch is equivalent to \"break{level}\"{hint}"),
                pos.line,
            );
        }
        let target = next.filter(|_| keyword == "continue").unwrap_or(end);
        self.exit_to(Some(index), Unused, |this, _| this.out.jump(target));
        Ok(())
    }

    /// The label may not be known yet, so this leaves everything; [`Self::resolve_gotos`] takes back the excess.
    pub(super) fn goto(&mut self, label: &'a Ident) {
        let start = self.out.position();
        self.exit_to(None, Unused, |this, _| _ = this.out.emit_effect(Opcode::Jmp, Unused));
        let goto = Goto { label, scope: self.body.jumps.scope, exits: start..self.out.position() - 1 };
        self.body.jumps.gotos.push(goto);
    }

    pub(super) fn goto_label(&mut self, name: &'a Ident) -> Result<()> {
        let label = self.out.new_label();
        self.out.bind_loop_head(label);
        match self.body.jumps.labels.insert(&name.text, (label, self.body.jumps.scope)) {
            Some(_) => fatal(message!("Label '", name.text, "' already defined"), name.pos),
            None => Ok(()),
        }
    }

    pub(super) fn resolve_gotos(&mut self) -> Result<()> {
        let jumps = &self.body.jumps;
        for Goto { label: name, scope, exits } in &jumps.gotos {
            let Some(&(label, label_scope)) = jumps.labels.get(&*name.text) else {
                return fatal(message!("'goto' to undefined label '", name.text, "'"), name.pos);
            };
            let [left, entered] = jumps.crossed(*scope, label_scope);
            if entered.iter().any(|region| matches!(region, Region::Breakable(_))) {
                return fatal("'goto' into loop or switch statement is disallowed", name.pos);
            } else if left.iter().any(Region::is_finally_block) {
                return fatal(OUT_OF_FINALLY, name.pos);
            } else if entered.iter().any(Region::is_finally_block) {
                return fatal("jump into a finally block is disallowed", name.pos);
            }
            self.out.discard(exits.start + left.iter().map(Region::exit_length).sum::<usize>()..exits.end);
            self.out.code.oplines[exits.end].extended = label.0;
        }
        Ok(())
    }
}
