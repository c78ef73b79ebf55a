//! New arrays made from others.

use minivm_runtime::value::array::MAX_ELEMENTS;
use minivm_runtime::{KeyRef, Tag};

use super::{append, array_arguments, reserve_list, reserved_list, with_text_key};
use crate::prelude::*;
use crate::standard::dump::Ancestors;
use crate::standard::string::{strtolower, strtoupper};

constants! { CASE_LOWER = 0, CASE_UPPER = 1 }

#[builtin(no_side_effects)]
fn array_fill(call: &Call, start_index: i64, count: i64, value: &Value) -> Result<Array> {
    call.require(count >= 0, 2, NOT_NEGATIVE)?;
    call.require(count < i32::MAX.into(), 2, "is too large")?;
    if count == 0 {
        return Ok(Array::new());
    }
    if start_index == 0 {
        return reserve_list(call.vm, count as usize, value.tag()).map(|()| Array::filled(value, count as usize));
    }
    call.vm.reserve(count as usize * size_of::<Value>())?;
    let mut filled = Array::with_capacity(count as usize);
    filled.insert(start_index, value.clone());
    (1..count).try_for_each(|_| append(&mut filled, value.clone()))?;
    Ok(filled)
}

#[builtin(no_side_effects)]
fn array_fill_keys(vm: &Vm, keys: &Array, value: &Value) -> Result<Array> {
    let mut filled = Array::with_capacity(keys.len());
    for position in keys.positions() {
        with_text_key(vm, keys, position, |key| filled.insert(key, value.clone()))?;
    }
    Ok(filled)
}

#[builtin(no_side_effects)]
fn array_combine(call: &Call, keys: &Array, values: &Array) -> Result<Array> {
    call.require(keys.len() == values.len(), 1, "and argument #2 ($values) must have the same number of elements")?;
    let mut combined = Array::with_capacity(keys.len());
    for (of_key, of_value) in keys.positions().zip(values.positions()) {
        with_text_key(call.vm, keys, of_key, |key| combined.insert(key, values.raw_at(of_value)))?;
    }
    Ok(combined)
}

#[builtin(no_side_effects)]
fn array_flip(call: &Call, array: &Array) -> Result<Array> {
    let is_dictionary = array.len() > 8 && array.values().next().is_some_and(|first| first.as_str().is_some());
    let mut flipped = if is_dictionary { Array::for_any_keys(array.len()) } else { Array::with_capacity(array.len()) };
    for position in array.positions() {
        match KeyRef::exact(&array.value_at(position)) {
            Some(value) => flipped.insert(value, array.key_at(position).into()),
            None => call.warning("Can only flip string and integer values, entry skipped")?,
        }
    }
    Ok(flipped)
}

#[builtin(no_side_effects)]
fn array_count_values(call: &Call, array: &Array) -> Result<Array> {
    let mut counts = Array::new();
    for value in array.values() {
        match KeyRef::exact(&value) {
            Some(key) => {
                let count = counts.cell(key);
                *count = (count.as_int().unwrap_or(0) + 1).into();
            }
            None => call.warning("Can only count string and integer values, entry skipped")?,
        }
    }
    Ok(counts)
}

#[builtin(no_side_effects)]
fn array_change_key_case(array: &Array, #[default(CASE_LOWER)] case: i64) -> Array {
    let change = |key| match key {
        Key::Str(name) if case == CASE_LOWER => Key::Str(strtolower(&name)),
        Key::Str(name) => Key::Str(strtoupper(&name)),
        number => number,
    };
    array.iter_raw().map(|(key, value)| (change(key), value)).collect()
}

#[inline]
fn gather(
    array: &Array,
    positions: impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone,
    preserve_keys: bool,
) -> Array {
    if preserve_keys || array.may_have_any_keys() && array.is_renumbered() {
        return array.elements_at(positions);
    } else if !array.may_have_any_keys() {
        return array.values_at(positions);
    }
    let mut gathered = Array::with_capacity(positions.len());
    for position in positions {
        match array.key_ref_at(position) {
            KeyRef::Int(_) => gathered.push(array.raw_at(position)),
            name => gathered.insert_new(name, array.raw_at(position)),
        }
    }
    gathered
}

#[builtin(no_side_effects)]
fn array_slice(
    array: &Array,
    offset: i64,
    #[default(None)] length: Option<i64>,
    #[default(false)] preserve_keys: bool,
) -> Array {
    let range = span(array.len(), offset, length);
    if let Some(numbers) = array.as_ints().filter(|_| !preserve_keys) {
        Array::from_ints(&[&numbers[range]])
    } else if array.len() == array.end_position() {
        gather(array, range, preserve_keys)
    } else {
        let positions: Vec<_> = array.positions().skip(range.start).take(range.len()).collect();
        gather(array, positions.into_iter(), preserve_keys)
    }
}

#[builtin(no_side_effects)]
fn array_reverse(array: &Array, #[default(false)] preserve_keys: bool) -> Array {
    match array.len() == array.end_position() {
        true => gather(array, (0..array.len()).rev(), preserve_keys),
        false => gather(array, array.positions().rev(), preserve_keys),
    }
}

#[builtin(no_side_effects)]
fn array_chunk(call: &Call, array: &Array, length: i64, #[default(false)] preserve_keys: bool) -> Result<Array> {
    call.require(length > 0, 2, POSITIVE)?;
    let (mut elements, length) = (array.iter_raw(), (length as usize).min(array.len()).max(1));
    if !preserve_keys && array.len() == array.end_position() {
        let chunk = |start: usize| Value::from(array.values_at(start..array.len().min(start + length)));
        return Ok((0..array.len()).step_by(length).map(chunk).collect());
    }
    let chunk = |_| {
        let mut chunk = Array::with_capacity(length);
        for (key, value) in elements.by_ref().take(length) {
            if preserve_keys { chunk.insert(&key, value) } else { chunk.push(value) }
        }
        Value::from(chunk)
    };
    Ok((0..array.len().div_ceil(length)).map(chunk).collect())
}

#[builtin(no_side_effects)]
fn array_pad(call: &Call, array: &Array, length: i64, value: &Value) -> Result<Array> {
    let len = length.unsigned_abs() as usize;
    call.require(len <= MAX_ELEMENTS, 2, "must not exceed the maximum allowed array size")?;
    if len <= array.len() {
        return Ok(array.clone());
    }
    let (mut padded, missing) = (reserved_list(call.vm, len, value.tag())?, len - array.len());
    let before = if length < 0 { missing } else { 0 };
    (0..before).for_each(|_| padded.push(value.clone()));
    padded.merge(array).expect("its keys count up from zero");
    (before..missing).for_each(|_| padded.push(value.clone()));
    Ok(padded)
}

type Column<'a> = Option<OneOf<'a, { STRING | INT }>>;

/// An element of an array, or a property that the caller sees.
#[inline(always)]
fn field(vm: &Vm, row: &Value, key: &Value) -> Result<Option<Value>> {
    let Some(object) = row.as_object() else {
        return Ok(row.as_array().zip(KeyRef::exact(key)).and_then(|(row, key)| row.get(key)));
    };
    let (name, scope) = (ops::to_string(vm, key)?, vm.scope());
    if let Some(value) = object.read_plainly(&name, scope) {
        return Ok(Some(value));
    }
    let value = vm.read_property_quietly(object, &name, scope)?;
    Ok((!value.is_null() || vm.visible_properties(object, scope)?.contains(&name)).then_some(value))
}

#[builtin(stays_inside)]
fn array_column(vm: &Vm, array: &Array, column_key: Column, #[default(None)] index_key: Column) -> Result<Array> {
    let mut column = Array::with_capacity(array.len());
    for row in array.values() {
        let Some(value) = column_key.map_or_else(|| Ok(Some(row.clone())), |key| field(vm, &row, &key))? else {
            continue;
        };
        match &index_key.map_or(Ok(None), |key| field(vm, &row, &key))? {
            Some(index) if let Some(key) = KeyRef::exact(index) => column.insert(key, value),
            Some(index) => column.insert(&ops::array_key(vm, index, ops::KeyUse::Access)?, value),
            None => append(&mut column, value)?,
        }
    }
    Ok(column)
}

/// The merge of arrays whose first has only string keys, and so can be copied as it is.
fn merge_into_record(vm: &Vm, arrays: &[Value]) -> Option<Array> {
    let len = arrays.iter().map(|array| array.as_array().map(Array::len)).sum::<Option<usize>>()?;
    vm.reserve(len * size_of::<Value>()).ok()?;
    let mut arrays = arrays.iter().filter_map(Value::as_array);
    let mut merged = arrays.next().filter(|first| first.may_have_any_keys() && first.is_renumbered())?.clone();
    arrays.try_for_each(|more| merged.merge(more)).ok().map(|()| merged)
}

#[builtin(no_side_effects)]
fn array_merge(call: &Call, #[declared("array")] arrays: &[Value]) -> Result<Array> {
    if let Some(merged) = merge_into_record(call.vm, arrays) {
        return Ok(merged);
    }
    let arrays = array_arguments(call, 0..arrays.len())?;
    let len: usize = arrays.iter().map(|array| array.len()).sum();
    let lists = arrays.iter().filter(|array| !array.is_empty()).map(|array| array.as_ints());
    if let Some(lists) = lists.collect::<Option<smallvec::SmallVec<[_; 4]>>>() {
        return call.vm.reserve(len * size_of::<i64>()).map(|()| Array::from_ints(&lists));
    }
    let tag = arrays.iter().find(|array| !array.is_empty()).and_then(|array| array.known_element_tag());
    let mut merged = match arrays.iter().any(|array| array.may_have_any_keys()) {
        true => call.vm.reserve(len * size_of::<Value>()).map(|()| Array::with_capacity(len))?,
        false => reserved_list(call.vm, len, tag.unwrap_or(Tag::Null))?,
    };
    for array in arrays {
        merged.merge(array).expect("its keys count up from zero");
    }
    Ok(merged)
}

#[builtin(no_side_effects)]
fn array_replace(call: &Call, array: &Array, #[declared("array")] replacements: &[Value]) -> Result<Array> {
    let mut replaced = array.clone();
    for replacement in array_arguments(call, 1..1 + replacements.len())? {
        replacement.positions().for_each(|at| replaced.insert(replacement.key_ref_at(at), replacement.raw_at(at)));
    }
    Ok(replaced)
}

fn descend(vm: &Vm, source: &Array, ancestors: &mut Ancestors) -> Result<()> {
    if ancestors.enter(vm, source)? { Ok(()) } else { Err(Throw::error("Recursion detected")) }
}

#[builtin(no_side_effects)]
fn array_merge_recursive(call: &Call, #[declared("array")] arrays: &[Value]) -> Result<Array> {
    /// An object is merged as the array of its properties.
    fn opened(vm: &Vm, value: Value) -> Result<Value> {
        if value.tag() == Tag::Object { ops::to_array(vm, &value).map(Value::from) } else { Ok(value) }
    }
    fn merge(vm: &Vm, target: &mut Array, source: &Array, ancestors: &mut Ancestors) -> Result<()> {
        descend(vm, source, ancestors)?;
        for (key, value) in source.iter_raw() {
            if matches!(key, Key::Int(_)) {
                append(target, value)?;
            } else if let Some(position) = target.position_of(&key) {
                let earlier = std::mem::take(target.cell_at(position)).into_dereferenced();
                let mut inner = opened(vm, earlier)?.into_array().unwrap_or_else(|single| Array::from_iter([single]));
                match opened(vm, value.into_dereferenced())?.into_array() {
                    Ok(source) => merge(vm, &mut inner, &source, ancestors)?,
                    Err(single) => append(&mut inner, single)?,
                }
                *target.cell_at(position) = inner.into();
            } else {
                target.insert_new((&key).into(), value);
            }
        }
        ancestors.leave(source);
        Ok(())
    }
    let (mut merged, mut ancestors) = (Array::new(), Ancestors::default());
    for array in array_arguments(call, 0..arrays.len())? {
        if merged.is_empty() && array.is_renumbered() {
            merged = array.clone();
        } else {
            merge(call.vm, &mut merged, array, &mut ancestors)?;
        }
    }
    Ok(merged)
}

#[builtin(no_side_effects)]
fn array_replace_recursive(call: &Call, array: &Array, #[declared("array")] replacements: &[Value]) -> Result<Array> {
    fn replace(vm: &Vm, mut target: Array, source: &Array, ancestors: &mut Ancestors) -> Result<Array> {
        descend(vm, source, ancestors)?;
        for position in source.positions() {
            let key = source.key_ref_at(position);
            let value = if let Ok(deeper) = source.value_at(position).into_array()
                && let Some(Ok(inner)) = target.get(key).map(Value::into_array)
            {
                replace(vm, inner, &deeper, ancestors)?.into()
            } else {
                source.raw_at(position)
            };
            target.insert(key, value);
        }
        ancestors.leave(source);
        Ok(target)
    }
    let mut sources = array_arguments(call, 1..1 + replacements.len())?.into_iter();
    sources.try_fold(array.clone(), |target, source| replace(call.vm, target, source, &mut Ancestors::default()))
}
