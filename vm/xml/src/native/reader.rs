//! The parser that is asked for one node after another.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};

use minivm_libxml2 as ffi;

use super::input::{self, Source};
use super::validating::Schema;
use super::{CText, Document, Node, borrowed, copied, start, taken};
use crate::prelude::Str;

pub struct Reader {
    raw: NonNull<c_void>,
    /// Has to outlive `raw`.
    grammar: Option<Schema>,
}

/// Which attribute of the current element.
#[derive(Clone, Copy)]
pub enum Which<'a> {
    Named(&'a [u8]),
    At(i64),
    /// By its local name and its namespace.
    In(&'a [u8], &'a [u8]),
}

/// Methods that take nothing but the reader.
macro_rules! plain_calls {
    ($($result:ty, |$raw:ident| $convert:expr, { $($name:ident = $function:ident,)* })*) => {
        $($(
            #[inline]
            pub fn $name(&mut self) -> $result {
                // SAFETY: the reader is alive, and any text is used before its next call.
                unsafe {
                    let $raw = ffi::$function(self.raw.as_ptr());
                    $convert
                }
            }
        )*)*
    };
}

impl Reader {
    pub fn over(source: Box<dyn Source>, url: Option<&[u8]>, encoding: Option<&[u8]>, options: c_int) -> Option<Self> {
        start();
        let (data, url, encoding) = (input::into_data(source), CText::optional(url), CText::optional(encoding));
        // SAFETY: the call copies the texts, and comes to own the source.
        let raw =
            unsafe { ffi::xmlReaderForIO(input::read, input::close, data, url.pointer(), encoding.pointer(), options) };
        Some(Self { raw: NonNull::new(raw)?, grammar: None })
    }

    pub fn open(name: &[u8], encoding: Option<&[u8]>, options: c_int) -> Option<Self> {
        start();
        // SAFETY: the call copies the texts.
        let raw =
            unsafe { ffi::xmlReaderForFile(CText::new(name).pointer(), CText::optional(encoding).pointer(), options) };
        Some(Self { raw: NonNull::new(raw)?, grammar: None })
    }

    plain_calls! {
        // Negative for a failure.
        c_int, |number| number, {
            read = xmlTextReaderRead,
            skip = xmlTextReaderNext,
            attribute_count = xmlTextReaderAttributeCount,
            depth = xmlTextReaderDepth,
            has_attributes = xmlTextReaderHasAttributes,
            has_value = xmlTextReaderHasValue,
            is_default = xmlTextReaderIsDefault,
            is_empty_element = xmlTextReaderIsEmptyElement,
            is_valid = xmlTextReaderIsValid,
            node_type = xmlTextReaderNodeType,
            move_to_element = xmlTextReaderMoveToElement,
            move_to_first_attribute = xmlTextReaderMoveToFirstAttribute,
            move_to_next_attribute = xmlTextReaderMoveToNextAttribute,
        }
        Option<Str>, |text| copied(text), {
            base_uri = xmlTextReaderConstBaseUri,
            local_name = xmlTextReaderConstLocalName,
            name = xmlTextReaderConstName,
            namespace_uri = xmlTextReaderConstNamespaceUri,
            prefix = xmlTextReaderConstPrefix,
            value = xmlTextReaderConstValue,
            language = xmlTextReaderConstXmlLang,
        }
        Option<Str>, |text| taken(text), {
            inner_xml = xmlTextReaderReadInnerXml,
            outer_xml = xmlTextReaderReadOuterXml,
            text = xmlTextReaderReadString,
        }
    }

    pub fn has_local_name(&mut self, name: &[u8]) -> bool {
        // SAFETY: the reader is alive.
        unsafe { borrowed(ffi::xmlTextReaderConstLocalName(self.raw.as_ptr())) == Some(name) }
    }

    pub fn attribute(&mut self, which: Which) -> Option<Str> {
        let raw = self.raw.as_ptr();
        // SAFETY: the reader is alive, and each call gives a new text.
        unsafe {
            taken(match which {
                Which::Named(name) => ffi::xmlTextReaderGetAttribute(raw, CText::new(name).pointer()),
                Which::At(index) => ffi::xmlTextReaderGetAttributeNo(raw, index.try_into().ok()?),
                Which::In(name, uri) => {
                    ffi::xmlTextReaderGetAttributeNs(raw, CText::new(name).pointer(), CText::new(uri).pointer())
                }
            })
        }
    }

    pub fn move_to(&mut self, which: Which) -> bool {
        let raw = self.raw.as_ptr();
        // SAFETY: the reader is alive.
        1 == unsafe {
            match which {
                Which::Named(name) => ffi::xmlTextReaderMoveToAttribute(raw, CText::new(name).pointer()),
                Which::At(index) => ffi::xmlTextReaderMoveToAttributeNo(raw, index.try_into().unwrap_or(c_int::MAX)),
                Which::In(name, uri) => {
                    ffi::xmlTextReaderMoveToAttributeNs(raw, CText::new(name).pointer(), CText::new(uri).pointer())
                }
            }
        }
    }

    pub fn find_prefix(&mut self, prefix: Option<&[u8]>) -> Option<Str> {
        // SAFETY: the reader is alive, and the call gives a new text.
        unsafe { taken(ffi::xmlTextReaderLookupNamespace(self.raw.as_ptr(), CText::optional(prefix).pointer())) }
    }

    /// Sets it first if given a value. Nothing comes back for one that there is not.
    pub fn option(&mut self, option: c_int, value: Option<bool>) -> Option<bool> {
        let raw = self.raw.as_ptr();
        // SAFETY: the reader is alive.
        unsafe {
            let is_set = value.is_none_or(|value| ffi::xmlTextReaderSetParserProp(raw, option, value.into()) == 0);
            Some(ffi::xmlTextReaderGetParserProp(raw, option))
                .filter(|&value| is_set && value >= 0)
                .map(|value| value > 0)
        }
    }

    pub fn set_xml_schema(&mut self, name: Option<&[u8]>) -> bool {
        // SAFETY: the reader is alive, and owns what it parses.
        unsafe { ffi::xmlTextReaderSchemaValidate(self.raw.as_ptr(), CText::optional(name).pointer()) == 0 }
    }

    pub fn set_grammar(&mut self, grammar: Option<Schema>) -> bool {
        let raw = grammar.as_ref().and_then(Schema::as_relax_ng).unwrap_or(ptr::null_mut());
        // SAFETY: the reader is alive, and is left with the grammar that `self` keeps.
        let is_set = unsafe { ffi::xmlTextReaderRelaxNGSetSchema(self.raw.as_ptr(), raw) } == 0;
        if is_set {
            self.grammar = grammar;
        }
        is_set
    }

    /// A copy of the current node and all that is in it. The inner option is empty for a kind that has no copy.
    pub fn expand(&mut self, document: &Document) -> Option<Option<Node>> {
        // SAFETY: the reader is alive, and so is the node until its next call.
        unsafe {
            NonNull::new(ffi::xmlTextReaderExpand(self.raw.as_ptr()))
                .map(|node| document.copy_of_raw(node.as_ptr(), true))
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // SAFETY: it is ours.
        unsafe { ffi::xmlFreeTextReader(self.raw.as_ptr()) }
    }
}
