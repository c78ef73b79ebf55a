//! Arithmetic on ranges of integers.

use crate::ir::{Condition, Op, Range};

/// The least and greatest true result of an addition, a subtraction or a multiplication.
pub fn exact(op: Op, a: Range, b: Range) -> Option<(i128, i128)> {
    let [a_low, a_high, b_low, b_high] = [a.low, a.high, b.low, b.high].map(i128::from);
    match op {
        Op::Add | Op::AddChecked => Some((a_low + b_low, a_high + b_high)),
        Op::Sub | Op::SubChecked => Some((a_low - b_high, a_high - b_low)),
        Op::Mul | Op::MulChecked => {
            let corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
            corners.into_iter().min().zip(corners.into_iter().max())
        }
        Op::ShiftLeft if b.low >= 0 && b.high < 63 => exact(Op::Mul, a, Range::new(1 << b.low, 1 << b.high)),
        _ => None,
    }
}

pub fn arithmetic(op: Op, a: Range, b: Range) -> Range {
    if let Some((low, high)) = exact(op, a, b) {
        let (range, is_checked) =
            (Range::clamped(low, high), matches!(op, Op::AddChecked | Op::SubChecked | Op::MulChecked));
        return if is_checked || range.is_all_of(low, high) { range } else { Range::ANY };
    }
    match op {
        Op::And if a.low >= 0 && b.low >= 0 => Range::new(0, a.high.min(b.high)),
        Op::And if a.low >= 0 || b.low >= 0 => Range::new(0, if a.low >= 0 { a.high } else { b.high }),
        Op::Or | Op::Xor if a.low >= 0 && b.low >= 0 => {
            Range::new(0, (u64::MAX >> (a.high | b.high | 1).leading_zeros()) as i64)
        }
        Op::ShiftRight if b.low >= 0 && b.high < 64 => {
            Range::new((a.low >> b.low).min(a.low >> b.high), (a.high >> b.low).max(a.high >> b.high))
        }
        Op::Div if b.low > 0 => Range::new((a.low / b.low).min(a.low / b.high), (a.high / b.low).max(a.high / b.high)),
        Op::Rem => {
            // The remainder has the dividend's sign, and is nearer to zero than both operands.
            let largest = (b.low.unsigned_abs().max(b.high.unsigned_abs()).max(1) - 1) as i64;
            Range::new(a.low.max(-largest).min(0), a.high.min(largest).max(0))
        }
        Op::Min => Range::new(a.low.min(b.low), a.high.min(b.high)),
        Op::Max => Range::new(a.low.max(b.low), a.high.max(b.high)),
        _ => Range::ANY,
    }
}

pub fn always_holds(condition: Condition, a: Range, b: Range) -> bool {
    match condition {
        Condition::Equal => a.low == a.high && a == b,
        Condition::NotEqual => a.high < b.low || b.high < a.low,
        Condition::Less => a.high < b.low,
        Condition::LessOrEqual => a.high <= b.low,
        Condition::Greater => a.low > b.high,
        Condition::GreaterOrEqual => a.low >= b.high,
        Condition::Below => a.low >= 0 && a.high < b.low,
        _ => false,
    }
}

/// The ranges of two operands of which `condition` holds.
pub fn narrowed(condition: Condition, a: Range, b: Range) -> (Range, Range) {
    let ordered = |a: Range, b: Range, gap: i64| {
        (
            a.meet(Range::new(i64::MIN, b.high.saturating_sub(gap))),
            b.meet(Range::new(a.low.saturating_add(gap), i64::MAX)),
        )
    };
    let reversed = |(b, a)| (a, b);
    match condition {
        Condition::Equal => (a.meet(b), b.meet(a)),
        Condition::NotEqual if b.low == b.high && a.low == b.low && a.low < a.high => {
            (Range::new(a.low + 1, a.high), b)
        }
        Condition::Less => ordered(a, b, 1),
        Condition::LessOrEqual => ordered(a, b, 0),
        Condition::Greater => reversed(ordered(b, a, 1)),
        Condition::GreaterOrEqual => reversed(ordered(b, a, 0)),
        Condition::Below if b.low >= 0 => ordered(a.meet(Range::new(0, i64::MAX)), b, 1),
        _ => (a, b),
    }
}

impl Range {
    pub(super) fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub(super) fn clamped(low: i128, high: i128) -> Self {
        let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Self::new(clamp(low), clamp(high))
    }

    pub(super) fn is_all_of(self, low: i128, high: i128) -> bool {
        (i128::from(self.low), i128::from(self.high)) == (low, high)
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The values in both. With none, the code that follows never runs, and `self` does as well as any range.
    pub(super) fn meet(self, other: Self) -> Self {
        Some(Self::new(self.low.max(other.low), self.high.min(other.high)))
            .filter(|both| both.low <= both.high)
            .unwrap_or(self)
    }

    pub(super) fn widened_to(self, reached: Self) -> Self {
        let low = if reached.low >= self.low {
            self.low
        } else if reached.low >= 0 {
            0
        } else {
            i64::MIN
        };
        Self::new(low, if reached.high <= self.high { self.high } else { i64::MAX })
    }
}
