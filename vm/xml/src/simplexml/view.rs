//! What a `SimpleXMLElement` stands for: one node, or some of its children or attributes.

use std::cell::RefCell;
use std::iter::successors;

use crate::native::{Kind, Namespace, Node};
use crate::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Scope {
    /// As a list, it has its child elements.
    Itself,
    Named(Str),
    Children,
    /// Perhaps only those of one name.
    Attributes(Option<Str>),
}

/// Without a word, it admits the nodes that have no prefix.
#[derive(Clone, Default)]
pub struct Filter {
    word: Option<Str>,
    is_prefix: bool,
}

impl Filter {
    pub fn new(word: Option<&[u8]>, is_prefix: bool) -> Self {
        Self { word: word.filter(|word| !word.is_empty()).map(Str::new), is_prefix }
    }

    #[inline]
    pub fn admits(&self, node: &Node) -> bool {
        match &self.word {
            Some(uri) if !self.is_prefix => node.is_in(Some(uri)),
            prefix => node.has_prefix(prefix.as_deref()),
        }
    }
}

#[derive(Clone)]
pub struct Selection {
    pub node: Node,
    pub scope: Scope,
    pub filter: Filter,
}

#[derive(Default)]
pub struct State {
    pub selection: RefCell<Option<Selection>>,
    /// The object at which an iteration stands.
    pub cursor: Held,
    pub prefixes: RefCell<Vec<Namespace>>,
}

impl Native for State {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.cursor.trace(visit);
    }
}

impl Selection {
    pub fn peek(this: &Object) -> Option<Self> {
        this.native::<State>().selection.borrow().clone()
    }

    pub fn of(this: &Object) -> Result<Self> {
        Self::peek(this).ok_or_else(|| Throw::error("SimpleXMLElement is not properly initialized"))
    }

    pub fn itself(node: Node, filter: Filter) -> Self {
        Self { node, scope: Scope::Itself, filter }
    }

    pub fn into_object(self, vm: &Vm, class: &'static Class) -> Result<Object> {
        vm.instantiate(class).inspect(|object| drop(object.native::<State>().selection.replace(Some(self))))
    }

    /// An object like `this` for another node, with the same filter.
    pub fn object_for(&self, vm: &Vm, this: &Object, node: Node) -> Result<Object> {
        Self::itself(node, self.filter.clone()).into_object(vm, this.class())
    }

    pub fn is_of_attributes(&self) -> bool {
        matches!(self.scope, Scope::Attributes(_))
    }

    /// The members of the list from this node on.
    pub fn members_from(&self, start: Option<Node>) -> impl Iterator<Item = Node> {
        successors(start, Node::next).filter(|node| match &self.scope {
            Scope::Named(name) => node.is_element() && node.has_name(name) && self.filter.admits(node),
            Scope::Attributes(name) => name.as_ref().is_none_or(|name| node.has_name(name)) && self.filter.admits(node),
            Scope::Itself | Scope::Children => node.is_element() && self.filter.admits(node),
        })
    }

    pub fn members(&self) -> impl Iterator<Item = Node> {
        self.members_from(if self.is_of_attributes() { self.node.first_attribute() } else { self.node.first_child() })
    }

    /// The node that it is used as, where one is needed.
    pub fn first(&self) -> Option<Node> {
        if self.scope == Scope::Itself { Some(self.node.clone()) } else { self.members().next() }
    }

    pub fn text(&self) -> Str {
        match self.first() {
            Some(node) if node.kind().is_leaf() => node.content().unwrap_or_default(),
            node => node.map(|node| node.own_text()).unwrap_or_default(),
        }
    }

    pub fn is_truthy(&self) -> bool {
        let shows = |child: Node| {
            self.shown_child(&child).is_some()
                || child.previous().or(child.next()).is_none() && child.kind() == Kind::Text
        };
        match self.scope {
            Scope::Itself => {
                self.node.kind() == Kind::Attribute
                    || self.node.attributes().any(|own| self.filter.admits(&own))
                    || self.node.children().any(shows)
            }
            _ => self.first().is_some() || self.shown_attributes(true).is_some(),
        }
    }

    /// The name that a child is listed under, which is empty for the text that is all of an element.
    fn shown_child(&self, child: &Node) -> Option<Str> {
        match child.kind() {
            Kind::Text => (child.previous().is_none() && child.next().is_none() && !is_blank(child)).then(Str::empty),
            Kind::Element if !self.filter.admits(child) => None,
            _ => Some(child.name()).filter(|name| !name.is_empty()),
        }
    }

    fn shown_attributes(&self, is_for_debugging: bool) -> Option<Array> {
        let (owner, name) = match &self.scope {
            Scope::Children if !is_for_debugging => return None,
            Scope::Named(_) => (self.first()?, None),
            Scope::Attributes(name) => (self.node.clone(), name.as_ref()),
            Scope::Itself | Scope::Children => (self.node.clone(), None),
        };
        let shown =
            owner.attributes().filter(|own| name.is_none_or(|name| own.has_name(name)) && self.filter.admits(own));
        Some(shown.map(|own| (Key::from(own.name()), Value::from(own.own_text()))).collect())
            .filter(|all: &Array| !all.is_empty())
    }

    /// What `(array)` gives.
    pub fn properties(&self, vm: &Vm, this: &Object, is_for_debugging: bool) -> Result<Array> {
        let mut properties =
            Array::from_iter(self.shown_attributes(is_for_debugging).map(|all| ("@attributes".into(), all.into())));
        let Some(first) = self.first().filter(|_| !self.is_of_attributes()) else { return Ok(properties) };
        let value_of = |node: Node| match node.first_child() {
            Some(text) if text.kind() == Kind::Text && !is_blank(&text) => Ok(Value::from(node.own_text())),
            _ => self.object_for(vm, this, node).map(Value::from),
        };
        let has_one_leaf =
            first.first_child().is_some_and(|only| only.next().is_none() && only.first_child().is_none());
        if first.kind() == Kind::Attribute {
            properties.push(first.own_text());
        } else if matches!(self.scope, Scope::Named(_)) && has_one_leaf && first.next().is_some() {
            self.members().try_for_each(|member| value_of(member).map(|value| properties.push(value)))?;
        } else {
            let start = if self.scope == Scope::Children { Some(first) } else { first.first_child() };
            for child in successors(start, Node::next) {
                match self.shown_child(&child) {
                    Some(name) if name.is_empty() => properties.push(child.content().unwrap_or_default()),
                    Some(name) => add_to(&mut properties, name.into(), value_of(child)?),
                    None => {}
                }
            }
        }
        Ok(properties)
    }
}

fn is_blank(text: &Node) -> bool {
    text.content().is_none_or(|text| text.iter().all(|byte| b" \t\r\n".contains(byte)))
}

/// Several of one name become a list.
fn add_to(properties: &mut Array, name: Key, value: Value) {
    if !properties.contains(&name) {
        return properties.insert(&name, value);
    }
    let cell = properties.cell(&name);
    let mut list = std::mem::take(cell).into_array().unwrap_or_else(|first| Array::from_iter([first]));
    list.push(value);
    *cell = list.into();
}
