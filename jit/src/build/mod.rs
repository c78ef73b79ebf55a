//! Building SSA from a region.
//!
//! The builder runs the region's oplines once each, in order, on a [`FrameState`]. A branch copies that state, and where
//! paths meet their states are merged. It is naive: it emits every load and check that an opline needs, and leaves repeats
//! to the optimizer. All guards of an opline come before its effects, so when one fails the opline can start again: with its
//! next case, in its general form, or in the interpreter.

mod cases;
mod cells;
mod checks;
mod forms;
mod ledger;
mod legend;
mod loops;
mod merge;
mod needs;
mod operands;
mod snapshot;
mod splitting;
mod state;
mod values;
mod walk;
mod writer;

use minivm_lang::opline::{FRAME_HEADER_SLOTS, Opline};
use minivm_runtime::interpreter::Phase;
use minivm_runtime::{Function, Tag, UserFunction, Vm};
use rustc_hash::FxHashMap;

use self::checks::Checks;
use self::ledger::Ledger;
pub use self::legend::Legend;
pub use self::needs::{Assumption, Needs, World};
pub use self::snapshot::{InlinedFrame, Snapshot, Unsettled};
use self::state::{FrameState, SlotState};
use self::values::{Datum, Held, Item};
use self::walk::Walk;
use self::writer::Writer;
use crate::ir::{BlockId, Class, ExitKind, Field, Graph, Helper, Op, Part, Sunk, Val};
use crate::region::{Body, Kind, Region};
use crate::site::Site;
use crate::tags::TagSet;

/// Times that a graph is started again, because a loop has turned out to give a slot more types than was thought.
const RESTARTS: usize = 3;

/// What a region starts from.
pub struct Start<'a> {
    pub site: Site,
    /// The exit that a side trace continues.
    pub inherited: Option<Inheritance<'a>>,
    /// The address of a count that each run takes one from, and at whose end it leaves by a `Hot` exit.
    pub countdown: Option<i64>,
}

pub struct Inheritance<'a> {
    pub snapshot: &'a Snapshot,
    pub parts: Vec<Part<Inherited>>,
    pub sunk: Vec<Sunk<Inherited>>,
    /// Of the parameters.
    pub classes: Vec<Class>,
}

/// A constant's bits, or a parameter's number.
#[derive(Clone, Copy, Debug)]
pub enum Inherited {
    Constant(i64),
    Param(usize),
}

/// A graph as it is built.
pub struct Draft {
    pub graph: Graph,
    pub legend: Legend,
    pub needs: Needs,
    pub oplines: u32,
}

pub fn build(world: &World, region: &Region, start: &Start) -> Draft {
    let (mut surprises, mut restarts) = (Surprises::default(), 0);
    loop {
        let mut builder = Builder::new(world, region, start, surprises);
        builder.walk_region(start);
        if !builder.has_new_surprise || restarts == RESTARTS {
            return Draft {
                graph: builder.out.graph,
                legend: builder.legend,
                needs: builder.needs,
                oplines: builder.oplines,
            };
        }
        (surprises, restarts) = (builder.surprises, restarts + 1);
    }
}

/// For a loop's head and a slot of its frame, the types that back edges have brought against expectation.
type Surprises = FxHashMap<(Site, u32), TagSet>;

/// Why a form gets no code here. Nothing but guards and loads has been emitted for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Refusal {
    /// The opline's general form has to do.
    General,
    /// What is known on this path rules the case out.
    Mismatch,
}

type Built<T = ()> = Result<T, Refusal>;

/// One way through the region, as far as it has been built.
struct Path {
    block: BlockId,
    state: FrameState,
}

struct Builder<'a> {
    vm: &'a Vm,
    world: &'a World<'a>,
    region: &'a Region<'a>,
    out: Writer,
    legend: Legend,
    needs: Needs,
    /// Of the path that is being built, unless that has ended.
    state: FrameState,
    is_on_path: bool,
    /// The opline that is being built.
    site: Site,
    phase: Phase,
    checks: Checks<'a>,
    /// One for each frame, outermost first.
    walks: Vec<Walk<'a>>,
    oplines: u32,
    /// Whether the innermost loop seldom calls, so that values are better kept in registers.
    is_in_tight_loop: bool,
    /// The lists of extra arguments that calls have made, each with the types in it.
    surplus_tags: Vec<(Val, TagSet)>,
    surprises: Surprises,
    has_new_surprise: bool,
}

impl<'a> Builder<'a> {
    fn new(world: &'a World, region: &'a Region, start: &Start, surprises: Surprises) -> Self {
        let root = region.bodies[0].function;
        let mut needs = Needs::new(world.vm);
        needs.functions.extend(region.bodies.iter().map(|body| body.function));
        Self {
            vm: world.vm,
            world,
            region,
            out: Writer::default(),
            legend: Legend::new(root, start.site),
            needs,
            state: FrameState::new(root),
            is_on_path: true,
            site: start.site,
            phase: Phase::Start,
            checks: Checks::default(),
            walks: Vec::new(),
            oplines: 0,
            is_in_tight_loop: false,
            surplus_tags: Vec::new(),
            surprises,
            has_new_surprise: false,
        }
    }

    fn walk_region(&mut self, start: &Start) {
        self.assume_variables(
            start
                .inherited
                .as_ref()
                .and_then(|exit| exit.snapshot.frames.first())
                .map_or(start.site, |frame| frame.call),
        );
        if let Some(exit) = &start.inherited {
            self.inherit(exit);
        } else if self.region.kind == Kind::Function {
            for index in start.site.function.own_locals() {
                self.out.store(Field::SlotTag, Val::FRAME, writer::offset_of(FRAME_HEADER_SLOTS + index), Val::ZERO);
            }
        }
        if let Some(countdown) = start.countdown {
            let countdown = self.out.int(countdown);
            self.check_or_leave(Op::CountDown, &[countdown], ExitKind::Hot, start.site.at);
        }
        self.walks.extend(self.region.bodies[..=self.state.frames.len()].iter().map(Walk::new));
        self.go_to_phase(start.site.at, self.phase);
        while !self.walks.is_empty() {
            self.finish_walk();
        }
    }

    /// Notes what is sure of the root frame's variables at `site`.
    fn assume_variables(&mut self, site: Site) {
        let (function, facts) = (site.function, self.world.facts(site.function));
        for index in 0..function.variables {
            // A frame that is entered has nothing but its arguments.
            let tags = match self.region.kind {
                _ if function.code.has_named_variables => return,
                Kind::Function if Some(index) == function.code.surplus => {
                    TagSet::of(Tag::Undef) | TagSet::of(Tag::Array)
                }
                Kind::Function if index >= function.fixed_parameters => TagSet::of(Tag::Undef),
                Kind::Function if function.code.parameters[index as usize].by_reference => TagSet::ANY,
                Kind::Function if index < function.code.required_parameters => TagSet::PLAIN,
                Kind::Function => TagSet::NO_REFERENCE,
                _ => facts.tags(&function, index, site.at),
            };
            self.state.set(FRAME_HEADER_SLOTS + index, SlotState::in_memory(tags));
        }
    }

    /// Starts from the state that an exit would have left.
    fn inherit(&mut self, exit: &Inheritance) {
        let params: Vec<Val> =
            exit.classes.iter().map(|&class| self.out.graph.add_param(BlockId::ENTRY, class)).collect();
        let value = |out: &mut Writer, inherited: Inherited, class: Class| match inherited {
            Inherited::Constant(bits) => out.graph.constant(class, bits),
            Inherited::Param(index) => out.convert(params[index], class),
        };
        let mut blocks = Vec::new();
        for sunk in &exit.sunk {
            let (sunk, mut body) = (sunk.map(|inherited, class| value(&mut self.out, inherited, class)), Vec::new());
            let (block, _) = sunk.build_in(&mut self.out.graph, &mut body, self.out.origin);
            self.out.graph[BlockId::ENTRY].body.extend(body);
            if sunk.maker == Helper::NewList {
                self.out.assume(Field::Layout, block, sunk.operands[0]);
                self.out.assume(Field::Holes, block, Val::ZERO);
            } else {
                self.out.assume(Field::Class, block, sunk.operands[1]);
            }
            blocks.push(block);
        }
        let mut parts = exit.parts.iter();
        for slot in exit.snapshot.slots.iter() {
            let state = slot.with_parts(|class| match *parts.next().expect("there is a part for each value") {
                Part::Value(inherited) => value(&mut self.out, inherited, class),
                Part::Sunk(index) => blocks[index],
            });
            self.state.set(slot.slot, state);
        }
        (self.state.frames, self.state.unfinished) = (exit.snapshot.frames.clone(), exit.snapshot.unfinished);
        self.phase = exit.snapshot.phase;
    }

    fn ledger(&mut self) -> Ledger<'_> {
        Ledger { out: &mut self.out, state: &mut self.state, needs: &mut self.needs, at: self.site.at }
    }

    /// Of the innermost frame.
    fn body(&self) -> &'a Body<'a> {
        self.walks[self.state.frames.len()].body
    }

    /// That of the present opline.
    fn function(&self) -> &'a Function {
        // SAFETY: the JIT forgets no function while a graph is being built, which is what `'a` spans.
        unsafe { self.site.function.lasting() }
    }

    fn user(&self) -> &'a UserFunction {
        self.function().as_user().expect("the function has oplines")
    }

    fn opline(&self) -> &'a Opline {
        &self.user().code.oplines[self.site.at as usize]
    }

    fn op(&self) -> &'a minivm_runtime::interpreter::Op {
        self.user().linked_op(self.site.at)
    }
}
