//! The encodings, under the names that `mbstring` gives them.

use super::ByteOrder::{Big, Little};
use super::Codec::{self, *};
use super::Encoding;

pub const UTF8: &Encoding = &ENCODINGS[0];
pub const ASCII: &Encoding = &ENCODINGS[1];
pub const LATIN1: &Encoding = &ENCODINGS[2];

const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
const KOI8_U: &str = "─│┌┐└┘├┤┬┴┼▀▄█▌▐░▒▓⌠■∙√≈≤≥\u{a0}⌡°²·÷═║╒ёє╔ії╗╘╙╚╛ґ╝╞╟╠╡ЁЄ╣ІЇ╦╧╨╩╪Ґ╬©\
    юабцдефгхийклмнопярстужвьызшэщчъЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧЪ";
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

const fn named(names: &'static str, mime_name: &'static str, codec: Codec) -> Encoding {
    Encoding { names, mime_name, codec }
}

pub static ENCODINGS: [Encoding; 63] = [
    named("UTF-8 utf8", "UTF-8", Utf8),
    named(
        "ASCII ANSI_X3.4-1968 iso-ir-6 ANSI_X3.4-1986 ISO_646.irv:1991 US-ASCII ISO646-US us IBM367 IBM-367 cp367 csASCII",
        "US-ASCII",
        Ascii,
    ),
    named("ISO-8859-1 ISO8859-1 latin1", "ISO-8859-1", Latin1),
    named("HTML-ENTITIES HTML html", "HTML-ENTITIES", HtmlEntities),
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
    named("UTF-7 utf7", "UTF-7", Utf7),
    named("EUC-JP EUC EUC_JP eucJP x-euc-jp", "EUC-JP", Wide("euc-jp")),
    named("SJIS x-sjis SHIFT-JIS", "Shift_JIS", Wide("sjis")),
    named("eucJP-win eucJP-open eucJP-ms", "EUC-JP", Wide("euc-jp")),
    named("CP932 MS932 Windows-31J MS_Kanji", "Shift_JIS", Wide("sjis")),
    named("SJIS-win SJIS-ms SJIS-open", "Shift_JIS", Wide("sjis")),
    named("CP51932 cp51932", "CP51932", Wide("euc-jp")),
    named("ISO-2022-JP", "ISO-2022-JP", Wide("iso-2022-jp")),
    named("JIS", "ISO-2022-JP", Wide("iso-2022-jp")),
    named("GB18030 gb-18030 gb-18030-2000", "GB18030", Wide("gb18030")),
    named("EUC-CN CN-GB EUC_CN eucCN x-euc-cn gb2312", "CN-GB", Wide("gbk")),
    named("CP936 CP-936 GBK", "CP936", Wide("gbk")),
    named("BIG-5 CN-BIG5 BIG-FIVE BIGFIVE", "BIG5", Wide("big5")),
    named("CP950", "BIG5", Wide("big5")),
    named("EUC-KR EUC_KR eucKR x-euc-kr", "EUC-KR", Wide("euc-kr")),
    named("UHC CP949", "UHC", Wide("euc-kr")),
    named("ISO-8859-2 ISO8859-2 latin2", "ISO-8859-2", Iso("iso-8859-2")),
    named("ISO-8859-3 ISO8859-3 latin3", "ISO-8859-3", Iso("iso-8859-3")),
    named("ISO-8859-4 ISO8859-4 latin4", "ISO-8859-4", Iso("iso-8859-4")),
    named("ISO-8859-5 ISO8859-5 cyrillic", "ISO-8859-5", Iso("iso-8859-5")),
    named("ISO-8859-6 ISO8859-6 arabic", "ISO-8859-6", Iso("iso-8859-6")),
    named("ISO-8859-7 ISO8859-7 greek", "ISO-8859-7", Iso("iso-8859-7")),
    named("ISO-8859-8 ISO8859-8 hebrew", "ISO-8859-8", Iso("iso-8859-8")),
    named("ISO-8859-9 ISO8859-9 latin5", "ISO-8859-9", Iso("iso-8859-9")),
    named("ISO-8859-10 ISO8859-10 latin6", "ISO-8859-10", Iso("iso-8859-10")),
    named("ISO-8859-13 ISO8859-13", "ISO-8859-13", Iso("iso-8859-13")),
    named("ISO-8859-14 ISO8859-14 latin8", "ISO-8859-14", Iso("iso-8859-14")),
    named("ISO-8859-15 ISO8859-15", "ISO-8859-15", Iso("iso-8859-15")),
    named("ISO-8859-16 ISO8859-16", "ISO-8859-16", Iso("iso-8859-16")),
    named("Windows-1252 cp1252", "Windows-1252", Narrow("cp1252")),
    named("Windows-1250 CP1250 CP-1250 WINDOWS-1250", "Windows-1250", Narrow("cp1250")),
    named("Windows-1251 CP1251 CP-1251 WINDOWS-1251", "Windows-1251", Narrow("cp1251")),
    named("Windows-1253 CP1253 CP-1253 WINDOWS-1253", "Windows-1253", Narrow("cp1253")),
    named("Windows-1254 CP1254 CP-1254 WINDOWS-1254", "Windows-1254", Narrow("cp1254")),
    named("Windows-1255 CP1255 CP-1255 WINDOWS-1255", "Windows-1255", Narrow("cp1255")),
    named("Windows-1256 CP1256 CP-1256 WINDOWS-1256", "Windows-1256", Narrow("cp1256")),
    named("Windows-1257 CP1257 CP-1257 WINDOWS-1257", "Windows-1257", Narrow("cp1257")),
    named("Windows-1258 CP1258 CP-1258 WINDOWS-1258", "Windows-1258", Narrow("cp1258")),
    named("Windows-874 CP874 TIS-620", "Windows-874", Narrow("windows-874")),
    named("CP866 CP-866 IBM866 IBM-866", "CP866", Narrow("cp866")),
    named("KOI8-R KOI8R", "KOI8-R", Narrow("koi8-r")),
    named("KOI8-U KOI8U", "KOI8-U", Table(KOI8_U)),
    named("MacRoman macintosh mac", "macintosh", Narrow("mac")),
    named("CP850 CP-850 IBM850 IBM-850", "CP850", Table(CP850)),
    named("CP437 IBM437", "CP437", Table(CP437)),
];
