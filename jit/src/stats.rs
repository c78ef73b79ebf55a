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
    LeftLoop "the loop ended while it was being recorded",
    Threw "the script threw or exited while it was being recorded",
    Superseded "the trace was compiled or dropped while it was being recorded",
    DeepRecursion "the native stack is low",
    TypesDisagree "a variable did not have the type that the trace had proved",
    TooManySideTraces "the root has too many side traces",
    TooManyVariants "variables have too many combinations of types",
    NoBranches "its hot side traces leave only the first iteration",
    BranchesBurdenLoop "its side traces would slow the loop's own path",
    TooManySpills "too many values are live at once",
    ArenaFull "the code arena is full",
    UnknownProcessor "there is no back end for this processor and system",
    NoExecutableMemory "the system refused executable memory",
}

impl Abort {
    /// Whether the trace was complete, and there was nowhere to put its code or its values.
    pub(crate) fn is_lack_of_room(self) -> bool {
        matches!(self, Self::TooManySpills | Self::ArenaFull | Self::UnknownProcessor | Self::NoExecutableMemory)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub loop_traces: u32,
    pub function_traces: u32,
    pub join_traces: u32,
    pub side_traces: u32,
    /// Loops that have been rebuilt with branches.
    pub graphs: u32,
    pub aborts: BTreeMap<Abort, u32>,
    /// How often a definition has dropped all traces.
    pub drops: u32,
    /// How often the interpreter entered compiled code.
    pub entries: u64,
    /// How often an exit led back to the interpreter.
    pub exits_taken: u64,
    /// How often traces ran the general form of each opcode, by its number.
    pub general_forms: Vec<Option<(Opcode, u64)>>,
    pub code_bytes: usize,
    pub compile_time: Duration,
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
        self.loop_traces + self.function_traces + self.join_traces + self.side_traces + self.graphs
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { loop_traces, function_traces, join_traces, side_traces, graphs, .. } = self;
        let kinds = format!(
            "{loop_traces} loop, {function_traces} function, {join_traces} join, {side_traces} side, {graphs} graph"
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
        writeln!(out, "code size:     {} bytes", self.code_bytes)?;
        writeln!(out, "compile time:  {:.2} ms", self.compile_time.as_secs_f64() * 1e3)
    }
}
