//! `DOMElement` and `DOMDocumentFragment`.

use super::arranging::{self, Place, element_from};
use super::attributes::{self, Found};
use super::character_data::DOMCharacterData;
use super::lists::{self, Source};
use super::naming::{self, require_name};
use super::wrapping::{attach, node_of, wrap, wrap_any};
use super::{Checked, Refusal, checked, not_empty, outcome_of, require, text_of};
use crate::libxml::{Style, report};
use crate::native::{Document, Node, split_name};
use crate::prelude::*;

pub(super) const CHILD_ELEMENTS: [Virtual; 3] = *node_properties! {
    "?DOMElement $firstElementChild": |vm, node| wrap_any(vm, element_from(node.first_child(), Node::next));
    "?DOMElement $lastElementChild": |vm, node| wrap_any(vm, element_from(node.last_child(), Node::previous));
    "int $childElementCount": |_, node| node.children().filter(Node::is_element).count();
};

const OWN: [Virtual; 6] = *node_properties! {
    "string $tagName": |_, node| node.qualified_name();
    "string $className": |_, node| node.attribute_value(b"class", None).unwrap_or_default(),
        |_, node, value| node.set_attribute(b"class", None, text_of(value));
    "string $id": |_, node| node.attribute_value(b"id", None).unwrap_or_default(),
        |_, node, value| node.set_attribute(b"id", None, text_of(value)).set_is_id(true);
    "mixed $schemaTypeInfo": |_, _| ();
    "?DOMElement $previousElementSibling": |vm, node| wrap_any(vm, element_from(node.previous(), Node::previous));
    "?DOMElement $nextElementSibling": |vm, node| wrap_any(vm, element_from(node.next(), Node::next));
};

const PROPERTIES: &[Virtual] =
    &[OWN[0], OWN[1], OWN[2], OWN[3], CHILD_ELEMENTS[0], CHILD_ELEMENTS[1], CHILD_ELEMENTS[2], OWN[4], OWN[5]];

fn new_element(name: &[u8], value: Option<&[u8]>, uri: &[u8]) -> Checked<Node> {
    require_name(name)?;
    if uri.is_empty() {
        require(split_name(name).0.is_none(), Refusal::Namespace)?;
        return Ok(Document::stand_in().new_element(name, value));
    }
    let (prefix, local) = naming::parts_of(name, Some(uri))?;
    let element = Document::stand_in().new_element(local, value);
    naming::enter(&element, prefix, uri).map(|()| element)
}

fn mark_id(vm: &Vm, element: &Node, attribute: Option<Node>, is_id: bool) -> Result<()> {
    checked(vm, element, attribute.map(|attribute| attribute.set_is_id(is_id)).ok_or(Refusal::NotFound)).map(drop)
}

fn replaced_by(vm: &Vm, element: &Node, attribute: &Object, minds_namespace: bool) -> Result<Value> {
    let Some(old) = checked(vm, element, attributes::set_node(element, &node_of(attribute)?, minds_namespace))? else {
        return Ok(Value::FALSE);
    };
    Ok(wrap_any(vm, old)?.map_or(Value::NULL, Value::from))
}

#[class(
    extends = "DOMNode",
    implements = "DOMParentNode, DOMChildNode",
    of = node_of,
    virtuals = PROPERTIES,
    tentative,
    stays_inside
)]
impl DOMElement for Node {
    fn __construct(
        vm: &Vm,
        this: &Object,
        qualified_name: &[u8],
        #[default(None)] value: Option<&[u8]>,
        #[default(b"")] namespace: &[u8],
    ) -> Result<()> {
        attach(this, &new_element(qualified_name, value, namespace).map_err(|refusal| refusal.thrown(vm))?);
        report(vm, Style::Printed, 0)
    }

    fn get_attribute(&self, qualified_name: &[u8]) -> Str {
        attributes::find(self, qualified_name).map(Found::value).unwrap_or_default()
    }

    #[method(firm)]
    fn get_attribute_names(&self) -> Array {
        let declarations = self.declarations().into_iter().map(|own| Str::new(&naming::name_of_declaration(&own)));
        declarations.chain(self.attributes().map(|own| own.qualified_name())).map(Value::from).collect()
    }

    fn get_attribute_n_s(&self, namespace: Option<&[u8]>, local_name: &[u8]) -> Str {
        attributes::find_in(self, namespace, local_name).map(Found::value).unwrap_or_default()
    }

    #[method(returns = "")]
    fn get_attribute_node(&self, vm: &Vm, qualified_name: &[u8]) -> Result<OrFalse<Object>> {
        attributes::find(self, qualified_name).map_or(Ok(None), |found| found.object(vm, self)).map(OrFalse)
    }

    #[method(returns = "")]
    fn get_attribute_node_n_s(&self, vm: &Vm, namespace: Option<&[u8]>, local_name: &[u8]) -> Result<Option<Object>> {
        attributes::find_in(self, namespace, local_name).map_or(Ok(None), |found| found.object(vm, self))
    }

    #[method(returns = "DOMNodeList")]
    fn get_elements_by_tag_name(&self, vm: &Vm, qualified_name: &[u8]) -> Result<Object> {
        lists::node_list(vm, self, Source::elements(qualified_name, None))
    }

    #[method(returns = "DOMNodeList")]
    fn get_elements_by_tag_name_n_s(&self, vm: &Vm, namespace: Option<&[u8]>, local_name: &[u8]) -> Result<Object> {
        lists::node_list(vm, self, Source::elements(local_name, Some(namespace.unwrap_or_default())))
    }

    fn has_attribute(&self, qualified_name: &[u8]) -> bool {
        attributes::find(self, qualified_name).is_some()
    }

    fn has_attribute_n_s(&self, namespace: Option<&[u8]>, local_name: &[u8]) -> bool {
        attributes::find_in(self, namespace, local_name).is_some()
    }

    fn remove_attribute(&self, qualified_name: &[u8]) -> bool {
        attributes::remove(self, attributes::find(self, qualified_name))
    }

    fn remove_attribute_n_s(&self, namespace: Option<&[u8]>, local_name: &[u8]) {
        let attribute = self.attribute(local_name, namespace);
        match self.declarations().iter().find(|own| own.prefix.as_deref() == not_empty(local_name)) {
            Some(own) if Some(own.uri.as_bytes()) == namespace => attributes::drop_declaration(self, own),
            Some(_) => return,
            None => {}
        }
        attributes::remove(self, attribute.map(Found::Attribute));
    }

    #[method(returns = "")]
    fn remove_attribute_node(&self, vm: &Vm, #[instance_of("DOMAttr")] attr: &Object) -> Result<OrFalse<Object>> {
        let attribute = Some(node_of(attr)?).filter(|own| own.parent().as_ref() == Some(self));
        outcome_of(vm, self, attribute.inspect(Node::detach).ok_or(Refusal::NotFound))
    }

    #[method(returns = "")]
    fn set_attribute(&self, call: &Call, qualified_name: &[u8], value: &[u8]) -> Result<Value> {
        call.require(!qualified_name.is_empty(), 1, NOT_EMPTY)?;
        require_name(qualified_name).map_err(|refusal| refusal.thrown(call.vm))?;
        if qualified_name.starts_with(b"xmlns")
            && attributes::find(self, qualified_name).is_some_and(|own| matches!(own, Found::Declaration(_)))
        {
            return Ok(Value::FALSE);
        }
        Ok(wrap_any(call.vm, attributes::set(self, qualified_name, value))?.map_or(Value::TRUE, Value::from))
    }

    fn set_attribute_n_s(
        &self,
        call: &Call,
        namespace: Option<&[u8]>,
        qualified_name: &[u8],
        value: &[u8],
    ) -> Result<()> {
        call.require(!qualified_name.is_empty(), 2, NOT_EMPTY)?;
        checked(call.vm, self, attributes::set_in(self, namespace, qualified_name, value)).map(drop)
    }

    #[method(returns = "")]
    fn set_attribute_node(&self, vm: &Vm, #[instance_of("DOMAttr")] attr: &Object) -> Result<Value> {
        replaced_by(vm, self, attr, false)
    }

    #[method(returns = "")]
    fn set_attribute_node_n_s(&self, vm: &Vm, #[instance_of("DOMAttr")] attr: &Object) -> Result<Value> {
        replaced_by(vm, self, attr, true)
    }

    fn set_id_attribute(&self, vm: &Vm, qualified_name: &[u8], is_id: bool) -> Result<()> {
        mark_id(vm, self, self.attribute(qualified_name, None), is_id)
    }

    fn set_id_attribute_n_s(&self, vm: &Vm, namespace: &[u8], qualified_name: &[u8], is_id: bool) -> Result<()> {
        mark_id(vm, self, self.attribute(qualified_name, Some(namespace)), is_id)
    }

    fn set_id_attribute_node(&self, vm: &Vm, #[instance_of("DOMAttr")] attr: &Object, is_id: bool) -> Result<()> {
        mark_id(vm, self, Some(node_of(attr)?).filter(|own| own.parent().as_ref() == Some(self)), is_id)
    }

    #[method(firm)]
    fn toggle_attribute(&self, vm: &Vm, qualified_name: &[u8], #[default(None)] force: Option<bool>) -> Result<bool> {
        require_name(qualified_name).map_err(|refusal| refusal.thrown(vm))?;
        let found = attributes::find(self, qualified_name);
        let is_wanted = force.unwrap_or(found.is_none());
        match (found, is_wanted, split_name(qualified_name)) {
            (None, true, (Some(b"xmlns"), prefix)) => {
                _ = self.declare(&crate::native::Namespace::new(Some(prefix), b""))
            }
            (None, true, _) => _ = attributes::set(self, qualified_name, b""),
            (found, false, _) => _ = attributes::remove(self, found),
            (Some(_), true, _) => {}
        }
        Ok(is_wanted)
    }

    #[method(firm)]
    alias!(DOMCharacterData: remove, before, after, replace_with);

    #[method(firm)]
    fn append(&self, call: &Call, #[declared("")] nodes: &[Value]) -> Result<()> {
        arranging::place(call, self, Place::Last, nodes)
    }

    #[method(firm)]
    fn prepend(&self, call: &Call, #[declared("")] nodes: &[Value]) -> Result<()> {
        arranging::place(call, self, Place::First, nodes)
    }

    #[method(firm)]
    fn replace_children(&self, call: &Call, #[declared("")] nodes: &[Value]) -> Result<()> {
        arranging::place(call, self, Place::Children, nodes)
    }

    #[method(firm, returns = "?DOMElement")]
    fn insert_adjacent_element(
        &self,
        vm: &Vm,
        r#where: &[u8],
        #[instance_of("DOMElement")] element: &Object,
    ) -> Result<Option<Object>> {
        let element = node_of(element)?;
        arranging::insert_adjacent(vm, self, r#where, &element)?.then(|| wrap(vm, &element)).transpose()
    }

    #[method(firm)]
    fn insert_adjacent_text(&self, vm: &Vm, r#where: &[u8], data: &[u8]) -> Result<()> {
        arranging::insert_adjacent(vm, self, r#where, &self.document().new_text(data)).map(drop)
    }
}

#[class(extends = "DOMNode", implements = "DOMParentNode", of = node_of, virtuals = &CHILD_ELEMENTS, tentative, stays_inside)]
impl DOMDocumentFragment for Node {
    fn __construct(this: &Object) {
        attach(this, &Document::stand_in().new_fragment());
    }

    fn append_x_m_l(&self, vm: &Vm, data: &[u8]) -> Result<bool> {
        if checked(vm, self, require(!arranging::is_read_only(self), Refusal::ReadOnly))?.is_none() {
            return Ok(false);
        }
        let nodes = self.document().parse_nodes(data);
        nodes.iter().flatten().for_each(|node| _ = Node::append(self, node));
        report(vm, Style::Printed, 0).map(|()| nodes.is_some())
    }

    #[method(firm)]
    alias!(DOMElement: append, prepend, replace_children);
}
