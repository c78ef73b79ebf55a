//! DTDs and what they declare, and `DOMImplementation`, which makes them.

use super::lists::{self, Source};
use super::naming::{self, require_name};
use super::wrapping::{Detail, Wrapper, attach, node_of, wrap};
use super::{Refusal, not_empty};
use crate::native::{Declared, Document, Node};
use crate::prelude::*;

fn internal_subset(dtd: &Node) -> Option<Vec<u8>> {
    let declarations = dtd.document().dtd()?.children().filter_map(|own| own.to_unconverted_xml(None, false));
    Some(declarations.flatten().collect::<Vec<_>>()).filter(|text| !text.is_empty())
}

const DTD_PROPERTIES: &[Virtual] = node_properties! {
    "string $name": |_, node| node.name();
    "DOMNamedNodeMap $entities": |vm, node| lists::named_map(vm, node, Source::Entities);
    "DOMNamedNodeMap $notations": |vm, node| lists::named_map(vm, node, Source::Notations);
    "string $publicId": |_, node| node.identifiers().public_id.unwrap_or_default();
    "string $systemId": |_, node| node.identifiers().system_id.unwrap_or_default();
    "?string $internalSubset": |_, node| internal_subset(node);
};

#[class(extends = "DOMNode", virtuals = DTD_PROPERTIES)]
impl DOMDocumentType {}

fn of_notation(vm: &Vm, this: &Object, field: fn(&Declared) -> &Option<Str>) -> Result<Value> {
    match this.native::<Wrapper>().detail.get().map(Box::as_ref) {
        Some(Detail::Notation(identifiers)) => Ok(field(identifiers).clone().unwrap_or_default().into()),
        _ => Err(Refusal::InvalidState.thrown(vm)),
    }
}

const NOTATION_PROPERTIES: &[Virtual] = &[
    Virtual {
        declaration: "string $publicId",
        read: |vm, this| of_notation(vm, this, |own| &own.public_id),
        write: None,
    },
    Virtual {
        declaration: "string $systemId",
        read: |vm, this| of_notation(vm, this, |own| &own.system_id),
        write: None,
    },
];

#[class(extends = "DOMNode", virtuals = NOTATION_PROPERTIES)]
impl DOMNotation {}

fn outdated(vm: &Vm, name: &str) -> Result<()> {
    vm.deprecated(format!("Property DOMEntity::${name} is deprecated"))
}

const ENTITY_PROPERTIES: &[Virtual] = node_properties! {
    "?string $publicId": |_, node| node.identifiers().public_id;
    "?string $systemId": |_, node| node.identifiers().system_id;
    "?string $notationName": |_, node| node.identifiers().notation;
    "?string $actualEncoding": |vm, _| outdated(vm, "actualEncoding");
    "?string $encoding": |vm, _| outdated(vm, "encoding");
    "?string $version": |vm, _| outdated(vm, "version");
};

#[class(extends = "DOMNode", virtuals = ENTITY_PROPERTIES)]
impl DOMEntity {}

#[class(extends = "DOMNode", stays_inside)]
impl DOMEntityReference {
    fn __construct(vm: &Vm, this: &Object, name: &[u8]) -> Result<()> {
        require_name(name).map_err(|refusal| refusal.thrown(vm))?;
        attach(this, &Document::stand_in().new_reference(name));
        Ok(())
    }
}

#[class(tentative, stays_inside)]
impl DOMImplementation {
    fn has_feature(feature: &[u8], version: &[u8]) -> bool {
        super::node::has_feature(feature, version)
    }

    #[method(returns = "")]
    fn create_document_type(
        call: &Call,
        qualified_name: &[u8],
        #[default(b"")] public_id: &[u8],
        #[default(b"")] system_id: &[u8],
    ) -> Result<Object> {
        call.require(!qualified_name.is_empty(), 1, NOT_EMPTY)?;
        wrap(call.vm, &Document::stand_in().new_dtd(qualified_name, not_empty(public_id), not_empty(system_id)))
    }

    #[method(returns = "DOMDocument")]
    fn create_document(
        vm: &Vm,
        #[default(None)] namespace: Option<&[u8]>,
        #[default(b"")] qualified_name: &[u8],
        #[default(None)]
        #[instance_of("DOMDocumentType")]
        doctype: Option<&Object>,
    ) -> Result<Object> {
        let (document, doctype) = (Document::new(None), doctype.map(node_of).transpose()?);
        if doctype.as_ref().is_some_and(|doctype| !doctype.document().is_stand_in()) {
            return Err(Refusal::WrongDocument.thrown(vm));
        }
        let new_root = |name| {
            let (prefix, local) = naming::parts_of(name, Some(b"any"))?;
            let root = document.new_element(local, None);
            namespace.and_then(not_empty).map_or(Ok(()), |uri| naming::enter(&root, prefix, uri)).map(|()| root)
        };
        let root = not_empty(qualified_name).map(new_root).transpose().map_err(|refusal| refusal.thrown(vm))?;
        doctype.iter().chain(&root).for_each(|child| _ = document.append(child));
        wrap(vm, &document)
    }
}
