//! The settings of `mbstring`, and the lists of encodings that its functions take.

use std::cell::{Cell, RefCell};

use super::Name;
use crate::charset::{ASCII, ENCODINGS, Encoding, UTF8, default_charset};
use crate::prelude::*;

functions! {
    mb_detect_order, mb_encoding_aliases, mb_get_info, mb_http_input, mb_http_output, mb_internal_encoding, mb_language,
    mb_list_encodings, mb_preferred_mime_name, mb_substitute_character,
}

/// A name, its abbreviation, and the encodings that `auto` tries after ASCII and UTF-8.
type Language = (&'static str, &'static str, &'static str);

const LANGUAGES: &[Language] = &[
    ("neutral", "neutral", ""),
    ("uni", "universal", ""),
    ("English", "en", ""),
    ("German", "de", ""),
    ("Japanese", "ja", "JIS EUC-JP SJIS"),
    ("Korean", "ko", "EUC-KR UHC"),
    ("Russian", "ru", "KOI8-R Windows-1251 CP866"),
    ("Simplified Chinese", "zh-cn", "EUC-CN CP936"),
    ("Traditional Chinese", "zh-tw", "BIG-5"),
    ("Turkish", "tr", "ISO-8859-9 Windows-1254"),
    ("Ukrainian", "ua", "KOI8-U"),
];

/// What is written for a character that is invalid, or that an encoding lacks.
#[derive(Clone, Copy)]
pub enum Substitute {
    Character(char),
    None,
    Long,
    Entity,
}

impl Substitute {
    pub fn of(self, character: Option<char>) -> String {
        match (self, character.map(u32::from)) {
            (Self::Character(substitute), _) => substitute.into(),
            (Self::None, _) => String::new(),
            (_, None) => "?".into(),
            (Self::Long, Some(code)) => format!("U+{code:X}"),
            (Self::Entity, Some(code)) => format!("&#x{code:X};"),
        }
    }

    fn shown(self) -> Value {
        match self {
            Self::Character(character) => i64::from(u32::from(character)).into(),
            Self::None => "none".into(),
            Self::Long => "long".into(),
            Self::Entity => "entity".into(),
        }
    }
}

/// An encoding that follows `default_charset` until a script sets it.
#[derive(Default)]
pub struct Choice(Cell<Option<&'static Encoding>>);

impl Choice {
    pub fn get(&self, vm: &Vm) -> &'static Encoding {
        self.0.get().or_else(|| Encoding::find(&default_charset(vm)?)).unwrap_or(UTF8)
    }
}

pub struct Settings {
    pub internal: Choice,
    pub output: Choice,
    pub substitute: Cell<Substitute>,
    pub detect_order: RefCell<Vec<&'static Encoding>>,
    /// How many characters conversions have replaced.
    pub replaced: Cell<usize>,
    language: Cell<&'static Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            internal: Choice::default(),
            output: Choice::default(),
            substitute: Cell::new(Substitute::Character('?')),
            detect_order: RefCell::new(vec![ASCII, UTF8]),
            replaced: Cell::new(0),
            language: Cell::new(&LANGUAGES[0]),
        }
    }
}

pub fn require_encoding(call: &Call, number: usize, name: &[u8]) -> Result<&'static Encoding> {
    Encoding::find(name)
        .ok_or_else(|| call.value_error(number, bytes!["must be a valid encoding, \"", name, "\" given"]))
}

/// Reads an array of names, or a string of them with commas between.
pub fn encoding_list(call: &Call, number: usize, list: &Value) -> Result<Vec<&'static Encoding>> {
    let names: Vec<Str> = match list.as_array() {
        Some(names) => names.values().map(|name| ops::to_string(call.vm, &name)).collect::<Result<_>>()?,
        None => (list.as_str().filter(|names| !names.is_empty()).into_iter())
            .flat_map(|names| names.split(|&byte| byte == b',').map(|name| Str::new(name.trim_ascii())))
            .collect(),
    };
    let mut encodings = Vec::new();
    for name in names {
        if name.eq_ignore_ascii_case(b"auto") {
            let others = call.vm.state::<Settings>().language.get().2.split(' ');
            encodings
                .extend([ASCII, UTF8].into_iter().chain(others.filter_map(|name| Encoding::find(name.as_bytes()))));
        } else {
            let invalid = || call.value_error(number, bytes!["contains invalid encoding \"", name, "\""]);
            encodings.push(Encoding::find(&name).ok_or_else(invalid)?);
        }
    }
    call.require(!encodings.is_empty(), number, "must specify at least one encoding").map(|()| encodings)
}

fn get_or_set(call: &Call, setting: &Choice, name: Name) -> Result<Value> {
    let Some(name) = name else { return Ok(setting.get(call.vm).name().into()) };
    setting.0.set(Some(require_encoding(call, 1, name)?));
    Ok(true.into())
}

#[builtin]
fn mb_internal_encoding(call: &Call, #[default(None)] encoding: Name) -> Result<Value> {
    get_or_set(call, &call.vm.state::<Settings>().internal, encoding)
}

#[builtin]
fn mb_http_output(call: &Call, #[default(None)] encoding: Name) -> Result<Value> {
    get_or_set(call, &call.vm.state::<Settings>().output, encoding)
}

/// On the command line there is no request whose encoding could have been detected.
#[builtin(no_side_effects)]
fn mb_http_input(call: &Call, #[default(None)] r#type: Option<&[u8]>) -> Result<Value> {
    match r#type.map(<[u8]>::to_ascii_uppercase).as_deref() {
        None | Some(b"G" | b"P" | b"C" | b"S") => Ok(false.into()),
        Some(b"I") => Ok(names(&[UTF8]).into()),
        Some(b"L") => Ok(UTF8.name().into()),
        _ => Err(call.value_error(1, r#"must be one of "G", "P", "C", "S", "I", or "L""#)),
    }
}

#[builtin]
fn mb_language(call: &Call, #[default(None)] language: Option<&[u8]>) -> Result<Value> {
    let settings = call.vm.state::<Settings>();
    let Some(name) = language else { return Ok(settings.language.get().0.into()) };
    let is_named =
        |known: &&Language| [known.0, known.1].iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()));
    let invalid = || call.value_error(1, bytes!["must be a valid language, \"", name, "\" given"]);
    settings.language.set(LANGUAGES.iter().find(is_named).ok_or_else(invalid)?);
    Ok(true.into())
}

fn names(encodings: &[&Encoding]) -> Array {
    encodings.iter().map(|encoding| Value::from(encoding.name())).collect()
}

#[builtin]
fn mb_detect_order(call: &Call, #[default(None)] encoding: Option<OneOf<{ ARRAY | STRING }>>) -> Result<Value> {
    let settings = call.vm.state::<Settings>();
    let Some(list) = encoding else { return Ok(names(&settings.detect_order.borrow()).into()) };
    settings.detect_order.replace(encoding_list(call, 1, &list)?);
    Ok(true.into())
}

#[builtin]
fn mb_substitute_character(
    call: &Call,
    #[default(None)] substitute_character: Option<OneOf<{ STRING | INT }>>,
) -> Result<Value> {
    let settings = call.vm.state::<Settings>();
    let Some(chosen) = substitute_character else { return Ok(settings.substitute.get().shown()) };
    settings.substitute.set(match chosen.as_str().map(|name| name.to_ascii_lowercase()).as_deref() {
        Some(b"none") => Substitute::None,
        Some(b"long") => Substitute::Long,
        Some(b"entity") => Substitute::Entity,
        Some(_) => return Err(call.value_error(1, r#"must be "none", "long", "entity" or a valid codepoint"#)),
        None => (chosen.as_int().and_then(|code| char::from_u32(code.try_into().ok()?)).map(Substitute::Character))
            .ok_or_else(|| call.value_error(1, "is not a valid codepoint"))?,
    });
    Ok(true.into())
}

#[builtin(no_side_effects)]
fn mb_list_encodings() -> Array {
    ENCODINGS.iter().map(|encoding| Value::from(encoding.name())).collect()
}

#[builtin(no_side_effects)]
fn mb_encoding_aliases(call: &Call, encoding: &[u8]) -> Result<Array> {
    Ok(require_encoding(call, 1, encoding)?.aliases().map(Value::from).collect())
}

#[builtin(no_side_effects)]
fn mb_preferred_mime_name(call: &Call, encoding: &[u8]) -> Result<&'static str> {
    Ok(require_encoding(call, 1, encoding)?.mime_name)
}

#[builtin]
fn mb_get_info(call: &Call, #[default(b"all")] r#type: &[u8]) -> Result<Value> {
    let settings = call.vm.state::<Settings>();
    let info = record([
        ("internal_encoding", settings.internal.get(call.vm).name().into()),
        ("http_output", settings.output.get(call.vm).name().into()),
        ("http_output_conv_mimetypes", r"^(text/|application/xhtml\+xml)".into()),
        ("mail_charset", "UTF-8".into()),
        ("mail_header_encoding", "BASE64".into()),
        ("mail_body_encoding", "BASE64".into()),
        ("illegal_chars", settings.replaced.get().into()),
        ("encoding_translation", "Off".into()),
        ("language", settings.language.get().0.into()),
        ("detect_order", names(&settings.detect_order.borrow()).into()),
        ("substitute_character", settings.substitute.get().shown()),
        ("strict_detection", "Off".into()),
    ]);
    match &*r#type.to_ascii_lowercase() {
        b"all" => Ok(info.into()),
        b"http_input" => Ok(Value::NULL),
        name => match info.get(&Str::new(name)) {
            Some(value) => Ok(value),
            None => call.warning("argument #1 ($type) must be a valid type").map(|()| false.into()),
        },
    }
}
