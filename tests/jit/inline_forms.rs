//! Oplines that are machine code in a trace, and the counts that they do not touch.

use expect_test::expect;

use crate::{dump, loop_body};

#[test]
fn nested_lists_are_read_and_written_with_no_call_and_no_count() {
    expect![[r#"
        loop(v26: int, v27: float):
          v28 = and v26, 1
          guard_below v28, v6 -> exit7
          v29 = shl v28, 4
          v30 = add v7, v29
          v31 = load element_tag v30
          guard_eq v31, Array -> exit7
          v32 = load element v30
          v33 = load layout v32
          guard_eq v33, Floats -> exit8
          v34 = load used v32
          guard_gt v34, 0 -> exit8
          v35 = load data v32
          v36: float = load float_element v35
          v37 = fadd v27, v36
          store float_element v22+8, v37
          v38 = add v26, 1
          guard_lt v38, 500 -> exit9
          poll -> exit10
          jump loop(v38, v37)
    "#]]
    .assert_eq(&loop_body(
        "function f($rows) { for ($i = 0; $i < 500; $i++) $rows[0][1] += $rows[$i & 1][0]; return $rows[0][1]; }
        echo f([[0.5, 1.5], [2.5]]);",
    ));
}

#[test]
fn a_byte_of_a_string_is_compared_as_a_number() {
    expect![[r#"
        loop(v7: int):
          v8 = add v7, 1
          guard_below v8, v5 -> exit4
          v9 = load string_byte v4[v8]
          guard_ne v9, 33 -> exit5
          poll -> exit6
          jump loop(v8)
    "#]]
    .assert_eq(&loop_body(
        "function f($s) { for ($i = 0; $s[$i] !== '!'; $i++); return $i; } echo f(str_repeat('a', 500) . '!');",
    ));
}

#[test]
fn a_literal_key_of_a_record_is_a_comparison_and_a_load() {
    let body = loop_body(
        "function f($rows) { $s = 0; foreach ($rows as $row) $s ^= $row['b']; return $s; }
        echo f(array_fill(0, 500, ['a' => 1, 'b' => 2]));",
    );
    assert!(body.contains("load shape ") && !body.contains("load key ") && !body.contains("call"), "{body}");
}

#[test]
fn an_inlined_call_by_reference_leaves_only_its_arithmetic() {
    expect![[r#"
        loop(v10: int, v11: int):
          v12 = xor v11, v10
          store ref_value v1, v12
          v13 = xor v12, 3
          store ref_value v1, v13
          v14 = add v10, 1
          guard_lt v14, 500 -> exit6
          poll -> exit7
          jump loop(v14, v13)
    "#]]
    .assert_eq(&loop_body(
        "function add(&$total, $amount = 3) { $total ^= $amount; }
        function f() { $s = 0; for ($i = 0; $i < 500; $i++) { add($s, $i); add($s); } return $s; }
        echo f();",
    ));
}

#[test]
fn an_exit_builds_inlined_frames_and_adds_borrowed_counts() {
    let exits = dump(
        "exits",
        ": loop at",
        "function size($text, $i) { return $i < 400 ? strlen($text) : 0; }
        function f($text) { for ($i = $s = 0; $i < 500; $i++) $s ^= size($text, $i); return $s; }
        echo f(str_repeat('x', 3));",
    );
    assert!(exits.lines().any(|exit| exit.contains("frame of size") && exit.contains("(retain)")), "{exits}");
}

#[test]
fn an_opline_with_no_inline_form_calls_its_general_one() {
    let body =
        loop_body("function f() { for ($i = $s = 0; $i < 500; $i++) $s ^= eval('return 1;'); return $s; } echo f();");
    assert_eq!(body.matches("call run_opline").count(), 1, "{body}");
}

#[test]
fn a_builtin_without_side_effects_is_called_without_a_frame() {
    let body = loop_body("for ($i = $s = 0; $i < 500; $i++) $s += sin($i); echo $s;");
    assert!(
        body.contains("call call_directly")
            && !body.contains("store")
            && !body.contains("run_opline")
            && !body.contains("slot $s"),
        "{body}"
    );
}

#[test]
fn matching_replacing_and_asking_about_classes_take_no_frame() {
    let body = loop_body(
        r"function f($text) {
            for ($i = $s = 0; $i < 500; $i++) {
                $s += preg_match('/\d/', str_replace('a', 'b', $text), $groups) + (int) class_exists($text, false);
            }
            return $s;
        }
        echo f('a1');",
    );
    assert!(body.matches("call_directly").count() == 3 && !body.contains("run_builtin"), "{body}");
}

#[test]
fn a_constant_argument_makes_some_builtins_plain_instructions() {
    let body = loop_body(
        "function f($text) {
            for ($i = $s = 0; $i < 500; $i++) {
                $s += (int) str_starts_with($text, 'ab') + (int) str_ends_with($text, 'z') + ord(substr($text, $i & 3, 1));
                $s += (int) in_array($i, [3, 5, 8]) + (int) defined('PHP_EOL') + (int) function_exists('f');
            }
            return $s;
        }
        echo f('abcdz');",
    );
    assert!(!body.contains("call "), "{body}");
}

#[test]
fn stacks_and_bytes_are_changed_without_a_frame() {
    let body = loop_body(
        "function f($text) {
            for ($i = 0, $stack = range(0, 600); $i < 500; $i++) $text[array_pop($stack) & 3] = chr(65 + $i % 26);
            return $text;
        }
        echo f('....');",
    );
    assert!(body.contains("call_directly") && body.contains("set_byte") && !body.contains("run_opline"), "{body}");
}
