//! Addresses as text, and the names of hosts.

use std::ffi::CStr;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use rustix::net::{SocketAddrAny, SocketAddrUnix};
use socket2::SockAddr;

use crate::prelude::*;

/// The host, without any brackets, and the port.
pub fn split(address: &[u8]) -> Result<(&[u8], u16), Vec<u8>> {
    let parts = match address.strip_prefix(b"[") {
        Some(rest) => memchr::memmem::find(rest, b"]:").map(|end| (&rest[..end], &rest[end + 2..])),
        None => memchr::memrchr(b':', address).map(|colon| (&address[..colon], &address[colon + 1..])),
    };
    let kind = if address.starts_with(b"[") { "IPv6 " } else { "" };
    let parsed = parts.and_then(|(host, mut port)| match take_run(&mut port, u8::is_ascii_digit) {
        [] => Some((host, 0)),
        digits => Some((host, str::from_utf8(digits).ok()?.parse().ok()?)),
    });
    parsed
        .filter(|(host, _)| !host.contains(&0))
        .ok_or_else(|| bytes!["Failed to parse ", kind, "address \"", address, "\""])
}

pub fn resolve(vm: &Vm, host: &[u8], port: u16) -> Result<Vec<SocketAddr>, Vec<u8>> {
    // The lookup may take a while. If the output fails, its next use says so.
    _ = vm.flush();
    (&*String::from_utf8_lossy(host), port).to_socket_addrs().map(Iterator::collect).map_err(|error| {
        let reason = error.to_string();
        bytes![
            "php_network_getaddresses: getaddrinfo for ",
            host,
            " failed: ",
            reason.rsplit(": ").next().unwrap_or_default()
        ]
    })
}

pub fn describe(address: &SockAddr) -> Vec<u8> {
    let path = || address.as_pathname().map(|path| path.as_os_str().as_encoded_bytes().into());
    let hidden = || address.as_abstract_namespace().map(|name| bytes!["\0", name]);
    address.as_socket().map(|own| own.to_string().into()).or_else(path).or_else(hidden).unwrap_or_default()
}

pub fn describe_any(address: SocketAddrAny) -> Vec<u8> {
    let path = |_| Some(SocketAddrUnix::try_from(address.clone()).ok()?.path()?.to_bytes().to_vec());
    SocketAddr::try_from(address.clone()).map_or_else(path, |own| Some(own.to_string().into())).unwrap_or_default()
}

pub fn name_of(address: IpAddr) -> Option<Vec<u8>> {
    let (address, mut name) = (SockAddr::from(SocketAddr::new(address, 0)), [0u8; 1025]);
    // SAFETY: each pointer comes with its length.
    let code = unsafe {
        libc::getnameinfo(
            address.as_ptr().cast(),
            address.len(),
            name.as_mut_ptr().cast(),
            name.len() as _,
            std::ptr::null_mut(),
            0,
            libc::NI_NAMEREQD,
        )
    };
    CStr::from_bytes_until_nul(&name).ok().filter(|_| code == 0).map(|name| name.to_bytes().into())
}
