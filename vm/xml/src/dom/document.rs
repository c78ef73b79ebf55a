//! `DOMDocument`.

use minivm_stdlib::support::require_path;

use super::element::{CHILD_ELEMENTS, DOMElement};
use super::lists::{self, Source};
use super::naming::{self, XMLNS, require_name};
use super::wrapping::{attach, held_node, node_of, wrap, wrap_any};
use super::{Checked, Refusal, arranging, files, node, not_empty, outcome_of, require, text_of};
use crate::libxml::{LIBXML_SCHEMA_CREATE, Style, options_of, report};
use crate::native::validating::Language;
use crate::native::{Document, Header, Kind, Markup, Namespace, Node, Origin, is_encoding};
use crate::prelude::*;

fn document_of(this: &Object) -> Result<Document> {
    node_of(this).map(|node| node.document())
}

/// `actualEncoding` or `config`.
pub(super) fn outdated_property(this: &Object, name: &str) -> Value {
    let encoding =
        held_node(this).filter(|_| name != "config").and_then(|node| node.document().header(Header::Encoding));
    encoding.map_or(Value::NULL, Value::from)
}

fn outdated(vm: &Vm, name: &str) -> Result<()> {
    vm.deprecated(format!("Property DOMDocument::${name} is deprecated"))
}

fn set_encoding(node: &Node, name: &Value) -> Result<()> {
    let name = name.as_str().filter(|name| !name.is_empty() && is_encoding(name));
    node.document().set_header(Header::Encoding, name.ok_or_else(|| Throw::value_error("Invalid document encoding"))?);
    Ok(())
}

const OWN: [Virtual; 12] = *node_properties! {
    "?DOMDocumentType $doctype": |vm, node| wrap_any(vm, node.document().dtd());
    "DOMImplementation $implementation": |vm, _| vm.instantiate(vm.builtin_class("DOMImplementation"));
    "?DOMElement $documentElement": |vm, node| wrap_any(vm, node.document().root());
    "?string $actualEncoding": |vm, node| outdated(vm, "actualEncoding").map(|()| node.document().header(Header::Encoding));
    "?string $encoding": |_, node| node.document().header(Header::Encoding), |_, node, name| set_encoding(node, name)?;
    "?string $xmlEncoding": |_, node| node.document().header(Header::Encoding);
    "bool $standalone": |_, node| node.document().is_standalone(),
        |_, node, value| node.document().set_standalone(ops::is_truthy(value));
    "bool $xmlStandalone": |_, node| node.document().is_standalone(),
        |_, node, value| node.document().set_standalone(ops::is_truthy(value));
    "?string $version": |_, node| node.document().header(Header::Version),
        |_, node, value| node.document().set_header(Header::Version, text_of(value));
    "?string $xmlVersion": |_, node| node.document().header(Header::Version),
        |_, node, value| node.document().set_header(Header::Version, text_of(value));
    "?string $documentURI": |_, node| node.document().header(Header::Url),
        |_, node, value| node.document().set_header(Header::Url, text_of(value));
    "mixed $config": |vm, _| outdated(vm, "config");
};

/// A preference, which is read as `$at_first` until it is set. It can be read before there is a document.
macro_rules! preference {
    ($name:literal, $field:ident, $at_first:literal) => {
        Virtual {
            declaration: concat!("bool $", $name),
            read: |_, this| {
                Ok((held_node(this).is_some_and(|node| node.document().preferences().$field.get()) ^ $at_first).into())
            },
            write: Some(|_, this, value| {
                held_node(this)
                    .inspect(|node| node.document().preferences().$field.set(ops::is_truthy(value) ^ $at_first));
                Ok(())
            }),
        }
    };
}

#[rustfmt::skip]
const PROPERTIES: &[Virtual] = &[
    OWN[0], OWN[1], OWN[2], OWN[3], OWN[4], OWN[5], OWN[6], OWN[7], OWN[8], OWN[9],
    preference!("strictErrorChecking", only_warns, true),
    OWN[10], OWN[11],
    preference!("formatOutput", formats_output, false),
    preference!("validateOnParse", validates, false),
    preference!("resolveExternals", resolves_externals, false),
    preference!("preserveWhiteSpace", drops_blanks, true),
    preference!("recover", recovers, false),
    preference!("substituteEntities", substitutes_entities, false),
    CHILD_ELEMENTS[0], CHILD_ELEMENTS[1], CHILD_ELEMENTS[2],
];

fn new_attribute_in(document: &Document, root: &Node, uri: Option<&[u8]>, name: &[u8]) -> Checked<Node> {
    let (prefix, local) = naming::parts_of(name, uri)?;
    let attribute = document.new_attribute(local);
    let Some(uri) = uri.and_then(not_empty) else { return Ok(attribute) };
    require((prefix.unwrap_or(local) == b"xmlns") == (uri == XMLNS), Refusal::Namespace)?;
    naming::allow(prefix, uri)?;
    let namespace = match root.find_uri(uri) {
        known if matches!(name, b"xmlns" | b"xml") => known.unwrap_or(Namespace::new(prefix, uri)),
        Some(known) if known.prefix.is_some() => known,
        _ => naming::declare_somehow(root, Namespace::new(prefix.or(Some(b"default")), uri)),
    };
    attribute.set_namespace(Some(&namespace));
    Ok(attribute)
}

fn import(document: &Document, node: &Node, is_deep: bool) -> Option<Node> {
    if node.shares_document_with(document) {
        return Some(node.clone());
    }
    let copy = document.copy_of(node, is_deep)?;
    if let Some((wanted, root)) = node.namespace().zip(document.root()).filter(|_| node.kind() == Kind::Attribute) {
        let known = root.find_uri(&wanted.uri).filter(|known| known.prefix.is_some());
        copy.set_namespace(Some(&known.unwrap_or_else(|| naming::declare_somehow(&root, wanted))));
    }
    Some(copy)
}

#[class(extends = "DOMNode", implements = "DOMParentNode", of = document_of, virtuals = PROPERTIES, tentative, stays_inside)]
impl DOMDocument for Document {
    fn __construct(this: &Object, #[default(b"1.0")] version: &[u8], #[default(b"")] encoding: &[u8]) {
        let document = Document::new(Some(version));
        not_empty(encoding).inspect(|encoding| document.set_header(Header::Encoding, encoding));
        attach(this, &document);
    }

    #[method(returns = "")]
    fn create_attribute(&self, vm: &Vm, local_name: &[u8]) -> Result<OrFalse<Object>> {
        outcome_of(vm, self, require_name(local_name).map(|()| self.new_attribute(local_name)))
    }

    #[method(returns = "")]
    fn create_attribute_n_s(
        &self,
        call: &Call,
        namespace: Option<&[u8]>,
        qualified_name: &[u8],
    ) -> Result<OrFalse<Object>> {
        let Some(root) = self.root() else {
            return call.warning("Document Missing Root Element").map(|()| OrFalse(None));
        };
        outcome_of(call.vm, self, new_attribute_in(self, &root, namespace, qualified_name))
    }

    #[method(name = "createCDATASection", returns = "")]
    fn create_cdata_section(&self, vm: &Vm, data: &[u8]) -> Result<Object> {
        wrap(vm, &self.new_cdata(data))
    }

    #[method(returns = "DOMComment")]
    fn create_comment(&self, vm: &Vm, data: &[u8]) -> Result<Object> {
        wrap(vm, &self.new_comment(Some(data)))
    }

    #[method(returns = "DOMDocumentFragment")]
    fn create_document_fragment(&self, vm: &Vm) -> Result<Object> {
        wrap(vm, &self.new_fragment())
    }

    #[method(returns = "")]
    fn create_element(&self, vm: &Vm, local_name: &[u8], #[default(b"")] value: &[u8]) -> Result<OrFalse<Object>> {
        let element = require_name(local_name).map(|()| self.new_element(local_name, not_empty(value)));
        report(vm, Style::Printed, 0).and_then(|()| outcome_of(vm, self, element))
    }

    #[method(returns = "")]
    fn create_element_n_s(
        &self,
        vm: &Vm,
        namespace: Option<&[u8]>,
        qualified_name: &[u8],
        #[default(b"")] value: &[u8],
    ) -> Result<OrFalse<Object>> {
        let element = naming::parts_of(qualified_name, namespace).and_then(|(prefix, local)| {
            let element = self.new_element(local, not_empty(value));
            namespace.map_or(Ok(()), |uri| naming::enter(&element, prefix, uri)).map(|()| element)
        });
        report(vm, Style::Printed, 0).and_then(|()| outcome_of(vm, self, element))
    }

    #[method(returns = "")]
    fn create_entity_reference(&self, vm: &Vm, name: &[u8]) -> Result<OrFalse<Object>> {
        outcome_of(vm, self, require_name(name).map(|()| self.new_reference(name)))
    }

    #[method(returns = "")]
    fn create_processing_instruction(
        &self,
        vm: &Vm,
        target: &[u8],
        #[optional("\"\"")] data: Option<&[u8]>,
    ) -> Result<OrFalse<Object>> {
        outcome_of(vm, self, require_name(target).map(|()| self.new_instruction(target, data)))
    }

    #[method(returns = "DOMText")]
    fn create_text_node(&self, vm: &Vm, data: &[u8]) -> Result<Object> {
        wrap(vm, &self.new_text(data))
    }

    #[method(returns = "?DOMElement")]
    fn get_element_by_id(&self, vm: &Vm, element_id: &[u8]) -> Result<Option<Object>> {
        let Some(attribute) = self.attribute_with_id(element_id) else { return Ok(None) };
        // The table has one attribute for each id, and that may have left the document.
        let has_id = |element: &Node| element.attributes().any(|own| own.is_id() && *own.own_text() == *element_id);
        wrap_any(vm, attribute.parent().filter(node::is_connected).or_else(|| self.subtree().find(has_id)))
    }

    #[method(returns = "DOMNodeList")]
    fn get_elements_by_tag_name(&self, vm: &Vm, qualified_name: &[u8]) -> Result<Object> {
        lists::node_list(vm, self, Source::elements(qualified_name, None))
    }

    alias!(DOMElement: get_elements_by_tag_name_n_s);

    #[method(returns = "")]
    fn import_node(
        &self,
        call: &Call,
        #[instance_of("DOMNode")] node: &Object,
        #[default(false)] deep: bool,
    ) -> Result<OrFalse<Object>> {
        let node = node_of(node)?;
        if node.kind().is_document() {
            return call.warning("Cannot import: Node Type Not Supported").map(|()| OrFalse(None));
        }
        wrap_any(call.vm, import(self, &node, deep)).map(OrFalse)
    }

    fn load(call: &Call, filename: &[u8], #[default(0)] options: i64) -> Result<bool> {
        files::load(call, Origin::File(filename), Markup::Xml, options)
    }

    fn load_x_m_l(call: &Call, source: &[u8], #[default(0)] options: i64) -> Result<bool> {
        files::load(call, Origin::Text(source), Markup::Xml, options)
    }

    fn normalize_document(&self) {
        arranging::normalize(self);
    }

    #[method(returns = "true")]
    fn register_node_class(&self, call: &Call, base_class: &[u8], extended_class: Option<&[u8]>) -> Result<bool> {
        let vm = call.vm;
        let is_of_node = |class: &&'static Class| {
            ["DOMNode", "DOMNameSpaceNode"].iter().any(|own| class.is_a(vm.builtin_class(own)))
        };
        let base = vm.load_class(base_class)?.filter(is_of_node);
        let base = base.ok_or_else(|| {
            call.type_error(1, bytes!["must be a class name derived from DOMNode, ", base_class, " given"])
        })?;
        call.require(!base.declaration.modifiers.is_abstract, 1, "must not be an abstract class")?;
        let find = |name: &[u8]| {
            let class = vm.load_class(name)?;
            let class = class
                .ok_or_else(|| call.type_error(2, bytes!["must be a valid class name or null, ", name, " given"]))?;
            if !class.is_a(base) {
                let complaint =
                    bytes!["must be a class name derived from ", base.name, " or null, ", class.name, " given"];
                return Err(Throw::error(call.about(2, complaint)));
            }
            call.require(!class.declaration.modifiers.is_abstract, 2, "must not be an abstract class")?;
            // Making the object of a node must run no PHP code.
            vm.initial_slots(class).map(|_| (base, class))
        };
        let (pair, preferences) = (extended_class.map(find).transpose()?, self.preferences());
        preferences.classes.borrow_mut().retain(|(own, _)| *own != base);
        preferences.classes.borrow_mut().extend(pair);
        Ok(true)
    }

    fn save(&self, call: &Call, filename: &[u8], #[default(0)] options: i64) -> Result<OrFalse<usize>> {
        files::save(call, filename, files::to_xml(self, self, options & !crate::libxml::LIBXML_NOXMLDECL))
    }

    fn load_h_t_m_l(call: &Call, source: &[u8], #[default(0)] options: i64) -> Result<bool> {
        files::load(call, Origin::Text(source), Markup::Html, options)
    }

    #[method(name = "loadHTMLFile")]
    fn load_html_file(call: &Call, filename: &[u8], #[default(0)] options: i64) -> Result<bool> {
        files::load(call, Origin::File(filename), Markup::Html, options)
    }

    fn save_h_t_m_l(
        &self,
        vm: &Vm,
        #[default(None)]
        #[instance_of("DOMNode")]
        node: Option<&Object>,
    ) -> Result<OrFalse<Vec<u8>>> {
        files::text_of_part(vm, self, node, |node| files::to_html(self, node))
    }

    #[method(name = "saveHTMLFile")]
    fn save_html_file(&self, call: &Call, filename: &[u8]) -> Result<OrFalse<usize>> {
        files::save(call, filename, files::to_html(self, None))
    }

    fn save_x_m_l(
        &self,
        vm: &Vm,
        #[default(None)]
        #[instance_of("DOMNode")]
        node: Option<&Object>,
        #[default(0)] options: i64,
    ) -> Result<OrFalse<Vec<u8>>> {
        files::text_of_part(vm, self, node, |node| match node {
            Some(node) => files::part_to_xml(self, node, options),
            None => files::to_xml(self, self, options),
        })
    }

    fn schema_validate(&self, call: &Call, filename: &[u8], #[default(0)] flags: i64) -> Result<bool> {
        require_path(call, 1, filename)?;
        files::validate(call, self, Origin::File(filename), Language::XmlSchema, flags & LIBXML_SCHEMA_CREATE != 0)
    }

    fn schema_validate_source(&self, call: &Call, source: &[u8], #[default(0)] flags: i64) -> Result<bool> {
        files::validate(call, self, Origin::Text(source), Language::XmlSchema, flags & LIBXML_SCHEMA_CREATE != 0)
    }

    #[method(name = "relaxNGValidate")]
    fn relax_ng_validate(&self, call: &Call, filename: &[u8]) -> Result<bool> {
        require_path(call, 1, filename)?;
        files::validate(call, self, Origin::File(filename), Language::RelaxNg, false)
    }

    #[method(name = "relaxNGValidateSource")]
    fn relax_ng_validate_source(&self, call: &Call, source: &[u8]) -> Result<bool> {
        files::validate(call, self, Origin::Text(source), Language::RelaxNg, false)
    }

    fn validate(&self, vm: &Vm) -> Result<bool> {
        vm.flush()?;
        let is_valid = self.keeps_to_its_dtd();
        report(vm, Style::Validating, 0).map(|()| is_valid)
    }

    fn xinclude(&self, call: &Call, #[default(0)] options: i64) -> Result<OrFalse<i64>> {
        call.vm.flush()?;
        let count = self.include(options_of(call, 1, options)?);
        report(call.vm, Style::Printed, 0).map(|()| OrFalse(Some(count).filter(|&count| count != 0)))
    }

    #[method(returns = "DOMNode|false")]
    fn adopt_node(&self, vm: &Vm, #[instance_of("DOMNode")] node: &Object) -> Result<OrFalse<Object>> {
        let node = node_of(node)?;
        let is_adopted = !matches!(node.kind(), Kind::Dtd | Kind::Notation) && self.adopt(&node);
        outcome_of(vm, self, require(is_adopted, Refusal::NotSupported).map(|()| node))
    }

    #[method(firm)]
    alias!(DOMElement: append, prepend, replace_children);
}
