//! The text of each script that a run compiled.

use std::cell::OnceCell;
use std::ops::Range;

use indexmap::IndexMap;
use minivm_jit::Site;
use minivm_lang::lexer::StartMode;
use minivm_runtime::{Source, Str};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::packages::Package;

/// Past this many bytes, as from endless `eval`s, only the names of scripts are kept.
const MOST_TEXT: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// An index into [`Sources`].
    pub file: usize,
    pub number: u32,
}

/// What is worked out only for the files that a report mentions.
struct Details {
    mode: StartMode,
    text: OnceCell<(String, Vec<Range<usize>>)>,
    package: OnceCell<Package>,
}

#[derive(Default)]
pub struct Sources {
    /// By name and content. Evaluated code has many contents under one name.
    files: IndexMap<(String, Vec<u8>), Details, FxBuildHasher>,
    /// By the address of the string that a script's functions have as their file, which is kept so that it stays theirs.
    compiled: FxHashMap<*const u8, (usize, Str)>,
    bytes: usize,
}

impl Sources {
    pub fn add(&mut self, file: &Str, source: &Source) {
        let content = if self.bytes < MOST_TEXT { &source.text[..] } else { b"" };
        let entry = self.files.entry((String::from_utf8_lossy(file).into(), content.into()));
        self.compiled.insert(file.as_ptr(), (entry.index(), file.clone()));
        entry.or_insert_with(|| {
            self.bytes += content.len();
            Details { mode: source.mode, text: OnceCell::new(), package: OnceCell::new() }
        });
    }

    /// `None` in code that belongs to the library.
    pub fn line_of(&self, site: Site) -> Option<Line> {
        self.compiled.get(&site.function.file.as_ptr()).map(|&(file, _)| Line { file, number: site.line() })
    }

    pub fn name(&self, file: usize) -> &str {
        self.files.get_index(file).map_or("", |((name, _), _)| name)
    }

    /// The name without its folders.
    pub fn short_name(&self, file: usize) -> &str {
        self.name(file).rsplit('/').next().unwrap_or_default()
    }

    pub fn package(&self, file: usize) -> &Package {
        let ((name, content), details) = self.files.get_index(file).expect("the file has been added");
        details.package.get_or_init(|| Package::of(name, content, details.mode))
    }

    /// As PHP counts them: a line ends at LF, CR or both.
    fn split(&self, file: usize) -> &(String, Vec<Range<usize>>) {
        let ((_, content), details) = self.files.get_index(file).expect("the file has been added");
        details.text.get_or_init(|| {
            let text = String::from_utf8_lossy(content).trim_start_matches('\u{feff}').to_owned();
            let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
            let lines = text.lines().flat_map(|line| line.split('\r'));
            let lines = lines.map(|line| offset(line)..offset(line) + line.len()).collect();
            (text, lines)
        })
    }

    pub fn line_count(&self, file: usize) -> u32 {
        self.split(file).1.len() as u32
    }

    /// With its indentation.
    pub fn whole_text(&self, line: Line) -> &str {
        let (text, lines) = self.split(line.file);
        lines.get((line.number as usize).saturating_sub(1)).map_or("", |range| &text[range.clone()])
    }

    pub fn text(&self, line: Line) -> &str {
        self.whole_text(line).trim()
    }
}
