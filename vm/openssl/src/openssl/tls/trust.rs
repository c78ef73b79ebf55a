//! Whether to believe a peer. [`Judge`] checks its chain during the handshake, and [`Demands`] its name before any data go.

use std::sync::{Arc, OnceLock};

use minivm_stdlib::support::digest;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{ParsedCertificate, WebPkiClientVerifier};
use rustls::{CertificateError, DigitallySignedStruct, DistinguishedName, Error, RootCertStore, SignatureScheme};
use x509_cert::der::Decode;
use x509_cert::ext::pkix::SubjectAltName;

use crate::openssl::certificates::Certificate;
use crate::openssl::{details, hex};
use crate::prelude::*;

#[derive(Debug)]
pub struct Roots {
    certificates: Vec<CertificateDer<'static>>,
    store: Arc<RootCertStore>,
}

impl Roots {
    pub fn new(certificates: Vec<CertificateDer<'static>>) -> Self {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        Self { certificates, store: store.into() }
    }

    pub fn of_system() -> Arc<Self> {
        static ROOTS: OnceLock<Arc<Roots>> = OnceLock::new();
        ROOTS.get_or_init(|| Self::new(rustls_native_certs::load_native_certs().certs).into()).clone()
    }
}

#[derive(Debug)]
pub struct Judge {
    /// None if the script has asked for no verification.
    pub roots: Option<Arc<Roots>>,
    pub allows_self_signed: bool,
    pub provider: Arc<CryptoProvider>,
}

impl Judge {
    /// `webpki` refuses a certificate that is its own root, since such a one says that it may issue others.
    fn judge(
        &self,
        own: &CertificateDer,
        now: UnixTime,
        follow_chain: impl FnOnce(&Roots) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(roots) = &self.roots else { return Ok(()) };
        let certificate = Certificate::from_der(own).map_err(|_| CertificateError::BadEncoding)?;
        let body = certificate.tbs_certificate();
        if body.subject() != body.issuer() || !self.allows_self_signed && !roots.certificates.contains(own) {
            return follow_chain(roots);
        }
        let [start, end] =
            [body.validity().not_before, body.validity().not_after].map(|time| time.to_unix_duration().as_secs());
        if (start..=end).contains(&now.as_secs()) { Ok(()) } else { Err(CertificateError::Expired.into()) }
    }
}

/// The peer always has to show that it has its certificate's key.
macro_rules! checking_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            message: &[u8],
            own: &CertificateDer,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            crypto::verify_tls12_signature(message, own, signed, &self.provider.signature_verification_algorithms)
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            own: &CertificateDer,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            crypto::verify_tls13_signature(message, own, signed, &self.provider.signature_verification_algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            self.provider.signature_verification_algorithms.supported_schemes()
        }
    };
}

impl ServerCertVerifier for Judge {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let algorithms = self.provider.signature_verification_algorithms.all;
        let follow = |roots: &Roots| {
            rustls::client::verify_server_cert_signed_by_trust_anchor(
                &own.try_into()?,
                &roots.store,
                chain,
                now,
                algorithms,
            )
        };
        self.judge(own, now, follow).map(|()| ServerCertVerified::assertion())
    }

    checking_signatures!();
}

impl ClientCertVerifier for Judge {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        now: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        let follow = |roots: &Roots| {
            let verifier =
                WebPkiClientVerifier::builder_with_provider(roots.store.clone(), self.provider.clone()).build();
            verifier.map_err(|_| CertificateError::UnknownIssuer)?.verify_client_cert(own, chain, now).map(drop)
        };
        self.judge(own, now, follow).map(|()| ClientCertVerified::assertion())
    }

    checking_signatures!();
}

pub struct Demands {
    pub name: Option<Str>,
    /// A hash, or several by algorithm.
    pub fingerprint: Option<Value>,
}

fn has_fingerprint(der: &[u8], wanted: &Value) -> bool {
    let hashes_to = |algorithm: &[u8], wanted: &[u8]| {
        digest(algorithm, der).ok().flatten().is_some_and(|own| hex(&own).as_bytes().eq_ignore_ascii_case(wanted))
    };
    match wanted.view() {
        View::String(wanted) => hashes_to(if wanted.len() == 32 { b"md5" } else { b"sha1" }, wanted),
        View::Array(all) if !all.is_empty() => all.iter().all(|(algorithm, wanted)| {
            Value::from(algorithm)
                .as_str()
                .zip(wanted.as_str())
                .is_some_and(|(algorithm, wanted)| hashes_to(algorithm, wanted))
        }),
        _ => false,
    }
}

impl Demands {
    pub fn check(&self, own: Option<&CertificateDer>) -> Result<(), Vec<u8>> {
        if self.fingerprint.as_ref().is_some_and(|wanted| !own.is_some_and(|own| has_fingerprint(own, wanted))) {
            return Err("peer_fingerprint match failure".into());
        }
        let Some(name) = &self.name else { return Ok(()) };
        let (own, certificate) = own
            .and_then(|own| Some((own, Certificate::from_der(own).ok()?)))
            .ok_or("Could not get peer certificate")?;
        let body = certificate.tbs_certificate();
        let is_listed = ParsedCertificate::try_from(own).ok().zip(ServerName::try_from(&name[..]).ok());
        if is_listed.is_some_and(|(parsed, name)| rustls::client::verify_server_name(&parsed, &name).is_ok()) {
            return Ok(());
        }
        // The common name counts only where there is no list of names.
        let common = details::common_name(body.subject()).unwrap_or_default();
        if matches!(body.get_extension::<SubjectAltName>(), Ok(None))
            && !name.is_empty()
            && common.as_bytes().eq_ignore_ascii_case(name)
        {
            return Ok(());
        }
        Err(bytes!["Peer certificate CN=`", common, "' did not match expected CN=`", name, "'"])
    }
}
