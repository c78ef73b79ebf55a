//! Running the destructors of garbage.
//!
//! The collector can start in any fiber, which a destructor that suspends must not take with it. So there, as in PHP,
//! destructors run in a fiber of their own, and whenever one suspends that, another takes over the rest.

use crate::builtin::Builtin;
use crate::object::Target;
use crate::{Array, Fiber, Function, Object, Throw, Value, Vm};

static RUN_DESTRUCTORS: Builtin = Builtin {
    name: "gc_destructor_fiber",
    run: |call| call.vm.destruct_the_doomed().map(|()| Value::NULL),
    ..Builtin::ABSTRACT
};

impl Vm {
    /// Runs the destructors among `garbage`, and returns their objects. The rest may lose owners to a destructor, and is
    /// then freed as usual.
    pub(super) fn destruct_garbage(&self, mut garbage: Vec<Value>, thrown: &mut Option<Throw>) -> Vec<Value> {
        garbage.retain(|value| value.as_object().is_some_and(Object::needs_destructor));
        let mut note = |outcome: Result<(), Throw>| {
            if let Err(throw) = outcome {
                *thrown = Some(self.supersede(thrown.take(), throw));
            }
        };
        if self.current_fiber().is_some() {
            self.collector.doomed.borrow_mut().0.extend(garbage.iter().filter_map(Value::as_object).cloned());
            while !self.collector.doomed.borrow().0.is_empty() {
                note(self.start_destructor_fiber());
            }
        }
        garbage.retain(|value| {
            let was_in_cycle = value.owners() > 1;
            note(value.as_object().map_or(Ok(()), |object| self.destruct(object)));
            // PHP does not count an object that an earlier destructor let go of.
            was_in_cycle
        });
        *thrown = self.run_destructors(thrown.take());
        garbage
    }

    /// Closes the resources that run PHP code as they close, while the rest is whole. The newest may use older ones.
    pub(super) fn close_garbage(&self, garbage: Vec<Value>, thrown: &mut Option<Throw>) {
        let mut resources: Vec<_> = garbage.iter().filter_map(Value::as_resource).collect();
        resources.sort_by_key(|resource| resource.id());
        for resource in resources.into_iter().rev().filter(|resource| resource.has_finalizer()) {
            resource.close();
            *thrown = self.run_destructors(thrown.take());
        }
    }

    fn start_destructor_fiber(&self) -> Result<(), Throw> {
        let function = *self.helpers.destructor_fiber.get_or_init(|| Function::from_builtin(&RUN_DESTRUCTORS).leak());
        let fiber = Object::new(self.builtin_class("Fiber"), std::iter::empty());
        fiber.shared_native::<Fiber>().prepare(Target { function, context: Value::UNDEF });
        let waiting = self.collector.doomed.borrow().0.len();
        self.collector.doomed.borrow_mut().1 = fiber.id();
        let outcome = self.start_fiber(&fiber, Array::new());
        let mut doomed = self.collector.doomed.borrow_mut();
        doomed.1 = 0;
        if doomed.0.len() == waiting {
            // No fiber can be had here, so the caller runs them itself.
            doomed.0.clear();
            return Ok(());
        }
        drop(doomed);
        outcome.map(drop)
    }

    /// Stops once this fiber has been suspended, and another has taken over.
    fn destruct_the_doomed(&self) -> Result<(), Throw> {
        let own = self.collector.doomed.borrow().1;
        let next = || {
            let mut doomed = self.collector.doomed.borrow_mut();
            if doomed.1 == own { doomed.0.pop_front() } else { None }
        };
        let was_running = self.collector.is_running.replace(true);
        let outcome = std::iter::from_fn(next).try_for_each(|object| self.destruct(&object));
        self.collector.is_running.set(was_running);
        outcome
    }
}
