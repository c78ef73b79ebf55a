//! Stream wrappers that are classes of the script's.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::SeekFrom;
use std::rc::Rc;

use super::control::{LOCK_NB, LOCK_UN};
use super::device::{Purpose, Read, Setting};
use super::handle::{Handle, Open};
use super::wrappers::{Opened, Opening, Registry, Request, Wrapper, built_in, is_scheme_byte};
use super::{CHUNK, Caller, Device, Stream, io};
use crate::prelude::*;
use crate::standard::files::status::{self, Status};

constants! {
    STREAM_USE_PATH = 1, STREAM_IGNORE_URL = 2, STREAM_REPORT_ERRORS = 8, STREAM_MUST_SEEK = 16,
    STREAM_URL_STAT_LINK = 1, STREAM_URL_STAT_QUIET = 2, STREAM_MKDIR_RECURSIVE = 1, STREAM_IS_URL = 1,
    STREAM_OPTION_BLOCKING = 1, STREAM_OPTION_READ_BUFFER = 2, STREAM_OPTION_WRITE_BUFFER = 3,
    STREAM_OPTION_READ_TIMEOUT = 4, STREAM_BUFFER_NONE = 0, STREAM_BUFFER_LINE = 1, STREAM_BUFFER_FULL = 2,
    STREAM_CAST_AS_STREAM = 0, STREAM_CAST_FOR_SELECT = 3, STREAM_META_TOUCH = 1, STREAM_META_OWNER_NAME = 2,
    STREAM_META_OWNER = 3, STREAM_META_GROUP_NAME = 4, STREAM_META_GROUP = 5, STREAM_META_ACCESS = 6,
}

#[derive(Clone, Copy, PartialEq)]
pub struct UserWrapper {
    class: &'static Class,
    pub is_url: bool,
}

/// Calls a method if the object has it, or has `__call`.
pub fn call_if_present(vm: &Vm, object: &Object, method: &str, arguments: Vec<Value>) -> Result<Option<Value>> {
    match vm.callable(&Array::from_iter([object.clone().into(), Value::from(method)]).into()) {
        Ok(callable) => callable.call(arguments).map(|result| Some(result.into_dereferenced())),
        Err(Uncallable::Threw(throw)) => Err(throw),
        Err(Uncallable::Reason(_)) => Ok(None),
    }
}

/// The name that a wrapper is opening, which it must not be asked for again meanwhile.
#[derive(Default)]
struct BeingOpened(RefCell<Option<Str>>);

impl UserWrapper {
    fn instantiate(self, vm: &Vm, context: Option<&Resource>, is_directory: bool) -> Result<Instance> {
        let object = vm.instantiate(self.class)?;
        let context = context.cloned().map_or(Value::NULL, Value::from);
        vm.write_property(&object, &"context".into(), context, Some(self.class))?;
        if self.class.method(b"__construct").is_some() {
            vm.call_method(&object, "__construct", [])?;
        }
        Ok(Instance { object, is_directory, is_seekable: Cell::new(true) })
    }

    /// Calls `stream_open` or `dir_opendir` with `name` and the `rest` of its arguments.
    fn start(self, caller: Caller, method: &str, name: &[u8], rest: Vec<Value>, request: Request) -> Opening {
        let being_opened = caller.vm.state::<BeingOpened>();
        if being_opened.0.borrow().as_deref() == Some(name) {
            return Ok(Err("infinite recursion prevented".into()));
        }
        let instance = self.instantiate(caller.vm, request.context, method == "dir_opendir")?;
        let outer = being_opened.0.replace(Some(Str::new(name)));
        let answer = instance.call(caller, method, [name.into()].into_iter().chain(rest).collect());
        being_opened.0.replace(outer);
        let quoted = bytes!["\"", instance.name(method), "\""];
        match answer? {
            Some(answer) if ops::is_truthy(&answer) => {}
            Some(_) => return Ok(Err(bytes![quoted, " call failed"])),
            None => return Ok(Err(bytes![quoted, " is not implemented"])),
        }
        let stream = Stream::new(instance, Some("user-space"), request.mode);
        stream.close_in_script(caller.vm);
        Ok(Ok(Opened::new(stream)))
    }

    pub fn open(self, caller: Caller, name: &[u8], request: Request) -> Opening {
        let path = Reference::new(Value::NULL);
        let arguments = vec![request.mode.into(), request.options.into(), path.clone().into()];
        let open = match self.start(caller, "stream_open", name, arguments, request)? {
            Ok(opened) => opened.open,
            Err(reason) => return Ok(Err(reason)),
        };
        if !request.mode.starts_with(b"r") {
            status::forget(caller.vm);
        }
        if request.mode.contains(&b'a')
            && let Some(position) = open.device.seek(caller, SeekFrom::Current(0))?
        {
            open.position.set(position);
        }
        Ok(Ok(Opened { open, path: path.get().as_str().map(|path| path.to_vec()) }))
    }

    pub fn open_directory(
        self,
        caller: Caller,
        name: &[u8],
        context: Option<&Resource>,
    ) -> Result<Result<Open, Vec<u8>>> {
        let opening =
            self.start(caller, "dir_opendir", name, vec![0i64.into()], Request::new(b"rb", false, context))?;
        Ok(opening.map(|opened| opened.open))
    }

    /// Calls a method that works on a name, such as `unlink`, and says whether it succeeded.
    pub fn perform(self, call: &Call, context: Option<&Resource>, method: &str, arguments: Vec<Value>) -> Result<bool> {
        let answer = self.instantiate(call.vm, context, false)?.require(call.into(), method, arguments)?;
        status::forget(call.vm);
        Ok(is_true(answer))
    }

    pub fn status(self, caller: Caller, name: &[u8], flags: i64, context: Option<&Resource>) -> Result<Option<Status>> {
        let instance = self.instantiate(caller.vm, context, false)?;
        instance.status_from(caller, "url_stat", vec![name.into(), flags.into()])
    }
}

fn is_true(answer: Option<Value>) -> bool {
    answer.is_some_and(|answer| answer.as_bool() == Some(true))
}

/// An object of a wrapper's class.
pub struct Instance {
    pub object: Object,
    is_directory: bool,
    /// Until `stream_seek` turns out to be missing.
    is_seekable: Cell<bool>,
}

impl Instance {
    fn name(&self, method: &str) -> Vec<u8> {
        bytes![self.object.class().display_name(), "::", method]
    }

    fn call(&self, caller: Caller, method: &str, arguments: Vec<Value>) -> Result<Option<Value>> {
        call_if_present(caller.vm, &self.object, method, arguments)
    }

    /// Warns if the method is missing.
    fn require(&self, caller: Caller, method: &str, arguments: Vec<Value>) -> Result<Option<Value>> {
        let answer = self.call(caller, method, arguments)?;
        if answer.is_none() {
            caller.warn(bytes![self.name(method), " is not implemented!"])?;
        }
        Ok(answer)
    }

    /// Warns if the answer is no boolean.
    fn boolean_of(&self, caller: Caller, method: &str, answer: &Value) -> Result<Option<bool>> {
        if answer.as_bool().is_none() {
            caller.warn(bytes![
                self.name(method),
                " value must be of type bool, ",
                ops::value_name(answer),
                " given"
            ])?;
        }
        Ok(answer.as_bool())
    }

    /// Warns if the method is missing.
    fn ask_for_end(&self, caller: Caller) -> Result<Value> {
        match self.call(caller, "stream_eof", Vec::new())? {
            Some(answer) => Ok(answer),
            None => {
                caller.warn(bytes![self.name("stream_eof"), " is not implemented! Assuming EOF"]).map(|()| Value::TRUE)
            }
        }
    }

    /// The descriptor of the stream that `stream_cast` returns.
    fn cast(&self, caller: Caller, role: i64, purpose: Purpose) -> Result<Option<Rc<File>>> {
        caller.vm.check_native_stack()?;
        let answer = match purpose {
            Purpose::Asking => self.call(caller, "stream_cast", vec![role.into()])?,
            _ => self.require(caller, "stream_cast", vec![role.into()])?,
        };
        let Some(answer) = answer.filter(ops::is_truthy) else { return Ok(None) };
        let Some(stream) = answer.as_resource().and_then(Resource::content::<Handle>) else {
            let kind = if answer.as_resource().is_some() { "resource" } else { "argument" };
            return Err(Throw::type_error(format!(
                "{}(): supplied {kind} is not a valid stream resource",
                caller.name
            )));
        };
        if stream.device_as::<Self>().is_some_and(|other| other.object == self.object) {
            return caller.warn(bytes![self.name("stream_cast"), " must not return itself"]).map(|()| None);
        }
        stream.lend(caller, purpose)
    }

    fn status_from(&self, caller: Caller, method: &str, arguments: Vec<Value>) -> Result<Option<Status>> {
        let answer = self.require(caller, method, arguments)?;
        answer.as_ref().and_then(Value::as_array).map(|fields| Status::of_array(caller.vm, fields)).transpose()
    }
}

impl Device for Instance {
    fn kind(&self) -> &'static str {
        if self.is_directory { "user-space-dir" } else { "user-space" }
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        let answer = self.call(caller, "stream_read", vec![wanted.into()])?;
        let Some(answer) = answer.filter(|answer| answer.as_bool() != Some(false)) else { return Ok(Read::FAILED) };
        let piece = ops::to_string(caller.vm, &answer)?;
        if let (len, excess @ 1..) = (piece.len(), piece.len().saturating_sub(wanted)) {
            let figures = format!(" - read {excess} bytes more data than requested ({len} read, {wanted} max)");
            caller.warn(bytes![self.name("stream_read"), figures, " - excess data will be lost"])?;
        }
        target.extend_from_slice(&piece[..piece.len().min(wanted)]);
        Ok(Read::done(ops::is_truthy(&self.ask_for_end(caller)?)))
    }

    fn has_ended(&self, caller: Caller) -> Result<bool> {
        if self.is_directory {
            return Ok(false);
        }
        Ok(self.boolean_of(caller, "stream_eof", &self.ask_for_end(caller)?)?.unwrap_or(true))
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        let answer = self.require(caller, "stream_write", vec![bytes.into()])?;
        status::forget(caller.vm);
        let Some(answer) = answer.filter(|answer| answer.as_bool() != Some(false)) else { return Ok(None) };
        let Ok(count) = usize::try_from(ops::to_int(caller.vm, &answer)?) else { return Ok(None) };
        if let (len, excess @ 1..) = (bytes.len(), count.saturating_sub(bytes.len())) {
            let figures = format!(" wrote {excess} bytes more data than requested ({count} written, {len} max)");
            caller.warn(bytes![self.name("stream_write"), figures])?;
        }
        Ok(Some(count.min(bytes.len())))
    }

    fn is_seekable(&self) -> bool {
        self.is_seekable.get()
    }

    fn seek(&self, caller: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        let (offset, whence) = match destination {
            SeekFrom::Start(offset) => (offset as i64, io::SEEK_SET),
            SeekFrom::Current(offset) => (offset, io::SEEK_CUR),
            SeekFrom::End(offset) => (offset, io::SEEK_END),
        };
        let answer = self.call(caller, "stream_seek", vec![offset.into(), whence.into()])?;
        self.is_seekable.set(answer.is_some());
        if !answer.as_ref().is_some_and(ops::is_truthy) {
            return Ok(None);
        }
        Ok(self.require(caller, "stream_tell", Vec::new())?.and_then(|position| position.as_int()))
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        let answer = self.call(caller, "stream_flush", Vec::new())?;
        status::forget(caller.vm);
        Ok(answer.as_ref().is_some_and(ops::is_truthy))
    }

    fn truncate(&self, caller: Caller, size: u64) -> Result<Option<bool>> {
        let Some(answer) = self.call(caller, "stream_truncate", vec![(size as i64).into()])? else { return Ok(None) };
        status::forget(caller.vm);
        Ok(Some(self.boolean_of(caller, "stream_truncate", &answer)?.unwrap_or(false)))
    }

    fn set(&self, caller: Caller, setting: Setting) -> Result<Option<bool>> {
        let buffering = |option, size| match size {
            0 => (option, STREAM_BUFFER_NONE, Value::from(CHUNK)),
            _ => (option, STREAM_BUFFER_FULL, Value::from(size)),
        };
        let (option, first, second) = match setting {
            Setting::Blocking(blocks) => (STREAM_OPTION_BLOCKING, blocks.into(), Value::NULL),
            Setting::Timeout { seconds, microseconds } => (STREAM_OPTION_READ_TIMEOUT, seconds, microseconds.into()),
            Setting::ReadBuffer(size) => buffering(STREAM_OPTION_READ_BUFFER, size),
            Setting::WriteBuffer(size) => buffering(STREAM_OPTION_WRITE_BUFFER, size),
        };
        let answer = self.require(caller, "stream_set_option", vec![option.into(), first.into(), second])?;
        Ok(Some(answer.as_ref().is_some_and(ops::is_truthy)))
    }

    fn can_lock(&self, caller: Caller) -> Result<bool> {
        let answer = self.call(caller, "stream_lock", vec![0i64.into()])?;
        Ok(answer.is_none() || is_true(answer))
    }

    fn lock(&self, caller: Caller, operation: i64) -> Result<Option<bool>> {
        let operation = operation & (LOCK_UN | LOCK_NB);
        Ok(Some(is_true(self.require(caller, "stream_lock", vec![operation.into()])?)))
    }

    fn lend(&self, caller: Caller, purpose: Purpose) -> Result<Option<Rc<File>>> {
        match purpose {
            Purpose::Selecting => self.cast(caller, STREAM_CAST_FOR_SELECT, purpose),
            Purpose::Inheriting => self.cast(caller, STREAM_CAST_AS_STREAM, purpose),
            Purpose::Asking => match self.cast(caller, STREAM_CAST_FOR_SELECT, purpose)? {
                None => self.cast(caller, STREAM_CAST_AS_STREAM, purpose),
                file => Ok(file),
            },
        }
    }

    fn status(&self, caller: Caller) -> Result<Option<Status>> {
        self.status_from(caller, "stream_stat", Vec::new())
    }

    fn next_entry(&self, caller: Caller) -> Result<Option<Str>> {
        let answer = self.require(caller, "dir_readdir", Vec::new())?.filter(|answer| answer.as_bool().is_none());
        answer.map(|name| ops::to_string(caller.vm, &name)).transpose()
    }

    fn rewind_entries(&self, caller: Caller) -> Result<()> {
        self.call(caller, "dir_rewinddir", Vec::new()).map(drop)
    }

    fn is_directory(&self) -> bool {
        self.is_directory
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.call(caller, if self.is_directory { "dir_closedir" } else { "stream_close" }, Vec::new()).map(|_| 0)
    }
}

#[builtin(alias(stream_register_wrapper))]
fn stream_wrapper_register(call: &Call, protocol: &[u8], class: &[u8], #[default(0)] flags: i64) -> Result<bool> {
    let found = call.vm.load_class(class)?;
    let class = found.ok_or_else(|| call.type_error(2, bytes!["must be a valid class name, ", class, " given"]))?;
    let registry = call.vm.state::<Registry>();
    // PHP makes a resource of each wrapper.
    Resource::take_id();
    let refusal = if registry.find_exactly(protocol).is_some() {
        bytes!["Protocol ", protocol, ":// is already defined."]
    } else if !protocol.iter().all(is_scheme_byte) {
        let start = "Invalid protocol scheme specified. Unable to register wrapper class ";
        bytes![start, class.display_name(), " to ", protocol, "://"]
    } else {
        let wrapper = Wrapper::User(UserWrapper { class, is_url: flags & STREAM_IS_URL != 0 });
        registry.0.borrow_mut().push((Str::new(protocol), wrapper));
        return Ok(true);
    };
    call.warning(refusal).map(|()| false)
}

#[builtin]
fn stream_wrapper_unregister(call: &Call, protocol: &[u8]) -> Result<bool> {
    let registry = call.vm.state::<Registry>();
    if registry.find_exactly(protocol).is_none() {
        return call.warning(bytes!["Unable to unregister protocol ", protocol, "://"]).map(|()| false);
    }
    registry.0.borrow_mut().retain(|(scheme, _)| scheme.as_bytes() != protocol);
    Ok(true)
}

#[builtin]
fn stream_wrapper_restore(call: &Call, protocol: &[u8]) -> Result<bool> {
    let Some((_, original)) = built_in().find(|(scheme, _)| scheme.as_bytes() == protocol) else {
        return call.warning(bytes![protocol, ":// never existed, nothing to restore"]).map(|()| false);
    };
    let registry = call.vm.state::<Registry>();
    if registry.find_exactly(protocol) == Some(original) {
        return Caller::from(call).notice(bytes![protocol, ":// was never changed, nothing to restore"]).map(|()| true);
    }
    let mut wrappers = registry.0.borrow_mut();
    wrappers.retain(|(scheme, _)| scheme.as_bytes() != protocol);
    wrappers.push((Str::new(protocol), original));
    Ok(true)
}
