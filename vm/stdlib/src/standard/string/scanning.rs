//! Reading fields from a line: `sscanf`.

use super::ByteSet;
use crate::prelude::*;
use crate::standard::math::base::without_prefix;

enum Directive {
    Space,
    Literal(u8),
    Field {
        letter: u8,
        width: usize,
        /// The bytes that `%[...]` accepts.
        set: Option<Box<ByteSet>>,
        /// Where the value goes, unless `*` discards it.
        target: Option<usize>,
    },
}

fn take_while<'a>(text: &mut &'a [u8], most: usize, test: impl Fn(u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take(most).take_while(|&&byte| test(byte)).count());
    taken
}

fn take_one(text: &mut &[u8], choices: &[u8]) -> bool {
    !take_while(text, 1, |byte| choices.contains(&byte)).is_empty()
}

fn take_number(text: &mut &[u8]) -> usize {
    ops::string_to_int(take_while(text, usize::MAX, |byte| byte.is_ascii_digit())) as usize
}

/// Reads what follows `%[`.
fn take_set(format: &mut &[u8]) -> Result<ByteSet> {
    let is_negated = take_one(format, b"^");
    let end = format
        .iter()
        .skip(1)
        .position(|&byte| byte == b']')
        .ok_or_else(|| Throw::value_error("Unmatched [ in format string"))?;
    let (mut members, mut set) = (&format[..=end], [is_negated; 256]);
    *format = &format[end + 2..];
    while let [first, rest @ ..] = members {
        let last;
        (last, members) = if let [b'-', last, rest @ ..] = rest { (last, rest) } else { (first, rest) };
        set[usize::from(*first.min(last))..=usize::from(*first.max(last))].fill(!is_negated);
    }
    Ok(ByteSet(set))
}

/// The directives, and the number of values that they give.
fn parse_format(mut format: &[u8], variables: usize) -> Result<(Vec<Directive>, usize)> {
    const MAX_POSITION: usize = 255;
    let (mut directives, mut targets, mut uses_positions) = (Vec::new(), Vec::new(), None);
    while let Some(&byte) = format.split_off_first() {
        if byte != b'%' || take_one(&mut format, b"%") {
            directives.push(if ops::is_space(byte) { Directive::Space } else { Directive::Literal(byte) });
            continue;
        }
        let (is_kept, mut width) = (!take_one(&mut format, b"*"), take_number(&mut format));
        let position =
            (is_kept && take_one(&mut format, b"$")).then(|| std::mem::replace(&mut width, take_number(&mut format)));
        if is_kept && *uses_positions.get_or_insert(position.is_some()) != position.is_some() {
            return Err(Throw::value_error(r#"cannot mix "%" and "%n$" conversion specifiers"#));
        } else if position
            .is_some_and(|number| number == 0 || number > if variables > 0 { variables } else { MAX_POSITION })
        {
            return Err(Throw::value_error(r#""%n$" argument index out of range"#));
        } else if is_kept && position.is_none() && variables > 0 && targets.len() == variables {
            return Err(Throw::value_error("Different numbers of variable names and field specifiers"));
        }
        take_one(&mut format, b"lLh");
        let letter = format.split_off_first().copied().unwrap_or(0);
        if !b"ndDioxXufeEgsc[".contains(&letter) {
            return Err(Throw::value_error(bytes![
                "Bad scan conversion character \"",
                if letter == 0 { vec![] } else { vec![letter, b'"'] }
            ]));
        }
        let set = (letter == b'[').then(|| take_set(&mut format).map(Box::new)).transpose()?;
        let target = is_kept.then(|| position.map_or(targets.len(), |number| number - 1));
        targets.extend(target);
        directives.push(Directive::Field { letter, width, set, target });
    }
    targets.sort_unstable();
    if targets.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Throw::value_error(r#"Variable is assigned by multiple "%n$" conversion specifiers"#));
    } else if targets.len() < variables {
        return Err(Throw::value_error("Variable is not assigned by any conversion specifiers"));
    }
    Ok((directives, targets.last().map_or(0, |last| last + 1)))
}

fn scan_integer(text: &mut &[u8], letter: u8) -> Option<Value> {
    let is_negative = text.starts_with(b"-");
    take_one(text, b"+-");
    let has_prefix = matches!(text, [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit());
    let base = match letter {
        b'x' | b'X' => 16,
        b'i' if has_prefix => 16,
        b'i' if text.starts_with(b"0") => 8,
        b'o' => 8,
        _ => 10,
    };
    if has_prefix {
        *text = without_prefix(text, base);
    }
    let digits = str::from_utf8(take_while(text, usize::MAX, |byte| char::from(byte).is_digit(base)))
        .ok()
        .filter(|digits| !digits.is_empty())?;
    let magnitude = i128::from(u64::from_str_radix(digits, base).unwrap_or(u64::MAX));
    let number = if is_negative { -magnitude } else { magnitude };
    Some(match letter {
        b'u' if (number as i64) < 0 => (number as u64).to_string().as_str().into(),
        b'u' => (number as i64).into(),
        _ => (number.clamp(i64::MIN.into(), i64::MAX.into()) as i64).into(),
    })
}

fn scan_float(text: &mut &[u8]) -> Option<Value> {
    let (start, digits) = (*text, |text: &mut &[u8]| take_while(text, usize::MAX, |byte| byte.is_ascii_digit()).len());
    take_one(text, b"+-");
    if digits(text) + if take_one(text, b".") { digits(text) } else { 0 } == 0 {
        return None;
    }
    if let [b'e' | b'E', b'0'..=b'9', rest @ ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', rest @ ..] = text {
        *text = rest;
        digits(text);
    }
    Some(ops::string_to_float(&start[..start.len() - text.len()]).into())
}

#[builtin(stays_inside, returns = "array|int|null")]
pub fn sscanf(
    vm: &Vm,
    string: &[u8],
    format: &[u8],
    #[prefer_reference]
    #[declared("mixed")]
    vars: &[Value],
) -> Result<Value> {
    let [string, format] = [string, format].map(|text| super::url::cut(text, 0).0);
    let (directives, count) = parse_format(format, vars.len())?;
    let (mut values, mut rest, mut converted, mut ran_out) = (vec![Value::NULL; count], string, 0usize, false);
    for directive in directives {
        if matches!(directive, Directive::Space)
            || matches!(directive, Directive::Field { letter, .. } if !b"nc[".contains(&letter))
        {
            take_while(&mut rest, usize::MAX, ops::is_space);
        }
        let (value, target) = match directive {
            Directive::Space => continue,
            Directive::Field { letter: b'n', target, .. } => ((string.len() - rest.len()).into(), target),
            _ if rest.is_empty() => {
                ran_out = true;
                break;
            }
            Directive::Literal(byte) if take_one(&mut rest, &[byte]) => continue,
            Directive::Literal(_) => break,
            Directive::Field { letter, width, set, target } => {
                let len = rest.len().min(if width > 0 {
                    width
                } else if letter == b'c' {
                    1
                } else {
                    usize::MAX
                });
                let mut field = &rest[..len];
                let value = match letter {
                    b's' | b'c' => Some(take_while(&mut field, len, |byte| !ops::is_space(byte)).into()),
                    b'[' => {
                        Some(take_while(&mut field, len, |byte| set.as_ref().is_some_and(|set| set.contains(byte))))
                            .filter(|run| !run.is_empty())
                            .map(Value::from)
                    }
                    b'f' | b'e' | b'E' | b'g' => scan_float(&mut field),
                    _ => scan_integer(&mut field, letter),
                };
                rest = &rest[len - field.len()..];
                ran_out = value.is_none() && rest.is_empty();
                let Some(value) = value else { break };
                (value, target)
            }
        };
        converted += 1;
        if let Some(target) = target {
            if let Some(variable) = vars.get(target).and_then(Value::as_reference) {
                vm.assign_reference(variable, value.clone())?;
            }
            values[target] = value;
        }
    }
    Ok(match (ran_out && converted == 0, vars.is_empty()) {
        (true, true) => Value::NULL,
        (true, false) => (-1i64).into(),
        (false, true) => Array::from_iter(values).into(),
        (false, false) => converted.into(),
    })
}
