//! The `spl_autoload` functions.

use std::cell::RefCell;
use std::rc::Rc;

use minivm_runtime::class::Autoloader;
use minivm_runtime::object::Target;

use crate::prelude::*;
use crate::standard::stream::scripts::include_if_present;

struct Extensions(RefCell<Str>);

impl Default for Extensions {
    fn default() -> Self {
        Self(RefCell::new(".inc,.php".into()))
    }
}

#[builtin]
fn spl_autoload(call: &Call, class: &[u8], #[default(None)] file_extensions: Option<&Str>) -> Result<()> {
    let vm = call.vm;
    let extensions = file_extensions.cloned().unwrap_or_else(|| vm.state::<Extensions>().0.borrow().clone());
    let stem: Vec<u8> =
        class.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }).collect();
    for extension in extensions.split(|&byte| byte == b',').filter(|_| !extensions.is_empty()) {
        if include_if_present(call.into(), &bytes![stem, extension])? && vm.class(class).is_some() {
            break;
        }
    }
    Ok(())
}

#[builtin(returns = "string")]
fn spl_autoload_extensions(vm: &Vm, #[default(None)] file_extensions: Option<&Str>) -> Option<Str> {
    let state = vm.state::<Extensions>();
    let Some(extensions) = file_extensions else { return Some(state.0.borrow().clone()) };
    state.0.replace(extensions.clone());
    None
}

#[builtin]
fn spl_autoload_call(vm: &Vm, class: &[u8]) -> Result<()> {
    vm.run_autoloaders(class)
}

#[builtin]
fn spl_autoload_functions(vm: &Vm) -> Array {
    vm.autoloaders().borrow().iter().map(|loader| loader.identity.clone()).collect()
}

/// One form for all the ways to write a callable: an object, a function's name, or an object or class and a method.
fn identity(written: &Value, target: &Target) -> Value {
    let (name, context) =
        target.forwarded().unwrap_or_else(|| (Str::new(target.function.name()), target.context.clone()));
    match context.as_class() {
        _ if written.as_object().is_some() => written.clone(),
        _ if context.is_undef() => name.into(),
        Some(class) => Array::from_iter([Value::from(class.name.clone()), name.into()]).into(),
        None => Array::from_iter([context, name.into()]).into(),
    }
}

fn position_of(vm: &Vm, identity: &Value) -> Result<Option<usize>> {
    let loaders = vm.autoloaders().borrow().clone();
    for (position, loader) in loaders.iter().enumerate() {
        if ops::is_identical(vm, &loader.identity, identity)? {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

fn is_autoload_call(identity: &Value) -> bool {
    identity.as_str().is_some_and(|name| **name == *b"spl_autoload_call")
}

#[builtin]
fn spl_autoload_register(
    call: &Call,
    #[default(None)] callback: Option<Callable>,
    #[default(true)] throw: bool,
    #[default(false)] prepend: bool,
) -> Result<bool> {
    let vm = call.vm;
    if !throw {
        vm.notice("spl_autoload_register(): Argument #2 ($do_throw) has been ignored, spl_autoload_register() will always throw")?;
    }
    let default = || vm.callable(&"spl_autoload".into()).ok();
    let target = callback.or_else(default).expect("the library has the default autoloader").target;
    let loader = Autoloader::new(identity(call.arguments.first().unwrap_or(&Value::UNDEF), &target), target);
    call.require(!is_autoload_call(&loader.identity), 1, "must not be the spl_autoload_call() function")?;
    if position_of(vm, &loader.identity)?.is_none() {
        let mut loaders = vm.autoloaders().borrow_mut();
        let position = if prepend { 0 } else { loaders.len() };
        loaders.insert(position, Rc::new(loader));
    }
    Ok(true)
}

#[builtin]
fn spl_autoload_unregister(call: &Call, callback: Callable) -> Result<bool> {
    let (vm, identity) = (call.vm, identity(&call.arguments[0], &callback.target));
    if is_autoload_call(&identity) {
        vm.deprecated(
            "spl_autoload_unregister(): Using spl_autoload_call() as a callback for spl_autoload_unregister() is \
             deprecated, to remove all registered autoloaders, call spl_autoload_unregister() for all values returned \
             from spl_autoload_functions()",
        )?;
        vm.autoloaders().take();
        return Ok(true);
    }
    Ok(position_of(vm, &identity)?.map(|position| vm.autoloaders().borrow_mut().remove(position)).is_some())
}
