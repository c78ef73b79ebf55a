//! Hashes and signatures over the bytes of an archive.

use std::io::{self, Read};

use minivm_stdlib::support::call_function;
use minivm_stdlib::support::stream::wrappers::as_path;
use sha2::Digest;

use super::Outcome;
use crate::prelude::*;
use crate::storage::read_all;

pub const MD5: i64 = 1;
pub const SHA1: i64 = 2;
pub const SHA256: i64 = 3;
pub const SHA512: i64 = 4;
pub const OPENSSL: i64 = 16;
pub const OPENSSL_SHA256: i64 = 17;
pub const OPENSSL_SHA512: i64 = 18;

/// The number, the name, and the length of a hash or else the digest that a key signs.
pub const ALGORITHMS: [(i64, &str, Result<u64, &str>); 7] = [
    (MD5, "MD5", Ok(16)),
    (SHA1, "SHA-1", Ok(20)),
    (SHA256, "SHA-256", Ok(32)),
    (SHA512, "SHA-512", Ok(64)),
    (OPENSSL, "OpenSSL", Err("sha1")),
    (OPENSSL_SHA256, "OpenSSL_SHA256", Err("sha256")),
    (OPENSSL_SHA512, "OpenSSL_SHA512", Err("sha512")),
];

pub fn describe(algorithm: i64) -> Option<(&'static str, Result<u64, &'static str>)> {
    ALGORITHMS.into_iter().find_map(|(number, name, kind)| (number == algorithm).then_some((name, kind)))
}

#[derive(Clone)]
pub struct Signature {
    pub algorithm: i64,
    pub bytes: Vec<u8>,
}

fn hash(algorithm: i64, signed: &mut dyn Read) -> io::Result<Vec<u8>> {
    fn with<D: Digest + io::Write>(signed: &mut dyn Read) -> io::Result<Vec<u8>> {
        let mut digest = D::new();
        io::copy(&mut io::BufReader::with_capacity(64 << 10, signed), &mut digest).map(|_| digest.finalize().to_vec())
    }
    match algorithm {
        MD5 => with::<md5::Md5>(signed),
        SHA1 => with::<sha1::Sha1>(signed),
        SHA256 => with::<sha2::Sha256>(signed),
        _ => with::<sha2::Sha512>(signed),
    }
}

impl Signature {
    pub fn make(vm: &Vm, path: &[u8], (algorithm, key): &(i64, Str), signed: &mut dyn Read) -> Outcome<Self> {
        let Some((_, Err(digest))) = describe(*algorithm) else {
            return Ok(Self { algorithm: *algorithm, bytes: hash(*algorithm, signed)? });
        };
        let result = Reference::new(Value::NULL);
        let arguments = [read_all(vm, signed)??.into(), result.clone().into(), key.clone().into(), digest.into()];
        call_function(vm, "openssl_sign", arguments)?;
        let failure = |_| {
            bytes![
                "phar error: unable to write signature: unable to write phar \"",
                path,
                "\" with requested hash type"
            ]
        };
        Ok(Self { algorithm: *algorithm, bytes: result.get().into_str().map_err(failure)?.to_vec() })
    }

    /// The inner error is the reason that it does not hold. A public key lies beside the archive.
    pub fn verify(&self, vm: &Vm, path: &[u8], signed: &mut dyn Read) -> Outcome<Result<(), &'static str>> {
        let holds = match describe(self.algorithm) {
            None => return Ok(Err("broken or unsupported signature")),
            Some((_, Ok(_))) => hash(self.algorithm, signed)? == self.bytes,
            Some((_, Err(digest))) => {
                let Ok(key) = std::fs::read(as_path(&bytes![path, ".pubkey"])) else {
                    return Ok(Err("openssl public key could not be read"));
                };
                let arguments = [read_all(vm, signed)??.into(), self.bytes.clone().into(), key.into(), digest.into()];
                call_function(vm, "openssl_verify", arguments)?.as_int() == Some(1)
            }
        };
        Ok(if holds { Ok(()) } else { Err("broken signature") })
    }

    /// As `.phar/signature.bin` holds it.
    pub fn encode(&self) -> Vec<u8> {
        bytes![(self.algorithm as u32).to_le_bytes(), (self.bytes.len() as u32).to_le_bytes(), self.bytes]
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let algorithm = bytes.first_chunk().map_or(0, |&number| u32::from_le_bytes(number).into());
        Self { algorithm, bytes: bytes.get(8..).unwrap_or_default().into() }
    }
}
