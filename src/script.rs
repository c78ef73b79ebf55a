//! Where the main script comes from.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, IsTerminal, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use minivm_lang::StartMode;
use minivm_runtime::{Source, bytes};

use crate::console::{self, Failure};

const STANDARD_INPUT: &[u8] = b"Standard input code";

#[derive(Clone, Copy)]
pub enum Script<'a> {
    File(&'a Path),
    Code(&'a OsStr),
    StandardInput,
}

impl<'a> Script<'a> {
    pub fn read(self) -> Result<Source, Failure> {
        let source = match self {
            Self::File(path) => Source::read(path),
            Self::Code(code) => {
                Ok(Source { name: b"Command line code".into(), text: code.as_bytes().into(), mode: StartMode::Code })
            }
            Self::StandardInput => read_standard_input(),
        };
        source.map_err(|error| self.unreadable(&error))
    }

    /// The same, with a file called as it was typed, and not by its real path.
    pub fn read_as_named(self) -> Result<Source, Failure> {
        let Self::File(path) = self else { return self.read() };
        Ok(Source::new(self.name().into(), fs::read(path).map_err(|error| self.unreadable(&error))?))
    }

    pub fn require_readable(self) -> Result<(), Failure> {
        let Self::File(path) = self else { return Ok(()) };
        fs::metadata(path).map(drop).map_err(|error| self.unreadable(&error))
    }

    fn unreadable(self, error: &io::Error) -> Failure {
        Failure::verbatim(bytes!["Could not open input file: ", self.name(), " (", console::cause(error), ")\n"])
    }

    /// What `$argv[0]` holds: the path as it was typed or, even for `-r`, PHP's name for standard input.
    pub fn name(self) -> &'a [u8] {
        match self {
            Self::File(path) => path.as_os_str().as_bytes(),
            Self::Code(_) | Self::StandardInput => STANDARD_INPUT,
        }
    }
}

fn read_standard_input() -> io::Result<Source> {
    if io::stdin().is_terminal() {
        console::report("Reading a script from standard input: start with <?php, end with Ctrl-D. See --help.\n");
    }
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    Ok(Source { name: STANDARD_INPUT.into(), text, mode: StartMode::Html })
}
