//! The last error of a connection or a statement, and the three ways to report it.

use std::cell::RefCell;

use minivm_runtime::{ExceptionSlot, ThrowKind};

use super::driver::{Error, Fault, Outcome};
use crate::prelude::*;

pub const SILENT: i64 = 0;
pub const WARNING: i64 = 1;
pub const EXCEPTION: i64 = 2;
pub const NONE: &str = "00000";

#[class(extends = "RuntimeException")]
#[property("protected $code = 0")]
#[property("public ?array $errorInfo = null")]
impl PDOException {}

pub fn plain(message: impl AsRef<[u8]>) -> Throw {
    Throw::of_class("PDOException", message)
}

fn meaning(state: &str) -> &'static str {
    match state {
        "01002" => "Disconnect error",
        "22001" => "String data, right truncated",
        "23000" => "Integrity constraint violation",
        "42S02" => "Base table or view not found",
        "HY093" => "Invalid parameter number",
        "HY105" => "Invalid parameter type",
        "HYC00" => "Optional feature not implemented",
        "IM001" => "Driver does not support this function",
        _ => "General error",
    }
}

impl Error {
    fn info(&self) -> Array {
        let own = self.code.into_iter().flat_map(|code| [code.into(), self.message.clone().into()]);
        [Value::from(self.state)].into_iter().chain(own).collect()
    }

    fn text(&self) -> Vec<u8> {
        let code = self.code.map(|code| format!("{code} ")).unwrap_or_default();
        bytes![format!("SQLSTATE[{}]: {}: {code}", self.state, meaning(self.state)), self.message]
    }

    fn exception(&self, vm: &Vm, message: Vec<u8>, code: Value) -> Throw {
        let throw = vm.exception_with_code("PDOException", message, 0);
        let fill = |exception: Object| {
            ExceptionSlot::Code.set(&exception, code);
            vm.write_property(&exception, &"errorInfo".into(), self.info().into(), None)
                .map(|_| ThrowKind::Object(exception).into())
        };
        vm.catchable(throw).and_then(fill).unwrap_or_else(|throw| throw)
    }

    pub fn failed_connection(&self, vm: &Vm) -> Throw {
        let code = self.code.unwrap_or(0);
        self.exception(vm, bytes![format!("SQLSTATE[{}] [{code}] ", self.state), self.message], code.into())
    }
}

/// None before anything has been done.
#[derive(Default)]
pub struct LastError(RefCell<Option<Option<Error>>>);

impl LastError {
    pub fn code(&self) -> Option<&'static str> {
        self.0.borrow().as_ref().map(|last| last.as_ref().map_or(NONE, |error| error.state))
    }

    pub fn info(&self) -> Array {
        let known = self
            .0
            .borrow()
            .clone()
            .flatten()
            .map_or_else(|| Array::from_iter([Value::from(self.code().unwrap_or_default())]), |own| own.info());
        known.values().chain(std::iter::repeat(Value::NULL)).take(3).collect()
    }

    /// Gives nothing if it has failed and the mode lets the script go on.
    #[inline]
    pub fn note<T>(&self, call: &Call, mode: i64, outcome: Outcome<T>) -> Result<Option<T>> {
        let error = match outcome {
            Ok(value) => return Ok((self.0.replace(Some(None)), Some(value)).1),
            Err(Fault::Thrown(throw)) => return Err(throw),
            Err(Fault::Refused(error)) => error,
        };
        self.0.replace(Some(Some(error.clone())));
        match mode {
            EXCEPTION => Err(error.exception(call.vm, error.text(), error.state.into())),
            SILENT if error.code.is_some() => Ok(None),
            _ => call.warning(error.text()).map(|()| None),
        }
    }
}
