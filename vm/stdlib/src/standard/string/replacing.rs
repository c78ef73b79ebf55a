//! Replacing parts of strings.

use std::collections::HashMap;

use minivm_runtime::value::array::SeededHasher;
use rustc_hash::FxHashSet;

use super::{ByteSet, changed, occurrences, strtolower};
use crate::prelude::*;

type Strings<'a> = OneOf<'a, { ARRAY | STRING }>;

struct Replacer<'a> {
    vm: &'a Vm,
    folds_case: bool,
    count: usize,
}

impl Replacer<'_> {
    fn replace(&mut self, subject: Str, search: &Str, replacement: &[u8]) -> Result<Str> {
        if search.is_empty() || search.len() > subject.len() {
            return Ok(subject);
        }
        let fold = |string: &Str| if self.folds_case { strtolower(string) } else { string.clone() };
        let (haystack, needle) = (fold(&subject), fold(search));
        let mut found = occurrences(&haystack, &needle).peekable();
        if found.peek().is_none() {
            return Ok(subject);
        }
        let (mut text, mut done) = (Text::with_capacity(self.vm, subject.len() + replacement.len())?, 0);
        for start in found {
            text.push(&subject[done..start])?;
            text.push(replacement)?;
            done = start + search.len();
            self.count += 1;
        }
        text.push(&subject[done..]).map(|()| text.string)
    }

    fn replace_each(&mut self, subject: &Value, search: &Value, replace: &Value) -> Result<Value> {
        let (vm, mut subject) = (self.vm, ops::to_string(self.vm, subject)?);
        let Some(searches) = search.as_array() else {
            return self.replace(subject, &ops::to_string(vm, search)?, &ops::to_string(vm, replace)?).map(Value::from);
        };
        let mut replacements = replace.as_array().map(Array::values);
        for search in searches.values() {
            if subject.is_empty() {
                break;
            }
            let replacement =
                replacements.as_mut().map_or_else(|| replace.clone(), |rest| rest.next().unwrap_or_default());
            subject = self.replace(subject, &ops::to_string(vm, &search)?, &ops::to_string(vm, &replacement)?)?;
        }
        Ok(subject.into())
    }

    fn run(
        call: &Call,
        [search, replace, subject]: [Strings; 3],
        count: Option<&Reference>,
        folds_case: bool,
    ) -> Result<Value> {
        if search.as_str().is_some() && replace.as_array().is_some() {
            return Err(call.type_error(2, "must be of type string when argument #1 ($search) is a string"));
        }
        let mut replacer = Replacer { vm: call.vm, folds_case, count: 0 };
        let mut replace = |subject: &Value| replacer.replace_each(subject, &search, &replace);
        let result = match subject.as_array() {
            Some(all) => {
                all.iter().map(|(key, subject)| Ok((key, replace(&subject)?))).collect::<Result<Array>>()?.into()
            }
            None => replace(&subject)?,
        };
        if let Some(count) = count {
            call.vm.assign_reference(count, replacer.count.into())?;
        }
        Ok(result)
    }
}

#[builtin(stays_inside, returns = "array|string")]
fn str_replace(
    call: &Call,
    search: Strings,
    replace: Strings,
    subject: Strings,
    #[optional("null")] count: Option<&Reference>,
) -> Result<Value> {
    Replacer::run(call, [search, replace, subject], count, false)
}

#[builtin(stays_inside, returns = "array|string")]
fn str_ireplace(
    call: &Call,
    search: Strings,
    replace: Strings,
    subject: Strings,
    #[optional("null")] count: Option<&Reference>,
) -> Result<Value> {
    Replacer::run(call, [search, replace, subject], count, true)
}

#[builtin(no_side_effects)]
fn strtr(call: &Call, string: &Str, from: Strings, #[default(None)] to: Option<&[u8]>) -> Result<Str> {
    if to.is_none() && call.arguments.len() == 3 && from.as_str().is_some() {
        call.deprecated("Passing null to parameter #3 ($to) of type ?string is deprecated")?;
    }
    match (from.view(), to.or((call.arguments.len() == 3).then_some(b""))) {
        (View::String(from), Some(to)) => {
            let mut table: [u8; 256] = std::array::from_fn(|byte| byte as u8);
            from.iter().zip(to).for_each(|(&from, &to)| table[usize::from(from)] = to);
            Ok(changed(string, |bytes| bytes.iter_mut().for_each(|byte| *byte = table[usize::from(*byte)])))
        }
        (View::Array(_), None) if string.is_empty() => Ok(Str::empty()),
        (View::Array(pairs), None) => translate(call, string, pairs),
        (_, None) => Err(call.wrong_type(2, "array", &from)),
        (_, Some(_)) => Err(call.wrong_type(2, "string", &from)),
    }
}

/// Replaces the longest key that matches at each place.
fn translate(call: &Call, string: &[u8], pairs: &Array) -> Result<Str> {
    let (mut table, mut firsts, mut lengths) =
        (HashMap::with_hasher(SeededHasher::default()), ByteSet::of(b""), FxHashSet::default());
    table.reserve(pairs.len());
    for (key, replacement) in pairs.iter() {
        let key = ops::to_string(call.vm, &key.into())?;
        match key.first() {
            None => call.warning("Ignoring replacement of empty string")?,
            Some(&first) => {
                firsts.insert(first);
                lengths.insert(key.len());
                table.insert(key, replacement);
            }
        }
    }
    let mut lengths = Vec::from_iter(lengths);
    lengths.sort_unstable();
    let (mut text, mut done, mut at) = (Text::with_capacity(call.vm, string.len())?, 0, firsts.run(string, false));
    while at < string.len() {
        match lengths.iter().rev().find_map(|&len| table.get_key_value(string.get(at..at + len)?)) {
            Some((key, replacement)) => {
                text.push(&string[done..at])?;
                text.push_value(replacement)?;
                at += key.len();
                done = at;
            }
            None => at += 1,
        }
        at += firsts.run(&string[at..], false);
    }
    text.push(&string[done..]).map(|()| text.string)
}

/// An argument's value for each subject in turn: the elements of an array, or else always the same.
fn per_subject(argument: &Value) -> impl FnMut() -> Option<Value> {
    let mut elements = argument.as_array().map(Array::values);
    move || elements.as_mut().map_or_else(|| Some(argument.clone()).filter(|value| !value.is_null()), Iterator::next)
}

#[builtin(no_side_effects, returns = "array|string")]
fn substr_replace(
    call: &Call,
    string: Strings,
    replace: Strings,
    offset: OneOf<{ ARRAY | INT }>,
    #[default(None)] length: Option<OneOf<{ ARRAY | INT }>>,
) -> Result<Value> {
    let (vm, length) = (call.vm, length.map_or(Value::NULL, |length| length.0.clone()));
    let (mut next_offset, mut next_length, mut next_replacement) =
        (per_subject(&offset), per_subject(&length), per_subject(&replace));
    let mut splice = |subject: &Value| -> Result<Value> {
        let subject = ops::to_string(vm, subject)?;
        let offset = ops::to_int(vm, &next_offset().unwrap_or_default())?;
        let range = span(subject.len(), offset, next_length().map(|length| ops::to_int(vm, &length)).transpose()?);
        let replacement = ops::to_string(vm, &next_replacement().unwrap_or_default())?;
        vm.reserve(subject.len() - range.len() + replacement.len())?;
        Ok(Str::concat(&[&subject[..range.start], &replacement, &subject[range.end..]]).into())
    };
    let single = "cannot be an array when working on a single string";
    match string.as_array() {
        Some(all) => {
            all.iter().map(|(key, subject)| Ok((key, splice(&subject)?))).collect::<Result<Array>>().map(Value::from)
        }
        None if offset.as_array().is_some() => Err(call.type_error(3, single)),
        None if length.as_array().is_some() => Err(call.type_error(4, single)),
        None => splice(&string),
    }
}
