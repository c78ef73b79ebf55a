//! Where the report goes, when other processes may have been given the same name for theirs.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process;

use minivm_jit::Inspect;

use super::formats::Format;
use super::report::Report;
use crate::console::{self, Failure};

pub struct Destination {
    format: Format,
    /// As it was asked for, but absolute, since the script may change its folder. Without one, it is standard error.
    path: Option<PathBuf>,
    /// Locked for as long as it is open.
    file: Option<File>,
}

impl Destination {
    /// Creates the file, so that a long run cannot end with nowhere to report.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self { format: Format::Text, path: None, file: None }) };
        let format = Format::of_file(path).ok_or_else(|| {
            let endings = "end in .html, .json, .folded or .callgrind, or start with callgrind.out or cachegrind.out";
            Failure::new(format!("--explain={}: the name must {endings}", path.display()))
        })?;
        let opened = std::path::absolute(path).and_then(|path| Ok((claim(&path, 0)?, path)));
        let (file, path) = opened.map_err(|error| cannot_write(path, &error))?;
        Ok(Self { format, path: Some(path), file: Some(file) })
    }

    /// What the JIT has to keep for it.
    pub fn inspect(&self) -> Inspect {
        if self.format == Format::Page { Inspect::Stages } else { Inspect::Causes }
    }

    /// For the child of a fork, which will make a file of its own.
    pub(super) fn leave_to_parent(&mut self) {
        self.file = None;
    }

    /// Lets the lock outlast an `exec`, which may be of this same command.
    pub(super) fn keep_from_successor(&self) {
        // SAFETY: the call takes no pointer, and the descriptor is open.
        self.file.iter().for_each(|file| _ = unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETFD, 0) });
    }

    /// Replaces any earlier report of this process.
    pub(super) fn write(&mut self, report: &Report) -> Result<(), Failure> {
        let content = self.format.render(report);
        let Some(path) = &self.path else {
            console::report(content);
            return Ok(());
        };
        let file = self.file.take().map_or_else(|| claim(path, 1), Ok);
        let written = file.and_then(|file| empty(self.file.insert(file))?.write_all(content.as_bytes()));
        written.map_err(|error| cannot_write(path, &error))
    }
}

/// Opens the first of `NAME.EXT`, `NAME.PID.EXT`, `NAME.PID-2.EXT` and so on that no running script has.
fn claim(path: &Path, attempt: u32) -> io::Result<File> {
    let suffix = if attempt > 1 { format!("-{attempt}") } else { String::new() };
    let numbered = path.with_extension(format!("{}{suffix}", process::id()));
    let own =
        if attempt == 0 { path.into() } else { numbered.with_added_extension(path.extension().unwrap_or_default()) };
    let mut file = File::options().write(true).create(true).truncate(false).open(own)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return claim(path, attempt + 1);
    }
    empty(&mut file)?;
    Ok(file)
}

fn empty(file: &mut File) -> io::Result<&mut File> {
    if file.metadata()?.len() > 0 {
        file.set_len(0).and_then(|()| file.rewind())?;
    }
    Ok(file)
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot write the report to {}: {}", path.display(), console::cause(error)))
}
