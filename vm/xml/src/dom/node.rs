//! `DOMNode` and `DOMNameSpaceNode`.

use super::files::{self, canonical_text};
use super::lists::{self, Source};
use super::wrapping::{self, Detail, NODE_HANDLERS, Wrapper, held_node, node_of, wrap, wrap_any};
use super::{Refusal, arranging, comparing, naming, not_empty, outcome_of, text_of};
use crate::libxml::{Style, report};
use crate::native::{Kind, Namespace, Node};
use crate::prelude::*;

fn name_of(node: &Node) -> Str {
    Str::word(match node.kind() {
        Kind::Text => "#text",
        Kind::Cdata => "#cdata-section",
        Kind::Comment => "#comment",
        Kind::Document | Kind::HtmlDocument => "#document",
        Kind::Fragment => "#document-fragment",
        _ => return node.qualified_name(),
    })
}

fn is_named(node: &Node) -> bool {
    matches!(node.kind(), Kind::Element | Kind::Attribute)
}

pub(super) fn is_connected(node: &Node) -> bool {
    node.lineage().last().is_some_and(|root| root.kind().is_document())
}

fn owner_of(vm: &Vm, node: &Node) -> Result<Option<Object>> {
    match node.document() {
        _ if node.kind().is_document() => Ok(None),
        document if document.is_stand_in() => Ok(None),
        document => wrap(vm, &document).map(Some),
    }
}

/// The child of a reference is the declaration of its entity.
pub(super) fn child_of(node: &Node, end: fn(&Node) -> Option<Node>) -> Option<Node> {
    match node.kind() {
        Kind::Reference => node.document().entity(&node.name()),
        Kind::Dtd => None,
        _ => end(node),
    }
}

pub(super) fn set_markup(vm: &Vm, node: &Node, value: &Value) -> Result<()> {
    node.set_markup(text_of(value));
    report(vm, Style::Printed, 0)
}

const PROPERTIES: &[Virtual] = node_properties! {
    "string $nodeName": |_, node| name_of(node);
    "?string $nodeValue": |_, node| (is_named(node) || node.kind().is_leaf()).then(|| node.content().unwrap_or_default()),
        |vm, node, value| if node.kind() != Kind::Fragment { set_markup(vm, node, value)? };
    "int $nodeType": |_, node| if node.kind() == Kind::Dtd { super::XML_DOCUMENT_TYPE_NODE } else { node.kind() as i64 };
    "?DOMNode $parentNode": |vm, node| wrap_any(vm, node.parent());
    "?DOMElement $parentElement": |vm, node| wrap_any(vm, node.parent().filter(Node::is_element));
    "DOMNodeList $childNodes": |vm, node| lists::node_list(vm, node, Source::Children);
    "?DOMNode $firstChild": |vm, node| wrap_any(vm, child_of(node, Node::first_child));
    "?DOMNode $lastChild": |vm, node| wrap_any(vm, child_of(node, Node::last_child));
    "?DOMNode $previousSibling": |vm, node| wrap_any(vm, node.previous());
    "?DOMNode $nextSibling": |vm, node| wrap_any(vm, node.next());
    "?DOMNamedNodeMap $attributes": |vm, node| node.is_element().then(|| lists::named_map(vm, node, Source::Attributes));
    "bool $isConnected": |_, node| is_connected(node);
    "?DOMDocument $ownerDocument": |vm, node| owner_of(vm, node);
    "?string $namespaceURI": |_, node| node.namespace_uri();
    "string $prefix": |_, node| node.prefix().unwrap_or_default(),
        |vm, node, value| super::checked(vm, node, naming::set_prefix(node, not_empty(text_of(value))))?;
    "?string $localName": |_, node| is_named(node).then(|| node.name());
    "?string $baseURI": |_, node| node.base_uri();
    "string $textContent": |_, node| node.content().unwrap_or_default(),
        |_, node, value| if is_named(node) || node.kind() == Kind::Fragment || node.kind().is_leaf() {
            node.set_text(text_of(value));
        };
};

/// The element whose namespaces are in scope for the node.
fn scope_of(node: &Node) -> Option<Node> {
    if node.kind().is_document() { node.document().root() } else { Some(node.clone()) }
}

pub(super) fn has_feature(feature: &[u8], version: &[u8]) -> bool {
    (matches!(version, b"1.0" | b"2.0" | b"") && feature.eq_ignore_ascii_case(b"XML"))
        || (version == b"1.0" && feature.eq_ignore_ascii_case(b"Core"))
}

fn refuse_serialization(this: &Object, what: &str) -> Throw {
    let unless = bytes!["' is not allowed, unless ", what.to_lowercase(), " methods are implemented in a subclass"];
    Throw::of_class("Exception", bytes![what, " of '", this.class().display_name(), unless])
}

/// An empty fragment draws a warning.
fn inserting(call: &Call, parent: &Node, child: &Node, before: Option<&Node>) -> Result<OrFalse<Object>> {
    if !arranging::can_have_children(parent) {
        return Ok(OrFalse(None));
    }
    let allowed = arranging::allow_insertion(parent, child);
    if allowed.is_ok() && child.kind() == Kind::Fragment && child.first_child().is_none() {
        return call.warning("Document Fragment is empty").map(|()| OrFalse(None));
    }
    outcome_of(call.vm, parent, allowed.and_then(|()| arranging::insert(parent, child, before)))
}

#[class(of = node_of, handlers = NODE_HANDLERS, virtuals = PROPERTIES, tentative, stays_inside)]
impl DOMNode for Node {
    const DOCUMENT_POSITION_DISCONNECTED: i64 = 1;
    const DOCUMENT_POSITION_PRECEDING: i64 = 2;
    const DOCUMENT_POSITION_FOLLOWING: i64 = 4;
    const DOCUMENT_POSITION_CONTAINS: i64 = 8;
    const DOCUMENT_POSITION_CONTAINED_BY: i64 = 16;
    const DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: i64 = 32;

    #[method(returns = "")]
    fn append_child(&self, call: &Call, #[instance_of("DOMNode")] node: &Object) -> Result<OrFalse<Object>> {
        inserting(call, self, &node_of(node)?, None)
    }

    #[method(name = "C14N")]
    fn canonical(
        &self,
        call: &Call,
        #[default(false)] exclusive: bool,
        #[default(false)] with_comments: bool,
        #[default(None)] xpath: Option<&Array>,
        #[default(None)] ns_prefixes: Option<&Array>,
    ) -> Result<OrFalse<Vec<u8>>> {
        canonical_text(call, self, [exclusive, with_comments], (3, xpath), ns_prefixes).map(OrFalse)
    }

    #[method(name = "C14NFile")]
    fn canonical_file(
        &self,
        call: &Call,
        uri: &[u8],
        #[default(false)] exclusive: bool,
        #[default(false)] with_comments: bool,
        #[default(None)] xpath: Option<&Array>,
        #[default(None)] ns_prefixes: Option<&Array>,
    ) -> Result<OrFalse<usize>> {
        files::save(call, uri, canonical_text(call, self, [exclusive, with_comments], (4, xpath), ns_prefixes)?)
    }

    #[method(returns = "")]
    fn clone_node(&self, vm: &Vm, #[default(false)] deep: bool) -> Result<OrFalse<Object>> {
        wrap_any(vm, wrapping::duplicate(self, deep)).map(OrFalse)
    }

    fn get_line_no(&self) -> i64 {
        self.line()
    }

    fn get_node_path(&self) -> Option<Str> {
        self.path()
    }

    fn has_attributes(&self) -> bool {
        self.first_attribute().is_some()
    }

    fn has_child_nodes(&self) -> bool {
        child_of(self, Node::first_child).is_some()
    }

    #[method(returns = "")]
    fn insert_before(
        &self,
        call: &Call,
        #[instance_of("DOMNode")] node: &Object,
        #[default(None)]
        #[instance_of("DOMNode")]
        child: Option<&Object>,
    ) -> Result<OrFalse<Object>> {
        inserting(call, self, &node_of(node)?, child.map(node_of).transpose()?.as_ref())
    }

    fn is_default_namespace(&self, namespace: &[u8]) -> bool {
        !namespace.is_empty()
            && scope_of(self).and_then(|own| own.find_prefix(None)).is_some_and(|own| *own.uri == *namespace)
    }

    fn is_same_node(&self, #[instance_of("DOMNode")] other_node: &Object) -> Result<bool> {
        Ok(*self == node_of(other_node)?)
    }

    #[method(firm)]
    fn is_equal_node(&self, vm: &Vm, #[instance_of("DOMNode")] other_node: Option<&Object>) -> Result<bool> {
        other_node.map_or(Ok(false), |other| comparing::are_equal(vm, self, &node_of(other)?))
    }

    fn is_supported(feature: &[u8], version: &[u8]) -> bool {
        has_feature(feature, version)
    }

    #[method(name = "lookupNamespaceURI")]
    fn lookup_namespace_uri(&self, prefix: Option<&[u8]>) -> Option<Str> {
        Some(scope_of(self)?.find_prefix(prefix.and_then(not_empty))?.uri)
    }

    fn lookup_prefix(&self, namespace: &[u8]) -> Option<Str> {
        scope_of(self)?.find_uri(not_empty(namespace)?)?.prefix
    }

    fn normalize(&self) {
        arranging::normalize(self);
    }

    #[method(returns = "")]
    fn remove_child(&self, vm: &Vm, #[instance_of("DOMNode")] child: &Object) -> Result<OrFalse<Object>> {
        outcome_of(vm, self, arranging::remove_child(self, node_of(child)?))
    }

    #[method(returns = "")]
    fn replace_child(
        &self,
        vm: &Vm,
        #[instance_of("DOMNode")] node: &Object,
        #[instance_of("DOMNode")] child: &Object,
    ) -> Result<OrFalse<Object>> {
        let (new, old) = (node_of(node)?, node_of(child)?);
        if !arranging::can_have_children(self) || self.first_child().is_none() {
            return Ok(OrFalse(None));
        }
        outcome_of(vm, self, arranging::replace_child(self, &new, old))
    }

    #[method(firm)]
    fn contains(&self, call: &Call, #[declared("DOMNode|DOMNameSpaceNode|null")] other: &Value) -> Result<bool> {
        let is_node = |own: &&Object| {
            ["DOMNode", "DOMNameSpaceNode"].iter().any(|name| own.class().is_a(call.vm.builtin_class(name)))
        };
        match other.as_object().filter(is_node) {
            Some(other) => Ok(Node::contains(self, &node_of(other)?)),
            None if other.is_null() => Ok(false),
            None => Err(call.wrong_type(1, "DOMNode|DOMNameSpaceNode|null", other)),
        }
    }

    #[method(firm, returns = "DOMNode")]
    fn get_root_node(&self, vm: &Vm, #[default(None)] _options: Option<&Array>) -> Result<Option<Object>> {
        wrap_any(vm, self.lineage().last())
    }

    #[method(firm)]
    fn compare_document_position(&self, #[instance_of("DOMNode")] other: &Object) -> Result<i64> {
        Ok(comparing::position_of(&node_of(other)?, self))
    }

    #[method(firm)]
    fn __sleep(this: &Object) -> Result<Array> {
        Err(refuse_serialization(this, "Serialization"))
    }

    #[method(firm)]
    fn __wakeup(this: &Object) -> Result<()> {
        Err(refuse_serialization(this, "Unserialization"))
    }
}

fn namespace_of(vm: &Vm, this: &Object) -> Result<(Namespace, Node)> {
    match (this.native::<Wrapper>().detail.get().map(Box::as_ref), held_node(this)) {
        (Some(Detail::Namespace(namespace, _)), Some(element)) => Ok((namespace.clone(), element)),
        _ => Err(Refusal::InvalidState.thrown(vm)),
    }
}

macro_rules! namespace_properties {
    ($($declaration:literal: |$vm:ident, $namespace:pat_param, $element:pat_param| $read:expr;)*) => {
        &[$(Virtual {
            declaration: $declaration,
            read: |$vm, this| {
                let ($namespace, $element) = namespace_of($vm, this)?;
                minivm_runtime::builtin::Return::into_result($read)
            },
            write: None,
        }),*]
    };
}

const NAMESPACE_PROPERTIES: &[Virtual] = namespace_properties! {
    "string $nodeName": |vm, own, _| naming::name_of_declaration(&own);
    "?string $nodeValue": |vm, own, _| own.uri;
    "int $nodeType": |vm, _, _| super::XML_NAMESPACE_DECL_NODE;
    "string $prefix": |vm, own, _| own.prefix.unwrap_or_default();
    "?string $localName": |vm, own, _| own.prefix.unwrap_or("xmlns".into());
    "?string $namespaceURI": |vm, own, _| own.uri;
    "bool $isConnected": |vm, _, element| is_connected(&element);
    "?DOMDocument $ownerDocument": |vm, _, element| owner_of(vm, &element);
    "?DOMNode $parentNode": |vm, _, element| wrap(vm, &element);
    "?DOMElement $parentElement": |vm, _, element| wrap(vm, &element);
};

#[class(handlers = NODE_HANDLERS, virtuals = NAMESPACE_PROPERTIES)]
impl DOMNameSpaceNode {
    alias!(DOMNode: __sleep, __wakeup);
}
