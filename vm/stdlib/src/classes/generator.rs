//! The class `Generator`.

use minivm_runtime::builtin::BuiltinClass;
use minivm_runtime::object::Generator;
use minivm_runtime::{Object, ThrowKind};

use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[BuiltinClass {
    refuses_new: Some("The \"Generator\" class is reserved for internal use and cannot be manually instantiated"),
    is_cloneable: false,
    is_serializable: false,
    refuses_dynamic_properties: true,
    finalize: Some(|vm, object| generator(object).close(vm)),
    ..BuiltinClass::new(
        "Generator",
        "final class Generator implements Iterator {
            public function rewind(): void {}
            public function valid(): bool {}
            public function current(): mixed {}
            public function key(): mixed {}
            public function next(): void {}
            public function send(mixed $value): mixed {}
            public function throw(Throwable $exception): mixed {}
            public function getReturn(): mixed {}
            public function __debugInfo(): array {}
        }",
        &[
            rewind::BUILTIN,
            valid::BUILTIN,
            current::BUILTIN,
            key::BUILTIN,
            next::BUILTIN,
            send::BUILTIN,
            throw_into::BUILTIN,
            get_return::BUILTIN,
            debug_info::BUILTIN,
        ],
    )
}];

fn generator(object: &Object) -> Generator<'_> {
    Generator::of(object).expect("the class is final")
}

/// A generator shows nothing while the one that it yields from is on the way to its first `yield`.
fn is_set(shown: &Value) -> bool {
    !shown.is_undef()
}

/// Goes on from the present `yield` with `input`, and returns the value of the next.
fn resume(vm: &Vm, object: &Object, input: Result<Value, Throw>) -> Result<Value, Throw> {
    if let Err(early) = generator(object).start(vm) {
        return Err(if let Err(thrown) = input { vm.supersede(Some(early), thrown) } else { early });
    }
    generator(object).advance(vm, input)?;
    current(vm, object)
}

#[builtin(stays_inside, method = "Generator::rewind")]
fn rewind(vm: &Vm, this: &Object) -> Result<(), Throw> {
    generator(this).rewind(vm)
}

#[builtin(method = "Generator::valid", effects_last)]
fn valid(vm: &Vm, this: &Object) -> Result<bool, Throw> {
    Ok(generator(this).read_current(vm, |_, _| ())?.is_some())
}

#[builtin(method = "Generator::current", effects_last)]
fn current(vm: &Vm, this: &Object) -> Result<Value, Throw> {
    Ok(generator(this).read_current(vm, |_, value| value.dereferenced())?.filter(is_set).unwrap_or_default())
}

#[builtin(method = "Generator::key", effects_last)]
fn key(vm: &Vm, this: &Object) -> Result<Value, Throw> {
    Ok(generator(this).read_current(vm, |key, _| key.dereferenced())?.filter(is_set).unwrap_or_default())
}

#[builtin(stays_inside, method = "Generator::next")]
fn next(vm: &Vm, this: &Object) -> Result<(), Throw> {
    generator(this).start(vm)?;
    generator(this).advance(vm, Ok(Value::NULL))
}

#[builtin(stays_inside, method = "Generator::send")]
fn send(vm: &Vm, this: &Object, value: &Value) -> Result<Value, Throw> {
    resume(vm, this, Ok(value.clone()))
}

#[builtin(stays_inside, method = "Generator::throw")]
fn throw_into(vm: &Vm, this: &Object, #[instance_of("Throwable")] exception: &Object) -> Result<Value, Throw> {
    resume(vm, this, Err(ThrowKind::Object(exception.clone()).into()))
}

#[builtin(stays_inside, method = "Generator::__debugInfo")]
fn debug_info(this: &Object) -> Array {
    record([("function", generator(this).function().qualified_name()[..].into())])
}

#[builtin(stays_inside, method = "Generator::getReturn")]
fn get_return(vm: &Vm, this: &Object) -> Result<Value, Throw> {
    generator(this).start(vm)?;
    generator(this)
        .result()
        .ok_or_else(|| Throw::of_class("Exception", "Cannot get return value of a generator that hasn't returned"))
}
