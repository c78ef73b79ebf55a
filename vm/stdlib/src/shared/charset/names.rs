//! The encodings, under the names that `mbstring` and `iconv` give them.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::ByteOrder::{Big, Little};
use super::Codec::{self, *};
use super::iso2022::Variant::*;
use super::transfer::Transfer::*;
use super::utf7::Dialect;
use super::{Encoding, Library};

pub static UTF8: &Encoding = &ENCODINGS[18];
pub static ASCII: &Encoding = &ENCODINGS[21];
pub static LATIN1: &Encoding = &ENCODINGS[45];
pub static HTML_MAC_ROMAN: Encoding = Encoding::new(Library::Html, "MacRoman", Table);

impl Encoding {
    const fn new(library: Library, names: &'static str, codec: Codec) -> Self {
        let mut name_length = 0;
        while name_length < names.len() && names.as_bytes()[name_length] != b' ' {
            name_length += 1;
        }
        Self { library, names, name_length, mime_name: "", codec, table: OnceLock::new() }
    }
}

const fn named(names: &'static str, mime_name: &'static str, codec: Codec) -> Encoding {
    let mut encoding = Encoding::new(Library::Mbstring, names, codec);
    encoding.mime_name = mime_name;
    encoding
}

/// Those of `mbstring`, in its order.
pub static ENCODINGS: [Encoding; 79] = [
    named("BASE64", "BASE64", Transfer(Base64)),
    named("UUENCODE", "x-uuencode", Transfer(Uuencode)),
    named("HTML-ENTITIES HTML html", "HTML-ENTITIES", HtmlEntities),
    named("Quoted-Printable qprint", "Quoted-Printable", Transfer(QuotedPrintable)),
    named("7bit", "7bit", Ascii),
    named("8bit binary", "8bit", Latin1),
    named("UCS-4 ISO-10646-UCS-4 UCS4", "UCS-4", Units { width: 4, has_pairs: false, order: None }),
    named("UCS-4BE byte4be", "UCS-4BE", Units { width: 4, has_pairs: false, order: Some(Big) }),
    named("UCS-4LE byte4le", "UCS-4LE", Units { width: 4, has_pairs: false, order: Some(Little) }),
    named("UCS-2 ISO-10646-UCS-2 UCS2 UNICODE", "UCS-2", Units { width: 2, has_pairs: false, order: None }),
    named("UCS-2BE byte2be", "UCS-2BE", Units { width: 2, has_pairs: false, order: Some(Big) }),
    named("UCS-2LE byte2le", "UCS-2LE", Units { width: 2, has_pairs: false, order: Some(Little) }),
    named("UTF-32 utf32", "UTF-32", Units { width: 4, has_pairs: false, order: None }),
    named("UTF-32BE", "UTF-32BE", Units { width: 4, has_pairs: false, order: Some(Big) }),
    named("UTF-32LE", "UTF-32LE", Units { width: 4, has_pairs: false, order: Some(Little) }),
    named("UTF-16 utf16", "UTF-16", Units { width: 2, has_pairs: true, order: None }),
    named("UTF-16BE", "UTF-16BE", Units { width: 2, has_pairs: true, order: Some(Big) }),
    named("UTF-16LE", "UTF-16LE", Units { width: 2, has_pairs: true, order: Some(Little) }),
    named("UTF-8 utf8", "UTF-8", Utf8),
    named("UTF-7 utf7", "UTF-7", Utf7(Dialect::Mbstring)),
    named("UTF7-IMAP mUTF-7", "", Utf7(Dialect::Imap)),
    named(
        "ASCII ANSI_X3.4-1968 iso-ir-6 ANSI_X3.4-1986 ISO_646.irv:1991 US-ASCII ISO646-US us IBM367 IBM-367 cp367 csASCII",
        "US-ASCII",
        Ascii,
    ),
    named("EUC-JP EUC EUC_JP eucJP x-euc-jp", "EUC-JP", Table),
    named("SJIS x-sjis SHIFT-JIS", "Shift_JIS", Table),
    named("eucJP-win eucJP-open eucJP-ms", "EUC-JP", Table),
    named("EUC-JP-2004 EUC_JP-2004", "EUC-JP", Table),
    named("SJIS-Mobile#DOCOMO SJIS-DOCOMO shift_jis-imode x-sjis-emoji-docomo", "Shift_JIS", Table),
    named("SJIS-Mobile#KDDI SJIS-KDDI shift_jis-kddi x-sjis-emoji-kddi", "Shift_JIS", Table),
    named("SJIS-Mobile#SOFTBANK SJIS-SOFTBANK shift_jis-softbank x-sjis-emoji-softbank", "Shift_JIS", Table),
    named("SJIS-mac MacJapanese x-Mac-Japanese", "Shift_JIS", Table),
    named("SJIS-2004 SJIS2004 Shift_JIS-2004", "Shift_JIS", Table),
    named("UTF-8-Mobile#DOCOMO UTF-8-DOCOMO UTF8-DOCOMO", "UTF-8", Utf8WithEmoji),
    named("UTF-8-Mobile#KDDI-A", "UTF-8", Utf8WithEmoji),
    named("UTF-8-Mobile#KDDI-B UTF-8-Mobile#KDDI UTF-8-KDDI UTF8-KDDI", "UTF-8", Utf8WithEmoji),
    named("UTF-8-Mobile#SOFTBANK UTF-8-SOFTBANK UTF8-SOFTBANK", "UTF-8", Utf8WithEmoji),
    named("CP932 MS932 Windows-31J MS_Kanji", "Shift_JIS", Table),
    named("SJIS-win SJIS-ms SJIS-open", "Shift_JIS", Table),
    named("CP51932 cp51932", "CP51932", Table),
    named("JIS", "ISO-2022-JP", Iso2022(Japanese)),
    named("ISO-2022-JP", "ISO-2022-JP", Iso2022(Japanese)),
    named("ISO-2022-JP-MS ISO2022JPMS", "ISO-2022-JP", Iso2022(Japanese)),
    named("GB18030 gb-18030 gb-18030-2000", "GB18030", Table),
    named("GB18030-2022", "GB18030-2022", Table),
    named("Windows-1252 cp1252", "Windows-1252", Table),
    named("Windows-1254 CP1254 CP-1254 WINDOWS-1254", "Windows-1254", Table),
    named("ISO-8859-1 ISO8859-1 latin1", "ISO-8859-1", Latin1),
    named("ISO-8859-2 ISO8859-2 latin2", "ISO-8859-2", Table),
    named("ISO-8859-3 ISO8859-3 latin3", "ISO-8859-3", Table),
    named("ISO-8859-4 ISO8859-4 latin4", "ISO-8859-4", Table),
    named("ISO-8859-5 ISO8859-5 cyrillic", "ISO-8859-5", Table),
    named("ISO-8859-6 ISO8859-6 arabic", "ISO-8859-6", Table),
    named("ISO-8859-7 ISO8859-7 greek", "ISO-8859-7", Table),
    named("ISO-8859-8 ISO8859-8 hebrew", "ISO-8859-8", Table),
    named("ISO-8859-9 ISO8859-9 latin5", "ISO-8859-9", Table),
    named("ISO-8859-10 ISO8859-10 latin6", "ISO-8859-10", Table),
    named("ISO-8859-13 ISO8859-13", "ISO-8859-13", Table),
    named("ISO-8859-14 ISO8859-14 latin8", "ISO-8859-14", Table),
    named("ISO-8859-15 ISO8859-15", "ISO-8859-15", Table),
    named("ISO-8859-16 ISO8859-16", "ISO-8859-16", Table),
    named("EUC-CN CN-GB EUC_CN eucCN x-euc-cn gb2312", "CN-GB", Table),
    named("CP936 CP-936 GBK", "CP936", Table),
    named("HZ", "HZ-GB-2312", Iso2022(Hz)),
    named("EUC-TW EUC_TW eucTW x-euc-tw", "EUC-TW", Table),
    named("BIG-5 CN-BIG5 BIG-FIVE BIGFIVE", "BIG5", Table),
    named("CP950", "BIG5", Table),
    named("EUC-KR EUC_KR eucKR x-euc-kr", "EUC-KR", Table),
    named("UHC CP949", "UHC", Table),
    named("ISO-2022-KR", "ISO-2022-KR", Iso2022(Korean)),
    named("Windows-1251 CP1251 CP-1251 WINDOWS-1251", "Windows-1251", Table),
    named("CP866 CP-866 IBM866 IBM-866", "CP866", Table),
    named("KOI8-R KOI8R", "KOI8-R", Table),
    named("KOI8-U KOI8U", "KOI8-U", Table),
    named("ArmSCII-8 ArmSCII8 ARMSCII-8 ARMSCII8", "ArmSCII-8", Table),
    named("CP850 CP-850 IBM850 IBM-850", "CP850", Table),
    named("ISO-2022-JP-2004", "ISO-2022-JP-2004", Iso2022(Japanese)),
    named("ISO-2022-JP-MOBILE#KDDI ISO-2022-JP-KDDI", "ISO-2022-JP", Iso2022(Japanese)),
    named("CP50220 cp50220raw cp50220-raw JIS-ms", "ISO-2022-JP", Iso2022(Japanese)),
    named("CP50221", "ISO-2022-JP", Iso2022(Japanese)),
    named("CP50222", "ISO-2022-JP", Iso2022(ShiftedKana)),
];

/// Those of `iconv`. It has the same Unicode forms, and tables of its own.
static ICONV_ENCODINGS: LazyLock<Vec<Encoding>> = LazyLock::new(|| {
    let encoding = |names: &'static str| {
        let namesake = names.split(' ').find_map(|name| Encoding::find(name.as_bytes()));
        let codec = match namesake.map(|namesake| namesake.codec) {
            Some(codec @ (Utf8 | Ascii | Latin1 | Units { .. })) => codec,
            Some(Utf7(_)) => Utf7(Dialect::Iconv),
            _ if names.starts_with("ISO-2022-JP") => Iso2022(Japanese),
            _ => Table,
        };
        Encoding::new(Library::Iconv, names, codec)
    };
    include_str!("data/iconv_names.txt").lines().map(encoding).collect()
});

/// By name, in capitals.
type Index = FxHashMap<Vec<u8>, &'static Encoding>;

fn index(encodings: &'static [Encoding]) -> Index {
    let own = encodings.iter().map(|encoding| (encoding.name(), encoding));
    let mime = encodings.iter().map(|encoding| (encoding.mime_name, encoding));
    let aliases = encodings.iter().flat_map(|encoding| encoding.aliases().map(move |alias| (alias, encoding)));
    let mut index = Index::default();
    for (name, encoding) in own.chain(mime).chain(aliases).filter(|(name, _)| !name.is_empty()) {
        index.entry(name.to_ascii_uppercase().into_bytes()).or_insert(encoding);
    }
    index
}

fn look_up(index: &LazyLock<Index>, name: &[u8]) -> Option<&'static Encoding> {
    if name == b"UTF-8" {
        return Some(UTF8);
    }
    let mut room = [0; 64];
    let capitals = room.get_mut(..name.len())?;
    capitals.iter_mut().zip(name).for_each(|(capital, byte)| *capital = byte.to_ascii_uppercase());
    index.get(&*capitals).copied()
}

impl Encoding {
    /// The one that `mbstring` knows by this name.
    pub fn find(name: &[u8]) -> Option<&'static Self> {
        static INDEX: LazyLock<Index> = LazyLock::new(|| index(&ENCODINGS));
        look_up(&INDEX, name)
    }

    /// The same for `iconv`. The names of `mbstring` count too, since glibc's `iconv` knows most of them.
    pub fn find_for_iconv(name: &[u8]) -> Option<&'static Self> {
        static INDEX: LazyLock<Index> = LazyLock::new(|| index(&ICONV_ENCODINGS));
        look_up(&INDEX, name).or_else(|| Self::find(name).filter(|found| found.is_text()))
    }
}
