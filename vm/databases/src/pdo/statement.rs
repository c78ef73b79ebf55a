//! `PDOStatement`.

use std::cell::{Cell, OnceCell, RefCell};

use minivm_stdlib::support::stream::handle::Open;

use super::driver::{Fault, Outcome, Parameter, Prepared};
use super::errors::LastError;
use super::fetching::{Shape, construct};
use super::{Link, PDO, attributes, row};
use crate::prelude::*;

/// The flags that may come with a parameter's type.
const FLAGS: i64 = !0xffff;

#[derive(Default)]
pub struct Statement {
    prepared: OnceCell<Box<dyn Prepared>>,
    owner: Held,
    /// By name or by position. One from `bindParam` is a reference.
    parameters: Held,
    /// Of those parameters whose type is not a string.
    types: RefCell<Array>,
    /// For each variable that a column goes to, a list of the reference and the type.
    pub(super) bound_columns: Held,
    /// Those of the columns, once it has been executed.
    pub(super) names: RefCell<Option<Vec<Str>>>,
    pub(super) shape: RefCell<Shape>,
    changed_rows: Cell<i64>,
    last_error: LastError,
}

impl Native for Statement {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        [&self.owner, &self.parameters, &self.bound_columns].into_iter().for_each(|held| held.trace(visit));
        visit(&self.shape.borrow().subject);
        visit(&self.shape.borrow().arguments.peek_value());
    }
}

/// `start` is done before the constructor of a script's own class runs.
pub fn create(
    call: &Call,
    link: &Link,
    sql: &Str,
    class: Option<Value>,
    start: impl FnOnce(&Statement) -> Outcome<()>,
) -> Result<Option<Object>> {
    call.require(!sql.is_empty(), 1, NOT_EMPTY)?;
    let (class, arguments) = attributes::statement_class(
        call,
        &class.or_else(|| link.look_up(Link::ATTR_STATEMENT_CLASS)).unwrap_or(Value::NULL),
    )?;
    let object = call.vm.instantiate(class)?;
    let statement = object.native::<Statement>();
    statement.owner.set(call.this().clone());
    statement.shape.replace(Shape::of(link.attributes.fetch_mode.get()));
    let started = link.attempt(call, |session| {
        session.prepare(sql).and_then(|prepared| start((statement.prepared.set(prepared), statement).1))
    })?;
    if started.is_some() {
        call.vm.write_property(&object, &"queryString".into(), sql.clone().into(), None)?;
        construct(call.vm, &object, &arguments)?;
    }
    Ok(started.map(|()| object))
}

/// A name with its colon, or a position from 0.
fn key_of(call: &Call, given: &Value, is_parameter: bool) -> Result<Key> {
    match given.as_str() {
        Some(name) if name.is_empty() => Err(call.value_error(1, NOT_EMPTY)),
        Some(name) if is_parameter && !name.starts_with(b":") => Ok(Key::Str(Str::new(&bytes![":", name]))),
        Some(name) => Ok(Key::Str(name.clone())),
        None => call
            .require(given.as_int() > Some(0), 1, "must be greater than or equal to 1")
            .map(|()| Key::from(given.as_int().unwrap_or(1) - 1)),
    }
}

/// The value as a parameter of that type takes it.
fn converted(call: &Call, value: Value, kind: i64) -> Outcome<Value> {
    Ok(match (kind & !FLAGS, value.view()) {
        (Link::PARAM_NULL, _) | (Link::PARAM_STR, View::String(_)) | (_, View::Null) => value,
        (Link::PARAM_INT | Link::PARAM_BOOL, _) => ops::to_int(call.vm, &value)?.into(),
        (Link::PARAM_LOB, View::Resource(resource)) => {
            let stream = Open::of(call, resource).map_err(|_| Fault::own("HY105", "Expected a stream resource"))?;
            stream.read_to_end(call.into(), usize::MAX)?.into()
        }
        _ => ops::to_string(call.vm, &value)?.into(),
    })
}

impl Statement {
    #[inline]
    pub(super) fn prepared(&self) -> Result<&dyn Prepared> {
        self.prepared.get().map(|own| &**own).ok_or_else(|| Throw::error("PDOStatement object is uninitialized"))
    }

    pub(super) fn with_link<T>(&self, look: impl FnOnce(&Link) -> T) -> Option<T> {
        self.owner.object().map(|owner| look(owner.native()))
    }

    #[inline]
    pub(super) fn report<T>(&self, call: &Call, outcome: Outcome<T>) -> Result<Option<T>> {
        let mode = outcome.as_ref().err().and_then(|_| self.with_link(|link| link.attributes.error_mode.get()));
        self.last_error.note(call, mode.unwrap_or(Link::ERRMODE_EXCEPTION), outcome)
    }

    fn bind(&self, call: &Call, given: &Value, value: Value, kind: i64) -> Result<bool> {
        let key = self.prepared().and_then(|_| key_of(call, given, true))?;
        self.parameters.update(|parameters| parameters.insert(&key, value));
        self.types.borrow_mut().insert(&key, kind.into());
        Ok(true)
    }

    pub(super) fn run(&self, call: &Call) -> Outcome<()> {
        let prepared = self.prepared()?;
        prepared.close()?;
        for (key, stored) in self.parameters.array().iter_raw() {
            let kind = self.types.borrow().get(&key).and_then(|kind| kind.as_int());
            let value = converted(call, stored.clone().into_dereferenced(), kind.unwrap_or(Link::PARAM_STR))?;
            let parameter = match (kind.map(|kind| kind & !FLAGS), value.view()) {
                (Some(Link::PARAM_NULL), _) => Parameter::Null,
                (Some(Link::PARAM_LOB), View::String(bytes)) => Parameter::Binary(bytes),
                (_, View::String(text)) => Parameter::Text(text),
                (_, View::Int(number)) => Parameter::Int(number),
                _ => Parameter::Null,
            };
            prepared.bind(&key, parameter)?;
            // As in PHP, a variable from `bindParam` keeps the conversion, and so does a stream, which can be read only once.
            match stored.as_reference() {
                Some(variable) if kind.is_some() && !variable.is_typed() => variable.set(value),
                None if stored.as_resource().is_some() => {
                    self.parameters.update(|parameters| parameters.insert(&key, value))
                }
                _ => {}
            }
        }
        prepared.execute()?.into_iter().for_each(|count| self.changed_rows.set(count));
        let count = prepared.column_count();
        if self.names.borrow().as_ref().is_none_or(|names| names.len() != count) {
            let fold = match self.with_link(|link| link.attributes.case.get()) {
                Some(Link::CASE_UPPER) => <[u8]>::to_ascii_uppercase,
                Some(Link::CASE_LOWER) => <[u8]>::to_ascii_lowercase,
                _ => <[u8]>::to_vec,
            };
            self.names.replace(Some((0..count).map(|index| Str::new(&fold(&prepared.column_name(index)))).collect()));
        }
        Ok(())
    }

    pub(super) fn count(&self) -> usize {
        self.names.borrow().as_ref().map_or(0, Vec::len)
    }

    pub(super) fn column_index(&self, index: i64) -> Result<usize> {
        let index = usize::try_from(index)
            .map_err(|_| Throw::value_error("Column index must be greater than or equal to 0"))?;
        if index < self.count() { Ok(index) } else { Err(Throw::value_error("Invalid column index")) }
    }

    fn fetch_as(&self, call: &Call, shape: &Shape) -> Result<Value> {
        Ok(self.report(call, self.next_row(call.vm, call.this(), shape))?.flatten().unwrap_or(Value::FALSE))
    }
}

#[class(implements = "IteratorAggregate", handlers = Handlers { is_cloneable: false, is_serializable: false, ..Handlers::NONE }, tentative)]
#[property("public string $queryString")]
impl PDOStatement for Statement {
    fn bind_column(
        &self,
        call: &Call,
        column: OneOf<{ STRING | INT }>,
        #[declared("mixed")] var: &Reference,
        #[default(Link::PARAM_STR, "PDO::PARAM_STR")] r#type: i64,
        #[default(0)] _max_length: i64,
        #[optional("null")] _driver_options: Option<&Value>,
    ) -> Result<bool> {
        let (key, binding) =
            (key_of(call, &column, false)?, Array::from_iter([Value::from(var.clone()), (r#type & !FLAGS).into()]));
        self.bound_columns.update(|columns| columns.insert(&key, binding.into()));
        Ok(true)
    }

    fn bind_param(
        &self,
        call: &Call,
        param: OneOf<{ STRING | INT }>,
        #[declared("mixed")] var: &Reference,
        #[default(Link::PARAM_STR, "PDO::PARAM_STR")] r#type: i64,
        #[default(0)] _max_length: i64,
        #[optional("null")] _driver_options: Option<&Value>,
    ) -> Result<bool> {
        self.bind(call, &param, var.clone().into(), r#type)
    }

    fn bind_value(
        &self,
        call: &Call,
        param: OneOf<{ STRING | INT }>,
        value: &Value,
        #[default(Link::PARAM_STR, "PDO::PARAM_STR")] r#type: i64,
    ) -> Result<bool> {
        let is_text = r#type & !FLAGS == Link::PARAM_STR && !value.is_null();
        self.bind(call, &param, if is_text { ops::to_string(call.vm, value)?.into() } else { value.clone() }, r#type)
    }

    fn close_cursor(&self, call: &Call) -> Result<bool> {
        Ok(self.report(call, self.prepared()?.close())?.is_some())
    }

    fn column_count(&self) -> usize {
        self.count()
    }

    fn debug_dump_params(&self, call: &Call) -> Result<Option<bool>> {
        let sql = ops::to_string(call.vm, &call.vm.read_property(call.this(), &"queryString".into(), None)?)?;
        let parameters = self.parameters.array();
        call.vm.echo(&bytes![format!("SQL: [{}] ", sql.len()), sql, format!("\nParams:  {}\n", parameters.len())])?;
        for (key, _) in parameters.iter_raw() {
            let kind = self.types.borrow().get(&key).and_then(|kind| kind.as_int()).unwrap_or(Link::PARAM_STR);
            let (title, position, name) = match &key {
                Key::Str(name) => (bytes![format!("Name: [{}] ", name.len()), name], -1, name.clone()),
                Key::Int(position) => (format!("Position #{position}:").into(), *position, Str::empty()),
            };
            let middle = format!("\nparamno={position}\nname=[{}] \"", name.len());
            call.vm.echo(&bytes!["Key: ", title, middle, name, format!("\"\nis_param=1\nparam_type={kind}\n")])?;
        }
        Ok(None)
    }

    fn error_code(&self) -> Option<&'static str> {
        self.last_error.code()
    }

    fn error_info(&self) -> Array {
        self.last_error.info()
    }

    fn execute(&self, call: &Call, #[default(None)] params: Option<&Array>) -> Result<bool> {
        if let Some(params) = params {
            self.parameters.set(params.clone());
            self.types.take();
        }
        Ok(self.report(call, self.run(call))?.is_some())
    }

    fn fetch(
        &self,
        call: &Call,
        #[default(0, "PDO::FETCH_DEFAULT")] mode: i64,
        #[default(0, "PDO::FETCH_ORI_NEXT")] _cursor_orientation: i64,
        #[default(0)] _cursor_offset: i64,
    ) -> Result<Value> {
        super::fetching::check_mode(call, 1, mode)?;
        call.require(
            mode & 0x1f != Link::FETCH_FUNC,
            1,
            "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()",
        )?;
        let usual = self.shape.borrow().clone();
        self.fetch_as(call, &if mode == Link::FETCH_DEFAULT { usual } else { usual.changed_to(mode) })
    }

    fn fetch_all(&self, call: &Call, #[default(0, "PDO::FETCH_DEFAULT")] mode: i64, args: &[Value]) -> Result<Array> {
        let (shape, mut rows) = (self.shape_for_all(call, mode, args)?, Array::new());
        self.report(call, self.gather(call.vm, call.this(), &shape, &mut rows)).map(|_| rows)
    }

    fn fetch_column(&self, call: &Call, #[default(0)] column: i64) -> Result<Value> {
        self.fetch_as(call, &Shape { subject: column.into(), ..Shape::of(Link::FETCH_COLUMN) })
    }

    #[method(returns = "object|false")]
    fn fetch_object(
        &self,
        call: &Call,
        #[optional("\"stdClass\"")]
        #[declared("?string")]
        class: Option<&Value>,
        #[optional("[]")] constructor_args: Option<&Array>,
    ) -> Result<Value> {
        let arguments = [
            class.filter(|name| !name.is_null()).cloned().unwrap_or_else(|| "stdClass".into()),
            constructor_args.cloned().unwrap_or_default().into(),
        ];
        self.fetch_as(call, &Shape::read(call, 0, Link::FETCH_CLASS, &arguments)?)
    }

    fn get_attribute(&self, call: &Call, name: i64) -> Result<Value> {
        let value =
            if name == Link::ATTR_EMULATE_PREPARES { Some(Value::FALSE) } else { self.prepared()?.attribute(name) };
        Ok(self
            .report(
                call,
                value.ok_or_else(|| Fault::own("IM001", "This driver doesn't support getting that attribute")),
            )?
            .unwrap_or(Value::FALSE))
    }

    fn get_column_meta(&self, call: &Call, column: i64) -> Result<OrFalse<Array>> {
        call.require(column >= 0, 1, NOT_NEGATIVE)?;
        let (prepared, name) =
            (self.prepared()?, self.names.borrow().as_ref().and_then(|names| names.get(column as usize).cloned()));
        let common = |name: Str| record([("name", name.into()), ("len", (-1i64).into()), ("precision", 0i64.into())]);
        Ok(OrFalse(
            name.map(|name| prepared.describe(column as usize).iter_raw().chain(common(name).iter_raw()).collect()),
        ))
    }

    fn next_rowset(&self, call: &Call) -> Result<bool> {
        self.report::<()>(call, Err(Fault::own("IM001", "driver does not support multiple rowsets"))).map(|_| false)
    }

    fn row_count(&self) -> i64 {
        self.changed_rows.get()
    }

    fn set_attribute(&self, attribute: i64, value: &Value) -> Result<bool> {
        self.prepared()?.set_attribute(attribute, value)
    }

    #[method(returns = "true")]
    fn set_fetch_mode(&self, call: &Call, mode: i64, args: &[Value]) -> Result<bool> {
        self.set_mode(call, 1, mode, args).map(|()| true)
    }

    #[method(firm, returns = "Iterator")]
    fn get_iterator(&self, call: &Call) -> Result<Object> {
        self.prepared().and_then(|_| row::iterator(call))
    }
}
