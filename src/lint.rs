//! `-l`: compiles without running, and reports as `php -l` does.

use minivm_runtime::bytes;

use crate::console::{self, Failure};
use crate::options::Options;
use crate::run;
use crate::script::Script;

/// Returns the status of the last file that failed, or 0.
pub fn check_all(options: &Options) -> i32 {
    let others = options.arguments.iter().map(|path| Script::File(path.as_ref()));
    let scripts = [options.script()].into_iter().chain(others);
    let statuses = scripts.map(|script| check(script, options).unwrap_or_else(Failure::report));
    statuses.fold(0, |earlier, status| if status == 0 { earlier } else { status })
}

/// Each file has a VM of its own, since compiling it declares its functions and some of its classes.
fn check(script: Script, options: &Options) -> Result<i32, Failure> {
    let source = script.read_as_named()?;
    let vm = run::new_vm(options, None)?;
    let status = vm.check_script(source);
    run::dismantle(vm);
    let verdict = if status == 0 { "No syntax errors detected in " } else { "Errors parsing " };
    console::print(bytes![verdict, script.name(), "\n"]).map(|()| status)
}
