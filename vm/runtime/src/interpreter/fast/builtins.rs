//! Calls of builtins: with a frame, or for the smallest ones on plain numbers and bytes, with no call at all.

use super::super::op::Handler;
use super::super::{calls::run_builtin, fail};
use super::calls::CallSite;
use super::*;
use crate::Str;
use crate::builtin::{Builtin, Inline};

#[inline(always)]
unsafe fn callee(frame: Frame, ip: Ip) -> Option<&'static Builtin> {
    let function = frame.window(ip.result).running();
    function.as_builtin().filter(|_| !function.has_call_notices)
}

/// For a `DoFcall` that could not enter a PHP function. If it calls a builtin, it expects that one from now on.
#[inline(never)]
pub(super) unsafe fn choose_call(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some(builtin) = callee(frame, ip) else { return run_general(vm, frame, ip) };
    macro_rules! forms {
        ($($form:ident $count:literal)*) => {
            match (builtin.inline, CallSite::of(ip).count) {
                $((Some(Inline::$form), $count) => compute::<{ Inline::$form as u8 }, $count> as Handler,)*
                _ => call,
            }
        };
    }
    ip.handler.set(forms!(
        Abs 1 Chr 1 Count 1 Intdiv 2 Max 2 Max 3 Min 2 Min 3 Ord 1 Sqrt 1 Strlen 1
        IsArray 1 IsBool 1 IsFloat 1 IsInt 1 IsNull 1 IsObject 1 IsString 1
    ));
    call(vm, frame, ip)
}

#[inline(never)]
unsafe fn call(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (window, site) = (frame.window(ip.result), CallSite::of(ip));
    let Some(builtin) = callee(frame, ip) else { return calls::call(vm, frame, ip) };
    window.open(Some(frame), ip.as_ptr(), site.count, 0);
    match run_builtin(vm, window, builtin, site.strict) {
        Ok(()) if interrupt::is_pending() => after_interrupt(vm, frame, ip.as_ptr(), ip.next().as_ptr()),
        Ok(()) => (frame, ip.next().as_ptr()),
        Err(throw) => fail(vm, frame, throw),
    }
}

unsafe fn compute<const FORM: u8, const COUNT: u32>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let window = frame.window(ip.result);
    let form = window.function().as_builtin().and_then(|builtin| builtin.inline).filter(|&form| form as u8 == FORM);
    match form.and_then(|form| result_of(form, window.arguments(COUNT))) {
        Some(result) => {
            if COUNT == 1 {
                release::shared(window.take(Slot::variable(0)));
            }
            produce::<TMP>(vm, frame, ip, result)
        }
        None => call(vm, frame, ip),
    }
}

/// The result, where the builtin would neither convert, warn nor throw, and no argument has to be freed.
#[inline(always)]
fn result_of(form: Inline, arguments: &[Value]) -> Option<Value> {
    let (first, rest) = arguments.split_first()?;
    Some(match (form, rest) {
        (_, []) if super::is_last_owner::<TMP>(first) => return None,
        _ if let Some(tag) = form.tested_tag() => (first.tag() == tag).into(),
        (Inline::Count, _) => (first.as_array()?.len() as i64).into(),
        (Inline::Strlen, _) => (first.as_str()?.len() as i64).into(),
        (Inline::Ord, _) => match first.as_str()?.as_bytes() {
            &[byte] => i64::from(byte).into(),
            _ => return None,
        },
        (Inline::Chr, _) => Str::byte(first.as_int()?.try_into().ok()?).into(),
        (Inline::Sqrt, _) => arithmetic::as_number(first)?.sqrt().into(),
        (Inline::Abs, _) if let Some(number) = first.as_float() => number.abs().into(),
        (Inline::Abs, _) => first.as_int()?.checked_abs()?.into(),
        (Inline::Intdiv, [second]) => first.as_int()?.checked_div(second.as_int()?)?.into(),
        (Inline::Min | Inline::Max, [second]) if let Some((a, b)) = first.as_float().zip(second.as_float()) => {
            // Ties and NAN are left to the builtin.
            let order = a.partial_cmp(&b).filter(|order| order.is_ne())?;
            (if order.is_lt() == (form == Inline::Min) { a } else { b }).into()
        }
        (Inline::Min, _) => rest.iter().try_fold(first.as_int()?, |best, next| Some(best.min(next.as_int()?)))?.into(),
        (Inline::Max, _) => rest.iter().try_fold(first.as_int()?, |best, next| Some(best.max(next.as_int()?)))?.into(),
        _ => return None,
    })
}
