//! Dropping the code that rests on something which has changed, and freeing code that nothing runs any more.

use std::rc::Rc;

use minivm_runtime::{Definition, Frame, Jit};
use rustc_hash::FxHashSet;

use super::tracer::Tracer;
use super::units::Version;
use crate::build::Needs;
use crate::limits::RETIRED_BYTES;
use crate::record::Recording;
use crate::site::Pinned;

impl Tracer {
    pub(super) fn drop_code_against(&self, definition: Definition) {
        if let Definition::Class(_, class) = definition
            && class.magic.has_hooks
        {
            self.hooked_classes.borrow_mut().push(class);
        }
        let dropped =
            self.drop_code(|needs| needs.assumptions.iter().any(|assumption| assumption.is_ended_by(definition)));
        self.stats.borrow_mut().drops += dropped;
        self.print(self.options.log && dropped > 0, || {
            let cause = match definition {
                Definition::Class(name, _) => format!("class {}", String::from_utf8_lossy(name)),
                Definition::Destructor => "the first destructor".into(),
                Definition::LazyObject(class) => format!("a lazy {}", String::from_utf8_lossy(class.display_name())),
                Definition::FalsyObject => "a class whose objects can be false".into(),
                Definition::Fiber => "the first fiber".into(),
                Definition::Notes => "a habit of calling the collector".into(),
            };
            format!("regions dropped: {dropped}, for {cause}\n")
        });
    }

    /// Drops each version with a unit whose needs `are_unmet`, and says how many were in use or about to be.
    fn drop_code(&self, are_unmet: impl Fn(&Needs) -> bool) -> u32 {
        let mut versions: Vec<Rc<Version>> = Vec::new();
        versions.extend(
            self.units.borrow().iter().filter(|(_, unit)| are_unmet(&unit.needs)).map(|(_, unit)| unit.version.clone()),
        );
        if !versions.is_empty() {
            self.era.update(|era| era.wrapping_add(1));
        }
        self.queue.for_each_waiting(|pending| {
            versions.extend(are_unmet(&pending.needs).then(|| pending.subject.version.clone()))
        });
        let mut dropped = 0;
        for version in versions.into_iter().filter(|version| !version.is_retired.get()) {
            let was_current = self.with_root(version.site, |root| {
                let was_current = root.current.take_if(|current| Rc::ptr_eq(current, &version)).is_some();
                root.is_queued &= was_current;
                root.drops += 1;
                was_current
            });
            if was_current {
                version.anchor().code.set(0);
                version.anchor().countdown.set(self.threshold());
            }
            self.retire(&version);
            dropped += 1;
        }
        dropped
    }

    pub(super) fn retire(&self, version: &Rc<Version>) {
        version.is_retired.set(true);
        let mut units = self.units.borrow_mut();
        let own = units.iter().filter(|(_, unit)| Rc::ptr_eq(&unit.version, version));
        units.retired_bytes += own.map(|(_, unit)| unit.place.len()).sum::<usize>();
    }

    pub(super) fn forget_functions(&self, functions: &FxHashSet<Pinned>) {
        self.drop_code(|needs| needs.functions.iter().any(|function| functions.contains(function)));
        let mut roots = self.roots.borrow_mut();
        roots.retain(|site, _| !functions.contains(&site.function));
        roots.values_mut().for_each(|root| root.recording = Recording::default());
        self.facts.borrow_mut().retain(|function, _| !functions.contains(function));
        self.profiler.forget(functions);
        self.memos.clear();
        self.free_retired_code(self.vm().position().0);
    }

    pub(super) fn free_retired_code_if_due(&self, innermost: Frame) {
        let is_due = self.units.borrow().retired_bytes > RETIRED_BYTES.min(self.limits.code_bytes / 16);
        // A profiler has addresses in it.
        if is_due && self.options.inspect.is_none() {
            self.free_retired_code(Some(innermost));
        }
    }

    /// Code can only be running, or waiting for a call, if its root's function has a frame.
    fn free_retired_code(&self, innermost: Option<Frame>) {
        let Some(Ok(memory)) = self.memory.get() else { return };
        let (mut running, mut units) = (FxHashSet::default(), self.units.borrow_mut());
        self.vm().for_each_frame(innermost, |frame| _ = running.insert(std::ptr::from_ref(frame.function()) as i64));
        let is_unused =
            |version: &Version| version.is_retired.get() && !running.contains(&version.site.function.address());
        let unused: Vec<u32> = units.iter().filter(|(_, unit)| is_unused(&unit.version)).map(|(id, _)| id).collect();
        for unit in unused.into_iter().filter_map(|id| units.remove(id)) {
            self.stats.borrow_mut().code_bytes -= unit.place.len();
            memory.arena.borrow_mut().give_back(unit.place.clone());
        }
        units.retired_bytes = 0;
    }
}
