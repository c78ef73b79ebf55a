//! The bounds on everything that the JIT does. Reaching one costs speed, and never changes a result.

/// Passes through a loop head or a function's entry before it is compiled. Sampling and compiling cost about as much as
/// interpreting it that often.
pub const HOT_ANCHOR: u32 = 1200;
/// Those passes fall into this many equal stages. The first is cold, and each of the others starts a wave of samples, so
/// that they come from different moments.
pub const STAGES: u32 = 4;
/// Samples of each opline in a wave. One that finds something new earns as many again.
pub const SAMPLES: u8 = 5;
/// In later waves, of one that has met a single case and does not branch.
pub const LATER_SAMPLES: u8 = 2;
/// Times that an exit is taken before a side trace is recorded from it.
pub const HOT_EXIT: u32 = 500;
/// Times that a region's exits and side traces are taken before it is compiled again; and how many more for each opline.
pub const MISSES: u32 = 400;
pub const MISSES_PER_OPLINE: u32 = 12;
/// Passes between looks at whether the other thread has finished.
pub const PASSES_WHILE_QUEUED: u32 = 24;
/// Oplines that the VM's own thread compiles, before it is worth starting another.
pub const OPLINES_IN_LINE: u32 = 1000;
/// Dropped code is looked through for what can be freed whenever there is this much more of it.
pub const RETIRED_BYTES: usize = 256 << 10;

/// Of the VM stack's slack, how far a region's inlined frames may reach past its root. The frame of a machine call may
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
    /// The cases that the profile tells apart at one opline, in one phase.
    cases: usize = 4, 2;
    /// Oplines after which a recording ends.
    trace_oplines: usize = 400, 12;
    /// Oplines after which a region's paths end in exits.
    region_oplines: u32 = 3000, 40;
    /// The most oplines that are inlined into one region, and of one function.
    inlining_budget: u32 = 600, 24;
    inlined_oplines: u32 = 200, 12;
    /// At first a region inlines only small functions. This many calls of the others, for each opline that it would have
    /// with them, pay for compiling it again.
    calls_per_opline: u32 = 1000, 1;
    /// The longest function that is inlined once into itself.
    unrolled_oplines: u32 = 40, 12;
    inlined_depth: usize = 8, 1;
    /// The longest loop whose first iteration is built apart.
    peeled_oplines: u32 = 160, 8;

    /// Times that a region is compiled again with what its exits have taught.
    versions: u32 = 6, 1;
    /// A small one can have more, until its versions together have this many oplines.
    versions_oplines: u32 = 600, 0;
    /// Side traces of one version.
    side_traces: u32 = 100, 4;
    /// Times that a region is dropped, before it stops assuming that a class is missing.
    drops: u32 = 4, 1;

    /// Variables that a return releases inline.
    released_variables: u32 = 64, 3;
    spill_slots: u32 = 1024, 6;
    code_bytes: usize = 64 << 20, 32 << 10;
}
