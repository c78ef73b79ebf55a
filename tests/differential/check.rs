//! Checks one seed: runs its program in every engine, and shrinks it if one of them differs from the interpreter.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::engine::{Engine, Run};
use crate::figures::Figures;
use crate::generate::Program;
use crate::grammar::Grammar;
use crate::{render, shrink};

/// How much of two outputs a report shows, on each side of their first difference.
const CONTEXT_LETTERS: usize = 100;

pub struct Checker<'a> {
    pub grammar: &'a Grammar,
    pub binary: &'a Path,
    /// PHP, and how many seeds there are for each that it runs.
    pub php: Option<(&'a Engine, u64)>,
    /// Where the scripts that fail are kept.
    pub failures: &'a Path,
    pub script: NamedTempFile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    InterpreterCrashed,
    Crashed,
    Differs,
}

fn fault(expected: &Run, actual: &Run) -> Option<Fault> {
    if expected.crashed() {
        Some(Fault::InterpreterCrashed)
    } else if actual.crashed() {
        Some(Fault::Crashed)
    } else {
        ((&expected.printed, expected.status) != (&actual.printed, actual.status)).then_some(Fault::Differs)
    }
}

impl Checker<'_> {
    /// The figures of the seed's program, and a report if it fails.
    pub fn check(&self, seed: u64) -> (Figures, Option<String>) {
        let program = Program::generate(self.grammar, seed);
        let source = render::source(&program);
        let expected = self.interpret(&source);
        let jits = Engine::jits(self.binary, seed, program.has("long"));
        let php = self.php.filter(|&(_, every)| seed.is_multiple_of(every) && !program.has("meddling"));
        let engines: Vec<_> = jits.iter().chain(php.map(|(php, _)| php)).collect();
        let runs: Vec<_> = engines.iter().map(|engine| engine.run(self.script.path())).collect();

        let failure = engines.iter().zip(&runs).find_map(|(engine, run)| Some((engine, fault(&expected, run)?)));
        let figures = Figures::of_program(&runs[0], php.is_some(), failure.is_some());
        (figures, failure.map(|(engine, fault)| self.report(seed, program, engine, fault)))
    }

    fn interpret(&self, source: &str) -> Run {
        fs::write(&self.script, source).unwrap();
        Engine::interpreter(self.binary).run(self.script.path())
    }

    fn report(&self, seed: u64, program: Program, engine: &Engine, found: Fault) -> String {
        println!("seed {seed} fails, and is being shrunk");
        let runs = |source: &str| (self.interpret(source), engine.run(self.script.path()));
        let source = shrink::shrink(program, |source| {
            let (expected, actual) = runs(source);
            fault(&expected, &actual) == Some(found)
        });
        let (expected, actual) = runs(&source);
        let interpreter = Engine::interpreter(self.binary);
        let (culprit, problem) = match found {
            Fault::InterpreterCrashed => (&interpreter, crash(&expected)),
            Fault::Crashed => (engine, crash(&actual)),
            Fault::Differs => (engine, difference(&expected, &actual)),
        };
        let source = source.replacen("<?php", &format!("<?php // {culprit}"), 1);
        format!("seed {seed}, kept as {}:\n{source}{culprit} {problem}\n", self.keep(seed, &source).display())
    }

    fn keep(&self, seed: u64, source: &str) -> PathBuf {
        let path = self.failures.join(format!("{seed}.php"));
        fs::create_dir_all(self.failures).and_then(|()| fs::write(&path, source)).unwrap();
        path
    }
}

fn crash(run: &Run) -> String {
    let last_words = run.printed.find("panicked at").map_or("", |start| &run.printed[start..]);
    format!("crashed ({}) {last_words}", run.status)
}

fn difference(expected: &Run, actual: &Run) -> String {
    let same = expected.printed.chars().zip(actual.printed.chars()).take_while(|(a, b)| a == b).count();
    let excerpt = |run: &Run| {
        let letters = run.printed.chars().skip(same.saturating_sub(CONTEXT_LETTERS)).take(2 * CONTEXT_LETTERS);
        format!("{:?} ({})", letters.collect::<String>(), run.status)
    };
    format!("differs from the interpreter:\n  interpreter {}\n  this        {}", excerpt(expected), excerpt(actual))
}
