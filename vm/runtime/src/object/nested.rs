//! The functions of closures and constant expressions, which are freed once nothing can run them.
//!
//! An object points to its function without a count, so that making and freeing a closure costs nothing more. Instead,
//! all objects are searched now and then. A function stays if one of them has it, if a function that declares it is
//! still there, or if it is pinned.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::Rc;

use indexmap::IndexMap;
use minivm_lang::opline::Code;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Closure, Generator, Scope};
use crate::{Function, Object, UserFunction, Vm};

/// A search waits for this many bytes of new code, and for a few more for each object that it has to look at.
const SEARCH_BYTES: usize = 64 << 10;
const SEARCH_BYTES_PER_OBJECT: usize = 4;

#[derive(Default)]
pub(crate) struct NestedFunctions {
    /// By the addresses of their code and scope, mostly each before those that it declares.
    known: RefCell<IndexMap<(*const Code, usize), Rc<Function>, FxBuildHasher>>,
    new_bytes: Cell<usize>,
    /// The size of those that only being pinned has kept.
    pinned_bytes: Cell<usize>,
}

impl Vm {
    /// The function that runs `code` in `scope`, with caches and traces of its own.
    pub(crate) fn scoped_function(&self, code: &Rc<Code>, file: &crate::Str, scope: Scope) -> Rc<Function> {
        let new = || {
            self.nested.new_bytes.update(|bytes| bytes + Function::bytes_for(code));
            Rc::new(self.new_function(code.clone(), file.clone()).in_scope(scope))
        };
        self.nested.known.borrow_mut().entry(key(code, scope)).or_insert_with(new).clone()
    }

    /// What keeps `function` once no object has it, if it is one that can be freed.
    pub fn keeper_of(&self, function: &Function) -> Option<Rc<Function>> {
        self.nested.known.borrow().get(&key(function.code()?, function.scope)).cloned()
    }

    /// The same for a closure that `origin` declares, or is the body of. It stays until PHP code next runs, and then for as
    /// long as an object has it.
    pub(crate) fn closure_function(&self, code: &Rc<Code>, origin: &UserFunction, scope: Scope) -> &'static Function {
        let function = self.scoped_function(code, &origin.file, scope);
        if let Some(body) = function.as_user().filter(|_| origin.is_never_traced()) {
            body.never_trace();
        }
        if !Rc::ptr_eq(code, &origin.code) {
            origin.hold(function.clone());
        }
        // SAFETY: the table keeps it for as long as is said above.
        unsafe { &*Rc::as_ptr(&function) }
    }

    /// The bytes of closures that nothing can run, but that traces may point into.
    pub(crate) fn pinned_closure_bytes(&self) -> usize {
        self.nested.pinned_bytes.get()
    }

    /// Those that nothing can run, pinned or not.
    pub(crate) fn unused_closures(&self) -> Vec<Rc<Function>> {
        let in_use = functions_of_objects();
        let is_unused =
            |function: &&Rc<Function>| Rc::strong_count(function) == 1 && !in_use.contains(&Rc::as_ptr(function));
        self.nested.known.borrow().values().filter(is_unused).cloned().collect()
    }

    pub(crate) fn free_unused_code_if_due(&self) {
        if self.nested.new_bytes.get() > SEARCH_BYTES + SEARCH_BYTES_PER_OBJECT * Object::last_id() as usize {
            self.free_unused_code();
        }
    }

    pub(crate) fn free_unused_code(&self) {
        let mut known = self.nested.known.borrow_mut();
        self.nested.new_bytes.set(0);
        if known.values().all(|function| Rc::strong_count(function) > 1) {
            self.nested.pinned_bytes.set(0);
            return;
        }
        let in_use = functions_of_objects();
        let mut pinned_bytes = 0;
        known.retain(|_, function| {
            if Rc::strong_count(function) > 1 || in_use.contains(&Rc::as_ptr(function)) {
                return true;
            }
            let pinned = function.as_user().filter(|function| function.pinned.get());
            pinned_bytes += pinned.map_or(0, UserFunction::stop_counting);
            pinned.is_some()
        });
        self.nested.pinned_bytes.set(pinned_bytes);
    }
}

fn key(code: &Rc<Code>, scope: Scope) -> (*const Code, usize) {
    (Rc::as_ptr(code), scope.map_or(0, |class| ptr::from_ref(class) as usize))
}

fn functions_of_objects() -> FxHashSet<*const Function> {
    let mut functions = FxHashSet::default();
    Object::for_each(|object| {
        let function = Closure::of(object).map(Closure::function);
        functions.extend(function.or_else(|| Generator::of(object).map(Generator::function)).map(ptr::from_ref));
    });
    functions
}
