//! What the numbers in a graph stand for. The passes never look at it.

use std::rc::Rc;

use super::Snapshot;
use crate::ir::Origin;
use crate::record::Suspect;
use crate::site::{Pinned, Site};

#[derive(Clone)]
pub struct Legend {
    /// The function of the root frame.
    pub root: Pinned,
    /// Each an opline and, only for a profiler, the inlined calls that lead to it, outermost first.
    origins: Vec<(Site, Option<Rc<[Site]>>)>,
    pub snapshots: Vec<Snapshot>,
    /// Those that the code counts.
    pub suspects: Vec<Rc<Suspect>>,
}

impl Legend {
    /// The default origin is `start`.
    pub(super) fn new(root: Pinned, start: Site) -> Self {
        Self { root, origins: vec![(start, None)], snapshots: Vec::new(), suspects: Vec::new() }
    }

    pub(super) fn add_origin(&mut self, site: Site, calls: Option<Rc<[Site]>>) -> Origin {
        self.origins.push((site, calls));
        Origin(self.origins.len() as u32 - 1)
    }

    pub fn site(&self, origin: Origin) -> Site {
        self.origins[origin.0 as usize].0
    }

    pub fn calls_to(&self, origin: Origin) -> Rc<[Site]> {
        self.origins[origin.0 as usize].1.clone().unwrap_or_default()
    }
}
