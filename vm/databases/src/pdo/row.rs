//! The two objects that look at a statement's current row: `PDORow`, and what `foreach` uses.

use std::cell::Cell;

use minivm_runtime::builtin::{Overloads, Part};

use super::statement::Statement;
use crate::prelude::*;

const ITERATOR: &str = "Pdo\\RowIterator";

#[derive(Default)]
struct Viewer {
    statement: Held,
    row: Held,
    /// None at the end.
    index: Cell<Option<i64>>,
}

impl Native for Viewer {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.statement.trace(visit);
        self.row.trace(visit);
    }
}

pub fn lazy(vm: &Vm, statement: &Object) -> Result<Object> {
    let row = Object::new(vm.builtin_class("PDORow"), [statement.get(0)].into_iter());
    row.native::<Viewer>().statement.set(statement.clone());
    Ok(row)
}

fn read(vm: &Vm, this: &Object, part: Part) -> Result<Value> {
    let Some(owner) = this.native::<Viewer>().statement.object() else { return Ok(Value::NULL) };
    let statement = owner.native::<Statement>();
    let key = match part {
        Part::Property(name) => Key::from(name.clone()),
        Part::Element(key) if key.is_undef() => return Err(Throw::error("Cannot append to PDORow offset")),
        Part::Element(key) => ops::to_string(vm, key)?.into(),
    };
    let index = match key {
        Key::Str(name) if &name[..] == b"queryString" => return Ok(this.get(0)),
        Key::Str(name) => statement.find(&name),
        Key::Int(index) => statement.column_index(index).ok(),
    };
    index.map_or(Ok(Value::NULL), |index| statement.value(vm, index))
}

fn refuse(action: &str, part: Part) -> Result<()> {
    Err(Throw::error(format!(
        "Cannot {action} PDORow {}",
        if let Part::Property(_) = part { "property" } else { "offset" }
    )))
}

fn all_columns(vm: &Vm, this: &Object) -> Result<Array> {
    let mut columns = record([("queryString", this.get(0))]);
    if let Some(owner) = this.native::<Viewer>().statement.object() {
        let statement = owner.native::<Statement>();
        (0..statement.count()).try_for_each(|index| {
            statement.value(vm, index).map(|value| columns.insert(&Key::from(statement.name(index)), value))
        })?;
    }
    Ok(columns)
}

const HANDLERS: Handlers = Handlers {
    refuses_new: Some("You may not create a PDORow manually"),
    debug_info: Some(all_columns),
    to_array: Some(|this| {
        minivm_runtime::with_running_vm(|vm| all_columns(vm, this).ok()).flatten().unwrap_or_default()
    }),
    overloads: Some(&Overloads {
        has_properties: true,
        read: |vm, this, part, _| read(vm, this, part),
        write: |_, _, part, _| refuse("write to", part),
        probe: |vm, this, part, _| read(vm, this, part),
        unset: |_, _, part| refuse("unset", part),
    }),
    ..Handlers::SEALED
};

#[class(final, handlers = HANDLERS)]
#[property("public string $queryString")]
impl PDORow {}

/// It starts at the next row.
pub fn iterator(call: &Call) -> Result<Object> {
    let iterator = Object::new(call.vm.builtin_class(ITERATOR), std::iter::empty());
    let viewer = iterator.native::<Viewer>();
    viewer.statement.set(call.this().clone());
    viewer.index.set(Some(-1));
    viewer.next(call).map(|()| iterator)
}

// An `InternalIterator` can neither fail nor run PHP code, and fetching can do both.
#[class(name = "Pdo\\RowIterator", final, implements = "Iterator", handlers = Handlers::SEALED)]
impl RowIterator for Viewer {
    fn current(&self) -> Value {
        self.row.get()
    }

    #[method(returns = "mixed")]
    fn key(&self) -> Option<i64> {
        self.index.get()
    }

    fn next(&self, call: &Call) -> Result<()> {
        let Some(owner) = self.statement.object() else { return Ok(()) };
        let statement = owner.native::<Statement>();
        let (index, shape) = (self.index.take(), statement.shape.borrow().clone());
        let row = statement.report(call, statement.next_row(call.vm, &owner, &shape))?.flatten();
        self.index.set(index.filter(|_| row.is_some()).map(|index| index + 1));
        self.row.set(row.unwrap_or(Value::NULL));
        Ok(())
    }

    /// Rows that have been fetched are gone.
    fn rewind() {}

    fn valid(&self) -> bool {
        self.index.get().is_some()
    }
}
