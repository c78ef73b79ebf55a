//! Habits of a script that may cost time, as samples meet them. Compiled code counts how often each recurs; whether that
//! matters is for a profiler to say.

use std::cell::{Cell, RefCell};
use std::mem::{self, Discriminant};
use std::rc::Rc;

use minivm_lang::flow;
use minivm_lang::opline::{BinaryOp, FRAME_HEADER_SLOTS, Opcode, Operand, Usage};
use minivm_runtime::builtin::Inline;
use minivm_runtime::value::array::Layout;
use minivm_runtime::{Array, Class, Frame, Tag};
use rustc_hash::FxHashMap;

use super::Step;
use super::naming::other_owner;
use super::observe::Content;
use crate::site::Site;
use crate::stats::Abort;

/// A method call that has met more classes than this is made by lookup.
const FEW_CLASSES: usize = 4;
/// Copying or searching a shorter array costs little more than the opline.
const SHORT_ARRAY: usize = 16;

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
    /// Compiled code keeps leaving for the interpreter here.
    Exit,
    /// With the first message. Only the profiler sees these.
    Diagnostic(String),
}

pub struct Suspect {
    pub site: Site,
    pub cause: Cause,
    /// As the source has it, if it has a name.
    pub variable: Option<String>,
    pub(crate) count: Cell<u64>,
    /// For a change of type: 1 while the opline keeps meeting the new types, which is no further change.
    pub(crate) is_settled: Cell<u64>,
}

impl Suspect {
    pub fn new(site: Site, cause: Cause, variable: Option<String>) -> Self {
        Self { site, cause, variable, count: Cell::new(0), is_settled: Cell::new(0) }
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
        self.count.get()
    }
}

type KindAtSite = (Site, Discriminant<Cause>);

#[derive(Default)]
pub struct Suspects {
    known: RefCell<FxHashMap<KindAtSite, Rc<Suspect>>>,
    /// What the operands of each arithmetic opline were when it was first recorded.
    first_types: RefCell<FxHashMap<Site, [Tag; 2]>>,
    classes: RefCell<FxHashMap<Site, Vec<&'static Class>>>,
    /// Whether a change of type has been met since the last loop head or call.
    has_met_change: Cell<bool>,
}

impl Suspects {
    pub fn all(&self) -> Vec<Rc<Suspect>> {
        self.known.borrow().values().cloned().collect()
    }

    /// Only a new one needs its variable named.
    fn suspect(&self, site: Site, cause: Cause, variable: impl FnOnce() -> Option<String>) -> Rc<Suspect> {
        let mut known = self.known.borrow_mut();
        let entry = known.entry((site, mem::discriminant(&cause)));
        entry.or_insert_with(|| Rc::new(Suspect::new(site, cause, variable()))).clone()
    }

    /// Those of `step`, which `frame` is about to take. `values` are the containers on its path.
    pub(super) fn of_step(&self, frame: Frame, site: Site, step: &Step, values: &[Content]) -> Vec<Rc<Suspect>> {
        if site.at == 0 || site.opline().opcode == Opcode::Loop {
            self.has_met_change.set(false);
        }
        let found = [
            self.of_arithmetic(site, step),
            of_arrays(frame, site, step, values),
            of_references(site, step),
            self.of_calls(site, step),
        ];
        let found = found.into_iter().flatten().map(|(cause, variable)| self.suspect(site, cause, || variable));
        found.chain(self.of_builtin(site, step)).collect()
    }

    fn of_arithmetic(&self, site: Site, step: &Step) -> Option<Found> {
        let opline = site.opline();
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
            self.has_met_change.set(true);
            return Some((Cause::Overflow, name(0).or_else(|| name(1))));
        }
        let first = *self.first_types.borrow_mut().entry(site).or_insert(types);
        let side = (0..2).find(|&side| types[side] != first[side] && name(side).is_some())?;
        // The rest of the path only shows what follows from the first change.
        let is_first = !self.has_met_change.replace(true);
        is_first.then(|| (Cause::TypeChange([first[side], types[side]]), name(side)))
    }

    fn of_calls(&self, site: Site, step: &Step) -> Option<Found> {
        let opline = site.opline();
        let first_step = flow::steps(&site.function.code, site.at).first().map(|step| step.opcode);
        match opline.opcode {
            Opcode::InitMethodCall => {
                let (mut all, class) = (self.classes.borrow_mut(), step.op1.class?);
                let classes = all.entry(site).or_default();
                classes.extend((!classes.contains(&class)).then_some(class));
                (classes.len() > FEW_CLASSES).then(|| (Cause::ManyClasses, site.name_of(opline.op1)))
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

    fn of_builtin(&self, site: Site, step: &Step) -> Option<Rc<Suspect>> {
        let callee = step.callee.filter(|_| site.opline().opcode == Opcode::DoFcall)?;
        let builtin = callee.function().as_builtin().filter(|builtin| !builtin.inline.is_some_and(Inline::is_small))?;
        if matches!(builtin.name, "compact" | "extract" | "get_defined_vars") {
            return Some(self.suspect(site, Cause::ByName, || Some(format!("{}()", builtin.name))));
        }
        Some(self.suspect(site, Cause::Builtin(builtin.name), || {
            let arrays = (0..).zip(&step.arguments).filter(|(_, argument)| argument.tag == Tag::Array);
            arrays.map(|(position, _)| position).chain([0]).find_map(|at| name_of_argument(site, at))
        }))
    }

    /// Counts one occurrence of a cause that the driver has met.
    pub fn note(&self, site: Site, cause: Cause) {
        self.suspect(site, cause, || None).add_one();
    }
}

/// A cause, and its variable.
type Found = (Cause, Option<String>);

fn of_arrays(frame: Frame, site: Site, step: &Step, values: &[Content]) -> Option<Found> {
    let opcode = site.opline().opcode;
    let writes = opcode.usage()[0] == Usage::Place && opcode != Opcode::SendVar;
    let arrays = || {
        step.levels
            .iter()
            .zip(values)
            .enumerate()
            .filter_map(|(depth, (level, value))| Some((depth, level, value.as_array()?)))
    };
    let long = || arrays().filter(|(.., array)| array.len() >= SHORT_ARRAY);
    if let Some((depth, ..)) = long().find(|(_, level, _)| writes && level.container.shared) {
        let name = site.name_of_place(depth);
        let other_owner = other_owner(frame, values[depth].payload(), name.as_deref().unwrap_or_default());
        return Some((Cause::Copy { other_owner }, name));
    }
    let is_dense = |array: &Array| array.next_key().is_ok_and(|end| (1..=2 * array.len() as i64).contains(&end));
    let (depth, ..) = long()
        .find(|(_, level, array)| array.layout() == Layout::Hash && is_dense(array) && level.key.tag == Tag::Int)?;
    Some((Cause::Hash, site.name_of_place(depth)))
}

fn of_references(site: Site, step: &Step) -> Option<Found> {
    let opline = site.opline();
    let is_taken = match opline.opcode {
        Opcode::FeFetchRef => return Some((Cause::ReferenceInLoop, Site { at: site.at + 1, ..site }.name_of_place(0))),
        Opcode::MakeRef => true,
        // A builtin leaves no choice.
        Opcode::SendVar => step
            .callee
            .as_ref()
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
