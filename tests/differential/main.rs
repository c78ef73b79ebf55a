//! Runs generated programs in the interpreter, with the JIT and in PHP, and shrinks any whose results differ.
//!
//! `docs/testing.md` describes the programs, and the variables of the environment that make a long run of this test.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod engine;
mod figures;
mod generate;
mod grammar;
mod random;
mod render;
mod shrink;

use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;
use std::{env, thread};

use check::Checker;
use engine::Engine;
use figures::Figures;
use generate::Program;
use grammar::Grammar;
use tempfile::NamedTempFile;

const USUAL_SEEDS: Range<u64> = 0..1500;
/// PHP takes longer to start than all else that is done for a seed.
const SEEDS_FOR_EACH_PHP_RUN: u64 = 20;
/// Shrinking is slow, and one fault tends to fail many seeds.
const USUAL_FAILURES: u64 = 3;
const PROGRESS_INTERVAL: u64 = 1000;
/// A smaller sample says little about shares.
const SEEDS_FOR_FIGURES: u64 = 200;

fn grammar() -> Grammar {
    Grammar::load(&Path::new(common::ROOT).join("tests/differential/grammar"))
}

fn setting<T: FromStr>(name: &str) -> Option<T> {
    let text = env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`")))
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text: String = setting("MINIVM_SEEDS")?;
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    Some(range.filter(|range| !range.is_empty()).expect("MINIVM_SEEDS is a range such as 0..1000"))
}

#[test]
fn the_jit_never_changes_a_result() {
    let (grammar, php) = (grammar(), Engine::php());
    let binary: PathBuf = setting("MINIVM_BINARY").unwrap_or(common::BINARY.into());
    let php_every = setting("MINIVM_PHP_EVERY").unwrap_or(SEEDS_FOR_EACH_PHP_RUN);
    let most_failures = setting("MINIVM_FAILURES").unwrap_or(chosen_seeds().map_or(USUAL_FAILURES, |_| u64::MAX));
    let failures = Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential");
    let (seeds, total) = (Mutex::new(chosen_seeds().unwrap_or(USUAL_SEEDS)), Mutex::new(Figures::default()));

    let next_seed = || seeds.lock().unwrap().next().filter(|_| total.lock().unwrap().failed < most_failures);
    let work = || {
        let (php, script) = (php.as_ref().map(|php| (php, php_every)), NamedTempFile::with_suffix(".php").unwrap());
        let checker = Checker { grammar: &grammar, binary: &binary, php, failures: &failures, script };
        while let Some(seed) = next_seed() {
            let (figures, report) = checker.check(seed);
            let mut total = total.lock().unwrap();
            total.add(figures);
            report.inspect(|report| println!("{report}"));
            if total.programs.is_multiple_of(PROGRESS_INTERVAL) {
                println!("so far: {total}");
            }
        }
    };
    let workers = setting("MINIVM_JOBS").unwrap_or(thread::available_parallelism().map_or(1, usize::from));
    thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));

    let total = total.into_inner().unwrap();
    println!("{total}");
    assert_eq!(total.failed, 0, "the scripts that failed are in {}", failures.display());
    if php.is_none() {
        // Written past the harness, which would hide it.
        _ = writeln!(std::io::stderr(), "note: there is no PHP 8.5 to compare with. MINIVM_PHP can name one.");
    }
    if total.programs >= SEEDS_FOR_FIGURES {
        assert!(php.is_none() || total.compared_with_php > 0, "no program was compared with PHP");
        assert!(total.per_program(total.exited) >= 0.9, "too few programs left compiled code through a side exit");
        assert!(total.per_program(total.finished) >= 0.9, "too many programs ended with a fatal error");
    }
}

#[test]
fn a_program_shrinks_to_what_makes_it_fail() {
    let grammar = grammar();
    let fails = |source: &str| source.contains("swap(");
    let mut programs = (0..).map(|seed| Program::generate(&grammar, seed));
    let large =
        programs.find(|program| Some(render::source(program)).is_some_and(|s| fails(&s) && s.lines().count() > 60));
    let small = shrink::shrink(large.unwrap(), fails);
    assert!(fails(&small) && small.lines().count() < 30, "{small}");
    common::run(&mut common::command(["--jit=off"]), &small).printed();
}

#[test]
#[ignore = "prints the programs of MINIVM_SEEDS, for work on the grammar"]
fn print_programs() {
    let grammar = grammar();
    for seed in chosen_seeds().expect("MINIVM_SEEDS is set") {
        println!("// seed {seed}\n{}", render::source(&Program::generate(&grammar, seed)));
    }
}
