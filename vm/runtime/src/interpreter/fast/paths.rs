//! The steps of a path as ops have them, and the commonest writes: those that search for nothing, and so call nothing.

use minivm_lang::opline::BinaryOp;

use super::super::Op;
use super::arithmetic::keeping_type;
use super::*;
use crate::{Array, Str};

/// What a write leaves in its result.
pub(super) const DISCARDS: u8 = 0;
pub(super) const KEEPS_OLD: u8 = 1;
pub(super) const KEEPS_NEW: u8 = 2;

#[derive(Clone, Copy)]
pub(super) enum StepKind {
    VariableKey,
    TemporaryKey,
    ConstantKey,
    Append,
    Property,
    StaticProperty,
    /// With a constant name.
    Global,
    /// Any other variable by its name.
    Named,
}

impl StepKind {
    const LAST: i32 = 8 << Op::STEP_SHIFT;

    pub fn store(self, op: &Op, is_last: bool) {
        op.extended.set((self as i32) << Op::STEP_SHIFT | if is_last { Self::LAST } else { 0 });
    }

    #[inline(always)]
    fn number(step: Ip) -> i32 {
        step.extended.get() >> Op::STEP_SHIFT & 7
    }

    #[inline(always)]
    pub(super) fn is(self, step: Ip) -> bool {
        Self::number(step) == self as i32
    }
}

#[inline(always)]
pub(super) fn is_last(step: Ip) -> bool {
    step.extended.get() & StepKind::LAST != 0
}

#[inline(always)]
pub(super) fn is_member(step: Ip) -> bool {
    StepKind::number(step) >= StepKind::Property as i32
}

/// The key of a step that is not a member; undefined for an append.
#[inline(always)]
pub(super) unsafe fn step_key(frame: Frame, step: Ip) -> ManuallyDrop<Value> {
    if StepKind::number(step) <= StepKind::TemporaryKey as i32 {
        peek_through::<CV>(frame, step, step.op1)
    } else {
        step.cached::<Value>().map_or(ManuallyDrop::new(Value::UNDEF), |value| value.unowned())
    }
}

/// A step with a key keeps where it last found that in the upper half of its `extended`.
#[inline(always)]
pub(super) fn remember_position(step: Ip, position: usize) {
    step.extended.set(step.extended.get() & 0xffff | (position as i32) << 16);
}

/// The position of the element that the step names, where that takes no search and the key needs no release. In a list there may be no element there.
#[inline(always)]
unsafe fn plain_position(frame: Frame, step: Ip, array: &Array) -> Option<usize> {
    let key = step_key(frame, step);
    if array.layout().is_list() {
        return key.as_int().map(|index| index as usize);
    }
    let position = (step.extended.get() as u32 >> 16) as usize;
    (!StepKind::TemporaryKey.is(step) && array.has_key_at(position, key.as_str()?)).then_some(position)
}

/// Calls `work` on the array and the position that the path ends in, and returns the op after the path. Goes only where
/// nothing has to be searched for or separated, and so calls nothing.
#[inline(always)]
unsafe fn walk_plainly<T>(frame: Frame, ip: Ip, work: impl FnOnce(&mut Array, usize) -> Option<T>) -> Option<(T, Ip)> {
    frame.update(ip.op1, |mut container| {
        let mut step = ip.next();
        loop {
            if container.tag() == Tag::Ref {
                container = container.target_mut();
            }
            container = if StepKind::Property.is(step) {
                step.cell_in::<false>(container.as_object()?).filter(|_| !step.is_readonly() && !is_last(step))?
            } else {
                let array = container.as_array_mut()?;
                let position = plain_position(frame, step, array)?;
                if is_last(step) {
                    return Some((work(array, position)?, step.next()));
                }
                array.cell_in_place(position)?
            };
            step = step.next();
        }
    })
}

/// An assignment to an element that exists.
pub(super) unsafe fn assign_plainly<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some(value) = acquire::<B>(frame, ip, ip.op2).map(ManuallyDrop::new) else { return run_general(vm, frame, ip) };
    let replace = |array: &mut Array, position| {
        array.replace_in_place(position, ManuallyDrop::into_inner(value.unowned())).map_err(mem::forget).ok()
    };
    match walk_plainly(frame, ip, replace) {
        Some((old, next)) => release_and_go_on(vm, frame, ip, next, old),
        None => {
            give_back::<B>(ManuallyDrop::into_inner(value));
            walk::walk(vm, frame, ip)
        }
    }
}

/// A compound assignment, `++` or `--` on an element that keeps its type.
pub(super) unsafe fn modify_plainly<const OPERATOR: u32, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let change =
        |old: &Value| keeping_type(const { BinaryOp::from_extended(OPERATOR) }, old, &peek::<B>(frame, ip, ip.op2));
    match walk_plainly(frame, ip, |array, position| array.change_number(position, change)) {
        Some(((), next)) => next.dispatch(vm, frame),
        None => walk::walk(vm, frame, ip),
    }
}

/// `SendVar` of a CV's element, by value.
#[inline(always)]
pub(super) unsafe fn read_element(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, step) = (peek_through::<CV>(frame, ip, ip.op1), ip.next());
    let element = match container.as_array() {
        Some(array) => {
            plain_position(frame, step, array).and_then(|position| defined_copy(array.peek(position).unowned()))
        }
        None => (container.as_str().zip(step_key(frame, step).as_int()))
            .and_then(|(string, offset)| Some(Str::byte(*string.get(offset as usize)?).into())),
    };
    let Some(element) = element else { return walk::walk(vm, frame, ip) };
    frame.init(ip.result, element);
    step.next().dispatch(vm, frame)
}

/// Whether `value` is known to fit the property that the step describes.
#[inline(always)]
pub(super) unsafe fn member_accepts(container: &Value, step: Ip, value: &Value) -> bool {
    let property = || container.as_object().map_or_else(|| step.property(), |object| step.property_in(object.class()));
    step.accepts(value.tag()) || (value.tag() == Tag::Object && property().is_some_and(|own| own.surely_accepts(value)))
}

/// Whether that property, which holds `old`, may simply be overwritten.
#[inline(always)]
pub(super) fn is_writable(step: Ip, old: &Value) -> bool {
    if old.is_undef() { old.is_uninitialized() } else { !step.is_readonly() && old.tag() != Tag::Ref }
}

/// `$list[$index] = $value` or, with `KEY` unused, `$list[] = $value`. `KEY` is `CV` also for a temporary.
pub(super) unsafe fn assign_in_list<const IN_PROPERTY: bool, const KEY: u8, const B: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let step = ip.plus(1 + usize::from(IN_PROPERTY));
    // Counted first, so that an array which is assigned into itself is seen to be shared.
    let Some(value) = acquire::<B>(frame, ip, ip.op2) else { return run_general(vm, frame, ip) };
    let index = if KEY == UNUSED { Some(0) } else { peek::<KEY>(frame, step, step.op1).as_int() };
    // Nothing here replaces the array, so a copy of its pointer will do.
    let mut container = peek_through::<CV>(frame, ip, ip.op1);
    if IN_PROPERTY {
        let cell = container.as_object().and_then(|object| ip.next().cell_in::<false>(object));
        container = cell.filter(|_| !ip.next().is_readonly()).map_or(Value::UNDEF.unowned(), |cell| cell.unowned());
        if container.tag() == Tag::Ref {
            cold_path();
            container = container.target_mut().unowned();
        }
    }
    let stored = match (container.as_array_mut(), index) {
        (Some(list), Some(index))
            if KEY != UNUSED && (index as usize) < list.end_position() && list.layout().is_list() =>
        {
            list.replace_in_place(index as usize, value)
        }
        (Some(list), Some(index))
            if KEY == UNUSED || index as usize == list.end_position() && list.layout().is_list() =>
        {
            list.push_in_place(value).map(|()| Value::NULL)
        }
        _ => Err(value),
    };
    match stored {
        Ok(old) => release_and_go_on(vm, frame, ip, step.next(), old),
        Err(value) => {
            give_back::<B>(value);
            walk::walk(vm, frame, ip)
        }
    }
}
