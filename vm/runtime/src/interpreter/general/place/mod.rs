//! Places: a variable and the path of keys into it.
//!
//! A path is walked twice. [`Place::resolve`] only reads: it holds a counted copy of each container, turns operands
//! into keys, and raises every warning and error in PHP's order, so a handler may run at any step. The second walk
//! writes, by those keys, and runs no PHP code; no pointer into an array therefore outlives a call to a handler.
//! As in PHP, the write is lost if a handler changes, drops or copies the container that it was meant for.
//!
//! Some warnings do not stop PHP's opline even if their handler throws. The throw is then [postponed](Place::postpone)
//! to the end of the step, or for the last step to the end of the write.

use std::mem;

use minivm_lang::flow;
use minivm_lang::opline::{Opcode, Operand, Opline};
use smallvec::SmallVec;

use super::Execution;
use crate::object::Access;
use crate::ops::{self, KeyUse};
use crate::value::array::NextKeyOccupied;
use crate::{Array, Key, Object, Property, Reference, Slot, Str, Throw, ThrowKind, Value, Variable, View, Vm};

mod members;

pub(super) use members::uninitialized_static;

enum Root {
    Slot(Slot),
    Named(std::rc::Rc<Variable>),
    Static(&'static Variable),
    Temporary(Value),
    /// A property that is changed where it is stored. An object is a handle, so the path starts afresh there.
    Property(Object, Str),
}

/// A last step that the object itself has to carry out.
enum Handover {
    Property(Object, Str),
    /// `ArrayAccess`, with the key.
    Offset(Object, Value),
}

pub(super) struct Place<'a> {
    execution: &'a Execution<'a>,
    steps: &'a [Opline],
    /// For each step, its operand if that was a temporary.
    operands: SmallVec<[Value; 2]>,
    /// `None` appends.
    keys: SmallVec<[Option<Key>; 2]>,
    /// Set if the keys lead to a string, and the last step is an offset in that.
    offset: Option<i64>,
    is_lost: bool,
    /// The declared property that the root is.
    property: Option<&'static Property>,
    handover: Option<Handover>,
    postponed: Option<Throw>,
    /// Last, since a temporary is freed after the keys into it.
    root: Root,
}

impl Execution<'_> {
    pub(super) fn steps(&self) -> &[Opline] {
        flow::steps(&self.function.code, self.at)
    }

    /// The opline's place, which takes over the temporaries of its path.
    pub(super) unsafe fn place(&self) -> Place<'_> {
        let root = match self.opline.op1 {
            Operand::Cv(index) => Root::Slot(Slot::variable(index)),
            other => Root::Temporary(self.take(other)),
        };
        self.place_at(root, self.steps())
    }

    unsafe fn place_at<'a>(&'a self, root: Root, steps: &'a [Opline]) -> Place<'a> {
        let take = |step: &Opline| if let Operand::Tmp(_) = step.op1 { self.take(step.op1) } else { Value::UNDEF };
        Place {
            execution: self,
            root,
            steps,
            operands: steps.iter().map(take).collect(),
            keys: SmallVec::new(),
            offset: None,
            is_lost: false,
            property: None,
            handover: None,
            postponed: None,
        }
    }
}

impl Place<'_> {
    pub fn is_plain_variable(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn is_string_offset(&self) -> bool {
        self.offset.is_some()
    }

    /// Runs `work`, which resolves the place and changes it, and then throws what has been postponed.
    #[inline]
    pub fn change<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T, Throw>) -> Result<T, Throw> {
        let outcome = work(&mut self);
        match self.postponed.take() {
            Some(throw) => Err(self.execution.vm.end_despite(throw, outcome.err())),
            None => outcome,
        }
    }

    /// Raises a warning whose handler cannot stop the write by throwing. Only within [`Place::change`].
    fn postpone(&mut self, warn: impl FnOnce() -> Result<(), Throw>) {
        if self.postponed.is_none()
            && let Err(throw) = warn()
        {
            self.postponed = Some(throw);
            self.execution.vm.go_on_despite_throw();
        }
    }

    /// `value`, which was read from `operand`, or null with a postponed warning if that is an undefined CV.
    pub fn or_null(&mut self, operand: Operand, value: Value) -> Value {
        if !value.is_undef() {
            return value;
        }
        let execution = self.execution;
        self.postpone(|| execution.defined(operand, value).map(drop));
        Value::NULL
    }

    /// Runs `work` with the line of step `index` as the current one.
    fn at_step<T>(&mut self, index: usize, work: impl FnOnce(&mut Self) -> Result<T, Throw>) -> Result<T, Throw> {
        let Execution { vm, frame, function, at, op, .. } = *self.execution;
        vm.set_position(frame, function.op(at + 1 + index as u32));
        let result = work(self).map_err(|mut throw| {
            vm.locate(&mut throw);
            throw
        });
        vm.set_position(frame, op);
        result
    }

    unsafe fn operand(&mut self, index: usize) -> Result<Option<Value>, Throw> {
        match self.steps[index].op1 {
            Operand::Unused => Ok(None),
            Operand::Tmp(_) => Ok(Some(mem::take(&mut self.operands[index]))),
            other => self.execution.read(other).map(Some),
        }
    }

    /// The value that the path starts from, and the first step that is a key. Without `access`, the place is only read.
    unsafe fn start(&mut self, access: Option<Access>, warn: bool) -> Result<(Value, usize), Throw> {
        let execution = self.execution;
        match self.steps.first().map(|first| first.opcode) {
            Some(Opcode::StepStaticProp) => Ok((self.at_step(0, |place| place.start_at_static_property(warn))?, 1)),
            Some(Opcode::StepLocal | Opcode::StepGlobal) => {
                Ok((self.at_step(0, |place| place.start_at_name(access, warn))?, 1))
            }
            first => {
                let (root, value) = (execution.opline.op1, self.with_root(|root| root.dereferenced()));
                if !warn || !value.is_undef() {
                    return Ok((value, 0));
                }
                let warned = |place: &mut Self| match access {
                    Some(_) => Ok(place.or_null(root, value)),
                    None => execution.defined(root, value),
                };
                Ok((if first.is_some() { self.at_step(0, warned) } else { warned(self) }?, 0))
            }
        }
    }

    unsafe fn start_at_name(&mut self, access: Option<Access>, warn: bool) -> Result<Value, Throw> {
        let (execution, global) = (self.execution, self.steps[0].opcode == Opcode::StepGlobal);
        let name = ops::to_string(execution.vm, &self.operand(0)?.unwrap_or_default())?;
        let variable = execution.named_variable(&name, global);
        self.root = Root::Named(variable.clone());
        if let Some(value) = variable.get() {
            if global && matches!(self.steps[0].op1, Operand::Const(_)) {
                execution
                    .function
                    .linked_op(execution.at + 1)
                    .remember(crate::interpreter::pin_global(execution.vm, &name));
            }
            return Ok(value);
        }
        if !global && *name == *b"this" {
            match (access, execution.frame.this()) {
                (None, Some(this)) => return Ok(this.into()),
                (None, None) => {}
                (Some(Access::Unset), _) if self.steps.len() == 1 => {}
                (Some(Access::Unset), _) => return Err(Throw::error("Cannot unset $this")),
                (Some(_), _) => return Err(Throw::error("Cannot re-assign $this")),
            }
        }
        if warn {
            execution.warn_undefined_name(&name, global)?;
        }
        if matches!(access, Some(Access::Assign | Access::Modify)) && variable.get().is_none() {
            // PHP makes the variable before it reads the operand, which may be that variable.
            variable.bind(Value::NULL);
        }
        Ok(variable.get().unwrap_or_default())
    }

    /// The value at the place, as an rvalue would read it.
    pub unsafe fn read(mut self) -> Result<Value, Throw> {
        let appends = |step: &Opline| step.opcode == Opcode::StepDim && step.op1 == Operand::Unused;
        let (mut value, first) = self.start(None, !self.steps.first().is_some_and(appends))?;
        // A temporary is gone after the first step.
        self.root = Root::Temporary(Value::UNDEF);
        for index in first..self.steps.len() {
            value = self.at_step(index, |place| match place.operand(index)? {
                Some(name) if place.steps[index].opcode == Opcode::StepProp => {
                    if let Some((object, name)) = value.as_object().zip(name.as_str()) {
                        place.remember_property(object, name, index, true);
                    }
                    place.execution.read_property_of(&value, &name)
                }
                Some(key) => ops::read_dim(place.execution.vm, &value, &key),
                None => Err(Throw::error("Cannot use [] for reading")),
            })?;
        }
        Ok(value)
    }

    /// Works out the keys, and returns the value that is at the place now. Only within [`Place::change`].
    pub unsafe fn resolve(&mut self, access: Access) -> Result<Value, Throw> {
        let reads_root = match (access, self.steps) {
            (Access::Unset, [first, rest @ ..]) => {
                first.opcode == Opcode::StepDim || (first.opcode == Opcode::StepProp && !rest.is_empty())
            }
            _ => matches!(access, Access::Modify | Access::Count),
        };
        let (mut value, first) = self.start(Some(access), reads_root)?;
        for index in first..self.steps.len() {
            if self.steps[index].opcode == Opcode::StepDim && self.execution.vm.has_error_handler() {
                value = self.separated(value)?;
            }
            value =
                self.at_step(index, |place| place.watch(&value, |place| place.resolve_step(&value, index, access)))?;
            if self.postponed.is_some() && index + 1 < self.steps.len() {
                if access != Access::Unset {
                    self.leave_path(false)?;
                }
                return Err(ThrowKind::Misspeculation.into());
            }
        }
        Ok(if self.is_lost { Value::NULL } else { value })
    }

    /// Gives the place an array of its own before a handler can run, as PHP does. Otherwise a handler that put back the same
    /// array would go unnoticed, or not, by whether compiled code had already made the copy.
    unsafe fn separated(&mut self, container: Value) -> Result<Value, Throw> {
        if self.is_lost || container.as_array().is_none() || matches!(self.root, Root::Temporary(_)) {
            return Ok(container);
        }
        drop(container);
        let own = self.walk(|root, keys| {
            let array = as_container(descend(root, keys)?)?;
            array.separate();
            Ok(Value::from(array.clone()))
        })?;
        self.is_lost = own.is_none();
        Ok(own.unwrap_or_default())
    }

    /// Runs `work`, which may call a handler, and gives the place up if that disturbed `container`.
    fn watch<T>(&mut self, container: &Value, work: impl FnOnce(&mut Self) -> T) -> T {
        let (vm, owners) = (self.execution.vm, container.owners());
        let handled = vm.handler_calls();
        let result = work(self);
        self.is_lost |=
            vm.handler_calls() != handled && container.as_object().is_none() && container.owners() != owners;
        result
    }

    unsafe fn resolve_step(&mut self, container: &Value, index: usize, access: Access) -> Result<Value, Throw> {
        let (vm, is_last) = (self.execution.vm, index + 1 == self.steps.len());
        if self.steps[index].opcode == Opcode::StepProp {
            return self.resolve_property(container, index, access);
        }
        if container.is_null() || container.as_bool() == Some(false) {
            self.allow_new_array(access)?;
        }
        match container.view() {
            View::Object(object) => return self.resolve_offset_of_object(object, index, access),
            View::Array(_) | View::Null => {}
            View::Bool(false) => {
                self.postpone(|| vm.deprecated("Automatic conversion of false to array is deprecated"))
            }
            View::String(_) => return self.resolve_offset(index, access, is_last).map(|()| Value::NULL),
            _ => {
                if is_last && matches!(access, Access::Modify | Access::Unset) {
                    self.operand(index)?;
                }
                return Err(Throw::error(match access {
                    Access::Unset => "Cannot unset offset in a non-array variable",
                    _ => "Cannot use a scalar value as an array",
                }));
            }
        }
        match self.resolve_key(container, index, access) {
            Err(throw) if access != Access::Unset => self.leave_path(true).and(Err(throw)),
            element => element,
        }
    }

    /// Adds the key of step `index` into what is or will be an array, and returns the element.
    unsafe fn resolve_key(&mut self, container: &Value, index: usize, access: Access) -> Result<Value, Throw> {
        let (vm, is_last) = (self.execution.vm, index + 1 == self.steps.len());
        let key_use = if access == Access::Unset && is_last { KeyUse::Unset } else { KeyUse::Access };
        let key = match self.operand(index)? {
            Some(_) if access == Access::Unset && container.as_array().is_none() => None,
            operand => operand.map(|operand| ops::array_key(vm, &operand, key_use)).transpose()?,
        };
        let element = key.as_ref().and_then(|key| container.as_array()?.get(key));
        if let (Some(key), None, Access::Modify | Access::Count) = (&key, &element, access) {
            ops::warn_undefined_key(vm, key)?;
        }
        self.keys.push(key);
        Ok(element.unwrap_or_default())
    }

    /// Makes the elements that the path has passed, which PHP has done by the time that a step fails.
    #[cold]
    unsafe fn leave_path(&mut self, ends_in_array: bool) -> Result<(), Throw> {
        let make = |root: &mut Value, keys: &[Option<Key>]| {
            descend(root, keys).and_then(|last| if ends_in_array { as_container(last).map(drop) } else { Ok(()) })
        };
        self.walk(make).map(drop)
    }

    unsafe fn resolve_offset(&mut self, index: usize, access: Access, is_last: bool) -> Result<(), Throw> {
        let operand = self.operand(index)?.ok_or_else(|| Throw::error("[] operator not supported for strings"))?;
        if access == Access::Unset && is_last {
            return Err(Throw::error("Cannot unset string offsets"));
        }
        self.offset = Some(ops::string_offset_for_write(self.execution.vm, &operand)?);
        Err(Throw::error(match access {
            _ if !is_last && self.steps[index + 1].opcode == Opcode::StepProp => {
                "Cannot use string offset as an object"
            }
            _ if !is_last => "Cannot use string offset as an array",
            Access::Assign | Access::Unset => return Ok(()),
            Access::Modify => "Cannot use assign-op operators with string offsets",
            Access::Count => "Cannot increment/decrement string offsets",
            Access::Reference => "Cannot create references to/from string offsets",
        }))
    }

    unsafe fn with_root<T>(&mut self, change: impl FnOnce(&mut Value) -> T) -> T {
        match &mut self.root {
            Root::Slot(slot) => self.execution.frame.update(*slot, change),
            Root::Named(variable) => variable.update(change),
            Root::Static(variable) => variable.update(change),
            Root::Temporary(value) => change(value),
            Root::Property(object, name) => object.update_property(self.property, name, change),
        }
    }

    /// The second walk. Gives `None` if the place has been lost.
    unsafe fn walk<T>(
        &mut self,
        work: impl FnOnce(&mut Value, &[Option<Key>]) -> Result<T, Blocked>,
    ) -> Result<Option<T>, Throw> {
        let keys = mem::take(&mut self.keys);
        let outcome = if self.is_lost { Err(Blocked::ByScalar) } else { self.with_root(|root| work(root, &keys)) };
        self.keys = keys;
        match outcome {
            Ok(result) => Ok(Some(result)),
            Err(Blocked::ByScalar) => Ok(None),
            Err(Blocked::NextKey) => Err(next_key_occupied(NextKeyOccupied)),
        }
    }

    /// Walks to the place, making arrays as needed, and calls `in_array` on its container or `at_root` if it has none.
    unsafe fn write(
        &mut self,
        value: Value,
        at_root: impl FnOnce(&mut Value, Value),
        in_array: impl FnOnce(&mut Array, &Key, Value),
    ) -> Result<Option<()>, Throw> {
        self.walk(|root, keys| {
            match keys.split_last() {
                None => at_root(root, value),
                Some((last, path)) => {
                    let array = as_container(descend(root, path)?)?;
                    let key = key_or_next(array, last)?;
                    in_array(array, &key, value);
                }
            }
            Ok(())
        })
    }

    /// Assigns, and returns the value.
    pub unsafe fn assign(&mut self, value: Value) -> Result<Value, Throw> {
        if let Some(handover) = &self.handover {
            return self.hand_over(handover, value);
        }
        let value = self.check_type(value)?;
        let at_root = |root: &mut Value, value| drop(mem::replace(root.target_mut(), value));
        let written = self.write(value.clone(), at_root, |array, key, value| array.assign(key, value))?;
        Ok(written.map_or(Value::NULL, |()| value))
    }

    /// Makes a missing place null, which PHP has done by the time that an operator fails on its value, `old`.
    #[cold]
    pub unsafe fn leave_null(&mut self, old: &Value) {
        if old.is_null() && self.handover.is_none() {
            // The earlier exception is the one that counts.
            _ = self.assign(Value::NULL);
        }
    }

    /// Fails if the path appends to an array that has no next key.
    pub unsafe fn check_append(&mut self) -> Result<(), Throw> {
        if self.handover.is_some() || !matches!(self.keys.last(), Some(None)) {
            return Ok(());
        }
        self.walk(|root, keys| key_or_next(as_container(descend(root, &keys[..keys.len() - 1])?)?, &None)).map(drop)
    }

    pub unsafe fn bind(&mut self, reference: Value) -> Result<(), Throw> {
        self.admit(&reference)?;
        self.write(reference, |root, value| *root = value, |array, key, value| array.insert(key, value)).map(drop)
    }

    /// Changes the value at the place where it is. `change` must not run PHP code.
    pub unsafe fn update(&mut self, change: impl FnOnce(&mut Value) -> Result<Value, Throw>) -> Result<Value, Throw> {
        self.walk(|root, keys| Ok(change(descend(root, keys)?.target_mut())))?.unwrap_or(Ok(Value::NULL))
    }

    pub unsafe fn into_reference(self) -> Result<Reference, Throw> {
        self.change(|place| {
            place.resolve(Access::Reference)?;
            place.reference()
        })
    }

    unsafe fn reference(&mut self) -> Result<Reference, Throw> {
        self.read_from_object()?;
        self.share_property()?;
        let reference = self.walk(|root, keys| Ok(descend(root, keys)?.make_reference()))?;
        Ok(reference.unwrap_or_else(|| Reference::new(Value::NULL)))
    }

    pub unsafe fn unset(&mut self) -> Result<(), Throw> {
        self.resolve(Access::Unset)?;
        if self.unset_member()? {
            return Ok(());
        }
        let keys = mem::take(&mut self.keys);
        drop(self.with_root(|root| {
            let Some((last, path)) = keys.split_last() else { return Some(mem::replace(root, Value::UNDEF)) };
            let mut array = root.target_mut().as_array_mut()?;
            for key in path {
                let position = array.position_of(key.as_ref()?)?;
                array = array.cell_at(position).target_mut().as_array_mut()?;
            }
            array.remove(last.as_ref()?)
        }));
        Ok(())
    }

    /// `$string[$offset] = $value`. Returns the byte that was written, or null.
    pub unsafe fn assign_byte(&mut self, value: &Value) -> Result<Value, Throw> {
        let (vm, offset) = (self.execution.vm, self.offset.unwrap_or_default());
        let string = self.update(|string| Ok(string.clone()))?;
        let Some(length) = string.as_str().map(|string| string.len() as i64) else { return Ok(Value::NULL) };
        if offset < -length {
            return vm.warning(format!("Illegal string offset {offset}")).map(|()| Value::NULL);
        }
        let index = (if offset < 0 { offset + length } else { offset }) as usize;
        let byte = self.watch(&string, |_| ops::byte_for_string_offset(vm, value))?;
        drop(string);
        self.update(|target| {
            let Some(string) = target.as_str_mut() else { return Ok(Value::NULL) };
            if index >= string.len() {
                vm.reserve(index + 1 - string.len())?;
                string.push(&vec![b' '; index + 1 - string.len()]);
            }
            string.as_bytes_mut()[index] = byte;
            Ok(Str::byte(byte).into())
        })
    }
}

/// What stops the second walk.
enum Blocked {
    /// A handler has put a scalar where the first walk saw a container.
    ByScalar,
    NextKey,
}

/// The element that `keys` lead to from `cell`, made null if it is missing.
fn descend<'v>(mut cell: &'v mut Value, keys: &[Option<Key>]) -> Result<&'v mut Value, Blocked> {
    for key in keys {
        let array = as_container(cell)?;
        let key = key_or_next(array, key)?;
        cell = array.cell(&key);
    }
    Ok(cell)
}

fn as_container(cell: &mut Value) -> Result<&mut Array, Blocked> {
    let target = cell.target_mut();
    if target.is_null() || target.as_bool() == Some(false) {
        *target = Array::new().into();
    }
    target.as_array_mut().ok_or(Blocked::ByScalar)
}

fn key_or_next(array: &Array, key: &Option<Key>) -> Result<Key, Blocked> {
    key.clone().map_or_else(|| array.next_key().map(Key::Int).map_err(|_| Blocked::NextKey), Ok)
}

pub(super) fn next_key_occupied(_: NextKeyOccupied) -> Throw {
    Throw::error("Cannot add element to the array as the next element is already occupied")
}

/// Appends to the string in `target`, unless a handler has just replaced it with something else.
pub(super) fn append(vm: &Vm, target: &mut Value, piece: &[u8]) -> Result<(), Throw> {
    target.as_str_mut().map_or(Ok(()), |string| ops::append_bytes(vm, string, piece))
}
