//! Variables by name: the globals, and the locals of a function that uses `$$x`, `compact` or `include`.
//!
//! A variable lives in a frame's slot while code that names it is running, and in the table otherwise. The table
//! always knows where.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::mem::{self, offset_of};
use std::rc::Rc;

use indexmap::IndexMap;
use minivm_lang::opline::CodeKind;

use crate::heap::Charge;
use crate::value::array::SeededHasher;
use crate::{Array, Frame, FrameHeader, Key, Reference, Slot, Str, Value};

/// What a variable of a table takes: its row, its share of the index, and its block.
const ENTRY_BYTES: usize = 112;

thread_local! {
    /// Goes up whenever a variable comes into being. The numbers below it are those of a function's CVs.
    static CLOCK: Cell<u64> = const { Cell::new(1 << u32::BITS) };
}

/// Stays at one address for as long as it lives.
pub struct Variable {
    /// `own`, or a CV of a frame that is on the stack.
    location: Cell<*mut Value>,
    own: UnsafeCell<Value>,
    /// When it came into being, which orders its table.
    birth: Cell<u64>,
    /// Whether an opline or a trace has its address.
    is_pinned: Cell<bool>,
}

impl Variable {
    pub const LOCATION_OFFSET: usize = offset_of!(Variable, location);

    /// A variable that is in no table, and unset.
    pub(crate) fn boxed() -> Box<Self> {
        let variable = Box::new(Self::homeless());
        variable.location.set(variable.own.get());
        variable
    }

    fn shared() -> Rc<Self> {
        let variable = Rc::new(Self::homeless());
        variable.location.set(variable.own.get());
        variable
    }

    fn homeless() -> Self {
        let (location, birth, is_pinned) = Default::default();
        Self { location, own: UnsafeCell::new(Value::UNDEF), birth, is_pinned }
    }

    fn is_at_home(&self) -> bool {
        self.location.get() == self.own.get()
    }

    /// Whether PHP's table would have no entry for it. One that a frame has keeps its place while it is unset.
    fn is_absent(&self) -> bool {
        self.is_at_home() && self.update(|value| value.is_undef())
    }

    /// Moves it to the end of its table if it is absent, since it is about to be set.
    fn prepare(&self) {
        if self.is_absent() {
            self.birth.set(CLOCK.replace(CLOCK.get() + 1));
        }
    }

    /// Keeps it for as long as its table lives.
    pub fn pin(&self) {
        self.is_pinned.set(true);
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
        self.prepare();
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
    variables: RefCell<IndexMap<Str, Rc<Variable>, SeededHasher>>,
    /// That of a small function, whose CVs are entered as they are asked for.
    frame: Cell<Option<Frame>>,
    charge: Charge,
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
        let names = &frame.user_function().code.variables;
        if names.len() > Frame::SEARCHED_NAMES {
            for (name, index) in names.iter().zip(0..).filter(|(name, _)| !name.is_empty()) {
                self.variable(name).location.set(frame.cell(Slot::variable(index)));
            }
            return;
        }
        self.frame.set(Some(frame));
        for (name, variable) in self.variables.borrow().iter() {
            frame.slot_named(name).into_iter().for_each(|slot| variable.location.set(frame.cell(slot)));
        }
    }

    /// For a generator, whose frame has left the stack.
    pub(crate) fn lose_frame(&self) {
        self.frame.set(None);
    }

    fn add_own(&self, name: &[u8]) -> Option<Rc<Variable>> {
        let frame = self.frame.get()?;
        let (slot, variable) = (frame.slot_named(name)?, self.add(name));
        variable.location.set(frame.cell(slot));
        variable.birth.set(slot.index().into());
        Some(variable)
    }

    /// Assigns a variable that is not bound to a reference, or else gives `value` back.
    pub fn assign_plainly(&self, name: &[u8], value: Value) -> Result<(), Value> {
        let known =
            self.variables.borrow().get(name).inspect(|variable| variable.prepare()).map(|variable| variable.cell());
        // SAFETY: each of these is where a variable of the table is, and nothing runs meanwhile.
        let cell = unsafe { &mut *known.unwrap_or_else(|| self.variable(name).cell()) };
        if cell.as_reference().is_some() {
            return Err(value);
        }
        drop(cell.exchange(value));
        Ok(())
    }

    /// With their names, in PHP's order.
    pub(crate) fn variables(&self) -> Vec<(Str, Rc<Variable>)> {
        let frame = self.frame.get();
        let names = frame.as_ref().map_or(&[][..], |frame| &frame.user_function().code.variables);
        names.iter().for_each(|name| _ = self.find(name));
        let mut all: Vec<_> = self.variables.borrow().iter().map(|(name, own)| (name.clone(), own.clone())).collect();
        all.sort_by_key(|(_, variable)| variable.birth.get());
        all
    }

    pub fn find(&self, name: &[u8]) -> Option<Rc<Variable>> {
        let known = self.variables.borrow().get(name).cloned();
        known.or_else(|| self.add_own(name))
    }

    /// The variable called `name`, which is unset if it is new.
    pub fn variable(&self, name: &[u8]) -> Rc<Variable> {
        let variable = self.find(name).unwrap_or_else(|| self.add(name));
        variable.prepare();
        variable
    }

    fn add(&self, name: &[u8]) -> Rc<Variable> {
        let (mut variables, variable) = (self.variables.borrow_mut(), Variable::shared());
        if variables.len() == variables.capacity() {
            // Names come and go. Leaving room for as many again keeps the sweeps rare.
            variables.retain(|_, own| !own.is_absent() || own.is_pinned.get() || Rc::strong_count(own) > 1);
            let kept = variables.len();
            variables.reserve(kept);
        }
        variables.insert(Str::new(name), variable.clone());
        self.charge.set(variables.len() * ENTRY_BYTES);
        variable
    }

    /// The variables that are set. Shared references stay references.
    pub fn to_array(&self) -> Array {
        let copy = |(name, own): (Str, Rc<Variable>)| (Key::from(name), own.update(|value| value.copied_element()));
        self.variables().into_iter().map(copy).filter(|(_, value)| !value.is_undef()).collect()
    }

    /// Shows the cycle collector the variables that no frame has.
    pub(crate) fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        for variable in self.variables.borrow().values().filter(|variable| variable.is_at_home()) {
            variable.update(|value| visit(value));
        }
    }
}

impl Frame {
    /// Assigns a CV that is not bound to a reference, or else gives `value` back.
    pub fn assign_own(self, name: &[u8], value: Value) -> Result<(), Value> {
        // SAFETY: a CV always holds a value, and only its tag is used.
        let is_plain = |&slot: &Slot| unsafe { self.peek(slot) }.as_reference().is_none();
        let Some(slot) = self.slot_named(name).filter(is_plain) else { return Err(value) };
        // SAFETY: it is a CV.
        unsafe { self.bind(slot, value) };
        Ok(())
    }

    /// The variables that are set. Shared references stay references.
    pub fn defined_variables(self) -> Array {
        let code = &self.user_function().code;
        if self.has_flag(FrameHeader::HAS_EXTRAS) || code.kind == CodeKind::Script {
            return self.symbols().to_array();
        }
        let mut variables = Array::with_capacity(code.variables.len());
        for (name, index) in code.variables.iter().zip(0..).filter(|(name, _)| !name.is_empty()) {
            // SAFETY: a CV always holds a value, and the copy is counted at once.
            let value = unsafe { self.peek(Slot::variable(index)) }.copied_element();
            if !value.is_undef() {
                variables.insert(&Str::new(name), value);
            }
        }
        variables
    }
}

/// The loan of a table's variables to the CVs of a script's frame. Dropping it moves them back.
pub(crate) struct Attachment {
    /// Each variable, and where it was before.
    origins: Vec<(Rc<Variable>, *mut Value)>,
}

impl Attachment {
    pub fn new(table: &SymbolTable, frame: Frame) -> Self {
        let lend = |(name, index): (&[u8], u32)| {
            let variable = table.variable(name);
            let origin = variable.relocate(frame.cell(Slot::variable(index)));
            (variable, origin)
        };
        let names = frame.user_function().code.variables.iter();
        Self { origins: names.map(|name| &**name).zip(0..).map(lend).collect() }
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        for (variable, origin) in &self.origins {
            variable.relocate(*origin);
        }
    }
}
