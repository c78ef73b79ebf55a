//! The settings of `mbstring`, and the lists of encodings that its functions take.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::detecting::Candidates;
use super::languages::Language;
use super::{Name, configuring};
use crate::prelude::*;
use crate::shared::charset::{ASCII, ENCODINGS, Encoding, UTF8};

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

/// What is in force. [`configuring`] keeps it in step with the VM's settings.
pub struct Settings {
    pub internal: Cell<&'static Encoding>,
    /// Nothing lets the output pass as it is.
    pub output: Cell<Option<&'static Encoding>>,
    /// Likewise when it is empty.
    pub input: RefCell<Vec<&'static Encoding>>,
    /// Whether the script has chosen them, after which they no longer follow `default_charset`.
    pub is_internal_chosen: Cell<bool>,
    pub is_output_chosen: Cell<bool>,
    pub substitute: Cell<Substitute>,
    pub detect_order: RefCell<Vec<&'static Encoding>>,
    /// What `mb_parse_str` last read.
    pub parsed_input: Cell<Option<&'static Encoding>>,
    /// How many characters conversions have replaced.
    pub replaced: Cell<usize>,
    /// The one that a function was last given by name, with the length of that.
    pub last_named: Cell<Option<(&'static Encoding, usize)>>,
    is_configured: Cell<bool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            internal: Cell::new(UTF8),
            output: Cell::new(Some(UTF8)),
            input: RefCell::new(vec![UTF8]),
            is_internal_chosen: Cell::new(false),
            is_output_chosen: Cell::new(false),
            substitute: Cell::new(Substitute::Character('?')),
            detect_order: RefCell::new(vec![ASCII, UTF8]),
            parsed_input: Cell::new(None),
            replaced: Cell::new(0),
            last_named: Cell::new(None),
            is_configured: Cell::new(false),
        }
    }
}

impl Settings {
    #[inline]
    pub fn of(vm: &Vm) -> Rc<Self> {
        let settings = vm.state::<Self>();
        if !settings.is_configured.replace(true) && vm.settings_version() > 0 {
            configuring::start(vm);
        }
        settings
    }

    pub fn internal(&self) -> &'static Encoding {
        self.internal.get()
    }
}

/// The encoding that argument `number` names.
pub fn known_encoding(call: &Call, number: usize, name: &[u8]) -> Result<&'static Encoding> {
    Encoding::find(name)
        .ok_or_else(|| call.value_error(number, bytes!["must be a valid encoding, \"", name, "\" given"]))
}

/// The names in a list that has commas between them.
pub fn split_list(list: &[u8]) -> Vec<Str> {
    let list = list.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(list);
    list.split(|&byte| byte == b',').filter(|_| !list.is_empty()).map(|name| Str::new(name.trim_ascii())).collect()
}

/// Fails with the name that is unknown.
pub fn encodings_named(names: Vec<Str>, language: &Language) -> Result<Vec<&'static Encoding>, Str> {
    let (mut encodings, mut has_auto) = (Vec::new(), false);
    for name in names {
        if !name.eq_ignore_ascii_case(b"auto") {
            encodings.push(Encoding::find(&name).ok_or(name)?);
        } else if !std::mem::replace(&mut has_auto, true) {
            encodings.extend(language.detect_order());
        }
    }
    Ok(encodings)
}

/// Reads an array of names, or a string of them with commas between.
pub fn encoding_list(call: &Call, number: usize, list: &Value) -> Result<Candidates> {
    let names = match list.as_array() {
        Some(names) => names.values().map(|name| ops::to_string(call.vm, &name)).collect::<Result<_>>()?,
        None => split_list(&ops::to_string(call.vm, list)?),
    };
    let encodings = encodings_named(names, Language::current(call.vm))
        .map_err(|name| call.value_error(number, bytes!["contains invalid encoding \"", name, "\""]))?;
    call.require(!encodings.is_empty(), number, "must specify at least one encoding")?;
    let is_ranked = !encodings.iter().map(|encoding| encoding.name()).eq(listed_names());
    Ok(Candidates { encodings, is_ranked })
}

#[builtin(stays_inside, returns = "string|bool")]
fn mb_internal_encoding(call: &Call, #[default(None)] encoding: Name) -> Result<Value> {
    let settings = Settings::of(call.vm);
    let Some(name) = encoding else { return Ok(settings.internal.get().name().into()) };
    settings.internal.set(known_encoding(call, 1, name)?);
    settings.is_internal_chosen.set(true);
    Ok(true.into())
}

fn output_name(settings: &Settings) -> &'static str {
    settings.output.get().map_or("pass", Encoding::name)
}

#[builtin(stays_inside, returns = "string|bool")]
fn mb_http_output(call: &Call, #[default(None)] encoding: Name) -> Result<Value> {
    let settings = Settings::of(call.vm);
    let Some(name) = encoding else { return Ok(output_name(&settings).into()) };
    settings.output.set(if name == b"pass" { None } else { Some(known_encoding(call, 1, name)?) });
    settings.is_output_chosen.set(true);
    Ok(true.into())
}

/// On the command line there is no request whose encoding could have been detected.
#[builtin(stays_inside, returns = "array|string|false")]
fn mb_http_input(call: &Call, #[default(None)] r#type: Option<&[u8]>) -> Result<Value> {
    let settings = Settings::of(call.vm);
    let mut names: Vec<_> = settings.input.borrow().iter().map(|encoding| encoding.name()).collect();
    if names.is_empty() {
        names.push("pass");
    }
    match r#type.map(<[u8]>::to_ascii_uppercase).as_deref() {
        None => Ok(settings.parsed_input.get().map_or(Value::FALSE, |encoding| encoding.name().into())),
        Some(b"G" | b"P" | b"C" | b"S") => Ok(false.into()),
        Some(b"I") => Ok(names.into_iter().map(Value::from).collect::<Array>().into()),
        Some(b"L") => Ok(names.join(",").as_str().into()),
        _ => Err(call.value_error(1, r#"must be one of "G", "P", "C", "S", "I", or "L""#)),
    }
}

#[builtin(stays_inside, returns = "string|bool")]
fn mb_language(call: &Call, #[default(None)] language: Option<&[u8]>) -> Result<Value> {
    let Some(name) = language else { return Ok(Language::current(call.vm).name().into()) };
    match crate::standard::ini::settings::change_for(call, b"mbstring.language", name)? {
        Some(_) => Ok(true.into()),
        None => Err(call.value_error(1, bytes!["must be a valid language, \"", name, "\" given"])),
    }
}

fn listed_names() -> impl Iterator<Item = &'static str> {
    ENCODINGS.iter().map(Encoding::name)
}

fn names(encodings: &[&Encoding]) -> Array {
    encodings.iter().map(|encoding| Value::from(encoding.name())).collect()
}

#[builtin(stays_inside, returns = "array|bool")]
fn mb_detect_order(call: &Call, #[default(None)] encoding: Option<OneOf<{ ARRAY | STRING }>>) -> Result<Value> {
    let settings = Settings::of(call.vm);
    let Some(list) = encoding else { return Ok(names(&settings.detect_order.borrow()).into()) };
    settings.detect_order.replace(encoding_list(call, 1, &list)?.encodings);
    Ok(true.into())
}

#[builtin(stays_inside, returns = "string|int|bool")]
fn mb_substitute_character(
    call: &Call,
    #[default(None)] substitute_character: Option<OneOf<{ STRING | INT }>>,
) -> Result<Value> {
    let settings = Settings::of(call.vm);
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
    listed_names().map(Value::from).collect()
}

#[builtin(no_side_effects)]
fn mb_encoding_aliases(call: &Call, encoding: &[u8]) -> Result<Array> {
    Ok(known_encoding(call, 1, encoding)?.aliases().map(Value::from).collect())
}

#[builtin(no_side_effects)]
fn mb_preferred_mime_name(call: &Call, encoding: &[u8]) -> Result<OrFalse<&'static str>> {
    match known_encoding(call, 1, encoding)?.mime_name {
        "" => {
            call.warning(bytes!["No MIME preferred name corresponding to \"", encoding, "\""]).map(|()| OrFalse(None))
        }
        name => Ok(OrFalse(Some(name))),
    }
}

#[builtin(stays_inside, returns = "array|string|int|false|null")]
fn mb_get_info(call: &Call, #[default(b"all")] r#type: &[u8]) -> Result<Value> {
    let settings = Settings::of(call.vm);
    let language = Language::current(call.vm);
    let switch = |name| Value::from(if call.vm.setting_is_on(name) { "On" } else { "Off" });
    let mime_types = call.vm.setting(b"mbstring.http_output_conv_mimetypes").unwrap_or_default();
    let mut info = record([
        ("internal_encoding", settings.internal.get().name().into()),
        ("http_input", settings.parsed_input.get().map_or(Value::NULL, |encoding| encoding.name().into())),
        ("http_output", output_name(&settings).into()),
        ("http_output_conv_mimetypes", mime_types.into()),
        ("mail_charset", language.mail_charset.into()),
        ("mail_header_encoding", language.header_encoding.into()),
        ("mail_body_encoding", language.body_encoding.into()),
        ("illegal_chars", settings.replaced.get().into()),
        ("encoding_translation", switch("mbstring.encoding_translation")),
        ("language", language.name().into()),
        ("detect_order", names(&settings.detect_order.borrow()).into()),
        ("substitute_character", settings.substitute.get().shown()),
        ("strict_detection", switch("mbstring.strict_detection")),
    ]);
    if settings.parsed_input.get().is_none() {
        info.remove(&Str::from("http_input"));
    }
    match &*r#type.to_ascii_lowercase() {
        b"all" => Ok(info.into()),
        b"http_input" if settings.parsed_input.get().is_none() => Ok(Value::NULL),
        name => match info.get(&Str::new(name)) {
            Some(value) => Ok(value),
            None => call.warning("argument #1 ($type) must be a valid type").map(|()| false.into()),
        },
    }
}
