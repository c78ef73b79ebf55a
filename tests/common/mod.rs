//! Runs the `minivm` binary for a test, with a time limit.
#![allow(dead_code, reason = "each test crate uses a part")]

use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_minivm");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The interpreter alone, the default, and a JIT that compiles everything.
pub const MODES: [&str; 3] = ["--jit=off", "--jit=trace", "--jit-hot=1"];

/// The values of `MINIVM_STRESS`, which builds with debug assertions obey.
pub const STRESS_SWITCHES: [&str; 12] = [
    "background=5",
    "guard=1",
    "guard=2",
    "guard=7",
    "registers",
    "limits",
    "no-simplify",
    "no-ranges",
    "no-dead",
    "no-sink",
    "collect",
    "notes",
];

const TIME_LIMIT: Duration = Duration::from_secs(60);
const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Debug)]
pub struct Outcome {
    /// Bytes that are not UTF-8 appear as `\xNN`, here and in `stderr`.
    pub stdout: String,
    pub stderr: String,
    pub status: ExitStatus,
    pub timed_out: bool,
}

impl Outcome {
    /// Checks the exit status, and returns standard output.
    #[track_caller]
    pub fn exits_with(&self, status: i32) -> &str {
        assert_eq!(self.status.code(), Some(status), "{self:#?}");
        &self.stdout
    }

    /// Checks that the run succeeded with nothing on standard error, and returns standard output.
    #[track_caller]
    pub fn printed(&self) -> &str {
        assert_eq!(self.stderr, "", "{self:#?}");
        self.exits_with(0)
    }
}

/// Runs `minivm` with these arguments and no input.
pub fn minivm(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
    run(&mut command(arguments), "")
}

/// A command to adjust, and then to [`run`] or spawn. Its three streams are pipes.
pub fn command(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = piped(BINARY);
    command.args(arguments);
    command
}

/// The same for a line of shell, in which `$0` is the binary and `$1` is `argument`.
pub fn shell(line: &str, argument: &str) -> Command {
    let mut command = piped("sh");
    command.args(["-c", line, BINARY, argument]);
    command
}

fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command
        .env_remove("MINIVM_JIT")
        .env_remove("MINIVM_STRESS")
        .env_remove("PHPRC")
        .env_remove("PHP_INI_SCAN_DIR")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().expect("the command starts");
    let (stdin, input) = (child.stdin.take(), input.as_ref());
    thread::scope(|scope| {
        // A child need not read its input.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        finish(child)
    })
}

/// Collects the rest of a child's output, and kills the child if it passes the time limit.
pub fn finish(mut child: Child) -> Outcome {
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let (stdout, stderr) = (thread::spawn(|| read_all(stdout)), thread::spawn(|| read_all(stderr)));
    let (start, mut timed_out) = (Instant::now(), false);
    let status = loop {
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
        if start.elapsed() > TIME_LIMIT {
            timed_out = true;
            child.kill().unwrap();
        }
        thread::sleep(Duration::from_millis(2));
    };
    Outcome { stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap(), status, timed_out }
}

fn read_all(stream: Option<impl Read>) -> String {
    let mut bytes = Vec::new();
    if let Some(stream) = stream {
        stream.take(OUTPUT_LIMIT).read_to_end(&mut bytes).unwrap();
    }
    text(&bytes)
}

/// Unlike a lossy conversion, this keeps different invalid bytes different.
pub fn text(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// The real paths of the `.php` and `.mphp` files at any depth of a folder of the project, sorted.
pub fn scripts_under(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = Path::new(ROOT).join(folder);
    let mut scripts = Vec::new();
    for entry in fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display())) {
        let path = entry.unwrap().path();
        if path.is_dir() {
            scripts.extend(scripts_under(path));
        } else if path.extension().is_some_and(|extension| extension == "php" || extension == "mphp") {
            scripts.push(path.canonicalize().unwrap());
        }
    }
    scripts.sort();
    scripts
}
