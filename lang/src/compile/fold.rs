//! Operations on literals that the compiler can do itself, because they never fail, warn or depend on a setting.

use crate::opline::Literal::{self, Array, Bool, Float, Int, Null};
use crate::opline::{Opcode, TypeMask};

pub(super) fn is_truthy(literal: &Literal) -> bool {
    match literal {
        Null => false,
        Bool(value) => *value,
        Int(value) => *value != 0,
        Float(value) => *value != 0.0,
        Literal::String(bytes) => !matches!(**bytes, [] | [b'0']),
        Array(elements) => !elements.is_empty(),
    }
}

pub(super) fn type_of(literal: &Literal) -> TypeMask {
    match literal {
        Null => TypeMask::NULL,
        Bool(false) => TypeMask::FALSE,
        Bool(true) => TypeMask::TRUE,
        Int(_) => TypeMask::INT,
        Float(_) => TypeMask::FLOAT,
        Literal::String(_) => TypeMask::STRING,
        Array(_) => TypeMask::ARRAY,
    }
}

pub(super) fn type_name(literal: &Literal) -> &'static str {
    match literal {
        Null => "null",
        Bool(_) => "bool",
        Int(_) => "int",
        Float(_) => "float",
        Literal::String(_) => "string",
        Array(_) => "array",
    }
}

/// Replaces `left` with the result of the binary `opcode`, if that is known. Returns whether it did.
pub(super) fn binary(opcode: Opcode, left: &mut Literal, right: &Literal) -> bool {
    let folded = match (&mut *left, right) {
        (Literal::String(left), Literal::String(right)) if opcode == Opcode::Concat => {
            let mut bytes = std::mem::take(left).into_vec();
            bytes.reserve_exact(right.len());
            bytes.extend_from_slice(right);
            Some(Literal::String(bytes.into()))
        }
        (&mut Int(a), &Int(b)) => ints(opcode, a, b),
        (&mut Int(a), &Float(b)) => floats(opcode, a as f64, b),
        (&mut Float(a), &Int(b)) => floats(opcode, a, b as f64),
        (&mut Float(a), &Float(b)) => floats(opcode, a, b),
        _ => None,
    };
    folded.map(|folded| *left = folded).is_some()
}

/// An overflow is left to the runtime.
fn ints(opcode: Opcode, a: i64, b: i64) -> Option<Literal> {
    let int = match opcode {
        Opcode::Add => a.checked_add(b),
        Opcode::Sub => a.checked_sub(b),
        Opcode::Mul => a.checked_mul(b),
        Opcode::Div if a.checked_rem(b)? == 0 => a.checked_div(b),
        Opcode::Div => return floats(opcode, a as f64, b as f64),
        Opcode::Mod => a.checked_rem(b),
        Opcode::Pow => a.checked_pow(b.try_into().ok()?),
        Opcode::ShiftLeft => a.checked_shl(b.try_into().ok()?),
        Opcode::ShiftRight => a.checked_shr(b.try_into().ok()?),
        Opcode::BitAnd => Some(a & b),
        Opcode::BitOr => Some(a | b),
        Opcode::BitXor => Some(a ^ b),
        _ => None,
    };
    int.map(Int)
}

fn floats(opcode: Opcode, a: f64, b: f64) -> Option<Literal> {
    let float = match opcode {
        Opcode::Add => a + b,
        Opcode::Sub => a - b,
        Opcode::Mul => a * b,
        Opcode::Div if b != 0.0 => a / b,
        _ => return None,
    };
    // Testing NAN for truth warns.
    (!float.is_nan()).then_some(Float(float))
}

/// Whether `key` can be a key of an array literal. After the greatest int, appending would fail.
pub(super) fn is_safe_key(key: &Literal) -> bool {
    match key {
        Int(key) => *key < i64::MAX / 2,
        Literal::String(key) => !(key.len() == 19 && key.iter().all(u8::is_ascii_digit)),
        _ => false,
    }
}

/// Whether `==` could compare this string as a number. May say yes of one that is not numeric.
pub(super) fn may_be_numeric(bytes: &[u8]) -> bool {
    let is_numeric_byte = |byte: &u8| byte.is_ascii_digit() || b"+-.eE \t\n\r\x0b\x0c".contains(byte);
    bytes.iter().any(u8::is_ascii_digit) && bytes.iter().all(is_numeric_byte)
}
