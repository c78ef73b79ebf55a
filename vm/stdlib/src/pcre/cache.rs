//! Compiled patterns, kept for their next use.

use std::hash::Hash;
use std::rc::Rc;

use minivm_runtime::heap;
use rustc_hash::FxHashMap;

use super::engine::Regex;

const MOST_PATTERNS: usize = 4096;
/// Patterns count toward `memory_limit`, which in PHP they do not, so those that are only kept get a small part of it.
const PARTS_OF_THE_LIMIT: usize = 8;

pub struct Cache<K> {
    patterns: FxHashMap<K, Rc<Regex>>,
    bytes: usize,
}

impl<K> Default for Cache<K> {
    fn default() -> Self {
        Self { patterns: FxHashMap::default(), bytes: 0 }
    }
}

impl<K: Hash + Eq> Cache<K> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<&Rc<Regex>> {
        self.patterns.get(key)
    }

    pub fn keep(&mut self, key: K, regex: Regex) -> Rc<Regex> {
        if self.patterns.len() == MOST_PATTERNS || self.bytes > heap::limit() / PARTS_OF_THE_LIMIT {
            *self = Self::default();
        }
        self.bytes += regex.size();
        self.patterns.entry(key).or_insert(Rc::new(regex)).clone()
    }
}
