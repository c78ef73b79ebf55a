//! What the builder is told of the VM and the driver, and what its code needs of them in turn.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use minivm_runtime::{Class, Definition, Vm};
use rustc_hash::FxHashMap;

use crate::limits::Limits;
use crate::memo::Memos;
use crate::region::Facts;
use crate::site::Pinned;

pub struct World<'a> {
    pub vm: &'a Vm,
    pub limits: &'a Limits,
    pub memos: &'a Memos,
    pub facts: &'a RefCell<FxHashMap<Pinned, Rc<Facts>>>,
    /// The classes that have hooks.
    pub hooked_classes: &'a RefCell<Vec<&'static Class>>,
    /// The first operand of the helpers that run other code.
    pub tracer: i64,
    /// The address of a count that each [deferred](crate::region::Body::deferred) call takes one from.
    pub deferred_calls: i64,
    pub can_round: bool,
    pub may_assume_missing: bool,
    /// Whether a profiler wants the inlined calls that lead to each instruction.
    pub names_calls: bool,
    /// For tests: each block starts with a check that exits on this run of it.
    pub failing_run: Option<u32>,
}

impl World<'_> {
    pub(super) fn facts(&self, function: Pinned) -> Rc<Facts> {
        self.facts.borrow_mut().entry(function).or_insert_with(|| Rc::new(Facts::new(self.vm, &function))).clone()
    }
}

/// What code takes for granted with no guard.
#[derive(Clone, PartialEq)]
#[expect(clippy::enum_variant_names, reason = "each says what is absent")]
pub enum Assumption {
    /// Spares the polls after releases.
    NoDestructors,
    /// Spares a test before each release.
    NoNotes,
    /// Spares storing every slot before a call, which the collector would read.
    NoFibers,
    /// Spares asking an object whether it is true.
    NoFalsyObjects,
    /// Of a name, in lower case, that `instanceof` or `catch` has.
    NoClass(Vec<u8>),
    /// Spares a check before cloning.
    NoLazyObjects(&'static Class),
    /// In any class that extends this one. Spares the guard on the class of `$this`.
    NoHooksBelow(&'static Class),
}

impl Assumption {
    pub fn is_ended_by(&self, definition: Definition) -> bool {
        match (self, definition) {
            (Self::NoDestructors, Definition::Destructor) | (Self::NoNotes, Definition::Notes) => true,
            (Self::NoFibers, Definition::Fiber) | (Self::NoFalsyObjects, Definition::FalsyObject) => true,
            (Self::NoClass(missing), Definition::Class(name, _)) => missing.eq_ignore_ascii_case(name),
            (Self::NoLazyObjects(own), Definition::LazyObject(class)) => *own == class,
            (Self::NoHooksBelow(scope), Definition::Class(_, class)) => class.magic.has_hooks && class.is_a(scope),
            _ => false,
        }
    }
}

pub struct Needs {
    pub assumptions: Vec<Assumption>,
    /// The PHP functions that the code points to.
    pub functions: Vec<Pinned>,
    /// The tables that it points to.
    pub kept: Vec<Rc<dyn Any>>,
    pub notes_releases: bool,
    has_destructors: bool,
    has_fibers: bool,
    has_falsy_objects: bool,
}

impl Needs {
    pub(super) fn new(vm: &Vm) -> Self {
        let (functions, kept, notes_releases) = (Vec::new(), Vec::new(), vm.may_note_releases());
        let assumptions = Vec::from_iter((!notes_releases).then_some(Assumption::NoNotes));
        Self {
            assumptions,
            functions,
            kept,
            notes_releases,
            has_destructors: vm.has_destructors(),
            has_fibers: vm.has_fibers(),
            has_falsy_objects: vm.has_falsy_objects(),
        }
    }

    pub(super) fn assume(&mut self, assumption: Assumption) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    /// If not, the code comes to rest on that. So it does with the next two.
    pub(super) fn has_destructors(&mut self) -> bool {
        if !self.has_destructors {
            self.assume(Assumption::NoDestructors);
        }
        self.has_destructors
    }

    pub(super) fn has_fibers(&mut self) -> bool {
        if !self.has_fibers {
            self.assume(Assumption::NoFibers);
        }
        self.has_fibers
    }

    pub(super) fn has_falsy_objects(&mut self) -> bool {
        if !self.has_falsy_objects {
            self.assume(Assumption::NoFalsyObjects);
        }
        self.has_falsy_objects
    }

    /// Keeps `data` for as long as the code.
    pub(super) fn keep<T: 'static>(&mut self, data: T) -> Rc<T> {
        let data = Rc::new(data);
        self.kept.push(data.clone());
        data
    }
}
