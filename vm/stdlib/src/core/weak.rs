//! `WeakReference` and `WeakMap`. Both know an object by its id, and forget it when the object is freed.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::value::Iteration;
use minivm_runtime::value::watchers::{self, Serial, Watcher};

use super::internal_iterator::{self, Walk};
use crate::prelude::*;

#[derive(Default)]
struct Referent {
    /// Zero once the object is gone.
    id: Cell<u32>,
    /// The id of the `WeakReference` itself.
    holder: Cell<u32>,
    serial: Serial,
}

impl Native for Referent {}

impl Watcher for Referent {
    fn serial(&self) -> Serial {
        self.serial
    }

    fn forget(&self, _: u32) -> Option<Value> {
        self.id.set(0);
        None
    }
}

impl Drop for Referent {
    fn drop(&mut self) {
        watchers::unwatch(self.id.get(), self.serial);
    }
}

#[derive(Default)]
struct Map {
    /// By the ids of their keys. Never shared, so that the map is the owner of each.
    values: RefCell<Array>,
    serial: Serial,
    /// The id of the key whose value was last made a reference in order to write into it.
    lent: Cell<Option<u32>>,
}

impl Watcher for Map {
    fn serial(&self) -> Serial {
        self.serial
    }

    fn forget(&self, id: u32) -> Option<Value> {
        self.values.borrow_mut().remove(i64::from(id))
    }

    fn peek(&self, id: u32, visit: &mut dyn FnMut(&Value)) {
        let values = self.values.borrow();
        values.position_of(i64::from(id)).into_iter().for_each(|at| visit(&values.peek(at)));
    }
}

fn id_of(key: &Key) -> u32 {
    if let Key::Int(id) = key { *id as u32 } else { 0 }
}

impl Map {
    fn set(self: &Rc<Self>, key: &Object, value: Value) {
        watchers::watch(key, self);
        // The old value may hold other keys, so it outlives the borrow.
        let _old = self.get(key);
        self.values.borrow_mut().assign(i64::from(key.id()), value);
    }

    fn get(&self, key: &Object) -> Option<Value> {
        self.values.borrow().get(i64::from(key.id()))
    }

    fn entries(&self) -> Vec<(Object, Value)> {
        self.values.borrow().iter().filter_map(|(id, value)| Some((Object::with_id(id_of(&id))?, value))).collect()
    }

    /// Makes the lent value plain again, unless the reference to it has been kept.
    fn take_back(&self) {
        let mut values = self.values.borrow_mut();
        if let Some(at) = self.lent.take().and_then(|id| values.position_of(i64::from(id)))
            && values.peek(at).owners() == 1
        {
            let plain = values.value_at(at);
            *values.cell_at(at) = plain;
        }
    }

    fn pairs(&self) -> Array {
        self.take_back();
        let values = self.values.borrow();
        // A reference shows as one even if only the map holds it.
        let pair = |at| {
            let key = Object::with_id(id_of(&values.key_at(at)))?;
            Some(record([("key", key.into()), ("value", Value::clone(&values.peek(at)))]))
        };
        values.positions().filter_map(pair).map(Value::from).collect()
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        let values = self.values.borrow();
        values.positions().for_each(|at| watchers::unwatch(id_of(&values.key_at(at)), self.serial));
    }
}

impl Native for Map {
    fn trace_weak(&self, visit: &mut dyn FnMut(u32, &Value)) {
        let values = self.values.borrow();
        values.positions().for_each(|at| visit(id_of(&values.key_at(at)), &values.peek(at)));
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let copy = Rc::new(Self::default());
        self.entries().into_iter().for_each(|(key, value)| copy.set(&key, value));
        Some(copy)
    }
}

fn as_key(object: &Value) -> Result<&Object> {
    object.as_object().ok_or_else(|| Throw::type_error("WeakMap key must be an object"))
}

fn bind_element(_: &Vm, this: &Object, object: &Value) -> Result<Reference> {
    this.native::<Map>().offset_get(object)?;
    let (map, id) = (this.native::<Map>(), as_key(object)?.id());
    map.take_back();
    map.lent.set(Some(id));
    Ok(map.values.borrow_mut().cell(i64::from(id)).make_reference())
}

/// A walk through a map, which may change meanwhile.
struct Cursor {
    map: Rc<Map>,
    rest: RefCell<Option<Iteration>>,
    /// The id of the key that it is at.
    at: Cell<Option<u32>>,
}

impl Cursor {
    /// The entry that it is at, or the next if that has been removed.
    fn entry(&self) -> Option<(Object, Value)> {
        loop {
            if let Some(entry) =
                Object::with_id(self.at.get()?).and_then(|key| Some((key.clone(), self.map.get(&key)?)))
            {
                return Some(entry);
            }
            self.advance();
        }
    }
}

impl Walk for Cursor {
    fn rewind(&self) {
        self.rest.replace(Some(Iteration::new(&mut self.map.values.borrow_mut())));
        self.advance();
    }

    fn advance(&self) {
        let next = self.rest.borrow().as_ref().and_then(|rest| rest.advance(&mut self.map.values.borrow_mut()));
        self.at.set(next.map(|(id, _)| id_of(&id)));
    }

    fn current(&self) -> Option<(Value, Value)> {
        self.entry().map(|(key, value)| (key.into(), value))
    }

    fn gives_references(&self) -> bool {
        true
    }

    fn bind(&self) -> Option<Reference> {
        let (key, _) = self.entry()?;
        Some(self.map.values.borrow_mut().cell(i64::from(key.id())).make_reference())
    }
}

const REFERENCE_HANDLERS: Handlers = Handlers {
    debug_info: Some(|_, this| Ok(record([("object", this.native::<Referent>().get())]))),
    ..Handlers::SEALED
};

const MAP_HANDLERS: Handlers = Handlers {
    is_cloneable: true,
    bind_element: Some(bind_element),
    probe_element: Some(|_, this, object, _| Ok(Some(this.native::<Map>().get(as_key(object)?).unwrap_or_default()))),
    debug_info: Some(|_, this| Ok(this.native::<Map>().pairs())),
    ..Handlers::SEALED
};

#[class(final, handlers = REFERENCE_HANDLERS, stays_inside)]
impl WeakReference for Referent {
    fn __construct() -> Result<()> {
        Err(Throw::error("Direct instantiation of WeakReference is not allowed, use WeakReference::create instead"))
    }

    #[method(static, returns = "WeakReference")]
    fn create(vm: &Vm, object: &Object) -> Object {
        let as_referent = |watcher: Rc<dyn Watcher>| (watcher as Rc<dyn Any>).downcast::<Referent>().ok();
        let known = watchers::of(object.id()).into_iter().find_map(as_referent);
        known.and_then(|referent| Object::with_id(referent.holder.get())).unwrap_or_else(|| {
            let holder = Object::new(vm.builtin_class("WeakReference"), std::iter::empty());
            let referent = holder.shared_native::<Referent>();
            referent.id.set(object.id());
            referent.holder.set(holder.id());
            watchers::watch(object, &referent);
            holder
        })
    }

    #[method(no_side_effects, returns = "?object")]
    fn get(&self) -> Value {
        Object::with_id(self.id.get()).map_or(Value::NULL, Value::from)
    }
}

#[class(final, implements = "ArrayAccess, Countable, IteratorAggregate", handlers = MAP_HANDLERS, stays_inside)]
impl WeakMap for Map {
    #[method(no_side_effects)]
    fn offset_get(&self, #[declared("")] object: &Value) -> Result<Value> {
        let key = as_key(object)?;
        self.get(key).ok_or_else(|| {
            Throw::error(bytes![
                "Object ",
                key.class().display_name(),
                format!("#{} not contained in WeakMap", key.id())
            ])
        })
    }

    #[method(effects_last)]
    fn offset_set(this: &Object, #[declared("")] object: &Value, value: Value) -> Result<()> {
        as_key(object).map(|key| this.shared_native::<Map>().set(key, value))
    }

    #[method(no_side_effects)]
    fn offset_exists(&self, #[declared("")] object: &Value) -> Result<bool> {
        Ok(self.get(as_key(object)?).is_some_and(|value| !value.is_null()))
    }

    #[method(effects_last)]
    fn offset_unset(&self, #[declared("")] object: &Value) -> Result<()> {
        let id = as_key(object)?.id();
        watchers::unwatch(id, self.serial);
        let _old = self.values.borrow_mut().remove(i64::from(id));
        Ok(())
    }

    #[method(no_side_effects)]
    fn count(&self) -> usize {
        self.values.borrow().len()
    }

    #[method(returns = "Iterator")]
    fn get_iterator(vm: &Vm, this: &Object) -> Object {
        internal_iterator::over(
            vm,
            this,
            Cursor { map: this.shared_native(), rest: RefCell::default(), at: Cell::default() },
        )
    }
}
