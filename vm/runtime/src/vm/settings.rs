//! The settings of `-d` and `ini_set`.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::time_limit::Watchdog;
use crate::{Str, Throw, Vm, heap};

pub(super) const DEFAULT_MEMORY_LIMIT: usize = 128 << 20;

/// Every setting that minivm acts on, with the value it has under `php -n`.
const DEFAULTS: &[(&str, &str)] = &[
    ("allow_url_fopen", "1"),
    ("allow_url_include", "0"),
    ("arg_separator.output", "&"),
    ("assert.active", "1"),
    ("assert.bail", "0"),
    ("assert.callback", ""),
    ("assert.exception", "1"),
    ("assert.warning", "1"),
    ("date.default_latitude", "31.7667"),
    ("date.default_longitude", "35.2333"),
    ("date.sunrise_zenith", "90.833333"),
    ("date.sunset_zenith", "90.833333"),
    ("date.timezone", "UTC"),
    ("default_charset", "UTF-8"),
    ("default_socket_timeout", "60"),
    ("display_errors", "1"),
    ("error_append_string", ""),
    ("error_log", ""),
    ("error_prepend_string", ""),
    ("error_reporting", ""),
    ("fatal_error_backtraces", "1"),
    ("highlight.comment", "#FF8000"),
    ("highlight.default", "#0000BB"),
    ("highlight.html", "#000000"),
    ("highlight.keyword", "#007700"),
    ("highlight.string", "#DD0000"),
    ("html_errors", "0"),
    ("iconv.input_encoding", ""),
    ("iconv.internal_encoding", ""),
    ("iconv.output_encoding", ""),
    ("ignore_repeated_errors", "0"),
    ("ignore_user_abort", "0"),
    ("include_path", ".:/usr/share/php"),
    ("input_encoding", ""),
    ("internal_encoding", ""),
    ("log_errors", "0"),
    ("max_execution_time", "0"),
    ("mbstring.detect_order", ""),
    ("mbstring.http_input", ""),
    ("mbstring.http_output", ""),
    ("mbstring.internal_encoding", ""),
    ("mbstring.language", "neutral"),
    ("mbstring.regex_retry_limit", "1000000"),
    ("mbstring.strict_detection", "0"),
    ("mbstring.substitute_character", ""),
    ("memory_limit", "128M"),
    ("output_encoding", ""),
    ("pcre.backtrack_limit", "1000000"),
    ("pcre.jit", "1"),
    ("pcre.recursion_limit", "100000"),
    ("precision", "14"),
    ("serialize_precision", "-1"),
    ("sys_temp_dir", ""),
    ("syslog.facility", "LOG_USER"),
    ("syslog.filter", "no-ctrl"),
    ("syslog.ident", "php"),
    ("unserialize_callback_func", ""),
    ("unserialize_max_depth", "4096"),
    ("zend.assertions", "1"),
    ("zend.enable_gc", "1"),
    ("zend.exception_ignore_args", "0"),
    ("zend.exception_string_param_max_len", "15"),
];

/// Settings that scripts read and set, but that change nothing at the command line.
const INERT: &[(&str, &str)] = &[
    ("default_mimetype", "text/html"),
    ("display_startup_errors", "1"),
    ("docref_ext", ""),
    ("docref_root", ""),
    ("filter.default_flags", ""),
    ("implicit_flush", "1"),
    ("max_input_time", "-1"),
    ("mbstring.encoding_translation", "0"),
    ("mbstring.http_output_conv_mimetypes", r"^(text/|application/xhtml\+xml)"),
    ("mbstring.regex_stack_limit", "100000"),
    ("post_max_size", "8M"),
    ("realpath_cache_size", "4096K"),
    ("register_argc_argv", "0"),
    ("report_memleaks", "1"),
    ("upload_max_filesize", "2M"),
    ("user_agent", ""),
];

/// Settings whose only value in minivm is the default. Any other is refused.
const FIXED: &[(&str, &str)] = &[
    ("auto_append_file", ""),
    ("auto_detect_line_endings", "0"),
    ("auto_prepend_file", ""),
    ("disable_functions", ""),
    ("filter.default", "unsafe_raw"),
    ("max_input_nesting_level", "64"),
    ("max_input_vars", "1000"),
    ("open_basedir", ""),
    ("output_buffering", "0"),
    ("output_handler", ""),
    ("short_open_tag", "1"),
    ("variables_order", "EGPCS"),
];

pub(super) struct Settings {
    watchdog: RefCell<Option<Watchdog>>,
    changed: RefCell<FxHashMap<&'static str, Str>>,
    precision: Cell<i32>,
    serialize_precision: Cell<i32>,
    pub exceptions_ignore_arguments: Cell<bool>,
    assertions: Cell<bool>,
    changes: Cell<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            watchdog: RefCell::default(),
            changed: RefCell::default(),
            precision: Cell::new(14),
            serialize_precision: Cell::new(-1),
            exceptions_ignore_arguments: Cell::new(false),
            assertions: Cell::new(true),
            changes: Cell::new(0),
        }
    }
}

fn known(name: &[u8]) -> Option<&'static (&'static str, &'static str)> {
    DEFAULTS.iter().chain(INERT).chain(FIXED).find(|(known, _)| known.as_bytes() == name)
}

/// A number with an optional suffix K, M or G.
fn quantity(text: &[u8]) -> Option<i64> {
    let text = str::from_utf8(text).ok()?.trim();
    let unit = ["k", "m", "g"].iter().position(|unit| text.to_ascii_lowercase().ends_with(unit));
    let digits = &text[..text.len() - usize::from(unit.is_some())];
    digits.parse::<i64>().ok()?.checked_mul(1 << unit.map_or(0, |unit| 10 * (unit + 1)))
}

fn least_memory_limit() -> usize {
    heap::used().max(2 << 20)
}

impl Vm {
    /// The setting's value, if minivm has the setting.
    pub fn setting(&self, name: &[u8]) -> Option<Str> {
        let (name, default) = known(name)?;
        Some(self.settings.changed.borrow().get(name).cloned().unwrap_or_else(|| Str::from(*default)))
    }

    /// The names of all settings, in no order.
    pub fn setting_names(&self) -> impl Iterator<Item = &'static str> {
        DEFAULTS.iter().chain(INERT).chain(FIXED).map(|(name, _)| *name)
    }

    /// The setting as a number, or zero.
    pub fn numeric_setting(&self, name: &str) -> i64 {
        self.setting(name.as_bytes()).and_then(|value| quantity(&value)).unwrap_or(0)
    }

    /// Goes up with every change, so that what was read from the settings can be kept.
    pub fn settings_version(&self) -> u64 {
        self.settings.changes.get()
    }

    /// Whether `assert` looks at its arguments.
    #[inline]
    pub fn assertions_enabled(&self) -> bool {
        self.settings.assertions.get()
    }

    /// The same, for traces to read.
    pub fn assertions_setting(&self) -> &Cell<bool> {
        &self.settings.assertions
    }

    /// Changes a setting for the running script, with PHP's warnings for the changes that it refuses.
    pub fn change_setting_at_run_time(&self, name: &[u8], value: &[u8]) -> Result<bool, Throw> {
        let refusal = match (name, quantity(value).unwrap_or(0)) {
            (b"memory_limit", bytes @ 0..) if (bytes as usize) < least_memory_limit() => {
                format!(
                    "Failed to set memory limit to {bytes} bytes (Current memory usage is {} bytes)",
                    least_memory_limit()
                )
            }
            (b"zend.assertions", mode) if (mode < 0) != (self.numeric_setting("zend.assertions") < 0) => {
                "zend.assertions may be completely enabled or disabled only in php.ini".into()
            }
            _ => return Ok(self.change_setting(name, value)),
        };
        self.warning(refusal).map(|()| false)
    }

    pub fn setting_is_on(&self, name: &str) -> bool {
        let value = self.setting(name.as_bytes()).unwrap_or_default().to_ascii_lowercase();
        matches!(&*value, b"on" | b"yes" | b"true" | b"stdout" | b"stderr") || quantity(&value).is_some_and(|n| n != 0)
    }

    /// Changes a setting, and says whether minivm has it and the value suits it.
    pub fn change_setting(&self, name: &[u8], value: &[u8]) -> bool {
        let Some(&(name, _)) = known(name) else { return false };
        if let Some((_, default)) = FIXED.iter().find(|(fixed, _)| *fixed == name) {
            return value == default.as_bytes() || (value.is_empty() && *default == "0");
        }
        let digits = quantity(value).and_then(|number| i32::try_from(number).ok()).filter(|&number| number >= -1);
        match (name, quantity(value), digits) {
            ("memory_limit", Some(..0), _) => heap::set_limit(usize::MAX),
            ("memory_limit", Some(bytes), _) if bytes as usize >= least_memory_limit() => {
                heap::set_limit(bytes as usize);
            }
            ("precision", _, Some(digits)) => self.settings.precision.set(digits),
            ("serialize_precision", _, Some(digits)) => self.settings.serialize_precision.set(digits),
            ("max_execution_time", seconds, _) => {
                self.settings.watchdog.take();
                let limit = seconds.filter(|&seconds| seconds > 0).map(|seconds| Duration::from_secs(seconds as u64));
                self.settings.watchdog.replace(limit.and_then(Watchdog::start));
            }
            ("include_path", ..) if value.is_empty() => return false,
            ("syslog.filter", ..) if !matches!(value, b"all" | b"no-ctrl" | b"ascii" | b"raw") => return false,
            ("default_charset", ..) if value.iter().any(|byte| b"\0\r\n".contains(byte)) => return false,
            ("error_reporting", level, _) => self.set_error_level(level.unwrap_or(0)),
            ("zend.exception_string_param_max_len", Some(..0 | 1_000_001..), _) => return false,
            ("memory_limit" | "precision" | "serialize_precision", ..) => return false,
            _ => {}
        }
        self.settings.changed.borrow_mut().insert(name, Str::new(value));
        self.settings.changes.update(|changes| changes + 1);
        match name {
            "zend.assertions" => self.settings.assertions.set(self.numeric_setting(name) > 0),
            "zend.exception_ignore_args" => self.settings.exceptions_ignore_arguments.set(self.setting_is_on(name)),
            _ => {}
        }
        true
    }

    /// The digits of a float that is turned into a string; -1 for the fewest that identify it.
    #[inline]
    pub fn precision(&self) -> i32 {
        self.settings.precision.get()
    }

    /// The same for `var_dump`, `var_export` and `json_encode`.
    pub fn serialize_precision(&self) -> i32 {
        self.settings.serialize_precision.get()
    }
}
