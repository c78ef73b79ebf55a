//! `proc_open` and its family.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::rc::Rc;

use rustix::process::{WaitOptions, WaitStatus};
use rustix::pty::{self, OpenptFlags};

use super::spawn::{Child, Program, assignment, c_string};
use crate::prelude::*;
use crate::standard::stream::descriptor::{Descriptor, duplicate};
use crate::standard::stream::device::{Purpose, waiting};
use crate::standard::stream::handle::{Open, invalid_resource};
use crate::standard::stream::socket::Socket;
use crate::standard::stream::wrappers::{self, Request};
use crate::standard::stream::{Caller, Stream};

/// The program and its first word.
fn listed_program(call: &Call, words: &Array) -> Result<(Program, Str)> {
    let words = words.values().map(|word| ops::to_string(call.vm, &word)).collect::<Result<Vec<_>>>()?;
    let name = words.first().ok_or_else(|| call.value_error(1, NOT_EMPTY))?;
    if name.is_empty() {
        return Err(Throw::value_error("First element must contain a non-empty program name"));
    } else if let Some(index) = words.iter().position(|word| word.contains(&0)) {
        return Err(Throw::value_error(format!("Command array element {} contains a null byte", index + 1)));
    }
    Ok((Program::new(call.vm, name, &words.iter().map(Str::as_bytes).collect::<Vec<_>>()), name.clone()))
}

/// A descriptor of the child's, and the parent's end of it.
struct Connection {
    number: i32,
    theirs: OwnedFd,
    ours: Option<Stream>,
}

fn pipe_stream(end: impl Into<OwnedFd>, mode: &[u8]) -> Option<Stream> {
    Some(Stream::new(Descriptor::new(end), None, mode))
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
        Ok(Connection { number, theirs: theirs.try_clone()?, ours: pipe_stream(ours.try_clone()?, b"r+") })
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
    let checked = |prefix: &str, result| caller.check(b"", prefix, result);
    let copied =
        |copy: io::Result<OwnedFd>| checked(&format!("Failed to dup() for descriptor {number}: "), copy.map(alone));
    let of_stream = |stream: &Stream| match stream.lend(caller, Purpose::Inheriting)? {
        Some(file) => copied(file.try_clone().map(OwnedFd::from)),
        None => Ok(None),
    };
    let parts = match request.view() {
        View::Resource(resource) => return of_stream(&*Open::of(call, resource)?),
        View::Array(parts) => parts,
        _ => return Err(call.value_error(2, "must only contain arrays and streams")),
    };
    let part = |index: i64, what: &str| match parts.get(index) {
        Some(part) => ops::to_string(call.vm, &part),
        None => Err(Throw::value_error(format!("Missing {what}"))),
    };
    match &*part(0, "handle qualifier")? {
        b"pipe" => {
            let child_writes = part(1, "mode parameter for 'pipe'")?.starts_with(b"w");
            let connection = io::pipe().map(|(reader, writer)| match child_writes {
                true => Connection { number, theirs: writer.into(), ours: pipe_stream(reader, b"r") },
                false => Connection { number, theirs: reader.into(), ours: pipe_stream(writer, b"w") },
            });
            checked("Unable to create pipe ", connection)
        }
        b"socket" => {
            let connection = UnixStream::pair().map(|(ours, theirs)| {
                let socket = Socket::new(call.vm, Descriptor::new(ours), "generic_socket");
                Connection { number, theirs: theirs.into(), ours: Some(Stream::new(socket, None, b"r+")) }
            });
            checked("Unable to create socket pair: ", connection)
        }
        b"file" => {
            let (name, mode) = (part(1, "file name parameter for 'file'")?, part(2, "mode parameter for 'file'")?);
            let open = wrappers::open(caller, c_string(&name).as_bytes(), Request::new(&mode, false, None))?;
            open.map_or(Ok(None), |open| of_stream(&open))
        }
        b"null" => {
            let nothing = File::options().read(true).write(true).open("/dev/null");
            checked("Failed to open /dev/null: ", nothing.map(|file| alone(file.into())))
        }
        b"redirect" => {
            let target = parts.get(1).ok_or_else(|| Throw::value_error("Missing redirection target"))?;
            let target = target.as_int().ok_or_else(|| {
                Throw::type_error(format!("Redirection target must be of type int, {} given", ops::value_name(&target)))
            })?;
            match earlier.iter().find(|other| i64::from(other.number) == target) {
                Some(other) => copied(other.theirs.try_clone()),
                None if matches!(target, 0..=2) => copied(duplicate(target as i32).map(OwnedFd::from)),
                None => call.warning(format!("Redirection target {target} not found")).map(|()| None),
            }
        }
        b"pty" => checked("Could not open PTY (pseudoterminal): ", Terminal::connect(terminal, number)),
        other => call.warning(bytes![other, " is not a valid descriptor spec/mode"]).map(|()| None),
    }
}

struct Process {
    child: Child,
    command: Str,
    pipes: Array,
}

impl Process {
    fn pipes(&self) -> impl Iterator<Item = Resource> {
        self.pipes.values().filter_map(|pipe| pipe.as_resource().cloned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pipes().for_each(|pipe| pipe.close());
    }
}

/// Empty values are left out, and one without a name is taken for a whole assignment.
fn set_environment(vm: &Vm, program: &mut Program, variables: &Array) -> Result<()> {
    program.environment.clear();
    for (name, value) in variables.iter() {
        let value = ops::to_string(vm, &value)?;
        match &name {
            _ if value.is_empty() => {}
            Key::Str(text) if !text.is_empty() => program.environment.push(assignment(&name, &value)),
            _ => program.environment.push(c_string(&value)),
        }
    }
    Ok(())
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
    let (mut program, name) = match command.view() {
        View::Array(words) => listed_program(call, words)?,
        _ => ops::to_string(call.vm, &command).map(|line| (Program::shell(call.vm, &line), line))?,
    };
    if let Some(folder) = cwd {
        program.start_in(folder);
    }
    if let Some(variables) = env_vars {
        set_environment(call.vm, &mut program, variables)?;
    }
    let (mut connections, mut terminal) = (Vec::new(), None);
    for (key, request) in descriptor_spec.iter() {
        let Key::Int(number) = key else { return Err(call.value_error(2, "must be an integer indexed array")) };
        let Some(connection) = connect(call, number as i32, &request, &connections, &mut terminal)? else {
            return Ok(OrFalse(None));
        };
        connections.push(connection);
    }
    let mut streams = Vec::new();
    for Connection { number, theirs, ours } in connections {
        program.descriptors.push((number, theirs));
        streams.extend(ours.map(|stream| (number, stream)));
    }
    let started = match program.start(call.vm)? {
        Err(error) => program.fail_in_child(call, &error)?,
        child => child,
    };
    let Some(child) = Caller::from(call).check(b"", "Fork failed: ", started)? else { return Ok(OrFalse(None)) };
    let ours = streams.into_iter().map(|(number, stream)| (Key::Int(number.into()), Open::new(stream).resource.into()));
    let process = Process { child, command: name, pipes: ours.collect() };
    assign(call.vm, Some(pipes), process.pipes.clone())?;
    Ok(OrFalse(Some(Resource::new("process", Rc::new(process)))))
}

fn process_of(call: &Call, resource: &Resource) -> Result<Rc<Process>> {
    resource.content().ok_or_else(|| invalid_resource(call, "process"))
}

#[builtin]
fn proc_close(call: &Call, process: &Resource) -> Result<i64> {
    let content = process_of(call, process)?;
    process.close();
    for pipe in content.pipes().filter(|pipe| pipe.kind().is_some()) {
        Open::of(call, &pipe)?.close(call.into())?;
    }
    content.child.wait(call.vm)
}

#[builtin]
fn proc_terminate(call: &Call, process: &Resource, #[default(15)] signal: i64) -> Result<bool> {
    let child = &process_of(call, process)?.child;
    Ok(!child.has_ended() && crate::posix::send_signal(call.vm, child.id.as_raw_pid().into(), signal)?.is_ok())
}

#[builtin]
fn proc_get_status(call: &Call, process: &Resource) -> Result<Array> {
    let process = process_of(call, process)?;
    let status = waiting(call.vm, || process.child.status(WaitOptions::NOHANG | WaitOptions::UNTRACED))?;
    let (is_running, status) = (status.is_ok() && !process.child.has_ended(), status.ok().flatten());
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

impl Native for Process {}
