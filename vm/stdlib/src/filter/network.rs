//! Whether text is a well-formed domain, URL, mail address, IP address or MAC address.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::sanitizing::URL_PUNCTUATION;
use super::*;
use crate::standard::string::encoding::hex_pair;
use crate::standard::string::url::split_url;

fn parsed<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

fn bracketed(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"[")?.strip_suffix(b"]")
}

fn is_host_label(label: &[u8]) -> bool {
    label.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && !label.starts_with(b"-")
        && !label.ends_with(b"-")
}

pub fn is_domain(text: &[u8], is_host: bool) -> bool {
    let name = text.strip_suffix(b".").unwrap_or(text);
    let is_label = |label: &[u8]| (1..64).contains(&label.len()) && (!is_host || is_host_label(label));
    (text.is_empty() && !is_host) || (name.len() <= 253 && name.split(|&byte| byte == b'.').all(is_label))
}

pub fn is_url(text: &[u8], flags: i64) -> bool {
    let is_clean = text.iter().all(|byte| byte.is_ascii_alphanumeric() || URL_PUNCTUATION.contains(byte));
    let Some([Some(scheme), host, _, user, password, path, query, _]) = split_url(text).filter(|_| is_clean) else {
        return false;
    };
    let is_credential = |part: &[u8]| {
        part.iter().enumerate().all(|(at, &byte)| match byte {
            b'%' => hex_pair(&part[at + 1..]).is_some(),
            _ => byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:".contains(&byte),
        })
    };
    let is_web = scheme.eq_ignore_ascii_case(b"http") || scheme.eq_ignore_ascii_case(b"https");
    let has_good_host = match host {
        Some(host) => !is_web || is_domain(host, true) || bracketed(host).and_then(parsed::<Ipv6Addr>).is_some(),
        None => matches!(scheme, b"mailto" | b"news" | b"file"),
    };
    has_good_host
        && [user, password].into_iter().flatten().all(is_credential)
        && (path.is_some() || flags & FILTER_FLAG_PATH_REQUIRED == 0)
        && (query.is_some() || flags & FILTER_FLAG_QUERY_REQUIRED == 0)
}

/// Atoms and quoted strings, with dots between.
fn is_local_part(text: &str, allows_unicode: bool) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() && (allows_unicode || letter.is_ascii());
    let mut rest = text;
    loop {
        let after = match rest.strip_prefix('"') {
            Some(quoted) => {
                let mut letters = quoted.chars();
                loop {
                    match letters.next() {
                        Some('"') => break letters.as_str(),
                        Some('\\') if letters.next().is_some_and(|escaped| escaped.is_ascii()) => {}
                        Some(letter) if is_plain(letter) || (letter.is_ascii() && !"\0\t\n\r \\".contains(letter)) => {}
                        _ => return false,
                    }
                }
            }
            None => rest.trim_start_matches(|letter| is_plain(letter) || "!#$%&'*+-/=?^_`{|}~".contains(letter)),
        };
        match after.strip_prefix('.') {
            Some(next) if after.len() < rest.len() => rest = next,
            _ => return after.is_empty() && !rest.is_empty(),
        }
    }
}

pub fn is_email(text: &[u8], allows_unicode: bool) -> bool {
    let Some((local, domain)) = str::from_utf8(text).ok().and_then(|text| text.rsplit_once('@')) else { return false };
    let is_place = match bracketed(domain.as_bytes()) {
        Some([b'I' | b'i', b'P' | b'p', b'V' | b'v', b'6', b':', address @ ..]) => {
            parsed::<Ipv6Addr>(address).is_some()
        }
        Some(address) => parsed::<Ipv4Addr>(address).is_some(),
        None => {
            let top_level = domain.rsplit_once('.').map_or("", |(_, last)| last);
            top_level.starts_with(|first: char| first.is_ascii_alphabetic()) && is_domain(domain.as_bytes(), true)
        }
    };
    is_place && local.chars().count() <= 64 && text.len() <= 254 && is_local_part(local, allows_unicode)
}

/// The blocks that are not global, each with the flag that refuses it besides.
const SPECIAL_BLOCKS: [(&str, u32, i64); 21] = [
    ("0.0.0.0", 8, FILTER_FLAG_NO_RES_RANGE),
    ("10.0.0.0", 8, FILTER_FLAG_NO_PRIV_RANGE),
    ("100.64.0.0", 10, 0),
    ("127.0.0.0", 8, FILTER_FLAG_NO_RES_RANGE),
    ("169.254.0.0", 16, FILTER_FLAG_NO_RES_RANGE),
    ("172.16.0.0", 12, FILTER_FLAG_NO_PRIV_RANGE),
    ("192.0.0.0", 24, 0),
    ("192.0.2.0", 24, 0),
    ("192.168.0.0", 16, FILTER_FLAG_NO_PRIV_RANGE),
    ("198.18.0.0", 15, 0),
    ("198.51.100.0", 24, 0),
    ("203.0.113.0", 24, 0),
    ("240.0.0.0", 4, FILTER_FLAG_NO_RES_RANGE),
    ("::", 127, FILTER_FLAG_NO_RES_RANGE),
    ("::ffff:0:0", 96, FILTER_FLAG_NO_RES_RANGE),
    ("100::", 64, 0),
    ("2001::", 23, 0),
    ("2001:db8::", 32, 0),
    ("2002::", 16, 0),
    ("fc00::", 7, FILTER_FLAG_NO_PRIV_RANGE),
    ("fe80::", 10, FILTER_FLAG_NO_RES_RANGE),
];

pub fn is_address(text: &[u8], flags: i64) -> bool {
    let Some(address) = parsed::<IpAddr>(text) else { return false };
    let is_refused = |&(block, prefix, flag): &(&str, u32, i64)| {
        flags & (flag | FILTER_FLAG_GLOBAL_RANGE) != 0
            && match (address, block.parse()) {
                (IpAddr::V4(own), Ok(IpAddr::V4(block))) => (own.to_bits() ^ block.to_bits()).leading_zeros() >= prefix,
                (IpAddr::V6(own), Ok(IpAddr::V6(block))) => (own.to_bits() ^ block.to_bits()).leading_zeros() >= prefix,
                _ => false,
            }
    };
    let other_family = if address.is_ipv4() { FILTER_FLAG_IPV6 } else { FILTER_FLAG_IPV4 };
    flags & (FILTER_FLAG_IPV4 | FILTER_FLAG_IPV6) != other_family && !SPECIAL_BLOCKS.iter().any(is_refused)
}

pub fn is_hardware_address(text: &[u8], wanted_separator: Option<u8>) -> bool {
    let (separator, width) = match *text {
        [_, _, _, _, b'.', ..] if text.len() == 14 => (b'.', 4),
        [_, _, separator @ (b'-' | b':'), ..] if text.len() == 17 => (separator, 2),
        _ => return false,
    };
    let is_group = |group: &[u8]| group.len() == width && group.iter().all(u8::is_ascii_hexdigit);
    wanted_separator.is_none_or(|wanted| wanted == separator) && text.split(|&byte| byte == separator).all(is_group)
}
