//! The x86-64 back end: the only part of minivm that knows the processor.
//!
//! A trace is a function that is called with the root frame in `rbx`, may destroy every other register, and returns a
//! status in `eax` and a payload in `rsi`. `rax`, `rcx` and `xmm15` are scratch within one instruction. Spill slots lie at the top of the
//! trace's native frame, so a side trace can make the frame larger and still find its parent's.

#![expect(clippy::useless_conversion, reason = "`dynasm!` converts every register number")]

#[macro_use]
mod assembler;
mod arena;
mod arithmetic;
mod calls;
mod disassemble;
mod division;
mod emit;
mod instructions;
mod memory;
mod moves;
mod probe;
mod stubs;

pub use arena::Arena;
pub use disassemble::disassemble;
pub use emit::{Emitted, Mark, Setting, emit};
pub use probe::{Found, Probe};
pub use stubs::{Hooks, SavedRegisters, Stubs};

use crate::ir::{Ins, Op};
use crate::regalloc::{Machine, Register, Registers};

const RAX: u8 = 0;
const RCX: u8 = 1;
const RDX: u8 = 2;
const RBX: u8 = 3;
const RSP: u8 = 4;
const RSI: u8 = 6;
const RDI: u8 = 7;
const XMM15: u8 = 15;

/// The allocator's numbering: the hardware's general registers in this order, then `xmm0` and up.
const GENERAL: [u8; 16] = [RSI, RDI, 8, 9, 10, 11, RDX, 5, 12, 13, 14, 15, RAX, RCX, RBX, RSP];
const CALLER_SAVED: Registers = 0x7f | FLOATS;
const INTS: Registers = 0xfff;
const FLOATS: Registers = 0x7fff << 16;

pub static MACHINE: Machine = Machine { ints: INTS, floats: FLOATS, frame: general(RBX), clobbers, register_name };
/// One of its general registers survives calls.
pub static CRAMPED_MACHINE: Machine =
    Machine { ints: general(RSI).bit() | general(RDX).bit() | general(12).bit(), floats: 0x7 << 16, ..MACHINE };

/// Whether this processor has SSE 4.1.
pub fn can_round() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("sse4.1");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Whether it has AVX and BMI2, whose instructions need not overwrite an operand.
fn has_three_operands() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx") && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

const fn general(hardware: u8) -> Register {
    let mut index = 0;
    while GENERAL[index] != hardware {
        index += 1;
    }
    Register(index as u8)
}

fn is_float(register: Register) -> bool {
    register.0 >= 16
}

/// The number that instructions use for the register.
fn code(register: Register) -> u8 {
    if is_float(register) { register.0 - 16 } else { GENERAL[register.0 as usize] }
}

fn clobbers(ins: &Ins) -> Registers {
    match ins.op {
        Op::CallCode => INTS | FLOATS,
        Op::Call(_) => CALLER_SAVED,
        Op::Div | Op::Rem => general(RDX).bit(),
        _ => 0,
    }
}

fn register_name(register: Register) -> String {
    match (is_float(register), code(register)) {
        (true, number) => format!("xmm{number}"),
        (false, number @ 8..) => format!("r{number}"),
        (false, number) => ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"][number as usize].into(),
    }
}

/// The bytes that a trace with this many spill slots takes from the native stack, leaving it aligned for calls.
pub fn frame_bytes(spill_slots: u32) -> i32 {
    (spill_slots as i32 | 1) * 8
}
