//! From trees to text.

use std::ffi::c_int;
use std::{ptr, slice};

use minivm_libxml2 as ffi;

use super::xpath::Query;
use super::{CText, Document, Node, gather};

pub const FORMAT: c_int = 1;
pub const NO_DECLARATION: c_int = 2;
pub const NO_EMPTY_TAGS: c_int = 4;
pub const AS_XML: c_int = 32;

/// Lends `write` a buffer, and returns what it has written there.
fn buffered(write: impl FnOnce(ffi::Opaque) -> bool) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    // SAFETY: the vector outlives the buffer, which is closed once.
    unsafe {
        let buffer = ffi::xmlOutputBufferCreateIO(gather, None, (&raw mut text).cast(), ptr::null_mut());
        let is_written = write(buffer);
        (ffi::xmlOutputBufferClose(buffer) >= 0 && is_written).then_some(text)
    }
}

impl Node {
    /// A document is written in its own encoding unless it is given one.
    pub fn to_xml(&self, encoding: Option<&[u8]>, options: c_int) -> Option<Vec<u8>> {
        let (mut text, encoding) = (Vec::new(), CText::optional(encoding));
        // SAFETY: the vector outlives the saver, which only reads the tree.
        unsafe {
            let saver = ffi::xmlSaveToIO(gather, None, (&raw mut text).cast(), encoding.pointer(), options);
            match self.kind().is_document() {
                true => ffi::xmlSaveDoc(saver, self.raw_document()),
                false => ffi::xmlSaveTree(saver, self.raw()),
            };
            (!saver.is_null() && ffi::xmlSaveFinish(saver) == 0).then_some(text)
        }
    }

    /// The text stays in UTF-8. With an `encoding`, what is beyond ASCII in attributes is not escaped.
    pub fn to_unconverted_xml(&self, encoding: Option<&[u8]>, formats: bool) -> Option<Vec<u8>> {
        let encoding = CText::optional(encoding);
        buffered(|buffer| {
            // SAFETY: the call only reads the tree.
            unsafe {
                ffi::xmlNodeDumpOutput(buffer, self.raw_document(), self.raw(), 0, formats.into(), encoding.pointer())
            };
            true
        })
    }

    pub fn to_html(&self, formats: bool) -> Option<Vec<u8>> {
        buffered(|buffer| {
            // SAFETY: the call only reads the tree.
            unsafe {
                ffi::htmlNodeDumpFormatOutput(buffer, self.raw_document(), self.raw(), ptr::null(), formats.into())
            };
            true
        })
    }
}

pub struct Canonical<'a> {
    pub is_exclusive: bool,
    pub has_comments: bool,
    pub inclusive_prefixes: &'a [crate::prelude::Str],
}

impl Document {
    pub fn to_whole_html(&self, formats: bool) -> Option<Vec<u8>> {
        let (mut text, mut len) = (ptr::null(), 0);
        // SAFETY: the call writes null, or a new text and its length.
        unsafe {
            ffi::htmlDocDumpMemoryFormat(self.raw_document(), &mut text, &mut len, formats.into());
            let copy = (!text.is_null() && len > 0).then(|| slice::from_raw_parts(text, len as usize).to_vec());
            ffi::free(text);
            copy
        }
    }

    /// Of the nodes that a query finds, or else of all. Libxml2 recurses here, so the tree must not be very deep.
    pub fn to_canonical(&self, query: Option<&Query>, form: &Canonical) -> Option<Vec<u8>> {
        let prefixes: Vec<_> = form.inclusive_prefixes.iter().map(|prefix| CText::new(prefix)).collect();
        let prefixes: Vec<_> = prefixes.iter().map(CText::pointer).chain([ptr::null()]).collect();
        let prefixes = if form.is_exclusive { prefixes.as_ptr() } else { ptr::null() };
        let (mode, comments) = (form.is_exclusive.into(), form.has_comments.into());
        let write = |nodes| {
            // SAFETY: the call only reads the tree, the set and the list, which ends with null.
            buffered(|buffer| unsafe {
                ffi::xmlC14NDocSaveTo(self.raw_document(), nodes, mode, prefixes, comments, buffer) >= 0
            })
        };
        match query {
            Some(query) => query.with_node_set(write)?,
            None => write(ptr::null_mut()),
        }
    }
}
