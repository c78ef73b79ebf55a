//! The functions that `declare(ticks)` calls between statements.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::heap::Charge;
use crate::object::Target;
use crate::{Array, Throw, Value, Vm, ops};

struct TickFunction {
    /// As the script wrote it.
    callback: Value,
    target: Target,
    arguments: Array,
    is_running: Cell<bool>,
    _charge: Charge,
}

#[derive(Default)]
pub(super) struct Ticks {
    /// Since the last tick.
    statements: Cell<u32>,
    functions: RefCell<Vec<Rc<TickFunction>>>,
}

impl Vm {
    pub fn add_tick_function(&self, callback: Value, target: Target, arguments: Array) {
        let _charge = Charge::new(size_of::<TickFunction>() + 32);
        let function = TickFunction { callback, target, arguments, is_running: Cell::new(false), _charge };
        self.ticks.functions.borrow_mut().push(Rc::new(function));
    }

    /// Removes the first tick function that equals `callback`.
    pub fn remove_tick_function(&self, callback: &Value) -> Result<(), Throw> {
        let functions = self.ticks.functions.borrow().clone();
        for function in functions.iter().filter(|function| function.callback.tag() == callback.tag()) {
            if ops::is_equal(self, &function.callback, callback)? {
                if function.is_running.get() {
                    return Err(Throw::error(
                        "Registered tick function cannot be unregistered while it is being executed",
                    ));
                }
                self.ticks.functions.borrow_mut().retain(|other| !Rc::ptr_eq(other, function));
                break;
            }
        }
        Ok(())
    }

    pub(super) fn is_in_tick_function(&self) -> bool {
        self.ticks.functions.borrow().iter().any(|function| function.is_running.get())
    }

    /// Counts a statement, of which `period` make a tick.
    #[inline(never)]
    pub(crate) fn tick(&self, period: u32) -> Result<(), Throw> {
        let Ticks { statements, functions } = &self.ticks;
        statements.update(|count| if count + 1 >= period { 0 } else { count + 1 });
        if let Some(dispatch) = self.dispatch_signals.get().filter(|_| statements.get() == 0) {
            dispatch(self)?;
        }
        let mut next = functions.borrow().first().filter(|_| statements.get() == 0).cloned();
        while let Some(function) = next {
            if !function.is_running.replace(true) {
                let result = self.callable_of(function.target.clone()).call_with_array(&function.arguments);
                function.is_running.set(false);
                result?;
            }
            // The call may have added or removed others.
            next = functions.borrow().iter().skip_while(|other| !Rc::ptr_eq(other, &function)).nth(1).cloned();
        }
        Ok(())
    }
}
