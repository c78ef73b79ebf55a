//! The JIT, shown by what it compiles. Every script here also has to print the same with the JIT off.
//!
//! `UPDATE_EXPECT=1 cargo test --test jit` rewrites the listings.

#[path = "../common/mod.rs"]
mod common;

mod allocation;
mod data;
mod inline_forms;
mod invalidation;
mod layers;
mod mechanisms;
mod objects;
mod regions;
mod traces;

/// Low enough for short loops, and it compiles on the VM's own thread, so that each run reports the same.
const THRESHOLD: &str = "--jit-hot=56";

/// What the JIT reports about `code` with this flag.
#[track_caller]
fn report(flag: &str, code: &str) -> String {
    let (on, off) = (common::minivm([THRESHOLD, flag, "-r", code]), common::minivm(["--jit=off", "-r", code]));
    assert_eq!(on.exits_with(0), off.printed(), "the JIT changed the result");
    on.stderr
}

/// One stage's dump of each trace whose heading contains `kind`. There has to be one.
#[track_caller]
fn dumps(stage: &str, kind: &str, code: &str) -> Vec<String> {
    let report = report(&format!("--dump={stage}"), code);
    let traces = report.split("== trace ").filter_map(|trace| trace.split_once('\n'));
    let all: Vec<_> = traces.filter(|(heading, _)| heading.contains(kind)).map(|(_, text)| bare(text)).collect();
    assert!(!all.is_empty(), "no {kind}:\n{report}");
    all
}

/// The first of those.
#[track_caller]
fn dump(stage: &str, kind: &str, code: &str) -> String {
    dumps(stage, kind, code).swap_remove(0)
}

/// A listing without the notes of source lines.
fn bare(text: &str) -> String {
    let lines = text.lines().map(|line| line.split(" ; line").next().unwrap().trim_end());
    // `expect!` drops the indentation that all lines share.
    let indent = if text.lines().all(|line| line.starts_with("  ")) { 2 } else { 0 };
    lines.filter(|line| !line.is_empty()).map(|line| &line[indent..]).map(|line| format!("{line}\n")).collect()
}

/// The optimized IR of the first loop trace, from its loop block on.
#[track_caller]
fn loop_body(code: &str) -> String {
    let ir = dump("ir", ": loop at", code);
    ir[ir.find("\nloop(").unwrap_or_else(|| panic!("the trace does not loop:\n{ir}")) + 1..].into()
}

/// The mnemonics of the first loop trace's loop.
#[track_caller]
fn loop_mnemonics(code: &str) -> String {
    let asm = dump("asm", ": loop at", code);
    let body = asm.split("loop:\n").nth(1).unwrap().split("rare paths").next().unwrap();
    body.lines().filter_map(|line| line.split_whitespace().nth(1)).collect::<Vec<_>>().join(" ")
}

/// The number after `label` in the report of `--jit-stats`.
#[track_caller]
fn stat(report: &str, label: &str) -> u64 {
    let line =
        report.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_else(|| panic!("no {label}:\n{report}"));
    line.split_whitespace().next().unwrap().parse().unwrap()
}
