//! Assignments of every kind, and variables and constants that are found by name.

use std::rc::Rc;

use minivm_lang::opline::{
    BinaryOp, CATCHES, DESTRUCTURES, FETCH_GLOBAL, FETCH_QUIET, FETCH_TESTED, JoinKind, Opcode, Operand,
};

use super::place::{self, Place};
use super::{Execution, Next, Outcome, index};
use crate::interpreter::pin_global;
use crate::object::{Access, Closure};
use crate::{Reference, Str, Throw, Value, Variable, bytes, ops};

impl Execution<'_> {
    pub(super) unsafe fn assign(&self) -> Outcome {
        let (place, taken) = (self.place(), self.take_if_temporary(self.opline.op2));
        let result = place.change(|place| {
            place.resolve(Access::Assign)?;
            let value = self.assigned_value(place, taken);
            if self.opline.extended & CATCHES != 0
                && let Some(reference) = self.copy(self.opline.op1).as_reference()
            {
                self.vm.check_if_caught(self.opline, reference, value.clone())?;
            }
            let stored = if place.is_string_offset() { place.assign_byte(&value) } else { place.assign(value) };
            stored.map(|value| self.if_used(value))
        })?;
        self.produce_after_path(result)
    }

    /// Reads `op2` now, unless it was taken earlier.
    unsafe fn assigned_value(&self, place: &mut Place, taken: Option<Value>) -> Value {
        taken.unwrap_or_else(|| place.or_null(self.opline.op2, self.take(self.opline.op2)))
    }

    pub(super) unsafe fn assign_joined(&self) -> Outcome {
        let (vm, place) = (self.vm, self.place());
        let [old, more] = [0, 1].map(|index| self.frame.take(self.slot(self.opline.op2).plus(index)));
        let value = match JoinKind::from_extended(self.opline.extended) {
            JoinKind::Concat => ops::binary(vm, BinaryOp::Concat, &old, &more)?,
            _ => vm.call_function(
                vm.function(b"array_merge").expect("the library has it"),
                Value::UNDEF,
                [old, more],
                0,
            )?,
        };
        self.produce_after_path(place.change(|place| {
            place.resolve(Access::Assign)?;
            if place.is_string_offset() { place.assign_byte(&value) } else { place.assign(value) }
        })?)
    }

    pub(super) unsafe fn assign_op(&self) -> Outcome {
        let (place, taken) = (self.place(), self.take_if_temporary(self.opline.op2));
        self.produce_after_path(
            place.change(|place| self.apply_operator(place, taken).map(|value| self.if_used(value)))?,
        )
    }

    unsafe fn apply_operator(&self, place: &mut Place, mut taken: Option<Value>) -> Result<Value, Throw> {
        let operator = BinaryOp::from_extended(self.opline.extended);
        // PHP warns of the operand before it reads a property, which may run a hook.
        let warns_first = || {
            self.steps().last().is_some_and(|last| last.opcode == Opcode::StepProp)
                && self.copy(self.opline.op2).is_undef()
        };
        if place.is_plain_variable() || taken.is_none() && warns_first() {
            taken = Some(self.assigned_value(place, taken));
        }
        let old = place.resolve(Access::Modify)?;
        let right = self.assigned_value(place, taken);
        // Strings and arrays grow where they are, so the copy in `old` has to go first.
        match (operator, right.as_array()) {
            (BinaryOp::Concat, _) if old.as_str().is_some() && place.is_stored() => {
                let piece = ops::to_string(self.vm, &right)?;
                place.update(|string| {
                    // What `__toString` or a handler has put there meanwhile is overwritten.
                    *string = old;
                    place::append(self.vm, string, &piece).map(|()| string.clone())
                })
            }
            (BinaryOp::Add, Some(more)) if old.as_array().is_some() && place.is_stored() => {
                drop(old);
                place.update(|target| {
                    if let Some(array) = target.as_array_mut() {
                        array.unite(more);
                    }
                    Ok(target.clone())
                })
            }
            _ => {
                let result = ops::binary(self.vm, operator, &old, &right).inspect_err(|_| place.leave_null(&old))?;
                place.assign(result)
            }
        }
    }

    pub(super) unsafe fn count_by_one(&self) -> Outcome {
        let up = matches!(self.opline.opcode, Opcode::PreInc | Opcode::PostInc);
        let result = self.place().change(|place| {
            let old = place.resolve(Access::Count)?;
            let new = if up { ops::increment(self.vm, &old) } else { ops::decrement(self.vm, &old) };
            let new = new.inspect_err(|_| place.leave_null(&old))?;
            if old.as_int().is_some() && new.as_float().is_some() {
                place.allow_overflow(up)?;
            }
            let new = place.assign(new)?;
            Ok(if matches!(self.opline.opcode, Opcode::PreInc | Opcode::PreDec) { new } else { old })
        })?;
        self.produce_after_path(result)
    }

    pub(super) unsafe fn make_reference(&self) -> Outcome {
        if self.opline.extended & DESTRUCTURES != 0 && self.copy(self.opline.op1).as_reference().is_none() {
            let key = self.steps()[0].op1;
            let (container, taken) = (self.take(self.opline.op1), self.take_if_temporary(key));
            self.vm.notice("Attempting to set reference to non referenceable value")?;
            let element = ops::read_list(self.vm, &container, &self.read_late(key, taken)?)?;
            return self.produce_after_path(Reference::new(element).into());
        }
        self.produce_after_path(self.place().into_reference()?.into())
    }

    pub(super) unsafe fn assign_reference(&self) -> Outcome {
        let (place, source) = (self.place(), self.take(self.opline.op2));
        let result = place.change(|place| {
            place.resolve(Access::Reference)?;
            if source.as_reference().is_none() {
                place.check_append()?;
                self.vm.notice("Only variables should be assigned by reference")?;
                return place.assign(source);
            }
            // The content is read last: it may be the very array that is written, which a second owner would have copied.
            place.bind(source.clone())?;
            Ok(source.into_dereferenced())
        })?;
        self.produce_after_path(result)
    }

    pub(super) unsafe fn unset(&self) -> Outcome {
        self.place().change(|place| place.unset())?;
        self.after_path()
    }

    unsafe fn take_if_temporary(&self, operand: Operand) -> Option<Value> {
        matches!(operand, Operand::Tmp(_)).then(|| self.take(operand))
    }

    /// Reads an operand now, unless it was taken earlier.
    unsafe fn read_late(&self, operand: Operand, taken: Option<Value>) -> Result<Value, Throw> {
        taken.map_or_else(|| self.read(operand), Ok)
    }

    pub(super) fn after_path(&self) -> Outcome {
        Ok(Next::At(self.at + 1 + self.steps().len() as u32))
    }

    /// A result that nothing uses must not outlast the temporaries of the path.
    fn if_used(&self, result: Value) -> Value {
        if self.opline.result == Operand::Unused { Value::NULL } else { result }
    }

    unsafe fn produce_after_path(&self, result: Value) -> Outcome {
        self.write(self.opline.result, result);
        self.after_path()
    }

    pub(super) unsafe fn bind_global(&self) -> Outcome {
        let variable = pin_global(self.vm, self.name(self.opline.op2));
        self.op.remember(variable);
        self.frame.bind(self.slot(self.opline.op1), variable.make_reference().into());
        self.go_on()
    }

    pub(super) unsafe fn bind_static(&self) -> Outcome {
        let (opline, statics) = (self.opline, &self.function.statics);
        let bind = |reference: &Reference| self.frame.bind(self.slot(opline.op1), reference.clone().into());
        // Each closure has static variables of its own.
        if let Some(object) = self.frame.running_closure() {
            let initializes = opline.opcode == Opcode::BindStatic;
            let slot = Closure::of(&object).expect("it is one").static_slot(if initializes {
                opline.extended
            } else {
                index(opline.op2)
            });
            if initializes {
                let first = self.read(opline.op2)?;
                object.update(slot, |own| {
                    if own.is_undef() {
                        *own = Reference::new(first).into()
                    }
                });
            }
            let is_bound = object.peek(slot).as_reference().map(bind).is_some();
            return if is_bound && !initializes { self.jump() } else { self.go_on() };
        }
        if opline.opcode == Opcode::BindStaticOrInit {
            return statics[index(opline.op2) as usize].get().map(bind).map_or(self.go_on(), |()| self.jump());
        }
        let first = self.read(opline.op2)?;
        bind(statics[opline.extended as usize].get_or_init(|| Reference::new(first)));
        self.go_on()
    }

    /// The variable `name` of this frame's scope or the global one. It is created, unset, if it is new.
    pub(super) fn named_variable(&self, name: &Str, global: bool) -> Rc<Variable> {
        if global { self.vm.globals().variable(name) } else { self.frame.symbol_table().variable(name) }
    }

    pub(super) fn warn_undefined_name(&self, name: &Str, global: bool) -> Result<(), Throw> {
        self.vm.warning(bytes!["Undefined ", if global { "global " } else { "" }, "variable $", name])
    }

    pub(super) unsafe fn fetch_named(&self) -> Outcome {
        let name = ops::to_string(self.vm, &self.read(self.opline.op1)?)?;
        let global = self.opline.extended & FETCH_GLOBAL != 0;
        let table = if global { self.vm.globals() } else { self.frame.symbol_table() };
        let is_quiet = self.opline.extended & FETCH_QUIET != 0;
        let means_this = self.opline.extended & (FETCH_GLOBAL | FETCH_TESTED) == 0 && *name == *b"this";
        let this = || self.frame.this().filter(|_| means_this).map(Value::from);
        let value = table.find(&name).and_then(|variable| variable.get()).or_else(this);
        if global && value.is_some() && matches!(self.opline.op1, Operand::Const(_)) {
            self.op.remember(pin_global(self.vm, &name));
        }
        if value.is_none() && !is_quiet {
            self.warn_undefined_name(&name, global)?;
        }
        self.produce(value.unwrap_or_default())
    }

    /// Looks up the name in `op1`, and then the fallback in `op2`.
    pub(super) fn look_up<T>(&self, find: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        let fallback = || (self.opline.op2 != Operand::Unused).then(|| find(self.name(self.opline.op2)))?;
        find(self.name(self.opline.op1)).or_else(fallback)
    }

    pub(super) unsafe fn fetch_constant(&self) -> Outcome {
        let found = self.op.constant().or_else(|| self.look_up(|name| self.vm.constant(name)));
        let value = found.ok_or_else(|| self.vm.undefined_constant(self.name(self.opline.op1)))?;
        if !self.vm.warn_of_deprecated_constant(value)? {
            self.op.remember(value);
        }
        self.produce(value.clone())
    }
}
