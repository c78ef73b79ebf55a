//! Looking at what an opline is about to use, without changing anything.

use std::mem::ManuallyDrop;

use minivm_lang::flow;
use minivm_lang::opline::{COLLECTOR_OFFSET, FETCH_GLOBAL, FRAME_HEADER_SLOTS, Opcode, Operand, Usage};
use minivm_runtime::builtin::{Elements, Pacing};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::interpreter::{self, Phase};
use minivm_runtime::object::{Closure, Generator, Lookup, Scope, look_up_property};
use minivm_runtime::value::array::{Layout, UNSEEDED_KEYS};
use minivm_runtime::{
    Array, Class, Frame, FrameHeader, Key, KeyRef, Object, Property, Slot, Str, Tag, Value, View, Vm, ops,
};
use smallvec::SmallVec;

use super::{Holding, Level, LoopUse, Outcome, Seen, Spelling, Step, Suspects};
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
    let length = string.map(|string| string.len()).or(array.map(Array::end_position));
    let number = length.map_or(content.payload() as i64, |length| length as i64);
    Seen {
        is_reference: stored.tag() == Tag::Ref,
        is_typed: stored.as_reference().is_some_and(|reference| reference.is_typed()),
        tag: content.tag(),
        tags: TagSet::of(content.tag()),
        number: number.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        has_been_large: content.as_int().is_some_and(|number| number as u64 >= UNSEEDED_KEYS),
        is_digits: string.is_some_and(|string| ops::parse_digits(string).is_some()),
        layout: array.map_or(Layout::Empty, Array::layout),
        shape: array.and_then(Array::shape).map_or(0, |shape| shape.id() as u16),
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
    let callee = observer.callee();
    let spread = callee.and_then(|callee| observer.spread(callee));
    let ends_plainly = opline.opcode == Opcode::Return;
    let rare_endings = FrameHeader::CLOSING | if ends_plainly { 0 } else { FrameHeader::RARE_ENDING };
    let mut step = Step {
        phase,
        op1,
        op2,
        produced: values.last().filter(|_| helpers::can_evaluate(opline)).and_then(|place| observer.foresee(vm, place)),
        is_found_by_name: phase == Phase::Start && observer.is_found_by_name(vm, &levels),
        levels,
        context: frame.function().has_context.then(|| observer.peek(Slot::CONTEXT).tag()),
        callee,
        spreads: spread.is_some(),
        needed_frame: false,
        had_extras: ends_plainly && frame.has_flag(FrameHeader::RARE_ENDING),
        unusual: opline.opcode.leaves_frame() && frame.has_flag(rare_endings)
            || phase == Phase::Start && observer.frees_root_on_the_way(),
        outcome: Outcome::Returned,
        details: None,
    };
    let arguments = match (uses, &spread) {
        (Some(uses), _) => uses.0.iter().map(|&(slot, _)| as_stored(&observer.peek(Slot::RESULT.plus(slot)))).collect(),
        (_, Some(list)) if opline.opcode == Opcode::DoFcall => list.positions().map(|at| see(&list.peek(at))).collect(),
        _ => observer.arguments(callee),
    };
    if !arguments.is_empty() || destination != Seen::NOTHING {
        let details = step.details_mut();
        (details.arguments, details.destination) = (arguments, destination);
    }
    if !matches!(phase, Phase::Start | Phase::Resumed) {
        step.details_mut().returned = see(&observer.peek(Slot::RESULT.plus(site.function.frame_slots)));
    }
    if let Some(variable) = site.known_global(vm) {
        step.details_mut().returned = see(&unowned(&variable.raw()));
    }
    let first_of_two = match opline.opcode {
        Opcode::FeFetch => Some(opline.op1),
        Opcode::AssignJoined => Some(opline.op2),
        _ => None,
    };
    if let Some(first) = first_of_two {
        step.details_mut().progress = see(&observer.peek(observer.slot(first).plus(1)));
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
    fn frees_root_on_the_way(&self) -> bool {
        flow::passed_temporary(&self.site.function.code, self.site.at)
            .is_some_and(|root| self.peek(self.slot(root)).owners() == 1)
    }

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
            (Opcode::InitDynamicCall | Opcode::InitUserCall, _) => {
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

    fn spread(&self, callee: Pinned) -> Option<Array> {
        let (opline, array) = (self.site.opline(), |operand| self.value(operand).as_array().cloned());
        let (list, in_window) = match (opline.opcode, opline.op1) {
            (Opcode::SendUnpack | Opcode::SendArray, _) if array(opline.result)?.is_empty() => {
                (array(opline.op1)?, opline.extended)
            }
            (Opcode::DoFcall, Operand::Number(count)) => {
                (array(opline.op2).filter(|list| list.len() <= LONGEST_SPREAD)?, count)
            }
            _ => return None,
        };
        let is_whole = list.len() == list.end_position() && (list.len() <= LONGEST_SPREAD || list.shape().is_none());
        (is_whole && callee.function().takes_as_they_are(&list, in_window as usize)).then_some(list)
    }

    fn is_found_by_name(&self, vm: &Vm, levels: &[Level]) -> bool {
        let (opline, scope) = (self.site.opline(), self.frame.function().scope);
        let (subject, name) = (|| self.value(opline.op1), || self.value(opline.op2));
        let by_name = |find: &dyn Fn(&Object, &Str) -> bool| {
            subject().as_object().zip(name().as_str()).is_some_and(|(object, name)| find(object, name))
        };
        // SAFETY: of each result, only whether there is one is used.
        unsafe {
            match opline.opcode {
                Opcode::InitMethodCall if !matches!(opline.op2, Operand::Const(_)) => {
                    by_name(&|object, name| object.class().callable_method(name, scope).is_some())
                }
                Opcode::FetchPropR | Opcode::FetchPropIs | Opcode::IssetProp
                    if levels[0].property.is_none() && !levels[0].exists()
                        || levels[0].property.is_some() && levels[0].element.tag == Tag::Undef =>
                {
                    by_name(&|object, name| {
                        object
                            .peek_property(name, scope)
                            .is_some_and(|value| !value.is_undef() || opline.opcode != Opcode::FetchPropR)
                    })
                }
                Opcode::InitStaticCall if matches!(opline.op2, Operand::Cv(_) | Operand::Tmp(_)) => {
                    let find = |(class, name): (&'static Class, &Str)| class.callable_static_method(name, scope);
                    subject().as_class().zip(name().as_str()).and_then(find).is_some()
                }
                Opcode::Assign
                    if let ([level], [step]) = (levels, flow::steps(&self.site.function.code, self.site.at))
                        && step.opcode == Opcode::StepProp
                        && level.property.is_none()
                        && level.holding.is_none() =>
                {
                    let (key, value) = (self.value(step.op1), name());
                    let takes = |(object, key): (&Object, &Str)| object.takes_plainly(vm, key, scope, &value);
                    !value.is_undef() && subject().as_object().zip(key.as_str()).is_some_and(takes)
                }
                Opcode::InitDynamicCall | Opcode::InitUserCall => vm.plain_target(&subject(), || scope).is_some(),
                Opcode::FetchNamed => subject().as_str().is_some_and(|name| {
                    interpreter::peek_named(vm, self.frame, name, opline.extended & FETCH_GLOBAL != 0).is_some()
                }),
                Opcode::FeFetch => self.stored(opline.op1).as_object().is_some_and(|object| {
                    let (class, progress) = (object.class(), self.peek(self.slot(opline.op1).plus(1)).as_int());
                    let has_element =
                        |progress| Generator::of(object).is_some_and(|own| own.has_delegated_element(progress == 0));
                    class.lists_plainly()
                        || progress.is_some_and(|progress| class.step.is_some() || has_element(progress))
                }),
                _ => false,
            }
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
        let mut keys = keys.peekable();
        while let Some((kind, key)) = keys.next() {
            let container = levels.last().map_or_else(|| see(&self.stored(root)), |outer| outer.element);
            let (value, is_last) = (&values[levels.len()], keys.peek().is_none());
            let (level, element) = match kind {
                _ if let Some(found) = self.held_element(container, value, (kind, key), is_last) => found,
                Opcode::StepDim => self.element(container, value, key),
                _ => self.member(container, value, key, root == Operand::This && levels.is_empty()),
            };
            levels.reserve_exact(1);
            levels.push(level);
            values.push(content(&element));
        }
        (levels.into(), values)
    }

    fn element(&self, container: Seen, value: &Value, key: Operand) -> (Level, Content) {
        let spelled = match self.value(key).view() {
            _ if value.as_array().is_none() => None,
            View::String(digits) if let KeyRef::Int(number) = digits.into() => Some((Spelling::Digits, number)),
            View::Bool(truth) => Some((Spelling::Bool, truth.into())),
            _ => None,
        };
        self.spelled_element(container, value, key, spelled)
    }

    /// `spelled` is the integer that the key stands for, if it is not one.
    fn spelled_element(
        &self,
        container: Seen,
        value: &Value,
        key: Operand,
        spelled: Option<(Spelling, i64)>,
    ) -> (Level, Content) {
        let (mut wanted, mut key) = (self.value(key), see(&self.stored(key)));
        if let Some((_, number)) = spelled {
            wanted = ManuallyDrop::new(number.into());
            key = Seen { is_reference: key.is_reference, is_typed: key.is_typed, ..see(&wanted) };
        }
        let (position, is_direct) = locate(value, &wanted);
        let stored =
            value.as_array().zip(position).map_or(NO_CONTENT, |(array, position)| unowned(&array.peek(position)));
        let mut element = if stored.is_undef() { Seen::NOTHING } else { see(&stored) };
        // Separating an array gives each of its elements a second owner.
        element.shared |= container.shared && !element.is_reference;
        let level = Level::new(container, key, position.map(|at| at as u32), element);
        (Level { is_direct, spelling: spelled.map(|(spelling, _)| spelling), ..level }, stored)
    }

    /// If the access to an object comes down to one to an array that it has.
    fn held_element(
        &self,
        container: Seen,
        value: &Value,
        (kind, key): (Opcode, Operand),
        is_last: bool,
    ) -> Option<(Level, Content)> {
        let (object, opcode) = (value.as_object()?, self.site.opline().opcode);
        let (class, name) = (object.class(), self.value(key));
        let (holding, array) = match (kind, key) {
            (Opcode::StepDim, _) => {
                let by_id = class.has_values_by_id.then_some(Holding::ValuesById);
                // SAFETY: the object keeps its native state.
                (class.elements.map(Holding::Elements).or(by_id)?, unowned(unsafe { object.elements_cell()?.as_ref() }))
            }
            (Opcode::StepProp, Operand::Const(_))
                if matches!(class.plain_lookup(name.as_str()?, self.frame.function().scope)?, Lookup::Dynamic) =>
            {
                // SAFETY: no PHP code runs before the observation ends.
                (Holding::DynamicProperties, unowned(&*unsafe { object.peek_dynamic() }?))
            }
            _ => return None,
        };
        let Seen { layout, shape, number, shared, .. } = see(&array);
        let container = Seen { layout, shape, number, shared, ..container };
        let (level, stored) = match holding {
            Holding::ValuesById => {
                self.spelled_element(container, &array, key, Some((Spelling::Object, name.as_object()?.id().into())))
            }
            Holding::Elements(Elements::Open) if name.as_str().is_some() => self.element(container, &array, key),
            _ => self.spelled_element(container, &array, key, None),
        };
        let (level, assigns) = (Level { holding: Some(holding), ..level }, is_last && opcode == Opcode::Assign);
        let is_plain = match holding {
            _ if layout == Layout::Empty || is_last && matches!(opcode, Opcode::Unset | Opcode::AssignRef) => false,
            Holding::DynamicProperties => level.exists() || assigns && class.adds_plainly(),
            _ if level.element.is_reference => false,
            Holding::ValuesById => level.exists() && !opcode.has_path(),
            Holding::Elements(Elements::Fixed) if opcode.has_path() => {
                level.exists()
                    && (assigns || if is_last { opcode == Opcode::AssignOp } else { level.element.tag == Tag::Object })
            }
            Holding::Elements(_) => level.is_locatable() || assigns && key == Operand::Unused,
        };
        is_plain.then_some((level, stored))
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
        if let Some(iterator) = subject.as_object() {
            return near_cursor(iterator);
        }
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

/// An element of the array that a builtin iterator is going through, if its steps are plain. It is the next one only
/// as a rule, since the first and the last step are to be the same case as the others.
fn near_cursor(iterator: &Object) -> Option<Level> {
    let pacing = iterator.class().step.and(iterator.class().handlers().pacing)?;
    let cursor = iterator.peek_native()?.cursor()?;
    let subject = unowned(&cursor.subject.cell().borrow());
    let (holding, array) = match subject.as_object().map(|owner| (owner, owner.class().handlers().elements)) {
        None => (None, unowned(&subject)),
        Some((owner, elements)) => {
            let wanted = if pacing == Pacing::ByIndex { Elements::Fixed } else { Elements::Open };
            // SAFETY: the object keeps its native state.
            let array = unowned(unsafe { owner.elements_cell()?.as_ref() });
            (Some(Holding::Elements(elements.filter(|&own| own == wanted)?)), array)
        }
    };
    let elements = array.as_array()?;
    let here = if pacing == Pacing::ByPointer { elements.cursor() } else { Some(cursor.position.get() as usize) };
    let from = here.map_or(usize::MAX, |here| here + 1).min(elements.end_position().checked_sub(1)?);
    let position = elements.next_position(from)?;
    let container = Seen { layout: elements.layout(), ..see(&subject) };
    let (key, element) = (see(&elements.key_at(position).into()), see(&elements.peek(position)));
    Some(Level { holding, is_direct: position == from, ..Level::new(container, key, Some(0), element) })
}

/// The declared property that `name` means in an object or a class, and what it holds.
fn declared(seen: Seen, container: &Value, name: &Str, scope: Scope) -> Option<(&'static Property, Content)> {
    let Lookup::Declared(property) = look_up_property(seen.class?, name, scope) else { return None };
    match (property.storage, container.as_object()) {
        _ if seen.class?.intercepts_property(name) => None,
        (PropertyStorage::Slot(slot), Some(object)) => Some((property, unowned(&object.get_raw(slot)))),
        (PropertyStorage::Static(variable), None) => Some((property, unowned(&variable.raw()))),
        _ => None,
    }
}

/// The position for `key`, which may be a hole, and whether that has the very string.
fn locate(container: &Value, key: &Value) -> (Option<usize>, bool) {
    let within = |first: i64, end: usize| {
        key.as_int().map(|index| index.wrapping_sub(first) as usize).filter(|&index| index < end)
    };
    let Some(array) = container.as_array() else {
        let (length, is_from_end) = (container.as_str().map_or(0, |string| string.len()), key.as_int() < Some(0));
        return (within(if is_from_end { -(length as i64) } else { 0 }, length), false);
    };
    let position = match (array.layout(), array.shape()) {
        (_, Some(shape)) => {
            key.as_str().and_then(|name| shape.position_of(name)).filter(|&at| at < array.end_position())
        }
        (Layout::Hash, _) => KeyRef::exact(key).and_then(|wanted| array.position_of(wanted)),
        (Layout::Shifted, _) => {
            within(array.next_key().unwrap_or(0) - array.end_position() as i64, array.end_position())
        }
        _ => within(0, array.end_position()),
    };
    let is_same = |at| matches!((array.key_at(at), key.as_str()), (Key::Str(own), Some(key)) if own.is_same(key));
    (position, position.is_some_and(is_same))
}
