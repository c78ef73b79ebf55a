//! Building SSA from a recording.
//!
//! The builder runs the recorded oplines on an abstract frame, in which each slot has a [`SlotState`]. It is naive:
//! it emits every load and check that an opline needs, and leaves repeats to the optimizer. All guards of an opline
//! come before its effects, so an exit resumes at the start of that opline.
//!
//! A loop is built by running its recording twice. The first run is the peeled iteration, which checks types once.
//! The second starts from the state that the first ended in, with a parameter for each slot's payload.

mod arithmetic;
mod branches;
mod builtins;
mod calls;
mod cells;
mod closures;
mod counters;
mod counts;
mod elements;
mod emitting;
mod facts;
mod general;
mod generators;
mod implicit;
mod iteration;
mod literals;
mod looping;
mod objects;
mod places;
mod slots;
mod spreading;
mod steps;
mod strings;
mod switches;
mod unwinding;
mod varied;

use std::collections::BTreeMap;
use std::ptr;
use std::rc::Rc;

pub use facts::Facts;
use minivm_lang::opline::Opline;
use minivm_runtime::interpreter::Phase;
use minivm_runtime::{Anchor, Slot, Tag, Vm};

use crate::ir::{Class, ExitKind, Graph, InlinedFrame, Memory, Op, SlotState, Snapshot, SnapshotId, Val};
use crate::record::End;
use crate::site::{Pinned, Site};
use crate::stats::Abort;
use crate::tracer::Tracer;
use crate::tree::Path;

/// What a trace starts from.
pub struct Start<'a> {
    pub site: Site,
    /// The exit that a side trace continues, with each payload as a constant's bits or else a parameter's number.
    pub inherited: Option<&'a Snapshot<Inherited>>,
    /// Whether this is a root, or another version of one: it checks types on entry, and may loop.
    pub is_root: bool,
    /// The head of the loop that the trace could become a branch of.
    pub own_loop: Option<u32>,
}

impl Start<'_> {
    /// The function of the root frame.
    pub fn root(&self) -> Pinned {
        self.inherited.map_or(self.site.function, Snapshot::root)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Inherited {
    Constant(i64),
    Param(usize),
}

/// With `least_runs`, a loop gets as branches the side traces that have had as many.
pub fn build(
    vm: &Vm,
    tracer: &Tracer,
    start: &Start,
    path: &Rc<Path>,
    least_runs: Option<u64>,
) -> Result<Graph, Abort> {
    let closes_loop = start.is_root && start.site.at > 0 && path.recording.borrow().end == End::Loop(start.site.at - 1);
    if closes_loop && let Ok(graph) = Builder::new(vm, tracer, start, path).build_loop(path, least_runs) {
        return Ok(graph);
    }
    Builder::new(vm, tracer, start, path).build_straight(path, start.own_loop).map_err(|_| Abort::TypesDisagree)
}

/// Why an opline has no specialized form here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Refusal {
    /// Its general form has to do. Nothing but guards and loads has been emitted for it.
    General,
    /// A slot is known to have another type than the recording saw, so the loop's types do not repeat.
    Unstable,
}

type Built<T = ()> = Result<T, Refusal>;

/// An unboxed PHP value. A type without a payload has zero for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Item {
    tag: Tag,
    payload: Val,
}

impl Item {
    const NULL: Self = Self { tag: Tag::Null, payload: Val::ZERO };
    const UNDEF: Self = Self { tag: Tag::Undef, payload: Val::ZERO };

    fn int(payload: Val) -> Self {
        Self { tag: Tag::Int, payload }
    }

    fn float(payload: Val) -> Self {
        Self { tag: Tag::Float, payload }
    }

    fn bool(payload: Val) -> Self {
        Self { tag: Tag::Bool, payload }
    }

    fn string(payload: Val) -> Self {
        Self { tag: Tag::String, payload }
    }

    fn array(payload: Val) -> Self {
        Self { tag: Tag::Array, payload }
    }

    fn object(payload: Val) -> Self {
        Self { tag: Tag::Object, payload }
    }

    fn callee(payload: Val) -> Self {
        Self { tag: Tag::Callee, payload }
    }

    fn class(payload: Val) -> Self {
        Self { tag: Tag::Class, payload }
    }

    fn reference(payload: Val) -> Self {
        Self { tag: Tag::Ref, payload }
    }

    fn borrowed(self) -> Held {
        Held { item: self, is_owned: false }
    }

    fn owned(self) -> Held {
        Held { item: self, is_owned: true }
    }
}

/// An item on its way from one place to another, with or without a count of its own.
#[derive(Clone, Copy, Debug)]
#[must_use]
struct Held {
    item: Item,
    is_owned: bool,
}

fn address<T>(target: &T) -> i64 {
    ptr::from_ref(target) as i64
}

fn class_of(tag: Tag) -> Class {
    if tag == Tag::Float { Class::Float } else { Class::Int }
}

struct Builder<'a> {
    vm: &'a Vm,
    tracer: &'a Tracer,
    graph: Graph,
    root: Pinned,
    slots: BTreeMap<u32, SlotState>,
    frames: Vec<InlinedFrame>,
    /// The opline that is being built.
    site: Site,
    phase: Phase,
    /// Its snapshot, until the state changes.
    snapshot: Option<SnapshotId>,
    /// The type guards that go before everything else, while a slot's first guard may still join them.
    entry_guards: Vec<Val>,
    entry_snapshot: Option<SnapshotId>,
    /// Whether other code may have changed the variables that can be reached by name.
    names_were_exposed: bool,
    /// How often the opline that is being built has stalled a trace.
    stalls: u32,
    /// The type that its frame's context was seen to have.
    context_tag: Option<Tag>,
    /// The opline of the innermost frame whose releases may have left destructors waiting, until that is polled.
    unfinished: Option<u32>,
    /// Whether the last opline had a guard that decides a branch.
    has_branched: bool,
    /// Whether the interrupt flag has been polled before a call.
    has_polled: bool,
    /// Whether this is the path of a loop's root, and not a branch.
    is_on_own_loop: bool,
    /// Outermost first.
    literals: Vec<literals::Literal>,
    branching: looping::Branching,
}

impl<'a> Builder<'a> {
    fn new(vm: &'a Vm, tracer: &'a Tracer, start: &Start, path: &Path) -> Self {
        let mut graph = Graph::new(start.site, start.root());
        let mut slots = BTreeMap::<u32, SlotState>::new();
        let mut built = Vec::new();
        if let Some(exit) = start.inherited {
            let exit = exit.map(|value, class| match value {
                Inherited::Constant(bits) => graph.constant(class, bits),
                Inherited::Param(index) => {
                    graph.blocks[0].params.get(index).copied().unwrap_or_else(|| graph.add_param(0, class))
                }
            });
            slots.extend(exit.slots);
            for sunk in exit.sunk {
                let (block, _, building) = sunk.instructions(&mut graph, start.site);
                graph.blocks[0].body.extend(building);
                built.push((block, sunk.clone()));
                slots
                    .iter_mut()
                    .filter(|(slot, _)| sunk.slots.contains(slot))
                    .for_each(|(_, state)| state.payload = Some(block));
            }
        }
        // A frame that is entered has nothing but its arguments.
        let code = &start.site.function.code;
        if start.is_root && start.site.at == 0 && !code.has_named_variables {
            let locals = (start.site.function.fixed_parameters..start.site.function.variables)
                .map(|index| Slot::variable(index).index());
            slots.extend(locals.map(|slot| (slot, SlotState::in_memory(Memory::Holds(Tag::Undef)))));
        }
        let entry = Snapshot {
            kind: ExitKind::Entry,
            resume: start.site,
            phase: Phase::Start,
            unfinished: None,
            frames: Vec::new(),
            slots: Vec::new(),
            branch: None,
            handed: Vec::new(),
            sunk: Vec::new(),
        };
        let mut builder = Self {
            vm,
            tracer,
            entry_snapshot: start.is_root.then(|| graph.add_snapshot(entry)),
            graph,
            root: start.root(),
            slots,
            frames: start.inherited.map_or_else(Vec::new, |exit| exit.frames.clone()),
            site: start.site,
            phase: start.inherited.map_or(Phase::Start, |exit| exit.phase),
            snapshot: None,
            entry_guards: Vec::new(),
            names_were_exposed: false,
            stalls: path.stalls,
            context_tag: None,
            has_branched: false,
            has_polled: false,
            is_on_own_loop: false,
            literals: Vec::new(),
            branching: Default::default(),
            unfinished: start.inherited.and_then(|exit| exit.unfinished),
        };
        built.into_iter().for_each(|(block, sunk)| builder.assume_as_made(block, &sunk));
        builder
    }

    fn build_straight(mut self, path: &Path, own_loop: Option<u32>) -> Built<Graph> {
        self.run(&path.recording.borrow())?;
        if let Some(at) = own_loop.filter(|&at| path.recording.borrow().end == End::Loop(at)) {
            self.move_to(Site { function: self.root, at });
            let (exit, countdown) = (self.snapshot_at(ExitKind::Hot, at), self.address_of(&path.countdown));
            self.emit(Op::Fuse, Class::None, &[countdown], 0, Some(exit));
        }
        self.end(path);
        Ok(self.finish())
    }

    fn end(&mut self, path: &Path) {
        match path.recording.borrow().end {
            End::Loop(at) => {
                self.move_to(Site { function: self.root, at });
                self.poll();
                self.link(at + 1, self.root.user().loop_anchor(at));
            }
            End::Join(at) => self.link(at, &self.tracer.join_anchor(Site { function: self.root, at })),
            End::Return => drop(self.emit(Op::Return, Class::None, &[], 0, None)),
        }
    }

    fn finish(mut self) -> Graph {
        self.graph.blocks[0].body.splice(0..0, self.entry_guards);
        self.graph
    }

    /// Ends the trace by going on in the one at `anchor`, which expects everything in memory.
    fn link(&mut self, at: u32, anchor: &Anchor) {
        self.move_to(Site { function: self.root, at });
        self.forget_dead_variables();
        self.store_where(|_, _| true);
        self.slots.clear();
        let (exit, cell) = (self.snapshot_at(ExitKind::Link, at), self.address_of(&anchor.code));
        self.emit(Op::Link, Class::None, &[cell], anchor.code.get() as i64, Some(exit));
    }

    fn move_to(&mut self, site: Site) {
        self.move_to_phase(site, Phase::Start);
    }

    fn move_to_phase(&mut self, site: Site, phase: Phase) {
        (self.site, self.phase, self.snapshot) = (site, phase, None);
        if self.tracer.options.inspect.is_some() {
            self.graph.note_calls(self.frames.iter().map(|frame| frame.call));
        }
    }

    fn opline(&self) -> &'a Opline {
        self.site.opline()
    }

    fn op(&self) -> &'a minivm_runtime::interpreter::Op {
        self.site.function.user().linked_op(self.site.at)
    }
}
