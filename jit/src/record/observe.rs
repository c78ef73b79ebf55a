//! Looking at what an opline is about to use, without changing anything.

use std::mem::ManuallyDrop;

use minivm_lang::flow;
use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, Opcode, Operand, Usage};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::interpreter::Phase;
use minivm_runtime::object::{Closure, Generator, Lookup, Scope, look_up_property};
use minivm_runtime::value::array::{Layout, UNSEEDED_KEYS};
use minivm_runtime::{Array, Frame, FrameHeader, Key, KeyRef, Object, Property, Slot, Str, Tag, Value, Vm, ops};
use smallvec::SmallVec;

use super::{Level, LoopUse, Outcome, Seen, Step, Suspects};
use crate::helpers;
use crate::site::{Pinned, Site};
use crate::tags::TagSet;

/// The most elements of a list that a call takes apart in compiled code.
const LONGEST_SPREAD: usize = 8;

/// A value that something else keeps alive, for as long as no PHP code runs.
pub(super) type Content = ManuallyDrop<Value>;

const NO_CONTENT: Content = ManuallyDrop::new(Value::UNDEF);

fn unowned(value: &Value) -> Content {
    // SAFETY: it is only used here, on values that the frame reaches, and no PHP code runs before the observation ends.
    unsafe { value.unowned() }
}

/// What a place holds, through its reference if it has one.
fn content(stored: &Value) -> Content {
    stored.as_reference().map_or_else(|| unowned(stored), |reference| unowned(&reference.get()))
}

fn see(stored: &Value) -> Seen {
    let content = content(stored);
    let (array, string) = (content.as_array(), content.as_str());
    let number = string.map_or(content.payload() as i64, |string| string.len() as i64);
    Seen {
        is_reference: stored.tag() == Tag::Ref,
        is_typed: stored.as_reference().is_some_and(|reference| reference.is_typed()),
        tag: content.tag(),
        tags: TagSet::of(content.tag()),
        number: number.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        has_been_large: content.as_int().is_some_and(|number| number as u64 >= UNSEEDED_KEYS),
        is_digits: string.is_some_and(|string| ops::parse_digits(string).is_some()),
        layout: array.map_or(Layout::Empty, Array::layout),
        shared: array.is_some_and(|array| array.owners() > 1),
        class: content.as_class().or(content.as_object().map(Object::class)),
        ..Seen::NOTHING
    }
}

/// The frame is at the site, so the slots that the opline names hold values.
struct Observer {
    frame: Frame,
    site: Site,
}

/// Looks at what the opline at `site` is about to use. `uses` are those of the loop that it is the head of.
///
/// # Safety
/// The frame is the innermost, and has come to that opline.
pub(super) unsafe fn observe(
    vm: &Vm,
    frame: Frame,
    site: Site,
    phase: Phase,
    uses: Option<&LoopUse>,
    suspects: Option<&Suspects>,
) -> Step {
    let (observer, opline) = (Observer { frame, site }, site.opline());
    let [op1, op2, destination] = observer.operands(phase);
    let (levels, values) = if phase == Phase::Start { observer.walk() } else { Default::default() };
    let (callee, spread) = (observer.callee(), observer.spread());
    let ends_plainly = opline.opcode == Opcode::Return;
    let rare_endings = FrameHeader::CLOSING | if ends_plainly { 0 } else { FrameHeader::HAS_EXTRAS };
    let mut step = Step {
        phase,
        op1,
        op2,
        produced: values.last().filter(|_| helpers::can_evaluate(opline)).and_then(|place| observer.foresee(vm, place)),
        is_found_by_name: observer.is_found_by_name(&levels),
        levels,
        context: frame.function().has_context.then(|| observer.peek(Slot::CONTEXT).tag()),
        callee,
        spreads: spread.is_some(),
        needed_frame: false,
        had_extras: ends_plainly && frame.has_flag(FrameHeader::HAS_EXTRAS),
        unusual: opline.opcode.leaves_frame() && frame.has_flag(rare_endings),
        outcome: Outcome::Returned,
        details: None,
    };
    let arguments = match (uses, &spread) {
        (Some(uses), _) => uses.0.iter().map(|&(slot, _)| as_stored(&observer.peek(Slot::RESULT.plus(slot)))).collect(),
        (_, Some(list)) if opline.opcode == Opcode::DoFcall => list.values().map(|value| see(&value)).collect(),
        _ => observer.arguments(callee),
    };
    if !arguments.is_empty() || destination != Seen::NOTHING {
        let details = step.details_mut();
        (details.arguments, details.destination) = (arguments, destination);
    }
    if !matches!(phase, Phase::Start | Phase::Resumed) {
        step.details_mut().returned = see(&observer.peek(Slot::RESULT.plus(site.function.frame_slots)));
    }
    if opline.opcode == Opcode::FeFetch {
        step.details_mut().progress = see(&observer.peek(observer.slot(opline.op1).plus(1)));
    }
    if let (Some(suspects), Phase::Start) = (suspects, phase) {
        step.details_mut().suspects = suspects.of_step(frame, site, &step, &values);
    }
    step
}

/// Only the tag, which for a reference is its own.
fn as_stored(stored: &Value) -> Seen {
    Seen { tag: stored.tag(), tags: TagSet::of(stored.tag()), ..Seen::NOTHING }
}

impl Observer {
    fn peek(&self, slot: Slot) -> Content {
        // SAFETY: by the type's invariant it holds a value, and nothing runs before the observation ends.
        unsafe { self.frame.peek(slot) }
    }

    fn slot(&self, operand: Operand) -> Slot {
        self.site.function.slot(operand).unwrap_or_default()
    }

    fn stored(&self, operand: Operand) -> Content {
        match (operand, self.site.function.slot(operand)) {
            (Operand::Const(index), _) => unowned(self.site.function.constant(index)),
            (_, Some(slot)) => self.peek(slot),
            _ => NO_CONTENT,
        }
    }

    fn value(&self, operand: Operand) -> Content {
        content(&self.stored(operand))
    }

    fn operands(&self, phase: Phase) -> [Seen; 3] {
        let opline = self.site.opline();
        let (operands, usages) = ([opline.op1, opline.op2, opline.result], opline.opcode.usage());
        std::array::from_fn(|index| {
            // The first phase has consumed the temporaries that the opline reads.
            let is_held = usages[index] != Usage::Write && (phase == Phase::Start || usages[index] == Usage::Update);
            match operands[index] {
                operand @ Operand::Cv(_) => see(&self.stored(operand)),
                operand @ (Operand::Tmp(_) | Operand::Const(_) | Operand::This) if is_held => {
                    see(&self.stored(operand))
                }
                _ => Seen::NOTHING,
            }
        })
    }

    fn callee(&self) -> Option<Pinned> {
        let opline = self.site.opline();
        let window = match (opline.opcode, opline.op2) {
            (Opcode::InitDynamicCall, _) => {
                return self
                    .value(opline.op1)
                    .as_object()
                    .and_then(Closure::of)
                    // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
                    .map(|closure| unsafe { Pinned::new(closure.function()) });
            }
            (opcode, Operand::Unused) if opcode.sends_one() => {
                self.slot(opline.result).minus(FRAME_HEADER_SLOTS + opline.extended)
            }
            (opcode, _) if opcode.sends() => self.slot(opline.result).minus(COLLECTOR_OFFSET),
            (Opcode::DoFcall, _) => self.slot(opline.result),
            _ => return None,
        };
        // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
        Some(unsafe { Pinned::new(self.frame.window(window).function()) })
    }

    fn arguments(&self, callee: Option<Pinned>) -> Vec<Seen> {
        let (frame, opline) = (self.frame, self.site.opline());
        let slots = |object: &Object, first: u32, end: u32| {
            (first..end)
                .map(|slot| {
                    let stored = unowned(&object.get_raw(slot));
                    see(&stored)
                })
                .collect()
        };
        let of_generator = |object: &Object| slots(object, 0, Generator::of(object).map_or(0, |_| object.slot_count()));
        match (opline.opcode, opline.op1) {
            (Opcode::DoFcall, Operand::Number(count))
                if callee.is_some_and(|callee| callee.function().as_builtin().is_some()) =>
            {
                // SAFETY: the opline's window is open, with the arguments that have been sent.
                unsafe { frame.window(self.slot(opline.result)).arguments(count) }.iter().map(see).collect()
            }
            (Opcode::EnterClosure, _) => {
                let end = Closure::FIRST_CAPTURE_SLOT + self.site.function.code.captures.len() as u32;
                // SAFETY: only whether there is one is used.
                unsafe { frame.peek(Slot::CONTEXT) }
                    .as_object()
                    .map_or_else(Vec::default, |closure| slots(closure, Closure::CONTEXT_SLOT, end))
            }
            (Opcode::Yield, _) => slots(frame.generator().object(), 0, Generator::SAVED),
            (Opcode::FeFetch, subject) => self.stored(subject).as_object().map_or_else(Vec::default, of_generator),
            _ => Vec::default(),
        }
    }

    fn spread(&self) -> Option<Array> {
        let (opline, array) = (self.site.opline(), |operand| self.value(operand).as_array().cloned());
        let list = match opline.opcode {
            Opcode::SendUnpack if array(opline.result)?.is_empty() => array(opline.op1)?,
            Opcode::DoFcall => array(opline.op2).filter(|list| list.len() <= LONGEST_SPREAD)?,
            _ => return None,
        };
        list.is_plain_list().then_some(list)
    }

    fn is_found_by_name(&self, levels: &[Level]) -> bool {
        let (opline, function) = (self.site.opline(), self.frame.function());
        let is_method = opline.opcode == Opcode::InitMethodCall && !matches!(opline.op2, Operand::Const(_));
        let is_read =
            matches!(opline.opcode, Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp | Opcode::EmptyProp);
        if !(is_method || is_read && levels.first().is_some_and(|level| level.property.is_none())) {
            return false;
        }
        let (object, name) = (self.value(opline.op1), self.value(opline.op2));
        match object.as_object().zip(name.as_str()) {
            Some((object, name)) if is_method => helpers::callable_method(object.class(), name, function).is_some(),
            // SAFETY: only whether there is one is used.
            Some((object, name)) => unsafe { object.peek_property(name, function.scope) }.is_some(),
            None => false,
        }
    }

    /// Follows the opline's path. Also gives the root's value, and that of each element on the way.
    fn walk(&self) -> (Box<[Level]>, SmallVec<[Content; 4]>) {
        let (opline, mut values) = (self.site.opline(), SmallVec::new());
        if opline.opcode == Opcode::FeFetch {
            return (self.next_in_iteration().into_iter().collect(), values);
        }
        if opline.opcode.usage()[0] == Usage::None {
            return Default::default();
        }
        let (root, keys) = flow::path(&self.site.function.code, self.site.at);
        values.push(self.value(root));
        let mut levels: Vec<Level> = Vec::new();
        for (kind, key) in keys {
            let container = levels.last().map_or_else(|| see(&self.stored(root)), |outer| outer.element);
            let (level, element) = match kind {
                Opcode::StepDim => self.element(container, &values[levels.len()], key),
                _ => self.member(container, &values[levels.len()], key, root == Operand::This && levels.is_empty()),
            };
            levels.reserve_exact(1);
            levels.push(level);
            values.push(content(&element));
        }
        (levels.into(), values)
    }

    fn element(&self, container: Seen, value: &Value, key: Operand) -> (Level, Content) {
        let (position, is_direct) = locate(value, &self.value(key));
        let stored =
            value.as_array().zip(position).map_or(NO_CONTENT, |(array, position)| unowned(&array.peek(position)));
        let mut element = if stored.is_undef() { Seen::NOTHING } else { see(&stored) };
        // Separating an array gives each of its elements a second owner.
        element.shared |= container.shared && !element.is_reference;
        (
            Level { is_direct, ..Level::new(container, see(&self.stored(key)), position.map(|at| at as u32), element) },
            stored,
        )
    }

    fn member(&self, container: Seen, value: &Value, key: Operand, is_this: bool) -> (Level, Content) {
        let (function, name) = (self.frame.function(), self.value(key));
        let name = name.as_str().filter(|_| matches!(key, Operand::Const(_)));
        let skips_hooks = |(property, _): &(&Property, _)| {
            let only_reads = self.site.opline().opcode == Opcode::FetchPropR && property.get.is_none();
            !property.has_hooks() || only_reads || is_this && function.is_hook_of(&property.name)
        };
        let (property, stored) =
            name.and_then(|name| declared(container, value, name, function.scope)).filter(skips_hooks).unzip();
        let (position, stored) = (property.and_then(Property::slot), stored.unwrap_or(NO_CONTENT));
        let in_scope = function
            .scope
            .zip(name)
            .filter(|_| is_this)
            .map(|(scope, name)| look_up_property(scope, name, Some(scope)));
        let is_of_scope = matches!(in_scope, Some(Lookup::Declared(own)) if !own.has_hooks() && position.is_some() && own.slot() == position);
        let level = Level::new(container, see(&self.stored(key)), position.or(property.map(|_| 0)), see(&stored));
        (Level { is_member: true, property, is_of_scope, ..level }, stored)
    }

    /// The element that a `foreach` is about to visit.
    fn next_in_iteration(&self) -> Option<Level> {
        let iteration = self.slot(self.site.opline().op1);
        let (subject, from) = (self.peek(iteration), self.peek(iteration.plus(1)).payload() as usize);
        let array = subject.as_array()?;
        let position = array.next_position(from)?;
        let (key, element) = (see(&array.key_at(position).into()), see(&array.peek(position)));
        Some(Level { is_direct: position == from, ..Level::new(see(&subject), key, Some(0), element) })
    }

    /// The type of what the opline will compute, if it can do so without a warning. `place` is the end of its path.
    fn foresee(&self, vm: &Vm, place: &Value) -> Option<Tag> {
        let opline = self.site.opline();
        let subject = if opline.opcode.usage()[0] == Usage::Place { unowned(place) } else { self.value(opline.op1) };
        let result = vm.speculate(|| helpers::compute(vm, opline, &subject, &self.value(opline.op2)));
        result.map(|result| result.tag())
    }
}

/// The declared property that `name` means in an object or a class, and what it holds.
fn declared(seen: Seen, container: &Value, name: &Str, scope: Scope) -> Option<(&'static Property, Content)> {
    let Lookup::Declared(property) = look_up_property(seen.class?, name, scope) else { return None };
    match (property.storage, container.as_object()) {
        _ if seen.class?.computed_property(name).is_some() => None,
        (PropertyStorage::Slot(slot), Some(object)) => Some((property, unowned(&object.get_raw(slot)))),
        (PropertyStorage::Static(variable), None) => Some((property, unowned(&variable.raw()))),
        _ => None,
    }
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
