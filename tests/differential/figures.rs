//! What the programs of a run did, which shows whether they tested the JIT at all.

use std::fmt;

use crate::engine::Run;

#[derive(Clone, Copy, Default)]
pub struct Figures {
    pub programs: u64,
    pub failed: u64,
    pub compared_with_php: u64,
    /// Without a fatal error.
    pub finished: u64,
    /// Programs that ran compiled code and left it through an exit.
    pub exited: u64,
    /// Those that did so more than twice, which the ends of their loops alone seldom explain.
    pub exited_often: u64,
    pub traces: u64,
    pub exits: u64,
}

impl Figures {
    /// `run` is the one with the JIT on and no stress switch.
    pub fn of_program(run: &Run, compared_with_php: bool, failed: bool) -> Self {
        let exits = if run.stat("trace entries:") > 0 { run.stat("exits taken:") } else { 0 };
        Self {
            programs: 1,
            failed: failed.into(),
            compared_with_php: compared_with_php.into(),
            finished: run.status.success().into(),
            exited: (exits > 0).into(),
            exited_often: (exits > 2).into(),
            traces: run.stat("traces:"),
            exits,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.programs += other.programs;
        self.failed += other.failed;
        self.compared_with_php += other.compared_with_php;
        self.finished += other.finished;
        self.exited += other.exited;
        self.exited_often += other.exited_often;
        self.traces += other.traces;
        self.exits += other.exits;
    }

    pub fn per_program(&self, count: u64) -> f64 {
        count as f64 / self.programs as f64
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { programs, failed, compared_with_php, .. } = self;
        let [finished, exited, often] =
            [self.finished, self.exited, self.exited_often].map(|n| 100.0 * self.per_program(n));
        let [traces, exits] = [self.traces, self.exits].map(|count| self.per_program(count));
        writeln!(out, "{programs} programs, {failed} failed, {compared_with_php} compared with PHP")?;
        writeln!(out, "  {exited:.1}% ran compiled code and left it through a side exit, {often:.1}% more than twice")?;
        write!(out, "  {finished:.1}% ran to their end; {traces:.1} traces and {exits:.1} exits in each")
    }
}
