//! Dropping the code that rests on what has changed, and no other; and freeing it.

use crate::{report, stat};

#[test]
fn a_trace_is_dropped_when_a_class_that_it_took_to_be_missing_is_declared() {
    let code = "function late() { class Late {} return new Late; }
        function f($it) { for ($i = $s = 0; $i < 500; $i++) { if ($i == 300) $it = late(); $s += $it instanceof Late; } return $s; }
        echo f(new stdClass);";
    let ir = report("--dump=ir", code);
    let traces: Vec<_> = ir.split("== trace").filter(|trace| trace.contains(": loop at")).collect();
    assert!(
        matches!(traces[..], [first, again] if !first.contains("load class") && again.contains("load class")),
        "{ir}"
    );
    assert_eq!(stat(&report("--jit-stats", code), "drops:"), 1);
}

#[test]
fn a_lazy_class_drops_only_the_code_that_clones_its_objects() {
    let classes: String = (0..50).map(|n| format!("class C{n} {{ public $v = {n}; }}")).collect();
    let stats = report(
        "--jit-stats",
        &format!(
            "{classes}
            function work() {{ for ($i = $s = 0; $i < 300; $i++) $s ^= $i; return $s; }}
            function copies($of) {{ for ($i = $s = 0; $i < 300; $i++) $s += (clone $of)->v; return $s; }}
            for ($n = 0; $n < 50; $n++) {{
                echo work(), copies(new C7);
                $lazy = new ReflectionClass(\"C$n\")->newLazyGhost(function () {{}});
            }}"
        ),
    );
    assert!(stat(&stats, "drops:") == 1 && stat(&stats, "traces:") < 8, "{stats}");
}

#[test]
fn the_code_of_scripts_that_are_gone_is_freed_and_new_ones_are_still_compiled() {
    let run = |rounds: u64| {
        let stats = report(
            "--jit-stats",
            &format!(
                "$padding = str_repeat('$unused = $i . $s;', 100);
                for ($n = $sum = 0; $n < {rounds}; $n++) {{
                    $sum += (eval(\"return function () {{ for (\\$i = \\$s = 0; \\$i < 99; \\$i++) \\$s ^= $n; $padding return \\$s; }};\"))();
                }}
                echo $sum;"
            ),
        );
        assert!(stat(&stats, "traces:") >= rounds, "{stats}");
        stat(&stats, "code size:")
    };
    let (one, many) = (run(1), run(2000));
    assert!(many < 300 * one, "{one} and {many} bytes");
}
