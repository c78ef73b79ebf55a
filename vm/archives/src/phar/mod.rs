//! `Phar`, `PharData` and `phar://`.

extension!(
    phar,
    PHAR_MEMBERS,
    Extension {
        name: "Phar",
        needs: &[
            ("openssl", "Optional"),
            ("zlib", "Optional"),
            ("standard", "Optional"),
            ("hash", "Required"),
            ("spl", "Required")
        ],
        unpack_script: Some(running::unpack_script),
    }
);

mod archive;
mod building;
mod changes;
mod classes;
mod conversion;
mod extraction;
mod file_info;
mod formats;
pub mod manifest;
mod names;
mod registry;
mod running;
mod signature;
mod streams;
mod stubs;
mod tree;

use std::io;

use minivm_stdlib::support::stream::device::cause;

use crate::prelude::*;

const BAD_CALL: &str = "BadMethodCallException";
const UNEXPECTED: &str = "UnexpectedValueException";
const PHAR_EXCEPTION: &str = "PharException";

register!(Settings(&[
    Setting::new("phar.readonly", "1").admitted_by(admit_stricter),
    Setting::new("phar.require_hash", "1").admitted_by(admit_stricter),
    Setting::new("phar.cache_list", "").system(),
]));

/// The settings that have been seen off. Only a VM that was started so gets there.
#[derive(Default)]
struct Relaxed(std::cell::RefCell<Vec<Vec<u8>>>);

fn admit_stricter(call: &Call, name: &[u8], value: &[u8]) -> Result<bool> {
    let relaxed = call.vm.state::<Relaxed>();
    let mut relaxed = relaxed.0.borrow_mut();
    let mut is_relaxed = relaxed.iter().any(|own| own == name);
    if !is_relaxed && !call.vm.setting_is_on(&String::from_utf8_lossy(name)) {
        relaxed.push(name.into());
        is_relaxed = true;
    }
    Ok(is_relaxed || minivm_runtime::is_on(value))
}

fn is_read_only(vm: &Vm) -> bool {
    vm.setting_is_on("phar.readonly")
}

/// A reason in words, which the caller turns into a warning or an exception; or an exception already.
pub enum Fault {
    Said(Vec<u8>),
    Thrown(Throw),
}

type Outcome<T> = Result<T, Fault>;

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

impl From<Vec<u8>> for Fault {
    fn from(reason: Vec<u8>) -> Self {
        Self::Said(reason)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Said(bytes!["phar error: ", cause(&error)])
    }
}

impl Fault {
    fn reason(self) -> Result<Vec<u8>> {
        match self {
            Self::Said(reason) => Ok(reason),
            Self::Thrown(throw) => Err(throw),
        }
    }

    fn after(self, prefix: impl AsRef<[u8]>) -> Self {
        self.reason().map_or_else(Self::Thrown, |reason| Self::Said(bytes![prefix, reason]))
    }

    fn thrown_as(self, class: &'static str) -> Throw {
        self.reason().map_or_else(|throw| throw, |reason| Throw::of_class(class, reason))
    }
}

/// Throws unless the condition holds. The message is made only then.
macro_rules! ensure {
    ($condition:expr, $class:expr, $($part:expr),+ $(,)?) => {
        if !$condition {
            return Err(Throw::of_class($class, bytes![$($part),+]).into());
        }
    };
}
use ensure;

#[class(extends = "Exception")]
impl PharException {}
