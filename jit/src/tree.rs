//! The recordings of a root and its side traces, kept so that the hot ones can be compiled again as one graph.
//!
//! A side trace that leads back to its own loop has to store its state, and enter the loop from the top. Such a trace
//! counts its runs. When one has had enough, the loop is rebuilt with its hot side traces as *branches*: they are
//! optimized with it, know all that it knows, and jump back to its head with their values in registers.
//! If the root was recorded on a path that left the loop, it is recorded afresh instead.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::interpreter::Phase;

use crate::exit::Exit;
use crate::ir::Snapshot;
use crate::record::Recording;
use crate::site::Site;

/// What a root trace shares with its side traces.
pub struct Tree {
    pub side_traces: Cell<u32>,
    /// How many of them may run past a join.
    pub whole_side_traces: u32,
    /// The [era](crate::assumptions) of the root.
    pub era: u32,
    /// The `Loop` opline that the root starts after, unless it will not be rebuilt.
    pub head: Cell<Option<u32>>,
    pub rebuilds: Cell<u32>,
    /// The root's path, and the address of its code.
    pub root: RefCell<Option<(Rc<Path>, usize)>>,
    /// For another version of a root, the exit that leads to it.
    pub entry: Option<Rc<Exit>>,
    /// The instructions in the root's loop as it was first compiled, if it has one.
    pub loop_length: Cell<Option<usize>>,
}

/// Where a path leaves its parent's: the innermost opline, and the calls that lead to it.
#[derive(Clone, PartialEq, Eq)]
pub struct Fork(Site, Phase, Vec<Site>);

impl Fork {
    pub fn of<V>(exit: &Snapshot<V>) -> Self {
        Self(exit.resume, exit.phase, exit.frames.iter().map(|frame| frame.call).collect())
    }
}

pub struct Path {
    pub recording: RefCell<Recording>,
    /// How many traces before this one began at the same opline, and could not get past it.
    pub stalls: u32,
    /// Whether it is a root, or could become a new branch of one.
    pub is_of_root: bool,
    pub is_branch: Cell<bool>,
    /// Counts down the runs that reach the end of its trace.
    pub countdown: Cell<u32>,
    pub first_countdown: u32,
    pub forks: RefCell<Vec<(Fork, Rc<Path>)>>,
}

impl Path {
    /// After it has been compiled. Its steps are large, and only a graph would need them again.
    pub fn trim(&self, tree: &Tree) {
        let steps = &mut self.recording.borrow_mut().steps;
        if !self.is_of_root || tree.head.get().is_none() {
            steps.clear();
        }
        steps.shrink_to_fit();
    }

    /// Whether a branch starts at `fork` already. A side trace from there is then one of the first iteration.
    pub fn has_branch_at(&self, fork: &Fork) -> bool {
        self.forks.borrow().iter().any(|(known, path)| known == fork && path.is_branch.get())
    }

    /// The runs through it that have gone round the loop again.
    fn runs(&self) -> u64 {
        let own = self.first_countdown.wrapping_sub(self.countdown.get());
        self.forks.borrow().iter().map(|(_, path)| path.runs()).sum::<u64>() + u64::from(own)
    }

    /// The hottest path from each fork, if it has had `least` runs; hottest first.
    pub fn hot_forks(&self, least: u64) -> Vec<(Fork, Rc<Path>)> {
        let mut all: Vec<_> = self.forks.borrow().iter().map(|fork| (fork.1.runs(), fork.clone())).collect();
        all.sort_by_key(|(runs, _)| std::cmp::Reverse(*runs));
        let mut hot: Vec<(Fork, Rc<Path>)> = Vec::new();
        for (_, fork) in all.into_iter().take_while(|(runs, _)| *runs >= least) {
            if hot.iter().all(|(known, _)| *known != fork.0) {
                hot.push(fork);
            }
        }
        hot
    }
}
