//! AES, in the modes that libraries use.

use aes::cipher::block_padding::{NoPadding, Pkcs7};
use aes::cipher::consts::{U8, U12, U16, U32};
use aes::cipher::{BlockModeDecrypt, BlockModeEncrypt, KeyInit, KeyIvInit, StreamCipher};
use aes::{Aes128, Aes192, Aes256};
use aes_gcm::{AeadInOut, AesGcm};
use minivm_stdlib::support::call_function;

use super::noted;
use crate::prelude::*;

constants! { OPENSSL_RAW_DATA = 1, OPENSSL_ZERO_PADDING = 2, OPENSSL_DONT_ZERO_PAD_KEY = 4 }

const BLOCK: usize = 16;
const PARTIAL_BLOCK: &str = "error:1C80006B:Provider routines::wrong final block length";
const BAD_DECRYPT: &str = "error:1C800064:Provider routines::bad decrypt";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Cbc,
    Ctr,
    Ecb,
    Gcm,
}

const MODES: [(&str, Mode); 4] = [("cbc", Mode::Cbc), ("ctr", Mode::Ctr), ("ecb", Mode::Ecb), ("gcm", Mode::Gcm)];

#[derive(Clone, Copy)]
struct Cipher {
    key_len: usize,
    mode: Mode,
}

fn all() -> impl Iterator<Item = (String, Cipher)> {
    [16, 24, 32]
        .into_iter()
        .flat_map(|key_len| MODES.map(|(name, mode)| (format!("aes-{}-{name}", key_len * 8), Cipher { key_len, mode })))
}

impl Cipher {
    /// `number` is that of the argument.
    fn named(call: &Call, number: usize, given: &[u8]) -> Result<Option<Self>> {
        call.require(!given.is_empty(), number, NOT_EMPTY)?;
        let name = String::from_utf8_lossy(given).to_ascii_lowercase();
        let is_it =
            |own: &str| own == name || own.strip_suffix("-cbc").is_some_and(|short| short.replace('-', "") == name);
        if let Some((_, cipher)) = all().find(|(own, _)| is_it(own)) {
            return Ok(Some(cipher));
        } else if ["aes-", "aria", "camellia", "chacha20", "des", "sm4"].iter().any(|family| name.starts_with(family)) {
            return Err(Throw::unsupported(&format!("the cipher {name}")));
        }
        call.warning("Unknown cipher algorithm").map(|()| None)
    }

    fn iv_len(self) -> usize {
        match self.mode {
            Mode::Ecb => 0,
            Mode::Gcm => 12,
            Mode::Cbc | Mode::Ctr => BLOCK,
        }
    }
}

/// A cipher with its key and initialization vector.
struct Keyed {
    mode: Mode,
    key: Vec<u8>,
    iv: Vec<u8>,
    pads: bool,
}

macro_rules! with_aes {
    ($keyed:expr, $aes:ident => $work:expr) => {
        match $keyed.key.len() {
            16 => {
                type $aes = Aes128;
                $work
            }
            24 => {
                type $aes = Aes192;
                $work
            }
            _ => {
                type $aes = Aes256;
                $work
            }
        }
    };
}

const FITTED: &str = "the key and the vector have been fitted to the cipher";

impl Keyed {
    fn new(call: &Call, name: &[u8], key: &[u8], options: i64, iv: &[u8], encrypts: bool) -> Result<Option<Self>> {
        let Some(cipher) = Cipher::named(call, 2, name)? else { return Ok(None) };
        let (mode, given, expected) = (cipher.mode, iv.len(), cipher.iv_len());
        if mode == Mode::Gcm && given == 0 {
            return call.warning("Setting of IV length for AEAD mode failed").map(|()| None);
        } else if given == 0 && expected > 0 && encrypts {
            call.warning("Using an empty Initialization Vector (iv) is potentially insecure and not recommended")?;
        } else if mode != Mode::Gcm && (1..expected).contains(&given) {
            call.warning(format!("IV passed is only {given} bytes long, cipher expects an IV of precisely {expected} bytes, padding with \\0"))?;
        } else if mode != Mode::Gcm && given > expected {
            call.warning(format!("IV passed is {given} bytes long which is longer than the {expected} expected by selected cipher, truncating"))?;
        }
        if key.len() < cipher.key_len && options & OPENSSL_DONT_ZERO_PAD_KEY != 0 {
            return call.warning("Key length cannot be set for the cipher algorithm").map(|()| None);
        }
        let fit = |bytes: &[u8], len: usize| bytes.iter().copied().chain(std::iter::repeat(0)).take(len).collect();
        let iv = fit(iv, if mode == Mode::Gcm { given } else { expected });
        Ok(Some(Self { mode, key: fit(key, cipher.key_len), iv, pads: options & OPENSSL_ZERO_PADDING == 0 }))
    }

    fn apply_counter(&self, data: &[u8]) -> Vec<u8> {
        let mut data = data.to_vec();
        with_aes!(self, Aes => ctr::Ctr128BE::<Aes>::new_from_slices(&self.key, &self.iv).expect(FITTED).apply_keystream(&mut data));
        data
    }

    /// Encrypts in place, and gives the tag.
    fn seal(&self, data: &mut [u8], associated: &[u8]) -> Result<Vec<u8>> {
        fn with<C: AeadInOut + KeyInit>(keyed: &Keyed, data: &mut [u8], associated: &[u8]) -> Option<Vec<u8>> {
            let (cipher, nonce) = (C::new_from_slice(&keyed.key).ok()?, keyed.iv[..].try_into().ok()?);
            cipher.encrypt_inout_detached(nonce, associated, data.into()).ok().map(|tag| tag.to_vec())
        }
        let seal = with_aes!(self, Aes => match self.iv.len() {
            8 => with::<AesGcm<Aes, U8>>,
            12 => with::<AesGcm<Aes, U12>>,
            16 => with::<AesGcm<Aes, U16>>,
            _ => with::<AesGcm<Aes, U32>> as fn(&Keyed, &mut [u8], &[u8]) -> _,
        });
        seal(self, data, associated)
            .ok_or_else(|| Throw::unsupported(&format!("GCM with an initialization vector of {} bytes", self.iv.len())))
    }

    fn encrypt_blocks(&self, data: &[u8]) -> Result<Vec<u8>, &'static str> {
        fn with(mode: impl BlockModeEncrypt, data: &[u8], pads: bool) -> Vec<u8> {
            if pads { mode.encrypt_padded_vec::<Pkcs7>(data) } else { mode.encrypt_padded_vec::<NoPadding>(data) }
        }
        if !self.pads && !data.len().is_multiple_of(BLOCK) {
            return Err(PARTIAL_BLOCK);
        }
        Ok(with_aes!(self, Aes => match self.mode {
            Mode::Ecb => with(ecb::Encryptor::<Aes>::new_from_slice(&self.key).expect(FITTED), data, self.pads),
            _ => with(cbc::Encryptor::<Aes>::new_from_slices(&self.key, &self.iv).expect(FITTED), data, self.pads),
        }))
    }

    fn decrypt_blocks(&self, data: &[u8]) -> Result<Vec<u8>, &'static str> {
        fn with(mode: impl BlockModeDecrypt, data: &[u8], pads: bool) -> Option<Vec<u8>> {
            if pads {
                mode.decrypt_padded_vec::<Pkcs7>(data).ok()
            } else {
                mode.decrypt_padded_vec::<NoPadding>(data).ok()
            }
        }
        if !data.len().is_multiple_of(BLOCK) {
            return Err(PARTIAL_BLOCK);
        }
        let plain = with_aes!(self, Aes => match self.mode {
            Mode::Ecb => with(ecb::Decryptor::<Aes>::new_from_slice(&self.key).expect(FITTED), data, self.pads),
            _ => with(cbc::Decryptor::<Aes>::new_from_slices(&self.key, &self.iv).expect(FITTED), data, self.pads),
        });
        plain.ok_or(BAD_DECRYPT)
    }

    /// The crate checks only whole tags, and PHP takes short ones. Encrypting twice gives the text and then the true tag.
    fn open(&self, vm: &Vm, data: &[u8], tag: &[u8], associated: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut plain = data.to_vec();
        self.seal(&mut plain, b"")?;
        let mut expected = self.seal(&mut plain.clone(), associated)?;
        expected.truncate(tag.len().max(1));
        Ok(ops::is_truthy(&call_function(vm, "hash_equals", [expected.into(), tag.to_vec().into()])?).then_some(plain))
    }
}

#[builtin(stays_inside, returns = "string|false")]
#[expect(clippy::too_many_arguments, reason = "PHP's signature")]
fn openssl_encrypt(
    call: &Call,
    #[sensitive] data: &[u8],
    cipher_algo: &[u8],
    #[sensitive] passphrase: &[u8],
    #[default(0)] options: i64,
    #[default(b"")] iv: &[u8],
    #[default(None)] tag: Output,
    #[default(b"")] aad: &[u8],
    #[default(16)] tag_length: i64,
) -> Result<Value> {
    let Some(keyed) = Keyed::new(call, cipher_algo, passphrase, options, iv, true)? else { return Ok(Value::FALSE) };
    call.vm.reserve(2 * data.len())?;
    let (sealed, own_tag) = match keyed.mode {
        Mode::Gcm if tag.is_none() => {
            return call.warning("A tag should be provided when using AEAD mode").map(|()| Value::FALSE);
        }
        Mode::Gcm if !(1..=16).contains(&tag_length) => {
            return call.warning("Retrieving verification tag failed").map(|()| Value::FALSE);
        }
        Mode::Gcm => {
            let mut sealed = data.to_vec();
            let tag = keyed.seal(&mut sealed, aad)?[..tag_length as usize].to_vec();
            (Some(sealed), tag.into())
        }
        Mode::Ctr => (Some(keyed.apply_counter(data)), Value::NULL),
        Mode::Cbc | Mode::Ecb => (noted(call.vm, keyed.encrypt_blocks(data)), Value::NULL),
    };
    assign(call.vm, tag, own_tag)?;
    match sealed {
        Some(sealed) if options & OPENSSL_RAW_DATA == 0 => call_function(call.vm, "base64_encode", [sealed.into()]),
        sealed => Ok(sealed.map_or(Value::FALSE, Value::from)),
    }
}

#[builtin(stays_inside)]
#[expect(clippy::too_many_arguments, reason = "PHP's signature")]
fn openssl_decrypt(
    call: &Call,
    data: &Str,
    cipher_algo: &[u8],
    #[sensitive] passphrase: &[u8],
    #[default(0)] options: i64,
    #[default(b"")] iv: &[u8],
    #[default(None)] tag: Option<&[u8]>,
    #[default(b"")] aad: &[u8],
) -> Result<OrFalse<Vec<u8>>> {
    let Some(keyed) = Keyed::new(call, cipher_algo, passphrase, options, iv, false)? else { return Ok(OrFalse(None)) };
    let decoded = || {
        call_function(call.vm, "base64_decode", [data.clone().into()]).and_then(|data| ops::to_string(call.vm, &data))
    };
    let data = if options & OPENSSL_RAW_DATA == 0 { decoded()? } else { data.clone() };
    call.vm.reserve(2 * data.len())?;
    let tag = tag.unwrap_or_default();
    if keyed.mode != Mode::Gcm && !tag.is_empty() {
        call.warning("The tag is being ignored because the cipher method does not support AEAD")?;
    }
    Ok(OrFalse(match keyed.mode {
        Mode::Gcm => keyed.open(call.vm, &data, tag, aad)?,
        Mode::Ctr => Some(keyed.apply_counter(&data)),
        Mode::Cbc | Mode::Ecb => noted(call.vm, keyed.decrypt_blocks(&data)),
    }))
}

#[builtin(stays_inside)]
fn openssl_cipher_iv_length(call: &Call, cipher_algo: &[u8]) -> Result<OrFalse<i64>> {
    Ok(OrFalse(Cipher::named(call, 1, cipher_algo)?.map(|cipher| cipher.iv_len() as i64)))
}

#[builtin(stays_inside)]
fn openssl_cipher_key_length(call: &Call, cipher_algo: &[u8]) -> Result<OrFalse<i64>> {
    Ok(OrFalse(Cipher::named(call, 1, cipher_algo)?.map(|cipher| cipher.key_len as i64)))
}

#[builtin(no_side_effects)]
fn openssl_get_cipher_methods(#[default(false)] _aliases: bool) -> Array {
    all().map(|(name, _)| Value::from(name)).collect()
}
