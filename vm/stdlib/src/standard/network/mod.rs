//! The functions that make and use sockets.

mod address;
pub mod encryption;
mod http;
mod transport;

use std::net::{IpAddr, Shutdown};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::PollFlags;
use rustix::net::{RecvFlags, SendFlags};
use socket2::SockRef;
use transport::{Refusal, adopt};

use super::stream::device::cause;
use super::stream::handle::Open;
use super::stream::socket::Socket;
use super::stream::{Caller, context};
use crate::prelude::*;

constants! {
    STREAM_CLIENT_PERSISTENT = 1, STREAM_CLIENT_ASYNC_CONNECT = 2, STREAM_CLIENT_CONNECT = 4, STREAM_SERVER_BIND = 4,
    STREAM_SERVER_LISTEN = 8, STREAM_SHUT_RD = 0, STREAM_SHUT_WR = 1, STREAM_SHUT_RDWR = 2, STREAM_PF_INET = 2, STREAM_PF_INET6 = 10,
    STREAM_PF_UNIX = 1, STREAM_IPPROTO_IP = 0, STREAM_IPPROTO_TCP = 6, STREAM_IPPROTO_UDP = 17, STREAM_IPPROTO_ICMP = 1,
    STREAM_IPPROTO_RAW = 255, STREAM_SOCK_STREAM = 1, STREAM_SOCK_DGRAM = 2, STREAM_SOCK_RAW = 3, STREAM_SOCK_SEQPACKET = 5,
    STREAM_SOCK_RDM = 4, STREAM_PEEK = 2, STREAM_OOB = 1,
}

const LONGEST_HOST: usize = 255;

/// A negative time is no limit.
fn time_limit(vm: &Vm, seconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds.unwrap_or_else(|| vm.numeric_setting("default_socket_timeout") as f64)).ok()
}

fn conclude(
    call: &Call,
    address: &[u8],
    opened: Result<Open, Refusal>,
    code: Output,
    message: Output,
) -> Result<Value> {
    let refusal = opened.as_ref().err().cloned().unwrap_or_default();
    if opened.is_err() {
        let reason = if refusal.message.is_empty() { b"Unknown error" } else { &refusal.message[..] };
        call.warning(bytes!["Unable to connect to ", address, " (", reason, ")"])?;
    }
    assign(call.vm, code, refusal.code).and_then(|()| assign(call.vm, message, refusal.message))?;
    Ok(opened.map_or(Value::FALSE, |open| open.resource.into()))
}

#[builtin(returns = "")]
fn stream_socket_client(
    call: &Call,
    address: &[u8],
    #[default(None)] error_code: Output,
    #[default(None)] error_message: Output,
    #[default(None)] timeout: Option<f64>,
    #[default(STREAM_CLIENT_CONNECT)] flags: i64,
    #[default(None)] context: Option<&Resource>,
) -> Result<Value> {
    let (context, waits) = (context::given_or_default(call, context)?, flags & STREAM_CLIENT_ASYNC_CONNECT == 0);
    let opened = transport::connect(call.into(), address, time_limit(call.vm, timeout), waits, Some(&context))?;
    conclude(call, address, opened, error_code, error_message)
}

#[builtin(returns = "", alias(pfsockopen))]
fn fsockopen(
    call: &Call,
    hostname: &[u8],
    #[default(-1)] port: i64,
    #[default(None)] error_code: Output,
    #[default(None)] error_message: Output,
    #[default(None)] timeout: Option<f64>,
) -> Result<Value> {
    let with_port = bytes![hostname, format!(":{port}")];
    let opened = transport::connect(
        call.into(),
        if port > 0 { &with_port } else { hostname },
        time_limit(call.vm, timeout),
        true,
        None,
    )?;
    conclude(call, &with_port, opened, error_code, error_message)
}

#[builtin(returns = "")]
fn stream_socket_server(
    call: &Call,
    address: &[u8],
    #[default(None)] error_code: Output,
    #[default(None)] error_message: Output,
    #[default(STREAM_SERVER_BIND | STREAM_SERVER_LISTEN, "STREAM_SERVER_BIND | STREAM_SERVER_LISTEN")] flags: i64,
    #[default(None)] context: Option<&Resource>,
) -> Result<Value> {
    let opened = transport::serve(
        call.into(),
        address,
        flags & STREAM_SERVER_LISTEN != 0,
        &context::given_or_default(call, context)?,
    )?;
    conclude(call, address, opened.map_err(|refusal| Refusal { code: 0, ..refusal }), error_code, error_message)
}

/// Gives nothing if it is no socket.
fn with_socket<T>(
    open: &Open,
    caller: Caller,
    mut work: impl FnMut(SockRef) -> std::io::Result<T>,
) -> Result<Option<std::io::Result<T>>> {
    open.device_as::<Socket>()
        .map(|socket| socket.descriptor.perform(caller.vm, |file| work(SockRef::from(file))))
        .transpose()
}

#[builtin(returns = "")]
fn stream_socket_accept(
    call: &Call,
    socket: &Resource,
    #[default(None)] timeout: Option<f64>,
    #[default(None)] peer_name: Output,
) -> Result<Value> {
    let (caller, open) = (call.into(), Open::of(call, socket)?);
    let Some(listener) = open.device_as::<Socket>() else {
        return call.warning("Accept failed: Unknown error").map(|()| Value::FALSE);
    };
    let accepted = match listener.wait(call.vm, PollFlags::IN, time_limit(call.vm, timeout))? {
        Ok(()) => listener.descriptor.perform(call.vm, |file| SockRef::from(file).accept())?,
        Err(error) => Err(error),
    };
    let Some((accepted, peer)) = Caller::check(caller, b"", "Accept failed: ", accepted)? else {
        return Ok(Value::FALSE);
    };
    let context = open.context.borrow().clone();
    transport::tune(&accepted, context.as_ref());
    let client = adopt(call.vm, accepted.into(), open.device.kind(), context.as_ref());
    if let Some(method) = listener.security.method_of_clients.get()
        && encryption::start(caller, &client, Some(method))? != Some(true)
    {
        return call
            .warning("Failed to enable crypto")
            .and_then(|()| call.warning("Accept failed: Success"))
            .map(|()| Value::FALSE);
    }
    assign(call.vm, peer_name, address::describe(&peer)).map(|()| client.resource.into())
}

#[builtin]
fn stream_socket_get_name(
    call: &Call,
    #[named("$socket")] stream: &Resource,
    remote: bool,
) -> Result<OrFalse<Vec<u8>>> {
    let address = with_socket(&Open::of(call, stream)?, call.into(), |socket| {
        if remote { socket.peer_addr() } else { socket.local_addr() }
    })?;
    Ok(OrFalse(
        address
            .and_then(Result::ok)
            .map(|address| address::describe(&address))
            .filter(|name| name.first().is_some_and(|&byte| byte != 0)),
    ))
}

#[builtin]
fn stream_socket_recvfrom(
    call: &Call,
    socket: &Resource,
    length: i64,
    #[default(0)] flags: i64,
    #[default(None)] address: Output,
) -> Result<OrFalse<Vec<u8>>> {
    let open = Open::of(call, socket)?;
    call.require(length > 0, 2, POSITIVE)
        .and_then(|()| call.vm.reserve(length as usize))
        .and_then(|()| assign(call.vm, address, Value::NULL))?;
    let (mut room, flags) =
        (vec![0; length as usize], RecvFlags::from_bits_truncate((flags & (STREAM_OOB | STREAM_PEEK)) as u32));
    let received =
        with_socket(&open, call.into(), |socket| Ok(rustix::net::recvfrom(&*socket, &mut room[..], flags)?))?;
    let Some(Ok((count, _, sender))) = received else { return Ok(OrFalse(None)) };
    room.truncate(count);
    assign(call.vm, address, sender.map(address::describe_any).unwrap_or_default()).map(|()| OrFalse(Some(room)))
}

#[builtin]
fn stream_socket_sendto(
    call: &Call,
    socket: &Resource,
    data: &[u8],
    #[default(0)] flags: i64,
    #[default(b"")] address: &[u8],
) -> Result<OrFalse<i64>> {
    let open = Open::of(call, socket)?;
    let target = address::split(address)
        .and_then(|(host, port)| address::resolve(call.vm, host, port))
        .ok()
        .and_then(|all| all.into_iter().next());
    if target.is_none() && !address.is_empty() {
        return call
            .warning(bytes!["Failed to parse `", address, "' into a valid network address"])
            .map(|()| OrFalse(None));
    }
    let flags = SendFlags::NOSIGNAL | SendFlags::from_bits_truncate((flags & STREAM_OOB) as u32);
    let send = |socket: SockRef| {
        Ok(target.map_or_else(
            || rustix::net::send(&*socket, data, flags),
            |target| rustix::net::sendto(&*socket, data, flags, &target),
        )?)
    };
    match with_socket(&open, call.into(), send)? {
        Some(Err(error)) => call.warning(cause(&error) + "\n").map(|()| -1),
        sent => Ok(sent.and_then(Result::ok).map_or(-1, |count| count as i64)),
    }
    .map(|count| OrFalse(Some(count)))
}

#[builtin]
fn stream_socket_shutdown(call: &Call, stream: &Resource, mode: i64) -> Result<bool> {
    let how = usize::try_from(mode)
        .ok()
        .and_then(|mode| [Shutdown::Read, Shutdown::Write, Shutdown::Both].get(mode).copied());
    let how =
        how.ok_or_else(|| call.value_error(2, "must be one of STREAM_SHUT_RD, STREAM_SHUT_WR, or STREAM_SHUT_RDWR"))?;
    Ok(matches!(with_socket(&Open::of(call, stream)?, call.into(), |socket| socket.shutdown(how))?, Some(Ok(()))))
}

#[builtin]
fn stream_socket_pair(call: &Call, domain: i64, r#type: i64, protocol: i64) -> Result<OrFalse<Array>> {
    match socket2::Socket::pair((domain as i32).into(), (r#type as i32).into(), Some((protocol as i32).into())) {
        Ok(pair) => Ok(OrFalse(Some(
            <[_; 2]>::from(pair)
                .into_iter()
                .map(|own| Value::from(adopt(call.vm, OwnedFd::from(own), "generic_socket", None).resource))
                .collect(),
        ))),
        Err(error) => call
            .warning(format!("Failed to create sockets: [{}]: {}", error.raw_os_error().unwrap_or(0), cause(&error)))
            .map(|()| OrFalse(None)),
    }
}

#[builtin(no_side_effects)]
fn stream_get_transports() -> Array {
    transport::names().map(Value::from).collect()
}

fn ipv4_addresses(call: &Call, hostname: &[u8]) -> Result<Vec<Value>> {
    super::files::require_path(call, 1, hostname)?;
    if hostname.len() > LONGEST_HOST {
        return call.warning(format!("Host name cannot be longer than {LONGEST_HOST} characters")).map(|()| Vec::new());
    }
    let found = address::resolve(call.vm, hostname, 0).unwrap_or_default().into_iter().map(|own| own.ip());
    Ok(found.filter(IpAddr::is_ipv4).map(|own| own.to_string().into()).collect())
}

#[builtin(returns = "string")]
fn gethostbyname(call: &Call, hostname: &Str) -> Result<Value> {
    Ok(ipv4_addresses(call, hostname)?.into_iter().next().unwrap_or_else(|| hostname.clone().into()))
}

#[builtin]
fn gethostbynamel(call: &Call, hostname: &[u8]) -> Result<OrFalse<Array>> {
    Ok(OrFalse(Some(Array::from_iter(ipv4_addresses(call, hostname)?)).filter(|all| !all.is_empty())))
}

#[builtin]
fn gethostbyaddr(call: &Call, ip: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    match str::from_utf8(ip).ok().and_then(|text| text.parse().ok()) {
        Some(parsed) => Ok(OrFalse(Some(address::name_of(parsed).unwrap_or_else(|| ip.into())))),
        None => call.warning("Address is not a valid IPv4 or IPv6 address").map(|()| OrFalse(None)),
    }
}
