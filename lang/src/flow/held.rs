//! Which temporaries own a value at each opline.
//!
//! All paths to an opline agree on its set, so one visit settles it. A set is a linked list in descending order.
//! Temporaries are used like a stack, so an opline changes only the head and the sets share their tails.

use super::{consumed_temporaries, defined_temporaries, edges, handler_entry};
use crate::opline::{Code, Handler};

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
        held.spread(code, 0, EMPTY);
        // In this order one pass is enough, unless a `goto` leads back into a `try` block.
        let mut waiting: Vec<_> = code.handlers.iter().collect();
        waiting.sort_by_key(|handler| handler.end);
        loop {
            let before = waiting.len();
            waiting.retain(|handler| !held.enter_handler(code, handler));
            if waiting.len() == before {
                return held;
            }
        }
    }

    /// Settles the target of `handler`, and returns true, unless nothing that it guards has been reached.
    fn enter_handler(&mut self, code: &Code, handler: &Handler) -> bool {
        let Some((target, defined)) = handler_entry(handler).filter(|entry| !self.is_reached(entry.0)) else {
            return true;
        };
        let Some(guarded) = (handler.start..handler.end).find(|&at| self.is_reached(at)) else { return false };
        let mut set = self.sets[guarded as usize];
        while let Some(link) = self.links.get(set as usize).filter(|link| link.temporary >= handler.temporary) {
            set = link.lower;
        }
        let set = self.change(set, Vec::new(), defined.collect());
        self.spread(code, target, set);
        true
    }

    /// Settles all that follows opline `entry`, which starts with `set`.
    fn spread(&mut self, code: &Code, entry: u32, set: Set) {
        self.sets[entry as usize] = set;
        let mut pending = vec![entry];
        while let Some(at) = pending.pop() {
            let kept = self.change(self.sets[at as usize], consumed_temporaries(code, at), Vec::new());
            for edge in edges(code, at) {
                if !self.is_reached(edge.target) {
                    let defined = defined_temporaries(code, at, edge.jumped);
                    self.sets[edge.target as usize] = self.change(kept, Vec::new(), defined);
                    pending.push(edge.target);
                }
            }
        }
    }

    pub(super) fn is_reached(&self, at: u32) -> bool {
        self.sets[at as usize] != UNREACHED
    }

    pub(super) fn lowest_at(&self, at: u32) -> Option<u32> {
        let link = |set: Set| self.links.get(set as usize);
        std::iter::successors(link(self.sets[at as usize]), |own| link(own.lower)).last().map(|own| own.temporary)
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
