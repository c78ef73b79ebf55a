//! The thread that owns a VM.

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, panic};

use minivm_jit::Tracer;
use minivm_runtime::interrupt::{self, Reason};
use minivm_runtime::{Array, Config, Jit, Vm};

use super::{Error, Options};

type Job = Box<dyn FnOnce(&Vm) + Send>;

/// What the VM's thread tells the host.
#[derive(Debug)]
enum Event {
    JobDone,
    /// The system has refused memory, and the VM is no more.
    Refused(String),
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Output that waits for the host.
#[derive(Clone, Debug, Default)]
pub struct Captured(Arc<Mutex<Vec<u8>>>);

impl Captured {
    pub fn take(&self) -> Vec<u8> {
        mem::take(&mut lock(&self.0))
    }
}

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The thread's interrupt flag, for as long as the thread has one.
#[derive(Clone, Debug, Default)]
struct Flag(Arc<Mutex<Option<&'static AtomicU8>>>);

/// Takes the flag back before the thread ends, even in a panic.
struct Lending(Flag);

impl Lending {
    fn new(flag: Flag) -> Self {
        // SAFETY: the flag lives as long as this thread, and `drop` takes away the only copy of the reference.
        *lock(&flag.0) = Some(unsafe { &*interrupt::flag() });
        Self(flag)
    }
}

impl Drop for Lending {
    fn drop(&mut self) {
        *lock(&self.0.0) = None;
    }
}

#[derive(Debug)]
pub struct Worker {
    /// `None` only while it is being dropped, or after a panic or a refusal.
    running: Option<(Sender<Job>, JoinHandle<()>)>,
    /// The lock only makes the worker `Sync`.
    events: Mutex<Receiver<Event>>,
    refusal: Option<String>,
    flag: Flag,
    time_limit: Option<Duration>,
}

impl Worker {
    pub fn start(options: Options, captured: Captured) -> Result<Self, Error> {
        let ((jobs, waiting), (report, started)) = (mpsc::channel::<Job>(), mpsc::channel());
        let (flag, time_limit) = (Flag::default(), options.time_limit);
        let (lent, (tell, events)) = (flag.clone(), mpsc::channel());
        let serve = move || {
            let _lending = Lending::new(lent);
            let made = new_vm(options, captured, tell.clone());
            let Ok(vm) = made.map_err(|error| _ = report.send(Err(error))) else { return };
            _ = report.send(Ok(()));
            for job in waiting {
                vm.hosting(|| job(&vm));
                _ = tell.send(Event::JobDone);
            }
            // SAFETY: the thread has no other VM, and jobs hand out only copies.
            let outcome = unsafe { vm.dismantle() };
            debug_assert!(outcome.is_ok(), "{}", outcome.unwrap_err());
        };
        let thread = thread::Builder::new().name("minivm".into()).spawn(serve).map_err(Error::Start)?;
        let (running, events) = (Some((jobs, thread)), Mutex::new(events));
        let mut worker = Self { running, events, refusal: None, flag, time_limit };
        started.recv().unwrap_or_else(|_| worker.pass_on_panic()).map(|()| worker)
    }

    /// Runs `work` on the VM's thread, and waits for it.
    pub fn ask<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Vm) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        if let Some(message) = self.refusal.clone() {
            return Err(refusal(message));
        }
        let (reply, replied) = mpsc::channel();
        // The last call may have ended just as its time did.
        lock(&self.flag.0).inspect(|flag| _ = flag.fetch_and(!(Reason::Signal as u8), Relaxed));
        let job = move |vm: &Vm| {
            let result = work(vm);
            // Dropping the result, or an exception, may have left destructors waiting.
            let ended = vm.poll().and(vm.flush()).map_err(|throw| Error::of(vm, throw));
            vm.recover();
            _ = reply.send(result.and_then(|value| ended.map(|()| value)));
        };
        self.running.iter().zip([job]).for_each(|((jobs, _), job)| _ = jobs.send(Box::new(job)));
        let mut patience = self.time_limit.unwrap_or(Duration::MAX);
        loop {
            let event = lock(&self.events).recv_timeout(patience);
            match event {
                Ok(Event::JobDone) => return replied.recv().expect("the job has replied"),
                Ok(Event::Refused(message)) => {
                    // The thread never ends, so it must not be waited for.
                    (self.running, self.refusal) = (None, Some(message.clone()));
                    return Err(refusal(message));
                }
                Err(RecvTimeoutError::Disconnected) => self.pass_on_panic(),
                Err(RecvTimeoutError::Timeout) => {
                    lock(&self.flag.0).inspect(|flag| _ = flag.fetch_or(Reason::Signal as u8, Relaxed));
                    // A destructor may run after the first stop, and need another.
                    patience = Duration::from_millis(10);
                }
            }
        }
    }

    fn pass_on_panic(&mut self) -> ! {
        let (_, thread) = self.running.take().expect("the VM's thread has panicked earlier");
        panic::resume_unwind(thread.join().expect_err("only a panic ends the thread early"))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            if let (Err(payload), false) = (thread.join(), thread::panicking()) {
                panic::resume_unwind(payload);
            }
        }
    }
}

fn refusal(message: String) -> Error {
    Error::Fatal { message, file: String::new(), line: 0 }
}

fn new_vm(options: Options, captured: Captured, tell: Sender<Event>) -> Result<Box<Vm>, Error> {
    let vm = Vm::new(Config {
        library: &crate::library::LIBRARY,
        jit: (!options.interprets).then(|| Rc::new(Tracer::new(Default::default())) as Rc<dyn Jit>),
        owns_process: false,
        output: options.output.unwrap_or_else(|| Box::new(captured)),
        error_output: Box::new(io::stderr()),
        native_stack_bytes: Vm::USUAL_NATIVE_STACK,
        on_compile: None,
        on_refusal: Some(Box::new(move |message| _ = tell.send(Event::Refused(message)))),
    })
    .map_err(Error::Start)?;
    for (name, value) in &options.settings {
        if vm.setting(name.as_bytes()).is_none() {
            return Err(Error::Invalid(format!("there is no setting {name}")));
        } else if !vm.change_setting(name.as_bytes(), value.as_bytes()) {
            return Err(Error::Invalid(format!("{name} cannot be '{value}'")));
        }
    }
    for name in ["_GET", "_POST", "_COOKIE", "_FILES", "_SERVER", "_ENV", "_REQUEST"] {
        vm.globals().variable(name.as_bytes()).bind(Array::new().into());
    }
    Ok(vm)
}
