//! What each opline does at the end of its path.

use minivm_lang::opline::{BinaryOp, FRAME_HEADER_SLOTS, JoinKind};

use super::super::arithmetic::on_numbers;
use super::super::paths::{is_writable, member_accepts};
use super::super::strings::append_piece;
use super::*;
use crate::Str;

/// The opline's result, and its last op.
type Done = Option<(Value, Ip)>;

impl<'a> Walk<'a> {
    #[inline(always)]
    pub(super) unsafe fn act(&mut self, has_steps: bool) -> Done {
        match self.opline.opcode {
            Opcode::AssignJoined => self.join(has_steps),
            Opcode::AssignOp => self.modify(BinaryOp::from_extended(self.opline.extended), has_steps),
            _ if !has_steps => None,
            Opcode::Assign => self.assign(),
            Opcode::PreInc | Opcode::PostInc => self.count(BinaryOp::Add, &1i64.into()),
            Opcode::PreDec | Opcode::PostDec => self.count(BinaryOp::Sub, &1i64.into()),
            Opcode::MakeRef => self.make_reference(),
            Opcode::AssignRef => self.bind_element(),
            Opcode::SendVar if self.opline.op2 == Operand::Unused => {
                let window = self.user.slot(self.opline.result)?.minus(FRAME_HEADER_SLOTS + self.opline.extended);
                let callee = self.frame.window(window).running();
                let by_reference =
                    callee.takes_any_reference(u32::MAX) && callee.takes_reference(self.opline.extended as usize);
                if by_reference { self.make_reference() } else { self.read() }
            }
            Opcode::Unset => self.unset(),
            _ => None,
        }
    }

    #[inline(always)]
    fn result(&self, value: &Value) -> Value {
        if self.opline.result == Operand::Unused { Value::NULL } else { value.clone() }
    }

    #[inline(always)]
    unsafe fn consume_second(&self) {
        if let Operand::Tmp(index) = self.opline.op2 {
            drop(self.frame.take(self.user.temporary(index)));
        }
    }

    #[inline(always)]
    unsafe fn assign(&mut self) -> Done {
        // Counted before the walk, so that an array on the path is seen to be shared.
        let value = Some((*self.operand(self.opline.op2)).clone()).filter(|value| !value.is_undef())?;
        let (result, (container, step)) = (self.result(&value), self.descend(true)?);
        if is_member(step) {
            let cell = self.member(container, step, true)?;
            match cell.as_reference() {
                Some(reference) if !reference.is_typed() && !step.is_readonly() => reference.set(value),
                _ if is_writable(step, cell) && member_accepts(container, step, &value) => drop(cell.exchange(value)),
                _ => return None,
            }
        } else {
            self.assign_element(container, step, value)?;
        }
        self.consume_second();
        Some((result, step))
    }

    #[inline(always)]
    unsafe fn assign_element(&mut self, container: &mut Value, step: Ip, value: Value) -> Option<()> {
        let (key, appends) = (self.key(step), StepKind::Append.is(step));
        let Some((array, rules)) = array_in(container) else {
            return (appends || !key.is_undef()).then(|| self.assign_elsewhere(container, &key, &value))?;
        };
        if appends {
            return (rules != Some(Elements::Fixed) && (array.can_push() || array.next_key().is_ok()))
                .then(|| array.push(value));
        }
        let key = KeyRef::exact(&key)?;
        match array.position_of(key).inspect(|&position| remember_position(step, position)) {
            Some(position) if array.tag_at(position) == Tag::Ref => {
                array.separate();
                match array.peek(position).as_reference() {
                    Some(reference) => (!reference.is_typed() && rules.is_none()).then(|| reference.set(value))?,
                    None => array.replace_at(position, value),
                }
            }
            Some(position) => array.replace_at(position, value),
            None if rules == Some(Elements::Fixed) => return None,
            None => _ = array.add_new(key, value, naming(step)),
        }
        Some(())
    }

    /// To a byte of a string, or to an element that the library keeps in a way of its own.
    #[inline(never)]
    fn assign_elsewhere(&self, container: &mut Value, key: &Value, value: &Value) -> Option<()> {
        if let Some(object) = container.as_object() {
            return self.vm.change_offset_plainly(object, key, Some(value));
        }
        let (offset, &[byte]) = (key.as_int()?, value.as_str()?.as_bytes()) else { return None };
        let string = container.as_str_mut()?;
        let offset = if offset < 0 { offset + string.len() as i64 } else { offset };
        *string.as_bytes_mut().get_mut(offset as usize)? = byte;
        Some(())
    }

    /// The value that is at the place, for changing where it is but not in its type.
    #[inline(always)]
    unsafe fn existing(&mut self, has_steps: bool) -> Option<(&'a mut Value, Ip)> {
        if !has_steps {
            return Some((
                &mut *self
                    .frame
                    .target(self.user.slot(self.opline.op1).filter(|_| matches!(self.opline.op1, Operand::Cv(_)))?),
                self.ip,
            ));
        }
        let (container, step) = self.descend(false)?;
        let stored = match is_member(step) {
            true => self.member(container, step, false).filter(|_| !step.is_readonly())?,
            false => self.element(container, step, false)?,
        };
        Some((stored.target_mut(), step))
    }

    #[inline(never)]
    unsafe fn modify(&mut self, operator: BinaryOp, has_steps: bool) -> Done {
        let right = self.operand(self.opline.op2);
        if operator != BinaryOp::Concat && right.tag() != Tag::Array {
            return has_steps.then(|| self.count(operator, &right))?;
        }
        // Counted, since it may be what is changed.
        let (right, (target, last)) = ((*right).clone(), self.existing(has_steps)?);
        match operator {
            BinaryOp::Concat => append_piece(target, &right)?,
            BinaryOp::Add => target.as_array_mut()?.unite(right.as_array()?),
            _ => return None,
        }
        self.consume_second();
        Some((self.result(target), last))
    }

    /// An operator on numbers.
    #[inline(never)]
    unsafe fn count(&mut self, operator: BinaryOp, right: &Value) -> Done {
        let (container, step) = self.descend(false)?;
        let through = |stored: &Value| {
            let (reference, old) = (stored.as_reference()?, stored.dereferenced());
            let new =
                on_numbers(operator, &old, right).filter(|new| new.tag() == old.tag() || !reference.is_typed())?;
            Some((reference.replace(new.clone()), new))
        };
        let (old, new) = if is_member(step) {
            let cell = self.member(container, step, false).filter(|_| !step.is_readonly())?;
            match on_numbers(operator, cell, right).filter(|new| step.accepts(new.tag())) {
                Some(new) => (cell.exchange(new.clone()), new),
                None => through(cell)?,
            }
        } else {
            let (array, rules) = array_in(container)?;
            if rules == Some(Elements::Fixed) && self.opline.opcode != Opcode::AssignOp {
                return None;
            }
            let position = array.position_of(KeyRef::exact(&self.key(step))?)?;
            remember_position(step, position);
            array.separate();
            let old = array.peek(position).unowned();
            match on_numbers(operator, &old, right) {
                Some(new) => {
                    array.replace_at(position, new.clone());
                    (ManuallyDrop::into_inner(old), new)
                }
                None => rules.is_none().then(|| through(&old))??,
            }
        };
        Some((if matches!(self.opline.opcode, Opcode::PostInc | Opcode::PostDec) { old } else { new }, step))
    }

    #[inline(never)]
    unsafe fn join(&mut self, has_steps: bool) -> Done {
        let slot = self.user.slot(self.opline.op2)?;
        let (old, more) = (self.frame.peek(slot), self.frame.peek(slot.plus(1)));
        let (target, last) = self.existing(has_steps)?;
        let kind = JoinKind::from_extended(self.opline.extended);
        let can_join = match kind {
            JoinKind::Concat => old.tag() == Tag::String,
            _ => more.tag() == Tag::Array && old.as_array().is_some_and(Array::is_renumbered),
        };
        if !can_join || (target.tag(), target.payload()) != (old.tag(), old.payload()) {
            return None;
        }
        release::shared(ManuallyDrop::into_inner(old));
        let joined = match (target.as_array_mut(), more.as_array()) {
            (Some(array), Some(more)) => array.merge(more).ok(),
            _ => append_piece(target, &more),
        };
        if joined.is_none() {
            self.frame.init(slot, target.clone());
            return None;
        }
        drop(ManuallyDrop::into_inner(more));
        Some((self.result(target), last))
    }

    #[inline(never)]
    unsafe fn make_reference(&mut self) -> Done {
        let is_lasting = match self.opline.op1 {
            Operand::Tmp(_) => StepKind::StaticProperty.is(self.ip.next()),
            root => matches!(root, Operand::Cv(_) | Operand::This | Operand::Unused),
        };
        if !is_lasting || !matches!(self.opline.result, Operand::Tmp(_)) {
            return None;
        }
        // A list that destructures by reference warns in its own way.
        let (container, step) = self.descend(self.opline.opcode == Opcode::SendVar || self.opline.extended == 0)?;
        if !is_member(step) {
            return Some((self.element(container, step, true)?.make_reference().into(), step));
        }
        let cell = self.member(container, step, true).filter(|cell| !step.is_readonly() && !cell.is_undef())?;
        let is_new = cell.as_reference().is_none();
        let reference = cell.make_reference();
        let declared = || match container.as_object() {
            Some(object) if StepKind::Property.is(step) => step.property_in(object.class()),
            _ => StepKind::StaticProperty.is(step).then(|| step.property())?,
        };
        is_new.then(declared).flatten().inspect(|property| reference.add_constraint(property));
        Some((reference.into(), step))
    }

    /// `=&` as a statement, to an element of an array.
    #[inline(never)]
    unsafe fn bind_element(&mut self) -> Done {
        let (source @ Operand::Tmp(_), Operand::Unused) = (self.opline.op2, self.opline.result) else { return None };
        let source = self.frame.peek(self.user.slot(source)?);
        let reference = Value::from(source.as_reference()?.clone());
        let (container, step) = self.descend(true).filter(|&(_, step)| !is_member(step))?;
        let array = container.as_array_mut()?;
        if StepKind::Append.is(step) {
            array.next_key().is_ok().then(|| array.push(reference))?;
        } else {
            array.insert(KeyRef::exact(&self.key(step))?, reference);
        }
        self.consume_second();
        Some((Value::NULL, step))
    }

    #[inline(never)]
    unsafe fn unset(&mut self) -> Done {
        let Some((container, step)) = self.descend(false) else { return self.unset_nothing() };
        if is_member(step) {
            let operand = StepKind::Property.is(step).then(|| self.name_operand(step))?;
            let (object, name) = (container.as_object()?, self.operand(operand));
            let (class, name) = (object.class(), name.as_str()?);
            let Lookup::Dynamic = class.plain_lookup(name, self.function.scope).filter(|_| class.lacks_plainly())?
            else {
                return None;
            };
            self.has_counted_keys |= matches!(operand, Operand::Tmp(_));
            drop(object.peek_dynamic().and_then(|_| (*object.dynamic_cell()).as_array_mut()?.remove(name)));
            return Some((Value::NULL, step));
        }
        let key = Some(self.key(step)).filter(|key| !key.is_undef())?;
        match container.as_array_mut() {
            Some(array) => drop(array.remove(KeyRef::exact(&key)?)),
            None => self.vm.change_offset_plainly(container.as_object()?, &key, None)?,
        }
        Some((Value::NULL, step))
    }

    /// Below an element that is missing there is nothing to unset, and keys that are plain have nothing to say.
    unsafe fn unset_nothing(&mut self) -> Done {
        let mut step = self.dead_end.filter(|&step| self.has_only_keys_from(step))?;
        while !is_last(step) {
            step = step.next();
            self.key(step);
        }
        Some((Value::NULL, step))
    }

    /// `SendVar`, by value.
    #[inline(never)]
    unsafe fn read(&mut self) -> Done {
        let (mut container, mut step) = (self.operand(self.opline.op1), self.ip.next());
        loop {
            let mut stored = if StepKind::Property.is(step) {
                let object = container.as_object()?;
                step.cell_in::<true>(object).map(|cell| cell.unowned()).or_else(|| self.peek_property(object, step))?
            } else if is_member(step) {
                self.member(&container, step, false)?.unowned()
            } else if let Some(string) = container.as_str().filter(|_| is_last(step)) {
                return Some((Str::byte(*string.get(self.key(step).as_int()? as usize)?).into(), step));
            } else {
                let (array, _) = array_in(&mut container)?;
                let position = array.position_of(KeyRef::exact(&self.key(step))?)?;
                remember_position(step, position);
                array.peek(position).unowned()
            };
            if is_last(step) {
                return Some((defined_copy(stored)?, step));
            }
            (container, step) = (stored.target_mut().unowned(), step.next());
        }
    }

    #[inline(never)]
    unsafe fn peek_property(&mut self, object: &Object, step: Ip) -> Option<ManuallyDrop<Value>> {
        let (operand, scope) = (self.name_operand(step), self.function.scope);
        let name = self.operand(operand);
        self.has_counted_keys |= matches!(operand, Operand::Tmp(_));
        if let (Operand::Const(_), Lookup::Declared(own)) =
            (operand, object.class().plain_lookup(name.as_str()?, scope)?)
            && !own.has_hooks()
            && (own.is_writable_from(scope) || own.is_readonly())
        {
            step.remember_slot(object, own);
        }
        object.peek_property(name.as_str()?, scope)
    }
}
