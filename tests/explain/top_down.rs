//! Whose time it is: the user's lines, packages, causes that are spread out, and waiting.

use std::fs;

use tempfile::TempDir;

use crate::common::minivm;
use crate::{explained, share};

const LIBRARY: &str = "<?php
namespace Acme;
function digest(int $rounds): string { return inner($rounds); }
function inner(int $rounds): string {
    for ($text = ''; $rounds > 0; $rounds--) $text = md5($text);
    return $text;
}
function keep(int $id): array { return ['id' => $id, 'text' => str_repeat('x', 100) . $id]; }
function careless(array $row) { return @$row['missing']; }";

/// A project with one dependency, and the path of its script, which starts with `code` on line 2.
pub fn project(code: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let (package, script) = (folder.path().join("vendor/acme/tools"), folder.path().join("app.php"));
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("tools.php"), LIBRARY).unwrap();
    fs::write(&script, format!("<?php namespace App; require __DIR__ . '/vendor/acme/tools/tools.php';\n{code}"))
        .unwrap();
    (folder, script.to_str().unwrap().into())
}

const COSTLY_CALL: &str = "function row() {
    $cheap = \\Acme\\digest(10);
    return $cheap . \\Acme\\digest(1000);
}
for ($i = 0; $i < 1000; $i++) row();";

#[test]
fn a_dependencys_time_is_charged_to_the_line_that_called_it() {
    let (_folder, script) = project(COSTLY_CALL);
    for mode in ["--jit=off", "--jit=trace"] {
        let (_, report) = explained(&[mode, &script]);
        let (yours, package) = (&report["your_lines"][0], &report["packages"][0]);
        assert!(yours["line"] == 4 && share(&report, &yours["samples"]) > 0.7, "{report:#}");
        assert_eq!(yours["calls"][0]["name"], "Acme\\digest");
        assert!(package["name"] == "acme/tools" && package["yours"] == false, "{report:#}");
        let names: Vec<_> = report["paths"].as_array().unwrap().iter().take(5).map(|path| &path["name"]).collect();
        assert_eq!(names, ["{main}", "App\\row", "Acme\\digest", "Acme\\inner", "md5"]);
    }
    let screen = minivm(["--explain", &script]).stderr;
    assert!(screen.contains("%  app.php:4  return $cheap") && screen.contains("%  acme/tools"), "{screen}");
    assert!(screen.contains("calls `Acme\\digest`, of acme/tools, from a loop"), "{screen}");
}

#[test]
fn a_warning_in_many_places_is_added_up() {
    let lines = "$sum += @$row['missing'];\n".repeat(20);
    let (_folder, script) = project(&format!("for ($i = $sum = 0, $row = [1]; $i < 60000; $i++) {{\n{lines}}}"));
    let (_, report) = explained(&[&script]);
    let advice = &report["advice"][0];
    assert!(advice["cause"] == "warning" && advice["lines"].as_array().unwrap().len() > 15, "{report:#}");
    assert!(
        share(&report, &advice["samples"]) > 0.5 && share(&report, &advice["lines"][0]["samples"]) < 0.25,
        "{report:#}"
    );
}

#[test]
fn advice_about_a_dependency_names_the_line_that_leads_there() {
    let (_folder, script) = project("for ($i = 0; $i < 1000000; $i++)\n \\Acme\\careless([$i]);");
    let (_, report) = explained(&[&script]);
    let advice = &report["advice"][0];
    assert!(advice["cause"] == "warning" && advice["line"] == 9 && advice["called_from"]["line"] == 3, "{report:#}");
}

#[test]
fn waiting_is_told_from_computing() {
    let waits = ["usleep(200000);", "shell_exec('sleep 0.2');", "fread(popen('sleep 0.2', 'r'), 1);"];
    for wait in waits {
        let (_, report) = explained(&["-r", &format!("md5('');\n{wait}")]);
        assert!(share(&report, &report["waiting_samples"]) > 0.8, "{wait}: {report:#}");
        assert!(report["advice"][0]["cause"] == "waiting" && report["advice"][0]["line"] == 2, "{wait}: {report:#}");
    }
    let (_, report) = explained(&["-r", "for ($i = 0; $i < 200000; $i++) getrusage();"]);
    assert!(share(&report, &report["waiting_samples"]) < 0.2, "{report:#}");
}

#[test]
fn a_stack_that_is_too_deep_keeps_its_innermost_calls() {
    let (_, report) = explained(&["-r", "function down($n) { $n ? down($n - 1) : usleep(50000); } down(100000);"]);
    let paths = report["paths"].as_array().unwrap();
    assert!(paths[0]["name"] == "{outer calls}" && paths.iter().any(|path| path["name"] == "usleep"), "{report:#}");
}
