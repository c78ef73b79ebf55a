//! `crypt` and its schemes.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};

use crate::prelude::*;
use crate::standard::string::url::cut;

constants! {
    CRYPT_SALT_LENGTH = 123, CRYPT_STD_DES = 1, CRYPT_EXT_DES = 1, CRYPT_MD5 = 1, CRYPT_BLOWFISH = 1, CRYPT_SHA256 = 1,
    CRYPT_SHA512 = 1,
}

pub const DIGITS: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::BCRYPT, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

pub fn cost_of(hash: &[u8]) -> Option<i64> {
    let [b'$', b'2', _, b'$', tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'$', ..] = hash else { return None };
    Some(i64::from(tens - b'0') * 10 + i64::from(ones - b'0'))
}

/// `setting` is a hash, or as much of one as has the variant, the cost and the salt.
pub fn bcrypt(password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    let cost = cost_of(setting).filter(|cost| (4..32).contains(cost) && b"abxy".contains(&setting[2]))?;
    let salt: [u8; 16] = DIGITS.decode(setting.get(7..29)?).ok()?.try_into().ok()?;
    // The crate wants the key with its terminator, in 1 to 72 bytes.
    let key: Vec<u8> = password.iter().copied().take_while(|&byte| byte != 0).chain([0]).take(72).collect();
    let digest = bcrypt::bcrypt(cost as u32, salt, &key);
    Some(bytes![&setting[..7], DIGITS.encode(salt), DIGITS.encode(&digest[..23])])
}

fn is_digit(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"./".contains(byte)
}

/// `setting` is what follows `$1$`.
#[expect(deprecated, reason = "stored hashes use this scheme")]
fn with_md5(password: &[u8], setting: &[u8]) -> Result<Option<String>> {
    let salt = cut(&setting[..setting.len().min(8)], b'$').0;
    let salt = str::from_utf8(salt).ok().filter(|_| salt.iter().all(is_digit));
    let salt = salt.ok_or_else(|| Throw::unsupported("crypt() with MD5 and a salt beyond [./0-9A-Za-z]"))?;
    Ok(pwhash::md5_crypt::hash_with(pwhash::HashSetup { salt: Some(salt), rounds: None }, password).ok())
}

/// `setting` is what follows `$5$` or `$6$`.
fn with_sha2(scheme: u8, password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    const DIGITS: &[u8] = b"./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let (rounds, rest) = match setting.strip_prefix(b"rounds=").map(|rest| cut(rest, b'$')) {
        Some((digits, Some(rest))) if digits.iter().all(u8::is_ascii_digit) => (Some(ops::string_to_int(digits)), rest),
        _ => (None, setting),
    };
    let params = sha_crypt::Params::new(rounds.unwrap_or(5000).try_into().ok()?).ok()?;
    let salt = cut(&rest[..rest.len().min(16)], b'$').0;
    // The digest is spelled in threes of bytes that lie a third of it apart. Each three starts so far after the last.
    let (digest, stride) = match scheme {
        b'5' => (sha_crypt::sha256_crypt(password, salt, params).to_vec(), 21),
        _ => (sha_crypt::sha512_crypt(password, salt, params).to_vec(), 22),
    };
    let (third, rounds) = (digest.len() / 3, rounds.map(|rounds| format!("rounds={rounds}$")).unwrap_or_default());
    let threes =
        (0..third).map(|group| Vec::from_iter((0..3).map(|part| (group * stride + part * third) % (3 * third))));
    let mut hash = bytes!["$", [scheme], "$", rounds, salt, "$"];
    for places in threes.chain([(3 * third..digest.len()).rev().collect()]) {
        let bits = places.iter().fold(0, |bits, &place| bits << 8 | usize::from(digest[place]));
        hash.extend((0..=places.len()).map(|digit| DIGITS[bits >> (6 * digit) & 63]));
    }
    Some(hash)
}

#[builtin]
pub fn crypt(#[sensitive] string: &[u8], salt: &[u8]) -> Result<Vec<u8>> {
    let (password, setting) = (cut(string, 0).0, cut(salt, 0).0);
    let with_des = |len: usize| {
        let own = setting.get(..len).filter(|own| own[usize::from(len > 2)..].iter().all(is_digit))?;
        pwhash::unix::crypt(password, str::from_utf8(own).ok()?).ok()
    };
    let hash = match setting {
        [b'$', b'1', b'$', rest @ ..] => with_md5(password, rest)?.map(Vec::from),
        [b'$', scheme @ (b'5' | b'6'), b'$', rest @ ..] => with_sha2(*scheme, password, rest),
        // These variants differ from `$2y$` only in how they treat such bytes.
        [b'$', b'2', b'x', b'$', ..] if !string.is_ascii() => {
            return Err(Throw::unsupported("bcrypt's $2x$ beyond ASCII"));
        }
        [b'$', b'2', b'a', b'$', ..] if string.contains(&0xff) => {
            return Err(Throw::unsupported("bcrypt's $2a$ with the byte 0xFF"));
        }
        [b'$', ..] => bcrypt(password, setting),
        [b'_', ..] => with_des(9).map(Vec::from),
        _ => with_des(2).map(Vec::from),
    };
    Ok(hash.unwrap_or_else(|| if salt.starts_with(b"*0") { b"*1" } else { b"*0" }.into()))
}
