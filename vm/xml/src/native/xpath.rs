//! Evaluating XPath.

use std::cell::RefCell;
use std::ffi::c_int;
use std::{ptr, slice};

use minivm_libxml2::{self as ffi, RawNamespace, RawNodeSet, RawResult};

use super::node::keeping_all;
use super::{CText, Namespace, Node, borrowed, copied, taken};
use crate::prelude::Str;

const NODE_SET: c_int = 1;
const NAMESPACE_NODE: c_int = 18;

pub enum Item {
    Node(Node),
    /// With the element in whose scope it is.
    Namespace(Namespace, Node),
}

pub enum Answer {
    Nodes(Vec<Item>),
    Truth(bool),
    Number(f64),
    Text(Str),
}

pub enum Returned {
    Node(Node),
    Truth(bool),
    Text(Str),
}

/// The functions of a script's that an expression can call.
pub trait Functions {
    fn has(&self, uri: &[u8], name: &[u8]) -> bool;

    /// Whether it takes a set of nodes as the text of the first.
    fn takes_text(&self, uri: &[u8], name: &[u8]) -> bool;

    /// Nothing ends the evaluation.
    fn call(&self, uri: &[u8], name: &[u8], arguments: Vec<Answer>) -> Option<Returned>;
}

pub struct Query<'a> {
    pub expression: &'a [u8],
    pub context: &'a Node,
    /// A later one hides an earlier.
    pub namespaces: &'a [Namespace],
    pub functions: Option<&'a dyn Functions>,
}

struct Callbacks<'a> {
    functions: &'a dyn Functions,
    /// Nodes that functions have returned, whose documents may have no other handle.
    returned: RefCell<Vec<Node>>,
}

/// # Safety
/// The result is alive, and so are its nodes, each in a document that has handles.
unsafe fn read(result: &RawResult) -> Answer {
    // SAFETY: the caller's. The kinds say which fields and records there are.
    unsafe {
        match result.kind {
            NODE_SET => {
                let set = result.nodes.as_ref().filter(|set| set.len > 0);
                let nodes = set.map_or(&[][..], |set| slice::from_raw_parts(set.nodes, set.len as usize));
                let item = |&node: &*mut ffi::RawNode| {
                    if (*node).kind != NAMESPACE_NODE {
                        return Node::hold(node).map(Item::Node);
                    }
                    let namespace = node.cast::<RawNamespace>();
                    Some(Item::Namespace(Namespace::read(namespace)?, Node::hold((*namespace).next.cast())?))
                };
                Answer::Nodes(nodes.iter().filter_map(item).collect())
            }
            2 => Answer::Truth(result.truth != 0),
            3 => Answer::Number(result.number),
            _ => Answer::Text(copied(result.text).unwrap_or_default()),
        }
    }
}

unsafe extern "C" fn find_function(callbacks: ffi::Opaque, name: ffi::Text, uri: ffi::Text) -> Option<ffi::Function> {
    // SAFETY: the data is what `with_result` has set, and libxml2 gives texts or null.
    unsafe { (*callbacks.cast::<Callbacks>()).functions.has(borrowed(uri)?, borrowed(name)?).then_some(call_function) }
}

unsafe extern "C" fn call_function(evaluation: ffi::Opaque, count: c_int) {
    // SAFETY: likewise. The arguments are on the evaluation's stack, and it comes to own what is pushed.
    unsafe {
        let Callbacks { functions, returned } = &*ffi::data_of(evaluation).cast();
        let [uri, name] =
            [ffi::called_uri(evaluation), ffi::called_name(evaluation)].map(|own| copied(own).unwrap_or_default());
        let mut arguments = Vec::new();
        for argument in (0..count).map(|_| ffi::xmlXPathValuePop(evaluation)).filter(|argument| !argument.is_null()) {
            arguments.push(match (*argument).kind == NODE_SET && functions.takes_text(&uri, &name) {
                true => Answer::Text(taken(ffi::xmlXPathCastToString(argument)).unwrap_or_default()),
                false => read(&*argument),
            });
            ffi::xmlXPathFreeObject(argument);
        }
        arguments.reverse();
        let result = match functions.call(&uri, &name, arguments) {
            Some(Returned::Node(node)) => (ffi::xmlXPathNewNodeSet(node.raw()), returned.borrow_mut().push(node)).0,
            Some(Returned::Truth(truth)) => ffi::xmlXPathNewBoolean(truth.into()),
            Some(Returned::Text(text)) => ffi::xmlXPathNewString(CText::new(&text).pointer()),
            None => return ffi::stop_evaluation(evaluation),
        };
        ffi::xmlXPathValuePush(evaluation, result);
    }
}

impl Query<'_> {
    /// Nothing comes back if the expression is at fault.
    fn with_result<T>(&self, work: impl FnOnce(&RawResult) -> T) -> Option<T> {
        let callbacks = self.functions.map(|functions| Callbacks { functions, returned: RefCell::default() });
        // SAFETY: the context is used only here, the callbacks outlive it, and no node is freed until `work` is done.
        keeping_all(|| unsafe {
            let context = ffi::xmlXPathNewContext(self.context.raw_document());
            for Namespace { prefix, uri } in self.namespaces {
                ffi::xmlXPathRegisterNs(
                    context,
                    CText::optional(prefix.as_deref()).pointer(),
                    CText::new(uri).pointer(),
                );
            }
            if let Some(callbacks) = &callbacks {
                ffi::xmlXPathRegisterFuncLookup(context, find_function, ptr::from_ref(callbacks).cast_mut().cast());
            }
            let result = ffi::xmlXPathNodeEval(self.context.raw(), CText::new(self.expression).pointer(), context);
            let outcome = result.as_ref().map(work);
            ffi::xmlXPathFreeObject(result);
            ffi::xmlXPathFreeContext(context);
            outcome
        })
    }

    pub fn evaluate(&self) -> Option<Answer> {
        // SAFETY: its nodes are in the context's document, or in that of a node that a function has returned.
        self.with_result(|result| unsafe { read(result) })
    }

    pub(super) fn with_node_set<T>(&self, work: impl FnOnce(*mut RawNodeSet) -> T) -> Option<T> {
        self.with_result(|result| (result.kind == NODE_SET).then(|| work(result.nodes)))?
    }
}
