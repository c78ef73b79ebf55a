//! The declarations of libxml2 that minivm uses. Records end at the last field that it needs.

#![allow(non_snake_case, clippy::missing_safety_doc, reason = "libxml2's documents say what each function needs")]

mod functions;

use std::ffi::{c_int, c_void};

pub use functions::*;

pub const VERSION: &str = "2.15.4";
pub const VERSION_NUMBER: i64 = 21504;

/// Null, or ends with a zero byte.
pub type Text = *const u8;
pub type Opaque = *mut c_void;

/// Every kind of node starts as this does, up to `document`.
#[repr(C)]
pub struct RawNode {
    pub private: u64,
    pub kind: c_int,
    pub name: Text,
    pub first: *mut RawNode,
    pub last: *mut RawNode,
    pub parent: *mut RawNode,
    pub next: *mut RawNode,
    pub previous: *mut RawNode,
    pub document: *mut RawDocument,
    pub namespace: *mut RawNamespace,
    pub content: Text,
    pub attributes: *mut RawNode,
    pub declarations: *mut RawNamespace,
}

#[repr(C)]
pub struct RawAttribute {
    start: [usize; 10],
    pub declared_type: c_int,
}

#[repr(C)]
pub struct RawDocument {
    pub private: Opaque,
    start: [usize; 8],
    compression: c_int,
    pub standalone: c_int,
    pub internal_subset: *mut RawNode,
    pub external_subset: *mut RawNode,
    namespaces: Opaque,
    pub version: Text,
    pub encoding: Text,
    tables: [Opaque; 2],
    pub url: Text,
}

#[repr(C)]
pub struct RawDtd {
    start: [usize; 9],
    pub notations: Opaque,
    tables: [Opaque; 2],
    pub entities: Opaque,
    pub public_id: Text,
    pub system_id: Text,
}

#[repr(C)]
pub struct RawEntity {
    start: [usize; 10],
    pub content: Text,
    length: c_int,
    pub kind: c_int,
    pub public_id: Text,
    pub system_id: Text,
}

#[repr(C)]
pub struct RawNotation {
    pub name: Text,
    pub public_id: Text,
    pub system_id: Text,
}

/// In the result of an XPath expression, `next` is its element.
#[repr(C)]
pub struct RawNamespace {
    pub next: *mut RawNamespace,
    pub kind: c_int,
    pub uri: Text,
    pub prefix: Text,
}

#[repr(C)]
pub struct RawError {
    pub domain: c_int,
    pub code: c_int,
    pub message: Text,
    pub level: c_int,
    pub file: Text,
    pub line: c_int,
    details: [Text; 3],
    number: c_int,
    pub column: c_int,
}

#[repr(C)]
pub struct RawNodeSet {
    pub len: c_int,
    capacity: c_int,
    pub nodes: *mut *mut RawNode,
}

#[repr(C)]
pub struct RawResult {
    pub kind: c_int,
    pub nodes: *mut RawNodeSet,
    pub truth: c_int,
    pub number: f64,
    pub text: Text,
}

pub type StartElementNs = unsafe extern "C" fn(Opaque, Text, Text, Text, c_int, *const Text, c_int, c_int, *const Text);

/// The callbacks of a parser that builds no tree. Each takes the parser.
#[derive(Default)]
#[repr(C)]
pub struct RawSax {
    pub internal_subset: Option<unsafe extern "C" fn(Opaque, Text, Text, Text)>,
    questions: [usize; 4],
    pub get_entity: Option<unsafe extern "C" fn(Opaque, Text) -> *mut RawEntity>,
    pub entity: Option<unsafe extern "C" fn(Opaque, Text, c_int, Text, Text, Text)>,
    pub notation: Option<unsafe extern "C" fn(Opaque, Text, Text, Text)>,
    declarations: [usize; 2],
    pub unparsed_entity: Option<unsafe extern "C" fn(Opaque, Text, Text, Text, Text)>,
    locator: usize,
    pub start_document: Option<unsafe extern "C" fn(Opaque)>,
    end_document: usize,
    pub start_element: Option<unsafe extern "C" fn(Opaque, Text, *const Text)>,
    pub end_element: Option<unsafe extern "C" fn(Opaque, Text)>,
    reference: usize,
    pub characters: Option<unsafe extern "C" fn(Opaque, Text, c_int)>,
    pub whitespace: Option<unsafe extern "C" fn(Opaque, Text, c_int)>,
    pub instruction: Option<unsafe extern "C" fn(Opaque, Text, Text)>,
    pub comment: Option<unsafe extern "C" fn(Opaque, Text)>,
    complaints: [usize; 4],
    pub cdata: Option<unsafe extern "C" fn(Opaque, Text, c_int)>,
    external_subset: usize,
    /// [`RawSax::WITH_NAMESPACES`], or else 1.
    pub style: u32,
    private: usize,
    pub start_element_ns: Option<StartElementNs>,
    pub end_element_ns: Option<unsafe extern "C" fn(Opaque, Text, Text, Text)>,
    error: usize,
}

impl RawSax {
    pub const WITH_NAMESPACES: u32 = 0xDEED_BEAF;
}
