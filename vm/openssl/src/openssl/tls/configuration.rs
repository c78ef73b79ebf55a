//! From a context's `ssl` options to a session.

use std::net::Ipv4Addr;
use std::sync::Arc;

use minivm_stdlib::support::basedir;
use minivm_stdlib::support::encryption::{CLIENT, Layer, STREAM_CRYPTO_PROTO_TLSv1_2, STREAM_CRYPTO_PROTO_TLSv1_3};
use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::stream::{Caller, context};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, ClientConnection, Connection, ServerConfig, ServerConnection};
use x509_cert::der::Decode;

use super::Session;
use super::trust::{Demands, Judge, Roots};
use crate::prelude::*;

type Reason = Vec<u8>;

struct Options<'a> {
    vm: &'a Vm,
    context: Option<&'a Resource>,
}

impl Options<'_> {
    fn get(&self, name: &str) -> Option<Value> {
        context::option(self.context, "ssl", name).filter(|value| !value.is_null())
    }

    fn switch(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |value| ops::is_truthy(&value))
    }

    fn text(&self, name: &str) -> Option<Str> {
        self.get(name)?.into_str().ok().filter(|text| !text.is_empty())
    }

    fn read(&self, path: &[u8]) -> Option<Vec<u8>> {
        let path = path.strip_prefix(b"file://").unwrap_or(path);
        (basedir::permits(self.vm, path) && as_path(path).is_file()).then(|| std::fs::read(as_path(path)).ok())?
    }

    fn certificates_in(&self, path: &[u8]) -> Option<Vec<CertificateDer<'static>>> {
        let text = self.read(path)?;
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
        Some(CertificateDer::pem_slice_iter(text).flatten().collect::<Vec<_>>()).filter(|all| !all.is_empty())
    }

    /// The system's, unless others are named.
    fn roots(&self) -> Result<Arc<Roots>, Reason> {
        let named = |name: &str| {
            self.text(name).or_else(|| self.vm.setting(&bytes!["openssl.", name]).filter(|own| !own.is_empty()))
        };
        let (file, folder) = (named("cafile"), named("capath"));
        if file.is_none() && folder.is_none() {
            return Ok(Roots::of_system());
        }
        let unreadable = |path: &Str| bytes!["failed loading cafile stream: `", path, "'"];
        let mut all =
            file.map_or(Ok(Vec::new()), |path| self.certificates_in(&path).ok_or_else(|| unreadable(&path)))?;
        let files = folder.iter().flat_map(|folder| as_path(folder).read_dir()).flatten().flatten();
        all.extend(files.filter_map(|file| self.certificates_in(file.path().as_os_str().as_encoded_bytes())).flatten());
        Ok(Arc::new(Roots::new(all)))
    }

    fn identity(&self) -> Result<Option<(Vec<CertificateDer<'static>>, PrivateKeyDer<'static>)>, Reason> {
        let Some(path) = self.text("local_cert") else { return Ok(None) };
        let advice = "'; Check that your cafile/capath settings include details of your certificate and its issuer";
        let chain =
            self.certificates_in(&path).ok_or_else(|| bytes!["Unable to set local cert chain file `", path, advice])?;
        let path = self.text("local_pk").unwrap_or(path);
        let text = self.read(&path).unwrap_or_default();
        let unsealed = || {
            let start = memchr::memmem::find(&text, b"-----BEGIN ENCRYPTED")?;
            let end = memchr::memmem::rfind(&text, b"PRIVATE KEY-----")? + "PRIVATE KEY-----".len();
            let (_, der) = x509_cert::der::pem::decode_vec(text.get(start..end)?).ok()?;
            let key =
                pkcs8::EncryptedPrivateKeyInfoRef::from_der(&der).ok()?.decrypt(&self.text("passphrase")?[..]).ok()?;
            Some(PrivateKeyDer::Pkcs8(key.as_bytes().to_vec().into()))
        };
        let key = PrivateKeyDer::from_pem_slice(&text).ok().or_else(unsealed);
        Ok(Some((chain, key.ok_or_else(|| bytes!["Unable to set private key file `", path, "'"])?)))
    }

    fn connection(&self, method: i64, name: &[u8], verifies: bool) -> Result<Connection, Reason> {
        let number = |name| self.get(name).and_then(|own| own.as_int());
        let method = method & number("crypto_method").map_or(-1, |own| own | CLIENT);
        let allowed = number("min_proto_version").unwrap_or(0)..=number("max_proto_version").unwrap_or(i64::MAX);
        let versions = [(STREAM_CRYPTO_PROTO_TLSv1_3, &TLS13), (STREAM_CRYPTO_PROTO_TLSv1_2, &TLS12)];
        let versions: Vec<_> = versions
            .into_iter()
            .filter(|(bit, _)| method & bit != 0 && allowed.contains(bit))
            .map(|(_, own)| own)
            .collect();
        if versions.is_empty() {
            return Err("minivm does not support versions of TLS before 1.2".into());
        }
        #[expect(
            deprecated,
            reason = "the other provider, which has post-quantum key exchange, takes minutes to build"
        )]
        let (provider, failed) = (Arc::new(rustls::crypto::ring::default_provider()), |error: rustls::Error| {
            bytes!["SSL: ", error.to_string()]
        });
        let roots = verifies.then(|| self.roots()).transpose()?;
        let judge = Arc::new(Judge {
            roots,
            allows_self_signed: self.switch("allow_self_signed", false),
            provider: provider.clone(),
        });
        let protocols = self
            .text("alpn_protocols")
            .iter()
            .flat_map(|list| list.split(|&byte| byte == b','))
            .map(Vec::from)
            .collect();
        if method & CLIENT == 0 {
            let (chain, key) = self.identity()?.ok_or("SSL: a server needs the option local_cert")?;
            let builder =
                ServerConfig::builder_with_provider(provider).with_protocol_versions(&versions).map_err(failed)?;
            let builder =
                if verifies { builder.with_client_cert_verifier(judge) } else { builder.with_no_client_auth() };
            let mut config = builder.with_single_cert(chain, key).map_err(failed)?;
            // Each connection has a configuration of its own, so none could be resumed.
            (config.alpn_protocols, config.send_tls13_tickets) = (protocols, 0);
            return ServerConnection::new(config.into()).map(Connection::from).map_err(failed);
        }
        let builder =
            ClientConfig::builder_with_provider(provider).with_protocol_versions(&versions).map_err(failed)?;
        let builder = builder.dangerous().with_custom_certificate_verifier(judge);
        let mut config = match self.identity()? {
            Some((chain, key)) => builder.with_client_auth_cert(chain, key).map_err(failed)?,
            None => builder.with_no_client_auth(),
        };
        (config.alpn_protocols, config.enable_sni) = (protocols, self.switch("SNI_enabled", true));
        // It is only announced, and an address never is. The name is checked by `Demands`.
        let announced = ServerName::try_from(name).map_or_else(|_| Ipv4Addr::UNSPECIFIED.into(), |own| own.to_owned());
        ClientConnection::new(config.into(), announced).map(Connection::from).map_err(failed)
    }
}

pub fn begin(caller: Caller, method: i64, host: &[u8], context: Option<&Resource>) -> Result<Option<Box<dyn Layer>>> {
    let (options, is_client) = (Options { vm: caller.vm, context }, method & CLIENT != 0);
    let name = options.text("peer_name").unwrap_or_else(|| Str::new(host));
    let verifies = options.switch("verify_peer", is_client);
    let checks_name = options.switch("verify_peer_name", is_client) && (is_client || !name.is_empty());
    let demands = Demands { name: checks_name.then(|| name.clone()), fingerprint: options.get("peer_fingerprint") };
    let [captures_certificate, captures_chain] =
        ["capture_peer_cert", "capture_peer_cert_chain"].map(|name| options.switch(name, false));
    match options.connection(method, &name, verifies) {
        Ok(connection) => {
            Ok(Some(Box::new(Session { connection, unsent: 0, demands, captures_certificate, captures_chain })))
        }
        Err(reason) => caller.warn(reason).map(|()| None),
    }
}
