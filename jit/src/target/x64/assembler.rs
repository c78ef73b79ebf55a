//! Small additions to `dynasm`.

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, VecAssembler};

pub type Assembler = VecAssembler<X64Relocation>;

macro_rules! asm {
    ($assembler:expr; $($code:tt)*) => {
        dynasm::dynasm!($assembler; .arch x64; $($code)*)
    };
}

#[derive(Clone, Copy, Debug)]
pub enum Address {
    /// `base + offset`.
    Based(u8, i32),
    /// `base + index * scale + offset`, with a scale of 1, 4 or 8.
    Indexed { base: u8, index: u8, scale: u8, offset: i32 },
    /// This far from the thread's own variables, which the segment `fs` starts at.
    InThread(i32),
}

/// An instruction that has an operand in memory. Only these are not left to `dynasm`, which would give each a longer form.
#[derive(Clone, Copy)]
pub enum Access {
    /// Into a general register, of this many bytes with no sign.
    Load(u8, i64),
    Store(u8, i64),
    LoadFloat(u8),
    StoreFloat(u8),
    Address(u8),
    Compare(u8),
    /// These have a constant, and the size of the memory.
    Set(i32, i64),
    Add(i32, i64),
    CompareWith(i32, i64),
}

pub fn access(assembler: &mut Assembler, access: Access, address: Address) {
    // The arithmetic ones are told apart in the field of the register, and can take a byte for a wider constant.
    let arithmetic = |constant: i32, bytes: i64| match bytes {
        1 => (&[0x80][..], 1),
        _ if i8::try_from(constant).is_ok() => (&[0x83][..], 1),
        _ => (&[0x81][..], 4),
    };
    let (register, bytes, (opcode, constant_bytes), constant) = match access {
        Access::Load(to, 1) => (to, 4, (&[0x0f, 0xb6][..], 0), 0),
        Access::Load(to, bytes) => (to, bytes, (&[0x8b][..], 0), 0),
        Access::Store(from, 1) => (from, 1, (&[0x88][..], 0), 0),
        Access::Store(from, bytes) => (from, bytes, (&[0x89][..], 0), 0),
        Access::LoadFloat(to) => (to, 4, (&[0x0f, 0x10][..], 0), 0),
        Access::StoreFloat(from) => (from, 4, (&[0x0f, 0x11][..], 0), 0),
        Access::Address(to) => (to, 8, (&[0x8d][..], 0), 0),
        Access::Compare(with) => (with, 8, (&[0x39][..], 0), 0),
        Access::Set(constant, 1) => (0, 1, (&[0xc6][..], 1), constant),
        Access::Set(constant, bytes) => (0, bytes, (&[0xc7][..], 4), constant),
        Access::Add(constant, bytes) => (0, bytes, arithmetic(constant, bytes), constant),
        Access::CompareWith(constant, bytes) => (7, bytes, arithmetic(constant, bytes), constant),
    };
    let (base, index, offset) = match address {
        Address::Based(base, offset) => (Some(base), None, offset),
        Address::Indexed { base, index, scale, offset } => (Some(base), Some((index, scale)), offset),
        Address::InThread(offset) => (None, None, offset),
    };
    if base.is_none() {
        assembler.push(FS_PREFIX);
    }
    if matches!(access, Access::LoadFloat(_) | Access::StoreFloat(_)) {
        assembler.push(DOUBLE_PREFIX);
    }
    let high = |register: u8| register >> 3;
    let extension = u8::from(bytes == 8) << 3
        | high(register) << 2
        | index.map_or(0, |(index, _)| high(index) << 1)
        | base.map_or(0, high);
    // Without the prefix, the bytes of registers 4 to 7 would be the second bytes of the first four.
    if extension != 0 || matches!(access, Access::Store(4.., 1)) {
        assembler.push(REX_PREFIX | extension);
    }
    assembler.extend(opcode);
    let (mode, offset_bytes) = match base {
        None => (0, 4),
        Some(base) if offset == 0 && base & 7 != NO_BASE => (0, 0),
        Some(_) if i8::try_from(offset).is_ok() => (1, 1),
        Some(_) => (2, 4),
    };
    let (start, low_base) = (mode << 6 | (register & 7) << 3, base.map_or(NO_BASE, |base| base & 7));
    match index {
        Some((index, scale)) => {
            assembler.extend([start | SCALED, (scale.ilog2() as u8) << 6 | (index & 7) << 3 | low_base])
        }
        None if base.is_none() || low_base == SCALED => assembler.extend([start | SCALED, SCALED << 3 | low_base]),
        None => assembler.push(start | low_base),
    }
    assembler.extend(&offset.to_le_bytes()[..offset_bytes]);
    assembler.extend(&constant.to_le_bytes()[..constant_bytes]);
}

const FS_PREFIX: u8 = 0x64;
const DOUBLE_PREFIX: u8 = 0xf2;
const REX_PREFIX: u8 = 0x40;
/// As a base, it says that a byte of scale, index and base follows. As the index there, it says that there is none.
const SCALED: u8 = 4;
/// Where the mode has no offset, this base stands for a four-byte one instead.
const NO_BASE: u8 = 5;

/// Calls or jumps to `target` from code that starts at the address `origin`, through `rax` if it is out of reach of the
/// arena. Says whether it has ended in a displacement, which has to change if the code moves.
pub fn transfer(assembler: &mut Assembler, origin: usize, target: usize, is_call: bool) -> bool {
    /// Leaves room for an arena of 256 MB.
    const REACH: usize = 7 << 28;
    let next = origin + assembler.offset().0 + 5;
    let distance = (target.abs_diff(next) < REACH).then(|| target.wrapping_sub(next) as i32);
    match distance {
        Some(distance) => {
            assembler.push(if is_call { 0xe8 } else { 0xe9 });
            assembler.push_i32(distance);
        }
        None if is_call => asm!(assembler; mov rax, QWORD target as i64; call rax),
        None => asm!(assembler; mov rax, QWORD target as i64; jmp rax),
    }
    distance.is_some()
}
