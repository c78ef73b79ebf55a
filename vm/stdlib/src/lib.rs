//! PHP's builtin functions and constants, one file per subject.
//!
//! A builtin is a function under `#[builtin]`, named in its file's `functions!` list.

mod array;
mod dump;
mod environment;
mod errors;
mod json;
mod math;
mod names;
mod prelude;
mod string;
mod types;

use minivm_runtime::Library;

pub static LIBRARY: Library = Library {
    functions: &[
        array::FUNCTIONS,
        array::building::FUNCTIONS,
        array::callbacks::FUNCTIONS,
        array::editing::FUNCTIONS,
        array::range::FUNCTIONS,
        array::sets::FUNCTIONS,
        array::sorting::FUNCTIONS,
        dump::FUNCTIONS,
        environment::FUNCTIONS,
        errors::FUNCTIONS,
        json::FUNCTIONS,
        math::FUNCTIONS,
        math::base::FUNCTIONS,
        math::random::FUNCTIONS,
        math::rounding::FUNCTIONS,
        names::FUNCTIONS,
        string::FUNCTIONS,
        string::comparing::FUNCTIONS,
        string::encoding::FUNCTIONS,
        string::escaping::FUNCTIONS,
        string::packing::FUNCTIONS,
        string::paths::FUNCTIONS,
        string::printf::FUNCTIONS,
        string::replacing::FUNCTIONS,
        string::searching::FUNCTIONS,
        types::FUNCTIONS,
    ],
    constants: &[
        array::CONSTANTS,
        array::building::CONSTANTS,
        array::callbacks::CONSTANTS,
        array::sorting::CONSTANTS,
        environment::CONSTANTS,
        errors::CONSTANTS,
        json::CONSTANTS,
        math::CONSTANTS,
        math::random::CONSTANTS,
        math::rounding::CONSTANTS,
        names::CONSTANTS,
        string::CONSTANTS,
        string::escaping::CONSTANTS,
        string::paths::CONSTANTS,
    ],
};
