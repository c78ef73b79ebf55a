//! The options, and which arguments are the script's.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, ValueEnum, ValueHint, value_parser};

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
    disable_help_flag = true,
    args_override_self = true,
    override_usage = "minivm [OPTIONS] SCRIPT [ARGS]...\n       \
                      minivm [OPTIONS] -r CODE [--] [ARGS]...\n       \
                      minivm [OPTIONS] [-B CODE] (-R CODE | -F SCRIPT) [-E CODE] [--] [ARGS]...\n       \
                      minivm [OPTIONS] [-- ARGS...] < SCRIPT\n       \
                      minivm -l FILE...",
    after_help = "With no script and a terminal, minivm opens a prompt. A .mphp file needs no <?php."
)]
pub struct Options {
    /// Run CODE, which needs no <?php
    #[arg(short = 'r', long = "run", value_name = "CODE", allow_hyphen_values = true)]
    code: Option<OsString>,

    /// Run SCRIPT, as giving it first does
    #[arg(short = 'f', long, value_name = "SCRIPT", conflicts_with = "code")]
    file: Option<OsString>,

    /// Only check the syntax of each FILE
    #[arg(short = 'l', long = "syntax-check", conflicts_with_all = ["code", "bench"])]
    pub lint: bool,

    /// Change a setting, such as memory_limit=1G
    #[arg(short = 'd', long = "define", value_name = "KEY=VALUE")]
    pub settings: Vec<OsString>,

    /// Read this php.ini, or the one in this folder, in place of $PHPRC's
    #[arg(short = 'c', long = "php-ini", value_name = "PATH")]
    pub ini_path: Option<PathBuf>,

    /// Ignore $PHPRC and $PHP_INI_SCAN_DIR
    #[arg(short = 'n', long = "no-php-ini")]
    pub ignores_ini: bool,

    /// Open the prompt
    #[arg(short = 'a', long, conflicts_with_all = ["code", "file", "lint"])]
    pub interactive: bool,

    #[command(flatten)]
    pub lines: Lines,

    #[command(flatten)]
    pub inquiry: Inquiry,

    /// Accepted, as in PHP, where they change nothing at the command line
    #[arg(short = 'q', long, visible_short_aliases = ['C', 'e', 'H'], aliases = ["no-chdir", "profile-info", "hide-args"])]
    no_header: bool,

    #[arg(short = 'S', long, short_alias = 't', alias = "docroot", hide = true)]
    pub server: Option<OsString>,

    /// Overrides $MINIVM_JIT [default: trace]
    #[arg(long, value_name = "MODE")]
    jit: Option<JitMode>,

    /// Runs before a loop, function or exit counts as hot
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub jit_hot: Option<u32>,

    /// At exit, say where the time went and what to change; FILE ends in .html, .json, .folded or .callgrind
    #[arg(long, value_name = "FILE", require_equals = true, conflicts_with = "lint")]
    pub explain: Option<Option<PathBuf>>,

    /// As --explain, and also name the lines that made what was alive at the peak of memory
    #[arg(long, conflicts_with = "lint")]
    pub explain_memory: bool,

    /// Name traces for Linux perf, in /tmp/perf-PID.map
    #[arg(long)]
    pub perf_map: bool,

    /// At exit, report traces, aborts, exits taken, code size and compile time
    #[arg(long)]
    pub jit_stats: bool,

    /// Report each trace that is compiled or abandoned
    #[arg(long)]
    pub jit_log: bool,

    /// Show stages: any of oplines,trace,region,ssa,ir,lowered,intervals,exits,asm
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
        conflicts_with_all = ["explain", "explain_memory", "jit_stats", "jit_log", "dump"]
    )]
    pub bench: Option<u32>,

    /// As --bench, and also time PHP with and without its JIT [default: php]
    #[arg(
        long,
        value_name = "COMMAND",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "php",
        conflicts_with_all = ["explain", "explain_memory", "jit_stats", "jit_log", "dump", "lint", "Lines"]
    )]
    pub bench_php: Option<PathBuf>,

    /// Print the manual page, or a shell's completions
    #[arg(long, value_name = "WHAT", exclusive = true)]
    pub generate: Option<Generated>,

    /// Print the versions of minivm and of PHP
    #[arg(short, long)]
    pub version: bool,

    /// Print help
    #[arg(short, long, short_alias = '?', alias = "usage", action = clap::ArgAction::Help)]
    help: (),

    /// The script, and then its own arguments
    #[arg(value_name = "ARGS", value_hint = ValueHint::AnyPath, trailing_var_arg = true)]
    pub arguments: Vec<OsString>,
}

/// Code to run over the lines of standard input.
#[derive(Args, Default)]
#[group(conflicts_with_all = ["code", "file", "lint", "bench", "interactive"])]
pub struct Lines {
    /// Run CODE before the first line of input
    #[arg(short = 'B', long, value_name = "CODE", allow_hyphen_values = true)]
    pub process_begin: Option<OsString>,

    /// Run CODE for each line of input, which is in $argn, with its number in $argi
    #[arg(short = 'R', long, value_name = "CODE", allow_hyphen_values = true)]
    pub process_code: Option<OsString>,

    /// Run SCRIPT for each line, likewise
    #[arg(short = 'F', long, value_name = "SCRIPT", conflicts_with = "process_code")]
    pub process_file: Option<PathBuf>,

    /// Run CODE after the last line
    #[arg(short = 'E', long, value_name = "CODE", allow_hyphen_values = true)]
    pub process_end: Option<OsString>,
}

impl Lines {
    pub fn are_wanted(&self) -> bool {
        let codes = [&self.process_begin, &self.process_code, &self.process_end];
        self.process_file.is_some() || codes.into_iter().any(Option::is_some)
    }
}

/// What to print in place of running a script.
#[derive(Args, Default)]
#[group(multiple = false)]
pub struct Inquiry {
    /// Print the script without comments and spare whitespace
    #[arg(short = 'w', long)]
    pub strip: bool,

    /// Print the script as HTML, in colours
    #[arg(short = 's', long, alias = "syntax-highlighting")]
    pub syntax_highlight: bool,

    /// List the extensions
    #[arg(short = 'm', long)]
    pub modules: bool,

    /// Print phpinfo()
    #[arg(short = 'i', long)]
    pub info: bool,

    /// Name the php.ini files, or with =diff the settings that they have changed
    #[arg(long, value_name = "diff", require_equals = true, value_parser = ["diff"], hide_possible_values = true)]
    pub ini: Option<Option<String>>,

    /// Describe a function
    #[arg(long, value_name = "NAME", alias = "rfunction")]
    pub rf: Option<OsString>,

    /// Describe a class
    #[arg(long, value_name = "NAME", alias = "rclass")]
    pub rc: Option<OsString>,

    #[arg(long, value_name = "NAME", alias = "rextension", hide = true)]
    pub re: Option<OsString>,

    /// Show an extension's settings
    #[arg(long, value_name = "NAME", alias = "rextinfo")]
    pub ri: Option<OsString>,
}

/// Whether the command was started as `php`, or as something like `php8.5`.
pub fn is_named_php() -> bool {
    let path = PathBuf::from(env::args_os().next().unwrap_or_default());
    path.file_name().is_some_and(|name| name.as_bytes().starts_with(b"php"))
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
            && !options.lines.are_wanted()
            && !options.arguments.is_empty()
            && (options.lint || !follows_dashes)
        {
            options.file = Some(options.arguments.remove(0));
            options.jit = options.jit.or_else(|| take_leading_jit(&mut options.arguments));
        }
        options.bench = options.bench.or(options.bench_php.is_some().then_some(5));
        options.explain = options.explain.or(options.explain_memory.then_some(None));
        options.jit = options
            .jit
            .or_else(|| env::var_os(JIT_VARIABLE).filter(|value| !value.is_empty()).map(|value| jit_mode(&value)));
        options
    }

    pub fn script(&self) -> Script<'_> {
        match (&self.code, &self.file) {
            (Some(code), _) => Script::Code(code),
            (None, Some(file)) => Script::File(file.as_ref()),
            (None, None) => Script::StandardInput,
        }
    }

    /// The options that choose settings, as another process would be given them.
    pub fn configuration(&self) -> impl Iterator<Item = OsString> {
        let settings = self.settings.iter().flat_map(|setting| ["-d".into(), setting.clone()]);
        let ini_path = self.ini_path.iter().flat_map(|path| ["-c".into(), path.into()]);
        settings.chain(ini_path).chain(self.ignores_ini.then(|| "-n".into()))
    }

    pub fn jit_mode(&self) -> JitMode {
        self.jit.unwrap_or(JitMode::Trace)
    }

    pub fn dumps(&self, stage: Dump) -> bool {
        self.dump.contains(&stage)
    }
}

/// Removes `--jit=off` or `--jit=trace` from the front of the script's arguments.
fn take_leading_jit(arguments: &mut Vec<OsString>) -> Option<JitMode> {
    let mode = JitMode::from_str(arguments.first()?.to_str()?.strip_prefix("--jit=")?, false).ok()?;
    (!is_named_php()).then(|| arguments.remove(0)).map(|_| mode)
}

fn jit_mode(value: &OsStr) -> JitMode {
    let value = value.to_string_lossy();
    JitMode::from_str(&value, false).unwrap_or_else(|_| {
        let message = format!("invalid value '{value}' for {JIT_VARIABLE}\n  [possible values: off, trace]");
        Options::command().error(ErrorKind::InvalidValue, message).exit()
    })
}
