//! `SimpleXMLElement`.

extension!(
    simplexml,
    SIMPLEXML_MEMBERS,
    Extension { name: "SimpleXML", needs: &[("libxml", "Required"), ("spl", "Required")] }
);

mod access;
mod view;

use minivm_runtime::builtin::{Cast, Stepping};
use minivm_runtime::with_running_vm;
use minivm_stdlib::support::require_path;
use view::{Filter, Scope, Selection, State};

use crate::dom::wrapping::held_node;
use crate::libxml::{Style, loading, report};
use crate::native::xpath::{Answer, Item, Query};
use crate::native::{Document, Header, Kind, Markup, Namespace, Node, Origin, split_name};
use crate::prelude::*;

/// The node of a `SimpleXMLElement` or of a `DOMNode`.
pub fn exported_node(vm: &Vm, object: &Object) -> Result<Option<Node>> {
    if object.class().is_a(vm.builtin_class("SimpleXMLElement")) {
        return Ok(Selection::of(object)?.first());
    }
    Ok(object.class().is_a(vm.builtin_class("DOMNode")).then(|| held_node(object)).flatten())
}

fn class_named(call: &Call, name: Option<&[u8]>) -> Result<&'static Class> {
    let base = call.vm.builtin_class("SimpleXMLElement");
    let Some(name) = name else { return Ok(base) };
    let complaint = || bytes!["must be a class name derived from SimpleXMLElement or null, ", name, " given"];
    call.vm.load_class(name)?.filter(|class| class.is_a(base)).ok_or_else(|| call.type_error(2, complaint()))
}

/// `options` come with the number of their argument.
fn parse(call: &Call, origin: Origin, (number, options): (usize, i64), filter: Filter) -> Result<Option<Selection>> {
    let flags = crate::libxml::options_of(call, number, options)?;
    if let Origin::File(_) = origin {
        call.vm.flush()?;
    }
    let document = Document::parse(origin, Markup::Xml, flags, None);
    report(call.vm, Style::Printed, options)?;
    Ok(document.map(|document| Selection::itself(document.root().unwrap_or_else(|| Node::clone(&document)), filter)))
}

#[builtin(returns = "SimpleXMLElement|false")]
fn simplexml_load_file(
    call: &Call,
    filename: &[u8],
    #[default(None, "SimpleXMLElement::class")] class_name: Option<&[u8]>,
    #[default(0)] options: i64,
    #[default(b"")] namespace_or_prefix: &[u8],
    #[default(false)] is_prefix: bool,
) -> Result<OrFalse<Object>> {
    let class = require_path(call, 1, filename).and_then(|()| class_named(call, class_name))?;
    let root = parse(call, Origin::File(filename), (3, options), Filter::new(Some(namespace_or_prefix), is_prefix))?;
    root.map(|root| root.into_object(call.vm, class)).transpose().map(OrFalse)
}

#[builtin(stays_inside, returns = "SimpleXMLElement|false")]
fn simplexml_load_string(
    call: &Call,
    data: &[u8],
    #[default(None, "SimpleXMLElement::class")] class_name: Option<&[u8]>,
    #[default(0)] options: i64,
    #[default(b"")] namespace_or_prefix: &[u8],
    #[default(false)] is_prefix: bool,
) -> Result<OrFalse<Object>> {
    let class = class_named(call, class_name)?;
    let root = parse(call, Origin::Text(data), (3, options), Filter::new(Some(namespace_or_prefix), is_prefix))?;
    root.map(|root| root.into_object(call.vm, class)).transpose().map(OrFalse)
}

#[builtin(stays_inside, returns = "?SimpleXMLElement")]
fn simplexml_import_dom(
    call: &Call,
    node: &Object,
    #[default(None, "SimpleXMLElement::class")] class_name: Option<&[u8]>,
) -> Result<Option<Object>> {
    let class = class_named(call, class_name)?;
    let node = exported_node(call.vm, node)?.ok_or_else(|| call.type_error(1, "must be a valid XML node"))?;
    if node.document().is_stand_in() {
        return call.warning("Imported Node must have associated Document").map(|()| None);
    }
    match if node.kind().is_document() { node.document().root() } else { Some(node) }.filter(Node::is_element) {
        Some(element) => Selection::itself(element, Filter::default()).into_object(call.vm, class).map(Some),
        None => call.warning("Invalid Nodetype to import").map(|()| None),
    }
}

fn is_root(node: &Node) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == Kind::Document)
}

fn finish_clone(original: &Object, copy: &Object) {
    let Some(selection) = Selection::peek(original) else { return };
    let document = selection.node.document();
    let node = if is_root(&selection.node) {
        document.duplicate(true).root()
    } else {
        document.copy_of(&selection.node, true)
    };
    copy.native::<State>().selection.replace(node.map(|node| Selection { node, ..selection }));
}

fn to_number(this: &Object, cast: Cast) -> Number {
    let text = Selection::peek(this).map(|own| own.text()).unwrap_or_default();
    match (cast, ops::parse_numeric(&text)) {
        (Cast::Float, _) => Number::Float(ops::string_to_float(&text)),
        (Cast::Arithmetic, ops::Numeric::Leading(number)) => number,
        (Cast::Arithmetic, numeric) if let Some(number) = numeric.whole() => number,
        _ => Number::Int(ops::string_to_int(&text)),
    }
}

fn cursor_of(this: &Object) -> Option<(Object, Node)> {
    let object = this.native::<State>().cursor.object()?;
    Selection::peek(&object).map(|own| (object, own.node))
}

/// To the first member, or to the one after the current.
fn move_cursor(vm: &Vm, this: &Object, is_rewinding: bool) -> Result<()> {
    let selection = Selection::of(this)?;
    let next = match cursor_of(this) {
        _ if is_rewinding => selection.members().next(),
        current => current.and_then(|(_, node)| selection.members_from(node.next()).next()),
    };
    this.native::<State>().cursor.clear();
    next.map_or(Ok(()), |node| {
        selection.object_for(vm, this, node).map(|object| this.native::<State>().cursor.set(object))
    })
}

fn step(vm: &Vm, this: &Object, stepping: Stepping) -> Result<Option<(Value, Value)>> {
    if stepping.by_reference {
        return Err(Throw::error("An iterator cannot be used with foreach by reference"));
    } else if !stepping.is_first {
        move_cursor(vm, this, false)?;
    }
    Ok(cursor_of(this).map(|(object, node)| (node.name().into(), object.into())))
}

const HANDLERS: Handlers = Handlers {
    is_serializable: false,
    overloads: Some(&access::OVERLOADS),
    is_truthy: Some(|this| Selection::peek(this).is_some_and(|own| own.is_truthy())),
    to_number: Some(to_number),
    to_array: Some(|this| {
        with_running_vm(|vm| Selection::peek(this)?.properties(vm, this, false).ok()).flatten().unwrap_or_default()
    }),
    compare: Some(|vm, this, other| {
        let node_of = |object: &Object| Selection::peek(object).map(|own| own.node);
        let is_same = other.class().is_a(vm.builtin_class("SimpleXMLElement")) && node_of(this) == node_of(other);
        Ok(Some(if is_same { Ordering::Equal } else { Ordering::Greater }))
    }),
    finish_clone: Some(finish_clone),
    step: Some(step),
    ..Handlers::NONE
};

fn by_prefix(namespaces: impl Iterator<Item = Namespace>) -> Array {
    let mut all = Array::new();
    for Namespace { prefix, uri } in namespaces {
        let key = Key::from(prefix.unwrap_or_default());
        if !all.contains(&key) {
            all.insert(&key, uri.into());
        }
    }
    all
}

fn consumed() -> Throw {
    Throw::error("Iterator not initialized or already consumed")
}

impl Selection {
    fn of_first(&self, vm: &Vm, this: &Object, scope: Scope, filter: Filter) -> Result<Option<Object>> {
        let node = self.first().filter(|_| !self.is_of_attributes());
        node.map(|node| Self { node, scope, filter }.into_object(vm, this.class())).transpose()
    }
}

#[class(implements = "Stringable, Countable, RecursiveIterator", of = Selection::of, handlers = HANDLERS, tentative, stays_inside)]
impl SimpleXMLElement for Selection {
    fn xpath(&self, vm: &Vm, this: &Object, expression: &[u8]) -> Result<Option<OrFalse<Array>>> {
        let Some(context) = self.first().filter(|_| !self.is_of_attributes()) else { return Ok(None) };
        let registered = this.native::<State>().prefixes.borrow().clone();
        let namespaces: Vec<_> = registered.into_iter().chain(context.namespaces_in_scope()).collect();
        let answer = Query { expression, context: &context, namespaces: &namespaces, functions: None }.evaluate();
        report(vm, Style::Printed, 0)?;
        let Some(Answer::Nodes(items)) = answer else { return Ok(Some(OrFalse(answer.map(|_| Array::new())))) };
        let selection_of = |item: Item| match item {
            Item::Node(node) if node.kind() == Kind::Attribute => {
                let filter = Filter::new(node.namespace_uri().as_deref(), false);
                Some(Self { scope: Scope::Attributes(Some(node.name())), node: node.parent()?, filter })
            }
            Item::Node(node) if node.kind() == Kind::Text => Some(Self::itself(node.parent()?, Filter::default())),
            Item::Node(node) => Some(Self::itself(node, Filter::default())),
            Item::Namespace(..) => None,
        };
        let objects =
            items.into_iter().filter_map(selection_of).map(|own| own.into_object(vm, this.class()).map(Value::from));
        Ok(Some(OrFalse(Some(objects.collect::<Result<_>>()?))))
    }

    fn register_x_path_namespace(&self, this: &Object, prefix: &[u8], namespace: &[u8]) -> bool {
        let mut prefixes = this.native::<State>().prefixes.borrow_mut();
        prefixes.retain(|own| own.prefix.as_deref() != Some(prefix));
        prefixes.push(Namespace::new(Some(prefix), namespace));
        !prefix.is_empty()
    }

    #[method(returns = "string|bool")]
    fn as_x_m_l(&self, call: &Call, #[default(None)] filename: Option<&[u8]>) -> Result<Value> {
        let Some(node) = self.first() else { return Ok(Value::FALSE) };
        let (document, encoding) = (node.document(), node.document().header(Header::Encoding));
        let text = match is_root(&node) {
            true => document.to_xml(encoding.as_deref(), crate::native::saving::AS_XML),
            false => node.to_unconverted_xml(encoding.as_deref().filter(|_| filename.is_none()), false),
        };
        report(call.vm, Style::Printed, 0)?;
        let Some(filename) = filename else { return Ok(text.map_or(Value::FALSE, |text| text[..].into())) };
        require_path(call, 1, filename).and_then(|()| call.vm.flush())?;
        Ok(loading::save(call, filename, text)?.is_some().into())
    }

    alias!(Self: save_x_m_l = as_x_m_l);

    fn get_namespaces(&self, #[default(false)] recursive: bool) -> Array {
        let nodes =
            self.first().into_iter().flat_map(|first| first.subtree().take(if recursive { usize::MAX } else { 1 }));
        by_prefix(
            nodes
                .flat_map(|node| [node.clone()].into_iter().chain(node.attributes()))
                .filter_map(|own| own.namespace()),
        )
    }

    fn get_doc_namespaces(
        &self,
        #[default(false)] recursive: bool,
        #[default(true)] from_root: bool,
    ) -> OrFalse<Array> {
        let start = if from_root { self.node.document().root() } else { Some(self.node.clone()) };
        let nodes = start.map(|start| start.subtree().take(if recursive { usize::MAX } else { 1 }));
        OrFalse(nodes.map(|nodes| by_prefix(nodes.flat_map(|node| node.declarations()))))
    }

    #[method(returns = "?SimpleXMLElement")]
    fn children(
        &self,
        vm: &Vm,
        this: &Object,
        #[default(None)] namespace_or_prefix: Option<&[u8]>,
        #[default(false)] is_prefix: bool,
    ) -> Result<Option<Object>> {
        self.of_first(vm, this, Scope::Children, Filter::new(namespace_or_prefix, is_prefix))
    }

    #[method(returns = "?SimpleXMLElement")]
    fn attributes(
        &self,
        vm: &Vm,
        this: &Object,
        #[default(None)] namespace_or_prefix: Option<&[u8]>,
        #[default(false)] is_prefix: bool,
    ) -> Result<Option<Object>> {
        self.of_first(vm, this, Scope::Attributes(None), Filter::new(namespace_or_prefix, is_prefix))
    }

    fn __construct(
        call: &Call,
        data: &[u8],
        #[default(0)] options: i64,
        #[default(false)] data_is_u_r_l: bool,
        #[default(b"")] namespace_or_prefix: &[u8],
        #[default(false)] is_prefix: bool,
    ) -> Result<()> {
        let origin = if data_is_u_r_l { Origin::File(data) } else { Origin::Text(data) };
        let root = parse(call, origin, (2, options), Filter::new(Some(namespace_or_prefix), is_prefix))?;
        let root = root.ok_or_else(|| Throw::of_class("Exception", "String could not be parsed as XML"))?;
        call.this().native::<State>().selection.replace(Some(root));
        Ok(())
    }

    #[method(returns = "?SimpleXMLElement")]
    fn add_child(
        &self,
        call: &Call,
        qualified_name: &[u8],
        #[default(None)] value: Option<&[u8]>,
        #[default(None)] namespace: Option<&[u8]>,
    ) -> Result<Option<Object>> {
        call.require(!qualified_name.is_empty(), 1, NOT_EMPTY)?;
        if self.is_of_attributes() {
            return call.warning("Cannot add element to attributes").map(|()| None);
        }
        let (prefix, local) = split_name(qualified_name);
        let Some(child) = self.first().and_then(|parent| access::add_child(&parent, local, &parent)) else {
            return call.warning("Cannot add child. Parent is not a permanent member of the XML tree").map(|()| None);
        };
        value.inspect(|value| child.set_markup(value));
        if let Some(uri) = namespace {
            let namespace = child.find_uri(uri).filter(|_| !uri.is_empty()).unwrap_or_else(|| {
                let new = Namespace::new(prefix, uri);
                child.declare(&new);
                new
            });
            child.set_namespace(Some(&namespace).filter(|_| !uri.is_empty()));
        }
        report(call.vm, Style::Printed, 0)?;
        Self::itself(child, Filter::new(prefix, true)).into_object(call.vm, call.this().class()).map(Some)
    }

    fn add_attribute(
        &self,
        call: &Call,
        qualified_name: &[u8],
        value: &[u8],
        #[default(None)] namespace: Option<&[u8]>,
    ) -> Result<()> {
        call.require(!qualified_name.is_empty(), 1, NOT_EMPTY)?;
        let Some(element) = self.first().and_then(|first| first.lineage().take(2).find(Node::is_element)) else {
            return call.warning("Unable to locate parent Element");
        };
        let ((prefix, local), uri) = (split_name(qualified_name), namespace.filter(|uri| !uri.is_empty()));
        if prefix.is_none() && uri.is_some() {
            return call.warning("Attribute requires prefix for namespace");
        } else if element.attribute(local, uri).is_some() {
            return call.warning("Attribute already exists");
        }
        let declared = |uri| {
            element.find_uri(uri).or_else(|| Some(Namespace::new(prefix, uri)).filter(|new| element.declare(new)))
        };
        element.set_attribute(local, uri.and_then(declared).as_ref(), value);
        Ok(())
    }

    fn get_name(&self) -> Str {
        self.first().map(|node| node.name()).unwrap_or_default()
    }

    #[method(firm)]
    fn __to_string(&self) -> Str {
        self.text()
    }

    #[method(firm, returns = "?array")]
    fn __debug_info(vm: &Vm, this: &Object) -> Result<Array> {
        Self::peek(this).map_or(Ok(Array::new()), |own| own.properties(vm, this, true))
    }

    fn count(&self) -> usize {
        self.members().count()
    }

    fn rewind(vm: &Vm, this: &Object) -> Result<()> {
        move_cursor(vm, this, true)
    }

    fn valid(this: &Object) -> bool {
        cursor_of(this).is_some()
    }

    #[method(returns = "SimpleXMLElement")]
    fn current(this: &Object) -> Result<Object> {
        Ok(cursor_of(this).ok_or_else(consumed)?.0)
    }

    fn key(this: &Object) -> Result<Str> {
        Ok(cursor_of(this).ok_or_else(consumed)?.1.name())
    }

    fn next(vm: &Vm, this: &Object) -> Result<()> {
        move_cursor(vm, this, false)
    }

    fn has_children(this: &Object) -> bool {
        cursor_of(this).is_some_and(|(_, node)| node.children().any(|child| child.is_element()))
    }

    #[method(returns = "?SimpleXMLElement")]
    fn get_children(&self, this: &Object) -> Option<Object> {
        Some(cursor_of(this).filter(|_| !self.is_of_attributes())?.0)
    }
}

#[class(extends = "SimpleXMLElement")]
impl SimpleXMLIterator {}
