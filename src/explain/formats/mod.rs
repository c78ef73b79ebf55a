//! The forms of the report. In each, what comes from the script stays text.

mod callgrind;
mod data;
mod folded;
mod page;
mod text;

use std::path::Path;

use super::report::Report;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Data,
    Page,
    Callgrind,
    Folded,
}

impl Format {
    pub fn of_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.rsplit_once('.')?.1 {
            "json" => Some(Self::Data),
            "html" | "htm" => Some(Self::Page),
            "folded" => Some(Self::Folded),
            "callgrind" => Some(Self::Callgrind),
            // The names that KCachegrind and PhpStorm look for.
            _ => ["callgrind.out", "cachegrind.out"]
                .iter()
                .any(|start| name.starts_with(start))
                .then_some(Self::Callgrind),
        }
    }

    pub fn render(self, report: &Report) -> String {
        match self {
            Self::Text => text::render(report),
            Self::Data => format!("{:#}\n", data::summary(report)),
            Self::Page => page::render(report),
            Self::Callgrind => callgrind::render(report),
            Self::Folded => folded::render(report),
        }
    }
}

/// Without the letters that end a line, or that a terminal would take for a command.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A name that tells the function from all others.
fn full_name(report: &Report, function: usize) -> String {
    let function = &report.function_list[function];
    printable(&match (function.name.strip_suffix('}'), function.line) {
        (Some(start), Some(line)) => format!("{start}:{}:{}}}", report.sources.name(line.file), line.number),
        _ => function.name.clone(),
    })
}
