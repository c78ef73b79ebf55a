//! Runs PHP 8.5 inside a Rust program, with minivm's tracing JIT.
//!
//! ```
//! use minivm::{Options, Value, Vm};
//!
//! let mut vm = Vm::new(Options::new())?;
//! vm.run("function area($width, $height) { echo 'measuring'; return $width * $height; }")?;
//! assert_eq!(vm.call("area", [6.into(), 7.into()])?, Value::Int(42));
//! assert_eq!(vm.take_output(), b"measuring");
//! # Ok::<(), minivm::Error>(())
//! ```
//!
//! Each [`Vm`] has a thread, a heap and a JIT of its own, and [`Value`]s are copied in and out. So VMs share only what
//! belongs to the process: its files and its standard error. A script's `STDOUT` is the VM's output and its `STDIN` is
//! empty, and closing them leaves the host's descriptors alone. `chdir()` and `umask()` affect only their VM, and are
//! errors on a system that refuses `unshare(CLONE_FS)`. A VM is no sandbox, since a script can read files and start
//! programs, which inherit the host's standard output and error.

#![warn(missing_docs)]

mod embedding;
mod library;

pub use embedding::{Error, Key, Options, Value, Vm};
