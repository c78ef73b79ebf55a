//! Replacing matches, by a template or by a callback.

use std::borrow::Cow;

use super::*;

type Strings<'a> = OneOf<'a, { ARRAY | STRING }>;

/// The group that `\1`, `$1` or `${1}` at the start of `template` names, and what follows it.
fn group_reference(template: &[u8]) -> Option<(usize, &[u8])> {
    let (rest, has_braces) = match template {
        [b'$', b'{', rest @ ..] => (rest, true),
        _ => (&template[1..], false),
    };
    let (group, rest) = match rest {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => ((tens - b'0') * 10 + (ones - b'0'), rest),
        [ones @ b'0'..=b'9', rest @ ..] => (ones - b'0', rest),
        _ => return None,
    };
    Some((group.into(), if has_braces { rest.strip_prefix(b"}")? } else { rest }))
}

fn expand(text: &mut Text, mut template: &[u8], search: &Matches) -> Result<()> {
    while let Some(at) = template.iter().position(|byte| matches!(byte, b'\\' | b'$')) {
        text.push(&template[..at])?;
        let part;
        (part, template) = match (&template[at..], group_reference(&template[at..])) {
            (_, Some((group, rest))) => (search.text_of(group).unwrap_or_default(), rest),
            (escape @ [b'\\', b'\\' | b'$', ..], _) => escape[1..].split_at(1),
            (plain, _) => plain.split_at(1),
        };
        text.push(part)?;
    }
    text.push(template)
}

struct Replacer<'a> {
    call: &'a Call<'a>,
    limit: i64,
    count: i64,
    /// Whether a subject with no match is left out.
    filters: bool,
}

/// Appends the replacement for a match of the pattern with this index.
type Substitute<'a> = &'a dyn Fn(&mut Text, usize, &Matches) -> Result<()>;

impl<'a> Replacer<'a> {
    fn new(call: &'a Call<'a>, limit: i64) -> Self {
        Self { call, limit, count: 0, filters: false }
    }

    /// Applies the patterns in turn. Gives nothing if one fails.
    fn in_string(&mut self, patterns: &[Str], mut subject: Str, substitute: Substitute) -> Result<Option<Str>> {
        let earlier = self.count;
        for (index, pattern) in patterns.iter().enumerate() {
            let Some(pattern) = Pattern::new(self.call, pattern)? else { return Ok(None) };
            let (mut search, mut replaced, mut done, mut count) = (pattern.search(&subject, 0), None, 0, 0);
            while count != self.limit && search.advance() {
                let text = match &mut replaced {
                    Some(text) => text,
                    none => none.insert(Text::with_capacity(self.call.vm, subject.len() + 24)?),
                };
                self.call.vm.poll()?;
                text.push(&subject[done..search.captures.whole().start])?;
                substitute(text, index, &search)?;
                (done, count) = (search.captures.whole().end, count + 1);
            }
            self.count += count;
            if search.has_failed {
                return Ok(None);
            } else if let Some(mut text) = replaced {
                text.push(&subject[done..])?;
                subject = text.finish();
            }
        }
        Ok((!self.filters || self.count > earlier).then_some(subject))
    }

    fn in_each(&mut self, patterns: &[Str], subject: &Value, substitute: Substitute) -> Result<Value> {
        let vm = self.call.vm;
        let Some(subjects) = subject.as_array() else {
            return Ok(self
                .in_string(patterns, ops::to_string(vm, subject)?, substitute)?
                .map_or(Value::NULL, Value::from));
        };
        let mut results = Array::new();
        for (key, subject) in subjects.iter() {
            if let Some(result) = self.in_string(patterns, ops::to_string(vm, &subject)?, substitute)? {
                results.insert(&key, result.into());
            }
        }
        Ok(results.into())
    }

    fn by_templates(&mut self, pattern: &Value, replacement: &Value, subject: &Value) -> Result<Value> {
        if replacement.as_array().is_some() && pattern.as_array().is_none() {
            let complaint = "must be of type array when argument #2 ($replacement) is an array, string given";
            return Err(self.call.type_error(1, complaint));
        }
        let (patterns, templates) = (strings(self.call.vm, pattern)?, strings(self.call.vm, replacement)?);
        self.in_each(&patterns, subject, &|text, index, search| {
            replacement.as_str().or(templates.get(index)).map_or(Ok(()), |template| expand(text, template, search))
        })
    }

    fn by_callback(&mut self, pattern: &Value, callback: &Callable, subject: &Value, flags: i64) -> Result<Value> {
        self.in_each(&strings(self.call.vm, pattern)?, subject, &|text, _, search| {
            text.push_value(&callback.call([search.groups(flags).into()])?.into_dereferenced())
        })
    }

    fn finish(&self, count: Output, result: Value) -> Result<Value> {
        count.map(|count| self.call.vm.assign_reference(count, self.count.into())).transpose().map(|_| result)
    }
}

fn strings<'a>(vm: &Vm, value: &'a Value) -> Result<Cow<'a, [Str]>> {
    match (value.as_str(), value.as_array()) {
        (Some(string), _) => Ok(std::slice::from_ref(string).into()),
        (_, Some(array)) => array.values().map(|value| ops::to_string(vm, &value)).collect(),
        _ => Ok(vec![ops::to_string(vm, value)?].into()),
    }
}

macro_rules! template_replacers {
    ($($name:ident: $filters:literal,)*) => {
        $(
            #[builtin(effects_last, returns = "array|string|null")]
            fn $name(
                call: &Call,
                pattern: Strings,
                replacement: Strings,
                subject: Strings,
                #[default(-1)] limit: i64,
                #[default(None)] count: Output,
            ) -> Result<Value> {
                let mut replacer = Replacer { filters: $filters, ..Replacer::new(call, limit) };
                let result = replacer.by_templates(&pattern, &replacement, &subject)?;
                replacer.finish(count, result)
            }
        )*
    };
}

template_replacers! {
    preg_replace: false,
    preg_filter: true,
}

#[builtin(stays_inside, returns = "array|string|null")]
fn preg_replace_callback(
    call: &Call,
    pattern: Strings,
    callback: Callable,
    subject: Strings,
    #[default(-1)] limit: i64,
    #[default(None)] count: Output,
    #[default(0)] flags: i64,
) -> Result<Value> {
    let mut replacer = Replacer::new(call, limit);
    let result = replacer.by_callback(&pattern, &callback, &subject, flags)?;
    replacer.finish(count, result)
}

#[builtin(stays_inside, returns = "array|string|null")]
fn preg_replace_callback_array(
    call: &Call,
    pattern: &Array,
    subject: Strings,
    #[default(-1)] limit: i64,
    #[default(None)] count: Output,
    #[default(0)] flags: i64,
) -> Result<Value> {
    let (mut replacer, mut subject) = (Replacer::new(call, limit), subject.0.clone());
    for (pattern, callback) in pattern.iter() {
        if matches!(pattern, Key::Int(_)) {
            return Err(call.type_error(1, "must contain only string patterns as keys"));
        }
        let callback =
            call.vm.callable(&callback).map_err(|_| call.type_error(1, "must contain only valid callbacks"))?;
        subject = replacer.by_callback(&pattern.into(), &callback, &subject, flags)?;
        if subject.is_null() {
            return Ok(subject);
        }
    }
    replacer.finish(count, subject)
}
