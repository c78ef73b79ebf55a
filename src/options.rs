//! The options, and which arguments are the script's.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{ArgAction, CommandFactory, Parser, ValueEnum, ValueHint, value_parser};

use crate::generate::Generated;
use crate::script::Script;

const JIT_VARIABLE: &str = "MINIVM_JIT";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum JitMode {
    Off,
    Trace,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Dump {
    Oplines,
    Trace,
    Region,
    Ssa,
    Ir,
    Lowered,
    Intervals,
    Exits,
    Asm,
}

/// Runs PHP scripts, and compiles their hot paths to machine code.
#[derive(Default, Parser)]
#[command(
    name = "minivm",
    version,
    disable_version_flag = true,
    args_override_self = true,
    override_usage = "minivm [OPTIONS] SCRIPT [ARGS]...\n       \
                      minivm [OPTIONS] -r CODE [--] [ARGS]...\n       \
                      minivm [OPTIONS] [-- ARGS...] < SCRIPT\n       \
                      minivm -l FILE...",
    after_help = "With no script and a terminal, minivm opens a prompt. A .mphp file needs no <?php."
)]
pub struct Options {
    /// Run CODE, which needs no <?php
    #[arg(short = 'r', value_name = "CODE", allow_hyphen_values = true)]
    code: Option<OsString>,

    /// Run SCRIPT, as giving it first does
    #[arg(short = 'f', value_name = "SCRIPT", conflicts_with = "code")]
    file: Option<OsString>,

    /// Only check the syntax of each FILE
    #[arg(short = 'l', conflicts_with_all = ["code", "bench"])]
    pub lint: bool,

    /// Change a setting, such as memory_limit=1G
    #[arg(short = 'd', value_name = "KEY=VALUE")]
    pub settings: Vec<OsString>,

    /// Ignored: minivm never reads a php.ini
    #[arg(short = 'n')]
    no_ini: bool,

    /// Overrides $MINIVM_JIT [default: trace]
    #[arg(long, value_name = "MODE")]
    jit: Option<JitMode>,

    /// Runs before a loop, function or exit counts as hot
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub jit_hot: Option<u32>,

    /// At exit, say where the time went and what to change; FILE ends in .json or .html
    #[arg(long, value_name = "FILE", require_equals = true, conflicts_with = "lint")]
    pub explain: Option<Option<PathBuf>>,

    /// Name traces for Linux perf, in /tmp/perf-PID.map
    #[arg(long)]
    pub perf_map: bool,

    /// At exit, report traces, aborts, exits taken, code size and compile time
    #[arg(long)]
    pub jit_stats: bool,

    /// Report each trace that is compiled or abandoned
    #[arg(long)]
    pub jit_log: bool,

    /// Show stages: any of oplines,trace,ssa,ir,intervals,exits,asm
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    dump: Vec<Dump>,

    /// Time the script with the JIT off and on [default: 5 rounds]
    #[arg(
        long,
        value_name = "ROUNDS",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "5",
        value_parser = value_parser!(u32).range(1..),
        conflicts_with_all = ["explain", "jit_stats", "jit_log", "dump"]
    )]
    pub bench: Option<u32>,

    /// Print the manual page, or a shell's completions
    #[arg(long, value_name = "WHAT", exclusive = true)]
    pub generate: Option<Generated>,

    /// Print version
    #[arg(short, long, action = ArgAction::Version)]
    version: (),

    /// The script, and then its own arguments
    #[arg(value_name = "ARGS", value_hint = ValueHint::AnyPath, trailing_var_arg = true)]
    pub arguments: Vec<OsString>,
}

impl Options {
    /// Ends the process after `--help`, `--version` or a mistake.
    pub fn from_command_line() -> Self {
        let words: Vec<_> = env::args_os().collect();
        let mut options = match &words[..] {
            // With no option to parse, setting clap up would be most of minivm's own work at start-up.
            [_, script, ..] if !script.as_bytes().starts_with(b"-") => {
                Self { arguments: words[1..].into(), ..Self::default() }
            }
            _ => Self::parse_from(&words),
        };
        // As in PHP, all that follows `--` is the script's, so the script itself is on standard input.
        let follows_dashes = words.iter().rev().nth(options.arguments.len()).is_some_and(|word| word == "--");
        if options.code.is_none()
            && options.file.is_none()
            && !options.arguments.is_empty()
            && (options.lint || !follows_dashes)
        {
            options.file = Some(options.arguments.remove(0));
            options.jit = options.jit.or_else(|| take_leading_jit(&mut options.arguments));
        }
        options.jit = options.jit.or_else(|| {
            env::var_os(JIT_VARIABLE).filter(|value| !value.is_empty()).map(|value| jit_mode(&value, JIT_VARIABLE))
        });
        options
    }

    pub fn script(&self) -> Script<'_> {
        match (&self.code, &self.file) {
            (Some(code), _) => Script::Code(code),
            (None, Some(file)) => Script::File(file.as_ref()),
            (None, None) => Script::StandardInput,
        }
    }

    pub fn jit_mode(&self) -> JitMode {
        self.jit.unwrap_or(JitMode::Trace)
    }

    pub fn dumps(&self, stage: Dump) -> bool {
        self.dump.contains(&stage)
    }
}

/// Removes `--jit=MODE` or `--jit MODE` from the front of the script's arguments.
fn take_leading_jit(arguments: &mut Vec<OsString>) -> Option<JitMode> {
    let (value, words) = match &arguments[..] {
        [flag, value, ..] if flag == "--jit" => (value.as_os_str(), 2),
        _ => (OsStr::from_bytes(arguments.first()?.as_bytes().strip_prefix(b"--jit=")?), 1),
    };
    let mode = jit_mode(value, "'--jit <MODE>'");
    arguments.drain(..words);
    Some(mode)
}

fn jit_mode(value: &OsStr, origin: &str) -> JitMode {
    let value = value.to_string_lossy();
    JitMode::from_str(&value, false).unwrap_or_else(|_| {
        let message = format!("invalid value '{value}' for {origin}\n  [possible values: off, trace]");
        Options::command().error(ErrorKind::InvalidValue, message).exit()
    })
}
