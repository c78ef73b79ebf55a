//! Recording: steps the interpreter, and notes each opline with what it saw. The result is plain data.
//!
//! A recording follows calls to small functions without loops, and runs any other call to its end as one step. So
//! loop heads only ever turn up in the root frame, and that is the only frame in which a trace ends.

mod observe;

use std::fmt;

use minivm_lang::opline::{Opcode, Operand};
use minivm_runtime::interpreter::{self, Next};
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Class, Frame, FrameHeader, Property, Resume, Tag, Value, Vm};
use observe::{foresee, observe};

use crate::limits::Limits;
use crate::site::{Pinned, Site};
use crate::stats::Abort;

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
    /// Whether the element was found with no search: under the very string that was asked for, not just an equal one,
    /// or in a `foreach` with no hole before it.
    pub is_direct: bool,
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
    /// The type of the value that the opline computed, if `helpers::can_evaluate` it.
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
    pub limits: &'static Limits,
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
            if at_join || steps.len() >= plan.limits.trace_oplines {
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
            Next::Entered(callee) if steps.len() < plan.limits.trace_oplines && inlines(plan, callee, &step, depth) => {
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

fn inlines(plan: &Plan, callee: Frame, call: &Step, depth: usize) -> bool {
    let (root, function) = (plan.root, callee.user_function());
    let code = &function.code;
    let callers = std::iter::successors(callee.caller(), |frame| frame.caller()).take(depth + 1);
    let end = callee.address() + function.frame_slots as usize * size_of::<Value>();
    let root_end = root.address() + root.user_function().frame_slots as usize * size_of::<Value>();
    depth < plan.limits.inlined_depth
        && code.oplines.len() <= plan.limits.inlined_oplines
        && end <= root_end + Vm::STACK_SLACK
        && call.site.opline().op2 == Operand::Unused
        && !callee.has_flag(FrameHeader::HAS_EXTRAS)
        && !code.has_named_variables
        && !code.is_generator
        && call.callee.is_some_and(|callee| !callee.function().has_call_notices)
        && code.oplines.iter().all(|opline| opline.opcode != Opcode::Loop)
        && callers.filter(|caller| std::ptr::eq(caller.function(), callee.function())).count() == 0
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
