//! Testing and converting types, and the classes of characters.

use crate::prelude::*;
use crate::standard::math::base::without_prefix;

macro_rules! type_tests {
    ($($name:ident $(| $alias:ident)*: $($member:ident)|+ $(=> $form:ident)?,)*) => {
        $(
            #[builtin(no_side_effects $(, inline = $form)? $(, alias($alias))*)]
            fn $name(value: &Value) -> bool {
                ops::type_of(value).intersects($(ops::TypeMask::$member)|+)
            }
        )*
    };
}

type_tests! {
    is_array: ARRAY => IsArray,
    is_bool: BOOL => IsBool,
    is_float | is_double: FLOAT => IsFloat,
    is_int | is_integer | is_long: INT => IsInt,
    is_null: NULL => IsNull,
    is_object: OBJECT => IsObject,
    is_scalar: BOOL | INT | FLOAT | STRING => IsScalar,
    is_string: STRING => IsString,
}

#[builtin(no_side_effects)]
fn is_resource(value: &Value) -> bool {
    value.as_resource().and_then(Resource::kind).is_some()
}

#[builtin(no_side_effects)]
fn is_countable(value: &Value) -> bool {
    value.as_object().map_or(is_array(value), |object| object.class().interfaces_known.countable)
}

#[builtin(no_side_effects)]
fn is_iterable(value: &Value) -> bool {
    let known = value.as_object().map(|object| object.class().interfaces_known);
    known.map_or(is_array(value), |known| known.iterator || known.iterator_aggregate)
}

#[builtin(no_side_effects)]
fn is_numeric(value: &Value) -> bool {
    value.as_str().map_or_else(|| Number::of(value), |string| ops::parse_numeric(string).whole()).is_some()
}

#[builtin(no_side_effects)]
fn gettype(value: &Value) -> &'static str {
    match value.tag() {
        Tag::Null => "NULL",
        Tag::Bool => "boolean",
        Tag::Int => "integer",
        Tag::Float => "double",
        Tag::Object => "object",
        Tag::Resource if !is_resource(value) => "resource (closed)",
        _ => ops::type_name(value),
    }
}

#[builtin(no_side_effects)]
fn get_debug_type(value: &Value) -> Str {
    match value.view() {
        View::Object(object) if object.class().is_anonymous() => Str::new(object.class().display_name()),
        View::Object(object) => object.class().name.clone(),
        View::Resource(resource) => format!("resource ({})", resource.kind().unwrap_or("closed")).as_str().into(),
        _ => Str::word(ops::type_name(value)),
    }
}

#[builtin(no_side_effects)]
fn boolval(vm: &Vm, value: &Value) -> Result<bool> {
    ops::to_bool(vm, value)
}

#[builtin(no_side_effects, inline = Floatval, alias(doubleval))]
fn floatval(vm: &Vm, value: &Value) -> Result<f64> {
    ops::cast_to_float(vm, value)
}

#[builtin(no_side_effects)]
fn strval(vm: &Vm, value: &Value) -> Result<Str> {
    ops::to_string(vm, value)
}

#[builtin(no_side_effects, inline = Intval)]
fn intval(vm: &Vm, value: &Value, #[default(10)] base: i64) -> Result<i64> {
    match value.as_str() {
        Some(string) if base != 10 => Ok(parse_in_base(string, base)),
        _ => ops::to_int(vm, value),
    }
}

/// Reads the integer that `text` starts with. Base zero goes by its prefix.
fn parse_in_base(text: &[u8], base: i64) -> i64 {
    let (sign, digits) = match &text[text.iter().take_while(|&&byte| ops::is_space(byte)).count()..] {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let base = match (base, digits) {
        (0, [b'0', b'x' | b'X', ..]) => 16,
        (0, [b'0', b'b' | b'B', ..]) => 2,
        (0, [b'0', ..]) => 8,
        (0, _) => 10,
        (2..=36, _) => base as u32,
        _ => return 0,
    };
    // Unlike `octdec`, this knows no `0o`.
    let digits = if base == 8 { digits } else { without_prefix(digits, base) };
    let digits = digits.iter().map_while(|&byte| char::from(byte).to_digit(base));
    digits.fold(0, |sum: i64, digit| sum.saturating_mul(base.into()).saturating_add(sign * i64::from(digit)))
}

#[builtin(stays_inside)]
fn settype(call: &Call, #[declared("mixed")] var: &Reference, r#type: &[u8]) -> Result<bool> {
    let (vm, value) = (call.vm, var.get());
    let converted = match &*r#type.to_ascii_lowercase() {
        b"int" | b"integer" => ops::to_int(vm, &value)?.into(),
        b"float" | b"double" => ops::cast_to_float(vm, &value)?.into(),
        b"bool" | b"boolean" => ops::to_bool(vm, &value)?.into(),
        b"string" => match ops::to_string(vm, &value) {
            Ok(string) => string.into(),
            Err(throw) => return vm.assign_reference(var, Str::empty().into()).and(Err(throw)),
        },
        b"array" => ops::to_array(vm, &value)?.into(),
        b"null" => ops::check_nan(vm, &value, "null").map(|()| Value::NULL)?,
        b"object" => ops::to_object(vm, &value)?.into(),
        b"resource" => return Err(Throw::value_error("Cannot convert to resource type")),
        _ => return Err(call.value_error(2, "must be a valid type")),
    };
    vm.assign_reference(var, converted).map(|_| true)
}
