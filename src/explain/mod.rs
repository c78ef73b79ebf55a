//! `--explain`: samples a run, and reports where its time went and what to change.
//!
//! `sampler` interrupts the thread and notes raw positions, `profile` turns those into call stacks, `advice` weighs
//! what the JIT suspects against them, and `text`, `data` and `page` are the three forms of the report.

mod advice;
mod data;
mod page;
mod profile;
mod report;
mod sampler;
mod sources;
mod text;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use minivm_jit::{Inspect, Tracer};
use minivm_runtime::Vm;
use profile::Profiler;
use report::Report;
use sampler::Timer;

use crate::console::{self, Failure};

/// Where the report goes.
pub enum Destination {
    StandardError,
    Json(PathBuf, File),
    Html(PathBuf, File),
}

impl Destination {
    /// Creates the file, so that a long run cannot end with nowhere to report.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self::StandardError) };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let form = match extension.to_str() {
            Some("json") => Self::Json,
            Some("html" | "htm") => Self::Html,
            _ => {
                return Err(Failure::new(format!("--explain={}: the name must end in .json or .html", path.display())));
            }
        };
        File::create(path).map(|file| form(path.into(), file)).map_err(|error| cannot_write(path, &error))
    }

    /// What the JIT has to keep for it.
    pub fn inspect(&self) -> Inspect {
        if matches!(self, Self::Html(..)) { Inspect::Stages } else { Inspect::Causes }
    }

    fn write(self, report: &Report) -> Result<(), Failure> {
        let (path, mut file, content) = match self {
            Self::StandardError => {
                console::report(text::render(report));
                return Ok(());
            }
            Self::Json(path, file) => (path, file, format!("{:#}\n", data::summary(report))),
            Self::Html(path, file) => (path, file, page::render(report)),
        };
        file.write_all(content.as_bytes()).map_err(|error| cannot_write(&path, &error))
    }
}

fn cannot_write(path: &Path, error: &std::io::Error) -> Failure {
    Failure::new(format!("cannot write the report to {}: {}", path.display(), console::cause(error)))
}

/// Calls `run`, which runs a script in `vm` and returns its status, and then reports on it.
pub fn explaining(
    vm: &Vm,
    tracer: Option<&Rc<Tracer>>,
    destination: Destination,
    run: impl FnOnce() -> Result<i32, Failure>,
) -> Result<i32, Failure> {
    let profiler = Rc::new(Profiler::new(vm, tracer));
    vm.observe(profiler.clone());
    let timer = Timer::start(&profiler.sampler)
        .map_err(|error| Failure::new(format!("cannot start a timer for --explain: {}", console::cause(&error))))?;
    let start = Instant::now();
    let status = run();
    drop(timer);
    let seconds = start.elapsed().as_secs_f64();
    destination.write(&Report::new(&profiler.finish(), tracer.map(Rc::as_ref), seconds)).and(status)
}
