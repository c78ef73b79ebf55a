//! TLS on a socket. The protocol itself is an extension's, which registers a [`Provider`].

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, ErrorKind};

use rustix::event::PollFlags;
use rustix::net::{RecvFlags, SendFlags};

use crate::prelude::*;
use crate::standard::stream::handle::Open;
use crate::standard::stream::socket::Socket;
use crate::standard::stream::{Caller, context, wrappers};

constants! {
    STREAM_CRYPTO_METHOD_ANY_CLIENT = 127, STREAM_CRYPTO_METHOD_SSLv2_CLIENT = 3, STREAM_CRYPTO_METHOD_SSLv3_CLIENT = 5,
    STREAM_CRYPTO_METHOD_SSLv23_CLIENT = 57, STREAM_CRYPTO_METHOD_TLS_CLIENT = 121, STREAM_CRYPTO_METHOD_TLSv1_0_CLIENT = 9,
    STREAM_CRYPTO_METHOD_TLSv1_1_CLIENT = 17, STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT = 33, STREAM_CRYPTO_METHOD_TLSv1_3_CLIENT = 65,
    STREAM_CRYPTO_METHOD_ANY_SERVER = 126, STREAM_CRYPTO_METHOD_SSLv2_SERVER = 2, STREAM_CRYPTO_METHOD_SSLv3_SERVER = 4,
    STREAM_CRYPTO_METHOD_SSLv23_SERVER = 120, STREAM_CRYPTO_METHOD_TLS_SERVER = 120, STREAM_CRYPTO_METHOD_TLSv1_0_SERVER = 8,
    STREAM_CRYPTO_METHOD_TLSv1_1_SERVER = 16, STREAM_CRYPTO_METHOD_TLSv1_2_SERVER = 32, STREAM_CRYPTO_METHOD_TLSv1_3_SERVER = 64,
    STREAM_CRYPTO_PROTO_SSLv3 = 4, STREAM_CRYPTO_PROTO_TLSv1_0 = 8, STREAM_CRYPTO_PROTO_TLSv1_1 = 16,
    STREAM_CRYPTO_PROTO_TLSv1_2 = 32, STREAM_CRYPTO_PROTO_TLSv1_3 = 64,
}

/// The bit of a method that says which end it is for.
pub const CLIENT: i64 = 1;

/// A socket that never waits, but fails with `WouldBlock`.
pub struct Wire<'a>(pub &'a File);

impl io::Read for Wire<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        Ok(rustix::net::recv(self.0, room, RecvFlags::DONTWAIT)?.0)
    }
}

impl io::Write for Wire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(rustix::net::send(self.0, bytes, SendFlags::DONTWAIT | SendFlags::NOSIGNAL)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One end of a TLS connection. A fault of the protocol's is `InvalidData`.
pub trait Layer {
    fn shake_hands(&mut self, wire: &mut Wire) -> io::Result<()>;
    /// Checks what the handshake could not, and gives options to add to the context. The error is a warning.
    fn conclude(&self, vm: &Vm) -> Result<Vec<(&'static str, Value)>, Vec<u8>>;
    fn receive(&mut self, wire: &mut Wire, room: &mut [u8]) -> io::Result<usize>;
    /// After `WouldBlock`, it has to be called again with the same bytes first.
    fn send(&mut self, wire: &mut Wire, bytes: &[u8]) -> io::Result<usize>;
    fn is_sending(&self) -> bool;
    fn has_received(&mut self) -> bool;
    fn say_goodbye(&mut self, wire: &mut Wire);
    /// For `stream_get_meta_data`.
    fn describe(&self) -> Array;
}

/// Takes the method, the host and the context. Warns if it fails.
pub type Begin = fn(Caller, i64, &[u8], Option<&Resource>) -> Result<Option<Box<dyn Layer>>>;

/// What an extension lists with `register!(Streams(...))`.
pub struct Provider(pub Begin);

#[derive(Default)]
pub struct Security {
    pub layer: RefCell<Option<Box<dyn Layer>>>,
    /// A handshake that a socket which does not block has yet to finish.
    unfinished: Cell<Option<Box<dyn Layer>>>,
    /// The name that was connected to.
    pub host: RefCell<Vec<u8>>,
    /// For a listener, how to start TLS on each client.
    pub method_of_clients: Cell<Option<i64>>,
}

/// Each with its method for a server.
pub fn transports() -> impl Iterator<Item = (&'static str, i64)> {
    let all = [
        ("ssl", 120),
        ("tls", 120),
        ("tlsv1.2", STREAM_CRYPTO_PROTO_TLSv1_2),
        ("tlsv1.3", STREAM_CRYPTO_PROTO_TLSv1_3),
    ];
    wrappers::registered::<Provider>().flat_map(move |_| all)
}

pub fn report(caller: Caller, error: &io::Error) -> Result<()> {
    match error.kind() {
        ErrorKind::InvalidData => {
            caller.warn(format!("SSL operation failed with code 1. OpenSSL Error messages:\n{error}"))
        }
        _ => caller.warn(format!("SSL: {}", crate::standard::stream::device::cause(error))),
    }
}

/// Gives nothing if the socket does not block, and the peer has yet to answer.
pub fn start(caller: Caller, open: &Open, method: Option<i64>) -> Result<Option<bool>> {
    let (Some(socket), Some(provider)) = (open.device_as::<Socket>(), wrappers::registered::<Provider>().next()) else {
        return caller.warn("This stream does not support SSL/crypto").map(|()| Some(false));
    };
    let (security, context) = (&socket.security, open.context.borrow().clone());
    if security.layer.borrow().is_some() {
        return caller.warn("SSL/TLS already set-up for this stream").map(|()| Some(false));
    }
    let begin = || {
        provider.0(
            caller,
            method.unwrap_or(STREAM_CRYPTO_METHOD_TLS_CLIENT),
            &security.host.borrow().clone(),
            context.as_ref(),
        )
    };
    let Some(mut layer) = security.unfinished.take().map_or_else(begin, |layer| Ok(Some(layer)))? else {
        return Ok(Some(false));
    };
    while let Err(error) = socket.descriptor.perform(caller.vm, |file| layer.shake_hands(&mut Wire(file)))? {
        if error.kind() != ErrorKind::WouldBlock {
            return report(caller, &error).map(|()| Some(false));
        } else if !socket.is_blocking() {
            security.unfinished.set(Some(layer));
            return Ok(None);
        } else if !socket.wait_for(caller.vm, if layer.is_sending() { PollFlags::OUT } else { PollFlags::IN })? {
            return caller.warn("SSL: Handshake timed out").map(|()| Some(false));
        }
    }
    match layer.conclude(caller.vm) {
        Ok(options) => {
            options.into_iter().for_each(|(name, value)| context::set_option(context.as_ref(), "ssl", name, value))
        }
        Err(reason) => return caller.warn(reason).map(|()| Some(false)),
    }
    // What was read before came in the clear, from anyone.
    open.drop_unread();
    security.layer.replace(Some(layer));
    Ok(Some(true))
}

#[builtin(returns = "int|bool")]
fn stream_socket_enable_crypto(
    call: &Call,
    stream: &Resource,
    enable: bool,
    #[default(None)] crypto_method: Option<i64>,
    #[default(None)] _session_stream: Option<&Resource>,
) -> Result<Value> {
    let open = Open::of(call, stream)?;
    if !enable {
        return Ok(open
            .device_as::<Socket>()
            .map(|socket| socket.end_encryption(call.vm))
            .transpose()?
            .is_some()
            .into());
    }
    let method =
        crypto_method.or_else(|| context::option(open.context.borrow().as_ref(), "ssl", "crypto_method")?.as_int());
    call.require(method.is_some(), 3, "must be specified when enabling encryption")?;
    Ok(start(call.into(), &open, method)?.map_or(0i64.into(), Value::from))
}
