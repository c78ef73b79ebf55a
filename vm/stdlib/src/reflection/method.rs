//! `ReflectionMethod`.

use minivm_runtime::object::Target;

use super::function::{self, routine};
use super::routine::Routine;
use super::{ABSTRACT, FINAL, PRIVATE, PROTECTED, PUBLIC, Subject, attach, class, class_from, failure, reflector};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[reflector(BuiltinClass::new(
    "ReflectionMethod",
    "class ReflectionMethod extends ReflectionFunctionAbstract {
            const int IS_STATIC = 16, IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_ABSTRACT = 64,
                IS_FINAL = 32;
            public string $class;
            function __construct(object|string $objectOrMethod, ?string $method = null) {}
            static function createFromMethodName(string $method): static {}
            function __toString(): string {}
            function isPublic(): bool {}
            function isPrivate(): bool {}
            function isProtected(): bool {}
            function isAbstract(): bool {}
            function isFinal(): bool {}
            function isConstructor(): bool {}
            function isDestructor(): bool {}
            function getClosure(?object $object = null): Closure {}
            function getModifiers(): int {}
            function invoke(?object $object, mixed ...$args): mixed {}
            function invokeArgs(?object $object, array $args): mixed {}
            function getDeclaringClass(): ReflectionClass {}
            function getPrototype(): ReflectionMethod {}
            function hasPrototype(): bool {}
            #[Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
            function setAccessible(bool $accessible): void {}
        }",
    methods! {
        construct, create_from_method_name, function::to_string as "ReflectionMethod::__toString", is_public,
        is_private, is_protected, is_abstract, is_final, is_constructor, is_destructor, get_closure,
        get_modifiers, invoke, invoke_args, get_declaring_class, get_prototype, has_prototype,
        super::set_accessible,
    },
))];

fn initialize(vm: &Vm, this: &Object, owner: &Value, name: &[u8]) -> Result<()> {
    let routine = Routine::method(vm, class_from(vm, owner)?, owner, name)?;
    attach(this, Subject::Routine(routine.clone()), &[&routine.name, &scope(&routine).name]);
    Ok(())
}

fn initialize_by_name(call: &Call, this: &Object, name: &[u8]) -> Result<()> {
    let at = memchr::memmem::find(name, b"::").ok_or_else(|| failure(call.about(1, "must be a valid method name")))?;
    initialize(call.vm, this, &name[..at].into(), &name[at + 2..])
}

#[builtin(stays_inside, method = "ReflectionMethod::__construct")]
fn construct(
    call: &Call,
    this: &Object,
    object_or_method: super::ObjectOrName,
    #[default(None)] method: Option<&[u8]>,
) -> Result<()> {
    if call.arguments.len() == 1 {
        let advice = "use ReflectionMethod::createFromMethodName() instead";
        call.vm
            .deprecated(format!("Calling ReflectionMethod::__construct() with 1 argument is deprecated, {advice}"))?;
    }
    match (method, object_or_method.as_str()) {
        (Some(name), _) => initialize(call.vm, this, &object_or_method, name),
        (None, Some(name)) => initialize_by_name(call, this, name),
        (None, None) => Err(call.value_error(2, "cannot be null when argument #1 ($objectOrMethod) is an object")),
    }
}

#[builtin(stays_inside, method = "ReflectionMethod::createFromMethodName")]
fn create_from_method_name(call: &Call, class: &'static Class, method: &[u8]) -> Result<Object> {
    let object = call.vm.instantiate(class)?;
    initialize_by_name(call, &object, method).map(|()| object)
}

fn scope(routine: &Routine) -> &'static Class {
    routine.scope().expect("a method has a class")
}

fn prototype(vm: &Vm, routine: &Routine) -> Result<Object> {
    let class = routine.class.unwrap_or(scope(routine)).display_name();
    let missing = || failure(bytes!["Method ", class, "::", routine.name, " does not have a prototype"]);
    routine.prototype().map(|prototype| Routine::of(vm, prototype, prototype.scope).reflect(vm)).ok_or_else(missing)
}

getters! {
    |vm, it| routine;
    is_public "ReflectionMethod::isPublic" => it.modifiers() & PUBLIC != 0,
    is_protected "ReflectionMethod::isProtected" => it.modifiers() & PROTECTED != 0,
    is_private "ReflectionMethod::isPrivate" => it.modifiers() & PRIVATE != 0,
    is_abstract "ReflectionMethod::isAbstract" => it.modifiers() & ABSTRACT != 0,
    is_final "ReflectionMethod::isFinal" => it.modifiers() & FINAL != 0,
    get_modifiers "ReflectionMethod::getModifiers" => it.modifiers(),
    is_constructor "ReflectionMethod::isConstructor" => it.name.eq_ignore_ascii_case(b"__construct"),
    is_destructor "ReflectionMethod::isDestructor" => it.name.eq_ignore_ascii_case(b"__destruct"),
    get_declaring_class "ReflectionMethod::getDeclaringClass" => class::reflect(vm, scope(&it)),
    has_prototype "ReflectionMethod::hasPrototype" => it.prototype().is_some(),
    get_prototype "ReflectionMethod::getPrototype" => prototype(vm, &it),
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

#[builtin(stays_inside, method = "ReflectionMethod::invoke")]
fn invoke(
    call: &Call,
    this: &Object,
    #[default(None)] object: Option<&Object>,
    #[forwarded] args: &[Value],
) -> Result<Value> {
    call.forward(&callable(call.vm, this, object)?, args)
}

#[builtin(stays_inside, method = "ReflectionMethod::invokeArgs")]
fn invoke_args(
    vm: &Vm,
    this: &Object,
    #[default(None)] object: Option<&Object>,
    #[optional] args: Option<&Array>,
) -> Result<Value> {
    callable(vm, this, object)?.call_with_array(&args.cloned().unwrap_or_default())
}

#[builtin(stays_inside, method = "ReflectionMethod::getClosure")]
fn get_closure(call: &Call, this: &Object, #[default(None)] object: Option<&Object>) -> Result<Object> {
    let (routine, missing) = (routine(this)?, || call.value_error(1, "cannot be null for non-static methods"));
    Ok(call.vm.closure_of(target(&routine, scope(&routine), object, missing)?))
}
