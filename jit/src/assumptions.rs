//! What traces take for granted with no guard, and dropping them when a definition ends that.
//!
//! They are that nothing has a destructor, which spares a poll after each release; that a class which `instanceof` or
//! `catch` names does not exist; that a class has no lazy objects; that there is no fiber, so that a call needs only some
//! slots stored; and that releases are not noted. All traces are dropped together, which starts a new *era*. Their code
//! stays where it is, and one that is waiting for other code exits as soon as that returns.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use minivm_runtime::{Anchor, Definition, Jit};
use rustc_hash::FxHashSet;

use crate::tracer::Tracer;

#[derive(Default)]
pub struct Assumptions {
    no_destructors: Cell<bool>,
    /// In lower case.
    missing_classes: RefCell<FxHashSet<Vec<u8>>>,
    /// The anchors that have a trace.
    anchors: RefCell<Vec<NonNull<Anchor>>>,
}

impl Tracer {
    /// Whether traces need not look for destructors.
    pub(crate) fn assume_no_destructors(&self) -> bool {
        let holds = !self.vm().has_destructors();
        self.assumptions.no_destructors.set(holds);
        holds
    }

    /// Whether a trace may count on the class `name`, which does not exist, staying so.
    pub(crate) fn assume_missing(&self, name: &[u8]) -> bool {
        let may = self.era.get() < self.limits.drops;
        self.assumptions.missing_classes.borrow_mut().extend(may.then(|| name.to_ascii_lowercase()));
        may
    }

    /// `anchor` is a join's, or that of a pinned function.
    pub(crate) fn install(&self, anchor: &Anchor, trace: usize) {
        anchor.code.set(trace);
        anchor.countdown.set(1);
        self.assumptions.anchors.borrow_mut().push(anchor.into());
    }

    pub(crate) fn drop_traces_against(&self, definition: Definition) {
        let assumptions = &self.assumptions;
        let has_traces = !assumptions.anchors.borrow().is_empty();
        let cause = match definition {
            Definition::Destructor if assumptions.no_destructors.get() => "the first destructor".into(),
            Definition::Class(name) if assumptions.missing_classes.borrow().contains(&name.to_ascii_lowercase()) => {
                format!("class {}", String::from_utf8_lossy(name))
            }
            Definition::LazyObject => "a lazy object".into(),
            Definition::Fiber if has_traces => "the first fiber".into(),
            Definition::Notes if has_traces => "a habit of calling the collector".into(),
            _ => return,
        };
        for anchor in assumptions.anchors.take() {
            // SAFETY: `install` takes only anchors that last as long as the JIT runs.
            let anchor = unsafe { anchor.as_ref() };
            anchor.code.set(0);
            anchor.countdown.set(self.threshold());
        }
        assumptions.no_destructors.set(false);
        assumptions.missing_classes.take();
        self.attempts.take();
        self.era.update(|era| era + 1);
        self.stats.borrow_mut().drops += 1;
        self.print(self.options.log, || format!("all traces dropped: {cause} has been defined\n"));
    }
}
