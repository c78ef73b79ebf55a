//! libxml2 behind safe types. All of this crate's `unsafe` is in this folder.
//!
//! A [`Node`] is a counted handle, which keeps its node and its document alive. A node that has no parent is freed with its
//! last handle, but for those of its descendants that have handles: they are detached first. A document is freed with the
//! last handle of any of its nodes.
//!
//! libxml2 reports faults to [`faults`], which keeps them until the builtin has left it, and reads through [`input`]. Only
//! that and the callbacks of parsers and of XPath run PHP code while libxml2 is at work.

mod creating;
mod document;
pub mod faults;
pub mod input;
mod linking;
mod namespaces;
mod node;
pub mod pushing;
pub mod reader;
pub mod saving;
pub mod validating;
pub mod writer;
pub mod xpath;

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::sync::Once;
use std::{ptr, slice};

pub use document::{Declared, Document, Header, Markup, Origin};
pub use linking::changes;
use minivm_libxml2 as ffi;
pub use namespaces::Namespace;
pub use node::{Kind, Node};
use smallvec::SmallVec;

use crate::prelude::Str;

/// A string for libxml2, which ends at its first zero byte, or null.
struct CText(SmallVec<[u8; 64]>);

impl CText {
    #[inline]
    fn new(text: &[u8]) -> Self {
        let mut bytes = SmallVec::with_capacity(text.len() + 1);
        bytes.extend_from_slice(text);
        bytes.push(0);
        Self(bytes)
    }

    #[inline]
    fn optional(text: Option<&[u8]>) -> Self {
        text.map_or_else(|| Self(SmallVec::new()), Self::new)
    }

    #[inline]
    fn pointer(&self) -> ffi::Text {
        if self.0.is_empty() { ptr::null() } else { self.0.as_ptr() }
    }
}

/// # Safety
/// The text is null, or stays as it is for the lifetime.
#[inline]
unsafe fn borrowed<'a>(text: ffi::Text) -> Option<&'a [u8]> {
    // SAFETY: the caller's.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast()) }.to_bytes())
}

/// # Safety
/// The text is null or alive.
#[inline]
unsafe fn copied(text: ffi::Text) -> Option<Str> {
    // SAFETY: the caller's.
    unsafe { borrowed(text) }.map(Str::new)
}

/// # Safety
/// The text is null, or the caller's to free.
unsafe fn taken(text: ffi::Text) -> Option<Str> {
    // SAFETY: the caller's.
    unsafe { (copied(text), ffi::free(text)).0 }
}

/// libxml2 counts in `int`, and refuses a text long before that is full.
fn length(text: &[u8]) -> c_int {
    text.len().try_into().unwrap_or(c_int::MAX)
}

/// An output callback whose data is a `Vec<u8>`.
unsafe extern "C" fn gather(vector: ffi::Opaque, bytes: *const u8, len: c_int) -> c_int {
    // SAFETY: whoever set the callback keeps the vector, and libxml2 gives that many bytes.
    unsafe { (*vector.cast::<Vec<u8>>()).extend_from_slice(slice::from_raw_parts(bytes, len as usize)) };
    len
}

/// Readies libxml2 for this thread. Whatever makes a document, a parser or a writer calls it.
fn start() {
    static PROCESS: Once = Once::new();
    thread_local! {
        static IS_READY: Cell<bool> = const { Cell::new(false) };
    }
    if IS_READY.replace(true) {
        return;
    }
    // SAFETY: the callbacks are functions of the types that libxml2 asks for.
    unsafe {
        PROCESS.call_once(|| {
            ffi::xmlInitParser();
            ffi::xmlSetExternalEntityLoader(input::load_entity);
        });
        ffi::xmlParserInputBufferCreateFilenameDefault(input::open_by_name);
        ffi::xmlSetStructuredErrorFunc(ptr::null_mut(), faults::receive);
        ffi::receive_messages(faults::receive_message);
    }
}

#[derive(Clone, Copy)]
pub enum NameRule {
    Any,
    Local,
    Qualified,
}

pub fn is_name(name: &[u8], rule: NameRule) -> bool {
    let check = match rule {
        NameRule::Any => ffi::xmlValidateName,
        NameRule::Local => ffi::xmlValidateNCName,
        NameRule::Qualified => ffi::xmlValidateQName,
    };
    // SAFETY: the call reads the text.
    unsafe { check(CText::new(name).pointer(), 0) == 0 }
}

pub fn is_encoding(name: &[u8]) -> bool {
    start();
    let mut handler = ptr::null_mut();
    // SAFETY: the first call writes a handler or null, which the second takes.
    unsafe {
        let is_known = ffi::xmlOpenCharEncodingHandler(CText::new(name).pointer(), 0, &mut handler) == 0;
        ffi::xmlCharEncCloseFunc(handler);
        is_known
    }
}

/// The prefix and the local part. A name that starts or ends with its colon has no prefix.
pub fn split_name(name: &[u8]) -> (Option<&[u8]>, &[u8]) {
    match memchr::memchr(b':', name).filter(|&colon| colon > 0 && colon + 1 < name.len()) {
        Some(colon) => (Some(&name[..colon]), &name[colon + 1..]),
        None => (None, name),
    }
}
