//! Finding matches, and splitting and filtering by them.

use super::*;

/// Checks the arguments that `preg_match` and `preg_match_all` share, and returns the pattern and where to start.
#[inline(always)]
fn prepare(call: &Call, pattern: &Str, subject: &Str, offset: i64) -> Result<Option<(Pattern, usize)>> {
    let Some(pattern) = Pattern::new(call, pattern)? else { return Ok(None) };
    call.require(offset != i64::MIN, 5, "must be greater than -9223372036854775808")?;
    Ok(Some((pattern, if offset < 0 { (subject.len() as i64 + offset).max(0) } else { offset } as usize)))
}

const BAD_FLAGS: &str = "must be a PREG_* constant";

#[builtin(effects_last)]
pub fn preg_match(
    call: &Call,
    pattern: &Str,
    subject: &Str,
    #[default(None)] matches: Output,
    #[default(0)] flags: i64,
    #[default(0)] offset: i64,
) -> Result<OrFalse<i64>> {
    let Some((pattern, start)) = prepare(call, pattern, subject, offset)? else { return Ok(OrFalse(None)) };
    call.require(flags & 0xff == 0, 4, BAD_FLAGS)?;
    let mut search = pattern.search(subject, start);
    let is_found = search.advance();
    if let Some(variable) = matches {
        call.vm.assign_reference(variable, if is_found { search.groups(flags) } else { Array::new() }.into())?;
    }
    Ok(OrFalse((!search.has_failed).then_some(is_found.into())))
}

#[builtin(effects_last)]
fn preg_match_all(
    call: &Call,
    pattern: &Str,
    subject: &Str,
    #[default(None)] matches: Output,
    #[default(0)] flags: i64,
    #[default(0)] offset: i64,
) -> Result<OrFalse<i64>> {
    let Some((pattern, start)) = prepare(call, pattern, subject, offset)? else { return Ok(OrFalse(None)) };
    call.require(flags & 0xff <= PREG_SET_ORDER, 4, BAD_FLAGS)?;
    let names = if flags & PREG_SET_ORDER == 0 && start <= subject.len() { &pattern.regex.names[..] } else { &[] };
    let (mut result, mut columns, mut marks) = (Array::new(), vec![Array::new(); names.len()], Array::new());
    let (mut search, mut count) = (pattern.search(subject, start), 0);
    while search.advance() {
        call.vm.poll()?;
        if matches.is_some() && flags & PREG_SET_ORDER != 0 {
            result.push(search.groups(flags));
        } else if matches.is_some() {
            columns.iter_mut().enumerate().for_each(|(group, column)| column.push(search.group(group, flags)));
            search.captures.mark.take().into_iter().for_each(|mark| marks.insert(count, mark.into()));
        }
        count += 1;
    }
    for (name, column) in names.iter().zip(columns) {
        name.iter().for_each(|name| result.insert(name, column.clone().into()));
        result.push(column);
    }
    if !marks.is_empty() {
        result.insert(&Key::from("MARK"), marks.into());
    }
    if let Some(variable) = matches {
        call.vm.assign_reference(variable, result.into())?;
    }
    Ok(OrFalse((!search.has_failed).then_some(count)))
}

#[builtin(effects_last)]
fn preg_split(
    call: &Call,
    pattern: &Str,
    subject: &Str,
    #[default(-1)] limit: i64,
    #[default(0)] flags: i64,
) -> Result<OrFalse<Array>> {
    let Some(pattern) = Pattern::new(call, pattern)? else { return Ok(OrFalse(None)) };
    let mut pieces = Array::new();
    let mut add = |range: Option<std::ops::Range<usize>>| {
        let text = range.clone().and_then(|range| subject.get(range)).unwrap_or_default();
        let is_kept = !text.is_empty() || flags & PREG_SPLIT_NO_EMPTY == 0;
        if is_kept && flags & PREG_SPLIT_OFFSET_CAPTURE != 0 {
            pieces.push(Array::mixed([Value::from(text), range.map_or(-1, |range| range.start as i64).into()]));
        } else if is_kept {
            pieces.push(text);
        }
        is_kept
    };
    let (mut search, mut done) = (pattern.search(subject, 0), 0);
    let mut left = if matches!(limit, -1 | 0) { i64::MAX } else { limit };
    while left > 1 && search.advance() {
        call.vm.poll()?;
        left -= i64::from(add(Some(done..search.captures.whole().start)));
        if flags & PREG_SPLIT_DELIM_CAPTURE != 0 {
            (1..search.captures.count()).for_each(|group| _ = add(search.captures.get(group)));
        }
        done = search.captures.whole().end;
    }
    add(Some(done..subject.len()));
    Ok(OrFalse((!search.has_failed).then_some(pieces)))
}

#[builtin(stays_inside)]
fn preg_grep(call: &Call, pattern: &Str, array: &Array, #[default(0)] flags: i64) -> Result<OrFalse<Array>> {
    let Some(pattern) = Pattern::new(call, pattern)? else { return Ok(OrFalse(None)) };
    let mut kept = Vec::new();
    for position in array.positions() {
        let text = ops::to_string(call.vm, &array.value_at(position))?;
        let mut search = pattern.search(&text, 0);
        match search.advance() {
            _ if search.has_failed => break,
            is_found if is_found == (flags & PREG_GREP_INVERT == 0) => kept.push(position),
            _ => {}
        }
    }
    Ok(OrFalse(Some(array.elements_at(kept.into_iter()))))
}
