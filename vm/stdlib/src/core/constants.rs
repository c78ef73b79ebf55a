//! The version, the platform and the limits of numbers.

use crate::prelude::*;
use crate::standard::stream::standard::Standard;
use crate::standard::stream::wrappers::as_path;
use minivm_runtime::OutputBuffer;
use std::env;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub const VERSION: &str = "8.5.9";

pub const SAPI: &str = "cli";

const OS: &str = if cfg!(target_os = "macos") { "Darwin" } else { "Linux" };

register!(Constants(&[
    ("TRUE", Constant::Bool(true)),
    ("FALSE", Constant::Bool(false)),
    ("NULL", Constant::Computed(|_| Value::NULL)),
    ("PHP_DEBUG", Constant::Bool(false)),
    ("PHP_EOL", Constant::String("\n")),
    ("PHP_EXTRA_VERSION", Constant::String("")),
    ("PHP_MAJOR_VERSION", Constant::Int(8)),
    ("PHP_MAXPATHLEN", Constant::Int(libc::PATH_MAX as i64)),
    ("PHP_MINOR_VERSION", Constant::Int(5)),
    ("PHP_OS", Constant::String(OS)),
    ("PHP_OS_FAMILY", Constant::String(OS)),
    ("PHP_RELEASE_VERSION", Constant::Int(9)),
    ("PHP_SAPI", Constant::String(SAPI)),
    ("PHP_VERSION", Constant::String(VERSION)),
    ("PHP_VERSION_ID", Constant::Int(80509)),
    ("PHP_ZTS", Constant::Bool(false)),
    ("ZEND_DEBUG_BUILD", Constant::Bool(false)),
    ("ZEND_THREAD_SAFE", Constant::Bool(false)),
    ("PHP_INT_MAX", Constant::Int(i64::MAX)),
    ("PHP_INT_MIN", Constant::Int(i64::MIN)),
    ("PHP_INT_SIZE", Constant::Int(8)),
    ("PHP_FLOAT_DIG", Constant::Int(f64::DIGITS as i64)),
    ("PHP_FLOAT_EPSILON", Constant::Float(f64::EPSILON)),
    ("PHP_FLOAT_MAX", Constant::Float(f64::MAX)),
    ("PHP_FLOAT_MIN", Constant::Float(f64::MIN_POSITIVE)),
    ("DEFAULT_INCLUDE_PATH", Constant::String(".:/usr/share/php")),
    ("PHP_BINARY", Constant::Computed(|_| executable().as_os_str().as_bytes().into())),
    ("PHP_BINDIR", Constant::Computed(|_| executable().parent().unwrap_or(as_path(b"")).as_os_str().as_bytes().into())),
    ("PHP_CLI_PROCESS_TITLE", Constant::Bool(true)),
    ("PHP_FD_SETSIZE", Constant::Int(1024)),
    ("PHP_SHLIB_SUFFIX", Constant::String("so")),
    ("STDIN", Constant::Computed(|vm| Standard::Input.constant(vm, "php://stdin", b"rb"))),
    ("STDOUT", Constant::Computed(|vm| Standard::Output.constant(vm, "php://stdout", b"wb"))),
    ("STDERR", Constant::Computed(|vm| Standard::Error.constant(vm, "php://stderr", b"wb"))),
]));

constants! {
    PHP_OUTPUT_HANDLER_START = OutputBuffer::START, PHP_OUTPUT_HANDLER_WRITE = OutputBuffer::WRITE,
    PHP_OUTPUT_HANDLER_CONT = OutputBuffer::WRITE, PHP_OUTPUT_HANDLER_CLEAN = OutputBuffer::CLEAN,
    PHP_OUTPUT_HANDLER_FLUSH = OutputBuffer::FLUSH, PHP_OUTPUT_HANDLER_FINAL = OutputBuffer::FINAL,
    PHP_OUTPUT_HANDLER_END = OutputBuffer::FINAL, PHP_OUTPUT_HANDLER_CLEANABLE = 0x10,
    PHP_OUTPUT_HANDLER_FLUSHABLE = 0x20, PHP_OUTPUT_HANDLER_REMOVABLE = 0x40, PHP_OUTPUT_HANDLER_STDFLAGS = 0x70,
    PHP_OUTPUT_HANDLER_STARTED = OutputBuffer::STARTED, PHP_OUTPUT_HANDLER_DISABLED = OutputBuffer::DISABLED,
    PHP_OUTPUT_HANDLER_PROCESSED = OutputBuffer::PROCESSED,
}

constants! {
    UPLOAD_ERR_OK = 0, UPLOAD_ERR_INI_SIZE = 1, UPLOAD_ERR_FORM_SIZE = 2, UPLOAD_ERR_PARTIAL = 3, UPLOAD_ERR_NO_FILE = 4,
    UPLOAD_ERR_NO_TMP_DIR = 6, UPLOAD_ERR_CANT_WRITE = 7, UPLOAD_ERR_EXTENSION = 8,
}

#[builtin(no_side_effects)]
fn zend_version() -> String {
    // The engine's major version is four behind PHP's.
    VERSION.replacen('8', "4", 1)
}

/// Under the name `php`, the link that it was started by, so that its children take their arguments as PHP does too.
fn executable() -> PathBuf {
    let (own, name) =
        (env::current_exe().unwrap_or_default(), PathBuf::from(env::args_os().next().unwrap_or_default()));
    if !name.file_name().is_some_and(|name| name.as_bytes().starts_with(b"php")) {
        return own;
    }
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).map(|folder| folder.join(&name)).collect();
    let links: Vec<_> = if name.components().count() > 1 { vec![name] } else { on_path };
    let is_it = |link: &PathBuf| link.canonicalize().is_ok_and(|real| real == own);
    links.into_iter().find(is_it).and_then(|link| std::path::absolute(link).ok()).unwrap_or(own)
}
