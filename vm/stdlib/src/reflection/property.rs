//! `ReflectionProperty`.

use minivm_lang::opline::{TypeDeclaration, Visibility};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::object::{Lookup, look_up_property};
use minivm_runtime::{Function, Property};

use super::attribute::{self, Site};
use super::routine::Routine;
use super::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionProperty",
        "class ReflectionProperty implements Reflector {
            const int IS_STATIC = 16, IS_READONLY = 128, IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4,
                IS_ABSTRACT = 64, IS_PROTECTED_SET = 2048, IS_PRIVATE_SET = 4096, IS_VIRTUAL = 512, IS_FINAL = 32;
            public string $name;
            public string $class;
            private function __clone(): void {}
            function __construct(object|string $class, string $property) {}
            function __toString(): string {}
            function getName(): string {}
            function getMangledName(): string {}
            function getValue(?object $object = null): mixed {}
            function setValue(mixed $objectOrValue, mixed $value = UNKNOWN): void {}
            function getRawValue(object $object): mixed {}
            function setRawValue(object $object, mixed $value): void {}
            function setRawValueWithoutLazyInitialization(object $object, mixed $value): void {}
            function skipLazyInitialization(object $object): void {}
            function isLazy(object $object): bool {}
            function isInitialized(?object $object = null): bool {}
            function isPublic(): bool {}
            function isPrivate(): bool {}
            function isProtected(): bool {}
            function isPrivateSet(): bool {}
            function isProtectedSet(): bool {}
            function isStatic(): bool {}
            function isReadOnly(): bool {}
            function isDefault(): bool {}
            function isDynamic(): bool {}
            function isAbstract(): bool {}
            function isVirtual(): bool {}
            function isPromoted(): bool {}
            function getModifiers(): int {}
            function getDeclaringClass(): ReflectionClass {}
            function getDocComment(): string|false {}
            #[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
            function setAccessible(bool $accessible): void {}
            function getType(): ?ReflectionType {}
            function getSettableType(): ?ReflectionType {}
            function hasType(): bool {}
            function hasDefaultValue(): bool {}
            function getDefaultValue(): mixed {}
            function getAttributes(?string $name = null, int $flags = 0): array {}
            function hasHooks(): bool {}
            function getHooks(): array {}
            function hasHook(PropertyHookType $type): bool {}
            function getHook(PropertyHookType $type): ?ReflectionMethod {}
            function isFinal(): bool {}
        }",
        methods! {
            super::refuse_clone as "ReflectionProperty::__clone", construct, to_string, get_name, get_mangled_name,
            get_value, set_value, get_raw_value, set_raw_value, set_without_initialization, skip_lazy_initialization,
            is_lazy, is_initialized, is_public, is_private, is_protected, is_private_set, is_protected_set, is_static,
            is_read_only, is_default, is_dynamic, is_abstract, is_virtual, is_promoted, get_modifiers,
            get_declaring_class, get_doc_comment, super::set_accessible as "ReflectionProperty::setAccessible",
            get_type, get_settable_type, has_type, has_default_value, get_default_value, get_attributes, has_hooks,
            get_hooks, has_hook, get_hook, is_final,
        },
    )),
    BuiltinClass::new("PropertyHookType", "enum PropertyHookType: string { case Get = 'get'; case Set = 'set'; }", &[]),
];

struct Reflected {
    /// None for a dynamic one.
    declared: Option<&'static Property>,
    class: &'static Class,
    name: Str,
}

fn reflected(this: &Object) -> Result<Reflected> {
    match subject(this) {
        Subject::Property(own) => Ok(Reflected { declared: Some(own), class: own.class, name: own.name.clone() }),
        Subject::DynamicProperty(class, name) => Ok(Reflected { declared: None, class, name }),
        _ => Err(unconstructed()),
    }
}

pub(super) fn reflect(vm: &Vm, property: &'static Property) -> Object {
    new_reflector(vm, "ReflectionProperty", Subject::Property(property), &[&property.name, &property.class.name])
}

pub(super) fn reflect_dynamic(vm: &Vm, class: &'static Class, name: Str) -> Object {
    new_reflector(vm, "ReflectionProperty", Subject::DynamicProperty(class, name.clone()), &[&name, &class.name])
}

#[builtin(stays_inside, method = "ReflectionProperty::__construct")]
fn construct(vm: &Vm, this: &Object, class: ObjectOrName, property: &Str) -> Result<()> {
    let (is_dynamic, class) = (
        members::dynamic_properties(class.as_object()).contains(&Key::from(property.clone())),
        class_from(vm, &class)?,
    );
    match members::find_property(class, property) {
        Some(own) => attach(this, Subject::Property(own), &[property, &own.class.name]),
        None if is_dynamic => attach(this, Subject::DynamicProperty(class, property.clone()), &[property, &class.name]),
        None => return Err(members::missing_property(class, property)),
    }
    Ok(())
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

getters! {
    |vm, it| reflected;
    to_string "ReflectionProperty::__toString" =>
        it.declared.map_or_else(|| Ok(describe::dynamic_property(&it.name, "")), |own| describe::property(vm, own, "")),
    get_name "ReflectionProperty::getName" => it.name,
    get_mangled_name "ReflectionProperty::getMangledName" =>
        it.declared.map_or(it.name, crate::properties::mangled_name),
    is_public "ReflectionProperty::isPublic" => it.has(PUBLIC),
    is_protected "ReflectionProperty::isProtected" => it.has(PROTECTED),
    is_private "ReflectionProperty::isPrivate" => it.has(PRIVATE),
    is_private_set "ReflectionProperty::isPrivateSet" => it.has(PRIVATE_SET),
    is_protected_set "ReflectionProperty::isProtectedSet" => it.has(PROTECTED_SET),
    is_static "ReflectionProperty::isStatic" => it.has(STATIC),
    is_read_only "ReflectionProperty::isReadOnly" => it.has(READONLY),
    is_abstract "ReflectionProperty::isAbstract" => it.has(ABSTRACT),
    is_final "ReflectionProperty::isFinal" => it.has(FINAL),
    is_virtual "ReflectionProperty::isVirtual" => it.has(VIRTUAL),
    get_modifiers "ReflectionProperty::getModifiers" => it.modifiers(),
    is_default "ReflectionProperty::isDefault" => it.declared.is_some(),
    is_dynamic "ReflectionProperty::isDynamic" => it.declared.is_none(),
    is_promoted "ReflectionProperty::isPromoted" => it.declared.is_some_and(|own| own.declaration.is_promoted),
    get_declaring_class "ReflectionProperty::getDeclaringClass" => class::reflect(vm, it.class),
    get_doc_comment "ReflectionProperty::getDocComment" =>
        it.declared.map_or(OrFalse(None), |own| doc_comment(&own.declaration.doc_comment)),
    has_type "ReflectionProperty::hasType" => it.declared_type().is_some(),
    get_type "ReflectionProperty::getType" => types::reflect(vm, it.declared_type()),
    get_settable_type "ReflectionProperty::getSettableType" => it.settable_type(vm),
    has_default_value "ReflectionProperty::hasDefaultValue" => it.declared.is_some_and(has_default),
    get_default_value "ReflectionProperty::getDefaultValue" => it.default_value(vm),
    has_hooks "ReflectionProperty::hasHooks" => it.hooks().next().is_some(),
    get_hooks "ReflectionProperty::getHooks" =>
        it.hooks().map(|(kind, hook)| (Key::from(kind), reflect_hook(vm, hook).into())).collect::<Array>(),
}

#[builtin(stays_inside, method = "ReflectionProperty::hasHook")]
fn has_hook(this: &Object, #[instance_of("PropertyHookType")] r#type: &Object) -> Result<bool> {
    Ok(reflected(this)?.hook(r#type).is_some())
}

#[builtin(stays_inside, method = "ReflectionProperty::getHook")]
fn get_hook(vm: &Vm, this: &Object, #[instance_of("PropertyHookType")] r#type: &Object) -> Result<Option<Object>> {
    Ok(reflected(this)?.hook(r#type).map(|hook| reflect_hook(vm, hook)))
}

#[builtin(stays_inside, method = "ReflectionProperty::getAttributes")]
fn get_attributes(
    call: &Call,
    this: &Object,
    #[default(None)] name: Option<&[u8]>,
    #[default(0)] flags: i64,
) -> Result<Array> {
    let it = reflected(this)?;
    let attributes = it.declared.map_or(&[][..], |own| &own.declaration.attributes);
    Site::in_class(attribute::PROPERTY, it.class).select(call, attributes, name, flags)
}

#[builtin(stays_inside, method = "ReflectionProperty::getValue")]
fn get_value(call: &Call, this: &Object, #[default(None)] object: Option<&Object>) -> Result<Value> {
    let it = reflected(this)?;
    let unset = || {
        Throw::error(bytes![
            "Typed static property ",
            it.class.name,
            "::$",
            it.name,
            " must not be accessed before initialization"
        ])
    };
    match it.static_value(call.vm)? {
        Some(value) => value.ok_or_else(unset),
        None => call.vm.read_property(it.instance(call, object)?, &it.name, Some(it.class)),
    }
}

#[builtin(stays_inside, method = "ReflectionProperty::isInitialized")]
fn is_initialized(call: &Call, this: &Object, #[default(None)] object: Option<&Object>) -> Result<bool> {
    let it = reflected(this)?;
    if let Some(value) = it.static_value(call.vm)? {
        return Ok(value.is_some());
    }
    let object = it.instance(call, object)?;
    Ok(match it.in_object(object).map(Property::slot) {
        Some(Some(slot)) if object.get_raw(slot).is_lazy() => call.vm.realize(object)?.has_value_at(slot),
        Some(slot) => slot.is_none_or(|slot| object.has_value_at(slot)),
        None => members::dynamic_properties(Some(object)).contains(&Key::from(it.name)),
    })
}

#[builtin(stays_inside, method = "ReflectionProperty::setValue")]
fn set_value(call: &Call, this: &Object, object_or_value: &Value, #[optional] value: Option<Value>) -> Result<()> {
    let (vm, it) = (call.vm, reflected(this)?);
    if let Some(property) = it.declared.filter(|_| it.has(STATIC)) {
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
    vm.write_property(object, &it.name, value, Some(it.class)).map(drop)
}

#[builtin(stays_inside, method = "ReflectionProperty::getRawValue")]
fn get_raw_value(call: &Call, this: &Object, object: &Object) -> Result<Value> {
    match reflected(this)?.behind_hooks(call, object, "read from")? {
        Some((object, property, slot)) => {
            Some(object.get(slot)).filter(|value| !value.is_undef()).ok_or_else(|| property.uninitialized())
        }
        None => get_value(call, this, Some(object)),
    }
}

fn store(vm: &Vm, object: &Object, property: &'static Property, value: Value) -> Result<()> {
    vm.store_property(object, Lookup::Declared(property), &property.name, value, Some(property.class)).map(drop)
}

#[builtin(stays_inside, method = "ReflectionProperty::setRawValue")]
fn set_raw_value(call: &Call, this: &Object, object: &Object, value: Value) -> Result<()> {
    match reflected(this)?.behind_hooks(call, object, "write to")? {
        Some((object, property, _)) => store(call.vm, &object, property, value),
        None => set_value(call, this, &object.clone().into(), Some(value)),
    }
}

#[builtin(stays_inside, method = "ReflectionProperty::setRawValueWithoutLazyInitialization")]
fn set_without_initialization(call: &Call, this: &Object, object: &Object, value: &Value) -> Result<()> {
    let (object, property, slot) = reflected(this)?.lazy_slot(call, object)?;
    call.vm.settle_lazy_slot(&object, slot, Some(&|| store(call.vm, &object, property, value.clone())))
}

#[builtin(stays_inside, method = "ReflectionProperty::skipLazyInitialization")]
fn skip_lazy_initialization(call: &Call, this: &Object, object: &Object) -> Result<()> {
    let (object, _, slot) = reflected(this)?.lazy_slot(call, object)?;
    call.vm.settle_lazy_slot(&object, slot, None)
}

#[builtin(stays_inside, method = "ReflectionProperty::isLazy")]
fn is_lazy(call: &Call, this: &Object, object: &Object) -> Result<bool> {
    let it = reflected(this)?;
    let is_stored = it.declared.and_then(Property::slot).is_some();
    Ok(is_stored && it.lazy_slot(call, object).map(|(object, _, slot)| object.get_raw(slot).is_lazy())?)
}
