//! `RecursiveTreeIterator`, which draws the branches before each entry.

use super::CATCH_GET_CHILD;
use super::inner::unwrapped;
use super::recursion::{Recursion, SELF_FIRST, recursing};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[recursing(BuiltinClass::new(
    "RecursiveTreeIterator",
    "class RecursiveTreeIterator extends RecursiveIteratorIterator {
            const int BYPASS_CURRENT = 4, BYPASS_KEY = 8, PREFIX_LEFT = 0, PREFIX_MID_HAS_NEXT = 1,
                PREFIX_MID_LAST = 2, PREFIX_END_HAS_NEXT = 3, PREFIX_END_LAST = 4, PREFIX_RIGHT = 5;
            function __construct(
                RecursiveIterator|IteratorAggregate $iterator,
                int $flags = RecursiveTreeIterator::BYPASS_KEY,
                int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD,
                int $mode = RecursiveTreeIterator::SELF_FIRST
            ) {}
            function key(): mixed {}
            function current(): mixed {}
            function getPrefix(): string {}
            function setPostfix(string $postfix): void {}
            function setPrefixPart(int $part, string $value): void {}
            function getEntry(): string {}
            function getPostfix(): string {}
        }",
    methods! { construct, key, current, get_prefix, set_postfix, set_prefix_part, get_entry, get_postfix },
))];

const BYPASS_CURRENT: i64 = 4;
const BYPASS_KEY: i64 = 8;

const LEFT: usize = 0;
/// This and the next part are each followed by the one for a last entry.
const MIDDLE: usize = 1;
const END: usize = 3;
const RIGHT: usize = 5;
const POSTFIX: usize = 6;

#[builtin(stays_inside, method = "RecursiveTreeIterator::__construct")]
fn construct(
    vm: &Vm,
    this: &Object,
    iterator: &Object,
    #[default(BYPASS_KEY)] flags: i64,
    #[default(CATCH_GET_CHILD)] caching_iterator_flags: i64,
    #[default(SELF_FIRST)] mode: i64,
) -> Result<()> {
    let arguments = [unwrapped(vm, iterator)?.into(), caching_iterator_flags.into()];
    let caching = super::construct(vm, vm.builtin_class("RecursiveCachingIterator"), arguments)?;
    Recursion::construct(vm, this, caching, mode, flags)?
        .decorations
        .replace(["", "| ", "  ", "|-", "\\-", "", ""].map(Str::from));
    Ok(())
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::getPrefix")]
fn get_prefix(vm: &Vm, this: &Object) -> Result<Str> {
    let state = Recursion::of(this)?;
    let (levels, parts, mut prefix) =
        (state.levels.borrow().clone(), state.decorations.borrow().clone(), Text::new(vm));
    prefix.push(&parts[LEFT])?;
    for (depth, level) in levels.iter().enumerate() {
        let is_last = !ops::is_truthy(&level.inner.ask(vm, "hasnext")?);
        prefix.push(&parts[if depth + 1 == levels.len() { END } else { MIDDLE } + usize::from(is_last)])?;
    }
    prefix.push(&parts[RIGHT]).map(|()| prefix.string)
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::getEntry")]
fn get_entry(vm: &Vm, this: &Object) -> Result<Str> {
    let entry = Recursion::of(this)?.top().inner.current(vm)?;
    if entry.tag() == Tag::Array { Ok("Array".into()) } else { ops::to_string(vm, &entry) }
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::getPostfix")]
fn get_postfix(this: &Object) -> Result<Str> {
    Ok(Recursion::of(this)?.decorations.borrow()[POSTFIX].clone())
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::setPostfix")]
fn set_postfix(this: &Object, postfix: &Str) -> Result<()> {
    Recursion::of(this).map(|state| state.decorations.borrow_mut()[POSTFIX] = postfix.clone())
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::setPrefixPart")]
fn set_prefix_part(call: &Call, this: &Object, part: i64, value: &Str) -> Result<()> {
    call.require((0..=RIGHT as i64).contains(&part), 1, "must be a RecursiveTreeIterator::PREFIX_* constant")?;
    Recursion::of(this).map(|state| state.decorations.borrow_mut()[part as usize] = value.clone())
}

fn decorated(vm: &Vm, this: &Object, text: &[u8]) -> Result<Value> {
    let mut line = Text::new(vm);
    line.push_all(&[&get_prefix(vm, this)?, text, &get_postfix(this)?]).map(|()| line.string.into())
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::current")]
fn current(vm: &Vm, this: &Object) -> Result<Value> {
    let state = Recursion::of(this)?;
    match state.flags.get() & BYPASS_CURRENT {
        0 => decorated(vm, this, &get_entry(vm, this)?),
        _ => state.top().inner.current(vm),
    }
}

#[builtin(stays_inside, method = "RecursiveTreeIterator::key")]
fn key(vm: &Vm, this: &Object) -> Result<Value> {
    let state = Recursion::of(this)?;
    let key = state.top().inner.key(vm)?;
    if state.flags.get() & BYPASS_KEY == 0 { decorated(vm, this, &ops::to_string(vm, &key)?) } else { Ok(key) }
}
