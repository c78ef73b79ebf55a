//! PHP's builtins: a folder for each extension, and in it a file for each subject.
//!
//! A function under `#[builtin]`, or an `impl` under `#[class]`, belongs to the extension of its folder.

mod core;
mod ctype;
mod date;
mod filter;
mod hash;
mod iconv;
mod json;
mod mbstring;
mod pcre;
mod posix;
mod prelude;
mod random;
mod reflection;
mod shared;
mod spl;
mod standard;
mod tokenizer;

use minivm_runtime::Library;
use minivm_runtime::builtin::Index;
pub use standard::ini::configure;
pub use standard::process::getopt::set_arguments;

pub static LIBRARY: Library = Library {
    // In PHP's order.
    extensions: &[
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
        &posix::EXTENSION,
        &random::EXTENSION,
        &reflection::EXTENSION,
        &standard::EXTENSION,
        &tokenizer::EXTENSION,
    ],
    read_included: standard::stream::scripts::read_included,
    close_leftover_stream: standard::stream::handle::close_leftover,
    log_to_system: standard::process::syslog::log_error,
    extension_of: core::extensions::extension_of,
    index: Index::new(),
};
