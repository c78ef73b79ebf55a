//! The system's names for ports and protocols.

use std::ffi::{CStr, CString};
use std::sync::Mutex;

use crate::prelude::*;

/// The C library answers in static storage, which the VMs of one process share.
static LOOKUP: Mutex<()> = Mutex::new(());

fn c_string(call: &Call, position: usize, text: &[u8]) -> Result<CString> {
    CString::new(text).map_err(|_| call.value_error(position, "must not contain any null bytes"))
}

#[builtin]
fn getservbyname(call: &Call, service: &[u8], protocol: &[u8]) -> Result<OrFalse<i64>> {
    let (service, protocol) = (c_string(call, 1, service)?, c_string(call, 2, protocol)?);
    let _lock = LOOKUP.lock();
    // SAFETY: the arguments are C strings, and the entry is null or lasts while `LOOKUP` is held.
    let entry = unsafe { libc::getservbyname(service.as_ptr(), protocol.as_ptr()).as_ref() };
    Ok(OrFalse(entry.map(|entry| u16::from_be(entry.s_port as u16).into())))
}

#[builtin]
fn getservbyport(call: &Call, port: i64, protocol: &[u8]) -> Result<OrFalse<Str>> {
    let protocol = c_string(call, 2, protocol)?;
    let _lock = LOOKUP.lock();
    // SAFETY: the protocol is a C string, and the entry is null or lasts, with its name, while `LOOKUP` is held.
    Ok(OrFalse(unsafe {
        let entry = libc::getservbyport((port as u16).to_be().into(), protocol.as_ptr()).as_ref();
        entry.map(|entry| Str::new(CStr::from_ptr(entry.s_name).to_bytes()))
    }))
}

#[builtin]
fn getprotobyname(call: &Call, protocol: &[u8]) -> Result<OrFalse<i64>> {
    let protocol = c_string(call, 1, protocol)?;
    let _lock = LOOKUP.lock();
    // SAFETY: the protocol is a C string, and the entry is null or lasts while `LOOKUP` is held.
    let entry = unsafe { libc::getprotobyname(protocol.as_ptr()).as_ref() };
    Ok(OrFalse(entry.map(|entry| entry.p_proto.into())))
}

#[builtin]
fn getprotobynumber(protocol: i64) -> OrFalse<Str> {
    let _lock = LOOKUP.lock();
    // SAFETY: the entry is null or lasts, with its name, while `LOOKUP` is held.
    OrFalse(unsafe {
        libc::getprotobynumber(protocol as i32).as_ref().map(|entry| Str::new(CStr::from_ptr(entry.p_name).to_bytes()))
    })
}
