//! What libxml2 has complained of, kept until a builtin asks.

use std::cell::RefCell;

use minivm_libxml2::{self as ffi, RawError};

use super::borrowed;

#[derive(Clone, Default)]
pub struct Fault {
    pub domain: i32,
    pub level: i32,
    pub code: i32,
    pub line: i32,
    pub column: i32,
    pub message: Vec<u8>,
    pub file: Option<Vec<u8>>,
    /// As libxml2 would print it, with the place in the source.
    pub lines: Vec<u8>,
}

impl Fault {
    pub const WARNING: i32 = 1;

    /// One that is only a message.
    pub fn plain(message: &[u8]) -> Self {
        Self { level: 2, code: 1, message: message.into(), lines: message.into(), ..Self::default() }
    }

    /// Of XPath, XML Schema or RELAX NG.
    pub fn is_of_other_language(&self) -> bool {
        matches!(self.domain, 12 | 16..=19)
    }

    pub fn is_of_validity(&self) -> bool {
        matches!(self.domain, 4 | 23)
    }

    pub fn is_of_input(&self) -> bool {
        self.domain == 8
    }
}

thread_local! {
    static FAULTS: RefCell<Vec<Fault>> = const { RefCell::new(Vec::new()) };
}

pub fn add(fault: Fault) {
    FAULTS.with_borrow_mut(|faults| faults.push(fault));
}

#[inline]
pub fn are_waiting() -> bool {
    FAULTS.with_borrow(|faults| !faults.is_empty())
}

pub fn take() -> Vec<Fault> {
    FAULTS.take()
}

pub(super) unsafe extern "C" fn receive(_: ffi::Opaque, error: *const RawError) {
    unsafe extern "C" fn add_to_lines(piece: ffi::Text) {
        // SAFETY: the glue gives a text.
        let piece = unsafe { borrowed(piece) }.unwrap_or_default();
        FAULTS.with_borrow_mut(|faults| faults.last_mut().map(|fault| fault.lines.extend_from_slice(piece)));
    }
    // SAFETY: libxml2 gives an error, whose texts are null or alive.
    unsafe {
        let RawError { domain, level, code, line, column, message, file, .. } = *error;
        let (message, file) = (borrowed(message).unwrap_or_default().into(), borrowed(file).map(Vec::from));
        add(Fault { domain, level, code, line, column, message, file, lines: Vec::new() });
        ffi::format_error(error, add_to_lines);
    }
}

pub(super) unsafe extern "C" fn receive_message(message: ffi::Text) {
    // SAFETY: the glue gives a text.
    add(Fault::plain(unsafe { borrowed(message) }.unwrap_or_default()));
}
