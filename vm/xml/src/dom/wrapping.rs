//! From nodes to objects and back.
//!
//! A node's tag is the id of its last object. That may have been freed, so the object with that id is asked for its node.

use std::any::Any;
use std::cell::{OnceCell, RefCell};

use super::Refusal;
use crate::native::{Declared, Kind, Namespace, Node};
use crate::prelude::*;

/// What libxml2 has no node for.
pub enum Detail {
    /// The object's node is the element in whose scope it is, and the value is that element's object.
    Namespace(Namespace, Value),
    Notation(Declared),
}

#[derive(Default)]
pub struct Wrapper {
    node: RefCell<Option<Node>>,
    pub(super) detail: OnceCell<Box<Detail>>,
}

impl Native for Wrapper {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        if let Some(Detail::Namespace(_, element)) = self.detail.get().map(Box::as_ref) {
            visit(element);
        }
    }
}

/// Of an instance of `DOMNode` or `DOMNameSpaceNode`.
#[inline]
pub fn held_node(object: &Object) -> Option<Node> {
    object.native::<Wrapper>().node.borrow().clone()
}

#[inline]
pub fn node_of(object: &Object) -> Result<Node> {
    held_node(object).ok_or_else(|| Throw::error(bytes!["Couldn't fetch ", object.class().display_name()]))
}

#[inline]
pub(super) fn node_for_property(object: &Object) -> Result<Node> {
    let refusal =
        || minivm_runtime::with_running_vm(|vm| Refusal::InvalidState.thrown(vm)).expect("a script is running");
    held_node(object).ok_or_else(refusal)
}

/// Makes the object the node's.
pub(super) fn attach(object: &Object, node: &Node) {
    node.set_tag(object.id());
    object.native::<Wrapper>().node.replace(Some(node.clone()));
}

#[inline]
fn existing(node: &Node) -> Option<Object> {
    let object = Object::with_id(Some(node.tag()).filter(|&id| id != 0)?)?;
    let native = object.any_native()?;
    let wrapper = (&*native as &dyn Any).downcast_ref::<Wrapper>()?;
    let is_namespace = matches!(wrapper.detail.get().map(Box::as_ref), Some(Detail::Namespace(..)));
    (wrapper.node.borrow().as_ref() == Some(node) && !is_namespace).then_some(object)
}

/// The builtin classes of nodes that have been needed, by kind.
#[derive(Default)]
struct Classes([OnceCell<&'static Class>; 20]);

fn instantiate(vm: &Vm, node: &Node, base: &'static Class) -> Result<Object> {
    let preferences = node.document().preferences();
    let registered = preferences.classes.borrow().iter().find(|(own, _)| *own == base).map(|&(_, class)| class);
    vm.instantiate(registered.unwrap_or(base))
}

pub fn wrap(vm: &Vm, node: &Node) -> Result<Object> {
    if let Some(object) = existing(node) {
        return Ok(object);
    }
    let name = match node.kind() {
        Kind::Element => "DOMElement",
        Kind::Attribute => "DOMAttr",
        Kind::Text => "DOMText",
        Kind::Cdata => "DOMCdataSection",
        Kind::Reference => "DOMEntityReference",
        Kind::Instruction => "DOMProcessingInstruction",
        Kind::Comment => "DOMComment",
        Kind::Document | Kind::HtmlDocument => "DOMDocument",
        Kind::Fragment => "DOMDocumentFragment",
        Kind::Notation => "DOMNotation",
        Kind::Dtd => "DOMDocumentType",
        Kind::Entity | Kind::ElementDeclaration => "DOMEntity",
        other => return Err(Throw::error(format!("Unsupported node type: {}", other as u8))),
    };
    let base = *vm.state::<Classes>().0[node.kind() as usize].get_or_init(|| vm.builtin_class(name));
    instantiate(vm, node, base).inspect(|object| attach(object, node))
}

#[inline]
pub(super) fn wrap_any(vm: &Vm, node: Option<Node>) -> Result<Option<Object>> {
    node.map(|node| wrap(vm, &node)).transpose()
}

pub(super) fn wrap_namespace(vm: &Vm, namespace: Namespace, element: &Node) -> Result<Object> {
    let (owner, object) = (wrap(vm, element)?, instantiate(vm, element, vm.builtin_class("DOMNameSpaceNode"))?);
    let wrapper = object.native::<Wrapper>();
    wrapper.node.replace(Some(element.clone()));
    wrapper.detail.get_or_init(|| Box::new(Detail::Namespace(namespace, owner.into())));
    Ok(object)
}

pub(super) fn wrap_notation(vm: &Vm, name: &[u8], identifiers: Declared) -> Result<Object> {
    let object = wrap(vm, &crate::native::Document::stand_in().new_notation(name))?;
    object.native::<Wrapper>().detail.get_or_init(|| Box::new(Detail::Notation(identifiers)));
    Ok(object)
}

pub(super) fn duplicate(node: &Node, is_deep: bool) -> Option<Node> {
    match node.kind().is_document() {
        true => Some(Node::clone(&node.document().duplicate(is_deep))),
        false => node.document().copy_of(node, is_deep),
    }
}

fn finish_clone(original: &Object, copy: &Object) {
    let Some(node) = held_node(original) else { return };
    if let Some(Detail::Namespace(namespace, element)) = original.native::<Wrapper>().detail.get().map(Box::as_ref) {
        let wrapper = copy.native::<Wrapper>();
        wrapper.node.replace(Some(node));
        wrapper.detail.get_or_init(|| Box::new(Detail::Namespace(namespace.clone(), element.clone())));
    } else if let Some(node) = duplicate(&node, true) {
        attach(copy, &node);
    }
}

/// The stored properties and then the virtual ones, those of a subclass first. Objects among those are left out.
pub fn debug_info(vm: &Vm, object: &Object) -> Result<Array> {
    let mut shown = object.to_array();
    for property in
        object.class().lineage().filter_map(|class| vm.library().class(&class.name)).flat_map(|(own, _)| own.virtuals)
    {
        let value = match (property.declaration, held_kind(object)) {
            // Reading these is deprecated.
            ("mixed $config" | "?string $actualEncoding", Some(Kind::Document | Kind::HtmlDocument)) => {
                super::document::outdated_property(object, property.name())
            }
            ("?string $actualEncoding" | "?string $encoding" | "?string $version", Some(Kind::Entity)) => Value::NULL,
            _ => (property.read)(vm, object)?,
        };
        let value = if value.as_object().is_some() { "(object value omitted)".into() } else { value };
        shown.insert(&Key::from(property.name()), value);
    }
    Ok(shown)
}

fn held_kind(object: &Object) -> Option<Kind> {
    let native = object.any_native()?;
    (&*native as &dyn Any).downcast_ref::<Wrapper>()?.node.borrow().as_ref().map(Node::kind)
}

pub(super) const NODE_HANDLERS: Handlers =
    Handlers { debug_info: Some(debug_info), finish_clone: Some(finish_clone), ..Handlers::NONE };
