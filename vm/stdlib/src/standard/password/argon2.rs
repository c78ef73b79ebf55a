//! Argon2 hashes, such as `$argon2id$v=19$m=65536,t=4,p=1$salt$digest`.

use argon2::{Algorithm, Argon2, Params, Version};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use subtle::ConstantTimeEq;

use crate::prelude::*;

constants! {
    PASSWORD_ARGON2_DEFAULT_MEMORY_COST = 65536, PASSWORD_ARGON2_DEFAULT_TIME_COST = 4, PASSWORD_ARGON2_DEFAULT_THREADS = 1,
}

const OPTIONS: [(&str, i64); 3] = [
    ("memory_cost", PASSWORD_ARGON2_DEFAULT_MEMORY_COST),
    ("time_cost", PASSWORD_ARGON2_DEFAULT_TIME_COST),
    ("threads", PASSWORD_ARGON2_DEFAULT_THREADS),
];

/// All that a hash says before its salt.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    pub name: &'static str,
    version: i64,
    /// As in [`OPTIONS`].
    costs: [i64; 3],
}

impl Recipe {
    pub const NAMES: [&str; 2] = ["argon2i", "argon2id"];

    pub fn wanted(vm: &Vm, name: &'static str, options: Option<&Array>) -> Result<Self> {
        let [memory, time, threads] = OPTIONS.map(|(key, default)| super::option(vm, options, key, default));
        Ok(Self { name, version: Version::V0x13 as i64, costs: [memory?, time?, threads?] })
    }

    /// Also gives the parts that follow.
    pub fn of(hash: &[u8]) -> Option<(Self, impl Iterator<Item = &[u8]>)> {
        let mut parts = hash.strip_prefix(b"$")?.split(|&byte| byte == b'$').peekable();
        let variant = parts.next()?;
        let name = Self::NAMES.into_iter().find(|name| name.as_bytes() == variant)?;
        let version = parts.next_if(|part| part.starts_with(b"v="));
        let version = version.map_or(Version::V0x10 as i64, |part| ops::string_to_int(&part[2..]));
        let listed = parts.next()?.split(|&byte| byte == b',');
        let cost = |index: usize| {
            let given = listed.clone().find_map(|cost| cost.strip_prefix([b"m=", b"t=", b"p="][index]));
            given.map_or(OPTIONS[index].1, ops::string_to_int)
        };
        Some((Self { name, version, costs: std::array::from_fn(cost) }, parts))
    }

    pub fn options(self) -> Array {
        record_of(OPTIONS.len(), OPTIONS.into_iter().zip(self.costs).map(|((key, _), cost)| (key, cost.into())))
    }

    fn digest(self, password: &[u8], salt: &[u8], len: usize) -> Result<Vec<u8>> {
        let within = |index: usize, least: u32, most: u32, complaint: &str| {
            let cost = u32::try_from(self.costs[index]).ok().filter(|cost| (least..=most).contains(cost));
            cost.ok_or_else(|| Throw::value_error(complaint))
        };
        let memory = within(0, Params::MIN_M_COST, u32::MAX, "Memory cost is outside of allowed memory range")?;
        let time = within(1, 1, u32::MAX, "Time cost is outside of allowed time range")?;
        let threads = within(2, 1, Params::MAX_P_COST, "Invalid number of threads")?;
        let (algorithm, mut digest) =
            (if self.name == "argon2i" { Algorithm::Argon2i } else { Algorithm::Argon2id }, vec![0; len]);
        let outcome = Params::new(memory, time, threads, Some(len)).and_then(|params| {
            let version = Version::try_from(u32::try_from(self.version).unwrap_or(0))?;
            Argon2::new(algorithm, version, params).hash_password_into(password, salt, &mut digest)
        });
        outcome.map(|()| digest).map_err(|error| Throw::value_error(format!("Argon2: {error}")))
    }

    pub fn hash(self, password: &[u8], salt: &[u8]) -> Result<Vec<u8>> {
        let Self { name, version, costs: [memory, time, threads] } = self;
        let [salt, digest] = [salt, &self.digest(password, salt, 32)?].map(|bytes| STANDARD_NO_PAD.encode(bytes));
        Ok(format!("${name}$v={version}$m={memory},t={time},p={threads}${salt}${digest}").into())
    }
}

/// Nothing if it is not such a hash.
pub fn verify(password: &[u8], hash: &[u8]) -> Option<bool> {
    let (recipe, parts) = Recipe::of(hash)?;
    let parts: Option<Vec<_>> = parts.map(|part| STANDARD_NO_PAD.decode(part).ok()).collect();
    let Some([salt, digest]) = parts.as_deref() else { return Some(false) };
    Some(recipe.digest(password, salt, digest.len()).is_ok_and(|own| own.ct_eq(digest).into()))
}
