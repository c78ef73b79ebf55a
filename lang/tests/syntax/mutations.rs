use minivm_lang::{StartMode, parse_file};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::GRAMMAR;
use crate::tokens::tokens;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Each edit replaces a few bytes by a few from elsewhere.
    #[test]
    fn damaged_source_gives_a_tree_or_a_located_error(
        edits in vec((any::<Index>(), 0..6usize, any::<Index>(), 0..6usize), 1..4),
        cut in any::<Option<Index>>(),
    ) {
        let mut source = GRAMMAR.to_vec();
        for (at, removed, from, inserted) in edits {
            let at = at.index(source.len() - removed);
            let from = from.index(GRAMMAR.len() - inserted);
            source.splice(at..at + removed, GRAMMAR[from..from + inserted].iter().copied());
        }
        source.truncate(cut.map_or(source.len(), |cut| cut.index(source.len())));

        let tokens = tokens(&source, StartMode::Html);
        prop_assert!(tokens.windows(2).all(|pair| pair[0].end == pair[1].start));
        if let Err(error) = parse_file(&source, StartMode::Html) {
            let lines = source.split(|&byte| byte == b'\n').count() as u32;
            prop_assert!((1..=lines).contains(&error.line), "{error}");
            prop_assert!(error.offset.is_some_and(|offset| offset <= source.len()));
        }
    }
}
