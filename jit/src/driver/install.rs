//! Putting finished code in the arena, and having its anchor or its parent lead there.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::time::Instant;

use super::backend::Code;
use super::compile::Subject;
use super::dump::{self, Listing};
use super::exit::take_exit;
use super::linking::helper_address;
use super::tracer::Tracer;
use super::units::{Doorway, Unit};
use crate::build::{Legend, Needs};
use crate::ir::{Exit, Helper};
use crate::regalloc::Location;
use crate::region::Kind;
use crate::stats::Abort;
use crate::target::{self, Arena, Hooks, Stubs};

pub struct Memory {
    pub arena: RefCell<Arena>,
    pub stubs: Stubs,
}

/// A unit whose graph is with the back end.
pub struct Pending {
    pub id: u32,
    pub number: u32,
    pub subject: Subject,
    pub built_at: u32,
    pub legend: Legend,
    pub needs: Needs,
    pub oplines: u32,
}

impl Tracer {
    pub(super) fn memory(&self) -> Result<&Memory, Abort> {
        let set_up = || {
            if !target::IS_NATIVE {
                return Err(Abort::UnknownProcessor);
            }
            let mut arena = Arena::new(self.limits.code_bytes)?;
            let (take_exit, context) = (take_exit as *const () as usize, std::ptr::from_ref(self) as usize);
            let hooks = Hooks { take_exit, context, release: helper_address(Helper::Release) };
            Ok(Memory { stubs: Stubs::new(&mut arena, &hooks)?, arena: RefCell::new(arena) })
        };
        self.memory.get_or_init(set_up).as_ref().map_err(|&reason| reason)
    }

    /// Installs what the other thread has finished.
    #[inline(never)]
    pub(super) fn install_finished(&self) {
        let finished = self.queue.take_finished();
        if finished.is_empty() {
            return;
        }
        let (began, times) = (Instant::now(), finished.iter().filter_map(|(_, own)| Some(own.as_ref()?.1)));
        self.stats.borrow_mut().background_time += times.sum();
        self.install(finished.into_iter().map(|(pending, own)| (pending, own.map(|(code, _)| code))).collect());
        self.stats.borrow_mut().compile_time += began.elapsed();
    }

    /// One change of the arena's protection serves them all.
    pub(super) fn install(&self, batch: Vec<(Pending, Option<Result<Code, Abort>>)>) {
        let memory = self.memory().expect("nothing is compiled without it");
        let (mut placed, mut arena) = (Vec::new(), memory.arena.borrow_mut());
        for (pending, code) in batch {
            let wanted = code.filter(|_| !pending.subject.version.is_retired.get());
            match wanted.map(|code| code.and_then(|code| Ok((arena.reserve(code.emitted.code.len())?, code)))) {
                Some(Ok((place, mut code))) => {
                    code.emitted.move_to(&memory.stubs, place.start);
                    placed.push((pending, code, place));
                }
                Some(Err(reason)) => self.discard(pending, Some(reason)),
                None => self.discard(pending, None),
            }
        }
        let pieces: Vec<_> = placed.iter().map(|(_, code, place)| (place.start, &code.emitted.code[..])).collect();
        let written = if pieces.is_empty() { Ok(()) } else { arena.write(&pieces) };
        for (pending, code, place) in placed {
            let redirect =
                |(unit, exit): &(std::rc::Rc<Unit>, usize)| arena.redirect(&unit.jumps_to(*exit), place.start);
            match written.and_then(|()| pending.subject.parent.as_ref().map_or(Ok(()), redirect)) {
                Ok(()) => self.add_unit(pending, code, place),
                Err(reason) => self.discard(pending, Some(reason)),
            }
        }
    }

    /// Without a reason, the code was dropped or lost while it was being compiled.
    fn discard(&self, pending: Pending, reason: Option<Abort>) {
        self.units.borrow_mut().remove(pending.id);
        let version = &pending.subject.version;
        match reason {
            Some(reason) => self.abandon(&pending.subject, reason),
            None if pending.subject.parent.is_none() && !version.is_retired.get() => {
                self.with_root(version.site, |root| root.is_queued = false)
            }
            None => {}
        }
    }

    pub(super) fn abandon(&self, subject: &Subject, reason: Abort) {
        *self.stats.borrow_mut().aborts.entry(reason).or_default() += 1;
        self.profiler.suspects.iter().for_each(|suspects| suspects.note(subject.start, crate::Cause::Limit(reason)));
        self.print(self.options.log, || format!("abandoned: {}: {reason}\n", subject.describe()));
        // The root stays queued, so it is not tried again.
        if subject.parent.is_none() && !subject.is_again {
            subject.version.anchor().countdown.set(u32::MAX);
        }
    }

    fn add_unit(&self, pending: Pending, mut code: Code, place: Range<usize>) {
        let subject = &pending.subject;
        self.report(&pending, &code);
        self.keep_piece(&pending, &mut code, place.start);
        if subject.parent.is_none() {
            let earlier = self.with_root(subject.version.site, |root| {
                root.is_queued = false;
                root.current.replace(subject.version.clone())
            });
            earlier.into_iter().for_each(|earlier| self.retire(&earlier));
            subject.version.anchor().code.set(place.start);
            subject.version.anchor().countdown.set(1);
        }
        let Pending { id, number, subject, built_at, legend, needs, .. } = pending;
        let Code { emitted, exits, spill_slots, .. } = code;
        let mut parts = Vec::new();
        let doorway = |exit: Exit<Location>| {
            let (snapshot, first_part) = (legend.snapshots[exit.snapshot as usize].clone(), parts.len() as u32);
            parts.extend(exit.parts);
            Doorway { kind: exit.kind, snapshot, first_part, sunk: exit.sunk.into(), count: Cell::new(0) }
        };
        let exits = exits.into_iter().map(doorway).collect();
        let (version, parts, exit_jumps) = (subject.version, parts.into(), emitted.exit_jumps.as_slice().into());
        self.stats.borrow_mut().code_bytes += place.len();
        let unit = Unit { number, version, built_at, place, needs, exits, parts, exit_jumps, spill_slots };
        self.units.borrow_mut().insert(id, unit);
    }

    /// Counts, logs and dumps a unit.
    fn report(&self, Pending { number, subject, legend, oplines, .. }: &Pending, code: &Code) {
        if let Some(stages) = &code.stages {
            let (dumps, name) = (self.options.dumps, (*number, subject));
            let listing = |shown| Listing::new(shown, legend).with_exits_of(&stages.lowered, &stages.allocation);
            self.show(dumps.ir, name, "ir", || listing(&stages.optimized).ir());
            self.show(dumps.lowered, name, "lowered", || listing(&stages.lowered).ir());
            self.show(dumps.intervals, name, "intervals", || {
                listing(&stages.lowered).intervals(&stages.intervals, &stages.allocation)
            });
            self.show(dumps.exits, name, "exits", || dump::plain(&dump::exits(legend, &stages.allocation)));
            self.show(dumps.asm, name, "asm", || dump::under_lines(&listing(&stages.lowered).code(&code.emitted)));
        }
        let loops = if code.loops { ", loops" } else { "" };
        self.print(self.options.log, || {
            format!(
                "trace {number}: {}: {oplines} oplines, {} bytes{loops}\n",
                subject.describe(),
                code.emitted.code.len()
            )
        });
        let stats = &mut *self.stats.borrow_mut();
        *match subject.kind {
            _ if subject.is_again => &mut stats.recompiled,
            Kind::Loop => &mut stats.loop_traces,
            Kind::Function => &mut stats.function_traces,
            Kind::Generator => &mut stats.generator_traces,
            Kind::Side { .. } => &mut stats.side_traces,
        } += 1;
    }
}
