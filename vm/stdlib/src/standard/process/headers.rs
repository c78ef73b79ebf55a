//! Headers and the connection, as PHP has them at the command line: checked, and then sent nowhere.

use std::cell::Cell;

use crate::prelude::*;

constants! { CONNECTION_NORMAL = 0, CONNECTION_ABORTED = 1, CONNECTION_TIMEOUT = 2 }

#[derive(Default)]
struct ResponseCode(Cell<i64>);

/// Warns if the script has printed, and says whether it has not.
fn is_in_time(vm: &Vm, refusal: &str, by: &str) -> Result<bool> {
    let Some((file, line)) = vm.output_start() else { return Ok(true) };
    vm.warning(bytes![refusal, " - headers already sent", by, " (output started at ", file, format!(":{line})")])
        .map(|()| false)
}

fn may_change_headers(vm: &Vm) -> Result<bool> {
    is_in_time(vm, "Cannot modify header information", " by")
}

/// Warns if a header cannot be sent, and says whether it can.
pub fn accept_header(vm: &Vm, line: &[u8]) -> Result<bool> {
    if !may_change_headers(vm)? {
        return Ok(false);
    }
    let complaint = match line.trim_ascii_end().iter().find(|byte| b"\r\n\0".contains(byte)) {
        None => return Ok(true),
        Some(0) => "Header may not contain NUL bytes",
        Some(_) => "Header may not contain more than a single header, new line detected",
    };
    vm.warning(complaint).map(|()| false)
}

#[builtin]
fn header(vm: &Vm, header: &[u8], #[default(true)] _replace: bool, #[default(0)] response_code: i64) -> Result<()> {
    if !accept_header(vm, header)? {
        return Ok(());
    }
    let (line, code) = (header.trim_ascii_end().to_ascii_lowercase(), vm.state::<ResponseCode>());
    if response_code != 0 {
        code.0.set(response_code);
    } else if line.starts_with(b"http/") {
        code.0.set(memchr::memchr(b' ', &line).map_or(200, |space| ops::string_to_int(&line[space..])));
    } else if line.starts_with(b"location:") && !matches!(code.0.get(), 201 | 300..400) {
        code.0.set(302);
    }
    Ok(())
}

#[builtin]
fn header_remove(vm: &Vm, #[default(None)] _name: Option<&[u8]>) -> Result<()> {
    may_change_headers(vm).map(drop)
}

#[builtin(no_side_effects)]
fn headers_list() -> Array {
    Array::new()
}

#[builtin]
fn headers_sent(vm: &Vm, #[default(None)] filename: Output, #[default(None)] line: Output) -> Result<bool> {
    let (file, number) = vm.output_start().unwrap_or_default();
    assign(vm, filename, file)?;
    assign(vm, line, i64::from(number)).map(|()| vm.output_start().is_some())
}

#[builtin(returns = "int|bool")]
fn http_response_code(vm: &Vm, #[default(0)] response_code: i64) -> Result<Value> {
    let code = vm.state::<ResponseCode>();
    let earlier = code.0.get();
    if response_code != 0 {
        if !is_in_time(vm, "http_response_code(): Cannot set response code", "")? {
            return Ok(Value::FALSE);
        }
        code.0.set(response_code);
    }
    Ok(if earlier == 0 { (response_code != 0).into() } else { earlier.into() })
}

#[builtin]
fn connection_aborted(vm: &Vm) -> i64 {
    connection_status(vm) & CONNECTION_ABORTED
}

#[builtin]
fn connection_status(vm: &Vm) -> i64 {
    match vm.connection_faults() {
        (true, true) => CONNECTION_ABORTED | CONNECTION_TIMEOUT,
        (true, false) => CONNECTION_ABORTED,
        (false, true) => CONNECTION_TIMEOUT,
        (false, false) => CONNECTION_NORMAL,
    }
}

#[builtin]
fn ignore_user_abort(vm: &Vm, #[default(None)] enable: Option<bool>) -> i64 {
    let earlier = vm.setting_is_on("ignore_user_abort");
    if let Some(enable) = enable {
        vm.change_setting(b"ignore_user_abort", if enable { b"1" } else { b"0" });
    }
    earlier.into()
}

/// Nothing is ever uploaded to the command line.
#[builtin(no_side_effects)]
fn is_uploaded_file(_filename: &[u8]) -> bool {
    false
}

#[builtin(no_side_effects)]
fn move_uploaded_file(from: &[u8], _to: &[u8]) -> bool {
    is_uploaded_file(from)
}
