//! Texts, comments, CDATA sections and processing instructions.

use super::arranging::{self, Place, element_from};
use super::naming::require_name;
use super::wrapping::{attach, node_of, wrap, wrap_any};
use super::{Checked, Refusal, checked, text_of};
use crate::native::{Document, Node};
use crate::prelude::*;

fn data_of(node: &Node) -> Str {
    node.content().unwrap_or_default()
}

/// Where each character starts.
fn starts_in(text: &[u8]) -> impl Iterator<Item = usize> {
    (0..text.len()).filter(|&at| text[at] & 0xc0 != 0x80)
}

/// The text before, in and after `count` characters from `offset`.
fn cut(text: &[u8], offset: i64, count: i64) -> Checked<[&[u8]; 3]> {
    let [offset, count] =
        [offset, count].map(|number| usize::try_from(number).ok().filter(|&own| own <= i32::MAX as usize));
    let (offset, count) = offset.zip(count).ok_or(Refusal::IndexSize)?;
    let (before, rest) = text.split_at(starts_in(text).chain([text.len()]).nth(offset).ok_or(Refusal::IndexSize)?);
    let (inside, after) = rest.split_at(starts_in(rest).nth(count).unwrap_or(rest.len()));
    Ok([before, inside, after])
}

fn replace(vm: &Vm, node: &Node, offset: i64, count: i64, data: &[u8]) -> Result<bool> {
    let text = data_of(node);
    let outcome = cut(&text, offset, count).map(|[before, _, after]| node.set_text(&bytes![before, data, after]));
    Ok(checked(vm, node, outcome)?.is_some())
}

const PROPERTIES: &[Virtual] = node_properties! {
    "string $data": |_, node| data_of(node), |_, node, value| node.set_text(text_of(value));
    "int $length": |_, node| starts_in(&data_of(node)).count();
    "?DOMElement $previousElementSibling": |vm, node| wrap_any(vm, element_from(node.previous(), Node::previous));
    "?DOMElement $nextElementSibling": |vm, node| wrap_any(vm, element_from(node.next(), Node::next));
};

#[class(extends = "DOMNode", implements = "DOMChildNode", of = node_of, virtuals = PROPERTIES, tentative, stays_inside)]
impl DOMCharacterData for Node {
    #[method(returns = "true")]
    fn append_data(&self, data: &[u8]) -> bool {
        self.append_text(data);
        true
    }

    #[method(returns = "")]
    fn substring_data(&self, vm: &Vm, offset: i64, count: i64) -> Result<OrFalse<Str>> {
        checked(vm, self, cut(&data_of(self), offset, count).map(|[_, inside, _]| Str::new(inside))).map(OrFalse)
    }

    fn insert_data(&self, vm: &Vm, offset: i64, data: &[u8]) -> Result<bool> {
        replace(vm, self, offset, 0, data)
    }

    fn delete_data(&self, vm: &Vm, offset: i64, count: i64) -> Result<bool> {
        replace(vm, self, offset, count, b"")
    }

    fn replace_data(&self, vm: &Vm, offset: i64, count: i64, data: &[u8]) -> Result<bool> {
        replace(vm, self, offset, count, data)
    }

    #[method(firm)]
    fn replace_with(&self, call: &Call, #[declared("")] nodes: &[Value]) -> Result<()> {
        arranging::place(call, self, Place::Instead, nodes)
    }

    #[method(firm)]
    fn remove(&self, vm: &Vm) -> Result<()> {
        arranging::remove(vm, self)
    }

    #[method(firm)]
    fn before(&self, call: &Call, #[declared("")] nodes: &[Value]) -> Result<()> {
        arranging::place(call, self, Place::Before, nodes)
    }

    #[method(firm)]
    fn after(&self, call: &Call, #[declared("")] nodes: &[Value]) -> Result<()> {
        arranging::place(call, self, Place::After, nodes)
    }
}

fn whole_text(node: &Node) -> Vec<u8> {
    let run = |start: &Node, step: fn(&Node) -> Option<Node>| {
        std::iter::successors(Some(start.clone()), step).take_while(|own| own.kind().is_text())
    };
    let first = run(node, Node::previous).last();
    first.iter().flat_map(|first| run(first, Node::next)).flat_map(|own| data_of(&own).to_vec()).collect()
}

const TEXT_PROPERTIES: &[Virtual] = node_properties! {
    "string $wholeText": |_, node| whole_text(node);
};

#[class(extends = "DOMCharacterData", of = node_of, virtuals = TEXT_PROPERTIES, tentative, stays_inside)]
impl DOMText for Node {
    fn __construct(this: &Object, #[default(b"")] data: &[u8]) {
        attach(this, &Document::stand_in().new_text(data));
    }

    fn is_whitespace_in_element_content(&self) -> bool {
        data_of(self).iter().all(|byte| b" \t\r\n".contains(byte))
    }

    alias!(Self: is_element_content_whitespace = is_whitespace_in_element_content);

    #[method(returns = "")]
    fn split_text(&self, call: &Call, offset: i64) -> Result<OrFalse<Object>> {
        call.require(offset >= 0, 1, NOT_NEGATIVE)?;
        let text = data_of(self);
        let Ok([before, _, after]) = cut(&text, offset, 0) else { return Ok(OrFalse(None)) };
        let rest = self.document().new_text(after);
        self.set_text(before);
        self.parent().inspect(|parent| _ = parent.insert(&rest, self.next().as_ref()));
        wrap(call.vm, &rest).map(|rest| OrFalse(Some(rest)))
    }
}

#[class(extends = "DOMCharacterData", stays_inside)]
impl DOMComment {
    fn __construct(this: &Object, #[optional("\"\"")] data: Option<&[u8]>) {
        attach(this, &Document::stand_in().new_comment(data));
    }
}

#[class(extends = "DOMText", stays_inside)]
impl DOMCdataSection {
    fn __construct(this: &Object, data: &[u8]) {
        attach(this, &Document::stand_in().new_cdata(data));
    }
}

const INSTRUCTION_PROPERTIES: &[Virtual] = node_properties! {
    "string $target": |_, node| node.name();
    "string $data": |_, node| data_of(node), |_, node, value| node.set_text(text_of(value));
};

#[class(extends = "DOMNode", virtuals = INSTRUCTION_PROPERTIES, stays_inside)]
impl DOMProcessingInstruction {
    fn __construct(vm: &Vm, this: &Object, name: &[u8], #[optional("\"\"")] value: Option<&[u8]>) -> Result<()> {
        require_name(name).map_err(|refusal| refusal.thrown(vm))?;
        attach(this, &Document::stand_in().new_instruction(name, value));
        Ok(())
    }
}
