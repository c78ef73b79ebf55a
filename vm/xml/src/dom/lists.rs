//! `DOMNodeList` and `DOMNamedNodeMap`. Most are views of a tree, and follow its changes.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::{Overloads, Part, Probe};
use minivm_stdlib::support::internal_iterator::{self, Walk};

use super::node::child_of;
use super::wrapping::{debug_info, wrap, wrap_any, wrap_notation};
use crate::native::{Kind, Node, changes, split_name};
use crate::prelude::*;

pub(super) enum Source {
    Children,
    Attributes,
    /// The elements below, by their local name and their namespace. `None` is any.
    Elements(Option<Str>, Option<Str>),
    Entities,
    Notations,
}

impl Source {
    /// `*` is any name or namespace.
    pub fn elements(name: &[u8], uri: Option<&[u8]>) -> Self {
        let wanted = |text: &[u8]| (text != b"*").then(|| Str::new(text));
        Self::Elements(wanted(name), uri.and_then(wanted))
    }
}

struct Listing {
    base: Node,
    source: Source,
    /// The last item that was found, with its index and the count of changes at the time.
    last: RefCell<Option<(u64, usize, Node)>>,
    length: Cell<Option<(u64, usize)>>,
}

impl Listing {
    fn search(&self, mut next: Option<Node>) -> Option<Node> {
        let Source::Elements(name, uri) = &self.source else { return next };
        while let Some(node) = next {
            let is_in = |uri: &Str| node.is_in(Some(uri)) || (uri.is_empty() && node.is_in(None));
            if node.is_element()
                && name.as_ref().is_none_or(|name| node.has_name(name))
                && uri.as_ref().is_none_or(is_in)
            {
                return Some(node);
            }
            next = node.next_within(&self.base);
        }
        None
    }

    fn first(&self) -> Option<Node> {
        match self.source {
            Source::Attributes => self.base.first_attribute(),
            _ => self.search(child_of(&self.base, Node::first_child)),
        }
    }

    fn after(&self, node: &Node) -> Option<Node> {
        match self.source {
            Source::Elements(..) => self.search(node.next_within(&self.base)),
            _ => node.next().filter(|_| self.base.kind() != Kind::Reference),
        }
    }

    fn node_at(&self, index: usize) -> Option<Node> {
        if let Source::Entities = self.source {
            return self.base.entities().into_iter().nth(index);
        }
        let last = self.last.take().filter(|(time, ..)| *time == changes());
        let node = match last {
            Some((_, at, node)) if at <= index => {
                std::iter::successors(Some(node), |node| self.after(node)).nth(index - at)
            }
            Some((_, at, node)) if !matches!(self.source, Source::Elements(..)) && at - index < index => {
                std::iter::successors(Some(node), Node::previous).nth(at - index)
            }
            _ => std::iter::successors(self.first(), |node| self.after(node)).nth(index),
        }?;
        self.last.replace(Some((changes(), index, node.clone())));
        Some(node)
    }

    fn item(&self, vm: &Vm, index: usize) -> Result<Option<Object>> {
        let Source::Notations = self.source else { return wrap_any(vm, self.node_at(index)) };
        self.base.notations().into_iter().nth(index).map(|(name, own)| wrap_notation(vm, &name, own)).transpose()
    }

    fn len(&self) -> usize {
        let known = self.length.get().filter(|(time, _)| *time == changes()).map(|(_, len)| len);
        let len = known.unwrap_or_else(|| match self.source {
            Source::Entities => self.base.entities().len(),
            Source::Notations => self.base.notations().len(),
            _ => std::iter::successors(self.first(), |node| self.after(node)).count(),
        });
        self.length.set(Some((changes(), len)));
        len
    }

    /// Without a namespace, `name` may have a prefix.
    fn named(&self, vm: &Vm, name: &[u8], uri: Option<Option<&[u8]>>) -> Result<Option<Object>> {
        let is_it =
            |node: &Node| node.has_name(name) || (node.has_name(split_name(name).1) && *node.qualified_name() == *name);
        match (&self.source, uri) {
            (Source::Notations, _) => {
                let found = self.base.notations().into_iter().find(|(own, _)| **own == *name);
                found.map(|(name, own)| wrap_notation(vm, &name, own)).transpose()
            }
            (Source::Entities, _) => wrap_any(vm, self.base.entities().into_iter().find(|own| own.has_name(name))),
            (_, Some(uri)) => wrap_any(vm, self.base.attribute(name, uri)),
            (_, None) => wrap_any(vm, self.base.attributes().find(is_it)),
        }
    }
}

#[derive(Default)]
struct List {
    listing: OnceCell<Rc<Listing>>,
    /// The object of the listing's node, or with no listing, the array of items.
    held: Held,
}

impl Native for List {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.held.trace(visit);
    }

    fn hides_its_arrays(&self) -> bool {
        true
    }
}

impl List {
    fn len(&self) -> usize {
        self.listing.get().map_or_else(|| self.held.array().len(), |listing| listing.len())
    }

    fn at(&self, vm: &Vm, index: i64) -> Result<Option<Object>> {
        match (self.listing.get(), usize::try_from(index)) {
            (Some(listing), Ok(index)) => listing.item(vm, index),
            _ => Ok(self.held.element(&Key::Int(index)).and_then(|item| item.into_object().ok())),
        }
    }

    fn named(&self, vm: &Vm, name: &[u8], uri: Option<Option<&[u8]>>) -> Result<Option<Object>> {
        self.listing.get().map_or(Ok(None), |listing| listing.named(vm, name, uri))
    }
}

fn new_view(vm: &Vm, class: &'static str, base: &Node, source: Source) -> Result<Object> {
    let (owner, object) = (wrap(vm, base)?, Object::new(vm.builtin_class(class), std::iter::empty()));
    let listing = Listing { base: base.clone(), source, last: RefCell::default(), length: Cell::default() };
    object.native::<List>().listing.get_or_init(|| Rc::new(listing));
    object.native::<List>().held.set(owner);
    Ok(object)
}

pub(super) fn node_list(vm: &Vm, base: &Node, source: Source) -> Result<Object> {
    new_view(vm, "DOMNodeList", base, source)
}

pub(super) fn named_map(vm: &Vm, base: &Node, source: Source) -> Result<Object> {
    new_view(vm, "DOMNamedNodeMap", base, source)
}

pub(super) fn fixed_list(vm: &Vm, items: Array) -> Object {
    let object = Object::new(vm.builtin_class("DOMNodeList"), std::iter::empty());
    object.native::<List>().held.set(items);
    object
}

struct Cursor {
    list: Rc<List>,
    index: Cell<i64>,
    /// Among children and attributes, the walk goes from this node to whatever is then its neighbour.
    node: RefCell<Option<Node>>,
}

impl Cursor {
    fn linked(&self) -> Option<&Listing> {
        self.list
            .listing
            .get()
            .map(Rc::as_ref)
            .filter(|own| matches!(own.source, Source::Children | Source::Attributes))
    }

    fn item(&self, vm: &Vm) -> Option<(Value, Value)> {
        let Some(listing) = self.list.listing.get() else {
            return Some((self.index.get().into(), self.list.held.element(&Key::Int(self.index.get()))?));
        };
        let item = match listing.source {
            Source::Notations => self.list.at(vm, self.index.get()).ok()??,
            _ => wrap(vm, self.node.borrow().as_ref()?).ok()?,
        };
        let key = match listing.source {
            Source::Children | Source::Elements(..) => self.index.get().into(),
            _ => super::wrapping::held_node(&item)?.name().into(),
        };
        Some((key, item.into()))
    }
}

impl Walk for Cursor {
    fn rewind(&self) {
        self.index.set(0);
        self.node.replace(self.list.listing.get().and_then(|listing| listing.node_at(0)));
    }

    fn advance(&self) {
        self.index.update(|index| index + 1);
        let current = self.node.take();
        self.node.replace(match self.linked() {
            Some(listing) => current.and_then(|node| listing.after(&node)),
            None => self.list.listing.get().and_then(|listing| listing.node_at(self.index.get() as usize)),
        });
    }

    fn current(&self) -> Option<(Value, Value)> {
        minivm_runtime::with_running_vm(|vm| self.item(vm))?
    }
}

fn iterator_of(vm: &Vm, this: &Object) -> Object {
    internal_iterator::over(
        vm,
        this,
        Cursor { list: this.shared_native(), index: Cell::new(0), node: RefCell::default() },
    )
}

fn require_index(index: i64) -> Result<i64, String> {
    if (0..=i32::MAX.into()).contains(&index) { Ok(index) } else { Err(format!("must be between 0 and {}", i32::MAX)) }
}

fn element_of(vm: &Vm, this: &Object, part: Part, is_probing: bool) -> Result<Value> {
    let (list, is_map) = (this.native::<List>(), this.class().is_a(vm.builtin_class("DOMNamedNodeMap")));
    let Part::Element(key) = part else { return Ok(Value::NULL) };
    let found = match key.as_str() {
        _ if key.is_undef() => {
            return Err(Throw::error(bytes!["Cannot access ", this.class().display_name(), " without offset"]));
        }
        Some(name) if ops::parse_numeric(name).whole().is_none() => {
            if is_map {
                list.named(vm, name, None)?
            } else {
                None
            }
        }
        _ if is_map && !is_probing => list.at(vm, require_index(ops::to_int(vm, key)?).map_err(Throw::value_error)?)?,
        _ => list.at(vm, ops::to_int(vm, key)?)?,
    };
    Ok(found.map_or(Value::NULL, Value::from))
}

fn refuse_change(this: &Object) -> Result<()> {
    Err(Throw::error(bytes!["Cannot use object of type ", this.class().display_name(), " as array"]))
}

const HANDLERS: Handlers = Handlers {
    is_cloneable: false,
    debug_info: Some(debug_info),
    overloads: Some(&Overloads {
        has_properties: false,
        read: |vm, this, part, _| element_of(vm, this, part, false),
        probe: |vm, this, part, _: Probe| element_of(vm, this, part, true),
        write: |_, this, _, _| refuse_change(this),
        unset: |_, this, _| refuse_change(this),
    }),
    ..Handlers::NONE
};

const LENGTH: &[Virtual] =
    &[Virtual { declaration: "int $length", read: |_, this| Ok(this.native::<List>().len().into()), write: None }];

#[class(implements = "IteratorAggregate, Countable", handlers = HANDLERS, virtuals = LENGTH, tentative, stays_inside)]
impl DOMNodeList for List {
    fn count(&self) -> usize {
        self.len()
    }

    #[method(firm, returns = "Iterator")]
    fn get_iterator(vm: &Vm, this: &Object) -> Object {
        iterator_of(vm, this)
    }

    #[method(returns = "")]
    fn item(&self, vm: &Vm, index: i64) -> Result<Option<Object>> {
        self.at(vm, index)
    }
}

#[class(implements = "IteratorAggregate, Countable", handlers = HANDLERS, virtuals = LENGTH, tentative, stays_inside)]
impl DOMNamedNodeMap for List {
    #[method(returns = "?DOMNode")]
    fn get_named_item(&self, vm: &Vm, qualified_name: &[u8]) -> Result<Option<Object>> {
        self.named(vm, qualified_name, None)
    }

    #[method(returns = "?DOMNode")]
    fn get_named_item_n_s(&self, vm: &Vm, namespace: Option<&[u8]>, local_name: &[u8]) -> Result<Option<Object>> {
        self.named(vm, local_name, Some(namespace))
    }

    #[method(returns = "?DOMNode")]
    fn item(&self, call: &Call, index: i64) -> Result<Option<Object>> {
        self.at(call.vm, require_index(index).map_err(|complaint| call.value_error(1, complaint))?)
    }

    alias!(DOMNodeList: count);

    #[method(firm)]
    alias!(DOMNodeList: get_iterator);
}
