//! The kinds of trace, and what becomes of their exits.

use expect_test::expect;

use crate::{THRESHOLD, common, dump, report, stat};

/// The log without sizes, which change with every tuning.
fn log(code: &str) -> String {
    let log = report("--jit-log", code).replace("Command line code:", "line ");
    let without_size = |line: &str| match line.rsplit_once(": ") {
        Some((heading, size)) if size.contains(" bytes") => format!("{heading}\n"),
        _ => format!("{line}\n"),
    };
    log.lines().map(without_size).collect()
}

#[test]
fn every_case_runs_a_trace_and_leaves_it_through_an_exit() {
    let cases = common::scripts_under("tests/scripts/jit");
    assert!(cases.len() > 30);
    for case in cases {
        let stats = common::minivm([THRESHOLD.as_ref(), "--jit-stats".as_ref(), case.as_os_str()]).stderr;
        assert!(stat(&stats, "trace entries:") > 0 && stat(&stats, "exits taken:") > 0, "{}:\n{stats}", case.display());
    }
}

#[test]
fn a_hot_exit_grows_a_side_trace_and_then_the_region_is_compiled_again() {
    let code = "function f() { for ($i = $s = 0; $i < 5000; $i++) if ($i > 500 && $i & 1) $s++; return $s; } echo f();";
    expect![[r#"
        trace 1: loop at line 1
        trace 2: side from exit 1 of trace 1 at line 1
        trace 3: loop again at line 1
    "#]]
    .assert_eq(&log(code));
    assert!(stat(&report("--jit-stats", code), "exits taken:") < 150);
}

#[test]
fn recursion_is_a_machine_call_to_the_entry_trace() {
    let code = "function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } echo fib(24);";
    assert!(dump("ir", "function fib", code).contains("call_function"));
    let stats = report("--jit-stats", code);
    assert!(stat(&stats, "trace entries:") < 1000, "150,000 calls stay in machine code:\n{stats}");
}

#[test]
fn a_loop_that_meets_another_type_comes_to_serve_both() {
    let stats = report(
        "--jit-stats",
        "function f($x) { for ($i = 0; $i < 500; $i++) $x = $x + 1; return $x; }
        for ($round = 0; $round < 20; $round++) echo f(0), f(0.5);",
    );
    assert!(stat(&stats, "traces:") < 8 && stat(&stats, "exits taken:") < 300, "{stats}");
}

#[test]
fn every_pair_of_types_is_served_by_a_few_traces() {
    let stats = report(
        "--jit-stats",
        "function f($a, $b) { return (int) $a + (int) $b; }
        $t = [1, 1.5, '1', null, true];
        for ($i = $s = 0; $i < 50000; $i++) $s += call_user_func('f', $t[$i % 5], $t[intdiv($i, 5) % 5]);
        echo $s;",
    );
    assert!(stat(&stats, "traces:") < 8 && stat(&stats, "exits taken:") < 300, "{stats}");
}

#[test]
fn a_region_is_compiled_again_only_a_few_times() {
    let phases: String = (0..30).map(|phase| format!("if ($i >> 11 == {phase}) $s += {phase};")).collect();
    let log = log(&format!("for ($i = $s = 0; $i < 30 << 11; $i++) {{ {phases} }} echo $s;"));
    assert!((6..10).contains(&log.matches("loop again").count()), "{log}");
}

#[test]
fn every_dump_is_marked_with_source_lines() {
    for stage in ["trace", "region", "ssa", "ir", "lowered", "intervals", "exits", "asm"] {
        let text = report(&format!("--dump={stage}"), "for ($i = $s = 0; $i < 99; $i++)\n\n$s += $i;");
        assert!(text.lines().skip(1).any(|line| line.contains("line 3")), "{stage}:\n{text}");
    }
}
