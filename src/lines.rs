//! `-B`, `-R`, `-F` and `-E`: running code for each line of standard input.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use minivm_lang::StartMode;
use minivm_runtime::{Source, Throw, Vm};
use minivm_stdlib::support::call_function;

use crate::console::Failure;
use crate::options::Lines;
use crate::script::Script;

fn source_of(code: &Option<OsString>, role: &str) -> Option<Source> {
    let name = format!("Command line {role} code").into();
    Some(Source { name, text: code.as_ref()?.as_bytes().into(), mode: StartMode::Code })
}

/// Returns the exit status.
pub fn process(vm: &Vm, lines: &Lines) -> Result<i32, Failure> {
    let file = lines.process_file.as_ref().map(|path| Script::File(path).read()).transpose()?;
    let for_each = file.or_else(|| source_of(&lines.process_code, "run"));
    Ok(vm.conclude(run_all(vm, lines, for_each)))
}

fn run_all(vm: &Vm, lines: &Lines, for_each: Option<Source>) -> Result<(), Throw> {
    let run = |source: Option<Source>| source.map_or(Ok(()), |source| vm.run_in_globals(source).map(drop));
    run(source_of(&lines.process_begin, "begin"))?;
    let input = vm.constant(b"STDIN").cloned().unwrap_or_default();
    for number in 1i64.. {
        let Ok(line) = call_function(vm, "fgets", [input.clone()])?.into_str() else { break };
        let len = line.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1);
        vm.globals().variable(b"argn").bind(line[..len].into());
        vm.globals().variable(b"argi").bind(number.into());
        run(for_each.clone())?;
    }
    run(source_of(&lines.process_end, "end"))
}
