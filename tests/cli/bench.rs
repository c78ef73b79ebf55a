//! `--bench`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::common::{BINARY, command, minivm, run, shell};
use crate::{Folder, assert_contains};

const SAME: &str = "Both modes printed the same.\n";

#[test]
fn the_report_has_times_memory_and_speed_up() {
    let outcome = minivm(["--bench=2", "-r", "echo 'hidden'; $block = str_repeat('a', 40 << 20);"]);
    let lines: Vec<Vec<&str>> = outcome.printed().lines().map(|line| line.split_whitespace().collect()).collect();
    let [header, off, on, speed_up, verdict] = &lines[..] else { panic!("{outcome:#?}") };
    assert_eq!(header, &["2", "rounds", "best", "median", "peak", "memory"]);
    for (row, mode) in [(off, "--jit=off"), (on, "--jit=trace")] {
        assert!(
            matches!(row[..], [label, best, median, _, "MiB"] if label == mode && best.ends_with('s') && median.ends_with('s'))
        );
        assert!((40.0..100.0).contains(&row[3].parse::<f64>().unwrap()), "{row:?}");
    }
    assert!(speed_up[1].trim_end_matches('x').parse::<f64>().unwrap() > 0.0);
    assert_eq!(verdict.join(" "), SAME.trim_end());
}

#[test]
fn children_get_the_script_its_arguments_and_the_settings() {
    let code = "if (array_slice($argv, 1) !== ['-a', 'b'] || ini_get('precision') !== '5') exit(1);";
    let folder = Folder::with("s.mphp", code);
    assert_contains(folder.run(["--bench", "-dprecision=5", "s.mphp", "-a", "b"]).printed(), "5 rounds");
    assert_contains(minivm(["--bench=1", "-dprecision=5", "-r", code, "--", "-a", "b"]).printed(), SAME);
    let mut from_input = command(["--bench=1", "-dprecision=5", "--", "-a", "b"]);
    assert_contains(run(&mut from_input, format!("<?php {code}")).printed(), SAME);
    assert_contains(run(&mut command(["--bench=1"]), format!("<?php {code}")).printed(), "exited with status 1.");
}

#[test]
fn every_run_reads_a_redirected_file() {
    let folder = Folder::with("input", "<?php return 7;");
    let mut command = shell(r#"exec "$0" --bench=2 -r "$1" < input"#, "exit((include '/dev/stdin') - 7);");
    assert_contains(run(command.current_dir(&folder.0), "").printed(), SAME);
}

#[test]
fn output_that_varies_by_itself_is_not_blamed_on_the_jit() {
    for rounds in ["--bench=1", "--bench=3"] {
        let outcome = minivm([rounds, "-r", "echo hrtime(true), str_repeat(' ', 200000);"]);
        assert_contains(outcome.printed(), "varies by itself");
    }
}

#[test]
fn output_that_depends_on_the_mode_is_a_failure() {
    // The process's own command line is the one thing that reliably tells the modes apart.
    let outcome = minivm(["--bench=1", "-r", "include '/proc/self/cmdline';"]);
    assert_contains(outcome.exits_with(1), "DIFFERENT output");
}

#[test]
fn a_failing_script_is_not_timed() {
    let outcome = minivm(["--bench", "-r", "nothing();"]);
    assert_eq!(outcome.exits_with(1), "");
    assert_contains(&outcome.stderr, "the script failed with --jit=off (exit status: 255)");
    assert_contains(&outcome.stderr, "Call to undefined function nothing()");
    assert_contains(&minivm(["--bench", "missing.php"]).stderr, "Could not open input file: missing.php");
}

#[test]
fn a_status_has_to_be_the_same_in_every_run() {
    assert_contains(minivm(["--bench=2", "-r", "exit(2);"]).printed(), "the same. Each run exited with status 2.");
    let outcome = minivm([
        "--bench=1",
        "-r",
        "exit(str_contains(file_get_contents('/proc/self/cmdline'), '=' . 'off') ? 2 : 0);",
    ]);
    assert_contains(&outcome.stderr, "the script failed with --jit=trace (exit status: 0)");
}

#[test]
fn php_is_timed_and_its_output_compared() {
    let with_php = |commands: &str, script: &str| {
        let folder = Folder::with("php", format!("#!/bin/sh\n{commands}"));
        let php = folder.0.path().join("php");
        fs::set_permissions(&php, Permissions::from_mode(0o755)).unwrap();
        fs::write(folder.0.path().join(script), "<?php echo 'same';").unwrap();
        folder.run(["--bench=1", &format!("--bench-php={}", php.display()), script])
    };
    let outcome = with_php("printf same", "s.php");
    for part in ["\nphp  ", "\nphp, JIT  ", "\nover PHP  ", "All printed the same."] {
        assert_contains(outcome.printed(), part);
    }
    assert_contains(with_php("printf other", "s.php").exits_with(1), "PHP printed DIFFERENT output");
    let outcome = with_php(r#"case "$*" in *opcache*) exit 3;; esac; printf same"#, "s.php");
    assert!(
        outcome.printed().contains("cannot be turned on") && !outcome.printed().contains("php, JIT"),
        "{outcome:#?}"
    );
    assert_contains(&with_php(&format!(r#"exec {BINARY} "$@""#), "s.php").stderr, "is minivm itself");
    assert_contains(&minivm(["--bench-php=/no/php", "-r", "1;"]).stderr, "cannot run /no/php: No such file");
    assert_contains(&Folder::with("s.mphp", "echo 1;").run(["--bench-php", "s.mphp"]).stderr, "PHP cannot run s.mphp");
}
