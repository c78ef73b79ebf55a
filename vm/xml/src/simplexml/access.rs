//! A property of a `SimpleXMLElement` is its children of that name. A key is an attribute's name, or an index in its list.

use minivm_runtime::builtin::{Overloads, Part, Probe};

use super::view::{Scope, Selection};
use crate::libxml::caller;
use crate::native::{Kind, Node};
use crate::prelude::*;

enum Wanted {
    Child(Str),
    Attribute(Str),
    Index(i64),
    /// `[]`
    Next,
}

impl Wanted {
    fn of(vm: &Vm, selection: &Selection, part: Part) -> Result<Self> {
        Ok(match part {
            Part::Property(name) if selection.is_of_attributes() => Self::Attribute(name.clone()),
            Part::Property(name) => Self::Child(name.clone()),
            Part::Element(key) if let Some(index) = key.as_int() => Self::Index(index),
            Part::Element(key) if !key.is_undef() => Self::Attribute(ops::to_string(vm, key)?),
            Part::Element(_) if selection.is_of_attributes() => {
                return Err(Throw::error("Cannot append to an attribute list"));
            }
            Part::Element(_)
                if selection.first().and_then(|own| own.parent()).is_some_and(|own| own.kind().is_document()) =>
            {
                return Err(Throw::value_error("Cannot append to an attribute list"));
            }
            Part::Element(_) => Self::Next,
        })
    }
}

impl Selection {
    /// The element whose children and attributes are named.
    fn holder(&self) -> Option<Node> {
        if let Scope::Named(_) = self.scope { self.first() } else { Some(self.node.clone()) }
    }

    fn matches<'a>(&'a self, wanted: &'a Wanted) -> impl Iterator<Item = Node> + 'a {
        let (start, name, limit) = match wanted {
            Wanted::Child(name) => (self.holder().and_then(|own| own.first_child()), Some(name), usize::MAX),
            Wanted::Attribute(name) if self.is_of_attributes() => {
                (self.members().find(|own| own.has_name(name)), None, 1)
            }
            Wanted::Attribute(_) if self.scope == Scope::Children => (None, None, 0),
            Wanted::Attribute(name) => (self.holder().and_then(|own| own.first_attribute()), Some(name), 1),
            Wanted::Index(0) | Wanted::Next if self.scope == Scope::Itself => (Some(self.node.clone()), None, 1),
            Wanted::Index(index) if self.scope != Scope::Itself => {
                (usize::try_from(*index).ok().and_then(|index| self.members().nth(index)), None, 1)
            }
            Wanted::Index(_) | Wanted::Next => (None, None, 0),
        };
        let is_it = move |node: &Node| {
            name.is_none_or(|name| {
                node.has_name(name)
                    && matches!(node.kind(), Kind::Element | Kind::Attribute)
                    && self.filter.admits(node)
            })
        };
        std::iter::successors(start, Node::next).filter(is_it).take(limit)
    }

    fn warn_of_gap(&self, vm: &Vm, like: &Node, index: i64) -> Result<()> {
        let count = if self.scope == Scope::Itself { 0 } else { self.members().count() as i64 };
        if index <= count {
            return Ok(());
        }
        caller(vm).warn(bytes![
            "Cannot add element ",
            like.name(),
            format!(" number {index} when only {count} such elements exist")
        ])
    }

    /// Makes what a write has not found, if it can.
    fn create(&self, vm: &Vm, wanted: &Wanted) -> Result<Option<Node>> {
        match (wanted, &self.scope) {
            (Wanted::Child(name), _) => Ok(self.holder().and_then(|parent| add_child(&parent, name, &parent))),
            (Wanted::Attribute(name), scope) => {
                let named =
                    || if let Scope::Named(own) = scope { add_child(&self.node, own, &self.node) } else { None };
                let holder = self.holder().or_else(named).filter(Node::is_element);
                Ok(holder.map(|holder| holder.set_attribute(name, None, b"")))
            }
            (Wanted::Index(index), Scope::Attributes(_)) => {
                let count = self.members().count();
                caller(vm)
                    .warn(format!("Cannot change attribute number {index} when only {count} attributes exist"))
                    .map(|()| None)
            }
            (Wanted::Index(_) | Wanted::Next, scope) => {
                let Some(like) = self.first() else { return Ok(None) };
                if let Wanted::Index(index) = *wanted {
                    self.warn_of_gap(vm, &like, index)?;
                }
                if *scope == Scope::Itself {
                    return Ok(Some(like));
                }
                Ok(like.parent().and_then(|parent| add_child(&parent, &like.name(), &like)))
            }
        }
    }
}

/// It is in the namespace of `like`.
pub fn add_child(parent: &Node, name: &[u8], like: &Node) -> Option<Node> {
    let child = Some(parent.document().new_element(name, None)).filter(|child| parent.append(child))?;
    child.set_namespace(like.namespace().as_ref());
    Some(child)
}

fn read(vm: &Vm, this: &Object, part: Part, is_for_writing: bool) -> Result<Value> {
    let selection = Selection::of(this)?;
    let wanted = Wanted::of(vm, &selection, part)?;
    let node = match &wanted {
        Wanted::Child(name) if !is_for_writing || selection.matches(&wanted).next().is_some() => {
            let Some(node) = selection.holder() else { return Ok(Value::NULL) };
            let list = Selection { node, scope: Scope::Named(name.clone()), filter: selection.filter };
            return list.into_object(vm, this.class()).map(Value::from);
        }
        _ if let Some(node) = selection.matches(&wanted).next() => Some(node),
        Wanted::Index(_) if selection.scope == Scope::Itself => selection.create(vm, &wanted)?,
        Wanted::Attribute(_) if matches!(part, Part::Element(_)) => None,
        Wanted::Index(_) if selection.is_of_attributes() => None,
        _ => is_for_writing.then(|| selection.create(vm, &wanted)).transpose()?.flatten(),
    };
    node.map_or(Ok(Value::NULL), |node| selection.object_for(vm, this, node).map(Value::from))
}

fn write(vm: &Vm, this: &Object, part: Part, value: &Value) -> Result<()> {
    let selection = Selection::of(this)?;
    let wanted = Wanted::of(vm, &selection, part)?;
    let (one, many) =
        if let Wanted::Attribute(_) = wanted { ("attribute", "attributes") } else { ("element", "properties") };
    if matches!(&wanted, Wanted::Child(name) | Wanted::Attribute(name) if name.is_empty()) {
        return Err(Throw::value_error(format!("Cannot create {one} with an empty name")));
    }
    let is_simple = match value.view() {
        View::Object(object) => object.class().is_a(vm.builtin_class("SimpleXMLElement")),
        other => !matches!(other, View::Array(_) | View::Resource(_)),
    };
    if !is_simple {
        let given = ops::type_name(value);
        return Err(Throw::type_error(format!("It's not possible to assign a complex type to {many}, {given} given")));
    }
    let text = value.as_object().map_or_else(|| ops::to_string(vm, value), |other| Ok(Selection::of(other)?.text()))?;
    if matches!(wanted, Wanted::Index(_) | Wanted::Next) && selection.node.kind() == Kind::Attribute {
        return Err(Throw::error("Cannot create duplicate attribute"));
    }
    let mut matches = selection.matches(&wanted);
    match (matches.next(), matches.next()) {
        (Some(_), Some(_)) => {
            return caller(vm).warn("Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
        }
        (Some(node), _) if text.is_empty() && node.is_element() => node.remove_children(),
        (Some(node), _) => node.set_text(&text),
        (None, _) => drop(selection.create(vm, &wanted)?.inspect(|node| node.set_text(&text))),
    }
    Ok(())
}

fn probe(vm: &Vm, this: &Object, part: Part, probe: Probe) -> Result<Value> {
    let selection = Selection::of(this)?;
    let Some(node) = selection.matches(&Wanted::of(vm, &selection, part)?).next() else { return Ok(Value::NULL) };
    let is_empty = |child: Node| {
        child.kind() == Kind::Text
            && child.next().is_none()
            && child.content().is_none_or(|text| matches!(*text, [] | [b'0']))
    };
    match probe {
        Probe::Presence => Ok(Value::TRUE),
        Probe::Truth => Ok((!node.first_child().is_none_or(is_empty)).into()),
        Probe::Value => read(vm, this, part, false),
    }
}

fn unset(vm: &Vm, this: &Object, part: Part) -> Result<()> {
    let selection = Selection::of(this)?;
    Vec::from_iter(selection.matches(&Wanted::of(vm, &selection, part)?)).iter().for_each(Node::detach);
    Ok(())
}

pub const OVERLOADS: Overloads = Overloads { has_properties: true, read, write, probe, unset };
