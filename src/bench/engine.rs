//! The commands that can be timed.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::console::{self, Failure};
use crate::options::Options;

const OPCACHE: [&str; 2] = ["opcache.enable_cli=1", "opcache.file_update_protection=0"];
const TRACING: [&str; 2] = ["opcache.jit=tracing", "opcache.jit_buffer_size=128M"];
/// Before 8.5, OPcache was a library that a `php.ini` had to load.
const LOAD_OPCACHE: &str = "zend_extension=opcache";
const ASK_FOR_JIT: &str = "exit(function_exists('opcache_get_status') && @opcache_get_status()['jit']['on'] ? 0 : 3);";

pub struct Engine {
    pub label: &'static str,
    /// The program, and the arguments that come before the user's.
    pub command: Vec<OsString>,
}

impl Engine {
    /// With the JIT off and on.
    pub fn of_minivm(options: &Options) -> Result<[Self; 2], Failure> {
        let program = env::current_exe().map_err(|error| cannot_run(Path::new("minivm"), &error))?;
        let hot = options.jit_hot.map(|runs| format!("--jit-hot={runs}").into());
        let command = |label: &str| [program.clone().into(), label.into()].into_iter().chain(hot.clone()).collect();
        Ok(["--jit=off", "--jit=trace"].map(|label| Self { label, command: command(label) }))
    }

    /// Without its JIT, and with it if that can be turned on.
    pub fn of_php(program: &Path, options: &Options) -> Result<Vec<Self>, Failure> {
        let ask = |settings: &[OsString], arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(settings).args(options.configuration()).args(arguments).stdin(Stdio::null());
            command.output().map_err(|error| cannot_run(program, &error))
        };
        if String::from_utf8_lossy(&ask(&[], &["-v"])?.stdout).contains("minivm") {
            let advice = "name PHP with --bench-php=COMMAND";
            return Err(Failure::new(format!("{} is minivm itself: {advice}", program.display())));
        }
        let engine = |label, settings: Vec<_>| Self { label, command: [vec![program.into()], settings].concat() };
        for loading in [&[][..], &[LOAD_OPCACHE]] {
            let [without, with] =
                [&["opcache.jit=disable"][..], &TRACING].map(|jit| defined(&[loading, &OPCACHE, jit].concat()));
            if ask(&with, &["-r", ASK_FOR_JIT])?.status.success() {
                return Ok(vec![engine("php", without), engine("php, JIT", with)]);
            }
        }
        console::print(format!("The JIT of {} cannot be turned on, so it is timed without.\n", program.display()))?;
        Ok(vec![engine("php", Vec::new())])
    }
}

fn defined(settings: &[&str]) -> Vec<OsString> {
    settings.iter().flat_map(|&setting| ["-d".into(), setting.into()]).collect()
}

pub fn cannot_run(program: &Path, error: &std::io::Error) -> Failure {
    Failure::new(format!("cannot run {}: {}", program.display(), console::cause(error)))
}
