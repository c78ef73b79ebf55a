//! The public API. A [`Vm`] is a handle, and does all its work on a thread of its own: that gives it a stack of known
//! size, and keeps its thread-local heap from every other VM.

mod error;
mod functions;
mod options;
mod value;
mod worker;

use std::path::Path;

pub use error::Error;
use minivm_lang::StartMode;
use minivm_runtime::{Source, Throw};
pub use options::Options;
pub use value::{Key, Value};
use worker::{Captured, Worker};

/// A PHP virtual machine.
///
/// Variables, functions and classes last from one call to the next, and also past an error or `exit`. Dropping the VM
/// frees them without running any more PHP code; [`Vm::finish`] ends it as PHP ends a script.
///
/// Each method hands over to the VM's thread and back, which takes some microseconds. Keep hot loops in PHP.
#[derive(Debug)]
pub struct Vm {
    worker: Worker,
    captured: Captured,
}

impl Vm {
    /// Starts a VM.
    pub fn new(options: Options) -> Result<Self, Error> {
        let captured = Captured::default();
        Ok(Self { worker: Worker::start(options, captured.clone())?, captured })
    }

    /// Runs code that needs no `<?php`, and gives what it `return`s, or else null.
    ///
    /// ```
    /// # use minivm::{Error, Options, Value, Vm};
    /// let mut vm = Vm::new(Options::new())?;
    /// assert!(matches!(vm.run("$answer = 42; exit(3);"), Err(Error::Exit(3))));
    /// assert_eq!(vm.run("return $answer;")?, Value::Int(42));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn run(&mut self, code: impl AsRef<[u8]>) -> Result<Value, Error> {
        let text = code.as_ref().to_vec();
        self.worker.ask(move |vm| {
            let source = Source { name: b"Embedded code".into(), text, mode: StartMode::Code };
            value::export(&vm.evaluate_in_globals(source).map_err(|throw| Error::of(vm, throw))?)
        })
    }

    /// Runs a file as the `minivm` command does, and gives what `include` would.
    pub fn run_file(&mut self, path: impl AsRef<Path>) -> Result<Value, Error> {
        let path = path.as_ref();
        let source = Source::read(path).map_err(|source| Error::Read { path: path.into(), source })?;
        self.worker.ask(move |vm| value::export(&vm.run_in_globals(source).map_err(|throw| Error::of(vm, throw))?))
    }

    /// Calls a function, or a static method such as `"Money::parse"`.
    ///
    /// ```
    /// # use minivm::{Error, Options, Value, Vm};
    /// let mut vm = Vm::new(Options::new())?;
    /// assert_eq!(vm.call("strtoupper", ["quiet".into()])?, "QUIET".into());
    /// let failure = vm.call("intdiv", [1.into(), 0.into()]);
    /// assert!(matches!(failure, Err(Error::Thrown { class, .. }) if class == "DivisionByZeroError"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn call(&mut self, function: &str, arguments: impl IntoIterator<Item = Value>) -> Result<Value, Error> {
        let (function, arguments) = (function.to_owned(), Vec::from_iter(arguments));
        self.worker.ask(move |vm| {
            let arguments = arguments.iter().map(value::import).collect::<Result<_, _>>()?;
            let callable = vm.callable(&function.as_str().into()).map_err(Throw::from);
            let result = callable.and_then(|callable| callable.call_with_array(&arguments));
            value::export(&result.map_err(|throw| Error::of(vm, throw))?)
        })
    }

    /// Gives PHP a function. It takes any arguments, and an `Err` is thrown as a `RuntimeException` with that message.
    ///
    /// ```
    /// # use minivm::{Error, Options, Value, Vm};
    /// let mut vm = Vm::new(Options::new())?;
    /// vm.define_function("twice", |arguments| match arguments {
    ///     [Value::Int(number)] => Ok(Value::Int(2 * number)),
    ///     _ => Err("twice() takes one integer".into()),
    /// })?;
    /// assert_eq!(vm.run("return twice(21);")?, Value::Int(42));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn define_function(
        &mut self,
        name: &str,
        function: impl FnMut(&[Value]) -> Result<Value, String> + Send + 'static,
    ) -> Result<(), Error> {
        let name = name.to_owned();
        self.worker.ask(move |vm| functions::define(vm, name, Box::new(function)))
    }

    /// What has been printed since the last time, warnings included. Nothing, if [`Options::output`] was given.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.captured.take()
    }

    /// Runs shutdown functions and destructors, and flushes output buffers. Gives the rest of the output, and the first
    /// error if there was one.
    ///
    /// ```
    /// # use minivm::{Error, Options, Vm};
    /// let mut vm = Vm::new(Options::new())?;
    /// vm.run("register_shutdown_function(fn() => print 'bye');")?;
    /// let (output, outcome) = vm.finish();
    /// assert!(output == b"bye" && outcome.is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn finish(mut self) -> (Vec<u8>, Result<(), Error>) {
        let outcome = self.worker.ask(|vm| {
            let mut outcome = Ok(());
            vm.shut_down(Ok(()), |throw| {
                outcome = std::mem::replace(&mut outcome, Ok(())).and(Err(Error::of(vm, throw)))
            });
            outcome
        });
        (self.take_output(), outcome)
    }
}
