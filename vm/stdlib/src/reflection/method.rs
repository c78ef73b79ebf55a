//! `ReflectionMethod`.

use minivm_runtime::object::Target;

use super::function::ReflectionFunction;
use super::function::routine;
use super::routine::Routine;
use super::{ABSTRACT, FINAL, PRIVATE, PROTECTED, PUBLIC, Subject, attach, class, class_from, failure};
use crate::prelude::*;

fn initialize(vm: &Vm, this: &Object, owner: &Value, name: &[u8]) -> Result<()> {
    let routine = Routine::method(vm, class_from(vm, owner)?, owner, name)?;
    attach(this, Subject::Routine(routine.clone()), &[&routine.name, &scope(&routine).name]);
    Ok(())
}

fn initialize_by_name(call: &Call, this: &Object, name: &[u8]) -> Result<()> {
    let at = memchr::memmem::find(name, b"::").ok_or_else(|| failure(call.about(1, "must be a valid method name")))?;
    initialize(call.vm, this, &name[..at].into(), &name[at + 2..])
}

fn scope(routine: &Routine) -> &'static Class {
    routine.scope().expect("a method has a class")
}

fn prototype(vm: &Vm, routine: &Routine) -> Result<Object> {
    let class = routine.class.unwrap_or(scope(routine)).display_name();
    let missing = || failure(bytes!["Method ", class, "::", routine.name, " does not have a prototype"]);
    routine.prototype().map(|prototype| Routine::of(vm, prototype, prototype.scope).reflect(vm)).ok_or_else(missing)
}

/// The method on `object`, or else `missing`. A static one is called on `class`.
fn target(
    routine: &Routine,
    class: &'static Class,
    object: Option<&Object>,
    missing: impl FnOnce() -> Throw,
) -> Result<Target> {
    let function = routine.function;
    match object {
        _ if routine.modifiers() & super::STATIC != 0 => Ok(Target { function, context: class.into() }),
        None => Err(missing()),
        Some(object) if !object.class().is_a(scope(routine)) => {
            Err(failure("Given object is not an instance of the class this method was declared in"))
        }
        Some(object) => {
            let closure = object.invocation().filter(|_| routine.is_invoker());
            Ok(closure.unwrap_or_else(|| Target { function, context: object.clone().into() }))
        }
    }
}

fn callable<'vm>(vm: &'vm Vm, this: &Object, object: Option<&Object>) -> Result<Callable<'vm>> {
    let routine = routine(this)?;
    let refusal =
        |kind, end| failure(bytes!["Trying to invoke ", kind, " method ", routine.function.qualified_name(), end]);
    if routine.modifiers() & ABSTRACT != 0 {
        return Err(refusal("abstract", "()"));
    }
    let class = routine.class.unwrap_or(scope(&routine));
    Ok(vm.callable_of(target(&routine, class, object, || refusal("non static", "() without an object"))?))
}

#[class(extends = "ReflectionFunctionAbstract", of = routine, tentative, stays_inside)]
#[property("public string $class")]
impl ReflectionMethod for Routine {
    const IS_STATIC: i64 = super::STATIC;
    const IS_PUBLIC: i64 = super::PUBLIC;
    const IS_PROTECTED: i64 = super::PROTECTED;
    const IS_PRIVATE: i64 = super::PRIVATE;
    const IS_ABSTRACT: i64 = super::ABSTRACT;
    const IS_FINAL: i64 = super::FINAL;

    fn __construct(
        call: &Call,
        this: &Object,
        object_or_method: super::ObjectOrName,
        #[default(None)] method: Option<&[u8]>,
    ) -> Result<()> {
        if call.arguments.len() == 1 {
            let advice = "use ReflectionMethod::createFromMethodName() instead";
            call.vm.deprecated(format!(
                "Calling ReflectionMethod::__construct() with 1 argument is deprecated, {advice}"
            ))?;
        }
        match (method, object_or_method.as_str()) {
            (Some(name), _) => initialize(call.vm, this, &object_or_method, name),
            (None, Some(name)) => initialize_by_name(call, this, name),
            (None, None) => Err(call.value_error(2, "cannot be null when argument #1 ($objectOrMethod) is an object")),
        }
    }

    #[method(static, firm, returns = "static")]
    fn create_from_method_name(call: &Call, class: &'static Class, method: &[u8]) -> Result<Object> {
        let object = call.vm.instantiate(class)?;
        initialize_by_name(call, &object, method).map(|()| object)
    }

    #[method(firm)]
    alias!(ReflectionFunction: __to_string);

    #[method(no_side_effects)]
    fn is_public(&self) -> bool {
        self.modifiers() & PUBLIC != 0
    }

    #[method(no_side_effects)]
    fn is_private(&self) -> bool {
        self.modifiers() & PRIVATE != 0
    }

    #[method(no_side_effects)]
    fn is_protected(&self) -> bool {
        self.modifiers() & PROTECTED != 0
    }

    #[method(no_side_effects)]
    fn is_abstract(&self) -> bool {
        self.modifiers() & ABSTRACT != 0
    }

    #[method(no_side_effects)]
    fn is_final(&self) -> bool {
        self.modifiers() & FINAL != 0
    }

    #[method(no_side_effects)]
    fn is_constructor(&self) -> bool {
        self.name.eq_ignore_ascii_case(b"__construct")
    }

    #[method(no_side_effects)]
    fn is_destructor(&self) -> bool {
        self.name.eq_ignore_ascii_case(b"__destruct")
    }

    #[method(returns = "Closure")]
    fn get_closure(&self, call: &Call, #[default(None)] object: Option<&Object>) -> Result<Object> {
        let missing = || call.value_error(1, "cannot be null for non-static methods");
        Ok(call.vm.closure_of(target(self, scope(self), object, missing)?))
    }

    #[method(no_side_effects)]
    fn get_modifiers(&self) -> i64 {
        self.modifiers()
    }

    fn invoke(call: &Call, this: &Object, object: Option<&Object>, #[forwarded] args: &[Value]) -> Result<Value> {
        call.forward(&callable(call.vm, this, object)?, args)
    }

    fn invoke_args(vm: &Vm, this: &Object, object: Option<&Object>, args: &Array) -> Result<Value> {
        callable(vm, this, object)?.call_with_array(args)
    }

    #[method(returns = "ReflectionClass")]
    fn get_declaring_class(&self, vm: &Vm) -> Object {
        class::reflect(vm, scope(self))
    }

    #[method(returns = "ReflectionMethod")]
    fn get_prototype(&self, vm: &Vm) -> Result<Object> {
        prototype(vm, self)
    }

    #[method(no_side_effects, firm)]
    fn has_prototype(&self) -> bool {
        self.prototype().is_some()
    }

    #[method(deprecated = "8.5, as it has no effect since PHP 8.1")]
    fn set_accessible(_accessible: bool) {}
}
