//! Runs generated programs with the JIT off and on, and shrinks any that print differently or leak.
//!
//! `MINIVM_SEEDS=1000..50000 cargo test --test differential` runs other programs than the usual ones.

#[path = "../common/mod.rs"]
mod common;
#[rustfmt::skip]
mod generate;

use generate::Line;

const JIT_MODES: [&str; 3] = ["--jit=trace", "--jit-hot=1", "--jit-hot=7"];
/// The heap grows by pages, and traces may allocate in other sizes than the interpreter.
const HEAP_TOLERANCE: u64 = 40 << 10;

fn text(lines: &[Line]) -> String {
    lines.iter().map(|line| format!("{}\n", line.text)).collect()
}

/// What the program printed, how it ended, and the size of the heap afterwards.
fn run(mode: &str, lines: &[Line]) -> (String, Option<i32>, u64) {
    let source = text(lines) + "gc_collect_cycles(); echo 'heap ', memory_get_usage();";
    let outcome = common::run(&mut common::command([mode]), source);
    let (printed, heap) = outcome.stdout.rsplit_once("heap ").unwrap_or((&outcome.stdout, "0"));
    (format!("{printed}{}", outcome.stderr), outcome.status.code(), heap.parse().unwrap_or(0))
}

fn difference(modes: &[&'static str], lines: &[Line]) -> Option<(&'static str, String)> {
    let expected = run("--jit=off", lines);
    modes.iter().find_map(|&mode| {
        let actual = run(mode, lines);
        let agrees = (&actual.0, actual.1) == (&expected.0, expected.1) && actual.2 <= expected.2 + HEAP_TOLERANCE;
        (!agrees || actual.1.is_none()).then(|| (mode, format!("expected {expected:?}\n     got {actual:?}")))
    })
}

fn shrink(mode: &'static str, mut lines: Vec<Line>) -> Vec<Line> {
    for index in (0..lines.len()).rev() {
        if lines[index].is_removable {
            let removed = lines.remove(index);
            if difference(&[mode], &lines).is_none() {
                lines.insert(index, removed);
            }
        }
    }
    lines
}

#[test]
fn the_jit_never_changes_a_result() {
    let seeds = std::env::var("MINIVM_SEEDS").unwrap_or("0..100".into());
    let (first, end) = seeds.split_once("..").expect("MINIVM_SEEDS is a range");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let lines = generate::program(seed);
        if let Some((mode, first_report)) = difference(&JIT_MODES, &lines) {
            let small = shrink(mode, lines);
            let report = difference(&[mode], &small).map_or(first_report, |(_, report)| report);
            panic!("seed {seed} differs with {mode}:\n{}\n{report}", text(&small));
        }
    }
}

#[test]
fn most_programs_run_to_their_end() {
    let finished = (0..40).filter(|&seed| run("--jit=off", &generate::program(seed)).1 == Some(0)).count();
    assert!(finished >= 32, "only {finished} of 40");
}
