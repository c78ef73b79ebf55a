//! `--explain` and `--perf-map`.
//!
//! Each script in `benches/advice` has one cause, which a comment on its line names with the variable. The time at stake
//! is most of the run there, so that no verdict hangs on a few samples.

#[path = "../common/mod.rs"]
mod common;
mod endings;
mod formats;
mod memory;
mod processes;
mod top_down;

use std::fs;
use std::path::Path;

use common::{Outcome, minivm};
use serde_json::Value;

/// Runs minivm with these arguments, and returns its report as data.
fn explained(arguments: &[&str]) -> (Outcome, Value) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    let outcome = minivm([&*format!("--explain={}", path.display())].iter().chain(arguments));
    let report = serde_json::from_slice(&fs::read(path).unwrap()).unwrap_or_else(|_| panic!("{outcome:#?}"));
    (outcome, report)
}

fn share(report: &Value, samples: &Value) -> f64 {
    samples.as_f64().unwrap() / report["samples"].as_f64().unwrap()
}

fn check_advice(name: &str, words: &str) {
    let [slow, fixed] =
        ["php", "fixed.php"].map(|extension| format!("{}/benches/advice/{name}.{extension}", common::ROOT));
    let source = fs::read_to_string(&slow).unwrap();
    let mut marks = source.lines().zip(1..).filter_map(|(text, line)| Some((text.split_once(" // ")?.1, line)));
    let (mark, line) = marks.next().unwrap();
    let (cause, variable) = mark.split_once(": ").unwrap();

    let (outcome, report) = explained(&[&slow]);
    let advice = &report["advice"][0];
    assert_eq!([&advice["cause"], &advice["variable"], &advice["file"]], [cause, variable, &slow], "{report:#}");
    assert_eq!(advice["line"], line, "{report:#}");
    assert!(advice["problem"].as_str().unwrap().contains(words) && advice["count"].as_u64() > Some(1000), "{advice:#}");

    let (fixed_outcome, report) = explained(&[&fixed]);
    assert_eq!(fixed_outcome.printed(), outcome.printed());
    assert!(report["advice"].as_array().unwrap().iter().all(|advice| advice["cause"] != cause), "{report:#}");
}

macro_rules! advice {
    ($($name:ident: $words:literal,)*) => {
        mod names_the_line_variable_and_cause_of {
            $(
                #[test]
                fn $name() {
                    super::check_advice(stringify!($name), $words);
                }
            )*
        }
    };
}

advice! {
    type_change: "`$price` is sometimes a",
    overflow: "Arithmetic on `$size` overflows",
    reference_in_loop: "`$value` makes each element a reference here (12 million times)",
    new_reference: "`$values[$i]` becomes a reference",
    hash: "`$next` has turned from a list into a hash",
    copy: "`$rows` is copied on every write here (500,000 times), because `$before` shares it",
    many_classes: "`$shape` has many classes",
    warning: "raises \"Undefined array key \"discount\"\" (1 million times)",
    by_name: "`$$side` reaches variables by name",
    in_array: "inside `in_array`, called on `$known` here (7",
    array_merge: "inside `array_merge`",
    array_unshift: "inside `array_unshift`",
    repeated_builtin: "inside `md5`",
}

#[test]
fn the_other_owner_of_an_array_is_found_in_a_caller_and_in_a_property() {
    let write = "function change($rows) { $rows[0] = 0; return $rows[1]; }";
    let cases = [
        (
            "function main($all) { for ($i = 0; $i < 300000; $i++) change($all); } main(range(1, 4000));",
            "`$all` in main()",
        ),
        (
            "class Table { public $cells; function run() { for ($i = 0; $i < 300000; $i++) change($this->cells); } }
             $table = new Table; $table->cells = range(1, 4000); $table->run();",
            "`$this->cells` in Table::run()",
        ),
    ];
    for (code, owner) in cases {
        let (_, report) = explained(&["-r", &format!("{write} {code}")]);
        assert!(report["advice"][0]["problem"].as_str().is_some_and(|problem| problem.contains(owner)), "{report:#}");
    }
}

#[test]
fn habits_that_cost_nothing_draw_no_advice() {
    let cases = [
        // The type changes once.
        "function f() { for ($i = $s = 0; $i < 9e7; $i++) $s += $i < 1000 ? 1 : 0.5; return $s; } echo f();",
        // It is a reference all along.
        "function f(&$s) { for ($i = 0; $i < 100000000; $i++) $s ^= $i; } $s = 0; f($s); echo $s;",
        // Globals stay in registers.
        "for ($i = $s = 0; $i < 150000000; $i++) $s ^= $i; echo $s;",
        // It is copied once, and warns once.
        "$a = range(0, 999); $b = $a; for ($i = 0; $i < 50000000; $i++) { $a[$i % 1000] = $i; if ($i == 500) @$c; }",
    ];
    for code in cases {
        let (_, report) = explained(&["-r", code]);
        assert!(
            report["samples"].as_u64() > Some(15) && report["advice"] == serde_json::json!([]),
            "{code}: {report:#}"
        );
    }
}

const NESTED: &str = "function leaf($x) {
        return sqrt(sqrt(sqrt(sqrt($x + 1.5)))) / 3.1;
    }
    function middle($x) { return leaf($x); }
    function outer($x) { for ($i = 0; $i < 100; $i++) $x = middle($x); return $x; }
    for ($i = $x = 0; $i < 60000; $i++) $x = outer($x);";

#[test]
fn sampling_sees_through_traces_and_inlined_calls() {
    let (_, report) = explained(&["-r", NESTED]);
    assert!(share(&report, &report["activities"]["compiled_code"]) > 0.7, "{report:#}");
    assert!(report["lines"][0]["line"] == 2 && report["functions"][0]["name"] == "leaf", "{report:#}");
    for name in ["middle", "outer", "{main}"] {
        let function = report["functions"].as_array().unwrap().iter().find(|own| own["name"] == name).unwrap();
        assert!(share(&report, &function["total_samples"]) > 0.6, "{name}: {report:#}");
    }
}

#[test]
fn each_activity_is_told_from_the_others() {
    let cases = [
        ("interpreter", "--jit=off", "for ($i = $s = 0; $i < 10000000; $i++) $s ^= $i;"),
        ("builtins", "--jit=off", "$s = str_repeat('x', 1000000); for ($i = 0; $i < 50; $i++) md5($s);"),
        ("builtins", "--jit=trace", "usleep(100000);"),
        (
            "compiler",
            "--jit=trace",
            "$c = 'return;' . str_repeat('$a = [$b => $c + 1];', 2000); for ($i = 0; $i < 20; $i++) eval(\"if (0) { function f() { $c } }\");",
        ),
        (
            "collector",
            "--jit=trace",
            "for ($i = 0; $i < 50000; $i++) $all[] = new stdClass; for ($i = 0; $i < 100; $i++) { $copy = $all; $copy = null; gc_collect_cycles(); }",
        ),
    ];
    for (activity, mode, code) in cases {
        let (_, report) = explained(&[mode, "-r", code]);
        assert!(share(&report, &report["activities"][activity]) > 0.5, "{activity}: {report:#}");
    }
}

#[test]
fn a_builtin_has_the_name_that_the_script_used() {
    for mode in common::MODES {
        for name in ["join", "implode"] {
            let code = format!("$all = range(1, 100000); for ($i = 0; $i < 200; $i++) $text = {name}(',', $all);");
            let (_, report) = explained(&[mode, "-r", &code]);
            assert_eq!(report["functions"][0]["name"], name, "{mode}: {report:#}");
        }
    }
}

#[test]
fn nothing_to_fix_is_said_only_of_compiled_code() {
    assert!(minivm(["--explain", "-r", &NESTED.replace("60000", "200000")]).stderr.contains("Nothing to fix"));
    assert!(minivm(["--explain", "--jit=off", "-r", NESTED]).stderr.contains("The JIT is off"));
    let cold = minivm(["--explain", "--jit-hot=4000000000", "-r", NESTED]).stderr;
    assert!(cold.contains("which is minivm's fault") && cold.contains("runs in the interpreter"), "{cold}");
}

#[test]
fn time_that_is_minivms_fault_is_charged_to_a_line() {
    let cases = [
        (
            "loading",
            "$c = str_repeat('$a = [$b => $c + 1];', 2000); for ($i = 0; $i < 20; $i++)\n eval(\"if (0) { $c } # $i\");",
        ),
        ("general-form", "$date = new DateTime; for ($i = 0; $i < 1000000; $i++)\n $copy = clone $date;"),
        ("exits", "class D { function __destruct() {} } for ($i = 0; $i < 3000000; $i++)\n $d = new D;"),
    ];
    for (cause, code) in cases {
        let (_, report) = explained(&["-r", code]);
        let advice = report["advice"].as_array().unwrap().iter().find(|advice| advice["cause"] == cause);
        assert!(
            advice.is_some_and(|advice| advice["minivms_fault"] == true && advice["line"] == 2),
            "{cause}: {report:#}"
        );
    }
}

#[test]
fn no_script_prints_anything_else_when_it_is_explained() {
    let scripts = common::scripts_under("tests/scripts/jit");
    for script in scripts.iter().filter(|script| script.with_extension("out").exists()) {
        let script = script.to_str().unwrap();
        let (plain, (explained, _)) =
            (minivm(["--jit-hot=2", script]), explained(&["--explain-memory", "--jit-hot=2", script]));
        assert_eq!(
            (plain.stdout, plain.stderr, plain.status),
            (explained.stdout, explained.stderr, explained.status),
            "{script}"
        );
    }
}

#[test]
fn perf_gets_a_name_for_each_trace() {
    let outcome = minivm(["--perf-map", "-r", &format!("{NESTED} echo getmypid();")]);
    let path = Path::new("/tmp").join(format!("perf-{}.map", outcome.printed()));
    let map = fs::read_to_string(&path).unwrap();
    fs::remove_file(path).unwrap();
    assert!(map.contains(": loop at Command line code:5\n"), "{map}");
    for row in map.lines() {
        assert!(row.split(' ').take(2).all(|number| u64::from_str_radix(number, 16).is_ok_and(|n| n > 0)), "{row}");
    }
}
