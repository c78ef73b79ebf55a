//! What the JIT has done, and why it gave up where it did.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use minivm_lang::opline::Opcode;

macro_rules! abort_reasons {
    ($($name:ident $text:literal,)*) => {
        /// Why a trace was abandoned.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Abort {
            $(#[doc = $text] $name,)*
        }

        impl fmt::Display for Abort {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(match self { $(Self::$name => $text,)* })
            }
        }
    };
}

abort_reasons! {
    TooManySideTraces "the region has too many side traces",
    TooManySpills "too many values are live at once",
    ArenaFull "the code arena is full",
    UnknownProcessor "there is no back end for this processor and system",
    NoExecutableMemory "the system refused executable memory",
}

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub loop_traces: u32,
    pub function_traces: u32,
    pub generator_traces: u32,
    pub side_traces: u32,
    /// Regions that have been compiled again.
    pub recompiled: u32,
    pub aborts: BTreeMap<Abort, u32>,
    /// The regions that definitions have dropped.
    pub drops: u32,
    /// How often the interpreter entered compiled code.
    pub entries: u64,
    /// How often an exit led back to the interpreter.
    pub exits_taken: u64,
    /// How often traces ran the general form of each opcode, by its number.
    pub general_forms: Vec<Option<(Opcode, u64)>>,
    /// The oplines that the profile has looked at, and those that have been compiled.
    pub samples: u64,
    pub oplines: u32,
    /// Of the code that has not been freed.
    pub code_bytes: usize,
    /// On the VM's own thread, and on the other.
    pub compile_time: Duration,
    pub background_time: Duration,
}

impl Stats {
    #[inline]
    pub(crate) fn count_general_form(&mut self, opcode: Opcode) {
        if self.general_forms.len() <= opcode as usize {
            self.general_forms.resize(opcode as usize + 1, None);
        }
        self.general_forms[opcode as usize].get_or_insert((opcode, 0)).1 += 1;
    }

    pub fn traces(&self) -> u32 {
        self.loop_traces + self.function_traces + self.generator_traces + self.side_traces + self.recompiled
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { loop_traces, function_traces, generator_traces, side_traces, recompiled, .. } = self;
        let kinds = format!(
            "{loop_traces} loop, {function_traces} function, {generator_traces} generator, {side_traces} side, {recompiled} again"
        );
        writeln!(out, "traces:        {} ({kinds})", self.traces())?;
        writeln!(out, "aborts:        {}", self.aborts.values().sum::<u32>())?;
        self.aborts.iter().try_for_each(|(reason, count)| writeln!(out, "  {count}: {reason}"))?;
        writeln!(out, "drops:         {}", self.drops)?;
        writeln!(out, "trace entries: {}", self.entries)?;
        writeln!(out, "exits taken:   {}", self.exits_taken)?;
        let mut general_forms: Vec<_> = self.general_forms.iter().flatten().collect();
        general_forms.sort_by_key(|(_, runs)| std::cmp::Reverse(runs));
        writeln!(out, "general forms: {}", general_forms.iter().map(|(_, runs)| runs).sum::<u64>())?;
        general_forms.iter().take(5).try_for_each(|(opcode, runs)| writeln!(out, "  {runs}: {opcode:?}"))?;
        writeln!(out, "samples:       {}", self.samples)?;
        writeln!(out, "oplines:       {}", self.oplines)?;
        writeln!(out, "code size:     {} bytes", self.code_bytes)?;
        writeln!(out, "in background: {:.2} ms", self.background_time.as_secs_f64() * 1e3)?;
        writeln!(out, "compile time:  {:.2} ms", self.compile_time.as_secs_f64() * 1e3)
    }
}
