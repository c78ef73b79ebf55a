//! `InternalIterator`: a walk through a builtin collection.

use std::cell::OnceCell;

use minivm_runtime::builtin::Stepping;

use crate::prelude::*;

/// A place in a collection, which may change meanwhile. It owns no values: the iterator keeps the collection alive.
pub trait Walk {
    fn rewind(&self);

    fn advance(&self);

    /// The key and the value, unless the walk is over.
    fn current(&self) -> Option<(Value, Value)>;

    /// One call for what a loop does in each turn.
    fn step(&self, is_first: bool) -> Option<(Value, Value)> {
        if !is_first {
            self.advance();
        }
        self.current()
    }

    fn gives_references(&self) -> bool {
        false
    }

    /// A reference to the current element, if it gives any.
    fn bind(&self) -> Option<Reference> {
        None
    }
}

#[derive(Default)]
struct State(OnceCell<(Box<dyn Walk>, Value)>);

impl Native for State {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.0.get().into_iter().for_each(|(_, collection)| visit(collection));
    }
}

/// An iterator at the start of `collection`.
pub fn over(vm: &Vm, collection: &Object, walk: impl Walk + 'static) -> Object {
    let iterator = Object::new(vm.builtin_class("InternalIterator"), std::iter::empty());
    walk.rewind();
    iterator.native::<State>().0.get_or_init(|| (Box::new(walk), collection.clone().into()));
    iterator
}

fn with_walk<T>(this: &Object, work: impl FnOnce(&dyn Walk) -> T) -> T {
    work(&*this.native::<State>().0.get().expect("only `over` makes one").0)
}

fn step(_: &Vm, this: &Object, stepping: Stepping) -> Result<Option<(Value, Value)>> {
    #[cold]
    fn by_reference(walk: &dyn Walk, is_first: bool) -> Result<Option<(Value, Value)>> {
        if !walk.gives_references() {
            return Err(Throw::error("An iterator cannot be used with foreach by reference"));
        }
        Ok(walk.step(is_first).map(|(key, value)| (key, walk.bind().map_or(value, Value::from))))
    }
    let Stepping { is_first, .. } = stepping;
    with_walk(this, |walk| if stepping.by_reference { by_reference(walk, is_first) } else { Ok(walk.step(is_first)) })
}

const HANDLERS: Handlers = Handlers {
    refuses_new: Some("Call to private InternalIterator::__construct() from global scope"),
    step: Some(step),
    ..Handlers::SEALED
};

#[class(final, implements = "Iterator", handlers = HANDLERS, stays_inside)]
impl InternalIterator {
    #[method(private)]
    fn __construct() -> Result<()> {
        Err(Throw::error("Cannot manually construct InternalIterator"))
    }

    fn current(this: &Object) -> Option<Value> {
        with_walk(this, |walk| Some(walk.current()?.1))
    }

    fn key(this: &Object) -> Option<Value> {
        with_walk(this, |walk| Some(walk.current()?.0))
    }

    fn next(this: &Object) {
        with_walk(this, |walk| walk.advance());
    }

    fn valid(this: &Object) -> bool {
        with_walk(this, |walk| walk.current().is_some())
    }

    fn rewind(this: &Object) {
        with_walk(this, |walk| walk.rewind());
    }
}
