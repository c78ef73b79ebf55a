//! Inserting, moving and removing nodes, by the DOM's rules.

use super::naming::{settle_attribute, settle_namespaces};
use super::wrapping::node_for_property;
use super::{Checked, Refusal, checked, require};
use crate::native::{Kind, Node};
use crate::prelude::*;

pub(super) fn can_have_children(node: &Node) -> bool {
    !node.kind().is_leaf() && !matches!(node.kind(), Kind::Dtd | Kind::Notation)
}

pub(super) fn is_read_only(node: &Node) -> bool {
    use Kind::{AttributeDeclaration, Dtd, ElementDeclaration, Entity, Notation, Reference};
    matches!(node.kind(), Reference | Notation | Dtd | ElementDeclaration | AttributeDeclaration | Entity)
        || node.document().is_stand_in()
}

fn allow_move(parent: &Node, child: &Node) -> Checked<()> {
    require(!is_read_only(parent) && !child.parent().is_some_and(|own| is_read_only(&own)), Refusal::ReadOnly)
}

fn is_at_home(parent: &Node, child: &Node) -> bool {
    child.shares_document_with(parent) || child.document().is_stand_in()
}

pub(super) fn allow_insertion(parent: &Node, child: &Node) -> Checked<()> {
    allow_move(parent, child)?;
    let is_own_document = child.kind().is_document() && child.shares_document_with(parent);
    require(!child.contains(parent) && !is_own_document, Refusal::Hierarchy)?;
    require(is_at_home(parent, child), Refusal::WrongDocument)
}

/// A fragment is emptied. Returns the first node that was inserted.
pub(super) fn insert(parent: &Node, child: &Node, before: Option<&Node>) -> Checked<Node> {
    require(before.is_none_or(|before| before.parent().as_ref() == Some(parent)), Refusal::NotFound)?;
    let before = if before == Some(child) { child.next() } else { before.cloned() };
    let nodes = if child.kind() == Kind::Fragment { child.children().collect() } else { vec![child.clone()] };
    for node in &nodes {
        if node.kind() == Kind::Attribute && parent.is_element() {
            parent
                .attribute(&node.name(), node.namespace_uri().as_deref())
                .filter(|old| old != node)
                .inspect(Node::detach);
        }
        require(parent.insert(node, before.as_ref()), Refusal::Hierarchy)?;
        match node.kind() {
            Kind::Attribute => settle_attribute(node, parent),
            _ => settle_namespaces(node),
        }
    }
    Ok(nodes.into_iter().next().unwrap_or_else(|| child.clone()))
}

pub(super) fn remove_child(parent: &Node, child: Node) -> Checked<Node> {
    require(child.parent().as_ref() == Some(parent) && child.kind() != Kind::Attribute, Refusal::NotFound)?;
    allow_move(parent, &child)?;
    child.detach();
    Ok(child)
}

pub(super) fn replace_child(parent: &Node, new: &Node, old: Node) -> Checked<Node> {
    require(is_at_home(parent, new), Refusal::WrongDocument)?;
    allow_insertion(parent, new)?;
    require((new.kind() == Kind::Attribute) == (old.kind() == Kind::Attribute), Refusal::Hierarchy)?;
    require(old.parent().as_ref() == Some(parent), Refusal::NotFound)?;
    if *new != old {
        insert(parent, new, Some(&old))?;
        old.detach();
    }
    Ok(old)
}

/// Joins neighbouring texts, and drops empty ones.
pub(super) fn normalize(root: &Node) {
    let is_text = |node: &Node| node.kind() == Kind::Text;
    for parent in root.all_parts().filter(can_have_children) {
        let mut next = parent.first_child();
        while let Some(child) = next {
            while let Some(following) = child.next().filter(|following| is_text(&child) && is_text(following)) {
                child.append_text(&following.content().unwrap_or_default());
                following.detach();
            }
            next = child.next();
            if is_text(&child) && child.content().is_none_or(|text| text.is_empty()) {
                child.detach();
            }
        }
    }
}

/// Where `append()` and its kin put their arguments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    First,
    Last,
    Children,
    Before,
    After,
    Instead,
}

fn nodes_in_arguments(call: &Call, subject: &Node, arguments: &[Value]) -> Result<Vec<Node>> {
    let class = call.vm.builtin_class("DOMNode");
    let node =
        |(index, argument): (usize, &Value)| match argument.view() {
            View::String(text) => Ok(subject.document().new_text(text)),
            View::Object(object) if object.class().is_a(class) => node_for_property(object),
            _ => Err(call
                .type_error(index + 1, format!("must be of type DOMNode|string, {} given", ops::type_name(argument)))),
        };
    arguments.iter().enumerate().map(node).collect()
}

fn allow_placing(parent: &Node, node: &Node) -> Checked<()> {
    let is_loose = |node: &Node| node.document().is_stand_in();
    require(node.shares_document_with(parent) || (is_loose(node) && is_loose(parent)), Refusal::WrongDocument)?;
    require(!node.contains(parent) && !node.kind().is_document() && node.kind() != Kind::Attribute, Refusal::Hierarchy)
}

/// Several nodes are gathered in a fragment, which takes each from where it was.
fn as_one(subject: &Node, mut nodes: Vec<Node>) -> Checked<Node> {
    if nodes.len() == 1 {
        return Ok(nodes.remove(0));
    }
    let fragment = subject.document().new_fragment();
    for node in &nodes {
        allow_placing(&fragment, node)?;
        let parts = if node.kind() == Kind::Fragment { node.children().collect() } else { vec![node.clone()] };
        parts.iter().try_for_each(|part| require(fragment.append(part), Refusal::Hierarchy))?;
    }
    Ok(fragment)
}

fn place_nodes(subject: &Node, place: Place, nodes: Vec<Node>) -> Checked<()> {
    let is_inside = matches!(place, Place::First | Place::Last | Place::Children);
    let Some(parent) = (if is_inside { Some(subject.clone()) } else { subject.parent() }) else { return Ok(()) };
    if place == Place::Instead {
        allow_move(subject, subject)?;
    }
    let staying =
        |step: fn(&Node) -> Option<Node>| std::iter::successors(step(subject), step).find(|own| !nodes.contains(own));
    let (previous, next) = if is_inside { (None, None) } else { (staying(Node::previous), staying(Node::next)) };
    let node = as_one(subject, nodes)?;
    allow_placing(&parent, &node)?;
    let before = match place {
        Place::Last => None,
        Place::First => parent.first_child(),
        Place::Children => (None, parent.remove_children()).0,
        Place::Before => previous.map_or_else(|| parent.first_child(), |previous| previous.next()),
        Place::After => next,
        Place::Instead => {
            (next, Some(subject).filter(|own| own.parent().as_ref() == Some(&parent)).inspect(|own| own.detach())).0
        }
    };
    insert(&parent, &node, before.as_ref()).map(drop)
}

pub(super) fn place(call: &Call, subject: &Node, place: Place, arguments: &[Value]) -> Result<()> {
    let nodes = nodes_in_arguments(call, subject, arguments)?;
    checked(call.vm, subject, place_nodes(subject, place, nodes)).map(drop)
}

pub(super) fn remove(vm: &Vm, node: &Node) -> Result<()> {
    let outcome = allow_move(node, node).and_then(|()| require(node.parent().is_some(), Refusal::NotFound));
    checked(vm, node, outcome.map(|()| node.detach())).map(drop)
}

/// Says whether there is such a place.
pub(super) fn insert_adjacent(vm: &Vm, subject: &Node, place: &[u8], node: &Node) -> Result<bool> {
    let (parent, before) = match &place.to_ascii_lowercase()[..] {
        b"beforebegin" => (subject.parent(), Some(subject.clone())),
        b"afterbegin" => (Some(subject.clone()), subject.first_child()),
        b"beforeend" => (Some(subject.clone()), None),
        b"afterend" => (subject.parent(), subject.next()),
        _ => return Refusal::Syntax.raise(vm, subject).map(|()| false),
    };
    let Some(parent) = parent else { return Ok(false) };
    let outcome =
        require(!node.contains(&parent), Refusal::Hierarchy).and_then(|()| insert(&parent, node, before.as_ref()));
    Ok(checked(vm, subject, outcome)?.is_some())
}

pub(super) fn first_element(mut nodes: impl Iterator<Item = Node>) -> Option<Node> {
    nodes.find(Node::is_element)
}

pub(super) fn element_from(start: Option<Node>, step: fn(&Node) -> Option<Node>) -> Option<Node> {
    first_element(std::iter::successors(start, step))
}
