//! `ReflectionParameter`.

use minivm_lang::opline::{Initializer, Parameter, TypeMask};

use super::attribute::{self, Site};
use super::routine::Routine;
use super::{Subject, attach, class, class_from, describe, failure, function, new_reflector, reflector, types};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[reflector(BuiltinClass::new(
    "ReflectionParameter",
    "class ReflectionParameter implements Reflector {
            public string $name;
            private function __clone(): void {}
            function __construct($function, string|int $param) {}
            function __toString(): string {}
            function getName(): string {}
            function isPassedByReference(): bool {}
            function canBePassedByValue(): bool {}
            function getDeclaringFunction(): ReflectionFunctionAbstract {}
            function getDeclaringClass(): ?ReflectionClass {}
            #[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
            function getClass(): ?ReflectionClass {}
            function hasType(): bool {}
            function getType(): ?ReflectionType {}
            #[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
            function isArray(): bool {}
            #[Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
            function isCallable(): bool {}
            function allowsNull(): bool {}
            function getPosition(): int {}
            function isOptional(): bool {}
            function isDefaultValueAvailable(): bool {}
            function getDefaultValue(): mixed {}
            function isDefaultValueConstant(): bool {}
            function getDefaultValueConstantName(): ?string {}
            function isVariadic(): bool {}
            function isPromoted(): bool {}
            function getAttributes(?string $name = null, int $flags = 0): array {}
        }",
    methods! {
        super::refuse_clone as "ReflectionParameter::__clone", construct, to_string, get_name,
        is_passed_by_reference, can_be_passed_by_value, get_declaring_function, get_declaring_class, get_class,
        has_type, get_type, is_array, is_callable, allows_null, get_position, is_optional,
        is_default_value_available, get_default_value, is_default_value_constant, get_default_value_constant_name,
        is_variadic, is_promoted, get_attributes,
    },
))];

struct Reflected {
    routine: Routine,
    position: usize,
}

fn reflected(this: &Object) -> Result<Reflected> {
    let Subject::Parameter(routine, position) = super::subject(this) else { return Err(super::unconstructed()) };
    Ok(Reflected { routine, position })
}

pub(super) fn reflect_all(vm: &Vm, routine: &Routine) -> Array {
    let reflect = |position: usize| {
        let subject = Subject::Parameter(routine.clone(), position);
        Value::from(new_reflector(vm, "ReflectionParameter", subject, &[&routine.code.variables[position]]))
    };
    (0..routine.code.parameters.len()).map(reflect).collect()
}

#[builtin(stays_inside, method = "ReflectionParameter::__construct")]
fn construct(call: &Call, this: &Object, function: &Value, param: OneOf<{ INT | STRING }>) -> Result<()> {
    let vm = call.vm;
    let routine = match function.view() {
        View::String(name) => function::named(vm, name)?,
        View::Array(pair) => {
            let malformed = || failure("Expected array($object, $method) or array($classname, $method)");
            let (owner, name) = pair.get(0).zip(pair.get(1)).ok_or_else(malformed)?;
            Routine::method(vm, class_from(vm, &owner)?, &owner, &ops::to_string(vm, &name)?)?
        }
        View::Object(object) => Routine::of_closure(vm, object)
            .map_or_else(|| Routine::method(vm, object.class(), function, b"__invoke"), Ok)?,
        _ => {
            let expected = "must be a string, an array(class, method), or a callable object";
            return Err(failure(call.about(1, format!("{expected}, {} given", ops::value_name(function)))));
        }
    };
    let names = &routine.code.variables[..routine.code.parameters.len()];
    call.require(param.as_int().is_none_or(|position| position >= 0), 2, NOT_NEGATIVE)?;
    let (position, means) = match param.as_str() {
        Some(wanted) => (names.iter().position(|name| **name == **wanted), "name"),
        None => (param.as_int().map(|position| position as usize).filter(|&position| position < names.len()), "offset"),
    };
    let position =
        position.ok_or_else(|| failure(format!("The parameter specified by its {means} could not be found")))?;
    attach(this, Subject::Parameter(routine.clone(), position), &[&names[position]]);
    Ok(())
}

impl Reflected {
    fn declared(&self) -> &Parameter {
        &self.routine.code.parameters[self.position]
    }

    fn name(&self) -> &[u8] {
        &self.routine.code.variables[self.position]
    }

    fn default(&self) -> Result<&Initializer> {
        self.routine
            .default(self.position)
            .ok_or_else(|| failure("Internal error: Failed to retrieve the default value"))
    }

    fn constant_name(&self) -> Result<Option<&[u8]>> {
        self.default().map(|_| self.routine.default_constant(self.position))
    }

    fn is_only(&self, mask: TypeMask) -> bool {
        let declared = self.declared().declared_type.as_ref();
        declared.is_some_and(|own| own.mask.0 & !TypeMask::NULL.0 == mask.0 && !own.is_iterable)
    }

    fn is_promoted(&self) -> bool {
        let property = self.routine.scope().and_then(|class| class.properties.get(self.name()));
        self.routine.code.name.eq_ignore_ascii_case(b"__construct")
            && property.is_some_and(|property| property.declaration.is_promoted)
    }

    fn class(&self, vm: &Vm) -> Result<Option<Object>> {
        let declared = self.declared().declared_type.as_ref();
        let Some(name) = declared.and_then(|declared| {
            declared.classes.first().filter(|names| names.len() == 1 || declared.mask.0 == 0)?.first()
        }) else {
            return Ok(None);
        };
        let lacking = |what| failure(bytes!["Parameter uses \"", name, "\" as type ", what]);
        let class = match (&**name, self.routine.scope()) {
            (b"self" | b"parent", None) => return Err(lacking("but function is not a class member")),
            (b"self", Some(scope)) => scope,
            (b"parent", Some(scope)) => scope.parent.ok_or_else(|| lacking("although class does not have a parent"))?,
            _ => class_from(vm, &name[..].into())?,
        };
        Ok(Some(class::reflect(vm, class)))
    }

    fn declaring_function(self, vm: &Vm) -> Object {
        Routine { class: self.routine.scope(), ..self.routine }.reflect(vm)
    }
}

getters! {
    |vm, it| reflected;
    to_string "ReflectionParameter::__toString" => describe::parameter(vm, &it.routine, it.position),
    get_name "ReflectionParameter::getName" => it.name(),
    get_position "ReflectionParameter::getPosition" => it.position,
    is_passed_by_reference "ReflectionParameter::isPassedByReference" => it.declared().by_reference,
    can_be_passed_by_value "ReflectionParameter::canBePassedByValue" =>
        !it.routine.function.needs_reference(it.position),
    get_declaring_function "ReflectionParameter::getDeclaringFunction" => it.declaring_function(vm),
    get_declaring_class "ReflectionParameter::getDeclaringClass" =>
        it.routine.scope().map(|class| class::reflect(vm, class)),
    get_class "ReflectionParameter::getClass" => it.class(vm),
    has_type "ReflectionParameter::hasType" => it.declared().declared_type.is_some(),
    get_type "ReflectionParameter::getType" => types::reflect(vm, it.declared().declared_type.as_ref()),
    is_array "ReflectionParameter::isArray" => it.is_only(TypeMask::ARRAY),
    is_callable "ReflectionParameter::isCallable" => it.is_only(TypeMask::CALLABLE),
    allows_null "ReflectionParameter::allowsNull" =>
        it.declared().declared_type.as_ref().is_none_or(|own| own.mask.contains(TypeMask::NULL)),
    is_optional "ReflectionParameter::isOptional" => it.routine.is_optional(it.position),
    is_variadic "ReflectionParameter::isVariadic" => it.declared().variadic,
    is_promoted "ReflectionParameter::isPromoted" => it.is_promoted(),
    is_default_value_available "ReflectionParameter::isDefaultValueAvailable" => it.default().is_ok(),
    get_default_value "ReflectionParameter::getDefaultValue" =>
        vm.evaluate(it.default()?, it.routine.function.scope, &it.routine.file().unwrap_or_default()),
    is_default_value_constant "ReflectionParameter::isDefaultValueConstant" => it.constant_name()?.is_some(),
    get_default_value_constant_name "ReflectionParameter::getDefaultValueConstantName" => it.constant_name(),
}

#[builtin(stays_inside, method = "ReflectionParameter::getAttributes")]
fn get_attributes(
    call: &Call,
    this: &Object,
    #[default(None)] name: Option<&[u8]>,
    #[default(0)] flags: i64,
) -> Result<Array> {
    let it = reflected(this)?;
    Site { target: attribute::PARAMETER, scope: it.routine.scope(), file: it.routine.file() }.select(
        call,
        &it.declared().attributes,
        name,
        flags,
    )
}
