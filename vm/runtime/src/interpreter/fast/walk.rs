//! The plain walk of a path: all that a write takes when nothing warns, throws or runs PHP code.
//!
//! The interpreter and compiled code both come here for what they have nothing quicker for. It needs no header in the
//! frame. It either does the whole opline or declines, and then it has at most separated arrays, which nothing can tell.

mod actions;

use minivm_lang::flow;
use minivm_lang::opline::{Opcode, Operand, Opline};

use super::paths::{StepKind, is_last, is_member, remember_position, step_key};
use super::*;
use crate::builtin::Elements;
use crate::class::PropertyStorage;
use crate::object::Lookup;
use crate::value::array::Naming;
use crate::{Array, Function, KeyRef, Object, UserFunction};

struct Walk<'a> {
    vm: &'a Vm,
    frame: Frame,
    function: &'a Function,
    user: &'a UserFunction,
    opline: &'a Opline,
    ip: Ip,
    has_counted_keys: bool,
    /// The step of an `Unset` that found no element to pass through.
    dead_end: Option<Ip>,
}

#[inline(never)]
pub(super) unsafe fn walk(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    go_on(attempt(vm, frame, frame.function(), ip), vm, frame, ip)
}

/// Does the path opline at `op` of `function`, whose frame starts at `frame`, and says whether it could.
#[inline]
pub unsafe fn walk_path(vm: &Vm, frame: Frame, function: &Function, op: &super::super::Op) -> bool {
    Ip::new(op).and_then(|ip| attempt(vm, frame, function, ip)).is_some()
}

/// Gives the op after the path.
#[inline(never)]
unsafe fn attempt(vm: &Vm, frame: Frame, function: &Function, ip: Ip) -> Option<Ip> {
    let user = function.as_user()?;
    let at = user.index_of(ip.as_ptr());
    let opline = &user.code.oplines[at as usize];
    let mut walk = Walk { vm, frame, function, user, opline, ip, has_counted_keys: false, dead_end: None };
    if matches!(opline.op1, Operand::Tmp(_)) && walk.frees_root_on_the_way(at) {
        return None;
    }
    let (result, last) = walk.act(user.code.oplines[at as usize + 1].opcode.is_step())?;
    if walk.has_counted_keys {
        walk.release_keys(at);
    }
    if let Operand::Tmp(root) = opline.op1 {
        drop(frame.take(user.temporary(root)));
    }
    if let Operand::Tmp(index) = opline.result {
        frame.init(user.temporary(index), result);
    }
    Some(last.next())
}

impl<'a> Walk<'a> {
    #[inline(never)]
    unsafe fn frees_root_on_the_way(&self, at: u32) -> bool {
        let root = flow::passed_temporary(&self.user.code, at).and_then(|root| self.user.slot(root));
        root.is_some_and(|slot| self.frame.peek(slot).owners() == 1)
    }

    #[inline(never)]
    unsafe fn release_keys(&self, at: u32) {
        for (_, key) in flow::path(&self.user.code, at).1 {
            if let Operand::Tmp(index) = key {
                drop(self.frame.take(self.user.temporary(index)));
            }
        }
    }

    /// An operand's value, without a count of its own.
    #[inline(always)]
    unsafe fn operand(&self, operand: Operand) -> ManuallyDrop<Value> {
        match (operand, self.user.slot(operand)) {
            (Operand::Const(index), _) => self.user.constant(index).unowned(),
            (_, Some(slot)) => self.frame.peek_through(slot),
            _ => Value::UNDEF.unowned(),
        }
    }

    #[inline(always)]
    unsafe fn key(&mut self, step: Ip) -> ManuallyDrop<Value> {
        let key = step_key(self.frame, step);
        self.has_counted_keys |= StepKind::TemporaryKey.is(step) && key.tag().is_counted();
        key
    }

    /// The operand that names the member of a step.
    #[inline(always)]
    fn name_operand(&self, step: Ip) -> Operand {
        self.user.code.oplines[self.user.index_of(step.as_ptr()) as usize].op1
    }

    /// Goes to the container of the last step, which it gives too. If it `creates`, it makes the arrays that are missing.
    #[inline(always)]
    unsafe fn descend(&mut self, creates: bool) -> Option<(&'a mut Value, Ip)> {
        let mut step = self.ip.next();
        let mut container = match self.opline.op1 {
            // A global has no container. Its cell will do, since no one looks at it.
            Operand::Unused => self.global(step)?,
            Operand::Tmp(_) if !is_member(step) => return None,
            _ => self.enter(&mut *self.frame.cell(self.ip.op1), step, creates)?,
        };
        while !is_last(step) {
            container = if is_member(step) {
                let stored = self
                    .member(container, step, creates)
                    .filter(|own| !step.is_readonly() || own.tag() == Tag::Object)?;
                let is_open = !stored.is_undef() || stored.is_uninitialized();
                self.enter(stored, step.next(), creates && is_open && step.accepts(Tag::Array))?
            } else {
                let stored = self.element(container, step, creates)?;
                self.enter(stored, step.next(), creates)?
            };
            step = step.next();
        }
        Some((container, step))
    }

    /// What the step `next` works on.
    #[inline(always)]
    unsafe fn enter(&self, stored: &'a mut Value, next: Ip, creates: bool) -> Option<&'a mut Value> {
        if matches!(stored.tag(), Tag::Array | Tag::Object) {
            return Some(stored);
        }
        let is_typed = stored.as_reference().is_some_and(|reference| reference.is_typed());
        let content = stored.target_mut();
        if content.is_null() {
            (creates && !is_typed && self.has_only_keys_from(next)).then(|| content.make_array())?;
        }
        Some(content)
    }

    /// Whether the rest of the path can only make arrays, so that nothing will decline once one has been made.
    #[inline(never)]
    unsafe fn has_only_keys_from(&self, mut step: Ip) -> bool {
        while !is_member(step) && (StepKind::Append.is(step) || KeyRef::exact(&step_key(self.frame, step)).is_some()) {
            if is_last(step) {
                return true;
            }
            step = step.next();
        }
        false
    }

    /// The cell of the element that a step passes through, or makes a reference of.
    #[inline(always)]
    unsafe fn element(&mut self, container: &'a mut Value, step: Ip, creates: bool) -> Option<&'a mut Value> {
        let ((array, rules), key) = (array_in(container)?, self.key(step));
        if rules == Some(Elements::Fixed) {
            // An object is a handle, so to pass through one changes no element.
            let position =
                array.position_of(key.as_int()?).filter(|&at| !is_last(step) && array.tag_at(at) == Tag::Object)?;
            return Some(array.cell_at(position));
        }

        let key = if StepKind::Append.is(step) && rules.is_none() {
            KeyRef::Int(array.next_key().ok()?)
        } else {
            KeyRef::exact(&key)?
        };
        let position = match array.position_of(key) {
            Some(position) => position,
            None if creates && (is_last(step) || self.has_only_keys_from(step.next())) => {
                array.add_new(key, Value::NULL, naming(step))
            }
            None if self.opline.opcode == Opcode::Unset && rules.is_none() => {
                array.separate();
                self.dead_end = Some(step);
                return None;
            }
            None => return None,
        };
        remember_position(step, position);
        Some(array.cell_at(position))
    }

    /// The cell of a property or a variable, which the step then describes. No PHP code may run during the borrow.
    #[inline(always)]
    unsafe fn member(&mut self, container: &Value, step: Ip, creates: bool) -> Option<&'a mut Value> {
        if StepKind::Property.is(step) {
            let object = container.as_object()?;
            return step.cell_in::<true>(object).or_else(|| self.find_property(object, step, creates));
        } else if !StepKind::StaticProperty.is(step) {
            return self.global(step);
        }
        match step.property().filter(|property| container.as_class() == Some(property.class))?.storage {
            // SAFETY: a static variable is never freed, and only PHP code could reach it by another way.
            PropertyStorage::Static(variable) => Some(unsafe { &mut *variable.cell() }),
            _ => None,
        }
    }

    #[inline(always)]
    unsafe fn global(&mut self, step: Ip) -> Option<&'a mut Value> {
        if StepKind::Named.is(step) {
            return self.local(step);
        }

        let variable = StepKind::Global.is(step).then(|| step.global())??;
        Some(&mut *variable.cell()).filter(|stored| !stored.is_undef())
    }

    /// A CV that is set, by a computed name.
    #[inline(never)]
    unsafe fn local(&mut self, step: Ip) -> Option<&'a mut Value> {
        let opline = &self.user.code.oplines[self.user.index_of(step.as_ptr()) as usize];
        let name = Some(self.operand(opline.op1)).filter(|_| opline.opcode == Opcode::StepLocal)?;
        let slot = self.user.slot_named(name.as_str()?)?;
        self.has_counted_keys |= matches!(opline.op1, Operand::Tmp(_));
        // The name has to outlast the write.
        let is_apart = self.user.slot(opline.op1) != Some(slot);
        Some(&mut *self.frame.cell(slot)).filter(|stored| is_apart && !stored.is_undef() && stored.tag() != Tag::Ref)
    }

    #[inline(never)]
    unsafe fn find_property(&mut self, object: &Object, step: Ip, creates: bool) -> Option<&'a mut Value> {
        let (operand, scope) = (self.name_operand(step), self.function.scope);
        let name = self.operand(operand);
        let (name, is_constant) = (name.as_str()?, matches!(operand, Operand::Const(_)));
        self.has_counted_keys |= matches!(operand, Operand::Tmp(_));
        match object.class().plain_lookup(name, scope)? {
            Lookup::Declared(own)
                if !own.has_hooks() && (own.is_writable_from(scope) || own.is_readonly() && !is_last(step)) =>
            {
                step.describe_slot(object, own)?;
                if is_constant {
                    step.remember_slot(object, own);
                }
                Some(&mut *object.cell(own.slot()?))
            }
            Lookup::Dynamic => {
                let found = object.peek_dynamic().and_then(|all| all.as_array()?.position_of(name));
                let may_add = || {
                    creates && object.class().adds_plainly() && (is_last(step) || self.has_only_keys_from(step.next()))
                };
                if found.is_none() && !may_add() {
                    return None;
                }
                let (all, naming) = (
                    (*object.dynamic_cell()).make_array(),
                    if is_constant { Naming::Written } else { Naming::Computed },
                );
                let position = found.unwrap_or_else(|| all.add_new(name.into(), Value::NULL, naming));
                step.describe_untyped();
                Some(all.cell_at(position))
            }
            _ => None,
        }
    }
}

/// The array that has the elements of an array or an object, and for an object how it may be used.
#[inline(always)]
unsafe fn array_in(container: &mut Value) -> Option<(&mut Array, Option<Elements>)> {
    if let Some(object) = container.as_object() {
        cold_path();
        let rules = object.class().elements?;
        return Some((object.elements_cell()?.as_mut().as_array_mut()?, Some(rules)));
    }
    Some((container.as_array_mut()?, None))
}

#[inline(always)]
fn naming(step: Ip) -> Naming {
    if StepKind::ConstantKey.is(step) { Naming::Written } else { Naming::Computed }
}
