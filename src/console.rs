//! The command's own output. Unlike `print!`, it takes bytes and never panics on a closed stream.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_MID_LINE: AtomicBool = AtomicBool::new(false);

/// Standard output, without the line buffer of [`io::stdout`].
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.last().inspect(|&&last| IS_MID_LINE.store(last != b'\n', Relaxed));
        // SAFETY: this `File` only writes, and never closes. As in PHP, output goes to whatever descriptor 1 now is.
        let mut file = ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDOUT_FILENO) });
        loop {
            match file.write(bytes) {
                // A terminal stops blocking for output too when a script makes `STDIN` non-blocking.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => wait_for_room(),
                result => return result,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn wait_for_room() {
    let mut output = libc::pollfd { fd: libc::STDOUT_FILENO, events: libc::POLLOUT, revents: 0 };
    // SAFETY: the call is given the one record that it is told of. After a failure, the write is simply tried again.
    unsafe { libc::poll(&mut output, 1, -1) };
}

pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    Stdout.write_all(text.as_ref()).map_err(|_| Failure { message: Vec::new(), status: 255 })
}

/// Starts a new line, unless standard output is at the start of one.
pub fn end_line() -> Result<(), Failure> {
    print(if IS_MID_LINE.load(Relaxed) { "\n" } else { "" })
}

/// Writes to standard error, where a failure has nowhere to show.
pub fn report(text: impl AsRef<[u8]>) {
    _ = io::stderr().write_all(text.as_ref());
}

/// Why the command itself, rather than a script, cannot go on.
pub struct Failure {
    message: Vec<u8>,
    status: i32,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::verbatim(format!("error: {message}\n").into_bytes())
    }

    pub fn verbatim(message: Vec<u8>) -> Self {
        Self { message, status: 1 }
    }

    /// Prints the message, and returns the exit status.
    pub fn report(self) -> i32 {
        report(self.message);
        self.status
    }
}

/// The system's words for an error, without its number.
pub fn cause(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().into()
}
