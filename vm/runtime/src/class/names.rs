//! Finding a member by a name that a script has computed. Arrays do that quickly, since a string keeps its hash.

use std::cell::{Cell, OnceCell, RefCell};

use super::{Class, Property};
use crate::{Array, Function, Str, Value};

/// A script can ask for any number of methods that do not exist.
const REMEMBERED_METHODS: usize = 256;
const LONGEST_REMEMBERED_NAME: usize = 128;
const RECENT: usize = 16;

/// The members that were last asked for, each in the place that the hash of its name gives it.
struct Recent<T: 'static>([Cell<Option<&'static T>>; RECENT]);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Recent<T> {
    #[inline(always)]
    fn find(
        &self,
        name: &Str,
        name_of: fn(&T) -> &Str,
        search: impl FnOnce() -> Option<&'static T>,
    ) -> Option<&'static T> {
        let place = &self.0[name.hash_code() as usize % RECENT];
        place
            .get()
            .filter(|&known| name_of(known) == name)
            .or_else(|| search().inspect(|&found| place.set(Some(found))))
    }
}

#[derive(Default)]
pub(super) struct Names {
    /// Each has the position that it has among the class's properties.
    properties: OnceCell<Array>,
    /// The method or null, for each spelling that has been asked for.
    methods: OnceCell<RefCell<Array>>,
    recent_properties: Recent<Property>,
    recent_methods: Recent<Function>,
}

impl Class {
    /// Whatever its visibility.
    #[inline(always)]
    pub fn property_named(&self, name: &Str) -> Option<&'static Property> {
        self.names.recent_properties.find(name, |property| &property.name, || self.search_properties(name))
    }

    #[inline(never)]
    fn search_properties(&self, name: &Str) -> Option<&'static Property> {
        let list = || self.properties.keys().map(|name| (name.clone().into(), Value::NULL)).collect();
        Some(self.properties[self.names.properties.get_or_init(list).position_of(name)?])
    }

    /// [`Class::method`], for a name that may be asked for again.
    #[inline]
    pub fn method_named(&self, name: &Str) -> Option<&'static Function> {
        self.names.recent_methods.find(name, Function::name, || self.search_methods(name))
    }

    #[inline(never)]
    fn search_methods(&self, name: &Str) -> Option<&'static Function> {
        let known = self.names.methods.get().and_then(|known| {
            let known = known.borrow();
            known.position_of(name).map(|position| known.peek(position).as_callee())
        });
        known.unwrap_or_else(|| self.remember_method(name))
    }

    #[cold]
    fn remember_method(&self, name: &Str) -> Option<&'static Function> {
        let (method, mut known) = (self.method(name), self.names.methods.get_or_init(RefCell::default).borrow_mut());
        if known.len() < REMEMBERED_METHODS && name.len() <= LONGEST_REMEMBERED_NAME {
            known.insert(name, method.map_or(Value::NULL, Value::from));
        }
        method
    }
}
