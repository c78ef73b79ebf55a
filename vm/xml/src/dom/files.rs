//! Loading, saving and validating documents.

use minivm_stdlib::support::require_path;

use super::wrapping::{attach, held_node, node_of};
use super::{Refusal, checked, require};
use crate::libxml::loading::{self, working_directory};
use crate::libxml::*;
use crate::native::saving::{AS_XML, Canonical, FORMAT, NO_DECLARATION, NO_EMPTY_TAGS};
use crate::native::validating::{Language, Schema};
use crate::native::xpath::Query;
use crate::native::{Document, Header, Kind, Markup, Namespace, Node, Origin};
use crate::prelude::*;

/// libxml2 writes a canonical form by recursion.
const DEEPEST_CANONICAL: usize = 10_000;

/// Gives the call's object a new document, with the preferences of its old one.
pub(super) fn load(call: &Call, origin: Origin, markup: Markup, mut options: i64) -> Result<bool> {
    let (Origin::Text(source) | Origin::File(source)) = origin;
    call.require(!source.is_empty(), 1, NOT_EMPTY)?;
    let preferences = held_node(call.this()).map(|old| old.document().preferences()).unwrap_or_default();
    let implied = [
        (&preferences.validates, LIBXML_DTDVALID),
        (&preferences.resolves_externals, LIBXML_DTDATTR),
        (&preferences.substitutes_entities, LIBXML_NOENT),
        (&preferences.drops_blanks, LIBXML_NOBLANKS),
        (&preferences.recovers, LIBXML_RECOVER),
    ];
    implied
        .into_iter()
        .filter(|(is_set, _)| is_set.get() && markup == Markup::Xml)
        .for_each(|(_, option)| options |= option);
    let Ok(flags) = options.try_into() else { return call.warning("Invalid options").map(|()| false) };
    let (path, directory) = match origin {
        Origin::File(name) => {
            require_path(call, 1, name).and_then(|()| call.vm.flush())?;
            (Some(if markup == Markup::Xml { loading::locate(name) } else { name.into() }), None)
        }
        Origin::Text(_) => (None, working_directory().filter(|_| markup == Markup::Xml)),
    };
    let document = Document::parse(path.as_deref().map_or(origin, Origin::File), markup, flags, directory.as_deref());
    report(call.vm, Style::Located, options)?;
    let Some(document) = document else { return Ok(false) };
    directory.inspect(|directory| document.set_header(Header::Url, directory));
    document.set_preferences(preferences);
    attach(call.this(), &document);
    Ok(true)
}

fn saving_options(document: &Document, options: i64) -> i32 {
    let wanted = [
        (document.preferences().formats_output.get(), FORMAT),
        (options & LIBXML_NOXMLDECL != 0, NO_DECLARATION),
        (options & LIBXML_NOEMPTYTAG != 0, NO_EMPTY_TAGS),
    ];
    wanted.into_iter().filter(|(is_wanted, _)| *is_wanted).map(|(_, option)| option).sum()
}

pub(super) fn to_xml(document: &Document, node: &Node, options: i64) -> Option<Vec<u8>> {
    node.to_xml(document.header(Header::Encoding).as_deref(), saving_options(document, options) | AS_XML)
}

/// A part is written in UTF-8.
pub(super) fn part_to_xml(document: &Document, node: &Node, options: i64) -> Option<Vec<u8>> {
    match options & LIBXML_NOEMPTYTAG {
        0 => node.to_unconverted_xml(None, document.preferences().formats_output.get()),
        _ => node.to_xml(Some(b"UTF-8"), saving_options(document, options) | AS_XML),
    }
}

pub(super) fn to_html(document: &Document, node: Option<&Node>) -> Option<Vec<u8>> {
    let formats = document.preferences().formats_output.get();
    match node {
        None => document.to_whole_html(formats),
        Some(node) if node.kind() != Kind::Fragment => node.to_html(formats),
        Some(fragment) => {
            Some(fragment.children().map(|own| own.to_html(formats)).collect::<Option<Vec<_>>>()?.concat())
        }
    }
}

/// What `write` makes of a node of the document's, or with none of the whole.
pub(super) fn text_of_part(
    vm: &Vm,
    document: &Document,
    node: Option<&Object>,
    write: impl FnOnce(Option<&Node>) -> Option<Vec<u8>>,
) -> Result<OrFalse<Vec<u8>>> {
    let node = node.map(node_of).transpose()?;
    let is_own = require(node.as_ref().is_none_or(|node| node.shares_document_with(document)), Refusal::WrongDocument);
    let text = checked(vm, document, is_own)?.and_then(|()| write(node.as_ref()));
    vm.reserve(text.as_ref().map_or(0, Vec::len))?;
    report(vm, Style::Printed, 0).map(|()| OrFalse(text))
}

pub(super) fn save(call: &Call, name: &[u8], text: Option<Vec<u8>>) -> Result<OrFalse<usize>> {
    report(call.vm, Style::Printed, 0)?;
    require_path(call, 1, name).and_then(|()| call.require(!name.is_empty(), 1, NOT_EMPTY))?;
    call.vm.flush().and_then(|()| loading::save(call, name, text)).map(OrFalse)
}

pub(super) fn validate(
    call: &Call,
    document: &Document,
    origin: Origin,
    language: Language,
    adds_defaults: bool,
) -> Result<bool> {
    let (Origin::Text(source) | Origin::File(source)) = origin;
    call.require(!source.is_empty(), 1, NOT_EMPTY).and_then(|()| call.vm.flush())?;
    let path = matches!(origin, Origin::File(_)).then(|| loading::locate(source));
    let schema = Schema::parse(path.as_deref().map_or(origin, Origin::File), language);
    let is_valid = schema.map(|schema| schema.admits(document, adds_defaults));
    report(call.vm, Style::Printed, 0)?;
    if is_valid.is_none() {
        call.warning(if language == Language::XmlSchema { "Invalid Schema" } else { "Invalid RelaxNG" })?;
    }
    Ok(is_valid == Some(true))
}

fn is_too_deep(document: &Document) -> bool {
    let (mut depth, mut node) = (0, Node::clone(document));
    while depth <= DEEPEST_CANONICAL {
        if let Some(child) = node.first_child() {
            (depth, node) = (depth + 1, child);
            continue;
        }
        while node.next().is_none() {
            let Some(parent) = node.parent() else { return false };
            (depth, node) = (depth - 1, parent);
        }
        node = node.next().unwrap_or(node);
    }
    true
}

/// `xpath` comes with the number of its argument.
pub(super) fn canonical_text(
    call: &Call,
    node: &Node,
    [is_exclusive, has_comments]: [bool; 2],
    (number, xpath): (usize, Option<&Array>),
    prefixes: Option<&Array>,
) -> Result<Option<Vec<u8>>> {
    let document = node.document();
    if document.is_stand_in() {
        return Err(Throw::error("Node must be associated with a document"));
    } else if is_too_deep(&document) {
        return Err(Throw::error(format!(
            "Cannot canonicalize a document that is nested over {DEEPEST_CANONICAL} deep"
        )));
    }
    let option = |name: &str| xpath?.get(&Key::from(name));
    let expression = match (xpath, option("query")) {
        (None, _) => (!node.kind().is_document()).then(|| "(.//. | .//@* | .//namespace::*)".into()),
        (_, None) => return Err(call.value_error(number, "must have a \"query\" key")),
        (_, Some(query)) => Some(query.into_str().map_err(|other| {
            call.type_error(number, format!("\"query\" option must be a string, {} given", ops::value_name(&other)))
        })?),
    };
    let declared = option("namespaces").and_then(|all| all.into_array().ok()).unwrap_or_default();
    let namespace = |(prefix, uri): (Key, Value)| match prefix {
        Key::Str(prefix) => Some(Namespace { prefix: Some(prefix), uri: uri.into_str().ok()? }),
        Key::Int(_) => None,
    };
    let namespaces: Vec<_> = declared.iter().filter_map(namespace).collect();
    if prefixes.is_some() && !is_exclusive {
        call.vm.notice(bytes![
            call.builtin.name,
            "(): Inclusive namespace prefixes are only allowed in exclusive mode."
        ])?;
    }
    let prefixes: Vec<_> = prefixes.into_iter().flat_map(Array::values).filter_map(|own| own.into_str().ok()).collect();
    let query = expression.as_ref().map(|expression| Query {
        expression,
        context: node,
        namespaces: &namespaces,
        functions: None,
    });
    let text =
        document.to_canonical(query.as_ref(), &Canonical { is_exclusive, has_comments, inclusive_prefixes: &prefixes });
    report(call.vm, Style::Printed, 0).map(|()| text)
}
