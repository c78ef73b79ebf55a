//! RSA and elliptic-curve keys.

use std::cell::OnceCell;
use std::rc::Rc;

use getrandom::SysRng;
use p256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use p256::elliptic_curve::Generate;
use p256::elliptic_curve::sec1::ToSec1Point;
use pkcs8::pkcs5::pbes2;
use pkcs8::{AssociatedOid, DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, PrivateKeyInfoRef};
use rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey};
use rsa::traits::{PrivateKeyParts, PublicKeyParts};
use x509_cert::der::{Decode, Encode};

use super::pem::{self, Block};
use super::{certificates, noted};
use crate::prelude::*;

constants! { OPENSSL_KEYTYPE_RSA = 0, OPENSSL_KEYTYPE_DSA = 1, OPENSSL_KEYTYPE_DH = 2, OPENSSL_KEYTYPE_EC = 3 }

const CLASS: &str = "OpenSSLAsymmetricKey";
const UNDECODABLE: &str = "error:1E08010C:DECODER routines::unsupported";
const LEAST_BITS: i64 = 384;

/// What is the same on every curve.
pub trait CurveKey {
    fn sign(&self, hash: &[u8]) -> Option<Vec<u8>>;
    /// None if it is no signature at all.
    fn verify(&self, hash: &[u8], signature: &[u8]) -> Option<bool>;
    fn public_der(&self) -> Option<Vec<u8>>;
    fn private_der(&self) -> Option<Vec<u8>>;
    fn details(&self) -> (i64, Array);
    fn shared_secret(&self, other: &[u8]) -> Option<Vec<u8>>;
}

struct Curve {
    name: &'static str,
    generate: fn() -> Option<Box<dyn CurveKey>>,
    from_public: fn(&[u8]) -> Option<Box<dyn CurveKey>>,
    from_private: fn(&[u8]) -> Option<Box<dyn CurveKey>>,
}

macro_rules! curves {
    ($($curve:ident $type:ident $name:literal $bits:literal),*) => {
        $(impl CurveKey for ($curve::PublicKey, Option<$curve::SecretKey>) {
            fn sign(&self, hash: &[u8]) -> Option<Vec<u8>> {
                let signature: $curve::ecdsa::Signature = $curve::ecdsa::SigningKey::from(self.1.as_ref()?).sign_prehash(&widened(hash, $bits)).ok()?;
                Some(signature.to_der().as_bytes().into())
            }

            fn verify(&self, hash: &[u8], signature: &[u8]) -> Option<bool> {
                let signature = $curve::ecdsa::Signature::from_der(signature).ok()?;
                Some($curve::ecdsa::VerifyingKey::from(&self.0).verify_prehash(&widened(hash, $bits), &signature).is_ok())
            }

            fn public_der(&self) -> Option<Vec<u8>> {
                Some(self.0.to_public_key_der().ok()?.into_vec())
            }

            fn private_der(&self) -> Option<Vec<u8>> {
                Some(self.1.as_ref()?.to_pkcs8_der().ok()?.as_bytes().into())
            }

            fn details(&self) -> (i64, Array) {
                let point = self.0.to_sec1_point(false);
                let numbers = [("x", point.x().cloned()), ("y", point.y().cloned()), ("d", self.1.as_ref().map(|secret| secret.to_bytes()))];
                let numbers = numbers.into_iter().filter_map(|(name, number)| Some((name, trimmed(&number?))));
                let names = [("curve_name", $name.into()), ("curve_oid", $curve::$type::OID.to_string().into())];
                ($bits, record_of(5, names.into_iter().chain(numbers)))
            }

            fn shared_secret(&self, other: &[u8]) -> Option<Vec<u8>> {
                let other = $curve::PublicKey::from_public_key_der(other).ok()?;
                Some(self.1.as_ref()?.diffie_hellman(&other).raw_secret_bytes().to_vec())
            }
        })*

        const CURVES: &[Curve] = &[$({
            fn pair(secret: $curve::SecretKey) -> Box<dyn CurveKey> {
                Box::new((secret.public_key(), Some(secret)))
            }
            Curve {
                name: $name,
                generate: || $curve::SecretKey::try_generate_from_rng(&mut SysRng).ok().map(pair),
                from_public: |der| Some(Box::new(($curve::PublicKey::from_public_key_der(der).ok()?, None::<$curve::SecretKey>))),
                from_private: |der| $curve::SecretKey::from_der(der).ok().map(pair),
            }
        }),*];
    };
}

curves!(p256 NistP256 "prime256v1" 256, p384 NistP384 "secp384r1" 384, p521 NistP521 "secp521r1" 521);

/// The same number. The crates refuse a hash that is much shorter than the curve.
fn widened(hash: &[u8], bits: usize) -> Vec<u8> {
    bytes![vec![0; (bits / 8).saturating_sub(hash.len())], hash]
}

/// A big-endian number without its leading zeros.
fn trimmed(number: &[u8]) -> Value {
    number[number.iter().take_while(|&&byte| byte == 0).count()..].to_vec().into()
}

pub enum AsymmetricKey {
    Rsa(rsa::PublicKey, Option<Box<rsa::PrivateKey>>),
    Curve(Box<dyn CurveKey>),
}

impl AsymmetricKey {
    fn of_rsa(private: rsa::PrivateKey) -> Self {
        Self::Rsa(private.to_public_key(), Some(private.into()))
    }

    pub fn from_public_der(der: &[u8]) -> Option<Self> {
        let rsa = rsa::PublicKey::from_public_key_der(der).or_else(|_| rsa::PublicKey::from_pkcs1_der(der));
        rsa.map(|public| Self::Rsa(public, None))
            .ok()
            .or_else(|| CURVES.iter().find_map(|curve| (curve.from_public)(der)).map(Self::Curve))
    }

    fn from_private_der(der: &[u8]) -> Option<Self> {
        let rsa = rsa::PrivateKey::from_pkcs8_der(der).or_else(|_| rsa::PrivateKey::from_pkcs1_der(der));
        rsa.map(Self::of_rsa)
            .ok()
            .or_else(|| CURVES.iter().find_map(|curve| (curve.from_private)(der)).map(Self::Curve))
    }

    pub fn public_der(&self) -> Option<Vec<u8>> {
        match self {
            Self::Rsa(public, _) => Some(public.to_public_key_der().ok()?.into_vec()),
            Self::Curve(key) => key.public_der(),
        }
    }

    fn private_der(&self) -> Option<Vec<u8>> {
        match self {
            Self::Rsa(_, private) => Some(private.as_ref()?.to_pkcs8_der().ok()?.as_bytes().into()),
            Self::Curve(key) => key.private_der(),
        }
    }
}

#[derive(Default)]
struct Holder(OnceCell<Rc<AsymmetricKey>>);

impl Native for Holder {}

#[class(final, handlers = Handlers { refuses_new: Some("Cannot directly construct OpenSSLAsymmetricKey, use openssl_pkey_new() instead"), ..Handlers::SEALED })]
impl OpenSSLAsymmetricKey {}

fn object_for(vm: &Vm, key: Option<Rc<AsymmetricKey>>) -> OrFalse<Object> {
    OrFalse(key.map(|key| {
        let object = Object::new(vm.builtin_class(CLASS), std::iter::empty());
        object.native::<Holder>().0.get_or_init(|| key);
        object
    }))
}

fn held_by(vm: &Vm, given: &Value) -> Option<Rc<AsymmetricKey>> {
    given.as_object().filter(|object| object.class().is_a(vm.builtin_class(CLASS)))?.native::<Holder>().0.get().cloned()
}

/// A key may come in an array with its passphrase.
fn with_passphrase(vm: &Vm, given: &Value, passphrase: Option<&[u8]>) -> Result<(Value, Str)> {
    let Some(pair) = given.as_array() else { return Ok((given.clone(), Str::new(passphrase.unwrap_or_default()))) };
    let item = |index: i64| {
        pair.get(&Key::from(index))
            .ok_or_else(|| Throw::value_error("Key array must be of the form array(0 => key, 1 => phrase)"))
    };
    Ok((item(0)?, ops::to_string(vm, &item(1)?)?))
}

/// Throws if the key is whole, but of a kind that minivm lacks.
fn refuse_other_kind(algorithm: Option<pkcs8::ObjectIdentifier>) -> Result<()> {
    let kind = algorithm.filter(|&own| own != rsa::pkcs1::ALGORITHM_OID);
    kind.map_or(Ok(()), |kind| {
        Err(Throw::unsupported(&format!("keys other than RSA, P-256, P-384 and P-521 (this is of kind {kind})")))
    })
}

pub fn public_key(call: &Call, given: &Value) -> Result<Option<Rc<AsymmetricKey>>> {
    let (given, _) = with_passphrase(call.vm, given, None)?;
    if let Some(key) = held_by(call.vm, &given) {
        return Ok(Some(key));
    }
    let der = match certificates::read(call, &given)? {
        Some(certificate) => certificate.tbs_certificate().subject_public_key_info().to_der().ok(),
        None => pem::blocks(call, &given)?
            .into_iter()
            .find(|block| block.label.ends_with(b"PUBLIC KEY"))
            .map(|block| block.der.to_vec()),
    };
    let key = der.as_ref().and_then(|der| AsymmetricKey::from_public_der(der));
    let described =
        der.as_ref().filter(|_| key.is_none()).and_then(|der| pkcs8::SubjectPublicKeyInfoRef::from_der(der).ok());
    refuse_other_kind(described.map(|info| info.algorithm.oid))?;
    Ok(noted(call.vm, key.map(Rc::new).ok_or(UNDECODABLE)))
}

pub fn private_key(call: &Call, given: &Value, passphrase: Option<&[u8]>) -> Result<Option<Rc<AsymmetricKey>>> {
    let (given, passphrase) = with_passphrase(call.vm, given, passphrase)?;
    match held_by(call.vm, &given) {
        Some(key) if matches!(*key, AsymmetricKey::Rsa(_, Some(_))) || key.private_der().is_some() => {
            return Ok(Some(key));
        }
        Some(_) => return call.warning("Supplied key param is a public key").map(|()| None),
        None => {}
    }
    let plain = |Block { label, der }: Block| match &label[..] {
        b"ENCRYPTED PRIVATE KEY" => Some(
            pkcs8::EncryptedPrivateKeyInfoRef::from_der(&der).ok()?.decrypt(&passphrase[..]).ok()?.as_bytes().to_vec(),
        ),
        _ => label.ends_with(b"PRIVATE KEY").then(|| der.to_vec()),
    };
    let der = pem::blocks(call, &given)?.into_iter().find_map(plain);
    let key = der.as_ref().and_then(|der| AsymmetricKey::from_private_der(der));
    let described = der.as_ref().filter(|_| key.is_none()).and_then(|der| PrivateKeyInfoRef::from_der(der).ok());
    refuse_other_kind(described.map(|info| info.algorithm.oid))?;
    Ok(noted(call.vm, key.map(Rc::new).ok_or(UNDECODABLE)))
}

#[builtin(alias(openssl_get_publickey), returns = "OpenSSLAsymmetricKey|false")]
fn openssl_pkey_get_public(call: &Call, #[declared("")] public_key: &Value) -> Result<OrFalse<Object>> {
    Ok(object_for(call.vm, self::public_key(call, public_key)?))
}

#[builtin(alias(openssl_get_privatekey), returns = "OpenSSLAsymmetricKey|false")]
fn openssl_pkey_get_private(
    call: &Call,
    #[sensitive]
    #[declared("")]
    private_key: &Value,
    #[sensitive]
    #[default(None)]
    passphrase: Option<&[u8]>,
) -> Result<OrFalse<Object>> {
    Ok(object_for(call.vm, self::private_key(call, private_key, passphrase)?))
}

#[builtin(
    stays_inside,
    alias(openssl_free_key),
    deprecated = "8.0, as OpenSSLAsymmetricKey objects are freed automatically"
)]
fn openssl_pkey_free(#[instance_of("OpenSSLAsymmetricKey")] _key: &Object) {}

#[builtin(stays_inside, returns = "OpenSSLAsymmetricKey|false")]
fn openssl_pkey_new(call: &Call, #[default(None)] options: Option<&Array>) -> Result<OrFalse<Object>> {
    let option = |name: &str| options?.get(&Key::from(name));
    if let Some(kind) = ["rsa", "dsa", "dh", "ec"].into_iter().find(|kind| option(kind).is_some()) {
        return Err(Throw::unsupported(&format!("making a key from its numbers (the option \"{kind}\")")));
    }
    let refuse = |reason: Vec<u8>| call.warning(reason).map(|()| OrFalse(None));
    let bits = option("private_key_bits").and_then(|bits| bits.as_int()).unwrap_or(2048);
    let key = match (
        option("private_key_type").and_then(|kind| kind.as_int()),
        option("curve_name").and_then(|name| name.into_str().ok()),
    ) {
        (None | Some(OPENSSL_KEYTYPE_RSA), _) if bits < LEAST_BITS => {
            return refuse(
                format!("Private key length must be at least {LEAST_BITS} bits, configured to {bits}").into(),
            );
        }
        (None | Some(OPENSSL_KEYTYPE_RSA), _)
            if !(rsa::PublicKey::MIN_SIZE..=rsa::PublicKey::MAX_SIZE).contains(&(bits as usize)) =>
        {
            return Err(Throw::unsupported("RSA keys of under 1024 or over 8192 bits"));
        }
        (None | Some(OPENSSL_KEYTYPE_RSA), _) => {
            rsa::PrivateKey::new_unchecked(&mut SysRng, bits as usize).ok().map(AsymmetricKey::of_rsa)
        }
        (Some(OPENSSL_KEYTYPE_EC), None) => {
            return refuse("Missing configuration value: \"curve_name\" not set".into());
        }
        (Some(OPENSSL_KEYTYPE_EC), Some(name)) => {
            match CURVES.iter().find(|curve| curve.name.as_bytes() == &name[..]) {
                Some(curve) => (curve.generate)().map(AsymmetricKey::Curve),
                None => return refuse(bytes!["Unknown elliptic curve (short) name ", name]),
            }
        }
        _ => return Err(Throw::unsupported("keys other than RSA and EC")),
    };
    Ok(object_for(call.vm, key.map(Rc::new)))
}

#[builtin(no_side_effects)]
fn openssl_get_curve_names() -> OrFalse<Array> {
    OrFalse(Some(CURVES.iter().map(|curve| Value::from(curve.name)).collect()))
}

fn exported(call: &Call, key: &Value, passphrase: Option<&[u8]>, options: Option<&Array>) -> Result<Option<String>> {
    let Some(der) = private_key(call, key, passphrase)?.and_then(|key| key.private_der()) else {
        return call.warning("Cannot get key from parameter 1").map(|()| None);
    };
    let encrypts =
        options.and_then(|options| options.get(&Key::from("encrypt_key"))).is_none_or(|own| ops::is_truthy(&own));
    let encrypted = |passphrase| {
        let sealed = PrivateKeyInfoRef::from_der(&der)
            .ok()?
            .encrypt_with_params(pbes2::Parameters::generate_pbkdf2(&mut SysRng).ok()?, passphrase);
        pem::encode("ENCRYPTED PRIVATE KEY", sealed.ok()?.as_bytes())
    };
    Ok(passphrase.filter(|own| encrypts && !own.is_empty()).map_or_else(|| pem::encode("PRIVATE KEY", &der), encrypted))
}

#[builtin]
fn openssl_pkey_export(
    call: &Call,
    #[sensitive]
    #[declared("")]
    key: &Value,
    output: &Reference,
    #[sensitive]
    #[default(None)]
    passphrase: Option<&[u8]>,
    #[default(None)] options: Option<&Array>,
) -> Result<bool> {
    exported(call, key, passphrase, options)?
        .map_or(Ok(false), |text| assign(call.vm, Some(output), text).map(|()| true))
}

#[builtin]
fn openssl_pkey_export_to_file(
    call: &Call,
    #[sensitive]
    #[declared("")]
    key: &Value,
    output_filename: &[u8],
    #[sensitive]
    #[default(None)]
    passphrase: Option<&[u8]>,
    #[default(None)] options: Option<&Array>,
) -> Result<bool> {
    pem::write_file(call, output_filename, exported(call, key, passphrase, options)?)
}

fn rsa_numbers(public: &rsa::PublicKey, private: Option<&rsa::PrivateKey>) -> Array {
    let secrets = private.map_or_else(Default::default, |key| {
        let prime = |index: usize| key.primes().get(index).map(|prime| prime.as_ref().clone());
        [Some(key.d().clone()), prime(0), prime(1), key.dp().cloned(), key.dq().cloned(), key.crt_coefficient()]
    });
    let numbers = [Some(public.n().as_ref().clone()), Some(public.e().clone())].into_iter().chain(secrets);
    let named = ["n", "e", "d", "p", "q", "dmp1", "dmq1", "iqmp"].into_iter().zip(numbers);
    record_of(8, named.filter_map(|(name, number)| Some((name, trimmed(&number?.to_be_bytes())))))
}

#[builtin(stays_inside)]
fn openssl_pkey_get_details(#[instance_of("OpenSSLAsymmetricKey")] key: &Object) -> OrFalse<Array> {
    OrFalse(key.native::<Holder>().0.get().and_then(|key| {
        let ((bits, numbers), name, kind) = match &**key {
            AsymmetricKey::Rsa(public, private) => {
                ((public.n().bit_width().into(), rsa_numbers(public, private.as_deref())), "rsa", OPENSSL_KEYTYPE_RSA)
            }
            AsymmetricKey::Curve(key) => (key.details(), "ec", OPENSSL_KEYTYPE_EC),
        };
        let text = pem::encode("PUBLIC KEY", &key.public_der()?)?;
        Some(record([("bits", bits.into()), ("key", text.into()), (name, numbers.into()), ("type", kind.into())]))
    }))
}
