//! `assert`, and the deprecated options that say what a failure does.

use std::cell::Cell;

use crate::held::Held;
use crate::prelude::*;

functions! { assert, assert_options }

constants! { ASSERT_ACTIVE = 1, ASSERT_CALLBACK = 2, ASSERT_BAIL = 3, ASSERT_WARNING = 4, ASSERT_EXCEPTION = 5 }

pub const DEPRECATION: &str = "8.3, as assert_options() is deprecated";

#[derive(Default)]
struct Options {
    is_inactive: Cell<bool>,
    callback: Held,
    bails: Cell<bool>,
    is_quiet: Cell<bool>,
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
    if ops::is_truthy(assertion) || !vm.assertions_enabled() || vm.state::<Options>().is_inactive.get() {
        return Ok(true);
    }
    if let Some(exception) = description.and_then(|description| description.0.as_object()) {
        return Err(crate::classes::exceptions::throw_object(exception.clone()));
    }
    let (options, text) = (vm.state::<Options>(), description.and_then(|description| description.0.as_str()));
    let callback = options.callback.get();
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
    } else if !options.is_quiet.get() {
        call.warning(bytes![text.unwrap_or(b"Assertion"), " failed"])?;
    }
    if options.bails.get() { Err(Throw::exit(0)) } else { Ok(false) }
}

#[builtin]
fn assert_options(call: &Call, option: i64, #[optional] value: Option<&Value>) -> Result<Value> {
    deprecated_since(call, "8.3")?;
    let (vm, options) = (call.vm, call.vm.state::<Options>());
    let switch = || {
        let text = value.map(|value| ops::to_string(vm, value)).transpose()?;
        Ok::<_, Throw>(text.map(|text| {
            matches!(&*text.to_ascii_lowercase(), b"on" | b"yes" | b"true") || ops::string_to_int(&text) != 0
        }))
    };
    let (flag, is_inverted) = match option {
        ASSERT_ACTIVE => (&options.is_inactive, true),
        ASSERT_BAIL => (&options.bails, false),
        ASSERT_WARNING => (&options.is_quiet, true),
        ASSERT_CALLBACK => {
            let earlier = options.callback.get();
            value.inspect(|&value| options.callback.set(value.clone()));
            return Ok(earlier);
        }
        ASSERT_EXCEPTION => {
            let earlier = vm.setting_is_on("assert.exception");
            if let Some(is_on) = switch()? {
                crate::ini::settings::change(vm, b"assert.exception", if is_on { b"1" } else { b"0" })?;
            }
            return Ok(i64::from(earlier).into());
        }
        _ => return Err(call.value_error(1, "must be an ASSERT_* constant")),
    };
    let earlier = flag.get() != is_inverted;
    if let Some(is_on) = switch()? {
        flag.set(is_on != is_inverted);
    }
    Ok(i64::from(earlier).into())
}
