//! Changing trees. Unlike libxml2's own functions for it, these merge no text and free nothing that has a handle.

use std::cell::Cell;
use std::ptr;

use minivm_libxml2::{self as ffi, RawAttribute, RawNode};

use super::{CText, Document, Kind, Node, length, taken};
use crate::prelude::Str;

const ID_TYPE: i32 = 2;

thread_local! {
    static CHANGES: Cell<u64> = const { Cell::new(0) };
}

/// Goes up whenever any node is given or loses a parent.
pub fn changes() -> u64 {
    CHANGES.get()
}

pub(super) fn note_change() {
    CHANGES.set(CHANGES.get() + 1);
}

impl Node {
    /// Whether it is a declaration, which stays in its DTD.
    fn is_fixed(&self) -> bool {
        matches!(self.kind(), Kind::ElementDeclaration | Kind::AttributeDeclaration | Kind::Entity)
    }

    pub fn detach(&self) {
        let Some(parent) = self.parent().filter(|_| !self.is_fixed()) else { return };
        self.stop_using_namespaces_of(&parent);
        note_change();
        let (node, parent, document) = (self.raw(), parent.raw(), self.raw_document());
        // SAFETY: the node and its neighbours are alive, and the parent of an attribute is an element.
        unsafe {
            let (previous, next) = ((*node).previous, (*node).next);
            let is_attribute = self.kind() == Kind::Attribute;
            match previous.is_null() {
                false => (*previous).next = next,
                true if is_attribute => (*parent).attributes = next,
                true => (*parent).first = next,
            }
            match next.is_null() {
                false => (*next).previous = previous,
                true if is_attribute => {}
                true => (*parent).last = previous,
            }
            ((*node).parent, (*node).previous, (*node).next) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
            if (*document).internal_subset == node {
                (*document).internal_subset = ptr::null_mut();
            }
        }
    }

    /// Whether libxml2 can take `child` as one of its own.
    fn can_hold(&self, child: &Self) -> bool {
        let is_container =
            self.kind().is_document() || matches!(self.kind(), Kind::Element | Kind::Fragment | Kind::Entity);
        match child.kind() {
            Kind::Text | Kind::Reference => is_container || self.kind() == Kind::Attribute,
            Kind::Element | Kind::Cdata | Kind::Comment | Kind::Instruction => is_container,
            Kind::Attribute => self.is_element(),
            Kind::Dtd => self.kind().is_document() && child.parent().is_none_or(|parent| parent == *self),
            _ => false,
        }
    }

    pub fn contains(&self, other: &Self) -> bool {
        self == other
            || (self.first_child().or(self.first_attribute()).is_some() && other.lineage().any(|own| own == *self))
    }

    /// Moves a child or an attribute here, before one that is here already, or else to the end. Says whether it could.
    pub fn insert(&self, child: &Self, before: Option<&Self>) -> bool {
        let is_attribute = child.kind() == Kind::Attribute;
        if !self.can_hold(child) || child.contains(self) || !self.document().adopt(child) {
            return false;
        }
        let is_here =
            |other: &&Self| other.parent().as_ref() == Some(self) && (other.kind() == Kind::Attribute) == is_attribute;
        let before = before.filter(is_here);
        let previous = match before {
            Some(before) => before.previous(),
            None if is_attribute => self.attributes().last(),
            None => self.last_child(),
        };
        let raw = |node: Option<&Self>| node.map_or(ptr::null_mut::<RawNode>(), Self::raw);
        let (parent, node, previous, next) = (self.raw(), child.raw(), raw(previous.as_ref()), raw(before));
        note_change();
        // SAFETY: all are alive and of one document, the node is detached, and it is not above its new parent.
        unsafe {
            ((*node).parent, (*node).previous, (*node).next) = (parent, previous, next);
            match previous.is_null() {
                false => (*previous).next = node,
                true if is_attribute => (*parent).attributes = node,
                true => (*parent).first = node,
            }
            match next.is_null() {
                false => (*next).previous = node,
                true if is_attribute => {}
                true => (*parent).last = node,
            }
            if child.kind() == Kind::Dtd {
                (*self.raw_document()).internal_subset = node;
            }
        }
        true
    }

    pub fn append(&self, child: &Self) -> bool {
        self.insert(child, None)
    }

    pub fn remove_children(&self) {
        self.children().for_each(|child| child.detach());
    }

    /// In an element or an attribute, `&` starts a reference.
    pub fn set_markup(&self, markup: &[u8]) {
        if !self.kind().is_leaf() && !matches!(self.kind(), Kind::Element | Kind::Attribute | Kind::Fragment) {
            return;
        }
        self.keeping_id(|| {
            self.remove_children();
            note_change();
            // SAFETY: it has no children for the call to free, and the call copies the text.
            unsafe { ffi::xmlNodeSetContentLen(self.raw(), markup.as_ptr(), length(markup)) };
        });
    }

    /// Makes the text its only child, unless it is a leaf.
    pub fn set_text(&self, text: &[u8]) {
        if self.kind().is_leaf() {
            return self.set_markup(text);
        }
        self.keeping_id(|| {
            self.remove_children();
            self.append(&self.document().new_text(text));
        });
    }

    /// To a leaf.
    pub fn append_text(&self, text: &[u8]) {
        if self.kind().is_leaf() {
            // SAFETY: the call copies the text.
            unsafe { ffi::xmlNodeAddContentLen(self.raw(), text.as_ptr(), length(text)) };
        }
    }

    fn keeping_id(&self, change: impl FnOnce()) {
        let is_id = self.is_id();
        self.set_is_id(false);
        change();
        self.set_is_id(is_id);
    }

    pub fn is_id(&self) -> bool {
        // SAFETY: the kind says which record it is.
        self.kind() == Kind::Attribute && unsafe { (*self.raw().cast::<RawAttribute>()).declared_type == ID_TYPE }
    }

    pub fn set_is_id(&self, is_id: bool) {
        if self.kind() != Kind::Attribute || is_id == self.is_id() {
            return;
        }
        // SAFETY: it is an attribute, and the table of ids forgets it when it is freed.
        unsafe {
            match is_id {
                true => ffi::xmlAddIDSafe(self.raw(), CText::new(&self.own_text()).pointer()),
                false => ffi::xmlRemoveID(self.raw_document(), self.raw()),
            };
            (*self.raw().cast::<RawAttribute>()).declared_type = if is_id { ID_TYPE } else { 0 };
        }
    }

    /// Of an element, by its local name and its namespace.
    pub fn attribute(&self, name: &[u8], uri: Option<&[u8]>) -> Option<Self> {
        self.attributes().find(|attribute| attribute.has_name(name) && attribute.is_in(uri))
    }

    /// Its value, or else the default that a DTD gives it.
    pub fn attribute_value(&self, name: &[u8], uri: Option<&[u8]>) -> Option<Str> {
        if let Some(attribute) = self.attribute(name, uri) {
            return Some(attribute.own_text());
        }
        // SAFETY: the call only reads, and gives a new text.
        unsafe {
            let has_dtd = !(*self.raw_document()).internal_subset.is_null();
            has_dtd.then(|| {
                taken(ffi::xmlGetNsProp(self.raw(), CText::new(name).pointer(), CText::optional(uri).pointer()))
            })?
        }
    }

    /// Changes an element's attribute, or adds it.
    pub fn set_attribute(&self, name: &[u8], namespace: Option<&super::Namespace>, value: &[u8]) -> Self {
        if let Some(attribute) = self.attribute(name, namespace.map(|own| own.uri.as_bytes())) {
            attribute.set_namespace(namespace);
            attribute.set_text(value);
            return attribute;
        }
        let attribute = self.document().new_attribute(name);
        attribute.set_text(value);
        if self.append(&attribute) {
            attribute.set_namespace(namespace);
            // SAFETY: the call only reads.
            attribute.set_is_id(unsafe { ffi::xmlIsID(self.raw_document(), self.raw(), attribute.raw()) } == 1);
        }
        attribute
    }
}

impl Document {
    /// Detaches the node, and makes it this document's. Says whether it could.
    pub fn adopt(&self, node: &Node) -> bool {
        let is_foreign = !self.shares_document_with(node);
        let has_declarations = node.kind() == Kind::Dtd && node.first_child().is_some();
        if node.kind().is_document() || node.is_fixed() || (is_foreign && has_declarations) {
            return false;
        }
        node.detach();
        if !is_foreign {
            return true;
        }
        let (earlier, parts) = (node.document(), node.all_parts().collect::<Vec<_>>());
        let namespaces: Vec<_> = parts.iter().map(Node::namespace).collect();
        let handles: usize = parts.iter().map(|part| part.handles() as usize).sum();
        earlier.shared().forget_dtd(node.raw());
        // SAFETY: the tree is detached. Its handles move with it, and `earlier` keeps its old namespaces for now.
        unsafe { ffi::xmlSetTreeDoc(node.raw(), self.raw_document()) };
        earlier.shared().handles.update(|count| count - handles);
        self.shared().handles.update(|count| count + handles);
        parts.iter().for_each(|part| part.set_namespace(None));
        parts.iter().zip(namespaces).for_each(|(part, namespace)| part.set_namespace(namespace.as_ref()));
        true
    }
}
