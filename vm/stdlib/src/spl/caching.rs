//! `CachingIterator` and `RecursiveCachingIterator`, which stay one entry behind their inner iterator.

use super::filters::RegexIterator;
use super::tolerate;
use super::wrapper::IteratorIterator;
use super::wrapper::Wrapper;
use crate::prelude::*;

const CALL_TOSTRING: i64 = 1;
const USE_KEY: i64 = 2;
const USE_CURRENT: i64 = 4;
const USE_INNER: i64 = 8;
const ANY_TEXT: i64 = CALL_TOSTRING | USE_KEY | USE_CURRENT | USE_INNER;
const FULL_CACHE: i64 = 256;
const PUBLIC_FLAGS: i64 = 0xffff;

fn check_flags(call: &Call, number: usize, flags: i64) -> Result<()> {
    let complaint = "must contain only one of CachingIterator::CALL_TOSTRING, CachingIterator::TOSTRING_USE_KEY, \
                     CachingIterator::TOSTRING_USE_CURRENT, or CachingIterator::TOSTRING_USE_INNER";
    call.require((flags & ANY_TEXT).count_ones() <= 1, number, complaint)
}

/// The state, if it has one of `flags`.
fn requiring<'a>(this: &'a Object, flags: i64, lack: &str) -> Result<&'a Wrapper> {
    Some(Wrapper::of(this)?).filter(|wrapper| wrapper.flags.get() & flags != 0).ok_or_else(|| {
        let message = bytes![this.class().display_name(), " does not ", lack, " (see CachingIterator::__construct)"];
        Throw::of_class("BadMethodCallException", message)
    })
}

fn with_cache(this: &Object) -> Result<&Wrapper> {
    requiring(this, FULL_CACHE, "use a full cache")
}

#[class(extends = "IteratorIterator", implements = "ArrayAccess, Countable", of = Wrapper::of, tentative, stays_inside)]
impl CachingIterator for Wrapper {
    const CALL_TOSTRING: i64 = CALL_TOSTRING;
    const CATCH_GET_CHILD: i64 = 16;
    const TOSTRING_USE_KEY: i64 = 2;
    const TOSTRING_USE_CURRENT: i64 = 4;
    const TOSTRING_USE_INNER: i64 = 8;
    const FULL_CACHE: i64 = FULL_CACHE;

    fn __construct(
        call: &Call,
        #[instance_of("Iterator")] iterator: &Object,
        #[default(CALL_TOSTRING)] flags: i64,
    ) -> Result<()> {
        check_flags(call, 2, flags)?;
        Wrapper::construct(call, Some(iterator)).map(|wrapper| wrapper.flags.set(flags & PUBLIC_FLAGS))
    }

    fn rewind(&self, vm: &Vm, this: &Object) -> Result<()> {
        Wrapper::rewind(self, vm)?;
        self.subject.clear();
        CachingIterator::next(self, vm, this)
    }

    alias!(IteratorIterator: valid);

    fn next(&self, vm: &Vm, this: &Object) -> Result<()> {
        if !self.fetch(vm)? {
            return Ok(());
        }
        let (flags, inner) = (self.flags.get(), &self.inner);
        if flags & FULL_CACHE != 0 {
            let key = ops::array_key(vm, &self.key.get(), ops::KeyUse::Access)?;
            self.subject.update(|cache| cache.insert(&key, self.current.get()));
        }
        if this.class().builtin.is_some_and(|builtin| builtin.name == "RecursiveCachingIterator")
            && tolerate(flags, inner.ask(vm, "haschildren"))?.is_some_and(|answer| ops::is_truthy(&answer))
            && let Some(children) = tolerate(flags, inner.ask(vm, "getchildren"))?
        {
            self.children.set(super::construct(
                vm,
                vm.builtin_class("RecursiveCachingIterator"),
                [children, flags.into()],
            )?);
        }
        if flags & (CALL_TOSTRING | USE_INNER) != 0 {
            self.text
                .set(ops::to_string(vm, &if flags & USE_INNER == 0 { &self.current } else { &inner.object }.get())?);
        }
        inner.next(vm)
    }

    fn has_next(&self, vm: &Vm) -> Result<bool> {
        self.inner.valid(vm)
    }

    #[method(firm)]
    fn __to_string(vm: &Vm, this: &Object) -> Result<Str> {
        let wrapper = requiring(this, ANY_TEXT, "fetch string value")?;
        let source = match wrapper.flags.get() & ANY_TEXT {
            USE_KEY => &wrapper.key,
            USE_CURRENT => &wrapper.current,
            _ => &wrapper.text,
        };
        ops::to_string(vm, &source.get())
    }

    alias!(RegexIterator: get_flags);

    fn set_flags(&self, call: &Call, flags: i64) -> Result<()> {
        check_flags(call, 1, flags)?;
        let old = self.flags.get();
        for (flag, name) in [(CALL_TOSTRING, "CALL_TO_STRING"), (USE_INNER, "TOSTRING_USE_INNER")] {
            if old & !flags & flag != 0 {
                return Err(Throw::of_class(
                    "InvalidArgumentException",
                    format!("Unsetting flag {name} is not possible"),
                ));
            }
        }
        if flags & !old & FULL_CACHE != 0 {
            self.subject.clear();
        }
        self.flags.set(flags & PUBLIC_FLAGS);
        Ok(())
    }

    fn offset_get(vm: &Vm, this: &Object, #[declared("")] key: &Str) -> Result<Value> {
        let found = Self::get_cache(this)?.get(&Key::from(key.clone()));
        found.map_or_else(|| vm.warning(bytes!["Undefined array key \"", key, "\""]).map(|()| Value::NULL), Ok)
    }

    fn offset_set(this: &Object, #[declared("")] key: &Str, value: Value) -> Result<()> {
        with_cache(this).map(|wrapper| wrapper.subject.update(|cache| cache.insert(&Key::from(key.clone()), value)))
    }

    fn offset_unset(this: &Object, #[declared("")] key: &Str) -> Result<()> {
        with_cache(this).map(|wrapper| drop(wrapper.subject.update(|cache| cache.remove(&Key::from(key.clone())))))
    }

    fn offset_exists(this: &Object, #[declared("")] key: &Str) -> Result<bool> {
        Ok(Self::get_cache(this)?.get(&Key::from(key.clone())).is_some_and(|value| !value.is_null()))
    }

    fn get_cache(this: &Object) -> Result<Array> {
        Ok(with_cache(this)?.subject.array())
    }

    fn count(this: &Object) -> Result<usize> {
        Ok(Self::get_cache(this)?.len())
    }
}

#[class(extends = "CachingIterator", implements = "RecursiveIterator", of = Wrapper::of, tentative, stays_inside)]
impl RecursiveCachingIterator for Wrapper {
    fn __construct(
        call: &Call,
        #[instance_of("RecursiveIterator")]
        #[declared("Iterator")]
        iterator: &Object,
        #[default(CALL_TOSTRING, "RecursiveCachingIterator::CALL_TOSTRING")] flags: i64,
    ) -> Result<()> {
        <Self as CachingIterator>::__construct(call, iterator, flags)
    }

    fn has_children(&self) -> Result<bool> {
        Ok(!self.get_children()?.is_null())
    }

    #[method(returns = "?RecursiveCachingIterator")]
    fn get_children(&self) -> Result<Value> {
        Ok(self.children.get())
    }
}
