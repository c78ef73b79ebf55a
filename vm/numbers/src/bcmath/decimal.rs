//! Decimal fractions. What does not fit a scale is cut off, toward zero.

use std::borrow::Cow;

use dashu_int::ops::{DivRem, SquareRoot};
use dashu_int::{IBig, UBig};

use crate::integers::{self, is_negative, is_odd, magnitude};
use crate::prelude::*;

/// The digits that a `u64` always has room for.
const SHORT: usize = 19;

/// `units` over ten to the power of `scale`.
#[derive(Clone, Default)]
pub struct Decimal {
    pub units: IBig,
    pub scale: usize,
}

impl From<IBig> for Decimal {
    fn from(units: IBig) -> Self {
        Self { units, scale: 0 }
    }
}

#[inline]
fn ten_to(vm: &Vm, exponent: usize) -> Result<IBig> {
    if exponent <= SHORT { Ok(10u64.pow(exponent as u32).into()) } else { integers::power(vm, &10.into(), exponent) }
}

/// The name of a case of `RoundingMode`.
pub type Rounding<'a> = &'a [u8];

impl Decimal {
    pub fn parse(text: &[u8]) -> Option<Self> {
        let (is_negative, mut rest) = match text {
            [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
            _ => (false, text),
        };
        let whole = take_run(&mut rest, u8::is_ascii_digit);
        let fraction = if rest.is_empty() {
            rest
        } else {
            rest.strip_prefix(b".").filter(|own| own.iter().all(u8::is_ascii_digit))?
        };
        let units: IBig = match whole.len() + fraction.len() {
            ..=SHORT => whole.iter().chain(fraction).fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')).into(),
            _ => str::from_utf8(&bytes![whole, fraction]).ok()?.parse().ok()?,
        };
        Some(Self { units: if is_negative { -units } else { units }, scale: fraction.len() })
    }

    #[inline]
    fn units_at(&self, vm: &Vm, scale: usize) -> Result<Cow<'_, IBig>> {
        Ok(match scale.cmp(&self.scale) {
            Ordering::Equal => Cow::Borrowed(&self.units),
            Ordering::Less => Cow::Owned(&self.units / ten_to(vm, self.scale - scale)?),
            Ordering::Greater => Cow::Owned(&self.units * ten_to(vm, scale - self.scale)?),
        })
    }

    #[inline]
    pub fn at(self, vm: &Vm, scale: usize) -> Result<Self> {
        if scale == self.scale { Ok(self) } else { Ok(Self { units: self.units_at(vm, scale)?.into_owned(), scale }) }
    }

    pub fn whole(&self, vm: &Vm) -> Result<Option<IBig>> {
        let (whole, rest) = (&self.units).div_rem(ten_to(vm, self.scale)?);
        Ok(rest.is_zero().then_some(whole))
    }

    /// Without the zeros at its end, as far as `least` digits remain.
    pub fn trimmed(mut self, least: usize) -> Self {
        while self.scale > least && &self.units % 10i8 == 0 {
            self = Self { units: self.units / 10u8, scale: self.scale - 1 };
        }
        self
    }

    pub fn text(&self, vm: &Vm) -> Result<Str> {
        let (mut short, long) = (itoa::Buffer::new(), std::cell::OnceCell::new());
        let digits = match self.units.as_sign_words().1 {
            [] => "",
            [word] => short.format(*word),
            _ => vm
                .reserve(integers::bit_len(&self.units))
                .map(|()| long.get_or_init(|| magnitude(&self.units).to_string()))?,
        };
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(self.scale));
        let mut text = Text::with_capacity(vm, whole.len() + self.scale + 3)?;
        text.fill(b'-', is_negative(&self.units).into())?;
        text.push(if whole.is_empty() { "0" } else { whole })?;
        if self.scale > 0 {
            text.push(".")
                .and_then(|()| text.fill(b'0', self.scale - fraction.len()))
                .and_then(|()| text.push(fraction))?;
        }
        Ok(text.string)
    }

    #[inline]
    fn aligned<T>(&self, vm: &Vm, other: &Self, work: impl FnOnce(&IBig, &IBig) -> T) -> Result<(T, usize)> {
        let scale = self.scale.max(other.scale);
        Ok((work(&*self.units_at(vm, scale)?, &*other.units_at(vm, scale)?), scale))
    }

    pub fn compare(&self, vm: &Vm, other: &Self) -> Result<Ordering> {
        self.aligned(vm, other, IBig::cmp).map(|(order, _)| order)
    }

    pub fn add(&self, vm: &Vm, other: &Self) -> Result<Self> {
        self.aligned(vm, other, |left, right| left + right).map(|(units, scale)| Self { units, scale })
    }

    pub fn subtract(&self, vm: &Vm, other: &Self) -> Result<Self> {
        self.aligned(vm, other, |left, right| left - right).map(|(units, scale)| Self { units, scale })
    }

    pub fn multiply(&self, vm: &Vm, other: &Self) -> Result<Self> {
        Ok(Self { units: integers::product(vm, &self.units, &other.units)?, scale: self.scale + other.scale })
    }

    pub fn divide(&self, vm: &Vm, other: &Self, scale: usize) -> Result<Self> {
        if other.units.is_zero() {
            return Err(Throw::division_by_zero("Division by zero"));
        }
        Ok(Self { units: &*self.units_at(vm, scale + other.scale)? / &other.units, scale })
    }

    pub fn remainder(&self, vm: &Vm, other: &Self) -> Result<Self> {
        if other.units.is_zero() {
            return Err(Throw::division_by_zero("Modulo by zero"));
        }
        self.aligned(vm, other, |left, right| left % right).map(|(units, scale)| Self { units, scale })
    }

    /// Exact unless the exponent is negative, when it has `scale` digits.
    pub fn power(&self, vm: &Vm, exponent: i64, scale: usize) -> Result<Self> {
        if exponent < 0 && self.units.is_zero() {
            return Err(Throw::division_by_zero("Negative power of zero"));
        }
        let (base, times) = (self.clone().trimmed(0), exponent.unsigned_abs() as usize);
        let power = Self { units: integers::power(vm, &base.units, times)?, scale: base.scale.saturating_mul(times) };
        if exponent < 0 { Self::from(IBig::ONE).divide(vm, &power, scale) } else { Ok(power) }
    }

    /// None if it is negative.
    pub fn root(&self, vm: &Vm, scale: usize) -> Result<Option<Self>> {
        let square = self.units_at(vm, 2 * scale)?;
        Ok(square
            .as_ubig()
            .filter(|_| !is_negative(&self.units))
            .map(|square: &UBig| Self { units: square.sqrt().into(), scale }))
    }

    pub fn round(&self, vm: &Vm, precision: i64, mode: Rounding) -> Result<Self> {
        let dropped = usize::try_from((self.scale as i64).saturating_sub(precision)).unwrap_or(0);
        let scale = precision.max(0) as usize;
        if dropped == 0 {
            return self.clone().at(vm, scale);
        }
        // A unit that is far larger than the number need not be computed to be compared with it.
        let unit = ten_to(vm, dropped.min(integers::bit_len(&self.units) + 2))?;
        let (kept, rest) = (&self.units).div_rem(&unit);
        let half = (magnitude(&rest) * 2u8).as_ibig().cmp(&unit);
        let grows = match mode {
            _ if rest.is_zero() => false,
            b"TowardsZero" => false,
            b"AwayFromZero" => true,
            b"NegativeInfinity" => is_negative(&rest),
            b"PositiveInfinity" => !is_negative(&rest),
            _ if half.is_ne() => half.is_gt(),
            b"HalfEven" => is_odd(&kept),
            b"HalfOdd" => !is_odd(&kept),
            _ => mode == b"HalfAwayFromZero",
        };
        let kept = if grows { kept + rest.signum() } else { kept };
        let zeros = if kept.is_zero() { 0 } else { precision.min(0).unsigned_abs() as usize };
        Ok(Self { units: kept * ten_to(vm, zeros)?, scale })
    }
}
