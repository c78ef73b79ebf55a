//! Starting a child process, and waiting for it.
//!
//! `std::process::Command` will not do: it sorts the environment, and resets the `SIGPIPE` that PHP's children find ignored.

use std::cell::Cell;
use std::ffi::{CString, c_char};
use std::fs::File;
use std::os::fd::{AsRawFd, OwnedFd};
use std::{io, iter, mem, ptr};

use rustix::fs::Access;
use rustix::io::Errno;
use rustix::process::{Pid, WaitOptions, WaitStatus, waitpid};

use crate::prelude::*;
use crate::standard::environment;
use crate::standard::stream::device::{cause, waiting};
use crate::standard::stream::wrappers::as_path;

const SHELL: &[u8] = b"/bin/sh";
const DEFAULT_PATH: &[u8] = b"/bin:/usr/bin";
/// The exit status of a child that could not become its program.
const NOT_STARTED: i32 = 127;

pub struct Child {
    pub id: Pid,
    /// Once it has ended, after which its id may be another's.
    outcome: Cell<Option<WaitStatus>>,
}

impl Child {
    fn with_id(id: i32) -> io::Result<Self> {
        Ok(Self { id: Pid::from_raw(id).ok_or(Errno::CHILD)?, outcome: Cell::new(None) })
    }

    pub fn has_ended(&self) -> bool {
        self.outcome.get().is_some()
    }

    /// As in PHP, an exit status can be asked for again, but that a signal ended the child is told only once.
    pub fn status(&self, options: WaitOptions) -> io::Result<Option<WaitStatus>> {
        if let Some(outcome) = self.outcome.get() {
            return if outcome.exited() { Ok(Some(outcome)) } else { Err(Errno::CHILD.into()) };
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

/// As the C library would read it, up to any null byte.
pub fn c_string(text: &[u8]) -> CString {
    CString::new(&text[..memchr::memchr(0, text).unwrap_or(text.len())]).unwrap_or_default()
}

/// `name=value`.
pub fn assignment(name: &Key, value: &[u8]) -> CString {
    c_string(&match name {
        Key::Int(number) => bytes![number.to_string(), "=", value],
        Key::Str(name) => bytes![name, "=", value],
    })
}

fn check(code: i32) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
}

/// What a child is to run, and with what.
pub struct Program {
    /// A path, or a name to look for in the `PATH` that the child gets.
    file: Vec<u8>,
    words: Vec<CString>,
    pub environment: Vec<CString>,
    folder: Option<CString>,
    /// Each with the number that the child is to have it under.
    pub descriptors: Vec<(i32, OwnedFd)>,
}

impl Program {
    /// With the VM's environment. There is at least one word.
    pub fn new(vm: &Vm, file: &[u8], words: &[&[u8]]) -> Self {
        let variables = environment::variables(vm);
        let environment = variables.iter().filter_map(|(name, value)| Some(assignment(&name, value.as_str()?)));
        Self {
            file: file.into(),
            words: words.iter().map(|word| c_string(word)).collect(),
            environment: environment.collect(),
            folder: None,
            descriptors: Vec::new(),
        }
    }

    pub fn shell(vm: &Vm, line: &[u8]) -> Self {
        Self::new(vm, SHELL, &[b"sh", b"-c", line])
    }

    /// As in PHP, a child that cannot enter the folder stays where it is.
    pub fn start_in(&mut self, folder: &[u8]) {
        let folder = c_string(folder);
        let can_enter = as_path(folder.as_bytes()).is_dir() && rustix::fs::access(&folder, Access::EXEC_OK).is_ok();
        self.folder = can_enter.then_some(folder);
    }

    /// What has been printed goes out first.
    pub fn start(&mut self, vm: &Vm) -> Result<io::Result<Child>> {
        vm.flush()?;
        Ok(self.arrange_descriptors(vm).and_then(|()| self.run_first_candidate()))
    }

    fn arrange_descriptors(&mut self, vm: &Vm) -> io::Result<()> {
        // A host's input is not the script's to give away.
        if !vm.owns_process() && !self.descriptors.iter().any(|(number, _)| *number == 0) {
            self.descriptors.push((0, File::open("/dev/null")?.into()));
        }
        // Putting one in place must not close another that is still needed.
        let numbers: Vec<i32> = self.descriptors.iter().map(|(number, _)| *number).collect();
        for (_, descriptor) in &mut self.descriptors {
            while numbers.contains(&descriptor.as_raw_fd()) {
                *descriptor = rustix::io::fcntl_dupfd_cloexec(&descriptor, descriptor.as_raw_fd() + 1)?;
            }
        }
        Ok(())
    }

    /// The files that `execvp` would try.
    fn candidates(&self) -> Vec<Vec<u8>> {
        if self.file.contains(&b'/') {
            return vec![self.file.clone()];
        }
        let path = self.environment.iter().find_map(|variable| variable.as_bytes().strip_prefix(b"PATH="));
        let folders = path.unwrap_or(DEFAULT_PATH).split(|&byte| byte == b':');
        let files = folders.map(|folder| bytes![if folder.is_empty() { b"." } else { folder }, "/", self.file]);
        let start = as_path(self.folder.as_ref().map_or(b".", |folder| folder.as_bytes()));
        files.filter(|file| start.join(as_path(file)).exists()).collect()
    }

    fn run_first_candidate(&self) -> io::Result<Child> {
        let mut failure = Errno::NOENT.into();
        for file in self.candidates() {
            match self.run(&file, &self.words) {
                // A text without `#!` is for the shell.
                Err(error) if error.raw_os_error() == Some(libc::ENOEXEC) => {
                    return self.run(SHELL, &[&[c_string(SHELL), c_string(&file)], &self.words[1..]].concat());
                }
                Err(error) => failure = error,
                child => return child,
            }
        }
        Err(failure)
    }

    fn run(&self, file: &[u8], words: &[CString]) -> io::Result<Child> {
        let pointers = |texts: &[CString]| -> Vec<*mut c_char> {
            texts.iter().map(|text| text.as_ptr().cast_mut()).chain(iter::once(ptr::null_mut())).collect()
        };
        let (file, words, environment) = (c_string(file), pointers(words), pointers(&self.environment));
        // SAFETY: the actions, the attributes and the set of signals are initialized before they are used, and the first
        // two are destroyed after. The lists end in null, and their strings outlive the calls, which only read them.
        unsafe {
            let (mut actions, mut attributes, mut blocked, mut id) = (mem::zeroed(), mem::zeroed(), mem::zeroed(), 0);
            check(libc::posix_spawn_file_actions_init(&mut actions))?;
            check(libc::posix_spawnattr_init(&mut attributes))?;
            let mut spawn = || {
                for (number, descriptor) in &self.descriptors {
                    check(libc::posix_spawn_file_actions_adddup2(&mut actions, descriptor.as_raw_fd(), *number))?;
                }
                if let Some(folder) = &self.folder {
                    check(libc::posix_spawn_file_actions_addchdir_np(&mut actions, folder.as_ptr()))?;
                }
                libc::sigemptyset(&mut blocked);
                check(libc::posix_spawnattr_setsigmask(&mut attributes, &blocked))?;
                check(libc::posix_spawnattr_setflags(&mut attributes, libc::POSIX_SPAWN_SETSIGMASK as _))?;
                check(libc::posix_spawn(
                    &mut id,
                    file.as_ptr(),
                    &actions,
                    &attributes,
                    words.as_ptr(),
                    environment.as_ptr(),
                ))
            };
            let outcome = spawn();
            libc::posix_spawn_file_actions_destroy(&mut actions);
            libc::posix_spawnattr_destroy(&mut attributes);
            outcome.and_then(|()| Child::with_id(id))
        }
    }

    /// In PHP a program that cannot start still leaves a child, which warns on its own standard output and ends. A copy
    /// of a host must run no PHP code, so an embedded VM warns by itself.
    pub fn fail_in_child(&self, call: &Call, error: &io::Error) -> Result<io::Result<Child>> {
        let complaint = format!("Exec failed: {}", cause(error));
        if !call.vm.owns_process() {
            call.warning(&complaint)?;
        }
        call.vm.flush()?;
        // SAFETY: the copy of a host only exits. The copy of the command needs nothing of its other threads, which keep
        // time, and it too exits without returning.
        match unsafe { libc::fork() } {
            -1 => return Ok(Err(io::Error::last_os_error())),
            0 => {}
            id => return Ok(Child::with_id(id)),
        }
        if call.vm.owns_process() {
            _ = call.warning(self.take_descriptors().err().unwrap_or(complaint));
            _ = call.vm.flush();
        }
        // SAFETY: the call takes no pointers.
        unsafe { libc::_exit(NOT_STARTED) }
    }

    /// In the child, puts its descriptors in place.
    fn take_descriptors(&self) -> Result<(), String> {
        for (number, descriptor) in &self.descriptors {
            let source = descriptor.as_raw_fd();
            // SAFETY: the call takes no pointers, and whatever owns the number that it replaces still has an open one.
            if unsafe { libc::dup2(source, *number) } < 0 {
                let cause = cause(&io::Error::last_os_error());
                return Err(format!(
                    "Unable to copy file descriptor {source} (for pipe) into file descriptor {number}: {cause}"
                ));
            }
        }
        Ok(())
    }
}
