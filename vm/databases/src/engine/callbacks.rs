//! PHP functions that SQLite calls.

use std::ffi::{c_char, c_int, c_void};
use std::slice;

use minivm_stdlib::support::stream::Caller;

use super::statement::value_of;
use super::{Connection, allowed_name, c_string, copied, ffi};
use crate::prelude::*;

/// SQLite owns this, and the connection owns SQLite's state.
struct Registration {
    connection: *const Connection,
    /// An aggregate's last step follows its first.
    place: usize,
}

impl Registration {
    /// # Safety
    /// It is the data of a callback that is being called.
    unsafe fn of<'a>(data: *mut c_void) -> (&'a Connection, usize) {
        // SAFETY: it came from `register`, and SQLite refuses to replace a callback while a statement is under way.
        unsafe { (&*(*data.cast::<Self>()).connection, (*data.cast::<Self>()).place) }
    }
}

unsafe extern "C" fn unregister(data: *mut c_void) {
    // SAFETY: SQLite calls this once for each box.
    drop(unsafe { Box::from_raw(data.cast::<Registration>()) });
}

impl Connection {
    fn register(&self, callbacks: impl IntoIterator<Item = Value>) -> *mut c_void {
        let place = self.callbacks.borrow().len();
        self.callbacks.borrow_mut().extend(callbacks);
        Box::into_raw(Box::new(Registration { connection: self, place })).cast()
    }

    /// Does nothing if an earlier callback has thrown.
    fn calling_back<T>(&self, work: impl FnOnce(&Vm) -> Result<T>) -> Option<T> {
        let outcome = self
            .thrown
            .take()
            .map(Err)
            .or_else(|| minivm_runtime::with_running_vm(|vm| vm.check_native_stack().and_then(|()| work(vm))));
        outcome?.map_err(|throw| self.thrown.set(Some(throw))).ok()
    }

    fn call(&self, vm: &Vm, place: usize, arguments: impl AsMut<[Value]>) -> Result<Value> {
        let callback = self.callbacks.borrow()[place].clone();
        Ok(vm.callable(&callback)?.call(arguments)?.into_dereferenced())
    }

    pub fn define_function(&self, name: &[u8], count: i64, flags: i64, callback: Value) -> bool {
        let (name, flags) = (c_string(name), ffi::SQLITE_UTF8 | flags as c_int & ffi::SQLITE_DETERMINISTIC);
        let data = self.register([callback]);
        // SAFETY: SQLite copies the name, and frees the data even if it fails.
        unsafe {
            ffi::sqlite3_create_function_v2(
                self.raw(),
                name.as_ptr(),
                count as c_int,
                flags,
                data,
                Some(compute),
                None,
                None,
                Some(unregister),
            ) == 0
        }
    }

    pub fn define_aggregate(&self, name: &[u8], count: i64, callbacks: [Value; 2]) -> bool {
        let (name, data) = (c_string(name), self.register(callbacks));
        // SAFETY: likewise.
        unsafe {
            ffi::sqlite3_create_function_v2(
                self.raw(),
                name.as_ptr(),
                count as c_int,
                ffi::SQLITE_UTF8,
                data,
                None,
                Some(accumulate),
                Some(conclude),
                Some(unregister),
            ) == 0
        }
    }

    pub fn define_collation(&self, name: &[u8], callback: Value) -> bool {
        let (name, data) = (c_string(name), self.register([callback]));
        // SAFETY: unlike the others, this leaves the data to the caller if it fails.
        unsafe {
            let is_done = ffi::sqlite3_create_collation_v2(
                self.raw(),
                name.as_ptr(),
                ffi::SQLITE_UTF8,
                data,
                Some(collate),
                Some(unregister),
            ) == 0;
            (!is_done).then(|| unregister(data)).is_none()
        }
    }

    /// With null, only `open_basedir` has a say.
    pub fn set_authorizer(&self, callback: Value) {
        self.authorizer.replace(callback);
        // SAFETY: the connection is in an `Rc`, so it stays where it is.
        unsafe { ffi::sqlite3_set_authorizer(self.raw(), Some(authorize), std::ptr::from_ref(self).cast_mut().cast()) };
    }
}

/// # Safety
/// These are the arguments of a call from SQLite.
unsafe fn arguments(
    vm: &Vm,
    count: c_int,
    values: *mut *mut ffi::sqlite3_value,
) -> impl Iterator<Item = Result<Value>> {
    // SAFETY: the caller's promise.
    (0..count as usize).map(move |index| unsafe { value_of(vm, *values.add(index)) })
}

fn storable(vm: &Vm, value: Value) -> Result<Value> {
    if matches!(value.view(), View::Null | View::Int(_) | View::Float(_)) {
        Ok(value)
    } else {
        ops::to_string(vm, &value).map(Value::from)
    }
}

/// # Safety
/// The context is that of a call from SQLite.
unsafe fn answer(context: *mut ffi::sqlite3_context, result: Option<Value>) {
    // SAFETY: the caller's promise. SQLite copies the text.
    unsafe {
        match result.as_ref().map(Value::view) {
            None => ffi::sqlite3_result_error(context, c"failed to invoke callback".as_ptr(), -1),
            Some(View::Int(number)) => ffi::sqlite3_result_int64(context, number),
            Some(View::Float(number)) => ffi::sqlite3_result_double(context, number),
            Some(View::String(text)) => {
                ffi::sqlite3_result_text64(
                    context,
                    text.as_ptr().cast(),
                    text.len() as u64,
                    ffi::SQLITE_TRANSIENT(),
                    ffi::SQLITE_UTF8 as u8,
                );
            }
            Some(_) => ffi::sqlite3_result_null(context),
        }
    }
}

unsafe extern "C" fn compute(context: *mut ffi::sqlite3_context, count: c_int, values: *mut *mut ffi::sqlite3_value) {
    // SAFETY: SQLite is calling.
    unsafe {
        let (connection, place) = Registration::of(ffi::sqlite3_user_data(context));
        let work = |vm: &Vm| {
            storable(vm, connection.call(vm, place, arguments(vm, count, values).collect::<Result<Vec<_>>>()?)?)
        };
        answer(context, connection.calling_back(work));
    }
}

/// Takes what an aggregate has so far, and how many rows it has seen. SQLite keeps its place among the contexts, plus one.
///
/// # Safety
/// The context is that of an aggregate's call from SQLite.
unsafe fn take_progress(connection: &Connection, context: *mut ffi::sqlite3_context) -> (usize, Value, i64) {
    let mut contexts = connection.contexts.borrow_mut();
    // SAFETY: SQLite gives the same aligned block for each call of one aggregate, zeroed at first.
    let mark = unsafe { ffi::sqlite3_aggregate_context(context, size_of::<usize>() as c_int).cast::<usize>().as_mut() };
    let mark = mark.expect("memory lasts");
    if *mark == 0 {
        *mark =
            1 + contexts.iter().position(Option::is_none).unwrap_or_else(|| (contexts.len(), contexts.push(None)).0);
    }
    let (value, rows) = contexts[*mark - 1].replace((Value::NULL, 0)).unwrap_or((Value::NULL, 0));
    (*mark - 1, value, rows)
}

unsafe extern "C" fn accumulate(
    context: *mut ffi::sqlite3_context,
    count: c_int,
    values: *mut *mut ffi::sqlite3_value,
) {
    // SAFETY: SQLite is calling.
    unsafe {
        let (connection, place) = Registration::of(ffi::sqlite3_user_data(context));
        let (own, so_far, rows) = take_progress(connection, context);
        let all = |vm: &Vm| {
            [so_far, (rows + 1).into()]
                .map(Ok)
                .into_iter()
                .chain(arguments(vm, count, values))
                .collect::<Result<Vec<_>>>()
        };
        match connection.calling_back(|vm| connection.call(vm, place, all(vm)?)) {
            Some(value) => connection.contexts.borrow_mut()[own] = Some((value, rows + 1)),
            None => answer(context, None),
        }
    }
}

unsafe extern "C" fn conclude(context: *mut ffi::sqlite3_context) {
    // SAFETY: SQLite is calling.
    unsafe {
        let (connection, place) = Registration::of(ffi::sqlite3_user_data(context));
        let (own, so_far, rows) = take_progress(connection, context);
        connection.contexts.borrow_mut()[own] = None;
        let rows = if connection.is_strict { rows + 1 } else { 0 };
        answer(
            context,
            connection.calling_back(|vm| storable(vm, connection.call(vm, place + 1, [so_far, rows.into()])?)),
        );
    }
}

unsafe extern "C" fn collate(
    data: *mut c_void,
    left_len: c_int,
    left: *const c_void,
    right_len: c_int,
    right: *const c_void,
) -> c_int {
    // SAFETY: SQLite is calling, with two texts of those lengths.
    let ((connection, place), texts) = unsafe {
        let text = |start: *const c_void, len: c_int| {
            if len > 0 { slice::from_raw_parts(start.cast::<u8>(), len as usize) } else { &[] }
        };
        (Registration::of(data), [text(left, left_len), text(right, right_len)].map(Value::from))
    };
    let order = connection.calling_back(|vm| match connection.call(vm, place, texts)? {
        result if let Some(order) = result.as_int() => Ok(order.signum() as c_int),
        result if connection.is_strict => {
            Err(Throw::type_error(format!("Return value of the collation callback must be of type int, {} returned", ops::value_name(&result))))
        }
        _ => vm.warning("An error occurred while invoking the compare callback (invalid return type).  Collation behaviour is undefined.").map(|()| 0),
    });
    // A comparison cannot fail, and a statement must not go on to store a wrong order.
    order.unwrap_or_else(|| {
        // SAFETY: it only sets a flag.
        unsafe { ffi::sqlite3_interrupt(connection.raw()) };
        0
    })
}

unsafe extern "C" fn authorize(
    data: *mut c_void,
    action: c_int,
    first: *const c_char,
    second: *const c_char,
    database: *const c_char,
    trigger: *const c_char,
) -> c_int {
    // SAFETY: SQLite is calling, with the connection, and texts that may be null.
    let (connection, texts) =
        unsafe { (&*data.cast::<Connection>(), [first, second, database, trigger].map(|text| copied(text))) };
    let verdict = connection.calling_back(|vm| {
        let (callback, is_confined) =
            (connection.authorizer.borrow().clone(), vm.setting(b"open_basedir").is_some_and(|list| !list.is_empty()));
        // The name is missing if it is computed.
        let allowed = || texts[0].as_ref().map_or(Ok(None), |name| allowed_name(Caller::named(vm, "ATTACH"), name));
        if action == ffi::SQLITE_ATTACH && is_confined && allowed()?.is_none() {
            return Ok(ffi::SQLITE_DENY);
        } else if callback.is_null() {
            return Ok(ffi::SQLITE_OK);
        }
        let arguments: Vec<_> = [i64::from(action).into()]
            .into_iter()
            .chain(texts.map(|text| text.map_or(Value::NULL, Value::from)))
            .collect();
        match vm.callable(&callback)?.call(arguments)?.as_int() {
            Some(verdict @ 0..=2) => Ok(verdict as c_int),
            _ if connection.is_strict => Err(Throw::value_error(
                "The authorizer callback must return Pdo\\Sqlite::OK, Pdo\\Sqlite::DENY, or Pdo\\Sqlite::IGNORE",
            )),
            _ => vm.warning("The authorizer callback returned an invalid value").map(|()| ffi::SQLITE_DENY),
        }
    });
    verdict.unwrap_or(ffi::SQLITE_DENY)
}
