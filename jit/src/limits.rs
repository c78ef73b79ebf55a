//! The bounds on everything that the JIT does. Reaching one costs speed, and never changes a result.

/// Passes through a loop head or a function's entry before it is recorded.
pub const HOT_ANCHOR: u32 = 56;
/// Times that an exit is taken before a side trace is recorded from it.
pub const HOT_EXIT: u32 = 16;
/// A trace costs as much as interpreting its oplines thousands of times. The first few are worth the gamble; in a large
/// program, most are not. So the two counts above rise by as much again with every so many traces, up to a multiple.
pub const TRACES_PER_RISE: u32 = 8;
pub const MOST_PATIENCE: u32 = 64;
/// Times that a side trace leads back to its loop before the loop is rebuilt. It rises likewise with each graph.
pub const HOT_SIDE_TRACE: u32 = 100_000;
pub const MOST_GRAPH_PATIENCE: u32 = 8;
/// Passes that the interpreter keeps to itself, once no version of a root has suited and there can be no more.
pub const PASSES_AFTER_MISS: u32 = 64;
/// The side traces that have run this fraction as often become branches.
pub const HOT_BRANCH_SHARE: u64 = 64;

/// Of the VM stack's slack, how far a trace's inlined frames may reach past its root. The frame of a machine call may
/// reach as far past a root that has been checked, so together they stay within the slack.
pub const INLINED_BYTES: usize = minivm_runtime::Vm::STACK_SLACK / 2;

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $usual:expr, $tiny:expr;)*) => {
        pub struct Limits {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Limits {
            pub const USUAL: Self = Self { $($name: $usual,)* };
            /// For tests, so that small scripts reach them.
            pub const TINY: Self = Self { $($name: $tiny,)* };
        }
    };
}

limits! {
    /// Failed recordings, with a wait that doubles after every other, before an anchor or exit is left to the interpreter.
    attempts: u32 = 24, 3;
    /// Recordings of a loop that may be dropped for leaving it, before one that leaves is compiled.
    attempts_to_loop: u32 = 12, 1;

    /// Oplines after which a trace ends, and hands over to another.
    trace_oplines: usize = 1000, 12;
    /// The longest function that is inlined.
    inlined_oplines: usize = 160, 12;
    /// The longest that is inlined once into itself.
    unrolled_oplines: usize = 40, 12;
    inlined_depth: usize = 8, 1;

    /// Side traces of one root that run on to the end of their loop or function. Later ones stop at the first join, so
    /// that a run of branches needs a number of traces in proportion to its length, not to its number of paths.
    whole_side_traces: u32 = 32, 1;
    /// The same for a root that starts at such a join.
    whole_side_traces_of_join: u32 = 2, 0;
    side_traces: u32 = 400, 4;
    /// Side traces in a row that start at one opline, before that opline is left to its general form.
    specializations: u32 = 10, 2;
    /// The same before a call site stops guarding its callee, and calls whichever it finds.
    guarded_callees: u32 = 4, 1;
    /// Times that all traces may be dropped, before they stop assuming that a class is missing.
    drops: u32 = 8, 1;
    /// Times that a loop is rebuilt with its hot side traces, and the oplines of those together.
    rebuilds: u32 = 3, 1;
    branch_oplines: usize = 1500, 40;
    /// Versions of one root for different types of variables.
    variants: u32 = 8, 1;

    /// Variables that a return releases inline.
    released_variables: u32 = 64, 3;
    spill_slots: u32 = 1024, 6;
    code_bytes: usize = 64 << 20, 32 << 10;
}
