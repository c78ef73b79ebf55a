//! `Random\Randomizer`, which turns the bytes of an engine into numbers, strings and orders.

use std::rc::Rc;

use super::engines::{Engine, State, invalid_data};
use super::{MOST_ATTEMPTS, broken_engine, pick_keys, reduce, shuffle_with};
use crate::prelude::*;

enum Source<'vm> {
    Builtin(Rc<Engine>),
    Script(&'vm Vm, Object),
}

impl<'vm> Source<'vm> {
    fn of(call: &Call<'vm>) -> Result<Self> {
        let engine = call.this().get(0).into_object().map_err(|_| Throw::error("The Randomizer has no engine"))?;
        Ok(if engine.class().builtin.is_some() {
            Self::Builtin(engine.shared_native())
        } else {
            Self::Script(call.vm, engine)
        })
    }

    fn generate(&self) -> Result<(u64, usize)> {
        let bytes = match self {
            Self::Builtin(engine) => return engine.0.borrow_mut().generate(),
            Self::Script(vm, engine) => {
                ops::to_string(vm, &vm.call_method(engine, "generate", [])?.into_dereferenced())?
            }
        };
        match &bytes[..bytes.len().min(8)] {
            [] => Err(Throw::of_class(
                "Random\\BrokenRandomEngineError",
                "A random engine must return a non-empty string",
            )),
            bytes => Ok((bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)), bytes.len())),
        }
    }

    /// Enough bits to fill `size` bytes, or more.
    fn bits(&self, size: usize) -> Result<u64> {
        let (mut bits, mut filled) = (0, 0);
        while filled < size {
            let (more, size) = self.generate()?;
            (bits, filled) = (bits | more << (8 * filled), filled + size);
        }
        Ok(bits)
    }

    fn draw(&self, size: usize, most: u64) -> Result<u64> {
        let all = u64::MAX >> (64 - 8 * size);
        for _ in 0..=MOST_ATTEMPTS {
            if let Some(number) = reduce(self.bits(size)? & all, all, most) {
                return Ok(number);
            }
        }
        Err(broken_engine())
    }

    fn up_to(&self, most: u64) -> Result<u64> {
        self.draw(if most > u32::MAX.into() { 8 } else { 4 }, most)
    }
}

const HANDLERS: Handlers = Handlers { is_serializable: true, ..Handlers::SEALED };

#[class(name = "Random\\Randomizer", final, handlers = HANDLERS, stays_inside)]
#[property("public readonly Engine $engine")]
impl Randomizer {
    fn __construct(
        vm: &Vm,
        this: &Object,
        #[default(None)]
        #[instance_of("Random\\Engine")]
        engine: Option<&Object>,
    ) -> Result<()> {
        let engine = engine.cloned().map_or_else(|| vm.instantiate(vm.builtin_class("Random\\Engine\\Secure")), Ok)?;
        vm.write_property(this, &"engine".into(), engine.into(), Some(this.class())).map(drop)
    }

    fn next_int(call: &Call) -> Result<i64> {
        Ok((Source::of(call)?.generate()?.0 >> 1) as i64)
    }

    fn next_float(call: &Call) -> Result<f64> {
        Ok((Source::of(call)?.bits(8)? >> 11) as f64 / (1u64 << 53) as f64)
    }

    /// Goualard's γ-section: picks one of the evenly spaced floats that run from the end of greater magnitude.
    fn get_float(
        call: &Call,
        min: f64,
        max: f64,
        #[optional(r"Random\IntervalBoundary::ClosedOpen")]
        #[instance_of("Random\\IntervalBoundary")]
        boundary: Option<&Object>,
    ) -> Result<f64> {
        call.require(min.is_finite(), 1, "must be finite")?;
        call.require(max.is_finite(), 2, "must be finite")?;
        let name = boundary.and_then(|case| case.get(0).into_str().ok()).unwrap_or_else(|| "ClosedOpen".into());
        let (has_min, has_max) = (name.starts_with(b"Closed"), name.ends_with(b"Closed"));
        match has_min && has_max {
            true => call.require(max >= min, 2, "must be greater than or equal to argument #1 ($min)")?,
            false => call.require(max > min, 2, "must be greater than argument #1 ($min)")?,
        }
        let from_max = min.abs() <= max.abs();
        let gap = if from_max { max - max.next_down() } else { min.next_up() - min };
        let steps = max / gap - min / gap;
        let error = if from_max { -min / gap - (steps - max / gap) } else { max / gap - (steps + min / gap) };
        let steps = steps.ceil() as u64 + u64::from(steps == steps.ceil() && error > 0.0);
        let (near, far, has_near, stride) = if from_max { (max, min, has_max, -gap) } else { (min, max, has_min, gap) };
        let Some(most) = steps.checked_sub(u64::from(!has_min) + u64::from(!has_max)) else {
            return Err(Throw::value_error(
                "The given interval is empty, there are no floats between argument #1 ($min) and argument #2 ($max).",
            ));
        };
        let step = Source::of(call)?.draw(8, most)? + u64::from(!has_near);
        Ok(if step == steps {
            far
        } else {
            4.0 * (near / 4.0 + (step >> 2) as f64 * stride) + (step & 3) as f64 * stride
        })
    }

    fn get_int(call: &Call, min: i64, max: i64) -> Result<i64> {
        call.require(max >= min, 2, "must be greater than or equal to argument #1 ($min)")?;
        let source = Source::of(call)?;
        if let Source::Builtin(engine) = &source
            && let State::Twister(twister) = &mut *engine.0.borrow_mut()
        {
            return Ok(twister.between(min, max));
        }
        Ok(min.wrapping_add(source.up_to(max.abs_diff(min))? as i64))
    }

    fn get_bytes(call: &Call, length: i64) -> Result<Str> {
        call.require(length > 0, 1, POSITIVE)?;
        let (source, mut text) = (Source::of(call)?, Text::with_capacity(call.vm, length as usize)?);
        while let missing @ 1.. = length as usize - text.string.len() {
            let (bits, size) = source.generate()?;
            text.push(&bits.to_le_bytes()[..size.min(missing)])?;
        }
        Ok(text.string)
    }

    fn get_bytes_from_string(call: &Call, string: &[u8], length: i64) -> Result<Str> {
        call.require(!string.is_empty(), 1, NOT_EMPTY)?;
        call.require(length > 0, 2, POSITIVE)?;
        let (source, mut text, mut misses) = (Source::of(call)?, Text::with_capacity(call.vm, length as usize)?, 0);
        while text.string.len() < length as usize {
            if string.len() > 256 {
                text.push([string[source.up_to(string.len() as u64 - 1)? as usize]])?;
                continue;
            }
            let (bits, size) = source.generate()?;
            for &byte in &bits.to_le_bytes()[..size] {
                match string.get(usize::from(byte) & (string.len().next_power_of_two() - 1)) {
                    _ if text.string.len() == length as usize => break,
                    Some(&chosen) => misses = text.push([chosen]).map(|()| 0)?,
                    None if misses == MOST_ATTEMPTS => return Err(broken_engine()),
                    None => misses += 1,
                }
            }
        }
        Ok(text.string)
    }

    fn shuffle_array(call: &Call, array: &Array) -> Result<Array> {
        let (source, mut values) = (Source::of(call)?, array.iter_raw().map(|(_, value)| value).collect::<Vec<_>>());
        shuffle_with(&mut values, |most| source.up_to(most)).map(|()| values.into_iter().collect())
    }

    fn shuffle_bytes(call: &Call, bytes: &[u8]) -> Result<Vec<u8>> {
        let (source, mut bytes) = (Source::of(call)?, bytes.to_vec());
        shuffle_with(&mut bytes, |most| source.up_to(most)).map(|()| bytes)
    }

    fn pick_array_keys(call: &Call, array: &Array, num: i64) -> Result<Array> {
        let source = Source::of(call)?;
        let keys = pick_keys(call, array, num, &mut |most| source.up_to(most))?;
        Ok(keys.into_array().unwrap_or_else(|key| Array::from_iter([key])))
    }

    fn __serialize(this: &Object) -> Array {
        Array::from_iter([Value::from(this.to_array())])
    }

    fn __unserialize(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        let engine = data.get(0).and_then(|members| members.as_array()?.get(&Str::from("engine"))?.into_object().ok());
        let engine = engine.filter(|engine| data.len() == 1 && engine.class().is_a(vm.builtin_class("Random\\Engine")));
        Self::__construct(vm, this, Some(&engine.ok_or_else(|| invalid_data(this))?))
    }
}

#[class(name = "Random\\IntervalBoundary", cases(ClosedOpen, ClosedClosed, OpenClosed, OpenOpen))]
impl IntervalBoundary {}

#[class(name = "Random\\RandomError", extends = "Error")]
impl RandomError {}

#[class(name = "Random\\BrokenRandomEngineError", extends = "Random\\RandomError")]
impl BrokenRandomEngineError {}

#[class(name = "Random\\RandomException", extends = "Exception")]
impl RandomException {}
