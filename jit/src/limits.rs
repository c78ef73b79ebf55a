//! The bounds on everything that the JIT does. Reaching one costs speed, and never changes a result.

/// Passes through a loop head or a function's entry before it is recorded.
pub const HOT_ANCHOR: u32 = 56;
/// Times that an exit is taken before a side trace is recorded from it.
pub const HOT_EXIT: u32 = 16;
/// Failed recordings, with a wait that doubles after every other, before an anchor or exit is left to the interpreter.
pub const ATTEMPTS: u32 = 24;
/// Recordings of a loop that may be dropped for leaving it, before one that leaves is compiled.
pub const ATTEMPTS_TO_LOOP: u32 = 12;

/// Oplines after which a trace ends, and hands over to another.
pub const TRACE_OPLINES: usize = 1000;
/// The longest function that is inlined.
pub const INLINED_OPLINES: usize = 160;
pub const INLINED_DEPTH: usize = 5;

/// Side traces of one root that run on to the end of their loop or function. Later ones stop at the first join, so
/// that a run of branches needs a number of traces in proportion to its length, not to its number of paths.
pub const WHOLE_SIDE_TRACES: u32 = 32;
/// The same for a root that starts at such a join.
pub const WHOLE_SIDE_TRACES_OF_JOIN: u32 = 2;
pub const SIDE_TRACES: u32 = 400;
/// Side traces in a row that start at one opline, before that opline is left to its general form.
pub const SPECIALIZATIONS: u32 = 10;
/// Versions of one root for different types of variables.
pub const VARIANTS: u32 = 8;

/// Variables that a return releases inline.
pub const RELEASED_VARIABLES: u32 = 64;
pub const SPILL_SLOTS: u32 = 1024;
pub const CODE_BYTES: usize = 64 << 20;
