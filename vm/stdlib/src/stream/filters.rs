//! Stream filters, and the chains of them that a stream has.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::conversions::{Converter, NAMES};
use super::handle::{Open, invalid_resource};
use super::user_filters::{self, UserFilter};
use super::{Caller, Stream};
use crate::prelude::*;

functions! { stream_filter_append, stream_filter_prepend, stream_filter_remove, stream_get_filters }

constants! { STREAM_FILTER_READ = 1, STREAM_FILTER_WRITE = 2, STREAM_FILTER_ALL = 3 }

const KIND: &str = "stream filter";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flush {
    No,
    Now,
    Close,
}

pub enum Filter {
    /// Out of its cell while it runs, since a warning's handler may use the stream.
    BuiltIn(Cell<Option<Converter>>),
    User(UserFilter),
}

impl Filter {
    fn new(caller: Caller, name: &[u8], parameters: Option<&Value>) -> Result<Option<Self>> {
        if let Some(converter) = Converter::new(caller.vm, name, parameters)? {
            return Ok(Some(Self::BuiltIn(Cell::new(Some(converter)))));
        }
        let Some(class) = user_filters::class_for(caller.vm, name) else {
            return caller.warn(bytes!["Unable to locate filter \"", name, "\""]).map(|()| None);
        };
        let filter = UserFilter::new(caller, name, &class, parameters)?;
        if filter.is_none() {
            caller.warn(bytes!["Unable to create or locate filter \"", name, "\""])?;
        }
        Ok(filter.map(Self::User))
    }

    fn run(&self, caller: Caller, stream: &Stream, pieces: Vec<Str>, flush: Flush) -> Result<Option<Vec<Str>>> {
        match self {
            Self::User(filter) => filter.run(caller, stream, pieces, flush == Flush::Close),
            Self::BuiltIn(cell) => {
                let Some(mut converter) = cell.take() else { return Ok(None) };
                let converted = converter.convert(caller, &pieces, flush != Flush::No);
                cell.set(Some(converter));
                Ok(converted?.map(|piece| if piece.is_empty() { Vec::new() } else { vec![piece] }))
            }
        }
    }

    fn close(&self, caller: Caller) -> Result<()> {
        if let Self::User(filter) = self { filter.close(caller) } else { Ok(()) }
    }
}

#[derive(Default)]
pub struct Chain(RefCell<Vec<Rc<Filter>>>);

impl Chain {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// Passes bytes through the filters from `first` on. Nothing comes back if one of them fails.
    pub fn run(
        &self,
        caller: Caller,
        stream: &Stream,
        first: usize,
        bytes: &[u8],
        flush: Flush,
    ) -> Result<Option<Vec<Str>>> {
        let mut pieces = if bytes.is_empty() { Vec::new() } else { vec![Str::new(bytes)] };
        let filters = self.0.borrow().clone();
        for filter in filters.iter().skip(first) {
            if pieces.is_empty() && flush == Flush::No {
                break;
            }
            let Some(output) = filter.run(caller, stream, pieces, flush)? else { return Ok(None) };
            pieces = output;
        }
        Ok(Some(pieces))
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
        chain.0.borrow_mut().insert(index, filter);
        open.close_in_script(caller.vm);
        if direction == STREAM_FILTER_READ && at_end && open.unread_bytes() > 0 {
            let unread = open.buffer.take();
            refill(open, chain.run(caller, open, index, unread.unread(), Flush::No)?);
        }
    }
    Ok(last)
}

fn refill(stream: &Stream, pieces: Option<Vec<Str>>) {
    pieces.iter().flatten().for_each(|piece| stream.buffer.borrow_mut().bytes.extend_from_slice(piece));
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
    stream_filter.close();
    let caller = Caller::from(call);
    let Some(held) = filter.run(caller, &stream, Vec::new(), Flush::Close)? else {
        return call.warning("Unable to flush filter, not removing").map(|()| false);
    };
    let held = held.iter().flat_map(|piece| piece.iter().copied()).collect::<Vec<_>>();
    let remove = |chain: &Chain| {
        let index = chain.0.borrow().iter().position(|other| Rc::ptr_eq(other, &filter))?;
        chain.0.borrow_mut().remove(index);
        Some(index)
    };
    if let Some(next) = remove(&stream.read_filters) {
        refill(&stream, stream.read_filters.run(caller, &stream, next, &held, Flush::No)?);
    } else if let Some(next) = remove(&stream.write_filters) {
        stream.write_filtered(caller, next, &held, Flush::No)?;
    }
    filter.close(caller).map(|()| true)
}

#[builtin]
fn stream_get_filters(vm: &Vm) -> Array {
    NAMES.into_iter().map(Value::from).chain(user_filters::names(vm)).collect()
}
