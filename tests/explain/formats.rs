//! The forms of the report, given names and text that look like their syntax.

use std::fs;

use crate::common::minivm;

const NAME: &str = "(1) a;b 7\nfn=taken\x1b[2J.php";
const SCRIPT: &str = "<?php function down($n) { $n ? down($n - 1) : usleep(60000); }
    (function () { down(3); })();";

fn written(report: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (script, report) = (folder.path().join(NAME), folder.path().join(report));
    fs::write(&script, SCRIPT).unwrap();
    // An earlier and longer report has to go.
    fs::write(&report, "stale\n".repeat(1000)).unwrap();
    minivm([&format!("--explain={}", report.display()), script.to_str().unwrap()]).printed();
    let text = fs::read_to_string(report).unwrap();
    assert!(!text.contains("stale") && !text.contains('\x1b'), "{text}");
    text
}

#[test]
fn folded_stacks_have_a_line_for_each_path() {
    let text = written("run.folded");
    let stacks = text.lines().map(|line| line.rsplit_once(' ').unwrap());
    let (stack, _) = stacks.max_by_key(|(_, samples)| samples.parse::<u32>().unwrap()).unwrap();
    let names: Vec<_> = stack.split(';').map(|name| name.split(':').next().unwrap()).collect();
    assert_eq!(names, ["{main", "{closure", "down", "down", "down", "down", "usleep", "{waiting}"]);
}

#[test]
fn callgrinds_costs_add_up_and_a_recursion_counts_once() {
    for name in ["run.callgrind", "callgrind.out.1", "cachegrind.out"] {
        let text = written(name);
        let rows: Vec<_> = text.lines().collect();
        let time = |row: &str| row.split(' ').nth(1).unwrap().parse::<u64>().unwrap();
        let costs = rows.windows(2).filter(|pair| pair[1].starts_with(|letter: char| letter.is_ascii_digit()));
        let (calls, own): (Vec<_>, Vec<_>) = costs.partition(|pair| pair[0].starts_with("calls="));
        let total = time(rows.iter().find(|row| row.starts_with("summary: ")).unwrap());
        assert!(total >= 50_000 && own.iter().map(|pair| time(pair[1])).sum::<u64>() == total, "{text}");
        assert_eq!(calls.iter().filter(|pair| time(pair[1]) > total / 2).count(), 3, "{text}");
        assert!(!rows.iter().any(|row| row.starts_with("fn=taken")), "{text}");
    }
}

#[test]
fn a_line_that_only_calls_has_a_callgrind_cost_of_its_own() {
    let text = written("run.callgrind");
    let rows: Vec<_> = text.lines().collect();
    let line = |row: &str| row.split(' ').next().unwrap().parse::<u32>().ok();
    let mut own_line = None;
    for pair in rows.windows(2) {
        if pair[0].starts_with("fn=") {
            own_line = None;
        }
        if pair[0].starts_with("calls=") {
            assert_eq!(line(pair[1]), own_line, "{text}");
        } else {
            own_line = line(pair[1]).or(own_line);
        }
    }
    assert!(text.contains("calls="), "{text}");
}

#[test]
fn the_text_fits_one_screen_and_has_no_control_characters() {
    let comment = format!("/* \x1b[2J\t{}*/\n", "wide ".repeat(50));
    // Each line takes several times the least that earns advice of its own, or they would be added up and fit.
    let slow_line =
        format!("for ($i = 0, $a = range(0, 3000); $i < 250000; $i++) {{ $b = $a; $a[0] = $i; }} {comment}");
    let outcome = minivm(["--explain", "-r", &slow_line.repeat(6)]);
    let report = &outcome.stderr;
    assert!(
        report.contains("is copied on every write") && report.contains("more with --explain=FILE.html"),
        "{report}"
    );
    assert!(report.lines().count() <= 40 && report.lines().all(|row| row.chars().count() <= 100), "{report}");
    assert!(!report.contains(|letter: char| letter.is_control() && letter != '\n'), "{report:?}");
    assert_eq!(outcome.exits_with(0), "");
}
