//! One measured run of the script, in a child process.

use std::ffi::OsString;
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::mem;
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use minivm_lang::lexer::StartMode;

use super::engine::Engine;
use crate::console::Failure;
use crate::options::Options;
use crate::script::Script;

const CHUNK_BYTES: u64 = 64 << 10;
const TAIL_BYTES: usize = 1000;

pub struct Run {
    pub time: Duration,
    pub peak_bytes: u64,
    pub status: ExitStatus,
    /// Of standard output and standard error together.
    pub output_digest: u64,
    pub output_tail: Vec<u8>,
}

/// What every run finds on its standard input.
enum Input {
    Script(Vec<u8>),
    /// A redirected file, and the position to read it from.
    File(File, u64),
    /// A pipe or a terminal cannot be read twice.
    Nothing,
}

pub struct Launcher {
    arguments: Vec<OsString>,
    input: Input,
}

impl Launcher {
    pub fn new(options: &Options) -> Result<Self, Failure> {
        let script = options.script();
        let source = script.read()?;
        let lacks_tag = source.mode == StartMode::CodeOrTag && memchr::memmem::find(&source.text, b"<?php").is_none();
        let (selector, input): (Vec<OsString>, _) = match script {
            Script::File(path) if options.bench_php.is_some() && lacks_tag => {
                return Err(Failure::new(format!("PHP cannot run {}: it has no <?php", path.display())));
            }
            Script::File(path) if !path.is_file() => {
                return Err(Failure::new(format!("--bench cannot read {} twice: it is not a file", path.display())));
            }
            Script::File(path) => (vec![path.into()], redirected_file()),
            Script::Code(code) => (vec!["-r".into(), code.into(), "--".into()], redirected_file()),
            Script::StandardInput => (vec!["--".into()], Input::Script(source.text)),
        };
        let arguments = options.configuration().chain(selector).chain(options.arguments.iter().cloned()).collect();
        Ok(Self { arguments, input })
    }

    pub fn run(&self, engine: &Engine) -> io::Result<Run> {
        let stdin = match &self.input {
            Input::Script(_) => Stdio::piped(),
            Input::File(file, start) => {
                let mut file = file.try_clone()?;
                file.seek(SeekFrom::Start(*start))?;
                file.into()
            }
            Input::Nothing => Stdio::null(),
        };
        let (output, writer) = io::pipe()?;
        let mut command = Command::new(&engine.command[0]);
        command.args(&engine.command[1..]).args(&self.arguments);
        command.stdin(stdin).stdout(writer.try_clone()?).stderr(writer);

        let start = Instant::now();
        let mut child = command.spawn()?;
        // The output ends only when our copies of the pipe's writing end are closed too.
        drop(command);
        if let (Some(mut stdin), Input::Script(text)) = (child.stdin.take(), &self.input) {
            // The child reads all of its script before it prints. If it dies first, its status tells.
            _ = stdin.write_all(text);
        }
        let (output_digest, output_tail) = digest(output)?;
        let (status, peak_bytes) = wait(child)?;
        Ok(Run { time: start.elapsed(), peak_bytes, status, output_digest, output_tail })
    }
}

fn redirected_file() -> Input {
    let stdin = io::stdin().as_fd().try_clone_to_owned().map(File::from).ok();
    let file = stdin.filter(|file| file.metadata().is_ok_and(|metadata| metadata.is_file()));
    file.and_then(|mut file| file.stream_position().ok().map(|start| Input::File(file, start)))
        .unwrap_or(Input::Nothing)
}

/// Keeps only a hash and the last bytes, because Linux counts a parent's memory in the peak of its next child.
fn digest(mut output: impl Read) -> io::Result<(u64, Vec<u8>)> {
    let (mut hasher, mut tail) = (DefaultHasher::new(), Vec::new());
    loop {
        let kept = tail.len();
        if output.by_ref().take(CHUNK_BYTES).read_to_end(&mut tail)? == 0 {
            return Ok((hasher.finish(), tail.as_slice().into()));
        }
        hasher.write(&tail[kept..]);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
    }
}

/// Returns the child's status, and its peak resident memory in bytes.
fn wait(child: Child) -> io::Result<(ExitStatus, u64)> {
    // SAFETY: `rusage` holds only integers.
    let (mut status, mut usage) = (0, unsafe { mem::zeroed::<libc::rusage>() });
    // SAFETY: the call writes only to the two locals.
    if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * 1024))
}
