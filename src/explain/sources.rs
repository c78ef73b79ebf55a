//! The text of each script that a run compiled.

use std::collections::HashMap;

use indexmap::IndexSet;
use minivm_jit::Site;
use minivm_runtime::Str;

/// Past this many bytes, as from endless `eval`s, only the names of scripts are kept.
const MOST_TEXT: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// An index into [`Sources`].
    pub file: usize,
    pub number: u32,
}

#[derive(Default)]
pub struct Sources {
    /// Names and texts. Evaluated code has many texts under one name.
    files: IndexSet<(String, String)>,
    /// By the address of the string that a script's functions have as their file, which is kept so that it stays theirs.
    compiled: HashMap<*const u8, (usize, Str)>,
    bytes: usize,
}

impl Sources {
    pub fn add(&mut self, file: &Str, text: &[u8]) {
        let text = String::from_utf8_lossy(if self.bytes < MOST_TEXT { text } else { b"" });
        let (index, is_new) = self.files.insert_full((String::from_utf8_lossy(file).into(), text.to_string()));
        self.bytes += if is_new { text.len() } else { 0 };
        self.compiled.insert(file.as_ptr(), (index, file.clone()));
    }

    /// `None` in code that belongs to the library.
    pub fn line_of(&self, site: Site) -> Option<Line> {
        self.compiled.get(&site.function.file.as_ptr()).map(|&(file, _)| Line { file, number: site.line() })
    }

    pub fn name(&self, file: usize) -> &str {
        self.files.get_index(file).map_or("", |(name, _)| name)
    }

    /// The name without its folders.
    pub fn short_name(&self, file: usize) -> &str {
        self.name(file).rsplit('/').next().unwrap_or_default()
    }

    /// As PHP counts them: a line ends at LF, CR or both.
    pub fn lines(&self, file: usize) -> impl Iterator<Item = &str> {
        self.files[file].1.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
    }

    pub fn text(&self, line: Line) -> &str {
        self.lines(line.file).nth((line.number as usize).saturating_sub(1)).unwrap_or_default().trim()
    }
}
