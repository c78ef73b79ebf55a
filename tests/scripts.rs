//! Runs whole scripts in every mode of the JIT.
//!
//! To add a case, put `NAME.php` or `NAME.mphp` under `tests/scripts`, and what it prints in `NAME.out`, with `%DIR%`
//! for the script's folder. It has to exit with 255 if it prints a fatal error, and else with 0, unless `NAME.status`
//! has another number. A script without a `.out` file is there to be included. `SCRIPTS=text` in the environment runs
//! only the scripts whose path contains that text.

mod common;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, thread};

use common::{MODES, Outcome, STRESS_SWITCHES};
use similar::TextDiff;

const DIFF_LINES: usize = 40;

#[test]
fn scripts_print_what_is_expected_in_every_mode() {
    check_each(&cases_under("tests/scripts"), |script| {
        MODES.iter().filter_map(|mode| check_case(script, mode, "")).collect()
    });
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a build with debug assertions has stress switches")]
fn jit_cases_print_the_same_under_each_stress_switch() {
    check_each(&cases_under("tests/scripts/jit"), |script| {
        let watches_collector = common::text(&fs::read(script).unwrap()).contains("gc_collect_cycles");
        let switches = STRESS_SWITCHES.iter().filter(|&&switch| !(switch == "collect" && watches_collector));
        switches.filter_map(|switch| check_case(script, "--jit=trace", switch)).collect()
    });
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a build with debug assertions has stress switches")]
fn scripts_print_the_same_when_everything_is_compiled_under_stress() {
    check_each(&cases_under("tests/scripts"), |script| {
        check_case(script, "--jit-hot=1", "guard=2,registers,limits").into_iter().collect()
    });
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a build with debug assertions has stress switches")]
fn notes_of_releases_lead_to_all_garbage() {
    check_each(&cases_under("tests/scripts"), |script| {
        let watches_collector = common::text(&fs::read(script).unwrap()).contains("gc_collect_cycles");
        let modes = ["--jit=off", "--jit-hot=1"].into_iter().filter(|_| watches_collector);
        modes.filter_map(|mode| check_case(script, mode, "notes")).collect()
    });
}

#[test]
fn examples_succeed_and_print_the_same_in_every_mode() {
    check_each(&common::scripts_under("examples"), |script| {
        let outcomes = MODES.map(|mode| run(script, mode, ""));
        let faults = MODES.iter().zip(&outcomes).filter_map(|(mode, outcome)| {
            fault(script, mode, outcome, &outcomes[0].stdout, 0)
                .or_else(|| outcome.stdout.is_empty().then(|| format!("{} {mode} printed nothing", script.display())))
        });
        faults.collect()
    });
}

/// The scripts that have an expected output.
fn cases_under(folder: &str) -> Vec<PathBuf> {
    common::scripts_under(folder).into_iter().filter(|script| script.with_extension("out").exists()).collect()
}

fn check_case(script: &Path, mode: &str, stress: &str) -> Option<String> {
    let expected = common::text(&fs::read(script.with_extension("out")).unwrap());
    let is_fatal = expected.lines().any(|line| line.starts_with("Fatal error: ") || line.starts_with("Parse error: "));
    let status = match fs::read_to_string(script.with_extension("status")) {
        Ok(number) => number.trim().parse().unwrap(),
        Err(_) if is_fatal => 255,
        Err(_) => 0,
    };
    let label = if stress.is_empty() { mode.into() } else { format!("{mode} with MINIVM_STRESS={stress}") };
    fault(script, &label, &run(script, mode, stress), &expected, status)
}

/// Checks the scripts in parallel, and fails with all of their faults.
fn check_each(scripts: &[PathBuf], faults_of: impl Fn(&Path) -> Vec<String> + Sync) {
    assert!(!scripts.is_empty(), "no scripts were found");
    let filter = env::var("SCRIPTS").unwrap_or_default();
    let is_chosen =
        |script: &&PathBuf| script.strip_prefix(common::ROOT).unwrap_or(script).to_string_lossy().contains(&filter);
    let all = [cases_under("tests/scripts"), common::scripts_under("examples")].concat();
    assert!(all.iter().any(|script| is_chosen(&script)), "SCRIPTS={filter} is in the path of no script");
    let queue = Mutex::new(scripts.iter().filter(is_chosen));
    let next = || queue.lock().unwrap().next();
    let mut faults: Vec<String> = thread::scope(|scope| {
        let work = || std::iter::from_fn(next).flat_map(|script| faults_of(script)).collect::<Vec<_>>();
        let workers = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    faults.sort();
    assert!(faults.is_empty(), "{} runs failed:\n\n{}", faults.len(), faults.join("\n\n"));
}

fn run(script: &Path, mode: &str, stress: &str) -> Outcome {
    let empty = tempfile::tempdir().unwrap();
    let mut outcome =
        common::run(common::command([mode]).arg(script).current_dir(&empty).env("MINIVM_STRESS", stress), "");
    outcome.stdout = outcome.stdout.replace(&*script.parent().unwrap().to_string_lossy(), "%DIR%");
    outcome
}

fn fault(script: &Path, mode: &str, outcome: &Outcome, expected: &str, status: i32) -> Option<String> {
    let problem = if outcome.timed_out {
        "ran out of time".into()
    } else if outcome.status.code().is_none() || outcome.stderr.contains("panicked at") {
        format!("crashed ({})\n{}", outcome.status, outcome.stderr)
    } else if outcome.stdout != expected {
        let diff = TextDiff::from_lines(expected, &outcome.stdout);
        let diff = diff.unified_diff().header("expected", "printed").to_string();
        format!("printed something else\n{}", diff.lines().take(DIFF_LINES).collect::<Vec<_>>().join("\n"))
    } else if outcome.status.code() != Some(status) {
        format!("ended with {}, not with {status}", outcome.status)
    } else {
        return None;
    };
    Some(format!("{} {mode} {problem}", script.display()))
}
