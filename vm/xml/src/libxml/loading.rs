//! Documents, DTDs, entities and schemas are read and written through PHP's streams.

use std::cell::{Cell, RefCell};

use minivm_stdlib::support::status::{self, QUIET};
use minivm_stdlib::support::stream::handle::{Handle, Open};
use minivm_stdlib::support::stream::wrappers::{self, Request, Scheme, Wrapper, scheme_of, without_file_scheme};
use minivm_stdlib::support::stream::{Caller, context};
use minivm_stdlib::support::{paths, percent_decode};

use super::{caller, calling_back};
use crate::native::faults::{self, Fault};
use crate::native::input::{Resolved, Source, Wanted};
use crate::prelude::*;

#[derive(Default)]
struct Loading {
    context: RefCell<Option<Resource>>,
    resolver: Held,
    is_disabled: Cell<bool>,
}

impl Source for Open {
    fn read(&mut self, target: &mut [u8]) -> Option<usize> {
        self.resource.kind()?;
        let piece = calling_back(|vm| self.stream.read(caller(vm), target.len()))?.unwrap_or_default();
        target[..piece.len()].copy_from_slice(&piece);
        Some(piece.len())
    }
}

/// A string, and how much of it has been read.
pub struct Reading(pub Str, pub usize);

impl Source for Reading {
    fn read(&mut self, target: &mut [u8]) -> Option<usize> {
        let count = std::io::Read::read(&mut &self.0[self.1..], target).ok()?;
        self.1 += count;
        Some(count)
    }
}

/// The absolute path of a local file, or else the URL as it is.
pub fn locate(name: &[u8]) -> Vec<u8> {
    let path = without_file_scheme(name);
    if scheme_of(path).is_some() {
        return name.into();
    }
    status::real_path(path).or_else(|| paths::simplify(path).ok()).unwrap_or_else(|| name.into())
}

/// With a slash at its end.
pub fn working_directory() -> Option<Vec<u8>> {
    let path = std::env::current_dir().ok()?.into_os_string().into_encoded_bytes();
    Some(bytes![path.strip_suffix(b"/").unwrap_or(&path), "/"])
}

fn open_stream(caller: Caller, name: &[u8], mode: &[u8]) -> Result<Option<Open>> {
    let own = caller.vm.state::<Loading>().context.borrow().clone();
    let context = own.unwrap_or_else(|| context::default_context(caller.vm));
    wrappers::open(caller, name, Request::new(mode, false, Some(&context)))
}

fn has_encoded_zero(caller: Caller, url: &[u8]) -> Result<bool> {
    let has_one = memchr::memmem::find(url, b"%00").is_some();
    if has_one {
        caller.warn("URI must not contain percent-encoded NUL bytes")?;
    }
    Ok(has_one)
}

/// libxml2 tries names that need not exist, so one that a wrapper does not know draws no warning.
pub fn open(url: &[u8]) -> Option<Box<dyn Source>> {
    calling_back(|vm| {
        let caller = caller(vm);
        if url.is_empty() || vm.state::<Loading>().is_disabled.get() || has_encoded_zero(caller, url)? {
            return Ok(None);
        }
        let wrapper = wrappers::locate(caller, url)?;
        let has_status = !matches!(wrapper, None | Some(Wrapper::Builtin(Scheme { files: None, .. })));
        let decoded =
            Some(percent_decode(url, false)).filter(|decoded| wrapper == Some(Wrapper::File) && decoded != url);
        for name in [url].into_iter().chain(decoded.as_deref()) {
            if !has_status || status::look_up(caller, name, QUIET)?.is_some() {
                return Ok(open_stream(caller, name, b"rb")?.map(|open| Box::new(open) as Box<dyn Source>));
            }
        }
        Ok(None)
    })?
}

pub fn create(caller: Caller, url: &[u8]) -> Result<Option<Open>> {
    if has_encoded_zero(caller, url)? {
        return Ok(None);
    }
    let is_file_url = without_file_scheme(url) != url;
    open_stream(caller, &if is_file_url { percent_decode(url, false) } else { url.into() }, b"wb")
}

/// Returns the length, if all of it was written.
pub fn save(call: &Call, url: &[u8], text: Option<Vec<u8>>) -> Result<Option<usize>> {
    let Some(text) = text else { return Ok(None) };
    let Some(open) = create(call.into(), url)? else { return Ok(None) };
    Ok(open.using(call.into(), |stream| stream.write(call.into(), &text))?.filter(|&count| count == text.len()))
}

/// Asks the script's resolver, if it has one.
pub fn resolve(Wanted { url, public_id, directory, doctype: [name, system_id, dtd_id] }: Wanted) -> Option<Resolved> {
    calling_back(|vm| {
        let resolver = vm.state::<Loading>().resolver.get();
        if resolver.is_null() {
            return Ok(url.map(Resolved::Name));
        }
        let value = |text: Option<Str>| text.map_or(Value::NULL, Value::from);
        let details =
            [("directory", directory), ("intSubName", name), ("extSubURI", system_id), ("extSubSystem", dtd_id)];
        let details = record(details.map(|(key, text)| (key, value(text))));
        let answer =
            vm.callable(&resolver)?.call([value(public_id.clone()), value(url), details.into()])?.into_dereferenced();
        if let Some(resource) = answer.as_resource() {
            let refusal = "The user entity loader callback has returned a resource, but it is not a stream";
            let stream = resource.content::<Handle>().ok_or_else(|| Throw::type_error(refusal))?.0.clone();
            return Ok(Some(Resolved::Source(Box::new(Open { resource: resource.clone(), stream }))));
        } else if !answer.is_null() {
            return Ok(Some(Resolved::Name(ops::to_string(vm, &answer)?)));
        }
        faults::add(Fault::plain(&match public_id {
            Some(id) => bytes!["Failed to load external entity \"", id, "\"\n"],
            None => b"Failed to load external entity because the resolver function returned null\n".into(),
        }));
        Ok(None)
    })?
}

#[builtin(stays_inside)]
fn libxml_set_streams_context(call: &Call, context: &Resource) -> Result<()> {
    let context = context::given_or_default(call, Some(context))?;
    call.vm.state::<Loading>().context.replace(Some(context));
    Ok(())
}

#[builtin(stays_inside, deprecated = "8.0, as external entity loading is disabled by default")]
fn libxml_disable_entity_loader(vm: &Vm, #[default(true)] disable: bool) -> bool {
    vm.state::<Loading>().is_disabled.replace(disable)
}

#[builtin(stays_inside, returns = "true")]
fn libxml_set_external_entity_loader(vm: &Vm, resolver_function: OneOf<{ CALLABLE | NULL }>) -> bool {
    vm.state::<Loading>().resolver.set(resolver_function.0.clone());
    true
}

#[builtin(stays_inside, returns = "?callable")]
fn libxml_get_external_entity_loader(vm: &Vm) -> Value {
    vm.state::<Loading>().resolver.get()
}
