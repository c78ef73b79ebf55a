//! SQLite, made safe to use from callbacks too: whatever it is working on is kept alive, and cannot be disturbed.

mod blob;
mod callbacks;
mod statement;

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr::{self, NonNull};
use std::rc::Rc;
use std::sync::Once;
use std::time::Duration;

pub use libsqlite3_sys as ffi;
use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::{basedir, paths};
pub use statement::{Datum, Statement};

use crate::prelude::*;

unsafe extern "C" {
    /// The crate's bindings leave it out.
    fn sqlite3_close_v2(connection: *mut ffi::sqlite3) -> c_int;
}

#[derive(Clone)]
pub struct Error {
    pub code: i64,
    pub message: Vec<u8>,
}

pub enum Failure {
    Refused(Error),
    /// A callback threw.
    Thrown(Throw),
}

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

pub type Outcome<T> = Result<T, Failure>;

/// # Safety
/// It is null or a C string, which lasts until it has been copied.
unsafe fn copied(text: *const c_char) -> Option<Str> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| Str::new(unsafe { CStr::from_ptr(text) }.to_bytes()))
}

/// Up to its first zero, where C would stop too.
fn c_string(text: &[u8]) -> CString {
    CString::new(text.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
}

pub fn refusal(code: c_int) -> Failure {
    // SAFETY: it gives a static string for any code.
    let message = unsafe { copied(ffi::sqlite3_errstr(code)) };
    Failure::Refused(Error { code: code.into(), message: message.unwrap_or_default().to_vec() })
}

/// For use between single quotes.
pub fn escaped(text: &[u8]) -> Vec<u8> {
    text.split(|&byte| byte == b'\'').collect::<Vec<_>>().join(&b"''"[..])
}

/// A callback that can be called later, from any scope.
pub fn kept(callback: &Callable) -> Value {
    callback.closure().into()
}

pub const VERSION: (&CStr, c_int) = (ffi::SQLITE_VERSION, ffi::SQLITE_VERSION_NUMBER);

pub struct Connection {
    raw: NonNull<ffi::sqlite3>,
    /// SQLite knows a callback by its place here, so that the cycle collector can see them all.
    callbacks: RefCell<Vec<Value>>,
    authorizer: RefCell<Value>,
    /// What a callback has thrown, until SQLite returns.
    thrown: Cell<Option<Throw>>,
    /// Whether a callback that returns the wrong type is an error, as in PDO.
    is_strict: bool,
    /// The contexts of aggregates that are being computed. Null where there is none.
    contexts: RefCell<Vec<Option<(Value, i64)>>>,
}

/// The name to give SQLite, unless `open_basedir` forbids it. A URI could lead anywhere.
pub fn allowed_name(caller: Caller, name: &[u8]) -> Result<Option<Vec<u8>>> {
    if name.is_empty() || name == b":memory:" {
        return Ok(Some(name.into()));
    } else if name.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case(b"file:")) {
        return Ok(caller.vm.setting(b"open_basedir").is_none_or(|list| list.is_empty()).then(|| name.into()));
    }
    Ok(basedir::allows(caller, name)?.then(|| paths::simplify(name).unwrap_or_else(|_| name.into())))
}

/// SQLite counts a sleep that a signal cuts short as whole, so that a profiler would shorten the wait for a lock.
fn sleep_through_signals() {
    extern "C" fn sleep(_: *mut ffi::sqlite3_vfs, microseconds: c_int) -> c_int {
        std::thread::sleep(Duration::from_micros(microseconds.unsigned_abs().into()));
        microseconds
    }
    static ONCE: Once = Once::new();
    // SAFETY: the default file system is a writable static of SQLite's, and no connection has been opened yet.
    ONCE.call_once(|| _ = unsafe { ffi::sqlite3_vfs_find(ptr::null()).as_mut() }.map(|own| own.xSleep = Some(sleep)));
}

impl Connection {
    pub fn open(vm: &Vm, name: &[u8], flags: i64, is_strict: bool) -> Outcome<Rc<Self>> {
        sleep_through_signals();
        let (name, mut raw) = (c_string(name), ptr::null_mut());
        // SAFETY: the name lasts for the call. A connection stays on its thread, so it needs no lock.
        let code = unsafe {
            ffi::sqlite3_open_v2(name.as_ptr(), &mut raw, flags as c_int | ffi::SQLITE_OPEN_NOMUTEX, ptr::null())
        };
        let raw = NonNull::new(raw).ok_or_else(|| refusal(code))?;
        let (callbacks, thrown, contexts) = Default::default();
        let connection =
            Rc::new(Self { raw, callbacks, authorizer: RefCell::new(Value::NULL), thrown, is_strict, contexts });
        connection.check(code)?;
        // The bundled library has them on, and PHP's off.
        connection.configure(ffi::SQLITE_DBCONFIG_ENABLE_FKEY, false);
        if vm.setting(b"open_basedir").is_some_and(|list| !list.is_empty()) {
            connection.set_authorizer(Value::NULL);
        }
        Ok(connection)
    }

    fn raw(&self) -> *mut ffi::sqlite3 {
        self.raw.as_ptr()
    }

    /// Only for the options that are a switch.
    fn configure(&self, option: c_int, is_on: bool) {
        // SAFETY: such an option takes an integer, and a place for the result, which may be null.
        unsafe { ffi::sqlite3_db_config(self.raw(), option, c_int::from(is_on), ptr::null_mut::<c_int>()) };
    }

    pub fn defend(&self) {
        self.configure(ffi::SQLITE_DBCONFIG_DEFENSIVE, true);
    }

    pub fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.callbacks.borrow().iter().for_each(&mut *visit);
        visit(&self.authorizer.borrow());
    }

    pub fn last_error(&self) -> Error {
        // SAFETY: the connection is open, and the message is copied before anything else uses it.
        let (code, message) = unsafe { (ffi::sqlite3_errcode(self.raw()), copied(ffi::sqlite3_errmsg(self.raw()))) };
        Error { code: code.into(), message: message.unwrap_or_default().to_vec() }
    }

    #[inline]
    fn check(&self, code: c_int) -> Outcome<c_int> {
        match (self.thrown.take(), code) {
            (Some(throw), _) => Err(throw.into()),
            (None, ffi::SQLITE_OK | ffi::SQLITE_ROW | ffi::SQLITE_DONE) => Ok(code),
            _ => Err(Failure::Refused(self.last_error())),
        }
    }

    /// Runs any number of statements.
    pub fn execute(self: &Rc<Self>, sql: &[u8]) -> Outcome<()> {
        let (this, sql) = (self.clone(), c_string(sql));
        // SAFETY: the text and the connection last for the call, whatever a callback does.
        this.check(unsafe { ffi::sqlite3_exec(this.raw(), sql.as_ptr(), None, ptr::null_mut(), ptr::null_mut()) })
            .map(drop)
    }

    /// Copies a whole database to another connection.
    pub fn back_up(&self, name: &[u8], target: &Self, target_name: &[u8]) -> Outcome<()> {
        let (name, target_name) = (c_string(name), c_string(target_name));
        // SAFETY: both are open, the names last for the call, and the backup ends here.
        unsafe {
            let backup = ffi::sqlite3_backup_init(target.raw(), target_name.as_ptr(), self.raw(), name.as_ptr());
            if backup.is_null() {
                return Err(Failure::Refused(target.last_error()));
            }
            let code = ffi::sqlite3_backup_step(backup, -1);
            ffi::sqlite3_backup_finish(backup);
            if code == ffi::SQLITE_DONE { Ok(()) } else { Err(refusal(code)) }
        }
    }
}

macro_rules! plain_calls {
    ($($name:ident($($argument:ident),*) = $function:ident;)*) => {
        impl Connection {$(
            pub fn $name(&self, $($argument: i64),*) -> i64 {
                // SAFETY: it takes an open connection and any integers, and calls nothing back.
                unsafe { ffi::$function(self.raw(), $($argument.clamp(0, c_int::MAX.into()) as c_int),*) as i64 }
            }
        )*}
    };
}

plain_calls! {
    changes() = sqlite3_changes;
    last_row_id() = sqlite3_last_insert_rowid;
    extended_code() = sqlite3_extended_errcode;
    commits_by_itself() = sqlite3_get_autocommit;
    wait_when_busy(milliseconds) = sqlite3_busy_timeout;
    give_extended_codes(is_on) = sqlite3_extended_result_codes;
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: each statement and blob holds the connection, so none is left. Closing calls nothing back but to free.
        unsafe { sqlite3_close_v2(self.raw()) };
    }
}
