//! `ReflectionParameter`.

use minivm_lang::opline::{Initializer, Parameter, TypeMask};

use super::attribute::{self, Site};
use super::class::ReflectionClass;
use super::routine::Routine;
use super::{REFLECTOR, Subject, attach, class, class_from, describe, failure, function, new_reflector, types};
use crate::prelude::*;

struct Reflected {
    routine: Routine,
    position: usize,
}

fn reflected(this: &Object) -> Result<Reflected> {
    let Subject::Parameter(routine, position) = &*super::subject(this) else { return Err(super::unconstructed()) };
    Ok(Reflected { routine: routine.clone(), position: *position })
}

pub(super) fn reflect_all(vm: &Vm, routine: &Routine) -> Array {
    let reflect = |position: usize| {
        let subject = Subject::Parameter(routine.clone(), position);
        Value::from(new_reflector(vm, "ReflectionParameter", subject, &[&Str::new(&routine.code.variables[position])]))
    };
    (0..routine.code.parameters.len()).map(reflect).collect()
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

    fn declaring_function(&self, vm: &Vm) -> Object {
        Routine { class: self.routine.scope(), ..self.routine.clone() }.reflect(vm)
    }
}

#[class(implements = "Reflector", of = reflected, handlers = REFLECTOR, tentative, stays_inside)]
#[property("public string $name")]
impl ReflectionParameter for Reflected {
    #[method(firm)]
    alias!(ReflectionClass: __clone);

    fn __construct(
        call: &Call,
        this: &Object,
        #[declared("")] function: &Value,
        param: OneOf<{ INT | STRING }>,
    ) -> Result<()> {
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
            None => {
                (param.as_int().map(|position| position as usize).filter(|&position| position < names.len()), "offset")
            }
        };
        let position =
            position.ok_or_else(|| failure(format!("The parameter specified by its {means} could not be found")))?;
        attach(this, Subject::Parameter(routine.clone(), position), &[&Str::new(&names[position])]);
        Ok(())
    }

    #[method(firm)]
    fn __to_string(&self, vm: &Vm) -> Result<Vec<u8>> {
        describe::parameter(vm, &self.routine, self.position)
    }

    #[method(no_side_effects)]
    fn get_name(&self) -> &[u8] {
        self.name()
    }

    #[method(no_side_effects)]
    fn is_passed_by_reference(&self) -> bool {
        self.declared().by_reference
    }

    #[method(no_side_effects)]
    fn can_be_passed_by_value(&self) -> bool {
        !self.routine.function.needs_reference(self.position)
    }

    #[method(returns = "ReflectionFunctionAbstract")]
    fn get_declaring_function(&self, vm: &Vm) -> Object {
        self.declaring_function(vm)
    }

    #[method(returns = "?ReflectionClass")]
    fn get_declaring_class(&self, vm: &Vm) -> Option<Object> {
        self.routine.scope().map(|class| class::reflect(vm, class))
    }

    #[method(deprecated = "8.0, use ReflectionParameter::getType() instead", returns = "?ReflectionClass")]
    fn get_class(&self, vm: &Vm) -> Result<Option<Object>> {
        self.class(vm)
    }

    #[method(no_side_effects)]
    fn has_type(&self) -> bool {
        self.declared().declared_type.is_some()
    }

    #[method(returns = "?ReflectionType")]
    fn get_type(&self, vm: &Vm) -> Option<Object> {
        types::reflect(vm, self.declared().declared_type.as_ref())
    }

    #[method(deprecated = "8.0, use ReflectionParameter::getType() instead")]
    fn is_array(&self) -> bool {
        self.is_only(TypeMask::ARRAY)
    }

    #[method(deprecated = "8.0, use ReflectionParameter::getType() instead")]
    fn is_callable(&self) -> bool {
        self.is_only(TypeMask::CALLABLE)
    }

    #[method(no_side_effects)]
    fn allows_null(&self) -> bool {
        self.declared().declared_type.as_ref().is_none_or(|own| own.mask.contains(TypeMask::NULL))
    }

    #[method(no_side_effects)]
    fn get_position(&self) -> usize {
        self.position
    }

    #[method(no_side_effects)]
    fn is_optional(&self) -> bool {
        self.routine.is_optional(self.position)
    }

    #[method(no_side_effects)]
    fn is_default_value_available(&self) -> bool {
        self.default().is_ok()
    }

    fn get_default_value(&self, vm: &Vm) -> Result<Value> {
        vm.evaluate(self.default()?, self.routine.function.scope, &self.routine.file().unwrap_or_default())
    }

    fn is_default_value_constant(&self) -> Result<bool> {
        Ok(self.constant_name()?.is_some())
    }

    fn get_default_value_constant_name(&self) -> Result<Option<&[u8]>> {
        self.constant_name()
    }

    #[method(no_side_effects)]
    fn is_variadic(&self) -> bool {
        self.declared().variadic
    }

    #[method(no_side_effects, firm)]
    fn is_promoted(&self) -> bool {
        Reflected::is_promoted(self)
    }

    #[method(firm)]
    fn get_attributes(
        &self,
        call: &Call,
        #[default(None)] name: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Array> {
        Site { target: attribute::PARAMETER, scope: self.routine.scope(), file: self.routine.file() }.select(
            call,
            &self.declared().attributes,
            name,
            flags,
        )
    }
}
