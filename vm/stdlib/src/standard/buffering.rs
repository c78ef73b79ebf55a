//! Output buffering.

use minivm_runtime::OutputBuffer;

use crate::core::constants::*;
use crate::prelude::*;

fn notice(call: &Call, message: impl AsRef<[u8]>) -> Result<bool> {
    call.vm.notice(bytes![call.builtin.name, "(): ", message]).map(|()| false)
}

#[builtin(stays_inside)]
fn ob_start(
    call: &Call,
    #[default(Value::NULL)]
    #[declared("")]
    callback: Value,
    #[default(0)] chunk_size: i64,
    #[default(PHP_OUTPUT_HANDLER_STDFLAGS)] flags: i64,
) -> Result<bool> {
    let vm = call.vm;
    vm.refuse_in_output_handler(call.builtin.name)?;
    let name = match (!callback.is_null()).then(|| vm.callable(&callback)) {
        None => "default output handler".into(),
        Some(Ok(_)) => ops::callable_name(vm, &callback)?,
        Some(Err(Uncallable::Threw(throw))) => return Err(throw),
        Some(Err(Uncallable::Reason(reason))) => {
            return call.warning(reason).and_then(|()| notice(call, "Failed to create buffer"));
        }
    };
    let (flags, chunk_size) = (flags & !0xf00f | i64::from(!callback.is_null()), chunk_size.max(0) as usize);
    vm.start_output_buffer(OutputBuffer { contents: Str::empty(), handler: callback, name, chunk_size, flags });
    Ok(true)
}

/// Empties the innermost buffer in this mode. `verb` and `absent` word the notices for when that cannot be done.
fn process(call: &Call, mode: i64, verb: &str, absent: &str) -> Result<bool> {
    let vm = call.vm;
    let ability = match mode {
        OutputBuffer::CLEAN => PHP_OUTPUT_HANDLER_CLEANABLE,
        OutputBuffer::FLUSH => PHP_OUTPUT_HANDLER_FLUSHABLE,
        _ => PHP_OUTPUT_HANDLER_REMOVABLE,
    };
    match vm.with_output_buffers(|buffers| buffers.last().map(|buffer| buffer.flags & ability != 0)) {
        None => notice(call, format!("Failed to {absent} buffer. No buffer to {}", absent.replace(" and ", " or "))),
        Some(false) => refuse(call, verb),
        Some(true) => {
            vm.refuse_in_output_handler(call.builtin.name)?;
            vm.process_output_buffer(mode).map(|()| true)
        }
    }
}

fn refuse(call: &Call, verb: &str) -> Result<bool> {
    let name = call.vm.with_output_buffers(|buffers| buffers.last().map(|buffer| buffer.name.clone()));
    let level = format!(" ({})", ob_get_level(call.vm).saturating_sub(1));
    notice(call, bytes!["Failed to ", verb, " buffer of ", name.unwrap_or_default(), level])
}

#[builtin]
fn ob_flush(call: &Call) -> Result<bool> {
    process(call, OutputBuffer::FLUSH, "flush", "flush")
}

#[builtin(stays_inside)]
fn ob_clean(call: &Call) -> Result<bool> {
    process(call, OutputBuffer::CLEAN, "delete", "delete")
}

#[builtin(stays_inside)]
fn ob_end_flush(call: &Call) -> Result<bool> {
    process(call, OutputBuffer::FINAL, "send", "delete and flush")
}

#[builtin(stays_inside)]
fn ob_end_clean(call: &Call) -> Result<bool> {
    process(call, OutputBuffer::FINAL | OutputBuffer::CLEAN, "discard", "delete")
}

#[builtin(stays_inside)]
fn ob_get_flush(call: &Call) -> Result<OrFalse<Str>> {
    let contents = ob_get_contents(call.vm);
    if !ob_end_flush(call)? && contents.0.is_some() {
        refuse(call, "delete")?;
    }
    Ok(contents)
}

#[builtin(stays_inside)]
fn ob_get_clean(call: &Call) -> Result<OrFalse<Str>> {
    let contents = ob_get_contents(call.vm);
    if contents.0.is_some() && !ob_end_clean(call)? {
        refuse(call, "delete")?;
    }
    Ok(contents)
}

#[builtin(stays_inside)]
fn ob_get_contents(vm: &Vm) -> OrFalse<Str> {
    OrFalse(vm.with_output_buffers(|buffers| buffers.last().map(|buffer| buffer.contents.clone())))
}

#[builtin(stays_inside)]
fn ob_get_length(vm: &Vm) -> OrFalse<usize> {
    OrFalse(ob_get_contents(vm).0.map(|contents| contents.len()))
}

#[builtin(stays_inside)]
fn ob_get_level(vm: &Vm) -> usize {
    vm.with_output_buffers(<[_]>::len)
}

#[builtin]
fn ob_list_handlers(vm: &Vm) -> Array {
    vm.with_output_buffers(|buffers| buffers.iter().map(|buffer| Value::from(buffer.name.clone())).collect())
}

#[builtin]
fn ob_get_status(vm: &Vm, #[default(false)] full_status: bool) -> Array {
    let status = |(level, buffer): (usize, &OutputBuffer)| {
        // The size that PHP would have allocated.
        let step = if buffer.chunk_size > 0 { buffer.chunk_size.next_multiple_of(4096) } else { 16384 };
        let is_freed = buffer.flags & OutputBuffer::DISABLED != 0;
        let size = if is_freed { 0 } else { (buffer.contents.len() + 1).next_multiple_of(step) };
        record([
            ("name", buffer.name.clone().into()),
            ("type", (buffer.flags & 1).into()),
            ("flags", buffer.flags.into()),
            ("level", level.into()),
            ("chunk_size", buffer.chunk_size.into()),
            ("buffer_size", size.into()),
            ("buffer_used", buffer.contents.len().into()),
        ])
    };
    vm.with_output_buffers(|buffers| {
        let mut all = buffers.iter().enumerate().map(status);
        if full_status { all.map(Value::from).collect() } else { all.next_back().unwrap_or_default() }
    })
}

/// At the command line, output is always flushed implicitly.
#[builtin]
fn ob_implicit_flush(#[default(true)] _enable: bool) {}
