//! Division, which takes tens of cycles unless it can be turned into something else.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::emit::Emitter;
use super::{RAX, RCX};
use crate::ir::{Ins, Op};
use crate::regalloc::Location;

/// `m` and `s` such that `n / divisor` is `n * m >> (64 + s)`, plus one for a negative `n`, for every 64-bit `n`.
/// With `l = ceil(log2(divisor))`, `m = 2^(63 + l) / divisor + 1` is less than `2^l` off, which is close enough; a
/// smaller shift is used where its error is within the same bound.
fn reciprocal(divisor: u64) -> (u64, u32) {
    let candidate = |shift: u32| {
        let scale = 1u128 << (64 + shift);
        let multiplier = scale / u128::from(divisor) + 1;
        (multiplier * u128::from(divisor) - scale <= 2 << shift).then_some((multiplier as u64, shift))
    };
    (0..64).find_map(candidate).expect("the shift `l - 1` always does")
}

impl Emitter<'_> {
    /// Destroys `rdx`.
    pub(super) fn divide(&mut self, ins: &Ins, [a, b]: [Location; 2], to: u8) {
        match b {
            Location::Constant(divisor @ 2..) => self.divide_by_constant(ins, a, divisor),
            _ => {
                self.copy_int(RAX, a);
                self.copy_int(RCX, b);
                // Many processors divide 32 bits several times faster than 64.
                asm!(self.ops
                    ; mov rdx, rax
                    ; or rdx, rcx
                    ; shr rdx, 32
                    ; jz BYTE >narrow
                    ; cqo
                    ; idiv rcx
                    ; jmp BYTE >done
                    ; narrow:
                    ; div ecx
                    ; done:
                );
                if ins.op == Op::Div {
                    asm!(self.ops; mov Rq(to), rax)
                } else {
                    asm!(self.ops; mov Rq(to), rdx)
                }
                return;
            }
        }
        if ins.op == Op::Div { asm!(self.ops; mov Rq(to), rdx) } else { asm!(self.ops; mov Rq(to), rcx) }
    }

    /// Leaves the quotient in `rdx`, or the remainder in `rcx`.
    fn divide_by_constant(&mut self, ins: &Ins, a: Location, divisor: i64) {
        self.copy_int(RCX, a);
        if divisor.count_ones() == 1 {
            // A negative dividend gets `divisor - 1` added, so that the shift rounds toward zero.
            let shift = divisor.ilog2() as i8;
            asm!(self.ops; mov rdx, rcx; sar rdx, 63; shr rdx, 64 - shift; add rdx, rcx; sar rdx, shift);
            if ins.op == Op::Rem {
                asm!(self.ops; shl rdx, shift; sub rcx, rdx);
            }
            return;
        }
        let (multiplier, shift) = reciprocal(divisor as u64);
        let is_non_negative = ins.imm == Op::NON_NEGATIVE;
        self.load_constant(RAX, multiplier as i64);
        match (is_non_negative, (multiplier as i64) < 0) {
            (true, _) => asm!(self.ops; mul rcx),
            // As a signed number, the multiplier is 2^64 too small.
            (false, true) => asm!(self.ops; imul rcx; add rdx, rcx),
            (false, false) => asm!(self.ops; imul rcx),
        }
        if shift > 0 {
            asm!(self.ops; sar rdx, shift as i8);
        }
        if !is_non_negative {
            asm!(self.ops; mov rax, rcx; sar rax, 63; sub rdx, rax);
        }
        match (ins.op, i32::try_from(divisor)) {
            (Op::Div, _) => {}
            (_, Ok(small)) => asm!(self.ops; imul rdx, rdx, small; sub rcx, rdx),
            (_, Err(_)) => asm!(self.ops; mov rax, QWORD divisor; imul rdx, rax; sub rcx, rdx),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::reciprocal;

    #[test]
    fn multiplying_by_the_reciprocal_divides_exactly() {
        for divisor in [3, 5, 6, 7, 10, 641, 65521, 1_000_000_007, 2_147_483_647, (1 << 62) + 1, i64::MAX - 1, i64::MAX]
        {
            let (multiplier, shift) = reciprocal(divisor as u64);
            let last_multiple = i64::MAX / divisor * divisor;
            for n in [0, 1, divisor - 1, divisor, last_multiple - 1, last_multiple, i64::MAX] {
                for n in [n, -n, -n - 1] {
                    let quotient = ((i128::from(n) * i128::from(multiplier)) >> (64 + shift)) as i64 + i64::from(n < 0);
                    assert_eq!(quotient, n / divisor, "{n} / {divisor}");
                }
            }
        }
    }
}
