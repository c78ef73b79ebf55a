//! Child processes, and `proc_open` with its family.

use std::cell::Cell;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;

use rustix::process::{Pid, WaitOptions, WaitStatus, waitpid};
use rustix::pty::{self, OpenptFlags};

use crate::environment;
use crate::prelude::*;
use crate::stream::descriptor::Descriptor;
use crate::stream::device::waiting;
use crate::stream::handle::{Open, invalid_resource};
use crate::stream::memory::Temporary;
use crate::stream::wrappers::{self, as_path};
use crate::stream::{Caller, Stream, context};

functions! { proc_close, proc_get_status, proc_open, proc_terminate }

pub struct Child {
    id: Pid,
    /// Once it has ended, after which its id may be another's.
    outcome: Cell<Option<WaitStatus>>,
}

impl Child {
    /// What has been printed goes out first.
    pub fn spawn(vm: &Vm, mut command: Command) -> Result<io::Result<Self>> {
        vm.flush()?;
        Ok(command.spawn().map(|child| Self { id: Pid::from_child(&child), outcome: Cell::new(None) }))
    }

    fn status(&self, options: WaitOptions) -> io::Result<Option<WaitStatus>> {
        if self.outcome.get().is_some() {
            return Ok(self.outcome.get());
        }
        let status = waitpid(Some(self.id), options)?.map(|(_, status)| status);
        self.outcome.set(status.filter(|status| !status.stopped()));
        Ok(status)
    }

    /// The exit status, or the system's raw status if a signal ended it.
    pub fn wait(&self, vm: &Vm) -> Result<i64> {
        let status = waiting(vm, || self.status(WaitOptions::empty()))?.ok().flatten();
        Ok(status.map_or(-1, |status| status.exit_status().unwrap_or(status.as_raw()).into()))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.status(WaitOptions::NOHANG);
    }
}

fn set_environment(command: &mut Command, variables: impl Iterator<Item = (Vec<u8>, Str)>) {
    command.env_clear();
    for (name, value) in variables {
        let value = &value[..memchr::memchr(0, &value).unwrap_or(value.len())];
        command.env(OsStr::from_bytes(&name), OsStr::from_bytes(value));
    }
}

fn name_of(key: Key) -> Vec<u8> {
    match key {
        Key::Int(number) => number.to_string().into(),
        Key::Str(name) => name.to_vec(),
    }
}

/// A program with the VM's environment.
fn program(vm: &Vm, name: &[u8]) -> Command {
    let path = environment::variable(vm, b"PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
    let is_program = |path: &PathBuf| path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    // The search must not depend on the environment that the child gets.
    let folders = path.split(|&byte| byte == b':').filter(|_| !name.contains(&b'/'));
    let found = folders.map(|folder| as_path(folder).join(as_path(name))).find(is_program);
    let mut command = Command::new(found.as_deref().unwrap_or(as_path(name)));
    command.arg0(OsStr::from_bytes(name));
    let variables = environment::variables(vm);
    let variables = variables.iter().filter_map(|(name, value)| Some((name_of(name), value.into_str().ok()?)));
    set_environment(&mut command, variables);
    command
}

pub fn shell(vm: &Vm, line: &[u8]) -> Command {
    let mut command = program(vm, b"/bin/sh");
    command.arg0("sh").arg("-c").arg(OsStr::from_bytes(line));
    command
}

/// The command and its first word.
fn listed_command(call: &Call, words: &Array) -> Result<(Command, Str)> {
    let words = words.values().map(|word| ops::to_string(call.vm, &word)).collect::<Result<Vec<_>>>()?;
    let (name, arguments) = words.split_first().ok_or_else(|| call.value_error(1, NOT_EMPTY))?;
    if name.is_empty() {
        return Err(Throw::value_error("First element must contain a non-empty program name"));
    } else if let Some(index) = words.iter().position(|word| word.contains(&0)) {
        return Err(Throw::value_error(format!("Command array element {} contains a null byte", index + 1)));
    }
    let mut command = program(call.vm, name);
    command.args(arguments.iter().map(|word| OsStr::from_bytes(word)));
    Ok((command, name.clone()))
}

/// A descriptor of the child's, and the parent's end of it with its mode.
struct Connection {
    number: i32,
    theirs: OwnedFd,
    ours: Option<(OwnedFd, &'static str)>,
}

fn descriptor_of(caller: Caller, stream: &Stream) -> Result<Option<io::Result<OwnedFd>>> {
    if let Some(temporary) = stream.device_as::<Temporary>() {
        temporary.spill(caller)?;
    }
    let Some(file) = stream.device.file() else {
        let kind = stream.device.kind();
        return caller.warn(format!("Cannot represent a stream of type {kind} as a File Descriptor")).map(|()| None);
    };
    // The child starts where the script is, and not where the buffer has read to.
    if stream.unread_bytes() > 0 && stream.device.is_seekable() {
        stream.seek(caller, stream.position(), crate::stream::io::SEEK_SET)?;
    }
    Ok(Some(file.try_clone().map(OwnedFd::from)))
}

/// A pseudoterminal. All the `pty` descriptors of one child share it.
struct Terminal {
    ours: OwnedFd,
    theirs: OwnedFd,
}

impl Terminal {
    fn open() -> io::Result<Self> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let ours = pty::openpt(flags)?;
        pty::unlockpt(&ours)?;
        let theirs = rustix::fs::open(pty::ptsname(&ours, [])?, flags.into(), rustix::fs::Mode::empty())?;
        Ok(Self { ours, theirs })
    }

    fn connect(shared: &mut Option<Self>, number: i32) -> io::Result<Connection> {
        let Self { ours, theirs } = match shared {
            Some(terminal) => terminal,
            None => shared.insert(Self::open()?),
        };
        Ok(Connection { number, theirs: theirs.try_clone()?, ours: Some((ours.try_clone()?, "r+")) })
    }
}

fn connect(
    call: &Call,
    number: i32,
    request: &Value,
    earlier: &[Connection],
    terminal: &mut Option<Terminal>,
) -> Result<Option<Connection>> {
    let caller = Caller::from(call);
    let alone = |theirs| Connection { number, theirs, ours: None };
    let checked = |result| caller.check(b"", "Unable to create pipe ", result);
    let of_stream = |stream: &Stream| descriptor_of(caller, stream)?.map_or(Ok(None), |copy| checked(copy.map(alone)));
    let parts = match request.view() {
        View::Resource(resource) => return of_stream(&*Open::of(call, resource)?),
        View::Array(parts) => parts,
        _ => return Err(call.value_error(2, "must only contain arrays and streams")),
    };
    let part = |index: i64, what: &str| match parts.get(index) {
        Some(part) => ops::to_string(call.vm, &part),
        None => Err(Throw::value_error(format!("Missing {what}"))),
    };
    checked(match &*part(0, "handle qualifier")? {
        b"pipe" => {
            let child_writes = part(1, "mode parameter for 'pipe'")?.starts_with(b"w");
            io::pipe().map(|(reader, writer)| match child_writes {
                true => Connection { number, theirs: writer.into(), ours: Some((reader.into(), "r")) },
                false => Connection { number, theirs: reader.into(), ours: Some((writer.into(), "w")) },
            })
        }
        b"socket" => UnixStream::pair().map(|(theirs, ours)| Connection {
            number,
            theirs: theirs.into(),
            ours: Some((ours.into(), "r+")),
        }),
        b"file" => {
            let (name, mode) = (part(1, "file name parameter for 'file'")?, part(2, "mode parameter for 'file'")?);
            let open = wrappers::open(caller, &name, &mode, false, &context::default_context(call.vm))?;
            return open.map_or(Ok(None), |open| of_stream(&open));
        }
        b"null" => File::options().read(true).write(true).open("/dev/null").map(|file| alone(file.into())),
        b"redirect" => {
            let target = parts.get(1).ok_or_else(|| Throw::value_error("Missing redirection target"))?;
            let target = target.as_int().ok_or_else(|| {
                Throw::type_error(format!("Redirection target must be of type int, {} given", ops::value_name(&target)))
            })?;
            match earlier.iter().find(|other| i64::from(other.number) == target) {
                Some(other) => other.theirs.try_clone().map(alone),
                None if matches!(target, 1 | 2) => wrappers::duplicate(target as i32).map(|file| alone(file.into())),
                None => return call.warning(format!("Redirection target {target} not found")).map(|()| None),
            }
        }
        b"pty" => Terminal::connect(terminal, number),
        other => return call.warning(bytes![other, " is not a valid descriptor spec/mode"]).map(|()| None),
    })
}

/// Gives the child its descriptors.
fn attach(command: &mut Command, descriptors: Vec<(i32, OwnedFd)>) -> io::Result<()> {
    let past_all = descriptors.iter().map(|(number, _)| number.saturating_add(1)).max().unwrap_or(0);
    let mut others = Vec::new();
    for (number, descriptor) in descriptors {
        match number {
            0 => _ = command.stdin(descriptor),
            1 => _ = command.stdout(descriptor),
            2 => _ = command.stderr(descriptor),
            // Out of the way, so that putting one in place does not close another.
            _ => others.push((number, rustix::io::fcntl_dupfd_cloexec(descriptor, past_all)?)),
        }
    }
    if !others.is_empty() {
        // SAFETY: between `fork` and `exec` the closure calls only `dup2`, which is async-signal-safe.
        unsafe {
            command.pre_exec(move || {
                let has_failed = others.iter().any(|(number, source)| libc::dup2(source.as_raw_fd(), *number) < 0);
                if has_failed { Err(io::Error::last_os_error()) } else { Ok(()) }
            });
        }
    }
    Ok(())
}

struct Process {
    child: Child,
    command: Str,
    pipes: Vec<Resource>,
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pipes.iter().for_each(Resource::close);
    }
}

#[builtin]
fn proc_open(
    call: &Call,
    command: OneOf<{ ARRAY | STRING }>,
    descriptor_spec: &Array,
    pipes: &Reference,
    #[default(None)] cwd: Option<&[u8]>,
    #[default(None)] env_vars: Option<&Array>,
    #[default(None)] _options: Option<&Array>,
) -> Result<OrFalse<Resource>> {
    let (mut process, name) = match command.view() {
        View::Array(words) => listed_command(call, words)?,
        _ => ops::to_string(call.vm, &command).map(|line| (shell(call.vm, &line), line))?,
    };
    if let Some(folder) = cwd {
        process.current_dir(as_path(folder));
    }
    if let Some(given) = env_vars {
        let texts = given.iter().map(|(name, value)| Ok((name, ops::to_string(call.vm, &value)?)));
        let texts = texts.collect::<Result<Vec<_>>>()?.into_iter().filter(|(_, value)| !value.is_empty());
        let variables = texts.filter_map(|(name, value)| match name {
            Key::Int(_) => memchr::memchr(b'=', &value).map(|at| (value[..at].into(), Str::new(&value[at + 1..]))),
            name => Some((name_of(name), value)),
        });
        set_environment(&mut process, variables);
    }
    let (mut connections, mut terminal) = (Vec::new(), None);
    for (key, request) in descriptor_spec.iter() {
        let Key::Int(number) = key else { return Err(call.value_error(2, "must be an integer indexed array")) };
        let Some(connection) = connect(call, number as i32, &request, &connections, &mut terminal)? else {
            return Ok(OrFalse(None));
        };
        connections.push(connection);
    }
    let (theirs, ours): (Vec<_>, Vec<_>) =
        connections.into_iter().map(|one| ((one.number, one.theirs), one.ours.map(|ours| (one.number, ours)))).unzip();
    let spawned = match attach(&mut process, theirs) {
        Ok(()) => Child::spawn(call.vm, process)?,
        Err(error) => Err(error),
    };
    let Some(child) = Caller::from(call).check(b"", "posix_spawn() failed: ", spawned)? else {
        return Ok(OrFalse(None));
    };
    let ours = ours.into_iter().flatten().map(|(number, (pipe, mode))| {
        let open = Open::new(Stream::new(Descriptor::new(pipe), None, mode.as_bytes()));
        (Key::Int(number.into()), Value::from(open.resource))
    });
    let ours: Array = ours.collect();
    let process =
        Process { child, command: name, pipes: ours.values().filter_map(|pipe| pipe.as_resource().cloned()).collect() };
    assign(call.vm, Some(pipes), ours)?;
    Ok(OrFalse(Some(Resource::new("process", Rc::new(process)))))
}

fn process_of(call: &Call, resource: &Resource) -> Result<Rc<Process>> {
    resource.content().ok_or_else(|| invalid_resource(call, "process"))
}

#[builtin]
fn proc_close(call: &Call, process: &Resource) -> Result<i64> {
    let content = process_of(call, process)?;
    process.close();
    content.pipes.iter().for_each(Resource::close);
    content.child.wait(call.vm)
}

#[builtin]
fn proc_terminate(call: &Call, process: &Resource, #[default(15)] signal: i64) -> Result<bool> {
    let child = &process_of(call, process)?.child;
    Ok(child.outcome.get().is_none()
        && super::posix::send_signal(call.vm, child.id.as_raw_pid().into(), signal)?.is_ok())
}

#[builtin]
fn proc_get_status(call: &Call, process: &Resource) -> Result<Array> {
    let process = process_of(call, process)?;
    let status = waiting(call.vm, || process.child.status(WaitOptions::NOHANG | WaitOptions::UNTRACED))?;
    let (is_running, status) = (status.is_ok() && process.child.outcome.get().is_none(), status.ok().flatten());
    let (exit, signal) = (status.and_then(WaitStatus::exit_status), status.and_then(WaitStatus::terminating_signal));
    let stop = status.and_then(WaitStatus::stopping_signal);
    Ok(record([
        ("command", process.command.clone().into()),
        ("pid", i64::from(process.child.id.as_raw_pid()).into()),
        ("cached", exit.is_some().into()),
        ("running", is_running.into()),
        ("signaled", signal.is_some().into()),
        ("stopped", stop.is_some().into()),
        ("exitcode", i64::from(exit.unwrap_or(-1)).into()),
        ("termsig", i64::from(signal.unwrap_or(0)).into()),
        ("stopsig", i64::from(stop.unwrap_or(0)).into()),
    ]))
}
