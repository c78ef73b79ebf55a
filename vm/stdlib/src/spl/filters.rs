//! `FilterIterator` and the iterators that are derived from it.

use minivm_runtime::object::Target;

use super::wrapper::Wrapper;
use super::{call_function, construct, holds};
use crate::prelude::*;

fn fetch_accepted(vm: &Vm, this: &Object, wrapper: &Wrapper) -> Result<()> {
    while wrapper.fetch(vm)? && !holds(vm, this, "accept")? {
        wrapper.inner.next(vm)?;
    }
    Ok(())
}

const USE_KEY: i64 = 1;
const INVERT_MATCH: i64 = 2;

const MATCH: i64 = 0;
const GET_MATCH: i64 = 1;
const ALL_MATCHES: i64 = 2;
const SPLIT: i64 = 3;
const REPLACE: i64 = 4;

fn check_mode(call: &Call, number: usize, mode: i64) -> Result<()> {
    let complaint = "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, RegexIterator::ALL_MATCHES, \
                     RegexIterator::SPLIT, or RegexIterator::REPLACE";
    call.require((MATCH..=REPLACE).contains(&mode), number, complaint)
}

#[class(abstract, extends = "IteratorIterator", of = Wrapper::of, tentative, stays_inside)]
impl FilterIterator for Wrapper {
    fn accept() -> bool;

    fn __construct(call: &Call, #[instance_of("Iterator")] iterator: &Object) -> Result<()> {
        Wrapper::construct(call, Some(iterator)).map(drop)
    }

    fn rewind(&self, vm: &Vm, this: &Object) -> Result<()> {
        Wrapper::rewind(self, vm).and_then(|()| fetch_accepted(vm, this, self))
    }

    fn next(&self, vm: &Vm, this: &Object) -> Result<()> {
        self.advance(vm).and_then(|()| fetch_accepted(vm, this, self))
    }
}

#[class(abstract, extends = "FilterIterator", implements = "RecursiveIterator", of = Wrapper::of, tentative, stays_inside)]
impl RecursiveFilterIterator for Wrapper {
    fn __construct(call: &Call, #[instance_of("RecursiveIterator")] iterator: &Object) -> Result<()> {
        <Self as FilterIterator>::__construct(call, iterator)
    }

    #[method(returns = "bool")]
    fn has_children(&self, vm: &Vm) -> Result<Value> {
        self.inner.ask(vm, "haschildren")
    }

    #[method(returns = "?RecursiveFilterIterator")]
    fn get_children(&self, vm: &Vm, this: &Object) -> Result<Object> {
        construct(vm, this.class(), [self.inner.ask(vm, "getchildren")?])
    }
}

#[class(extends = "RecursiveFilterIterator", tentative)]
impl ParentIterator {
    alias!(RecursiveFilterIterator: __construct, accept = has_children);
}

#[class(extends = "FilterIterator", of = Wrapper::of, tentative, stays_inside)]
impl CallbackFilterIterator for Wrapper {
    fn __construct(call: &Call, #[instance_of("Iterator")] iterator: &Object, callback: Callable) -> Result<()> {
        let wrapper = Wrapper::construct(call, Some(iterator))?;
        wrapper.subject.set(call.arguments[1].clone());
        wrapper.function.set(Some(callback.target.function));
        wrapper.context.set(callback.target.context);
        Ok(())
    }

    #[method(returns = "bool")]
    fn accept(&self, vm: &Vm) -> Result<Value> {
        let Some(function) = self.function.get().filter(|_| self.has_entry.get()) else { return Ok(Value::FALSE) };
        let callback = vm.callable_of(Target { function, context: self.context.get() });
        callback.call([self.current.get(), self.key.get(), self.inner.object.get()]).map(Value::into_dereferenced)
    }
}

#[class(extends = "CallbackFilterIterator", implements = "RecursiveIterator", of = Wrapper::of, tentative, stays_inside)]
impl RecursiveCallbackFilterIterator for Wrapper {
    fn __construct(
        call: &Call,
        #[instance_of("RecursiveIterator")] iterator: &Object,
        callback: Callable,
    ) -> Result<()> {
        <Self as CallbackFilterIterator>::__construct(call, iterator, callback)
    }

    alias!(RecursiveFilterIterator: has_children);

    #[method(returns = "RecursiveCallbackFilterIterator")]
    fn get_children(&self, vm: &Vm, this: &Object) -> Result<Object> {
        construct(vm, this.class(), [self.inner.ask(vm, "getchildren")?, self.subject.get()])
    }
}

#[class(extends = "FilterIterator", of = Wrapper::of, tentative, stays_inside)]
#[property("public ?string $replacement = null")]
impl RegexIterator for Wrapper {
    const USE_KEY: i64 = USE_KEY;
    const INVERT_MATCH: i64 = INVERT_MATCH;
    const MATCH: i64 = MATCH;
    const GET_MATCH: i64 = GET_MATCH;
    const ALL_MATCHES: i64 = ALL_MATCHES;
    const SPLIT: i64 = SPLIT;
    const REPLACE: i64 = REPLACE;

    fn __construct(
        call: &Call,
        #[instance_of("Iterator")] iterator: &Object,
        pattern: &Str,
        #[default(MATCH)] mode: i64,
        #[default(0)] flags: i64,
        #[default(0)] preg_flags: i64,
    ) -> Result<()> {
        check_mode(call, 3, mode)?;
        if let Some(fault) = crate::pcre::fault_of(call.vm, pattern) {
            return Err(Throw::of_class("InvalidArgumentException", bytes![call.builtin.name, "(): ", fault]));
        }
        let wrapper = Wrapper::construct(call, Some(iterator))?;
        wrapper.subject.set(pattern.clone());
        wrapper.flags.set(flags);
        wrapper.settings.set((mode, preg_flags));
        Ok(())
    }

    fn accept(&self, vm: &Vm, this: &Object) -> Result<bool> {
        let (flags, (mode, preg_flags), pattern) = (self.flags.get(), self.settings.get(), self.subject.get());
        let tested = if flags & USE_KEY == 0 { &self.current } else { &self.key };
        if !self.has_entry.get() || flags & USE_KEY == 0 && tested.get().tag() == Tag::Array {
            return Ok(false);
        }
        let (subject, output) = (ops::to_string(vm, &tested.get())?.into(), Reference::new(Value::NULL));
        let is_match = match mode {
            MATCH => ops::is_truthy(&call_function(vm, "preg_match", [pattern, subject])?),
            GET_MATCH | ALL_MATCHES => {
                let function = if mode == GET_MATCH { "preg_match" } else { "preg_match_all" };
                let count = call_function(vm, function, [pattern, subject, output.clone().into(), preg_flags.into()])?;
                self.current.set(output.get());
                ops::is_truthy(&count)
            }
            SPLIT => {
                self.current.set(call_function(
                    vm,
                    "preg_split",
                    [pattern, subject, (-1i64).into(), preg_flags.into()],
                )?);
                self.current.array().len() > 1
            }
            _ => {
                let replacement = ops::to_string(vm, &vm.read_property_quietly(this, &"replacement".into(), None)?)?;
                let arguments = [pattern, replacement.into(), subject, (-1i64).into(), output.clone().into()];
                tested.set(call_function(vm, "preg_replace", arguments)?);
                ops::is_truthy(&output.get())
            }
        };
        Ok(is_match != (flags & INVERT_MATCH != 0))
    }

    fn get_mode(&self) -> i64 {
        self.settings.get().0
    }

    fn set_mode(call: &Call, this: &Object, mode: i64) -> Result<()> {
        check_mode(call, 1, mode)?;
        Wrapper::of(this).map(|wrapper| wrapper.settings.update(|(_, preg_flags)| (mode, preg_flags)))
    }

    fn get_flags(&self) -> i64 {
        self.flags.get()
    }

    fn set_flags(&self, flags: i64) -> Result<()> {
        self.flags.set(flags);
        Ok(())
    }

    #[method(returns = "string")]
    fn get_regex(&self) -> Value {
        self.subject.get()
    }

    fn get_preg_flags(&self) -> i64 {
        self.settings.get().1
    }

    fn set_preg_flags(&self, preg_flags: i64) -> Result<()> {
        self.settings.update(|(mode, _)| (mode, preg_flags));
        Ok(())
    }
}

#[class(extends = "RegexIterator", implements = "RecursiveIterator", of = Wrapper::of, tentative, stays_inside)]
impl RecursiveRegexIterator for Wrapper {
    fn __construct(
        call: &Call,
        #[instance_of("RecursiveIterator")] iterator: &Object,
        pattern: &Str,
        #[default(MATCH, "RecursiveRegexIterator::MATCH")] mode: i64,
        #[default(0)] flags: i64,
        #[default(0)] preg_flags: i64,
    ) -> Result<()> {
        <Self as RegexIterator>::__construct(call, iterator, pattern, mode, flags, preg_flags)
    }

    fn accept(&self, vm: &Vm, this: &Object) -> Result<bool> {
        self.current
            .get()
            .as_array()
            .map_or_else(|| RegexIterator::accept(self, vm, this), |array| Ok(!array.is_empty()))
    }

    alias!(RecursiveFilterIterator: has_children);

    #[method(returns = "RecursiveRegexIterator")]
    fn get_children(&self, vm: &Vm, this: &Object) -> Result<Object> {
        let (children, (mode, preg_flags)) = (self.inner.ask(vm, "getchildren")?, self.settings.get());
        construct(
            vm,
            this.class(),
            [children, self.subject.get(), mode.into(), self.flags.get().into(), preg_flags.into()],
        )
    }
}
