//! Loops that are rebuilt with their hot side traces, and other cures for branchy code.

use expect_test::expect;

use crate::{dump, report};

const ALTERNATING: &str = "function f($a) {
    for ($i = $odd = $s = 0; $i < 300000; $i++) { if ($i & 1) $odd ^= $a[1]; else $s ^= $a[0] ^ $odd; }
    return $s;
} echo f([3, 4]);";

#[test]
fn a_hot_side_trace_becomes_a_branch_that_jumps_back_with_its_values_in_registers() {
    expect![[r#"
        entry(v0: int, v1: int, v2: int, v3: int):
          v4 = load int_element v0
          v5 = xor v4, v3
          v6 = load slot_tag $s
          guard_eq v6, Int -> exit0
          v7 = load slot $s
          v8 = xor v7, v5
          v9 = add v2, 1
          guard_lt v9, 300000 -> exit1
          store slot $s, v8
          poll -> exit2
          jump loop(v9, v3)
    "#]]
    .assert_eq(&dump("ir", ", branch at", ALTERNATING));
}

#[test]
fn a_cold_side_trace_stays_one() {
    let log = report("--jit-log", &ALTERNATING.replace("$i & 1", "($i & 1023) == 0"));
    assert!(log.contains(": side from") && !log.contains("graph"), "{log}");
}

#[test]
fn a_loop_that_was_recorded_on_its_way_out_is_recorded_again() {
    let log = report(
        "--jit-log",
        "function f($n) { $s = 0; do { $s ^= $n; } while (--$n); return $s; }
         echo array_sum(array_map('f', array_fill(0, 200, 1))), f(200000);",
    );
    let roots: Vec<_> = log.lines().filter(|line| line.starts_with("trace") && line.contains(": loop at")).collect();
    assert!(matches!(roots[..], [first, again] if first.ends_with("returns") && again.ends_with("loops")), "{log}");
}

fn switching(labels: [&str; 5], subject: &str) -> String {
    let cases: String = labels.iter().zip(1..).map(|(label, n)| format!("case {label}: $s += {n}; break; ")).collect();
    report(
        "--dump=ir",
        &format!(
            "function f() {{ for ($i = $s = 0; $i < 900; $i++) switch ({subject}) {{ {cases} }} return $s; }} echo f();"
        ),
    )
}

#[test]
fn a_switch_with_many_hot_cases_jumps_by_table() {
    for ir in [
        switching(["1", "2", "3", "5", "6"], "$i % 9 - 1"),
        switching(["'a'", "'b'", "'c'", "'d'", "'e'"], "'abcdefg'[$i % 7]"),
    ] {
        assert!(ir.contains("  skip ") && ir.matches("  case ").count() >= 5 && !ir.contains("switch_target"), "{ir}");
    }
}

#[test]
fn a_switch_that_always_goes_one_way_is_a_guard() {
    let ir = switching(["1", "2", "3", "5", "6"], "$i >> 20 | 3");
    assert!(ir.contains("guard_eq") && !ir.contains("  skip "), "{ir}");
}

#[test]
fn a_small_function_is_inlined_once_into_itself_and_checks_the_stacks_once() {
    let ir = report("--dump=ir", "function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } echo fib(20);");
    let most_calls = ir.split("== trace").max_by_key(|trace| trace.matches("call_function").count()).unwrap();
    assert!(most_calls.matches("call_function").count() > 2 && most_calls.matches("check_stacks").count() == 1, "{ir}");
}
