//! TLS for sockets, by `rustls`.

mod configuration;
mod trust;

use std::io::{self, ErrorKind, Read, Write};
use std::rc::Rc;

use minivm_stdlib::support::encryption::{Layer, Provider, Wire};
use rustls::pki_types::CertificateDer;
use rustls::{Connection, ProtocolVersion};
use x509_cert::der::Decode;

use super::certificates::{Certificate, object_for};
use crate::prelude::*;

register!(Streams(&Provider(configuration::begin)));

const LARGEST_RECORD: usize = 16 << 10;

struct Session {
    connection: Connection,
    /// How many of the bytes that were given last have been encrypted, and not yet sent.
    unsent: usize,
    /// What the peer's certificate has to be for, and to hash to.
    demands: trust::Demands,
    captures_certificate: bool,
    captures_chain: bool,
}

/// In OpenSSL's words where scripts look for them.
fn fault(error: rustls::Error) -> io::Error {
    let text = match error {
        rustls::Error::InvalidCertificate(_) => "error:0A000086:SSL routines::certificate verify failed".into(),
        rustls::Error::InvalidMessage(_) => "error:0A00010B:SSL routines::wrong version number".into(),
        other => format!("error:0A000000:SSL routines::{other}"),
    };
    io::Error::new(ErrorKind::InvalidData, text)
}

impl Session {
    fn flush(&mut self, wire: &mut Wire) -> io::Result<()> {
        while self.connection.wants_write() {
            self.connection.write_tls(wire)?;
        }
        Ok(())
    }

    /// Says whether the peer is still there.
    fn take_in(&mut self, wire: &mut Wire) -> io::Result<bool> {
        let count = self.connection.read_tls(wire)?;
        let processed = self.connection.process_new_packets();
        // An answer or an alert that cannot go now goes with the next write.
        _ = self.flush(wire);
        processed.map(|_| count > 0).map_err(fault)
    }
}

impl Layer for Session {
    fn shake_hands(&mut self, wire: &mut Wire) -> io::Result<()> {
        while self.flush(wire).map(|()| self.connection.is_handshaking())? {
            if !self.take_in(wire)? {
                return Err(io::Error::new(
                    ErrorKind::InvalidData,
                    "error:0A000126:SSL routines::unexpected eof while reading",
                ));
            }
        }
        Ok(())
    }

    fn conclude(&self, vm: &Vm) -> Result<Vec<(&'static str, Value)>, Vec<u8>> {
        let chain = self.connection.peer_certificates().unwrap_or_default();
        self.demands.check(chain.first())?;
        let object =
            |der: &CertificateDer| Some(Value::from(object_for(vm, Rc::new(Certificate::from_der(der).ok()?))));
        let own = chain.first().filter(|_| self.captures_certificate).and_then(object);
        let all = self.captures_chain.then(|| chain.iter().filter_map(object).collect::<Array>().into());
        Ok([("peer_certificate", own), ("peer_certificate_chain", all)]
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)))
            .collect())
    }

    fn receive(&mut self, wire: &mut Wire, room: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.connection.reader().read(room) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.take_in(wire)?,
                // Many servers hang up without a goodbye, and PHP lets them.
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(0),
                read => return read,
            };
        }
    }

    fn send(&mut self, wire: &mut Wire, bytes: &[u8]) -> io::Result<usize> {
        if self.unsent == 0 {
            self.unsent = self.connection.writer().write(&bytes[..bytes.len().min(LARGEST_RECORD)])?;
        }
        self.flush(wire)?;
        let count = self.unsent.min(bytes.len());
        self.unsent -= count;
        Ok(count)
    }

    fn is_sending(&self) -> bool {
        self.connection.wants_write()
    }

    fn has_received(&mut self) -> bool {
        self.connection.process_new_packets().is_ok_and(|state| state.plaintext_bytes_to_read() > 0)
    }

    fn say_goodbye(&mut self, wire: &mut Wire) {
        self.connection.send_close_notify();
        _ = self.flush(wire);
    }

    fn describe(&self) -> Array {
        let is_newest = self.connection.protocol_version() == Some(ProtocolVersion::TLSv1_3);
        let version = Value::from(if is_newest { "TLSv1.3" } else { "TLSv1.2" });
        let suite = self.connection.negotiated_cipher_suite().and_then(|own| own.suite().as_str()).unwrap_or_default();
        let older = suite
            .replace("TLS_", "")
            .replace("_WITH", "")
            .replace("AES_", "AES")
            .replace("POLY1305_SHA256", "POLY1305")
            .replace('_', "-");
        let name = if is_newest { suite.replace("TLS13", "TLS") } else { older };
        let bits = if suite.contains("128") { 128i64 } else { 256 };
        let known = [
            ("protocol", version.clone()),
            ("cipher_name", name.into()),
            ("cipher_bits", bits.into()),
            ("cipher_version", version),
        ];
        record_of(5, known.into_iter().chain(self.connection.alpn_protocol().map(|own| ("alpn_protocol", own.into()))))
    }
}
