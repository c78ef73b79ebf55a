//! The languages of `mb_language`, which decide what `auto` means and how mail is encoded.

use crate::prelude::*;
use crate::shared::charset::Encoding;

pub struct Language {
    /// Its name, and then its other names.
    names: &'static [&'static str],
    detect_order: &'static str,
    pub mail_charset: &'static str,
    pub header_encoding: &'static str,
    pub body_encoding: &'static str,
}

const fn language(names: &'static [&'static str], detect_order: &'static str, mail: [&'static str; 3]) -> Language {
    Language { names, detect_order, mail_charset: mail[0], header_encoding: mail[1], body_encoding: mail[2] }
}

const QUOTED: &str = "Quoted-Printable";

static LANGUAGES: [Language; 12] = [
    language(&["neutral"], "ASCII UTF-8", ["UTF-8", "BASE64", "BASE64"]),
    language(&["uni", "universal"], "ASCII UTF-8", ["UTF-8", "BASE64", "BASE64"]),
    language(&["Armenian", "hy"], "ASCII UTF-8 ArmSCII-8", ["ArmSCII-8", QUOTED, "8bit"]),
    language(&["English", "en"], "ASCII UTF-8", ["ISO-8859-1", QUOTED, "8bit"]),
    language(&["German", "de", "Deutsch"], "ASCII UTF-8", ["ISO-8859-15", QUOTED, "8bit"]),
    language(&["Japanese", "ja"], "ASCII JIS UTF-8 EUC-JP SJIS", ["ISO-2022-JP", "BASE64", "7bit"]),
    language(&["Korean", "ko"], "ASCII UTF-8 EUC-KR UHC", ["ISO-2022-KR", "BASE64", "7bit"]),
    language(&["Russian", "ru"], "ASCII UTF-8 KOI8-R Windows-1251 CP866", ["KOI8-R", QUOTED, "8bit"]),
    language(&["Simplified Chinese", "zh-cn"], "ASCII UTF-8 EUC-CN CP936", ["HZ", "BASE64", "7bit"]),
    language(&["Traditional Chinese", "zh-tw"], "ASCII UTF-8 EUC-TW BIG-5", ["BIG-5", "BASE64", "8bit"]),
    language(&["Turkish", "tr"], "ASCII UTF-8 Windows-1254 ISO-8859-9", ["ISO-8859-9", QUOTED, "8bit"]),
    language(&["Ukrainian", "ua"], "ASCII UTF-8 KOI8-U", ["KOI8-U", QUOTED, "8bit"]),
];

impl Language {
    pub fn find(name: &[u8]) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.names.iter().any(|own| name.eq_ignore_ascii_case(own.as_bytes())))
    }

    pub fn find_or_neutral(name: Option<Str>) -> &'static Self {
        name.and_then(|name| Self::find(&name)).unwrap_or(&LANGUAGES[0])
    }

    pub fn current(vm: &Vm) -> &'static Self {
        Self::find_or_neutral(vm.setting(b"mbstring.language"))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn detect_order(&self) -> impl Iterator<Item = &'static Encoding> {
        self.detect_order.split(' ').filter_map(|name| Encoding::find(name.as_bytes()))
    }
}
