//! New nodes, each without a parent.

use std::ptr;

use minivm_libxml2::{self as ffi, RawNode};

use super::{CText, Document, Kind, Node, length};

impl Document {
    /// # Safety
    /// `raw` is a new node of this document's.
    unsafe fn keep(&self, raw: *mut RawNode) -> Node {
        // SAFETY: the caller's.
        unsafe { Node::hold(raw) }.expect("memory lasts")
    }

    /// In `markup`, `&` starts a reference.
    pub fn new_element(&self, name: &[u8], markup: Option<&[u8]>) -> Node {
        let (name, markup) = (CText::new(name), CText::optional(markup));
        // SAFETY: the call copies the texts.
        unsafe { self.keep(ffi::xmlNewDocNode(self.raw_document(), ptr::null_mut(), name.pointer(), markup.pointer())) }
    }

    pub fn new_attribute(&self, name: &[u8]) -> Node {
        // SAFETY: the call copies the text.
        unsafe { self.keep(ffi::xmlNewDocProp(self.raw_document(), CText::new(name).pointer(), ptr::null())) }
    }

    pub fn new_text(&self, text: &[u8]) -> Node {
        // SAFETY: the call copies that much of the text.
        unsafe { self.keep(ffi::xmlNewDocTextLen(self.raw_document(), text.as_ptr(), length(text))) }
    }

    pub fn new_cdata(&self, text: &[u8]) -> Node {
        // SAFETY: the call copies that much of the text.
        unsafe { self.keep(ffi::xmlNewCDataBlock(self.raw_document(), text.as_ptr(), length(text))) }
    }

    pub fn new_comment(&self, text: Option<&[u8]>) -> Node {
        // SAFETY: the call copies the text.
        unsafe { self.keep(ffi::xmlNewDocComment(self.raw_document(), CText::optional(text).pointer())) }
    }

    pub fn new_instruction(&self, target: &[u8], text: Option<&[u8]>) -> Node {
        let (target, text) = (CText::new(target), CText::optional(text));
        // SAFETY: the call copies the texts.
        unsafe { self.keep(ffi::xmlNewDocPI(self.raw_document(), target.pointer(), text.pointer())) }
    }

    pub fn new_fragment(&self) -> Node {
        // SAFETY: the document is alive.
        unsafe { self.keep(ffi::xmlNewDocFragment(self.raw_document())) }
    }

    pub fn new_reference(&self, name: &[u8]) -> Node {
        // SAFETY: the call copies the text.
        unsafe { self.keep(ffi::xmlNewReference(self.raw_document(), CText::new(name).pointer())) }
    }

    /// libxml2 has no node for a notation. This one has only its name.
    pub fn new_notation(&self, name: &[u8]) -> Node {
        let node = self.new_element(name, None);
        // SAFETY: it has nothing that only an element is freed of.
        unsafe { (*node.raw()).kind = Kind::Notation as i32 };
        node
    }

    pub fn new_dtd(&self, name: &[u8], public_id: Option<&[u8]>, system_id: Option<&[u8]>) -> Node {
        let [name, public_id, system_id] = [Some(name), public_id, system_id].map(CText::optional);
        // SAFETY: the call copies the texts. Given a document, it would make the DTD its external subset.
        unsafe {
            let dtd = ffi::xmlNewDtd(ptr::null_mut(), name.pointer(), public_id.pointer(), system_id.pointer());
            ffi::xmlSetTreeDoc(dtd, self.raw_document());
            self.keep(dtd)
        }
    }

    /// An element's attributes are copied in any case. There is no copy of a document or of a declaration.
    pub fn copy_of(&self, node: &Node, is_deep: bool) -> Option<Node> {
        // SAFETY: the handle keeps it alive.
        let copy = unsafe { self.copy_of_raw(node.raw(), is_deep) }?;
        if copy.kind() == Kind::Attribute {
            copy.set_namespace(node.namespace().as_ref());
        }
        Some(copy)
    }

    /// # Safety
    /// `node` is alive.
    pub(super) unsafe fn copy_of_raw(&self, node: *mut RawNode, is_deep: bool) -> Option<Node> {
        const WITH_ATTRIBUTES: i32 = 2;
        // SAFETY: the caller's. The copy is new, and is given to this document.
        unsafe {
            let kind = (*node).kind;
            if kind == Kind::Dtd as i32 {
                let copy = ffi::xmlCopyDtd(node);
                // `xmlSetTreeDoc` would take the entities out of its table.
                let parts = std::iter::successors(Some((*copy).first), |part| Some(part.as_ref()?.next));
                parts
                    .chain([copy])
                    .filter(|part| !part.is_null())
                    .for_each(|part| (*part).document = self.raw_document());
                return Node::hold(copy);
            } else if kind > Kind::Comment as i32 && kind != Kind::Fragment as i32 {
                return None;
            }
            Node::hold(ffi::xmlDocCopyNode(node, self.raw_document(), if is_deep { 1 } else { WITH_ATTRIBUTES }))
        }
    }

    /// The nodes that a piece of XML stands for, if it is well formed.
    pub fn parse_nodes(&self, text: &[u8]) -> Option<Vec<Node>> {
        let (mut first, none, text) = (ptr::null_mut(), ptr::null_mut(), CText::new(text));
        // SAFETY: the call writes a list of new nodes of this document's, or null. Each is cut from it before it is held.
        unsafe {
            let parse =
                || ffi::xmlParseBalancedChunkMemory(self.raw_document(), none, none, 0, text.pointer(), &mut first);
            let (fault, mut nodes) = (super::node::keeping_all(parse), Vec::new());
            while !first.is_null() {
                let node = first;
                first = std::mem::take(&mut (*node).next);
                ((*node).previous, (*node).parent) = (ptr::null_mut(), ptr::null_mut());
                nodes.extend(Node::hold(node));
            }
            (fault == 0).then_some(nodes)
        }
    }
}
