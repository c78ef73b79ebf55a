//! Hashing passwords.

mod argon2;
mod crypt;

use base64::Engine;
use subtle::ConstantTimeEq;

use self::argon2::Recipe;
use self::crypt::{DIGITS, bcrypt, cost_of};
use crate::prelude::*;
use crate::random::fill_securely;

constants! { PASSWORD_BCRYPT_DEFAULT_COST = 12 }

register!(Constants(&[
    ("PASSWORD_DEFAULT", Constant::String("2y")),
    ("PASSWORD_BCRYPT", Constant::String("2y")),
    ("PASSWORD_ARGON2I", Constant::String(Recipe::NAMES[0])),
    ("PASSWORD_ARGON2ID", Constant::String(Recipe::NAMES[1])),
    ("PASSWORD_ARGON2_PROVIDER", Constant::String("standard")),
]));

type AlgorithmName<'a> = Option<OneOf<'a, { STRING | INT }>>;

/// An algorithm with its costs.
#[derive(PartialEq)]
enum Method {
    Bcrypt(i64),
    Argon2(Recipe),
}

fn option(vm: &Vm, options: Option<&Array>, key: &'static str, default: i64) -> Result<i64> {
    options.and_then(|options| options.get(&Str::word(key))).map_or(Ok(default), |cost| ops::to_int(vm, &cost))
}

impl Method {
    fn wanted(vm: &Vm, algo: AlgorithmName, options: Option<&Array>) -> Result<Option<Self>> {
        let (number, name) = algo.map_or((Some(0), None), |algo| (algo.0.as_int(), algo.0.as_str()));
        Ok(Some(match (number, name.map(Str::as_bytes)) {
            (Some(0 | 1), _) | (_, Some(b"2y")) => {
                Self::Bcrypt(option(vm, options, "cost", PASSWORD_BCRYPT_DEFAULT_COST)?)
            }
            (Some(2), _) | (_, Some(b"argon2i")) => Self::Argon2(Recipe::wanted(vm, Recipe::NAMES[0], options)?),
            (Some(3), _) | (_, Some(b"argon2id")) => Self::Argon2(Recipe::wanted(vm, Recipe::NAMES[1], options)?),
            _ => return Ok(None),
        }))
    }

    fn of(hash: &[u8]) -> Option<Self> {
        let cost = cost_of(hash).filter(|_| hash.len() == 60 && hash[2] == b'y');
        cost.map(Self::Bcrypt).or_else(|| Some(Self::Argon2(Recipe::of(hash)?.0)))
    }
}

#[builtin(returns = "string")]
fn password_hash(
    call: &Call,
    #[sensitive] password: &[u8],
    algo: AlgorithmName,
    #[optional("[]")] options: Option<&Array>,
) -> Result<Option<Vec<u8>>> {
    let method = Method::wanted(call.vm, algo, options)?;
    let method = method.ok_or_else(|| call.value_error(2, "must be a valid password hashing algorithm"))?;
    match method {
        Method::Bcrypt(_) if password.contains(&0) => {
            return Err(Throw::value_error("Bcrypt password must not contain null character"));
        }
        Method::Bcrypt(cost @ (..4 | 32..)) => {
            return Err(Throw::value_error(format!("Invalid bcrypt cost parameter specified: {cost}")));
        }
        _ => {}
    }
    if options.is_some_and(|options| options.contains(&Str::word("salt"))) {
        call.warning("The \"salt\" option has been ignored, since providing a custom salt is no longer supported")?;
    }
    let mut salt = [0; 16];
    fill_securely(&mut salt)?;
    match method {
        Method::Bcrypt(cost) => Ok(bcrypt(password, format!("$2y${cost:02}${}", DIGITS.encode(salt)).as_bytes())),
        Method::Argon2(recipe) => recipe.hash(password, &salt).map(Some),
    }
}

#[builtin]
fn password_verify(#[sensitive] password: &[u8], hash: &[u8]) -> Result<bool> {
    if let Some(is_right) = argon2::verify(password, hash) {
        return Ok(is_right);
    }
    // No hash is shorter than one of DES, and any other starts with a sign.
    let is_hash = hash.len() == 13 || (hash.len() > 13 && b"$_".contains(&hash[0]));
    Ok(is_hash && crypt::crypt(password, hash)?.ct_eq(hash).into())
}

#[builtin]
fn password_needs_rehash(
    call: &Call,
    hash: &[u8],
    algo: AlgorithmName,
    #[optional("[]")] options: Option<&Array>,
) -> Result<bool> {
    let Some(wanted) = Method::wanted(call.vm, algo, options)? else {
        let number = algo.and_then(|algo| algo.as_int()).unwrap_or(0);
        return call.warning(format!("Unknown password hashing algorithm: {number}")).map(|()| false);
    };
    Ok(Method::of(hash) != Some(wanted))
}

#[builtin(no_side_effects)]
fn password_get_info(hash: &[u8]) -> Array {
    let (algo, name, options) = match Method::of(hash) {
        Some(Method::Bcrypt(cost)) => ("2y".into(), "bcrypt", record([("cost", cost.into())])),
        Some(Method::Argon2(recipe)) => (recipe.name.into(), recipe.name, recipe.options()),
        None => (Value::NULL, "unknown", Array::new()),
    };
    record([("algo", algo), ("algoName", name.into()), ("options", options.into())])
}

#[builtin(no_side_effects)]
fn password_algos() -> Array {
    ["2y"].into_iter().chain(Recipe::NAMES).map(Value::from).collect()
}
