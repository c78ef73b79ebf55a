//! Variables and their elements. All the names and keys of an access are evaluated first, giving a [`Place`]; only
//! then is it walked, by fetches for reading or by one path opline for anything else.

use super::{Compiler, Result, Value, fatal, unsupported};
use crate::ast::{Expr, ExprKind, Pos};
use crate::opline::Operand::{Tmp, Unused};
use crate::opline::{FETCH_GLOBAL, FETCH_QUIET, Literal, Opcode, Operand, Opline};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    /// Under `isset`, `empty` or `??`.
    Quiet,
    Write,
    Unset,
    /// Read or written, as the callee decides.
    Argument,
}

#[derive(Clone)]
pub(super) struct Place {
    pub(super) root: Operand,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) opcode: Opcode,
    pub(super) key: Operand,
    pub(super) line: u32,
}

impl Place {
    fn at(root: Operand) -> Self {
        Self { root, steps: Vec::new() }
    }

    pub(super) fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        std::iter::once(&mut self.root).chain(self.steps.iter_mut().map(|step| &mut step.key))
    }
}

pub(super) fn is_variable(expr: &Expr) -> bool {
    use ExprKind::{Index, Prop, StaticProp, Var, VarVar};
    matches!(expr.kind, Var(_) | VarVar(_) | Index { .. } | Prop { .. } | StaticProp { .. })
}

pub(super) fn is_call(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Call { .. } | ExprKind::MethodCall { .. } | ExprKind::StaticCall { .. })
}

pub(super) fn is_named(expr: &Expr, name: &str) -> bool {
    matches!(&expr.kind, ExprKind::Var(own) if **own == *name.as_bytes())
}

/// `expr` without its trailing `[..]`s.
pub(super) fn container(mut expr: &Expr) -> &Expr {
    while let ExprKind::Index { base, .. } = &expr.kind {
        expr = base;
    }
    expr
}

/// Whether one of the trailing `[..]`s of `expr` is empty.
pub(super) fn appends(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Index { base, index } if index.is_none() || appends(base))
}

/// Whether a reference to `expr` can be made.
pub(super) fn is_referenceable(expr: &Expr) -> bool {
    is_variable(expr) && !is_named(expr, "GLOBALS") && (is_variable(container(expr)) || is_call(container(expr)))
}

pub(super) fn is_superglobal(name: &[u8]) -> bool {
    matches!(
        name,
        b"GLOBALS" | b"_GET" | b"_POST" | b"_COOKIE" | b"_FILES" | b"_SERVER" | b"_ENV" | b"_REQUEST" | b"_SESSION"
    )
}

pub(super) fn check_writable(target: &Expr) -> Result<()> {
    match target.kind {
        ExprKind::Call { .. } => fatal("Can't use function return value in write context", target.pos),
        ExprKind::MethodCall { .. } | ExprKind::StaticCall { .. } => {
            fatal("Can't use method return value in write context", target.pos)
        }
        _ if is_named(target, "GLOBALS") => {
            fatal("$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax", target.pos)
        }
        _ => Ok(()),
    }
}

impl<'a> Compiler<'a> {
    /// Evaluates the names and keys in `expr`, whose temporaries stay held.
    pub(super) fn place(&mut self, expr: &'a Expr, access: Access) -> Result<Place> {
        self.out.line = expr.pos.line;
        let writes = matches!(access, Access::Write | Access::Unset);
        match &expr.kind {
            ExprKind::Var(name) => self.variable_place(name, expr.pos),
            ExprKind::VarVar(name) => match self.value(name)? {
                Value::Literal(Literal::String(name)) => self.variable_place(&name, expr.pos),
                name => {
                    let name = self.materialize(name);
                    Ok(self.named_place(Opcode::StepLocal, name))
                }
            },
            ExprKind::Index { base, index } if is_named(base, "GLOBALS") => {
                let Some(name) = index else { return fatal("Cannot append to $GLOBALS", expr.pos) };
                let name = self.operand(name)?;
                Ok(self.named_place(Opcode::StepGlobal, name))
            }
            ExprKind::Index { base, index } => {
                let mut place = self.place(base, access)?;
                let key = match (index, access) {
                    (Some(index), _) => self.operand(index)?,
                    (None, Access::Read | Access::Quiet) => return fatal("Cannot use [] for reading", expr.pos),
                    (None, Access::Unset) => return fatal("Cannot use [] for unsetting", expr.pos),
                    (None, Access::Write | Access::Argument) => Unused,
                };
                place.steps.push(Step { opcode: Opcode::StepDim, key, line: self.out.line });
                Ok(place)
            }
            ExprKind::Call { .. } if writes => self.reference(expr).map(Place::at),
            ExprKind::Call { .. } if access == Access::Argument => self.call_keeping_reference(expr).map(Place::at),
            _ => {
                let root = self.operand(expr)?;
                if writes {
                    fatal("Cannot use temporary expression in write context", expr.pos)
                } else {
                    Ok(Place::at(root))
                }
            }
        }
    }

    pub(super) fn variable_place(&mut self, name: &[u8], pos: Pos) -> Result<Place> {
        Ok(match name {
            b"this" => return unsupported("objects ($this)", pos),
            b"GLOBALS" => Place::at(self.out.emit_value(self.out.top, Opcode::FetchGlobals, Unused, Unused).result),
            _ if is_superglobal(name) => {
                let name = self.out.string(name);
                self.named_place(Opcode::StepGlobal, name)
            }
            _ => Place::at(self.out.variable(name)),
        })
    }

    pub(super) fn named_place(&mut self, opcode: Opcode, name: Operand) -> Place {
        self.out.code.has_named_variables |= opcode == Opcode::StepLocal;
        Place { root: Unused, steps: vec![Step { opcode, key: name, line: self.out.line }] }
    }

    /// Emits a path opline and its steps.
    pub(super) fn emit_path(&mut self, opcode: Opcode, place: &Place, op2: Operand, result: Operand) -> &mut Opline {
        let at = self.out.position();
        self.out.emit(opcode, place.root, op2, result);
        for step in &place.steps {
            self.out.emit_effect(step.opcode, step.key).line = step.line;
        }
        &mut self.out.code.oplines[at]
    }

    pub(super) fn read(&mut self, expr: &'a Expr, access: Access) -> Result<Value> {
        let base = self.out.top;
        let place = self.place(expr, access)?;
        let fetch_dim = if access == Access::Quiet { Opcode::FetchDimIs } else { Opcode::FetchDimR };
        Ok(self.fetch(base, &place, fetch_dim).into())
    }

    /// Walks `place`, whose temporaries start at `base`. A last `StepDim` becomes `last_dim`, and unless that is
    /// `FetchDimR`, nothing on the way warns.
    pub(super) fn fetch(&mut self, base: u32, place: &Place, last_dim: Opcode) -> Operand {
        let quiet = last_dim != Opcode::FetchDimR;
        let inner_dim = if quiet { Opcode::FetchDimIs } else { Opcode::FetchDimR };
        let mut current = place.root;
        for (index, step) in place.steps.iter().enumerate() {
            let is_last = index + 1 == place.steps.len();
            let result = match (current, step.key) {
                _ if is_last => self.out.result_at(base),
                (reused @ Tmp(_), _) | (_, reused @ Tmp(_)) => reused,
                _ => self.out.new_temporary(),
            };
            let opline = if step.opcode == Opcode::StepDim {
                self.out.emit(if is_last { last_dim } else { inner_dim }, current, step.key, result)
            } else {
                let opline = self.out.emit(Opcode::FetchNamed, step.key, Unused, result);
                let scope = if step.opcode == Opcode::StepGlobal { FETCH_GLOBAL } else { 0 };
                opline.extended = scope | if quiet { FETCH_QUIET } else { 0 };
                opline
            };
            opline.line = step.line;
            current = result;
        }
        current
    }

    pub(super) fn isset(&mut self, variable: &'a Expr) -> Result<Value> {
        if !is_variable(variable) {
            let message =
                "Cannot use isset() on the result of an expression (you can use \"null !== expression\" instead)";
            return fatal(message, variable.pos);
        }
        self.quiet_test(variable, Opcode::Isset, Opcode::IssetDim)
    }

    pub(super) fn empty(&mut self, expr: &'a Expr) -> Result<Value> {
        if is_variable(expr) {
            self.quiet_test(expr, Opcode::Empty, Opcode::EmptyDim)
        } else {
            self.apply(Opcode::BoolNot, 0, expr)
        }
    }

    fn quiet_test(&mut self, variable: &'a Expr, of_variable: Opcode, of_element: Opcode) -> Result<Value> {
        let base = self.out.top;
        let place = self.place(variable, Access::Quiet)?;
        let fetched = self.fetch(base, &place, of_element);
        if place.steps.last().is_some_and(|step| step.opcode == Opcode::StepDim) {
            return Ok(fetched.into());
        }
        Ok(self.out.emit_value(base, of_variable, fetched, Unused).result.into())
    }

    /// A temporary with a reference to the variable `expr`, or with whatever the call `expr` returns.
    pub(super) fn reference(&mut self, expr: &'a Expr) -> Result<Operand> {
        if self.is_intrinsic_call(expr) {
            return fatal("Cannot use result of built-in function in write context", expr.pos);
        }
        if is_call(expr) {
            return self.call_keeping_reference(expr);
        }
        let base = self.out.top;
        let place = self.place(expr, Access::Write)?;
        let result = self.out.result_at(base);
        Ok(self.emit_path(Opcode::MakeRef, &place, Unused, result).result)
    }

    pub(super) fn writable_reference(&mut self, expr: &'a Expr) -> Result<Operand> {
        check_writable(expr)?;
        self.reference(expr)
    }

    /// A reference to `expr` if it can have one, and otherwise its value.
    pub(super) fn reference_or_value(&mut self, expr: &'a Expr) -> Result<Operand> {
        if is_referenceable(expr) { self.reference(expr) } else { self.call_keeping_reference(expr) }
    }

    pub(super) fn unset(&mut self, variable: &'a Expr) -> Result<()> {
        check_writable(variable)?;
        if is_named(variable, "this") {
            return fatal("Cannot unset $this", variable.pos);
        }
        let base = self.out.top;
        let place = self.place(variable, Access::Unset)?;
        self.emit_path(Opcode::Unset, &place, Unused, Unused);
        self.out.top = base;
        Ok(())
    }
}
