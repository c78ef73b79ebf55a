//! What is done with keys: signing, encrypting and agreeing on a secret.

use getrandom::SysRng;
use minivm_stdlib::support::digest;
use rsa::traits::PublicKeyParts;
use rsa::{BoxedUint, Pkcs1v15Sign, Pss};

use super::keys::{AsymmetricKey, private_key, public_key};
use super::{digest_named, keys, noted};
use crate::prelude::*;

constants! {
    OPENSSL_ALGO_SHA1 = 1, OPENSSL_ALGO_MD5 = 2, OPENSSL_ALGO_SHA224 = 6, OPENSSL_ALGO_SHA256 = 7, OPENSSL_ALGO_SHA384 = 8,
    OPENSSL_ALGO_SHA512 = 9, OPENSSL_PKCS1_PADDING = 1, OPENSSL_NO_PADDING = 3, OPENSSL_PKCS1_OAEP_PADDING = 4,
    OPENSSL_PKCS1_PSS_PADDING = 6,
}

const NUMBERED: [(i64, &str); 6] =
    [(1, "sha1"), (2, "md5"), (6, "sha224"), (7, "sha256"), (8, "sha384"), (9, "sha512")];
const BAD_SIGNATURE: &str = "error:02000068:rsa routines::bad signature";
const BAD_PADDING: &str = "error:02000072:rsa routines::padding check failed";
const TOO_LARGE: &str = "error:0200006E:rsa routines::data too large for key size";

macro_rules! with_digest {
    ($name:expr, $digest:ident => $work:expr) => {
        with_digest!($name, $digest, $work, "md5" md5::Md5, "sha1" sha1::Sha1, "sha224" sha2::Sha224, "sha256" sha2::Sha256, "sha384" sha2::Sha384, "sha512" sha2::Sha512)
    };
    ($name:expr, $digest:ident, $work:expr, $($known:literal $type:ty),*) => {
        match $name {
            $($known => {
                type $digest = $type;
                $work
            })*
            other => return Err(Throw::unsupported(&format!("RSA with {other}"))),
        }
    };
}

fn signing_digest(call: &Call, algorithm: Option<&Value>) -> Result<Option<String>> {
    let Some(number) = algorithm.map_or(Some(OPENSSL_ALGO_SHA1), Value::as_int) else {
        return digest_named(call, &ops::to_string(call.vm, algorithm.unwrap_or(&Value::NULL))?);
    };
    digest_named(call, NUMBERED.into_iter().find(|(own, _)| *own == number).map_or("", |(_, name)| name).as_bytes())
}

fn hash(name: &str, data: &[u8]) -> Result<Vec<u8>> {
    digest(name.as_bytes(), data).map(Option::unwrap_or_default)
}

fn require_signing_padding(call: &Call, padding: i64) -> Result<bool> {
    let is_known = matches!(padding, 0 | OPENSSL_PKCS1_PADDING | OPENSSL_PKCS1_PSS_PADDING);
    if is_known { Ok(true) } else { call.warning("Unknown padding type").map(|()| false) }
}

#[builtin]
fn openssl_sign(
    call: &Call,
    data: &[u8],
    signature: &Reference,
    #[sensitive]
    #[declared("")]
    private_key: &Value,
    #[optional("OPENSSL_ALGO_SHA1")] algorithm: Option<OneOf<{ STRING | INT }>>,
    #[default(0)] padding: i64,
) -> Result<bool> {
    let Some(key) = keys::private_key(call, private_key, None)? else {
        return call.warning("Supplied key param cannot be coerced into a private key").map(|()| false);
    };
    let Some(name) = signing_digest(call, algorithm.as_deref())? else { return Ok(false) };
    let hash = hash(&name, data)?;
    let made = match &*key {
        _ if !require_signing_padding(call, padding)? => None,
        AsymmetricKey::Rsa(_, Some(key)) if padding == OPENSSL_PKCS1_PSS_PADDING => {
            with_digest!(&*name, Digest => key.sign_with_rng(&mut SysRng, Pss::<Digest>::new_blinded(), &hash)).ok()
        }
        AsymmetricKey::Rsa(_, Some(key)) => {
            key.sign_with_rng(&mut SysRng, with_digest!(&*name, Digest => Pkcs1v15Sign::new::<Digest>()), &hash).ok()
        }
        AsymmetricKey::Rsa(_, None) => None,
        AsymmetricKey::Curve(key) => key.sign(&hash),
    };
    deliver(call, signature, made.ok_or(TOO_LARGE))
}

/// 1 if it holds, 0 if not, and -1 if it is no signature.
pub fn verify(vm: &Vm, key: &AsymmetricKey, name: &str, data: &[u8], signature: &[u8], is_pss: bool) -> Result<i64> {
    let hash = hash(name, data)?;
    let checked = match key {
        AsymmetricKey::Curve(key) => return Ok(key.verify(&hash, signature).map_or(-1, i64::from)),
        AsymmetricKey::Rsa(key, _) if is_pss => {
            with_digest!(name, Digest => key.verify(Pss::<Digest> { salt_len: None, ..Pss::new() }, &hash, signature))
        }
        AsymmetricKey::Rsa(key, _) => {
            key.verify(with_digest!(name, Digest => Pkcs1v15Sign::new::<Digest>()), &hash, signature)
        }
    };
    Ok(noted(vm, checked.map_err(|_| BAD_SIGNATURE)).is_some().into())
}

#[builtin]
fn openssl_verify(
    call: &Call,
    data: &[u8],
    signature: &[u8],
    #[declared("")] public_key: &Value,
    #[optional("OPENSSL_ALGO_SHA1")] algorithm: Option<OneOf<{ STRING | INT }>>,
    #[default(0)] padding: i64,
) -> Result<OrFalse<i64>> {
    let Some(name) = signing_digest(call, algorithm.as_deref())? else { return Ok(OrFalse(None)) };
    match keys::public_key(call, public_key)? {
        None => call.warning("Supplied key param cannot be coerced into a public key").map(|()| OrFalse(None)),
        Some(_) if !require_signing_padding(call, padding)? => Ok(OrFalse(Some(-1))),
        Some(key) => {
            Ok(OrFalse(Some(verify(call.vm, &key, &name, data, signature, padding == OPENSSL_PKCS1_PSS_PADDING)?)))
        }
    }
}

fn deliver(call: &Call, output: &Reference, result: Result<Vec<u8>, &'static str>) -> Result<bool> {
    noted(call.vm, result).map_or(Ok(false), |bytes| assign(call.vm, Some(output), bytes).map(|()| true))
}

fn rsa_public(call: &Call, given: &Value) -> Result<Option<rsa::PublicKey>> {
    match public_key(call, given)?.as_deref() {
        Some(AsymmetricKey::Rsa(key, _)) => Ok(Some(key.clone())),
        Some(_) => Ok(None),
        None => call.warning("key parameter is not a valid public key").map(|()| None),
    }
}

fn rsa_private(call: &Call, given: &Value) -> Result<Option<Box<rsa::PrivateKey>>> {
    match private_key(call, given, None)?.as_deref() {
        Some(AsymmetricKey::Rsa(_, key)) => Ok(key.clone()),
        Some(_) => Ok(None),
        None => call.warning("key parameter is not a valid private key").map(|()| None),
    }
}

/// RSA itself, on a block of the key's size.
fn unpadded(
    key: &impl PublicKeyParts,
    block: &[u8],
    apply: impl FnOnce(&BoxedUint) -> rsa::Result<BoxedUint>,
) -> Option<Vec<u8>> {
    let number = BoxedUint::from_be_slice(block, key.n_bits_precision())
        .ok()
        .filter(|number| block.len() == key.size() && number < key.n().as_ref())?;
    let bytes = apply(&number).ok()?.to_be_bytes();
    Some(bytes[bytes.len().checked_sub(key.size())?..].into())
}

fn raw_public(key: &rsa::PublicKey, block: &[u8]) -> Option<Vec<u8>> {
    unpadded(key, block, |number| rsa::hazmat::rsa_encrypt(key, number))
}

fn raw_private(key: &rsa::PrivateKey, block: &[u8]) -> Option<Vec<u8>> {
    unpadded(key, block, |number| rsa::hazmat::rsa_decrypt_and_check(key, Some(&mut SysRng), number))
}

#[builtin]
fn openssl_public_encrypt(
    call: &Call,
    #[sensitive] data: &[u8],
    encrypted_data: &Reference,
    #[declared("")] public_key: &Value,
    #[default(OPENSSL_PKCS1_PADDING)] padding: i64,
    #[default(None)] digest_algo: Option<&[u8]>,
) -> Result<bool> {
    let (Some(key), Some(name)) = (rsa_public(call, public_key)?, digest_named(call, digest_algo.unwrap_or(b"sha1"))?)
    else {
        return Ok(false);
    };
    let sealed = match padding {
        OPENSSL_PKCS1_PADDING => key.pkcs1v15_encrypt_with_rng(&mut SysRng, data).ok(),
        OPENSSL_PKCS1_OAEP_PADDING => {
            with_digest!(&*name, Digest => key.oaep_encrypt_with_rng::<Digest, _>(&mut SysRng, data)).ok()
        }
        _ => raw_public(&key, data).filter(|_| padding == OPENSSL_NO_PADDING),
    };
    deliver(call, encrypted_data, sealed.ok_or(TOO_LARGE))
}

#[builtin]
fn openssl_private_decrypt(
    call: &Call,
    data: &[u8],
    #[sensitive] decrypted_data: &Reference,
    #[sensitive]
    #[declared("")]
    private_key: &Value,
    #[default(OPENSSL_PKCS1_PADDING)] padding: i64,
    #[default(None)] digest_algo: Option<&[u8]>,
) -> Result<bool> {
    let (Some(key), Some(name)) =
        (rsa_private(call, private_key)?, digest_named(call, digest_algo.unwrap_or(b"sha1"))?)
    else {
        return Ok(false);
    };
    let plain = match padding {
        OPENSSL_PKCS1_PADDING => key.pkcs1v15_decrypt_with_rng(&mut SysRng, data).ok(),
        OPENSSL_PKCS1_OAEP_PADDING => {
            with_digest!(&*name, Digest => key.oaep_decrypt_with_rng::<Digest, _>(&mut SysRng, data)).ok()
        }
        _ => raw_private(&key, data).filter(|_| padding == OPENSSL_NO_PADDING),
    };
    deliver(call, decrypted_data, plain.ok_or(BAD_PADDING))
}

#[builtin]
fn openssl_private_encrypt(
    call: &Call,
    #[sensitive] data: &[u8],
    encrypted_data: &Reference,
    #[sensitive]
    #[declared("")]
    private_key: &Value,
    #[default(OPENSSL_PKCS1_PADDING)] padding: i64,
) -> Result<bool> {
    let Some(key) = rsa_private(call, private_key)? else { return Ok(false) };
    let sealed = match padding {
        OPENSSL_PKCS1_PADDING => key.sign_with_rng(&mut SysRng, Pkcs1v15Sign::new_unprefixed(), data).ok(),
        _ => raw_private(&key, data).filter(|_| padding == OPENSSL_NO_PADDING),
    };
    deliver(call, encrypted_data, sealed.ok_or(TOO_LARGE))
}

#[builtin]
fn openssl_public_decrypt(
    call: &Call,
    data: &[u8],
    #[sensitive] decrypted_data: &Reference,
    #[declared("")] public_key: &Value,
    #[default(OPENSSL_PKCS1_PADDING)] padding: i64,
) -> Result<bool> {
    let Some(key) = rsa_public(call, public_key)? else { return Ok(false) };
    // The text follows the padding's last zero, and the crate then checks the padding.
    let signed = |block: Vec<u8>| {
        let text = block.splitn(3, |&byte| byte == 0).nth(2)?;
        key.verify(Pkcs1v15Sign::new_unprefixed(), text, data).is_ok().then(|| text.to_vec())
    };
    let plain = match padding {
        OPENSSL_PKCS1_PADDING => raw_public(&key, data).and_then(signed),
        _ => raw_public(&key, data).filter(|_| padding == OPENSSL_NO_PADDING),
    };
    deliver(call, decrypted_data, plain.ok_or(BAD_PADDING))
}

#[builtin]
fn openssl_pkey_derive(
    call: &Call,
    #[declared("")] public_key: &Value,
    #[sensitive]
    #[declared("")]
    private_key: &Value,
    #[default(0)] key_length: i64,
) -> Result<OrFalse<Vec<u8>>> {
    call.require(key_length >= 0, 3, NOT_NEGATIVE)?;
    let secret = match (keys::private_key(call, private_key, None)?.as_deref(), keys::public_key(call, public_key)?) {
        (Some(AsymmetricKey::Curve(own)), Some(other)) => {
            other.public_der().and_then(|other| own.shared_secret(&other))
        }
        _ => None,
    };
    Ok(OrFalse(secret.map(|secret| {
        secret.into_iter().take(if key_length == 0 { usize::MAX } else { key_length as usize }).collect()
    })))
}
