//! JSON, and the error that the last conversion left.

extension!(json, JSON_MEMBERS, Extension { name: "json" });

mod decoder;
mod encoder;

use std::cell::Cell;

use crate::prelude::*;

constants! {
    JSON_HEX_TAG = 1, JSON_HEX_AMP = 2, JSON_HEX_APOS = 4, JSON_HEX_QUOT = 8, JSON_FORCE_OBJECT = 16,
    JSON_NUMERIC_CHECK = 32, JSON_UNESCAPED_SLASHES = 64, JSON_PRETTY_PRINT = 128, JSON_UNESCAPED_UNICODE = 256,
    JSON_PARTIAL_OUTPUT_ON_ERROR = 512, JSON_PRESERVE_ZERO_FRACTION = 1024, JSON_UNESCAPED_LINE_TERMINATORS = 2048,
    JSON_OBJECT_AS_ARRAY = 1, JSON_BIGINT_AS_STRING = 2, JSON_INVALID_UTF8_IGNORE = 1 << 20,
    JSON_INVALID_UTF8_SUBSTITUTE = 1 << 21, JSON_THROW_ON_ERROR = 1 << 22,
    JSON_ERROR_NONE = 0, JSON_ERROR_DEPTH = 1, JSON_ERROR_STATE_MISMATCH = 2, JSON_ERROR_CTRL_CHAR = 3,
    JSON_ERROR_SYNTAX = 4, JSON_ERROR_UTF8 = 5, JSON_ERROR_RECURSION = 6, JSON_ERROR_INF_OR_NAN = 7,
    JSON_ERROR_UNSUPPORTED_TYPE = 8, JSON_ERROR_INVALID_PROPERTY_NAME = 9, JSON_ERROR_UTF16 = 10,
    JSON_ERROR_NON_BACKED_ENUM = 11,
}

fn message(error: i64) -> &'static str {
    match error {
        JSON_ERROR_NONE => "No error",
        JSON_ERROR_DEPTH => "Maximum stack depth exceeded",
        JSON_ERROR_STATE_MISMATCH => "State mismatch (invalid or malformed JSON)",
        JSON_ERROR_CTRL_CHAR => "Control character error, possibly incorrectly encoded",
        JSON_ERROR_UTF8 => "Malformed UTF-8 characters, possibly incorrectly encoded",
        JSON_ERROR_RECURSION => "Recursion detected",
        JSON_ERROR_INF_OR_NAN => "Inf and NaN cannot be JSON encoded",
        JSON_ERROR_UTF16 => "Single unpaired UTF-16 surrogate in unicode escape",
        JSON_ERROR_INVALID_PROPERTY_NAME => "The decoded property name is invalid",
        JSON_ERROR_NON_BACKED_ENUM => "Non-backed enums have no default serialization",
        JSON_ERROR_UNSUPPORTED_TYPE => "Type is not supported",
        _ => "Syntax error",
    }
}

#[derive(Default)]
struct LastError(Cell<i64>);

/// Throws a conversion's error if the flags ask for that, and otherwise remembers it.
fn report(vm: &Vm, error: i64, flags: i64) -> Result<()> {
    if flags & JSON_THROW_ON_ERROR == 0 {
        vm.state::<LastError>().0.set(error);
    } else if error != JSON_ERROR_NONE {
        return Err(crate::core::exceptions::with_code(vm, "JsonException", message(error), error));
    }
    Ok(())
}

#[builtin(stays_inside)]
fn json_last_error(vm: &Vm) -> i64 {
    vm.state::<LastError>().0.get()
}

#[builtin(stays_inside)]
fn json_last_error_msg(vm: &Vm) -> &'static str {
    message(json_last_error(vm))
}

#[builtin(stays_inside)]
fn json_encode(vm: &Vm, value: &Value, #[default(0)] flags: i64, #[default(512)] depth: i64) -> Result<OrFalse<Str>> {
    let ((text, error), is_partial) =
        (encoder::encode(vm, value, flags, depth)?, flags & JSON_PARTIAL_OUTPUT_ON_ERROR != 0);
    report(vm, error, if is_partial { 0 } else { flags })?;
    Ok(OrFalse((error == JSON_ERROR_NONE || is_partial).then_some(text)))
}

fn decode(call: &Call, json: &[u8], depth: i64, depth_argument: usize, flags: i64) -> Result<Option<Value>> {
    if !json.is_empty() {
        report(call.vm, JSON_ERROR_NONE, flags)?;
        call.require(depth > 0, depth_argument, POSITIVE)?;
        call.require(depth <= i32::MAX.into(), depth_argument, "must be less than 2147483647")?;
    }
    match decoder::decode(call.vm, json, depth, flags) {
        Ok(value) => Ok(Some(value)),
        Err(decoder::Failure::Invalid(error)) => report(call.vm, error, flags).map(|()| None),
        Err(decoder::Failure::Thrown(throw)) => Err(throw),
    }
}

#[builtin(stays_inside)]
fn json_decode(
    call: &Call,
    json: &[u8],
    #[default(None)] associative: Option<bool>,
    #[default(512)] depth: i64,
    #[default(0)] flags: i64,
) -> Result<Option<Value>> {
    let flags = associative.map_or(flags, |wanted| flags & !JSON_OBJECT_AS_ARRAY | i64::from(wanted));
    decode(call, json, depth, 3, flags)
}

#[builtin(stays_inside)]
fn json_validate(call: &Call, json: &[u8], #[default(512)] depth: i64, #[default(0)] flags: i64) -> Result<bool> {
    let complaint = "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)";
    call.require(flags & !JSON_INVALID_UTF8_IGNORE == 0, 3, complaint)?;
    Ok(decode(call, json, depth, 2, flags | JSON_OBJECT_AS_ARRAY)?.is_some())
}

#[class(interface, tentative)]
impl JsonSerializable {
    fn json_serialize() -> Value;
}

#[class(extends = "Exception")]
impl JsonException {}
