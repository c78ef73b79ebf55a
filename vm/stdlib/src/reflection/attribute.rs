//! `ReflectionAttribute`.

use std::rc::Rc;

use minivm_lang::opline::{Attribute, ClassKind, Visibility};
use minivm_runtime::object::Target;

use super::class::ReflectionClass;
use super::{REFLECTOR, Subject, describe, new_reflector};
use crate::prelude::*;

pub const CLASS: i64 = 1;
pub const FUNCTION: i64 = 2;
pub const METHOD: i64 = 4;
pub const PROPERTY: i64 = 8;
pub const CLASS_CONSTANT: i64 = 16;
pub const PARAMETER: i64 = 32;
pub const CONSTANT: i64 = 64;
const ANY_TARGET: i64 = 127;
const REPEATABLE: i64 = 128;

const IS_INSTANCEOF: i64 = 2;

/// A declaration that has attributes.
#[derive(Clone)]
pub struct Site {
    pub target: i64,
    pub scope: Option<&'static Class>,
    pub file: Option<Str>,
}

pub struct Use {
    attribute: Attribute,
    site: Site,
    is_repeated: bool,
}

impl Site {
    pub fn in_class(target: i64, class: &'static Class) -> Self {
        Self { target, scope: Some(class), file: class.file.clone() }
    }

    /// What `getAttributes` gives.
    pub fn select(&self, call: &Call, attributes: &[Attribute], name: Option<&[u8]>, flags: i64) -> Result<Array> {
        call.require(flags & !IS_INSTANCEOF == 0, 2, "must be a valid attribute filter flag")?;
        let (vm, mut selected) = (call.vm, Array::new());
        let base = name.filter(|_| flags == IS_INSTANCEOF).map(|name| vm.require_class(name)).transpose()?;
        for attribute in attributes {
            let is_called = |name: &[u8]| attribute.name.eq_ignore_ascii_case(name);
            let is_wanted = match base {
                Some(base) => vm.load_class(&attribute.name)?.is_some_and(|class| class.is_a(base)),
                None => name.is_none_or(is_called),
            };
            if is_wanted {
                let is_repeated = attributes.iter().filter(|other| is_called(&other.name)).nth(1).is_some();
                let subject =
                    Subject::Attribute(Use { attribute: attribute.clone(), site: self.clone(), is_repeated }.into());
                selected.push(new_reflector(vm, "ReflectionAttribute", subject, &[&Str::new(&attribute.name)]));
            }
        }
        Ok(selected)
    }

    fn arguments(&self, vm: &Vm, attribute: &Attribute) -> Result<Array> {
        let mut arguments = Array::new();
        for (name, initializer) in &attribute.arguments {
            let value = vm.evaluate(initializer, self.scope, &self.file.clone().unwrap_or_default())?;
            match name {
                Some(name) => arguments.insert(&Str::new(name), value),
                None => arguments.push(value),
            }
        }
        Ok(arguments)
    }
}

fn reflected(this: &Object) -> Result<Rc<Use>> {
    if let Subject::Attribute(own) = &*super::subject(this) { Ok(own.clone()) } else { Err(super::unconstructed()) }
}

fn target_names(targets: i64) -> String {
    let names = ["class", "function", "method", "property", "class constant", "parameter", "constant"];
    let chosen = names.into_iter().enumerate().filter(|(bit, _)| targets & 1 << bit != 0);
    chosen.map(|(_, name)| name).collect::<Vec<_>>().join(", ")
}

/// Where an attribute class says that it may be used.
fn flags_of(vm: &Vm, class: &'static Class) -> Result<i64> {
    let marker =
        Attribute::find(&class.declaration.attributes, "Attribute").filter(|_| class.kind() == ClassKind::Class);
    let marker = marker.ok_or_else(|| {
        Throw::error(bytes!["Attempting to use non-attribute class \"", class.name, "\" as attribute"])
    })?;
    let flags = Site::in_class(CLASS, class).arguments(vm, marker)?.values().next().unwrap_or(ANY_TARGET.into());
    match flags.as_int() {
        Some(flags) if flags & !(ANY_TARGET | REPEATABLE) == 0 => Ok(flags),
        Some(_) => Err(Throw::error("Invalid attribute flags specified")),
        None => {
            let given = ops::value_name(&flags);
            Err(Throw::error(format!(
                "Attribute::__construct(): Argument #1 ($flags) must be of type int, {given} given"
            )))
        }
    }
}

fn instantiate(vm: &Vm, Use { attribute, site, is_repeated }: &Use) -> Result<Object> {
    let name = &attribute.name;
    let class = vm.load_class(name)?.ok_or_else(|| Throw::error(bytes!["Attribute class \"", name, "\" not found"]))?;
    let flags = flags_of(vm, class)?;
    if flags & site.target == 0 {
        let misuse =
            format!("\" cannot target {} (allowed targets: {})", target_names(site.target), target_names(flags));
        return Err(Throw::error(bytes!["Attribute \"", name, misuse]));
    } else if *is_repeated && flags & REPEATABLE == 0 {
        return Err(Throw::error(bytes!["Attribute \"", name, "\" must not be repeated"]));
    }
    let (arguments, object) = (site.arguments(vm, attribute)?, vm.instantiate(class)?);
    match class.magic.construct {
        Some(function) if function.modifiers.visibility == Visibility::Public => vm
            .callable_of(Target { function, context: object.clone().into() })
            .call_with_array(&arguments)
            .map(|_| object),
        Some(_) => Err(Throw::error(bytes!["Attribute constructor of class ", class.name, " must be public"])),
        None if arguments.is_empty() => Ok(object),
        None => Err(Throw::error(bytes![
            "Attribute class ",
            class.name,
            " does not have a constructor, cannot pass arguments"
        ])),
    }
}

#[class(implements = "Reflector", of = reflected, handlers = REFLECTOR, stays_inside)]
#[property("public string $name")]
impl ReflectionAttribute for Use {
    const IS_INSTANCEOF: i64 = IS_INSTANCEOF;

    #[method(no_side_effects)]
    fn get_name(&self) -> &[u8] {
        &self.attribute.name
    }

    #[method(no_side_effects)]
    fn get_target(&self) -> i64 {
        self.site.target
    }

    #[method(no_side_effects)]
    fn is_repeated(&self) -> bool {
        self.is_repeated
    }

    fn get_arguments(&self, vm: &Vm) -> Result<Array> {
        self.site.arguments(vm, &self.attribute)
    }

    fn new_instance(&self, vm: &Vm) -> Result<Object> {
        instantiate(vm, self)
    }

    fn __to_string(&self, vm: &Vm) -> Result<Vec<u8>> {
        describe::attribute(vm, &self.attribute)
    }

    alias!(ReflectionClass: __clone);

    #[method(private, miscounted = made_directly)]
    fn __construct() -> Result<()> {
        Err(made_directly())
    }
}

fn made_directly() -> Throw {
    super::failure("Cannot directly instantiate ReflectionAttribute")
}
