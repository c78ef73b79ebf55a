//! `mb_ereg_search` and its kin, which step through one remembered string.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::{Letters, Match, Regex, bytes_of, compile, encoding, options_of, text_of};
use crate::prelude::*;

#[derive(Default)]
struct Search {
    regex: RefCell<Option<Rc<Regex>>>,
    string: RefCell<Option<Str>>,
    position: Cell<usize>,
    groups: RefCell<Option<Array>>,
}

impl Search {
    /// Says whether the pattern, if there is one, is well formed.
    fn take_pattern(&self, call: &Call, pattern: Option<&Str>, options: Letters) -> Result<bool> {
        let options = options_of(call.vm, options)?;
        self.groups.take();
        let Some(pattern) = pattern else { return Ok(true) };
        self.regex.replace(compile(call, pattern, options)?);
        Ok(self.regex.borrow().is_some())
    }
}

fn step(call: &Call, pattern: Option<&Str>, options: Letters) -> Result<Option<Range<usize>>> {
    let search = call.vm.state::<Search>();
    if !search.take_pattern(call, pattern, options)? {
        return Ok(None);
    }
    let regex = search.regex.borrow().clone().ok_or_else(|| Throw::error("No pattern was provided"))?;
    let string = search.string.borrow().clone().ok_or_else(|| Throw::error("No string was provided"))?;
    let (text, position) = (text_of(call.vm, &string).unwrap_or_default(), search.position.get());
    let is_converted = text.as_ptr() != string.as_ptr();
    let before = string.get(..position).filter(|_| is_converted);
    let start = before.map_or(position, |before| encoding(call.vm).decode(before, "").text.len());
    let found = Match::find(call, &regex, &text, start)?;
    search.groups.replace(found.as_ref().map(|found| found.groups(|group| group.map_or(false.into(), Value::from))));
    let offset = |at: usize| if is_converted { bytes_of(call.vm, &text[..at]).len() } else { at };
    let range = found.map(|found| offset(found.range().start)..offset(found.range().end));
    search.position.set(range.as_ref().map_or(string.len(), |range| range.end));
    Ok(range)
}

#[builtin(stays_inside)]
fn mb_ereg_search_init(
    call: &Call,
    string: &Str,
    #[default(None)] pattern: Option<&Str>,
    #[default(None)] options: Option<&[u8]>,
) -> Result<bool> {
    call.require(pattern.is_none_or(|pattern| !pattern.is_empty()), 2, NOT_EMPTY)?;
    let (search, text) = (call.vm.state::<Search>(), text_of(call.vm, string));
    if !search.take_pattern(call, pattern, options)? {
        return Ok(false);
    }
    search.string.replace(Some(string.clone()));
    search.position.set(if text.is_some() { 0 } else { string.len() });
    Ok(text.is_some())
}

#[builtin(stays_inside)]
fn mb_ereg_search(
    call: &Call,
    #[default(None)] pattern: Option<&Str>,
    #[default(None)] options: Option<&[u8]>,
) -> Result<bool> {
    Ok(step(call, pattern, options)?.is_some())
}

#[builtin(stays_inside)]
fn mb_ereg_search_pos(
    call: &Call,
    #[default(None)] pattern: Option<&Str>,
    #[default(None)] options: Option<&[u8]>,
) -> Result<OrFalse<Array>> {
    let start_and_length = |range: Range<usize>| Array::from_iter([range.start, range.len()].map(Value::from));
    Ok(OrFalse(step(call, pattern, options)?.map(start_and_length)))
}

#[builtin(stays_inside)]
fn mb_ereg_search_regs(
    call: &Call,
    #[default(None)] pattern: Option<&Str>,
    #[default(None)] options: Option<&[u8]>,
) -> Result<OrFalse<Array>> {
    step(call, pattern, options).map(|_| mb_ereg_search_getregs(call.vm))
}

#[builtin(stays_inside)]
fn mb_ereg_search_getregs(vm: &Vm) -> OrFalse<Array> {
    OrFalse(vm.state::<Search>().groups.borrow().clone())
}

#[builtin(stays_inside)]
fn mb_ereg_search_getpos(vm: &Vm) -> i64 {
    vm.state::<Search>().position.get() as i64
}

#[builtin(stays_inside)]
fn mb_ereg_search_setpos(call: &Call, offset: i64) -> Result<bool> {
    let search = call.vm.state::<Search>();
    let len = search.string.borrow().as_ref().map(|text| text.len() as i64);
    let position = if offset < 0 { offset + len.unwrap_or(0) } else { offset };
    call.require((0..=len.unwrap_or(i64::MAX)).contains(&position), 1, "is out of range")?;
    search.position.set(position as usize);
    Ok(true)
}
