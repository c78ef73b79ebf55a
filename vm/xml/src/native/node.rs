//! The handle of a node, and what can be read through it.
//!
//! A node's private word has the count of its handles in the low half, and a number of its user's in the high half. A
//! document's points to its [`Shared`] state, which counts the handles of all its nodes.

use std::cell::{Cell, RefCell};
use std::iter::successors;
use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};

use minivm_libxml2::{self as ffi, RawDocument, RawNode};

use super::document::Shared;
use super::{Document, borrowed, copied, taken};
use crate::prelude::Str;

/// Numbered as in libxml2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Element = 1,
    Attribute,
    Text,
    Cdata,
    Reference,
    Instruction = 7,
    Comment,
    Document,
    Fragment = 11,
    Notation,
    HtmlDocument,
    Dtd,
    ElementDeclaration,
    AttributeDeclaration,
    Entity,
    /// Where an XInclude starts or ends.
    Marker = 19,
}

impl Kind {
    #[inline]
    fn of(number: i32) -> Self {
        match number {
            1 => Self::Element,
            2 => Self::Attribute,
            3 => Self::Text,
            4 => Self::Cdata,
            5 => Self::Reference,
            7 => Self::Instruction,
            8 => Self::Comment,
            9 => Self::Document,
            11 => Self::Fragment,
            12 => Self::Notation,
            13 => Self::HtmlDocument,
            14 => Self::Dtd,
            15 => Self::ElementDeclaration,
            16 => Self::AttributeDeclaration,
            17 => Self::Entity,
            _ => Self::Marker,
        }
    }

    #[inline]
    pub fn is_document(self) -> bool {
        matches!(self, Self::Document | Self::HtmlDocument)
    }

    /// Whether such a node has its text itself, and no children.
    #[inline]
    pub fn is_leaf(self) -> bool {
        matches!(self, Self::Text | Self::Cdata | Self::Comment | Self::Instruction)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Cdata)
    }
}

#[derive(PartialEq, Eq)]
pub struct Node(NonNull<RawNode>);

thread_local! {
    /// How many operations of libxml2's on trees are waiting for PHP code.
    static BUSY: Cell<usize> = const { Cell::new(0) };
    static PARKED: RefCell<ManuallyDrop<Vec<Node>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

/// Runs `work`, during which nothing of any tree is freed, since libxml2 may be pointing to it.
pub(super) fn keeping_all<T>(work: impl FnOnce() -> T) -> T {
    BUSY.set(BUSY.get() + 1);
    let result = work();
    BUSY.set(BUSY.get() - 1);
    if BUSY.get() == 0 {
        drop(PARKED.with_borrow_mut(|parked| std::mem::take(&mut **parked)));
    }
    result
}

pub(super) fn is_keeping_all() -> bool {
    BUSY.get() > 0
}

macro_rules! neighbours {
    ($($name:ident = $field:ident,)*) => {
        $(
            #[inline]
            pub fn $name(&self) -> Option<Self> {
                // SAFETY: every kind of node has this field, and a tree links only nodes of its own document.
                unsafe { Self::hold((*self.raw()).$field) }
            }
        )*
    };
}

impl Node {
    /// # Safety
    /// `raw` is null, or a node of a document that has its [`Shared`] state.
    #[inline]
    pub(super) unsafe fn hold(raw: *mut RawNode) -> Option<Self> {
        NonNull::new(raw).map(|raw| Self::clone(&ManuallyDrop::new(Self(raw))))
    }

    #[inline]
    pub(super) fn raw(&self) -> *mut RawNode {
        self.0.as_ptr()
    }

    #[inline]
    pub(super) fn raw_document(&self) -> *mut RawDocument {
        // SAFETY: the node is alive. A document is its own.
        unsafe { (*self.raw()).document }
    }

    /// Used only until the node may have moved to another document.
    #[inline]
    pub(super) fn shared(&self) -> &Shared {
        // SAFETY: this handle keeps the document and its state alive.
        unsafe { &*(*self.raw_document()).private.cast() }
    }

    #[inline]
    fn word(&self) -> &Cell<u64> {
        // SAFETY: the word is aligned, lives as long as the node, and is used only here.
        if self.is_own_document() { &self.shared().word } else { unsafe { Cell::from_mut(&mut (*self.raw()).private) } }
    }

    #[inline]
    fn is_own_document(&self) -> bool {
        ptr::addr_eq(self.raw(), self.raw_document())
    }

    /// This one included.
    #[inline]
    pub(super) fn handles(&self) -> u32 {
        self.word().get() as u32
    }

    /// Zero at first.
    #[inline]
    pub fn tag(&self) -> u32 {
        (self.word().get() >> 32) as u32
    }

    #[inline]
    pub fn set_tag(&self, tag: u32) {
        self.word().set(u64::from(tag) << 32 | u64::from(self.handles()));
    }

    pub fn address(&self) -> usize {
        self.raw().addr()
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        // SAFETY: the node is alive.
        Kind::of(unsafe { (*self.raw()).kind })
    }

    #[inline]
    pub fn is_element(&self) -> bool {
        self.kind() == Kind::Element
    }

    #[inline]
    pub fn document(&self) -> Document {
        // SAFETY: the document is a node of its own, and has its state.
        Document::of(unsafe { Self::hold(self.raw_document().cast()) }.expect("every node has a document"))
    }

    pub fn shares_document_with(&self, other: &Self) -> bool {
        self.raw_document() == other.raw_document()
    }

    neighbours! {
        parent = parent,
        next = next,
        previous = previous,
    }

    #[inline]
    fn child(&self, is_last: bool) -> Option<Self> {
        // The child of a reference is a declaration, which is not its own.
        let node = Some(self.raw()).filter(|_| self.kind() != Kind::Reference)?;
        // SAFETY: every kind of node has these fields.
        unsafe { Self::hold(if is_last { (*node).last } else { (*node).first }) }
    }

    #[inline]
    pub fn first_child(&self) -> Option<Self> {
        self.child(false)
    }

    #[inline]
    pub fn last_child(&self) -> Option<Self> {
        self.child(true)
    }

    #[inline]
    pub fn first_attribute(&self) -> Option<Self> {
        // SAFETY: an element has this field.
        self.is_element().then(|| unsafe { Self::hold((*self.raw()).attributes) }).flatten()
    }

    #[inline]
    pub fn children(&self) -> impl Iterator<Item = Self> + use<> {
        successors(self.first_child(), Self::next)
    }

    #[inline]
    pub fn attributes(&self) -> impl Iterator<Item = Self> + use<> {
        successors(self.first_attribute(), Self::next)
    }

    /// Itself first.
    pub fn lineage(&self) -> impl Iterator<Item = Self> + use<> {
        successors(Some(self.clone()), Self::parent)
    }

    /// What follows this node and all that is in it, in the order of the document, unless that is outside `root`.
    #[inline]
    pub fn next_outside(&self, root: &Self) -> Option<Self> {
        let mut node = self.clone();
        while node != *root {
            if let Some(next) = node.next() {
                return Some(next);
            }
            node = node.parent()?;
        }
        None
    }

    /// Its first child, or else the same. A DTD is not entered.
    #[inline]
    pub fn next_within(&self, root: &Self) -> Option<Self> {
        self.first_child().filter(|_| self.kind() != Kind::Dtd).or_else(|| self.next_outside(root))
    }

    /// Itself and its descendants, in the order of the document.
    pub fn subtree(&self) -> impl Iterator<Item = Self> + use<> {
        let root = self.clone();
        successors(Some(self.clone()), move |node| node.next_within(&root))
    }

    /// The same, with their attributes and the children of those.
    pub fn all_parts(&self) -> impl Iterator<Item = Self> + use<> {
        self.subtree().flat_map(|node| node.attributes().flat_map(|own| own.subtree()).chain([node]))
    }

    /// Without any prefix.
    #[inline]
    pub fn name(&self) -> Str {
        // SAFETY: every kind of node has a name, or null.
        unsafe { copied((*self.raw()).name) }.unwrap_or_default()
    }

    #[inline]
    pub fn has_name(&self, name: &[u8]) -> bool {
        // SAFETY: likewise, and nothing changes it meanwhile.
        unsafe { borrowed((*self.raw()).name) == Some(name) }
    }

    /// All the text in it, with entities expanded.
    pub fn content(&self) -> Option<Str> {
        let is_plain = |child: &Self| child.kind() == Kind::Text && child.next().is_none();
        match self.first_child().filter(is_plain) {
            // SAFETY: a leaf has its text in this field.
            _ if self.kind().is_leaf() => unsafe { copied((*self.raw()).content) },
            Some(only) => only.content(),
            // SAFETY: the call only reads, and gives a new text.
            None => unsafe { taken(ffi::xmlNodeGetContent(self.raw())) },
        }
    }

    /// The text of its children, less those that are elements.
    pub fn own_text(&self) -> Str {
        match self.first_child() {
            None => Str::empty(),
            Some(only) if only.kind().is_text() && only.next().is_none() => only.content().unwrap_or_default(),
            Some(first) => {
                // SAFETY: the call only reads, and gives a new text.
                unsafe { taken(ffi::xmlNodeListGetString(self.raw_document(), first.raw(), 1)) }.unwrap_or_default()
            }
        }
    }

    pub fn base_uri(&self) -> Option<Str> {
        // SAFETY: the call only reads, and gives a new text.
        unsafe { taken(ffi::xmlNodeGetBase(self.raw_document(), self.raw())) }
    }

    pub fn path(&self) -> Option<Str> {
        // SAFETY: the call only reads, and gives a new text.
        unsafe { taken(ffi::xmlGetNodePath(self.raw())) }
    }

    pub fn line(&self) -> i64 {
        // SAFETY: the call only reads.
        unsafe { ffi::xmlGetLineNo(self.raw()) }
    }

    /// Ends the last handle of a node that has no parent, or of a document.
    #[inline(never)]
    fn release_last(&mut self) {
        if is_keeping_all() {
            return PARKED.with_borrow_mut(|parked| parked.push(Self(self.0)));
        }
        let (document, is_loose) = (self.raw_document(), !self.is_own_document() && self.is_root());
        if is_loose && self.kind() == Kind::Dtd {
            // References anywhere in the document may point into it.
            self.shared().keep_dtd(self.raw());
        } else if is_loose && self.shared().handles.get() > 1 {
            self.detach_held_parts();
        }
        let others = self.shared().handles.get() - 1;
        self.shared().handles.set(others);
        self.word().update(|word| word - 1);
        // SAFETY: no handle is left of the node or of what is still in it, nor in the second case of any in the document.
        unsafe {
            if is_loose && self.kind() != Kind::Dtd {
                ffi::xmlFreeNode(self.raw());
            }
            if others == 0 {
                Shared::free(document);
            }
        }
    }

    #[inline]
    fn is_root(&self) -> bool {
        // SAFETY: every kind of node has this field.
        unsafe { (*self.raw()).parent.is_null() }
    }

    fn detach_held_parts(&self) {
        // The walk's own handle is one.
        let (mut held, mut next) = (Vec::new(), self.first_child());
        self.gather_held_attributes(&mut held);
        while let Some(node) = next {
            if node.handles() > 1 {
                next = node.next_outside(self);
                held.push(node);
            } else {
                node.gather_held_attributes(&mut held);
                next = node.next_within(self);
            }
        }
        held.iter().for_each(Self::detach);
    }

    fn gather_held_attributes(&self, held: &mut Vec<Self>) {
        for attribute in self.attributes() {
            match attribute.handles() {
                1 => held.extend(attribute.children().filter(|child| child.handles() > 1)),
                _ => held.push(attribute),
            }
        }
    }
}

impl Clone for Node {
    #[inline]
    fn clone(&self) -> Self {
        self.word().update(|word| word + 1);
        self.shared().handles.update(|count| count + 1);
        Self(self.0)
    }
}

impl Drop for Node {
    #[inline]
    fn drop(&mut self) {
        if self.shared().handles.get() == 1 || (self.handles() == 1 && self.is_root() && !self.is_own_document()) {
            return self.release_last();
        }
        self.word().update(|word| word - 1);
        self.shared().handles.update(|count| count - 1);
    }
}
