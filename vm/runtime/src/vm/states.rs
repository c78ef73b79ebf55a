//! What builtins remember between calls.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Vm;

#[derive(Default)]
pub(super) struct States {
    /// None is ever removed.
    all: RefCell<IndexMap<TypeId, Rc<dyn Any>, FxBuildHasher>>,
    /// Some of them, each at a place that its type fixes when the caller is compiled.
    recent: [Cell<Option<(TypeId, *const ())>>; 32],
}

impl Vm {
    /// This VM's one value of type `T`.
    #[inline]
    pub fn state<T: Default + 'static>(&self) -> Rc<T> {
        let (id, recent) = (TypeId::of::<T>(), &self.states.recent);
        let place = &recent[FxBuildHasher.hash_one(id) as usize % recent.len()];
        match place.get() {
            // SAFETY: the address is that of an `Rc<T>`, which `all` keeps.
            Some((known, state)) if known == id => unsafe {
                Rc::increment_strong_count(state.cast::<T>());
                Rc::from_raw(state.cast())
            },
            _ => {
                let state = self.find_state(id, || Rc::new(T::default())).downcast::<T>().expect("its type is its key");
                place.set(Some((id, Rc::as_ptr(&state).cast())));
                state
            }
        }
    }

    #[cold]
    fn find_state(&self, id: TypeId, new: fn() -> Rc<dyn Any>) -> Rc<dyn Any> {
        self.states.all.borrow_mut().entry(id).or_insert_with(new).clone()
    }
}
