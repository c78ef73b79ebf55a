//! `XMLReader`.

extension!(
    xmlreader,
    XMLREADER_MEMBERS,
    Extension { name: "xmlreader", needs: &[("dom", "Required"), ("libxml", "Required")] }
);

use std::cell::RefCell;

use minivm_stdlib::support::require_path;
use minivm_stdlib::support::stream::handle::Open;

use crate::dom::wrapping::{node_of, wrap};
use crate::libxml::loading::{self, Reading, working_directory};
use crate::libxml::{Style, options_of, report};
use crate::native::reader::{Reader, Which};
use crate::native::validating::{Language, Schema};
use crate::native::{Document, Origin, is_encoding};
use crate::prelude::*;

#[derive(Default)]
struct State(RefCell<Option<Reader>>);

impl Native for State {}

impl State {
    /// Nothing comes back if it has not been opened.
    #[inline]
    fn with<T>(&self, vm: &Vm, work: impl FnOnce(&mut Reader) -> T) -> Result<Option<T>> {
        let result = self.0.try_borrow_mut().map_err(|_| busy())?.as_mut().map(work);
        report(vm, Style::Printed, 0).map(|()| result)
    }

    fn loaded<T>(&self, vm: &Vm, doing: &str, work: impl FnOnce(&mut Reader) -> T) -> Result<T> {
        self.with(vm, work)?.ok_or_else(|| Throw::error(format!("Data must be loaded before {doing}")))
    }

    fn replace(&self, reader: Option<Reader>) -> Result<()> {
        let earlier = std::mem::replace(&mut *self.0.try_borrow_mut().map_err(|_| busy())?, reader);
        drop(earlier);
        Ok(())
    }

    fn moves(&self, vm: &Vm, step: fn(&mut Reader) -> i32) -> Result<bool> {
        Ok(self.with(vm, step)? == Some(1))
    }

    fn text(&self, vm: &Vm, read: fn(&mut Reader) -> Option<Str>) -> Result<Str> {
        Ok(self.with(vm, read)?.flatten().unwrap_or_default())
    }

    fn number(&self, vm: &Vm, read: fn(&mut Reader) -> i32) -> Result<i64> {
        match self.with(vm, read)? {
            Some(-1) => Err(Throw::error("Failed to read property because no XML data has been read yet")),
            number => Ok(number.unwrap_or(0).into()),
        }
    }

    fn set_grammar(&self, call: &Call, origin: Option<Origin>) -> Result<bool> {
        let grammar = origin.map(|origin| Schema::parse(origin, Language::RelaxNg));
        let is_parsed = !matches!(grammar, Some(None));
        if self.with(call.vm, |reader| is_parsed && reader.set_grammar(grammar.flatten()))? == Some(true) {
            return Ok(true);
        }
        call.warning("Schema contains errors").map(|()| false)
    }
}

fn busy() -> Throw {
    Throw::error("XMLReader cannot be used while it is reading")
}

macro_rules! properties {
    (@read $vm:ident $state:ident string $method:ident) => { $state.text($vm, Reader::$method)?.into() };
    (@read $vm:ident $state:ident int $method:ident) => { $state.number($vm, Reader::$method)?.into() };
    (@read $vm:ident $state:ident bool $method:ident) => { ($state.number($vm, Reader::$method)? != 0).into() };
    ($($type:ident $name:ident = $method:ident,)*) => {
        &[$(Virtual {
            declaration: concat!(stringify!($type), " $", stringify!($name)),
            read: |vm, this| {
                let state = this.native::<State>();
                Ok(properties!(@read vm state $type $method))
            },
            write: None,
        }),*]
    };
}

const PROPERTIES: &[Virtual] = properties! {
    int attributeCount = attribute_count,
    string baseURI = base_uri,
    int depth = depth,
    bool hasAttributes = has_attributes,
    bool hasValue = has_value,
    bool isDefault = is_default,
    bool isEmptyElement = is_empty_element,
    string localName = local_name,
    string name = name,
    string namespaceURI = namespace_uri,
    int nodeType = node_type,
    string prefix = prefix,
    string value = value,
    string xmlLang = language,
};

const HANDLERS: Handlers =
    Handlers { is_cloneable: false, debug_info: Some(crate::dom::wrapping::debug_info), ..Handlers::NONE };

/// Checks the arguments that all the ways of opening take, and gives the options.
fn options_in(call: &Call, encoding: Option<&[u8]>, flags: i64) -> Result<i32> {
    encoding.map_or(Ok(()), |name| require_path(call, 2, name))?;
    call.require(encoding.is_none_or(is_encoding), 2, "must be a valid character encoding")?;
    options_of(call, 3, flags)
}

fn from_uri(call: &Call, uri: &[u8], encoding: Option<&[u8]>, flags: i64) -> Result<Option<Reader>> {
    require_path(call, 1, uri).and_then(|()| call.require(!uri.is_empty(), 1, NOT_EMPTY))?;
    let options = options_in(call, encoding, flags)?;
    call.vm.flush()?;
    let reader = Reader::open(&loading::locate(uri), encoding, options);
    report(call.vm, Style::Silent, 0).map(|()| reader)
}

fn from_string(call: &Call, source: &Str, encoding: Option<&[u8]>, flags: i64) -> Result<Option<Reader>> {
    call.require(!source.is_empty(), 1, NOT_EMPTY)?;
    let options = options_in(call, encoding, flags)?;
    Ok(Reader::over(Box::new(Reading(source.clone(), 0)), working_directory().as_deref(), encoding, options))
}

/// An object of the class that was called, which has been constructed with no arguments.
fn constructed(call: &Call, reader: Option<Reader>, complaint: &str) -> Result<Object> {
    let reader = reader.ok_or_else(|| Throw::error(complaint))?;
    let object = call.vm.instantiate(call.called_class())?;
    if object.class().magic.construct.is_some() {
        call.vm.call_method(&object, "__construct", [])?;
    }
    object.native::<State>().replace(Some(reader)).map(|()| object)
}

/// Called on an object, such a method opens that. Otherwise it makes one.
fn opened(call: &Call, reader: Option<Reader>, complaint: &str) -> Result<Value> {
    match call.context.as_object() {
        _ if reader.is_none() => call.warning(complaint).map(|()| Value::FALSE),
        Some(this) => this.native::<State>().replace(reader).map(|()| Value::TRUE),
        None => {
            let object = call.vm.instantiate(call.vm.builtin_class("XMLReader"))?;
            object.native::<State>().replace(reader).map(|()| object.into())
        }
    }
}

fn require_words(call: &Call, words: &[&[u8]]) -> Result<()> {
    (1..).zip(words).try_for_each(|(number, word)| call.require(!word.is_empty(), number, NOT_EMPTY))
}

#[class(handlers = HANDLERS, virtuals = PROPERTIES, tentative, stays_inside)]
impl XMLReader for State {
    const NONE: i64 = 0;
    const ELEMENT: i64 = 1;
    const ATTRIBUTE: i64 = 2;
    const TEXT: i64 = 3;
    const CDATA: i64 = 4;
    const ENTITY_REF: i64 = 5;
    const ENTITY: i64 = 6;
    const PI: i64 = 7;
    const COMMENT: i64 = 8;
    const DOC: i64 = 9;
    const DOC_TYPE: i64 = 10;
    const DOC_FRAGMENT: i64 = 11;
    const NOTATION: i64 = 12;
    const WHITESPACE: i64 = 13;
    const SIGNIFICANT_WHITESPACE: i64 = 14;
    const END_ELEMENT: i64 = 15;
    const END_ENTITY: i64 = 16;
    const XML_DECLARATION: i64 = 17;
    const LOADDTD: i64 = 1;
    const DEFAULTATTRS: i64 = 2;
    const VALIDATE: i64 = 3;
    const SUBST_ENTITIES: i64 = 4;

    #[method(returns = "true")]
    fn close(&self) -> Result<bool> {
        self.replace(None).map(|()| true)
    }

    fn get_attribute(&self, call: &Call, name: &[u8]) -> Result<Option<Str>> {
        require_words(call, &[name])?;
        Ok(self.with(call.vm, |reader| reader.attribute(Which::Named(name)))?.flatten())
    }

    fn get_attribute_no(&self, vm: &Vm, index: i64) -> Result<Option<Str>> {
        Ok(self.with(vm, |reader| reader.attribute(Which::At(index)))?.flatten())
    }

    fn get_attribute_ns(&self, call: &Call, name: &[u8], namespace: &[u8]) -> Result<Option<Str>> {
        require_words(call, &[name, namespace])?;
        Ok(self.with(call.vm, |reader| reader.attribute(Which::In(name, namespace)))?.flatten())
    }

    fn get_parser_property(&self, call: &Call, property: i64) -> Result<bool> {
        let value = self.with(call.vm, |reader| reader.option(property as i32, None))?;
        let value = value.ok_or_else(|| Throw::error("Cannot access parser properties before loading data"))?;
        value.ok_or_else(|| call.value_error(1, "must be a valid parser property"))
    }

    fn is_valid(&self, vm: &Vm) -> Result<bool> {
        self.moves(vm, Reader::is_valid)
    }

    fn lookup_namespace(&self, call: &Call, prefix: &[u8]) -> Result<Option<Str>> {
        require_words(call, &[prefix])?;
        Ok(self.with(call.vm, |reader| reader.find_prefix(Some(prefix)))?.flatten())
    }

    fn move_to_attribute(&self, call: &Call, name: &[u8]) -> Result<bool> {
        require_words(call, &[name])?;
        Ok(self.with(call.vm, |reader| reader.move_to(Which::Named(name)))? == Some(true))
    }

    fn move_to_attribute_no(&self, vm: &Vm, index: i64) -> Result<bool> {
        Ok(self.with(vm, |reader| reader.move_to(Which::At(index)))? == Some(true))
    }

    fn move_to_attribute_ns(&self, call: &Call, name: &[u8], namespace: &[u8]) -> Result<bool> {
        require_words(call, &[name, namespace])?;
        Ok(self.with(call.vm, |reader| reader.move_to(Which::In(name, namespace)))? == Some(true))
    }

    fn move_to_element(&self, vm: &Vm) -> Result<bool> {
        self.moves(vm, Reader::move_to_element)
    }

    fn move_to_first_attribute(&self, vm: &Vm) -> Result<bool> {
        self.moves(vm, Reader::move_to_first_attribute)
    }

    fn move_to_next_attribute(&self, vm: &Vm) -> Result<bool> {
        self.moves(vm, Reader::move_to_next_attribute)
    }

    fn read(&self, vm: &Vm) -> Result<bool> {
        Ok(self.loaded(vm, "reading", Reader::read)? == 1)
    }

    fn next(&self, vm: &Vm, #[default(None)] name: Option<&[u8]>) -> Result<bool> {
        self.loaded(vm, "reading", |reader| {
            while reader.skip() == 1 {
                if name.is_none_or(|name| reader.has_local_name(name)) {
                    return true;
                }
            }
            false
        })
    }

    #[method(static, takes_object, returns = "", firm)]
    fn open(
        call: &Call,
        uri: &[u8],
        #[default(None)] encoding: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Value> {
        opened(call, from_uri(call, uri, encoding, flags)?, "Unable to open source data")
    }

    #[method(static, returns = "static", firm)]
    fn from_uri(
        call: &Call,
        uri: &[u8],
        #[default(None)] encoding: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Object> {
        constructed(call, from_uri(call, uri, encoding, flags)?, "Unable to open source data")
    }

    #[method(static, returns = "static", firm)]
    fn from_stream(
        call: &Call,
        stream: &Resource,
        #[default(None)] encoding: Option<&[u8]>,
        #[default(0)] flags: i64,
        #[default(None)] document_uri: Option<&[u8]>,
    ) -> Result<Object> {
        let (open, options) = (Open::of(call, stream)?, options_in(call, encoding, flags)?);
        let reader = Reader::over(Box::new(open), document_uri, encoding, options);
        report(call.vm, Style::Printed, 0).and_then(|()| constructed(call, reader, "Could not construct libxml reader"))
    }

    fn read_inner_xml(&self, vm: &Vm) -> Result<Str> {
        self.text(vm, Reader::inner_xml)
    }

    fn read_outer_xml(&self, vm: &Vm) -> Result<Str> {
        self.text(vm, Reader::outer_xml)
    }

    fn read_string(&self, vm: &Vm) -> Result<Str> {
        self.text(vm, Reader::text)
    }

    fn set_schema(&self, call: &Call, filename: Option<&[u8]>) -> Result<bool> {
        require_words(call, filename.as_slice())?;
        match self.with(call.vm, |reader| reader.set_xml_schema(filename))? {
            Some(true) => Ok(true),
            Some(false) => call.warning("Schema contains errors").map(|()| false),
            None => Err(Throw::error("Schema must be set prior to reading")),
        }
    }

    fn set_parser_property(&self, call: &Call, property: i64, value: bool) -> Result<bool> {
        let value = self.with(call.vm, |reader| reader.option(property as i32, Some(value)))?.flatten();
        call.require(value.is_some(), 1, "must be a valid parser property").map(|()| true)
    }

    #[method(name = "setRelaxNGSchema")]
    fn set_relax_ng_schema(&self, call: &Call, filename: Option<&[u8]>) -> Result<bool> {
        require_words(call, filename.as_slice())?;
        self.set_grammar(call, filename.map(loading::locate).as_deref().map(Origin::File))
    }

    #[method(name = "setRelaxNGSchemaSource")]
    fn set_relax_ng_schema_source(&self, call: &Call, source: Option<&[u8]>) -> Result<bool> {
        require_words(call, source.as_slice()).and_then(|()| self.set_grammar(call, source.map(Origin::Text)))
    }

    #[method(name = "XML", static, takes_object, returns = "", firm)]
    fn xml(
        call: &Call,
        source: &Str,
        #[default(None)] encoding: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Value> {
        opened(call, from_string(call, source, encoding, flags)?, "Unable to load source data")
    }

    #[method(static, returns = "static", firm)]
    fn from_string(
        call: &Call,
        source: &Str,
        #[default(None)] encoding: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Object> {
        constructed(call, from_string(call, source, encoding, flags)?, "Unable to load source data")
    }

    #[method(returns = "DOMNode|false")]
    fn expand(
        &self,
        call: &Call,
        #[default(None)]
        #[instance_of("DOMNode")]
        base_node: Option<&Object>,
    ) -> Result<OrFalse<Object>> {
        let document = base_node.map(node_of).transpose()?.map_or_else(Document::stand_in, |base| base.document());
        match self.loaded(call.vm, "expanding", |reader| reader.expand(&document))? {
            Some(Some(node)) => return wrap(call.vm, &node).map(|object| OrFalse(Some(object))),
            Some(None) => call.vm.notice(bytes![call.builtin.name, "(): Cannot expand this node type"])?,
            None => call.warning("An Error Occurred while expanding")?,
        }
        Ok(OrFalse(None))
    }
}
