//! PHP's builtin functions and constants, one file per subject.
//!
//! A builtin is a function under `#[builtin]`, named in its file's `functions!` list.

mod array;
mod assertions;
mod buffering;
mod charset;
mod classes;
mod collector;
mod date;
mod dump;
mod environment;
mod errors;
mod extensions;
mod files;
mod filter;
mod hash;
mod held;
mod html;
mod image_types;
mod ini;
mod json;
mod locale;
mod math;
mod multibyte;
mod names;
mod prelude;
mod process;
mod properties;
mod random;
mod reflection;
mod regex;
mod serialization;
mod spl;
mod stream;
mod string;
mod ticks;
mod tokenizer;
mod types;

pub use ini::configure;
use minivm_runtime::Library;
pub use process::getopt::set_arguments;

pub static LIBRARY: Library = Library {
    functions: &[
        array::FUNCTIONS,
        array::building::FUNCTIONS,
        array::callbacks::FUNCTIONS,
        array::editing::FUNCTIONS,
        array::pointer::FUNCTIONS,
        array::range::FUNCTIONS,
        array::sets::FUNCTIONS,
        array::sorting::FUNCTIONS,
        assertions::FUNCTIONS,
        buffering::FUNCTIONS,
        classes::autoload::FUNCTIONS,
        classes::introspection::FUNCTIONS,
        classes::iterables::FUNCTIONS,
        collector::FUNCTIONS,
        date::FUNCTIONS,
        date::procedural::FUNCTIONS,
        date::time_zone::FUNCTIONS,
        date::sun::FUNCTIONS,
        dump::FUNCTIONS,
        environment::FUNCTIONS,
        errors::FUNCTIONS,
        extensions::FUNCTIONS,
        files::FUNCTIONS,
        files::directories::FUNCTIONS,
        files::glob::FUNCTIONS,
        files::names::FUNCTIONS,
        files::patterns::FUNCTIONS,
        files::status::FUNCTIONS,
        files::temporary::FUNCTIONS,
        filter::FUNCTIONS,
        hash::FUNCTIONS,
        hash::files::FUNCTIONS,
        hash::password::FUNCTIONS,
        html::FUNCTIONS,
        html::meta::FUNCTIONS,
        html::tags::FUNCTIONS,
        image_types::FUNCTIONS,
        ini::FUNCTIONS,
        ini::settings::FUNCTIONS,
        json::FUNCTIONS,
        locale::FUNCTIONS,
        math::FUNCTIONS,
        math::base::FUNCTIONS,
        math::rounding::FUNCTIONS,
        multibyte::FUNCTIONS,
        multibyte::case::FUNCTIONS,
        multibyte::converting::FUNCTIONS,
        multibyte::iconv::FUNCTIONS,
        multibyte::kana::FUNCTIONS,
        multibyte::mime::FUNCTIONS,
        multibyte::searching::FUNCTIONS,
        multibyte::settings::FUNCTIONS,
        names::FUNCTIONS,
        process::accounts::FUNCTIONS,
        process::child::FUNCTIONS,
        process::cookies::FUNCTIONS,
        process::getopt::FUNCTIONS,
        process::headers::FUNCTIONS,
        process::posix::FUNCTIONS,
        process::services::FUNCTIONS,
        process::shell::FUNCTIONS,
        process::syslog::FUNCTIONS,
        process::system::FUNCTIONS,
        random::FUNCTIONS,
        regex::FUNCTIONS,
        regex::ereg::FUNCTIONS,
        regex::ereg::searching::FUNCTIONS,
        regex::matching::FUNCTIONS,
        regex::replacing::FUNCTIONS,
        serialization::reader::FUNCTIONS,
        serialization::writer::FUNCTIONS,
        spl::FUNCTIONS,
        stream::context::FUNCTIONS,
        stream::control::FUNCTIONS,
        stream::csv::FUNCTIONS,
        stream::filters::FUNCTIONS,
        stream::io::FUNCTIONS,
        stream::scripts::FUNCTIONS,
        stream::select::FUNCTIONS,
        stream::user_filters::FUNCTIONS,
        stream::user_wrappers::FUNCTIONS,
        stream::wrappers::FUNCTIONS,
        string::FUNCTIONS,
        string::comparing::FUNCTIONS,
        string::encoding::FUNCTIONS,
        string::escaping::FUNCTIONS,
        string::hebrew::FUNCTIONS,
        string::mail::FUNCTIONS,
        string::metaphone::FUNCTIONS,
        string::packing::FUNCTIONS,
        string::paths::FUNCTIONS,
        string::printf::FUNCTIONS,
        string::replacing::FUNCTIONS,
        string::scanning::FUNCTIONS,
        string::searching::FUNCTIONS,
        string::url::FUNCTIONS,
        ticks::FUNCTIONS,
        tokenizer::FUNCTIONS,
        tokenizer::display::FUNCTIONS,
        types::FUNCTIONS,
    ],
    classes: &[
        classes::attributes::CLASSES,
        classes::closure::CLASSES,
        classes::enums::CLASSES,
        classes::fiber::CLASSES,
        classes::generator::CLASSES,
        classes::exceptions::CLASSES,
        classes::exceptions::DERIVED_CLASSES,
        classes::interfaces::CLASSES,
        classes::internal_iterator::CLASSES,
        classes::iterables::CLASSES,
        classes::weak::CLASSES,
        date::date_time::CLASSES,
        date::interval::CLASSES,
        date::period::CLASSES,
        date::time_zone::CLASSES,
        files::directories::CLASSES,
        filter::CLASSES,
        hash::CLASSES,
        math::rounding::CLASSES,
        random::engines::CLASSES,
        random::randomizer::CLASSES,
        reflection::CLASSES,
        reflection::attribute::CLASSES,
        reflection::class::CLASSES,
        reflection::constant::CLASSES,
        reflection::enums::CLASSES,
        reflection::extension::CLASSES,
        reflection::function::CLASSES,
        reflection::method::CLASSES,
        reflection::parameter::CLASSES,
        reflection::property::CLASSES,
        reflection::running::CLASSES,
        reflection::types::CLASSES,
        serialization::CLASSES,
        spl::array_object::CLASSES,
        spl::caching::CLASSES,
        spl::files::CLASSES,
        spl::files::directory::CLASSES,
        spl::files::object::CLASSES,
        spl::filters::CLASSES,
        spl::fixed_array::CLASSES,
        spl::heap::CLASSES,
        spl::linked_list::CLASSES,
        spl::multiple::CLASSES,
        spl::object_storage::CLASSES,
        spl::recursion::CLASSES,
        spl::sequencing::CLASSES,
        spl::tree::CLASSES,
        spl::wrapper::CLASSES,
        stream::handle::CLASSES,
        stream::user_filters::CLASSES,
        tokenizer::object::CLASSES,
    ],
    deprecated_constants: &[
        ("ASSERT_ACTIVE", assertions::DEPRECATION),
        ("ASSERT_BAIL", assertions::DEPRECATION),
        ("ASSERT_CALLBACK", assertions::DEPRECATION),
        ("ASSERT_EXCEPTION", assertions::DEPRECATION),
        ("ASSERT_WARNING", assertions::DEPRECATION),
        ("DATE_RFC7231", "8.5, as this format ignores the associated timezone and always uses GMT"),
        ("E_STRICT", "8.4, the error level was removed"),
        ("FILE_BINARY", "8.1, as the constant has no effect"),
        ("FILE_TEXT", "8.1, as the constant has no effect"),
        ("FILTER_SANITIZE_STRING", "8.1, use htmlspecialchars() instead"),
        ("FILTER_SANITIZE_STRIPPED", "8.1, use htmlspecialchars() instead"),
        ("MT_RAND_PHP", "8.3, as it uses a biased non-standard variant of Mt19937"),
        ("SUNFUNCS_RET_DOUBLE", date::sun::DEPRECATION),
        ("SUNFUNCS_RET_STRING", date::sun::DEPRECATION),
        ("SUNFUNCS_RET_TIMESTAMP", date::sun::DEPRECATION),
    ],
    constants: &[
        array::CONSTANTS,
        array::building::CONSTANTS,
        array::callbacks::CONSTANTS,
        array::sorting::CONSTANTS,
        assertions::CONSTANTS,
        buffering::CONSTANTS,
        date::date_time::CONSTANTS,
        date::sun::CONSTANTS,
        environment::CONSTANTS,
        errors::CONSTANTS,
        files::CONSTANTS,
        files::directories::CONSTANTS,
        files::glob::CONSTANTS,
        files::patterns::CONSTANTS,
        filter::CONSTANTS,
        hash::CONSTANTS,
        hash::password::CONSTANTS,
        html::CONSTANTS,
        image_types::CONSTANTS,
        ini::CONSTANTS,
        ini::settings::CONSTANTS,
        json::CONSTANTS,
        locale::CONSTANTS,
        locale::ITEMS,
        math::CONSTANTS,
        math::rounding::CONSTANTS,
        multibyte::case::CONSTANTS,
        multibyte::iconv::CONSTANTS,
        multibyte::mime::CONSTANTS,
        names::CONSTANTS,
        process::headers::CONSTANTS,
        process::posix::CONSTANTS,
        process::syslog::CONSTANTS,
        process::system::CONSTANTS,
        random::CONSTANTS,
        regex::CONSTANTS,
        regex::VERSION_CONSTANTS,
        stream::control::CONSTANTS,
        stream::filters::CONSTANTS,
        stream::io::CONSTANTS,
        stream::standard::CONSTANTS,
        stream::user_filters::CONSTANTS,
        stream::user_wrappers::CONSTANTS,
        string::CONSTANTS,
        string::paths::CONSTANTS,
        string::url::CONSTANTS,
        tokenizer::CONSTANTS,
        tokenizer::ids::CONSTANTS,
    ],
    read_included: stream::scripts::read_included,
    close_leftover_stream: stream::handle::close_leftover,
    log_to_system: process::syslog::log_error,
    extension_of: extensions::extension_of,
    is_tentative: reflection::signatures::is_tentative,
};

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::LIBRARY;

    /// Lookup takes the first match of a name in lower case, so any other entry could never be reached.
    #[test]
    fn every_name_can_be_looked_up() {
        let mut functions = HashSet::new();
        for name in LIBRARY.functions.iter().copied().flatten().map(|builtin| builtin.name) {
            assert!(name == name.to_lowercase() && functions.insert(name), "{name}");
        }
        let mut constants = HashSet::new();
        for (name, _) in LIBRARY.constants.iter().copied().flatten() {
            assert!(constants.insert(name), "{name}");
        }
    }
}
