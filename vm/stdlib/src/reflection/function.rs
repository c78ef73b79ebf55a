//! `ReflectionFunctionAbstract` and `ReflectionFunction`.

use minivm_runtime::object::Target;

use super::attribute::{self, Site};
use super::class::ReflectionClass;
use super::routine::Routine;
use super::{REFLECTOR, Subject, attach, class, describe, doc_comment, extension, parameter, split_name, types};
use crate::prelude::*;

pub(super) fn routine(this: &Object) -> Result<Routine> {
    if let Subject::Routine(routine) = &*super::subject(this) {
        Ok(routine.clone())
    } else {
        Err(super::unconstructed())
    }
}

pub(super) fn named(vm: &Vm, name: &[u8]) -> Result<Routine> {
    let function = vm.function(name).ok_or_else(|| super::failure(bytes!["Function ", name, "() does not exist"]))?;
    Ok(Routine::of(vm, function, None))
}

fn name_parts(routine: &Routine) -> (&[u8], &[u8]) {
    if routine.is_anonymous() { (b"", &routine.name) } else { split_name(&routine.name) }
}

fn line(routine: &Routine, line: u32) -> OrFalse<i64> {
    OrFalse(routine.file().map(|_| line.into()))
}

fn return_type(routine: &Routine, is_tentative: bool) -> Option<&minivm_lang::opline::TypeDeclaration> {
    routine.code.return_type.as_ref().filter(|_| routine.has_tentative_return_type() == is_tentative)
}

fn used_variables(routine: &Routine) -> Array {
    routine.variables().iter_raw().take(routine.code.captures.len()).collect()
}

fn target(routine: &Routine) -> Target {
    routine
        .as_closure()
        .map_or(Target { function: routine.function, context: Value::UNDEF }, |closure| closure.target())
}

#[class(abstract, implements = "Reflector", of = routine, handlers = REFLECTOR, tentative, stays_inside)]
#[property("public string $name")]
impl ReflectionFunctionAbstract for Routine {
    #[method(firm)]
    alias!(ReflectionClass: __clone);

    #[method(no_side_effects)]
    fn in_namespace(&self) -> bool {
        !name_parts(self).0.is_empty()
    }

    #[method(no_side_effects)]
    fn is_closure(&self) -> bool {
        self.as_closure().is_some() || self.is_anonymous()
    }

    #[method(no_side_effects)]
    fn is_deprecated(&self) -> bool {
        super::is_deprecated(&self.code.attributes)
    }

    #[method(no_side_effects)]
    fn is_internal(&self) -> bool {
        self.file().is_none()
    }

    #[method(no_side_effects)]
    fn is_user_defined(&self) -> bool {
        self.file().is_some()
    }

    #[method(no_side_effects)]
    fn is_generator(&self) -> bool {
        self.code.is_generator
    }

    #[method(no_side_effects)]
    fn is_variadic(&self) -> bool {
        self.code.parameters.last().is_some_and(|last| last.variadic)
    }

    #[method(no_side_effects)]
    fn is_static(&self) -> bool {
        self.modifiers() & super::STATIC != 0
    }

    fn get_closure_this(&self) -> Option<Object> {
        self.context().and_then(|context| context.into_object().ok())
    }

    #[method(returns = "?ReflectionClass")]
    fn get_closure_scope_class(&self, vm: &Vm) -> Option<Object> {
        self.as_closure().and(self.scope()).map(|class| class::reflect(vm, class))
    }

    #[method(returns = "?ReflectionClass")]
    fn get_closure_called_class(&self, vm: &Vm) -> Option<Object> {
        self.as_closure().and(self.called_class().or(self.scope())).map(|class| class::reflect(vm, class))
    }

    #[method(firm)]
    fn get_closure_used_variables(&self) -> Array {
        used_variables(self)
    }

    #[method(no_side_effects)]
    fn get_doc_comment(&self) -> OrFalse<Str> {
        doc_comment(self.doc_comment())
    }

    #[method(no_side_effects)]
    fn get_end_line(&self) -> OrFalse<i64> {
        line(self, self.code.end_line)
    }

    #[method(returns = "?ReflectionExtension")]
    fn get_extension(&self, vm: &Vm) -> Option<Object> {
        self.extension().map(|own| extension::reflect(vm, own))
    }

    fn get_extension_name(&self) -> OrFalse<&'static str> {
        OrFalse(self.extension().map(|extension| extension.name))
    }

    #[method(no_side_effects)]
    fn get_file_name(&self) -> OrFalse<Str> {
        OrFalse(self.file())
    }

    #[method(no_side_effects)]
    fn get_name(&self) -> Str {
        self.name.clone()
    }

    #[method(no_side_effects)]
    fn get_namespace_name(&self) -> &[u8] {
        name_parts(self).0
    }

    #[method(no_side_effects)]
    fn get_number_of_parameters(&self) -> usize {
        self.code.parameters.len()
    }

    #[method(no_side_effects)]
    fn get_number_of_required_parameters(&self) -> i64 {
        i64::from(self.code.required_parameters)
    }

    fn get_parameters(&self, vm: &Vm) -> Array {
        parameter::reflect_all(vm, self)
    }

    #[method(no_side_effects)]
    fn get_short_name(&self) -> &[u8] {
        name_parts(self).1
    }

    #[method(no_side_effects)]
    fn get_start_line(&self) -> OrFalse<i64> {
        line(self, self.code.line)
    }

    fn get_static_variables(&self) -> Array {
        self.variables()
    }

    #[method(no_side_effects)]
    fn returns_reference(&self) -> bool {
        self.code.returns_reference
    }

    #[method(no_side_effects)]
    fn has_return_type(&self) -> bool {
        return_type(self, false).is_some()
    }

    #[method(returns = "?ReflectionType")]
    fn get_return_type(&self, vm: &Vm) -> Option<Object> {
        types::reflect(vm, return_type(self, false))
    }

    #[method(no_side_effects, firm)]
    fn has_tentative_return_type(&self) -> bool {
        return_type(self, true).is_some()
    }

    #[method(firm, returns = "?ReflectionType")]
    fn get_tentative_return_type(&self, vm: &Vm) -> Option<Object> {
        types::reflect(vm, return_type(self, true))
    }

    #[method(firm)]
    fn get_attributes(
        &self,
        call: &Call,
        #[default(None)] name: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Array> {
        let is_method = self.scope().is_some() && !self.is_anonymous();
        let target = if is_method { attribute::METHOD } else { attribute::FUNCTION };
        Site { target, scope: self.scope(), file: self.file() }.select(call, &self.code.attributes, name, flags)
    }
}

#[class(extends = "ReflectionFunctionAbstract", of = routine, tentative, stays_inside)]
impl ReflectionFunction for Routine {
    const IS_DEPRECATED: i64 = 2048;

    fn __construct(vm: &Vm, this: &Object, #[instance_of("Closure")] function: super::ObjectOrName) -> Result<()> {
        let closure = function.as_object().and_then(|closure| Routine::of_closure(vm, closure));
        let routine = closure.map_or_else(|| named(vm, &ops::to_string(vm, &function)?), Ok)?;
        attach(this, Subject::Routine(routine.clone()), &[&routine.name]);
        Ok(())
    }

    #[method(firm)]
    fn __to_string(&self, vm: &Vm) -> Result<Vec<u8>> {
        describe::routine(vm, self, "")
    }

    #[method(no_side_effects, firm)]
    fn is_anonymous(&self) -> bool {
        Routine::is_anonymous(self)
    }

    #[method(deprecated = "8.0, as ReflectionFunction can no longer be constructed for disabled functions")]
    fn is_disabled(&self) -> bool {
        false
    }

    fn invoke(&self, call: &Call, #[forwarded] args: &[Value]) -> Result<Value> {
        call.forward(&call.vm.callable_of(target(self)), args)
    }

    fn invoke_args(&self, vm: &Vm, args: &Array) -> Result<Value> {
        vm.callable_of(target(self)).call_with_array(args)
    }

    #[method(returns = "Closure")]
    fn get_closure(&self, vm: &Vm) -> Object {
        self.closure.as_object().cloned().unwrap_or_else(|| vm.closure_of(target(self)))
    }
}
