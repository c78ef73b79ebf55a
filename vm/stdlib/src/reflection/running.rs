//! `ReflectionGenerator`, `ReflectionFiber` and `ReflectionReference`.

use minivm_runtime::object::Generator;
use minivm_runtime::{Fiber, FiberState, TraceFrame};

use super::class::ReflectionClass;
use super::routine::Routine;
use super::{REFLECTOR, State, failure, reflected_value};
use crate::core::errors::{DEBUG_BACKTRACE_PROVIDE_OBJECT, with_options};
use crate::prelude::*;

fn reflected(this: &Object) -> Result<Object> {
    reflected_value(this).into_object().map_err(|_| super::unconstructed())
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

fn calls(vm: &Vm, this: &Object) -> Result<Vec<TraceFrame>> {
    let fiber = reflected(this)?.shared_native::<Fiber>();
    match fiber.state() {
        FiberState::Running | FiberState::Suspended => Ok(vm.calls_in_fiber(&fiber)),
        _ => Err(Throw::error("Cannot fetch information from a fiber that has not been started or is terminated")),
    }
}

#[class(final, of = reflected, handlers = REFLECTOR, stays_inside)]
impl ReflectionGenerator for Object {
    fn __construct(this: &Object, #[instance_of("Generator")] generator: &Object) {
        this.native::<State>().value.set(generator.clone());
    }

    fn get_executing_line(vm: &Vm, this: &Object) -> Result<i64> {
        let it = unfinished(this)?;
        Ok(i64::from(generator(&it).whereabouts(vm).1))
    }

    #[method(returns = "string")]
    fn get_executing_file(vm: &Vm, this: &Object) -> Result<Option<Str>> {
        let it = unfinished(this)?;
        Ok(routine(vm, &it).file())
    }

    fn get_trace(vm: &Vm, this: &Object, #[default(DEBUG_BACKTRACE_PROVIDE_OBJECT)] options: i64) -> Result<Array> {
        let chain = Vec::from_iter(std::iter::successors(Some(unfinished(this)?), |outer| generator(outer).delegate()));
        let call = |depth: usize| {
            let (own, outer) = (generator(&chain[depth]), chain[..depth].last());
            let (function, object) = (own.function(), own.whereabouts(vm).0.into_object().ok());
            let call = TraceFrame {
                call_site: outer
                    .and_then(|outer| Some((routine(vm, outer).file()?, generator(outer).whereabouts(vm).1))),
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

    #[method(returns = "ReflectionFunctionAbstract")]
    fn get_function(&self, vm: &Vm) -> Object {
        routine(vm, self).reflect(vm)
    }

    fn get_this(vm: &Vm, this: &Object) -> Result<Option<Object>> {
        let it = unfinished(this)?;
        Ok(generator(&it).whereabouts(vm).0.into_object().ok())
    }

    #[method(returns = "Generator")]
    fn get_executing_generator(this: &Object) -> Result<Object> {
        let it = unfinished(this)?;
        Ok(generator(&it).innermost())
    }

    fn is_closed(&self) -> bool {
        generator(self).is_finished()
    }
}

#[class(final, of = reflected, handlers = REFLECTOR, stays_inside)]
impl ReflectionFiber for Object {
    fn __construct(this: &Object, #[instance_of("Fiber")] fiber: &Object) {
        this.native::<State>().value.set(fiber.clone());
    }

    #[method(returns = "Fiber")]
    fn get_fiber(&self) -> Object {
        self.clone()
    }

    fn get_executing_file(vm: &Vm, this: &Object) -> Result<Option<Str>> {
        Ok(calls(vm, this)?.into_iter().find_map(|call| Some(call.call_site?.0)))
    }

    fn get_executing_line(vm: &Vm, this: &Object) -> Result<Option<i64>> {
        Ok(calls(vm, this)?.into_iter().find_map(|call| Some(call.call_site?.1.into())))
    }

    #[method(returns = "callable")]
    fn get_callable(&self) -> Result<Value> {
        let callback = Some(self.native::<Fiber>().callback.borrow().clone()).filter(|callback| !callback.is_null());
        callback.ok_or_else(|| Throw::error("Cannot fetch the callable from a fiber that has terminated"))
    }

    fn get_trace(vm: &Vm, this: &Object, #[default(DEBUG_BACKTRACE_PROVIDE_OBJECT)] options: i64) -> Result<Array> {
        Ok(vm.trace_array(calls(vm, this)?.into_iter().map(|call| with_options(call, options))))
    }
}

#[class(final, handlers = REFLECTOR, stays_inside)]
impl ReflectionReference {
    #[method(static, returns = "?ReflectionReference")]
    fn from_array_element(vm: &Vm, array: &Array, key: OneOf<{ INT | STRING }>) -> Result<Option<Object>> {
        let position = array
            .position_of(&ops::array_key(vm, &key, ops::KeyUse::Access)?)
            .ok_or_else(|| failure("Array key not found"))?;
        let element = array.peek(position);
        let holds_array =
            |reference: &Reference| reference.get().as_array().is_some_and(|own| own.identity() == array.identity());
        Ok(element.as_reference().filter(|reference| reference.is_shared() || holds_array(reference)).map(
            |reference| {
                let object = super::new_reflector(vm, "ReflectionReference", super::Subject::None, &[]);
                object.native::<State>().value.set(reference.clone());
                object
            },
        ))
    }

    /// Twenty bytes that tell the reference from every other, without giving away its address.
    fn get_id(vm: &Vm, this: &Object) -> Result<Vec<u8>> {
        use std::hash::{BuildHasher, RandomState};
        let identity =
            reflected_value(this).as_reference().map(Reference::identity).ok_or_else(super::unconstructed)?;
        let key = vm.state::<RandomState>();
        Ok((0..3u8).flat_map(|part| key.hash_one((identity, part)).to_le_bytes()).take(20).collect())
    }

    alias!(ReflectionClass: __clone);

    #[method(private)]
    fn __construct() -> Result<()> {
        Err(failure("Use ReflectionReference::fromArrayElement() instead"))
    }
}
