//! Recording: steps the interpreter, and notes each opline with what it saw. The result is plain data.
//!
//! A recording follows calls to small functions without loops, and runs any other call to its end as one step. So
//! loop heads only ever turn up in the root frame, and that is the only frame in which a trace ends.

use std::fmt;
use std::mem::ManuallyDrop;

use minivm_lang::flow;
use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, Opcode, Operand, Opline, Usage};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::interpreter::{self, Next};
use minivm_runtime::object::{Closure, Lookup, Scope, look_up_property};
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Class, Frame, FrameHeader, Key, KeyRef, Property, Resume, Slot, Tag, UserFunction, Value, Vm};

use crate::site::{Pinned, Site};
use crate::stats::Abort;
use crate::{helpers, limits};

/// What a slot, a constant or an element held.
#[derive(Clone, Copy)]
pub struct Seen {
    pub is_reference: bool,
    /// Of the content, if it was a reference.
    pub tag: Tag,
    /// Meaningful for integers and booleans.
    pub number: i64,
    pub layout: Layout,
    /// Whether an array had other owners.
    pub shared: bool,
    /// Whether a typed property held the reference.
    pub is_typed: bool,
    /// An object's class, or the class itself.
    pub class: Option<&'static Class>,
    /// A closure's function.
    pub closure: Option<Pinned>,
}

impl Seen {
    const NOTHING: Self = Self {
        is_reference: false,
        tag: Tag::Undef,
        number: 0,
        layout: Layout::Empty,
        shared: false,
        is_typed: false,
        class: None,
        closure: None,
    };

    /// The tag as stored.
    pub fn outer_tag(self) -> Tag {
        if self.is_reference { Tag::Ref } else { self.tag }
    }
}

/// One access to an element or a property.
#[derive(Clone, Copy)]
pub struct Level {
    pub container: Seen,
    pub key: Seen,
    /// Where the key was in a hash, or the index if that was within a list or a string.
    pub position: Option<u32>,
    /// Undefined if it was missing.
    pub element: Seen,
    /// Whether the hash held the very string that was asked for, not just an equal one.
    pub same_key: bool,
    /// Whether the access was to the end of a list that had room there.
    pub pushes: bool,
    /// Whether a name was asked for, and the declared property without hooks that it meant. `position` is its slot.
    pub is_member: bool,
    pub property: Option<&'static Property>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Went on at this opline of the same frame.
    At(u32),
    /// Entered a frame that the recording follows.
    Inlined,
    Returned,
}

pub struct Step {
    pub site: Site,
    pub op1: Seen,
    pub op2: Seen,
    /// What the result held before, if it is a CV or is updated.
    pub destination: Seen,
    /// The type of the value that the opline computed, if [`helpers::can_evaluate`] it.
    pub produced: Option<Tag>,
    /// The elements that the opline went through, outermost first.
    pub levels: Vec<Level>,
    /// The type of the frame's context, if it has one.
    pub context: Option<Tag>,
    pub callee: Option<Pinned>,
    pub arguments: Vec<Seen>,
    /// Whether the opline raised a diagnostic, or returned from a frame with extras.
    pub unusual: bool,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// At the `Loop` opline with this index.
    Loop(u32),
    /// Before this opline, where another trace takes over.
    Join(u32),
    /// The root frame returned.
    Return,
}

pub struct Recording {
    pub steps: Vec<Step>,
    pub end: End,
}

/// Where to start, and when to stop early.
pub struct Plan {
    pub root: Frame,
    /// The frame to start in, and how many calls lie between it and the root.
    pub frame: Frame,
    pub depth: usize,
    pub at: u32,
    /// Give up if the root frame leaves these oplines.
    pub stay_within: Option<std::ops::RangeInclusive<u32>>,
    pub stop_at_join: bool,
}

/// Runs the script on from `plan`, and says where the interpreter takes over.
pub fn record(vm: &Vm, plan: &Plan) -> (Result<Recording, Abort>, Resume) {
    let (mut frame, mut at, mut depth, mut steps) = (plan.frame, plan.at, plan.depth, Vec::new());
    loop {
        let site = Site { function: Pinned::new(frame.function()), at };
        let here = || Resume::At(frame, site.function.op(at));
        if depth == 0 {
            let returns =
                matches!(site.opline().opcode, Opcode::Return | Opcode::ReturnByRef | Opcode::GeneratorReturn);
            if plan.stay_within.as_ref().is_some_and(|oplines| returns || !oplines.contains(&at)) {
                return (Err(Abort::LeftLoop), here());
            }
            if site.opline().opcode == Opcode::Loop {
                return (Ok(Recording { steps, end: End::Loop(at) }), here());
            }
            let at_join = plan.stop_at_join && !steps.is_empty() && site.function.flow().is_join(at);
            if at_join || steps.len() >= limits::TRACE_OPLINES {
                return (Ok(Recording { steps, end: End::Join(at) }), here());
            }
        }
        let (mut step, raised) = (observe(frame, site), vm.diagnostics_raised());
        step.produced = foresee(vm, frame, &step);
        let (caller, call) = (frame.caller(), frame.caller_op());
        let next = match interpreter::step(vm, frame, at) {
            Ok(next) => next,
            Err(throw) => return (Err(Abort::Threw), Resume::Threw(throw)),
        };
        step.unusual |= vm.diagnostics_raised() != raised;
        match next {
            Next::At(next) => (step.outcome, at) = (Outcome::At(next), next),
            Next::Entered(callee)
                if steps.len() < limits::TRACE_OPLINES && inlines(plan.root, callee, &step, depth) =>
            {
                (step.outcome, frame, at, depth) = (Outcome::Inlined, callee, 0, depth + 1);
            }
            Next::Entered(callee) if !vm.has_trace_stack() => {
                return (Err(Abort::DeepRecursion), Resume::At(callee, callee.user_function().op(0)));
            }
            Next::Entered(callee) => match interpreter::run_frame(vm, callee)
                .and_then(|()| interpreter::finish_opline(vm, frame, at, at + 1))
            {
                Ok(()) => (step.outcome, at) = (Outcome::At(at + 1), at + 1),
                Err(throw) => return (Err(Abort::Threw), Resume::Threw(throw)),
            },
            Next::Returned => match caller.filter(|_| depth > 0) {
                Some(caller) => {
                    (frame, at, depth) = (caller, caller.user_function().index_of(call) + 1, depth - 1);
                    if let Err(throw) = interpreter::finish_opline(vm, frame, at - 1, at) {
                        return (Err(Abort::Threw), Resume::Threw(throw));
                    }
                }
                None => {
                    steps.push(step);
                    return (Ok(Recording { steps, end: End::Return }), Resume::Returned);
                }
            },
        }
        steps.push(step);
    }
}

fn inlines(root: Frame, callee: Frame, call: &Step, depth: usize) -> bool {
    let function = callee.user_function();
    let code = &function.code;
    let callers = std::iter::successors(callee.caller(), |frame| frame.caller()).take(depth + 1);
    let end = callee.address() + function.frame_slots as usize * size_of::<Value>();
    let root_end = root.address() + root.user_function().frame_slots as usize * size_of::<Value>();
    depth < limits::INLINED_DEPTH
        && code.oplines.len() <= limits::INLINED_OPLINES
        && end <= root_end + Vm::STACK_SLACK
        && call.site.opline().op2 == Operand::Unused
        && !callee.has_flag(FrameHeader::HAS_EXTRAS)
        && !code.has_named_variables
        && !code.is_generator
        && call.callee.is_some_and(|callee| !callee.function().has_call_notices)
        && code.oplines.iter().all(|opline| opline.opcode != Opcode::Loop)
        && callers.filter(|caller| std::ptr::eq(caller.function(), callee.function())).count() == 0
}

/// Describes a value, and returns its content.
fn see(stored: &Value) -> (Seen, Value) {
    let content = stored.dereferenced();
    let array = content.as_array();
    let seen = Seen {
        is_reference: stored.tag() == Tag::Ref,
        tag: content.tag(),
        number: content.payload() as i64,
        layout: array.map_or(Layout::Empty, |array| array.layout()),
        // Two of the owners are `stored` and `content`.
        shared: array.is_some_and(|array| array.owners() > 2),
        is_typed: stored.as_reference().is_some_and(|reference| reference.is_typed()),
        class: content.as_class().or(content.as_object().map(|object| object.class())),
        closure: content.as_object().and_then(Closure::of).map(|closure| Pinned::new(closure.function())),
    };
    (seen, content)
}

fn see_operand(frame: Frame, function: &UserFunction, operand: Operand) -> (Seen, Value) {
    match (operand, function.slot(operand)) {
        (Operand::Const(index), _) => see(function.constant(index)),
        (_, Some(slot)) => see(&frame.peek(slot)),
        _ => (Seen::NOTHING, Value::UNDEF),
    }
}

/// Looks at what the opline at `site` is about to use.
fn observe(frame: Frame, site: Site) -> Step {
    let (function, opline) = (site.function.user(), site.opline());
    let [_, op2_usage, result_usage] = opline.opcode.usage();
    let holds_value = |operand, usage| matches!(operand, Operand::Cv(_)) || usage != Usage::Write;
    let look = |operand, usage| {
        if holds_value(operand, usage) { see_operand(frame, function, operand).0 } else { Seen::NOTHING }
    };
    let slot = |operand| function.slot(operand).unwrap_or_default();
    let window = match (opline.opcode, opline.op2) {
        (Opcode::SendVal | Opcode::SendVar | Opcode::SendResult, Operand::Unused) => {
            Some(slot(opline.result).minus(FRAME_HEADER_SLOTS + opline.extended))
        }
        (Opcode::SendVal | Opcode::SendVar | Opcode::SendResult | Opcode::SendUnpack, _) => {
            Some(slot(opline.result).minus(COLLECTOR_OFFSET))
        }
        (Opcode::DoFcall, _) => Some(slot(opline.result)),
        _ => None,
    };
    let arguments = match (opline.opcode, opline.op1) {
        (Opcode::DoFcall, Operand::Number(count)) => frame.window(slot(opline.result)).arguments(count),
        _ => &[],
    };
    Step {
        site,
        op1: look(opline.op1, Usage::Read),
        op2: look(opline.op2, op2_usage),
        destination: look(opline.result, result_usage),
        produced: None,
        levels: levels(frame, site, opline),
        context: frame.function().has_context.then(|| frame.peek(Slot::CONTEXT).tag()),
        callee: window.map(|window| Pinned::new(frame.window(window).function())),
        arguments: match opline.opcode {
            Opcode::EnterClosure => captures(frame),
            _ => arguments.iter().map(|argument| see(argument).0).collect(),
        },
        unusual: opline.opcode == Opcode::Return && frame.has_flag(FrameHeader::HAS_EXTRAS),
        outcome: Outcome::Returned,
    }
}

fn levels(frame: Frame, site: Site, opline: &Opline) -> Vec<Level> {
    let function = site.function.user();
    let look = |operand| see_operand(frame, function, operand);
    let (root, keys): (_, Vec<(Opcode, Operand)>) = match opline.opcode {
        Opcode::FetchDimR | Opcode::FetchDimIs | Opcode::FetchListR | Opcode::IssetDim | Opcode::EmptyDim => {
            (opline.op1, vec![(Opcode::StepDim, opline.op2)])
        }
        Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp => {
            (opline.op1, vec![(Opcode::StepProp, opline.op2)])
        }
        Opcode::FetchStaticProp => (opline.op1, vec![(Opcode::StepStaticProp, opline.op2)]),
        Opcode::AddArrayElement => (opline.result, vec![(Opcode::StepDim, opline.op2)]),
        Opcode::FeFetch => return next_in_iteration(frame, function.slot(opline.op1).unwrap_or_default()),
        _ => (opline.op1, flow::steps(&function.code, site.at).iter().map(|step| (step.opcode, step.op1)).collect()),
    };
    if keys.is_empty() {
        return Vec::new();
    }
    let (mut container, mut value) = look(root);
    let descend = |(kind, operand)| {
        let (key, key_value) = look(operand);
        if kind != Opcode::StepDim {
            let name = key_value.as_str().filter(|_| matches!(operand, Operand::Const(_)));
            let (property, stored) =
                name.and_then(|name| member(container, &value, name, frame.function().scope)).unzip();
            let (element, content) = stored.map_or((Seen::NOTHING, Value::UNDEF), |stored| see(&stored));
            let position = property.and_then(Property::slot);
            let level =
                Level { container, key, position, element, same_key: false, pushes: false, is_member: true, property };
            (container, value) = (element, content);
            return level;
        }
        let (position, same_key) = locate(&value, &key_value);
        let array = value.as_array();
        let stored = array.zip(position).map(|(array, position)| array.peek(position));
        let (mut element, content) = stored.map_or((Seen::NOTHING, Value::UNDEF), |stored| see(&stored));
        // Separating an array gives each of its elements a second owner.
        element.shared |= container.shared && !element.is_reference;
        let at_end = |end: usize| operand == Operand::Unused || key_value.as_int() == Some(end as i64);
        let pushes = array.is_some_and(|array| array.can_push() && at_end(array.end_position()));
        let level = Level {
            container,
            key,
            position: position.map(|at| at as u32),
            element,
            same_key,
            pushes,
            is_member: false,
            property: None,
        };
        (container, value) = (element, content);
        level
    };
    keys.into_iter().map(descend).collect()
}

/// The declared property without hooks that `name` means in an object or a class, and what it holds.
fn member(
    seen: Seen,
    container: &Value,
    name: &[u8],
    scope: Scope,
) -> Option<(&'static Property, ManuallyDrop<Value>)> {
    let Lookup::Declared(property) = look_up_property(seen.class?, name, scope) else { return None };
    match (property.storage, container.as_object()) {
        (PropertyStorage::Slot(slot), Some(object)) if !property.has_hooks() => Some((property, object.peek(slot))),
        (PropertyStorage::Static(variable), None) => Some((property, variable.raw().alias())),
        _ => None,
    }
}

/// The context of the closure that is being entered, and what it captured.
fn captures(frame: Frame) -> Vec<Seen> {
    let slots = Closure::CONTEXT_SLOT..Closure::FIRST_CAPTURE_SLOT + frame.user_function().code.captures.len() as u32;
    frame
        .peek(Slot::CONTEXT)
        .as_object()
        .map_or_else(Vec::new, |closure| slots.map(|slot| see(&closure.peek(slot)).0).collect())
}

fn locate(container: &Value, key: &Value) -> (Option<usize>, bool) {
    let within = |end: usize| key.as_int().map(|index| index as usize).filter(|&index| index < end);
    match (container.as_array(), container.as_str()) {
        (Some(array), _) if array.layout() == Layout::Hash => {
            let wanted = key.as_int().map(KeyRef::Int).or(key.as_str().map(KeyRef::from));
            let position = wanted.and_then(|wanted| array.position_of(wanted));
            let is_same =
                |at| matches!((array.key_at(at), key.as_str()), (Key::Str(own), Some(key)) if own.is_same(key));
            (position, position.is_some_and(is_same))
        }
        (Some(array), _) => (within(array.end_position()), false),
        (_, Some(string)) => (within(string.len()), false),
        _ => (None, false),
    }
}

/// The element that a `foreach` is about to visit. Its `same_key` says that no hole came before it.
fn next_in_iteration(frame: Frame, iteration: Slot) -> Vec<Level> {
    let ((container, subject), from) = (see(&frame.peek(iteration)), frame.peek(iteration.plus(1)).payload() as usize);
    let visit = |array: &minivm_runtime::Array| {
        let position = array.next_position(from)?;
        let (key, element) = (see(&array.key_at(position).into()).0, see(&array.peek(position)).0);
        Some(Level {
            container,
            key,
            position: Some(position as u32),
            element,
            same_key: position == from,
            pushes: false,
            is_member: false,
            property: None,
        })
    };
    subject.as_array().and_then(visit).into_iter().collect()
}

/// The type of what the opline will compute, if it only computes and can do so without a warning.
fn foresee(vm: &Vm, frame: Frame, step: &Step) -> Option<Tag> {
    let (function, opline) = (step.site.function.user(), step.site.opline());
    if !helpers::can_evaluate(opline) {
        return None;
    }
    let look = |operand| see_operand(frame, function, operand).1;
    let mut subject = look(opline.op1);
    if opline.opcode.usage()[0] == Usage::Place {
        for level in &step.levels {
            subject = match (subject.as_object(), level.property.map(|property| property.storage)) {
                (_, Some(PropertyStorage::Static(variable))) => variable.get()?,
                (Some(object), _) => object.get(level.position?),
                _ => subject.as_array()?.value_at(level.position? as usize),
            };
        }
    }
    let is_defined = !subject.is_undef() || !matches!(opline.op1, Operand::Cv(_));
    let result = vm.speculate(|| helpers::compute(vm, opline, &subject, &look(opline.op2)));
    result.filter(|_| is_defined).map(|result| result.tag())
}

impl fmt::Display for Seen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match (self.tag, self.class) {
            (Tag::Array, _) => format!("{:?} array", self.layout).to_lowercase(),
            (Tag::Object, Some(class)) => String::from_utf8_lossy(class.display_name()).into(),
            (tag, _) => format!("{tag:?}").to_lowercase(),
        };
        write!(out, "{}{}", if self.is_reference { "&" } else { "" }, name)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut depth = 0usize;
        for step in &self.steps {
            let opline = step.site.opline();
            let operands = [(opline.op1, step.op1), (opline.op2, step.op2)].into_iter();
            let variables = operands.filter(|(operand, _)| matches!(operand, Operand::Cv(_) | Operand::Tmp(_)));
            let seen = variables.map(|(_, seen)| seen).chain(step.levels.iter().map(|level| level.element));
            let seen: Vec<_> = seen.map(|seen| seen.to_string()).collect();
            let text = format!("{}{}", "  ".repeat(depth), step.site.function.code.describe(step.site.at));
            let line = format!("  line {:<4} {:04} {text:<44} {}", opline.line, step.site.at, seen.join(", "));
            writeln!(out, "{}", line.trim_end())?;
            match step.outcome {
                Outcome::Inlined => depth += 1,
                Outcome::Returned => depth = depth.saturating_sub(1),
                Outcome::At(_) => {}
            }
        }
        Ok(())
    }
}
