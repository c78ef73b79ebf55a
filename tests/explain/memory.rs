//! `--explain-memory`.

use crate::common::{MODES, minivm};
use crate::explained;
use crate::top_down::project;

fn share_of_peak(report: &serde_json::Value, line: u64) -> f64 {
    let lines = report["memory"]["lines"].as_array().unwrap().iter().filter(|own| own["your_line"]["line"] == line);
    lines.map(|own| own["bytes"].as_f64().unwrap()).sum::<f64>() / report["memory"]["peak_bytes"].as_f64().unwrap()
}

#[test]
fn the_line_that_fills_memory_is_named_when_the_limit_ends_the_script() {
    // Line 3 makes fifty times as many blocks, of the same sizes, but drops them.
    let code = "for ($id = 0; ; $id++) {
        for ($passing = [], $i = 0; $i < 50; $i++) $passing[] = \\Acme\\keep($id);
        $cache[$id] = \\Acme\\keep($id);
    }";
    let (_folder, script) = project(code);
    for mode in MODES {
        let (outcome, report) = explained(&["--explain-memory", "-dmemory_limit=16M", mode, &script]);
        assert!(outcome.exits_with(255).contains("Allowed memory size") && report["out_of_memory"] == true);
        assert!(share_of_peak(&report, 4) > 0.8 && share_of_peak(&report, 3) < 0.1, "{mode}: {report:#}");
        assert_eq!(report["memory"]["lines"][0]["line"], 8, "{mode}: {report:#}");
    }
    let screen = minivm(["--explain-memory", "-dmemory_limit=8M", &script]).stderr;
    assert!(screen.contains("and ran out of memory") && screen.contains(" MiB  app.php:4  $cache[$id]"), "{screen}");
    assert!(minivm(["--explain", "-dmemory_limit=8M", &script]).stderr.contains("--explain-memory names the lines"));
}

#[test]
fn what_was_alive_at_the_peak_counts_and_nothing_else() {
    let code = "$earlier = str_repeat('a', 20 << 20); unset($earlier);
        $large = str_repeat('b', 30 << 20);
        for ($i = 0; $i < 100000; $i++) $small[] = str_pad(\"$i\", 60);
        unset($large, $small);
        $later = str_repeat('c', 25 << 20);";
    let (_, report) = explained(&["--explain-memory", "-r", code]);
    let shares = [1, 2, 3, 5].map(|line| share_of_peak(&report, line));
    assert!(shares[0] + shares[3] < 0.01 && (0.65..0.85).contains(&shares[1]) && shares[2] > 0.15, "{shares:?}");
}

#[test]
fn watching_changes_no_figure_that_a_script_can_read() {
    let code = "for ($i = 0; $i < 200000; $i++) $all[$i % 5000] = [\"$i\"]; echo memory_get_usage(), ' ', memory_get_peak_usage();";
    let watched = explained(&["--explain-memory", "--jit=off", "-r", code]).0;
    assert_eq!(watched.printed(), minivm(["--jit=off", "-r", code]).printed());
}
