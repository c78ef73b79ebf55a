//! Holding a document to its DTD, an XML Schema or a RELAX NG grammar.

use std::ptr::NonNull;

use minivm_libxml2 as ffi;

use super::node::keeping_all;
use super::{CText, Document, Origin, length, start};

type NewFromUrl = unsafe extern "C" fn(ffi::Text) -> ffi::Opaque;
type NewFromText = unsafe extern "C" fn(*const u8, i32) -> ffi::Opaque;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    XmlSchema,
    RelaxNg,
}

pub struct Schema {
    raw: NonNull<std::ffi::c_void>,
    language: Language,
}

impl Schema {
    pub fn parse(origin: Origin, language: Language) -> Option<Self> {
        start();
        let is_xml_schema = language == Language::XmlSchema;
        let (from_url, from_text): (NewFromUrl, NewFromText) = match language {
            Language::XmlSchema => (ffi::xmlSchemaNewParserCtxt, ffi::xmlSchemaNewMemParserCtxt),
            Language::RelaxNg => (ffi::xmlRelaxNGNewParserCtxt, ffi::xmlRelaxNGNewMemParserCtxt),
        };
        // SAFETY: the parser is used only here, while the text lives. The schema is new.
        let raw = unsafe {
            let parser = match origin {
                Origin::File(name) => from_url(CText::new(name).pointer()),
                Origin::Text(text) => from_text(text.as_ptr(), length(text)),
            };
            match is_xml_schema {
                true => (ffi::xmlSchemaParse(parser), ffi::xmlSchemaFreeParserCtxt(parser)).0,
                false => (ffi::xmlRelaxNGParse(parser), ffi::xmlRelaxNGFreeParserCtxt(parser)).0,
            }
        };
        Some(Self { raw: NonNull::new(raw)?, language })
    }

    pub(super) fn as_relax_ng(&self) -> Option<ffi::Opaque> {
        (self.language == Language::RelaxNg).then_some(self.raw.as_ptr())
    }

    /// An XML Schema can add the attributes and the text that it has defaults for.
    pub fn admits(&self, document: &Document, adds_defaults: bool) -> bool {
        super::linking::note_change();
        // SAFETY: the validator is used only here, and frees nothing of the document's.
        keeping_all(|| unsafe {
            if self.language == Language::RelaxNg {
                let validator = ffi::xmlRelaxNGNewValidCtxt(self.raw.as_ptr());
                return (
                    ffi::xmlRelaxNGValidateDoc(validator, document.raw_document()),
                    ffi::xmlRelaxNGFreeValidCtxt(validator),
                )
                    .0;
            }
            let validator = ffi::xmlSchemaNewValidCtxt(self.raw.as_ptr());
            ffi::xmlSchemaSetValidOptions(validator, adds_defaults.into());
            (ffi::xmlSchemaValidateDoc(validator, document.raw_document()), ffi::xmlSchemaFreeValidCtxt(validator)).0
        }) == 0
    }
}

impl Drop for Schema {
    fn drop(&mut self) {
        let free = if self.language == Language::XmlSchema { ffi::xmlSchemaFree } else { ffi::xmlRelaxNGFree };
        // SAFETY: it is a schema of that language, and ours.
        unsafe { free(self.raw.as_ptr()) }
    }
}

impl Document {
    pub fn keeps_to_its_dtd(&self) -> bool {
        // SAFETY: the validator is used only here, and frees no node.
        keeping_all(|| unsafe {
            let validator = ffi::xmlNewValidCtxt();
            (ffi::xmlValidateDocument(validator, self.raw_document()), ffi::xmlFreeValidCtxt(validator)).0 == 1
        })
    }
}
