//! Variables, elements and properties. All the names and keys of an access are evaluated first, giving a [`Place`]; only
//! then is it walked, by fetches for reading or by one path opline for anything else.

use super::object::is_short_circuited;
use super::{Compiler, Result, Value, fatal};
use crate::ast::{BinaryOp, Expr, ExprKind};
use crate::opline::Operand::{Tmp, Unused};
use crate::opline::{FETCH_GLOBAL, FETCH_QUIET, FETCH_TESTED, Literal, Opcode, Operand, Opline};

pub(super) const NULLSAFE_REFERENCE: &str = "Cannot take reference of a nullsafe chain";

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
    pub(super) fn at(root: Operand) -> Self {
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
    match &expr.kind {
        ExprKind::Var(own) => **own == *name.as_bytes(),
        ExprKind::VarVar(own) => strip_literal(name.as_bytes(), own).is_some_and(<[u8]>::is_empty),
        _ => false,
    }
}

/// What follows `expr` in `text`, if `expr` only joins string literals and `text` starts with them.
fn strip_literal<'t>(text: &'t [u8], expr: &Expr) -> Option<&'t [u8]> {
    match &expr.kind {
        ExprKind::String(own) => text.strip_prefix(&**own),
        ExprKind::Binary { first, rest } if rest.iter().all(|(op, _)| *op == BinaryOp::Concat) => {
            rest.iter().try_fold(strip_literal(text, first)?, |text, (_, next)| strip_literal(text, next))
        }
        _ => None,
    }
}

/// `expr` without its trailing `[..]`s and `->..`s.
pub(super) fn container(mut expr: &Expr) -> &Expr {
    while let ExprKind::Index { base, .. } | ExprKind::Prop { object: base, .. } = &expr.kind {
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
    let root = container(expr);
    is_variable(expr) && !is_named(expr, "GLOBALS") && (is_variable(root) || is_call(root)) && !is_short_circuited(expr)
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
        _ if is_short_circuited(target) => fatal("Can't use nullsafe operator in write context", target.pos),
        _ if is_named(target, "GLOBALS") => {
            fatal("$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax", target.pos)
        }
        _ => Ok(()),
    }
}

fn fetch_opcode(access: Access) -> Opcode {
    if access == Access::Quiet { Opcode::FetchDimIs } else { Opcode::FetchDimR }
}

/// What does to a property what `of_element` does to an element.
fn of_property(of_element: Opcode) -> Opcode {
    match of_element {
        Opcode::FetchDimR => Opcode::FetchPropR,
        Opcode::IssetDim => Opcode::IssetProp,
        Opcode::EmptyDim => Opcode::EmptyProp,
        _ => Opcode::FetchPropIs,
    }
}

impl<'a> Compiler<'a> {
    /// Evaluates the names and keys in `expr`, whose temporaries stay held.
    pub(super) fn place(&mut self, expr: &'a Expr, access: Access) -> Result<Place> {
        self.out.line = expr.pos.line;
        let writes = matches!(access, Access::Write | Access::Unset);
        match &expr.kind {
            ExprKind::Var(name) => {
                if **name == *b"http_response_header" {
                    self.note_use_of_response_header(access);
                }
                Ok(self.variable_place(name))
            }
            ExprKind::VarVar(name) => match self.computed_name(name)? {
                Value::Literal(Literal::String(name)) => Ok(self.variable_place(&name)),
                name => {
                    let name = self.materialize(name);
                    Ok(self.named_place(Opcode::StepLocal, name))
                }
            },
            ExprKind::Index { base, index } if is_named(base, "GLOBALS") => {
                let Some(name) = index else { return fatal("Cannot append to $GLOBALS", expr.pos) };
                let name = self.name_operand(name)?;
                Ok(self.named_place(Opcode::StepGlobal, name))
            }
            ExprKind::Prop { .. } => self.property_place(expr, access),
            ExprKind::StaticProp { .. } => self.static_property_place(expr),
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
            _ if is_call(expr) && writes => self.reference(expr).map(Place::at),
            _ if is_call(expr) && access == Access::Argument => self.call_keeping_reference(expr).map(Place::at),
            ExprKind::Clone(_) if writes => fatal("Cannot use result of built-in function in write context", expr.pos),
            _ => {
                let root = self.link_operand(expr)?;
                if writes {
                    fatal("Cannot use temporary expression in write context", expr.pos)
                } else {
                    Ok(Place::at(root))
                }
            }
        }
    }

    /// The name of a variable or a property. PHP converts a literal one as it compiles.
    fn computed_name(&mut self, name: &'a Expr) -> Result<Value> {
        let value = self.value(name)?;
        if let Value::Literal(Literal::Array(_)) = value {
            self.warn("Array to string conversion", name.pos.line);
            return Ok(Value::string(b"Array"));
        }
        Ok(value)
    }

    pub(super) fn name_operand(&mut self, name: &'a Expr) -> Result<Operand> {
        let name = self.computed_name(name)?;
        Ok(self.materialize(name))
    }

    #[inline(never)]
    fn property_place(&mut self, expr: &'a Expr, access: Access) -> Result<Place> {
        let ExprKind::Prop { object, name, nullsafe } = &expr.kind else { unreachable!("not a property") };
        let base = self.out.top;
        // An object is a handle, so what a call returns can be changed without a reference to it.
        let mut place = match is_call(object) && !self.is_intrinsic_call(object) {
            true => Place::at(self.link_operand(object)?),
            false => self.place(object, access)?,
        };
        if *nullsafe {
            place = Place::at(self.fetch(base, &place, fetch_opcode(access)));
            self.skip_if_null(place.root, access);
        }
        if let (Some(hook), ExprKind::String(name)) = (self.body.hook, &name.kind) {
            self.hook_uses_storage |= is_named(object, "this") && **name == *hook.property;
        }
        let key = self.name_operand(name)?;
        place.steps.push(Step { opcode: Opcode::StepProp, key, line: self.out.line });
        Ok(place)
    }

    #[inline(never)]
    fn static_property_place(&mut self, expr: &'a Expr) -> Result<Place> {
        let ExprKind::StaticProp { class, name } = &expr.kind else { unreachable!("not a static property") };
        let base = self.out.top;
        let class = self.class_value(class, true, expr.pos)?;
        let (root, key) = (self.fetch_class(base, &class), self.name_operand(name)?);
        Ok(Place { root, steps: vec![Step { opcode: Opcode::StepStaticProp, key, line: self.out.line }] })
    }

    /// Like [`Self::place`], but `$this` alone is copied, so that it can be made a reference.
    pub(super) fn bindable_place(&mut self, expr: &'a Expr, access: Access) -> Result<Place> {
        let mut place = self.place(expr, access)?;
        if place.root == Operand::This && place.steps.is_empty() {
            place.root = self.out.move_to(self.out.top, place.root);
        }
        Ok(place)
    }

    fn note_use_of_response_header(&mut self, access: Access) {
        self.out.assigns_response_header |= access == Access::Write;
        if access == Access::Read && !self.out.assigns_response_header {
            let advice = "is deprecated, call http_get_last_response_headers() instead";
            self.deprecate(
                format!("The predefined locally scoped $http_response_header variable {advice}"),
                self.out.line,
            );
        }
    }

    fn variable_place(&mut self, name: &[u8]) -> Place {
        match name {
            b"this" => Place::at(self.this(0)),
            b"GLOBALS" => Place::at(self.out.emit_value(self.out.top, Opcode::FetchGlobals, Unused, Unused).result),
            _ if is_superglobal(name) => {
                let name = self.out.string(name);
                self.named_place(Opcode::StepGlobal, name)
            }
            _ => Place::at(self.out.variable(name)),
        }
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
        Ok(self.fetch(base, &place, fetch_opcode(access)).into())
    }

    /// Walks `place`, whose temporaries start at `base`. A last `StepDim` becomes `last_dim`, and a last `StepProp`
    /// its like. Unless that is `FetchDimR`, nothing on the way warns.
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
            let dim = if is_last { last_dim } else { inner_dim };
            let flags = if quiet { FETCH_QUIET } else { 0 };
            let (opcode, op1, op2, extended) = match step.opcode {
                Opcode::StepDim => (dim, current, step.key, 0),
                Opcode::StepProp => (of_property(dim), current, step.key, 0),
                Opcode::StepStaticProp => (Opcode::FetchStaticProp, current, step.key, flags),
                Opcode::StepGlobal => (Opcode::FetchNamed, step.key, Unused, flags | FETCH_GLOBAL),
                _ if matches!(dim, Opcode::IssetDim | Opcode::EmptyDim) => {
                    (Opcode::FetchNamed, step.key, Unused, flags | FETCH_TESTED)
                }
                _ => (Opcode::FetchNamed, step.key, Unused, flags),
            };
            let opline = self.out.emit(opcode, op1, op2, result);
            opline.extended = extended;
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
        self.chain(variable, Literal::Bool(false), |this| this.quiet_test(variable, Opcode::Isset, Opcode::IssetDim))
    }

    pub(super) fn empty(&mut self, expr: &'a Expr) -> Result<Value> {
        if is_variable(expr) {
            self.chain(expr, Literal::Bool(true), |this| this.quiet_test(expr, Opcode::Empty, Opcode::EmptyDim))
        } else {
            self.apply(Opcode::BoolNot, 0, expr)
        }
    }

    fn quiet_test(&mut self, variable: &'a Expr, of_variable: Opcode, of_element: Opcode) -> Result<Value> {
        let base = self.out.top;
        let place = match is_named(variable, "this") {
            true => Place::at(self.this(FETCH_QUIET)),
            false => self.place(variable, Access::Quiet)?,
        };
        let fetched = self.fetch(base, &place, of_element);
        if place.steps.last().is_some_and(|step| matches!(step.opcode, Opcode::StepDim | Opcode::StepProp)) {
            return Ok(fetched.into());
        }
        Ok(self.out.emit_value(base, of_variable, fetched, Unused).result.into())
    }

    /// A temporary with a reference to the variable `expr`, or with whatever the call `expr` returns.
    pub(super) fn reference(&mut self, expr: &'a Expr) -> Result<Operand> {
        if self.is_intrinsic_call(expr) {
            return fatal("Cannot use result of built-in function in write context", expr.pos);
        }
        if is_short_circuited(expr) {
            return fatal(NULLSAFE_REFERENCE, expr.pos);
        }
        if is_call(expr) {
            return self.call_keeping_reference(expr);
        }
        let base = self.out.top;
        let place = self.bindable_place(expr, Access::Write)?;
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
