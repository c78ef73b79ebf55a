//! Prepared statements.

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::ptr::{self, NonNull};
use std::rc::Rc;

use super::{Connection, Outcome, c_string, copied, ffi, refusal};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Datum<'a> {
    Null,
    Int(i64),
    Float(f64),
    Text(&'a [u8]),
    Blob(&'a [u8]),
}

/// # Safety
/// It is a value of SQLite's that nothing else is using.
pub(super) unsafe fn value_of(vm: &Vm, raw: *mut ffi::sqlite3_value) -> Result<Value> {
    // SAFETY: the caller's promise. The bytes are asked for before their length, as the documentation says.
    unsafe {
        let start = match ffi::sqlite3_value_type(raw) {
            ffi::SQLITE_NULL => return Ok(Value::NULL),
            ffi::SQLITE_INTEGER => return Ok(ffi::sqlite3_value_int64(raw).into()),
            ffi::SQLITE_FLOAT => return Ok(ffi::sqlite3_value_double(raw).into()),
            ffi::SQLITE_BLOB => ffi::sqlite3_value_blob(raw).cast(),
            _ => ffi::sqlite3_value_text(raw),
        };
        let bytes = if start.is_null() {
            &[]
        } else {
            std::slice::from_raw_parts(start, ffi::sqlite3_value_bytes(raw) as usize)
        };
        let mut text = Text::with_capacity(vm, bytes.len())?;
        text.push(bytes).map(|()| text.string.into())
    }
}

pub struct Statement {
    raw: NonNull<ffi::sqlite3_stmt>,
    pub connection: Rc<Connection>,
    /// While it is, a callback may not use it.
    is_running: Cell<bool>,
}

impl Statement {
    /// Compiles the first statement of the text, if it has any.
    pub fn new(connection: &Rc<Connection>, sql: &[u8]) -> Outcome<Option<Rc<Self>>> {
        let (connection, mut raw) = (connection.clone(), ptr::null_mut());
        let len = c_int::try_from(sql.len()).map_err(|_| refusal(ffi::SQLITE_TOOBIG))?;
        // SAFETY: the text has that length, and lasts for the call.
        let code =
            unsafe { ffi::sqlite3_prepare_v2(connection.raw(), sql.as_ptr().cast(), len, &mut raw, ptr::null_mut()) };
        let statement = NonNull::new(raw)
            .map(|raw| Rc::new(Self { raw, connection: connection.clone(), is_running: Cell::new(false) }));
        connection.check(code).map(|_| statement)
    }

    #[inline]
    fn idle(&self) -> Outcome<*mut ffi::sqlite3_stmt> {
        if self.is_running.get() { Err(refusal(ffi::SQLITE_MISUSE)) } else { Ok(self.raw.as_ptr()) }
    }

    /// For what may call back, which resetting does to finish an aggregate.
    #[inline]
    fn run(self: &Rc<Self>, work: unsafe extern "C" fn(*mut ffi::sqlite3_stmt) -> c_int) -> Outcome<c_int> {
        let (this, raw) = (self.clone(), self.idle()?);
        this.is_running.set(true);
        // SAFETY: it is kept alive, and nothing else uses it until the flag is cleared.
        let code = unsafe { work(raw) };
        this.is_running.set(false);
        this.connection.check(code)
    }

    /// Says whether there is a row.
    #[inline]
    pub fn step(self: &Rc<Self>) -> Outcome<bool> {
        self.run(ffi::sqlite3_step).map(|code| code == ffi::SQLITE_ROW)
    }

    /// Fails if the last step did.
    #[inline]
    pub fn reset(self: &Rc<Self>) -> Outcome<()> {
        self.run(ffi::sqlite3_reset).map(drop)
    }

    pub fn unbind(self: &Rc<Self>) -> Outcome<()> {
        self.run(ffi::sqlite3_clear_bindings).map(drop)
    }

    /// Parameters count from 1.
    #[inline]
    pub fn bind(&self, position: i64, datum: Datum) -> Outcome<()> {
        let (raw, at, copy) = (self.idle()?, c_int::try_from(position).unwrap_or(0), ffi::SQLITE_TRANSIENT());
        // SAFETY: SQLite checks the position, and copies the bytes.
        let code = unsafe {
            match datum {
                Datum::Null => ffi::sqlite3_bind_null(raw, at),
                Datum::Int(number) => ffi::sqlite3_bind_int64(raw, at, number),
                Datum::Float(number) => ffi::sqlite3_bind_double(raw, at, number),
                Datum::Text(text) => ffi::sqlite3_bind_text64(
                    raw,
                    at,
                    text.as_ptr().cast(),
                    text.len() as u64,
                    copy,
                    ffi::SQLITE_UTF8 as u8,
                ),
                Datum::Blob(bytes) => {
                    ffi::sqlite3_bind_blob64(raw, at, bytes.as_ptr().cast(), bytes.len() as u64, copy)
                }
            }
        };
        self.connection.check(code).map(drop)
    }

    /// Zero if there is none. A name with no sign before it has a colon.
    pub fn position_of(&self, name: &[u8]) -> i64 {
        let name = c_string(&bytes![if matches!(name, [b':' | b'@', ..]) { "" } else { ":" }, name]);
        // SAFETY: it only reads the statement and the name.
        unsafe { ffi::sqlite3_bind_parameter_index(self.raw.as_ptr(), name.as_ptr()) }.into()
    }

    /// Null where there is no row, or no such column.
    #[inline]
    pub fn column(&self, vm: &Vm, index: usize) -> Result<Value> {
        // SAFETY: SQLite checks the index, and the statement is at rest.
        self.idle()
            .map_or(Ok(Value::NULL), |raw| unsafe { value_of(vm, ffi::sqlite3_column_value(raw, index as c_int)) })
    }

    pub fn column_type(&self, index: usize) -> c_int {
        // SAFETY: likewise.
        self.idle().map_or(ffi::SQLITE_NULL, |raw| unsafe { ffi::sqlite3_column_type(raw, index as c_int) })
    }

    fn describe(
        &self,
        index: usize,
        ask: unsafe extern "C" fn(*mut ffi::sqlite3_stmt, c_int) -> *const c_char,
    ) -> Option<Str> {
        // SAFETY: SQLite checks the index, and the text is copied at once.
        unsafe { copied(ask(self.raw.as_ptr(), index.try_into().ok()?)) }
    }

    pub fn column_name(&self, index: usize) -> Option<Str> {
        self.describe(index, ffi::sqlite3_column_name)
    }

    pub fn column_table(&self, index: usize) -> Option<Str> {
        self.describe(index, ffi::sqlite3_column_table_name)
    }

    pub fn column_declaration(&self, index: usize) -> Option<Str> {
        self.describe(index, ffi::sqlite3_column_decltype)
    }

    /// `is_expanded` puts the parameters in.
    pub fn sql(&self, is_expanded: bool) -> Option<Str> {
        // SAFETY: the expanded text is the caller's to free, and the other is not.
        unsafe {
            if !is_expanded {
                return copied(ffi::sqlite3_sql(self.raw.as_ptr()));
            }
            let text = ffi::sqlite3_expanded_sql(self.raw.as_ptr());
            (copied(text), ffi::sqlite3_free(text.cast())).0
        }
    }

    pub fn set_explaining(&self, mode: i64) -> bool {
        // SAFETY: SQLite checks the mode, and refuses a statement that is under way.
        self.idle()
            .and_then(|raw| self.connection.check(unsafe { ffi::sqlite3_stmt_explain(raw, mode as c_int) }))
            .is_ok()
    }
}

macro_rules! counts {
    ($($name:ident = $function:ident),*) => {
        impl Statement {$(
            #[inline]
            pub fn $name(&self) -> usize {
                // SAFETY: it reads a field of the statement.
                unsafe { ffi::$function(self.raw.as_ptr()) as usize }
            }
        )*}
    };
}

counts! {
    column_count = sqlite3_column_count, values_in_row = sqlite3_data_count, parameter_count = sqlite3_bind_parameter_count,
    only_reads = sqlite3_stmt_readonly, is_under_way = sqlite3_stmt_busy, explaining = sqlite3_stmt_isexplain
}

impl Drop for Statement {
    fn drop(&mut self) {
        // No PHP code may run here, and callbacks do nothing once one has thrown.
        let earlier = self.connection.thrown.replace(Some(Throw::error("")));
        // SAFETY: it is not running, since that holds a reference.
        unsafe { ffi::sqlite3_finalize(self.raw.as_ptr()) };
        self.connection.thrown.set(earlier);
    }
}
