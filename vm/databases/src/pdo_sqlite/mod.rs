//! PDO's driver for SQLite, and `Pdo\Sqlite`.

extension!(pdo_sqlite, PDO_SQLITE_MEMBERS, Extension { name: "pdo_sqlite", needs: &[("pdo", "Required")] });

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_int;
use std::rc::Rc;

use crate::engine::{self, Connection, Datum, Failure, Statement, ffi, kept};
use crate::pdo::driver::{Driver, Error, Fault, Outcome, Parameter, Prepared, Session};
use crate::pdo::{Addition, Link, PDO, errors, integer_attribute};
use crate::prelude::*;

pub const DRIVER: Driver = Driver { name: "sqlite", class: "Pdo\\Sqlite", additions: "Pdo\\SqliteAdditions", connect };

const USUAL_WAIT_SECONDS: i64 = 60;
const BEGINNINGS: [&str; 3] = ["BEGIN DEFERRED", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"];

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        let engine::Error { code, message } = match failure {
            Failure::Refused(error) => error,
            Failure::Thrown(throw) => return Self::Thrown(throw),
        };
        let state = match code as c_int {
            ffi::SQLITE_NOTFOUND => "42S02",
            ffi::SQLITE_INTERRUPT => "01002",
            ffi::SQLITE_NOLFS => "HYC00",
            ffi::SQLITE_TOOBIG => "22001",
            ffi::SQLITE_CONSTRAINT => "23000",
            _ => "HY000",
        };
        Self::Refused(Error { state, code: Some(code), message })
    }
}

struct Database {
    connection: Rc<Connection>,
    /// Which of [`BEGINNINGS`] starts a transaction.
    beginning: Cell<usize>,
}

fn connect(call: &Call, place: &[u8], options: &Array) -> Outcome<Rc<dyn Session>> {
    let name = engine::allowed_name(call.into(), place)?.filter(|name| !name.contains(&0));
    let name = name.ok_or_else(|| errors::plain(bytes!["open_basedir prohibits opening ", place]))?;
    let flags = options
        .get(&Key::from(Link::ATTR_OPEN_FLAGS))
        .and_then(|flags| flags.as_int())
        .unwrap_or(Link::OPEN_READWRITE | Link::OPEN_CREATE);
    let connection = Connection::open(call.vm, &name, flags | i64::from(ffi::SQLITE_OPEN_URI), true)?;
    connection.wait_when_busy(USUAL_WAIT_SECONDS * 1000);
    Ok(Rc::new(Database { connection, beginning: Cell::new(0) }))
}

fn connection_of(link: &Link) -> Result<&Rc<Connection>> {
    let database = (&**link.session()? as &dyn Any).downcast_ref::<Database>();
    database.map(|own| &own.connection).ok_or_else(|| errors::plain("The connection is not to SQLite"))
}

impl Session for Database {
    fn prepare(&self, sql: &[u8]) -> Outcome<Box<dyn Prepared>> {
        // Text that has only comments does nothing, as this does.
        let statement = Statement::new(&self.connection, sql)?
            .map_or_else(|| Statement::new(&self.connection, b"PRAGMA nothing_at_all"), |own| Ok(Some(own)))?;
        Ok(Box::new(Cursor {
            statement: statement.ok_or_else(|| engine::refusal(ffi::SQLITE_MISUSE))?,
            place: Cell::new(Place::Closed),
        }))
    }

    fn execute(&self, sql: &[u8]) -> Outcome<i64> {
        Ok(self.connection.execute(sql).map(|()| self.connection.changes())?)
    }

    fn quote(&self, text: &[u8]) -> Outcome<Vec<u8>> {
        if text.contains(&0) {
            return Err(errors::plain("SQLite PDO::quote does not support null bytes").into());
        }
        Ok(bytes!["'", engine::escaped(text), "'"])
    }

    fn begin(&self) -> Outcome<()> {
        Ok(self.connection.execute(BEGINNINGS[self.beginning.get()].as_bytes())?)
    }

    fn is_in_transaction(&self) -> bool {
        self.connection.commits_by_itself() == 0
    }

    fn last_insert_id(&self) -> Outcome<Str> {
        Ok(Str::new(self.connection.last_row_id().to_string().as_bytes()))
    }

    fn attribute(&self, attribute: i64) -> Option<Value> {
        match attribute {
            Link::ATTR_CLIENT_VERSION | Link::ATTR_SERVER_VERSION => Some(engine::VERSION.0.to_bytes().into()),
            Link::ATTR_TRANSACTION_MODE => Some(self.beginning.get().into()),
            _ => None,
        }
    }

    fn set_attribute(&self, attribute: i64, value: &Value) -> Result<bool> {
        Ok(match attribute {
            Link::ATTR_TIMEOUT => self.connection.wait_when_busy(integer_attribute(value)?.saturating_mul(1000)) == 0,
            Link::ATTR_EXTENDED_RESULT_CODES => self.connection.give_extended_codes(integer_attribute(value)?) == 0,
            Link::ATTR_TRANSACTION_MODE => usize::try_from(integer_attribute(value)?)
                .ok()
                .filter(|&mode| mode < BEGINNINGS.len())
                .map(|mode| self.beginning.set(mode))
                .is_some(),
            _ => false,
        })
    }

    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.connection.trace(visit);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Closed,
    /// Executing has found the first row.
    BeforeFirst,
    AtRow,
}

struct Cursor {
    statement: Rc<Statement>,
    place: Cell<Place>,
}

impl Cursor {
    /// A statement that is over is reset at once, which frees its locks.
    #[inline]
    fn step(&self, then: Place) -> Outcome<bool> {
        let outcome = self.statement.step();
        let has_row = matches!(outcome, Ok(true));
        self.place.set(if has_row { then } else { Place::Closed });
        if !has_row {
            _ = self.statement.reset();
        }
        Ok(outcome?)
    }
}

impl Prepared for Cursor {
    fn close(&self) -> Outcome<()> {
        if self.place.replace(Place::Closed) == Place::Closed { Ok(()) } else { Ok(self.statement.reset()?) }
    }

    fn bind(&self, key: &Key, parameter: Parameter) -> Outcome<()> {
        let position = match key {
            Key::Int(index) => index.saturating_add(1),
            Key::Str(name) => self.statement.position_of(name),
        };
        let datum = match parameter {
            Parameter::Null => Datum::Null,
            Parameter::Int(number) => Datum::Int(number),
            Parameter::Text(text) => Datum::Text(text),
            Parameter::Binary(bytes) => Datum::Blob(bytes),
        };
        Ok(self.statement.bind(position, datum)?)
    }

    fn execute(&self) -> Outcome<Option<i64>> {
        Ok((!self.step(Place::BeforeFirst)?).then(|| self.statement.connection.changes()))
    }

    fn advance(&self) -> Outcome<bool> {
        match self.place.get() {
            Place::Closed => Ok(false),
            Place::BeforeFirst => Ok((self.place.set(Place::AtRow), true).1),
            Place::AtRow => self.step(Place::AtRow),
        }
    }

    fn column_count(&self) -> usize {
        self.statement.column_count()
    }

    fn column_name(&self, index: usize) -> Str {
        self.statement.column_name(index).unwrap_or_default()
    }

    fn column(&self, vm: &Vm, index: usize) -> Result<Value> {
        self.statement.column(vm, index)
    }

    fn describe(&self, index: usize) -> Array {
        let kind = self.statement.column_type(index);
        let (native, parameter) = match kind {
            ffi::SQLITE_NULL => ("null", Link::PARAM_NULL),
            ffi::SQLITE_INTEGER => ("integer", Link::PARAM_INT),
            ffi::SQLITE_FLOAT => ("double", Link::PARAM_STR),
            _ => ("string", Link::PARAM_STR),
        };
        let flags: Array = (kind == ffi::SQLITE_BLOB).then(|| Value::from("blob")).into_iter().collect();
        let origin = [
            ("sqlite:decl_type", self.statement.column_declaration(index)),
            ("table", self.statement.column_table(index)),
        ];
        let origin = origin.into_iter().filter_map(|(name, text)| Some((name, text?.into())));
        record_of(
            5,
            [("native_type", native.into()), ("pdo_type", parameter.into())]
                .into_iter()
                .chain(origin)
                .chain([("flags", flags.into())]),
        )
    }

    fn attribute(&self, attribute: i64) -> Option<Value> {
        match attribute {
            Link::ATTR_READONLY_STATEMENT => Some((self.statement.only_reads() != 0).into()),
            Link::ATTR_BUSY_STATEMENT => Some((self.statement.is_under_way() != 0).into()),
            Link::ATTR_EXPLAIN_STATEMENT => Some(self.statement.explaining().into()),
            _ => None,
        }
    }

    fn set_attribute(&self, attribute: i64, value: &Value) -> Result<bool> {
        Ok(attribute == Link::ATTR_EXPLAIN_STATEMENT && self.statement.set_explaining(integer_attribute(value)?))
    }
}

#[class(name = "Pdo\\Sqlite", extends = "PDO")]
impl Sqlite for Link {
    const DETERMINISTIC: i64 = 2048;
    const OPEN_READONLY: i64 = 1;
    const OPEN_READWRITE: i64 = 2;
    const OPEN_CREATE: i64 = 4;
    const ATTR_OPEN_FLAGS: i64 = 1000;
    const ATTR_READONLY_STATEMENT: i64 = 1001;
    const ATTR_EXTENDED_RESULT_CODES: i64 = 1002;
    const ATTR_BUSY_STATEMENT: i64 = 1003;
    const ATTR_EXPLAIN_STATEMENT: i64 = 1004;
    const ATTR_TRANSACTION_MODE: i64 = 1005;
    const TRANSACTION_MODE_DEFERRED: i64 = 0;
    const TRANSACTION_MODE_IMMEDIATE: i64 = 1;
    const TRANSACTION_MODE_EXCLUSIVE: i64 = 2;
    const EXPLAIN_MODE_PREPARED: i64 = 0;
    const EXPLAIN_MODE_EXPLAIN: i64 = 1;
    const EXPLAIN_MODE_EXPLAIN_QUERY_PLAN: i64 = 2;
    const OK: i64 = 0;
    const DENY: i64 = 1;
    const IGNORE: i64 = 2;

    fn create_aggregate(
        &self,
        name: &[u8],
        step: Callable,
        finalize: Callable,
        #[default(-1)] num_args: i64,
    ) -> Result<bool> {
        Ok(connection_of(self)?.define_aggregate(name, num_args, [&step, &finalize].map(kept)))
    }

    fn create_collation(&self, name: &[u8], callback: Callable) -> Result<bool> {
        Ok(connection_of(self)?.define_collation(name, kept(&callback)))
    }

    fn create_function(
        &self,
        #[named("$function_name")] name: &[u8],
        callback: Callable,
        #[named("$num_args")]
        #[default(-1)]
        count: i64,
        #[default(0)] flags: i64,
    ) -> Result<bool> {
        Ok(connection_of(self)?.define_function(name, count, flags, kept(&callback)))
    }

    #[method(returns = "")]
    fn open_blob(
        &self,
        call: &Call,
        table: &[u8],
        column: &[u8],
        rowid: i64,
        #[default(Some(b"main"), "\"main\"")] dbname: Option<&[u8]>,
        #[default(1, "Pdo\\Sqlite::OPEN_READONLY")] flags: i64,
    ) -> Result<Value> {
        match connection_of(self)?.open_blob([dbname.unwrap_or(b"main"), table, column], rowid, flags) {
            Ok(stream) => Ok(stream.into()),
            Err(Failure::Refused(error)) => {
                call.vm.warning(bytes!["Unable to open blob: ", error.message]).map(|()| Value::FALSE)
            }
            Err(Failure::Thrown(throw)) => Err(throw),
        }
    }

    fn set_authorizer(&self, callback: Option<Callable>) -> Result<()> {
        connection_of(self).map(|connection| connection.set_authorizer(callback.as_ref().map_or(Value::NULL, kept)))
    }
}

impl Addition {
    fn connection(&self, vm: &Vm, subject: &str) -> Result<Rc<Connection>> {
        vm.deprecated(format!(
            "Method PDO::sqliteCreate{subject}() is deprecated since 8.5, use Pdo\\Sqlite::create{subject}() instead"
        ))?;
        connection_of(self.0.object().ok_or_else(|| Throw::error("PDO object is uninitialized"))?.native()).cloned()
    }
}

#[class(name = "Pdo\\SqliteAdditions", final, handlers = Handlers::SEALED)]
impl SqliteAdditions for Addition {
    fn sqlite_create_function(
        &self,
        vm: &Vm,
        name: &[u8],
        callback: Callable,
        #[default(-1)] count: i64,
        #[default(0)] flags: i64,
    ) -> Result<bool> {
        Ok(self.connection(vm, "Function")?.define_function(name, count, flags, kept(&callback)))
    }

    fn sqlite_create_aggregate(
        &self,
        vm: &Vm,
        name: &[u8],
        step: Callable,
        finalize: Callable,
        #[default(-1)] count: i64,
    ) -> Result<bool> {
        Ok(self.connection(vm, "Aggregate")?.define_aggregate(name, count, [&step, &finalize].map(kept)))
    }

    fn sqlite_create_collation(&self, vm: &Vm, name: &[u8], callback: Callable) -> Result<bool> {
        Ok(self.connection(vm, "Collation")?.define_collation(name, kept(&callback)))
    }
}
