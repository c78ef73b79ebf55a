//! Algebraic identities, applied to one instruction whose operands are already simplified.
//!
//! A rule either replaces the instruction by an earlier value, or rewrites it to one that is cheaper or uses earlier
//! operands. Neither can go on for ever.

use crate::ir::{Class, Condition, Field, Graph, Ins, Op, Val};

pub enum Fold {
    Keep,
    Use(Val),
    Int(i64),
    Float(f64),
    /// Becomes this instruction, which is folded in turn.
    Rewrite(Op, Val, Val),
    /// A guard whose outcome is certain.
    Holds,
    Fails,
}

pub fn fold(graph: &mut Graph, ins: &Ins) -> Fold {
    match (ins.op, &ins.operands[..]) {
        (Op::Compare(condition) | Op::Guard(condition), &[a, b]) => comparison(graph, ins.op, condition, a, b),
        (op, _) if !op.is_shareable() || op.is_call() => Fold::Keep,
        (op, &[a]) => unary(graph, op, ins.class, a),
        (op, &[a, b]) if op.commutes() && graph.bits(a).is_some() && graph.bits(b).is_none() => Fold::Rewrite(op, b, a),
        (op, &[a, b]) if ins.class == Class::Float => float(graph, op, a, b),
        (op, &[a, b]) => match graph.bits(a).zip(graph.bits(b)) {
            Some((a, b)) => constant(op, a, b).map_or(Fold::Keep, Fold::Int),
            None => integer(graph, op, a, b),
        },
        _ => Fold::Keep,
    }
}

fn unary(graph: &Graph, op: Op, class: Class, a: Val) -> Fold {
    match (op, graph.bits(a)) {
        (Op::IntToFloat, Some(number)) => Fold::Float(number as f64),
        (Op::Bits, Some(bits)) if class == Class::Float => Fold::Float(f64::from_bits(bits as u64)),
        (Op::Bits, Some(bits)) => Fold::Int(bits),
        (Op::Bits, None) if graph[a].op == Op::Bits => Fold::Use(graph[a].operands[0]),
        _ => Fold::Keep,
    }
}

fn constant(op: Op, a: i64, b: i64) -> Option<i64> {
    // Where a guard that always fails comes first, the operands may be ones that the instruction does not allow.
    let shift = u32::try_from(b).ok();
    match op {
        Op::Add => Some(a.wrapping_add(b)),
        Op::Sub => Some(a.wrapping_sub(b)),
        Op::Mul => Some(a.wrapping_mul(b)),
        // On overflow PHP gives a float, so the check has to stay.
        Op::AddChecked => a.checked_add(b),
        Op::SubChecked => a.checked_sub(b),
        Op::MulChecked => a.checked_mul(b),
        Op::Div => a.checked_div(b),
        Op::Rem => a.checked_rem(b),
        Op::And => Some(a & b),
        Op::Or => Some(a | b),
        Op::Xor => Some(a ^ b),
        Op::ShiftLeft => a.checked_shl(shift?),
        Op::ShiftRight => a.checked_shr(shift?),
        Op::Min => Some(a.min(b)),
        Op::Max => Some(a.max(b)),
        _ => None,
    }
}

fn integer(graph: &mut Graph, op: Op, a: Val, b: Val) -> Fold {
    let inner = graph[a];
    match (op, graph.bits(b)) {
        (Op::Add | Op::AddChecked | Op::Sub | Op::SubChecked | Op::Or | Op::Xor, Some(0)) => Fold::Use(a),
        (Op::ShiftLeft | Op::ShiftRight, Some(0)) => Fold::Use(a),
        (Op::Mul | Op::MulChecked | Op::Div, Some(1)) | (Op::And, Some(-1)) => Fold::Use(a),
        (Op::Mul | Op::MulChecked | Op::And, Some(0)) | (Op::Rem, Some(1)) => Fold::Int(0),
        (Op::MulChecked, Some(2)) => Fold::Rewrite(Op::AddChecked, a, a),
        (Op::MulChecked, Some(-1)) => Fold::Rewrite(Op::SubChecked, Val::ZERO, a),
        (Op::And, Some(mask)) if let (Op::And, Some(earlier)) = (inner.op, second_constant(graph, &inner)) => {
            Fold::Rewrite(Op::And, inner.operands[0], graph.int(mask & earlier))
        }
        _ => Fold::Keep,
    }
}

fn second_constant(graph: &Graph, ins: &Ins) -> Option<i64> {
    graph.bits(*ins.operands.get(1)?)
}

fn float(graph: &mut Graph, op: Op, a: Val, b: Val) -> Fold {
    let number = |value| graph.bits(value).map(|bits| f64::from_bits(bits as u64));
    let has_exact_inverse = |k: f64| k.is_normal() && k.recip().is_normal() && k.to_bits() << 12 == 0;
    match (op, number(a), number(b)) {
        (Op::AddFloat, Some(a), Some(b)) => Fold::Float(a + b),
        (Op::SubFloat, Some(a), Some(b)) => Fold::Float(a - b),
        (Op::MulFloat, Some(a), Some(b)) => Fold::Float(a * b),
        (Op::DivFloat, Some(a), Some(b)) => Fold::Float(a / b),
        // Adding zero is no identity: `-0.0 + 0.0` loses its sign.
        (Op::MulFloat | Op::DivFloat, _, Some(1.0)) => Fold::Use(a),
        (Op::MulFloat, _, Some(2.0)) => Fold::Rewrite(Op::AddFloat, a, a),
        // Only a power of two has an inverse that rounds the same.
        (Op::DivFloat, _, Some(k)) if has_exact_inverse(k) => Fold::Rewrite(Op::MulFloat, a, graph.float(k.recip())),
        _ => Fold::Keep,
    }
}

fn comparison(graph: &mut Graph, op: Op, condition: Condition, a: Val, b: Val) -> Fold {
    let is_guard = matches!(op, Op::Guard(_));
    let with = |condition| if is_guard { Op::Guard(condition) } else { Op::Compare(condition) };
    let known = match (graph.bits(a), graph.bits(b)) {
        (Some(a), Some(b)) => Some(condition.holds(a, b)),
        // A float that is NAN differs from itself.
        _ => (a == b && !condition.is_float()).then(|| condition.holds(0, 0)),
    };
    let inner = graph[a];
    let tests_zero = b == Val::ZERO && matches!(condition, Condition::Equal | Condition::NotEqual);
    match (known, inner.op) {
        (Some(true), _) if is_guard => Fold::Holds,
        (Some(false), _) if is_guard => Fold::Fails,
        (Some(holds), _) => Fold::Int(holds.into()),
        // A length is never negative, and then the constant can go second.
        (_, Op::Const)
            if inner.imm >= 0
                && matches!(graph[b].op, Op::Load(Field::Used | Field::StringLength))
                && matches!(condition, Condition::Below | Condition::AboveOrEqual) =>
        {
            Fold::Rewrite(
                with(if condition == Condition::Below { Condition::Greater } else { Condition::LessOrEqual }),
                b,
                a,
            )
        }
        (_, Op::Const) => condition.swapped().map_or(Fold::Keep, |swapped| Fold::Rewrite(with(swapped), b, a)),
        (_, Op::Compare(tested)) if tests_zero => {
            let fused = if condition == Condition::Equal { tested.negated() } else { tested };
            Fold::Rewrite(with(fused), inner.operands[0], inner.operands[1])
        }
        _ => Fold::Keep,
    }
}
