//! The log, the last error, and the end of a script.

use crate::prelude::*;
use crate::standard::stream::io::open_without_context;
use minivm_runtime::Level;

#[builtin]
fn register_shutdown_function(vm: &Vm, callback: OneOf<CALLABLE>, args: &[Value]) {
    vm.at_shutdown(callback.0.clone(), args.to_vec());
}

#[builtin]
fn error_log(
    call: &Call,
    message: &[u8],
    #[default(0)] message_type: i64,
    #[default(None)] destination: Option<&[u8]>,
    #[default(None)] _additional_headers: Option<&[u8]>,
) -> Result<bool> {
    match message_type {
        1 => return Err(Throw::unsupported("mail")),
        2 => return Err(Throw::value_error("TCP/IP option is not available for error logging")),
        3 => {
            let Some(open) = open_without_context(call, destination.unwrap_or_default(), b"a", false)? else {
                return Ok(false);
            };
            return Ok(open.using(call.into(), |stream| stream.write(call.into(), message))? == Some(message.len()));
        }
        4 => call.vm.write_error(&bytes![message, "\n"]),
        _ => call.vm.log(Level::NOTICE, message),
    }
    Ok(true)
}

#[builtin]
fn error_get_last(vm: &Vm) -> Option<Array> {
    let (last, trace) = vm.last_error().borrow().clone()?;
    let (level, line) = (last.level.0.into(), i64::from(last.line).into());
    let mut error =
        record([("type", level), ("message", last.message.into()), ("file", last.file.into()), ("line", line)]);
    trace.into_iter().for_each(|trace| error.insert(&Key::from("trace"), trace.into()));
    Some(error)
}

#[builtin]
fn error_clear_last(vm: &Vm) {
    vm.last_error().take();
}
