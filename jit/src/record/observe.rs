//! Looking at what an opline is about to use, without changing anything.

use std::mem::ManuallyDrop;

use minivm_lang::flow;
use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, Opcode, Operand, Opline, Usage};
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::interpreter::Phase;
use minivm_runtime::object::{Closure, Generator, Lookup, Scope, look_up_property};
use minivm_runtime::value::array::Layout;
use minivm_runtime::{
    Array, Frame, FrameHeader, Key, KeyRef, Object, Property, Slot, Str, Tag, UserFunction, Value, Vm, ops,
};

use super::{Level, Outcome, Seen, Step};
use crate::helpers;
use crate::site::{Pinned, Site};

/// Describes a value, and returns its content.
fn see(stored: &Value) -> (Seen, Value) {
    let content = stored.dereferenced();
    let array = content.as_array();
    let seen = Seen {
        is_reference: stored.tag() == Tag::Ref,
        tag: content.tag(),
        number: content.as_str().map_or(content.payload() as i64, |string| string.len() as i64),
        layout: array.map_or(Layout::Empty, |array| array.layout()),
        // Two of the owners are `stored` and `content`.
        shared: array.is_some_and(|array| array.owners() > 2),
        is_digits: content.as_str().is_some_and(|string| ops::parse_digits(string).is_some()),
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
pub(super) fn observe(frame: Frame, site: Site, phase: Phase) -> Step {
    let (function, opline) = (site.function.user(), site.opline());
    let [op1_usage, op2_usage, result_usage] = opline.opcode.usage();
    // The first phase has consumed the temporaries that the opline reads.
    let is_held = |usage| usage != Usage::Write && (phase == Phase::Start || usage == Usage::Update);
    let holds_value = |operand, usage| matches!(operand, Operand::Cv(_)) || is_held(usage);
    let look = |operand, usage| {
        if holds_value(operand, usage) { see_operand(frame, function, operand).0 } else { Seen::NOTHING }
    };
    let slot = |operand| function.slot(operand).unwrap_or_default();
    let window = match (opline.opcode, opline.op2) {
        (opcode, Operand::Unused) if opcode.sends_one() => {
            Some(slot(opline.result).minus(FRAME_HEADER_SLOTS + opline.extended))
        }
        (opcode, _) if opcode.sends() => Some(slot(opline.result).minus(COLLECTOR_OFFSET)),
        (Opcode::DoFcall, _) => Some(slot(opline.result)),
        _ => None,
    };
    let arguments = match (opline.opcode, opline.op1) {
        (Opcode::DoFcall, Operand::Number(count)) => frame.window(slot(opline.result)).arguments(count),
        _ => &[],
    };
    Step {
        site,
        phase,
        op1: look(opline.op1, op1_usage),
        op2: look(opline.op2, op2_usage),
        destination: look(opline.result, result_usage),
        produced: None,
        levels: if phase == Phase::Start { levels(frame, site, opline) } else { Vec::new() },
        context: frame.function().has_context.then(|| frame.peek(Slot::CONTEXT).tag()),
        callee: window.map(|window| Pinned::new(frame.window(window).function())),
        arguments: match opline.opcode {
            Opcode::EnterClosure => captures(frame),
            Opcode::Yield => generator_slots(frame.generator().object()),
            Opcode::FeFetch => frame.peek(slot(opline.op1)).as_object().map_or_else(Vec::new, generator_slots),
            _ => arguments.iter().map(|argument| see(argument).0).collect(),
        },
        spread: spread(frame, opline),
        returned: match phase {
            Phase::Start | Phase::Resumed => Seen::NOTHING,
            _ => see(&frame.peek(Slot::RESULT.plus(function.frame_slots))).0,
        },
        progress: if opline.opcode == Opcode::FeFetch {
            see(&frame.peek(slot(opline.op1).plus(1))).0
        } else {
            Seen::NOTHING
        },
        entered: None,
        names_method: opline.opcode == Opcode::InitMethodCall && names_method(frame, opline),
        needed_frame: false,
        unusual: matches!(opline.opcode, Opcode::Return | Opcode::Yield | Opcode::GeneratorReturn)
            && frame.has_flag(FrameHeader::HAS_EXTRAS | FrameHeader::CLOSING),
        outcome: Outcome::Returned,
        suspects: Vec::new(),
    }
}

fn spread(frame: Frame, opline: &Opline) -> Option<Vec<Tag>> {
    const LONGEST: usize = 8;
    let array = |operand| see_operand(frame, frame.user_function(), operand).1.into_array().ok();
    let list = match opline.opcode {
        Opcode::SendUnpack if array(opline.result)?.is_empty() => array(opline.op1)?,
        Opcode::DoFcall => array(opline.op2).filter(|list| list.len() <= LONGEST)?,
        _ => return None,
    };
    list.is_plain_list().then(|| list.values().take(LONGEST).map(|value| value.tag()).collect())
}

fn names_method(frame: Frame, opline: &Opline) -> bool {
    let [object, name] = [opline.op1, opline.op2].map(|operand| see_operand(frame, frame.user_function(), operand).1);
    let find = |(object, name): (&Object, &Str)| helpers::callable_method(object.class(), name, frame.function());
    object.as_object().zip(name.as_str()).and_then(find).is_some()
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
    let mut is_this = root == Operand::This;
    let descend = |(kind, operand)| {
        let is_this = std::mem::take(&mut is_this);
        let (key, key_value) = look(operand);
        if kind != Opcode::StepDim {
            let name = key_value.as_str().filter(|_| matches!(operand, Operand::Const(_)));
            let skips_hooks = |(property, _): &(&Property, _)| {
                let only_reads = opline.opcode == Opcode::FetchPropR && property.get.is_none();
                !property.has_hooks() || only_reads || is_this && frame.function().is_hook_of(&property.name)
            };
            let found = name.and_then(|name| member(container, &value, name, frame.function().scope));
            let (property, stored) = found.filter(skips_hooks).unzip();
            let (element, content) = stored.map_or((Seen::NOTHING, Value::UNDEF), |stored| see(&stored));
            let position = property.and_then(Property::slot);
            let level = Level { is_member: true, property, ..Level::new(container, key, position, element) };
            (container, value) = (element, content);
            return level;
        }
        let (position, is_direct) = locate(&value, &key_value);
        let array = value.as_array();
        let stored = array.zip(position).map(|(array, position)| array.peek(position));
        let (mut element, content) = stored.map_or((Seen::NOTHING, Value::UNDEF), |stored| see(&stored));
        // Separating an array gives each of its elements a second owner.
        element.shared |= container.shared && !element.is_reference;
        let at_end = |end: usize| operand == Operand::Unused || key_value.as_int() == Some(end as i64);
        let pushes = array.is_some_and(|array| array.can_push() && at_end(array.end_position()));
        let is_dense = |array: &Array| array.next_key().is_ok_and(|end| (1..=2 * array.len() as i64).contains(&end));
        let level = Level {
            is_direct,
            pushes,
            length: array.map_or(0, |array| array.len() as u32),
            could_be_list: container.layout == Layout::Hash && array.is_some_and(is_dense),
            ..Level::new(container, key, position.map(|at| at as u32), element)
        };
        (container, value) = (element, content);
        level
    };
    keys.into_iter().map(descend).collect()
}

/// The declared property that `name` means in an object or a class, and what it holds.
fn member(seen: Seen, container: &Value, name: &Str, scope: Scope) -> Option<(&'static Property, ManuallyDrop<Value>)> {
    let Lookup::Declared(property) = look_up_property(seen.class?, name, scope) else { return None };
    match (property.storage, container.as_object()) {
        _ if seen.class?.computed_property(name).is_some() => None,
        (PropertyStorage::Slot(slot), Some(object)) => Some((property, object.peek(slot))),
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

/// Nothing, unless the object is a generator.
fn generator_slots(object: &Object) -> Vec<Seen> {
    let slots = 0..Generator::of(object).map_or(0, |_| object.slot_count());
    slots.map(|slot| see(&object.peek(slot)).0).collect()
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

/// The element that a `foreach` is about to visit.
fn next_in_iteration(frame: Frame, iteration: Slot) -> Vec<Level> {
    let ((container, subject), from) = (see(&frame.peek(iteration)), frame.peek(iteration.plus(1)).payload() as usize);
    let visit = |array: &Array| {
        let position = array.next_position(from)?;
        let (key, element) = (see(&array.key_at(position).into()).0, see(&array.peek(position)).0);
        Some(Level { is_direct: position == from, ..Level::new(container, key, Some(position as u32), element) })
    };
    subject.as_array().and_then(visit).into_iter().collect()
}

/// The type of what the opline will compute, if it only computes and can do so without a warning.
pub(super) fn foresee(vm: &Vm, frame: Frame, step: &Step) -> Option<Tag> {
    let (function, opline) = (step.site.function.user(), step.site.opline());
    if !helpers::can_evaluate(opline) || step.phase != Phase::Start {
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
