//! `SQLite3`.

extension!(sqlite3, SQLITE3_MEMBERS, Extension { name: "sqlite3" });

mod statement;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use statement::Slot;

use crate::engine::{self, Connection, Failure, Outcome, Statement, kept};
use crate::prelude::*;

constants! {
    SQLITE3_ASSOC = 1, SQLITE3_NUM = 2, SQLITE3_BOTH = 3, SQLITE3_INTEGER = 1, SQLITE3_FLOAT = 2, SQLITE3_TEXT = 3, SQLITE3_BLOB = 4,
    SQLITE3_NULL = 5, SQLITE3_OPEN_READONLY = 1, SQLITE3_OPEN_READWRITE = 2, SQLITE3_OPEN_CREATE = 4, SQLITE3_DETERMINISTIC = 2048,
}

register!(Settings(&[
    Setting { access: Setting::USER, ..Setting::new("sqlite3.defensive", "1") },
    Setting::unset("sqlite3.extension_dir").system()
]));

const HANDLERS: Handlers = Handlers { is_cloneable: false, is_serializable: false, ..Handlers::NONE };
const USUAL_FLAGS: i64 = SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE;

#[class(extends = "Exception")]
impl SQLite3Exception {}

#[derive(Default)]
struct Database {
    connection: RefCell<Option<Rc<Connection>>>,
    /// They close with it.
    statements: RefCell<Vec<Weak<Slot>>>,
    throws: Cell<bool>,
}

impl Native for Database {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.connection.borrow().iter().for_each(|connection| connection.trace(visit));
    }
}

fn unready(class: &str) -> Throw {
    Throw::error(format!("The {class} object has not been correctly initialised or is already closed"))
}

impl Database {
    fn connection(&self) -> Result<Rc<Connection>> {
        self.connection.borrow().clone().ok_or_else(|| unready("SQLite3"))
    }

    /// `prefix` stands before SQLite's message.
    fn report<T>(&self, call: &Call, prefix: &str, outcome: Outcome<T>) -> Result<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Failure::Thrown(throw)) => Err(throw),
            Err(Failure::Refused(error)) if self.throws.get() => {
                Err(call.vm.exception_with_code("SQLite3Exception", bytes![prefix, error.message], error.code))
            }
            Err(Failure::Refused(error)) => call.warning(bytes![prefix, error.message]).map(|()| None),
        }
    }

    fn compile(&self, call: &Call, sql: &[u8]) -> Result<Option<Rc<Statement>>> {
        Ok(self.report(call, "Unable to prepare statement: ", Statement::new(&self.connection()?, sql))?.flatten())
    }

    fn slot_for(&self, statement: Rc<Statement>) -> Rc<Slot> {
        let (slot, mut statements) = (Rc::new(Slot::new(statement)), self.statements.borrow_mut());
        if statements.len() == statements.capacity() {
            statements.retain(|own| own.strong_count() > 0);
        }
        statements.push(Rc::downgrade(&slot));
        slot
    }
}

macro_rules! class_with {
    ($($name:ident = $value:expr),* $(,)?) => {
        #[class(handlers = HANDLERS, tentative)]
        impl SQLite3 for Database {
            $(const $name: i64 = $value;)*

            #[method(name = "__construct", firm)]
            fn construct(
                &self,
                call: &Call,
                filename: &[u8],
                #[default(USUAL_FLAGS, "SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE")] flags: i64,
                #[default(b"")] encryption_key: &[u8],
            ) -> Result<()> {
                self.open(call, filename, flags, encryption_key)
            }

            fn open(
                &self,
                call: &Call,
                filename: &[u8],
                #[default(USUAL_FLAGS, "SQLITE3_OPEN_READWRITE | SQLITE3_OPEN_CREATE")] flags: i64,
                #[default(b"")] encryption_key: &[u8],
            ) -> Result<()> {
                let refuse = |message: Vec<u8>| Throw::of_class("Exception", message);
                minivm_stdlib::support::require_path(call, 1, filename)?;
                if self.connection.borrow().is_some() {
                    return Err(refuse("Already initialised DB Object".into()));
                } else if !encryption_key.is_empty() {
                    return Err(Throw::unsupported("encrypted SQLite databases"));
                }
                let name = engine::allowed_name(call.into(), filename)?.ok_or_else(|| refuse(bytes!["open_basedir prohibits opening ", filename]))?;
                let connection = Connection::open(call.vm, &name, flags, false).map_err(|failure| match failure {
                    Failure::Refused(error) => refuse(bytes!["Unable to open database: ", error.message]),
                    Failure::Thrown(throw) => throw,
                })?;
                if call.vm.setting_is_on("sqlite3.defensive") {
                    connection.defend();
                }
                self.connection.replace(Some(connection));
                Ok(())
            }

            fn close(&self) -> bool {
                self.statements.take().iter().filter_map(Weak::upgrade).for_each(|slot| slot.close());
                self.connection.take();
                true
            }

            #[method(static)]
            fn version() -> Array {
                record([("versionString", engine::VERSION.0.to_bytes().into()), ("versionNumber", i64::from(engine::VERSION.1).into())])
            }

            #[method(name = "lastInsertRowID")]
            fn last_insert_row_id(&self) -> Result<i64> {
                Ok(self.connection()?.last_row_id())
            }

            fn last_error_code(&self) -> i64 {
                self.connection().map_or(0, |connection| connection.last_error().code)
            }

            fn last_extended_error_code(&self) -> i64 {
                self.connection().map_or(0, |connection| connection.extended_code())
            }

            fn last_error_msg(&self) -> Vec<u8> {
                self.connection().map(|connection| connection.last_error().message).unwrap_or_default()
            }

            fn changes(&self) -> Result<i64> {
                Ok(self.connection()?.changes())
            }

            fn busy_timeout(&self, milliseconds: i64) -> Result<bool> {
                Ok(self.connection()?.wait_when_busy(milliseconds) == 0)
            }

            fn backup(
                &self,
                call: &Call,
                #[instance_of("SQLite3")] destination: &Object,
                #[default(b"main")] source_database: &[u8],
                #[default(b"main")] destination_database: &[u8],
            ) -> Result<bool> {
                let outcome = self.connection()?.back_up(source_database, &*destination.native::<Self>().connection()?, destination_database);
                Ok(self.report(call, "Backup failed: ", outcome)?.is_some())
            }

            #[method(static)]
            fn escape_string(string: &[u8]) -> Vec<u8> {
                engine::escaped(string.split(|&byte| byte == 0).next().unwrap_or_default())
            }

            #[method(returns = "SQLite3Stmt|false")]
            fn prepare(&self, call: &Call, query: &[u8]) -> Result<OrFalse<Object>> {
                Ok(OrFalse(self.compile(call, query)?.map(|compiled| statement::new_statement(call.vm, call.this(), self.slot_for(compiled)))))
            }

            fn exec(&self, call: &Call, query: &[u8]) -> Result<bool> {
                Ok(self.report(call, "", self.connection()?.execute(query))?.is_some())
            }

            #[method(returns = "SQLite3Result|false")]
            fn query(&self, call: &Call, query: &[u8]) -> Result<OrFalse<Object>> {
                let prepared = self.prepare(call, query)?.0;
                prepared.map_or(Ok(None), |prepared| statement::execute(call, &prepared, true)).map(OrFalse)
            }

            fn query_single(&self, call: &Call, query: &[u8], #[default(false)] entire_row: bool) -> Result<Value> {
                let Some(compiled) = self.compile(call, query)? else { return Ok(Value::FALSE) };
                match self.report(call, statement::UNEXECUTED, compiled.step())? {
                    None => Ok(Value::FALSE),
                    Some(false) if entire_row => Ok(Array::new().into()),
                    Some(true) if entire_row => statement::row(call.vm, &compiled, &statement::names(&compiled), SQLITE3_ASSOC).map(Value::from),
                    Some(_) => compiled.column(call.vm, 0),
                }
            }

            fn create_function(&self, name: &[u8], callback: Callable, #[default(-1)] arg_count: i64, #[default(0)] flags: i64) -> Result<bool> {
                Ok(!name.is_empty() && self.connection()?.define_function(name, arg_count, flags, kept(&callback)))
            }

            fn create_aggregate(&self, name: &[u8], step_callback: Callable, final_callback: Callable, #[default(-1)] arg_count: i64) -> Result<bool> {
                Ok(!name.is_empty() && self.connection()?.define_aggregate(name, arg_count, [&step_callback, &final_callback].map(kept)))
            }

            fn create_collation(&self, name: &[u8], callback: Callable) -> Result<bool> {
                Ok(!name.is_empty() && self.connection()?.define_collation(name, kept(&callback)))
            }

            #[method(firm, returns = "")]
            fn open_blob(
                &self,
                call: &Call,
                table: &[u8],
                column: &[u8],
                rowid: i64,
                #[default(b"main")] database: &[u8],
                #[default(SQLITE3_OPEN_READONLY)] flags: i64,
            ) -> Result<Value> {
                let stream = self.report(call, "Unable to open blob: ", self.connection()?.open_blob([database, table, column], rowid, flags))?;
                Ok(stream.map_or(Value::FALSE, Value::from))
            }

            fn enable_exceptions(&self, call: &Call, #[default(false)] enable: bool) -> Result<bool> {
                if !enable {
                    call.deprecated("Use of warnings for SQLite3 is deprecated")?;
                }
                Ok(self.throws.replace(enable))
            }

            fn enable_extended_result_codes(&self, #[default(true)] enable: bool) -> Result<bool> {
                Ok(self.connection()?.give_extended_codes(enable.into()) == 0)
            }

            fn set_authorizer(&self, callback: Option<Callable>) -> Result<bool> {
                self.connection()?.set_authorizer(callback.as_ref().map_or(Value::NULL, kept));
                Ok(true)
            }
        }
    };
}

class_with! {
    OK = 0, DENY = 1, IGNORE = 2, CREATE_INDEX = 1, CREATE_TABLE = 2, CREATE_TEMP_INDEX = 3, CREATE_TEMP_TABLE = 4,
    CREATE_TEMP_TRIGGER = 5, CREATE_TEMP_VIEW = 6, CREATE_TRIGGER = 7, CREATE_VIEW = 8, DELETE = 9, DROP_INDEX = 10, DROP_TABLE = 11,
    DROP_TEMP_INDEX = 12, DROP_TEMP_TABLE = 13, DROP_TEMP_TRIGGER = 14, DROP_TEMP_VIEW = 15, DROP_TRIGGER = 16, DROP_VIEW = 17,
    INSERT = 18, PRAGMA = 19, READ = 20, SELECT = 21, TRANSACTION = 22, UPDATE = 23, ATTACH = 24, DETACH = 25, ALTER_TABLE = 26,
    REINDEX = 27, ANALYZE = 28, CREATE_VTABLE = 29, DROP_VTABLE = 30, FUNCTION = 31, SAVEPOINT = 32, COPY = 0, RECURSIVE = 33,
}
