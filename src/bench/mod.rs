//! `--bench`: times a script with the JIT off and on, and in PHP if that is asked for.
//!
//! Each run is a fresh process, and the engines take turns, so that a machine that slows down does so for all.

mod child;
mod engine;

use std::io::{self, IsTerminal};
use std::time::Duration;

use child::{Launcher, Run};
use engine::Engine;
use minivm_runtime::bytes;

use crate::console::{self, Failure};
use crate::options::Options;

/// The status of a script that an error has ended.
const FATAL: i32 = 255;

/// Returns 0, or 1 if the JIT or PHP has changed what the script printed.
pub fn compare_modes(options: &Options, rounds: u32) -> Result<i32, Failure> {
    let launcher = Launcher::new(options)?;
    let mut engines = Vec::from(Engine::of_minivm(options)?);
    engines
        .extend(options.bench_php.as_ref().map(|php| Engine::of_php(php, options)).transpose()?.into_iter().flatten());
    let mut first_status = None;
    let mut run = |engine: &Engine, stage: &str| {
        show_progress(&format!("{stage}: {}", engine.label));
        let run = launcher.run(engine);
        show_progress("");
        let run = run.map_err(|error| engine::cannot_run(engine.command[0].as_ref(), &error))?;
        // A linter reports its findings with a status.
        let is_usual = *first_status.get_or_insert(run.status) == run.status;
        if is_usual && run.status.code().is_some_and(|code| code != FATAL) {
            Ok(run)
        } else {
            Err(script_failed(engine, &run))
        }
    };
    let mut runs: Vec<Vec<Run>> = engines.iter().map(|_| Vec::new()).collect();
    for round in 1..=rounds {
        for (engine, own) in engines.iter().zip(&mut runs) {
            own.push(run(engine, &format!("round {round} of {rounds}"))?);
        }
    }
    console::print(table(&engines, &runs))?;

    let first = &runs[0][0];
    let differs = |run: &Run| run.output_digest != first.output_digest;
    let (verdict, status) = if !runs.iter().flatten().any(differs) {
        (if engines.len() > 2 { "All printed the same." } else { "Both modes printed the same." }, 0)
    } else if runs[0].iter().any(differs) || differs(&run(&engines[0], "checking whether the output varies")?) {
        // The extra run catches a clock that ticked after the interpreter's last turn, or its only one.
        ("The script's output varies by itself, even with the JIT off, so the modes cannot be compared.", 0)
    } else if runs[1].iter().any(differs) {
        ("The modes printed DIFFERENT output. Unless it shows time or memory use, that is a fault of the JIT.", 1)
    } else {
        ("PHP printed DIFFERENT output. Unless its version or its settings explain that, it is a fault of minivm.", 1)
    };
    let ending =
        first.status.code().filter(|&code| code != 0).map(|code| format!(" Each run exited with status {code}."));
    console::print(format!("{verdict}{}\n", ending.unwrap_or_default())).map(|()| status)
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        console::report(format!("\r\x1b[K{text}"));
    }
}

fn script_failed(engine: &Engine, run: &Run) -> Failure {
    let headline = format!("error: the script failed with {} ({})", engine.label, run.status);
    Failure::verbatim(match run.output_tail.trim_ascii() {
        b"" => bytes![headline, "\n"],
        tail => bytes![headline, ". Its output ended with:\n", tail, "\n"],
    })
}

struct Summary {
    best: Duration,
    median: Duration,
    peak_bytes: u64,
}

impl Summary {
    fn of(runs: &[Run]) -> Self {
        let mut times: Vec<_> = runs.iter().map(|run| run.time).collect();
        times.sort();
        let median = (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2;
        Self { best: times[0], median, peak_bytes: runs.iter().map(|run| run.peak_bytes).fold(0, u64::max) }
    }

    fn row(&self, label: &str) -> String {
        let mebibytes = self.peak_bytes as f64 / f64::from(1 << 20);
        format!("{label:<12}{:>11.2?}{:>11.2?}{mebibytes:>10.1} MiB\n", self.best, self.median)
    }
}

fn table(engines: &[Engine], runs: &[Vec<Run>]) -> String {
    let rounds = format!("{} round{}", runs[0].len(), if runs[0].len() == 1 { "" } else { "s" });
    let summaries: Vec<_> = runs.iter().map(|runs| Summary::of(runs)).collect();
    let row = |index: usize| summaries[index].row(engines[index].label);
    let speed_up = |label: &str, other: &Summary| {
        let (best, median) =
            (other.best.div_duration_f64(summaries[1].best), other.median.div_duration_f64(summaries[1].median));
        format!("{label:<12}{best:>10.2}x{median:>10.2}x\n")
    };
    let mut rows = vec![format!("{rounds:<12}{:>11}{:>11}{:>14}\n", "best", "median", "peak memory"), row(0), row(1)];
    rows.push(speed_up("speed-up", &summaries[0]));
    rows.extend((2..engines.len()).map(row));
    rows.extend(summaries[2..].iter().min_by_key(|php| php.best).map(|fastest| speed_up("over PHP", fastest)));
    rows.concat()
}
