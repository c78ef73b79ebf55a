//! All that libxml2 reads by name, it reads through these callbacks.

use std::ffi::c_int;
use std::{ptr, slice};

use minivm_libxml2 as ffi;

use super::{CText, borrowed, copied};
use crate::libxml::loading;
use crate::prelude::Str;

pub trait Source {
    /// Fills the start of `target`, and says how much. Nothing is the end, and `None` a failure.
    fn read(&mut self, target: &mut [u8]) -> Option<usize>;
}

pub(super) fn into_data(source: Box<dyn Source>) -> ffi::Opaque {
    Box::into_raw(Box::new(source)).cast()
}

pub(super) unsafe extern "C" fn read(source: ffi::Opaque, target: *mut u8, len: c_int) -> c_int {
    // SAFETY: the data is from `into_data`, and libxml2 gives that much room, which is cleared before it is lent.
    let count = unsafe {
        target.write_bytes(0, len as usize);
        (*source.cast::<Box<dyn Source>>()).read(slice::from_raw_parts_mut(target, len as usize))
    };
    count.map_or(-1, |count| count.min(len as usize) as c_int)
}

pub(super) unsafe extern "C" fn close(source: ffi::Opaque) -> c_int {
    // SAFETY: the data is from `into_data`, and libxml2 closes it once.
    drop(unsafe { Box::from_raw(source.cast::<Box<dyn Source>>()) });
    0
}

pub(super) unsafe extern "C" fn open_by_name(name: ffi::Text, encoding: c_int) -> ffi::Opaque {
    // SAFETY: libxml2 gives a name, and the buffer comes to own the source.
    unsafe {
        let source = copied(name).and_then(|name| loading::open(&name));
        source.map_or(ptr::null_mut(), |source| {
            ffi::xmlParserInputBufferCreateIO(read, close, into_data(source), encoding)
        })
    }
}

/// An external entity that a parser wants.
pub struct Wanted {
    pub url: Option<Str>,
    pub public_id: Option<Str>,
    pub directory: Option<Str>,
    /// The name, the system id and the public id of the document's DTD.
    pub doctype: [Option<Str>; 3],
}

pub enum Resolved {
    Name(Str),
    Source(Box<dyn Source>),
}

pub(super) unsafe extern "C" fn load_entity(url: ffi::Text, public_id: ffi::Text, parser: ffi::Opaque) -> ffi::Opaque {
    // SAFETY: libxml2 gives texts and a parser, any of which may be null. The input comes to own the source.
    unsafe {
        let [mut name, mut system_id, mut dtd_id] = [ptr::null(); 3];
        ffi::xmlCtxtGetDocTypeDecl(parser, &mut name, &mut system_id, &mut dtd_id);
        let wanted = Wanted {
            url: copied(url),
            public_id: copied(public_id),
            directory: (!parser.is_null()).then(|| borrowed(ffi::directory_of(parser))).flatten().map(Str::new),
            doctype: [name, system_id, dtd_id].map(|text| copied(text)),
        };
        match loading::resolve(wanted) {
            Some(Resolved::Name(name)) => ffi::xmlNewInputFromFile(parser, CText::new(&name).pointer()),
            Some(Resolved::Source(source)) => ffi::xmlNewInputFromIO(ptr::null(), read, close, into_data(source), 0),
            None => ptr::null_mut(),
        }
    }
}
