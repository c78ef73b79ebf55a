//! Output buffers: a stack, in which each passes what it has collected, through its handler, to the one below.

use std::cell::{Cell, RefCell};

use crate::{Str, Throw, ThrowKind, Value, Vm, bytes, heap, ops};

#[derive(Clone)]
pub struct OutputBuffer {
    pub contents: Str,
    /// A callable, or null.
    pub handler: Value,
    pub name: Str,
    /// The size at which it flushes itself, or zero.
    pub chunk_size: usize,
    /// PHP's `PHP_OUTPUT_HANDLER_*` abilities and states.
    pub flags: i64,
}

impl OutputBuffer {
    // Why a handler is called.
    pub const WRITE: i64 = 0;
    pub const START: i64 = 1;
    pub const CLEAN: i64 = 2;
    pub const FLUSH: i64 = 4;
    pub const FINAL: i64 = 8;
    // Its states.
    pub const STARTED: i64 = 0x1000;
    pub const DISABLED: i64 = 0x2000;
    pub const PROCESSED: i64 = 0x4000;
}

#[derive(Default)]
pub(super) struct Buffers {
    stack: RefCell<Vec<OutputBuffer>>,
    depth: Cell<usize>,
    /// While a handler runs: whether it has printed.
    handler_printed: Cell<Option<bool>>,
}

impl Buffers {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.depth.get() == 0
    }

    /// Adds to the innermost buffer if no handler and no limit has a say, and says whether it did.
    #[inline]
    pub fn add_quietly(&self, bytes: &[u8]) -> bool {
        let mut stack = self.stack.borrow_mut();
        let is_plain = |buffer: &&mut OutputBuffer| {
            let OutputBuffer { contents, chunk_size, flags, .. } = &**buffer;
            let fits = contents.has_room(bytes.len()) || heap::fits_string(contents.len() + bytes.len());
            *chunk_size == 0 && flags & OutputBuffer::DISABLED == 0 && self.handler_printed.get().is_none() && fits
        };
        stack.last_mut().filter(is_plain).map(|buffer| buffer.contents.push(bytes)).is_some()
    }

    /// Drops every buffer, with what it holds.
    pub fn discard(&self) {
        self.depth.set(0);
        self.handler_printed.set(None);
        self.stack.take();
    }
}

impl Vm {
    /// Looks at the buffers, outermost first.
    pub fn with_output_buffers<T>(&self, look: impl FnOnce(&[OutputBuffer]) -> T) -> T {
        look(&self.output.buffers.stack.borrow())
    }

    /// Ends the script if a handler is running, since the stack must not change under it.
    pub fn refuse_in_output_handler(&self, function: &str) -> Result<(), Throw> {
        let buffers = &self.output.buffers;
        if buffers.handler_printed.take().is_none() {
            return Ok(());
        }
        buffers.discard();
        Err(Throw::fatal(format!("{function}(): Cannot use output buffering in output buffering display handlers")))
    }

    pub fn start_output_buffer(&self, buffer: OutputBuffer) {
        self.output.buffers.stack.borrow_mut().push(buffer);
        self.output.buffers.depth.update(|depth| depth + 1);
    }

    #[inline(never)]
    pub(super) fn echo_to_buffer(&self, bytes: &[u8]) -> Result<(), Throw> {
        let buffers = &self.output.buffers;
        if let Some(printed) = buffers.handler_printed.get() {
            buffers.handler_printed.set(Some(printed || !bytes.is_empty()));
            return Ok(());
        }
        self.write_below(buffers.depth.get(), bytes)
    }

    /// Writes to the first working buffer under `level`, or else to the output.
    fn write_below(&self, level: usize, bytes: &[u8]) -> Result<(), Throw> {
        let mut stack = self.output.buffers.stack.borrow_mut();
        let mut below = stack.iter_mut().enumerate().take(level);
        let Some((level, buffer)) = below.rfind(|(_, buffer)| buffer.flags & OutputBuffer::DISABLED == 0) else {
            return self.write_output(bytes);
        };
        ops::append_bytes(self, &mut buffer.contents, bytes)?;
        if !(1..=buffer.contents.len()).contains(&buffer.chunk_size) {
            return Ok(());
        }
        drop(stack);
        self.check_native_stack()?;
        self.process_buffer(level, OutputBuffer::WRITE)
    }

    /// Empties the innermost buffer through its handler. `CLEAN` in `mode` drops the result, and `FINAL` the buffer.
    pub fn process_output_buffer(&self, mode: i64) -> Result<(), Throw> {
        self.output.buffers.depth.get().checked_sub(1).map_or(Ok(()), |level| self.process_buffer(level, mode))
    }

    fn process_buffer(&self, level: usize, mode: i64) -> Result<(), Throw> {
        let buffers = &self.output.buffers;
        let mut buffer = buffers.stack.borrow()[level].clone();
        let start = if buffer.flags & OutputBuffer::STARTED == 0 { OutputBuffer::START } else { 0 };
        let (mut outcome, mut printed) = (Ok(()), false);
        if !buffer.handler.is_null() && buffer.flags & OutputBuffer::DISABLED == 0 {
            buffers.handler_printed.set(Some(false));
            let handled = self.run_output_handler(&buffer, mode | start);
            printed = buffers.handler_printed.take() == Some(true);
            match handled {
                Ok(Some(text)) => buffer.contents = text,
                Err(throw) if self.is_final(&throw) => {
                    // PHP ends inside the handler, where nothing can be printed, not even the error.
                    buffers.discard();
                    return Err(if is_exception(&throw) { Throw::exit(255) } else { throw });
                }
                refusal => (outcome, buffer.flags) = (refusal.map(drop), buffer.flags | OutputBuffer::DISABLED),
            }
        }
        let mut stack = buffers.stack.borrow_mut();
        let Some(own) = stack.get_mut(level) else { return outcome };
        let state = if buffer.flags & OutputBuffer::DISABLED == 0 { OutputBuffer::PROCESSED } else { 0 };
        own.flags = buffer.flags | OutputBuffer::STARTED | state;
        own.contents = Str::empty();
        if mode & OutputBuffer::FINAL != 0 {
            stack.pop();
            buffers.depth.set(stack.len());
        }
        drop(stack);
        if printed {
            let builtin = self.position().0.and_then(|frame| frame.function().as_builtin());
            let subject = builtin.map_or("PHP Request Shutdown".into(), |builtin| format!("{}()", builtin.name));
            self.deprecated(bytes![
                subject,
                ": Producing output from user output handler ",
                buffer.name,
                " is deprecated"
            ])?;
        }
        if mode & OutputBuffer::CLEAN == 0 {
            self.write_below(level, &buffer.contents)?;
        }
        outcome
    }

    /// Whether a handler's throw comes after the script, with nothing left to take it.
    fn is_final(&self, throw: &Throw) -> bool {
        let is_uncaught = is_exception(throw) && self.exception_handler().is_null();
        self.position().0.is_none() && (is_uncaught || matches!(throw.kind(), ThrowKind::Exit(_)))
    }

    /// What the handler makes of the contents, unless it refuses them.
    fn run_output_handler(&self, buffer: &OutputBuffer, mode: i64) -> Result<Option<Str>, Throw> {
        let handler = self.callable(&buffer.handler).map_err(|why| self.invalid_callback(&buffer.handler, why))?;
        let result = handler.call([buffer.contents.clone().into(), mode.into()])?.into_dereferenced();
        match result.as_bool() {
            Some(accepted) => Ok(accepted.then(Str::empty)),
            None => ops::to_string(self, &result).map(Some),
        }
    }

    /// Flushes and removes every buffer, as the end of a script does, and returns the first failure of a handler.
    pub fn end_output_buffers(&self) -> Result<(), Throw> {
        let mut outcome = Ok(());
        while !self.output.buffers.is_empty() {
            outcome = outcome.and(self.process_output_buffer(OutputBuffer::FINAL));
        }
        outcome
    }
}

fn is_exception(throw: &Throw) -> bool {
    matches!(throw.kind(), ThrowKind::Object(_) | ThrowKind::Error { .. })
}
