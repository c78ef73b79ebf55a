//! Replacing parts of strings.

use super::translating::translate;
use super::{changed, find, occurrences, strtolower};
use crate::prelude::*;

type Strings<'a> = OneOf<'a, { ARRAY | STRING }>;

struct Replacer<'a> {
    vm: &'a Vm,
    folds_case: bool,
    count: usize,
}

impl Replacer<'_> {
    #[inline]
    fn replace(&mut self, subject: Str, search: &Str, replacement: &[u8]) -> Result<Str> {
        if search.is_empty() || search.len() > subject.len() {
            return Ok(subject);
        }
        let folded = self.folds_case.then(|| (strtolower(&subject), strtolower(search)));
        let (haystack, needle) = folded.as_ref().map_or((&subject, search), |(haystack, needle)| (haystack, needle));
        match find(haystack, needle) {
            Some(first) => self.replace_from(first, &subject, [haystack, needle], replacement),
            None => Ok(subject),
        }
    }

    fn replace_from(
        &mut self,
        first: usize,
        subject: &Str,
        [haystack, search]: [&Str; 2],
        replacement: &[u8],
    ) -> Result<Str> {
        if let (&[from], &[to], false) = (&**search, replacement, self.folds_case) {
            self.count += subject[first..].iter().filter(|&&byte| byte == from).count();
            let swap = |byte: &mut u8| *byte = if *byte == from { to } else { *byte };
            return Ok(changed(subject, |bytes| bytes[first..].iter_mut().for_each(swap)));
        }
        let growth = replacement.len().saturating_sub(search.len());
        let room = subject.len() + growth.max((8 * growth).min(subject.len()));
        let (mut text, mut done, after) = (Text::with_capacity(self.vm, room)?, 0, first + search.len());
        let found = [first].into_iter().chain(occurrences(&haystack[after..], search).map(|at| after + at));
        for start in found {
            text.push(&subject[done..start])?;
            text.push(replacement)?;
            done = start + search.len();
            self.count += 1;
        }
        text.push(&subject[done..]).map(|()| text.finish())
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

    #[inline]
    fn run(
        call: &Call,
        [search, replace, subject]: [Strings; 3],
        count: Option<&Reference>,
        folds_case: bool,
    ) -> Result<Value> {
        if let (Some(search), Some(replace), Some(subject), None) =
            (search.as_str(), replace.as_str(), subject.as_str(), count)
        {
            return Replacer { vm: call.vm, folds_case, count: 0 }
                .replace(subject.clone(), search, replace)
                .map(Value::from);
        }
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

#[builtin(effects_last, returns = "array|string")]
fn str_replace(
    call: &Call,
    search: Strings,
    replace: Strings,
    subject: Strings,
    #[optional("null")] count: Option<&Reference>,
) -> Result<Value> {
    Replacer::run(call, [search, replace, subject], count, false)
}

#[builtin(effects_last, returns = "array|string")]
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
            if let ([from], [to, ..]) = (&**from, to) {
                return Ok(changed(string, |bytes| {
                    bytes.iter_mut().for_each(|own| *own = if own == from { *to } else { *own })
                }));
            }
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
    if let (Some(string), Some(replace), Some(offset)) = (string.as_str(), replace.as_str(), offset.as_int())
        && length.is_none_or(|length| length.as_int().is_some())
    {
        let range = span(string.len(), offset, length.and_then(|length| length.as_int()));
        call.vm.reserve(string.len() - range.len() + replace.len())?;
        return Ok(Str::concat(&[&string[..range.start], replace, &string[range.end..]]).into());
    }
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
