//! Ordering strings, and measuring how alike they are.

use super::url::cut;
use crate::core::strings::{prefix, strcasecmp, strcmp};
use crate::prelude::*;

pub fn compare_folded(left: &[u8], right: &[u8]) -> Ordering {
    strcasecmp(left, right).cmp(&0)
}

#[builtin(no_side_effects)]
fn strcoll(string1: &[u8], string2: &[u8]) -> i64 {
    let mut pairs = string1.iter().chain(&[0]).zip(string2.iter().chain(&[0]));
    pairs
        .find(|&(left, right)| left != right || *left == 0)
        .map_or(0, |(&left, &right)| i64::from(left) - i64::from(right))
}

#[builtin(no_side_effects)]
fn substr_compare(
    call: &Call,
    haystack: &[u8],
    needle: &[u8],
    offset: i64,
    #[default(None)] length: Option<i64>,
    #[default(false)] case_insensitive: bool,
) -> Result<i64> {
    let length = length.unwrap_or(i64::MAX);
    call.require(length >= 0, 4, NOT_NEGATIVE)?;
    call.require(length == 0 || offset <= haystack.len() as i64, 3, "must be contained in argument #1 ($haystack)")?;
    let (left, right) = (&haystack[span(haystack.len(), offset, Some(length))], prefix(needle, length));
    Ok(if case_insensitive { strcasecmp(left, right) } else { strcmp(left, right) })
}

fn skip_while(text: &[u8], test: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|&&byte| test(byte)).count()..]
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Orders runs of digits by their value, so that `a2` comes before `a10`.
pub fn compare_naturally<'a>(mut left: &'a [u8], mut right: &'a [u8], folds_case: bool) -> Ordering {
    if left.is_empty() || right.is_empty() {
        return left.len().cmp(&right.len());
    }
    for side in [&mut left, &mut right] {
        while let [b'0', b'0'..=b'9', ..] = side {
            *side = &side[1..];
        }
    }
    // Letters that are the same on both sides decide nothing.
    while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right)
        && a == b
        && *a > b'9'
        && !after_a.is_empty()
        && !after_b.is_empty()
    {
        (left, right) = (after_a, after_b);
    }
    let first = |text: &[u8]| text.first().map_or(0, |byte| if folds_case { byte.to_ascii_uppercase() } else { *byte });
    loop {
        (left, right) = (skip_while(left, ops::is_space), skip_while(right, ops::is_space));
        if first(left).is_ascii_digit() && first(right).is_ascii_digit() {
            let (left_digits, right_digits);
            ((left_digits, left), (right_digits, right)) = (split_digits(left), split_digits(right));
            // A run that starts with a zero is taken for a fraction.
            let is_fraction = left_digits[0] == b'0' || right_digits[0] == b'0';
            let by_length = if is_fraction { Ordering::Equal } else { left_digits.len().cmp(&right_digits.len()) };
            let order = by_length.then_with(|| left_digits.iter().cmp(right_digits));
            if order.is_ne() || left.is_empty() || right.is_empty() {
                return order.then(left.len().cmp(&right.len()));
            }
        }
        let order = first(left).cmp(&first(right));
        (left, right) = (left.get(1..).unwrap_or_default(), right.get(1..).unwrap_or_default());
        if order.is_ne() || left.is_empty() || right.is_empty() {
            return order.then(left.len().cmp(&right.len()));
        }
    }
}

#[builtin(no_side_effects)]
fn strnatcmp(string1: &[u8], string2: &[u8]) -> Ordering {
    compare_naturally(string1, string2, false)
}

#[builtin(no_side_effects)]
fn strnatcasecmp(string1: &[u8], string2: &[u8]) -> Ordering {
    compare_naturally(string1, string2, true)
}

/// A version with one dot between its runs of digits and of letters. Its first byte stays, whatever it is.
fn dotted_version(version: &[u8]) -> Vec<u8> {
    if version.starts_with(b"#") {
        return version.to_vec();
    }
    let mut dotted = version[..version.len().min(1)].to_vec();
    for (&previous, &byte) in version.iter().zip(version.iter().skip(1)) {
        let starts_run = previous != b'.' && previous.is_ascii_digit() != byte.is_ascii_digit();
        let is_kept = byte.is_ascii_alphanumeric() || (starts_run && !b".-_+".contains(&byte));
        if (starts_run || !is_kept) && !dotted.ends_with(b".") {
            dotted.push(b'.');
        }
        dotted.extend(is_kept.then_some(byte));
    }
    dotted.pop_if(|last| *last == b'.');
    dotted
}

/// The stage of release that a part of a version names, where a number is at stage zero.
fn version_stage(part: &[u8]) -> i8 {
    const STAGES: [(&str, i8); 7] = [("dev", -4), ("a", -3), ("b", -2), ("RC", -1), ("rc", -1), ("#", 0), ("p", 1)];
    let named = STAGES.iter().find(|(name, _)| part.starts_with(name.as_bytes()));
    named.map_or(if is_version_number(part) { 0 } else { -5 }, |&(_, stage)| stage)
}

fn is_version_number(part: &[u8]) -> bool {
    part.first().is_some_and(u8::is_ascii_digit)
}

/// How a version that goes on with `rest` compares to one that has ended.
fn compare_to_ended(rest: &[u8]) -> Ordering {
    let order = |part| if is_version_number(part) { Ordering::Greater } else { version_stage(part).cmp(&0) };
    rest.split(|&byte| byte == b'.').map(order).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn compare_versions(left: &[u8], right: &[u8]) -> Ordering {
    if left.is_empty() || right.is_empty() {
        return left.len().cmp(&right.len());
    }
    let (left, right) = (dotted_version(left), dotted_version(right));
    let mut rests = (Some(&left[..]), Some(&right[..]));
    while let (Some(left @ [_, ..]), Some(right @ [_, ..])) = rests {
        let ((left, left_rest), (right, right_rest)) = (cut(left, b'.'), cut(right, b'.'));
        let order = match is_version_number(left) && is_version_number(right) {
            true => ops::string_to_int(left).cmp(&ops::string_to_int(right)),
            false => version_stage(left).cmp(&version_stage(right)),
        };
        if order.is_ne() {
            return order;
        }
        rests = (left_rest, right_rest);
    }
    match rests {
        (Some(left), _) => compare_to_ended(left),
        (None, Some(right)) => compare_to_ended(right).reverse(),
        (None, None) => Ordering::Equal,
    }
}

#[builtin(no_side_effects, returns = "int|bool")]
fn version_compare(
    call: &Call,
    version1: &[u8],
    version2: &[u8],
    #[default(None)] operator: Option<&[u8]>,
) -> Result<Value> {
    let order = compare_versions(version1, version2);
    Ok(Value::from(match operator {
        None => return Ok((order as i64).into()),
        Some(b"<" | b"lt") => order.is_lt(),
        Some(b"<=" | b"le") => order.is_le(),
        Some(b">" | b"gt") => order.is_gt(),
        Some(b">=" | b"ge") => order.is_ge(),
        Some(b"=" | b"==" | b"eq") => order.is_eq(),
        Some(b"!=" | b"<>" | b"ne") => order.is_ne(),
        Some(_) => return Err(call.value_error(3, "must be a valid comparison operator")),
    }))
}

#[builtin(no_side_effects)]
fn levenshtein(
    vm: &Vm,
    string1: &[u8],
    string2: &[u8],
    #[default(1)] insertion_cost: i64,
    #[default(1)] replacement_cost: i64,
    #[default(1)] deletion_cost: i64,
) -> Result<i64> {
    vm.reserve(string2.len() * size_of::<i64>())?;
    let mut row: Vec<i64> = (0..=string2.len() as i64).map(|count| count.wrapping_mul(insertion_cost)).collect();
    for left in string1 {
        vm.poll()?;
        let (mut diagonal, mut cost) = (row[0], row[0].wrapping_add(deletion_cost));
        row[0] = cost;
        for (cell, right) in row[1..].iter_mut().zip(string2) {
            let replaced = diagonal.wrapping_add(if left == right { 0 } else { replacement_cost });
            cost = replaced.min(cell.wrapping_add(deletion_cost)).min(cost.wrapping_add(insertion_cost));
            diagonal = std::mem::replace(cell, cost);
        }
    }
    Ok(row[string2.len()])
}

/// Counts the longest common run, then does the same on either side of it.
#[builtin(stays_inside)]
fn similar_text(
    vm: &Vm,
    string1: &[u8],
    string2: &[u8],
    #[optional("null")] percent: Option<&Reference>,
) -> Result<usize> {
    let (mut pending, mut common) = (vec![(string1, string2)], 0);
    while let Some((left, right)) = pending.pop() {
        let (mut longest, mut starts) = (0, (0, 0));
        for start in 0..left.len() {
            vm.poll()?;
            for other in 0..right.len() {
                if (left.len() - start).min(right.len() - other) <= longest {
                    break;
                }
                let run = left[start..].iter().zip(&right[other..]).take_while(|(a, b)| a == b).count();
                if run > longest {
                    (longest, starts) = (run, (start, other));
                }
            }
        }
        if longest > 0 {
            common += longest;
            pending.push((&left[..starts.0], &right[..starts.1]));
            pending.push((&left[starts.0 + longest..], &right[starts.1 + longest..]));
        }
    }
    let share = common as f64 * 200.0 / (string1.len() + string2.len()).max(1) as f64;
    if let Some(percent) = percent {
        vm.assign_reference(percent, share.into())?;
    }
    Ok(common)
}

#[builtin(no_side_effects)]
fn soundex(string: &[u8]) -> Vec<u8> {
    /// A letter with the code `0` only separates equal codes.
    const CODES: &[u8; 26] = b"01230120022455012623010202";
    let (mut key, mut previous) = (Vec::new(), 0);
    for letter in string.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_uppercase) {
        let code = CODES[usize::from(letter - b'A')];
        match code {
            _ if key.is_empty() => key.push(letter),

            b'1'.. if code != previous => key.push(code),
            _ => {}
        }
        previous = code;
        if key.len() == 4 {
            break;
        }
    }
    key.resize(4, b'0');
    key
}
