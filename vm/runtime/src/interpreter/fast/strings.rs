//! Measuring, converting and joining strings.

use super::*;
use crate::ops::plain_text as text;
use crate::{Str, heap};

pub(super) unsafe fn length<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let Some(length) = value.as_str().map(|string| string.len()) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, length.into());
    finish_with::<A>(vm, frame, ip, value)
}

/// `(string)` of a string or an integer.
pub(super) unsafe fn cast<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn spell(number: i64) -> Str {
        itoa::Buffer::new().format(number).into()
    }
    let value = peek_through::<A>(frame, ip, ip.op1);
    match value.as_int() {
        Some(number) => produce::<TMP>(vm, frame, ip, spell(number).into()),
        None if value.tag() == Tag::String => produce::<TMP>(vm, frame, ip, own::<A>(value)),
        None => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn echo<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn print(vm: &Vm, value: ManuallyDrop<Value>) -> bool {
        text(&value, &mut itoa::Buffer::new()).is_some_and(|text| vm.echo_quietly(text))
    }
    let value = peek_through::<A>(frame, ip, ip.op1);
    if print(vm, value.unowned()) { finish_with::<A>(vm, frame, ip, value) } else { run_general(vm, frame, ip) }
}

#[inline(never)]
fn joined(a: ManuallyDrop<Value>, b: ManuallyDrop<Value>) -> Option<Str> {
    let (mut first_digits, mut second_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
    let (a, b) = (text(&a, &mut first_digits)?, text(&b, &mut second_digits)?);
    heap::fits_string(a.len() + b.len()).then(|| Str::concat(&[a, b]))
}

/// Appends to the string in `target`, unless it is `piece` itself or may not fit in memory.
#[inline(always)]
pub(super) fn append_piece(target: &mut Value, piece: &Value) -> Option<()> {
    let string = target.as_str_mut().filter(|string| piece.as_str().is_none_or(|piece| !piece.is_same(string)))?;
    let mut digits = itoa::Buffer::new();
    let text = text(piece, &mut digits)?;
    if !string.has_room(text.len()) && !heap::fits_string(string.len() + text.len()) {
        return None;
    }
    string.push(text);
    Some(())
}

#[inline(never)]
unsafe fn append_to(frame: Frame, slot: Slot, piece: ManuallyDrop<Value>) -> bool {
    frame.update_through(slot, |target| append_piece(target, &piece)).is_some()
}

pub(super) unsafe fn concat<const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let result = if A == TMP && a.as_str().is_some_and(|a| !a.is_shared()) && append_to(frame, ip.op1, b.unowned()) {
        frame.take(ip.op1)
    } else {
        let Some(string) = joined(a.unowned(), b.unowned()) else { return run_general(vm, frame, ip) };
        consume::<A>(a);
        string.into()
    };
    consume::<B>(b);
    produce::<TMP>(vm, frame, ip, result)
}

/// `.=` on the CV `result`, and `RopeAdd`.
pub(super) unsafe fn append<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn any_piece<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        let piece = peek_through::<B>(frame, ip, ip.op2);
        if append_to(frame, ip.result, piece.unowned()) {
            finish_with::<B>(vm, frame, ip, piece)
        } else {
            run_general(vm, frame, ip)
        }
    }
    let piece = peek::<B>(frame, ip, ip.op2);
    if let Some(&[byte]) = piece.as_str().map(Str::as_bytes)
        && frame.update(ip.result, |target| target.as_str_mut().is_some_and(|string| string.push_in_place(byte)))
    {
        return finish_with::<B>(vm, frame, ip, piece);
    }
    any_piece::<B>(vm, frame, ip)
}
