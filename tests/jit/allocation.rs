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
          v24 = fadd v19, v9
          v25 = add v18, 1
          guard_lt v25, 500 -> exit7
          poll -> exit8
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
        loop(v11: int, v12: int):
          v13 = sar v11, 4
          v14 = mul_checked v11, 36028797018963968 -> exit9
          v15 = xor v12, v13
          v16 = add v11, 1
          guard_lt v16, 500 -> exit10
          poll -> exit11
          jump loop(v16, v15)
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
fn a_record_is_made_with_its_shape_and_no_keys() {
    expect![[r#"
        loop(v8: int, v9: int):
          v10 = call new_list(6, 2, address)
          v11 = load data v10
          store element_tag v11, Int
          store element v11, v8
          store used v10, 1
          retain address, String
          store element_tag v11+16, String
          store element v11+16, address
          store used v10, 2
          release v9, Array
          v12 = add v8, 1
          guard_lt v12, 500 -> exit5
          poll -> exit6
          jump loop(v12, v10)
    "#]]
    .assert_eq(&loop_body(
        "function f() { for ($i = 0; $i < 500; $i++) $row = ['id' => $i, 'name' => 'n']; return $row; } print_r(f());",
    ));
}
