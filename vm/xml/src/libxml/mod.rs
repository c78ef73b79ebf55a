//! What all the XML extensions share: options, and how libxml2's faults reach a script.

extension!(
    libxml,
    LIBXML_MEMBERS,
    Extension {
        name: "libxml",
        needs: &[("standard", "Required")],
        facts: &[("libXML Compiled Version", VERSION), ("libXML streams", "enabled")],
    }
);

pub mod loading;

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use minivm_libxml2::{VERSION, VERSION_NUMBER};
use minivm_stdlib::support::stream::Caller;

use crate::native::faults::{self, Fault};
use crate::prelude::*;

constants! {
    LIBXML_VERSION = VERSION_NUMBER, LIBXML_RECOVER = 1, LIBXML_NOENT = 2, LIBXML_NO_XXE = 1 << 23, LIBXML_DTDLOAD = 4,
    LIBXML_DTDATTR = 8, LIBXML_DTDVALID = 16, LIBXML_NOERROR = 32, LIBXML_NOWARNING = 64, LIBXML_NOBLANKS = 256,
    LIBXML_XINCLUDE = 1024, LIBXML_NSCLEAN = 8192, LIBXML_NOCDATA = 16384, LIBXML_NONET = 2048, LIBXML_PEDANTIC = 128,
    LIBXML_COMPACT = 65536, LIBXML_NOXMLDECL = 2, LIBXML_PARSEHUGE = 1 << 19, LIBXML_BIGLINES = 1 << 22,
    LIBXML_NOEMPTYTAG = 4, LIBXML_SCHEMA_CREATE = 1, LIBXML_HTML_NOIMPLIED = 8192, LIBXML_HTML_NODEFDTD = 4,
    LIBXML_ERR_NONE = 0, LIBXML_ERR_WARNING = 1, LIBXML_ERR_ERROR = 2, LIBXML_ERR_FATAL = 3,
}

register!(Constants(&[
    ("LIBXML_DOTTED_VERSION", Constant::String(VERSION)),
    ("LIBXML_LOADED_VERSION", Constant::Computed(|_| VERSION_NUMBER.to_string().as_str().into())),
]));

/// How faults are worded, while the script does not collect them.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// With the file and the line after it.
    Located,
    /// As libxml2 prints it, with a warning for each line.
    Printed,
    /// Likewise, but for faults of validity, which have only their message.
    Validating,
    Silent,
}

#[derive(Default)]
struct Errors {
    are_collected: Cell<bool>,
    collected: RefCell<Vec<(Fault, Charge)>>,
    last: RefCell<Option<Fault>>,
    /// What PHP code has thrown while libxml2 was waiting for it.
    thrown: Cell<Option<Throw>>,
}

/// The builtin that is at work, for a callback of libxml2's.
pub fn caller(vm: &Vm) -> Caller<'_> {
    let builtin = vm.position().0.and_then(|frame| frame.function().as_builtin());
    Caller::named(vm, builtin.map_or("main", |builtin| builtin.name))
}

/// Does `work` for a callback of libxml2's, unless an earlier one has thrown. A throw waits for [`report`].
pub fn calling_back<T>(work: impl FnOnce(&Vm) -> Result<T>) -> Option<T> {
    minivm_runtime::with_running_vm(|vm| {
        let errors = vm.state::<Errors>();
        let outcome = errors.thrown.take().map_or_else(|| vm.check_native_stack().and_then(|()| work(vm)), Err);
        outcome.map_err(|throw| errors.thrown.set(Some(throw))).ok()
    })?
}

/// Raises or collects what has gone wrong in libxml2. Every use of it that can fail ends with this.
#[inline]
pub fn report(vm: &Vm, style: Style, options: i64) -> Result<()> {
    let errors = vm.state::<Errors>();
    match errors.thrown.take() {
        Some(throw) => Err((throw, faults::take()).0),
        None if faults::are_waiting() => errors.report(vm, style, options),
        None => Ok(()),
    }
}

impl Errors {
    #[cold]
    fn report(&self, vm: &Vm, style: Style, options: i64) -> Result<()> {
        for fault in faults::take() {
            self.last.replace(Some(fault.clone()));
            let hiding = if fault.level == Fault::WARNING { LIBXML_NOERROR | LIBXML_NOWARNING } else { LIBXML_NOERROR };
            if self.are_collected.get() {
                let charge = Charge::new(size_of::<Fault>() + fault.message.len() + fault.lines.len());
                self.collected.borrow_mut().push((fault, charge));
            } else if style != Style::Silent && options & hiding == 0 {
                raise(caller(vm), &fault, style)?;
            }
        }
        Ok(())
    }
}

fn raise(caller: Caller, fault: &Fault, style: Style) -> Result<()> {
    let without_end = |text: &'_ [u8]| text.strip_suffix(b"\n").unwrap_or(text).to_vec();
    let message = without_end(&fault.message);
    if fault.is_of_other_language() || (style == Style::Validating && fault.is_of_validity()) {
        caller.warn(message)
    } else if style == Style::Located && !fault.is_of_input() && fault.line > 0 {
        let text =
            bytes![message, " in ", fault.file.as_deref().unwrap_or(b"Entity"), format!(", line: {}", fault.line)];
        if fault.level == Fault::WARNING { caller.notice(text) } else { caller.warn(text) }
    } else {
        without_end(&fault.lines).split(|&byte| byte == b'\n').try_for_each(|line| caller.warn(line))
    }
}

/// The options in the argument `number`, as libxml2 takes them.
pub fn options_of(call: &Call, number: usize, options: i64) -> Result<c_int> {
    c_int::try_from(options).map_err(|_| call.value_error(number, "is too large"))
}

#[class]
#[property("public int $level")]
#[property("public int $code")]
#[property("public int $column")]
#[property("public string $message")]
#[property("public string $file")]
#[property("public int $line")]
impl LibXMLError {}

fn describe(vm: &Vm, fault: &Fault) -> Object {
    let [level, code, column, line] =
        [fault.level, fault.code, fault.column, fault.line].map(|own| i64::from(own).into());
    let [message, file] = [&fault.message[..], fault.file.as_deref().unwrap_or_default()].map(Value::from);
    Object::new(vm.builtin_class("LibXMLError"), [level, code, column, message, file, line].into_iter())
}

#[builtin(stays_inside)]
fn libxml_use_internal_errors(vm: &Vm, #[default(None)] use_errors: Option<bool>) -> bool {
    let errors = vm.state::<Errors>();
    if use_errors == Some(false) {
        errors.collected.take();
    }
    errors.are_collected.replace(use_errors.unwrap_or(errors.are_collected.get()))
}

#[builtin(stays_inside, returns = "LibXMLError|false")]
fn libxml_get_last_error(vm: &Vm) -> OrFalse<Object> {
    OrFalse(vm.state::<Errors>().last.borrow().as_ref().map(|fault| describe(vm, fault)))
}

#[builtin(stays_inside)]
fn libxml_get_errors(vm: &Vm) -> Array {
    vm.state::<Errors>().collected.borrow().iter().map(|(fault, _)| Value::from(describe(vm, fault))).collect()
}

#[builtin(stays_inside)]
fn libxml_clear_errors(vm: &Vm) {
    let errors = vm.state::<Errors>();
    drop((errors.collected.take(), errors.last.take()));
}
