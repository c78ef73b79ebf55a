//! Recording: steps the interpreter, and notes each opline with what it saw. The result is plain data.

mod catching;
mod observe;
mod recorder;

use std::fmt;
use std::rc::Rc;

use minivm_lang::opline::{Handler, Operand};
use minivm_runtime::interpreter::Phase;
use minivm_runtime::object::Pause;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Class, Property, Tag};
pub use recorder::{Plan, record};

use crate::inspect::Suspect;
use crate::site::{Pinned, Site};

/// What a slot, a constant or an element held.
#[derive(Clone, Copy)]
pub struct Seen {
    pub is_reference: bool,
    /// Of the content, if it was a reference.
    pub tag: Tag,
    /// An integer, a boolean, or the length of a string.
    pub number: i64,
    pub layout: Layout,
    /// Whether an array had other owners.
    pub shared: bool,
    /// Whether a string was a few digits and nothing else.
    pub is_digits: bool,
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
        is_digits: false,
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
    /// The elements of an array that was searched, and whether it is a hash although most integers up to its last are keys.
    pub length: u32,
    pub could_be_list: bool,
    /// Whether a name was asked for, and the declared property without hooks that it meant. `position` is its slot.
    pub is_member: bool,
    pub property: Option<&'static Property>,
}

impl Level {
    /// For an access that found `element` at `position`, and is special in no way.
    fn new(container: Seen, key: Seen, position: Option<u32>, element: Seen) -> Self {
        let (is_direct, pushes, length, could_be_list, is_member, property) = Default::default();
        Self { container, key, position, element, is_direct, pushes, length, could_be_list, is_member, property }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Went on at this opline of the same frame.
    At(u32),
    /// Entered a frame that the recording follows.
    Inlined,
    /// Ran a frame to its end, after which the opline goes on in another phase.
    Called,
    Returned,
    /// Threw past this many inlined frames, to a handler.
    Caught {
        unwound: usize,
        handler: Handler,
    },
}

/// The header of a frame that a step entered.
#[derive(Clone, Copy)]
pub struct Entered {
    pub function: Pinned,
    pub arguments: u32,
    pub flags: u32,
    /// Where a generator resumed.
    pub pause: Option<&'static Pause>,
}

#[derive(Clone)]
pub struct Step {
    pub site: Site,
    pub phase: Phase,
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
    /// A call's arguments, or the slots of the closure or generator that the opline works on.
    pub arguments: Vec<Seen>,
    /// The types in a short, plain list that `SendUnpack` spread first, or that `DoFcall` had collected.
    pub spread: Option<Vec<Tag>>,
    /// Past the first phase: what the frame that the opline called has returned.
    pub returned: Seen,
    /// The second temporary of a `foreach`.
    pub progress: Seen,
    pub entered: Option<Entered>,
    /// Whether `InitMethodCall` had a name that means a plain method of its object.
    pub names_method: bool,
    /// Whether the opline printed, warned or called PHP code from Rust, none of which can be done without a frame.
    pub needed_frame: bool,
    /// Whether the opline raised a diagnostic, or returned from a frame with extras.
    pub unusual: bool,
    pub outcome: Outcome,
    /// Only for a profiler.
    pub suspects: Vec<Rc<Suspect>>,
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

impl Step {
    /// Those of `steps` that run in the frame of the first, until that ends or something is caught.
    pub fn of_same_frame(steps: &[Self]) -> impl Iterator<Item = &Self> {
        let with_depths = steps.iter().scan(Some(0usize), |depth, step| {
            let own = (*depth)?;
            *depth = match step.outcome {
                Outcome::Inlined => Some(own + 1),
                Outcome::Returned => own.checked_sub(1),
                Outcome::Caught { .. } => None,
                Outcome::At(_) | Outcome::Called => Some(own),
            };
            Some((own == 0).then_some(step))
        });
        with_depths.flatten()
    }

    /// The outcome if the frame that it enters is not followed.
    pub fn outcome_of_call(&self) -> Outcome {
        if self.next_phase() == Phase::Start { Outcome::At(self.site.at + 1) } else { Outcome::Called }
    }

    /// The phase in which the opline goes on after the frame that it enters.
    pub fn next_phase(&self) -> Phase {
        self.entered.map_or(Phase::Start, |entered| Phase::of_flags(entered.flags))
    }
}

impl Recording {
    /// The index of the step that returns from the frame which step `index` inlines, unless a throw passes that frame.
    pub fn end_of_frame(&self, index: usize) -> Option<usize> {
        let mut depth = 0usize;
        for (step, at) in self.steps[index..].iter().zip(index..) {
            match step.outcome {
                Outcome::Inlined => depth += 1,
                Outcome::Returned if depth == 1 => return Some(at),
                Outcome::Returned => depth -= 1,
                Outcome::Caught { unwound, .. } => depth = depth.checked_sub(unwound).filter(|&left| left > 0)?,
                Outcome::At(_) | Outcome::Called => {}
            }
        }
        None
    }

    /// The index of the last step that belongs to the opline of step `index`, and the opline's outcome as a whole.
    pub fn end_of_opline(&self, mut index: usize) -> Option<(usize, Outcome)> {
        loop {
            let step = &self.steps[index];
            let outcome = if step.outcome == Outcome::Inlined {
                index = self.end_of_frame(index)?;
                step.outcome_of_call()
            } else {
                step.outcome
            };
            match outcome {
                Outcome::Called => index += 1,
                Outcome::Caught { .. } => return None,
                _ => return Some((index, outcome)),
            }
        }
    }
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
            let phase = if step.phase == Phase::Start { String::new() } else { format!("({:?}) ", step.phase) };
            let text = format!("{}{phase}{}", "  ".repeat(depth), step.site.function.code.describe(step.site.at));
            let line = format!("  line {:<4} {:04} {text:<44} {}", opline.line, step.site.at, seen.join(", "));
            writeln!(out, "{}", line.trim_end())?;
            match step.outcome {
                Outcome::Inlined => depth += 1,
                Outcome::Returned => depth = depth.saturating_sub(1),
                Outcome::Caught { unwound, .. } => depth = depth.saturating_sub(unwound),
                Outcome::At(_) | Outcome::Called => {}
            }
        }
        Ok(())
    }
}
