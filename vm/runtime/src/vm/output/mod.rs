//! What the script prints.

mod outlet;

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, Write};

use outlet::{Outlet, Unwritable};

use super::buffering::Buffers;
use crate::{Str, Throw, Vm};

pub(super) struct Output {
    standard: Outlet,
    error: RefCell<Box<dyn Write>>,
    /// Whether the script has been told that a write failed. From then on it prints to nowhere.
    is_aborted: Cell<bool>,
    pub has_timed_out: Cell<bool>,
    /// The file and line that first printed.
    start: OnceCell<(Str, u32)>,
    pub buffers: Buffers,
}

impl Output {
    pub fn new(standard: Box<dyn Write + Send>, error: Box<dyn Write>) -> Self {
        let (is_aborted, has_timed_out, start, buffers) = Default::default();
        Self { standard: Outlet::new(standard), error: RefCell::new(error), is_aborted, has_timed_out, start, buffers }
    }

    pub fn last_words(&self, message: &[u8]) {
        self.standard.last_words(message);
    }

    pub fn stop_timer(&self) {
        self.standard.stop_timer();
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
        if output.buffers.is_empty() { output.standard.gather(bytes) } else { output.buffers.add_quietly(bytes) }
    }

    #[inline]
    pub(super) fn write_output(&self, bytes: &[u8]) -> Result<(), Throw> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.output.start.get_or_init(|| self.location());
        self.output.standard.write(bytes).or_else(|failure| self.abort(failure))
    }

    /// Writes to standard output, past any output buffers. A failure is the caller's to report.
    pub fn write_standard_output(&self, bytes: &[u8]) -> io::Result<()> {
        let standard = &self.output.standard;
        standard.write(bytes).and_then(|()| standard.flush()).map_err(|Unwritable| io::ErrorKind::BrokenPipe.into())
    }

    /// Ends the script, unless it has asked to go on. Shutdown functions and destructors still run.
    #[cold]
    fn abort(&self, _: Unwritable) -> Result<(), Throw> {
        let is_known = self.output.is_aborted.replace(true);
        if is_known || self.setting_is_on("ignore_user_abort") { Ok(()) } else { Err(Throw::exit(255)) }
    }

    /// Whether output has been lost, and whether the script has passed its time limit.
    pub fn connection_faults(&self) -> (bool, bool) {
        (self.output.is_aborted.get(), self.output.has_timed_out.get())
    }

    /// Where the script first printed, after which PHP takes no more headers.
    pub fn output_start(&self) -> Option<(Str, u32)> {
        self.output.start.get().cloned()
    }

    /// Sends on what has been printed. Whatever affects, observes or waits for anything outside the process calls this
    /// first, which `#[builtin]` does for every builtin that does not declare otherwise.
    #[inline(always)]
    pub fn flush(&self) -> Result<(), Throw> {
        #[cold]
        fn send(vm: &Vm) -> Result<(), Throw> {
            vm.output.standard.flush().or_else(|failure| vm.abort(failure))
        }
        if self.output.standard.may_hold_output() { send(self) } else { Ok(()) }
    }

    /// [`Vm::flush`] for code that cannot end the script. A failure does so at the next poll.
    pub fn flush_quietly(&self) {
        self.output.standard.flush_or_interrupt();
    }

    /// Writes to standard error, after all that was printed before.
    pub fn write_error(&self, bytes: &[u8]) {
        self.flush_quietly();
        // A failure to report has nowhere to show.
        _ = self.output.error.borrow_mut().write_all(bytes);
    }
}
