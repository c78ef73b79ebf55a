//! Which temporaries own a value at each opline.
//!
//! All paths to an opline agree on its set, so one visit settles it. A set is a linked list in descending order.
//! Temporaries are used like a stack, so an opline changes only the head and the sets share their tails.

use super::{consumed_temporaries, defined_temporaries, edges};
use crate::opline::Code;

/// An index into [`Held::links`], or one of the two constants below.
type Set = u32;
const EMPTY: Set = u32::MAX - 1;
const UNREACHED: Set = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Link {
    temporary: u32,
    lower: Set,
}

#[derive(Debug)]
pub(super) struct Held {
    links: Vec<Link>,
    sets: Vec<Set>,
}

impl Held {
    pub(super) fn new(code: &Code) -> Self {
        let mut held = Self { links: Vec::new(), sets: vec![UNREACHED; code.oplines.len()] };
        held.sets[0] = EMPTY;
        let mut pending = vec![0];
        while let Some(at) = pending.pop() {
            let kept = held.change(held.sets[at as usize], consumed_temporaries(code, at), Vec::new());
            for edge in edges(code, at) {
                if !held.is_reached(edge.target) {
                    let defined = defined_temporaries(code, at, edge.jumped);
                    held.sets[edge.target as usize] = held.change(kept, Vec::new(), defined);
                    pending.push(edge.target);
                }
            }
        }
        held
    }

    pub(super) fn is_reached(&self, at: u32) -> bool {
        self.sets[at as usize] != UNREACHED
    }

    pub(super) fn at(&self, at: u32) -> Vec<u32> {
        let mut temporaries = Vec::new();
        let mut set = self.sets[at as usize];
        while let Some(link) = self.links.get(set as usize) {
            temporaries.push(link.temporary);
            set = link.lower;
        }
        temporaries.reverse();
        temporaries
    }

    /// `set` without `removed` and with `added`.
    fn change(&mut self, mut set: Set, mut removed: Vec<u32>, added: Vec<u32>) -> Set {
        let Some(&lowest) = removed.iter().chain(&added).min() else { return set };
        removed.sort_unstable();
        let mut head = added;
        while let Some(link) = self.links.get(set as usize).filter(|link| link.temporary >= lowest) {
            if removed.binary_search(&link.temporary).is_err() {
                head.push(link.temporary);
            }
            set = link.lower;
        }
        head.sort_unstable();
        for temporary in head {
            self.links.push(Link { temporary, lower: set });
            set = self.links.len() as Set - 1;
        }
        set
    }
}
