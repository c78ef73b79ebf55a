//! Reading and checking X.509 certificates.

use std::cell::OnceCell;
use std::rc::Rc;

use minivm_stdlib::support::digest;
use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::der::{Decode, Encode};

use super::{details, digest_named, hex, keys, operations, pem};
use crate::prelude::*;

/// Certificates in use break rules of RFC 5280, such as the length of a serial number.
pub type Certificate = CertificateInner<Raw>;

const CLASS: &str = "OpenSSLCertificate";

#[derive(Default)]
struct Holder(OnceCell<Rc<Certificate>>);

impl Native for Holder {}

#[class(final, handlers = Handlers { refuses_new: Some("Cannot directly construct OpenSSLCertificate, use openssl_x509_read() instead"), ..Handlers::SEALED })]
impl OpenSSLCertificate {}

type Given<'a> = OneOf<'a, { OBJECT | STRING }>;

pub fn read(call: &Call, given: &Value) -> Result<Option<Rc<Certificate>>> {
    if let Some(object) = given.as_object().filter(|object| object.class().is_a(call.vm.builtin_class(CLASS))) {
        return Ok(object.native::<Holder>().0.get().cloned());
    }
    let block = pem::blocks(call, given)?.into_iter().find(|block| block.label.ends_with(b"CERTIFICATE"));
    Ok(block.and_then(|block| Certificate::from_der(&block.der).ok()).map(Rc::new))
}

fn require(call: &Call, given: &Value) -> Result<Option<Rc<Certificate>>> {
    let certificate = read(call, given)?;
    if certificate.is_none() {
        call.warning("X.509 Certificate cannot be retrieved")?;
    }
    Ok(certificate)
}

pub fn object_for(vm: &Vm, certificate: Rc<Certificate>) -> Object {
    let object = Object::new(vm.builtin_class(CLASS), std::iter::empty());
    object.native::<Holder>().0.get_or_init(|| certificate);
    object
}

#[builtin(returns = "OpenSSLCertificate|false")]
fn openssl_x509_read(call: &Call, #[instance_of("OpenSSLCertificate")] certificate: Given) -> Result<OrFalse<Object>> {
    Ok(OrFalse(require(call, &certificate)?.map(|certificate| object_for(call.vm, certificate))))
}

#[builtin(stays_inside, deprecated = "8.0, as OpenSSLCertificate objects are freed automatically")]
fn openssl_x509_free(#[instance_of("OpenSSLCertificate")] _certificate: &Object) {}

#[builtin]
fn openssl_x509_parse(
    call: &Call,
    #[instance_of("OpenSSLCertificate")] certificate: Given,
    #[default(true)] short_names: bool,
) -> Result<OrFalse<Array>> {
    read(call, &certificate)?.map(|certificate| details::describe(&certificate, short_names)).transpose().map(OrFalse)
}

fn exported(call: &Call, certificate: &Value, no_text: bool) -> Result<Option<String>> {
    if !no_text {
        return Err(Throw::unsupported("exporting a certificate with its description"));
    }
    Ok(require(call, certificate)?.and_then(|certificate| pem::encode("CERTIFICATE", &certificate.to_der().ok()?)))
}

#[builtin]
fn openssl_x509_export(
    call: &Call,
    #[instance_of("OpenSSLCertificate")] certificate: Given,
    output: &Reference,
    #[default(true)] no_text: bool,
) -> Result<bool> {
    exported(call, &certificate, no_text)?.map_or(Ok(false), |text| assign(call.vm, Some(output), text).map(|()| true))
}

#[builtin]
fn openssl_x509_export_to_file(
    call: &Call,
    #[instance_of("OpenSSLCertificate")] certificate: Given,
    output_filename: &[u8],
    #[default(true)] no_text: bool,
) -> Result<bool> {
    pem::write_file(call, output_filename, exported(call, &certificate, no_text)?)
}

#[builtin]
fn openssl_x509_fingerprint(
    call: &Call,
    #[instance_of("OpenSSLCertificate")] certificate: Given,
    #[default(b"sha1")] digest_algo: &[u8],
    #[default(false)] binary: bool,
) -> Result<OrFalse<Vec<u8>>> {
    let Some(der) = require(call, &certificate)?.and_then(|certificate| certificate.to_der().ok()) else {
        return Ok(OrFalse(None));
    };
    let hash = digest_named(call, digest_algo)?.map(|name| digest(name.as_bytes(), &der)).transpose()?.flatten();
    Ok(OrFalse(hash.map(|hash| if binary { hash } else { hex(&hash).into() })))
}

#[builtin]
fn openssl_x509_check_private_key(
    call: &Call,
    #[instance_of("OpenSSLCertificate")] certificate: Given,
    #[sensitive]
    #[declared("")]
    private_key: &Value,
) -> Result<bool> {
    let own = read(call, &certificate)?
        .and_then(|certificate| certificate.tbs_certificate().subject_public_key_info().to_der().ok());
    Ok(own.is_some() && own == keys::private_key(call, private_key, None)?.and_then(|key| key.public_der()))
}

#[builtin]
fn openssl_x509_verify(
    call: &Call,
    #[instance_of("OpenSSLCertificate")] certificate: Given,
    #[declared("")] public_key: &Value,
) -> Result<i64> {
    let (Some(certificate), Some(key)) = (read(call, &certificate)?, keys::public_key(call, public_key)?) else {
        return Ok(-1);
    };
    let algorithm = certificate.signature_algorithm().oid;
    let unsupported = || Throw::unsupported(&format!("checking a certificate that is signed with {algorithm}"));
    let name = details::signature_kind(algorithm).and_then(|kind| kind.digest).ok_or_else(unsupported)?;
    let signed = certificate.tbs_certificate().to_der().unwrap_or_default();
    operations::verify(call.vm, &key, name, &signed, certificate.signature().raw_bytes(), false)
}
