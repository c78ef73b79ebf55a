//! The `mb_ereg` family, for UTF-8.

mod dialect;
pub mod searching;

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use dialect::Options;
use rustc_hash::FxHashMap;

use super::CACHED_PATTERNS;
use super::engine::{Captures, Limits, Regex, Start};
use crate::charset::Encoding;
use crate::prelude::*;

functions! {
    mb_regex_encoding, mb_regex_set_options, mb_ereg, mb_eregi, mb_ereg_match, mb_ereg_replace, mb_eregi_replace,
    mb_ereg_replace_callback, mb_split,
}

type Letters<'a> = Option<&'a [u8]>;

#[derive(Default)]
struct State {
    options: Cell<Options>,
    patterns: RefCell<FxHashMap<(Str, Options), Rc<Regex>>>,
    limits: Limits,
}

fn options_of(vm: &Vm, letters: Letters) -> Result<Options> {
    letters.map_or_else(|| Ok(vm.state::<State>().options.get()), Options::parse)
}

/// Warns and gives nothing if the pattern is malformed.
fn compile(call: &Call, pattern: &Str, options: Options) -> Result<Option<Rc<Regex>>> {
    let (state, key) = (call.vm.state::<State>(), (pattern.clone(), options));
    if let Some(known) = state.patterns.borrow().get(&key) {
        return Ok(Some(known.clone()));
    }
    if str::from_utf8(pattern).is_err() {
        return call.warning("Pattern is not valid under UTF-8 encoding").map(|()| None);
    }
    let regex = match dialect::compile(call.vm, pattern, options) {
        Ok(regex) => Rc::new(regex),
        Err(fault) => return call.warning(format!("mbregex compile err: {fault}")).map(|()| None),
    };
    let mut patterns = state.patterns.borrow_mut();
    if patterns.len() == CACHED_PATTERNS {
        patterns.clear();
    }
    patterns.insert(key, regex.clone());
    Ok(Some(regex))
}

struct Match<'a> {
    regex: &'a Regex,
    text: &'a str,
    captures: Captures,
}

impl<'a> Match<'a> {
    /// The first from `start` on. A search that passes PCRE2's limits warns, and finds nothing.
    fn find(call: &Call, regex: &'a Regex, text: &'a str, start: usize) -> Result<Option<Self>> {
        let (mut captures, limits) = (Captures::default(), &call.vm.state::<State>().limits);
        let Ok(subject) = regex.subject(text.as_bytes(), start) else { return Ok(None) };
        match subject.with_proof(text).find(limits, start, Start::Anything, &mut captures) {
            Ok(false) => Ok(None),
            // With `\K`, a match can claim to lie anywhere.
            Ok(true) if (start..=captures.whole().end).contains(&captures.whole().start) => {
                Ok(Some(Self { regex, text, captures }))
            }
            _ => call.warning("mbregex search failure: retry-limit-in-match over").map(|()| None),
        }
    }

    fn range(&self) -> Range<usize> {
        self.captures.whole()
    }

    fn group(&self, number: usize) -> Option<&'a str> {
        self.text.get(self.captures.get(number)?)
    }

    /// Of groups that share the name, the last that took part.
    fn number_of(&self, name: &[u8]) -> Option<usize> {
        let names = self.regex.names.iter().enumerate();
        let named = names.filter(|(_, own)| own.as_deref() == Some(name)).map(|(number, _)| number);
        named.max_by_key(|&number| self.group(number).is_some())
    }

    /// By number as `show` has them, and then by name.
    fn groups(&self, show: fn(Option<&str>) -> Value) -> Array {
        let mut groups: Array = (0..self.regex.names.len()).map(|number| show(self.group(number))).collect();
        for name in self.regex.names.iter().flatten() {
            groups.insert(name, text_or_false(self.number_of(name).and_then(|number| self.group(number))));
        }
        groups
    }

    /// Fills in `\1`, `\k<name>` and `\k'name'`. One that names no group, or numbers one where groups have names, stays.
    fn expand(&self, mut template: &[u8]) -> Vec<u8> {
        let (mut out, has_names) = (Vec::new(), self.regex.names.iter().any(Option::is_some));
        while !template.is_empty() {
            let (taken, number) = match template {
                [b'\\', digit @ b'0'..=b'9', ..] if !has_names || *digit == b'0' => {
                    (2, Some(usize::from(digit - b'0')))
                }
                [b'\\', b'k', opener @ (b'<' | b'\''), after @ ..] => {
                    let closer = if *opener == b'<' { b'>' } else { b'\'' };
                    let name = take_run(&mut &after[..], |&byte| byte != closer);
                    let number =
                        || if has_names { self.number_of(name) } else { str::from_utf8(name).ok()?.parse().ok() };
                    if name.len() < after.len() { (4 + name.len(), number()) } else { (template.len(), None) }
                }
                [b'\\', b'\\', ..] => (2, None),
                _ => (1, None),
            };
            let group = number.filter(|&number| number < self.regex.names.len()).map(|number| self.group(number));
            out.extend_from_slice(group.map_or(&template[..taken], |group| group.unwrap_or_default().as_bytes()));
            template = &template[taken..];
        }
        out
    }
}

fn text_or_false(group: Option<&str>) -> Value {
    group.filter(|text| !text.is_empty()).map_or(false.into(), Value::from)
}

/// Where the character after the one at `at` starts, which is past the text if `at` is its end.
fn after_character(text: &str, at: usize) -> usize {
    at + text[at..].chars().next().map_or(1, char::len_utf8)
}

#[builtin]
fn mb_regex_encoding(call: &Call, #[default(None)] encoding: Option<&[u8]>) -> Result<Value> {
    let Some(name) = encoding else { return Ok("UTF-8".into()) };
    match Encoding::find(name).map(Encoding::name) {
        Some("UTF-8") => Ok(true.into()),
        Some(other) => Err(Throw::unsupported(&format!("mb_ereg patterns in {other}"))),
        None => Err(call.value_error(1, bytes!["must be a valid encoding, \"", name, "\" given"])),
    }
}

#[builtin]
fn mb_regex_set_options(vm: &Vm, #[default(None)] options: Option<&[u8]>) -> Result<Str> {
    Ok(vm.state::<State>().options.replace(options_of(vm, options)?).letters().as_str().into())
}

fn capture(call: &Call, pattern: &Str, string: &[u8], matches: Output, ignores_case: bool) -> Result<bool> {
    call.require(!pattern.is_empty(), 1, NOT_EMPTY)?;
    assign(call.vm, matches, Array::new())?;
    let mut options = options_of(call.vm, None)?;
    options.ignores_case |= ignores_case;
    let Ok(text) = str::from_utf8(string) else { return Ok(false) };
    let Some(regex) = compile(call, pattern, options)? else { return Ok(false) };
    let Some(found) = Match::find(call, &regex, text, 0)? else { return Ok(false) };
    assign(call.vm, matches, found.groups(text_or_false)).map(|()| true)
}

#[builtin]
fn mb_ereg(call: &Call, pattern: &Str, string: &Str, #[default(None)] matches: Output) -> Result<bool> {
    capture(call, pattern, string, matches, false)
}

#[builtin]
fn mb_eregi(call: &Call, pattern: &Str, string: &Str, #[default(None)] matches: Output) -> Result<bool> {
    capture(call, pattern, string, matches, true)
}

#[builtin]
fn mb_ereg_match(call: &Call, pattern: &Str, string: &Str, #[default(None)] options: Option<&[u8]>) -> Result<bool> {
    let options = options_of(call.vm, options)?;
    let Ok(text) = str::from_utf8(string) else { return Ok(false) };
    let Some(regex) = compile(call, pattern, options)? else { return Ok(false) };
    Ok(Match::find(call, &regex, text, 0)?.is_some_and(|found| found.range().start == 0))
}

fn replace(
    call: &Call,
    pattern: &Str,
    string: &[u8],
    options: Options,
    replacement: &dyn Fn(&Match) -> Result<Value>,
) -> Result<Value> {
    let Ok(text) = str::from_utf8(string) else { return Ok(Value::NULL) };
    let Some(regex) = compile(call, pattern, options)? else { return Ok(false.into()) };
    let (mut out, mut copied, mut start) = (Text::new(call.vm), 0, 0);
    while let Some(found) = Match::find(call, &regex, text, start)? {
        out.push(&string[copied..found.range().start])?;
        out.push_value(&replacement(&found)?)?;
        copied = found.range().end;
        start = if copied > start { copied } else { after_character(text, start) };
    }
    out.push(&string[copied..])?;
    Ok(out.string.into())
}

#[builtin]
fn mb_ereg_replace(
    call: &Call,
    pattern: &Str,
    replacement: &Str,
    string: &Str,
    #[default(None)] options: Option<&[u8]>,
) -> Result<Value> {
    replace(call, pattern, string, options_of(call.vm, options)?, &|found| Ok(found.expand(replacement)[..].into()))
}

#[builtin]
fn mb_eregi_replace(
    call: &Call,
    pattern: &Str,
    replacement: &Str,
    string: &Str,
    #[default(None)] options: Option<&[u8]>,
) -> Result<Value> {
    let mut options = options_of(call.vm, options)?;
    options.ignores_case = true;
    replace(call, pattern, string, options, &|found| Ok(found.expand(replacement)[..].into()))
}

#[builtin]
fn mb_ereg_replace_callback(
    call: &Call,
    pattern: &Str,
    callback: Callable,
    string: &Str,
    #[default(None)] options: Option<&[u8]>,
) -> Result<Value> {
    replace(call, pattern, string, options_of(call.vm, options)?, &|found| {
        Ok(callback.call([found.groups(|group| group.unwrap_or_default().into()).into()])?.into_dereferenced())
    })
}

#[builtin]
fn mb_split(call: &Call, pattern: &Str, string: &Str, #[default(-1)] limit: i64) -> Result<OrFalse<Array>> {
    let Ok(text) = str::from_utf8(string) else { return Ok(OrFalse(None)) };
    let Some(regex) = compile(call, pattern, options_of(call.vm, None)?)? else { return Ok(OrFalse(None)) };
    let (mut pieces, mut piece_start, mut start) = (Array::new(), 0, 0);
    while (limit < 0 || pieces.len() as i64 + 1 < limit)
        && start < text.len()
        && let Some(found) = Match::find(call, &regex, text, start)?
    {
        if found.range().end == start {
            start = after_character(text, start);
        } else if found.range().start == text.len() {
            call.warning("mbregex search failure in mbsplit(): no support in this configuration")?;
            return Ok(OrFalse(None));
        } else {
            pieces.push(&string[piece_start..found.range().start]);
            (piece_start, start) = (found.range().end, found.range().end);
            call.vm.poll()?;
        }
    }
    pieces.push(&string[piece_start..]);
    Ok(OrFalse(Some(pieces)))
}
