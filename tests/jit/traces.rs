//! The kinds of trace, how they link up, and what bounds their number.

use expect_test::expect;

use crate::{common, dump, report, stat};

/// The log without sizes, which change with every tuning.
fn log(code: &str) -> String {
    let log = report("--jit-log", code).replace("Command line code:", "line ");
    let without_size = |line: &str| match line.split(": ").collect::<Vec<_>>()[..] {
        [name, place, rest] if rest.contains("bytes, ") => {
            format!("{name}: {place}: {}\n", rest.rsplit(", ").next().unwrap())
        }
        _ => format!("{line}\n"),
    };
    log.lines().map(without_size).collect()
}

#[test]
fn every_case_runs_a_trace_and_leaves_it_through_an_exit() {
    let cases = common::scripts_under("tests/scripts/jit");
    assert!(cases.len() > 30);
    for case in cases {
        let stats = common::minivm(["--jit-stats".as_ref(), case.as_os_str()]).stderr;
        assert!(stat(&stats, "trace entries:") > 0 && stat(&stats, "exits taken:") > 0, "{}:\n{stats}", case.display());
    }
}

#[test]
fn nested_loops_link_to_each_other() {
    expect![[r#"
        trace 1: loop at line 2: loops
        trace 2: side from exit 2 of trace 1 at line 1: links to line 1
        trace 3: loop at line 2: links to line 2
    "#]]
    .assert_eq(&log("for ($i = $s = 0; $i < 100; $i++) {
        for ($j = 0; $j < 100; $j++) $s ^= $j;
    }
    echo $s;"));
}

#[test]
fn recursion_is_a_machine_call_to_the_entry_trace() {
    let code = "function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } echo fib(24);";
    assert!(report("--dump=ir", code).contains("call_function"));
    assert!(dump("ir", "function fib", code).ends_with("  return\n"));
    let stats = report("--jit-stats", code);
    assert!(stat(&stats, "trace entries:") < 1000, "150,000 calls stay in machine code:\n{stats}");
}

#[test]
fn a_loop_gets_another_version_for_other_types() {
    expect![[r#"
        trace 1: loop at line 1: loops
        trace 2: other types from exit 0 of trace 1 at line 1: loops
    "#]]
    .assert_eq(&log("function f($x) { for ($i = 0; $i < 500; $i++) $x = $x + 1; return $x; } echo f(0), f(0.5);"));
}

#[test]
fn a_run_of_branches_does_not_need_a_trace_for_each_path() {
    let branches: String = (0..16).map(|bit| format!("if ($i >> {bit} & 1) $s += {bit}; else $s--;")).collect();
    let stats = report("--jit-stats", &format!("for ($i = $s = 0; $i < 1 << 17; $i++) {{ {branches} }} echo $s;"));
    assert!(stat(&stats, "traces:") < 500, "{stats}");
    assert!(stat(&stats, "exits taken:") < 100_000, "{stats}");
}

#[test]
fn code_that_reaches_a_limit_is_left_to_the_interpreter() {
    let stats = report(
        "--jit-stats",
        "function f($a, $b) { return (int) $a + (int) $b; }
        $t = [1, 1.5, '1', null, true];
        for ($i = $s = 0; $i < 50000; $i++) $s += call_user_func('f', $t[$i % 5], $t[intdiv($i, 5) % 5]);
        echo $s;",
    );
    assert!(stats.contains(" 1: variables have too many combinations of types"), "{stats}");
}

#[test]
fn a_recording_that_fails_is_tried_ever_less_often() {
    // Each level of the recursion starts a recording that the levels below it finish first.
    let stats = report("--jit-stats", "function f($n) { return $n ? 1 + f($n - 1) : 0; } echo f(5000);");
    assert!((1..10).contains(&stat(&stats, "aborts:")), "{stats}");
}

#[test]
fn every_dump_is_marked_with_source_lines() {
    for stage in ["trace", "ssa", "ir", "intervals", "exits", "asm"] {
        let text = report(&format!("--dump={stage}"), "for ($i = $s = 0; $i < 99; $i++)\n\n$s += $i;");
        assert!(text.lines().skip(1).any(|line| line.contains("line 3")), "{stage}:\n{text}");
    }
}
