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
mod strings;
mod switches;
mod unwinding;
mod varied;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ptr;
use std::rc::Rc;

pub use facts::Facts;
use minivm_lang::opline::{BinaryOp, Opcode, Operand, Opline};
use minivm_runtime::interpreter::Phase;
use minivm_runtime::{Anchor, Slot, Tag, Vm};

use crate::helpers::{Helper, Tags};
use crate::ir::{
    Class, Condition, ExitKind, Field, Graph, InlinedFrame, Ins, Memory, Op, SlotState, Snapshot, SnapshotId, Val,
};
use crate::record::{End, Outcome, Recording, Step};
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

    fn run(&mut self, recording: &Recording) -> Built {
        self.finish_opline();
        let mut index = 0;
        while let Some(step) = recording.steps.get(index) {
            self.move_to_phase(step.site, step.phase);
            self.context_tag = step.context;
            let innermost = self.frames.last().copied();
            self.prepare_counters(step);
            let (last, outcome) = self.build_step(recording, index)?;
            self.count_suspects(step);
            (index, self.stalls) = (last + 1, 0);
            match (outcome, innermost) {
                (Outcome::At(at), _) => self.move_to(Site { at, ..step.site }),
                (Outcome::Called, _) => self.move_to_phase(step.site, step.next_phase()),
                (Outcome::Returned, Some(InlinedFrame { call, flags, .. })) => {
                    self.unfinished = self.unfinished.map(|_| call.at);
                    match Phase::of_flags(flags) {
                        Phase::Start => self.move_to(Site { at: call.at + 1, ..call }),
                        phase => self.move_to_phase(call, phase),
                    }
                }
                // The caller of the root frame looks for destructors itself.
                _ => self.unfinished = None,
            }
            self.finish_opline();
            // Such a guard cannot be made to fail, so the same state leaves the trace on this side of the branch.
            if std::mem::take(&mut self.has_branched) && self.tracer.options.stress.failing_run.is_some() {
                let exit = self.exit();
                self.emit(Op::Fuse, Class::None, &[Val::ZERO], 0, Some(exit));
            }
        }
        Ok(())
    }

    /// Builds step `index`, and any that follow it in frames that it calls after all. Returns the index of the last
    /// of them, and their outcome together.
    fn build_step(&mut self, recording: &Recording, index: usize) -> Built<(usize, Outcome)> {
        let (mut step, mut last) = (Cow::Borrowed(&recording.steps[index]), index);
        if self.is_better_called(&step)
            && let Some(end) = recording.end_of_frame(index)
        {
            (step.to_mut().outcome, last) = (step.outcome_of_call(), end);
        }
        let whole = || recording.end_of_opline(index);
        let has_given_up = self.stalls >= self.tracer.limits.specializations;
        let specialized = match self.opline().opcode {
            _ if let Outcome::Caught { unwound, handler } = step.outcome => self.throw(&step, unwound, handler),
            Opcode::Switch => self.switch(&step),
            Opcode::FastRet => self.pass_finally(&step),
            Opcode::Loop => self.pass_loop_head(&step),
            Opcode::InitArray => self.start_literal(&recording.steps[index + 1..]),
            _ if step.unusual || has_given_up && whole().is_some() => Err(Refusal::General),
            _ if step.phase != Phase::Start => self.go_on_in_phase(&step),
            _ => self.specialize(&step, &recording.steps[index + 1..]),
        };
        match specialized {
            Ok(()) => Ok((last, step.outcome)),
            Err(Refusal::General) => {
                whole().inspect(|&(_, outcome)| self.run_general_form(outcome)).ok_or(Refusal::Unstable)
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// Leaves the trace if the last opline's releases have left destructors waiting.
    fn finish_opline(&mut self) {
        if self.unfinished.is_some() {
            self.poll();
            self.unfinished = None;
        }
    }

    fn specialize(&mut self, step: &Step, later: &[Step]) -> Built {
        let opline = self.opline();
        match opline.opcode {
            Opcode::FetchPropR | Opcode::FetchDimR | Opcode::Assign if step.entered.is_some() => {
                self.call_accessor(step)
            }
            Opcode::Concat => self.concat(step, later),
            opcode if let Some(operator) = BinaryOp::of(opcode) => self.binary(step, operator),
            Opcode::Spaceship | Opcode::BoolXor | Opcode::BitNot | Opcode::Cast => self.convert(step, later),
            Opcode::Strlen | Opcode::Count => self.measure(step),
            Opcode::IssetDim | Opcode::EmptyDim => self.test_element(step),
            Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp => {
                self.fetch_property(step)
            }
            Opcode::InstanceOf => self.instance_of(step),
            Opcode::FetchClass | Opcode::FetchThis => self.fetch_context(),
            Opcode::FetchClassConstant | Opcode::FetchStaticProp => self.fetch_member(step),
            Opcode::New => self.instantiate(step),
            Opcode::InitMethodCall | Opcode::InitConstructor | Opcode::InitStaticCall => self.open_method(step),
            Opcode::DeclareClosure => self.declare_closure(),
            Opcode::Capture => self.capture(step),
            Opcode::InitDynamicCall => self.open_closure(step),
            Opcode::EnterClosure => self.enter_closure(step),
            Opcode::FastCall => self.pass_finally(step),
            opcode if opcode.is_test() => self.test(step),
            Opcode::QmAssign if !step.op1.is_reference || matches!(opline.op1, Operand::Cv(_)) => {
                let item = self.read(opline.op1, step.op1)?;
                let value = self.take(opline.op1, item);
                self.define_result(value);
                Ok(())
            }
            Opcode::CopyTmp => {
                let copy = self.load(self.slot(opline.op1), step.op1.outer_tag())?;
                self.define_result(copy.borrowed());
                Ok(())
            }
            Opcode::Free | Opcode::FeFree => self.free(step),
            Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR => self.fetch_element(step),
            Opcode::FetchConstant => {
                let value = self.op().constant().ok_or(Refusal::General)?;
                let constant = self.constant(value);
                self.define_result(constant.borrowed());
                Ok(())
            }
            Opcode::RopeInit | Opcode::RopeAdd => self.rope(step, later),
            Opcode::Clone => self.clone_object(step),
            Opcode::AddArrayElement => self.add_element(step),
            Opcode::Assign => self.assign(step),
            Opcode::AssignOp | Opcode::PreInc | Opcode::PreDec | Opcode::PostInc | Opcode::PostDec => self.modify(step),
            Opcode::MakeRef => self.make_reference(step),
            Opcode::AssignRef | Opcode::BindGlobal | Opcode::BindStaticOrInit => self.bind(step),
            Opcode::Unset => self.unset(step),
            Opcode::Jmp => Ok(()),
            Opcode::JmpSet | Opcode::Coalesce => self.jump_with_value(step),
            Opcode::FeReset => self.start_iteration(step),
            Opcode::FeFetch => self.iterate(step),
            Opcode::FeFetchRef => self.iterate_by_reference(step),
            Opcode::InitFcall => self.open_call(),
            Opcode::SendVal | Opcode::SendVar | Opcode::SendResult => self.send(step),
            Opcode::SendUnpack => self.send_unpacked(step),
            Opcode::DoFcall => self.call(step),
            Opcode::Echo => self.echo(step),
            Opcode::AssertCheck => {
                let setting = self.address_of(self.vm.assertions_setting());
                let is_on = self.field(Field::Byte, setting);
                self.define_result(Item::bool(is_on).owned());
                Ok(())
            }
            Opcode::Recv | Opcode::VerifyReturnType => self.check_type(step),
            Opcode::Return => self.finish_frame(step),
            Opcode::Yield => self.give(step),
            Opcode::GeneratorReturn => self.finish_generator(step),
            _ => Err(Refusal::General),
        }
    }

    fn opline(&self) -> &'a Opline {
        self.site.opline()
    }

    fn op(&self) -> &'a minivm_runtime::interpreter::Op {
        self.site.function.user().linked_op(self.site.at)
    }

    fn emit(&mut self, op: Op, class: Class, operands: &[Val], imm: i64, exit: Option<SnapshotId>) -> Val {
        let value = self.graph.add(Ins { op, class, operands: operands.into(), imm, exit, site: self.site });
        self.graph.blocks.last_mut().expect("a graph has a block").body.push(value);
        value
    }

    fn int(&mut self, value: i64) -> Val {
        self.graph.int(value)
    }

    fn address_of<T>(&mut self, target: &T) -> Val {
        self.int(address(target))
    }

    fn pure(&mut self, op: Op, operands: &[Val]) -> Val {
        let gives_float =
            matches!(op, Op::AddFloat | Op::SubFloat | Op::MulFloat | Op::DivFloat | Op::Sqrt | Op::IntToFloat);
        self.emit(op, if gives_float { Class::Float } else { Class::Int }, operands, 0, None)
    }

    fn with_constant(&mut self, op: Op, value: Val, constant: i64) -> Val {
        let constant = self.int(constant);
        self.pure(op, &[value, constant])
    }

    /// An integer instruction that can exit to the start of the opline.
    fn checked(&mut self, op: Op, operands: &[Val]) -> Val {
        let exit = self.exit();
        self.emit(op, Class::Int, operands, 0, Some(exit))
    }

    fn guard(&mut self, condition: Condition, a: Val, b: Val) {
        let exit = self.exit();
        self.guard_with(condition, a, b, exit);
    }

    fn guard_with(&mut self, condition: Condition, a: Val, b: Val, exit: SnapshotId) {
        self.emit(Op::Guard(condition), Class::None, &[a, b], 0, Some(exit));
    }

    fn guard_constant(&mut self, condition: Condition, value: Val, constant: i64) {
        let constant = self.int(constant);
        self.guard(condition, value, constant);
    }

    fn field(&mut self, field: Field, base: Val) -> Val {
        self.emit(Op::Load(field), Class::Int, &[base, Val::ZERO], 0, None)
    }

    fn set_field(&mut self, field: Field, base: Val, value: Val) {
        self.emit(Op::Store(field), Class::None, &[base, Val::ZERO, value], 0, None);
    }

    fn call_helper(&mut self, helper: Helper, operands: &[Val]) -> Val {
        let exit = helper.may_decline().then(|| self.exit());
        self.emit(Op::Call(helper), Class::Int, operands, 0, exit)
    }

    /// Calls a memoized helper.
    fn recall(&mut self, helper: Helper, key: Val, others: &[i64]) -> Val {
        let constants = others.iter().copied().chain([self.tracer.side_data.memo(helper, others)]);
        let operands: Vec<_> = [key].into_iter().chain(constants.map(|constant| self.int(constant))).collect();
        self.call_helper(helper, &operands)
    }

    fn tags(&mut self, tags: &[Tag]) -> Val {
        self.int(Tags::encode(tags))
    }

    /// The payload of `item`, as a helper takes it.
    fn raw(&mut self, item: Item) -> Val {
        if item.tag == Tag::Float { self.pure(Op::Bits, &[item.payload]) } else { item.payload }
    }

    fn interrupt_flag(&mut self) -> Val {
        self.int(minivm_runtime::interrupt::flag() as i64)
    }

    fn poll(&mut self) {
        let (exit, flag) = (self.snapshot_at(ExitKind::Interrupt, self.site.at), self.interrupt_flag());
        self.emit(Op::Poll, Class::None, &[flag], 0, Some(exit));
    }
}
