//! `assert`, and the deprecated options that say what a failure does.

use std::cell::Cell;

use minivm_runtime::is_on;

use crate::prelude::*;

register!(Settings(&[
    Setting::new("assert.active", "1").deprecated_by(unless_default),
    Setting::new("assert.bail", "0").deprecated_by(unless_default),
    Setting::unset("assert.callback").deprecated_by(unless_default).admitted_by(admit_callback),
    Setting::new("assert.exception", "1").deprecated_by(unless_default),
    Setting::new("assert.warning", "1").deprecated_by(unless_default),
]));

constants! {
    #[deprecated = DEPRECATION] ASSERT_ACTIVE = 1,
    #[deprecated = DEPRECATION] ASSERT_CALLBACK = 2,
    #[deprecated = DEPRECATION] ASSERT_BAIL = 3,
    #[deprecated = DEPRECATION] ASSERT_WARNING = 4,
    #[deprecated = DEPRECATION] ASSERT_EXCEPTION = 5,
}

const DEPRECATION: &str = "8.3, as assert_options() is deprecated";

/// The callback, once the script has chosen one or none. Until then it is the setting `assert.callback`.
#[derive(Default)]
struct Callback {
    is_chosen: Cell<bool>,
    value: Held,
}

fn callback(vm: &Vm) -> Value {
    let state = vm.state::<Callback>();
    if state.is_chosen.get() {
        state.value.get()
    } else {
        named_callback(&vm.setting(b"assert.callback").unwrap_or_default())
    }
}

fn named_callback(name: &[u8]) -> Value {
    if name.is_empty() { Value::NULL } else { name.into() }
}

fn choose_callback(vm: &Vm, value: Value) {
    let state = vm.state::<Callback>();
    state.is_chosen.set(true);
    state.value.set(value);
}

fn admit_callback(call: &Call, _: &[u8], value: &[u8]) -> Result<bool> {
    choose_callback(call.vm, named_callback(value));
    Ok(true)
}

fn unless_default(name: &[u8], value: &[u8]) -> Option<Vec<u8>> {
    let is_default = match name {
        b"assert.callback" => value.is_empty(),
        b"assert.bail" => !is_on(value),
        _ => is_on(value),
    };
    if is_default { None } else { Some(bytes![name, " INI setting is deprecated"]) }
}

#[builtin]
fn assert(
    call: &Call,
    assertion: &Value,
    #[default(None)]
    #[instance_of("Throwable")]
    description: Option<OneOf<{ OBJECT | STRING }>>,
) -> Result<bool> {
    let vm = call.vm;
    if ops::is_truthy(assertion) || !vm.assertions_enabled() || !vm.setting_is_on("assert.active") {
        return Ok(true);
    }
    if let Some(exception) = description.and_then(|description| description.0.as_object()) {
        return Err(crate::core::exceptions::throw_object(exception.clone()));
    }
    let (callback, text) = (callback(vm), description.and_then(|description| description.0.as_str()));
    if !callback.is_null() {
        let callback = vm.callable(&callback).map_err(|refusal| match refusal {
            Uncallable::Reason(reason) => {
                let name = ops::callable_name(vm, &callback).unwrap_or_default();
                Throw::error(bytes!["Invalid callback ", name, ", ", reason])
            }
            Uncallable::Threw(throw) => throw,
        })?;
        let site =
            vm.trace_array(vm.calls().take(1)).get(0).and_then(|site| site.into_array().ok()).unwrap_or_default();
        let [file, line] = ["file", "line"].map(|name| site.get(&Key::from(name)).unwrap_or_default());
        match text {
            Some(text) => callback.call([file, line, Value::NULL, text.clone().into()])?,
            None => callback.call([file, line, Value::NULL])?,
        };
    }
    let text = text.map(Str::as_bytes);
    if vm.setting_is_on("assert.exception") {
        return Err(Throw::of_class("AssertionError", text.unwrap_or_default()));
    } else if vm.setting_is_on("assert.warning") {
        call.warning(bytes![text.unwrap_or(b"Assertion"), " failed"])?;
    }
    if vm.setting_is_on("assert.bail") { Err(Throw::exit(0)) } else { Ok(false) }
}

#[builtin(deprecated = "8.3")]
fn assert_options(call: &Call, option: i64, #[optional] value: Option<&Value>) -> Result<Value> {
    let vm = call.vm;
    let setting = match option {
        ASSERT_ACTIVE => "assert.active",
        ASSERT_BAIL => "assert.bail",
        ASSERT_EXCEPTION => "assert.exception",
        ASSERT_WARNING => "assert.warning",
        ASSERT_CALLBACK => {
            let earlier = callback(vm);
            if let Some(value) = value {
                choose_callback(vm, value.clone());
            }
            return Ok(earlier);
        }
        _ => return Err(call.value_error(1, "must be an ASSERT_* constant")),
    };
    let earlier = vm.setting_is_on(setting);
    if let Some(value) = value {
        crate::standard::ini::settings::change(vm, setting.as_bytes(), &ops::to_string(vm, value)?)?;
    }
    Ok(i64::from(earlier).into())
}

#[class(extends = "Error")]
impl AssertionError {}
