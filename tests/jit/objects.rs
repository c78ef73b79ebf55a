//! Objects and closures in traces.

use expect_test::expect;

use crate::{loop_body, report, stat};

const POINT: &str = "final class Point {
    function __construct(public int $x, public int $y) {}
    function sum(): int { return $this->x ^ $this->y; }
}";

#[test]
fn a_class_is_checked_once_and_its_slots_are_reached_directly() {
    expect![[r#"
        loop(v9: int, v10: int):
          v11 = xor v10, v9
          store property v3, v11
          v12 = add v9, 1
          guard_lt v12, 500 -> exit3
          poll -> exit4
          jump loop(v12, v11)
    "#]]
    .assert_eq(&loop_body(&format!(
        "{POINT} function f($p) {{ for ($i = 0; $i < 500; $i++) $p->x ^= $i; return $p->x; }} echo f(new Point(1, 2));"
    )));
}

#[test]
fn constructors_and_methods_are_inlined() {
    expect![[r#"
        loop(v8: int, v9: int):
          v10 = call new_object(address)
          store property_tag v10, Int
          store property v10, v8
          store property_tag v10+16, Int
          store property v10+16, 3
          v11 = xor v8, 3
          release v10
          poll -> exit4
          v12 = xor v9, v11
          v13 = add v8, 1
          guard_lt v13, 500 -> exit5
          poll -> exit6
          jump loop(v13, v12)
    "#]].assert_eq(&loop_body(&format!(
        "{POINT} function f() {{ for ($i = $s = 0; $i < 500; $i++) $s ^= new Point($i, 3)->sum(); return $s; }} echo f();"
    )));
}

#[test]
fn a_closure_is_inlined_with_what_it_captured() {
    expect![[r#"
        loop(v15: int, v16: int):
          v17 = xor v15, v10
          v18 = xor v16, v17
          v19 = add v15, 1
          guard_lt v19, 500 -> exit4
          poll -> exit5
          jump loop(v19, v18)
    "#]].assert_eq(&loop_body(
        "function f($g) { for ($i = $s = 0; $i < 500; $i++) $s ^= $g($i); return $s; } $k = 5; echo f(fn($x) => $x ^ $k);",
    ));
}

#[test]
fn a_finally_block_that_nothing_threw_into_costs_nothing() {
    expect![[r#"
        loop(v7: int, v8: int):
          v9 = xor v8, v7
          v10 = xor v9, 1
          v11 = add v7, 1
          guard_lt v11, 500 -> exit2
          poll -> exit3
          jump loop(v11, v10)
    "#]].assert_eq(&loop_body(
        "function f() { for ($i = $s = 0; $i < 500; $i++) try { $s ^= $i; } finally { $s ^= 1; } return $s; } echo f();",
    ));
}

#[test]
fn an_inherited_property_of_many_classes_needs_no_trace_for_each() {
    let classes: String = (0..40).map(|n| format!("class C{n} extends Base {{}} $all[] = new C{n};")).collect();
    let stats = report(
        "--jit-stats",
        &format!(
            "class Base {{ public $v = 1; }} {classes} for ($i = $s = 0; $i < 40000; $i++) $s += $all[$i % 40]->v; echo $s;"
        ),
    );
    assert!(stat(&stats, "traces:") < 10 && stat(&stats, "exits taken:") < 500, "{stats}");
}

#[test]
fn a_builtin_enters_the_trace_of_its_callback() {
    let stats = report("--jit-stats", "echo array_sum(array_map(fn($x) => $x * 2, range(1, 5000)));");
    assert!(stat(&stats, "trace entries:") > 4900 && stat(&stats, "exits taken:") == 0, "{stats}");
}
