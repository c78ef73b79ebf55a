//! The library's parsers, fed mutated input from a fixed seed.

use crate::common::{ROOT, minivm};

#[test]
fn no_mutated_input_makes_a_parser_panic() {
    let outcome = minivm([&*format!("{ROOT}/tests/cli/mutation.php"), "1", "1500"]);
    // Each line says that a parser both accepted and refused some of its input.
    let lines: Vec<_> = outcome.printed().lines().collect();
    assert!(lines.len() > 10 && lines.iter().all(|line| line.ends_with(": some of each")), "{lines:#?}");
}
