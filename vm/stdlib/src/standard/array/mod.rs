//! Looking into arrays: counts, keys, searches, totals and the internal pointer.

pub mod building;
pub mod callbacks;
pub mod editing;
mod hybrid_sort;
pub mod pointer;
pub mod range;
pub mod sets;
pub mod sorting;

use minivm_runtime::KeyRef;
use minivm_runtime::value::array::MAX_ELEMENTS;

use crate::prelude::*;
use crate::standard::dump::Ancestors;

constants! { COUNT_NORMAL = 0, COUNT_RECURSIVE = 1 }

/// An empty array with room for as many elements of type `tag` as the script chose.
pub fn reserved_list(vm: &Vm, count: usize, tag: Tag) -> Result<Array> {
    reserve_list(vm, count, tag).map(|()| Array::for_list_of(tag, count))
}

/// Checks that there can be such an array.
fn reserve_list(vm: &Vm, count: usize, tag: Tag) -> Result<()> {
    vm.reserve(count.saturating_mul(Array::element_bytes(tag)))?;
    if count > MAX_ELEMENTS {
        return Err(Throw::error(format!("The total number of elements must be lower than {MAX_ELEMENTS}")));
    }
    Ok(())
}

/// Adds an element under its string key, or else under the next integer.
#[inline]
fn add_renumbered(array: &mut Array, key: &Key, value: Value) {
    match key {
        Key::Int(_) => array.push(value),
        Key::Str(_) => array.insert(key, value),
    }
}

/// Appends to an array of the script's.
#[inline]
pub fn append(array: &mut Array, value: Value) -> Result<()> {
    array
        .append(value)
        .map_err(|_| Throw::error("Cannot add element to the array as the next element is already occupied"))
}

/// Gives `work` the key that an element has in common with all values that are the same as strings.
#[inline(always)]
fn with_text_key<T>(vm: &Vm, array: &Array, position: usize, work: impl FnOnce(KeyRef) -> T) -> Result<T> {
    let stored = array.peek(position);
    let converted;
    let key = match KeyRef::exact(&stored) {
        Some(key) => key,
        None => {
            converted = ops::to_string(vm, &array.value_at(position))?;
            KeyRef::from(&converted)
        }
    };
    Ok(work(key))
}

/// The elements that pass a test of their key and position.
#[inline]
fn keep(array: &Array, mut test: impl FnMut(KeyRef, usize) -> Result<bool>) -> Result<Array> {
    let mut kept = smallvec::SmallVec::<[u32; 32]>::new();
    for position in array.positions() {
        if test(array.key_ref_at(position), position)? {
            kept.push(position as u32);
        }
    }
    if kept.len() == array.len() && array.is_renumbered() {
        return Ok(array.clone());
    }
    Ok(array.elements_at(kept.iter().map(|&position| position as usize)))
}

/// The call's arguments in `range`, which must all be arrays.
fn array_arguments<'a>(call: &Call<'a>, range: std::ops::Range<usize>) -> Result<smallvec::SmallVec<[&'a Array; 4]>> {
    let array = |index: usize| {
        let argument = &call.arguments[index];
        argument.as_array().ok_or_else(|| call.wrong_type(index + 1, "array", argument))
    };
    range.map(array).collect()
}

#[builtin(no_side_effects, inline = Count, alias(sizeof))]
fn count(call: &Call, #[declared("Countable|array")] value: &Value, #[default(COUNT_NORMAL)] mode: i64) -> Result<i64> {
    match (value.as_array(), mode) {
        (Some(array), COUNT_NORMAL) => Ok(array.len() as i64),
        (Some(array), COUNT_RECURSIVE) => {
            count_recursively(call, array, &mut Ancestors::default()).map(|count| count as i64)
        }
        (None, COUNT_NORMAL | COUNT_RECURSIVE) => count_object(call, value),
        _ => Err(call.value_error(2, "must be either COUNT_NORMAL or COUNT_RECURSIVE")),
    }
}

fn count_object(call: &Call, value: &Value) -> Result<i64> {
    let countable = value.as_object().filter(|object| object.class().interfaces_known.countable);
    let countable = countable.ok_or_else(|| call.wrong_type(1, "Countable|array", value))?;
    ops::to_int(call.vm, &call.vm.call_known(countable, countable.class().magic.count, [])?.into_dereferenced())
}

/// Whether it certainly holds no array.
fn is_flat(array: &Array) -> bool {
    array.stored_values().is_none_or(|mut stored| stored.all(|value| !matches!(value.tag(), Tag::Array | Tag::Ref)))
}

fn count_recursively(call: &Call, array: &Array, ancestors: &mut Ancestors) -> Result<usize> {
    if is_flat(array) {
        return Ok(array.len());
    }
    if !ancestors.enter(call.vm, array)? {
        return call.warning("Recursion detected").map(|()| 0);
    }
    let mut total = array.len();
    for inner in array.values().filter_map(|value| value.into_array().ok()) {
        total += count_recursively(call, &inner, ancestors)?;
    }
    ancestors.leave(array);
    Ok(total)
}

#[builtin(no_side_effects)]
fn array_is_list(array: &Array) -> bool {
    array.is_list()
}

#[builtin(no_side_effects, inline = KeyExists, alias(key_exists))]
fn array_key_exists(call: &Call, #[declared("")] key: &Value, array: &Array) -> Result<bool> {
    Ok(match key.view() {
        View::Int(number) => array.contains(number),
        View::String(string) => array.contains(string),
        View::Null => {
            call.vm.deprecated(
                "Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead",
            )?;
            array.contains(&Str::empty())
        }
        View::Array(_) | View::Object(_) if call.builtin.name == "key_exists" => {
            return Err(call.type_error(1, "must be a valid array offset type"));
        }
        _ => array.contains(&ops::array_key(call.vm, key, ops::KeyUse::Access)?),
    })
}

#[builtin(no_side_effects)]
fn array_key_first(array: &Array) -> Option<Key> {
    array.next_position(0).map(|position| array.key_at(position))
}

#[builtin(no_side_effects)]
fn array_key_last(array: &Array) -> Option<Key> {
    array.last_position().map(|position| array.key_at(position))
}

#[builtin(no_side_effects)]
fn array_first(array: &Array) -> Option<Value> {
    array.values().next()
}

#[builtin(no_side_effects)]
fn array_last(array: &Array) -> Option<Value> {
    array.values().next_back()
}

#[builtin(no_side_effects)]
fn array_keys(
    vm: &Vm,
    array: &Array,
    #[optional] filter_value: Option<&Value>,
    #[default(false)] strict: bool,
) -> Result<Array> {
    let Some(wanted) = filter_value else { return Ok(array.key_list()) };
    let (mut keys, mut from) = (Array::new(), 0);
    while let Some(position) = search(vm, wanted, array, strict, from)? {
        keys.push(array.key_at(position));
        from = position + 1;
    }
    Ok(keys)
}

#[builtin(no_side_effects)]
fn array_values(array: &Array) -> Array {
    if !array.may_have_any_keys() && array.next_key().is_ok_and(|next| next == array.len() as i64) {
        return array.clone();
    }
    array.value_list()
}

#[inline(always)]
fn matches(vm: &Vm, left: &Value, right: &Value, strict: bool) -> Result<bool> {
    if strict { ops::is_identical(vm, left, right) } else { ops::is_equal(vm, left, right) }
}

/// The first position, from `from` on, whose element matches.
fn search(vm: &Vm, needle: &Value, haystack: &Array, strict: bool, from: usize) -> Result<Option<usize>> {
    if let (Some(needle), Some(numbers)) = (needle.as_int(), haystack.as_ints()) {
        return Ok(numbers[from..].iter().position(|&number| number == needle).map(|found| from + found));
    }
    let is_match = |position| matches(vm, needle, &haystack.value_at(position), strict);
    let Some(stored) = haystack.stored_values_from(from) else {
        for position in from..haystack.end_position() {
            if is_match(position)? {
                return Ok(Some(position));
            }
        }
        return Ok(None);
    };
    // No string is loosely equal to another unless both are numeric, and a numeric one starts with no letter.
    let is_exact = strict || needle.as_str().is_some_and(|needle| needle.first().is_none_or(|&first| first > b'9'));
    let is_by_payload = needle.tag() == Tag::Int || strict && needle.tag() == Tag::Object;
    for (position, element) in (from..).zip(stored) {
        let is_found = match needle.as_str().zip(element.as_str()) {
            Some((needle, string)) if is_exact => needle == string,
            Some((needle, string)) => ops::strings_equal(needle, string),
            _ if is_by_payload && element.tag() == needle.tag() => element.payload() == needle.payload(),
            _ => !element.is_undef() && is_match(position)?,
        };
        if is_found {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

#[builtin(no_side_effects, inline = InArray)]
fn in_array(vm: &Vm, needle: &Value, haystack: &Array, #[default(false)] strict: bool) -> Result<bool> {
    Ok(search(vm, needle, haystack, strict, 0)?.is_some())
}

#[builtin(no_side_effects)]
fn array_search(vm: &Vm, needle: &Value, haystack: &Array, #[default(false)] strict: bool) -> Result<OrFalse<Key>> {
    Ok(OrFalse(search(vm, needle, haystack, strict, 0)?.map(|position| haystack.key_at(position))))
}

#[builtin(no_side_effects)]
fn array_sum(call: &Call, array: &Array) -> Result<Number> {
    let exact = match array.stored_values() {
        Some(mut stored) => stored.try_fold(0i64, |sum, next| sum.checked_add(next.as_int()?)),
        None => array.as_ints().and_then(|numbers| numbers.iter().try_fold(0i64, |sum, &next| sum.checked_add(next))),
    };
    exact.map_or_else(|| total(call, array, 0, "Addition", ops::add), |sum| Ok(Number::Int(sum)))
}

#[builtin(no_side_effects)]
fn array_product(call: &Call, array: &Array) -> Result<Number> {
    total(call, array, 1, "Multiplication", ops::multiply)
}

fn total(
    call: &Call,
    array: &Array,
    start: i64,
    name: &str,
    combine: impl Fn(Number, Number) -> Number,
) -> Result<Number> {
    array.values().try_fold(Number::Int(start), |total, value| {
        let number = match Number::of(&value) {
            Some(number) => number,
            None => match ops::number_operand(call.vm, &value)? {
                Some(number) => number,
                None => {
                    call.warning(format!("{name} is not supported on type {}", ops::type_name(&value)))?;
                    if !matches!(value.tag(), Tag::String | Tag::Resource) {
                        return Ok(total);
                    }
                    Number::Int(value.as_resource().map_or(0, Resource::id))
                }
            },
        };
        Ok(combine(total, number))
    })
}
