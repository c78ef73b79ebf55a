//! `DOMXPath`.

use std::cell::{Cell, RefCell};

use super::lists::fixed_list;
use super::wrapping::{debug_info, node_of, wrap, wrap_namespace};
use crate::libxml::{Style, calling_back, report};
use crate::native::xpath::{Answer, Functions, Item, Query, Returned};
use crate::native::{Document, NameRule, Namespace, Node, is_name};
use crate::prelude::*;

const PHP_NAMESPACE: &[u8] = b"http://php.net/xpath";

#[derive(Default)]
struct Finder {
    document: RefCell<Option<Document>>,
    namespaces: RefCell<Vec<Namespace>>,
    ignores_context_namespaces: Cell<bool>,
    allows_all_functions: Cell<bool>,
    /// Callables by name, which for one in a namespace follows the URI and a zero byte.
    functions: Held,
}

impl Native for Finder {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.functions.trace(visit);
    }
}

fn objects_of(vm: &Vm, items: Vec<Item>) -> Result<Array> {
    let mut objects = Array::with_capacity(items.len());
    for item in items {
        objects.push(match item {
            Item::Node(node) => wrap(vm, &node)?,
            Item::Namespace(namespace, element) => wrap_namespace(vm, namespace, &element)?,
        });
        vm.reserve(0)?;
    }
    Ok(objects)
}

fn value_of(vm: &Vm, answer: Answer) -> Result<Value> {
    Ok(match answer {
        Answer::Nodes(items) => objects_of(vm, items)?.into(),
        Answer::Truth(truth) => truth.into(),
        Answer::Number(number) => number.into(),
        Answer::Text(text) => text.into(),
    })
}

fn key_of(uri: &[u8], name: &[u8]) -> Key {
    Str::concat(&[uri, b"\0", name]).into()
}

impl Finder {
    /// What `php:function()` is to call.
    fn handler(&self, name: Option<Value>) -> Result<Value> {
        let name = name.ok_or_else(|| Throw::error("Function name must be passed as the first argument"))?;
        let name = name.into_str().map_err(|_| Throw::type_error("Handler name must be a string"))?;
        match self.functions.element(&name.clone().into()) {
            Some(handler) => Ok(handler),
            None if self.allows_all_functions.get() => Ok(name.into()),
            None if self.functions.array().is_empty() => Err(Throw::error("No callbacks were registered")),
            None => Err(Throw::error(bytes!["No callback handler \"", name, "\" registered"])),
        }
    }

    fn run(
        &self,
        call: &Call,
        expression: &[u8],
        context: Option<&Object>,
        registers: Option<bool>,
    ) -> Result<Option<Answer>> {
        let document = self.document.borrow().clone().ok_or_else(|| Throw::error("Invalid XPath Context"))?;
        let context =
            context.map(node_of).transpose()?.or_else(|| document.root()).unwrap_or_else(|| Node::clone(&document));
        if !context.shares_document_with(&document) {
            return Err(Throw::error("Node from wrong document"));
        }
        let mut namespaces = self.namespaces.borrow().clone();
        if registers.unwrap_or(!self.ignores_context_namespaces.get()) {
            namespaces.extend(context.namespaces_in_scope());
        }
        let answer = Query { expression, context: &context, namespaces: &namespaces, functions: Some(self) }.evaluate();
        report(call.vm, Style::Printed, 0).map(|()| answer)
    }

    fn register(&self, call: &Call, name: Key, callable: Value) -> Result<()> {
        let subject = if call.arguments[0].as_array().is_some() {
            "an array with valid callbacks as values"
        } else {
            "a callable"
        };
        call.vm.callable(&callable).map_err(|refusal| match refusal {
            Uncallable::Threw(throw) => throw,
            Uncallable::Reason(reason) => call.type_error(1, bytes!["must be ", subject, ", ", reason]),
        })?;
        let name = if let Key::Int(_) = name { ops::to_string(call.vm, &callable)?.into() } else { name };
        self.functions.update(|all| all.insert(&name, callable));
        Ok(())
    }
}

impl Functions for Finder {
    fn has(&self, uri: &[u8], name: &[u8]) -> bool {
        (uri == PHP_NAMESPACE && matches!(name, b"function" | b"functionString"))
            || self.functions.element(&key_of(uri, name)).is_some()
    }

    fn takes_text(&self, uri: &[u8], name: &[u8]) -> bool {
        uri == PHP_NAMESPACE && name == b"functionString"
    }

    fn call(&self, uri: &[u8], name: &[u8], arguments: Vec<Answer>) -> Option<Returned> {
        calling_back(|vm| {
            let mut arguments =
                arguments.into_iter().map(|own| value_of(vm, own)).collect::<Result<Vec<_>>>()?.into_iter();
            let handler =
                self.functions.element(&key_of(uri, name)).map_or_else(|| self.handler(arguments.next()), Ok)?;
            let callable = vm.callable(&handler).map_err(|why| vm.invalid_callback(&handler, why))?;
            let result = callable.call(arguments.collect::<Vec<_>>())?.into_dereferenced();
            Ok(match result.view() {
                View::Object(object) if object.class().is_a(vm.builtin_class("DOMNode")) => {
                    Returned::Node(node_of(object)?)
                }
                View::Object(_) => {
                    return Err(Throw::type_error(
                        "Only objects that are instances of DOM nodes can be converted to an XPath expression",
                    ));
                }
                View::Bool(truth) => Returned::Truth(truth),
                _ => Returned::Text(ops::to_string(vm, &result)?),
            })
        })
    }
}

const PROPERTIES: &[Virtual] = &[
    Virtual {
        declaration: "DOMDocument $document",
        read: |vm, this| match this.native::<Finder>().document.borrow().clone() {
            Some(document) => wrap(vm, &document).map(Value::from),
            None => Err(super::Refusal::InvalidState.thrown(vm)),
        },
        write: None,
    },
    Virtual {
        declaration: "bool $registerNodeNamespaces",
        read: |_, this| Ok((!this.native::<Finder>().ignores_context_namespaces.get()).into()),
        write: Some(|_, this, value| {
            this.native::<Finder>().ignores_context_namespaces.set(!ops::is_truthy(value));
            Ok(())
        }),
    },
];

const HANDLERS: Handlers =
    Handlers { is_cloneable: false, is_serializable: false, debug_info: Some(debug_info), ..Handlers::NONE };

#[class(handlers = HANDLERS, virtuals = PROPERTIES, tentative, stays_inside)]
impl DOMXPath for Finder {
    fn __construct(
        &self,
        #[instance_of("DOMDocument")] document: &Object,
        #[default(true)] register_node_n_s: bool,
    ) -> Result<()> {
        self.document.replace(Some(node_of(document)?.document()));
        self.ignores_context_namespaces.set(!register_node_n_s);
        self.namespaces.take();
        Ok(())
    }

    fn evaluate(
        &self,
        call: &Call,
        expression: &[u8],
        #[default(None)]
        #[instance_of("DOMNode")]
        context_node: Option<&Object>,
        #[optional("true")] register_node_n_s: Option<bool>,
    ) -> Result<Value> {
        match self.run(call, expression, context_node, register_node_n_s)? {
            Some(Answer::Nodes(items)) => Ok(fixed_list(call.vm, objects_of(call.vm, items)?).into()),
            Some(answer) => value_of(call.vm, answer),
            None => Ok(Value::FALSE),
        }
    }

    fn query(
        &self,
        call: &Call,
        expression: &[u8],
        #[default(None)]
        #[instance_of("DOMNode")]
        context_node: Option<&Object>,
        #[optional("true")] register_node_n_s: Option<bool>,
    ) -> Result<Value> {
        let items = match self.run(call, expression, context_node, register_node_n_s)? {
            Some(Answer::Nodes(items)) => items,
            Some(_) => Vec::new(),
            None => return Ok(Value::FALSE),
        };
        Ok(fixed_list(call.vm, objects_of(call.vm, items)?).into())
    }

    fn register_namespace(&self, prefix: &[u8], namespace: &[u8]) -> Result<bool> {
        self.document.borrow().as_ref().ok_or_else(|| Throw::error("Invalid XPath Context"))?;
        let mut namespaces = self.namespaces.borrow_mut();
        namespaces.retain(|own| own.prefix.as_deref() != Some(prefix));
        namespaces.push(Namespace::new(Some(prefix), namespace));
        Ok(!prefix.is_empty())
    }

    fn register_php_functions(
        &self,
        call: &Call,
        #[default(None)] restrict: Option<OneOf<{ ARRAY | STRING }>>,
    ) -> Result<()> {
        self.allows_all_functions.set(restrict.is_none());
        let Some(restrict) = restrict else { return Ok(()) };
        match restrict.as_array() {
            Some(all) => all.iter().try_for_each(|(name, callable)| self.register(call, name, callable)),
            None => self.register(call, Key::Int(0), restrict.0.clone()),
        }
    }

    #[method(firm)]
    fn register_php_function_n_s(
        &self,
        call: &Call,
        namespace_u_r_i: &[u8],
        name: &[u8],
        callable: OneOf<CALLABLE>,
    ) -> Result<()> {
        let reserved = "must not be \"http://php.net/xpath\" because it is reserved by PHP";
        call.require(namespace_u_r_i != PHP_NAMESPACE, 1, reserved)?;
        call.require(is_name(name, NameRule::Local), 2, "must be a valid callback name")?;
        self.functions.update(|all| all.insert(&key_of(namespace_u_r_i, name), callable.0.clone()));
        Ok(())
    }

    #[method(static, firm)]
    fn quote(#[named("$str")] text: &[u8]) -> Vec<u8> {
        let (mut parts, mut rest) = (Vec::new(), text);
        // Each part runs up to the later of the two kinds of quote, and is set in that kind.
        while parts.is_empty() || !rest.is_empty() {
            let [single, double] = [b'\'', b'"'].map(|quote| memchr::memchr(quote, rest).unwrap_or(rest.len()));
            let quote = if single > double || (parts.is_empty() && single == rest.len()) { "'" } else { "\"" };
            parts.push(bytes![quote, rest.split_off(..single.max(double)).unwrap_or_default(), quote]);
        }
        if parts.len() == 1 { parts.concat() } else { bytes!["concat(", parts.join(&b','), ")"] }
    }
}
