//! The writer that is given one tag after another.

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use minivm_libxml2 as ffi;

use super::{CText, gather, start};

pub struct Writer {
    raw: NonNull<c_void>,
    /// What libxml2 has let go of. It comes from a `Box`.
    output: NonNull<Vec<u8>>,
}

/// Methods that take texts, and say whether they have succeeded.
macro_rules! steps {
    ($($name:ident($($text:ident),*) = $function:ident;)*) => {
        $(
            #[inline]
            pub fn $name(&mut self $(, $text: Option<&[u8]>)*) -> bool {
                // SAFETY: the writer is alive, and copies the texts. It refuses a null one that it needs.
                unsafe { ffi::$function(self.raw.as_ptr() $(, CText::optional($text).pointer())*) >= 0 }
            }
        )*
    };
}

impl Writer {
    pub fn new() -> Self {
        start();
        let output: NonNull<Vec<u8>> = NonNull::from(Box::leak(Box::default()));
        // SAFETY: the vector outlives the buffer, which the writer comes to own.
        let raw = unsafe {
            ffi::xmlNewTextWriter(ffi::xmlOutputBufferCreateIO(gather, None, output.as_ptr().cast(), ptr::null_mut()))
        };
        Self { raw: NonNull::new(raw).expect("memory lasts"), output }
    }

    #[inline]
    pub fn output(&mut self) -> &mut Vec<u8> {
        // SAFETY: libxml2 uses it only during another of these methods.
        unsafe { self.output.as_mut() }
    }

    /// Has libxml2 let go of all, and says how much that was.
    pub fn flush(&mut self) -> i64 {
        // SAFETY: the writer is alive.
        unsafe { ffi::xmlTextWriterFlush(self.raw.as_ptr()) }.into()
    }

    pub fn set_indents(&mut self, indents: bool) -> bool {
        // SAFETY: the writer is alive.
        unsafe { ffi::xmlTextWriterSetIndent(self.raw.as_ptr(), indents.into()) == 0 }
    }

    pub fn start_entity(&mut self, is_parameter: bool, name: &[u8]) -> bool {
        // SAFETY: the writer is alive, and copies the text.
        unsafe {
            ffi::xmlTextWriterStartDTDEntity(self.raw.as_ptr(), is_parameter.into(), CText::new(name).pointer()) >= 0
        }
    }

    /// The texts are its name, its public and system ids, its notation and its content.
    pub fn entity(&mut self, is_parameter: bool, texts: [Option<&[u8]>; 5]) -> bool {
        let texts = texts.map(CText::optional);
        let [name, public_id, system_id, notation, content] = texts.each_ref().map(CText::pointer);
        let (raw, is_parameter) = (self.raw.as_ptr(), is_parameter.into());
        // SAFETY: the writer is alive, and copies the texts.
        unsafe {
            ffi::xmlTextWriterWriteDTDEntity(raw, is_parameter, name, public_id, system_id, notation, content) >= 0
        }
    }

    steps! {
        set_indentation(text) = xmlTextWriterSetIndentString;
        start_comment() = xmlTextWriterStartComment;
        end_comment() = xmlTextWriterEndComment;
        comment(content) = xmlTextWriterWriteComment;
        start_attribute(name) = xmlTextWriterStartAttribute;
        end_attribute() = xmlTextWriterEndAttribute;
        attribute(name, value) = xmlTextWriterWriteAttribute;
        start_attribute_in(prefix, name, uri) = xmlTextWriterStartAttributeNS;
        attribute_in(prefix, name, uri, value) = xmlTextWriterWriteAttributeNS;
        start_element(name) = xmlTextWriterStartElement;
        end_element() = xmlTextWriterEndElement;
        end_element_in_full() = xmlTextWriterFullEndElement;
        start_element_in(prefix, name, uri) = xmlTextWriterStartElementNS;
        element(name, content) = xmlTextWriterWriteElement;
        element_in(prefix, name, uri, content) = xmlTextWriterWriteElementNS;
        start_instruction(target) = xmlTextWriterStartPI;
        end_instruction() = xmlTextWriterEndPI;
        instruction(target, content) = xmlTextWriterWritePI;
        start_cdata() = xmlTextWriterStartCDATA;
        end_cdata() = xmlTextWriterEndCDATA;
        cdata(content) = xmlTextWriterWriteCDATA;
        text(content) = xmlTextWriterWriteString;
        raw(content) = xmlTextWriterWriteRaw;
        start_document(version, encoding, standalone) = xmlTextWriterStartDocument;
        end_document() = xmlTextWriterEndDocument;
        start_dtd(name, public_id, system_id) = xmlTextWriterStartDTD;
        end_dtd() = xmlTextWriterEndDTD;
        dtd(name, public_id, system_id, content) = xmlTextWriterWriteDTD;
        start_dtd_element(name) = xmlTextWriterStartDTDElement;
        end_dtd_element() = xmlTextWriterEndDTDElement;
        dtd_element(name, content) = xmlTextWriterWriteDTDElement;
        start_attribute_list(name) = xmlTextWriterStartDTDAttlist;
        end_attribute_list() = xmlTextWriterEndDTDAttlist;
        attribute_list(name, content) = xmlTextWriterWriteDTDAttlist;
        end_entity() = xmlTextWriterEndDTDEntity;
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // SAFETY: both are ours, and the writer, which still uses the vector, goes first.
        unsafe {
            ffi::xmlFreeTextWriter(self.raw.as_ptr());
            drop(Box::from_raw(self.output.as_ptr()));
        }
    }
}
