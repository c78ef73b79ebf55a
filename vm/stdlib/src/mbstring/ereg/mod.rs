//! The `mb_ereg` family, for UTF-8.

mod dialect;
pub mod searching;

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use dialect::Options;

use crate::pcre::cache::Cache;
use crate::pcre::engine::{Captures, Limits, Regex, Start};
use crate::prelude::*;
use crate::shared::charset::{self, Encoding, UTF8};

/// PCRE2 counts more steps than Oniguruma counts retries, and should not give up on a search that PHP finishes.
const STEPS_PER_RETRY: u32 = 10;

type Letters<'a> = Option<&'a [u8]>;

#[derive(Default)]
struct State {
    options: Cell<Options>,
    patterns: RefCell<Cache<(Str, Options)>>,
    limits: Limits,
    /// The version of the settings that the limits were read from.
    settings: Cell<Option<u64>>,
    /// Whether `mb_regex_encoding` has chosen UTF-8. Until then, the encoding follows the settings.
    is_utf8_chosen: Cell<bool>,
}

fn encoding(vm: &Vm) -> &'static Encoding {
    if vm.settings_version() == 0 || vm.state::<State>().is_utf8_chosen.get() {
        return UTF8;
    }
    let own = vm.setting(b"mbstring.internal_encoding").filter(|name| !name.is_empty());
    Encoding::find(&own.unwrap_or_else(|| charset::configured(vm, "internal_encoding"))).unwrap_or(UTF8)
}

/// A subject or a pattern as text, unless it is invalid.
fn text_of<'a>(vm: &Vm, string: &'a Str) -> Result<Option<&'a str>> {
    let text = string.as_utf8();
    if string.is_known_ascii() {
        return Ok(text);
    }
    match encoding(vm).name() {
        "UTF-8" => Ok(text),
        other => Err(Throw::unsupported(&format!("mb_ereg patterns in {other}"))),
    }
}

fn options_of(vm: &Vm, letters: Letters) -> Result<Options> {
    letters.map_or_else(|| Ok(vm.state::<State>().options.get()), Options::parse)
}

/// Warns and gives nothing if the pattern is malformed.
fn compile(call: &Call, pattern: &Str, options: Options) -> Result<Option<Rc<Regex>>> {
    let (state, key) = (call.vm.state::<State>(), (pattern.clone(), options));
    if state.settings.replace(Some(call.vm.settings_version())) != Some(call.vm.settings_version()) {
        let retries = u32::try_from(call.vm.numeric_setting("mbstring.regex_retry_limit")).ok();
        state
            .limits
            .set(retries.filter(|&retries| retries > 0).unwrap_or(u32::MAX).saturating_mul(STEPS_PER_RETRY), u32::MAX);
    }
    if let Some(known) = state.patterns.borrow().get(&key) {
        return Ok(Some(known.clone()));
    }
    if text_of(call.vm, pattern)?.is_none() {
        return call.warning("Pattern is not valid under UTF-8 encoding").map(|()| None);
    }
    match dialect::compile(call.vm, pattern, options) {
        Ok(regex) => Ok(Some(state.patterns.borrow_mut().keep(key, regex))),
        Err(fault) => call.warning(format!("mbregex compile err: {fault}")).map(|()| None),
    }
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
        for name in dialect::listed_names(self.regex) {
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

#[builtin(stays_inside, returns = "string|bool")]
fn mb_regex_encoding(call: &Call, #[default(None)] encoding: Option<&[u8]>) -> Result<Value> {
    let Some(name) = encoding else { return Ok(self::encoding(call.vm).name().into()) };
    match Encoding::find(name).map(Encoding::name) {
        Some("UTF-8") => {
            call.vm.state::<State>().is_utf8_chosen.set(true);
            Ok(true.into())
        }
        Some(other) => Err(Throw::unsupported(&format!("mb_ereg patterns in {other}"))),
        None => Err(call.value_error(1, bytes!["must be a valid encoding, \"", name, "\" given"])),
    }
}

#[builtin(stays_inside)]
fn mb_regex_set_options(vm: &Vm, #[default(None)] options: Option<&[u8]>) -> Result<Str> {
    Ok(vm.state::<State>().options.replace(options_of(vm, options)?).letters().as_str().into())
}

fn capture(call: &Call, pattern: &Str, string: &Str, matches: Output, ignores_case: bool) -> Result<bool> {
    call.require(!pattern.is_empty(), 1, NOT_EMPTY)?;
    assign(call.vm, matches, Array::new())?;
    let mut options = options_of(call.vm, None)?;
    options.ignores_case |= ignores_case;
    let Some(text) = text_of(call.vm, string)? else { return Ok(false) };
    let Some(regex) = compile(call, pattern, options)? else { return Ok(false) };
    let Some(found) = Match::find(call, &regex, text, 0)? else { return Ok(false) };
    assign(call.vm, matches, found.groups(text_or_false)).map(|()| true)
}

#[builtin(stays_inside)]
fn mb_ereg(call: &Call, pattern: &Str, string: &Str, #[default(None)] matches: Output) -> Result<bool> {
    capture(call, pattern, string, matches, false)
}

#[builtin(stays_inside)]
fn mb_eregi(call: &Call, pattern: &Str, string: &Str, #[default(None)] matches: Output) -> Result<bool> {
    capture(call, pattern, string, matches, true)
}

#[builtin(stays_inside)]
fn mb_ereg_match(call: &Call, pattern: &Str, string: &Str, #[default(None)] options: Option<&[u8]>) -> Result<bool> {
    let options = options_of(call.vm, options)?;
    let Some(text) = text_of(call.vm, string)? else { return Ok(false) };
    let Some(regex) = compile(call, pattern, options)? else { return Ok(false) };
    Ok(Match::find(call, &regex, text, 0)?.is_some_and(|found| found.range().start == 0))
}

fn replace(
    call: &Call,
    pattern: &Str,
    string: &Str,
    options: Options,
    replacement: &dyn Fn(&Match) -> Result<Value>,
) -> Result<Value> {
    let Some(text) = text_of(call.vm, string)? else { return Ok(Value::NULL) };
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

#[builtin(stays_inside, returns = "string|false|null")]
fn mb_ereg_replace(
    call: &Call,
    pattern: &Str,
    replacement: &Str,
    string: &Str,
    #[default(None)] options: Option<&[u8]>,
) -> Result<Value> {
    replace(call, pattern, string, options_of(call.vm, options)?, &|found| Ok(found.expand(replacement)[..].into()))
}

#[builtin(stays_inside, returns = "string|false|null")]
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

#[builtin(stays_inside, returns = "string|false|null")]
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

#[builtin(stays_inside)]
fn mb_split(call: &Call, pattern: &Str, string: &Str, #[default(-1)] limit: i64) -> Result<OrFalse<Array>> {
    let Some(text) = text_of(call.vm, string)? else { return Ok(OrFalse(None)) };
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
