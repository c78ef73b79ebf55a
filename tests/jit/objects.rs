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
          guard_lt v12, 500 -> exit4
          poll -> exit5
          jump loop(v12, v11)
    "#]]
    .assert_eq(&loop_body(&format!(
        "{POINT} function f($p) {{ for ($i = 0; $i < 500; $i++) $p->x ^= $i; return $p->x; }} echo f(new Point(1, 2));"
    )));
}

#[test]
fn constructors_and_methods_are_inlined() {
    expect![[r#"
        loop(v10: int, v11: int):
          v12 = call take_id()
          v13 = xor v10, 3
          v14 = call return_id(v12)
          v15 = xor v11, v13
          v16 = add v10, 1
          guard_lt v16, 500 -> exit6
          poll -> exit7
          jump loop(v16, v15)
    "#]].assert_eq(&loop_body(&format!(
        "{POINT} function f() {{ for ($i = $s = 0; $i < 500; $i++) $s ^= new Point($i, 3)->sum(); return $s; }} echo f();"
    )));
}

#[test]
fn a_closure_is_inlined_with_what_it_captured() {
    expect![[r#"
        loop(v15: int, v16: int):
          v17 = xor v15, v9
          v18 = xor v16, v17
          v19 = add v15, 1
          guard_lt v19, 500 -> exit8
          poll -> exit9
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
          guard_lt v11, 500 -> exit4
          poll -> exit5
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

/// The loop body of `code`, which must call neither an opline's general form nor another trace.
#[track_caller]
fn inlined(code: &str) -> String {
    let body = loop_body(code);
    assert!(!body.contains("run_opline") && !body.contains("call_function"), "{body}");
    body
}

#[test]
fn property_hooks_are_inlined() {
    expect![[r#"
        loop(v11: int, v12: int):
          v13 = xor v12, 1
          v14 = xor v13, v11
          v15 = and v14, 255
          store property v1, v15
          v16 = add v11, 1
          guard_lt v16, 500 -> exit6
          poll -> exit7
          jump loop(v16, v15)
    "#]].assert_eq(&inlined(
        "class Masked { public $bits = 0 { get => $this->bits ^ 1; set => $value & 255; } }
         function f($m) { for ($i = 0; $i < 500; $i++) $m->bits = $m->bits ^ $i; return $m->bits; } echo f(new Masked);",
    ));
}

#[test]
fn the_methods_of_an_iterator_are_inlined() {
    expect![[r#"
        loop(v17: int, v18: int):
          v19 = add v18, 1
          store property v1, v19
          v20 = compare_lt v19, 500
          guard_lt v19, 500 -> exit7
          v21 = xor v19, 5
          v22 = and v19, v21
          v23 = xor v17, v22
          poll -> exit8
          store slot_tag T1, Int
          jump loop(v23, v19)
    "#]]
    .assert_eq(&inlined(
        "class Upto implements Iterator {
             private $at = 0;
             function rewind(): void {}
             function valid(): bool { return $this->at < 500; }
             function current(): mixed { return $this->at ^ 5; }
             function key(): mixed { return $this->at; }
             function next(): void { $this->at++; }
         }
         function f($s) { foreach (new Upto as $k => $v) $s ^= $k & $v; return $s; } echo f(0);",
    ));
}

#[test]
fn a_generator_is_inlined_from_resume_to_yield() {
    expect![[r#"
        loop(v23: int, v24: int, v25: int):
          store saved v1, 3
          v26 = add v24, 1
          guard_lt v26, v9 -> exit8
          v27 = add v25, 1
          store saved v1+112, v27
          store saved_tag v1+80, Int
          store saved v1+80, v26
          store saved_tag v1+96, Int
          store saved v1+96, v27
          store saved v1+224, v26
          store saved v1, 2
          v28 = xor v23, v26
          poll -> exit9
          jump loop(v28, v26, v27)
    "#]]
    .assert_eq(&inlined(
        "function upto($n) { for ($i = 0; $i < $n; $i++) yield $i; }
         function f($s) { foreach (upto(500) as $v) $s ^= $v; return $s; } echo f(0);",
    ));
}

#[test]
fn a_generator_that_loops_between_yields_is_inlined_with_that_loop() {
    let code = "function sums($n) { while ($n--) { for ($i = $s = 0; $i < 9; $i++) $s ^= $n; yield $s; } }
        function f($s) { foreach (sums(5000) as $v) $s ^= $v; return $s; } echo f(0);";
    let (ir, stats) = (report("--dump=ir", code), report("--jit-stats", code));
    assert!(ir.contains("loop2(") && !ir.contains("call_function") && !ir.contains("run_opline"), "{ir}");
    assert!(stat(&stats, "exits taken:") < 200, "{stats}");
}

fn throwing(prelude: &str) -> String {
    format!(
        "{prelude}
        function inner($error, $held) {{ throw $error; }}
        function outer($error, $i) {{ return inner($error, [$i]); }}
        function f($error) {{
            for ($i = $s = 0; $i < 500; $i++) try {{ outer($error, $i); }} catch (Exception) {{ $s ^= $i; }}
            return $s;
        }}
        echo f(new Exception);"
    )
}

#[test]
fn a_throw_is_caught_through_inlined_frames() {
    expect![[r#"
        loop(v13: int, v14: int):
          retain v2, Object
          release v2, Object
          v15 = xor v14, v13
          v16 = add v13, 1
          guard_lt v16, 500 -> exit9
          poll -> exit10
          jump loop(v16, v15)
    "#]]
    .assert_eq(&inlined(&throwing("")));
}

#[test]
fn a_release_is_followed_by_a_poll_only_once_there_are_destructors() {
    let polls_first = |prelude| inlined(&throwing(prelude)).split("xor").next().unwrap().contains("poll");
    assert!(!polls_first("") && polls_first("class Loud { function __destruct() {} }"));
}

#[test]
fn a_new_exception_needs_no_general_form() {
    let body = inlined(
        "function check($i) { throw new Exception('no', $i); }
         function f() { for ($i = $s = 0; $i < 500; $i++) try { check($i); } catch (Exception $e) { $s++; } return $s; } echo f();",
    );
    assert!(body.contains("new_exception"), "{body}");
}

#[test]
fn a_site_with_many_callees_calls_them_indirectly() {
    for (maker, call, lookup) in [
        ("new class { function get($x) { return $x ^ N; } }", "->get", "find_method"),
        ("fn($x) => $x ^ N", "", "load byte"),
    ] {
        let all: String = (0..40).map(|n| format!("$all[] = {};", maker.replace('N', &n.to_string()))).collect();
        let code = format!(
            "function f($all) {{ for ($i = $s = 0; $i < 80000; $i++) $s += $all[$i % 40]{call}($i); return $s; }} {all} echo f($all);"
        );
        let (ir, stats) = (report("--dump=ir", &code), report("--jit-stats", &code));
        assert!(ir.contains(lookup) && ir.contains("open_frame") && !ir.contains("run_opline"), "{ir}");
        assert!(ir.matches(": side from").count() < 10 && stat(&stats, "exits taken:") < 500, "{stats}");
    }
}

#[test]
fn a_static_method_is_inlined_through_an_object() {
    let body = inlined(
        "class Case_ { static function check($x) { return $x ^ 77; }
             function run() { for ($i = $s = 0; $i < 500; $i++) $s += $this->check($i); return $s; } }
         echo new Case_()->run();",
    );
    assert!(body.contains(", 77"), "{body}");
}
