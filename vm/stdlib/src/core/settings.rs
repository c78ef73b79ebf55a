//! The settings of the engine itself, which the VM acts on by name.

use minivm_runtime::is_on;

use crate::prelude::*;
use crate::standard::files::basedir;

register!(Settings(&[
    Setting::new("allow_url_fopen", "1").system(),
    Setting::new("allow_url_include", "0").system(),
    Setting::new("arg_separator.input", "&").per_directory(),
    Setting::new("arg_separator.output", "&"),
    Setting::unset("auto_append_file").per_directory(),
    Setting::unset("auto_prepend_file").per_directory(),
    Setting::new("default_charset", "UTF-8"),
    Setting::new("disable_functions", "").system(),
    Setting::new("display_errors", "1"),
    Setting::new("display_startup_errors", "1"),
    Setting::unset("error_append_string"),
    Setting::unset("error_log").admitted_by(basedir::admit_log),
    Setting::unset("error_prepend_string"),
    Setting::unset("error_reporting"),
    Setting::new("fatal_error_backtraces", "1"),
    Setting::new("highlight.comment", "#FF8000"),
    Setting::new("highlight.default", "#0000BB"),
    Setting::new("highlight.html", "#000000"),
    Setting::new("highlight.keyword", "#007700"),
    Setting::new("highlight.string", "#DD0000"),
    Setting::new("html_errors", "0"),
    Setting::new("ignore_repeated_errors", "0"),
    Setting::new("ignore_user_abort", "0"),
    Setting::new("include_path", ".:/usr/share/php"),
    Setting::unset("input_encoding"),
    Setting::unset("internal_encoding"),
    Setting::new("log_errors", "0"),
    Setting::new("max_execution_time", "0"),
    Setting::new("max_input_nesting_level", "64").per_directory(),
    Setting::new("max_input_vars", "1000").per_directory(),
    Setting::new("max_memory_limit", "-1").system(),
    Setting::new("memory_limit", "128M"),
    Setting::unset("open_basedir").admitted_by(basedir::admit_narrower),
    Setting::new("output_buffering", "0").per_directory(),
    Setting::unset("output_encoding"),
    Setting::unset("output_handler").per_directory(),
    Setting::new("precision", "14"),
    Setting::new("serialize_precision", "-1"),
    Setting::new("short_open_tag", "1").per_directory(),
    Setting::unset("sys_temp_dir").system(),
    Setting::new("syslog.facility", "LOG_USER").system(),
    Setting::new("syslog.filter", "no-ctrl"),
    Setting::new("syslog.ident", "php").system(),
    Setting::unset("unserialize_callback_func"),
    Setting::new("variables_order", "EGPCS").per_directory(),
    Setting::new("zend.assertions", "1"),
    Setting::new("zend.enable_gc", "1"),
    Setting::new("zend.exception_ignore_args", "0"),
    Setting::new("zend.exception_string_param_max_len", "15"),
    // Scripts read and set these, but they change nothing at the command line.
    Setting::new("default_mimetype", "text/html"),
    Setting::new("docref_ext", ""),
    Setting::new("docref_root", ""),
    Setting::new("implicit_flush", "1"),
    Setting::new("max_input_time", "-1").per_directory(),
    Setting::new("post_max_size", "8M").per_directory(),
    Setting::new("realpath_cache_size", "4096K").system(),
    Setting::new("register_argc_argv", "0").per_directory(),
    Setting::new("report_memleaks", "1").deprecated_by(when_off),
    Setting::new("upload_max_filesize", "2M").per_directory(),
]));

fn when_off(name: &[u8], value: &[u8]) -> Option<Vec<u8>> {
    if is_on(value) { None } else { Some(bytes!["Directive '", name, "' is deprecated"]) }
}
