//! Qualified names, and keeping the declarations of namespaces in step with the nodes that use them.

use super::{Checked, Refusal, require};
use crate::native::{Kind, NameRule, Namespace, Node, is_name, split_name};
use crate::prelude::*;

const XML: &[u8] = b"http://www.w3.org/XML/1998/namespace";
pub(super) const XMLNS: &[u8] = b"http://www.w3.org/2000/xmlns/";

pub(super) fn require_name(name: &[u8]) -> Checked<()> {
    require(is_name(name, NameRule::Any), Refusal::InvalidCharacter)
}

/// The prefix and the local part.
pub(super) fn parts_of<'a>(name: &'a [u8], uri: Option<&[u8]>) -> Checked<(Option<&'a [u8]>, &'a [u8])> {
    let (prefix, local) = split_name(name);
    let lacks_uri = prefix.is_some() && uri.is_none_or(<[u8]>::is_empty);
    require(is_name(name, NameRule::Qualified) && !lacks_uri, Refusal::Namespace).map(|()| (prefix, local))
}

pub(super) fn name_of_declaration(namespace: &Namespace) -> Vec<u8> {
    namespace.prefix.as_ref().map_or(b"xmlns".into(), |prefix| bytes!["xmlns:", prefix])
}

/// Declares it on the element, under a prefix of its own making if that one is taken there.
pub(super) fn declare_somehow(element: &Node, namespace: Namespace) -> Namespace {
    if element.declare(&namespace) { namespace } else { declare_unused(element, &namespace.uri) }
}

pub(super) fn declare_unused(element: &Node, uri: &[u8]) -> Namespace {
    let mut prefixes = ["default".to_owned()].into_iter().chain((1..).map(|number| format!("default{number}")));
    let prefix = prefixes.find(|prefix| element.find_prefix(Some(prefix.as_bytes())).is_none());
    let namespace = Namespace::new(prefix.as_deref().map(str::as_bytes), uri);
    element.declare(&namespace);
    namespace
}

/// Refuses to give XML's own prefixes another meaning.
pub(super) fn allow(prefix: Option<&[u8]>, uri: &[u8]) -> Checked<()> {
    let is_allowed = match prefix {
        Some(b"xml") => uri == XML,
        Some(b"xmlns") => uri == XMLNS,
        Some(_) => uri != XMLNS,
        None => true,
    };
    require(is_allowed, Refusal::Namespace)
}

/// Puts a new element in a namespace.
pub(super) fn enter(element: &Node, prefix: Option<&[u8]>, uri: &[u8]) -> Checked<()> {
    let namespace = match element.find_uri(uri) {
        Some(known) => known,
        None => allow(prefix, uri).map(|()| declare_somehow(element, Namespace::new(prefix, uri)))?,
    };
    element.set_namespace(Some(&namespace));
    Ok(())
}

/// After an element has been inserted: drops the declarations that it now inherits, and adds those that it has lost.
pub(super) fn settle_namespaces(node: &Node) {
    let Some(parent) = node.parent().filter(|_| node.is_element()) else { return };
    for Namespace { prefix, uri } in node.declarations() {
        if parent.find_uri(&uri).is_some_and(|inherited| prefix.is_none() || inherited.prefix == prefix) {
            node.undeclare(prefix.as_deref());
        }
    }
    node.declare_missing();
}

pub(super) fn settle_attribute(attribute: &Node, element: &Node) {
    let Some(namespace) = attribute.namespace() else { return };
    attribute.set_namespace(Some(&namespace));
    if namespace.prefix.is_some() && element.find_prefix(namespace.prefix.as_deref()).as_ref() != Some(&namespace) {
        element.declare_missing();
    }
}

pub(super) fn set_prefix(node: &Node, prefix: Option<&[u8]>) -> Checked<()> {
    let holder = if node.is_element() { Some(node.clone()) } else { node.parent().or_else(|| node.document().root()) };
    let Some((holder, old)) = holder.zip(node.namespace()).filter(|_| !node.has_prefix(prefix)) else { return Ok(()) };
    let is_attribute = node.kind() == Kind::Attribute;
    let is_reserved = (prefix == Some(b"xml") && *old.uri != *XML)
        || (is_attribute && prefix == Some(b"xmlns") && *old.uri != *XMLNS)
        || (is_attribute && node.has_name(b"xmlns"));
    let new = Namespace::new(prefix, &old.uri);
    require(!is_reserved && (holder.declarations().contains(&new) || holder.declare(&new)), Refusal::Namespace)?;
    node.set_namespace(Some(&new));
    Ok(())
}
