//! `XMLWriter`, and the functions that do what its methods do.

extension!(xmlwriter, XMLWRITER_MEMBERS, Extension { name: "xmlwriter", needs: &[("libxml", "Required")] });

use std::cell::RefCell;
use std::rc::Rc;

use minivm_stdlib::support::require_path;
use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::stream::handle::{Open, on_release};
use minivm_stdlib::support::stream::wrappers::{as_path, scheme_of, without_file_scheme};

use crate::libxml::{Style, loading, report};
use crate::native::writer::Writer;
use crate::native::{NameRule, faults, is_name};
use crate::prelude::*;

struct Outlet {
    writer: RefCell<Writer>,
    /// Without one, the text stays in the writer.
    stream: Option<Open>,
    charge: Charge,
}

impl Outlet {
    /// Sends on what libxml2 has let go of.
    #[inline]
    fn pass_on(&self, caller: Caller) -> Result<bool> {
        let mut writer = self.writer.borrow_mut();
        let Some(stream) = self.stream.as_ref().filter(|_| !writer.output().is_empty()) else {
            self.charge.set(writer.output().capacity());
            return Ok(true);
        };
        let text = std::mem::take(writer.output());
        drop(writer);
        Ok(stream.resource.kind().is_some() && stream.write(caller, &text)? == Some(text.len()))
    }
}

/// The second writes what is left when the object goes.
#[derive(Default)]
struct State(RefCell<Option<(Rc<Outlet>, Option<Resource>)>>);

impl Native for State {}

fn start(vm: &Vm, this: &Object, stream: Option<Open>) {
    let outlet = Rc::new(Outlet { writer: RefCell::new(Writer::new()), stream, charge: Charge::default() });
    let last = outlet.stream.is_some().then(|| outlet.clone()).map(|outlet| {
        on_release(vm, move |caller| {
            outlet.writer.borrow_mut().flush();
            outlet.pass_on(caller).map(drop)
        })
    });
    this.native::<State>().0.replace(Some((outlet, last)));
}

fn outlet_of(this: &Object) -> Result<Rc<Outlet>> {
    let outlet = this.native::<State>().0.borrow().as_ref().map(|(outlet, _)| outlet.clone());
    outlet.ok_or_else(|| Throw::error("Invalid or uninitialized XMLWriter object"))
}

#[inline]
fn write(call: &Call, this: &Object, step: impl FnOnce(&mut Writer) -> Result<bool>) -> Result<bool> {
    let outlet = outlet_of(this)?;
    let is_done = step(&mut outlet.writer.borrow_mut())?;
    if faults::are_waiting() {
        report(call.vm, Style::Printed, 0)?;
    }
    Ok(outlet.pass_on(call.into())? && is_done)
}

/// `number` is that of the function's argument. PHP gives the same for the method.
fn named<'a>(call: &Call, number: usize, kind: &str, name: &'a [u8]) -> Result<Option<&'a [u8]>> {
    if is_name(name, NameRule::Any) {
        return Ok(Some(name));
    }
    Err(call.value_error(number, bytes!["must be a valid ", kind, ", \"", name, "\" given"]))
}

fn open_uri(call: &Call, uri: &[u8]) -> Result<Option<Open>> {
    const LONGEST_PATH: usize = 4096;
    require_path(call, 1, uri).and_then(|()| call.require(!uri.is_empty(), 1, NOT_EMPTY))?;
    let path = without_file_scheme(uri);
    let is_in_folder = || as_path(path).parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.exists());
    if scheme_of(path).is_none() && (path.len() >= LONGEST_PATH || !is_in_folder()) {
        return call.warning("Unable to resolve file path").map(|()| None);
    }
    call.vm.flush().and_then(|()| loading::create(call.into(), uri))
}

fn constructed(call: &Call, stream: Option<Open>) -> Result<Object> {
    let object = call.vm.instantiate(call.called_class())?;
    if object.class().magic.construct.is_some() {
        call.vm.call_method(&object, "__construct", [])?;
    }
    start(call.vm, &object, stream);
    Ok(object)
}

fn new_writer(vm: &Vm, stream: Option<Open>) -> Result<OrFalse<Object>> {
    vm.instantiate(vm.builtin_class("XMLWriter"))
        .inspect(|object| start(vm, object, stream))
        .map(|own| OrFalse(Some(own)))
}

#[builtin(returns = "XMLWriter|false")]
fn xmlwriter_open_uri(call: &Call, uri: &[u8]) -> Result<OrFalse<Object>> {
    open_uri(call, uri)?.map_or(Ok(OrFalse(None)), |stream| new_writer(call.vm, Some(stream)))
}

#[builtin(stays_inside, returns = "XMLWriter|false")]
fn xmlwriter_open_memory(vm: &Vm) -> Result<OrFalse<Object>> {
    new_writer(vm, None)
}

#[builtin(stays_inside)]
fn xmlwriter_output_memory(
    call: &Call,
    #[instance_of("XMLWriter")] writer: &Object,
    #[default(true)] flush: bool,
) -> Result<Str> {
    if outlet_of(writer)?.stream.is_some() {
        return Ok(Str::empty());
    }
    Ok(xmlwriter_flush(call, writer, flush)?.into_str().unwrap_or_default())
}

#[builtin(stays_inside, returns = "string|int")]
fn xmlwriter_flush(
    call: &Call,
    #[instance_of("XMLWriter")] writer: &Object,
    #[default(true)] empty: bool,
) -> Result<Value> {
    let outlet = outlet_of(writer)?;
    let count = outlet.writer.borrow_mut().flush();
    if outlet.stream.is_some() {
        return Ok(Value::from(if outlet.pass_on(call.into())? { count } else { -1 }));
    }
    let text = Str::new(outlet.writer.borrow_mut().output());
    if empty {
        std::mem::take(outlet.writer.borrow_mut().output());
    }
    outlet.pass_on(call.into()).map(|_| text.into())
}

/// Declares each step as a function that takes a writer, and as a method.
macro_rules! steps {
    (|$call:ident, $writer:ident| $($function:ident $method:ident($($(#[$note:meta])* $name:ident: $type:ty),*) => $step:expr;)*) => {
        $(
            #[builtin(stays_inside)]
            #[allow(clippy::too_many_arguments)]
            fn $function(call: &Call, #[instance_of("XMLWriter")] writer: &Object $(, $(#[$note])* $name: $type)*) -> Result<bool> {
                let $call = call;
                write($call, writer, |$writer| Ok($step))
            }
        )*

        #[class(handlers = Handlers { is_cloneable: false, ..Handlers::NONE }, tentative, stays_inside)]
        impl XMLWriter {
            fn open_uri(call: &Call, uri: &[u8]) -> Result<bool> {
                Ok(open_uri(call, uri)?.map(|stream| start(call.vm, call.this(), Some(stream))).is_some())
            }

            #[method(static, firm, returns = "static")]
            fn to_uri(call: &Call, uri: &[u8]) -> Result<Object> {
                let stream = open_uri(call, uri)?.ok_or_else(|| call.value_error(1, "must resolve to a valid file path"))?;
                constructed(call, Some(stream))
            }

            fn open_memory(vm: &Vm, this: &Object) -> bool {
                start(vm, this, None);
                true
            }

            #[method(static, firm, returns = "static")]
            fn to_memory(call: &Call) -> Result<Object> {
                constructed(call, None)
            }

            #[method(static, firm, returns = "static")]
            fn to_stream(call: &Call, stream: &Resource) -> Result<Object> {
                constructed(call, Some(Open::of(call, stream)?))
            }

            $(
                fn $method(call: &Call $(, $(#[$note])* $name: $type)*) -> Result<bool> {
                    $function(call, call.this() $(, $name)*)
                }
            )*

            fn output_memory(call: &Call, #[default(true)] flush: bool) -> Result<Str> {
                xmlwriter_output_memory(call, call.this(), flush)
            }

            #[method(returns = "string|int")]
            fn flush(call: &Call, #[default(true)] empty: bool) -> Result<Value> {
                xmlwriter_flush(call, call.this(), empty)
            }
        }
    };
}

const ATTRIBUTE: &str = "attribute name";
const ELEMENT: &str = "element name";
const TARGET: &str = "PI target";

steps! {
    |call, writer|
    xmlwriter_set_indent set_indent(enable: bool) => writer.set_indents(enable);
    xmlwriter_set_indent_string set_indent_string(indentation: &[u8]) => writer.set_indentation(Some(indentation));
    xmlwriter_start_comment start_comment() => writer.start_comment();
    xmlwriter_end_comment end_comment() => writer.end_comment();
    xmlwriter_start_attribute start_attribute(name: &[u8]) => writer.start_attribute(named(call, 2, ATTRIBUTE, name)?);
    xmlwriter_end_attribute end_attribute() => writer.end_attribute();
    xmlwriter_write_attribute write_attribute(name: &[u8], value: &[u8]) =>
        writer.attribute(named(call, 2, ATTRIBUTE, name)?, Some(value));
    xmlwriter_start_attribute_ns start_attribute_ns(prefix: Option<&[u8]>, name: &[u8], namespace: Option<&[u8]>) =>
        writer.start_attribute_in(prefix, named(call, 3, ATTRIBUTE, name)?, namespace);
    xmlwriter_write_attribute_ns write_attribute_ns(prefix: Option<&[u8]>, name: &[u8], namespace: Option<&[u8]>, value: &[u8]) =>
        writer.attribute_in(prefix, named(call, 3, ATTRIBUTE, name)?, namespace, Some(value));
    xmlwriter_start_element start_element(name: &[u8]) => writer.start_element(named(call, 2, ELEMENT, name)?);
    xmlwriter_end_element end_element() => writer.end_element();
    xmlwriter_full_end_element full_end_element() => writer.end_element_in_full();
    xmlwriter_start_element_ns start_element_ns(prefix: Option<&[u8]>, name: &[u8], namespace: Option<&[u8]>) =>
        writer.start_element_in(prefix, named(call, 3, ELEMENT, name)?, namespace);
    xmlwriter_write_element write_element(name: &[u8], #[default(None)] content: Option<&[u8]>) =>
        match (named(call, 2, ELEMENT, name)?, content) {
            (name, None) => writer.start_element(name) && writer.end_element(),
            (name, content) => writer.element(name, content),
        };
    xmlwriter_write_element_ns write_element_ns(
        prefix: Option<&[u8]>, name: &[u8], namespace: Option<&[u8]>, #[default(None)] content: Option<&[u8]>
    ) =>
        match (named(call, 3, ELEMENT, name)?, content) {
            (name, None) => writer.start_element_in(prefix, name, namespace) && writer.end_element(),
            (name, content) => writer.element_in(prefix, name, namespace, content),
        };
    xmlwriter_start_pi start_pi(target: &[u8]) => writer.start_instruction(named(call, 2, TARGET, target)?);
    xmlwriter_end_pi end_pi() => writer.end_instruction();
    xmlwriter_write_pi write_pi(target: &[u8], content: &[u8]) =>
        writer.instruction(named(call, 2, TARGET, target)?, Some(content));
    xmlwriter_start_cdata start_cdata() => writer.start_cdata();
    xmlwriter_end_cdata end_cdata() => writer.end_cdata();
    xmlwriter_write_cdata write_cdata(content: &[u8]) => writer.cdata(Some(content));
    xmlwriter_text text(content: &[u8]) => writer.text(Some(content));
    xmlwriter_write_raw write_raw(content: &[u8]) => writer.raw(Some(content));
    xmlwriter_start_document start_document(
        #[default(None, "\"1.0\"")] version: Option<&[u8]>, #[default(None)] encoding: Option<&[u8]>, #[default(None)] standalone: Option<&[u8]>
    ) => writer.start_document(version, encoding, standalone);
    xmlwriter_end_document end_document() => writer.end_document();
    xmlwriter_write_comment write_comment(content: &[u8]) => writer.comment(Some(content));
    xmlwriter_start_dtd start_dtd(
        #[named("$qualifiedName")] name: &[u8],
        #[default(None)] #[named("$publicId")] public: Option<&[u8]>, #[default(None)] #[named("$systemId")] system: Option<&[u8]>
    ) => writer.start_dtd(Some(name), public, system);
    xmlwriter_end_dtd end_dtd() => writer.end_dtd();
    xmlwriter_write_dtd write_dtd(
        name: &[u8], #[default(None)] #[named("$publicId")] public: Option<&[u8]>,
        #[default(None)] #[named("$systemId")] system: Option<&[u8]>, #[default(None)] content: Option<&[u8]>
    ) => writer.dtd(Some(name), public, system, content);
    xmlwriter_start_dtd_element start_dtd_element(#[named("$qualifiedName")] name: &[u8]) =>
        writer.start_dtd_element(named(call, 2, ELEMENT, name)?);
    xmlwriter_end_dtd_element end_dtd_element() => writer.end_dtd_element();
    xmlwriter_write_dtd_element write_dtd_element(name: &[u8], content: &[u8]) =>
        writer.dtd_element(named(call, 2, ELEMENT, name)?, Some(content));
    xmlwriter_start_dtd_attlist start_dtd_attlist(name: &[u8]) =>
        writer.start_attribute_list(named(call, 2, ELEMENT, name)?);
    xmlwriter_end_dtd_attlist end_dtd_attlist() => writer.end_attribute_list();
    xmlwriter_write_dtd_attlist write_dtd_attlist(name: &[u8], content: &[u8]) =>
        writer.attribute_list(named(call, 2, ELEMENT, name)?, Some(content));
    xmlwriter_start_dtd_entity start_dtd_entity(name: &[u8], #[named("$isParam")] is_parameter: bool) =>
        named(call, 2, ATTRIBUTE, name).map(|_| writer.start_entity(is_parameter, name))?;
    xmlwriter_end_dtd_entity end_dtd_entity() => writer.end_entity();
    xmlwriter_write_dtd_entity write_dtd_entity(
        name: &[u8], content: &[u8], #[default(false)] #[named("$isParam")] is_parameter: bool,
        #[default(None)] #[named("$publicId")] public: Option<&[u8]>, #[default(None)] #[named("$systemId")] system: Option<&[u8]>,
        #[default(None)] #[named("$notationData")] notation: Option<&[u8]>
    ) => writer.entity(is_parameter, [named(call, 2, ELEMENT, name)?, public, system, notation, Some(content)]);
}
