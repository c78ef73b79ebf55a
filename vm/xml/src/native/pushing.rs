//! The parser that is given pieces of text, and tells of what it meets.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::slice;

use minivm_libxml2::{self as ffi, Opaque, RawEntity, RawSax, Text};

use super::faults::Fault;
use super::{borrowed, length, start};

type Word<'a> = Option<&'a [u8]>;

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub prefix: Word<'a>,
    pub local: &'a [u8],
    pub uri: Word<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntityKind {
    Predefined,
    Internal,
    External,
    Unknown,
}

pub struct Tag<'a> {
    pub name: Name<'a>,
    /// Prefixes and their URIs.
    pub declarations: Vec<(Word<'a>, Word<'a>)>,
    pub attributes: Vec<(Name<'a>, &'a [u8])>,
    /// As it is written, less its closing mark.
    pub source: &'a [u8],
}

pub enum Event<'a> {
    Start(Tag<'a>),
    End(Name<'a>),
    Text(&'a [u8]),
    Comment(&'a [u8]),
    Instruction(&'a [u8], Word<'a>),
    /// The name, the system id and the public id.
    Notation([Word<'a>; 3]),
    /// The same, and the notation.
    UnparsedEntity([Word<'a>; 4]),
    /// In content. It has the name, the system id and the public id, and then the entity's own text.
    Reference(EntityKind, [Word<'a>; 4]),
}

/// Gives the code of an error to stop the parser.
pub type Listener<'a> = &'a dyn Fn(Event) -> Option<c_int>;

pub struct PushParser {
    raw: NonNull<c_void>,
    is_parsing: Cell<bool>,
}

/// # Safety
/// `parser` is in [`PushParser::push`].
unsafe fn tell(parser: Opaque, event: Event) {
    // SAFETY: the caller's, so its private data is the listener.
    unsafe {
        if let Some(code) = (*ffi::xmlCtxtGetPrivate(parser).cast::<Listener>())(event) {
            ffi::stop_parser(parser, code);
        }
    }
}

/// Callbacks of libxml2's, which gives each the parser, and texts that last as long as the call.
macro_rules! callbacks {
    ($(fn $name:ident($parser:ident $(, $parameter:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        $(
            unsafe extern "C" fn $name($parser: Opaque $(, $parameter: $type)*) $(-> $result)? {
                // SAFETY: as above. Lists have the lengths that come with them.
                unsafe { $body }
            }
        )*
    };
}

/// # Safety
/// Each is null or alive.
unsafe fn name_of<'a>(local: Text, prefix: Text, uri: Text) -> Name<'a> {
    // SAFETY: the caller's.
    unsafe { Name { prefix: borrowed(prefix), local: borrowed(local).unwrap_or_default(), uri: borrowed(uri) } }
}

/// # Safety
/// There are that many texts.
unsafe fn list<'a>(first: *const Text, len: usize) -> &'a [Text] {
    // SAFETY: the caller's.
    if len == 0 { &[] } else { unsafe { slice::from_raw_parts(first, len) } }
}

/// # Safety
/// The parser is in a callback for a start tag.
unsafe fn start_tag<'a>(parser: Opaque) -> &'a [u8] {
    let mut len = 0;
    // SAFETY: the caller's. The glue gives a part of the parser's input.
    unsafe { slice::from_raw_parts(ffi::start_tag_of(parser, &mut len), len) }
}

callbacks! {
    fn start_element(parser, name: Text, pairs: *const Text) {
        let len = if pairs.is_null() { 0 } else { (0..).step_by(2).find(|&at| pairs.add(at).read().is_null()).unwrap_or(0) };
        let attribute = |pair: &[Text]| (name_of(pair[0], ptr::null(), ptr::null()), borrowed(pair[1]).unwrap_or_default());
        let attributes = list(pairs, len).chunks(2).map(attribute).collect();
        let name = name_of(name, ptr::null(), ptr::null());
        tell(parser, Event::Start(Tag { name, declarations: Vec::new(), attributes, source: start_tag(parser) }))
    }

    fn end_element(parser, name: Text) {
        tell(parser, Event::End(name_of(name, ptr::null(), ptr::null())))
    }

    fn start_element_ns(
        parser, local: Text, prefix: Text, uri: Text, declared: c_int, declarations: *const Text, count: c_int,
        _defaulted: c_int, attributes: *const Text
    ) {
        let declarations = list(declarations, 2 * declared as usize).chunks(2).map(|pair| (borrowed(pair[0]), borrowed(pair[1])));
        let attribute = |own: &[Text]| (name_of(own[0], own[1], own[2]), slice::from_raw_parts(own[3], own[4].addr() - own[3].addr()));
        let attributes = list(attributes, 5 * count as usize).chunks(5).map(attribute).collect();
        let (name, declarations) = (name_of(local, prefix, uri), declarations.collect());
        tell(parser, Event::Start(Tag { name, declarations, attributes, source: start_tag(parser) }))
    }

    fn end_element_ns(parser, local: Text, prefix: Text, uri: Text) {
        tell(parser, Event::End(name_of(local, prefix, uri)))
    }

    fn characters(parser, text: Text, len: c_int) {
        tell(parser, Event::Text(if len == 0 { b"" } else { slice::from_raw_parts(text, len as usize) }))
    }

    fn comment(parser, text: Text) {
        tell(parser, Event::Comment(borrowed(text).unwrap_or_default()))
    }

    fn instruction(parser, target: Text, text: Text) {
        tell(parser, Event::Instruction(borrowed(target).unwrap_or_default(), borrowed(text)))
    }

    fn notation(parser, name: Text, public_id: Text, system_id: Text) {
        tell(parser, Event::Notation([name, system_id, public_id].map(|text| borrowed(text))))
    }

    fn unparsed_entity(parser, name: Text, public_id: Text, system_id: Text, notation: Text) {
        tell(parser, Event::UnparsedEntity([name, system_id, public_id, notation].map(|text| borrowed(text))))
    }

    fn get_entity(parser, name: Text) -> *mut RawEntity {
        let entity = ffi::xmlSAX2GetEntity(parser, name);
        if ffi::xmlCtxtIsInSubset(parser) == 0 && (entity.is_null() || ffi::is_in_content(parser) != 0) {
            let (kind, texts) = match entity.as_ref() {
                None => (EntityKind::Unknown, [name, ptr::null(), ptr::null(), ptr::null()]),
                Some(own) => {
                    let kind = match own.kind {
                        6 => EntityKind::Predefined,
                        2 | 3 => EntityKind::External,
                        _ => EntityKind::Internal,
                    };
                    (kind, [name, own.system_id, own.public_id, own.content])
                }
            };
            tell(parser, Event::Reference(kind, texts.map(|text| borrowed(text))));
        }
        entity
    }
}

impl PushParser {
    pub fn new(has_namespaces: bool) -> Self {
        start();
        let mut sax = RawSax::default();
        // libxml2 keeps the declared entities in a document that has nothing else.
        sax.start_document = Some(ffi::xmlSAX2StartDocument);
        sax.internal_subset = Some(ffi::xmlSAX2InternalSubset);
        sax.entity = Some(ffi::xmlSAX2EntityDecl);
        sax.get_entity = Some(get_entity);
        sax.notation = Some(notation);
        sax.unparsed_entity = Some(unparsed_entity);
        sax.characters = Some(characters);
        sax.whitespace = Some(characters);
        sax.cdata = Some(characters);
        sax.instruction = Some(instruction);
        sax.comment = Some(comment);
        if has_namespaces {
            sax.style = RawSax::WITH_NAMESPACES;
            sax.start_element_ns = Some(start_element_ns);
            sax.end_element_ns = Some(end_element_ns);
        } else {
            sax.style = 1;
            sax.start_element = Some(start_element);
            sax.end_element = Some(end_element);
        }
        // SAFETY: the call copies the callbacks. With no data of their own, they are given the parser.
        let raw = unsafe { ffi::xmlCreatePushParserCtxt(&sax, ptr::null_mut(), ptr::null(), 0, ptr::null()) };
        Self { raw: NonNull::new(raw).expect("memory lasts"), is_parsing: Cell::new(false) }
    }

    pub fn is_parsing(&self) -> bool {
        self.is_parsing.get()
    }

    /// Says whether it has met no error, which a call from the listener is.
    pub fn push(&self, text: &[u8], is_last: bool, is_huge: bool, listener: Listener) -> bool {
        const SUBSTITUTES_ENTITIES: c_int = 1 << 1;
        const HUGE: c_int = 1 << 19;
        const ASKS_FOR_ALL_ENTITIES: c_int = 1 << 20;
        const NO_EXTERNAL_ENTITIES: c_int = 1 << 23;
        if self.is_parsing.replace(true) {
            return false;
        }
        let options =
            SUBSTITUTES_ENTITIES | ASKS_FOR_ALL_ENTITIES | NO_EXTERNAL_ENTITIES | if is_huge { HUGE } else { 0 };
        let raw = self.raw.as_ptr();
        // SAFETY: the parser is alive and not at work, and uses the listener only during the call.
        let is_clean = unsafe {
            ffi::xmlCtxtSetOptions(raw, options);
            ffi::leave_entities(raw);
            ffi::xmlCtxtSetPrivate(raw, ptr::from_ref(&listener).cast_mut().cast());
            ffi::xmlParseChunk(raw, text.as_ptr(), length(text), is_last.into()) == 0
                || ffi::xmlCtxtGetLastError(raw).as_ref().is_some_and(|error| error.level <= Fault::WARNING)
        };
        self.is_parsing.set(false);
        is_clean
    }

    pub fn error_code(&self) -> i64 {
        // SAFETY: the parser is alive.
        unsafe { ffi::error_code_of(self.raw.as_ptr()) }.into()
    }

    /// The line, the column and the offset.
    pub fn position(&self) -> [i64; 3] {
        let raw = self.raw.as_ptr();
        // SAFETY: the parser is alive, and has an input from the start.
        unsafe { [ffi::xmlSAX2GetLineNumber(raw).into(), ffi::xmlSAX2GetColumnNumber(raw).into(), ffi::offset_of(raw)] }
    }
}

impl Drop for PushParser {
    fn drop(&mut self) {
        // SAFETY: it is ours.
        unsafe { ffi::free_push_parser(self.raw.as_ptr()) }
    }
}
