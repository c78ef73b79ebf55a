//! Compiling a loop again, once its side traces have shown where it really goes.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::interpreter::Phase;
use minivm_runtime::{Frame, Resume};

use crate::build::Start;
use crate::compile::{Job, Kind};
use crate::exit::Exit;
use crate::limits;
use crate::record::{self, Plan, Recording};
use crate::site::Site;
use crate::stats::Abort;
use crate::tracer::{Tracer, loop_body};
use crate::tree::{Path, Tree};

impl Tracer {
    /// Runs of a side trace back to its loop, before that is rebuilt.
    pub(crate) fn rebuild_threshold(&self) -> u32 {
        let usual = || limits::HOT_SIDE_TRACE * (1 + self.stats.borrow().graphs).min(limits::MOST_GRAPH_PATIENCE);
        self.options.hot.map_or_else(usual, |hot| hot.saturating_mul(2))
    }

    pub(crate) fn new_tree(&self, is_join: bool, head: Option<u32>, entry: Option<Rc<Exit>>) -> Rc<Tree> {
        let whole_side_traces =
            if is_join { self.limits.whole_side_traces_of_join } else { self.limits.whole_side_traces };
        let (side_traces, rebuilds, root, loop_length) = Default::default();
        let (era, head) = (self.era.get(), Cell::new(head));
        Rc::new(Tree { side_traces, whole_side_traces, era, head, rebuilds, root, entry, loop_length })
    }

    pub(crate) fn new_path(&self, recording: Recording, stalls: u32, is_of_root: bool) -> Rc<Path> {
        let first_countdown = self.rebuild_threshold();
        let (countdown, is_branch, forks) = (Cell::new(first_countdown), Cell::new(false), RefCell::default());
        Rc::new(Path {
            recording: RefCell::new(recording),
            stalls,
            is_of_root,
            is_branch,
            countdown,
            first_countdown,
            forks,
        })
    }

    /// Goes on from `exit`, which has left `frame` at the head of the loop because its side trace is hot.
    pub(crate) fn improve_loop(&self, frame: Frame, exit: &Exit) -> Resume {
        let (tree, head) = (&exit.tree, exit.snapshot.resume);
        let (site, at_head) = (Site { at: head.at + 1, ..head }, Resume::At(frame, head.function.op(head.at)));
        let Some((root, old)) = tree.root.borrow().clone().filter(|_| tree.head.get().is_some()) else {
            return at_head;
        };
        let (kind, path, resume) = if tree.loop_length.get().is_some() {
            (Kind::Graph, Ok(root), at_head)
        } else {
            let (stay_within, limits) = (Some(loop_body(site)), self.limits);
            let plan = Plan {
                root: frame,
                frame,
                inlined: Vec::new(),
                at: site.at,
                phase: Phase::Start,
                stay_within,
                stop_at_join: false,
                limits,
            };
            let (recording, resume) = record::record(self.vm(), self.suspects_to_note(), plan);
            let is_current =
                tree.era == self.era.get() && tree.root.borrow().as_ref().is_some_and(|&(_, now)| now == old);
            let recording =
                recording.and_then(|recording| if is_current { Ok(recording) } else { Err(Abort::Superseded) });
            (Kind::Loop, recording.map(|recording| self.new_path(recording, 0, true)), resume)
        };
        let (start, parent) = (Start { site, inherited: None, is_root: true, own_loop: None }, tree.entry.as_deref());
        let outcome =
            self.compile(&Job { kind, start, parent: parent.map(|entry| (entry, &[][..])), tree: tree.clone() }, path);
        if outcome == Err(Abort::LeftLoop)
            && exit.backoff.attempts.replace(exit.backoff.attempts.get() + 1) < self.limits.attempts_to_loop
        {
            exit.path.countdown.set(self.exit_threshold());
            return resume;
        }
        if let Ok(trace) = outcome {
            tree.side_traces.set(0);
            // The exit before another version has been patched; a first version is entered from many places.
            if parent.is_none() && self.forward(old, trace).is_ok() {
                head.function.loop_anchor(head.at).code.set(trace);
            }
        }
        tree.rebuilds.update(|rebuilds| rebuilds + 1);
        if outcome.is_err() || tree.rebuilds.get() >= self.limits.rebuilds {
            tree.head.set(None);
        }
        resume
    }
}
