//! What the script prints.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, BufWriter, Write};

use super::buffering::Buffers;
use crate::{Str, Throw, Vm};

const BUFFER_BYTES: usize = 32 << 10;

pub(super) struct Output {
    standard: RefCell<BufWriter<Box<dyn Write>>>,
    error: RefCell<Box<dyn Write>>,
    unbuffered: Cell<bool>,
    /// The file and line that first printed.
    start: OnceCell<(Str, u32)>,
    pub buffers: Buffers,
}

impl Output {
    pub fn new(standard: Box<dyn Write>, error: Box<dyn Write>, unbuffered: bool) -> Self {
        let standard = RefCell::new(BufWriter::with_capacity(BUFFER_BYTES, standard));
        let (start, buffers) = Default::default();
        Self { standard, error: RefCell::new(error), unbuffered: Cell::new(unbuffered), start, buffers }
    }

    /// Ends the script because a write has failed. Shutdown functions and destructors still run, and print to nowhere.
    #[cold]
    fn abandon(&self) -> Result<(), Throw> {
        drop(self.standard.replace(BufWriter::new(Box::new(io::sink()))).into_parts());
        Err(Throw::exit(255))
    }

    pub fn last_words(&self, message: &[u8]) {
        if let Ok(mut output) = self.standard.try_borrow_mut() {
            // The process is ending, and has nowhere to report a failure.
            _ = output.write_all(message).and_then(|()| output.flush());
        }
    }
}

impl Vm {
    /// Prints. As in PHP, a closed pipe or a full disk ends the script with status 255.
    #[inline]
    pub fn echo(&self, bytes: &[u8]) -> Result<(), Throw> {
        self.refuse_speculation()?;
        if self.output.buffers.is_empty() { self.write_output(bytes) } else { self.echo_to_buffer(bytes) }
    }

    /// Prints if that takes no more than adding to a buffer, and says whether it did. It needs no frame.
    #[inline]
    pub fn echo_quietly(&self, bytes: &[u8]) -> bool {
        let output = &self.output;
        if !output.buffers.is_empty() {
            return output.buffers.add_quietly(bytes);
        }
        let mut standard = output.standard.borrow_mut();
        let has_room = bytes.len() < standard.capacity() - standard.buffer().len();
        has_room && output.start.get().is_some() && !output.unbuffered.get() && standard.write_all(bytes).is_ok()
    }

    #[inline]
    pub(super) fn write_output(&self, bytes: &[u8]) -> Result<(), Throw> {
        if self.output.start.get().is_none() && !bytes.is_empty() {
            self.output.start.get_or_init(|| self.location());
        }
        let written = self.output.standard.borrow_mut().write_all(bytes);
        written.or_else(|_| self.output.abandon())?;
        if self.output.unbuffered.get() { self.flush() } else { Ok(()) }
    }

    /// Writes to standard output, past any output buffers. A failure is the caller's to report.
    pub fn write_standard_output(&self, bytes: &[u8]) -> io::Result<()> {
        let mut output = self.output.standard.borrow_mut();
        output.write_all(bytes)?;
        if self.output.unbuffered.get() { output.flush() } else { Ok(()) }
    }

    /// Where the script first printed, after which PHP takes no more headers.
    pub fn output_start(&self) -> Option<(Str, u32)> {
        self.output.start.get().cloned()
    }

    /// Says whether every write goes out at once.
    pub fn set_unbuffered(&self, unbuffered: bool) {
        self.output.unbuffered.set(unbuffered);
    }

    /// Sends buffered output on. Whatever sleeps, reads input or starts a process calls this first.
    pub fn flush(&self) -> Result<(), Throw> {
        let flushed = self.output.standard.borrow_mut().flush();
        flushed.or_else(|_| self.output.abandon())
    }

    /// Writes to standard error, after all that was printed before.
    pub fn write_error(&self, bytes: &[u8]) {
        // A failure to print shows at the next `echo`, and one to report has nowhere to show.
        _ = self.output.standard.borrow_mut().flush();
        _ = self.output.error.borrow_mut().write_all(bytes);
    }
}
