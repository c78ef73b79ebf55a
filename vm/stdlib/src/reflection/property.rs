//! `ReflectionProperty`.

use minivm_lang::opline::{TypeDeclaration, Visibility};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::object::{Lookup, look_up_property};
use minivm_runtime::value::array::Naming;
use minivm_runtime::{Function, Property};

use super::attribute::{self, Site};
use super::class::ReflectionClass;
use super::method::ReflectionMethod;
use super::routine::Routine;
use super::*;

struct Reflected {
    /// None for a dynamic one.
    declared: Option<&'static Property>,
    class: &'static Class,
    name: Str,
}

#[inline]
fn reflected(this: &Object) -> Result<Reflected> {
    match *subject(this) {
        Subject::Property(own) => Ok(Reflected { declared: Some(own), class: own.class, name: own.name.clone() }),
        Subject::DynamicProperty(class, ref name) => Ok(Reflected { declared: None, class, name: name.clone() }),
        _ => Err(unconstructed()),
    }
}

pub(super) fn reflect(vm: &Vm, property: &'static Property) -> Object {
    new_reflector(vm, "ReflectionProperty", Subject::Property(property), &[&property.name, &property.class.name])
}

pub(super) fn reflect_dynamic(vm: &Vm, class: &'static Class, name: Str) -> Object {
    new_reflector(vm, "ReflectionProperty", Subject::DynamicProperty(class, name.clone()), &[&name, &class.name])
}

pub(super) fn modifiers(property: &Property) -> i64 {
    let own = &property.declaration;
    let writers = match own.set_visibility {
        same if same == own.modifiers.visibility => 0,
        Visibility::Private => PRIVATE_SET,
        _ => PROTECTED_SET,
    };
    modifier_bits(own.modifiers) | writers | bit_if(matches!(property.storage, PropertyStorage::Virtual), VIRTUAL)
}

pub(super) fn has_default(property: &Property) -> bool {
    let own = &property.declaration;
    own.default.is_some() || own.declared_type.is_none() && !own.is_promoted && modifiers(property) & VIRTUAL == 0
}

pub(super) fn set_static(vm: &Vm, property: &'static Property, value: Value) -> Result<()> {
    vm.initialize_statics(property.class)?;
    let (value, PropertyStorage::Static(variable)) = (vm.check_property(property, value)?, property.storage) else {
        return Ok(());
    };
    match variable.raw().as_reference() {
        Some(reference) => vm.assign_reference(reference, value).map(drop),
        None => {
            variable.assign(value);
            Ok(())
        }
    }
}

impl Reflected {
    fn modifiers(&self) -> i64 {
        self.declared.map_or(PUBLIC, modifiers)
    }

    fn has(&self, modifier: i64) -> bool {
        self.modifiers() & modifier != 0
    }

    fn declared_type(&self) -> Option<&'static TypeDeclaration> {
        self.declared?.declaration.declared_type.as_ref()
    }

    fn settable_type(&self, vm: &Vm) -> Option<Object> {
        match self.declared?.set.and_then(Function::code) {
            Some(hook) => types::reflect(vm, hook.parameters.first()?.declared_type.as_ref()),
            None if self.has(VIRTUAL) => Some(types::from_text(vm, b"never")),
            None => types::reflect(vm, self.declared_type()),
        }
    }

    fn hooks(&self) -> impl Iterator<Item = (&'static str, &'static Function)> + use<> {
        let both = self.declared.into_iter().flat_map(|own| [("get", own.get), ("set", own.set)]);
        both.filter_map(|(kind, hook)| Some((kind, hook?)))
    }

    fn hook(&self, case: &Object) -> Option<&'static Function> {
        self.hooks()
            .find(|(kind, _)| case.get(1).as_str().is_some_and(|own| **own == *kind.as_bytes()))
            .map(|(_, hook)| hook)
    }

    fn default_value(&self, vm: &Vm) -> Result<Value> {
        let advice = "use ReflectionProperty::hasDefaultValue() to check if the default value exists";
        let subject = "ReflectionProperty::getDefaultValue() for a property without a default value";
        match self.declared.filter(|own| has_default(own)) {
            Some(own) => vm.default_of(own),
            None => vm.deprecated(format!("{subject} is deprecated, {advice}")).map(|()| Value::NULL),
        }
    }

    fn instance<'a>(&self, call: &Call, object: Option<&'a Object>) -> Result<&'a Object> {
        let object = object.ok_or_else(|| call.type_error(1, "must be provided for instance properties"))?;
        let foreign = || failure("Given object is not an instance of the class this property was declared in");
        Some(object).filter(|object| object.class().is_a(self.class)).ok_or_else(foreign)
    }

    /// The property as the object's own class has it.
    fn in_object(&self, object: &Object) -> Option<&'static Property> {
        let Lookup::Declared(property) = look_up_property(object.class(), &self.name, Some(self.class)) else {
            return None;
        };
        Some(property)
    }

    fn static_value(&self, vm: &Vm) -> Result<Option<Option<Value>>> {
        let Some(PropertyStorage::Static(variable)) = self.declared.map(|own| own.storage) else { return Ok(None) };
        vm.initialize_statics(self.class).map(|()| Some(variable.get()))
    }

    /// The object that has the value of a hooked property, and that property.
    fn behind_hooks(
        &self,
        call: &Call,
        object: &Object,
        action: &str,
    ) -> Result<Option<(Object, &'static Property, u32)>> {
        if self.has(STATIC) {
            let method = call.builtin.name.trim_start_matches("ReflectionProperty::");
            return Err(failure(format!("May not use {method} on static properties")));
        }
        let object = self.instance(call, Some(object))?;
        let Some(property) = self.in_object(object).filter(|own| own.has_hooks()) else { return Ok(None) };
        let slot = property
            .slot()
            .ok_or_else(|| Throw::error(bytes!["Must not ", action, " virtual property ", property.label()]))?;
        Ok(Some((
            if object.get_raw(slot).is_lazy() { call.vm.realize(object)? } else { object.clone() },
            property,
            slot,
        )))
    }

    /// Where a property that a lazy object may wait for is stored.
    fn lazy_slot(&self, call: &Call, object: &Object) -> Result<(Object, &'static Property, u32)> {
        if !object.class().is_a(self.class) {
            return Err(call.wrong_type(1, &String::from_utf8_lossy(&self.class.name), &object.clone().into()));
        }
        let (object, method) = (object.real_instance(), call.builtin.name.trim_start_matches("ReflectionProperty::"));
        let kind = match self.declared.and(self.in_object(&object)).map(|own| (own, own.storage)) {
            Some((property, PropertyStorage::Slot(slot))) => return Ok((object, property, slot)),
            Some((_, PropertyStorage::Static(_))) => "static",
            Some((_, PropertyStorage::Virtual)) => "virtual",
            None => "dynamic",
        };
        Err(failure(bytes!["Can not use ", method, " on ", kind, " property ", self.class.name, "::$", self.name]))
    }
}

fn reflect_hook(vm: &Vm, hook: &'static Function) -> Object {
    Routine::of(vm, hook, hook.scope).reflect(vm)
}

fn store(vm: &Vm, object: &Object, property: &'static Property, value: Value) -> Result<()> {
    vm.store_property(object, Lookup::Declared(property), &property.name, value, Some(property.class)).map(drop)
}

#[class(implements = "Reflector", of = reflected, handlers = REFLECTOR, stays_inside)]
#[property("public string $name")]
#[property("public string $class")]
impl ReflectionProperty for Reflected {
    const IS_STATIC: i64 = super::STATIC;
    const IS_READONLY: i64 = super::READONLY;
    const IS_PUBLIC: i64 = super::PUBLIC;
    const IS_PROTECTED: i64 = super::PROTECTED;
    const IS_PRIVATE: i64 = super::PRIVATE;
    const IS_ABSTRACT: i64 = super::ABSTRACT;
    const IS_PROTECTED_SET: i64 = super::PROTECTED_SET;
    const IS_PRIVATE_SET: i64 = super::PRIVATE_SET;
    const IS_VIRTUAL: i64 = super::VIRTUAL;
    const IS_FINAL: i64 = super::FINAL;

    alias!(ReflectionClass: __clone);

    fn __construct(vm: &Vm, this: &Object, class: ObjectOrName, property: &Str) -> Result<()> {
        let (is_dynamic, class) = (
            members::dynamic_properties(class.as_object()).contains(&Key::from(property.clone())),
            class_from(vm, &class)?,
        );
        match members::find_property(class, property) {
            Some(own) => attach(this, Subject::Property(own), &[property, &own.class.name]),
            None if is_dynamic => {
                attach(this, Subject::DynamicProperty(class, property.clone()), &[property, &class.name])
            }
            None => return Err(members::missing_property(class, property)),
        }
        Ok(())
    }

    fn __to_string(&self, vm: &Vm) -> Result<Vec<u8>> {
        self.declared
            .map_or_else(|| Ok(describe::dynamic_property(&self.name, "")), |own| describe::property(vm, own, ""))
    }

    #[method(no_side_effects, tentative)]
    fn get_name(&self) -> Str {
        self.name.clone()
    }

    #[method(no_side_effects)]
    fn get_mangled_name(&self) -> Str {
        self.declared.map_or(self.name.clone(), crate::shared::properties::mangled_name)
    }

    #[method(no_side_effects, tentative)]
    fn get_value(&self, call: &Call, #[default(None)] object: Option<&Object>) -> Result<Value> {
        let instance = object.filter(|object| object.class().is_a(self.class) && !self.has(STATIC));
        if let Some(value) = instance.and_then(|object| object.read_plainly(&self.name, Some(self.class))) {
            return Ok(value);
        }
        call.vm.refuse_speculation()?;
        let unset = || {
            Throw::error(bytes![
                "Typed static property ",
                self.class.name,
                "::$",
                self.name,
                " must not be accessed before initialization"
            ])
        };
        match self.static_value(call.vm)? {
            Some(value) => value.ok_or_else(unset),
            None => call.vm.read_property(self.instance(call, object)?, &self.name, Some(self.class)),
        }
    }

    #[method(effects_last, tentative)]
    fn set_value(&self, call: &Call, object_or_value: &Value, #[optional] value: Option<Value>) -> Result<()> {
        let vm = call.vm;
        let is_instance = self.declared.is_some_and(|own| !own.declaration.modifiers.is_static);
        if let Some((object, value)) = object_or_value.as_object().zip(value.as_ref()).filter(|_| is_instance)
            && object.assign_plainly(vm, (&self.name, Naming::Computed), Some(self.class), value).is_some()
        {
            return Ok(());
        }
        vm.refuse_speculation()?;
        if let Some(property) = self.declared.filter(|_| self.has(STATIC)) {
            if value.is_none() {
                vm.deprecated("Calling ReflectionProperty::setValue() with a single argument is deprecated")?;
            } else if !matches!(object_or_value.tag(), Tag::Null | Tag::Object) {
                let misuse = "with a 1st argument which is not null or an object";
                vm.deprecated(format!("Calling ReflectionProperty::setValue() {misuse} is deprecated"))?;
            }
            return set_static(vm, property, value.unwrap_or_else(|| object_or_value.clone()));
        }
        let value = value.ok_or_else(|| call.count_error("exactly", 2))?;
        let object = object_or_value.as_object().ok_or_else(|| call.wrong_type(1, "object", object_or_value))?;
        vm.write_property(object, &self.name, value, Some(self.class)).map(drop)
    }

    fn get_raw_value(&self, call: &Call, object: &Object) -> Result<Value> {
        match self.behind_hooks(call, object, "read from")? {
            Some((object, property, slot)) => {
                Some(object.get(slot)).filter(|value| !value.is_undef()).ok_or_else(|| property.uninitialized())
            }
            None => self.get_value(call, Some(object)),
        }
    }

    fn set_raw_value(&self, call: &Call, object: &Object, value: Value) -> Result<()> {
        match self.behind_hooks(call, object, "write to")? {
            Some((object, property, _)) => store(call.vm, &object, property, value),
            None => self.set_value(call, &object.clone().into(), Some(value)),
        }
    }

    fn set_raw_value_without_lazy_initialization(&self, call: &Call, object: &Object, value: &Value) -> Result<()> {
        let (object, property, slot) = self.lazy_slot(call, object)?;
        call.vm.settle_lazy_slot(&object, slot, Some(&|| store(call.vm, &object, property, value.clone())))
    }

    fn skip_lazy_initialization(&self, call: &Call, object: &Object) -> Result<()> {
        let (object, _, slot) = self.lazy_slot(call, object)?;
        call.vm.settle_lazy_slot(&object, slot, None)
    }

    fn is_lazy(&self, call: &Call, object: &Object) -> Result<bool> {
        let is_stored = self.declared.and_then(Property::slot).is_some();
        Ok(is_stored && self.lazy_slot(call, object).map(|(object, _, slot)| object.get_raw(slot).is_lazy())?)
    }

    #[method(tentative)]
    fn is_initialized(&self, call: &Call, #[default(None)] object: Option<&Object>) -> Result<bool> {
        if let Some(value) = self.static_value(call.vm)? {
            return Ok(value.is_some());
        }
        let object = self.instance(call, object)?;
        Ok(match self.in_object(object).map(Property::slot) {
            Some(Some(slot)) if object.get_raw(slot).is_lazy() => call.vm.realize(object)?.has_value_at(slot),
            Some(slot) => slot.is_none_or(|slot| object.has_value_at(slot)),
            None => members::dynamic_properties(Some(object)).contains(&Key::from(self.name.clone())),
        })
    }

    #[method(no_side_effects, tentative)]
    fn is_public(&self) -> bool {
        self.has(PUBLIC)
    }

    #[method(no_side_effects, tentative)]
    fn is_private(&self) -> bool {
        self.has(PRIVATE)
    }

    #[method(no_side_effects, tentative)]
    fn is_protected(&self) -> bool {
        self.has(PROTECTED)
    }

    #[method(no_side_effects)]
    fn is_private_set(&self) -> bool {
        self.has(PRIVATE_SET)
    }

    #[method(no_side_effects)]
    fn is_protected_set(&self) -> bool {
        self.has(PROTECTED_SET)
    }

    #[method(no_side_effects, tentative)]
    fn is_static(&self) -> bool {
        self.has(STATIC)
    }

    #[method(no_side_effects)]
    fn is_read_only(&self) -> bool {
        self.has(READONLY)
    }

    #[method(no_side_effects, tentative)]
    fn is_default(&self) -> bool {
        self.declared.is_some()
    }

    #[method(no_side_effects)]
    fn is_dynamic(&self) -> bool {
        self.declared.is_none()
    }

    #[method(no_side_effects)]
    fn is_abstract(&self) -> bool {
        self.has(ABSTRACT)
    }

    #[method(no_side_effects)]
    fn is_virtual(&self) -> bool {
        self.has(VIRTUAL)
    }

    #[method(no_side_effects)]
    fn is_promoted(&self) -> bool {
        self.declared.is_some_and(|own| own.declaration.is_promoted)
    }

    #[method(no_side_effects, tentative)]
    fn get_modifiers(&self) -> i64 {
        self.modifiers()
    }

    #[method(tentative, returns = "ReflectionClass")]
    fn get_declaring_class(&self, vm: &Vm) -> Object {
        class::reflect(vm, self.class)
    }

    #[method(no_side_effects, tentative)]
    fn get_doc_comment(&self) -> OrFalse<Str> {
        self.declared.map_or(OrFalse(None), |own| doc_comment(&own.declaration.doc_comment))
    }

    #[method(tentative)]
    alias!(ReflectionMethod: set_accessible);

    #[method(tentative, returns = "?ReflectionType")]
    fn get_type(&self, vm: &Vm) -> Option<Object> {
        types::reflect(vm, self.declared_type())
    }

    #[method(returns = "?ReflectionType")]
    fn get_settable_type(&self, vm: &Vm) -> Option<Object> {
        self.settable_type(vm)
    }

    #[method(no_side_effects, tentative)]
    fn has_type(&self) -> bool {
        self.declared_type().is_some()
    }

    #[method(no_side_effects)]
    fn has_default_value(&self) -> bool {
        self.declared.is_some_and(has_default)
    }

    #[method(tentative)]
    fn get_default_value(&self, vm: &Vm) -> Result<Value> {
        self.default_value(vm)
    }

    fn get_attributes(
        &self,
        call: &Call,
        #[default(None)] name: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Array> {
        let attributes = self.declared.map_or(&[][..], |own| &own.declaration.attributes);
        Site::in_class(attribute::PROPERTY, self.class).select(call, attributes, name, flags)
    }

    #[method(no_side_effects)]
    fn has_hooks(&self) -> bool {
        self.hooks().next().is_some()
    }

    fn get_hooks(&self, vm: &Vm) -> Array {
        self.hooks().map(|(kind, hook)| (Key::from(kind), reflect_hook(vm, hook).into())).collect::<Array>()
    }

    fn has_hook(&self, #[instance_of("PropertyHookType")] r#type: &Object) -> bool {
        self.hook(r#type).is_some()
    }

    #[method(returns = "?ReflectionMethod")]
    fn get_hook(&self, vm: &Vm, #[instance_of("PropertyHookType")] r#type: &Object) -> Option<Object> {
        self.hook(r#type).map(|hook| reflect_hook(vm, hook))
    }

    #[method(no_side_effects)]
    fn is_final(&self) -> bool {
        self.has(FINAL)
    }
}

#[class(cases(Get = "get", Set = "set"))]
impl PropertyHookType {}
