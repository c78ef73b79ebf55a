//! Random orders and picks, from the generator of `mt_rand`.

use crate::prelude::*;
use crate::random::{pick_keys, shuffle_with, with_twister};

#[builtin(stays_inside, returns = "true")]
fn shuffle(vm: &Vm, array: ArrayVariable) -> Result<bool> {
    let mut positions = Vec::with_capacity(array.get().len());
    positions.extend(array.get().positions());
    with_twister(vm, |twister| shuffle_with(&mut positions, |most| Ok(twister.up_to(most))))??;
    array.update(|array| array.replace_elements(array.values_at(positions.into_iter()), |ordinal| ordinal));
    Ok(true)
}

#[builtin(stays_inside)]
fn str_shuffle(vm: &Vm, string: &Str) -> Result<Str> {
    let mut shuffled = string.clone();
    with_twister(vm, |twister| shuffle_with(shuffled.as_bytes_mut(), |most| Ok(twister.up_to(most))))??;
    Ok(shuffled)
}

#[builtin(stays_inside, returns = "array|string|int")]
fn array_rand(call: &Call, array: &Array, #[default(1)] num: i64) -> Result<Value> {
    with_twister(call.vm, |twister| pick_keys(call, array, num, &mut |most| Ok(twister.up_to(most))))?
}
