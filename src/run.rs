//! Wires the VM, the library and the JIT together, and runs the script.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::mem;
use std::rc::Rc;

use minivm_jit::{Dumps, Inspect, Stress, Tracer};
use minivm_runtime::{Config, Jit, Vm, bytes};

use crate::console::{self, Failure};
use crate::explain::{self, Destination};
use crate::options::{Dump, JitMode, Options};
use crate::script::Script;
use crate::superglobals::Superglobals;
use crate::{library, lines, native_stack, prompt, settings, signals, snippet, stress};

/// Returns the script's exit status.
pub fn run(options: &Options) -> Result<i32, Failure> {
    let is_at_terminal = matches!(options.script(), Script::StandardInput) && io::stdin().is_terminal();
    let has_script = !is_at_terminal && !options.interactive && !options.lines.are_wanted();
    let source = has_script.then(|| options.script().read()).transpose()?;
    let stress = stress::from_environment()?;
    let destination = options.explain.as_ref().map(|path| Destination::open(path.as_deref())).transpose()?;
    let inspect = destination.as_ref().map(Destination::inspect);
    let tracer = (options.jit_mode() == JitMode::Trace).then(|| new_tracer(options, stress, inspect)).transpose()?;
    let vm = new_vm(options, tracer.clone())?;
    stress::apply_to(&vm);
    let has_report = options.jit_stats || destination.is_some();
    let observed = |run: Box<dyn FnOnce() -> Result<i32, Failure> + '_>| {
        let status = match destination {
            Some(destination) => explain::explaining(&vm, tracer.as_ref(), destination, options.explain_memory, run),
            None => run(),
        };
        if options.jit_stats {
            let stats = tracer.as_ref().map_or("The JIT is off.\n".into(), |tracer| tracer.stats().to_string());
            console::report(stats);
        }
        status
    };
    let status = vm.hosting(|| match source {
        Some(source) if has_report => signals::deferring(|grace| {
            observed(Box::new(|| {
                let status = vm.run_script(source);
                grace.extend_for_report();
                Ok(status)
            }))
        }),
        Some(source) => Ok(vm.run_script(source)),
        None if options.lines.are_wanted() => observed(Box::new(|| lines::process(&vm, &options.lines))),
        None => observed(Box::new(|| prompt::converse(&vm))),
    });
    drop(tracer);
    // The process is about to end, which frees everything faster.
    if cfg!(debug_assertions) {
        dismantle(vm)
    } else {
        mem::forget(vm)
    }
    status
}

pub fn new_vm(options: &Options, tracer: Option<Rc<Tracer>>) -> Result<Box<Vm>, Failure> {
    let superglobals = Rc::new(Superglobals::new(options));
    let (on_demand, dumps_oplines) = (superglobals.clone(), options.dumps(Dump::Oplines));
    let vm = Vm::new(Config {
        library: &library::LIBRARY,
        jit: tracer.map(|tracer| tracer as Rc<dyn Jit>),
        owns_process: true,
        output: Box::new(console::Stdout),
        error_output: Box::new(io::stderr()),
        native_stack_bytes: native_stack::bytes(),
        on_refusal: None,
        on_compile: Some(Box::new(move |vm, name, text, compiled| match compiled {
            Ok(code) => {
                on_demand.define_reachable(vm, text);
                if dumps_oplines {
                    vm.write_error(&bytes!["---- oplines of ", name, "\n", code.to_string(), "\n"]);
                }
            }
            Err(error) => {
                if let Some(snippet) = snippet::for_terminal(name, text, error) {
                    vm.write_error(snippet.as_bytes());
                }
            }
        })),
    })
    .map_err(|error| Failure::new(format!("cannot map the VM's stack: {}", console::cause(&error))))?;
    vm.hosting(|| settings::apply(&vm, options))?;
    superglobals.define_eager(&vm);
    Ok(vm)
}

/// Frees all that the VM holds. In a build with debug assertions, panics if a value has leaked.
pub fn dismantle(vm: Box<Vm>) {
    // SAFETY: the command has one VM at a time, and keeps nothing of it.
    let outcome = unsafe { vm.dismantle() };
    debug_assert!(outcome.is_ok(), "{}", outcome.unwrap_err());
}

fn new_tracer(options: &Options, stress: Stress, inspect: Option<Inspect>) -> Result<Rc<Tracer>, Failure> {
    let dumps = Dumps {
        trace: options.dumps(Dump::Trace),
        region: options.dumps(Dump::Region),
        ssa: options.dumps(Dump::Ssa),
        ir: options.dumps(Dump::Ir),
        lowered: options.dumps(Dump::Lowered),
        intervals: options.dumps(Dump::Intervals),
        exits: options.dumps(Dump::Exits),
        asm: options.dumps(Dump::Asm),
    };
    let tracer =
        Tracer::new(minivm_jit::Options { hot: options.jit_hot, log: options.jit_log, dumps, inspect, stress });
    if options.perf_map {
        tracer.name_traces_in(create_perf_map()?);
    }
    Ok(Rc::new(tracer))
}

/// `perf` fixes the path. Anyone can put a link there, so the file has to be new.
fn create_perf_map() -> Result<File, Failure> {
    let path = format!("/tmp/perf-{}.map", std::process::id());
    _ = fs::remove_file(&path);
    File::create_new(&path).map_err(|error| Failure::new(format!("cannot write {path}: {}", console::cause(&error))))
}
