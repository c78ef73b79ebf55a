//! `PDO`.

extension!(pdo, PDO_MEMBERS, Extension { name: "PDO", needs: &[("spl", "Required")] });

mod attributes;
pub mod driver;
pub mod errors;
mod fetching;
mod row;
mod statement;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use attributes::Attributes;
pub use attributes::integer_attribute;
use driver::{Driver, Fault, Outcome, Session};
use errors::{LastError, plain};

use crate::DRIVERS;
use crate::prelude::*;

#[derive(Default)]
pub struct Link {
    connection: OnceCell<(&'static Driver, Rc<dyn Session>)>,
    attributes: Attributes,
    last_error: LastError,
}

impl Native for Link {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.attributes.statement_class.trace(visit);
        // The VM holds a persistent one too.
        self.connection
            .get()
            .filter(|_| !self.attributes.is_persistent.get())
            .into_iter()
            .for_each(|(_, session)| session.trace(visit));
    }
}

/// By source and user.
type Kept = (Vec<u8>, Rc<dyn Session>);

#[derive(Default)]
struct Persistent(RefCell<Vec<Kept>>);

#[builtin(no_side_effects)]
fn pdo_drivers() -> Array {
    DRIVERS.into_iter().map(|driver| Value::from(driver.name)).collect()
}

fn driver_for<'a>(call: &Call, source: &'a [u8]) -> Result<(&'static Driver, &'a [u8])> {
    let colon = source
        .iter()
        .position(|&byte| byte == b':')
        .ok_or_else(|| plain(call.about(1, "must be a valid data source name")))?;
    let driver = DRIVERS.into_iter().find(|driver| driver.name.as_bytes() == &source[..colon]);
    Ok((driver.ok_or_else(|| plain("could not find driver"))?, &source[colon + 1..]))
}

impl Link {
    fn connect(&self, call: &Call, source: &[u8], user: Option<&[u8]>, options: Option<&Array>) -> Result<()> {
        let ((driver, place), options) = (driver_for(call, source)?, options.cloned().unwrap_or_default());
        let persistence = options.get(&Key::from(<Self as PDO>::ATTR_PERSISTENT)).filter(ops::is_truthy);
        let identity = persistence
            .map(|label| {
                Ok::<_, Throw>(bytes![source, "\0", user.unwrap_or_default(), "\0", ops::to_string(call.vm, &label)?])
            })
            .transpose()?;
        let kept = call.vm.state::<Persistent>();
        let earlier =
            kept.0.borrow().iter().find(|(own, _)| Some(own) == identity.as_ref()).map(|(_, session)| session.clone());
        let session = match earlier.clone().map_or_else(|| (driver.connect)(call, place, &options), Ok) {
            Ok(session) => session,
            Err(Fault::Refused(error)) => return Err(error.failed_connection(call.vm)),
            Err(Fault::Thrown(throw)) => return Err(throw),
        };
        self.attributes.is_persistent.set(identity.is_some());
        kept.0.borrow_mut().extend(identity.filter(|_| earlier.is_none()).map(|identity| (identity, session.clone())));
        self.connection.set((driver, session)).map_err(|_| Throw::error("PDO object is already initialized"))?;
        options.iter().try_for_each(|(key, value)| {
            Value::from(key).as_int().map_or(Ok(()), |attribute| self.change(call, attribute, &value).map(drop))
        })
    }

    pub fn session(&self) -> Result<&Rc<dyn Session>> {
        self.connection.get().map(|(_, session)| session).ok_or_else(|| Throw::error("PDO object is uninitialized"))
    }

    pub fn attempt<T>(&self, call: &Call, work: impl FnOnce(&dyn Session) -> Outcome<T>) -> Result<Option<T>> {
        let outcome = work(&**self.session()?);
        self.last_error.note(call, self.attributes.error_mode.get(), outcome)
    }

    fn end_transaction(&self, call: &Call, sql: &[u8]) -> Result<bool> {
        if !self.session()?.is_in_transaction() {
            return Err(plain("There is no active transaction"));
        }
        Ok(self.attempt(call, |session| session.execute(sql))?.is_some())
    }
}

/// Has the methods that a driver adds to `PDO` itself.
fn additions(this: &Object) -> Option<Object> {
    let driver = this.native::<Link>().connection.get()?.0;
    let object =
        Object::new(minivm_runtime::with_running_vm(|vm| vm.builtin_class(driver.additions))?, std::iter::empty());
    object.native::<Addition>().0.set(this.clone());
    Some(object)
}

/// The state of such an object: the `PDO` that it stands for.
#[derive(Default)]
pub struct Addition(pub Held);

impl Native for Addition {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.0.trace(visit);
    }
}

const HANDLERS: Handlers =
    Handlers { is_cloneable: false, is_serializable: false, delegate: Some(additions), ..Handlers::NONE };

macro_rules! class_with {
    ($($(#[$note:meta])? $name:ident = $value:expr),* $(,)?) => {
        #[class(handlers = HANDLERS, tentative)]
        impl PDO for Link {
            $($(#[$note])? const $name: i64 = $value;)*
            const ERR_NONE: &str = errors::NONE;

            #[method(name = "__construct", firm)]
            fn construct(
                &self,
                call: &Call,
                dsn: &[u8],
                #[default(None)] username: Option<&[u8]>,
                #[sensitive] #[default(None)] _password: Option<&[u8]>,
                #[default(None)] options: Option<&Array>,
            ) -> Result<()> {
                self.connect(call, dsn, username, options)
            }

            #[method(name = "connect", static, firm, returns = "static")]
            fn connected(
                call: &Call,
                dsn: &[u8],
                #[default(None)] username: Option<&[u8]>,
                #[sensitive] #[default(None)] _password: Option<&[u8]>,
                #[default(None)] options: Option<&Array>,
            ) -> Result<Object> {
                let (called, own) = (call.called_class(), call.vm.builtin_class(driver_for(call, dsn)?.0.class));
                let object = call.vm.instantiate(if called.is_builtin("PDO") { own } else { called })?;
                object.native::<Self>().connect(call, dsn, username, options).map(|()| object)
            }

            fn begin_transaction(&self, call: &Call) -> Result<bool> {
                if self.session()?.is_in_transaction() {
                    return Err(plain("There is already an active transaction"));
                }
                Ok(self.attempt(call, |session| session.begin())?.is_some())
            }

            fn commit(&self, call: &Call) -> Result<bool> {
                self.end_transaction(call, b"COMMIT")
            }

            fn error_code(&self) -> Option<&'static str> {
                self.last_error.code()
            }

            fn error_info(&self) -> Array {
                self.last_error.info()
            }

            fn exec(&self, call: &Call, statement: &[u8]) -> Result<OrFalse<i64>> {
                call.require(!statement.is_empty(), 1, NOT_EMPTY)?;
                self.attempt(call, |session| session.execute(statement)).map(OrFalse)
            }

            fn get_attribute(&self, call: &Call, attribute: i64) -> Result<Value> {
                let missing = || Fault::own("IM001", "driver does not support that attribute");
                Ok(self.attempt(call, |session| self.look_up(attribute).or_else(|| session.attribute(attribute)).ok_or_else(missing))?.unwrap_or(Value::FALSE))
            }

            #[method(static)]
            fn get_available_drivers() -> Array {
                pdo_drivers()
            }

            fn in_transaction(&self) -> Result<bool> {
                Ok(self.session()?.is_in_transaction())
            }

            fn last_insert_id(&self, call: &Call, #[default(None)] _name: Option<&[u8]>) -> Result<OrFalse<Str>> {
                self.attempt(call, |session| session.last_insert_id()).map(OrFalse)
            }

            #[method(returns = "PDOStatement|false")]
            fn prepare(&self, call: &Call, query: &Str, #[optional("[]")] options: Option<&Array>) -> Result<OrFalse<Object>> {
                let option = |attribute: i64| options?.get(&Key::from(attribute));
                if option(Self::ATTR_CURSOR).is_some_and(|cursor| cursor.as_int() == Some(Self::CURSOR_SCROLL)) {
                    return Ok(OrFalse(None));
                }
                statement::create(call, self, query, option(Self::ATTR_STATEMENT_CLASS), |_| Ok(())).map(OrFalse)
            }

            #[method(returns = "PDOStatement|false")]
            fn query(&self, call: &Call, query: &Str, #[default(None)] fetch_mode: Option<i64>, fetch_mode_args: &[Value]) -> Result<OrFalse<Object>> {
                statement::create(call, self, query, None, |statement| {
                    fetch_mode.map_or(Ok(()), |mode| statement.set_mode(call, 2, mode, fetch_mode_args))?;
                    statement.run(call)
                })
                .map(OrFalse)
            }

            fn quote(&self, call: &Call, string: &[u8], #[default(<Link as PDO>::PARAM_STR, "PDO::PARAM_STR")] _type: i64) -> Result<OrFalse<Vec<u8>>> {
                self.attempt(call, |session| session.quote(string)).map(OrFalse)
            }

            fn roll_back(&self, call: &Call) -> Result<bool> {
                self.end_transaction(call, b"ROLLBACK")
            }

            fn set_attribute(&self, call: &Call, attribute: i64, value: &Value) -> Result<bool> {
                self.change(call, attribute, value)
            }
        }
    };
}

class_with! {
    PARAM_NULL = 0, PARAM_BOOL = 5, PARAM_INT = 1, PARAM_STR = 2, PARAM_LOB = 3, PARAM_STMT = 4, PARAM_INPUT_OUTPUT = 1 << 31,
    PARAM_STR_NATL = 1 << 30, PARAM_STR_CHAR = 1 << 29, PARAM_EVT_ALLOC = 0, PARAM_EVT_FREE = 1, PARAM_EVT_EXEC_PRE = 2,
    PARAM_EVT_EXEC_POST = 3, PARAM_EVT_FETCH_PRE = 4, PARAM_EVT_FETCH_POST = 5, PARAM_EVT_NORMALIZE = 6,
    FETCH_DEFAULT = 0, FETCH_LAZY = 1, FETCH_ASSOC = 2, FETCH_NUM = 3, FETCH_BOTH = 4, FETCH_OBJ = 5, FETCH_BOUND = 6,
    FETCH_COLUMN = 7, FETCH_CLASS = 8, FETCH_INTO = 9, FETCH_FUNC = 10, FETCH_GROUP = 32, FETCH_UNIQUE = 64, FETCH_KEY_PAIR = 12,
    FETCH_CLASSTYPE = 128, FETCH_SERIALIZE = 512, FETCH_PROPS_LATE = 256, FETCH_NAMED = 11,
    ATTR_AUTOCOMMIT = 0, ATTR_PREFETCH = 1, ATTR_TIMEOUT = 2, ATTR_ERRMODE = 3, ATTR_SERVER_VERSION = 4, ATTR_CLIENT_VERSION = 5,
    ATTR_SERVER_INFO = 6, ATTR_CONNECTION_STATUS = 7, ATTR_CASE = 8, ATTR_CURSOR_NAME = 9, ATTR_CURSOR = 10, ATTR_ORACLE_NULLS = 11,
    ATTR_PERSISTENT = 12, ATTR_STATEMENT_CLASS = 13, ATTR_FETCH_TABLE_NAMES = 14, ATTR_FETCH_CATALOG_NAMES = 15,
    ATTR_DRIVER_NAME = 16, ATTR_STRINGIFY_FETCHES = 17, ATTR_MAX_COLUMN_LEN = 18, ATTR_EMULATE_PREPARES = 20,
    ATTR_DEFAULT_FETCH_MODE = 19, ATTR_DEFAULT_STR_PARAM = 21,
    ERRMODE_SILENT = errors::SILENT, ERRMODE_WARNING = errors::WARNING, ERRMODE_EXCEPTION = errors::EXCEPTION,
    CASE_NATURAL = 0, CASE_LOWER = 2, CASE_UPPER = 1, NULL_NATURAL = 0, NULL_EMPTY_STRING = 1, NULL_TO_STRING = 2,
    FETCH_ORI_NEXT = 0, FETCH_ORI_PRIOR = 1, FETCH_ORI_FIRST = 2, FETCH_ORI_LAST = 3, FETCH_ORI_ABS = 4, FETCH_ORI_REL = 5,
    CURSOR_FWDONLY = 0, CURSOR_SCROLL = 1,
    #[deprecated = "8.5, use Pdo\\Sqlite::DETERMINISTIC instead"] SQLITE_DETERMINISTIC = 2048,
    #[deprecated = "8.5, use Pdo\\Sqlite::ATTR_OPEN_FLAGS instead"] SQLITE_ATTR_OPEN_FLAGS = 1000,
    #[deprecated = "8.5, use Pdo\\Sqlite::OPEN_READONLY instead"] SQLITE_OPEN_READONLY = 1,
    #[deprecated = "8.5, use Pdo\\Sqlite::OPEN_READWRITE instead"] SQLITE_OPEN_READWRITE = 2,
    #[deprecated = "8.5, use Pdo\\Sqlite::OPEN_CREATE instead"] SQLITE_OPEN_CREATE = 4,
    #[deprecated = "8.5, use Pdo\\Sqlite::ATTR_READONLY_STATEMENT instead"] SQLITE_ATTR_READONLY_STATEMENT = 1001,
    #[deprecated = "8.5, use Pdo\\Sqlite::ATTR_EXTENDED_RESULT_CODES instead"] SQLITE_ATTR_EXTENDED_RESULT_CODES = 1002,
}
