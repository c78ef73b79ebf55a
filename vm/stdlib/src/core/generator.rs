//! The class `Generator`.

use minivm_runtime::object::Generator;
use minivm_runtime::{Object, ThrowKind};

use crate::prelude::*;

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
    GeneratorClass::current(vm, object)
}

const HANDLERS: Handlers = Handlers {
    refuses_new: Some("The \"Generator\" class is reserved for internal use and cannot be manually instantiated"),
    finalize: Some(|vm, object| generator(object).close(vm)),
    ..Handlers::SEALED
};

#[class(name = "Generator", final, implements = "Iterator", handlers = HANDLERS, stays_inside)]
impl GeneratorClass {
    fn rewind(vm: &Vm, this: &Object) -> Result<(), Throw> {
        generator(this).rewind(vm)
    }

    #[method(effects_last)]
    fn valid(vm: &Vm, this: &Object) -> Result<bool, Throw> {
        Ok(generator(this).read_current(vm, |_, _| ())?.is_some())
    }

    #[method(effects_last)]
    fn current(vm: &Vm, this: &Object) -> Result<Value, Throw> {
        Ok(generator(this).read_current(vm, |_, value| value.dereferenced())?.filter(is_set).unwrap_or_default())
    }

    #[method(effects_last)]
    fn key(vm: &Vm, this: &Object) -> Result<Value, Throw> {
        Ok(generator(this).read_current(vm, |key, _| key.dereferenced())?.filter(is_set).unwrap_or_default())
    }

    fn next(vm: &Vm, this: &Object) -> Result<(), Throw> {
        generator(this).start(vm)?;
        generator(this).advance(vm, Ok(Value::NULL))
    }

    fn send(vm: &Vm, this: &Object, value: &Value) -> Result<Value, Throw> {
        resume(vm, this, Ok(value.clone()))
    }

    fn throw(vm: &Vm, this: &Object, #[instance_of("Throwable")] exception: &Object) -> Result<Value, Throw> {
        resume(vm, this, Err(ThrowKind::Object(exception.clone()).into()))
    }

    fn get_return(vm: &Vm, this: &Object) -> Result<Value, Throw> {
        generator(this).start(vm)?;
        generator(this)
            .result()
            .ok_or_else(|| Throw::of_class("Exception", "Cannot get return value of a generator that hasn't returned"))
    }

    fn __debug_info(this: &Object) -> Array {
        record([("function", generator(this).function().qualified_name()[..].into())])
    }
}
