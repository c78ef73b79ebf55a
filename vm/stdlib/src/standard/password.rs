//! Hashing passwords with bcrypt.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use subtle::ConstantTimeEq;

use crate::prelude::*;
use crate::random::fill_securely;

const DEFAULT_COST: i64 = 12;

register!(Constants(&[
    ("PASSWORD_DEFAULT", Constant::String("2y")),
    ("PASSWORD_BCRYPT", Constant::String("2y")),
    ("PASSWORD_BCRYPT_DEFAULT_COST", Constant::Int(DEFAULT_COST)),
    ("CRYPT_SALT_LENGTH", Constant::Int(123)),
    ("CRYPT_BLOWFISH", Constant::Int(1)),
    ("CRYPT_STD_DES", Constant::Int(0)),
    ("CRYPT_EXT_DES", Constant::Int(0)),
    ("CRYPT_MD5", Constant::Int(0)),
    ("CRYPT_SHA256", Constant::Int(0)),
    ("CRYPT_SHA512", Constant::Int(0)),
]));

const DIGITS: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::BCRYPT, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

fn cost_of(hash: &[u8]) -> Option<i64> {
    let [b'$', b'2', _, b'$', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'$', ..] = hash else { return None };
    Some(i64::from(tens - b'0') * 10 + i64::from(ones - b'0'))
}

/// `setting` is a hash, or as much of one as has the variant, the cost and the salt.
fn bcrypt(password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    let cost = cost_of(setting).filter(|cost| (4..32).contains(cost) && b"abxy".contains(&setting[2]))?;
    let salt: [u8; 16] = DIGITS.decode(setting.get(7..29)?).ok()?.try_into().ok()?;
    // The crate wants the key with its terminator, in 1 to 72 bytes.
    let key: Vec<u8> = password.iter().copied().take_while(|&byte| byte != 0).chain([0]).take(72).collect();
    let digest = bcrypt::bcrypt(cost as u32, salt, &key);
    Some(bytes![&setting[..7], DIGITS.encode(salt), DIGITS.encode(&digest[..23])])
}

#[builtin]
fn crypt(#[sensitive] string: &[u8], salt: &[u8]) -> Result<Vec<u8>> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"./".contains(byte);
    match salt {
        [b'$', b'1', b'$', ..] => Err(Throw::unsupported("crypt() with MD5")),
        [b'$', b'5', b'$', ..] => Err(Throw::unsupported("crypt() with SHA-256")),
        [b'$', b'6', b'$', ..] => Err(Throw::unsupported("crypt() with SHA-512")),
        [b'_', ..] => Err(Throw::unsupported("crypt() with extended DES")),
        // These variants differ from `$2y$` only in how they treat such bytes.
        [b'$', b'2', b'x', b'$', ..] if !string.is_ascii() => Err(Throw::unsupported("bcrypt's $2x$ beyond ASCII")),
        [b'$', b'2', b'a', b'$', ..] if string.contains(&0xff) => {
            Err(Throw::unsupported("bcrypt's $2a$ with the byte 0xFF"))
        }
        [first, second, ..] if is_digit(first) && is_digit(second) => Err(Throw::unsupported("crypt() with DES")),
        _ => Ok(bcrypt(string, salt).unwrap_or_else(|| if salt.starts_with(b"*0") { b"*1" } else { b"*0" }.into())),
    }
}

type AlgorithmName<'a> = Option<OneOf<'a, { STRING | INT }>>;

fn is_bcrypt(algo: AlgorithmName) -> Result<bool> {
    let Some(algo) = algo else { return Ok(true) };
    match (algo.as_int(), algo.as_str().map(Str::as_bytes)) {
        (Some(0 | 1), _) | (_, Some(b"2y")) => Ok(true),
        (Some(2 | 3), _) | (_, Some(b"argon2i" | b"argon2id")) => Err(Throw::unsupported("Argon2")),
        _ => Ok(false),
    }
}

fn wanted_cost(vm: &Vm, options: Option<&Array>) -> Result<i64> {
    options.and_then(|options| options.get(&Str::from("cost"))).map_or(Ok(DEFAULT_COST), |cost| ops::to_int(vm, &cost))
}

#[builtin(returns = "string")]
fn password_hash(
    call: &Call,
    #[sensitive] password: &[u8],
    algo: AlgorithmName,
    #[optional("[]")] options: Option<&Array>,
) -> Result<Option<Vec<u8>>> {
    call.require(is_bcrypt(algo)?, 2, "must be a valid password hashing algorithm")?;
    if password.contains(&0) {
        return Err(Throw::value_error("Bcrypt password must not contain null character"));
    }
    let cost = wanted_cost(call.vm, options)?;
    if !(4..32).contains(&cost) {
        return Err(Throw::value_error(format!("Invalid bcrypt cost parameter specified: {cost}")));
    }
    if options.is_some_and(|options| options.contains(&Str::from("salt"))) {
        call.warning("The \"salt\" option has been ignored, since providing a custom salt is no longer supported")?;
    }
    let mut salt = [0; 16];
    fill_securely(&mut salt)?;
    Ok(bcrypt(password, format!("$2y${cost:02}${}", DIGITS.encode(salt)).as_bytes()))
}

#[builtin]
fn password_verify(#[sensitive] password: &[u8], hash: &[u8]) -> Result<bool> {
    if hash.starts_with(b"$argon2") {
        return Err(Throw::unsupported("Argon2"));
    }
    // No hash is shorter than one of DES, and any other starts with a sign.
    let is_hash = hash.len() == 13 || (hash.len() > 13 && b"$_".contains(&hash[0]));
    Ok(is_hash && crypt(password, hash)?.ct_eq(hash).into())
}

fn current_cost(hash: &[u8]) -> Option<i64> {
    cost_of(hash).filter(|_| hash.len() == 60 && hash[2] == b'y')
}

#[builtin]
fn password_needs_rehash(
    call: &Call,
    hash: &[u8],
    algo: AlgorithmName,
    #[optional("[]")] options: Option<&Array>,
) -> Result<bool> {
    if !is_bcrypt(algo)? {
        let number = algo.and_then(|algo| algo.as_int()).unwrap_or(0);
        return call.warning(format!("Unknown password hashing algorithm: {number}")).map(|()| false);
    }
    Ok(current_cost(hash) != Some(wanted_cost(call.vm, options)?))
}

/// The variant and the options of `$argon2id$v=19$m=65536,t=4,p=1$...`.
fn argon2_info(hash: &[u8]) -> Option<(&'static str, Array)> {
    let mut parts = hash.strip_prefix(b"$")?.split(|&byte| byte == b'$');
    let variant = parts.next()?;
    let name = ["argon2i", "argon2id"].into_iter().find(|name| name.as_bytes() == variant)?;
    let costs = parts.find(|part| !part.starts_with(b"v="))?;
    let cost = |prefix: &[u8], default: i64| {
        let given = costs.split(|&byte| byte == b',').find_map(|cost| cost.strip_prefix(prefix));
        Value::from(given.map_or(default, ops::string_to_int))
    };
    Some((
        name,
        record([("memory_cost", cost(b"m=", 65536)), ("time_cost", cost(b"t=", 4)), ("threads", cost(b"p=", 1))]),
    ))
}

#[builtin(no_side_effects)]
fn password_get_info(hash: &[u8]) -> Array {
    let (algo, name, options) = match (current_cost(hash), argon2_info(hash)) {
        (Some(cost), _) => ("2y".into(), "bcrypt", record([("cost", cost.into())])),
        (_, Some((name, options))) => (name.into(), name, options),
        _ => (Value::NULL, "unknown", Array::new()),
    };
    record([("algo", algo), ("algoName", name.into()), ("options", options.into())])
}

#[builtin(no_side_effects)]
fn password_algos() -> Array {
    Array::from_iter([Value::from("2y")])
}
