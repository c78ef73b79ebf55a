//! The parser that calls a script's handlers for what it meets.

extension!(xml, XML_MEMBERS, Extension { name: "xml", needs: &[("libxml", "Required")] });

mod events;
mod structure;

use std::cell::{Cell, OnceCell, RefCell};

use events::Role;
use structure::Structure;

use crate::libxml::{Style, calling_back, report};
use crate::native::pushing::{Event, PushParser};
use crate::prelude::*;

constants! {
    XML_ERROR_NONE = 0, XML_ERROR_NO_MEMORY = 1, XML_ERROR_SYNTAX = 2, XML_ERROR_NO_ELEMENTS = 3,
    XML_ERROR_INVALID_TOKEN = 4, XML_ERROR_UNCLOSED_TOKEN = 5, XML_ERROR_PARTIAL_CHAR = 6, XML_ERROR_TAG_MISMATCH = 7,
    XML_ERROR_DUPLICATE_ATTRIBUTE = 8, XML_ERROR_JUNK_AFTER_DOC_ELEMENT = 9, XML_ERROR_PARAM_ENTITY_REF = 10,
    XML_ERROR_UNDEFINED_ENTITY = 11, XML_ERROR_RECURSIVE_ENTITY_REF = 12, XML_ERROR_ASYNC_ENTITY = 13,
    XML_ERROR_BAD_CHAR_REF = 14, XML_ERROR_BINARY_ENTITY_REF = 15, XML_ERROR_ATTRIBUTE_EXTERNAL_ENTITY_REF = 16,
    XML_ERROR_MISPLACED_XML_PI = 17, XML_ERROR_UNKNOWN_ENCODING = 18, XML_ERROR_INCORRECT_ENCODING = 19,
    XML_ERROR_UNCLOSED_CDATA_SECTION = 20, XML_ERROR_EXTERNAL_ENTITY_HANDLING = 21,
    XML_OPTION_CASE_FOLDING = 1, XML_OPTION_TARGET_ENCODING = 2, XML_OPTION_SKIP_TAGSTART = 3, XML_OPTION_SKIP_WHITE = 4,
    XML_OPTION_PARSE_HUGE = 5,
}

register!(Constants(&[("XML_SAX_IMPL", Constant::String("libxml"))]));

/// What PHP's `xml_error_string()` says of each code, a line each.
const MESSAGES: &str = include_str!("messages.txt");

/// Each with the first character that it lacks.
const ENCODINGS: [(&str, u32); 3] = [("UTF-8", u32::MAX), ("ISO-8859-1", 0x100), ("US-ASCII", 0x80)];

#[derive(Default)]
struct Parser {
    native: OnceCell<PushParser>,
    /// Between a name and its namespace, if it minds those.
    separator: OnceCell<Str>,
    /// Into [`ENCODINGS`].
    encoding: Cell<usize>,
    keeps_case: Cell<bool>,
    skipped_bytes: Cell<usize>,
    skips_white: Cell<bool>,
    is_huge: Cell<bool>,
    /// By role. One that is null still keeps its events from the default handler.
    handlers: Held,
    object: Held,
    structure: RefCell<Option<Structure>>,
}

impl Native for Parser {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.handlers.trace(visit);
        self.object.trace(visit);
    }
}

impl Parser {
    fn of(object: &Object) -> &Self {
        object.native()
    }

    fn native(&self) -> &PushParser {
        self.native.get_or_init(|| PushParser::new(self.separator.get().is_some()))
    }

    fn parse(&self, vm: &Vm, this: &Object, data: &[u8], is_final: bool) -> Result<i64> {
        const STOPPED: i32 = 111;
        let listener = |event: Event| calling_back(|vm| events::handle(vm, this, self, event)).unwrap_or(Some(STOPPED));
        let is_clean = self.native().push(data, is_final, self.is_huge.get(), &listener);
        report(vm, Style::Silent, 0).map(|()| is_clean.into())
    }

    fn require_idle(&self) -> Result<()> {
        if self.native().is_parsing() { Err(Throw::error("Parser must not be called recursively")) } else { Ok(()) }
    }
}

const HANDLERS: Handlers = Handlers {
    refuses_new: Some("Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead"),
    compare: Some(|_, _, _| Ok(Some(Ordering::Greater))),
    ..Handlers::SEALED
};

#[class(final, handlers = HANDLERS)]
impl XMLParser {}

fn encoding_named(name: &[u8]) -> Option<usize> {
    ENCODINGS.iter().position(|(own, _)| name.eq_ignore_ascii_case(own.as_bytes()))
}

#[builtin(stays_inside, returns = "XMLParser")]
fn xml_parser_create(call: &Call, #[default(None)] encoding: Option<&[u8]>) -> Result<Object> {
    let encoding = encoding.filter(|name| !name.is_empty()).map_or(Some(0), encoding_named);
    let encoding = encoding.ok_or_else(|| call.value_error(1, "is not a supported source encoding"))?;
    let parser = Object::new(call.vm.builtin_class("XMLParser"), std::iter::empty());
    Parser::of(&parser).encoding.set(encoding);
    Ok(parser)
}

#[builtin(stays_inside, returns = "XMLParser")]
fn xml_parser_create_ns(
    call: &Call,
    #[default(None)] encoding: Option<&[u8]>,
    #[default(b":")] separator: &[u8],
) -> Result<Object> {
    let parser = xml_parser_create(call, encoding)?;
    Parser::of(&parser).separator.get_or_init(|| Str::new(&separator[..separator.len().min(1)]));
    Ok(parser)
}

/// A handler that was given as the name of a method is kept as `[$object, $name, true]`.
fn method_of(object: &Object, name: &Str) -> Option<Value> {
    object.class().method(&name.to_ascii_lowercase())?;
    Some(Array::from_iter([object.clone().into(), name.clone().into(), Value::TRUE]).into())
}

#[builtin(
    stays_inside,
    returns = "true",
    deprecated = "8.4, provide a proper method callable to xml_set_*_handler() functions"
)]
fn xml_set_object(call: &Call, #[instance_of("XMLParser")] parser: &Object, object: &Object) -> Result<bool> {
    let (parser, mut handlers) = (Parser::of(parser), Array::new());
    for (role, handler) in parser.handlers.array().iter() {
        let Some((_, name)) = events::as_method(&handler) else {
            handlers.insert(&role, handler);
            continue;
        };
        let lacking =
            bytes!["cannot safely swap to object of class ", object.class().display_name(), " as method \"", name];
        let setter = Role::setter_of(&role);
        let refusal = || call.value_error(2, bytes![lacking, "\" does not exist, which was set via ", setter, "()"]);
        handlers.insert(&role, method_of(object, &name).ok_or_else(refusal)?);
    }
    parser.handlers.set(handlers);
    parser.object.set(object.clone());
    Ok(true)
}

fn handler_in(call: &Call, parser: &Parser, number: usize, handler: &Value) -> Result<Value> {
    if handler.is_null() || call.vm.callable(handler).is_ok() {
        return Ok(handler.clone());
    }
    let name = ops::coerce(call.vm, handler, ops::TypeMask::STRING, call.strict)?
        .or(handler.as_str().cloned().map(Value::from));
    let name = name.and_then(|name| name.into_str().ok());
    let name = name.ok_or_else(|| call.type_error(number, "must be of type callable|string|null"))?;
    call.deprecated("Passing non-callable strings is deprecated since 8.4")?;
    if name.is_empty() {
        return Ok(Value::NULL);
    }
    let unset = || call.value_error(number, "an object must be set via xml_set_object() to be able to lookup method");
    let object = parser.object.object().ok_or_else(unset)?;
    let missing =
        || call.value_error(number, bytes!["method ", object.class().display_name(), "::", name, "() does not exist"]);
    method_of(&object, &name).ok_or_else(missing)
}

fn set_handlers<const N: usize>(call: &Call, parser: &Object, handlers: [(Role, &Value); N]) -> Result<bool> {
    for (number, (role, handler)) in (2..).zip(handlers) {
        let (handler, mut all) =
            (handler_in(call, Parser::of(parser), number, handler)?, Parser::of(parser).handlers.array());
        all.insert(&Key::Int(role as i64), handler);
        Parser::of(parser).handlers.set(all);
    }
    Ok(true)
}

#[builtin(stays_inside, returns = "true")]
fn xml_set_element_handler(
    call: &Call,
    #[instance_of("XMLParser")] parser: &Object,
    #[declared("callable|string|null")] start_handler: &Value,
    #[declared("callable|string|null")] end_handler: &Value,
) -> Result<bool> {
    set_handlers(call, parser, [(Role::Start, start_handler), (Role::End, end_handler)])
}

macro_rules! setters {
    ($($name:ident = $role:ident,)*) => {
        $(
            #[builtin(stays_inside, returns = "true")]
            fn $name(
                call: &Call,
                #[instance_of("XMLParser")] parser: &Object,
                #[declared("callable|string|null")] handler: &Value,
            ) -> Result<bool> {
                set_handlers(call, parser, [(Role::$role, handler)])
            }
        )*

        impl Role {
            fn setter_of(role: &Key) -> &'static str {
                let setters = [$((Key::Int(Self::$role as i64), stringify!($name))),*];
                setters.into_iter().find(|(own, _)| own == role).map_or("xml_set_element_handler", |(_, name)| name)
            }
        }
    };
}

setters! {
    xml_set_character_data_handler = Text,
    xml_set_processing_instruction_handler = Instruction,
    xml_set_default_handler = Default,
    xml_set_unparsed_entity_decl_handler = UnparsedEntity,
    xml_set_notation_decl_handler = Notation,
    xml_set_external_entity_ref_handler = ExternalEntity,
    xml_set_start_namespace_decl_handler = Namespace,
    xml_set_end_namespace_decl_handler = NamespaceEnd,
}

#[builtin(stays_inside)]
fn xml_parse(
    vm: &Vm,
    #[instance_of("XMLParser")] parser: &Object,
    data: &[u8],
    #[default(false)] is_final: bool,
) -> Result<i64> {
    Parser::of(parser).require_idle().and_then(|()| Parser::of(parser).parse(vm, parser, data, is_final))
}

#[builtin(stays_inside)]
fn xml_parse_into_struct(
    call: &Call,
    #[instance_of("XMLParser")] parser: &Object,
    data: &[u8],
    values: &Reference,
    #[optional("null")] index: Output,
) -> Result<OrFalse<i64>> {
    let state = Parser::of(parser);
    if state.native().is_parsing() {
        return call.warning("Parser must not be called recursively").map(|()| OrFalse(None));
    }
    state.structure.replace(Some(Structure::default()));
    let outcome = state.parse(call.vm, parser, data, true);
    let (own_values, own_index) = state.structure.take().unwrap_or_default().finish();
    assign(call.vm, Some(values), own_values).and(assign(call.vm, index, own_index))?;
    outcome.map(|code| OrFalse(Some(code)))
}

#[builtin(stays_inside)]
fn xml_get_error_code(#[instance_of("XMLParser")] parser: &Object) -> i64 {
    Parser::of(parser).native().error_code()
}

#[builtin(no_side_effects, returns = "?string")]
fn xml_error_string(error_code: i64) -> &'static str {
    usize::try_from(error_code).ok().and_then(|code| MESSAGES.lines().nth(code)).unwrap_or("Unknown")
}

#[builtin(stays_inside)]
fn xml_get_current_line_number(#[instance_of("XMLParser")] parser: &Object) -> i64 {
    Parser::of(parser).native().position()[0]
}

#[builtin(stays_inside)]
fn xml_get_current_column_number(#[instance_of("XMLParser")] parser: &Object) -> i64 {
    Parser::of(parser).native().position()[1]
}

#[builtin(stays_inside)]
fn xml_get_current_byte_index(#[instance_of("XMLParser")] parser: &Object) -> i64 {
    Parser::of(parser).native().position()[2]
}

#[builtin(stays_inside, deprecated = "8.5, as it has no effect since PHP 8.0")]
fn xml_parser_free(call: &Call, #[instance_of("XMLParser")] parser: &Object) -> Result<bool> {
    if Parser::of(parser).native().is_parsing() {
        return call.warning("Parser cannot be freed while it is parsing").map(|()| false);
    }
    Ok(true)
}

#[builtin(stays_inside)]
fn xml_parser_set_option(
    call: &Call,
    #[instance_of("XMLParser")] parser: &Object,
    option: i64,
    #[declared("")] value: &Value,
) -> Result<bool> {
    let parser = Parser::of(parser);
    if !matches!(value.tag(), Tag::Bool | Tag::Int | Tag::String) {
        call.vm.warning(call.about(3, format!("must be of type string|int|bool, {} given", ops::type_name(value))))?;
    }
    match option {
        XML_OPTION_CASE_FOLDING => parser.keeps_case.set(!ops::is_truthy(value)),
        XML_OPTION_SKIP_WHITE => parser.skips_white.set(ops::is_truthy(value)),
        XML_OPTION_PARSE_HUGE if parser.native().is_parsing() => {
            return Err(Throw::error("Cannot change option XML_OPTION_PARSE_HUGE while parsing"));
        }
        XML_OPTION_PARSE_HUGE => parser.is_huge.set(ops::is_truthy(value)),
        XML_OPTION_SKIP_TAGSTART => match ops::to_int(call.vm, value)? {
            count @ 0..=0x7fff_ffff => parser.skipped_bytes.set(count as usize),
            _ => {
                let complaint = "must be between 0 and 2147483647 for option XML_OPTION_SKIP_TAGSTART";
                return call.vm.warning(call.about(3, complaint)).map(|()| false);
            }
        },
        XML_OPTION_TARGET_ENCODING => {
            let encoding = encoding_named(&ops::to_string(call.vm, value)?);
            parser.encoding.set(encoding.ok_or_else(|| call.value_error(3, "is not a supported target encoding"))?);
        }
        _ => return Err(call.value_error(2, "must be a XML_OPTION_* constant")),
    }
    Ok(true)
}

#[builtin(stays_inside, returns = "string|int|bool")]
fn xml_parser_get_option(call: &Call, #[instance_of("XMLParser")] parser: &Object, option: i64) -> Result<Value> {
    let parser = Parser::of(parser);
    Ok(match option {
        XML_OPTION_CASE_FOLDING => (!parser.keeps_case.get()).into(),
        XML_OPTION_SKIP_WHITE => parser.skips_white.get().into(),
        XML_OPTION_PARSE_HUGE => parser.is_huge.get().into(),
        XML_OPTION_SKIP_TAGSTART => parser.skipped_bytes.get().into(),
        XML_OPTION_TARGET_ENCODING => ENCODINGS[parser.encoding.get()].0.into(),
        _ => return Err(call.value_error(2, "must be a XML_OPTION_* constant")),
    })
}
