//! A blob as a stream.

use std::cell::Cell;
use std::ffi::c_int;
use std::io::SeekFrom;
use std::ptr;
use std::rc::Rc;

use minivm_stdlib::support::status::Status;
use minivm_stdlib::support::stream::device::Read;
use minivm_stdlib::support::stream::handle::Open;
use minivm_stdlib::support::stream::{Caller, Device, Stream};

use super::{Connection, Outcome, c_string, ffi};
use crate::prelude::*;

struct Blob {
    raw: *mut ffi::sqlite3_blob,
    connection: Rc<Connection>,
    len: usize,
    position: Cell<usize>,
    is_writable: bool,
}

impl Connection {
    /// `place` is the database, the table and the column.
    pub fn open_blob(self: &Rc<Self>, place: [&[u8]; 3], row: i64, flags: i64) -> Outcome<Resource> {
        let ([database, table, column], mut raw) = (place.map(c_string), ptr::null_mut());
        let (connection, is_writable) = (self.clone(), flags as c_int & ffi::SQLITE_OPEN_READWRITE != 0);
        // SAFETY: the names last for the call. The handle is null if it fails, and then has no length.
        let (code, len) = unsafe {
            let code = ffi::sqlite3_blob_open(
                connection.raw(),
                database.as_ptr(),
                table.as_ptr(),
                column.as_ptr(),
                row,
                is_writable.into(),
                &mut raw,
            );
            (code, ffi::sqlite3_blob_bytes(raw) as usize)
        };
        let blob = Blob { raw, connection, len, position: Cell::new(0), is_writable };
        blob.connection.check(code)?;
        Ok(Open::new(Stream::new(blob, None, if is_writable { b"r+b" } else { b"rb" })).resource)
    }
}

impl Device for Blob {
    fn kind(&self) -> &'static str {
        if self.connection.is_strict { "PDOSQLite" } else { "SQLite3" }
    }

    fn read(&self, _: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        let position = self.position.get();
        let mut piece = vec![0u8; wanted.min(self.len - position)];
        // SAFETY: the piece has that length.
        if unsafe {
            ffi::sqlite3_blob_read(self.raw, piece.as_mut_ptr().cast(), piece.len() as c_int, position as c_int)
        } != 0
        {
            return Ok(Read { is_last: true, has_failed: true });
        }
        self.position.set(position + piece.len());
        target.extend(piece);
        Ok(Read::done(self.position.get() == self.len))
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        let position = self.position.get();
        if !self.is_writable {
            return caller.warn("Can't write to blob stream: is open as read only").map(|()| None);
        } else if bytes.len() > self.len - position {
            return caller.warn("It is not possible to increase the size of a BLOB").map(|()| None);
        }
        // SAFETY: the bytes have that length.
        let is_written = unsafe {
            ffi::sqlite3_blob_write(self.raw, bytes.as_ptr().cast(), bytes.len() as c_int, position as c_int)
        } == 0;
        Ok(is_written.then_some(bytes.len()).inspect(|len| self.position.set(position + len)))
    }

    fn is_memory(&self) -> bool {
        true
    }

    fn is_seekable(&self) -> bool {
        true
    }

    fn seek(&self, _: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        let position =
            minivm_stdlib::support::stream::device::position_after(destination, self.position.get(), self.len);
        Ok(position.filter(|&own| own <= self.len as i64).inspect(|&own| self.position.set(own as usize)))
    }

    fn status(&self, _: Caller) -> Result<Option<Status>> {
        Ok(Some(Status([0, 0, 0, 0, 0, 0, 0, self.len as i64, 0, 0, 0, 0, 0])))
    }
}

impl Drop for Blob {
    fn drop(&mut self) {
        // SAFETY: it is open, or null.
        unsafe { ffi::sqlite3_blob_close(self.raw) };
    }
}
