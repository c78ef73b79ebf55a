//! The pipeline from a recording to installed machine code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use crate::build::{self, Start};
use crate::exit::{Backoff, Exit, Tree};
use crate::ir::{self, ExitKind};
use crate::record::{End, Recording};
use crate::regalloc::{self, Intervals, Location};
use crate::stats::Abort;
use crate::tracer::Tracer;
use crate::x64::{self, Arena, Stubs};
use crate::{dump, optimize};

pub struct Backend {
    arena: RefCell<Arena>,
    pub stubs: Stubs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Loop,
    Function,
    /// A root where other traces hand over.
    Join,
    /// Another version of a root, for other types.
    Variant,
    Side,
}

impl Kind {
    /// Of the trace that the interpreter enters at opline `at`. A generator resumes as at a join.
    pub fn of_anchor(frame: minivm_runtime::Frame, at: u32) -> Self {
        match at.checked_sub(1).map(|before| frame.user_function().code.oplines[before as usize].opcode) {
            None => Self::Function,
            Some(minivm_lang::opline::Opcode::Loop) => Self::Loop,
            Some(_) => Self::Join,
        }
    }
}

pub struct Job<'a> {
    pub kind: Kind,
    pub start: Start<'a>,
    /// The exit that the trace continues, and where its parameters arrive.
    pub parent: Option<(&'a Exit, &'a [Location])>,
    pub tree: Rc<Tree>,
}

impl Job<'_> {
    fn describe(&self) -> String {
        let parent =
            self.parent.map(|(exit, _)| format!("exit {} of trace {}", exit.name.1, exit.name.0)).unwrap_or_default();
        let kind = match self.kind {
            Kind::Loop => "loop".into(),
            Kind::Function => {
                format!("function {}", String::from_utf8_lossy(&self.start.site.function.function().qualified_name()))
            }
            Kind::Join => "join".into(),
            Kind::Variant => format!("other types from {parent}"),
            Kind::Side => format!("side from {parent}"),
        };
        format!("{} at {}", kind.trim_end(), self.start.site)
    }
}

impl Tracer {
    /// Compiles and installs a trace, and returns its address. Counts and logs it, or why it was abandoned.
    pub(crate) fn compile(&self, job: &Job, recording: Result<Recording, Abort>) -> Result<usize, Abort> {
        let began = Instant::now();
        let outcome = recording.and_then(|recording| self.run_pipeline(job, &recording));
        let mut stats = self.stats.borrow_mut();
        stats.compile_time += began.elapsed();
        match (outcome, job.kind) {
            (Ok(_), Kind::Loop) => stats.loop_traces += 1,
            (Ok(_), Kind::Function) => stats.function_traces += 1,
            (Ok(_), Kind::Join) => stats.join_traces += 1,
            (Ok(_), Kind::Variant | Kind::Side) => stats.side_traces += 1,
            (Err(reason), _) => {
                *stats.aborts.entry(reason).or_default() += 1;
                self.print(self.options.log, || format!("abandoned: {}: {reason}\n", job.describe()));
            }
        }
        outcome
    }

    pub(crate) fn print(&self, is_wanted: bool, text: impl FnOnce() -> String) {
        if is_wanted {
            self.vm().write_error(text().as_bytes());
        }
    }

    fn backend(&self) -> Result<&Backend, Abort> {
        let set_up = || {
            if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
                return Err(Abort::UnknownProcessor);
            }
            let mut arena = Arena::new(self.limits.code_bytes)?;
            Ok(Backend { stubs: Stubs::new(&mut arena, self)?, arena: RefCell::new(arena) })
        };
        self.backend.get_or_init(set_up).as_ref().map_err(|&reason| reason)
    }

    fn run_pipeline(&self, job: &Job, recording: &Recording) -> Result<usize, Abort> {
        let (backend, dumps, number) = (self.backend()?, self.options.dumps, self.stats.borrow().traces() + 1);
        let show = |is_wanted: bool, stage: &str, text: &dyn Fn() -> String| {
            self.print(is_wanted, || format!("== trace {number} {stage}: {}\n{}", job.describe(), text()));
        };
        show(dumps.trace, "recording", &|| recording.to_string());

        let mut graph = build::build(self.vm(), self, &job.start, recording)?;
        debug_assert_eq!(ir::verify(&graph), Ok(()));
        show(dumps.ssa, "ssa", &|| dump::Listing::new(&graph, None).ir());
        let (stress, machine) = (&self.options.stress, self.options.stress.machine());
        optimize::optimize(&mut graph, stress);
        if let Some(run) = stress.failing_run {
            self.fuses.borrow_mut().push(crate::stress::add_fuses(&mut graph, run));
        }

        let intervals = Intervals::new(&graph, machine);
        let (inherited, used_slots) =
            job.parent.map_or((&[][..], 0), |(exit, locations)| (locations, exit.spill_slots));
        let allocation = regalloc::allocate(&graph, machine, &intervals, inherited, used_slots);
        debug_assert_eq!(regalloc::check(&graph, machine, &allocation), Ok(()));
        if allocation.spill_slots > self.limits.spill_slots {
            return Err(Abort::TooManySpills);
        }
        let listing = || dump::Listing::new(&graph, Some(&allocation));
        show(dumps.ir, "ir", &|| listing().ir());
        show(dumps.intervals, "intervals", &|| listing().intervals(&intervals, &allocation));
        show(dumps.exits, "exits", &|| dump::exits(&allocation));

        let (mut arena, mut exits) = (backend.arena.borrow_mut(), self.exits.borrow_mut());
        let (address, inherited_bytes) = (arena.next_address(), job.parent.map_or(0, |_| x64::frame_bytes(used_slots)));
        let emitted =
            x64::emit(&graph, &allocation, &backend.stubs, address, exits.len(), inherited_bytes, self.era.get());
        show(dumps.asm, "asm", &|| x64::disassemble(&emitted));
        arena.append(&emitted.code)?;
        self.stats.borrow_mut().code_bytes += emitted.code.len();

        let variant = job.parent.map_or(0, |(exit, _)| exit.variant + u32::from(job.kind == Kind::Variant));
        for (index, (snapshot, jumps)) in allocation.exits.into_iter().zip(emitted.exit_jumps).enumerate() {
            let has_stalled = snapshot.kind == ExitKind::Guard && snapshot.resume == job.start.site;
            exits.push(Rc::new(Exit {
                name: (number, index),
                stalls: if has_stalled { job.start.stalls + 1 } else { 0 },
                snapshot,
                spill_slots: allocation.spill_slots,
                jumps,
                tree: job.tree.clone(),
                variant,
                backoff: Backoff::new(self.exit_threshold()),
                is_patched: Cell::new(false),
            }));
        }
        if let Some((exit, _)) = job.parent {
            arena.redirect(&exit.jumps, address)?;
            exit.is_patched.set(true);
        }
        self.print(self.options.log, || {
            let end = match recording.end {
                _ if graph.blocks.len() > 1 => "loops".into(),
                End::Loop(at) | End::Join(at) => format!("links to line {}", graph.root.code.oplines[at as usize].line),
                End::Return => "returns".into(),
            };
            let size = format!("{} oplines, {} bytes", recording.steps.len(), emitted.code.len());
            format!("trace {number}: {}: {size}, {end}\n", job.describe())
        });
        Ok(address)
    }
}
