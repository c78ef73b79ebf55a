//! Streams as resources, and how they close.
//!
//! Releasing a resource must not run PHP code, but closing a wrapper's or a filtered stream does. Such a stream is
//! handed to a short-lived object instead, whose finalizer closes it when a destructor would have run. After a fatal
//! error no destructor runs, so the object leaves its stream to be closed at the very end.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::{Rc, Weak};

use super::descriptor::Descriptor;
use super::socket::Socket;
use super::user_wrappers::Instance;
use super::{Caller, Device, Stream};
use crate::prelude::*;

const KIND: &str = "stream";
const CLOSER: &str = "InternalStreamCloser";

/// What a stream needs to be closed once nothing refers to it.
pub struct Closer {
    class: &'static Class,
    leftovers: Weak<Leftovers>,
}

/// The state of the object that closes a stream.
#[derive(Default)]
struct Abandoned(RefCell<Option<(Rc<Stream>, Closer)>>);

impl Native for Abandoned {}

impl Drop for Abandoned {
    fn drop(&mut self) {
        if let Some((stream, closer)) = self.0.take()
            && let Some(leftovers) = closer.leftovers.upgrade()
        {
            leftovers.0.borrow_mut().insert(stream.id.get(), stream);
        }
    }
}

/// The streams that were abandoned while destructors could not run, by id.
#[derive(Default)]
struct Leftovers(RefCell<BTreeMap<i64, Rc<Stream>>>);

/// Closes the newest of them, if its id is above `floor`, and says whether there was one.
pub fn close_leftover(vm: &Vm, floor: i64) -> Result<bool> {
    let leftovers = vm.state::<Leftovers>();
    let newest = leftovers.0.borrow_mut().last_entry().filter(|entry| *entry.key() > floor).map(|entry| entry.remove());
    newest.map_or(Ok(false), |stream| stream.finish(Caller::named(vm, "fclose")).map(|_| true))
}

/// The content of a stream's resource.
pub struct Handle(pub Rc<Stream>);

impl Deref for Handle {
    type Target = Stream;

    fn deref(&self) -> &Stream {
        &self.0
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(closer) = self.closer.take() {
            let object = Object::new(closer.class, std::iter::empty());
            object.native::<Abandoned>().0.replace(Some((self.0.clone(), closer)));
            object.set_needs_destructor(true);
        }
    }
}

/// An open stream and its resource.
#[derive(Clone)]
pub struct Open {
    pub resource: Resource,
    pub stream: Rc<Stream>,
}

impl Deref for Open {
    type Target = Stream;

    fn deref(&self) -> &Stream {
        &self.stream
    }
}

impl Open {
    pub fn new(stream: Stream) -> Self {
        Self::with_id(Resource::take_id(), stream)
    }

    pub fn with_id(id: i64, stream: Stream) -> Self {
        stream.id.set(id);
        let stream = Rc::new(stream);
        Self { resource: Resource::with_id(id, KIND, Rc::new(Handle(stream.clone()))), stream }
    }

    pub fn of(call: &Call, resource: &Resource) -> Result<Self> {
        Ok(Self { stream: stream_of(call, resource)?.0.clone(), resource: resource.clone() })
    }

    /// Returns the exit status of a process.
    pub fn close(&self, caller: Caller) -> Result<i64> {
        self.closer.take();
        if let Some(descriptor) = self.descriptor() {
            descriptor.take_from_process();
        }
        let status = self.stream.finish(caller);
        self.resource.close();
        status
    }

    /// Lends the stream to `work`, and then closes it. As in PHP, a wrapper hears no more once an exception is on its way.
    pub fn using<T>(self, caller: Caller, work: impl FnOnce(&Stream) -> Result<T>) -> Result<T> {
        let result = work(&self).inspect_err(|throw| {
            if !throw.is_fatal() {
                self.closer.take();
            }
        })?;
        self.close(caller).map(|_| result)
    }
}

type LastWork = Box<dyn FnOnce(Caller) -> Result<()>>;

struct Duty(RefCell<Option<LastWork>>);

impl Device for Duty {
    fn kind(&self) -> &'static str {
        "duty"
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.0.take().map_or(Ok(()), |work| work(caller)).map(|()| 0)
    }
}

/// Has `work` done once the result is released, or else as the script ends, even after a fatal error.
pub fn on_release(vm: &Vm, work: impl FnOnce(Caller) -> Result<()> + 'static) -> Resource {
    let open = Open::new(Stream::new(Duty(RefCell::new(Some(Box::new(work)))), None, b"r"));
    open.close_in_script(vm);
    open.resource
}

/// The stream that an argument stands for.
#[inline]
pub fn stream_of(call: &Call, resource: &Resource) -> Result<Rc<Handle>> {
    resource.content().ok_or_else(|| not_a_stream(call, resource))
}

#[cold]
fn not_a_stream(call: &Call, resource: &Resource) -> Throw {
    let is_it = |argument: &Value| argument.as_resource().is_some_and(|other| other.id() == resource.id());
    match call.arguments.iter().position(is_it) {
        Some(index) => call.type_error(index + 1, "must be an open stream resource"),
        None => invalid_resource(call, KIND),
    }
}

pub fn invalid_resource(call: &Call, kind: &str) -> Throw {
    Throw::type_error(format!("{}(): supplied resource is not a valid {kind} resource", call.builtin.name))
}

impl Stream {
    /// Notes that closing the stream needs the VM.
    pub fn close_in_script(&self, vm: &Vm) {
        vm.expect_destructors();
        let leftovers = Rc::downgrade(&vm.state::<Leftovers>());
        self.closer.set(Some(Closer { class: vm.builtin_class(CLOSER), leftovers }));
    }

    /// Of a file, a pipe or a socket.
    fn descriptor(&self) -> Option<&Descriptor> {
        self.device.descriptor().or_else(|| self.device_as::<Socket>().map(|socket| &socket.descriptor))
    }

    /// Its resource, or a closed one in its place once that has been released.
    pub fn resource(&self) -> Resource {
        Resource::find(self.id.get()).unwrap_or_else(|| {
            let stand_in = Resource::with_id(self.id.get(), KIND, Rc::new(()));
            stand_in.close();
            stand_in
        })
    }
}

impl Native for Handle {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        // A builtin that is using the stream has it too.
        if Rc::strong_count(&self.0) > 1 {
            return;
        }
        if let Some(context) = &*self.context.borrow() {
            visit(&context.peek_value());
        }
        if let Some(instance) = self.device_as::<Instance>() {
            visit(&instance.object.peek_value());
        }
        self.read_filters.trace(visit);
        self.write_filters.trace(visit);
    }

    fn has_finalizer(&self) -> bool {
        let closer = self.closer.take();
        let has_one = closer.is_some();
        self.closer.set(closer);
        has_one
    }
}

const CLOSER_HANDLERS: Handlers = Handlers {
    refuses_new: Some("Cannot directly construct InternalStreamCloser"),
    finalize: Some(|vm, closer| match closer.native::<Abandoned>().0.take() {
        Some((stream, _)) => stream.finish(Caller::named(vm, "fclose")).map(drop),
        None => Ok(()),
    }),
    ..Handlers::NONE
};

#[class(final, handlers = CLOSER_HANDLERS)]
impl InternalStreamCloser {}
