//! Checking, detecting and converting encodings.

use super::detecting::{Candidates, detect};
use super::settings::{Settings, encoding_list};
use super::{Charset, Name};
use crate::prelude::*;
use crate::shared::charset::{Codec, Encoding, LATIN1, Transfer};
use crate::standard::dump::Ancestors;
use crate::standard::string::url::percent_decode;

fn convert(vm: &Vm, bytes: &[u8], from: &Encoding, to: &Encoding) -> Result<Str> {
    let settings = Settings::of(vm);
    let (from, to) = match (from.codec, to.codec) {
        (_, Codec::Transfer(Transfer::Base64 | Transfer::QuotedPrintable)) => (LATIN1, to),
        (Codec::Transfer(_), _) => (from, LATIN1),
        _ => (from, to),
    };
    let decoded = match from.decode(bytes, "") {
        decoded if decoded.faults == 0 => decoded,
        _ => from.decode(bytes, &settings.substitute.get().of(None)),
    };
    settings.replaced.update(|count| count + decoded.faults);
    let converted = to.encode(&decoded.text, &mut |character| {
        settings.replaced.update(|count| count + 1);
        settings.substitute.get().of(Some(character))
    });
    vm.reserve(converted.len()).map(|()| Str::new(&converted))
}

/// The encoding to convert from, if there is but one candidate or it can be detected.
fn source(vm: &Vm, strings: &[&[u8]], candidates: &Candidates) -> Result<Option<&'static Encoding>> {
    match candidates.encodings[..] {
        [only] => only.require(only.name().as_bytes()).map(Some),
        _ => detect(strings, candidates, vm.setting_is_on("mbstring.strict_detection")),
    }
}

#[builtin(stays_inside)]
fn mb_detect_encoding(
    call: &Call,
    string: &[u8],
    #[default(None)] encodings: Option<OneOf<{ ARRAY | STRING }>>,
    #[optional("false")] strict: Option<bool>,
) -> Result<OrFalse<&'static str>> {
    let candidates = match encodings {
        Some(list) => encoding_list(call, 2, &list)?,
        None => Candidates::ranked(Settings::of(call.vm).detect_order.borrow().clone()),
    };
    let is_strict = strict.unwrap_or_else(|| call.vm.setting_is_on("mbstring.strict_detection"));
    Ok(OrFalse(detect(&[string], &candidates, is_strict)?.map(Encoding::name)))
}

/// Maps the keys and strings of nested arrays. `ancestors` are the arrays that this one is inside.
fn convert_array(
    call: &Call,
    array: &Array,
    ancestors: &mut Ancestors,
    convert: &dyn Fn(&[u8]) -> Result<Option<Str>>,
) -> Result<Array> {
    let mut converted = Array::new();
    if !ancestors.enter(call.vm, array)? {
        return call.warning("Cannot convert recursively referenced values").map(|()| converted);
    }
    for (key, value) in array.iter() {
        let key = if let Key::Str(name) = &key { convert(name)?.map(Key::from) } else { Some(key) };
        let Some(key) = key else { continue };
        match value.view() {
            View::String(string) => {
                convert(string)?.into_iter().for_each(|string| converted.insert(&key, string.into()))
            }
            View::Array(inner) => converted.insert(&key, convert_array(call, inner, ancestors, convert)?.into()),
            View::Object(_) => call.warning("Object is not supported")?,
            _ => converted.insert(&key, value),
        }
    }
    ancestors.leave(array);
    Ok(converted)
}

#[builtin(stays_inside, returns = "array|string|false")]
fn mb_convert_encoding(
    call: &Call,
    string: OneOf<{ ARRAY | STRING }>,
    to_encoding: &[u8],
    #[default(None)] from_encoding: Option<OneOf<{ ARRAY | STRING }>>,
) -> Result<Value> {
    let target = Charset::of(call, 2, Some(to_encoding))?.encoding;
    if let Some((string, name)) = string.as_str().zip(from_encoding.and_then(|name| name.0.as_str()))
        && let Some(from) = Encoding::find(name)
    {
        return convert(call.vm, string, from.require(name)?, target).map(Value::from);
    }
    let candidates = match from_encoding {
        Some(list) => encoding_list(call, 3, &list)?,
        None => Candidates::ranked(vec![Settings::of(call.vm).internal()]),
    };
    let convert = |bytes: &[u8]| match source(call.vm, &[bytes], &candidates)? {
        Some(from) => convert(call.vm, bytes, from, target).map(Some),
        None => call.warning("Unable to detect character encoding").map(|()| None),
    };
    match string.as_array() {
        Some(array) => convert_array(call, array, &mut Ancestors::default(), &convert).map(Value::from),
        None => Ok(convert(&ops::to_string(call.vm, &string)?)?.map_or(Value::FALSE, Value::from)),
    }
}

/// Replaces every string in a value, through arrays and objects. Gives nothing if the value contains itself.
fn map_strings(
    vm: &Vm,
    value: &Value,
    ancestors: &mut Ancestors,
    map: &mut dyn FnMut(&Str) -> Result<Str>,
) -> Result<Option<Value>> {
    let mut members = match value.view() {
        View::Object(case) if crate::shared::properties::is_enum_case(case) => return Ok(Some(value.clone())),
        View::String(string) => return Ok(Some(map(string)?.into())),
        View::Array(array) if !ancestors.enter(vm, array)? => return Ok(None),
        View::Array(array) => array.clone(),
        View::Object(object) if !ancestors.enter(vm, object)? => return Ok(None),
        View::Object(object) => object.dynamic_properties().unwrap_or_default(),
        _ => return Ok(Some(value.clone())),
    };
    for (key, member) in members.clone().iter() {
        let Some(mapped) = map_strings(vm, &member, ancestors, map)? else { return Ok(None) };
        members.insert(&key, mapped);
    }
    if let Some(object) = value.as_object() {
        for slot in (0..object.class().slots.len() as u32).filter(|&slot| !object.get(slot).is_undef()) {
            let Some(mapped) = map_strings(vm, &object.get(slot), ancestors, map)? else { return Ok(None) };
            match object.get_raw(slot).as_reference() {
                Some(reference) => reference.set(mapped),
                None => drop(object.replace(slot, mapped)),
            }
        }
        if !members.is_empty() {
            object.set_dynamic_properties(members);
        }
        ancestors.leave(object);
        return Ok(Some(value.clone()));
    }
    value.as_array().into_iter().for_each(|array| ancestors.leave(array));
    Ok(Some(members.into()))
}

#[builtin(stays_inside)]
fn mb_convert_variables(
    call: &Call,
    to_encoding: &[u8],
    from_encoding: OneOf<{ ARRAY | STRING }>,
    #[declared("mixed")] _var: &Reference,
    #[prefer_reference]
    #[declared("mixed")]
    _vars: &[Value],
) -> Result<OrFalse<&'static str>> {
    let (target, candidates) =
        (Charset::of(call, 1, Some(to_encoding))?.encoding, encoding_list(call, 2, &from_encoding)?);
    let (variables, mut strings) = (call.arguments[2..].iter().filter_map(Value::as_reference), Vec::new());
    for variable in variables.clone() {
        let collect = &mut |string: &Str| {
            strings.push(string.clone());
            Ok(string.clone())
        };
        if map_strings(call.vm, &variable.get(), &mut Ancestors::default(), collect)?.is_none() {
            return call.warning("Cannot handle recursive references").map(|()| OrFalse(None));
        }
    }
    let Some(from) = source(call.vm, &strings.iter().map(Str::as_bytes).collect::<Vec<_>>(), &candidates)? else {
        return call.warning("Unable to detect encoding").map(|()| OrFalse(None));
    };
    for variable in variables {
        let map = &mut |string: &Str| convert(call.vm, string, from, target);
        map_strings(call.vm, &variable.get(), &mut Ancestors::default(), map)?
            .into_iter()
            .for_each(|value| variable.set(value));
    }
    Ok(OrFalse(Some(from.name())))
}

fn is_valid(call: &Call, value: &Value, encoding: &Encoding, ancestors: &mut Ancestors) -> Result<bool> {
    let array = match value.view() {
        View::String(string) if encoding.codec == Codec::Utf8 => return Ok(string.as_utf8().is_some()),
        View::String(string) => return Ok(encoding.is_valid(string)),
        View::Array(array) if !ancestors.enter(call.vm, array)? => {
            return call.warning("Cannot not check circular references").map(|()| false);
        }
        View::Array(array) => array,
        other => return Ok(!matches!(other, View::Object(_))),
    };
    for (key, value) in array.iter() {
        if !is_valid(call, &key.into(), encoding, ancestors)? || !is_valid(call, &value, encoding, ancestors)? {
            return Ok(false);
        }
    }
    ancestors.leave(array);
    Ok(true)
}

#[builtin(no_side_effects)]
fn mb_check_encoding(
    call: &Call,
    #[default(None)] value: Option<OneOf<{ ARRAY | STRING }>>,
    #[default(None)] encoding: Name,
) -> Result<bool> {
    let encoding = Charset::of(call, 2, encoding)?.encoding;
    match value {
        Some(value) if let Some(string) = value.as_str().filter(|_| encoding.codec == Codec::Utf8) => {
            Ok(string.as_utf8().is_some())
        }
        Some(value) => is_valid(call, &value, encoding, &mut Ancestors::default()),
        None => {
            call.deprecated("Calling mb_check_encoding() without argument is deprecated")?;
            Ok(Settings::of(call.vm).replaced.get() == 0)
        }
    }
}

#[builtin(stays_inside)]
fn mb_scrub(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<Str> {
    let encoding = Charset::of(call, 2, encoding)?.encoding;
    convert(call.vm, string, encoding, encoding)
}

#[builtin(stays_inside)]
fn mb_output_handler(vm: &Vm, string: &[u8], _status: i64) -> Result<Str> {
    let settings = Settings::of(vm);
    match settings.output.get() {
        Some(output) => convert(vm, string, settings.internal(), output.require(output.name().as_bytes())?),
        None => Ok(Str::new(string)),
    }
}

#[builtin(stays_inside)]
fn mb_parse_str(call: &Call, string: &[u8], result: &Reference) -> Result<bool> {
    crate::standard::string::url::parse_str(call, string, result)?;
    let (settings, fields) = (Settings::of(call.vm), result.get().into_array().unwrap_or_default());
    let (internal, candidates) = (settings.internal(), Candidates::ranked(settings.input.borrow().clone()));
    if candidates.encodings.is_empty() {
        return Ok(!string.is_empty());
    }
    let Some(from) = source(call.vm, &[&percent_decode(string, true)], &candidates)? else {
        return call.warning("Unable to detect encoding").map(|()| true);
    };
    settings.parsed_input.set(Some(from).filter(|_| !string.is_empty()));
    let convert = |bytes: &[u8]| convert(call.vm, bytes, from, internal).map(Some);
    result.set(convert_array(call, &fields, &mut Ancestors::default(), &convert)?.into());
    Ok(!string.is_empty())
}

/// Rows of a first and a last code point, an offset and a mask.
fn entity_map(call: &Call, map: &Array) -> Result<Vec<[u32; 4]>> {
    call.require(map.len().is_multiple_of(4), 2, "must have a multiple of 4 elements")?;
    let number = |value: Value| match ops::number_operand(call.vm, &value)? {
        Some(number) => Ok(ops::to_int(call.vm, &number.into())? as u32),
        None => Err(call.value_error(2, "must only be composed of values of type int")),
    };
    Ok(map.values().map(number).collect::<Result<Vec<_>>>()?.as_chunks().0.to_vec())
}

#[builtin(stays_inside)]
fn mb_encode_numericentity(
    call: &Call,
    string: &[u8],
    map: &Array,
    #[default(None)] encoding: Name,
    #[default(false)] hex: bool,
) -> Result<Str> {
    let (charset, map) = (Charset::of(call, 3, encoding)?, entity_map(call, map)?);
    let mut text = String::new();
    for character in charset.read(string).chars() {
        let row = map.iter().find(|row| (row[0]..=row[1]).contains(&character.into()));
        match row.map(|[.., offset, mask]| u32::from(character).wrapping_add(*offset) & mask) {
            Some(code) if hex => text += &format!("&#x{code:X};"),
            Some(code) => text.extend(["&#", itoa::Buffer::new().format(code), ";"]),
            None => text.push(character),
        }
    }
    Ok(charset.write(&text))
}

#[builtin(stays_inside)]
fn mb_decode_numericentity(call: &Call, string: &[u8], map: &Array, #[default(None)] encoding: Name) -> Result<Str> {
    let (charset, map) = (Charset::of(call, 3, encoding)?, entity_map(call, map)?);
    let source = charset.read(string);
    let mut pieces = source.split("&#");
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (digits, base) = piece.strip_prefix('x').map_or((piece, 10), |digits| (digits, 16));
        let (digits, rest) = digits.split_at(digits.find(|digit: char| !digit.is_digit(base)).unwrap_or(digits.len()));
        let code = u32::from_str_radix(digits, base).ok().and_then(|number| {
            let in_row =
                |row: &[u32; 4]| Some(number.wrapping_sub(row[2])).filter(|code| (row[0]..=row[1]).contains(code));
            map.iter().find_map(in_row)
        });
        match code.map(|code| char::from_u32(code).unwrap_or('?')) {
            Some(character) => {
                text.extend([character.encode_utf8(&mut [0; 4]), rest.strip_prefix(';').unwrap_or(rest)])
            }
            None => text.extend(["&#", piece]),
        }
    }
    Ok(charset.write(&text))
}
