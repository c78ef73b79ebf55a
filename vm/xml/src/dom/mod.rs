//! The `DOM*` classes. The object of a node is made when a script first reaches it, and is the same while it lives.

extension!(
    dom,
    DOM_MEMBERS,
    Extension {
        name: "dom",
        version: Some("20031129"),
        needs: &[("libxml", "Required")],
        facts: &[("DOM/XML API Version", "20031129"), ("libxml Version", minivm_libxml2::VERSION)],
    }
);

/// A class's `Virtual` properties. Each reads a node, and may take a value for it.
macro_rules! node_properties {
    (@write) => { None };
    (@write $vm:pat_param, $node:pat_param, $value:pat_param, $write:expr) => {
        Some(|$vm, this, $value| {
            let $node = &crate::dom::wrapping::node_for_property(this)?;
            $write;
            Ok(())
        })
    };
    ($($declaration:literal: |$vm:pat_param, $node:pat_param| $read:expr
        $(, |$own_vm:pat_param, $own_node:pat_param, $value:pat_param| $write:expr)?;)*) => {
        &[$(
            Virtual {
                declaration: $declaration,
                read: |$vm, this| {
                    let $node = &crate::dom::wrapping::node_for_property(this)?;
                    minivm_runtime::builtin::Return::into_result($read)
                },
                write: node_properties!(@write $($own_vm, $own_node, $value, $write)?),
            }
        ),*]
    };
}

mod arranging;
mod attributes;
mod character_data;
mod comparing;
mod declarations;
mod document;
mod element;
mod files;
mod lists;
mod naming;
mod node;
pub mod wrapping;
mod xpath;

use std::cell::{Cell, RefCell};

use crate::native::Node;
use crate::prelude::*;

constants! {
    XML_ELEMENT_NODE = 1, XML_ATTRIBUTE_NODE = 2, XML_TEXT_NODE = 3, XML_CDATA_SECTION_NODE = 4, XML_ENTITY_REF_NODE = 5,
    XML_ENTITY_NODE = 6, XML_PI_NODE = 7, XML_COMMENT_NODE = 8, XML_DOCUMENT_NODE = 9, XML_DOCUMENT_TYPE_NODE = 10,
    XML_DOCUMENT_FRAG_NODE = 11, XML_NOTATION_NODE = 12, XML_HTML_DOCUMENT_NODE = 13, XML_DTD_NODE = 14,
    XML_ELEMENT_DECL_NODE = 15, XML_ATTRIBUTE_DECL_NODE = 16, XML_ENTITY_DECL_NODE = 17, XML_NAMESPACE_DECL_NODE = 18,
    XML_LOCAL_NAMESPACE = 18, XML_ATTRIBUTE_CDATA = 1, XML_ATTRIBUTE_ID = 2, XML_ATTRIBUTE_IDREF = 3,
    XML_ATTRIBUTE_IDREFS = 4, XML_ATTRIBUTE_ENTITY = 6, XML_ATTRIBUTE_NMTOKEN = 7, XML_ATTRIBUTE_NMTOKENS = 8,
    XML_ATTRIBUTE_ENUMERATION = 9, XML_ATTRIBUTE_NOTATION = 10,
    #[deprecated = "8.4, as it is no longer used"] DOM_PHP_ERR = 0,
    DOM_INDEX_SIZE_ERR = 1, DOMSTRING_SIZE_ERR = 2, DOM_HIERARCHY_REQUEST_ERR = 3, DOM_WRONG_DOCUMENT_ERR = 4,
    DOM_INVALID_CHARACTER_ERR = 5, DOM_NO_DATA_ALLOWED_ERR = 6, DOM_NO_MODIFICATION_ALLOWED_ERR = 7, DOM_NOT_FOUND_ERR = 8,
    DOM_NOT_SUPPORTED_ERR = 9, DOM_INUSE_ATTRIBUTE_ERR = 10, DOM_INVALID_STATE_ERR = 11, DOM_SYNTAX_ERR = 12,
    DOM_INVALID_MODIFICATION_ERR = 13, DOM_NAMESPACE_ERR = 14, DOM_INVALID_ACCESS_ERR = 15, DOM_VALIDATION_ERR = 16,
}

/// What a script has set on a document. The flags start as false.
#[derive(Clone, Default)]
pub struct Preferences {
    formats_output: Cell<bool>,
    validates: Cell<bool>,
    resolves_externals: Cell<bool>,
    drops_blanks: Cell<bool>,
    recovers: Cell<bool>,
    substitutes_entities: Cell<bool>,
    only_warns: Cell<bool>,
    /// Builtin classes, each with the script's that stands in for it.
    classes: RefCell<Vec<(&'static Class, &'static Class)>>,
}

/// What a `DOMException` is thrown for, by its code.
#[derive(Clone, Copy)]
enum Refusal {
    IndexSize = 1,
    Hierarchy = 3,
    WrongDocument,
    InvalidCharacter,
    ReadOnly = 7,
    NotFound,
    NotSupported,
    InvalidState = 11,
    Syntax,
    Namespace = 14,
}

impl Refusal {
    fn message(self) -> &'static str {
        match self {
            Self::IndexSize => "Index Size Error",
            Self::Hierarchy => "Hierarchy Request Error",
            Self::WrongDocument => "Wrong Document Error",
            Self::InvalidCharacter => "Invalid Character Error",
            Self::ReadOnly => "No Modification Allowed Error",
            Self::NotFound => "Not Found Error",
            Self::NotSupported => "Not Supported Error",
            Self::InvalidState => "Invalid State Error",
            Self::Syntax => "Syntax Error",
            Self::Namespace => "Namespace Error",
        }
    }

    fn thrown(self, vm: &Vm) -> Throw {
        vm.exception_with_code("DOMException", self.message().into(), self as i64)
    }

    /// Throws, or only warns if the node's document does not check strictly.
    fn raise(self, vm: &Vm, node: &Node) -> Result<()> {
        if node.document().preferences().only_warns.get() {
            return crate::libxml::caller(vm).warn(self.message());
        }
        Err(self.thrown(vm))
    }
}

type Checked<T> = Result<T, Refusal>;

fn require(condition: bool, refusal: Refusal) -> Checked<()> {
    if condition { Ok(()) } else { Err(refusal) }
}

/// Nothing comes back after a warning.
fn checked<T>(vm: &Vm, node: &Node, outcome: Checked<T>) -> Result<Option<T>> {
    outcome.map_or_else(|refusal| refusal.raise(vm, node).map(|()| None), |result| Ok(Some(result)))
}

/// The object of the node that an operation has given, or false.
fn outcome_of(vm: &Vm, subject: &Node, outcome: Checked<Node>) -> Result<OrFalse<Object>> {
    checked(vm, subject, outcome)?.map(|node| wrapping::wrap(vm, &node)).transpose().map(OrFalse)
}

/// A value that has been checked to be a string or null.
fn text_of(value: &Value) -> &[u8] {
    value.as_str().map_or(b"", |text| text)
}

fn not_empty(text: &[u8]) -> Option<&[u8]> {
    Some(text).filter(|text| !text.is_empty())
}

#[class(final, extends = "Exception")]
#[property("public $code = 0")]
impl DOMException {}

#[class(interface)]
impl DOMParentNode {
    fn append(#[declared("")] nodes: &[Value]);
    fn prepend(#[declared("")] nodes: &[Value]);
    fn replace_children(#[declared("")] nodes: &[Value]);
}

#[class(interface)]
impl DOMChildNode {
    fn remove();
    fn before(#[declared("")] nodes: &[Value]);
    fn after(#[declared("")] nodes: &[Value]);
    fn replace_with(#[declared("")] nodes: &[Value]);
}

#[builtin(stays_inside, returns = "DOMAttr|DOMElement")]
fn dom_import_simplexml(call: &Call, node: &Object) -> Result<Object> {
    let node = crate::simplexml::exported_node(call.vm, node)?
        .ok_or_else(|| call.type_error(1, "is not a valid node type"))?;
    if !node.is_element() && node.kind() != crate::native::Kind::Attribute {
        return Err(call.value_error(1, "is not a valid node type"));
    }
    wrapping::wrap(call.vm, &node)
}
