//! How a VM starts.

use std::fmt;
use std::io::Write;
use std::time::Duration;

/// The options of a new [`Vm`](crate::Vm).
///
/// ```
/// # use std::time::Duration;
/// # use minivm::{Error, Options, Vm};
/// let mut vm = Vm::new(Options::new().memory_limit(8 << 20).time_limit(Duration::from_millis(200)))?;
/// assert!(matches!(vm.run("str_repeat('x', 9 << 20);"), Err(Error::Fatal { .. })));
/// assert!(matches!(vm.run("while (true);"), Err(Error::TimedOut)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Options {
    pub(super) interprets: bool,
    pub(super) settings: Vec<(String, String)>,
    pub(super) time_limit: Option<Duration>,
    pub(super) output: Option<Box<dyn Write + Send>>,
}

impl Options {
    /// The JIT on, 128 MB of memory, no time limit, and output kept for [`Vm::take_output`](crate::Vm::take_output).
    pub fn new() -> Self {
        Self::default()
    }

    /// Turns the JIT on or off.
    pub fn jit(self, is_on: bool) -> Self {
        Self { interprets: !is_on, ..self }
    }

    /// Sets `memory_limit`, to at least 2 MB. As in PHP, a script can change it.
    pub fn memory_limit(self, bytes: usize) -> Self {
        self.setting("memory_limit", &i64::try_from(bytes).unwrap_or(-1).to_string())
    }

    /// Stops each call of the VM that takes longer. A builtin that is waiting, such as `sleep`, is not cut short.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Changes a setting, as `ini_set` does.
    pub fn setting(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.into(), value.into()));
        self
    }

    /// Sends output to `writer`, within 10 ms and by the end of each call. If a write fails, the call ends with
    /// [`Error::Exit`](crate::Error::Exit) and 255, and later output is dropped.
    pub fn output(self, writer: impl Write + Send + 'static) -> Self {
        Self { output: Some(Box::new(writer)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Options");
        fields.field("jit", &!self.interprets).field("settings", &self.settings).field("time_limit", &self.time_limit);
        fields.finish_non_exhaustive()
    }
}
