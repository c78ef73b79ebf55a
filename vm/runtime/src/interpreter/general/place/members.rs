//! The parts of a place that involve objects: properties, static properties, `ArrayAccess`, and declared types.

use minivm_lang::opline::{ClassKind, Opcode, Operand, TypeMask};

use super::{Handover, Place, Root};
use crate::builtin::{Elements, Part, Probe, or_null};
use crate::interpreter::general::Execution;
use crate::object::{Access, GET, Lookup, look_up_property};
use crate::{FrameHeader, Object, Property, Reference, Str, Throw, Value, bytes, ops};

pub(in super::super) fn uninitialized_static(property: &Property) -> Throw {
    Throw::error(bytes!["Typed static property ", property.label(), " must not be accessed before initialization"])
}

fn lacks(property: &Property, mask: TypeMask) -> bool {
    property.declaration.declared_type.as_ref().is_some_and(|declared| !declared.mask.contains(mask))
}

fn has_get_hook(object: &Object, name: &Str) -> bool {
    object.class().properties.get(name).is_some_and(|own| own.get.is_some())
}

fn binds_elements(object: &Object) -> bool {
    let class = object.class();
    let is_builtin = |method: Option<&crate::Function>| method.is_some_and(|method| method.as_builtin().is_some());
    class.handlers().elements.is_some()
        && class.handlers().bind_element.is_some()
        && is_builtin(class.magic.offset_get)
        && is_builtin(class.magic.offset_set)
}

impl Handover {
    fn notice_no_effect(&self, vm: &crate::Vm) -> Result<(), Throw> {
        let subject = match self {
            Self::Property(object, name) => bytes!["property ", object.class().display_name(), "::$", name],
            Self::Offset(object, _) => bytes!["element of ", object.class().display_name()],
        };
        vm.notice(bytes!["Indirect modification of overloaded ", subject, " has no effect"])
    }
}

impl Execution<'_> {
    /// A reference to a property, for `foreach`.
    pub(in super::super) unsafe fn property_reference(&self, object: &Object, name: &Str) -> Result<Reference, Throw> {
        let lookup = look_up_property(object.class(), name, self.scope());
        if let Lookup::Declared(property @ Property { get: Some(get), .. }) = lookup
            && !get.code().is_some_and(|code| code.returns_reference)
        {
            return Err(Throw::error(bytes!["Cannot create reference to property ", property.label()]));
        }
        if let Lookup::Declared(property) = lookup
            && property.is_readonly()
        {
            return Err(Throw::error(bytes!["Cannot acquire reference to readonly property ", property.label()]));
        }
        self.place_at(Root::Temporary(Value::NULL), &[]).change(|place| {
            place.enter_property(object, name.clone(), Access::Reference, true)?;
            place.reference()
        })
    }
}

impl Place<'_> {
    /// Whether the value is stored at the place, and so can be changed where it is.
    pub fn is_stored(&self) -> bool {
        self.handover.is_none()
    }

    fn restart(&mut self, root: Root, property: Option<&'static Property>) {
        (self.root, self.property) = (root, property);
        self.keys.clear();
    }

    pub(super) unsafe fn start_at_static_property(&mut self, reads: bool) -> Result<Value, Throw> {
        let Execution { vm, opline, .. } = *self.execution;
        let class = self.with_root(|root| root.as_class()).expect("FetchClass made it");
        let name = ops::to_string(vm, &self.operand(0)?.unwrap_or_default())?;
        if opline.opcode == Opcode::Unset && self.steps.len() == 1 {
            return Err(Throw::error(bytes!["Attempt to unset static property ", class.display_name(), "::$", name]));
        }
        let scope = self.execution.scope();
        let (property, variable) = vm.static_property(class, &name, scope)?;
        let holds_object = self.steps.len() > 1 && variable.get().is_some_and(|value| value.as_object().is_some());
        let only_reads = opline.opcode == Opcode::SendVar && reads;
        if !property.is_writable_from(scope) && !holds_object && !only_reads {
            let is_direct = self.steps.len() == 1 && opline.opcode.is_assignment();
            return Err(property.refuse_scope(if is_direct { "modify" } else { "indirectly modify" }, scope));
        }
        if matches!(self.steps[0].op1, Operand::Const(_))
            && property.is_writable_from(scope)
            && property.class.kind() != ClassKind::Trait
            && class == property.class
        {
            self.execution.function.linked_op(self.execution.at + 1).remember_static(property);
        }
        self.restart(Root::Static(variable), Some(property));
        variable.get().map_or_else(|| if reads { Err(uninitialized_static(property)) } else { Ok(Value::NULL) }, Ok)
    }

    pub(super) unsafe fn resolve_property(
        &mut self,
        container: &Value,
        index: usize,
        access: Access,
    ) -> Result<Value, Throw> {
        let (vm, is_last) = (self.execution.vm, index + 1 == self.steps.len());
        let name = match self.steps[index].op1 {
            variable @ Operand::Cv(_) => self.or_null(variable, self.execution.take(variable)),
            _ => self.operand(index)?.unwrap_or_default(),
        };
        let name = ops::to_string(vm, &name)?;
        let Some(object) = container.as_object() else {
            let action = match access {
                Access::Unset => {
                    self.is_lost = true;
                    return Ok(Value::NULL);
                }
                Access::Assign | Access::Modify if is_last => "assign",
                Access::Count if is_last => "increment/decrement",
                _ => "modify",
            };
            self.leave_path(false)?;
            return Err(Throw::error(bytes![
                "Attempt to ",
                action,
                " property \"",
                name,
                "\" on ",
                ops::value_name(container)
            ]));
        };
        self.remember_property(object, &name, index, !is_last);
        if index > 0 && matches!(self.execution.opline.op1, Operand::Tmp(_)) {
            // A temporary that led to the object is freed before it.
            self.restart(Root::Temporary(Value::NULL), None);
        }
        self.enter_property(object, name, access, is_last)
    }

    /// Lets the op of step `index` reach the property by itself. It may write any that it remembers, unless that is
    /// readonly; one that is only passed through may be so whoever can set it.
    pub(super) unsafe fn remember_property(&self, object: &Object, name: &Str, index: usize, only_passes: bool) {
        let (execution, plain) = (self.execution, self.execution.plain_property(object, self.steps[index].op1, name));
        if let Some(property) =
            plain.filter(|own| own.is_writable_from(execution.scope()) || (own.is_readonly() && only_passes))
        {
            execution.function.linked_op(execution.at + 1 + index as u32).remember_slot(object, property);
        }
    }

    fn enter_property(&mut self, object: &Object, name: Str, access: Access, is_last: bool) -> Result<Value, Throw> {
        let (vm, scope) = (self.execution.vm, self.execution.scope());
        if object.means_element(&name, scope) {
            self.handover = Some(Handover::Offset(object.clone(), name.clone().into()));
            return match access {
                _ if !is_last => self.read_from_object(),
                Access::Modify | Access::Count => vm.read_offset(object, name.into()),
                _ => Ok(Value::NULL),
            };
        }
        let is_whole_write = is_last && matches!(access, Access::Assign | Access::Unset);
        if !is_whole_write && let Some(real) = vm.lazy_target(object, &name, scope, (object.class().magic.get, GET))? {
            return self.enter_property(&real, name, access, is_last);
        }
        let stored = if is_whole_write { None } else { vm.stored_property(object, &name, scope, access, is_last)? };
        if let Some(lookup) = stored {
            let mut value = object.stored(lookup, &name);
            if value.is_none() {
                self.meet_missing_property(object, lookup, &name, access)?;
                value = object.stored(lookup, &name);
            }
            let value = value.map(Value::into_dereferenced);
            self.is_lost |= value.is_none() && access == Access::Unset;
            self.restart(
                Root::Property(object.clone(), name),
                if let Lookup::Declared(property) = lookup { Some(property) } else { None },
            );
            return Ok(value.unwrap_or_default());
        }
        self.handover = Some(Handover::Property(object.clone(), name.clone()));
        match access {
            _ if !is_last => self.read_from_object(),
            Access::Modify | Access::Count => vm.read_property(object, &name, scope),
            _ => Ok(Value::NULL),
        }
    }

    /// Warns of a property that the path goes through or changes, and that is not set.
    fn meet_missing_property(
        &mut self,
        object: &Object,
        lookup: Lookup,
        name: &Str,
        access: Access,
    ) -> Result<(), Throw> {
        let (vm, reads) = (self.execution.vm, matches!(access, Access::Modify | Access::Count));
        let declared = if let Lookup::Declared(property) = lookup { Some(property) } else { None };
        match declared {
            Some(property) if property.declaration.declared_type.is_some() => {
                return if reads { Err(property.uninitialized()) } else { Ok(()) };
            }
            Some(_) => {}
            None => {
                object.admit_dynamic(name)?;
                self.postpone(|| vm.deprecate_dynamic(object, name));
            }
        }
        if reads {
            self.postpone(|| vm.warn_undefined_property(object, name));
        } else if access == Access::Unset && object.stored(lookup, name).is_none() {
            object.update_property(declared, name, |cell| *cell = Value::NULL);
        }
        Ok(())
    }

    pub(super) unsafe fn resolve_offset_of_object(
        &mut self,
        object: &Object,
        index: usize,
        access: Access,
    ) -> Result<Value, Throw> {
        let key = self.operand(index)?.unwrap_or(Value::UNDEF);
        let not_an_array =
            || Throw::error(bytes!["Cannot use object of type ", object.class().display_name(), " as array"]);
        ops::require_array_access(object)?;
        if key.is_undef() && object.class().is_builtin("WeakMap") {
            return Err(Throw::error("Cannot append to WeakMap"));
        }
        self.handover = Some(Handover::Offset(object.clone(), key.clone()));
        // Binding would make the element, so a missing one is met by reading it first.
        let (vm, is_inner) = (self.execution.vm, index + 1 < self.steps.len());
        if binds_elements(object) && !key.is_undef() {
            if access == Access::Unset && is_inner && vm.probe_offset(object, &key, Probe::Presence)?.is_null() {
                self.is_lost = true;
                return self.handover.take().map_or(Ok(()), |lost| lost.notice_no_effect(vm)).map(|()| Value::NULL);
            } else if access == Access::Count || access == Access::Modify && is_inner {
                vm.read_offset(object, key.clone())?;
            }
        }
        let throws_plainly = match object.class().handlers().elements {
            Some(Elements::Open) => true,
            Some(Elements::Fixed) => object.class().magic.offset_get.is_some_and(|get| get.as_builtin().is_none()),
            None => false,
        };
        match access {
            _ if is_inner || access == Access::Count => self.read_from_object(),
            Access::Modify if throws_plainly => vm.read_offset(object, key),
            // PHP takes a read that has thrown for one that the object does not support.
            Access::Modify => vm.read_offset(object, key).map_err(|throw| vm.end_despite(throw, Some(not_an_array()))),
            _ => Ok(Value::NULL),
        }
    }

    /// If the object has to carry out the step, goes on from what it gives. A change to that is lost, unless it is a
    /// reference or an object.
    pub(super) fn read_from_object(&mut self) -> Result<Value, Throw> {
        let (vm, Some(handover)) = (self.execution.vm, self.handover.take()) else { return Ok(Value::NULL) };
        let value = match &handover {
            Handover::Property(object, name) if let Some(overloads) = object.class().property_overloads() => {
                (overloads.read)(vm, object, Part::Property(name), true)?
            }
            Handover::Offset(object, key) if let Some(overloads) = object.class().handlers().overloads => {
                (overloads.read)(vm, object, Part::Element(key), true)?
            }
            Handover::Property(object, name) => vm.read_property_raw(object, name, self.execution.scope())?,
            Handover::Offset(object, key) => {
                let method = object.class().magic.offset_get.expect("the class implements ArrayAccess");
                match method.as_builtin().and(object.class().handlers().bind_element) {
                    Some(bind) => bind(vm, object, &or_null(key.clone()))?.into(),
                    None if method.as_builtin().is_some() => vm.read_offset(object, key.clone())?,
                    None => vm.call_function(
                        method,
                        object.clone().into(),
                        [or_null(key.clone())],
                        FrameHeader::KEEP_REFERENCE,
                    )?,
                }
            }
        };
        match &handover {
            _ if value.as_reference().is_some() || value.as_object().is_some() => {}
            Handover::Property(object, name) if object.class().intercepts_property(name) => {}
            Handover::Property(object, name) if object.class().virtual_property(name).is_some() => {}
            Handover::Property(object, name)
                if object.class().properties.get(name).is_some_and(|own| own.has_hooks()) =>
            {
                return Err(Throw::error(bytes![
                    "Indirect modification of ",
                    object.class().display_name(),
                    "::$",
                    name,
                    " is not allowed"
                ]));
            }
            _ => handover.notice_no_effect(vm)?,
        }
        self.restart(Root::Temporary(value.clone()), None);
        Ok(value.into_dereferenced())
    }

    pub(super) fn hand_over(&self, handover: &Handover, value: Value) -> Result<Value, Throw> {
        let vm = self.execution.vm;
        match handover {
            Handover::Property(object, name) => vm.write_property(object, name, value, self.execution.scope()),
            Handover::Offset(object, key) => vm.write_offset(object, key.clone(), value.clone()).map(|()| value),
        }
    }

    /// Has the object unset its property or element, and says whether nothing is left to do.
    pub(super) fn unset_member(&mut self) -> Result<bool, Throw> {
        match self.handover.take() {
            Some(Handover::Property(object, name)) => {
                self.execution.vm.unset_property(&object, &name, self.execution.scope())?
            }
            Some(Handover::Offset(object, key)) => self.execution.vm.unset_offset(&object, key)?,
            None => return Ok(self.is_lost),
        }
        Ok(true)
    }

    /// What the place holds so far, as stored.
    unsafe fn stored(&mut self) -> Option<Value> {
        let root = self.with_root(|root| root.clone());
        self.keys.iter().try_fold(root, |container, key| {
            let array = container.into_dereferenced().into_array().ok()?;
            Some((*array.peek(array.position_of(key.as_ref()?)?)).clone())
        })
    }

    /// Describes the first typed property that binds the place so far, and does not allow `mask`.
    unsafe fn constraint_against(&mut self, mask: TypeMask) -> Option<Vec<u8>> {
        let (properties, holder) = match self.stored().as_ref().and_then(Value::as_reference) {
            Some(reference) => (reference.constraints(), "a reference held by "),
            None => (self.property.filter(|_| self.keys.is_empty()).into_iter().collect(), ""),
        };
        let property = properties.into_iter().find(|property| lacks(property, mask))?;
        Some(bytes![holder, property.describe_with_type()])
    }

    pub(super) unsafe fn check_type(&mut self, value: Value) -> Result<Value, Throw> {
        let (vm, is_plain_assignment) = (self.execution.vm, self.execution.opline.opcode.is_assignment());
        match (self.stored().and_then(|stored| stored.into_reference().ok()), self.property) {
            (Some(reference), Some(property)) if self.keys.is_empty() && is_plain_assignment => {
                vm.check_reference(&reference, vm.check_property(property, value)?)
            }
            (Some(reference), _) => vm.check_reference(&reference, value),
            (None, Some(property)) if self.keys.is_empty() => vm.check_property(property, value),
            _ => Ok(value),
        }
    }

    pub(super) unsafe fn allow_new_array(&mut self, access: Access) -> Result<(), Throw> {
        if access != Access::Unset
            && let Some(constraint) = self.constraint_against(TypeMask::ARRAY)
        {
            return Err(Throw::type_error(bytes!["Cannot auto-initialize an array inside ", constraint]));
        }
        Ok(())
    }

    /// Refuses the float that counting past the end of the integers gives, where the type does not allow one.
    pub unsafe fn allow_overflow(&mut self, up: bool) -> Result<(), Throw> {
        if self.is_stored()
            && let Some(constraint) = self.constraint_against(TypeMask::FLOAT)
        {
            let (action, end) = if up { ("increment ", "maximal") } else { ("decrement ", "minimal") };
            return Err(Throw::type_error(bytes!["Cannot ", action, constraint, " past its ", end, " value"]));
        }
        Ok(())
    }

    /// Readies the place for being bound to `reference`.
    pub(super) unsafe fn admit(&mut self, reference: &Value) -> Result<(), Throw> {
        if let Some(Handover::Offset(object, key)) = self
            .handover
            .take_if(|own| matches!(own, Handover::Offset(object, key) if binds_elements(object) && !key.is_undef()))
        {
            self.restart(Root::Temporary(Value::NULL), None);
            return self.execution.vm.write_offset(&object, key, reference.clone());
        } else if self.handover.is_some() {
            let is_offset = matches!(self.handover, Some(Handover::Offset(..)));
            match &self.handover {
                Some(Handover::Property(object, name)) if has_get_hook(object, name) => {
                    self.execution.vm.read_property_raw(object, name, self.execution.scope())?
                }
                _ => self.read_from_object()?,
            };
            let subject = if is_offset { "an array dimension of an object" } else { "overloaded object" };
            return Err(Throw::error(format!("Cannot assign by reference to {subject}")));
        }
        if let (Some(property), Some(reference), true) = (self.property, reference.as_reference(), self.keys.is_empty())
        {
            self.execution.vm.admit_reference(property, reference)?;
            self.stored().iter().filter_map(Value::as_reference).for_each(|old| old.remove_constraint(property));
            reference.add_constraint(property);
        }
        Ok(())
    }

    /// If the place is a declared property, makes it a reference that keeps to its type.
    pub(super) unsafe fn share_property(&mut self) -> Result<(), Throw> {
        let Some(property) = self.property.filter(|_| self.keys.is_empty()) else { return Ok(()) };
        match self.stored().unwrap_or_default() {
            stored if stored.is_undef() && lacks(property, TypeMask::NULL) => {
                return Err(Throw::error(bytes![
                    "Cannot access uninitialized non-nullable property ",
                    property.label(),
                    " by reference"
                ]));
            }
            stored if stored.as_reference().is_none() => self.with_root(Value::make_reference).add_constraint(property),
            _ => {}
        }
        Ok(())
    }
}
