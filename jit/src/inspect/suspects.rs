//! Habits of a script that may cost time, as the recorder meets them. Traces count how often each recurs; whether that
//! matters is for a profiler to say.

use std::cell::{Cell, RefCell};
use std::mem::{self, Discriminant};
use std::rc::Rc;

use minivm_lang::flow;
use minivm_lang::opline::{BinaryOp, FRAME_HEADER_SLOTS, Opcode, Operand, Usage};
use minivm_runtime::{Class, Frame, Slot, Tag};
use rustc_hash::FxHashMap;

use super::naming::other_owner;
use crate::exit::Exit;
use crate::record::Step;
use crate::site::Site;
use crate::stats::Abort;

/// A method call that has met more classes than this is made by lookup.
const FEW_CLASSES: usize = 4;
/// Copying or searching a shorter array costs little more than the opline.
const SHORT_ARRAY: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    TypeChange([Tag; 2]),
    Overflow,
    /// The variable of a `foreach` by reference.
    ReferenceInLoop,
    /// Something that is bound or passed by reference, and was none before.
    NewReference,
    /// The keys would suit a list.
    Hash,
    Copy {
        /// In words, if it was found.
        other_owner: Option<String>,
    },
    ManyClasses,
    ByName,
    Builtin(&'static str),
    Limit(Abort),
    /// With the first message. Only the profiler sees these.
    Diagnostic(String),
}

pub struct Suspect {
    pub site: Site,
    pub cause: Cause,
    /// As the source has it, if it has a name.
    pub variable: Option<String>,
    pub(crate) count: Cell<u64>,
    /// The exits that a limit has left to the interpreter.
    exits: RefCell<Vec<Rc<Exit>>>,
}

impl Suspect {
    pub fn new(site: Site, cause: Cause, variable: Option<String>) -> Self {
        Self { site, cause, variable, count: Cell::new(0), exits: RefCell::default() }
    }

    pub fn of_diagnostic(site: Site, message: &[u8]) -> Self {
        let message = String::from_utf8_lossy(message);
        let named = message.strip_prefix("Undefined variable ").map(String::from);
        Self::new(site, Cause::Diagnostic(message.into()), named.or_else(|| site.name_of_place(0)))
    }

    pub fn add_one(&self) {
        self.count.update(|count| count + 1);
    }

    /// How often it has happened. Most causes are counted only in traces.
    pub fn count(&self) -> u64 {
        let taken = |exit: &Rc<Exit>| u64::from(u32::MAX - exit.backoff.countdown.get());
        self.count.get() + self.exits.borrow().iter().map(taken).sum::<u64>()
    }
}

type KindAtSite = (Site, Discriminant<Cause>);

#[derive(Default)]
pub struct Suspects {
    known: RefCell<FxHashMap<KindAtSite, Rc<Suspect>>>,
    /// What the operands of each arithmetic opline were when it was first recorded.
    first_types: RefCell<FxHashMap<Site, [Tag; 2]>>,
    classes: RefCell<FxHashMap<Site, Vec<&'static Class>>>,
    /// For each root, the types of the CVs in its first version, and whether another has had others.
    entry_types: RefCell<FxHashMap<Site, Vec<(Tag, bool)>>>,
}

impl Suspects {
    pub fn all(&self) -> Vec<Rc<Suspect>> {
        self.known.borrow().values().cloned().collect()
    }

    fn suspect(&self, site: Site, cause: Cause, variable: Option<String>) -> Rc<Suspect> {
        let mut known = self.known.borrow_mut();
        let entry = known.entry((site, mem::discriminant(&cause)));
        entry.or_insert_with(|| Rc::new(Suspect::new(site, cause, variable))).clone()
    }

    /// Those of `step`, which `frame` is about to take after the steps `earlier`.
    pub fn of_step(&self, frame: Frame, step: &Step, earlier: &[Step]) -> Vec<Rc<Suspect>> {
        let found =
            [self.of_arithmetic(step, earlier), of_arrays(frame, step), of_references(step), self.of_calls(step)];
        found.into_iter().flatten().map(|(cause, variable)| self.suspect(step.site, cause, variable)).collect()
    }

    fn of_arithmetic(&self, step: &Step, earlier: &[Step]) -> Option<Found> {
        let (site, opline) = (step.site, step.site.opline());
        let operator = match opline.opcode {
            Opcode::AssignOp => Some(BinaryOp::from_extended(opline.extended)),
            Opcode::IsEqual | Opcode::IsSmaller | Opcode::IsSmallerOrEqual => None,
            opcode => Some(BinaryOp::of(opcode)?),
        };
        let types = [step.levels.last().map_or(step.op1.tag, |level| level.element.tag), step.op2.tag];
        let is_scalar = |tag: &Tag| matches!(tag, Tag::Int | Tag::Float | Tag::String);
        (operator != Some(BinaryOp::Concat) && types.iter().all(is_scalar)).then_some(())?;
        let name = |side: usize| if side == 0 { site.name_of_place(usize::MAX) } else { site.name_of(opline.op2) };
        let can_overflow = matches!(operator, Some(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul));
        if can_overflow && types == [Tag::Int; 2] && step.produced == Some(Tag::Float) {
            return Some((Cause::Overflow, name(0).or_else(|| name(1))));
        }
        let first = *self.first_types.borrow_mut().entry(site).or_insert(types);
        let side = (0..2).find(|&side| types[side] != first[side] && name(side).is_some())?;
        // The rest of the path only shows what follows from the first change.
        let mut causes = earlier.iter().flat_map(|step| &step.suspects).map(|suspect| &suspect.cause);
        let is_first = !causes.any(|cause| matches!(cause, Cause::TypeChange(_) | Cause::Overflow));
        is_first.then(|| (Cause::TypeChange([first[side], types[side]]), name(side)))
    }

    fn of_calls(&self, step: &Step) -> Option<Found> {
        let (site, opline) = (step.site, step.site.opline());
        let first_step = flow::steps(&site.function.code, site.at).first().map(|step| step.opcode);
        match opline.opcode {
            Opcode::InitMethodCall => {
                let (mut all, class) = (self.classes.borrow_mut(), step.op1.class?);
                let classes = all.entry(site).or_default();
                classes.extend((!classes.contains(&class)).then_some(class));
                (classes.len() > FEW_CLASSES).then(|| (Cause::ManyClasses, site.name_of(opline.op1)))
            }
            Opcode::DoFcall => {
                let builtin = step.callee?.function().as_builtin().filter(|builtin| builtin.inline.is_none())?;
                if matches!(builtin.name, "compact" | "extract" | "get_defined_vars") {
                    return Some((Cause::ByName, Some(format!("{}()", builtin.name))));
                }
                let position = step.arguments.iter().position(|argument| argument.tag == Tag::Array);
                Some((Cause::Builtin(builtin.name), name_of_argument(site, position.unwrap_or(0))))
            }
            Opcode::FetchNamed => {
                let global = site.literal(opline.op1).map(|name| format!("$GLOBALS['{name}']"));
                Some((Cause::ByName, global.or_else(|| Some(format!("${}", site.name_of(opline.op1)?)))))
            }
            _ if matches!(first_step, Some(Opcode::StepLocal | Opcode::StepGlobal)) => {
                Some((Cause::ByName, site.name_of_place(1)))
            }
            _ => None,
        }
    }

    /// Notes the types with which `frame` has come to a root, or failed to enter one.
    pub fn note_entry(&self, frame: Frame, site: Site) {
        let types = (0..site.function.variables).map(|index| frame.peek_through(Slot::variable(index)).tag());
        let mut all = self.entry_types.borrow_mut();
        let known = all.entry(site).or_insert_with(|| types.clone().map(|tag| (tag, false)).collect());
        known.iter_mut().zip(types).for_each(|((first, varies), tag)| *varies |= tag != *first);
    }

    /// Notes that `reason` keeps the code at `site` from being compiled, for good if it follows `exit`.
    pub fn note_limit(&self, site: Site, reason: Abort, exit: Option<&Rc<Exit>>) {
        let entry_types = self.entry_types.borrow();
        let types = entry_types.get(&site).filter(|_| reason == Abort::TooManyVariants).into_iter().flatten();
        let varying = types.zip(0..).filter(|((_, varies), _)| *varies);
        let names: Vec<_> = varying.filter_map(|(_, index)| site.name_of(Operand::Cv(index))).collect();
        let suspect = self.suspect(site, Cause::Limit(reason), (!names.is_empty()).then(|| names.join(", ")));
        match exit {
            Some(exit) => suspect.exits.borrow_mut().push(exit.clone()),
            None => suspect.add_one(),
        }
    }
}

/// A cause, and its variable.
type Found = (Cause, Option<String>);

fn of_arrays(frame: Frame, step: &Step) -> Option<Found> {
    let (site, opcode) = (step.site, step.site.opline().opcode);
    let writes = opcode.usage()[0] == Usage::Place && opcode != Opcode::SendVar;
    let long = || step.levels.iter().enumerate().filter(|(_, level)| level.length >= SHORT_ARRAY);
    if let Some((depth, level)) = long().find(|(_, level)| writes && level.container.shared) {
        let name = site.name_of_place(depth);
        let other_owner = other_owner(frame, level.container.number as u64, name.as_deref().unwrap_or_default());
        return Some((Cause::Copy { other_owner }, name));
    }
    let (depth, _) = long().find(|(_, level)| level.could_be_list && level.key.tag == Tag::Int)?;
    Some((Cause::Hash, site.name_of_place(depth)))
}

fn of_references(step: &Step) -> Option<Found> {
    let (site, opline) = (step.site, step.site.opline());
    let is_taken = match opline.opcode {
        Opcode::FeFetchRef => return Some((Cause::ReferenceInLoop, Site { at: site.at + 1, ..site }.name_of_place(0))),
        Opcode::MakeRef => true,
        // A builtin leaves no choice.
        Opcode::SendVar => step
            .callee
            .map(|callee| callee.function())
            .is_some_and(|callee| callee.as_user().is_some() && callee.takes_reference(opline.extended as usize)),
        _ => false,
    };
    let was_one = step.levels.last().map_or(step.op1, |level| level.element).is_reference;
    (is_taken && !was_one).then(|| (Cause::NewReference, site.name_of_place(usize::MAX)))
}

/// Of the call at `site`.
fn name_of_argument(site: Site, position: usize) -> Option<String> {
    let Operand::Tmp(window) = site.opline().result else { return None };
    let slot = Operand::Tmp(window + FRAME_HEADER_SLOTS + position as u32);
    let mut earlier = (0..site.at).rev().map(|at| Site { at, ..site });
    earlier.find(|site| site.opline().result == slot)?.name_of_place(usize::MAX)
}
