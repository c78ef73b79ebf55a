//! The ways to run a script: minivm in some configuration, or PHP.
//!
//! A long run starts a million processes, so this uses no threads and no polling, unlike `common::run`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fmt, io, ptr};

use crate::common;
use crate::random::Random;

/// Processor time, so that a busy machine fails nothing.
const CPU_SECONDS: u64 = 5;
const OUTPUT_BYTES: u64 = 16 << 20;

const THRESHOLDS: [u32; 8] = [1, 2, 2, 3, 3, 4, 5, 7];
/// For long programs, whose profiles then have several waves of samples.
const HIGHEST_THRESHOLD: u32 = 56;

#[derive(Clone)]
pub struct Engine {
    program: PathBuf,
    options: Vec<String>,
    stress: Option<String>,
}

pub struct Run {
    /// Both streams, without the JIT's report.
    pub printed: String,
    pub status: ExitStatus,
    stats: String,
}

impl Engine {
    pub fn interpreter(binary: &Path) -> Self {
        Self { program: binary.into(), options: vec!["--jit=off".into()], stress: None }
    }

    /// The JIT as it is, and under stress, with thresholds and switches that depend on the seed.
    pub fn jits(binary: &Path, seed: u64, is_long: bool) -> [Self; 2] {
        let mut random = Random::new(seed, u64::MAX);
        let mut switches = vec![format!("guard={}", 1 + random.below(9))];
        switches.truncate(random.below(2));
        let others = common::STRESS_SWITCHES.iter().filter(|switch| !switch.starts_with("guard"));
        switches.extend(others.filter(|_| random.below(4) == 0).map(|&switch| switch.into()));
        for switch in switches.iter_mut().filter(|switch| switch.starts_with("background")) {
            *switch = format!("background={}", random.below(1000));
        }
        let stress = (!switches.is_empty()).then(|| switches.join(","));
        [(is_long, None), (false, stress)].map(|(is_patient, stress)| {
            let hot = random.pick(&THRESHOLDS) * if is_long { 4 } else { 1 };
            let mode = format!("--jit-hot={}", if is_patient { HIGHEST_THRESHOLD } else { hot });
            Self { program: binary.into(), options: vec![mode, "--jit-stats".into()], stress }
        })
    }

    /// The PHP that `MINIVM_PHP` names, which has to be 8.5, or else `php` on the path if that is 8.5.
    pub fn php() -> Option<Self> {
        let named = env::var_os("MINIVM_PHP");
        let program = named.clone().map_or_else(|| "php".into(), PathBuf::from);
        let version = Command::new(&program).args(["-n", "-r", "echo PHP_VERSION;"]).output();
        let is_suitable = version.is_ok_and(|version| version.stdout.starts_with(b"8.5."));
        assert!(is_suitable || named.is_none(), "MINIVM_PHP: {} is not PHP 8.5", program.display());
        is_suitable.then(|| Self { program, options: vec!["-n".into()], stress: None })
    }

    pub fn run(&self, script: &Path) -> Run {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = Command::new(&self.program);
        command.args(&self.options).arg(script).env_remove("MINIVM_JIT").env_remove("MINIVM_STRESS");
        // Printing a backtrace takes a hundred times as long as a run.
        command.env_remove("RUST_BACKTRACE");
        command.envs(self.stress.iter().map(|switches| ("MINIVM_STRESS", switches)));
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{}: {error}", self.program.display()));
        // The command holds the pipe open.
        drop(command);
        let limit = libc::rlimit { rlim_cur: CPU_SECONDS, rlim_max: CPU_SECONDS };
        // SAFETY: `limit` outlives the call, and the old limit may be null. The id is the child's until `wait`.
        unsafe { libc::prlimit(child.id() as libc::pid_t, libc::RLIMIT_CPU, &limit, ptr::null_mut()) };

        let mut bytes = Vec::new();
        reader.take(OUTPUT_BYTES).read_to_end(&mut bytes).unwrap();
        let mut printed = common::text(&bytes);
        let stats = take_stats(&mut printed).unwrap_or_default();
        Run { printed, status: child.wait().unwrap(), stats }
    }
}

/// Cuts out the report of `--jit-stats`. A panic, such as for a leak, may follow it.
fn take_stats(printed: &mut String) -> Option<String> {
    let start = printed.rfind("traces:   ")?;
    let end = printed[start..].find("\nthread '").map_or(printed.len(), |length| start + length);
    Some(printed.drain(start..end).collect())
}

/// The command, to be followed by a script.
impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stress.iter().try_for_each(|switches| write!(out, "MINIVM_STRESS={switches} "))?;
        write!(out, "{} {}", self.program.file_name().unwrap_or_default().display(), self.options.join(" "))
    }
}

impl Run {
    /// Whether it ended otherwise than by finishing or by a fatal error of the script.
    pub fn crashed(&self) -> bool {
        !matches!(self.status.code(), Some(0 | 255))
    }

    /// The number that follows `label` in the JIT's report.
    pub fn stat(&self, label: &str) -> u64 {
        let number = |(_, rest): (&str, &str)| rest.split_whitespace().next()?.parse().ok();
        self.stats.split_once(label).and_then(number).unwrap_or(0)
    }
}
