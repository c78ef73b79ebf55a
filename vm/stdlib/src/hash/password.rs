//! Hashing passwords with bcrypt.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use blowfish::Blowfish;

use super::is_same_secret;
use crate::prelude::*;
use crate::random::fill_securely;

functions! { crypt, password_algos, password_get_info, password_hash, password_needs_rehash, password_verify }

const DEFAULT_COST: i64 = 12;

pub const CONSTANTS: Constants = &[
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
];

const DIGITS: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::BCRYPT, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

fn cost_of(hash: &[u8]) -> Option<i64> {
    let [b'$', b'2', _, b'$', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'$', ..] = hash else { return None };
    Some(i64::from(tens - b'0') * 10 + i64::from(ones - b'0'))
}

/// `setting` is a hash, or as much of one as has the variant, the cost and the salt.
fn bcrypt(password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    let cost = cost_of(setting).filter(|cost| (4..32).contains(cost) && b"aby".contains(&setting[2]))?;
    let salt = DIGITS.decode(setting.get(7..29)?).ok()?;
    let key: Vec<u8> = password.iter().copied().take_while(|&byte| byte != 0).chain([0]).take(72).collect();
    let mut cipher = Blowfish::bc_init_state();
    cipher.salted_expand_key(&salt, &key);
    for _ in 0..1u64 << cost {
        cipher.bc_expand_key(&key);
        cipher.bc_expand_key(&salt);
    }
    let words: Vec<u32> =
        b"OrpheanBeholderScryDoubt".as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)).collect();
    let blocks = words.as_chunks().0.iter().flat_map(|&block| (0..64).fold(block, |block, _| cipher.bc_encrypt(block)));
    let digest: Vec<u8> = blocks.flat_map(u32::to_be_bytes).take(23).collect();
    Some(bytes![&setting[..7], DIGITS.encode(salt), DIGITS.encode(digest)])
}

#[builtin]
fn crypt(string: &[u8], salt: &[u8]) -> Result<Vec<u8>> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"./".contains(byte);
    match salt {
        [b'$', b'1' | b'5' | b'6', b'$', ..] | [b'_', ..] => Err(Throw::unsupported("crypt() other than bcrypt")),
        [first, second, ..] if is_digit(first) && is_digit(second) => Err(Throw::unsupported("crypt() with DES")),
        _ => Ok(bcrypt(string, salt).unwrap_or_else(|| if salt.starts_with(b"*0") { b"*1" } else { b"*0" }.into())),
    }
}

type AlgorithmName<'a> = Option<OneOf<'a, { STRING | INT }>>;

fn is_bcrypt(algo: AlgorithmName) -> bool {
    algo.is_none_or(|algo| matches!(algo.as_int(), Some(0 | 1)) || algo.as_str().is_some_and(|name| **name == *b"2y"))
}

fn wanted_cost(vm: &Vm, options: Option<&Array>) -> Result<i64> {
    options.and_then(|options| options.get(&Str::from("cost"))).map_or(Ok(DEFAULT_COST), |cost| ops::to_int(vm, &cost))
}

#[builtin]
fn password_hash(
    call: &Call,
    password: &[u8],
    algo: AlgorithmName,
    #[optional] options: Option<&Array>,
) -> Result<Option<Vec<u8>>> {
    call.require(is_bcrypt(algo), 2, "must be a valid password hashing algorithm")?;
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
fn password_verify(password: &[u8], hash: &[u8]) -> Result<bool> {
    if hash.starts_with(b"$argon2") {
        return Err(Throw::unsupported("Argon2"));
    }
    // No hash is shorter than one of DES, and any other starts with a sign.
    let is_hash = hash.len() == 13 || (hash.len() > 13 && b"$_".contains(&hash[0]));
    Ok(is_hash && is_same_secret(&crypt(password, hash)?, hash))
}

fn current_cost(hash: &[u8]) -> Option<i64> {
    cost_of(hash).filter(|_| hash.len() == 60 && hash[2] == b'y')
}

#[builtin]
fn password_needs_rehash(
    call: &Call,
    hash: &[u8],
    algo: AlgorithmName,
    #[optional] options: Option<&Array>,
) -> Result<bool> {
    if !is_bcrypt(algo) {
        let number = algo.and_then(|algo| algo.as_int()).unwrap_or(0);
        return call.warning(format!("Unknown password hashing algorithm: {number}")).map(|()| false);
    }
    Ok(current_cost(hash) != Some(wanted_cost(call.vm, options)?))
}

#[builtin(no_side_effects)]
fn password_get_info(hash: &[u8]) -> Array {
    let (algo, name, options) = match current_cost(hash) {
        Some(cost) => ("2y".into(), "bcrypt", record([("cost", cost.into())])),
        None => (Value::NULL, "unknown", Array::new()),
    };
    record([("algo", algo), ("algoName", name.into()), ("options", options.into())])
}

#[builtin(no_side_effects)]
fn password_algos() -> Array {
    Array::from_iter([Value::from("2y")])
}
