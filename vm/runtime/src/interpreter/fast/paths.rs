//! Writing at the end of a path of keys and properties that all exist, and passing what is there.

use minivm_lang::opline::BinaryOp;

use super::super::Op;
use super::arithmetic::{keeping_type, on_numbers};
use super::*;
use crate::class::PropertyStorage;
use crate::value::array::Layout;
use crate::{Array, KeyRef, Str};

/// What a write leaves in its result.
pub(super) const DISCARDS: u8 = 0;
pub(super) const KEEPS_OLD: u8 = 1;
pub(super) const KEEPS_NEW: u8 = 2;

/// What a write's op has in `extended`.
pub(super) struct Write {
    pub operator: BinaryOp,
    pub consumes_root: bool,
}

impl Write {
    pub fn store(self, op: &Op) {
        op.extended.set(self.operator as i32 | i32::from(self.consumes_root) << 8);
    }

    #[inline(always)]
    fn operator(ip: Ip) -> BinaryOp {
        BinaryOp::from_extended(ip.extended.get() as u32 & 0xff)
    }

    /// Releases the path's root if it is a temporary.
    #[inline(always)]
    unsafe fn finish(frame: Frame, ip: Ip) {
        if ip.extended.get() >> 8 != 0 {
            drop(frame.take(ip.op1));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum StepKind {
    VariableKey,
    TemporaryKey,
    ConstantKey,
    Append,
    Property,
    StaticProperty,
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
    fn is(self, step: Ip) -> bool {
        Self::number(step) == self as i32
    }
}

#[inline(always)]
fn is_last(step: Ip) -> bool {
    step.extended.get() & StepKind::LAST != 0
}

#[inline(always)]
fn is_member(step: Ip) -> bool {
    StepKind::number(step) >= StepKind::Property as i32
}

/// The key of a step that is not a member; undefined for an append.
#[inline(always)]
unsafe fn step_key(frame: Frame, step: Ip) -> ManuallyDrop<Value> {
    if StepKind::number(step) <= StepKind::TemporaryKey as i32 {
        peek_through::<CV>(frame, step, step.op1)
    } else {
        step.cached::<Value>().map_or(ManuallyDrop::new(Value::UNDEF), |value| value.unowned())
    }
}

/// The position of the element that the step names.
#[inline(always)]
unsafe fn position(frame: Frame, step: Ip, array: &Array) -> Option<usize> {
    array.position_of(KeyRef::exact(&step_key(frame, step))?).inspect(|&position| remember_position(step, position))
}

/// A step with a key keeps where it last found that in the upper half of its `extended`.
#[inline(always)]
fn remember_position(step: Ip, position: usize) {
    step.extended.set(step.extended.get() & 0xffff | (position as i32) << 16);
}

/// [`position`], where that takes no search and the key needs no release. In a list there may be no element there.
#[inline(always)]
unsafe fn plain_position(frame: Frame, step: Ip, array: &Array) -> Option<usize> {
    let key = step_key(frame, step);
    if array.layout() != Layout::Hash {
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
            assign::<B, DISCARDS>(vm, frame, ip)
        }
    }
}

/// A compound assignment, `++` or `--` on an element that keeps its type.
pub(super) unsafe fn modify_plainly<const OPERATOR: u32, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let change =
        |old: &Value| keeping_type(const { BinaryOp::from_extended(OPERATOR) }, old, &peek::<B>(frame, ip, ip.op2));
    match walk_plainly(frame, ip, |array, position| array.change_number(position, change)) {
        Some(((), next)) => next.dispatch(vm, frame),
        None => modify::<B, DISCARDS>(vm, frame, ip),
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
    let Some(element) = element else { return read::<CV>(vm, frame, ip) };
    frame.init(ip.result, element);
    step.next().dispatch(vm, frame)
}

/// The property or the static property that the step remembers, if `container` has it. No PHP code may run during the
/// borrow.
#[inline(always)]
unsafe fn member<'a>(container: &Value, step: Ip) -> Option<&'a mut Value> {
    if StepKind::Property.is(step) {
        return step.cell_in::<true>(container.as_object()?);
    }
    match step.property().filter(|property| container.as_class() == Some(property.class))?.storage {
        // SAFETY: a static variable is never freed, and only PHP code could reach it by another way.
        PropertyStorage::Static(variable) => Some(unsafe { &mut *variable.cell() }),
        _ => None,
    }
}

/// Whether `value` is known to fit the [`member`].
#[inline(always)]
pub(super) unsafe fn member_accepts(container: &Value, step: Ip, value: &Value) -> bool {
    let property = || container.as_object().map_or_else(|| step.property(), |object| step.property_in(object.class()));
    step.accepts(value.tag()) || (value.tag() == Tag::Object && property().is_some_and(|own| own.surely_accepts(value)))
}

/// Whether a [`member`] that holds `old` may simply be overwritten.
#[inline(always)]
pub(super) fn is_writable(step: Ip, old: &Value) -> bool {
    if old.is_undef() { old.is_uninitialized() } else { !step.is_readonly() && old.tag() != Tag::Ref }
}

/// Walks the path of `ip`, and calls `work` on the last container and step. If that succeeds, releases the keys and
/// returns the op after the path. Separating arrays is no effect.
#[inline(always)]
unsafe fn walk(frame: Frame, ip: Ip, work: impl FnOnce(&mut Value, Ip) -> Option<()>) -> Option<Ip> {
    let mut has_counted_keys = false;
    let last = frame.update_through(ip.op1, |mut container| {
        let mut step = ip.next();
        loop {
            has_counted_keys |= StepKind::TemporaryKey.is(step) && frame.peek(step.op1).tag().is_counted();
            if is_last(step) {
                return work(container, step).map(|()| step);
            }
            container = if is_member(step) {
                member(container, step).filter(|value| !step.is_readonly() || value.tag() == Tag::Object)?
            } else {
                let array = container.as_array_mut()?;
                array.cell_at(position(frame, step, array)?)
            }
            .target_mut();
            step = step.next();
        }
    })?;
    if has_counted_keys {
        release_keys(frame, ip);
    }
    Some(last.next())
}

#[inline(never)]
unsafe fn release_keys(frame: Frame, mut step: Ip) {
    loop {
        step = step.next();
        if StepKind::TemporaryKey.is(step) {
            drop(frame.take(step.op1));
        }
        if is_last(step) {
            break;
        }
    }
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
            if KEY != UNUSED && (index as usize) < list.end_position() && list.layout() != Layout::Hash =>
        {
            list.replace_in_place(index as usize, value)
        }
        (Some(list), Some(index)) if KEY == UNUSED || index as usize == list.end_position() => {
            list.push_in_place(value).map(|()| Value::NULL)
        }
        _ => Err(value),
    };
    match stored {
        Ok(old) => release_and_go_on(vm, frame, ip, step.next(), old),
        Err(value) => {
            give_back::<B>(value);
            assign::<B, DISCARDS>(vm, frame, ip)
        }
    }
}

#[inline(never)]
pub(super) unsafe fn assign<const B: u8, const KEEPS: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt<const B: u8, const KEEPS: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        // Counted before the walk, so that an array on the path is seen to be shared.
        let value = ManuallyDrop::new(acquire::<B>(frame, ip, ip.op2)?);
        let result = (KEEPS == KEEPS_NEW).then(|| (*value).clone());
        let Some(next) = walk(frame, ip, |container, step| store(frame, container, step, value.unowned())) else {
            // The walk may have separated this very array, and left it no other owner.
            if B != TMP {
                drop(ManuallyDrop::into_inner(value));
            }
            return None;
        };
        Write::finish(frame, ip);
        result.into_iter().for_each(|result| frame.init(ip.result, result));
        Some(next)
    }
    go_on(attempt::<B, KEEPS>(frame, ip), vm, frame, ip)
}

/// Takes over `value` if it succeeds.
#[inline(always)]
unsafe fn store(frame: Frame, container: &mut Value, step: Ip, value: ManuallyDrop<Value>) -> Option<()> {
    if is_member(step) {
        let cell = member(container, step)?;
        return (is_writable(step, cell) && member_accepts(container, step, &value))
            .then(|| drop(cell.exchange(ManuallyDrop::into_inner(value))));
    }
    let key = step_key(frame, step);
    let Some(array) = container.as_array_mut() else {
        let (offset, &[byte]) = (key.as_int()?, value.as_str()?.as_bytes()) else { return None };
        *container.as_str_mut()?.as_bytes_mut().get_mut(offset as usize)? = byte;
        drop(ManuallyDrop::into_inner(value));
        return Some(());
    };
    if StepKind::Append.is(step) {
        return (array.can_push() || array.next_key().is_ok()).then(|| array.push(ManuallyDrop::into_inner(value)));
    }
    store_element(array, step, KeyRef::exact(&key)?, value)
}

#[inline(always)]
fn store_element(array: &mut Array, step: Ip, key: KeyRef, value: ManuallyDrop<Value>) -> Option<()> {
    array.separate();
    match array.position_of(key).inspect(|&position| remember_position(step, position)) {
        Some(position) => match array.peek(position).as_reference() {
            Some(reference) if reference.is_typed() => return None,
            Some(reference) => reference.set(ManuallyDrop::into_inner(value)),
            None => array.replace_at(position, ManuallyDrop::into_inner(value)),
        },
        None => array.add_new(key, ManuallyDrop::into_inner(value)),
    }
    Some(())
}

/// A compound assignment, `++` or `--` on a number.
#[inline(never)]
pub(super) unsafe fn modify<const B: u8, const KEEPS: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt<const B: u8, const KEEPS: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        let mut result = ManuallyDrop::new(Value::NULL);
        let next = walk(frame, ip, |container, step| {
            let (old, position) = match is_member(step) {
                true => (member(container, step).filter(|_| !step.is_readonly())?.unowned(), 0),
                false => container
                    .as_array()
                    .and_then(|array| position(frame, step, array).map(|at| (array.peek(at).unowned(), at)))?,
            };
            let new = on_numbers(Write::operator(ip), &old, &peek_through::<B>(frame, ip, ip.op2))?;
            result = if KEEPS == KEEPS_OLD { old } else { new.unowned() };
            match container.as_array_mut() {
                Some(array) => array.replace_at(position, new),
                None => mem::forget(mem::replace(member(container, step).filter(|_| step.accepts(new.tag()))?, new)),
            }
            Some(())
        })?;
        Write::finish(frame, ip);
        if KEEPS != DISCARDS {
            frame.init(ip.result, ManuallyDrop::into_inner(result));
        }
        Some(next)
    }
    go_on(attempt::<B, KEEPS>(frame, ip), vm, frame, ip)
}

/// `.=` on a string.
pub(super) unsafe fn append<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt<const B: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        let piece = peek_through::<B>(frame, ip, ip.op2);
        let next = walk(frame, ip, |container, step| {
            let target = if is_member(step) {
                member(container, step).filter(|_| !step.is_readonly())?
            } else {
                let array = container.as_array_mut()?;
                array.cell_at(position(frame, step, array)?).target_mut()
            };
            strings::append_piece(target, &piece)
        })?;
        consume::<B>(piece);
        Write::finish(frame, ip);
        Some(next)
    }
    go_on(attempt::<B>(frame, ip), vm, frame, ip)
}

/// `MakeRef` or `SendVar`, by reference.
#[inline(never)]
pub(super) unsafe fn make_reference(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt(frame: Frame, ip: Ip) -> Option<Ip> {
        let mut reference = None;
        let next = walk(frame, ip, |container, step| {
            reference = Some(if is_member(step) {
                // One that is not yet a reference has to give the reference its type.
                member(container, step)?.as_reference().filter(|_| !step.is_readonly())?.clone()
            } else {
                let array = container.as_array_mut()?;
                array.cell_at(position(frame, step, array)?).make_reference()
            });
            Some(())
        })?;
        frame.init(ip.result, reference?.into());
        Some(next)
    }
    go_on(attempt(frame, ip), vm, frame, ip)
}

/// `unset` of an element.
#[inline(never)]
pub(super) unsafe fn unset(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt(frame: Frame, ip: Ip) -> Option<Ip> {
        let mut removed = None;
        walk(frame, ip, |container, step| {
            removed = container.as_array_mut()?.remove(KeyRef::exact(&step_key(frame, step))?);
            Some(())
        })
    }
    go_on(attempt(frame, ip), vm, frame, ip)
}

/// `SendVar`, by value.
#[inline(never)]
pub(super) unsafe fn read<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt<const A: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        let (mut container, mut step, mut has_counted_keys) = (frame.peek_through(ip.op1), ip.next(), false);
        let value = loop {
            let mut stored = if is_member(step) {
                member(&container, step)?.unowned()
            } else if let Some(array) = container.as_array() {
                has_counted_keys |= StepKind::TemporaryKey.is(step) && frame.peek(step.op1).tag().is_counted();
                array.peek(position(frame, step, array)?).unowned()
            } else {
                let offset = step_key(frame, step).as_int().filter(|_| is_last(step))?;
                break Str::byte(*container.as_str()?.get(offset as usize)?).into();
            };
            if is_last(step) {
                break defined_copy(stored)?;
            }
            (container, step) = (stored.target_mut().unowned(), step.next());
        };
        if has_counted_keys {
            release_keys(frame, ip);
        }
        consume::<A>(frame.peek(ip.op1));
        frame.init(ip.result, value);
        Some(step.next())
    }
    go_on(attempt::<A>(frame, ip), vm, frame, ip)
}
