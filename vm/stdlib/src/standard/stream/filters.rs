//! Stream filters, and the chains of them that a stream has.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::conversions::Converter;
use super::handle::{Open, invalid_resource};
use super::user_filters::{self, UserFilter};
use super::wrappers::registered;
use super::{Caller, Stream, io};
use crate::prelude::*;

constants! { STREAM_FILTER_READ = 1, STREAM_FILTER_WRITE = 2, STREAM_FILTER_ALL = 3 }

const KIND: &str = "stream filter";
const NAMES: [&str; 7] =
    ["convert.iconv.*", "string.rot13", "string.toupper", "string.tolower", "convert.*", "consumed", "dechunk"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flush {
    No,
    Now,
    Close,
}

/// What a filter has made of its input.
pub enum Filtered {
    Passed(Vec<Str>),
    /// It needs more, and the filters after it are not called.
    Held,
    Failed,
}

/// Where a filter adds how much of its input it has taken, if anything wants to know.
pub type Consumed<'a> = Option<&'a mut i64>;

/// A filter of the library's.
pub trait Transform {
    fn convert(&mut self, caller: Caller, pieces: &[Str], flush: Flush) -> Result<Filtered>;
}

type NewTransform = fn(Caller, &[u8], Option<&Value>) -> Result<Option<Box<dyn Transform>>>;

/// The filters of an extension, which lists them with `register!(Streams(...))`.
pub struct Family {
    pub pattern: &'static str,
    /// Takes the filter's name and its parameters.
    pub new: NewTransform,
}

pub enum Filter {
    /// Out of its cell while it runs, since a warning's handler may use the stream.
    Converting(Cell<Option<Box<dyn Transform>>>),
    /// `consumed`, which when it closes moves the stream to the end of what has passed through it. This is that position.
    Counting(Cell<Option<i64>>),
    User(UserFilter),
}

/// PHP still warns when an exception is on its way, but calls no handler for that.
pub fn complain_despite<T>(caller: Caller, throw: Throw, message: Vec<u8>) -> Result<T> {
    if caller.vm.error_handler().is_null()
        && !throw.is_fatal()
        && !matches!(throw.kind(), minivm_runtime::ThrowKind::Exit(_))
    {
        caller.warn(message)?;
    }
    Err(throw)
}

impl Filter {
    fn new(caller: Caller, name: &[u8], parameters: Option<&Value>) -> Result<Option<Self>> {
        let filter = match Registered::find(caller.vm, name) {
            Some(Registered::User(class)) => UserFilter::new(caller, name, &class, parameters)
                .or_else(|throw| {
                    complain_despite(caller, throw, bytes!["Unable to create or locate filter \"", name, "\""])
                })?
                .map(Self::User),
            Some(Registered::BuiltIn) if name == b"consumed" => Some(Self::Counting(Cell::new(None))),
            Some(Registered::BuiltIn) => {
                let converter = Converter::new(caller, name, parameters)?;
                converter.map(|converter| Self::Converting(Cell::new(Some(Box::new(converter)))))
            }
            Some(Registered::Family(family)) => {
                (family.new)(caller, name, parameters)?.map(|transform| Self::Converting(Cell::new(Some(transform))))
            }
            None => return caller.warn(bytes!["Unable to locate filter \"", name, "\""]).map(|()| None),
        };
        if filter.is_none() {
            caller.warn(bytes!["Unable to create or locate filter \"", name, "\""])?;
        }
        Ok(filter)
    }

    fn run(
        &self,
        caller: Caller,
        stream: &Stream,
        pieces: Vec<Str>,
        flush: Flush,
        consumed: Consumed,
    ) -> Result<Filtered> {
        let len = pieces.iter().map(|piece| piece.len() as i64).sum::<i64>();
        let filtered = match self {
            Self::User(filter) => return filter.run(caller, stream, pieces, flush == Flush::Close, consumed),
            Self::Counting(end) => {
                let position = end.get().unwrap_or(stream.position());
                end.set(Some(position.saturating_add(len)));
                if flush == Flush::Close {
                    stream.seek(caller, position, io::SEEK_SET)?;
                }
                Filtered::Passed(pieces)
            }
            Self::Converting(cell) => {
                let Some(mut converter) = cell.take() else { return Ok(Filtered::Failed) };
                let converted = converter.convert(caller, &pieces, flush);
                cell.set(Some(converter));
                converted?
            }
        };
        if let Some(consumed) = consumed {
            *consumed = len;
        }
        Ok(filtered)
    }

    fn close(&self, caller: Caller) -> Result<()> {
        if let Self::User(filter) = self { filter.close(caller) } else { Ok(()) }
    }
}

/// What a filter's name stands for.
enum Registered {
    BuiltIn,
    Family(&'static Family),
    /// The name of a class.
    User(Str),
}

impl Registered {
    /// Tries the name, and then ever shorter starts of it followed by `.*`.
    fn find(vm: &Vm, name: &[u8]) -> Option<Self> {
        let patterns = memchr::memrchr_iter(b'.', name).map(|dot| Str::concat(&[&name[..dot], b".*"]));
        [Str::new(name)].into_iter().chain(patterns).find_map(|key| {
            if let Some(family) = registered::<Family>().find(|family| *family.pattern.as_bytes() == *key) {
                return Some(Self::Family(family));
            }
            if is_built_in(&key) { Some(Self::BuiltIn) } else { user_filters::class_for(vm, &key).map(Self::User) }
        })
    }
}

pub fn is_built_in(name: &[u8]) -> bool {
    built_in_names().any(|known| known.as_bytes() == name)
}

fn built_in_names() -> impl Iterator<Item = &'static str> {
    registered::<Family>().map(|family| family.pattern).chain(NAMES)
}

#[derive(Default)]
pub struct Chain(RefCell<Vec<Rc<Filter>>>);

impl Chain {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        for filter in self.0.borrow().iter().filter(|filter| Rc::strong_count(filter) == 1) {
            if let Filter::User(UserFilter(object)) = &**filter {
                visit(&object.peek_value());
            }
        }
    }

    /// Passes bytes through the filters. Only the first is asked what it has consumed.
    pub fn run(
        &self,
        caller: Caller,
        stream: &Stream,
        bytes: &[u8],
        flush: Flush,
        mut consumed: Consumed,
    ) -> Result<Filtered> {
        let mut pieces = if bytes.is_empty() { Vec::new() } else { vec![Str::new(bytes)] };
        let filters = self.0.borrow().clone();
        for filter in filters {
            match filter.run(caller, stream, pieces, flush, consumed.take())? {
                Filtered::Passed(output) => pieces = output,
                stopped => return Ok(stopped),
            }
        }
        Ok(Filtered::Passed(pieces))
    }

    /// Tells one filter that it is closing, and passes what it gives through those after it.
    fn empty_out(&self, caller: Caller, stream: &Stream, filter: &Rc<Filter>) -> Result<Filtered> {
        let (mut pieces, mut flush) = (Vec::new(), Flush::Close);
        let filters = self.0.borrow().clone();
        for next in filters.iter().skip_while(|other| !Rc::ptr_eq(other, filter)) {
            match next.run(caller, stream, pieces, std::mem::replace(&mut flush, Flush::No), None)? {
                Filtered::Passed(output) => pieces = output,
                stopped => return Ok(stopped),
            }
        }
        Ok(Filtered::Passed(pieces))
    }

    fn contains(&self, filter: &Rc<Filter>) -> bool {
        self.0.borrow().iter().any(|other| Rc::ptr_eq(other, filter))
    }

    fn remove(&self, caller: Caller, filter: &Rc<Filter>) -> Result<()> {
        self.0.borrow_mut().retain(|other| !Rc::ptr_eq(other, filter));
        filter.close(caller)
    }

    pub fn clear(&self, caller: Caller) -> Result<()> {
        self.0.take().iter().try_for_each(|filter| filter.close(caller))
    }
}

/// The content of a filter's resource.
pub struct Attached {
    stream: Weak<Stream>,
    filter: Weak<Filter>,
}

pub fn directions_of(mode: &[u8]) -> i64 {
    let has_any = |letters: &[u8]| i64::from(mode.iter().any(|letter| letters.contains(letter)));
    (has_any(b"r+") * STREAM_FILTER_READ) | (has_any(b"wa+") * STREAM_FILTER_WRITE)
}

/// Adds a filter for each of the directions, and returns the last.
pub fn attach(
    caller: Caller,
    open: &Open,
    name: &[u8],
    directions: i64,
    parameters: Option<&Value>,
    at_end: bool,
) -> Result<Option<Attached>> {
    let mut last = None;
    for (direction, chain) in [(STREAM_FILTER_READ, &open.read_filters), (STREAM_FILTER_WRITE, &open.write_filters)] {
        if directions & direction == 0 {
            continue;
        }
        let Some(filter) = Filter::new(caller, name, parameters)?.map(Rc::new) else { return Ok(None) };
        last = Some(Attached { stream: Rc::downgrade(&open.stream), filter: Rc::downgrade(&filter) });
        let index = if at_end { chain.0.borrow().len() } else { 0 };
        chain.0.borrow_mut().insert(index, filter.clone());
        open.close_in_script(caller.vm);
        if direction == STREAM_FILTER_READ && at_end && !filter_unread(caller, open, &filter)? {
            caller.warn("Filter failed to process pre-buffered data")?;
            return chain.remove(caller, &filter).map(|()| None);
        }
    }
    Ok(last)
}

/// Passes what has been read ahead through a new filter, and says whether that succeeded.
fn filter_unread(caller: Caller, stream: &Stream, filter: &Filter) -> Result<bool> {
    let unread = Str::new(stream.buffer.borrow().unread());
    if unread.is_empty() {
        return Ok(true);
    }
    let pieces = match filter.run(caller, stream, vec![unread], Flush::No, Some(&mut 0))? {
        Filtered::Passed(pieces) => pieces,
        Filtered::Held => Vec::new(),
        Filtered::Failed => return Ok(false),
    };
    let mut buffer = stream.buffer.borrow_mut();
    buffer.clear();
    buffer.add(&pieces);
    Ok(true)
}

fn add(
    call: &Call,
    stream: &Resource,
    name: &[u8],
    mode: i64,
    params: Option<&Value>,
    at_end: bool,
) -> Result<OrFalse<Resource>> {
    let open = Open::of(call, stream)?;
    let directions = if mode & STREAM_FILTER_ALL == 0 { directions_of(&open.mode) } else { mode };
    let attached = attach(call.into(), &open, name, directions, params, at_end)?;
    let resource = attached.map(|attached| Resource::new(KIND, Rc::new(attached)));
    open.filter_resources.borrow_mut().retain(|earlier| earlier.kind().is_some());
    open.filter_resources.borrow_mut().extend(resource.clone());
    Ok(OrFalse(resource))
}

#[builtin]
fn stream_filter_append(
    call: &Call,
    stream: &Resource,
    filter_name: &[u8],
    #[default(0)] mode: i64,
    #[optional] params: Option<&Value>,
) -> Result<OrFalse<Resource>> {
    add(call, stream, filter_name, mode, params, true)
}

#[builtin]
fn stream_filter_prepend(
    call: &Call,
    stream: &Resource,
    filter_name: &[u8],
    #[default(0)] mode: i64,
    #[optional] params: Option<&Value>,
) -> Result<OrFalse<Resource>> {
    add(call, stream, filter_name, mode, params, false)
}

#[builtin]
fn stream_filter_remove(call: &Call, stream_filter: &Resource) -> Result<bool> {
    let attached = stream_filter.content::<Attached>();
    let live = attached.and_then(|attached| attached.stream.upgrade().zip(attached.filter.upgrade()));
    let (stream, filter) = live.ok_or_else(|| invalid_resource(call, KIND))?;
    let (caller, is_reading) = (Caller::from(call), stream.read_filters.contains(&filter));
    let chain = if is_reading { &stream.read_filters } else { &stream.write_filters };
    match chain.empty_out(caller, &stream, &filter)? {
        Filtered::Passed(pieces) if is_reading => stream.buffer.borrow_mut().add(&pieces),
        Filtered::Passed(pieces) => _ = stream.write_pieces(caller, &pieces)?,
        Filtered::Held => {}
        Filtered::Failed => return call.warning("Unable to flush filter, not removing").map(|()| false),
    }
    stream_filter.close();
    chain.remove(caller, &filter).map(|()| true)
}

#[builtin]
fn stream_get_filters(vm: &Vm) -> Array {
    built_in_names().map(Value::from).chain(user_filters::names(vm)).collect()
}

impl Native for Attached {}
