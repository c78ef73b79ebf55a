//! The `hash` functions: digests, HMAC and key derivation.

extension!(hash, HASH_MEMBERS, Extension { name: "hash" });

mod algorithms;
pub mod files;
mod murmur;

use std::cell::RefCell;
use std::rc::Rc;

use subtle::ConstantTimeEq;

use self::algorithms::{ABSENT, ALGORITHMS, Algorithm, Hasher};
use crate::prelude::*;
use crate::standard::string::encoding::digest_text;

constants! { HASH_HMAC = 1 }

/// The digest of `data`, if there is such an algorithm.
pub fn digest(algorithm: &[u8], data: &[u8]) -> Result<Option<Vec<u8>>> {
    Ok(find(algorithm)?.map(|algorithm| {
        let mut hasher = (algorithm.start)(0);
        hasher.update(data);
        hasher.digest()
    }))
}

fn find(name: &[u8]) -> Result<Option<&'static Algorithm>> {
    let is_named = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
    if let Some(algorithm) = ALGORITHMS.iter().find(|algorithm| is_named(algorithm.name)) {
        return Ok(Some(algorithm));
    }
    match ABSENT.split(' ').find(|absent| is_named(absent)) {
        Some(absent) => Err(Throw::unsupported(&format!("the hashing algorithm {absent}"))),
        None => Ok(None),
    }
}

fn any_algorithm(call: &Call, name: &[u8]) -> Result<&'static Algorithm> {
    find(name)?.ok_or_else(|| call.value_error(1, "must be a valid hashing algorithm"))
}

fn cryptographic(call: &Call, name: &[u8]) -> Result<&'static Algorithm> {
    let algorithm = find(name)?.filter(|algorithm| algorithm.block > 0);
    algorithm.ok_or_else(|| call.value_error(1, "must be a valid cryptographic hashing algorithm"))
}

/// A digest or an HMAC that is under way.
struct State {
    inner: Box<dyn Hasher>,
    /// For an HMAC, the hash that takes the inner one's digest.
    outer: Option<Box<dyn Hasher>>,
    _charge: Charge,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self::of(self.inner.duplicate(), self.outer.as_ref().map(|outer| outer.duplicate()))
    }
}

impl State {
    fn of(inner: Box<dyn Hasher>, outer: Option<Box<dyn Hasher>>) -> Self {
        let bytes = size_of_val(&*inner) + outer.as_deref().map_or(0, size_of_val);
        Self { inner, outer, _charge: Charge::new(bytes) }
    }

    fn new(call: &Call, algorithm: &Algorithm, options: Option<&Array>) -> Result<Self> {
        let option = |name| options.and_then(|options| options.get(&Str::from(name)));
        if matches!(algorithm.name, "xxh3" | "xxh128") && option("secret").is_some() {
            return Err(Throw::unsupported("secrets for xxh3 and xxh128"));
        }
        let seed = option("seed").filter(|_| ["xxh", "murmur"].iter().any(|family| algorithm.name.starts_with(family)));
        if seed.as_ref().is_some_and(|seed| seed.as_int().is_none()) {
            let effect = match algorithm.name {
                "xxh3" | "xxh128" => "ignored",
                _ => "the same as setting the seed to 0",
            };
            call.deprecated(format!("Passing a seed of a type other than int is deprecated because it is {effect}"))?;
        }
        let seed = seed.and_then(|seed| seed.as_int()).unwrap_or(0);
        Ok(Self::of((algorithm.start)(seed as u64), None))
    }

    fn keyed(algorithm: &Algorithm, key: &[u8]) -> Self {
        let plain = || Self::of((algorithm.start)(0), None);
        let mut key = if key.len() > algorithm.block { plain().finish(&[key]) } else { key.to_vec() };
        key.resize(algorithm.block, 0);
        let [inner, outer] = [0x36, 0x5c].map(|pad| {
            let mut hasher = plain().inner;
            hasher.update(&key.iter().map(|byte| byte ^ pad).collect::<Vec<_>>());
            hasher
        });
        Self::of(inner, Some(outer))
    }

    fn finish(mut self, last: &[&[u8]]) -> Vec<u8> {
        last.iter().for_each(|data| self.inner.update(data));
        let Some(mut outer) = self.outer else { return self.inner.digest() };
        outer.update(&self.inner.digest());
        outer.digest()
    }
}

#[builtin(no_side_effects)]
fn hash(
    call: &Call,
    algo: &[u8],
    data: &[u8],
    #[default(false)] binary: bool,
    #[optional("[]")] options: Option<&Array>,
) -> Result<Str> {
    match (algo, options) {
        // Their running state takes longer to set up than a short text takes to hash.
        (b"xxh128", None) => digest_text(call.vm, &xxhash_rust::xxh3::xxh3_128(data).to_be_bytes(), binary),
        (b"xxh3", None) => digest_text(call.vm, &xxhash_rust::xxh3::xxh3_64(data).to_be_bytes(), binary),
        _ => digest_text(call.vm, &State::new(call, any_algorithm(call, algo)?, options)?.finish(&[data]), binary),
    }
}

#[builtin(no_side_effects)]
fn hash_hmac(
    call: &Call,
    algo: &[u8],
    data: &[u8],
    #[sensitive] key: &[u8],
    #[default(false)] binary: bool,
) -> Result<Str> {
    digest_text(call.vm, &State::keyed(cryptographic(call, algo)?, key).finish(&[data]), binary)
}

#[builtin(no_side_effects)]
fn hash_algos() -> Array {
    ALGORITHMS.iter().map(|algorithm| Value::from(algorithm.name)).collect()
}

#[builtin(no_side_effects)]
fn hash_hmac_algos() -> Array {
    ALGORITHMS.iter().filter(|algorithm| algorithm.block > 0).map(|algorithm| Value::from(algorithm.name)).collect()
}

#[builtin(no_side_effects)]
fn hash_equals(
    call: &Call,
    #[declared("string")]
    #[sensitive]
    known_string: &Value,
    #[declared("string")]
    #[sensitive]
    user_string: &Value,
) -> Result<bool> {
    let known = known_string.as_str().ok_or_else(|| call.wrong_type(1, "string", known_string))?;
    let given = user_string.as_str().ok_or_else(|| call.wrong_type(2, "string", user_string))?;
    Ok(known.ct_eq(given).into())
}

#[builtin(stays_inside)]
#[expect(clippy::too_many_arguments, reason = "PHP's signature")]
fn hash_pbkdf2(
    call: &Call,
    algo: &[u8],
    #[sensitive] password: &[u8],
    salt: &[u8],
    iterations: i64,
    #[default(0)] length: i64,
    #[default(false)] binary: bool,
    #[optional("[]")] _options: Option<&Array>,
) -> Result<Str> {
    let keyed = State::keyed(cryptographic(call, algo)?, password);
    call.require(iterations > 0, 4, POSITIVE)?;
    call.require(length >= 0, 5, NOT_NEGATIVE)?;
    let mut key = Text::with_capacity(call.vm, length as usize)?;
    for number in 1u32.. {
        let mut link = keyed.clone().finish(&[salt, &number.to_be_bytes()]);
        let mut block = link.clone();
        for _ in 1..iterations {
            link = keyed.clone().finish(&[&link]);
            block.iter_mut().zip(&link).for_each(|(byte, other)| *byte ^= other);
        }
        key.push(digest_text(call.vm, &block, binary)?)?;
        if key.string.len() >= length as usize {
            break;
        }
    }
    Ok(if length == 0 { key.string } else { Str::new(&key.string[..length as usize]) })
}

#[builtin(no_side_effects)]
fn hash_hkdf(
    call: &Call,
    algo: &[u8],
    #[sensitive] key: &[u8],
    #[default(0)] length: i64,
    #[default(b"")] info: &[u8],
    #[default(b"")] salt: &[u8],
) -> Result<Vec<u8>> {
    let algorithm = cryptographic(call, algo)?;
    call.require(!key.is_empty(), 2, NOT_EMPTY)?;
    call.require(length >= 0, 3, NOT_NEGATIVE)?;
    let extracted = State::keyed(algorithm, salt).finish(&[key]);
    let (size, keyed) = (extracted.len(), State::keyed(algorithm, &extracted));
    let length = if length == 0 { size } else { length as usize };
    call.require(length <= 255 * size, 3, &format!("must be less than or equal to {}", 255 * size))?;
    let blocks = (1..=255).scan(Vec::new(), |block, number| {
        *block = keyed.clone().finish(&[block, info, &[number]]);
        Some(block.clone())
    });
    Ok(blocks.flatten().take(length).collect())
}

/// The name of the algorithm, and the state until it is finalized.
#[derive(Clone, Default)]
struct Context(RefCell<(&'static str, Option<State>)>);

impl Native for Context {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        Some(Rc::new(self.clone()))
    }
}

/// Lends `work` the state of the context that is the first argument.
fn with_state<T>(call: &Call, context: &Object, work: impl FnOnce(&mut State) -> T) -> Result<T> {
    let result = context.native::<Context>().0.borrow_mut().1.as_mut().map(work);
    result.ok_or_else(|| call.type_error(1, "must be a valid, non-finalized HashContext"))
}

#[builtin(stays_inside, returns = "HashContext")]
fn hash_init(
    call: &Call,
    algo: &[u8],
    #[default(0)] flags: i64,
    #[default(b"")]
    #[sensitive]
    key: &[u8],
    #[optional("[]")] options: Option<&Array>,
) -> Result<Object> {
    let algorithm = any_algorithm(call, algo)?;
    let state = if flags & HASH_HMAC == 0 {
        State::new(call, algorithm, options)?
    } else {
        call.require(algorithm.block > 0, 1, "must be a cryptographic hashing algorithm if HMAC is requested")?;
        call.require(!key.is_empty(), 3, "must not be empty when HMAC is requested")?;
        State::keyed(algorithm, key)
    };
    let context = call.vm.instantiate(call.vm.builtin_class("HashContext"))?;
    context.native::<Context>().0.replace((algorithm.name, Some(state)));
    Ok(context)
}

#[builtin(stays_inside, returns = "true")]
fn hash_update(call: &Call, #[instance_of("HashContext")] context: &Object, data: &[u8]) -> Result<bool> {
    with_state(call, context, |state| state.inner.update(data)).map(|()| true)
}

#[builtin(stays_inside)]
fn hash_final(
    call: &Call,
    #[instance_of("HashContext")] context: &Object,
    #[default(false)] binary: bool,
) -> Result<Str> {
    let digest = with_state(call, context, |state| state.clone().finish(&[]))?;
    context.native::<Context>().0.borrow_mut().1 = None;
    digest_text(call.vm, &digest, binary)
}

#[builtin(stays_inside, returns = "HashContext")]
fn hash_copy(call: &Call, #[instance_of("HashContext")] context: &Object) -> Result<Object> {
    with_state(call, context, |_| ()).and_then(|()| call.vm.clone_object(context, None, None))
}

#[class(final, stays_inside)]
impl HashContext for Context {
    #[method(private)]
    fn __construct() -> Result<()> {
        Err(Throw::of_class("Exception", "Illegal call to private/final constructor"))
    }

    #[method(returns = "array")]
    fn __serialize(&self) -> Result<()> {
        let complaint = match &*self.0.borrow() {
            (_, Some(State { outer: Some(_), .. })) => "HashContext with HASH_HMAC option cannot be serialized".into(),
            (name @ ("xxh3" | "xxh128"), _) | (name, None) => {
                format!("HashContext for algorithm \"{name}\" cannot be serialized")
            }
            _ => return Err(Throw::unsupported("serializing a HashContext")),
        };
        Err(Throw::of_class("Exception", complaint))
    }

    fn __unserialize(data: &Array) -> Result<()> {
        // Libraries learn whether a class can be restored by unserializing it with no data.
        if !(0..5).all(|part| data.contains(part)) {
            return Err(Throw::of_class("Exception", "Incomplete or ill-formed serialization data"));
        }
        Err(Throw::unsupported("unserializing a HashContext"))
    }

    fn __debug_info(&self) -> Array {
        record([("algo", self.0.borrow().0.into())])
    }
}
