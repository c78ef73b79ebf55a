//! What the JIT gains on the kernels, and what it costs to compile a trace. Every iteration makes a fresh VM.

use std::io;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use minivm_jit::{Options, Tracer};
use minivm_lang::StartMode;
use minivm_runtime::{Array, Config, Jit, Source, Value, Vm};

/// Each kernel with the `$argv[1]` that keeps it short.
const KERNELS: &[(&str, &str)] = &[
    ("crc32", "1000"),
    ("fannkuch", "50000"),
    ("fib", "1"),
    ("heapsort", "1"),
    ("levenshtein", "10"),
    ("mandelbrot", "40"),
    ("matmul", "1"),
    ("nbody", "10000"),
    ("overflow_mix", "30000"),
    ("ref_swap", "150"),
    ("sieve", "10"),
    ("spectral_norm", "1"),
    ("toplevel_loops", "8000"),
    ("word_freq", "6"),
];

/// Loops so short that running them costs next to nothing: the gap between the modes is the compiler's time.
const SHORT_LOOPS: &[(&str, &str)] = &[
    ("counting", "function f($n) { for ($s = $i = 0; $i < $n; $i++) $s += $i; return $s; } f(8);"),
    ("arrays", "$a = [1, 2, 3, 4, 5, 6, 7, 8]; for ($i = 1; $i < 8; $i++) $a[$i] += $a[$i - 1] * 3 % 7;"),
    ("calls", "function g($x) { return $x * $x + 0.5; } for ($s = $i = 0; $i < 8; $i++) $s += g($i) / g($i + 1);"),
];

#[derive(Clone, Copy)]
enum Mode {
    Interpreter,
    Jit { hot: Option<u32> },
}

fn run(mode: Mode, source: Source, argument: &str) {
    let jit = match mode {
        Mode::Interpreter => None,
        Mode::Jit { hot } => Some(Rc::new(Tracer::new(Options { hot, ..Options::default() })) as Rc<dyn Jit>),
    };
    let vm = Vm::new(Config {
        library: &minivm_stdlib::LIBRARY,
        jit,
        owns_process: false,
        output: Box::new(io::sink()),
        on_refusal: None,
        error_output: Box::new(io::stderr()),
        native_stack_bytes: 3 << 20,
        on_compile: None,
    })
    .expect("the VM starts");
    let argv: Array = [&*source.name, argument.as_bytes()].into_iter().map(Value::from).collect();
    vm.globals().variable(b"argv").bind(argv.into());
    assert_eq!(vm.run_script(source), 0, "the script failed");
}

fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernels");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, size) in KERNELS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/kernels/{name}.php"));
        for (label, mode) in [("interpreter", Mode::Interpreter), ("jit", Mode::Jit { hot: None })] {
            group.bench_function(BenchmarkId::new(*name, label), |bencher| {
                bencher.iter(|| run(mode, Source::read(&path).expect("the kernel exists"), size));
            });
        }
    }
    group.finish();
}

fn compiling(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("compiling");
    for &(name, code) in SHORT_LOOPS {
        for (label, mode) in [("interpreter", Mode::Interpreter), ("jit", Mode::Jit { hot: Some(1) })] {
            group.bench_function(BenchmarkId::new(name, label), |bencher| {
                bencher.iter(|| run(mode, Source { name: name.into(), text: code.into(), mode: StartMode::Code }, ""));
            });
        }
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = kernels, compiling
}
criterion_main!(benches);
