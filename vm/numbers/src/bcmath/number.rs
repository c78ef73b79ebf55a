//! `BcMath\Number`.

use std::cell::OnceCell;
use std::rc::Rc;

use dashu_int::IBig;
use minivm_runtime::builtin::{Argument, Operators};
use minivm_runtime::ops::BinaryOp;

use super::decimal::Decimal;
use super::{HAS_FRACTION, compare_at, exponent_in, given_scale, parse};
use crate::integers::{Counted, bit_len};
use crate::prelude::*;

const CLASS: &str = "BcMath\\Number";
/// How many more digits a result that may never end gets, if no scale is given.
const EXPANSION: usize = 10;

#[derive(Default)]
struct State(OnceCell<Counted<Decimal>>);

impl Native for State {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let copy = Self::default();
        Some(Rc::new(self.0.get().and_then(|own| copy.set(own.value.clone()).ok()).map(|()| copy)?))
    }
}

impl State {
    fn set(&self, value: Decimal) -> Result<()> {
        self.0.set(Counted::new(bit_len(&value.units), value)).map_err(|_| read_only("value"))
    }
}

fn read_only(name: &str) -> Throw {
    Throw::error(format!("Cannot modify readonly property {CLASS}::${name}"))
}

fn held(this: &Object) -> Result<&Decimal> {
    this.native::<State>()
        .0
        .get()
        .map(|own| &own.value)
        .ok_or_else(|| Throw::error(format!("{CLASS} object is not initialized")))
}

fn wrap(vm: &Vm, value: Decimal) -> Result<Object> {
    let object = Object::new(vm.builtin_class(CLASS), std::iter::empty());
    object.native::<State>().set(value).map(|()| object)
}

enum Operand {
    Is(Decimal),
    Malformed,
    OfOtherType,
}

fn operand(vm: &Vm, value: &Value) -> Result<Operand> {
    Ok(Operand::Is(match value.view() {
        View::Object(object) if object.class().is_builtin(CLASS) => held(object)?.clone(),
        View::String(text) => return Ok(Decimal::parse(text).map_or(Operand::Malformed, Operand::Is)),
        View::Int(number) => IBig::from(number).into(),
        View::Bool(truth) => IBig::from(truth).into(),
        View::Float(number) if ops::fits_int(number) => IBig::from(ops::float_to_int_implicitly(vm, number)?).into(),
        _ => return Ok(Operand::OfOtherType),
    }))
}

fn argument(call: &Call, number: usize, value: &Value) -> Result<Decimal> {
    let value = match value.view() {
        View::Object(object) if object.class().is_builtin(CLASS) => return held(object).cloned(),
        View::Array(_) | View::Resource(_) => {
            return Err(call.type_error(
                number,
                format!("must be of type int, string, or {CLASS}, {} given", ops::value_name(value)),
            ));
        }
        _ => call.coerce(number, value, <OneOf<{ STRING | INT }> as Argument>::TYPES)?,
    };
    parse(call, number, &ops::to_string(call.vm, &value)?)
}

/// `blame` gives the error for an exponent.
fn calculate(
    vm: &Vm,
    op: BinaryOp,
    left: &Decimal,
    right: &Decimal,
    scale: Option<usize>,
    blame: impl Fn(String) -> Throw,
) -> Result<Decimal> {
    let endless = scale.unwrap_or(left.scale + EXPANSION);
    let result = match op {
        BinaryOp::Add => left.add(vm, right)?,
        BinaryOp::Sub => left.subtract(vm, right)?,
        BinaryOp::Mul => left.multiply(vm, right)?,
        BinaryOp::Div => left.divide(vm, right, endless)?.trimmed(scale.unwrap_or(left.scale)),
        BinaryOp::Mod => left.remainder(vm, right)?,
        _ => match exponent_in(vm, right)?.map_err(|flaw| blame(format!("exponent {flaw}")))? {
            times @ 0.. => {
                left.power(vm, times, 0)?.at(vm, scale.unwrap_or(left.scale.saturating_mul(times as usize)))?
            }
            times => left.power(vm, times, endless)?.trimmed(scale.unwrap_or(left.scale)),
        },
    };
    let scale = scale.unwrap_or(result.scale);
    result.at(vm, scale)
}

fn operate(vm: &Vm, op: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    use BinaryOp::{Add, Div, Mod, Mul, Pow, Sub};
    let malformed =
        |side: &str| Err(Throw::value_error(format!("{side} string operand cannot be converted to {CLASS}")));
    if !matches!(op, Add | Sub | Mul | Div | Mod | Pow) {
        return Ok(None);
    }
    match (operand(vm, left)?, operand(vm, right)?) {
        (Operand::OfOtherType, _) | (_, Operand::OfOtherType) => Ok(None),
        (Operand::Malformed, _) => malformed("Left"),
        (_, Operand::Malformed) => malformed("Right"),
        (Operand::Is(left), Operand::Is(right)) => {
            Ok(Some(wrap(vm, calculate(vm, op, &left, &right, None, Throw::value_error)?)?.into()))
        }
    }
}

fn compare(vm: &Vm, left: &Value, right: &Value) -> Result<Ordering> {
    match (operand(vm, left)?, operand(vm, right)?) {
        (Operand::Is(left), Operand::Is(right)) => left.compare(vm, &right),
        _ => Ok(Ordering::Greater),
    }
}

const PROPERTIES: &[Virtual] = &[
    Virtual {
        declaration: "string $value",
        read: |vm, this| Ok(held(this)?.text(vm)?.into()),
        write: Some(|_, _, _| Err(read_only("value"))),
    },
    Virtual {
        declaration: "int $scale",
        read: |_, this| Ok(held(this)?.scale.into()),
        write: Some(|_, _, _| Err(read_only("scale"))),
    },
];

fn all_properties(this: &Object) -> Array {
    let read = |own: &Virtual| {
        Some((Key::from(own.name()), minivm_runtime::with_running_vm(|vm| (own.read)(vm, this))?.ok()?))
    };
    PROPERTIES.iter().filter_map(read).collect()
}

const HANDLERS: Handlers = Handlers {
    refuses_dynamic_properties: true,
    to_array: Some(all_properties),
    debug_info: Some(|_, this| Ok(all_properties(this))),
    is_truthy: Some(|this| held(this).is_ok_and(|own| !own.units.is_zero())),
    operators: Some(&Operators { binary: operate, compare, complement: None, to_string: None }),
    ..Handlers::NONE
};

impl Decimal {
    fn with(&self, call: &Call, op: BinaryOp, other: &Value, scale: Option<i64>) -> Result<Object> {
        let (other, scale) = (argument(call, 1, other)?, given_scale(call, 2, scale)?);
        wrap(call.vm, calculate(call.vm, op, self, &other, scale, |flaw| call.value_error(1, flaw))?)
    }
}

macro_rules! class_with {
    ($($name:ident($other:ident) = $op:ident),*) => {
        #[class(name = "BcMath\\Number", readonly, implements = "Stringable", of = held, handlers = HANDLERS, virtuals = PROPERTIES, stays_inside)]
        impl BcNumber for Decimal {
            #[method(name = "__construct")]
            fn construct(call: &Call, num: OneOf<{ STRING | INT }>) -> Result<()> {
                call.this().native::<State>().set(argument(call, 1, &num)?)
            }

            $(#[method(returns = "BcMath\\Number")]
            fn $name(&self, call: &Call, #[declared("BcMath\\Number|string|int")] $other: &Value, #[default(None)] scale: Option<i64>) -> Result<Object> {
                self.with(call, BinaryOp::$op, $other, scale)
            })*

            fn divmod(&self, call: &Call, #[declared("BcMath\\Number|string|int")] num: &Value, #[default(None)] scale: Option<i64>) -> Result<Array> {
                let quotient = wrap(call.vm, self.divide(call.vm, &argument(call, 1, num)?, 0)?)?;
                Ok([quotient, self.with(call, BinaryOp::Mod, num, scale)?].map(Value::from).into_iter().collect())
            }

            #[method(returns = "BcMath\\Number")]
            fn powmod(
                &self,
                call: &Call,
                #[declared("BcMath\\Number|string|int")] exponent: &Value,
                #[declared("BcMath\\Number|string|int")] modulus: &Value,
                #[default(None)] scale: Option<i64>,
            ) -> Result<Object> {
                let (exponent, modulus, scale) = (argument(call, 1, exponent)?, argument(call, 2, modulus)?, given_scale(call, 3, scale)?);
                let base = self.whole(call.vm)?.ok_or_else(|| Throw::value_error(format!("Base number {HAS_FRACTION}")))?;
                wrap(call.vm, super::power_modulo(call, base, 1, &exponent, &modulus)?.at(call.vm, scale.unwrap_or(0))?)
            }

            #[method(returns = "BcMath\\Number")]
            fn sqrt(&self, call: &Call, #[default(None)] scale: Option<i64>) -> Result<Object> {
                let scale = given_scale(call, 1, scale)?;
                let root = self.root(call.vm, scale.unwrap_or(self.scale + EXPANSION))?;
                let root = root.ok_or_else(|| Throw::value_error(format!("Base number {NOT_NEGATIVE}")))?;
                wrap(call.vm, root.trimmed(scale.unwrap_or(self.scale)))
            }

            #[method(returns = "BcMath\\Number")]
            fn floor(&self, vm: &Vm) -> Result<Object> {
                wrap(vm, self.round(vm, 0, b"NegativeInfinity")?)
            }

            #[method(returns = "BcMath\\Number")]
            fn ceil(&self, vm: &Vm) -> Result<Object> {
                wrap(vm, self.round(vm, 0, b"PositiveInfinity")?)
            }

            #[method(name = "round", returns = "BcMath\\Number")]
            fn rounded(
                &self,
                call: &Call,
                #[default(0)] precision: i64,
                #[optional("RoundingMode::HalfAwayFromZero")] #[instance_of("RoundingMode")] mode: Option<&Object>,
            ) -> Result<Object> {
                wrap(call.vm, super::round(call, self, 1, precision, mode)?)
            }

            #[method(name = "compare")]
            fn compared(&self, call: &Call, #[declared("BcMath\\Number|string|int")] num: &Value, #[default(None)] scale: Option<i64>) -> Result<i64> {
                compare_at(call.vm, self.clone(), argument(call, 1, num)?, given_scale(call, 2, scale)?.unwrap_or(usize::MAX))
            }

            #[method(name = "__toString")]
            fn to_text(&self, vm: &Vm) -> Result<Str> {
                self.text(vm)
            }

            #[method(name = "__serialize")]
            fn serialize(&self, vm: &Vm) -> Result<Array> {
                Ok(record([("value", self.text(vm)?.into())]))
            }

            #[method(name = "__unserialize")]
            fn unserialize(call: &Call, data: &Array) -> Result<()> {
                let text = data.get(&Key::from("value")).and_then(|text| text.into_str().ok()).filter(|text| !text.is_empty());
                let invalid = || Throw::of_class("Exception", format!("Invalid serialization data for {CLASS} object"));
                call.this().native::<State>().set(text.and_then(|text| Decimal::parse(&text)).ok_or_else(invalid)?)
            }
        }
    };
}

class_with!(add(num) = Add, sub(num) = Sub, mul(num) = Mul, div(num) = Div, r#mod(num) = Mod, pow(exponent) = Pow);
