//! The part of compiling that looks at the VM: planning a region, and building its graph.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use minivm_runtime::value::{IdTable, notes};
use minivm_runtime::{Str, heap, interrupt};

use super::backend::Job;
use super::dump::Listing;
use super::install::Pending;
use super::tracer::Tracer;
use super::units::{Unit, Version};
use crate::build::{self, Draft, Start, World};
use crate::ir::ExitKind;
use crate::limits::OPLINES_IN_LINE;
use crate::record::Recording;
use crate::regalloc::Location;
use crate::region::{Kind, Region};
use crate::site::Site;
use crate::stats::Abort;
use crate::{limits, lower, optimize, target};

/// What is to be compiled.
#[derive(Clone)]
pub struct Subject {
    pub kind: Kind,
    /// The opline that the code starts at.
    pub start: Site,
    pub version: Rc<Version>,
    pub is_again: bool,
    /// The exit that a side trace continues.
    pub parent: Option<(Rc<Unit>, usize)>,
}

impl Subject {
    pub fn describe(&self) -> String {
        let kind = match (self.kind, &self.parent) {
            (_, Some((unit, exit))) => format!("side from exit {exit} of trace {}", unit.number),
            (Kind::Function, _) => {
                format!("function {}", String::from_utf8_lossy(&self.start.function.function().qualified_name()))
            }
            (Kind::Loop, _) => "loop".into(),
            _ => "generator".into(),
        };
        let site = if self.parent.is_some() { self.start } else { self.version.site };
        format!("{}{} at {site}", kind.trim_end(), if self.is_again { " again" } else { "" })
    }
}

impl Tracer {
    /// Compiles a version for the anchor at `site`.
    pub(super) fn compile_root(&self, site: Site, mut recording: Recording) {
        let (kind, is_again, may_improve) = self.with_root(site, |root| {
            root.is_queued = true;
            root.recompiled += u32::from(root.current.is_some());
            let may_improve = root.recompiled < self.limits.versions || root.oplines < self.limits.versions_oplines;
            (Kind::of_anchor(site), root.current.is_some(), may_improve)
        });
        let (misses, side_traces, is_retired) = Default::default();
        let version = Rc::new(Version {
            site,
            misses,
            deferred_calls: Cell::new(u32::MAX),
            may_improve,
            side_traces,
            is_retired,
        });
        let subject = Subject { kind, start: kind.start_of(site), version, is_again, parent: None };
        self.compile(&subject, &Start { site: subject.start, inherited: None, countdown: None }, None, &recording);
        recording.trim(&self.profiler.profiles());
        self.with_root(site, |root| root.recording = recording);
    }

    pub(super) fn compile_side_trace(&self, unit: &Rc<Unit>, exit: usize, recording: &Recording) {
        let (version, kind) = (&unit.version, unit.exits[exit].kind);
        let (inherited, locations) = unit.inheritance(exit, self.machine());
        let mut site = inherited.snapshot.resume;
        // What was guessed at a loop's head is wrong, so this is not to hand the iteration back.
        if kind == ExitKind::Guess && site.opline().opcode == minivm_lang::opline::Opcode::Loop {
            site.at += 1;
        }
        let is_stopgap = version.may_improve && kind != ExitKind::Departure;
        let start = Start {
            site,
            inherited: Some(inherited),
            countdown: is_stopgap.then(|| Cell::as_ptr(&version.misses) as i64),
        };
        let (kind, parent) = (Kind::Side { is_whole: !is_stopgap }, Some((unit.clone(), exit)));
        version.side_traces.update(|count| count + 1);
        let subject = Subject { kind, start: site, version: version.clone(), is_again: false, parent };
        self.compile(&subject, &start, Some((locations, unit.spill_slots)), recording);
    }

    #[inline(never)]
    pub(super) fn compile(
        &self,
        subject: &Subject,
        start: &Start,
        parent: Option<(Vec<Location>, u32)>,
        recording: &Recording,
    ) {
        let began = Instant::now();
        let place = self
            .memory()
            .and_then(|memory| Ok((memory.stubs, self.units.borrow_mut().reserve().ok_or(Abort::ArenaFull)?)));
        let (stubs, id) = match place {
            Ok(place) => place,
            Err(reason) => return self.abandon(subject, reason),
        };
        let number = self.inspection.next_number();
        let Draft { graph, legend, needs, oplines } = self.build(number, subject, start, recording);
        self.show(self.options.dumps.ssa, (number, subject), "ssa", || Listing::new(&graph, &legend).ir());
        if subject.parent.is_none() {
            self.with_root(subject.version.site, |root| root.oplines += oplines);
            let usual = limits::MISSES + limits::MISSES_PER_OPLINE * oplines;
            subject.version.misses.set(self.options.hot.map_or(usual, |hot| hot.saturating_mul(4)));
        }

        let dumps = self.options.dumps;
        let keeps_stages =
            self.options.inspect.is_some() || dumps.ir || dumps.lowered || dumps.intervals || dumps.exits || dumps.asm;
        let (optimizer, runtime, machine, most_spill_slots) =
            (self.optimizer_setting(), self.runtime(), self.machine(), self.limits.spill_slots);
        let job = Job { id, graph, optimizer, runtime, machine, stubs, parent, most_spill_slots, keeps_stages };
        let pending =
            Pending { id, number, subject: subject.clone(), built_at: self.profiler.now(), legend, needs, oplines };
        let earlier = self.stats.borrow().oplines;
        self.stats.borrow_mut().oplines = earlier.saturating_add(oplines);
        let is_worth_a_thread =
            self.options.stress.background.is_some() || self.options.hot.is_none() && earlier > OPLINES_IN_LINE;
        let in_line = if is_worth_a_thread { self.queue.submit(job, pending) } else { Some((job, pending)) };
        if let Some((job, pending)) = in_line {
            self.install(vec![(pending, Some(job.run().0))]);
        }
        self.stats.borrow_mut().compile_time += began.elapsed();
    }

    fn build(&self, number: u32, subject: &Subject, start: &Start, recording: &Recording) -> Draft {
        let frames = start.inherited.as_ref().map_or(&[][..], |exit| &exit.snapshot.frames);
        let bases = [0].into_iter().chain(frames.iter().map(|frame| frame.base));
        let starts: Vec<(u32, Site)> = bases.zip(frames.iter().map(|frame| frame.call).chain([start.site])).collect();
        let profiles = self.profiler.profiles();
        let is_patient = self.options.hot.is_none() || self.options.stress.tiny_limits;
        let is_modest =
            is_patient && subject.version.may_improve && !self.with_root(subject.version.site, |root| root.is_very_hot);
        let region = Region::plan(subject.kind, &starts, &profiles, recording, (self.limits, is_modest));
        self.show(self.options.dumps.trace && !recording.0.is_empty(), (number, subject), "recording", || {
            recording.to_string()
        });
        self.show(self.options.dumps.region, (number, subject), "region", || region.to_string());
        let world = World {
            vm: self.vm(),
            limits: self.limits,
            memos: &self.memos,
            facts: &self.facts,
            hooked_classes: &self.hooked_classes,
            tracer: std::ptr::from_ref(self) as i64,
            deferred_calls: subject.version.deferred_calls.as_ptr() as i64,
            can_round: target::can_round(),
            may_assume_missing: self.with_root(subject.version.site, |root| root.drops) < self.limits.drops,
            names_calls: self.options.inspect.is_some(),
            failing_run: self.options.stress.failing_run,
        };
        let draft = build::build(&world, &region, start);
        if subject.parent.is_none() {
            subject
                .version
                .deferred_calls
                .set(self.limits.calls_per_opline * (draft.oplines + region.deferred_oplines).max(1));
        }
        draft
    }

    pub(super) fn show(
        &self,
        is_wanted: bool,
        (number, subject): (u32, &Subject),
        stage: &str,
        text: impl FnOnce() -> String,
    ) {
        self.print(is_wanted, || format!("== trace {number} {stage}: {}\n{}", subject.describe(), text()));
    }

    fn machine(&self) -> &'static crate::regalloc::Machine {
        if self.options.stress.few_registers { &target::CRAMPED_MACHINE } else { &target::MACHINE }
    }

    fn optimizer_setting(&self) -> optimize::Setting {
        let stress = &self.options.stress;
        optimize::Setting {
            simplifies: !stress.no_simplify,
            follows_ranges: !stress.no_ranges,
            removes_dead: !stress.no_dead,
            sinks: !stress.no_sink,
            has_destructors: self.vm().has_destructors(),
        }
    }

    fn runtime(&self) -> lower::Runtime {
        lower::Runtime {
            interrupt_flag: interrupt::flag() as i64,
            notes_flag: self.vm().may_note_releases().then(|| notes::flag_address() as i64),
            byte_strings: Str::byte_table() as i64,
            id_table: IdTable::address() as i64,
            idle_bytes: heap::idle_bytes() as i64,
            free_lists: heap::FreeLists::of_thread(),
            tracer: std::ptr::from_ref(self) as i64,
        }
    }
}
