//! Scripts that fork, or that start the same command again.

use std::collections::BTreeSet;
use std::fs;

use crate::common::minivm;

/// Runs a script that can start its own command again, and gives the hottest line of each report, the first's first.
fn hottest_lines(code: &str) -> (u64, BTreeSet<u64>) {
    let folder = tempfile::tempdir().unwrap();
    let (script, reports) = (folder.path().join("s.php"), folder.path().join("reports"));
    fs::create_dir(&reports).unwrap();
    let again = "$again = [$argv[1], __FILE__, $argv[1], $argc];";
    fs::write(&script, format!("<?php {again}\n{code}")).unwrap();
    let option = format!("--explain={}/report.json", reports.display());
    assert_eq!(minivm([&option, script.to_str().unwrap(), &option]).printed(), "");
    let hottest = |path| {
        let report: serde_json::Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        report["lines"][0]["line"].as_u64().unwrap()
    };
    let others = fs::read_dir(&reports)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.ends_with("report.json"));
    (hottest(reports.join("report.json")), others.map(hottest).collect())
}

#[test]
fn each_child_of_a_fork_has_a_report_of_its_own() {
    let code = "if (!pcntl_fork()) { usleep(100000); exit; }
        if (!pcntl_fork()) { chdir('/'); usleep(100000); exit; }
        while (pcntl_wait($status) > 0);";
    assert_eq!(hottest_lines(code), (4, [2, 3].into()));
}

#[test]
fn a_child_with_the_same_option_leaves_its_parents_report_alone() {
    let code = "if ($argc > 2) { usleep(100000); exit; }
        proc_close(proc_open([PHP_BINARY, ...$again], [], $pipes));";
    assert_eq!(hottest_lines(code), (3, [2].into()));
}

#[test]
fn so_does_a_script_that_replaces_itself() {
    let code = "if ($argc > 2 && $argv[2] == 3) { usleep(100000); exit; }
        if ($argc > 2) usleep(100000);
        else usleep(100000);
        pcntl_exec(PHP_BINARY, $again);";
    assert_eq!(hottest_lines(code), (4, [2, 3].into()));
}
