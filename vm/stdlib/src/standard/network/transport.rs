//! From `tcp://host:port` and its kin to a socket.

use std::io;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use socket2::{Domain, SockAddr, SockRef, Type};

use super::{address, encryption};
use crate::prelude::*;
use crate::standard::files::basedir;
use crate::standard::stream::descriptor::Descriptor;
use crate::standard::stream::device::cause;
use crate::standard::stream::handle::Open;
use crate::standard::stream::socket::Socket;
use crate::standard::stream::wrappers::{as_path, scheme_of};
use crate::standard::stream::{Caller, Stream, context};

const USUAL_BACKLOG: i64 = 32;

#[derive(Clone, Default)]
pub struct Refusal {
    /// The system's, or zero.
    pub code: i64,
    pub message: Vec<u8>,
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self { code: error.raw_os_error().unwrap_or(0).into(), message: cause(&error).into() }
    }
}

impl From<Vec<u8>> for Refusal {
    fn from(message: Vec<u8>) -> Self {
        Self { code: 0, message }
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    ["tcp", "udp", "unix", "udg"].into_iter().chain(encryption::transports().map(|(name, _)| name))
}

struct Place<'a> {
    addresses: Vec<SockAddr>,
    host: &'a [u8],
    kind: Type,
    /// PHP's `stream_type`.
    label: &'static str,
    /// The versions of TLS, if it starts with that.
    method: Option<i64>,
}

fn locate<'a>(caller: Caller, url: &'a [u8]) -> Result<Result<Place<'a>, Refusal>> {
    let (scheme, rest) =
        scheme_of(url).and_then(|scheme| Some((scheme, url.get(scheme.len() + 3..)?))).unwrap_or((b"tcp", url));
    let method = encryption::transports().find(|(name, _)| name.as_bytes() == scheme).map(|(_, method)| method);
    let (kind, label) = match scheme {
        b"udp" => (Type::DGRAM, "udp_socket"),
        b"unix" => (Type::STREAM, "unix_socket"),
        b"udg" => (Type::DGRAM, "udg_socket"),
        b"tcp" if encryption::transports().next().is_none() => (Type::STREAM, "tcp_socket"),
        _ if scheme == b"tcp" || method.is_some() => (Type::STREAM, "tcp_socket/ssl"),
        _ => {
            let advice = "\" - did you forget to enable it when you configured PHP?";
            return Ok(Err(bytes!["Unable to find the socket transport \"", scheme, advice].into()));
        }
    };
    let place = |addresses, host| Place { addresses, host, kind, label, method };
    if matches!(scheme, b"unix" | b"udg") {
        let is_allowed = rest.starts_with(b"\0") || basedir::allows(caller, rest)?;
        let address = if is_allowed { SockAddr::unix(as_path(rest)) } else { Err(rustix::io::Errno::PERM.into()) };
        return Ok(address.map(|address| place(vec![address], b"")).map_err(Refusal::from));
    }
    Ok(match address::split(rest).map(|(host, port)| (host, address::resolve(caller.vm, host, port))) {
        Ok((host, Ok(addresses))) => Ok(place(addresses.into_iter().map(SockAddr::from).collect(), host)),
        Ok((_, Err(reason))) => caller.warn(&reason).map(|()| Err(reason.into()))?,
        Err(reason) => Err(reason.into()),
    })
}

pub fn adopt(vm: &Vm, socket: OwnedFd, label: &'static str, context: Option<&Resource>) -> Open {
    let stream = Stream::new(Socket::new(vm, Descriptor::new(socket), label), None, b"r+");
    stream.context.replace(context.cloned());
    Open::new(stream)
}

fn switch(context: Option<&Resource>, name: &str) -> Option<bool> {
    context::option(context, "socket", name).filter(|value| !value.is_null()).map(|value| ops::is_truthy(&value))
}

/// As in PHP, an option that does not suit the socket is passed over.
pub fn tune(socket: &socket2::Socket, context: Option<&Resource>) {
    _ = switch(context, "tcp_nodelay").map(|is_on| socket.set_tcp_nodelay(is_on));
    _ = switch(context, "so_broadcast").map(|is_on| socket.set_broadcast(is_on));
    _ = switch(context, "so_reuseport").map(|is_on| socket.set_reuse_port(is_on));
    _ = switch(context, "ipv6_v6only").map(|is_on| socket.set_only_v6(is_on));
}

fn begin_connecting(
    vm: &Vm,
    place: &Place,
    address: &SockAddr,
    context: Option<&Resource>,
) -> Result<socket2::Socket, Refusal> {
    let socket = socket2::Socket::new(address.domain(), place.kind, None)?;
    tune(&socket, context);
    if let Some(origin) =
        context::option(context, "socket", "bindto").and_then(|own| own.into_str().ok()).filter(|_| !address.is_unix())
    {
        let origins = address::split(&origin).and_then(|(host, port)| address::resolve(vm, host, port))?;
        origins
            .into_iter()
            .find(|own| Domain::for_address(*own) == address.domain())
            .map(|own| socket.bind(&own.into()))
            .transpose()?;
    }
    // A local socket has nothing to wait for but room in the queue.
    socket.set_nonblocking(!address.is_unix())?;
    match socket.connect(address) {
        Err(error) if error.raw_os_error() != Some(libc::EINPROGRESS) => Err(error.into()),
        _ => Ok(socket),
    }
}

/// Unless it `waits`, the socket is writable once it is connected.
pub fn connect(
    caller: Caller,
    url: &[u8],
    limit: Option<Duration>,
    waits: bool,
    context: Option<&Resource>,
) -> Result<Result<Open, Refusal>> {
    let (vm, start, mut refusal) = (caller.vm, Instant::now(), Refusal::default());
    let place = match locate(caller, url)? {
        Ok(place) => place,
        Err(refusal) => return Ok(Err(refusal)),
    };
    for address in &place.addresses {
        let Ok(begun) = begin_connecting(vm, &place, address, context).map_err(|own| refusal = own) else { continue };
        let open = adopt(vm, begun.into(), place.label, context);
        let socket = open.device_as::<Socket>().expect("it has just been made");
        open.uri.replace(Some(Str::new(url)));
        socket.security.host.replace(place.host.into());
        if !waits {
            return Ok(Ok(open));
        }
        let ready = socket.wait(vm, PollFlags::OUT, limit.map(|limit| limit.saturating_sub(start.elapsed())))?;
        let settled = socket.descriptor.perform(vm, |file| {
            SockRef::from(file).take_error()?.map_or_else(|| SockRef::from(file).set_nonblocking(false), Err)
        })?;
        if let Err(error) = ready.and(settled) {
            refusal = error.into();
        } else if place.method.is_none()
            || socket.within(limit, || {
                encryption::start(caller, &open, place.method.map(|method| method | encryption::CLIENT))
            })? == Some(true)
        {
            return Ok(Ok(open));
        } else {
            return caller.warn("Failed to enable crypto").map(|()| Err(Refusal::default()));
        }
    }
    Ok(Err(refusal))
}

pub fn serve(caller: Caller, url: &[u8], listens: bool, context: &Resource) -> Result<Result<Open, Refusal>> {
    let backlog =
        context::option(Some(context), "socket", "backlog").and_then(|own| own.as_int()).unwrap_or(USUAL_BACKLOG);
    Ok(locate(caller, url)?.and_then(|place| {
        let bind = |address: &SockAddr| {
            let socket = socket2::Socket::new(address.domain(), place.kind, None)?;
            tune(&socket, Some(context));
            socket.set_reuse_address(true).and_then(|()| socket.bind(address))?;
            if listens { socket.listen(backlog as i32).map(|()| socket) } else { Ok(socket) }
        };
        let mut attempts = place.addresses.iter().map(bind);
        let first = attempts.next().unwrap_or(Err(io::ErrorKind::AddrNotAvailable.into()));
        let bound = first.or_else(|error| attempts.find_map(io::Result::ok).ok_or(error))?;
        let open = adopt(caller.vm, bound.into(), place.label, Some(context));
        open.uri.replace(Some(Str::new(url)));
        open.device_as::<Socket>().into_iter().for_each(|socket| socket.security.method_of_clients.set(place.method));
        Ok(open)
    }))
}
