//! `ReflectionGenerator`, `ReflectionFiber` and `ReflectionReference`.

use minivm_runtime::object::Generator;
use minivm_runtime::{Fiber, FiberState, TraceFrame};

use super::routine::Routine;
use super::{State, failure, reflected_value, reflector};
use crate::errors::{DEBUG_BACKTRACE_PROVIDE_OBJECT, with_options};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionGenerator",
        "final class ReflectionGenerator {
            function __construct(Generator $generator) {}
            function getExecutingLine(): int {}
            function getExecutingFile(): string {}
            function getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array {}
            function getFunction(): ReflectionFunctionAbstract {}
            function getThis(): ?object {}
            function getExecutingGenerator(): Generator {}
            function isClosed(): bool {}
        }",
        methods! {
            construct_for_generator, get_executing_line, get_executing_file, get_generator_trace, get_function,
            get_this, get_executing_generator, is_closed,
        },
    )),
    reflector(BuiltinClass::new(
        "ReflectionFiber",
        "final class ReflectionFiber {
            function __construct(Fiber $fiber) {}
            function getFiber(): Fiber {}
            function getExecutingFile(): ?string {}
            function getExecutingLine(): ?int {}
            function getCallable(): callable {}
            function getTrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT): array {}
        }",
        methods! {
            construct_for_fiber, reflected, get_fiber_file, get_fiber_line, get_callable, get_fiber_trace,
        },
    )),
    reflector(BuiltinClass::new(
        "ReflectionReference",
        "final class ReflectionReference {
            static function fromArrayElement(array $array, string|int $key): ?ReflectionReference {}
            function getId(): string {}
            private function __clone(): void {}
            private function __construct() {}
        }",
        methods! {
            from_array_element, get_id, super::refuse_clone as "ReflectionReference::__clone", construct_for_reference,
        },
    )),
];

#[builtin(stays_inside, method = "ReflectionFiber::getFiber")]
fn reflected(this: &Object) -> Result<Object> {
    reflected_value(this).into_object().map_err(|_| super::unconstructed())
}

#[builtin(stays_inside, method = "ReflectionGenerator::__construct")]
fn construct_for_generator(this: &Object, #[instance_of("Generator")] generator: &Object) {
    this.native::<State>().value.set(generator.clone());
}

fn generator(object: &Object) -> Generator<'_> {
    Generator::of(object).expect("the constructor checked it")
}

fn unfinished(this: &Object) -> Result<Object> {
    let object = Some(reflected(this)?).filter(|object| !generator(object).is_finished());
    object.ok_or_else(|| failure("Cannot fetch information from a closed Generator"))
}

fn routine(vm: &Vm, object: &Object) -> Routine {
    let function = generator(object).function();

    Routine::of(vm, function, function.scope.filter(|_| !function.name().starts_with(b"{")))
}

getters! {
    |vm, it| unfinished;
    get_executing_line "ReflectionGenerator::getExecutingLine" => i64::from(generator(&it).whereabouts(vm).1),
    get_executing_file "ReflectionGenerator::getExecutingFile" => routine(vm, &it).file(),
    get_this "ReflectionGenerator::getThis" => generator(&it).whereabouts(vm).0.into_object().ok(),
    get_executing_generator "ReflectionGenerator::getExecutingGenerator" => generator(&it).innermost(),
}

getters! {
    |vm, it| reflected;
    get_function "ReflectionGenerator::getFunction" => routine(vm, &it).reflect(vm),
    is_closed "ReflectionGenerator::isClosed" => generator(&it).is_finished(),
}

#[builtin(stays_inside, method = "ReflectionGenerator::getTrace")]
fn get_generator_trace(
    vm: &Vm,
    this: &Object,
    #[default(DEBUG_BACKTRACE_PROVIDE_OBJECT)] options: i64,
) -> Result<Array> {
    let chain = Vec::from_iter(std::iter::successors(Some(unfinished(this)?), |outer| generator(outer).delegate()));
    let call = |depth: usize| {
        let (own, outer) = (generator(&chain[depth]), chain[..depth].last());
        let (function, object) = (own.function(), own.whereabouts(vm).0.into_object().ok());
        let call = TraceFrame {
            call_site: outer.and_then(|outer| Some((routine(vm, outer).file()?, generator(outer).whereabouts(vm).1))),
            function: Str::new(function.name()),
            class: function.scope.map(|class| class.name.clone()),
            is_static: object.is_none(),
            object,
            arguments: Some(own.saved_arguments()),
        };
        with_options(call, options)
    };
    Ok(vm.trace_array((0..chain.len()).rev().map(call)))
}

#[builtin(stays_inside, method = "ReflectionFiber::__construct")]
fn construct_for_fiber(this: &Object, #[instance_of("Fiber")] fiber: &Object) {
    this.native::<State>().value.set(fiber.clone());
}

fn calls(vm: &Vm, this: &Object) -> Result<Vec<TraceFrame>> {
    let fiber = reflected(this)?.native::<Fiber>();
    match fiber.state() {
        FiberState::Running | FiberState::Suspended => Ok(vm.calls_in_fiber(&fiber)),
        _ => Err(Throw::error("Cannot fetch information from a fiber that has not been started or is terminated")),
    }
}

#[builtin(stays_inside, method = "ReflectionFiber::getExecutingFile")]
fn get_fiber_file(vm: &Vm, this: &Object) -> Result<Option<Str>> {
    Ok(calls(vm, this)?.into_iter().find_map(|call| Some(call.call_site?.0)))
}

#[builtin(stays_inside, method = "ReflectionFiber::getExecutingLine")]
fn get_fiber_line(vm: &Vm, this: &Object) -> Result<Option<i64>> {
    Ok(calls(vm, this)?.into_iter().find_map(|call| Some(call.call_site?.1.into())))
}

#[builtin(stays_inside, method = "ReflectionFiber::getTrace")]
fn get_fiber_trace(vm: &Vm, this: &Object, #[default(DEBUG_BACKTRACE_PROVIDE_OBJECT)] options: i64) -> Result<Array> {
    Ok(vm.trace_array(calls(vm, this)?.into_iter().map(|call| with_options(call, options))))
}

#[builtin(stays_inside, method = "ReflectionFiber::getCallable")]
fn get_callable(this: &Object) -> Result<Value> {
    let callback =
        Some(reflected(this)?.native::<Fiber>().callback.borrow().clone()).filter(|callback| !callback.is_null());
    callback.ok_or_else(|| Throw::error("Cannot fetch the callable from a fiber that has terminated"))
}

#[builtin(stays_inside, method = "ReflectionReference::__construct")]
fn construct_for_reference() -> Result<()> {
    Err(failure("Use ReflectionReference::fromArrayElement() instead"))
}

#[builtin(stays_inside, method = "ReflectionReference::fromArrayElement")]
fn from_array_element(vm: &Vm, array: &Array, key: OneOf<{ INT | STRING }>) -> Result<Option<Object>> {
    let position = array
        .position_of(&ops::array_key(vm, &key, ops::KeyUse::Access)?)
        .ok_or_else(|| failure("Array key not found"))?;
    let element = array.peek(position);
    let holds_array =
        |reference: &Reference| reference.get().as_array().is_some_and(|own| own.identity() == array.identity());
    Ok(element.as_reference().filter(|reference| reference.is_shared() || holds_array(reference)).map(|reference| {
        let object = super::blank(vm, "ReflectionReference");
        object.native::<State>().value.set(reference.clone());
        object
    }))
}

/// Twenty bytes that tell the reference from every other, without giving away its address.
#[builtin(stays_inside, method = "ReflectionReference::getId")]
fn get_id(vm: &Vm, this: &Object) -> Result<Vec<u8>> {
    use std::hash::{BuildHasher, RandomState};
    let identity = reflected_value(this).as_reference().map(Reference::identity).ok_or_else(super::unconstructed)?;
    let key = vm.state::<RandomState>();
    Ok((0..3u8).flat_map(|part| key.hash_one((identity, part)).to_le_bytes()).take(20).collect())
}
