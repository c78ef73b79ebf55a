//! The pipeline from a recording to installed machine code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use crate::build::{self, Start};
use crate::exit::{Backoff, Exit};
use crate::inspect::Compiled;
use crate::ir::{self, ExitKind, Graph, Val};
use crate::limits::HOT_BRANCH_SHARE;
use crate::record::End;
use crate::regalloc::{self, Intervals, Location};
use crate::stats::Abort;
use crate::tracer::Tracer;
use crate::tree::{Path, Tree};
use crate::x64::{self, Arena, Probe, Stubs};
use crate::{dump, optimize};

pub struct Backend {
    arena: RefCell<Arena>,
    pub stubs: Stubs,
}

impl Backend {
    pub fn probe(&self) -> Probe {
        Probe::new(self.stubs, self.arena.borrow().end())
    }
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
    /// A loop, with its hot side traces as branches.
    Graph,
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
            Kind::Graph => "graph".into(),
            Kind::Variant => format!("other types from {parent}"),
            Kind::Side => format!("side from {parent}"),
        };
        format!("{} at {}", kind.trim_end(), self.start.site)
    }
}

impl Tracer {
    /// Compiles and installs a trace, and returns its address. Counts and logs it, or why it was abandoned.
    #[inline(never)]
    pub(crate) fn compile(&self, job: &Job, path: Result<Rc<Path>, Abort>) -> Result<usize, Abort> {
        let began = Instant::now();
        let outcome = path.and_then(|path| self.run_pipeline(job, &path).inspect(|_| path.trim(&job.tree)));
        let mut stats = self.stats.borrow_mut();
        stats.compile_time += began.elapsed();
        match (outcome, job.kind) {
            (Ok(_), Kind::Loop) => stats.loop_traces += 1,
            (Ok(_), Kind::Function) => stats.function_traces += 1,
            (Ok(_), Kind::Join) => stats.join_traces += 1,
            (Ok(_), Kind::Variant | Kind::Side) => stats.side_traces += 1,
            (Ok(_), Kind::Graph) => stats.graphs += 1,
            (Err(reason), _) => {
                *stats.aborts.entry(reason).or_default() += 1;
                if let (Some(suspects), true) = (self.suspects_to_note(), reason.is_lack_of_room()) {
                    suspects.note_limit(job.start.site, reason, None);
                }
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

    pub(crate) fn backend(&self) -> Result<&Backend, Abort> {
        let set_up = || {
            if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
                return Err(Abort::UnknownProcessor);
            }
            let mut arena = Arena::new(self.limits.code_bytes)?;
            Ok(Backend { stubs: Stubs::new(&mut arena, self)?, arena: RefCell::new(arena) })
        };
        self.backend.get_or_init(set_up).as_ref().map_err(|&reason| reason)
    }

    fn run_pipeline(&self, job: &Job, path: &Rc<Path>) -> Result<usize, Abort> {
        let (backend, dumps, recording) = (self.backend()?, self.options.dumps, path.recording.borrow());
        let pipeline = Pipeline { tracer: self, backend, job, number: self.stats.borrow().traces() + 1 };
        pipeline.show(dumps.trace, "recording", "", || recording.to_string());

        let least_runs = (job.kind == Kind::Graph).then(|| u64::from(path.first_countdown).div_ceil(HOT_BRANCH_SHARE));
        let mut graph = build::build(self.vm(), self, &job.start, path, least_runs)?;
        debug_assert_eq!(ir::verify(&graph), Ok(()));
        if job.kind == Kind::Graph && graph.blocks.len() <= 2 {
            return Err(Abort::NoBranches);
        }
        pipeline.show(dumps.ssa, "ssa", "", || dump::Listing::new(&graph, None).ir());
        optimize::optimize(&mut graph, &self.options.stress, self.vm().has_destructors());
        let loop_length = graph.blocks.get(1).map(|block| block.body.len());
        // The root's own path may be far hotter than any branch.
        let longest = job.tree.loop_length.get().map(|length| length * 3 / 2 + 8);
        if job.kind == Kind::Graph && loop_length.is_none_or(|length| Some(length) > longest) {
            return Err(Abort::BranchesBurdenLoop);
        }
        if let Some(run) = self.options.stress.failing_run {
            self.side_data.keep(crate::stress::add_fuses(&mut graph, run));
        }

        let branches = graph.blocks.split_off(graph.blocks.len().min(2));
        let code_before = self.stats.borrow().code_bytes;
        let root = pipeline.install(&graph, path, job.parent, None, "")?;
        let (address, mut waiting, mut installed) = (root.address, root.exits, 0);
        while let Some(exit) = waiting.pop() {
            let Some(block) = exit.snapshot.branch.map(|block| branches[block - 2].clone()) else { continue };
            let path = block.path.clone().expect("a branch has a path");
            graph.blocks = vec![block];
            let note = format!(", branch at {}", exit.snapshot.resume);
            // If it cannot be installed, its exit stays an ordinary one.
            if let Ok(branch) =
                pipeline.install(&graph, &path, Some((&exit, &exit.snapshot.handed)), root.head.as_ref(), &note)
            {
                waiting.extend(branch.exits);
                path.is_branch.set(true);
                installed += 1;
            }
        }
        if job.start.is_root {
            job.tree.root.replace(Some((path.clone(), address)));
            job.tree.loop_length.update(|first| first.or(loop_length));
        }
        self.print(self.options.log, || {
            let end = match recording.end {
                _ if job.kind == Kind::Graph => format!("loops, with {installed} branches"),
                _ if loop_length.is_some() => "loops".into(),
                End::Loop(at) | End::Join(at) => format!("links to line {}", graph.root.code.oplines[at as usize].line),
                End::Return => "returns".into(),
            };
            let size =
                format!("{} oplines, {} bytes", recording.steps.len(), self.stats.borrow().code_bytes - code_before);
            format!("trace {}: {}: {size}, {end}\n", pipeline.number, job.describe())
        });
        Ok(address)
    }

    /// Has all that enters the root trace at `old` enter the one at `new`.
    pub(crate) fn forward(&self, old: usize, new: usize) -> Result<(), Abort> {
        self.backend()?.arena.borrow_mut().forward(old, new)
    }
}

/// The back end's work on one trace.
struct Pipeline<'a> {
    tracer: &'a Tracer,
    backend: &'a Backend,
    job: &'a Job<'a>,
    number: u32,
}

struct Installed {
    address: usize,
    exits: Vec<Rc<Exit>>,
    head: Option<LoopHead>,
}

/// What a branch needs to go round the loop.
struct LoopHead {
    /// The loop's parameters, and then the other values that it keeps in registers.
    places: Vec<(Val, Location)>,
    target: x64::LoopTarget,
}

impl Pipeline<'_> {
    fn show(&self, is_wanted: bool, stage: &str, note: &str, text: impl FnOnce() -> String) {
        self.tracer.print(is_wanted, || {
            format!("== trace {} {stage}: {}{note}\n{}", self.number, self.job.describe(), text())
        });
    }

    /// Turns the blocks of `graph`, which are a trace or one branch, into code that `parent` leads to.
    fn install(
        &self,
        graph: &Graph,
        path: &Rc<Path>,
        parent: Option<(&Exit, &[Location])>,
        head: Option<&LoopHead>,
        note: &str,
    ) -> Result<Installed, Abort> {
        let Self { tracer, backend, job, number } = *self;
        let (dumps, machine) = (tracer.options.dumps, tracer.options.stress.machine());
        let head = head.filter(|_| graph.blocks[0].jump.is_some());
        let places = head.map_or(&[][..], |head| &head.places);
        let intervals = Intervals::new(graph, machine, places);
        let (inherited, used_slots) = parent.map_or((&[][..], 0), |(exit, locations)| (locations, exit.spill_slots));
        let allocation = regalloc::allocate(graph, machine, &intervals, inherited, used_slots, places);
        debug_assert_eq!(regalloc::check(graph, machine, &allocation), Ok(()));
        if allocation.spill_slots > tracer.limits.spill_slots {
            return Err(Abort::TooManySpills);
        }
        let listing = || dump::Listing::new(graph, Some(&allocation));
        self.show(dumps.ir, "ir", note, || listing().ir());
        self.show(dumps.intervals, "intervals", note, || listing().intervals(&intervals, &allocation));
        self.show(dumps.exits, "exits", note, || dump::plain(&dump::exits(&allocation)));

        let (mut arena, mut all_exits) = (backend.arena.borrow_mut(), tracer.exits.borrow_mut());
        let setting = x64::Setting {
            stubs: &backend.stubs,
            origin: arena.next_address(),
            first_exit: all_exits.len(),
            inherited_bytes: parent.map_or(0, |_| x64::frame_bytes(used_slots)),
            era: tracer.era.get(),
            notes_flag: tracer.vm().may_note_releases().then(|| minivm_runtime::value::notes::flag_address() as i64),
            loop_target: head.map(|head| head.target),
        };
        let emitted = x64::emit(graph, &allocation, &setting);
        self.show(dumps.asm, "asm", note, || dump::under_lines(&x64::disassemble(graph, &emitted)));
        arena.append(&emitted.code)?;
        tracer.stats.borrow_mut().code_bytes += emitted.code.len();

        let variant = parent.map_or(0, |(exit, _)| exit.variant + u32::from(exit.snapshot.kind == ExitKind::Entry));
        let start = parent.map_or(job.start.site, |(exit, _)| exit.snapshot.resume);
        let compiled = Compiled {
            number,
            parent: parent.map(|(exit, _)| exit.name.0),
            start,
            origin: setting.origin,
            recording: &path.recording.borrow(),
            graph,
            intervals,
            allocation: &allocation,
            emitted: &emitted,
        };
        tracer.keep_piece(compiled, || job.describe() + note);
        for (index, (snapshot, jumps)) in allocation.exits.into_iter().zip(emitted.exit_jumps).enumerate() {
            let has_stalled = snapshot.kind == ExitKind::Guard && snapshot.resume == start;
            all_exits.push(Rc::new(Exit {
                name: (number, index),
                stalls: if has_stalled { path.stalls + 1 } else { 0 },
                snapshot,
                spill_slots: allocation.spill_slots,
                jumps,
                tree: job.tree.clone(),
                path: path.clone(),
                variant,
                backoff: Backoff::new(tracer.exit_threshold()),
                is_patched: Cell::new(false),
            }));
        }
        if let Some((exit, _)) = parent {
            arena.redirect(&exit.jumps, setting.origin)?;
            exit.is_patched.set(true);
        }
        let head = emitted.loop_target.map(|target| LoopHead { places: allocation.head, target });
        Ok(Installed { address: setting.origin, exits: all_exits[setting.first_exit..].to_vec(), head })
    }
}
