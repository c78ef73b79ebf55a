//! The filters that remove or escape bytes.

use super::*;
use crate::standard::html::tags::strip_tags;
use crate::standard::html::{ENT_NOQUOTES, ENT_QUOTES, htmlentities};
use crate::standard::string::encoding::escaped_byte;
use crate::standard::string::escaping::addslashes;

pub const URL_PUNCTUATION: &[u8] = b"$-_.+!*'(),{}|\\^~[]`<>#%\";/?:@&=";

impl Filter<'_> {
    fn is_stripped(&self, byte: u8) -> bool {
        self.has(match byte {
            ..0x20 => FILTER_FLAG_STRIP_LOW,
            b'`' => FILTER_FLAG_STRIP_BACKTICK,
            0x7f.. => FILTER_FLAG_STRIP_HIGH,
            _ => 0,
        })
    }

    fn is_escaped(&self, byte: u8) -> bool {
        match (self.id, byte) {
            (FILTER_SANITIZE_ENCODED, _) => !byte.is_ascii_alphanumeric() && !b"-._".contains(&byte),
            (FILTER_SANITIZE_SPECIAL_CHARS, ..0x20 | b'\'' | b'"' | b'<' | b'>' | b'&') => true,
            (FILTER_SANITIZE_STRING, b'\'' | b'"') => !self.has(FILTER_FLAG_NO_ENCODE_QUOTES),
            (_, b'&') => self.has(FILTER_FLAG_ENCODE_AMP),
            (_, ..0x20) => self.has(FILTER_FLAG_ENCODE_LOW),
            (_, 0x7f..) => self.has(FILTER_FLAG_ENCODE_HIGH),
            _ => false,
        }
    }

    fn escape(&self, string: &[u8]) -> Result<Str> {
        let mut text = Text::with_capacity(self.call.vm, string.len())?;
        for &byte in string.iter().filter(|&&byte| !self.is_stripped(byte)) {
            match self.is_escaped(byte) {
                true if self.id == FILTER_SANITIZE_ENCODED => text.push(escaped_byte(b'%', byte))?,
                true => text.push(format!("&#{byte};"))?,
                false => text.push([byte])?,
            }
        }
        Ok(text.string)
    }

    fn is_kept(&self, byte: u8) -> bool {
        match (self.id, byte) {
            (FILTER_SANITIZE_EMAIL, _) => byte.is_ascii_alphanumeric() || b"!#$%&'*+-=?^_`{|}~@.[]".contains(&byte),
            (FILTER_SANITIZE_URL, _) => byte.is_ascii_alphanumeric() || URL_PUNCTUATION.contains(&byte),
            (FILTER_SANITIZE_NUMBER_FLOAT, b'.') => self.has(FILTER_FLAG_ALLOW_FRACTION),
            (FILTER_SANITIZE_NUMBER_FLOAT, b',') => self.has(FILTER_FLAG_ALLOW_THOUSAND),
            (FILTER_SANITIZE_NUMBER_FLOAT, b'e' | b'E') => self.has(FILTER_FLAG_ALLOW_SCIENTIFIC),
            _ => matches!(byte, b'0'..=b'9' | b'+' | b'-'),
        }
    }

    pub fn sanitize(&self, text: &Str) -> Result<Value> {
        let may_be_null = self.has(FILTER_FLAG_EMPTY_STRING_NULL);
        Ok(match self.id {
            FILTER_SANITIZE_EMAIL..=FILTER_SANITIZE_NUMBER_FLOAT => {
                text.iter().copied().filter(|&byte| self.is_kept(byte)).collect::<Vec<_>>()[..].into()
            }
            FILTER_SANITIZE_ADD_SLASHES => addslashes(self.call.vm, text)?.into(),
            FILTER_SANITIZE_FULL_SPECIAL_CHARS => {
                let quotes = if self.has(FILTER_FLAG_NO_ENCODE_QUOTES) { ENT_NOQUOTES } else { ENT_QUOTES };
                htmlentities(self.call, text, quotes, None, false)?.into()
            }
            FILTER_SANITIZE_STRING => {
                // Here a bracket opens a tag even before a space.
                let escaped = self.escape(text)?;
                let opened = escaped.split(|&byte| byte == b'<').map(|piece| match piece {
                    [first, ..] if ops::is_space(*first) && !std::ptr::eq(first, &escaped[0]) => bytes!["_", piece],
                    _ => piece.to_vec(),
                });
                let stripped = strip_tags(self.call, &opened.collect::<Vec<_>>().join(&b'<'), None)?;
                if stripped.is_empty() && may_be_null { Value::NULL } else { stripped[..].into() }
            }
            FILTER_UNSAFE_RAW if text.is_empty() && may_be_null => Value::NULL,
            _ => self.escape(text)?.into(),
        })
    }
}
