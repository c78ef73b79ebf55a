//! `--bench`: times a script with the JIT off and on.
//!
//! Each run is a fresh process, and the modes take turns, so that a machine that slows down does so for both.

mod child;

use std::io::{self, IsTerminal};
use std::time::Duration;

use child::{Launcher, Run};
use minivm_runtime::bytes;

use crate::console::{self, Failure};
use crate::options::Options;

/// Returns 0, or 1 if the JIT changed what the script printed.
pub fn compare_modes(options: &Options, rounds: u32) -> Result<i32, Failure> {
    let launcher = Launcher::new(options)?;
    let run = |mode: &str, stage: &str| {
        show_progress(&format!("{stage}: --jit={mode}"));
        let run = launcher.run(mode);
        show_progress("");
        let run = run.map_err(|error| Failure::new(format!("cannot run the script: {}", console::cause(&error))))?;
        if run.status.success() { Ok(run) } else { Err(script_failed(mode, &run)) }
    };
    let (mut off, mut on) = (Vec::new(), Vec::new());
    for round in 1..=rounds {
        let stage = format!("round {round} of {rounds}");
        off.push(run("off", &stage)?);
        on.push(run("trace", &stage)?);
    }
    console::print(table(&off, &on))?;

    let differs = |run: &Run| run.output_digest != off[0].output_digest;
    let (verdict, status) = if !off.iter().chain(&on).any(differs) {
        ("Both modes printed the same.", 0)
    } else if off.iter().any(differs) || differs(&run("off", "checking whether the output varies")?) {
        // The extra run catches a clock that ticked after the interpreter's last turn, or its only one.
        ("The script's output varies by itself, even with the JIT off, so the modes cannot be compared.", 0)
    } else {
        ("The modes printed DIFFERENT output. Unless it shows time or memory use, that is a fault of the JIT.", 1)
    };
    console::print(format!("{verdict}\n")).map(|()| status)
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        console::report(format!("\r\x1b[K{text}"));
    }
}

fn script_failed(mode: &str, run: &Run) -> Failure {
    let headline = format!("error: the script failed with --jit={mode} ({})", run.status);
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

fn table(off: &[Run], on: &[Run]) -> String {
    let rounds = format!("{} round{}", off.len(), if off.len() == 1 { "" } else { "s" });
    let (off, on) = (Summary::of(off), Summary::of(on));
    let (best, median) = (off.best.div_duration_f64(on.best), off.median.div_duration_f64(on.median));
    [
        format!("{rounds:<12}{:>11}{:>11}{:>14}\n", "best", "median", "peak memory"),
        off.row("--jit=off"),
        on.row("--jit=trace"),
        format!("{:<12}{best:>10.2}x{median:>10.2}x\n", "speed-up"),
    ]
    .concat()
}
