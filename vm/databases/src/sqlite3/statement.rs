//! `SQLite3Stmt` and `SQLite3Result`.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use minivm_stdlib::support::stream::handle::Open;

use super::*;
use crate::engine::Datum;

pub const UNEXECUTED: &str = "Unable to execute statement: ";

/// A statement that its database can close.
pub struct Slot {
    statement: RefCell<Option<Rc<Statement>>>,
    /// What the step that executing took has found, until it is fetched. PHP takes it again, and so inserts twice.
    first_step: Cell<Option<bool>>,
}

impl Slot {
    pub fn new(statement: Rc<Statement>) -> Self {
        Self { statement: Some(statement).into(), first_step: Cell::new(None) }
    }

    pub fn close(&self) {
        self.statement.take();
    }

    fn reset(&self, statement: &Rc<Statement>) -> Outcome<()> {
        self.first_step.set(None);
        statement.reset()
    }
}

#[derive(Default)]
struct Prepared {
    slot: OnceCell<Rc<Slot>>,
    database: Held,
    /// By position, a list of the type and the value or the reference.
    parameters: Held,
}

impl Native for Prepared {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.database.trace(visit);
        self.parameters.trace(visit);
    }
}

pub fn new_statement(vm: &Vm, database: &Object, slot: Rc<Slot>) -> Object {
    let object = Object::new(vm.builtin_class("SQLite3Stmt"), std::iter::empty());
    object.native::<Prepared>().slot.get_or_init(|| slot);
    object.native::<Prepared>().database.set(database.clone());
    object
}

impl Prepared {
    fn parts(&self) -> Result<(&Slot, Rc<Statement>)> {
        self.slot
            .get()
            .and_then(|slot| Some((&**slot, slot.statement.borrow().clone()?)))
            .ok_or_else(|| unready("SQLite3"))
    }

    fn report<T>(&self, call: &Call, prefix: &str, outcome: Outcome<T>) -> Result<Option<T>> {
        self.database.object().ok_or_else(|| unready("SQLite3"))?.native::<Database>().report(call, prefix, outcome)
    }

    fn keep(&self, given: &Value, value: Value, kind: Option<i64>) -> Result<bool> {
        let statement = self.parts()?.1;
        let position = given.as_str().map_or(given.as_int().unwrap_or(0), |name| statement.position_of(name));
        let kind = kind.unwrap_or(match value.clone().into_dereferenced().view() {
            View::Null => SQLITE3_NULL,
            View::Bool(_) | View::Int(_) => SQLITE3_INTEGER,
            View::Float(_) => SQLITE3_FLOAT,
            _ => SQLITE3_TEXT,
        });
        if position > 0 {
            self.parameters.update(|parameters| {
                parameters.insert(&Key::from(position), Array::from_iter([kind.into(), value]).into())
            });
        }
        Ok(position > 0)
    }

    fn bind_all(&self, call: &Call, statement: &Statement) -> Outcome<()> {
        for (position, parameter) in self.parameters.array().iter() {
            let part =
                |index: i64| parameter.as_array().and_then(|parts| parts.get(&Key::from(index))).unwrap_or(Value::NULL);
            let (position, value) = (Value::from(position).as_int().unwrap_or(0), part(1));
            let bound = match (part(0).as_int(), value.view()) {
                (Some(SQLITE3_NULL), _) | (_, View::Null) => statement.bind(position, Datum::Null),
                (Some(SQLITE3_INTEGER), _) => statement.bind(position, Datum::Int(ops::to_int(call.vm, &value)?)),
                (Some(SQLITE3_FLOAT), _) => statement.bind(position, Datum::Float(ops::to_float(&value))),
                (Some(SQLITE3_BLOB), View::Resource(stream)) => statement
                    .bind(position, Datum::Blob(&Open::of(call, stream)?.read_to_end(call.into(), usize::MAX)?)),
                (Some(SQLITE3_BLOB), _) => statement.bind(position, Datum::Blob(&ops::to_string(call.vm, &value)?)),
                _ => statement.bind(position, Datum::Text(&ops::to_string(call.vm, &value)?)),
            };
            // As in PHP, a position that the statement lacks is passed over.
            if position as usize <= statement.parameter_count() {
                bound?;
            }
        }
        Ok(())
    }
}

/// With `owns_it`, the statement closes with the result.
pub fn execute(call: &Call, object: &Object, owns_it: bool) -> Result<Option<Object>> {
    let prepared = object.native::<Prepared>();
    let (slot, statement) = prepared.parts()?;
    _ = slot.reset(&statement);
    let outcome = prepared.bind_all(call, &statement).and_then(|()| statement.step());
    // A query is run again when it is fetched from, and meanwhile holds no lock.
    if matches!(outcome, Ok(true)) && statement.only_reads() == 0 {
        slot.first_step.set(Some(true));
    } else {
        slot.first_step.set((statement.reset().is_err() || statement.only_reads() == 0).then_some(false));
    }
    Ok(prepared.report(call, UNEXECUTED, outcome)?.map(|_| {
        let result = Object::new(call.vm.builtin_class("SQLite3Result"), std::iter::empty());
        result.native::<Rows>().statement.set(object.clone());
        result.native::<Rows>().owns_it.set(owns_it);
        result
    }))
}

#[class(handlers = HANDLERS, tentative)]
impl SQLite3Stmt for Prepared {
    const EXPLAIN_MODE_PREPARED: i64 = 0;
    const EXPLAIN_MODE_EXPLAIN: i64 = 1;
    const EXPLAIN_MODE_EXPLAIN_QUERY_PLAN: i64 = 2;

    #[method(name = "__construct", private, firm)]
    fn construct(&self, call: &Call, #[instance_of("SQLite3")] sqlite3: &Object, query: &[u8]) -> Result<()> {
        self.database.set(sqlite3.clone());
        let database = sqlite3.native::<Database>();
        database
            .compile(call, query)
            .map(|compiled| drop(compiled.map(|compiled| self.slot.set(database.slot_for(compiled)))))
    }

    fn bind_param(
        &self,
        param: OneOf<{ STRING | INT }>,
        #[declared("mixed")] var: &Reference,
        #[optional("SQLITE3_TEXT")] r#type: Option<i64>,
    ) -> Result<bool> {
        self.keep(&param, var.clone().into(), r#type.or((var.tag() == Tag::Null).then_some(SQLITE3_TEXT)))
    }

    fn bind_value(
        &self,
        param: OneOf<{ STRING | INT }>,
        value: &Value,
        #[optional("SQLITE3_TEXT")] r#type: Option<i64>,
    ) -> Result<bool> {
        self.keep(&param, value.clone(), r#type)
    }

    fn clear(&self, call: &Call) -> Result<bool> {
        self.parameters.clear();
        Ok(self.report(call, "Unable to clear statement: ", self.parts()?.1.unbind())?.is_some())
    }

    #[method(returns = "true")]
    fn close(&self) -> Result<bool> {
        self.parts().map(|(slot, _)| slot.close()).map(|()| true)
    }

    #[method(returns = "SQLite3Result|false")]
    fn execute(call: &Call) -> Result<OrFalse<Object>> {
        execute(call, call.this(), false).map(OrFalse)
    }

    #[method(name = "getSQL")]
    fn get_sql(&self, call: &Call, #[default(false)] expand: bool) -> Result<OrFalse<Str>> {
        let statement = self.parts()?.1;
        let bound = if expand && statement.is_under_way() == 0 { self.bind_all(call, &statement) } else { Ok(()) };
        Ok(OrFalse(self.report(call, "Unable to bind parameter: ", bound)?.and_then(|()| statement.sql(expand))))
    }

    fn param_count(&self) -> Result<usize> {
        Ok(self.parts()?.1.parameter_count())
    }

    fn read_only(&self) -> Result<bool> {
        Ok(self.parts()?.1.only_reads() != 0)
    }

    fn reset(&self, call: &Call) -> Result<bool> {
        let (slot, statement) = self.parts()?;
        Ok(self.report(call, "Unable to reset prepared statement: ", slot.reset(&statement))?.is_some())
    }

    #[method(firm)]
    fn busy(&self) -> Result<bool> {
        Ok(self.parts()?.1.is_under_way() != 0)
    }

    #[method(firm)]
    fn explain(&self) -> Result<usize> {
        Ok(self.parts()?.1.explaining())
    }

    #[method(firm)]
    fn set_explain(&self, call: &Call, mode: i64) -> Result<bool> {
        call.require((0..=2).contains(&mode), 1, "must be one of the SQLite3Stmt::EXPLAIN_MODE_* constants")?;
        Ok(self.parts()?.1.set_explaining(mode))
    }
}

pub fn names(statement: &Statement) -> Vec<Key> {
    (0..statement.column_count()).map(|index| statement.column_name(index).unwrap_or_default().into()).collect()
}

pub fn row(vm: &Vm, statement: &Statement, names: &[Key], mode: i64) -> Result<Array> {
    let mut row = Array::with_capacity(names.len());
    for (index, name) in names.iter().enumerate() {
        let value = statement.column(vm, index)?;
        if mode & SQLITE3_NUM != 0 {
            row.insert(&Key::from(index as i64), value.clone());
        }
        if mode & SQLITE3_ASSOC != 0 {
            row.insert(name, value);
        }
    }
    Ok(row)
}

#[derive(Default)]
struct Rows {
    statement: Held,
    owns_it: Cell<bool>,
    names: RefCell<Option<Vec<Key>>>,
}

impl Native for Rows {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.statement.trace(visit);
    }
}

impl Rows {
    fn with<T>(&self, work: impl FnOnce(&Prepared, &Slot, Rc<Statement>) -> Result<T>) -> Result<T> {
        let object = self.statement.object().ok_or_else(|| unready("SQLite3Result"))?;
        let (slot, statement) = object.native::<Prepared>().parts().map_err(|_| unready("SQLite3Result"))?;
        work(object.native(), slot, statement)
    }

    /// None if it has failed.
    fn next(&self, call: &Call, mode: i64) -> Result<Option<Option<Array>>> {
        self.with(|prepared, slot, statement| {
            let outcome = slot.first_step.take().map_or_else(|| statement.step(), Ok);
            if !matches!(outcome, Ok(true)) && statement.only_reads() == 0 {
                slot.first_step.set(Some(false));
            }
            let found =
                || row(call.vm, &statement, self.names.borrow_mut().get_or_insert_with(|| names(&statement)), mode);
            prepared.report(call, UNEXECUTED, outcome)?.map(|has_row| has_row.then(found).transpose()).transpose()
        })
    }
}

#[class(handlers = HANDLERS, tentative)]
impl SQLite3Result for Rows {
    #[method(name = "__construct", private, firm)]
    fn construct() -> Result<()> {
        Err(Throw::of_class("Exception", "SQLite3Result cannot be directly instantiated"))
    }

    fn num_columns(&self) -> Result<usize> {
        self.with(|_, _, statement| Ok(statement.column_count()))
    }

    fn column_name(&self, column: i64) -> Result<OrFalse<Str>> {
        self.with(|_, _, statement| Ok(OrFalse(statement.column_name(column as usize))))
    }

    fn column_type(&self, column: i64) -> Result<OrFalse<i64>> {
        self.with(|_, _, statement| {
            Ok(OrFalse((statement.values_in_row() > 0).then(|| statement.column_type(column as usize).into())))
        })
    }

    fn fetch_array(&self, call: &Call, #[default(SQLITE3_BOTH)] mode: i64) -> Result<OrFalse<Array>> {
        Ok(OrFalse(self.next(call, mode)?.flatten()))
    }

    #[method(firm)]
    fn fetch_all(&self, call: &Call, #[default(SQLITE3_BOTH)] mode: i64) -> Result<OrFalse<Array>> {
        let mut rows = Array::new();
        loop {
            match self.next(call, mode)? {
                Some(Some(row)) => call.vm.poll().map(|()| rows.push(Value::from(row)))?,
                end => return Ok(OrFalse(end.map(|_| rows))),
            }
        }
    }

    fn reset(&self) -> Result<bool> {
        self.names.take();
        self.with(|_, slot, statement| Ok(slot.reset(&statement).is_ok()))
    }

    #[method(returns = "true")]
    fn finalize(&self) -> Result<bool> {
        self.with(|_, slot, statement| {
            _ = slot.reset(&statement);
            if self.owns_it.get() {
                slot.close();
            }
            Ok(true)
        })
    }
}
