//! The processor. All that the rest of the JIT knows of it is named here.

mod x64;

pub use x64::{
    Arena, CRAMPED_MACHINE, Emitted, Found, Hooks, MACHINE, Mark, Probe, SavedRegisters, Setting, Stubs, can_round,
    disassemble, emit, frame_bytes,
};

/// Whether the code that is emitted can run here.
pub const IS_NATIVE: bool = cfg!(all(target_arch = "x86_64", target_os = "linux"));
