//! The interfaces of enums. Linking gives each enum the bodies that are listed with them.

use crate::prelude::*;

/// The case with this value, or else the value as the enum's type has it.
#[inline]
fn find(call: &Call, class: &'static Class, value: &Value) -> Result<Result<Value, Value>> {
    let backing = class.declaration.backing_type.as_ref().expect("the enum is backed").mask;
    let value = if backing == ops::type_of(value) { value.clone() } else { convert(call, value, backing)? };
    let cases = call.vm.cases_by_value(class)?;
    let case = value.as_str().map_or_else(|| cases.get(value.as_int()?), |text| cases.get(text));
    Ok(case.ok_or(value))
}

#[cold]
fn convert(call: &Call, value: &Value, backing: ops::TypeMask) -> Result<Value> {
    if call.strict || (backing.0 == INT && !value.is_null()) {
        return call.coerce(1, value, backing);
    }
    call.coerce(1, &call.coerce(1, value, ops::TypeMask(INT | STRING))?, backing)
}

#[class(interface, stays_inside)]
impl UnitEnum {
    #[method(static)]
    fn cases(vm: &Vm, class: &'static Class) -> Result<Array> {
        let cases = class.constants.values().filter(|constant| constant.declaration.is_case);
        cases.map(|case| vm.constant_value(case).cloned()).collect()
    }
}

#[class(interface, extends = "UnitEnum", stays_inside)]
impl BackedEnum {
    #[method(static, returns = "static")]
    fn from(call: &Call, class: &'static Class, #[declared("string|int")] value: &Value) -> Result<Value> {
        find(call, class, value)?.or_else(|value| {
            let quote = if value.as_str().is_some() { "\"" } else { "" };
            let shown = bytes![quote, ops::to_string(call.vm, &value)?, quote];
            Err(Throw::value_error(bytes![shown, " is not a valid backing value for enum ", class.name]))
        })
    }

    #[method(static, returns = "?static")]
    fn try_from(call: &Call, class: &'static Class, #[declared("string|int")] value: &Value) -> Result<Option<Value>> {
        Ok(find(call, class, value)?.ok())
    }
}
