//! Regular expressions: reading PHP's patterns, keeping them compiled, and stepping through their matches.

extension!(pcre, PCRE_MEMBERS, Extension { name: "pcre" });

pub mod cache;
pub mod engine;

pub mod matching;
pub mod replacing;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cache::Cache;
use engine::{Captures, Limits, Regex, Start, Subject};
use minivm_pcre2 as pcre;
use minivm_runtime::KeyRef;

use crate::prelude::*;
use crate::standard::string::ByteSet;

register!(Settings(&[
    Setting::new("pcre.backtrack_limit", "1000000"),
    Setting::new("pcre.jit", "1"),
    Setting::new("pcre.recursion_limit", "100000"),
]));

constants! {
    PREG_PATTERN_ORDER = 1, PREG_SET_ORDER = 2, PREG_OFFSET_CAPTURE = 256, PREG_UNMATCHED_AS_NULL = 512,
    PREG_SPLIT_NO_EMPTY = 1, PREG_SPLIT_DELIM_CAPTURE = 2, PREG_SPLIT_OFFSET_CAPTURE = 4, PREG_GREP_INVERT = 1,
    PREG_NO_ERROR = 0, PREG_INTERNAL_ERROR = 1, PREG_BACKTRACK_LIMIT_ERROR = 2, PREG_RECURSION_LIMIT_ERROR = 3,
    PREG_BAD_UTF8_ERROR = 4, PREG_BAD_UTF8_OFFSET_ERROR = 5, PREG_JIT_STACKLIMIT_ERROR = 6,
}

register!(Constants(&[
    ("PCRE_VERSION", Constant::Computed(|_| engine::version().as_str().into())),
    ("PCRE_VERSION_MAJOR", Constant::Computed(|_| version_part(0))),
    ("PCRE_VERSION_MINOR", Constant::Computed(|_| version_part(1))),
    ("PCRE_JIT_SUPPORT", Constant::Computed(|_| engine::has_jit().into())),
]));

fn version_part(index: usize) -> Value {
    ops::string_to_int(engine::version().split('.').nth(index).unwrap_or_default().as_bytes()).into()
}

/// A pattern's text, which is hashed only once however long it is.
#[derive(PartialEq, Eq)]
struct Source(Str);

impl std::hash::Hash for Source {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.0.hash_code());
    }
}

#[derive(Default)]
struct State {
    patterns: RefCell<Cache<Source>>,
    limits: Limits,
    /// The version of the settings that the limits were read from.
    settings: Cell<Option<u64>>,
    last_error: Cell<i64>,
}

/// The expression between the delimiters, and the modifiers.
fn split_pattern(pattern: &[u8]) -> Result<(&[u8], &[u8]), String> {
    let blanks = pattern.iter().take_while(|&&byte| ops::is_space(byte)).count();
    let (&opener, rest) = pattern[blanks..].split_first().ok_or("Empty regular expression")?;
    let closer = match opener {
        b'(' => b')',
        b'[' | b'{' | b'<' => opener + 2,
        _ if opener.is_ascii_alphanumeric() || matches!(opener, b'\\' | 0) => {
            return Err("Delimiter must not be alphanumeric, backslash, or NUL byte".into());
        }
        _ => opener,
    };
    let (mut depth, mut bytes) = (0, rest.iter().enumerate());
    while let Some((at, &byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            _ if byte == closer && depth == 0 => return Ok((&rest[..at], &rest[at + 1..])),
            _ if byte == closer => depth -= 1,
            _ => depth += usize::from(byte == opener),
        }
    }
    Err(format!(
        "No ending {}delimiter '{}' found",
        if opener == closer { "" } else { "matching " },
        char::from(closer)
    ))
}

fn compile(vm: &Vm, pattern: &[u8]) -> Result<Regex, String> {
    let (expression, modifiers) = split_pattern(pattern)?;
    let mut options = 0;
    for modifier in modifiers {
        options |= match modifier {
            b'i' => pcre::PCRE2_CASELESS,
            b'm' => pcre::PCRE2_MULTILINE,
            b'n' => pcre::PCRE2_NO_AUTO_CAPTURE,
            b's' => pcre::PCRE2_DOTALL,
            b'x' => pcre::PCRE2_EXTENDED,
            b'A' => pcre::PCRE2_ANCHORED,
            b'D' => pcre::PCRE2_DOLLAR_ENDONLY,
            b'J' => pcre::PCRE2_DUPNAMES,
            b'U' => pcre::PCRE2_UNGREEDY,
            b'u' => pcre::PCRE2_UTF | pcre::PCRE2_UCP | pcre::PCRE2_NEVER_BACKSLASH_C,
            b'r' | b'S' | b'X' | b' ' | b'\n' | b'\r' => 0,
            0 => return Err("NUL byte is not a valid modifier".into()),
            &other => return Err(format!("Unknown modifier '{}'", char::from(other))),
        };
    }
    let extra_options = if modifiers.contains(&b'r') { pcre::PCRE2_EXTRA_CASELESS_RESTRICT } else { 0 };
    Regex::new(expression, options, extra_options, vm.setting_is_on("pcre.jit"))
        .map_err(|fault| format!("Compilation failed: {fault}"))
}

struct Pattern {
    regex: Rc<Regex>,
    state: Rc<State>,
}

/// What is wrong with a pattern, if anything.
pub fn fault_of(vm: &Vm, pattern: &Str) -> Option<Vec<u8>> {
    let state = vm.state::<State>();
    let is_known = state.patterns.borrow().get(&Source(pattern.clone())).is_some();
    (!is_known).then(|| compile(vm, pattern).map(|regex| state.keep(pattern, regex)).err()).flatten().map(Vec::from)
}

impl Pattern {
    /// Warns and gives nothing if the pattern is malformed.
    #[inline(always)]
    fn new(call: &Call, pattern: &Str) -> Result<Option<Self>> {
        let state = call.vm.state::<State>();
        let is_current = state.settings.get() == Some(call.vm.settings_version());
        let known = state.patterns.borrow().get(&Source(pattern.clone())).filter(|_| is_current).cloned();
        let Some(regex) = known else { return Self::prepare(call, pattern, state) };
        state.last_error.set(PREG_NO_ERROR);
        Ok(Some(Self { regex, state }))
    }

    #[cold]
    fn prepare(call: &Call, pattern: &Str, state: Rc<State>) -> Result<Option<Self>> {
        let vm = call.vm;
        if state.settings.replace(Some(vm.settings_version())) != Some(vm.settings_version()) {
            let limit = |name| vm.numeric_setting(name) as u32;
            state.limits.set(limit("pcre.backtrack_limit"), limit("pcre.recursion_limit"));
        }
        let known = state.patterns.borrow().get(&Source(pattern.clone())).cloned();
        let regex = match known.ok_or(()).or_else(|()| compile(vm, pattern).map(|regex| state.keep(pattern, regex))) {
            Ok(regex) => regex,
            Err(fault) => {
                state.last_error.set(PREG_INTERNAL_ERROR);
                return call.warning(fault).map(|()| None);
            }
        };
        state.last_error.set(PREG_NO_ERROR);
        Ok(Some(Self { regex, state }))
    }

    #[inline(always)]
    fn search<'a>(&'a self, text: &'a Str, start: usize) -> Matches<'a> {
        let mut subject = self.regex.subject(text, start);
        if self.regex.is_utf8
            && let Some(proof) = text.as_utf8()
        {
            subject = subject.map(|subject| subject.with_proof(proof));
        }
        Matches {
            pattern: self,
            text,
            subject,
            start,
            rule: Start::Anything,
            captures: Captures::default(),
            has_failed: false,
        }
    }
}

impl State {
    fn keep(&self, pattern: &Str, regex: Regex) -> Rc<Regex> {
        self.patterns.borrow_mut().keep(Source(pattern.clone()), regex)
    }
}

/// The most groups of a match whose keys are kept for the next.
const MOST_LAID_OUT: usize = 24;

/// The successive matches of a pattern.
struct Matches<'a> {
    pattern: &'a Pattern,
    text: &'a Str,
    subject: Result<Subject<'a>, i32>,
    start: usize,
    rule: Start,
    captures: Captures,
    has_failed: bool,
}

impl Matches<'_> {
    /// Finds the next match. When there is none because of an error, `has_failed` says so.
    fn advance(&mut self) -> bool {
        let (Pattern { regex, state }, start) = (self.pattern, self.start);
        let subject = self.subject.as_mut().map_err(|code| *code);
        let error = match subject.and_then(|subject| subject.find(&state.limits, start, self.rule, &mut self.captures))
        {
            // With `\K`, a match can claim to lie anywhere.
            Ok(true) if (start..=self.captures.whole().end).contains(&self.captures.whole().start) => {
                self.start = self.captures.whole().end;
                // After an empty match PHP looks for a longer one at the same place, and then from the next character
                // on. For most patterns, one search does both.
                self.rule = match (self.captures.whole().is_empty(), regex.depends_on_start) {
                    (false, _) => Start::Anything,
                    (true, false) => Start::NotEmpty,
                    (true, true) => Start::NotEmptyAnchored,
                };
                return true;
            }
            Ok(false) if self.rule == Start::NotEmptyAnchored && start < self.text.len() => {
                let continues = |byte: &&u8| regex.is_utf8 && (0x80..0xc0).contains(*byte);
                self.start += 1 + self.text[start + 1..].iter().take_while(continues).count();
                self.rule = Start::Anything;
                return self.advance();
            }
            Ok(false) => return false,
            Err(pcre::PCRE2_ERROR_MATCHLIMIT) => PREG_BACKTRACK_LIMIT_ERROR,
            Err(pcre::PCRE2_ERROR_DEPTHLIMIT) => PREG_RECURSION_LIMIT_ERROR,
            Err(pcre::PCRE2_ERROR_BADUTFOFFSET) => PREG_BAD_UTF8_OFFSET_ERROR,
            Err(pcre::PCRE2_ERROR_JIT_STACKLIMIT) => PREG_JIT_STACKLIMIT_ERROR,
            Err(pcre::PCRE2_ERROR_UTF8_ERR21..=pcre::PCRE2_ERROR_UTF8_ERR1) => PREG_BAD_UTF8_ERROR,
            Ok(true) | Err(_) => PREG_INTERNAL_ERROR,
        };
        state.last_error.set(error);
        self.has_failed = true;
        false
    }

    #[inline]
    fn text_of(&self, group: usize) -> Option<&[u8]> {
        self.text.get(self.captures.get(group)?)
    }

    /// A group as `flags` ask for it.
    #[inline(always)]
    fn group(&self, group: usize, flags: i64) -> Value {
        let text = match self.text_of(group) {
            None if flags & PREG_UNMATCHED_AS_NULL != 0 => Value::NULL,
            Some(text) if text.len() == self.text.len() => self.text.clone().into(),
            text => Str::new(text.unwrap_or_default()).into(),
        };
        if flags & PREG_OFFSET_CAPTURE == 0 {
            return text;
        }
        Array::mixed([text, self.captures.get(group).map_or(-1, |range| range.start as i64).into()]).into()
    }

    /// The groups of the present match, by name and by number.
    fn groups(&self, flags: i64) -> Array {
        let names = &self.pattern.regex.names;
        let count = if flags & PREG_UNMATCHED_AS_NULL != 0 { names.len() } else { self.captures.count() };
        let named = names.iter().take(count).flatten().count();
        if named == 0 && self.captures.mark.is_none() {
            let mut groups = Array::for_list_of(Tag::String, count);
            (0..count).for_each(|number| groups.push(self.group(number, flags)));
            return groups;
        }
        let mut layouts = self.pattern.regex.layouts.borrow_mut();
        if let Some(layout) = layouts.get(count).and_then(Option::as_ref).filter(|_| self.captures.mark.is_none()) {
            // A group's name comes just before its number.
            let (mut number, mut named) = (0, None);
            return layout.with_each_value(|position| match layout.key_ref_at(position) {
                KeyRef::Str(_) => named.insert(self.group(number, flags)).clone(),
                KeyRef::Int(_) => {
                    number += 1;
                    named.take().unwrap_or_else(|| self.group(number - 1, flags))
                }
            });
        }
        let mut groups = Array::for_any_keys(count + named);
        for (number, name) in names.iter().enumerate().take(count) {
            let group = self.group(number, flags);
            // Of groups that share a name, one that took part has it.
            if let Some(name) =
                name.as_ref().filter(|name| self.captures.get(number).is_some() || !groups.contains(*name))
            {
                groups.insert(name, group.clone());
            }
            groups.push(group);
        }
        if let Some(mark) = &self.captures.mark {
            groups.insert(&Key::from("MARK"), mark.clone().into());
        } else if groups.len() == count + named && count <= MOST_LAID_OUT {
            let known = layouts.len().max(count + 1);
            layouts.resize(known, None);
            layouts[count] = Some(groups.with_each_value(|_| Value::NULL));
        }
        groups
    }
}

#[builtin(no_side_effects)]
fn preg_last_error(vm: &Vm) -> i64 {
    vm.state::<State>().last_error.get()
}

#[builtin(no_side_effects)]
fn preg_last_error_msg(vm: &Vm) -> &'static str {
    match preg_last_error(vm) {
        PREG_NO_ERROR => "No error",
        PREG_BACKTRACK_LIMIT_ERROR => "Backtrack limit exhausted",
        PREG_RECURSION_LIMIT_ERROR => "Recursion limit exhausted",
        PREG_BAD_UTF8_ERROR => "Malformed UTF-8 characters, possibly incorrectly encoded",
        PREG_BAD_UTF8_OFFSET_ERROR => "The offset did not correspond to the beginning of a valid UTF-8 code point",
        PREG_JIT_STACKLIMIT_ERROR => "JIT stack limit exhausted",
        _ => "Internal error",
    }
}

#[builtin(no_side_effects)]
fn preg_quote(vm: &Vm, str: &[u8], #[default(None)] delimiter: Option<&[u8]>) -> Result<Str> {
    let (mut text, delimiter) = (Text::with_capacity(vm, str.len())?, delimiter.and_then(<[u8]>::first));
    const SPECIAL: ByteSet = ByteSet::of(br".\+*?[^$(){}=!><|:-#]");
    for byte in str {
        match byte {
            0 => text.push(r"\000")?,
            _ if SPECIAL.contains(*byte) || delimiter == Some(byte) => text.push([b'\\', *byte])?,
            _ => text.push([*byte])?,
        }
    }
    Ok(text.string)
}
