//! Namespaces and their declarations.
//!
//! A node points to its namespace. That is always a declaration on the node or above it, or else one of the document's, so
//! that it lives as long as the node has it.

use std::iter::successors;
use std::ptr::{self, NonNull};

use minivm_libxml2::{self as ffi, RawNamespace};
use rustc_hash::FxHashSet;

use super::node::is_keeping_all;
use super::{CText, Kind, Node, borrowed, copied};
use crate::prelude::{Str, bytes};

#[derive(Clone, PartialEq)]
pub struct Namespace {
    pub prefix: Option<Str>,
    pub uri: Str,
}

impl Namespace {
    pub fn new(prefix: Option<&[u8]>, uri: &[u8]) -> Self {
        Self { prefix: prefix.map(Str::new), uri: Str::new(uri) }
    }

    /// # Safety
    /// `raw` is null or alive.
    pub(super) unsafe fn read(raw: *mut RawNamespace) -> Option<Self> {
        // SAFETY: the caller's.
        unsafe { raw.as_ref().map(|raw| Self { prefix: copied(raw.prefix), uri: copied(raw.uri).unwrap_or_default() }) }
    }
}

impl Node {
    #[inline]
    fn raw_namespace(&self) -> *mut RawNamespace {
        let has_one = matches!(self.kind(), Kind::Element | Kind::Attribute);
        // SAFETY: those kinds have this field.
        if has_one { unsafe { (*self.raw()).namespace } } else { ptr::null_mut() }
    }

    /// Used before the element's declarations change.
    fn raw_declarations(&self) -> impl Iterator<Item = NonNull<RawNamespace>> + use<> {
        // SAFETY: an element has this list.
        unsafe {
            let first = self.is_element().then(|| (*self.raw()).declarations).and_then(NonNull::new);
            successors(first, |own| NonNull::new(own.as_ref().next))
        }
    }

    pub fn namespace(&self) -> Option<Namespace> {
        // SAFETY: it lives as long as the node has it.
        unsafe { Namespace::read(self.raw_namespace()) }
    }

    pub fn namespace_uri(&self) -> Option<Str> {
        // SAFETY: likewise.
        unsafe { copied(self.raw_namespace().as_ref()?.uri) }
    }

    #[inline]
    pub fn prefix(&self) -> Option<Str> {
        // SAFETY: likewise.
        unsafe { copied(self.raw_namespace().as_ref()?.prefix) }
    }

    #[inline]
    pub fn is_in(&self, uri: Option<&[u8]>) -> bool {
        // SAFETY: likewise.
        unsafe { self.raw_namespace().as_ref().and_then(|own| borrowed(own.uri)) == uri }
    }

    #[inline]
    pub fn has_prefix(&self, prefix: Option<&[u8]>) -> bool {
        // SAFETY: likewise.
        unsafe { self.raw_namespace().as_ref().and_then(|own| borrowed(own.prefix)) == prefix }
    }

    pub fn qualified_name(&self) -> Str {
        self.prefix().map_or_else(|| self.name(), |prefix| Str::concat(&[&prefix, b":", &self.name()]))
    }

    /// Those on this very element.
    pub fn declarations(&self) -> Vec<Namespace> {
        // SAFETY: they are the element's.
        self.raw_declarations().filter_map(|own| unsafe { Namespace::read(own.as_ptr()) }).collect()
    }

    /// All that are declared here or above, those that hide others last.
    pub fn namespaces_in_scope(&self) -> impl Iterator<Item = Namespace> + use<> {
        Vec::from_iter(self.lineage().flat_map(|own| own.declarations())).into_iter().rev()
    }

    fn raw_with_prefix(&self, prefix: Option<&[u8]>) -> *mut RawNamespace {
        // SAFETY: the call reads the node and those above it.
        unsafe { ffi::xmlSearchNs(self.raw_document(), self.raw(), CText::optional(prefix).pointer()) }
    }

    /// What the prefix means here.
    pub fn find_prefix(&self, prefix: Option<&[u8]>) -> Option<Namespace> {
        // SAFETY: it has just been found.
        unsafe { Namespace::read(self.raw_with_prefix(prefix)) }
    }

    pub fn find_uri(&self, uri: &[u8]) -> Option<Namespace> {
        // SAFETY: the call reads the node and those above it.
        unsafe { Namespace::read(ffi::xmlSearchNsByHref(self.raw_document(), self.raw(), CText::new(uri).pointer())) }
    }

    /// Says whether it could: not if the element declares the prefix already.
    pub fn declare(&self, Namespace { prefix, uri }: &Namespace) -> bool {
        let (uri, prefix) = (CText::new(uri), CText::optional(prefix.as_deref()));
        // SAFETY: the call copies the texts, and gives the element what it makes.
        self.is_element() && unsafe { !ffi::xmlNewNs(self.raw(), uri.pointer(), prefix.pointer()).is_null() }
    }

    fn raw_declaration(&self, prefix: Option<&[u8]>) -> Option<*mut RawNamespace> {
        // SAFETY: they are the element's.
        self.raw_declarations().map(NonNull::as_ptr).find(|&own| unsafe { borrowed((*own).prefix) } == prefix)
    }

    /// Gives the element's declaration of the prefix, and all that use it, another URI. Says whether it has one.
    pub fn redeclare(&self, Namespace { prefix, uri }: &Namespace) -> bool {
        let Some(own) = self.raw_declaration(prefix.as_deref()) else { return false };
        // SAFETY: the declaration owns the new text as it did the old.
        unsafe { ffi::free(std::mem::replace(&mut (*own).uri, ffi::xmlStrdup(CText::new(uri).pointer()))) };
        true
    }

    /// The nodes that have used the declaration stay in their namespace.
    pub fn undeclare(&self, prefix: Option<&[u8]>) {
        let Some(own) = self.raw_declaration(prefix) else { return };
        self.stop_using(|used| used == own);
        // SAFETY: it is in the element's list, and no node points to it any more.
        unsafe {
            let mut link = &raw mut (*self.raw()).declarations;
            while *link != own {
                link = &raw mut (**link).next;
            }
            *link = std::mem::take(&mut (*own).next);
            if is_keeping_all() { self.shared().retired.borrow_mut().push(own) } else { ffi::xmlFreeNs(own) }
        }
    }

    /// The document's own copy.
    fn undeclared(&self, Namespace { prefix, uri }: &Namespace) -> *mut RawNamespace {
        let key = bytes![prefix.as_deref().unwrap_or(b":"), "\0", uri];
        let (uri, prefix) = (CText::new(uri), CText::optional(prefix.as_deref()));
        // SAFETY: the call copies the texts, and the document frees what it makes.
        let make = || unsafe { ffi::xmlNewNs(ptr::null_mut(), uri.pointer(), prefix.pointer()) };
        *self.shared().undeclared.borrow_mut().entry(key).or_insert_with(make)
    }

    /// Of an element or an attribute. It declares nothing.
    pub fn set_namespace(&self, namespace: Option<&Namespace>) {
        if !matches!(self.kind(), Kind::Element | Kind::Attribute) {
            return;
        }
        let raw = namespace.map_or(ptr::null_mut(), |wanted| {
            let in_scope = self.raw_with_prefix(wanted.prefix.as_deref());
            // SAFETY: it has just been found.
            let is_it = unsafe { in_scope.as_ref().is_some_and(|own| borrowed(own.uri) == Some(&wanted.uri)) };
            if is_it { in_scope } else { self.undeclared(wanted) }
        });
        // SAFETY: those kinds have this field, and the namespace is above the node or else the document's.
        unsafe { (*self.raw()).namespace = raw };
    }

    fn stop_using(&self, is_going: impl Fn(*mut RawNamespace) -> bool) {
        let mut last = (ptr::null_mut(), ptr::null_mut());
        for part in self.subtree().flat_map(|node| node.attributes().chain([node])) {
            let used = part.raw_namespace();
            if let Some(namespace) = (used != last.0 && is_going(used)).then(|| part.namespace()).flatten() {
                last = (used, self.undeclared(&namespace));
            }
            if used == last.0 && !used.is_null() {
                // SAFETY: it has this field, and the copy is the document's.
                unsafe { (*part.raw()).namespace = last.1 };
            }
        }
    }

    /// Readies the node for being detached.
    pub(super) fn stop_using_namespaces_of(&self, parent: &Self) {
        if !matches!(self.kind(), Kind::Element | Kind::Attribute) {
            return;
        }
        let above: FxHashSet<_> =
            parent.lineage().flat_map(|own| own.raw_declarations()).map(NonNull::as_ptr).collect();
        if !above.is_empty() {
            self.stop_using(|used| above.contains(&used));
        }
    }

    /// Declares on an element whatever it and its descendants use with no declaration.
    pub fn declare_missing(&self) {
        // SAFETY: the call points nodes only to declarations on the element or above it.
        unsafe { ffi::xmlReconciliateNs(self.raw_document(), self.raw()) };
    }
}
