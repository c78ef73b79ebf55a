//! `RecursiveIteratorIterator`: a depth-first walk, with a stack of iterators.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::Handlers;

use super::inner::{Inner, unwrapped};
use super::{ask, overrides, tolerate};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[recursing(BuiltinClass::new(
    "RecursiveIteratorIterator",
    "class RecursiveIteratorIterator implements OuterIterator {
            const int LEAVES_ONLY = 0, SELF_FIRST = 1, CHILD_FIRST = 2, CATCH_GET_CHILD = 16;
            function __construct(
                Traversable $iterator,
                int $mode = RecursiveIteratorIterator::LEAVES_ONLY,
                int $flags = 0
            ) {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): mixed {}
            function current(): mixed {}
            function next(): void {}
            function getDepth(): int {}
            function getSubIterator(?int $level = null): ?RecursiveIterator {}
            function getInnerIterator(): RecursiveIterator {}
            function beginIteration(): void {}
            function endIteration(): void {}
            function callHasChildren(): bool {}
            function callGetChildren(): ?RecursiveIterator {}
            function beginChildren(): void {}
            function endChildren(): void {}
            function nextElement(): void {}
            function setMaxDepth(int $maxDepth = -1): void {}
            function getMaxDepth(): int|false {}
        }",
    methods! {
        construct, rewind, valid, key, current, next, get_depth, get_sub_iterator, get_inner_iterator, ignore,
        ignore as "RecursiveIteratorIterator::endIteration", call_has_children, call_get_children,
        ignore as "RecursiveIteratorIterator::beginChildren", ignore as "RecursiveIteratorIterator::endChildren",
        ignore as "RecursiveIteratorIterator::nextElement", set_max_depth, get_max_depth,
    },
))];

pub(super) const fn recursing(class: BuiltinClass) -> BuiltinClass {
    const HANDLERS: Handlers = Handlers {
        stand_in: Some(|_, this| {
            Recursion::of(this).map(|_| this.clone()).map_err(|_| Throw::error("Object is not initialized"))
        }),
        delegate: Some(|this| this.native::<Recursion>().levels.borrow().last()?.inner.object.object()),
        ..Handlers::NONE
    };
    BuiltinClass { is_cloneable: false, handlers: Some(&HANDLERS), ..class }
}

const LEAVES_ONLY: i64 = 0;
pub(super) const SELF_FIRST: i64 = 1;
const CHILD_FIRST: i64 = 2;

/// What is to be done next with the entry of one level.
#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Examine,
    Visit,
    Descend,
    Leave,
}

#[derive(Default)]
pub(super) struct Level {
    pub inner: Inner,
    stage: Cell<Stage>,
}

#[derive(Default)]
pub(super) struct Recursion {
    /// Empty until the constructor has run.
    pub levels: RefCell<Vec<Rc<Level>>>,
    mode: Cell<i64>,
    pub flags: Cell<i64>,
    max_depth: Cell<Option<i64>>,
    has_begun: Cell<bool>,
    /// The six parts of a tree's prefix, and its postfix.
    pub decorations: RefCell<[Str; 7]>,
}

impl Native for Recursion {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.levels.borrow().iter().for_each(|level| level.inner.trace(visit));
    }
}

/// Calls a method that does nothing unless it is overridden.
fn notify(vm: &Vm, this: &Object, method: &str) -> Result<()> {
    if overrides(this, method) { ask(vm, this, method).map(drop) } else { Ok(()) }
}

fn as_recursive(vm: &Vm, value: Value) -> Option<Object> {
    value.into_object().ok().filter(|object| object.class().is_a(vm.builtin_class("RecursiveIterator")))
}

impl Recursion {
    pub fn of(this: &Object) -> Result<Rc<Self>> {
        Some(this.native::<Self>()).filter(|state| !state.levels.borrow().is_empty()).ok_or_else(|| {
            Throw::error(bytes!["The ", this.class().display_name(), " instance wasn't initialized properly"])
        })
    }

    pub fn construct(vm: &Vm, this: &Object, iterator: Object, mode: i64, flags: i64) -> Result<Rc<Self>> {
        let message = "An instance of RecursiveIterator or IteratorAggregate creating it is required";
        let iterator =
            as_recursive(vm, iterator.into()).ok_or_else(|| Throw::of_class("InvalidArgumentException", message))?;
        let (state, level) = (this.native::<Self>(), Level::default());
        level.inner.set(vm, &iterator)?;
        state.levels.replace(vec![Rc::new(level)]);
        state.mode.set(mode);
        state.flags.set(flags);
        state.max_depth.set(None);
        state.has_begun.set(false);
        Ok(state)
    }

    pub fn top(&self) -> Rc<Level> {
        self.levels.borrow().last().expect("`of` checked it").clone()
    }

    fn depth(&self) -> usize {
        self.levels.borrow().len() - 1
    }

    /// Moves to the next entry that the mode shows.
    fn advance(&self, vm: &Vm, this: &Object) -> Result<()> {
        let (mode, flags) = (self.mode.get(), self.flags.get());
        loop {
            let level = self.top();
            let (inner, stage) = (&level.inner, &level.stage);
            let consult =
                |hook, method| if overrides(this, hook) { ask(vm, this, hook) } else { inner.ask(vm, method) };
            match stage.get() {
                Stage::Leave => {
                    tolerate(flags, inner.next(vm))?;
                    stage.set(Stage::Examine);
                }
                Stage::Examine if !inner.valid(vm)? => {
                    if self.depth() == 0 {
                        return Ok(());
                    }
                    tolerate(flags, notify(vm, this, "endchildren"))?;
                    let parents = self.depth().max(1);
                    self.levels.borrow_mut().truncate(parents);
                }
                Stage::Examine => {
                    stage.set(Stage::Leave);
                    let answer = tolerate(flags, consult("callhaschildren", "haschildren"))?;
                    let may_descend = self.max_depth.get().is_none_or(|most| most > self.depth() as i64);
                    match (answer.is_some_and(|answer| ops::is_truthy(&answer)), mode) {
                        (true, LEAVES_ONLY | CHILD_FIRST) if may_descend => stage.set(Stage::Descend),
                        (true, SELF_FIRST) if may_descend => stage.set(Stage::Visit),
                        (true, LEAVES_ONLY) => {}
                        _ => return tolerate(flags, notify(vm, this, "nextelement")).map(drop),
                    }
                }
                Stage::Visit => {
                    stage.set(if mode == SELF_FIRST { Stage::Descend } else { Stage::Leave });
                    return notify(vm, this, "nextelement");
                }
                Stage::Descend => match tolerate(flags, consult("callgetchildren", "getchildren"))? {
                    Some(children) => self.descend(vm, this, children, stage)?,
                    None => stage.set(Stage::Leave),
                },
            }
        }
    }

    fn descend(&self, vm: &Vm, this: &Object, children: Value, parent: &Cell<Stage>) -> Result<()> {
        let message = "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator";
        let children =
            as_recursive(vm, children).ok_or_else(|| Throw::of_class("UnexpectedValueException", message))?;
        parent.set(if self.mode.get() == CHILD_FIRST { Stage::Visit } else { Stage::Leave });
        let level = Rc::new(Level::default());
        level.inner.set(vm, &children)?;
        vm.reserve(self.depth() * size_of::<Level>())?;
        self.levels.borrow_mut().push(level.clone());
        level.inner.rewind(vm)?;
        tolerate(self.flags.get(), notify(vm, this, "beginchildren")).map(drop)
    }
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::__construct")]
fn construct(
    vm: &Vm,
    this: &Object,
    iterator: &Object,
    #[default(LEAVES_ONLY)] mode: i64,
    #[default(0)] flags: i64,
) -> Result<()> {
    Recursion::construct(vm, this, unwrapped(vm, iterator)?, mode, flags).map(drop)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::rewind")]
fn rewind(vm: &Vm, this: &Object) -> Result<()> {
    let state = Recursion::of(this)?;
    while state.depth() > 0 {
        state.levels.borrow_mut().pop();
        notify(vm, this, "endchildren")?;
    }
    state.top().stage.set(Stage::Examine);
    state.top().inner.rewind(vm)?;
    if !state.has_begun.replace(true) {
        notify(vm, this, "beginiteration")?;
    }
    state.advance(vm, this)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::valid")]
fn valid(vm: &Vm, this: &Object) -> Result<bool> {
    let state = Recursion::of(this)?;
    for depth in (0..=state.depth()).rev() {
        let level = state.levels.borrow().get(depth).cloned();
        if level.map_or(Ok(false), |level| level.inner.valid(vm))? {
            return Ok(true);
        }
    }
    if state.has_begun.replace(false) {
        notify(vm, this, "enditeration")?;
    }
    Ok(false)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::next")]
fn next(vm: &Vm, this: &Object) -> Result<()> {
    Recursion::of(this)?.advance(vm, this)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::key")]
fn key(vm: &Vm, this: &Object) -> Result<Value> {
    Recursion::of(this)?.top().inner.key(vm)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::current")]
fn current(vm: &Vm, this: &Object) -> Result<Value> {
    Recursion::of(this)?.top().inner.current(vm)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::getDepth")]
fn get_depth(this: &Object) -> Result<usize> {
    Ok(Recursion::of(this)?.depth())
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::getSubIterator")]
fn get_sub_iterator(this: &Object, #[default(None)] level: Option<i64>) -> Result<Option<Value>> {
    let state = Recursion::of(this)?;
    let depth = level.map_or(state.depth(), |level| level as usize);
    Ok(state.levels.borrow().get(depth).map(|level| level.inner.object.get()))
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::getInnerIterator")]
fn get_inner_iterator(this: &Object) -> Result<Option<Value>> {
    get_sub_iterator(this, None)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::callHasChildren")]
fn call_has_children(vm: &Vm, this: &Object) -> Result<Value> {
    Recursion::of(this)?.top().inner.ask(vm, "haschildren")
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::callGetChildren")]
fn call_get_children(vm: &Vm, this: &Object) -> Result<Value> {
    Recursion::of(this)?.top().inner.ask(vm, "getchildren")
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::beginIteration")]
fn ignore(this: &Object) -> Result<()> {
    Recursion::of(this).map(drop)
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::setMaxDepth")]
fn set_max_depth(call: &Call, this: &Object, #[default(-1)] max_depth: i64) -> Result<()> {
    call.require(max_depth >= -1, 1, "must be greater than or equal to -1")?;
    Recursion::of(this).map(|state| state.max_depth.set((max_depth >= 0).then_some(max_depth.min(i32::MAX.into()))))
}

#[builtin(stays_inside, method = "RecursiveIteratorIterator::getMaxDepth")]
fn get_max_depth(this: &Object) -> Result<OrFalse<i64>> {
    Ok(OrFalse(Recursion::of(this)?.max_depth.get()))
}
