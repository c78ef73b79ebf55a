//! The class `GMP`, its operators, and what may stand for one.

use std::cell::{Ref, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use dashu_int::IBig;
use minivm_runtime::builtin::{Argument, Cast, Operators};
use minivm_runtime::ops::BinaryOp;

use super::text;
use crate::integers::{self, Counted, bit_len, is_negative};
use crate::prelude::*;

const CLASS: &str = "GMP";
const NOT_INTEGER: &str = "is not an integer string";

#[derive(Default)]
pub struct State(RefCell<Counted<IBig>>);

impl Native for State {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let copy = Self::default();
        copy.set(self.get().clone());
        Some(Rc::new(copy))
    }
}

impl State {
    pub fn get(&self) -> Ref<'_, IBig> {
        Ref::map(self.0.borrow(), |own| &own.value)
    }

    pub fn set(&self, value: IBig) {
        self.0.replace(Counted::new(bit_len(&value), value));
    }
}

/// Kept so that making a number looks up no name.
#[derive(Default)]
struct KnownClass(std::cell::OnceCell<&'static Class>);

pub fn wrap(vm: &Vm, value: impl Into<IBig>) -> Object {
    let object = Object::new(vm.state::<KnownClass>().0.get_or_init(|| vm.builtin_class(CLASS)), std::iter::empty());
    object.native::<State>().set(value.into());
    object
}

/// A number that is lent by its object, or has been made from something else.
pub enum Operand<'a> {
    Lent(Ref<'a, IBig>),
    Own(IBig),
}

impl Deref for Operand<'_> {
    type Target = IBig;

    fn deref(&self) -> &IBig {
        match self {
            Self::Lent(number) => number,
            Self::Own(number) => number,
        }
    }
}

fn plain(value: &Value) -> Option<Operand<'_>> {
    match value.view() {
        View::Object(object) if object.class().is_builtin(CLASS) => Some(Operand::Lent(object.native::<State>().get())),
        View::Int(number) => Some(Operand::Own(number.into())),
        _ => None,
    }
}

pub fn parsed(call: &Call, number: usize, given: &Value, base: u32) -> Result<IBig> {
    let Some(given) = given.as_str() else { return Ok(given.as_int().unwrap_or(0).into()) };
    text::parse(given, base).ok_or_else(|| call.value_error(number, NOT_INTEGER))
}

#[inline]
pub fn argument<'a>(call: &Call, number: usize, value: &'a Value) -> Result<Operand<'a>> {
    if let Some(operand) = plain(value) {
        return Ok(operand);
    }
    let wrong = || call.wrong_type(number, "GMP|string|int", value);
    let given = match value.view() {
        View::String(_) => value.clone(),
        View::Null => {
            let name = call.about(number, "");
            let name = name.splitn(2, |&byte| byte == b'#').last().unwrap_or_default();
            call.deprecated(bytes!["Passing null to parameter #", name, "of type GMP|string|int is deprecated"])
                .map(|()| 0i64.into())?
        }
        View::Float(float) if !ops::fits_int(float) => return Err(wrong()),
        View::Float(_) | View::Bool(_) => call.coerce(number, value, <i64 as Argument>::TYPES)?,
        _ => return Err(wrong()),
    };
    parsed(call, number, &given, 0).map(Operand::Own)
}

fn operand<'a>(vm: &Vm, value: &'a Value) -> Result<Operand<'a>> {
    Ok(match value.view() {
        _ if let Some(operand) = plain(value) => operand,
        View::String(given) => {
            Operand::Own(text::parse(given, 0).ok_or_else(|| Throw::value_error(format!("Number {NOT_INTEGER}")))?)
        }
        View::Float(number) if ops::fits_int(number) => Operand::Own(ops::float_to_int_implicitly(vm, number)?.into()),
        View::Bool(truth) => Operand::Own(truth.into()),
        _ => {
            return Err(Throw::type_error(format!(
                "Number must be of type GMP|string|int, {} given",
                ops::value_name(value)
            )));
        }
    })
}

/// A warning may run a handler that changes an object, so none is borrowed across one.
fn operands<'a>(vm: &Vm, left: &'a Value, right: &'a Value) -> Result<(Operand<'a>, Operand<'a>)> {
    if left.as_object().is_none() {
        return Ok((operand(vm, left)?, operand(vm, right)?));
    }
    let right = operand(vm, right)?;
    Ok((operand(vm, left)?, right))
}

pub fn divisor<'a>(number: &'a IBig, operation: &str) -> Result<&'a IBig> {
    if number.is_zero() { Err(Throw::division_by_zero(format!("{operation} by zero"))) } else { Ok(number) }
}

fn operate(vm: &Vm, op: BinaryOp, left: &Value, right: &Value) -> Result<Option<Value>> {
    use BinaryOp::*;
    if matches!(op, Pow | ShiftLeft | ShiftRight)
        && plain(right).is_none()
        && !matches!(right.tag(), Tag::String | Tag::Float)
    {
        return Ok(None);
    }
    let (left, right) = operands(vm, left, right)?;
    let (left, right) = (&*left, &*right);
    let count = || match usize::try_from(right) {
        Ok(count) => Ok(count),
        Err(_) if !is_negative(right) => Ok(usize::MAX),
        Err(_) => Err(Throw::value_error(format!("{} {NOT_NEGATIVE}", if op == Pow { "Exponent" } else { "Shift" }))),
    };
    let result = match op {
        Add => left + right,
        Sub => left - right,
        Mul => integers::product(vm, left, right)?,
        Div => left / divisor(right, "Division")?,
        Mod => dashu_int::ops::RemEuclid::rem_euclid(left, divisor(right, "Modulo")?).into(),
        Pow => integers::power(vm, left, count()?)?,
        ShiftLeft if left.is_zero() => count().map(|_| IBig::ZERO)?,
        ShiftLeft => integers::reserve_bits(vm, count()?).and_then(|()| Ok(left << count()?))?,
        ShiftRight => left >> count()?.min(bit_len(left)),
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        _ => return Ok(None),
    };
    Ok(Some(wrap(vm, result).into()))
}

/// As in GMP, the low bits of the magnitude, with its sign.
pub fn to_int(number: &IBig) -> i64 {
    let low = number.as_sign_words().1.first().copied().unwrap_or(0);
    if is_negative(number) {
        -1 - (low.wrapping_sub(1) & i64::MAX as u64) as i64
    } else {
        (low & i64::MAX as u64) as i64
    }
}

fn to_number(this: &Object, cast: Cast) -> Number {
    let number = this.native::<State>().get();
    let cut = || {
        let dropped = bit_len(&number).saturating_sub(f64::MANTISSA_DIGITS as usize);
        IBig::from_parts(number.sign(), integers::magnitude(&number) >> dropped << dropped).to_f64().value()
    };
    match cast {
        Cast::Int => Number::Int(to_int(&number)),
        Cast::Float => Number::Float(cut()),
        Cast::Arithmetic => i64::try_from(&*number).map_or_else(|_| Number::Float(cut()), Number::Int),
    }
}

const HANDLERS: Handlers = Handlers {
    debug_info: Some(|vm, this| {
        let number = text::format(vm, &this.native::<State>().get(), 10)?;
        let properties = this.to_array();
        let named = properties
            .iter_raw()
            .map(|(name, value)| (if let Key::Str(name) = name { name.into() } else { name }, value));
        Ok(named.chain([(Key::from("num"), number.into())]).collect())
    }),
    is_truthy: Some(|this| !this.native::<State>().get().is_zero()),
    to_number: Some(to_number),
    operators: Some(&Operators {
        binary: operate,
        compare: |vm, left, right| operands(vm, left, right).map(|(left, right)| left.cmp(&right)),
        complement: Some(|vm, this| wrap(vm, !&*this.native::<State>().get()).into()),
        to_string: Some(|vm, this| text::format(vm, &this.native::<State>().get(), 10)),
    }),
    ..Handlers::NONE
};

pub fn initial(call: &Call, num: &Value, base: i64) -> Result<IBig> {
    call.require(base == 0 || (2..=62).contains(&base), 2, "must be 0 or between 2 and 62")?;
    parsed(call, 1, num, base as u32)
}

#[class(name = "GMP", final, handlers = HANDLERS, stays_inside)]
impl Gmp for State {
    #[method(name = "__construct")]
    fn construct(
        &self,
        call: &Call,
        #[optional("0")] num: Option<OneOf<{ STRING | INT }>>,
        #[default(0)] base: i64,
    ) -> Result<()> {
        initial(call, num.as_deref().unwrap_or(&Value::NULL), base).map(|number| self.set(number))
    }

    #[method(name = "__serialize")]
    fn serialize(&self, call: &Call) -> Result<Array> {
        let properties = Some(call.this().to_array()).filter(|own| !own.is_empty()).map(Value::from);
        Ok([text::format(call.vm, &self.get(), 16)?.into()].into_iter().chain(properties).collect())
    }

    #[method(name = "__unserialize")]
    fn unserialize(&self, call: &Call, data: &Array) -> Result<()> {
        let failure = |part: &str| Throw::of_class("Exception", format!("Could not unserialize {part}"));
        self.set(
            data.get(&Key::from(0)).and_then(|own| text::parse(own.as_str()?, 16)).ok_or_else(|| failure("number"))?,
        );
        let properties =
            data.get(&Key::from(1)).map_or(Ok(Array::new()), Value::into_array).map_err(|_| failure("properties"))?;
        for (name, value) in properties.iter() {
            call.vm.write_property(call.this(), &ops::to_string(call.vm, &name.into())?, value, None)?;
        }
        Ok(())
    }
}
