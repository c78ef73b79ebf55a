//! `RecursiveTreeIterator`, which draws the branches before each entry.

use super::CATCH_GET_CHILD;
use super::inner::unwrapped;
use super::recursion::{Recursion, SELF_FIRST};
use crate::prelude::*;

const BYPASS_CURRENT: i64 = 4;
const BYPASS_KEY: i64 = 8;

const LEFT: usize = 0;
/// This and the next part are each followed by the one for a last entry.
const MIDDLE: usize = 1;
const END: usize = 3;
const RIGHT: usize = 5;
const POSTFIX: usize = 6;

fn decorated(vm: &Vm, this: &Object, text: &[u8]) -> Result<Value> {
    let mut line = Text::new(vm);
    line.push_all(&[&Recursion::of(this)?.get_prefix(vm)?, text, &Recursion::of(this)?.get_postfix()?])
        .map(|()| line.string.into())
}

#[class(extends = "RecursiveIteratorIterator", of = Recursion::of, tentative, stays_inside)]
impl RecursiveTreeIterator for Recursion {
    const BYPASS_CURRENT: i64 = BYPASS_CURRENT;
    const BYPASS_KEY: i64 = BYPASS_KEY;
    const PREFIX_LEFT: i64 = 0;
    const PREFIX_MID_HAS_NEXT: i64 = 1;
    const PREFIX_MID_LAST: i64 = 2;
    const PREFIX_END_HAS_NEXT: i64 = 3;
    const PREFIX_END_LAST: i64 = 4;
    const PREFIX_RIGHT: i64 = 5;

    fn __construct(
        vm: &Vm,
        this: &Object,
        #[declared("RecursiveIterator|IteratorAggregate")] iterator: &Object,
        #[default(BYPASS_KEY)] flags: i64,
        #[default(CATCH_GET_CHILD, "CachingIterator::CATCH_GET_CHILD")] caching_iterator_flags: i64,
        #[default(SELF_FIRST, "RecursiveTreeIterator::SELF_FIRST")] mode: i64,
    ) -> Result<()> {
        let arguments = [unwrapped(vm, iterator)?.into(), caching_iterator_flags.into()];
        let caching = super::construct(vm, vm.builtin_class("RecursiveCachingIterator"), arguments)?;
        Recursion::construct(vm, this, caching, mode, flags)?
            .decorations
            .replace(["", "| ", "  ", "|-", "\\-", "", ""].map(Str::from));
        Ok(())
    }

    fn key(&self, vm: &Vm, this: &Object) -> Result<Value> {
        let key = self.top().inner.key(vm)?;
        if self.flags.get() & BYPASS_KEY == 0 { decorated(vm, this, &ops::to_string(vm, &key)?) } else { Ok(key) }
    }

    fn current(&self, vm: &Vm, this: &Object) -> Result<Value> {
        match self.flags.get() & BYPASS_CURRENT {
            0 => decorated(vm, this, &self.get_entry(vm)?),
            _ => self.top().inner.current(vm),
        }
    }

    fn get_prefix(&self, vm: &Vm) -> Result<Str> {
        let (levels, parts, mut prefix) =
            (self.levels.borrow().clone(), self.decorations.borrow().clone(), Text::new(vm));
        prefix.push(&parts[LEFT])?;
        for (depth, level) in levels.iter().enumerate() {
            let is_last = !ops::is_truthy(&level.inner.ask(vm, "hasnext")?);
            prefix.push(&parts[if depth + 1 == levels.len() { END } else { MIDDLE } + usize::from(is_last)])?;
        }
        prefix.push(&parts[RIGHT]).map(|()| prefix.string)
    }

    fn set_postfix(&self, postfix: &Str) -> Result<()> {
        let _: () = self.decorations.borrow_mut()[POSTFIX] = postfix.clone();
        Ok(())
    }

    fn set_prefix_part(call: &Call, this: &Object, part: i64, value: &Str) -> Result<()> {
        call.require((0..=RIGHT as i64).contains(&part), 1, "must be a RecursiveTreeIterator::PREFIX_* constant")?;
        Recursion::of(this).map(|state| state.decorations.borrow_mut()[part as usize] = value.clone())
    }

    fn get_entry(&self, vm: &Vm) -> Result<Str> {
        let entry = self.top().inner.current(vm)?;
        if entry.tag() == Tag::Array { Ok("Array".into()) } else { ops::to_string(vm, &entry) }
    }

    fn get_postfix(&self) -> Result<Str> {
        Ok(self.decorations.borrow()[POSTFIX].clone())
    }
}
