//! URLs and query strings.

use memchr::{memchr, memrchr};

use super::encoding::{escaped_byte, hex_pair};
use super::{ByteSet, find_byte};
use crate::prelude::*;
use crate::shared::properties::{is_enum_case, visible_and_stored};
use crate::standard::dump::Ancestors;

constants! {
    PHP_URL_SCHEME = 0, PHP_URL_HOST = 1, PHP_URL_PORT = 2, PHP_URL_USER = 3, PHP_URL_PASS = 4, PHP_URL_PATH = 5,
    PHP_URL_QUERY = 6, PHP_URL_FRAGMENT = 7, PHP_QUERY_RFC1738 = 1, PHP_QUERY_RFC3986 = 2,
}

/// Percent-encodes as forms do, or else as RFC 3986 does.
fn push_encoded(text: &mut Text, string: &[u8], is_form: bool) -> Result<()> {
    const PLAIN: ByteSet = ByteSet::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.");
    let mut room = [0; 3 * 64];
    string.chunks(room.len() / 3).try_for_each(|chunk| {
        let mut len = 0;
        for &byte in chunk {
            room[len] = byte;
            match (byte, is_form) {
                _ if PLAIN.contains(byte) => {}
                (b'~', false) => {}
                (b' ', true) => room[len] = b'+',
                _ => {
                    room[len..len + 3].copy_from_slice(&escaped_byte(b'%', byte));
                    len += 2;
                }
            }
            len += 1;
        }
        text.push(&room[..len])
    })
}

fn percent_encode(vm: &Vm, string: &[u8], is_form: bool) -> Result<Str> {
    let mut text = Text::with_capacity(vm, string.len() + string.len() / 2)?;
    push_encoded(&mut text, string, is_form).map(|()| text.string)
}

pub fn percent_decode(mut string: &[u8], is_form: bool) -> Vec<u8> {
    let (mut decoded, mut len) = (string.to_vec(), 0);
    while let Some(&byte) = string.split_off_first() {
        decoded[len] = match byte {
            b'%' => hex_pair(string).inspect(|_| string = &string[2..]).unwrap_or(byte),
            b'+' if is_form => b' ',
            _ => byte,
        };
        len += 1;
    }
    decoded.truncate(len);
    decoded
}

#[builtin(no_side_effects)]
fn urlencode(vm: &Vm, string: &[u8]) -> Result<Str> {
    percent_encode(vm, string, true)
}

#[builtin(no_side_effects)]
fn rawurlencode(vm: &Vm, string: &[u8]) -> Result<Str> {
    percent_encode(vm, string, false)
}

#[builtin(no_side_effects)]
fn urldecode(string: &[u8]) -> Vec<u8> {
    percent_decode(string, true)
}

#[builtin(no_side_effects)]
fn rawurldecode(string: &[u8]) -> Vec<u8> {
    percent_decode(string, false)
}

struct Query<'a> {
    text: Text<'a>,
    numeric_prefix: &'a [u8],
    separator: &'a [u8],
    is_form: bool,
    ancestors: Ancestors,
    /// The name of the field that is being written.
    name: Text<'a>,
}

impl Query<'_> {
    /// Adds the elements of an array, or the properties of an object that the caller can see.
    fn add(&mut self, data: &Value, is_outermost: bool) -> Result<()> {
        let vm = self.text.vm;
        match data.view() {
            View::Array(array) if self.ancestors.enter(vm, array)? => {
                self.add_fields(array, is_outermost).map(|()| self.ancestors.leave(array))
            }
            View::Object(object) if self.ancestors.enter(vm, object)? => {
                self.add_fields(&visible_and_stored(vm, object)?, is_outermost).map(|()| self.ancestors.leave(object))
            }
            _ => Ok(()),
        }
    }

    fn add_fields(&mut self, array: &Array, is_outermost: bool) -> Result<()> {
        let (vm, outer) = (self.text.vm, self.name.string.len());
        for (key, value) in array.iter().filter(|(_, value)| !value.is_null() && value.tag() != Tag::Resource) {
            let (open, close): (&[u8], _) = match key {
                _ if !is_outermost => (b"%5B", "%5D"),
                Key::Int(_) => (self.numeric_prefix, ""),
                Key::Str(_) => (b"", ""),
            };
            self.name.push(open)?;
            ops::with_text(vm, &key.into(), |key| push_encoded(&mut self.name, key, self.is_form))?;
            self.name.push(close)?;
            if value.as_array().is_some() || value.as_object().is_some_and(|object| !is_enum_case(object)) {
                self.add(&value, false)?;
            } else {
                let text = match value.view() {
                    View::Bool(false) => "0".into(),
                    View::Object(case) if case.class().declaration.backing_type.is_some() => {
                        ops::to_string(vm, &case.get(1))?
                    }
                    View::Object(case) => {
                        return Err(Throw::value_error(bytes![
                            "Unbacked enum ",
                            case.class().name,
                            " cannot be converted to a string"
                        ]));
                    }
                    _ => ops::to_string(vm, &value)?,
                };
                let separator = if self.text.string.is_empty() { b"" } else { self.separator };
                self.text.push_all(&[separator, &self.name.string, b"="])?;
                push_encoded(&mut self.text, &text, self.is_form)?;
            }
            self.name.string.truncate(outer);
        }
        Ok(())
    }
}

#[builtin(stays_inside)]
fn http_build_query(
    call: &Call,
    #[declared("object|array")] data: &Value,
    #[default(b"")] numeric_prefix: &[u8],
    #[default(None)] arg_separator: Option<&[u8]>,
    #[default(PHP_QUERY_RFC1738)] encoding_type: i64,
) -> Result<Str> {
    let vm = call.vm;
    match data.view() {
        View::Object(case) if is_enum_case(case) => {
            return Err(call.type_error(1, bytes!["must not be an enum, ", case.class().name, " given"]));
        }
        View::Array(_) | View::Object(_) => {}
        _ => return Err(call.wrong_type(1, "array", data)),
    }
    let configured = vm.setting(b"arg_separator.output").unwrap_or_else(|| "&".into());
    let (separator, is_form) = (arg_separator.unwrap_or(&configured), encoding_type != PHP_QUERY_RFC3986);
    let mut query = Query {
        text: Text::new(vm),
        numeric_prefix,
        separator,
        is_form,
        ancestors: Ancestors::default(),
        name: Text::new(vm),
    };
    query.add(data, true).map(|()| query.text.string)
}

/// The parts before and after the first `separator`, if there is one.
pub fn cut(text: &[u8], separator: u8) -> (&[u8], Option<&[u8]>) {
    find_byte(text, separator).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

#[builtin(stays_inside)]
pub fn parse_str(call: &Call, string: &[u8], result: &Reference) -> Result<()> {
    let limit = |name, usual| call.vm.changed_setting(name).map_or(usual, |_| call.vm.numeric_setting(name) as usize);
    // Arrays are built by recursion.
    let (most_fields, most_nesting) = (limit("max_input_vars", 1000), limit("max_input_nesting_level", 64).min(4096));
    let separators = call.vm.changed_setting("arg_separator.input").filter(|own| !own.is_empty());
    let separates = |byte: &u8| separators.as_ref().map_or(*byte == b'&', |own| own.contains(byte));
    let (mut fields, mut pairs) = (Array::new(), cut(string, 0).0.split(separates).filter(|pair| !pair.is_empty()));
    for (name, value) in pairs.by_ref().take(most_fields).map(|pair| cut(pair, b'=')) {
        match &field_path(cut(&urldecode(name), 0).0)[..] {
            [Some(name), inner @ ..] if inner.len() > most_nesting => drop(fields.remove(name)),
            path => store(&mut fields, path, urldecode(value.unwrap_or_default())[..].into()),
        }
    }
    if pairs.next().is_some() {
        call.vm.warning(format!(
            "Input variables exceeded {most_fields}. To increase the limit change max_input_vars in php.ini."
        ))?;
    }
    call.vm.assign_reference(result, fields.into()).map(drop)
}

/// The keys in a name such as `a[b][]`, where none stands for an append.
fn field_path(name: &[u8]) -> Vec<Option<Key>> {
    let name = &name[name.iter().take_while(|&&byte| byte == b' ').count()..];
    let (base, mut rest) =
        name.split_at(memchr(b'[', name).filter(|&at| at == 0 || name[at..].contains(&b']')).unwrap_or(name.len()));
    if base.is_empty() {
        return Vec::new();
    }
    let base: Vec<u8> = base.iter().map(|byte| if b" .[".contains(byte) { b'_' } else { *byte }).collect();
    let mut path = vec![Some(Str::new(&base).into())];
    while let Some((key, Some(after))) = rest.strip_prefix(b"[").map(|inner| cut(inner, b']')) {
        path.push((!matches!(key, b"" | b" ")).then(|| Str::new(key).into()));
        rest = after;
    }
    path
}

fn store(array: &mut Array, path: &[Option<Key>], value: Value) {
    let Some((key, rest)) = path.split_first() else { return };
    let Some(key) = key.clone().or_else(|| array.next_key().ok().map(Key::Int)) else { return };
    if rest.is_empty() {
        return array.insert(&key, value);
    }
    let mut inner = std::mem::take(array.cell(&key)).into_array().unwrap_or_default();
    store(&mut inner, rest, value);
    array.insert(&key, inner.into());
}

/// A URL's parts, indexed by the `PHP_URL_*` constants.
type Parts<'a> = [Option<&'a [u8]>; 8];

pub fn split_url(url: &[u8]) -> Option<Parts<'_>> {
    let (before, after) = cut(url, b':');
    let is_scheme =
        !before.is_empty() && before.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte));
    let is_port = |text: &[u8]| matches!(cut(text, b'/').0, digits @ [_, ..] if digits.len() <= 5 && digits.iter().all(u8::is_ascii_digit));
    let (scheme, rest, has_host) = match after {
        Some(after) if is_port(after) && !before.iter().any(|byte| b"?#".contains(byte)) => {
            (None, url.strip_prefix(b"//").unwrap_or(url), true)
        }
        Some(after) if is_scheme && before.eq_ignore_ascii_case(b"file") && after.starts_with(b"///") => {
            (Some(before), &after[if after.get(4) == Some(&b':') { 3 } else { 2 }..], false)
        }
        Some(after) if is_scheme => {
            (Some(before), after.strip_prefix(b"//").unwrap_or(after), after.starts_with(b"//"))
        }
        Some([]) if before.is_empty() => return None,
        _ => (None, url.strip_prefix(b"//").unwrap_or(url), url.starts_with(b"//")),
    };
    let (rest, fragment) = cut(rest, b'#');
    let (rest, query) = cut(rest, b'?');
    let (authority, path) = rest.split_at(if has_host { memchr(b'/', rest).unwrap_or(rest.len()) } else { 0 });
    let (login, address) = memrchr(b'@', authority)
        .map_or((None, authority), |at| (Some(cut(&authority[..at], b':')), &authority[at + 1..]));
    let colon = memrchr(b':', address).filter(|_| !matches!(address, [b'[', .., b']']));
    let (host, port) =
        colon.map_or((address, None), |at| (&address[..at], Some(&address[at + 1..]).filter(|port| !port.is_empty())));
    let is_valid =
        |port: &[u8]| port.len() <= 5 && port[0].is_ascii_digit() && ops::string_to_int(port) <= u16::MAX.into();
    let (user, password) = login.map_or((None, None), |(user, password)| (Some(user), password));
    let path = (!path.is_empty() || url.is_empty()).then_some(path);
    (host.is_empty() != has_host && port.is_none_or(is_valid)).then_some([
        scheme,
        has_host.then_some(host),
        port,
        user,
        password,
        path,
        query,
        fragment,
    ])
}

#[builtin(no_side_effects, returns = "array|string|int|false|null")]
fn parse_url(call: &Call, url: &[u8], #[default(-1)] component: i64) -> Result<Value> {
    const NAMES: [&str; 8] = ["scheme", "host", "port", "user", "pass", "path", "query", "fragment"];
    let Some(parts) = split_url(url) else { return Ok(Value::FALSE) };
    let part = |index: i64| {
        let mut text = Str::new(parts[index as usize]?);
        if text.iter().fold(false, |found, byte| found | byte.is_ascii_control()) {
            text.as_bytes_mut().iter_mut().filter(|byte| byte.is_ascii_control()).for_each(|byte| *byte = b'_');
        }
        Some(if index == PHP_URL_PORT { ops::string_to_int(&text).into() } else { Value::from(text) })
    };
    match component {
        ..0 => {
            let fields = NAMES.into_iter().zip(0..).filter_map(|(name, index)| Some((name, part(index)?)));
            Ok(record_of(parts.iter().flatten().count(), fields).into())
        }
        PHP_URL_SCHEME..=PHP_URL_FRAGMENT => Ok(part(component).unwrap_or_default()),
        _ => Err(call.value_error(2, format!("must be a valid URL component identifier, {component} given"))),
    }
}
