//! Objects and lists that are made inline, or not at all.

use expect_test::expect;

use crate::{dump, loop_body, report};

const VECTOR: &str = "final class Vector {
    function __construct(public float $x, public float $y) {}
    function plus(Vector $other) { return new Vector($this->x + $other->x, $this->y + $other->y); }
}";

#[test]
fn an_object_that_dies_young_only_takes_an_id() {
    expect![[r#"
        loop(v18: int, v19: float):
          v20 = call take_id()
          v21 = call take_id()
          v22 = call return_id(v20)
          v23 = call return_id(v21)
          v24 = fadd v19, v11
          v25 = add v18, 1
          guard_lt v25, 500 -> exit5
          poll -> exit6
          jump loop(v25, v24)
    "#]].assert_eq(&loop_body(&format!(
        "{VECTOR} function f($v) {{ for ($i = 0, $s = 0.0; $i < 500; $i++) $s += $v->plus($v)->plus($v)->x; return $s; }}
         echo f(new Vector(1, 2)), spl_object_id(new Vector(0, 0));"
    )));
}

#[test]
fn an_object_that_is_kept_comes_off_the_free_list() {
    let body = loop_body(&format!(
        "{VECTOR} function f($v) {{ for ($i = 0; $i < 500; $i++) $v = $v->plus($v); return $v->x; }} echo f(new Vector(0, 2));"
    ));
    assert!(body.contains("allocate_object") && !body.contains("return_id"), "{body}");
}

#[test]
fn an_object_with_a_destructor_is_always_made() {
    let body = loop_body(
        "class Loud { public $n = 1; function __destruct() { $this->n++; } }
         function f() { for ($i = $s = 0; $i < 500; $i++) $s ^= new Loud()->n; return $s; } echo f();",
    );
    assert!(body.contains("new_object"), "{body}");
}

const PAIR: &str = "function split($n) { return [$n >> 4, $n * 36028797018963968]; }
    function f() { for ($i = $s = 0; $i < 500; $i++) { [$high, $low] = split($i); $s ^= $high; } return \"$s $low\"; } echo f();";

#[test]
fn a_list_that_is_taken_apart_at_once_is_never_made() {
    expect![[r#"
        loop(v10: int, v11: int):
          v12 = sar v10, 4
          v13 = mul_checked v10, 36028797018963968 -> exit4
          v14 = xor v11, v12
          v15 = add v10, 1
          guard_lt v15, 500 -> exit5
          poll -> exit6
          jump loop(v15, v14)
    "#]]
    .assert_eq(&loop_body(PAIR));
}

#[test]
fn an_exit_builds_what_was_not_made() {
    let exits = dump("exits", ": loop at", PAIR);
    assert!(exits.contains("split.T0 = Array (built)"), "{exits}");
    let ir = report("--dump=ir", PAIR);
    assert!(ir.split("== trace").any(|trace| trace.contains(": side from") && trace.contains("new_list")), "{ir}");
}

#[test]
fn a_record_is_copied_from_a_template() {
    expect![[r#"
        loop(v7: int, v8: int):
          v9 = call copy_array(address)
          v10 = load data v9
          store element_tag v10, Int
          store element v10, v7
          retain address
          store element_tag v10+32, String
          store element v10+32, address
          release v8
          v11 = add v7, 1
          guard_lt v11, 500 -> exit2
          poll -> exit3
          jump loop(v11, v9)
    "#]]
    .assert_eq(&loop_body(
        "function f() { for ($i = 0; $i < 500; $i++) $row = ['id' => $i, 'name' => 'n']; return $row; } print_r(f());",
    ));
}
