//! `filter_var` and its family: choosing a filter, and applying it to values and arrays.

extension!(filter, FILTER_MEMBERS, Extension { name: "filter" });

mod network;
mod sanitizing;
mod validating;

use crate::prelude::*;
use crate::standard::dump::Ancestors;

register!(Settings(&[
    // Scripts read and set these, but they change nothing at the command line.
    Setting::unset("filter.default_flags").per_directory(),
    // minivm has only the default of these.
    Setting::new("filter.default", "unsafe_raw").per_directory(),
]));

constants! {
    INPUT_POST = 0, INPUT_GET = 1, INPUT_COOKIE = 2, INPUT_ENV = 4, INPUT_SERVER = 5, FILTER_FLAG_NONE = 0,
    FILTER_REQUIRE_SCALAR = 1 << 25, FILTER_REQUIRE_ARRAY = 1 << 24, FILTER_FORCE_ARRAY = 1 << 26,
    FILTER_NULL_ON_FAILURE = 1 << 27, FILTER_THROW_ON_FAILURE = 1 << 28, FILTER_VALIDATE_INT = 257,
    FILTER_VALIDATE_BOOLEAN = 258, FILTER_VALIDATE_BOOL = 258, FILTER_VALIDATE_FLOAT = 259,
    FILTER_VALIDATE_REGEXP = 272, FILTER_VALIDATE_DOMAIN = 277, FILTER_VALIDATE_URL = 273, FILTER_VALIDATE_EMAIL = 274,
    FILTER_VALIDATE_IP = 275, FILTER_VALIDATE_MAC = 276, FILTER_DEFAULT = 516, FILTER_UNSAFE_RAW = 516,
    #[deprecated = "8.1, use htmlspecialchars() instead"] FILTER_SANITIZE_STRING = 513,
    #[deprecated = "8.1, use htmlspecialchars() instead"] FILTER_SANITIZE_STRIPPED = 513,
    FILTER_SANITIZE_ENCODED = 514, FILTER_SANITIZE_SPECIAL_CHARS = 515, FILTER_SANITIZE_FULL_SPECIAL_CHARS = 522,
    FILTER_SANITIZE_EMAIL = 517, FILTER_SANITIZE_URL = 518, FILTER_SANITIZE_NUMBER_INT = 519,
    FILTER_SANITIZE_NUMBER_FLOAT = 520, FILTER_SANITIZE_ADD_SLASHES = 523, FILTER_CALLBACK = 1024,
    FILTER_FLAG_ALLOW_OCTAL = 1, FILTER_FLAG_ALLOW_HEX = 2, FILTER_FLAG_STRIP_LOW = 4, FILTER_FLAG_STRIP_HIGH = 8,
    FILTER_FLAG_STRIP_BACKTICK = 512, FILTER_FLAG_ENCODE_LOW = 16, FILTER_FLAG_ENCODE_HIGH = 32,
    FILTER_FLAG_ENCODE_AMP = 64, FILTER_FLAG_NO_ENCODE_QUOTES = 128, FILTER_FLAG_EMPTY_STRING_NULL = 256,
    FILTER_FLAG_ALLOW_FRACTION = 1 << 12, FILTER_FLAG_ALLOW_THOUSAND = 1 << 13, FILTER_FLAG_ALLOW_SCIENTIFIC = 1 << 14,
    FILTER_FLAG_PATH_REQUIRED = 1 << 18, FILTER_FLAG_QUERY_REQUIRED = 1 << 19, FILTER_FLAG_IPV4 = 1 << 20,
    FILTER_FLAG_IPV6 = 1 << 21, FILTER_FLAG_NO_RES_RANGE = 1 << 22, FILTER_FLAG_NO_PRIV_RANGE = 1 << 23,
    FILTER_FLAG_GLOBAL_RANGE = 1 << 29, FILTER_FLAG_HOSTNAME = 1 << 20, FILTER_FLAG_EMAIL_UNICODE = 1 << 20,
}

const FAILED: &str = "Filter\\FilterFailedException";

const FILTERS: [(&str, i64); 21] = [
    ("int", FILTER_VALIDATE_INT),
    ("boolean", FILTER_VALIDATE_BOOL),
    ("float", FILTER_VALIDATE_FLOAT),
    ("validate_regexp", FILTER_VALIDATE_REGEXP),
    ("validate_domain", FILTER_VALIDATE_DOMAIN),
    ("validate_url", FILTER_VALIDATE_URL),
    ("validate_email", FILTER_VALIDATE_EMAIL),
    ("validate_ip", FILTER_VALIDATE_IP),
    ("validate_mac", FILTER_VALIDATE_MAC),
    ("string", FILTER_SANITIZE_STRING),
    ("stripped", FILTER_SANITIZE_STRIPPED),
    ("encoded", FILTER_SANITIZE_ENCODED),
    ("special_chars", FILTER_SANITIZE_SPECIAL_CHARS),
    ("full_special_chars", FILTER_SANITIZE_FULL_SPECIAL_CHARS),
    ("unsafe_raw", FILTER_UNSAFE_RAW),
    ("email", FILTER_SANITIZE_EMAIL),
    ("url", FILTER_SANITIZE_URL),
    ("number_int", FILTER_SANITIZE_NUMBER_INT),
    ("number_float", FILTER_SANITIZE_NUMBER_FLOAT),
    ("add_slashes", FILTER_SANITIZE_ADD_SLASHES),
    ("callback", FILTER_CALLBACK),
];

type Options<'a> = Option<OneOf<'a, { ARRAY | INT }>>;

fn name_of(id: i64) -> Option<&'static str> {
    FILTERS.iter().find(|known| known.1 == id).map(|known| known.0)
}

/// Warns if there is no such filter.
fn exists(call: &Call, id: i64) -> Result<bool> {
    if name_of(id).is_some() { Ok(true) } else { call.warning(format!("Unknown filter with ID {id}")).map(|()| false) }
}

struct Filter<'a> {
    call: &'a Call<'a>,
    id: i64,
    flags: i64,
    /// An array, or for `FILTER_CALLBACK` the callback.
    options: Value,
}

impl<'a> Filter<'a> {
    /// `settings`, which are argument `number`, are flags or an array with any of `filter`, `flags` and `options`.
    fn new(call: &'a Call<'a>, id: i64, settings: Option<&Value>, number: usize) -> Result<Self> {
        let entry = |name| settings?.as_array()?.get(&Str::from(name));
        let integer = |name, default| entry(name).map_or(Ok(default), |value| ops::to_int(call.vm, &value));
        let (id, mut flags) =
            (integer("filter", id)?, integer("flags", settings.and_then(Value::as_int).unwrap_or(0))?);
        let options = entry("options").unwrap_or(Value::NULL);
        if id == FILTER_CALLBACK && entry("flags").is_none() && !options.is_null() {
            flags = 0;
        } else if flags & (FILTER_REQUIRE_ARRAY | FILTER_FORCE_ARRAY) == 0 {
            flags |= FILTER_REQUIRE_SCALAR;
        }
        let filter = Self { call, id, flags, options };
        let is_torn = filter.has(FILTER_NULL_ON_FAILURE) && filter.has(FILTER_THROW_ON_FAILURE);
        call.require(!is_torn, number, "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE")?;
        Ok(filter)
    }

    fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    fn option(&self, name: &str) -> Option<Value> {
        self.options.as_array()?.get(&Str::from(name))
    }

    fn text_option(&self, name: &str) -> Option<Str> {
        self.option(name)?.into_str().ok()
    }

    fn bad_option(&self, name: &str, complaint: &str) -> Throw {
        Throw::value_error(format!("{}(): \"{name}\" option {complaint}", self.call.builtin.name))
    }

    fn fail(&self, reason: impl AsRef<[u8]>) -> Result<Value> {
        match self.has(FILTER_THROW_ON_FAILURE) {
            true => Err(Throw::of_class(FAILED, bytes!["filter validation failed: ", reason])),
            false => Ok(if self.has(FILTER_NULL_ON_FAILURE) { Value::NULL } else { Value::FALSE }),
        }
    }

    fn apply(&self, value: &Value) -> Result<Value> {
        match value.as_array() {
            Some(_) if self.has(FILTER_REQUIRE_SCALAR) => self.fail("not a scalar value (got an array)"),
            Some(array) => self.apply_to_all(array, &mut Ancestors::default()),
            None if self.has(FILTER_REQUIRE_ARRAY) => {
                self.fail(format!("not an array (got {})", ops::type_name(value)))
            }
            None if self.has(FILTER_FORCE_ARRAY) => Ok(Array::from_iter([self.apply_to_scalar(value)?]).into()),
            None => self.apply_to_scalar(value),
        }
    }

    fn apply_to_all(&self, array: &Array, ancestors: &mut Ancestors) -> Result<Value> {
        if !ancestors.enter(self.call.vm, array)? {
            return Ok(array.clone().into());
        }
        let filtered = array.iter_raw().map(|(key, stored)| {
            let value = stored.dereferenced();
            let result = value
                .as_array()
                .map_or_else(|| self.apply_to_scalar(&value), |inner| self.apply_to_all(inner, ancestors))?;
            // As in PHP, the variable changes too.
            let Some(variable) = stored.as_reference() else { return Ok((key, result)) };
            self.call.vm.assign_reference(variable, result).map(|_| (key, stored.clone()))
        });
        let filtered = filtered.collect::<Result<Array>>()?;
        ancestors.leave(array);
        Ok(filtered.into())
    }

    fn apply_to_scalar(&self, value: &Value) -> Result<Value> {
        let result = match value.as_object().map(Object::class) {
            Some(class) if class.magic.to_string.is_none() => {
                self.fail(bytes!["object of type ", class.display_name(), " has no __toString() method"])?
            }
            _ => self.apply_to_text(&ops::to_string(self.call.vm, value)?)?,
        };
        let has_failed =
            if self.has(FILTER_NULL_ON_FAILURE) { result.is_null() } else { result.as_bool() == Some(false) };
        Ok(self.option("default").filter(|_| has_failed).unwrap_or(result))
    }

    fn apply_to_text(&self, text: &Str) -> Result<Value> {
        match self.id {
            FILTER_CALLBACK => match self.call.vm.callable(&self.options) {
                Ok(callback) => callback.call([text.clone().into()]).map(Value::into_dereferenced),
                Err(_) => {
                    Err(Throw::type_error(format!("{}(): Option must be a valid callback", self.call.builtin.name)))
                }
            },
            FILTER_VALIDATE_INT..=FILTER_VALIDATE_DOMAIN if let Some(name) = name_of(self.id) => self
                .validate(text)?
                .map_or_else(|| self.fail(bytes!["filter ", name, " not satisfied by '", text, "'"]), Ok),
            _ => self.sanitize(text),
        }
    }
}

#[builtin(stays_inside)]
fn filter_var(
    call: &Call,
    value: &Value,
    #[default(FILTER_DEFAULT)] filter: i64,
    #[optional("0")]
    #[declared("array|int")]
    options: Options,
) -> Result<Value> {
    if exists(call, filter)? {
        Filter::new(call, filter, options.as_deref(), 3)?.apply(value)
    } else {
        Ok(Value::FALSE)
    }
}

#[builtin(stays_inside, returns = "array|false|null")]
fn filter_var_array(
    call: &Call,
    array: &Array,
    #[optional("FILTER_DEFAULT")]
    #[declared("array|int")]
    options: Options,
    #[default(true)] add_empty: bool,
) -> Result<Value> {
    let Some(definitions) = options.and_then(|options| options.0.as_array()) else {
        let id = options.and_then(|id| id.as_int()).unwrap_or(FILTER_DEFAULT);
        let filter = Filter { call, id, flags: FILTER_REQUIRE_ARRAY, options: Value::NULL };
        return if exists(call, id)? { filter.apply(&array.clone().into()) } else { Ok(Value::FALSE) };
    };
    let mut filtered = Array::new();
    for (key, definition) in definitions.iter() {
        let Key::Str(name) = &key else { return Err(call.type_error(2, "must contain only string keys")) };
        call.require(!name.is_empty(), 2, "cannot contain empty keys")?;
        let filter = match definition.as_array() {
            Some(_) => Filter::new(call, FILTER_DEFAULT, Some(&definition), 2)?,
            None => Filter::new(call, ops::to_int(call.vm, &definition)?, None, 2)?,
        };
        match array.get(&key) {
            Some(value) => filtered.insert(&key, filter.apply(&value)?),
            None if add_empty => filtered.insert(&key, Value::NULL),
            None => {}
        }
    }
    Ok(filtered.into())
}

/// The variables that the script was started with. On the command line there is no request.
fn input(call: &Call, kind: i64) -> Result<Array> {
    let global = |name: &[u8]| call.vm.globals().find(name).and_then(|variable| variable.get()?.into_array().ok());
    match kind {
        INPUT_POST | INPUT_GET | INPUT_COOKIE => Ok(Array::new()),
        INPUT_ENV => Ok(global(b"_ENV").unwrap_or_default()),
        INPUT_SERVER => {
            let names =
                ["PHP_SELF", "SCRIPT_NAME", "SCRIPT_FILENAME", "PATH_TRANSLATED", "DOCUMENT_ROOT"].map(Key::from);
            Ok(global(b"_SERVER").unwrap_or_default().iter().filter(|(key, _)| names.contains(key)).collect())
        }
        _ => Err(call.value_error(1, "must be an INPUT_* constant")),
    }
}

#[builtin(stays_inside)]
fn filter_has_var(call: &Call, input_type: i64, var_name: &Str) -> Result<bool> {
    Ok(input(call, input_type)?.contains(var_name))
}

#[builtin(stays_inside)]
fn filter_input(
    call: &Call,
    r#type: i64,
    var_name: &Str,
    #[default(FILTER_DEFAULT)] filter: i64,
    #[optional("0")]
    #[declared("array|int")]
    options: Options,
) -> Result<Value> {
    if !exists(call, filter)? {
        return Ok(Value::FALSE);
    }
    let filter = Filter::new(call, filter, options.as_deref(), 4)?;
    match (input(call, r#type)?.get(var_name), filter.option("default")) {
        (Some(value), _) => filter.apply(&value),
        (None, Some(default)) => Ok(default),
        (None, None) if filter.has(FILTER_THROW_ON_FAILURE) => {
            Err(Throw::of_class(FAILED, bytes!["input value '", var_name, "' not found"]))
        }
        // What is missing has to differ from what fails.
        (None, None) => Ok(if filter.has(FILTER_NULL_ON_FAILURE) { Value::FALSE } else { Value::NULL }),
    }
}

#[builtin(stays_inside, returns = "array|false|null")]
fn filter_input_array(
    call: &Call,
    r#type: i64,
    #[optional("FILTER_DEFAULT")]
    #[declared("array|int")]
    options: Options,
    #[default(true)] add_empty: bool,
) -> Result<Value> {
    let variables = input(call, r#type)?;
    if variables.is_empty() { Ok(Value::NULL) } else { filter_var_array(call, &variables, options, add_empty) }
}

#[builtin(no_side_effects)]
fn filter_list() -> Array {
    FILTERS.iter().map(|&(name, _)| Value::from(name)).collect()
}

#[builtin(no_side_effects)]
fn filter_id(name: &[u8]) -> OrFalse<i64> {
    OrFalse(FILTERS.iter().find(|known| known.0.as_bytes() == name).map(|known| known.1))
}

#[class(name = "Filter\\FilterException", extends = "Exception")]
impl FilterException {}

#[class(name = "Filter\\FilterFailedException", extends = "Filter\\FilterException")]
impl FilterFailedException {}
