//! PHP's builtins: a folder for each extension, and in it a file for each subject.
//!
//! A function under `#[builtin]`, or an `impl` under `#[class]`, belongs to the extension of its folder. An extension with
//! a heavy dependency is a crate of its own, which builds on [`prelude`] and [`support`].

mod core;
mod ctype;
mod date;
mod filter;
mod hash;
mod iconv;
mod json;
mod mbstring;
mod pcntl;
mod pcre;
mod posix;
pub mod prelude;
mod random;
mod reflection;
mod shared;
mod spl;
mod standard;
mod tokenizer;

use minivm_runtime::Library;
use minivm_runtime::builtin::{Extension, Index};
pub use standard::information::describe_extension;
pub use standard::ini::startup;
pub use standard::process::getopt::set_arguments;

/// What the extensions in other crates use of these.
pub mod support {
    pub use crate::core::constants::VERSION;
    pub use crate::core::internal_iterator;
    pub use crate::hash::digest;
    pub use crate::spl::call_function;
    pub use crate::spl::files as file_objects;
    pub use crate::standard::files::{basedir, directories, paths, require_path, status, temporary};
    pub use crate::standard::network::encryption;
    pub use crate::standard::stream;
    pub use crate::standard::string::url::percent_decode;
}

/// In PHP's order.
pub const EXTENSIONS: [&Extension; 16] = [
    &core::EXTENSION,
    &date::EXTENSION,
    &pcre::EXTENSION,
    &ctype::EXTENSION,
    &filter::EXTENSION,
    &hash::EXTENSION,
    &iconv::EXTENSION,
    &json::EXTENSION,
    &mbstring::EXTENSION,
    &spl::EXTENSION,
    &pcntl::EXTENSION,
    &posix::EXTENSION,
    &random::EXTENSION,
    &reflection::EXTENSION,
    &standard::EXTENSION,
    &tokenizer::EXTENSION,
];

/// Has only this crate's extensions.
pub static LIBRARY: Library = library(&EXTENSIONS);

/// They have to include [`EXTENSIONS`].
pub const fn library(extensions: &'static [&'static Extension]) -> Library {
    Library {
        extensions,
        read_included: standard::stream::scripts::read_included,
        close_leftover_stream: standard::stream::handle::close_leftover,
        log_to_system: standard::process::syslog::log_error,
        extension_of: core::extensions::extension_of,
        index: Index::new(),
    }
}

/// For code that is handed no VM.
fn running_library() -> &'static Library {
    minivm_runtime::with_running_vm(minivm_runtime::Vm::library).expect("builtins run in a VM")
}
