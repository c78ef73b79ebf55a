//! The host's functions. All are one builtin under different names.

use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};

use minivm_macros::builtin;
use minivm_runtime::builtin::Call;
use minivm_runtime::{Throw, Value, Vm};

use super::{Error, value};

pub type Function = Box<dyn FnMut(&[value::Value]) -> Result<value::Value, String>>;

#[derive(Default)]
struct Functions(RefCell<HashMap<&'static str, Function>>);

pub fn define(vm: &Vm, name: String, function: Function) -> Result<(), Error> {
    let taken = || Error::Invalid(format!("there is a function {name}() already"));
    let name = vm.define_builtin(&name, call_host::BUILTIN).ok_or_else(taken)?;
    vm.state::<Functions>().0.borrow_mut().insert(name, function);
    Ok(())
}

#[builtin(unlisted)]
fn call_host(call: &Call, arguments: &[Value]) -> Result<Value, Throw> {
    let name = call.builtin.name;
    let refuse = |error: Error| Throw::type_error(format!("{name}(): {error}"));
    let arguments = arguments.iter().map(value::export).collect::<Result<Vec<_>, _>>().map_err(refuse)?;
    let functions = call.vm.state::<Functions>();
    let mut functions = functions.0.borrow_mut();
    let function = functions.get_mut(name).expect("`define` has added it");
    // A panic cannot unwind through compiled code.
    match panic::catch_unwind(AssertUnwindSafe(|| function(&arguments))) {
        Ok(Ok(result)) => value::import(&result).map_err(refuse),
        Ok(Err(message)) => Err(Throw::of_class("RuntimeException", message)),
        Err(_) => Err(Throw::fatal(format!("{name}() panicked"))),
    }
}
