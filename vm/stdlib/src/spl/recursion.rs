//! `RecursiveIteratorIterator`: a depth-first walk, with a stack of iterators.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::inner::{Inner, unwrapped};
use super::{ask, overrides, tolerate};
use crate::prelude::*;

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
    pub fn of(this: &Object) -> Result<&Self> {
        Some(this.native::<Self>()).filter(|state| !state.levels.borrow().is_empty()).ok_or_else(|| {
            Throw::error(bytes!["The ", this.class().display_name(), " instance wasn't initialized properly"])
        })
    }

    pub fn construct<'a>(vm: &Vm, this: &'a Object, iterator: Object, mode: i64, flags: i64) -> Result<&'a Self> {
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

const HANDLERS: Handlers = Handlers {
    is_cloneable: false,
    stand_in: Some(|_, this| {
        Recursion::of(this).map(|_| this.clone()).map_err(|_| Throw::error("Object is not initialized"))
    }),
    delegate: Some(|this| this.native::<Recursion>().levels.borrow().last()?.inner.object.object()),
    ..Handlers::NONE
};

#[class(implements = "OuterIterator", of = Recursion::of, handlers = HANDLERS, tentative, stays_inside)]
impl RecursiveIteratorIterator for Recursion {
    const LEAVES_ONLY: i64 = LEAVES_ONLY;
    const SELF_FIRST: i64 = SELF_FIRST;
    const CHILD_FIRST: i64 = CHILD_FIRST;
    const CATCH_GET_CHILD: i64 = 16;

    fn __construct(
        vm: &Vm,
        this: &Object,
        #[declared("Traversable")] iterator: &Object,
        #[default(LEAVES_ONLY)] mode: i64,
        #[default(0)] flags: i64,
    ) -> Result<()> {
        Recursion::construct(vm, this, unwrapped(vm, iterator)?, mode, flags).map(drop)
    }

    fn rewind(&self, vm: &Vm, this: &Object) -> Result<()> {
        while self.depth() > 0 {
            self.levels.borrow_mut().pop();
            notify(vm, this, "endchildren")?;
        }
        self.top().stage.set(Stage::Examine);
        self.top().inner.rewind(vm)?;
        if !self.has_begun.replace(true) {
            notify(vm, this, "beginiteration")?;
        }
        self.advance(vm, this)
    }

    fn valid(&self, vm: &Vm, this: &Object) -> Result<bool> {
        for depth in (0..=self.depth()).rev() {
            let level = self.levels.borrow().get(depth).cloned();
            if level.map_or(Ok(false), |level| level.inner.valid(vm))? {
                return Ok(true);
            }
        }
        if self.has_begun.replace(false) {
            notify(vm, this, "enditeration")?;
        }
        Ok(false)
    }

    fn key(&self, vm: &Vm) -> Result<Value> {
        self.top().inner.key(vm)
    }

    fn current(&self, vm: &Vm) -> Result<Value> {
        self.top().inner.current(vm)
    }

    fn next(&self, vm: &Vm, this: &Object) -> Result<()> {
        self.advance(vm, this)
    }

    fn get_depth(&self) -> usize {
        self.depth()
    }

    #[method(returns = "?RecursiveIterator")]
    fn get_sub_iterator(&self, #[default(None)] level: Option<i64>) -> Result<Option<Value>> {
        let depth = level.map_or(self.depth(), |level| level as usize);
        Ok(self.levels.borrow().get(depth).map(|level| level.inner.object.get()))
    }

    #[method(returns = "RecursiveIterator")]
    fn get_inner_iterator(&self) -> Result<Option<Value>> {
        self.get_sub_iterator(None)
    }

    fn begin_iteration(this: &Object) -> Result<()> {
        Recursion::of(this).map(drop)
    }

    alias!(Self: end_iteration = begin_iteration);

    #[method(returns = "bool")]
    fn call_has_children(&self, vm: &Vm) -> Result<Value> {
        self.top().inner.ask(vm, "haschildren")
    }

    #[method(returns = "?RecursiveIterator")]
    fn call_get_children(&self, vm: &Vm) -> Result<Value> {
        self.top().inner.ask(vm, "getchildren")
    }

    alias!(Self: begin_children = begin_iteration, end_children = begin_iteration, next_element = begin_iteration);

    fn set_max_depth(call: &Call, this: &Object, #[default(-1)] max_depth: i64) -> Result<()> {
        call.require(max_depth >= -1, 1, "must be greater than or equal to -1")?;
        Recursion::of(this).map(|state| state.max_depth.set((max_depth >= 0).then_some(max_depth.min(i32::MAX.into()))))
    }

    fn get_max_depth(&self) -> OrFalse<i64> {
        OrFalse(self.max_depth.get())
    }
}
