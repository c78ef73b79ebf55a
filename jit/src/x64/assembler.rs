//! Small additions to `dynasm`.

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, VecAssembler};

pub type Assembler = VecAssembler<X64Relocation>;

macro_rules! asm {
    ($assembler:expr; $($code:tt)*) => {
        dynasm::dynasm!($assembler; .arch x64; $($code)*)
    };
}

/// `base + index * scale + offset`.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: u8,
    /// With its scale: 1 or 8.
    pub index: Option<(u8, u8)>,
    pub offset: i32,
}

/// An instruction with one operand in memory, in its shortest form. The tokens before and after that operand, and
/// its size, are in brackets.
macro_rules! with_address {
    ($assembler:expr, $address:expr, [$($before:tt)*] [$($after:tt)*]) => {{
        let $crate::x64::assembler::Address { base, index, offset } = $address;
        match (index, i8::try_from(offset)) {
            (None, Ok(short)) => asm!($assembler; $($before)* [BYTE Rq(base) + short] $($after)*),
            (None, Err(_)) => asm!($assembler; $($before)* [Rq(base) + offset] $($after)*),
            (Some((index, 8)), Ok(short)) => asm!($assembler; $($before)* [BYTE Rq(base) + Rq(index) * 8 + short] $($after)*),
            (Some((index, 8)), Err(_)) => asm!($assembler; $($before)* [Rq(base) + Rq(index) * 8 + offset] $($after)*),
            (Some((index, _)), _) => asm!($assembler; $($before)* [Rq(base) + Rq(index) + offset] $($after)*),
        }
    }};
}

/// Calls or jumps to `target` from code that starts at the address `origin`, through `rax` if it is out of reach.
pub fn transfer(assembler: &mut Assembler, origin: usize, target: usize, is_call: bool) {
    let next = origin + assembler.offset().0 + 5;
    match i32::try_from(target.wrapping_sub(next) as i64) {
        Ok(distance) => {
            assembler.push(if is_call { 0xe8 } else { 0xe9 });
            assembler.push_i32(distance);
        }
        Err(_) if is_call => asm!(assembler; mov rax, QWORD target as i64; call rax),
        Err(_) => asm!(assembler; mov rax, QWORD target as i64; jmp rax),
    }
}
