//! The variables that a script starts with.
//!
//! Copying the environment would be a large part of start-up. So, much as in PHP, `$_SERVER`, `$_ENV` and `$_REQUEST`
//! are defined when the first script that could reach them is compiled.

use std::cell::RefCell;
use std::env;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, SystemTime};

use memchr::memmem;
use minivm_runtime::{Array, Key, Str, Value, Vm};

use crate::options::Options;
use crate::script::Script;

struct OnDemand {
    name: &'static str,
    /// A script that contains none of these cannot see the variable.
    clues: &'static [&'static str],
    build: fn(&Superglobals, &Vm) -> Array,
}

/// In PHP `$_SERVER` always exists, so code that reaches globals by name finds it. The others have to be named.
const ON_DEMAND: &[OnDemand] = &[
    OnDemand {
        name: "_SERVER",
        clues: &["_SERVER", "GLOBALS", "get_defined_vars", "compact", "$$", "${"],
        build: Superglobals::server,
    },
    OnDemand { name: "_ENV", clues: &["$_ENV", "{_ENV", "'_ENV'", "\"_ENV\""], build: |_, vm| environment(vm, b'E') },
    OnDemand {
        name: "_REQUEST",
        clues: &["$_REQUEST", "{_REQUEST", "'_REQUEST'", "\"_REQUEST\""],
        build: |_, _| Array::new(),
    },
];

pub struct Superglobals {
    script_name: Str,
    /// Empty unless the script is a file.
    script_path: Str,
    argv: Array,
    start: Duration,
    undefined: RefCell<Vec<&'static OnDemand>>,
}

impl Superglobals {
    pub fn new(options: &Options) -> Self {
        let script = options.script();
        let arguments = options.arguments.iter().map(|argument| argument.as_bytes());
        Self {
            script_name: Str::new(script.name()),
            script_path: if matches!(script, Script::File(_)) { Str::new(script.name()) } else { Str::empty() },
            argv: [script.name()].into_iter().chain(arguments).map(Value::from).collect(),
            start: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            undefined: RefCell::new(ON_DEMAND.iter().collect()),
        }
    }

    pub fn define_eager(&self, vm: &Vm) {
        minivm_stdlib::set_arguments(vm, self.argv.clone());
        define(vm, "argv", self.argv.clone());
        define(vm, "argc", self.argv.len());
        for name in ["_GET", "_POST", "_COOKIE", "_FILES"] {
            define(vm, name, Array::new());
        }
        // Keeps its place in the order of `$GLOBALS`.
        vm.globals().variable(b"_SERVER");
    }

    /// Defines what the source text `script` could reach.
    pub fn define_reachable(&self, vm: &Vm, script: &[u8]) {
        let is_reachable = |variable: &mut &OnDemand| {
            variable.clues.iter().any(|clue| memmem::find(script, clue.as_bytes()).is_some())
        };
        for variable in self.undefined.borrow_mut().extract_if(.., is_reachable) {
            define(vm, variable.name, (variable.build)(self, vm));
        }
    }

    fn server(&self, vm: &Vm) -> Array {
        let entries: [(&str, Value); _] = [
            ("PHP_SELF", self.script_name.clone().into()),
            ("SCRIPT_NAME", self.script_name.clone().into()),
            ("SCRIPT_FILENAME", self.script_path.clone().into()),
            ("PATH_TRANSLATED", self.script_path.clone().into()),
            ("DOCUMENT_ROOT", "".into()),
            ("REQUEST_TIME_FLOAT", (self.start.as_micros() as f64 / 1e6).into()),
            ("REQUEST_TIME", (self.start.as_secs() as i64).into()),
            ("argv", self.argv.clone().into()),
            ("argc", self.argv.len().into()),
        ];
        if !is_in_order(vm, b'S') {
            return Array::new();
        }
        let mut server = environment(vm, b'S');
        for (key, value) in entries {
            server.insert(&Key::from(key), value);
        }
        server
    }
}

fn define(vm: &Vm, name: &str, value: impl Into<Value>) {
    vm.globals().variable(name.as_bytes()).bind(value.into());
}

fn is_in_order(vm: &Vm, letter: u8) -> bool {
    vm.changed_setting("variables_order").is_none_or(|order| order.to_ascii_uppercase().contains(&letter))
}

/// Empty unless `variables_order` has the letter.
fn environment(vm: &Vm, letter: u8) -> Array {
    if !is_in_order(vm, letter) {
        return Array::new();
    }
    env::vars_os().map(|(name, value)| (Key::from(Str::new(name.as_bytes())), Value::from(value.as_bytes()))).collect()
}
