//! The `mb_ereg` family. Any other encoding is searched as UTF-8.

mod dialect;
pub mod searching;

use std::borrow::Cow;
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
    /// What `mb_regex_encoding` has chosen. Until then, the encoding follows the settings.
    chosen: Cell<Option<&'static Encoding>>,
}

/// What Oniguruma calls the encoding, if it has that.
fn regex_name(encoding: &Encoding) -> Option<&'static str> {
    Some(match encoding.name() {
        "UCS-4" | "UTF-32" | "UTF-32BE" => "UCS-4",
        "UCS-4LE" | "UTF-32LE" => "UCS-4LE",
        "UTF-16BE" => "UTF-16",
        "eucJP-win" => "EUC-JP",
        "CP932" | "SJIS-win" => "SJIS",
        "BIG-5" => "BIG5",
        "KOI8-R" => "KOI8R",
        own @ ("UTF-8" | "UTF-16" | "UTF-16LE" | "ASCII" | "EUC-JP" | "SJIS" | "EUC-CN" | "EUC-TW" | "EUC-KR") => own,
        other => Some(other).filter(|other| other.starts_with("ISO-8859-"))?,
    })
}

fn encoding(vm: &Vm) -> &'static Encoding {
    if let Some(known) = vm.state::<State>().chosen.get().or((vm.settings_version() == 0).then_some(UTF8)) {
        return known;
    }
    let own = vm.setting(b"mbstring.internal_encoding").filter(|name| !name.is_empty());
    let configured = Encoding::find(&own.unwrap_or_else(|| charset::configured(vm, "internal_encoding")));
    configured.filter(|own| regex_name(own).is_some()).unwrap_or(UTF8)
}

/// A subject or a pattern as text, unless it is invalid.
fn text_of<'a>(vm: &Vm, string: &'a Str) -> Option<Cow<'a, str>> {
    match encoding(vm) {
        own if std::ptr::eq(own, UTF8) => string.as_utf8().map(Cow::from),
        other => Some(other.decode(string, "")).filter(|decoded| decoded.faults == 0).map(|decoded| decoded.text),
    }
}

/// A part of such a text, as it was in its string.
fn bytes_of<'a>(vm: &Vm, text: &'a str) -> Cow<'a, [u8]> {
    encoding(vm).encode(text, &mut |_| "?".into())
}

fn options_of(vm: &Vm, letters: Letters) -> Result<Options> {
    letters.map_or_else(|| Ok(vm.state::<State>().options.get()), Options::parse)
}

/// Warns and gives nothing if the pattern is malformed.
fn compile(call: &Call, pattern: &Str, options: Options) -> Result<Option<Rc<Regex>>> {
    let Some(text) = text_of(call.vm, pattern) else {
        let name = regex_name(encoding(call.vm)).unwrap_or_default();
        return call.warning(format!("Pattern is not valid under {name} encoding")).map(|()| None);
    };
    let pattern = if let Cow::Owned(text) = text { Str::from(&*text) } else { pattern.clone() };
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
    options.require_support()?;
    match dialect::compile(call.vm, &pattern, options) {
        Ok(regex) => Ok(Some(state.patterns.borrow_mut().keep(key, regex))),
        Err(fault) => call.warning(format!("mbregex compile err: {fault}")).map(|()| None),
    }
}

struct Match<'a> {
    vm: &'a Vm,
    regex: &'a Regex,
    text: &'a str,
    captures: Captures,
}

impl<'a> Match<'a> {
    /// The first from `start` on. A search that passes PCRE2's limits finds nothing, and in most functions warns.
    fn find(call: &Call<'a>, regex: &'a Regex, text: &'a str, start: usize) -> Result<Option<Self>> {
        let (mut captures, limits) = (Captures::default(), &call.vm.state::<State>().limits);
        let Ok(subject) = regex.subject(text.as_bytes(), start) else { return Ok(None) };
        match subject.with_proof(text).find(limits, start, Start::Anything, &mut captures) {
            Ok(false) => Ok(None),
            // With `\K`, a match can claim to lie anywhere.
            Ok(true) if (start..=captures.whole().end).contains(&captures.whole().start) => {
                Ok(Some(Self { vm: call.vm, regex, text, captures }))
            }
            _ if matches!(call.builtin.name, "mb_ereg" | "mb_eregi" | "mb_ereg_match") => Ok(None),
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
    fn groups(&self, show: fn(Option<&[u8]>) -> Value) -> Array {
        let bytes = |number: usize| self.group(number).map(|group| bytes_of(self.vm, group));
        let mut groups: Array = (0..self.regex.names.len()).map(|number| show(bytes(number).as_deref())).collect();
        for name in dialect::listed_names(self.regex) {
            groups.insert(name, text_or_false(self.number_of(name).and_then(bytes).as_deref()));
        }
        groups
    }

    /// What a replacement stands for.
    fn fill(&self, template: &Str) -> Value {
        let expanded = text_of(self.vm, template).map(|template| self.expand(template.as_bytes()));
        match expanded.map(String::from_utf8) {
            Some(Ok(text)) => Value::from(&*bytes_of(self.vm, &text)),
            _ => self.expand(template)[..].into(),
        }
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

fn text_or_false(group: Option<&[u8]>) -> Value {
    group.filter(|text| !text.is_empty()).map_or(false.into(), Value::from)
}

/// Where the character after the one at `at` starts, which is past the text if `at` is its end.
fn after_character(text: &str, at: usize) -> usize {
    at + text[at..].chars().next().map_or(1, char::len_utf8)
}

#[builtin(stays_inside, returns = "string|bool")]
fn mb_regex_encoding(call: &Call, #[default(None)] encoding: Option<&[u8]>) -> Result<Value> {
    let Some(name) = encoding else { return Ok(regex_name(self::encoding(call.vm)).unwrap_or_default().into()) };
    let chosen = Encoding::find(name).filter(|own| regex_name(own).is_some() && !name.starts_with(b"byte"));
    let chosen = chosen.ok_or_else(|| call.value_error(1, bytes!["must be a valid encoding, \"", name, "\" given"]))?;
    call.vm.state::<State>().chosen.set(Some(chosen));
    Ok(true.into())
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
    let Some(text) = &text_of(call.vm, string) else { return Ok(false) };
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
    let Some(text) = &text_of(call.vm, string) else { return Ok(false) };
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
    let Some(text) = &text_of(call.vm, string) else { return Ok(Value::NULL) };
    let Some(regex) = compile(call, pattern, options)? else { return Ok(false.into()) };
    let (mut out, mut copied, mut start) = (Text::new(call.vm), 0, 0);
    while let Some(found) = Match::find(call, &regex, text, start)? {
        out.push(bytes_of(call.vm, &text[copied..found.range().start]))?;
        out.push_value(&replacement(&found)?)?;
        copied = found.range().end;
        start = if copied > start { copied } else { after_character(text, start) };
    }
    out.push(bytes_of(call.vm, &text[copied..]))?;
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
    replace(call, pattern, string, options_of(call.vm, options)?, &|found| Ok(found.fill(replacement)))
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
    replace(call, pattern, string, options, &|found| Ok(found.fill(replacement)))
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
    let Some(text) = &text_of(call.vm, string) else { return Ok(OrFalse(None)) };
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
            pieces.push(&*bytes_of(call.vm, &text[piece_start..found.range().start]));
            (piece_start, start) = (found.range().end, found.range().end);
            call.vm.poll()?;
        }
    }
    pieces.push(&*bytes_of(call.vm, &text[piece_start..]));
    Ok(OrFalse(Some(pieces)))
}
