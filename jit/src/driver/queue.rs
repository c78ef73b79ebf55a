//! The thread that compiles beside the VM's. It starts with its first job, and does them in order.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{mem, process, thread};

use minivm_runtime::background;

use super::backend::{Code, Job};
use crate::stats::Abort;

pub type Finished = (Result<Code, Abort>, Duration);

struct Worker {
    jobs: Sender<Job>,
    finished: Receiver<Finished>,
    /// A forked child has the channels, but not the thread.
    process: u32,
}

/// `T` is what stays on the VM's thread of each job.
pub struct Queue<T> {
    worker: RefCell<Option<Worker>>,
    waiting: RefCell<VecDeque<T>>,
    has_spare_core: Cell<Option<bool>>,
    /// For tests: the state of a generator that says when to take results.
    seed: Cell<Option<u32>>,
}

impl<T> Queue<T> {
    pub fn new(seed: Option<u32>) -> Self {
        Self {
            worker: RefCell::default(),
            waiting: RefCell::default(),
            has_spare_core: Cell::new(seed.map(|_| true)),
            seed: Cell::new(seed),
        }
    }

    /// Gives both back if there can be no other thread.
    pub fn submit(&self, job: Job, rest: T) -> Option<(Job, T)> {
        let has_spare_core = self
            .has_spare_core
            .get()
            .unwrap_or_else(|| thread::available_parallelism().is_ok_and(|cores| cores.get() > 1));
        let mut worker = self.worker.borrow_mut();
        if has_spare_core && worker.is_none() {
            *worker = start_worker();
        }
        self.has_spare_core.set(Some(worker.is_some()));
        let Some(worker) = worker.as_ref().filter(|worker| worker.process == process::id()) else {
            return Some((job, rest));
        };
        worker.jobs.send(job).expect("the thread lasts as long as its channel");
        self.waiting.borrow_mut().push_back(rest);
        None
    }

    /// The jobs that are over. One that was lost in a fork has no result.
    pub fn take_finished(&self) -> Vec<(T, Option<Finished>)> {
        let (mut worker, mut waiting) = (self.worker.borrow_mut(), self.waiting.borrow_mut());
        let Some(own) = worker.as_ref().filter(|_| !waiting.is_empty()) else { return Vec::new() };
        if own.process != process::id() {
            // The thread may have held a lock of the channels.
            mem::forget(worker.take());
            return waiting.drain(..).map(|rest| (rest, None)).collect();
        }
        let finished: Vec<Finished> = match self.seed.get() {
            None => own.finished.try_iter().collect(),
            Some(seed) => {
                self.seed.set(Some(seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
                own.finished.iter().take((seed >> 16) as usize % 4).take(waiting.len()).collect()
            }
        };
        finished.into_iter().map(|finished| (waiting.pop_front().expect("it was submitted"), Some(finished))).collect()
    }

    pub fn for_each_waiting(&self, visit: impl FnMut(&T)) {
        self.waiting.borrow().iter().for_each(visit);
    }
}

fn start_worker() -> Option<Worker> {
    let ((jobs, inbox), (outbox, finished)) = (mpsc::channel::<Job>(), mpsc::channel());
    background::spawn(move || _ = inbox.iter().try_for_each(|job| outbox.send(job.run()).ok()))?;
    Some(Worker { jobs, finished, process: process::id() })
}
