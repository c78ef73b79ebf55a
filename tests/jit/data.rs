//! Shapes, dense keys, moves, SPL's containers, and the less usual ways to call.

use crate::{dumps, report, stat};

/// The last version of the loop around `turn`, which has `$i`, `$s` and what `start` has set, after `declarations`.
#[track_caller]
fn turn(declarations: &str, start: &str, turn: &str) -> String {
    let code = format!(
        "{declarations} function f() {{ {start} for ($i = $s = 0; $i < 500; $i++) {{ {turn} }} return $s; }} echo f();"
    );
    let settled = dumps("ir", ": loop", &code).pop().unwrap();
    let body = settled[settled.find("\nloop(").unwrap()..].to_string();
    let usual_path = body.split(" cold:").next().unwrap();
    assert!(!usual_path.contains("run_opline"), "{body}");
    body
}

#[track_caller]
fn assert_calls_nothing(body: &str) {
    assert!(!body.contains("call "), "{body}");
}

#[test]
fn undeclared_properties_are_reached_by_their_shape() {
    let body = turn(
        "",
        "$all = [json_decode('{\"a\":1,\"b\":2}'), (object) ['a' => 3, 'b' => 4]];",
        "$s ^= $all[$i & 1]->b++;",
    );
    assert!(body.contains("load shape"), "{body}");
    assert_calls_nothing(&body);
}

#[test]
fn dense_keys_below_zero_are_indexed_like_a_list() {
    let body = turn("", "$table = array_fill(-300, 600, 1);", "$s += $table[$i - 250];");
    assert!(!body.contains("load key"), "{body}");
    assert_calls_nothing(&body);
}

#[test]
fn a_hash_is_probed_inline_for_both_kinds_of_key() {
    let start = "$map = [7 => 1, 'k' => 2, 1000 => 3]; $keys = [7, 1000];";
    for read in ["$map[$keys[$i & 1]]", "$map['k']"] {
        let code =
            format!("function f() {{ {start} for ($i = $s = 0; $i < 500; $i++) $s += {read}; return $s; }} echo f();");
        let lowered = dumps("lowered", ": loop", &code).pop().unwrap();
        let usual_path = lowered.split(" cold:").next().unwrap();
        assert_calls_nothing(usual_path);
        assert!(stat(&report("--jit-stats", &code), "exits taken:") <= 1);
    }
}

#[test]
fn a_value_that_replaces_itself_grows_in_place() {
    for (start, growth) in [
        ("str_repeat('x', 1 << 20)", "$v = $v . $i"),
        ("range(0, 1 << 16)", "$v = array_merge($v, [$i])"),
        ("range(0, 1 << 16)", "$v = [...$v, $i]"),
        ("range(0, 1 << 16)", "$v += [count($v) => $i]"),
    ] {
        // A copy shows in the peak. The few turns that are sampled, or that make room, may copy.
        let code = format!(
            "function f() {{
                $v = {start};
                for ($i = $copies = 0; $i < 2000; $i++) {{
                    memory_reset_peak_usage();
                    {growth};
                    $copies += memory_get_peak_usage() - memory_get_usage() > 1 << 18;
                }}
                return $copies < 100 ? 'in place' : $copies;
            }}
            echo f();"
        );
        for mode in crate::common::MODES {
            assert_eq!(crate::common::minivm([mode, "-r", &code]).printed(), "in place", "{growth} {mode}");
        }
    }
}

#[test]
fn the_elements_of_spl_containers_are_inlined_in_subclasses_too() {
    for container in ["SplFixedArray::fromArray([1, 2])", "new Row(2)", "new ArrayObject([1, 2])", "new Bag([1, 2])"] {
        let classes = "class Row extends SplFixedArray {} class Bag extends ArrayObject {}";
        assert_calls_nothing(&turn(
            classes,
            &format!("$c = {container}; $c[0] = $c[1] = 1;"),
            "$s += $c[$i & 1]; $c[1] = $i;",
        ));
    }
}

#[test]
fn foreach_over_spl_containers_calls_a_helper_only_at_its_ends() {
    let classes =
        "class Row extends SplFixedArray {} class Bag extends ArrayObject {} class Pool extends SplObjectStorage {}";
    for start in [
        "$c = SplFixedArray::fromArray(range(1, 500));",
        "$c = new Row(500);",
        "$c = new ArrayIterator(range(1, 500));",
        "$c = new Bag(array_flip(array_map('md5', range(1, 500))));",
        "$c = new Pool; for ($n = 0; $n < 500; $n++) $c[new stdClass] = 1;",
    ] {
        let code = format!(
            "{classes} function f($c) {{ $s = 0; foreach ($c as $k => $v) $s++; return $s; }} {start} echo f($c);"
        );
        let traces = dumps("ir", ": loop", &code);
        let whole = traces.iter().find(|trace| trace.contains("next_of_object")).unwrap();
        let usual_path = whole[whole.find("\nloop(").unwrap()..].split(" cold:").next().unwrap();
        assert!(usual_path.contains("store word"), "{whole}");
        assert_calls_nothing(usual_path);
    }
}

#[test]
fn a_key_that_stands_for_an_integer_is_searched_for_inline() {
    assert_calls_nothing(&turn("", "$list = [5, 6];", "$s += $list[$i % 3 == 0];"));
    let start = "$map = new SplObjectStorage; $map[$keys[] = new stdClass] = 1; $map[$keys[] = new stdClass] = 2;";
    assert_calls_nothing(&turn("", start, "$s += $map[$keys[$i & 1]];"));
    let body = turn("", "$list = [5, 6]; $keys = ['0', '1'];", "$s += $list[$keys[$i & 1]];");
    assert!(body.contains("parse_key") && !body.contains("evaluate"), "{body}");
}

#[test]
fn what_is_reached_by_a_computed_name_needs_no_general_form() {
    let class = "class Point { public int $x = 1; public $y = 2; static function x() { return 1; } static function y() { return 2; } }";
    for statement in ["$point->$name = $i;", "$s += $point->$name;", "$s += Point::$name();", "$$name = $i;"] {
        turn(class, "$point = new Point; $x = $y = 0;", &format!("$name = ['x', 'y'][$i & 1]; {statement}"));
    }
}

#[test]
fn a_builtin_takes_spread_and_named_arguments_without_a_general_form() {
    turn("", "$list = [3, 9, 4];", "$s += max($i, ...$list) + count(array_slice($list, 1, preserve_keys: true));");
}

#[test]
fn every_way_to_call_inlines_its_callee() {
    let callees = "function g($p, $q = 2, $r = 3) { return $p ^ $q ^ $r; }
        class Proxy { function __call($name, $arguments) { return $arguments[0]; } function __invoke($p) { return $p; } }";
    for call in ["g(r: $i, p: 1)", "call_user_func('g', $i)", "$proxy($i)", "$proxy->anything($i)"] {
        let body = turn(callees, "$proxy = new Proxy;", &format!("$s ^= {call};"));
        assert!(!body.contains("enter") && !body.contains("new_list"), "{call}: {body}");
    }
}

#[test]
fn unsetting_below_a_missing_element_needs_no_general_form() {
    let code = "function f($all) { for ($i = 0; $i < 9000; $i++) unset($all['none'][$i]); return count($all); } echo f([[1]]);";
    assert_eq!(stat(&report("--jit-stats", code), "general forms:"), 0);
}

#[test]
fn asking_for_an_uninitialized_property_needs_no_general_form() {
    let code = "class Lazy { public int $made; }
        function f() { for ($i = $s = 0; $i < 9000; $i++) { $o = new Lazy; $s += $o->made ?? 1; $s += isset($o->made); } return $s; }
        echo f();";
    assert_eq!(stat(&report("--jit-stats", code), "general forms:"), 0);
}

#[test]
fn binding_an_element_needs_no_general_form() {
    let code =
        "function f($all, $x) { for ($i = 0; $i < 9000; $i++) $all['kept'][$i & 7] = &$x; return count($all['kept']); }
        echo f([], 1);";
    assert_eq!(stat(&report("--jit-stats", code), "general forms:"), 0);
}
