//! Finding and setting an element's attributes, among which the DOM counts its declarations of namespaces.

use super::naming::{self, XMLNS, require_name, settle_attribute};
use super::wrapping::{attach, node_of, wrap, wrap_any, wrap_namespace};
use super::{Checked, Refusal, node, not_empty, require};
use crate::native::{Document, Namespace, Node, split_name};
use crate::prelude::*;

pub(super) enum Found {
    Attribute(Node),
    Declaration(Namespace),
    /// A value that only the DTD has.
    Default(Str),
}

impl Found {
    pub fn value(self) -> Str {
        match self {
            Self::Attribute(attribute) => attribute.own_text(),
            Self::Declaration(Namespace { uri: value, .. }) | Self::Default(value) => value,
        }
    }

    pub fn object(self, vm: &Vm, element: &Node) -> Result<Option<Object>> {
        match self {
            Self::Attribute(attribute) => wrap(vm, &attribute).map(Some),
            Self::Declaration(namespace) => wrap_namespace(vm, namespace, element).map(Some),
            Self::Default(_) => Ok(None),
        }
    }
}

fn declaration(element: &Node, prefix: Option<&[u8]>) -> Option<Found> {
    element.declarations().into_iter().find(|own| own.prefix.as_deref() == prefix).map(Found::Declaration)
}

fn attribute(element: &Node, name: &[u8], uri: Option<&[u8]>) -> Option<Found> {
    element
        .attribute(name, uri)
        .map(Found::Attribute)
        .or_else(|| element.attribute_value(name, uri).map(Found::Default))
}

/// The local name and the namespace that a qualified name means on the element. An unknown prefix is part of the name.
fn resolve<'a>(element: &Node, name: &'a [u8]) -> (&'a [u8], Option<Namespace>) {
    let (prefix, local) = split_name(name);
    prefix.and_then(|_| element.find_prefix(prefix)).map_or((name, None), |namespace| (local, Some(namespace)))
}

pub(super) fn find(element: &Node, name: &[u8]) -> Option<Found> {
    match split_name(name) {
        (None, b"xmlns") => declaration(element, None),
        (Some(b"xmlns"), prefix) => declaration(element, Some(prefix)),
        _ => {
            let (name, namespace) = resolve(element, name);
            attribute(element, name, namespace.as_ref().map(|own| own.uri.as_bytes()))
        }
    }
}

pub(super) fn find_in(element: &Node, uri: Option<&[u8]>, name: &[u8]) -> Option<Found> {
    attribute(element, name, uri).or_else(|| declaration(element, not_empty(name)).filter(|_| uri == Some(XMLNS)))
}

/// Gives nothing for `xmlns`, which it declares.
pub(super) fn set(element: &Node, name: &[u8], value: &[u8]) -> Option<Node> {
    if name == b"xmlns" {
        element.declare(&Namespace::new(None, value));
        return None;
    }
    let (name, namespace) = resolve(element, name);
    Some(element.set_attribute(name, namespace.as_ref(), value))
}

pub(super) fn set_in(element: &Node, uri: Option<&[u8]>, name: &[u8], value: &[u8]) -> Checked<()> {
    if uri.and_then(not_empty).is_none() && !name.is_empty() {
        naming::require_name(name)?;
    }
    let (prefix, local) = naming::parts_of(name, uri)?;
    let Some(uri) = uri.and_then(not_empty) else {
        element.set_attribute(local, None, value);
        return Ok(());
    };
    if uri == XMLNS && prefix.unwrap_or(local) == b"xmlns" {
        let namespace = Namespace::new(prefix.map(|_| local), value);
        if !element.redeclare(&namespace) {
            element.declare(&namespace);
            element.declare_missing();
        }
        return Ok(());
    }
    let has_prefix = |own: &Namespace| own.prefix.is_some() && *own.uri == *uri;
    let beside = || element.lineage().map(|own| own.declarations()).find(|all| all.iter().any(|own| *own.uri == *uri));
    let known = element
        .find_uri(uri)
        .and_then(|own| Some(own).filter(has_prefix).or_else(|| beside()?.into_iter().find(has_prefix)));
    let namespace = known.unwrap_or_else(|| {
        let namespace = match prefix {
            None if element.find_prefix(None).is_some() => naming::declare_unused(element, uri),
            _ => naming::declare_somehow(element, Namespace::new(prefix, uri)),
        };
        element.declare_missing();
        namespace
    });
    element.set_attribute(local, Some(&namespace), value);
    Ok(())
}

/// Its declaration of the prefix goes, and what has used that is left in no namespace.
pub(super) fn drop_declaration(element: &Node, namespace: &Namespace) {
    let uses_it = |part: &Node| {
        let declares = |own: &Node| own.declarations().iter().any(|other| other.prefix == namespace.prefix);
        part.namespace().as_ref() == Some(namespace) && part.lineage().find(declares).as_ref() == Some(element)
    };
    element.all_parts().filter(uses_it).for_each(|part| part.set_namespace(None));
    element.undeclare(namespace.prefix.as_deref());
}

/// Says whether there was one.
pub(super) fn remove(element: &Node, found: Option<Found>) -> bool {
    match found {
        Some(Found::Attribute(attribute)) => {
            attribute.set_is_id(false);
            attribute.detach();
        }
        Some(Found::Declaration(namespace)) => {
            element.undeclare(namespace.prefix.as_deref());
            element.declare_missing();
        }
        Some(Found::Default(_)) | None => return false,
    }
    true
}

/// Returns the one that it replaces.
pub(super) fn set_node(element: &Node, attribute: &Node, minds_namespace: bool) -> Checked<Option<Node>> {
    require(attribute.shares_document_with(element) || attribute.document().is_stand_in(), Refusal::WrongDocument)?;
    let old = match attribute.namespace_uri().filter(|_| minds_namespace) {
        Some(uri) => element.attribute(&attribute.name(), Some(&uri)),
        None => element.attributes().find(|own| own.has_name(&attribute.name())),
    };
    if old.as_ref() == Some(attribute) {
        return Ok(None);
    }
    old.iter().for_each(Node::detach);
    element
        .attribute(&attribute.name(), attribute.namespace_uri().as_deref())
        .filter(|own| own != attribute)
        .inspect(Node::detach);
    element.append(attribute);
    settle_attribute(attribute, element);
    Ok(old)
}

const PROPERTIES: &[Virtual] = node_properties! {
    "string $name": |_, node| node.name();
    "bool $specified": |_, _| true;
    "string $value": |_, node| node.content().unwrap_or_default(), |vm, node, value| node::set_markup(vm, node, value)?;
    "?DOMElement $ownerElement": |vm, node| wrap_any(vm, node.parent());
    "mixed $schemaTypeInfo": |_, _| ();
};

#[class(extends = "DOMNode", of = node_of, virtuals = PROPERTIES, tentative, stays_inside)]
impl DOMAttr for Node {
    fn __construct(vm: &Vm, this: &Object, name: &[u8], #[optional("\"\"")] value: Option<&[u8]>) -> Result<()> {
        require_name(name).map_err(|refusal| refusal.thrown(vm))?;
        let attribute = Document::stand_in().new_attribute(name);
        value.inspect(|value| attribute.set_text(value));
        attach(this, &attribute);
        Ok(())
    }

    fn is_id(&self) -> bool {
        Node::is_id(self)
    }
}
