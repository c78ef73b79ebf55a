//! The command line, tested through the binary.

#[path = "../common/mod.rs"]
mod common;

mod arguments;
mod as_php;
mod bad_input;
mod bench;
mod counts;
mod executable_memory;
mod extensions;
mod library;
mod lint;
mod memory;
mod mutation;
mod options;
mod output;
mod recursion;
mod signals;
mod sources;
mod terminal;
mod text;

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use common::Outcome;

/// A temporary folder to run scripts in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        Self(tempfile::tempdir().unwrap()).and(name, contents)
    }

    fn and(self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    /// Runs `minivm` here. In its standard output, the folder is `%DIR%`.
    fn run(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        let mut outcome = common::run(common::command(arguments).current_dir(&self.0), "");
        outcome.stdout = outcome.stdout.replace(&*self.0.path().canonicalize().unwrap().to_string_lossy(), "%DIR%");
        outcome
    }
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
