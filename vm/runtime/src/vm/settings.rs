//! The settings of `-d` and `ini_set`.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::time_limit::Watchdog;
use crate::builtin::Setting;
use crate::{Str, Throw, Vm, heap};

pub(super) const DEFAULT_MEMORY_LIMIT: usize = 128 << 20;

pub(super) struct Settings {
    watchdog: RefCell<Option<Watchdog>>,
    changed: RefCell<FxHashMap<&'static str, Str>>,
    /// What `error_reporting()` has set, in place of that setting's text.
    error_level: Cell<Option<i32>>,
    precision: Cell<i32>,
    serialize_precision: Cell<i32>,
    pub exceptions_ignore_arguments: Cell<bool>,
    assertions: Cell<bool>,
    has_short_tags: Cell<bool>,
    changes: Cell<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            watchdog: RefCell::default(),
            changed: RefCell::default(),
            error_level: Cell::new(None),
            precision: Cell::new(14),
            serialize_precision: Cell::new(-1),
            exceptions_ignore_arguments: Cell::new(false),
            assertions: Cell::new(true),
            has_short_tags: Cell::new(true),
            changes: Cell::new(0),
        }
    }
}

/// A number with an optional suffix K, M or G.
fn quantity(text: &[u8]) -> Option<i64> {
    let text = str::from_utf8(text).ok()?.trim();
    let unit =
        b"kmg".iter().position(|unit| text.as_bytes().last().is_some_and(|last| last.eq_ignore_ascii_case(unit)));
    let digits = &text[..text.len() - usize::from(unit.is_some())];
    digits.parse::<i64>().ok()?.checked_mul(1 << unit.map_or(0, |unit| 10 * (unit + 1)))
}

fn least_memory_limit() -> usize {
    heap::used().max(2 << 20)
}

impl Vm {
    /// The setting's value, if minivm has the setting.
    pub fn setting(&self, name: &[u8]) -> Option<Str> {
        let (Setting { name, default, .. }, _) = self.library().setting(name)?;
        if let Some(level) = self.settings.error_level.get().filter(|_| *name == "error_reporting") {
            return Some(Str::new(itoa::Buffer::new().format(level).as_bytes()));
        }
        Some(
            self.settings.changed.borrow().get(name).cloned().unwrap_or_else(|| Str::word(default.unwrap_or_default())),
        )
    }

    /// Its value unless that is the default, which is quick to tell.
    pub fn changed_setting(&self, name: &str) -> Option<Str> {
        self.settings.changed.borrow().get(name).cloned()
    }

    /// `max_memory_limit`, if a limit of `bytes` would pass it.
    fn memory_ceiling_under(&self, bytes: i64) -> Option<Str> {
        let passes = |most: i64| most >= 0 && !(0..=most).contains(&bytes);
        self.changed_setting("max_memory_limit").filter(|most| quantity(most).is_some_and(passes))
    }

    pub fn has_short_tags(&self) -> bool {
        self.settings.has_short_tags.get()
    }

    /// For the child of a fork, which has no other thread, and as in PHP no time limit.
    pub fn forget_threads(&self) {
        std::mem::forget(self.settings.watchdog.take());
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
            (b"memory_limit", bytes @ 0..) if self.memory_ceiling_under(bytes).is_some() => {
                let most = self.numeric_setting("max_memory_limit");
                self.warning(format!(
                    "Failed to set memory_limit to {bytes} bytes. Setting to max_memory_limit instead (currently: {most} bytes)"
                ))?;
                return Ok(self.change_setting(name, value));
            }
            (b"zend.assertions", mode) if (mode < 0) != (self.numeric_setting("zend.assertions") < 0) => {
                "zend.assertions may be completely enabled or disabled only in php.ini".into()
            }
            _ => return Ok(self.change_setting(name, value)),
        };
        self.warning(refusal).map(|()| false)
    }

    pub fn setting_is_on(&self, name: &str) -> bool {
        is_on(&self.setting(name.as_bytes()).unwrap_or_default())
    }

    /// Changes a setting, and says whether minivm has it and the value suits it.
    pub fn change_setting(&self, name: &[u8], value: &[u8]) -> bool {
        let Some((&Setting { name, .. }, _)) = self.library().setting(name) else { return false };
        let digits = quantity(value).and_then(|number| i32::try_from(number).ok()).filter(|&number| number >= -1);
        match (name, quantity(value), digits) {
            ("memory_limit", Some(bytes), _) if let Some(most) = self.memory_ceiling_under(bytes) => {
                return self.change_setting(b"memory_limit", &most);
            }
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
            ("disable_functions", ..) if !self.disable_functions(value) => return false,
            ("include_path", ..) if value.is_empty() => return false,
            ("syslog.filter", ..) if !matches!(value, b"all" | b"no-ctrl" | b"ascii" | b"raw") => return false,
            ("default_charset", ..) if value.iter().any(|byte| b"\0\r\n".contains(byte)) => return false,
            ("error_reporting", level, _) => {
                self.settings.error_level.set(None);
                self.set_error_level(level.unwrap_or(0));
            }
            ("zend.exception_string_param_max_len", Some(..0 | 1_000_001..), _) => return false,
            ("memory_limit" | "precision" | "serialize_precision", ..) => return false,
            _ => {}
        }
        self.settings.changed.borrow_mut().insert(name, Str::new(value));
        self.settings.changes.update(|changes| changes + 1);
        match name {
            "max_memory_limit" => {
                return self.change_setting(b"memory_limit", &self.setting(b"memory_limit").unwrap_or_default());
            }
            "short_open_tag" => self.settings.has_short_tags.set(self.setting_is_on(name)),
            "zend.assertions" => self.settings.assertions.set(self.numeric_setting(name) > 0),
            "zend.exception_ignore_args" => self.settings.exceptions_ignore_arguments.set(self.setting_is_on(name)),
            _ => {}
        }
        true
    }

    /// Changes the setting `error_reporting` with no text, since some programs do so around every token. `before` runs
    /// unless the last change was also made here.
    pub fn change_error_level(&self, level: i32, before: impl FnOnce()) {
        if self.settings.error_level.get().is_none() {
            before();
        }
        self.settings.error_level.set(Some(level));
        self.set_error_level(level.into());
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

/// Whether the value of a setting switches it on.
pub fn is_on(value: &[u8]) -> bool {
    let value = value.to_ascii_lowercase();
    matches!(&*value, b"on" | b"yes" | b"true" | b"stdout" | b"stderr") || quantity(&value).is_some_and(|n| n != 0)
}
