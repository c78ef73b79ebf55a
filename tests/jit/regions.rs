//! Regions: one graph for all the paths, types and callees that have run.

use expect_test::expect;

use crate::{dump, dumps, loop_body, loop_mnemonics, report, stat};

/// A loop with this many branches in a row, each on a bit that cannot be predicted.
fn coin_tosses(count: usize) -> String {
    let toss = |bit| format!("if ($x >> {} & 1) $a[{bit}] += $i; else $s ^= $a[{bit}];", bit + 8);
    format!(
        "function f($a) {{
            for ($i = $s = $x = 1; $i < 20000; $i++) {{ $x = $x * 48271 % 2147483647; {} }}
            return $s;
        }}
        echo f(array_fill(0, 20, 1));",
        (0..count).map(toss).collect::<String>()
    )
}

#[test]
fn branches_in_a_row_are_one_graph_that_grows_with_their_number() {
    let size = |count| {
        let stats = report("--jit-stats", &coin_tosses(count));
        assert_eq!((stat(&stats, "traces:"), stat(&stats, "exits taken:")), (1, 1), "{stats}");
        let body = loop_body(&coin_tosses(count));
        assert_eq!(body.matches(" else ").count(), count, "{body}");
        body.lines().count()
    };
    let [few, half, all] = [5, 10, 20].map(size);
    assert!(all - half <= 2 * (half - few), "{few}, {half} and {all} lines");
}

#[test]
fn a_value_that_is_only_passed_on_has_no_guard_on_its_type() {
    let code = "function pass($x) { $y = $x; return $y; }
        echo count(array_map('pass', array_merge(...array_fill(0, 500, [1, 'a', [2], new stdClass]))));";
    let stats = report("--jit-stats", code);
    assert_eq!((stat(&stats, "traces:"), stat(&stats, "exits taken:")), (1, 0), "{stats}");
    expect![[r#"
        entry():
          store slot_tag $y, Undef
          v0 = load slot_tag $x
          v1 = load slot $x
          v2 = load frame_flags frame
          v3 = and v2, 66
          guard_eq v3, 0 -> exit0
          store slot_tag result, v0
          store slot result, v1
          return v1
    "#]]
    .assert_eq(&dump("ir", "function pass", code));
}

#[test]
fn nested_loops_are_one_graph_and_an_invariant_leaves_both() {
    let code = "function f($p, $n) {
            for ($i = $s = 0; $i < $n; $i++) for ($j = 0; $j < $n; $j++) $s ^= $p->a * $p->b + $j;
            return $s;
        }
        class Pair { public $a = 3; public $b = 5; }
        echo f(new Pair, 200);";
    let whole = dumps("ir", ": loop at", code).pop().unwrap();
    let (before, loops) = whole.split_once("\nloop(").unwrap();
    assert!(before.contains("mul_checked") && loops.contains("\nloop2("), "{whole}");
    assert!(!loops.contains("mul_checked") && !loops.contains("load"), "{whole}");
    assert!(stat(&report("--jit-stats", code), "exits taken:") < 70);
}

#[test]
fn a_callee_that_has_a_loop_is_inlined() {
    let code = "function ones($n) { for ($count = 0; $n; $n >>= 1) $count += $n & 1; return $count; }
        function f() { for ($i = $s = 0; $i < 5000; $i++) $s ^= ones($i); return $s; }
        echo f();";
    let whole = dump("ir", ": loop at Command line code:2", code);
    assert!(whole.contains("\nloop2(") && !whole.contains("call"), "{whole}");
}

#[test]
fn a_call_in_an_inner_loop_is_inlined_into_the_outer_one() {
    let code = "function mix($a, $b) { return $a * 31 + $b & 65535; }
        function f() { for ($i = $s = 0; $i < 200; $i++)
            for ($j = 0; $j < 9; $j++) $s = mix($s, $j); return $s; }
        echo f();";
    let whole = dumps("ir", ": loop at", code).pop().unwrap();
    assert!(whole.contains("\nloop2(") && !whole.contains("call"), "{whole}");
}

#[test]
fn a_site_with_three_classes_inlines_three_methods_and_joins() {
    expect![[r#"
        loop(v29: int, v30: int, v31: int):
          guard_lt v31, v3 -> exit12
          v32 = shl v31, 4
          v33 = add v5, v32
          v34 = load element_tag v33
          guard_eq v34, Object -> exit13
          v35 = load element v33
          v36 = add v31, 1
          retain v35, Object
          release v30, Object
          v37 = load class v35
          guard_eq v37, address -> b6 else b7
        b6():
          v38 = or v29, 22
          jump b10(v38)
        b7():
          guard_eq v37, address -> b8 else b9
        b8():
          v39 = xor v29, 11
          jump b10(v39)
        b9():
          guard_eq v37, address -> exit14
          v40 = and v29, 33
          jump b10(v40)
        b10(v41: int):
          v42 = xor v41, 44
          poll -> exit15
          jump loop(v42, v35, v36)
    "#]]
    .assert_eq(&loop_body(
        "class A { function get($x) { return $x ^ 11; } }
        class B { function get($x) { return $x | 22; } }
        class C { function get($x) { return $x & 33; } }
        function f($all) { $s = 0; foreach ($all as $one) $s = $one->get($s) ^ 44; return $s; }
        echo f(array_merge(...array_fill(0, 300, [new A, new B, new C])));",
    ));
}

#[test]
fn an_object_that_is_made_on_both_arms_and_dies_after_the_join_is_never_allocated() {
    let body = loop_body(
        "final class Box { function __construct(public int $n) {} }
        function f() {
            for ($i = $s = 0; $i < 900; $i++) $s ^= ($i % 3 ? new Box($i) : new Box($s >> 1))->n;
            return $s;
        }
        echo f();",
    );
    assert_eq!((body.matches("take_id").count(), body.matches("return_id").count()), (2, 1), "{body}");
    assert!(!body.contains("allocate_object") && !body.contains("property"), "{body}");
}

fn diamond(condition: &str) -> String {
    format!(
        "function f() {{
            for ($i = $s = $x = 1; $i < 900; $i++) {{ $x = $x * 75 & 65535 ^ $x >> 7; if ({condition}) $s ^= $i; else $s |= 5; }}
            return $s;
        }}
        echo f();"
    )
}

#[test]
fn a_small_diamond_is_a_conditional_move() {
    expect![[r#"
        loop(v19: int, v20: int, v21: int):
          v22 = mul_checked v21, 75 -> exit6
          v23 = and v22, 65535
          v24 = sar v21, 7
          v25 = xor v23, v24
          v26 = and v25, 64
          v27 = or v20, 5
          v28 = xor v20, v19
          v29 = select_eq v26, 0, v27, v28
          v30 = add v19, 1
          guard_lt v30, 900 -> exit7
          poll -> exit8
          jump loop(v30, v29, v25)
    "#]]
    .assert_eq(&loop_body(&diamond("$x & 64")));
    assert!(loop_mnemonics(&diamond("$x & 64")).contains("cmov"));
}

#[test]
fn a_diamond_that_is_easy_to_predict_stays_a_branch() {
    let body = loop_body(&diamond("$i % 16"));
    assert!(body.contains(" else ") && !body.contains("select"), "{body}");
}

#[test]
fn a_table_of_zeros_that_is_given_floats_settles_on_a_loop_for_floats() {
    let code = "function f($t) { for ($i = 0; $i < 9000; $i++) $t[$i & 63] += 0.5; return $t[1]; } echo f(array_fill(0, 64, 0));";
    let stats = report("--jit-stats", code);
    assert!(stat(&stats, "general forms:") < 100 && stat(&stats, "exits taken:") < 100, "{stats}");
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
        assert!(ir.contains("  switch ") && !ir.contains("switch_target"), "{ir}");
    }
}

#[test]
fn a_switch_that_always_goes_one_way_is_a_guard() {
    let ir = switching(["1", "2", "3", "5", "6"], "$i >> 20 | 3");
    assert!(ir.contains("guard_eq") && !ir.contains("  switch "), "{ir}");
}

#[test]
fn a_small_function_is_inlined_once_into_itself() {
    let ir = report("--dump=ir", "function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); } echo fib(20);");
    let most_calls = ir.split("== trace").max_by_key(|trace| trace.matches("call_function").count()).unwrap();
    assert_eq!(most_calls.matches("call_function").count(), 4, "{ir}");
}
