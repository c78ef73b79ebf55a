//! The oplines whose result depends on their operands alone. Traces call these too, without a frame.

use minivm_lang::opline::{BinaryOp, COMMUTED, CastKind, Opcode, Opline, TypeMask};

use crate::{Throw, Value, Vm, ops};

/// The result of `opline` for these operands, or for a test its outcome. It may warn.
#[inline]
pub fn compute(vm: &Vm, opline: &Opline, a: &Value, b: &Value) -> Result<Value, Throw> {
    if let Some(operator) = BinaryOp::of(opline.opcode) {
        let (a, b) = if opline.extended == COMMUTED { (b, a) } else { (a, b) };
        return ops::binary(vm, operator, a, b);
    }
    Ok(match opline.opcode {
        Opcode::Spaceship => (ops::compare(vm, a, b)? as i64).into(),
        Opcode::BoolXor => (ops::to_bool(vm, a)? != ops::to_bool(vm, b)?).into(),
        Opcode::BitNot => ops::bit_not(vm, a)?,
        Opcode::Cast => ops::cast(vm, CastKind::from_extended(opline.extended), a)?,
        Opcode::Bool => ops::to_bool(vm, a)?.into(),
        Opcode::BoolNot | Opcode::Empty => (!ops::to_bool(vm, a)?).into(),
        Opcode::IsEqual => ops::is_equal(vm, a, b)?.into(),
        Opcode::IsNotEqual => (!ops::is_equal(vm, a, b)?).into(),
        Opcode::IsIdentical => ops::is_identical(vm, a, b)?.into(),
        Opcode::IsNotIdentical => (!ops::is_identical(vm, a, b)?).into(),
        Opcode::IsSmaller => ops::is_smaller(vm, a, b)?.into(),
        Opcode::IsSmallerOrEqual => ops::is_smaller_or_equal(vm, a, b)?.into(),
        Opcode::TypeCheck => ops::fits_type(vm, a, TypeMask(opline.extended)).into(),
        Opcode::Isset => (!a.is_null()).into(),
        Opcode::IssetDim => ops::isset_dim(vm, a, b)?.into(),
        Opcode::EmptyDim => ops::empty_dim(vm, a, b)?.into(),
        Opcode::FetchDimR => ops::read_dim(vm, a, b)?,
        Opcode::FetchDimIs => ops::read_dim_quiet(vm, a, b)?,
        Opcode::FetchListR => ops::read_list(vm, a, b)?,
        Opcode::RopeInit => ops::to_string(vm, a)?.into(),
        opcode => unreachable!("{opcode:?} does more than compute"),
    })
}
