//! Adding to and taking from an array in place.

use super::{add_renumbered, append};
use crate::prelude::*;

#[builtin(effects_last)]
fn array_push(array: ArrayVariable, values: &[Value]) -> Result<usize> {
    array.update(|array| values.iter().try_for_each(|value| append(array, value.clone())).map(|()| array.len()))
}

#[builtin(effects_last)]
fn array_pop(array: ArrayVariable) -> Option<Value> {
    array.update(Array::pop)
}

#[builtin(effects_last)]
fn array_shift(array: ArrayVariable) -> Option<Value> {
    array.update(Array::shift)
}

#[builtin(effects_last)]
fn array_unshift(array: ArrayVariable, values: &[Value]) -> usize {
    array.update(|array| {
        splice(array, 0..0, values);
        array.len()
    })
}

#[builtin(effects_last)]
fn array_splice(
    vm: &Vm,
    array: ArrayVariable,
    offset: i64,
    #[default(None)] length: Option<i64>,
    #[default(Value::NULL, "[]")] replacement: Value,
) -> Result<Array> {
    let replacement = ops::to_array(vm, &replacement)?;
    let inserted: smallvec::SmallVec<[_; 4]> = replacement.positions().map(|at| replacement.raw_at(at)).collect();
    Ok(array.update(|array| splice(array, span(array.len(), offset, length), &inserted)))
}

/// Replaces the elements in `range`, renumbers the array, and returns what it took out.
fn splice(array: &mut Array, range: std::ops::Range<usize>, inserted: &[Value]) -> Array {
    if let Some(removed) = array.splice_list(range.clone(), inserted) {
        return removed;
    }
    let mut kept = Array::with_capacity(array.len() - range.len() + inserted.len());
    let mut removed = Array::with_capacity(range.len());
    {
        let mut elements = array.iter_raw();
        elements.by_ref().take(range.start).for_each(|(key, value)| add_renumbered(&mut kept, &key, value));
        elements.by_ref().take(range.len()).for_each(|(key, value)| add_renumbered(&mut removed, &key, value));
        inserted.iter().for_each(|value| kept.push(value.clone()));
        elements.for_each(|(key, value)| add_renumbered(&mut kept, &key, value));
    }
    array.replace_elements(kept, |ordinal| match ordinal < range.start {
        true => ordinal,
        false => ordinal.max(range.end) - range.len() + inserted.len(),
    });
    removed
}
