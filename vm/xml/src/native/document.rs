//! Documents: making and parsing them, their headers, and their DTDs.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::ops::Deref;
use std::ptr;
use std::rc::Rc;

use minivm_libxml2::{self as ffi, RawDocument, RawDtd, RawEntity, RawNamespace, RawNode, RawNotation};
use rustc_hash::FxHashMap;

use super::node::keeping_all;
use super::{CText, Kind, Node, copied, length, start};
use crate::dom::Preferences;
use crate::prelude::Str;

/// What all the nodes of a document have in common.
#[derive(Default)]
pub(super) struct Shared {
    pub handles: Cell<usize>,
    /// Stands in for the document's own private word.
    pub word: Cell<u64>,
    /// The namespaces that nodes have without a declaration, by prefix and URI.
    pub undeclared: RefCell<FxHashMap<Vec<u8>, *mut RawNamespace>>,
    /// Declarations that were removed while libxml2 may have been pointing to them.
    pub retired: RefCell<Vec<*mut RawNamespace>>,
    loose_dtds: RefCell<Vec<*mut RawNode>>,
    is_stand_in: bool,
    preferences: RefCell<Rc<Preferences>>,
}

impl Shared {
    pub fn keep_dtd(&self, dtd: *mut RawNode) {
        self.forget_dtd(dtd);
        self.loose_dtds.borrow_mut().push(dtd);
    }

    pub fn forget_dtd(&self, dtd: *mut RawNode) {
        self.loose_dtds.borrow_mut().retain(|&other| other != dtd);
    }

    /// # Safety
    /// The document has this state, and none of its nodes has a handle.
    pub unsafe fn free(document: *mut RawDocument) {
        // SAFETY: the caller's. A DTD that has a parent again, or is the external subset, is the document's to free.
        unsafe {
            let shared = Box::from_raw((*document).private.cast::<Self>());
            let is_loose = |&dtd: &*mut RawNode| (*dtd).parent.is_null() && dtd != (*document).external_subset;
            shared.loose_dtds.take().into_iter().filter(is_loose).for_each(|dtd| ffi::xmlFreeNode(dtd));
            ffi::xmlFreeDoc(document);
            shared.undeclared.take().into_values().chain(shared.retired.take()).for_each(|own| ffi::xmlFreeNs(own));
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Document(Node);

impl Deref for Document {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Text(&'a [u8]),
    /// A name or a URL.
    File(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Xml,
    Html,
}

#[derive(Clone, Copy)]
pub enum Header {
    Version,
    Encoding,
    Url,
}

/// The identifiers of a DTD, an entity or a notation.
#[derive(Clone, Default)]
pub struct Declared {
    pub public_id: Option<Str>,
    pub system_id: Option<Str>,
    /// Of an entity that is not parsed.
    pub notation: Option<Str>,
}

impl Document {
    pub(super) fn of(node: Node) -> Self {
        Self(node)
    }

    /// # Safety
    /// `raw` is null, or a document that is the caller's to give away.
    unsafe fn own(raw: *mut RawDocument, is_stand_in: bool) -> Option<Self> {
        // SAFETY: the caller's. With its state, it can be held.
        unsafe {
            raw.as_mut()?.private = Box::into_raw(Box::new(Shared { is_stand_in, ..Shared::default() })).cast();
            Node::hold(raw.cast()).map(Self)
        }
    }

    fn empty(version: Option<&[u8]>, is_stand_in: bool) -> Self {
        start();
        // SAFETY: the document is new.
        unsafe { Self::own(ffi::xmlNewDoc(CText::optional(version).pointer()), is_stand_in) }.expect("memory lasts")
    }

    pub fn new(version: Option<&[u8]>) -> Self {
        Self::empty(version, false)
    }

    /// For nodes that a script sees as having no document.
    pub fn stand_in() -> Self {
        Self::empty(None, true)
    }

    pub fn is_stand_in(&self) -> bool {
        self.shared().is_stand_in
    }

    /// Relative names in a text are taken from `directory`.
    pub fn parse(origin: Origin, markup: Markup, options: c_int, directory: Option<&[u8]>) -> Option<Self> {
        start();
        let (is_html, none) = (markup == Markup::Html, ptr::null());
        // SAFETY: the parser is used only here, and reads the text or the name while it lives. Its document is new.
        unsafe {
            let parser = if is_html { ffi::htmlNewParserCtxt() } else { ffi::xmlNewParserCtxt() };
            let directory = CText::optional(directory);
            let raw = match origin {
                Origin::Text(text) if is_html => {
                    ffi::htmlCtxtReadMemory(parser, text.as_ptr(), length(text), none, none, options)
                }
                Origin::Text(text) => {
                    ffi::set_directory(parser, directory.pointer());
                    ffi::xmlCtxtReadMemory(parser, text.as_ptr(), length(text), none, none, options)
                }
                Origin::File(name) if is_html => {
                    ffi::htmlCtxtReadFile(parser, CText::new(name).pointer(), none, options)
                }
                Origin::File(name) => ffi::xmlCtxtReadFile(parser, CText::new(name).pointer(), none, options),
            };
            ffi::xmlFreeParserCtxt(parser);
            Self::own(raw, false)
        }
    }

    pub fn duplicate(&self, is_deep: bool) -> Self {
        // SAFETY: the copy is new.
        let copy =
            unsafe { Self::own(ffi::xmlCopyDoc(self.raw_document(), is_deep.into()), false) }.expect("memory lasts");
        copy.set_preferences(Rc::new(Preferences::clone(&self.preferences())));
        copy
    }

    pub fn preferences(&self) -> Rc<Preferences> {
        self.shared().preferences.borrow().clone()
    }

    pub fn set_preferences(&self, preferences: Rc<Preferences>) {
        self.shared().preferences.replace(preferences);
    }

    fn field(&self, header: Header) -> *mut ffi::Text {
        let document = self.raw_document();
        // SAFETY: the document is alive.
        unsafe {
            match header {
                Header::Version => &raw mut (*document).version,
                Header::Encoding => &raw mut (*document).encoding,
                Header::Url => &raw mut (*document).url,
            }
        }
    }

    pub fn header(&self, header: Header) -> Option<Str> {
        // SAFETY: the field is null, or a text of the document's.
        unsafe { copied(*self.field(header)) }
    }

    pub fn set_header(&self, header: Header, text: &[u8]) {
        // SAFETY: likewise, and the document owns the new one as it did the old.
        unsafe { ffi::free(self.field(header).replace(ffi::xmlStrdup(CText::new(text).pointer()))) }
    }

    pub fn is_standalone(&self) -> bool {
        // SAFETY: the document is alive.
        unsafe { (*self.raw_document()).standalone > 0 }
    }

    pub fn set_standalone(&self, is_standalone: bool) {
        // SAFETY: the document is alive.
        unsafe { (*self.raw_document()).standalone = is_standalone.into() }
    }

    pub fn root(&self) -> Option<Node> {
        self.children().find(Node::is_element)
    }

    pub fn dtd(&self) -> Option<Node> {
        // SAFETY: the call gives null or one of its children.
        unsafe { Node::hold(ffi::xmlGetIntSubset(self.raw_document())) }
    }

    /// The declaration of an entity, unless it is one of XML's own five.
    pub fn entity(&self, name: &[u8]) -> Option<Node> {
        // SAFETY: the call gives null or a declaration, and only one of this document's is held.
        unsafe {
            let entity = ffi::xmlGetDocEntity(self.raw_document(), CText::new(name).pointer());
            Node::hold(Some(entity).filter(|entity| !entity.is_null() && (**entity).document == self.raw_document())?)
        }
    }

    pub fn attribute_with_id(&self, id: &[u8]) -> Option<Node> {
        // SAFETY: the call gives null, an attribute of the document's, or the document.
        let found = unsafe { Node::hold(ffi::xmlGetID(self.raw_document(), CText::new(id).pointer())) };
        found.filter(|found| found.kind() == Kind::Attribute)
    }

    /// Replaces each XInclude with what it names. Returns how many there were, or a negative number.
    pub fn include(&self, options: c_int) -> i64 {
        const NO_MARKERS: c_int = 1 << 15;
        let is_directive =
            |node: &Node| node.is_element() && node.namespace_uri().is_some_and(|uri| uri.ends_with(b"/XInclude"));
        // libxml2 frees the directives, so it is given copies, which no handle can reach.
        let mut next = self.first_child();
        while let Some(node) = next {
            next = if is_directive(&node) { node.next_outside(self) } else { node.next_within(self) };
            if let Some((parent, copy)) = node.parent().filter(|_| is_directive(&node)).zip(Some(&node)) {
                parent.insert(&self.copy_of(copy, true).expect("it is an element"), Some(&node));
                node.detach();
            }
        }
        super::linking::note_change();
        // SAFETY: the document is alive, and nothing of it is freed behind libxml2's back.
        keeping_all(|| unsafe { ffi::xmlXIncludeProcessFlags(self.raw_document(), options | NO_MARKERS) }).into()
    }
}

/// # Safety
/// The table is null, or one of libxml2's.
unsafe fn entries(table: ffi::Opaque) -> Vec<ffi::Opaque> {
    unsafe extern "C" fn add(entry: ffi::Opaque, all: ffi::Opaque, _: ffi::Text) {
        // SAFETY: it is the vector below.
        unsafe { (*all.cast::<Vec<ffi::Opaque>>()).push(entry) }
    }
    let mut all = Vec::new();
    // SAFETY: the caller's.
    unsafe { ffi::xmlHashScan(table, add, (&raw mut all).cast()) };
    all
}

impl Node {
    fn as_dtd(&self) -> Option<*mut RawDtd> {
        (self.kind() == Kind::Dtd).then(|| self.raw().cast())
    }

    pub fn identifiers(&self) -> Declared {
        const UNPARSED: c_int = 3;
        // SAFETY: the kind says which record it is.
        unsafe {
            if let Some(dtd) = self.as_dtd() {
                return Declared {
                    public_id: copied((*dtd).public_id),
                    system_id: copied((*dtd).system_id),
                    notation: None,
                };
            }
            let entity = self.raw().cast::<RawEntity>();
            if self.kind() != Kind::Entity || (*entity).kind != UNPARSED {
                return Declared::default();
            }
            let [public_id, system_id, notation] =
                [(*entity).public_id, (*entity).system_id, (*entity).content].map(|own| copied(own));
            Declared { public_id, system_id, notation }
        }
    }

    /// Those that a DTD declares.
    pub fn entities(&self) -> Vec<Self> {
        let Some(dtd) = self.as_dtd() else { return Vec::new() };
        // SAFETY: the table has declarations of this document's.
        unsafe { entries((*dtd).entities).into_iter().filter_map(|entity| Self::hold(entity.cast())).collect() }
    }

    /// Likewise, each with its name.
    pub fn notations(&self) -> Vec<(Str, Declared)> {
        let Some(dtd) = self.as_dtd() else { return Vec::new() };
        let describe = |notation: ffi::Opaque| {
            // SAFETY: the table has notations.
            let [name, public_id, system_id] = unsafe {
                let RawNotation { name, public_id, system_id } = *notation.cast();
                [name, public_id, system_id].map(|text| copied(text))
            };
            (name.unwrap_or_default(), Declared { public_id, system_id, notation: None })
        };
        // SAFETY: a DTD has this table.
        unsafe { entries((*dtd).notations) }.into_iter().map(describe).collect()
    }
}
