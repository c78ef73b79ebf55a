//! `InternalIterator`: a walk through a builtin collection.

use std::cell::OnceCell;

use minivm_runtime::builtin::{Cursor, Pacing, Stepping};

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

impl Walk for Cursor {
    fn rewind(&self) {
        self.position.set(0);
    }

    fn advance(&self) {
        self.position.update(|index| index + 1);
    }

    #[inline(always)]
    fn current(&self) -> Option<(Value, Value)> {
        let (index, collection) = (self.position.get(), self.subject.cell().borrow());
        let elements = collection.as_object()?.peek_native()?.elements()?.borrow();
        Some((index.into(), elements.as_array()?.get(index)?))
    }
}

#[derive(Default)]
struct State {
    /// Its subject is the collection.
    cursor: Cursor,
    /// Without this, the cursor is the walk.
    walk: OnceCell<Box<dyn Walk>>,
}

impl Native for State {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.cursor.subject.trace(visit);
    }

    fn cursor(&self) -> Option<&Cursor> {
        Some(&self.cursor)
    }
}

/// An iterator at the start of a collection that has fixed elements.
pub fn by_index(vm: &Vm, collection: &Object) -> Object {
    let iterator = Object::new(vm.builtin_class("InternalIterator"), std::iter::empty());
    iterator.native::<State>().cursor.subject.set(collection.clone());
    iterator
}

/// An iterator at the start of any other.
pub fn over(vm: &Vm, collection: &Object, walk: impl Walk + 'static) -> Object {
    let iterator = by_index(vm, collection);
    walk.rewind();
    iterator.native::<State>().walk.get_or_init(|| Box::new(walk));
    iterator
}

fn with_walk<T>(this: &Object, work: impl FnOnce(&dyn Walk) -> T) -> T {
    let State { cursor, walk } = this.native();
    work(walk.get().map_or(cursor, Box::as_ref))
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
    pacing: Some(Pacing::ByIndex),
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
