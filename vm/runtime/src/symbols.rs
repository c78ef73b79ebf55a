//! Variables by name: the globals, and the locals of a function that uses `$$x`, `compact` or `include`.
//!
//! A variable lives in a frame's slot while code that names it is running, and in the table otherwise. The table
//! always knows where.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::mem::{self, offset_of};
use std::ptr;
use std::rc::Rc;

use indexmap::IndexMap;

use crate::{Array, Frame, Key, Reference, Slot, Str, Value};

/// Stays at one address for as long as its table lives.
pub struct Variable {
    /// `own`, or a CV of a frame that is on the stack.
    location: Cell<*mut Value>,
    own: UnsafeCell<Value>,
}

impl Variable {
    pub const LOCATION_OFFSET: usize = offset_of!(Variable, location);

    /// A variable that is in no table, and unset.
    pub(crate) fn boxed() -> Box<Self> {
        let variable = Box::new(Self { location: Cell::default(), own: UnsafeCell::new(Value::UNDEF) });
        variable.location.set(variable.own.get());
        variable
    }

    #[inline]
    pub fn cell(&self) -> *mut Value {
        self.location.get()
    }

    /// Changes the variable in place. `change` must not run PHP code.
    #[inline]
    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Value) -> T) -> T {
        // SAFETY: a frame gives its variables back, or drops their table, before it ends; nothing else runs.
        change(unsafe { &mut *self.cell() })
    }

    /// The value as stored: a reference, or undefined if the variable is not set.
    pub fn raw(&self) -> Value {
        self.update(|value| value.clone())
    }

    /// The value, if the variable is set.
    pub fn get(&self) -> Option<Value> {
        Some(self.raw().into_dereferenced()).filter(|value| !value.is_undef())
    }

    /// Assigns, through the variable's reference if it holds one.
    pub fn assign(&self, value: Value) {
        match self.raw().as_reference() {
            Some(reference) => reference.set(value),
            None => self.bind(value),
        }
    }

    /// Replaces what the variable holds, even a reference. `value` may be one.
    pub fn bind(&self, value: Value) {
        drop(self.update(|old| mem::replace(old, value)));
    }

    #[inline]
    pub fn make_reference(&self) -> Reference {
        self.update(Value::make_reference)
    }

    /// Moves the variable to `cell`, which owns nothing, and returns where it was.
    fn relocate(&self, cell: *mut Value) -> *mut Value {
        let value = self.update(|old| mem::replace(old, Value::UNDEF));
        // SAFETY: both callers pass a slot of a live frame or the variable's own.
        unsafe { cell.write(value) };
        self.location.replace(cell)
    }
}

#[derive(Default)]
pub struct SymbolTable {
    variables: RefCell<IndexMap<Str, Box<Variable>>>,
}

impl SymbolTable {
    /// A table of the CVs of a function's frame. It must not outlive the frame.
    pub(crate) fn of_frame(frame: Frame) -> Self {
        let table = Self::default();
        table.follow(frame);
        table
    }

    /// Points the table's variables at the CVs of `frame`, as when a generator's has moved.
    pub(crate) fn follow(&self, frame: Frame) {
        for (name, index) in frame.user_function().code.variables.iter().zip(0..).filter(|(name, _)| !name.is_empty()) {
            self.variable(name).location.set(frame.cell(Slot::variable(index)));
        }
    }

    pub(crate) fn variables(&self) -> Vec<&Variable> {
        let names: Vec<_> = self.variables.borrow().keys().cloned().collect();
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    pub fn find(&self, name: &[u8]) -> Option<&Variable> {
        // SAFETY: a variable is boxed and never removed, so it lives as long as `self`.
        self.variables.borrow().get(name).map(|variable| unsafe { &*ptr::from_ref(&**variable) })
    }

    /// The variable called `name`, which is unset if it is new.
    pub fn variable(&self, name: &[u8]) -> &Variable {
        self.find(name).unwrap_or_else(|| {
            self.variables.borrow_mut().insert(Str::new(name), Variable::boxed());
            self.find(name).expect("it was just added")
        })
    }

    /// The variables that are set. Shared references stay references.
    pub fn to_array(&self) -> Array {
        let variables = self.variables.borrow();
        let copies = variables.iter().map(|(name, variable)| (name, variable.update(|value| value.copied_element())));
        copies.filter(|(_, value)| !value.is_undef()).map(|(name, value)| (Key::from(name.clone()), value)).collect()
    }
}

/// The loan of a table's variables to the CVs of a script's frame. Dropping it moves them back.
pub(crate) struct Attachment {
    table: Rc<SymbolTable>,
    /// Each variable's index in the table, and where it was before.
    origins: Vec<(usize, *mut Value)>,
}

impl Attachment {
    pub fn new(table: Rc<SymbolTable>, frame: Frame) -> Self {
        let names = frame.user_function().code.variables.iter();
        let lend = |(name, index): (&[u8], u32)| {
            let origin = table.variable(name).relocate(frame.cell(Slot::variable(index)));
            (table.variables.borrow().get_index_of(name).expect("the variable exists"), origin)
        };
        let origins = names.map(|name| &**name).zip(0..).map(lend).collect();
        Self { table, origins }
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        let variables = self.table.variables.borrow();
        for &(index, origin) in &self.origins {
            variables[index].relocate(origin);
        }
    }
}
