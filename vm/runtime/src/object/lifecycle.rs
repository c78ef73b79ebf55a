//! Cloning objects and destructing them.

use minivm_lang::opline::ClassKind;

use super::properties::REOPENED;
use super::{Closure, Scope};
use crate::value::release::Waiting;
use crate::{Array, Key, Object, Str, Throw, ThrowKind, Value, Vm, bytes};

impl Vm {
    /// `clone`, then sets the properties `with`.
    pub fn clone_object(&self, object: &Object, with: Option<&Array>, scope: Scope) -> Result<Object, Throw> {
        let class = object.class();
        if let Some(closure) = Closure::of(object) {
            return Ok(closure.rebound(self, closure.context(), closure.function().scope));
        }
        if class.kind() == ClassKind::Enum || !class.handlers().is_cloneable {
            return Err(Throw::error(bytes!["Trying to clone an uncloneable object of class ", class.display_name()]));
        }
        if let Some(hook) = class.magic.clone.filter(|hook| !hook.is_visible_from(scope)) {
            let hidden = hook.describe_hidden("method ", hook.scope.unwrap_or(class), b"__clone", scope);
            return Err(Throw::error(bytes!["Call to ", hidden]));
        }
        if class.has_lazy_objects.get()
            && let real = self.realize(object)?
            && real != *object
        {
            return self.clone_object(&real, with, scope).map(|instance| self.proxy_of(class, instance));
        }
        let copy = Object::new(class, (0..object.slot_count()).map(|slot| object.copied_slot(slot)));
        for (property, value) in class.slots.iter().zip(copy.slots()) {
            value.as_reference().into_iter().for_each(|reference| reference.add_constraint(property));
        }
        if let Some(mut dynamic) = object.dynamic_properties() {
            dynamic.separate();
            copy.set_dynamic_properties(dynamic);
        }
        if let Some(native) = object.any_native().and_then(|native| native.duplicate()) {
            copy.set_native(native);
        }
        class.handlers().finish_clone.into_iter().for_each(|finish| finish(object, &copy));
        if let Some(hook) = class.magic.clone {
            self.with_readonly_reopened(&copy, || self.call_function(hook, copy.clone().into(), [], 0).map(drop))?;
        }
        if let Some(changes) = with {
            self.with_readonly_reopened(&copy, || {
                changes.iter_raw().try_for_each(|change| self.set_on_clone(&copy, change, scope))
            })?;
        }
        Ok(copy)
    }

    fn set_on_clone(&self, copy: &Object, (key, value): (Key, Value), scope: Scope) -> Result<(), Throw> {
        if value.as_reference().is_some() {
            return Err(Throw::error("Cannot assign by reference when cloning with updated properties"));
        }
        let name: Str = crate::ops::to_string(self, &key.into())?;
        self.write_property(copy, &name, value, scope).map(drop)
    }

    /// Lets `work` set each readonly property once more.
    fn with_readonly_reopened(&self, object: &Object, work: impl FnOnce() -> Result<(), Throw>) -> Result<(), Throw> {
        let readonly = || object.class().slots.iter().filter(|property| property.is_readonly());
        readonly().for_each(|property| object.guard(&property.name, REOPENED));
        let result = work();
        readonly().for_each(|property| _ = object.unguard(&property.name, REOPENED));
        result
    }

    /// Runs the object's destructor, unless it has run.
    pub(crate) fn destruct(&self, object: &Object) -> Result<(), Throw> {
        if !object.set_needs_destructor(false) {
            return Ok(());
        }
        if !self.runs_destructors.get() {
            self.discard_if_fiber(object);
            return Ok(());
        }
        let (class, scope) = (object.class(), self.scope());
        match (class.magic.destruct, class.handlers().finalize) {
            (Some(destructor), _) if !destructor.is_visible_from(scope) => {
                let call = bytes!["Call to ", destructor.describe_hidden("", class, b"__destruct", scope)];
                if self.position().0.is_some() {
                    Err(Throw::error(call))
                } else {
                    self.warning(bytes![call, " during shutdown ignored"])
                }
            }
            (Some(destructor), _) => self.call_function(destructor, object.clone().into(), [], 0).map(drop),
            (None, finalize) => finalize.map_or(Ok(()), |finalize| finalize(self, object)),
        }
    }

    /// Runs the destructors that wait. An exception from one is chained to any that was `pending`, and all still run.
    pub(crate) fn run_destructors(&self, mut pending: Option<Throw>) -> Option<Throw> {
        let mut waiting = Waiting::take();
        while let Some(object) = waiting.next_destructor() {
            if let Err(throw) = self.destruct(&object) {
                pending = Some(self.supersede(pending, throw));
            }
        }
        waiting.put_back();
        pending
    }

    /// What goes on unwinding when `new` is thrown while `old` is on its way.
    pub fn supersede(&self, old: Option<Throw>, new: Throw) -> Throw {
        if new.is_fatal() {
            self.runs_destructors.set(false);
        }
        match (old.map(|old| self.catchable(old)), self.catchable(new)) {
            (Some(Err(old)), _) if old.is_fatal() => old,
            (old, Ok(new)) => {
                old.and_then(Result::ok).into_iter().for_each(|old| self.chain_exceptions(&new, old));
                ThrowKind::Object(new).into()
            }
            (_, Err(new)) => new,
        }
    }

    /// At the end of a script: first the objects that only a global holds, last first, then the rest by id.
    pub(crate) fn destruct_all(&self) -> Result<(), Throw> {
        let handled = |outcome: Result<(), Throw>| outcome.or_else(|throw| self.handle_uncaught(throw));
        handled(self.poll())?;
        let mut freed_any = true;
        while std::mem::take(&mut freed_any) {
            for (_, variable) in self.globals().variables().into_iter().rev() {
                if variable.update(|value| value.as_object().is_some_and(|object| object.owners() == 1)) {
                    variable.bind(Value::UNDEF);
                    handled(self.poll())?;
                    freed_any = true;
                }
            }
        }
        let ids = (1..).take_while(|&id| id <= Object::last_id());
        ids.filter_map(Object::with_id).try_for_each(|object| handled(self.destruct(&object)))?;
        self.poll()
    }

    /// After a fatal error: no object so far will be destructed, but new ones will.
    pub(crate) fn restart_destructors(&self) {
        self.run_destructors(None);
        (1..=Object::last_id()).filter_map(Object::with_id).for_each(|object| _ = self.destruct(&object));
        self.runs_destructors.set(true);
    }
}
