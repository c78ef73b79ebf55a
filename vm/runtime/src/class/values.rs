//! What a class evaluates on first use: constants, enum cases, and the defaults of properties.

use std::ptr;

use minivm_lang::opline::{
    ClassKind, ClassSource, Code, CodeKind, Initializer, Opcode, Opline, TypeDeclaration, TypeMask,
};

use super::{PropertyStorage, is_visible, visibility_name};
use crate::{Array, Class, ClassConstant, Key, Object, Property, Str, Throw, Value, Vm, bytes, ops};

impl Class {
    /// The value of a constant that has been evaluated, if there is no more to using it from `scope`.
    pub fn plain_constant(&self, name: &[u8], scope: Option<&'static Class>) -> Option<&'static Value> {
        let &constant = self.constants.get(name).filter(|_| self.kind() != ClassKind::Trait)?;
        let is_plain = constant.declaration.attributes.is_empty()
            && is_visible(constant.declaration.modifiers.visibility, constant.class, constant.class, scope);
        constant.value.get().filter(|_| is_plain)
    }
}

impl Vm {
    /// A new object with its default properties, not yet constructed; or PHP's error for a class that can have none.
    /// Fills [`Class::defaults`] on first use, and calls `locate_exception` on a `Throwable`.
    #[inline]
    pub fn instantiate(&self, class: &'static Class) -> Result<Object, Throw> {
        let defaults = match class.defaults.get() {
            Some(defaults) => defaults,
            None => self.allow_objects(class)?,
        };
        let object = Object::new(class, defaults.iter().cloned());
        if class.interfaces_known.throwable {
            self.locate_exception(&object);
        }
        Ok(object)
    }

    #[cold]
    fn allow_objects(&self, class: &'static Class) -> Result<&'static [Value], Throw> {
        let refuse = |kind: &str| Err(Throw::error(bytes!["Cannot instantiate ", kind, " ", class.name]));
        match class.kind() {
            ClassKind::Class if class.declaration.modifiers.is_abstract => return refuse("abstract class"),
            ClassKind::Class => {}
            _ => return refuse(class.kind_name()),
        }
        if let Some(message) = class.handlers().refuses_new {
            return Err(Throw::error(message));
        }
        let slots = self.initial_slots(class)?;
        Ok(class.defaults.get_or_init(|| slots.into()))
    }

    /// Gives the static properties of `class` and its ancestors their defaults, once.
    #[inline]
    pub fn initialize_statics(&self, class: &'static Class) -> Result<(), Throw> {
        self.initial_slots(class).map(drop)
    }

    /// The default of each slot. As in PHP, all the class's constant expressions are evaluated along with them.
    #[inline]
    pub fn initial_slots(&self, class: &'static Class) -> Result<&'static [Value], Throw> {
        if class.initial_slots.get().is_none() {
            let pending: Vec<_> = class.lineage().take_while(|class| class.initial_slots.get().is_none()).collect();
            pending.into_iter().rev().try_for_each(|class| self.evaluate_members(class))?;
        }
        Ok(class.initial_slots.get().expect("the members have been evaluated"))
    }

    /// The parent's have been evaluated.
    #[cold]
    fn evaluate_members(&self, class: &'static Class) -> Result<(), Throw> {
        class.constants.values().try_for_each(|constant| self.constant_value(constant).map(drop))?;
        if class.declaration.backing_type.is_some() {
            _ = class.cases.set(index_cases(class)?);
        }
        let inherited = |slot: usize, property: &Property| {
            let parent = class.parent.filter(|parent| parent.slots.get(slot).is_some_and(|&p| ptr::eq(p, property)))?;
            Some(Ok(parent.initial_slots.get()?[slot].clone()))
        };
        let default = |(slot, &property)| inherited(slot, property).unwrap_or_else(|| self.default_of(property));
        let slots = class.slots.iter().enumerate().map(default).collect::<Result<_, _>>()?;
        for property in class.properties.values().filter(|property| property.class == class) {
            // An earlier attempt that threw, or an autoloader, may have come this way already.
            if let PropertyStorage::Static(variable) = property.storage
                && variable.get().is_none()
                && let default = self.default_of(property)?
                && !default.is_undef()
            {
                variable.bind(default);
            }
        }
        _ = class.initial_slots.set(slots);
        Ok(())
    }

    /// What the property holds before anything is assigned to it.
    pub fn default_of(&self, property: &Property) -> Result<Value, Throw> {
        let (class, declared) = (property.class, property.declaration.declared_type.as_ref());
        let Some(default) = &property.declaration.default else {
            return Ok(if declared.is_some() { Value::UNINITIALIZED } else { Value::NULL });
        };
        let value = self.evaluate(default, Some(class), &class.source())?;
        self.of_type(value, declared, class, || bytes!["property ", class.display_name(), "::$", property.name])
    }

    /// Checks the value of a constant expression, which is never converted except from int to float.
    fn of_type(
        &self,
        value: Value,
        declared: Option<&TypeDeclaration>,
        class: &'static Class,
        subject: impl FnOnce() -> Vec<u8>,
    ) -> Result<Value, Throw> {
        let Some(declared) = declared.filter(|declared| !self.fits(&value, declared, Some(class), Some(class))) else {
            return Ok(value);
        };
        match value.as_int() {
            Some(number) if declared.mask.contains(TypeMask::FLOAT) => Ok((number as f64).into()),
            _ => {
                let (given, expected) = (ops::value_name(&value), &*declared.text);
                Err(Throw::type_error(bytes!["Cannot assign ", given, " to ", subject(), " of type ", expected]))
            }
        }
    }

    /// `class::name` as code in `scope` sees it, with PHP's errors and deprecations. Its `value` is set.
    pub fn class_constant(
        &self,
        class: &'static Class,
        name: &[u8],
        scope: Option<&'static Class>,
    ) -> Result<&'static ClassConstant, Throw> {
        let title = || bytes![class.display_name(), "::", name];
        let Some(&constant) = class.constants.get(name) else {
            return Err(Throw::error(bytes!["Undefined constant ", self.as_written(class, scope), "::", name]));
        };
        let (declaration, owner) = (&constant.declaration, constant.class);
        if !is_visible(declaration.modifiers.visibility, owner, owner, scope) {
            let visibility = visibility_name(declaration.modifiers.visibility);
            return Err(Throw::error(bytes!["Cannot access ", visibility, " constant ", title()]));
        }
        if class.kind() == ClassKind::Trait {
            return Err(Throw::error(bytes!["Cannot access trait constant ", title(), " directly"]));
        }
        if !declaration.attributes.is_empty() {
            // The message may name the constant itself.
            let subject = if declaration.is_case { "Enum case " } else { "Constant " };
            let subject = bytes![subject, owner.display_name(), "::", name];
            if !constant.is_being_reported.replace(true) {
                let outcome = self.warn_if_deprecated(&declaration.attributes, &subject, Some(owner), &owner.source());
                constant.is_being_reported.set(false);
                outcome?;
            }
        }
        if self.running_initializer().is_none() {
            if class.declaration.backing_type.is_some() {
                self.initial_slots(class)?;
            }
            return self.constant_value(constant).map(|_| constant);
        }
        if constant.value.get().is_none() {
            if constant.is_being_evaluated.replace(true) {
                let class = self.as_written(class, scope);
                return Err(Throw::error(bytes!["Cannot declare self-referencing constant ", class, "::", name]));
            }
            let outcome = self.constant_value(constant);
            constant.is_being_evaluated.set(false);
            outcome?;
        }
        Ok(constant)
    }

    fn running_initializer(&self) -> Option<&Code> {
        // SAFETY: the running frame stays on the stack while its opline asks.
        let code = unsafe { self.position().0?.running() }.code()?;
        (code.kind == CodeKind::Initializer).then_some(code)
    }

    /// The errors of a constant expression keep its `self` and `parent`.
    fn as_written(&self, class: &'static Class, scope: Option<&'static Class>) -> &'static [u8] {
        let fetches = |source: ClassSource| {
            let is_fetch = |opline: &Opline| opline.opcode == Opcode::FetchClass && opline.extended == source as u32;
            self.running_initializer().is_some_and(|code| code.oplines.iter().any(is_fetch))
        };
        match scope {
            Some(scope) if scope == class && fetches(ClassSource::SelfClass) => b"self",
            Some(scope) if scope.parent == Some(class) && fetches(ClassSource::Parent) => b"parent",
            _ => class.display_name(),
        }
    }

    /// The value of a constant or the object of a case, whoever asks.
    pub fn constant_value(&self, constant: &'static ClassConstant) -> Result<&'static Value, Throw> {
        if let Some(value) = constant.value.get() {
            return Ok(value);
        }
        let ClassConstant { name, class, declaration, .. } = constant;
        let value = declaration.value.as_ref().map(|value| self.evaluate(value, Some(class), &class.source()));
        let value = value.transpose()?;
        let value = if declaration.is_case {
            let slots: Vec<Value> = [name.clone().into()].into_iter().chain(value).collect();
            Object::new(class, slots.into_iter()).into()
        } else {
            let subject = || bytes!["class constant ", class.display_name(), "::", name];
            self.of_type(value.unwrap_or_default(), declaration.declared_type.as_ref(), class, subject)?
        };
        Ok(constant.value.get_or_init(|| value))
    }

    /// The cases of a backed enum, keyed by their values.
    #[inline]
    pub fn cases_by_value(&self, class: &'static Class) -> Result<&'static Array, Throw> {
        self.initial_slots(class)?;
        Ok(class.cases.get().expect("the enum is backed"))
    }

    /// The value of a constant expression that was written in `scope`.
    pub fn evaluate(
        &self,
        initializer: &Initializer,
        scope: Option<&'static Class>,
        file: &Str,
    ) -> Result<Value, Throw> {
        match initializer {
            Initializer::Literal(literal) => Ok(self.literal(literal)),
            Initializer::Code(code) => self.run_initializer(code, scope, file),
        }
    }
}

/// The constants have been evaluated.
fn index_cases(class: &'static Class) -> Result<Array, Throw> {
    let backing = class.declaration.backing_type.as_ref().expect("the enum is backed");
    let mut cases = Array::new();
    for constant in class.constants.values().filter(|constant| constant.declaration.is_case) {
        let case = constant.value.get().and_then(Value::as_object).expect("a case is an object");
        let value = case.get(1);
        let key = match (value.as_int(), value.as_str()) {
            (Some(number), _) if backing.mask == TypeMask::INT => Key::from(number),
            (_, Some(text)) if backing.mask == TypeMask::STRING => Key::from(text.clone()),
            _ => {
                let (given, expected) = (ops::plain_type_name(&value), &*backing.text);
                let message = bytes!["Enum case type ", given, " does not match enum backing type ", expected];
                return Err(Throw::type_error(message));
            }
        };
        if let Some(earlier) = cases.get(&key) {
            let earlier = earlier.as_object().and_then(|case| case.get(0).as_str().cloned()).unwrap_or_default();
            let both = bytes![earlier, " and ", constant.name];
            return Err(Throw::error(bytes!["Duplicate value in enum ", class.name, " for cases ", both]));
        }
        cases.insert(&key, case.clone().into());
    }
    Ok(cases)
}
