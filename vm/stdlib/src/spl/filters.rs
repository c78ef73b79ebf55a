//! `FilterIterator` and the iterators that are derived from it.

use minivm_runtime::object::Target;

use super::wrapper::{self, Wrapper, wrapping};
use super::{call_function, construct, holds};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    wrapping(BuiltinClass::new(
        "FilterIterator",
        "abstract class FilterIterator extends IteratorIterator {
            abstract function accept(): bool;
            function __construct(Iterator $iterator) {}
            function rewind(): void {}
            function next(): void {}
        }",
        methods! { wrapper::construct_plain, rewind, next },
    )),
    wrapping(BuiltinClass::new(
        "RecursiveFilterIterator",
        "abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator {
            function __construct(RecursiveIterator $iterator) {}
            function hasChildren(): bool {}
            function getChildren(): ?RecursiveFilterIterator {}
        }",
        methods! { construct_recursive, has_children, get_children },
    )),
    wrapping(BuiltinClass::new(
        "ParentIterator",
        "class ParentIterator extends RecursiveFilterIterator {
            function __construct(RecursiveIterator $iterator) {}
            function accept(): bool {}
        }",
        methods! {
            construct_recursive as "ParentIterator::__construct", has_children as "ParentIterator::accept",
        },
    )),
    wrapping(BuiltinClass::new(
        "CallbackFilterIterator",
        "class CallbackFilterIterator extends FilterIterator {
            function __construct(Iterator $iterator, callable $callback) {}
            function accept(): bool {}
        }",
        methods! { construct_callback, accept_by_callback },
    )),
    wrapping(BuiltinClass::new(
        "RecursiveCallbackFilterIterator",
        "class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator {
            function __construct(RecursiveIterator $iterator, callable $callback) {}
            function hasChildren(): bool {}
            function getChildren(): RecursiveCallbackFilterIterator {}
        }",
        methods! {
            construct_recursive_callback, has_children as "RecursiveCallbackFilterIterator::hasChildren",
            get_callback_children,
        },
    )),
    wrapping(BuiltinClass::new(
        "RegexIterator",
        "class RegexIterator extends FilterIterator {
            const int USE_KEY = 1, INVERT_MATCH = 2, MATCH = 0, GET_MATCH = 1, ALL_MATCHES = 2, SPLIT = 3,
                REPLACE = 4;
            public ?string $replacement = null;
            function __construct(
                Iterator $iterator,
                string $pattern,
                int $mode = RegexIterator::MATCH,
                int $flags = 0,
                int $pregFlags = 0
            ) {}
            function accept(): bool {}
            function getMode(): int {}
            function setMode(int $mode): void {}
            function getFlags(): int {}
            function setFlags(int $flags): void {}
            function getRegex(): string {}
            function getPregFlags(): int {}
            function setPregFlags(int $pregFlags): void {}
        }",
        methods! {
            construct_regex, accept_by_regex, get_mode, set_mode, get_flags, set_flags, get_regex, get_preg_flags,
            set_preg_flags,
        },
    )),
    wrapping(BuiltinClass::new(
        "RecursiveRegexIterator",
        "class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator {
            function __construct(
                RecursiveIterator $iterator,
                string $pattern,
                int $mode = RecursiveRegexIterator::MATCH,
                int $flags = 0,
                int $pregFlags = 0
            ) {}
            function accept(): bool {}
            function hasChildren(): bool {}
            function getChildren(): RecursiveRegexIterator {}
        }",
        methods! {
            construct_recursive_regex, accept_recursively, has_children as "RecursiveRegexIterator::hasChildren",
            get_regex_children,
        },
    )),
];

fn fetch_accepted(vm: &Vm, this: &Object, wrapper: &Wrapper) -> Result<()> {
    while wrapper.fetch(vm)? && !holds(vm, this, "accept")? {
        wrapper.inner.next(vm)?;
    }
    Ok(())
}

#[builtin(stays_inside, method = "FilterIterator::rewind")]
fn rewind(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.rewind(vm).and_then(|()| fetch_accepted(vm, this, &wrapper))
}

#[builtin(stays_inside, method = "FilterIterator::next")]
fn next(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.advance(vm).and_then(|()| fetch_accepted(vm, this, &wrapper))
}

#[builtin(stays_inside, method = "RecursiveFilterIterator::__construct")]
fn construct_recursive(call: &Call, #[instance_of("RecursiveIterator")] iterator: &Object) -> Result<()> {
    wrapper::construct_plain(call, iterator)
}

#[builtin(stays_inside, method = "RecursiveFilterIterator::hasChildren")]
fn has_children(vm: &Vm, this: &Object) -> Result<Value> {
    Wrapper::of(this)?.inner.ask(vm, "haschildren")
}

#[builtin(stays_inside, method = "RecursiveFilterIterator::getChildren")]
fn get_children(vm: &Vm, this: &Object) -> Result<Object> {
    construct(vm, this.class(), [Wrapper::of(this)?.inner.ask(vm, "getchildren")?])
}

#[builtin(stays_inside, method = "CallbackFilterIterator::__construct")]
fn construct_callback(call: &Call, #[instance_of("Iterator")] iterator: &Object, callback: Callable) -> Result<()> {
    let wrapper = Wrapper::construct(call, Some(iterator))?;
    wrapper.subject.set(call.arguments[1].clone());
    wrapper.function.set(Some(callback.target.function));
    wrapper.context.set(callback.target.context);
    Ok(())
}

#[builtin(stays_inside, method = "RecursiveCallbackFilterIterator::__construct")]
fn construct_recursive_callback(
    call: &Call,
    #[instance_of("RecursiveIterator")] iterator: &Object,
    callback: Callable,
) -> Result<()> {
    construct_callback(call, iterator, callback)
}

#[builtin(stays_inside, method = "CallbackFilterIterator::accept")]
fn accept_by_callback(vm: &Vm, this: &Object) -> Result<Value> {
    let wrapper = Wrapper::of(this)?;
    let Some(function) = wrapper.function.get().filter(|_| wrapper.has_entry.get()) else { return Ok(Value::FALSE) };
    let callback = vm.callable_of(Target { function, context: wrapper.context.get() });
    callback.call([wrapper.current.get(), wrapper.key.get(), wrapper.inner.object.get()]).map(Value::into_dereferenced)
}

#[builtin(stays_inside, method = "RecursiveCallbackFilterIterator::getChildren")]
fn get_callback_children(vm: &Vm, this: &Object) -> Result<Object> {
    let wrapper = Wrapper::of(this)?;
    construct(vm, this.class(), [wrapper.inner.ask(vm, "getchildren")?, wrapper.subject.get()])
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

#[builtin(stays_inside, method = "RegexIterator::__construct")]
fn construct_regex(
    call: &Call,
    #[instance_of("Iterator")] iterator: &Object,
    pattern: &Str,
    #[default(MATCH)] mode: i64,
    #[default(0)] flags: i64,
    #[default(0)] preg_flags: i64,
) -> Result<()> {
    check_mode(call, 3, mode)?;
    if let Some(fault) = crate::regex::fault_of(call.vm, pattern) {
        return Err(Throw::of_class("InvalidArgumentException", bytes![call.builtin.name, "(): ", fault]));
    }
    let wrapper = Wrapper::construct(call, Some(iterator))?;
    wrapper.subject.set(pattern.clone());
    wrapper.flags.set(flags);
    wrapper.settings.set((mode, preg_flags));
    Ok(())
}

#[builtin(stays_inside, method = "RecursiveRegexIterator::__construct")]
fn construct_recursive_regex(
    call: &Call,
    #[instance_of("RecursiveIterator")] iterator: &Object,
    pattern: &Str,
    #[default(MATCH)] mode: i64,
    #[default(0)] flags: i64,
    #[default(0)] preg_flags: i64,
) -> Result<()> {
    construct_regex(call, iterator, pattern, mode, flags, preg_flags)
}

#[builtin(stays_inside, method = "RegexIterator::accept")]
fn accept_by_regex(vm: &Vm, this: &Object) -> Result<bool> {
    let wrapper = Wrapper::of(this)?;
    let (flags, (mode, preg_flags), pattern) = (wrapper.flags.get(), wrapper.settings.get(), wrapper.subject.get());
    let tested = if flags & USE_KEY == 0 { &wrapper.current } else { &wrapper.key };
    if !wrapper.has_entry.get() || flags & USE_KEY == 0 && tested.get().tag() == Tag::Array {
        return Ok(false);
    }
    let (subject, output) = (ops::to_string(vm, &tested.get())?.into(), Reference::new(Value::NULL));
    let is_match = match mode {
        MATCH => ops::is_truthy(&call_function(vm, "preg_match", [pattern, subject])?),
        GET_MATCH | ALL_MATCHES => {
            let function = if mode == GET_MATCH { "preg_match" } else { "preg_match_all" };
            let count = call_function(vm, function, [pattern, subject, output.clone().into(), preg_flags.into()])?;
            wrapper.current.set(output.get());
            ops::is_truthy(&count)
        }
        SPLIT => {
            wrapper.current.set(call_function(
                vm,
                "preg_split",
                [pattern, subject, (-1i64).into(), preg_flags.into()],
            )?);
            wrapper.current.array().len() > 1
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

#[builtin(stays_inside, method = "RecursiveRegexIterator::accept")]
fn accept_recursively(vm: &Vm, this: &Object) -> Result<bool> {
    Wrapper::of(this)?.current.get().as_array().map_or_else(|| accept_by_regex(vm, this), |array| Ok(!array.is_empty()))
}

#[builtin(stays_inside, method = "RecursiveRegexIterator::getChildren")]
fn get_regex_children(vm: &Vm, this: &Object) -> Result<Object> {
    let wrapper = Wrapper::of(this)?;
    let (children, (mode, preg_flags)) = (wrapper.inner.ask(vm, "getchildren")?, wrapper.settings.get());
    construct(
        vm,
        this.class(),
        [children, wrapper.subject.get(), mode.into(), wrapper.flags.get().into(), preg_flags.into()],
    )
}

#[builtin(stays_inside, method = "RegexIterator::getRegex")]
fn get_regex(this: &Object) -> Result<Value> {
    Ok(Wrapper::of(this)?.subject.get())
}

#[builtin(stays_inside, method = "RegexIterator::getMode")]
fn get_mode(this: &Object) -> Result<i64> {
    Ok(Wrapper::of(this)?.settings.get().0)
}

#[builtin(stays_inside, method = "RegexIterator::setMode")]
fn set_mode(call: &Call, this: &Object, mode: i64) -> Result<()> {
    check_mode(call, 1, mode)?;
    Wrapper::of(this).map(|wrapper| wrapper.settings.update(|(_, preg_flags)| (mode, preg_flags)))
}

#[builtin(stays_inside, method = "RegexIterator::getFlags")]
pub(super) fn get_flags(this: &Object) -> Result<i64> {
    Ok(Wrapper::of(this)?.flags.get())
}

#[builtin(stays_inside, method = "RegexIterator::setFlags")]
fn set_flags(this: &Object, flags: i64) -> Result<()> {
    Wrapper::of(this).map(|wrapper| wrapper.flags.set(flags))
}

#[builtin(stays_inside, method = "RegexIterator::getPregFlags")]
fn get_preg_flags(this: &Object) -> Result<i64> {
    Ok(Wrapper::of(this)?.settings.get().1)
}

#[builtin(stays_inside, method = "RegexIterator::setPregFlags")]
fn set_preg_flags(this: &Object, preg_flags: i64) -> Result<()> {
    Wrapper::of(this).map(|wrapper| wrapper.settings.update(|(mode, _)| (mode, preg_flags)))
}
