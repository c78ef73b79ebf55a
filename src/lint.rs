//! `-l`: compiles without running, and reports as `php -l` does.

use minivm_lang::error::{ErrorKind, Level};
use minivm_runtime::bytes;

use crate::console::{self, Failure};
use crate::options::Options;
use crate::script::Script;
use crate::snippet;

/// Returns the status of the last file that failed, or 0.
pub fn check_all(options: &Options) -> Result<i32, Failure> {
    let others = options.arguments.iter().map(|path| Script::File(path.as_ref()));
    let statuses = [options.script()].into_iter().chain(others).map(|one| check(one).unwrap_or_else(Failure::report));
    Ok(statuses.fold(0, |earlier, status| if status == 0 { earlier } else { status }))
}

fn check(script: Script) -> Result<i32, Failure> {
    let (name, source) = (script.name(), script.read()?);
    let compiled =
        minivm_lang::parse_file(&source.text, source.mode).and_then(|tree| minivm_lang::compile(&tree, name, false));
    for diagnostic in compiled.as_ref().map_or_else(|error| &error.diagnostics, |compiled| &compiled.diagnostics) {
        let label = if diagnostic.level == Level::Deprecated { "Deprecated" } else { "Warning" };
        console::print(bytes![
            "\n",
            label,
            ": ",
            diagnostic.message,
            " in ",
            name,
            format!(" on line {}\n", diagnostic.line)
        ])?;
    }
    let Err(error) = compiled else {
        return console::print(bytes!["No syntax errors detected in ", name, "\n"]).map(|()| 0);
    };
    if let Some(snippet) = snippet::for_terminal(name, &source.text, &error) {
        console::report(snippet);
    }
    let (label, trailer) = match error.kind {
        ErrorKind::Parse => ("Parse error", ""),
        ErrorKind::Fatal => ("Fatal error", "Stack trace:\n#0 {main}\n"),
    };
    let place = bytes![" in ", name, format!(" on line {}\n", error.line)];
    console::print(bytes!["\n", label, ": ", error.message, place, trailer, "Errors parsing ", name, "\n"])?;
    Ok(255)
}
