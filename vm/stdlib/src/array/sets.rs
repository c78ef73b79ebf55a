//! Arrays as sets: differences, intersections and duplicates.

use minivm_runtime::value::array::Layout;

use super::array_arguments;
use super::hybrid_sort::sorted_indices;
use super::sorting::{Comparator, SORT_STRING, compare_by_flags};
use crate::prelude::*;

functions! {
    array_diff, array_diff_assoc, array_diff_key, array_diff_uassoc, array_diff_ukey, array_intersect,
    array_intersect_assoc, array_intersect_key, array_intersect_uassoc, array_intersect_ukey, array_udiff,
    array_udiff_assoc, array_udiff_uassoc, array_uintersect, array_uintersect_assoc, array_uintersect_uassoc,
    array_unique,
}

/// How the keys, or the values, of two elements are matched.
#[derive(Clone, Copy, PartialEq)]
enum Match {
    Ignored,
    /// As strings.
    Plain,
    Callback,
}

macro_rules! set_operations {
    ($($difference:ident, $intersection:ident: $keys:ident, $values:ident, $rest:ident $(, $effects:ident)?;)*) => {
        $(
            #[builtin($($effects)?)]
            fn $difference(call: &Call, _array: &Value, $rest: &[Value]) -> Result<Array> {
                select(call, Match::$keys, Match::$values, false)
            }

            #[builtin($($effects)?)]
            fn $intersection(call: &Call, _array: &Value, $rest: &[Value]) -> Result<Array> {
                select(call, Match::$keys, Match::$values, true)
            }
        )*
    };
}

set_operations! {
    array_diff, array_intersect: Ignored, Plain, _arrays, no_side_effects;
    array_diff_key, array_intersect_key: Plain, Ignored, _arrays, no_side_effects;
    array_diff_assoc, array_intersect_assoc: Plain, Plain, _arrays, no_side_effects;
    array_diff_ukey, array_intersect_ukey: Callback, Ignored, _rest;
    array_diff_uassoc, array_intersect_uassoc: Callback, Plain, _rest;
    array_udiff, array_uintersect: Ignored, Callback, _rest;
    array_udiff_assoc, array_uintersect_assoc: Plain, Callback, _rest;
    array_udiff_uassoc, array_uintersect_uassoc: Callback, Callback, _rest;
}

/// The elements of the first array that are in every other, if `wanted`, or else in none.
fn select(call: &Call, keys: Match, values: Match, wanted: bool) -> Result<Array> {
    let (vm, callbacks) = (call.vm, usize::from(keys == Match::Callback) + usize::from(values == Match::Callback));
    let count = call.arguments.len().saturating_sub(callbacks);
    if count == 0 {
        return Err(call.count_error("at least", callbacks + 1));
    }
    let comparator = |index: usize| -> Result<Comparator> {
        let callback = vm.callable(&call.arguments[index]);
        let refusal = |refusal| match refusal {
            Uncallable::Reason(reason) => call.type_error(index + 1, bytes!["must be a valid callback, ", reason]),
            Uncallable::Threw(throw) => throw,
        };
        Ok(Comparator::new(call, callback.map_err(refusal)?))
    };
    let value_order = (values == Match::Callback).then(|| comparator(count)).transpose()?;
    let key_order = (keys == Match::Callback).then(|| comparator(call.arguments.len() - 1)).transpose()?;
    let values_match = |left: &Value, right: &Value| match &value_order {
        _ if values == Match::Ignored => Ok(true),
        Some(order) => order.ask(left, right).map(Ordering::is_eq),
        None => compare_by_flags(vm, SORT_STRING, left, right).map(Ordering::is_eq),
    };

    let arrays = array_arguments(call, 0..count)?;
    if (keys, values) == (Match::Plain, Match::Ignored) {
        let is_kept = |key: &Key| arrays[1..].iter().all(|other| other.contains(key) == wanted);
        let keyed = arrays[0].positions().map(|position| (arrays[0].key_at(position), position));
        return Ok(keyed.filter(|(key, _)| is_kept(key)).map(|(key, at)| (key, arrays[0].raw_at(at))).collect());
    }
    let (mut kept, others): (Vec<(Key, Value)>, _) = (arrays[0].iter().collect(), &arrays[1..]);
    for other in others {
        let found: Vec<bool> = match (keys, &key_order, &value_order) {
            _ if kept.is_empty() || other.is_empty() => vec![false; kept.len()],
            (Match::Plain, ..) => {
                let is_found =
                    |(key, value): &(Key, Value)| other.get(key).map_or(Ok(false), |twin| values_match(value, &twin));
                kept.iter().map(is_found).collect::<Result<_>>()?
            }
            (_, Some(order), _) => find_by_order(&kept, other, order, |(key, _)| key.clone().into(), values_match)?,
            (.., Some(order)) => find_by_order(&kept, other, order, |(_, value)| value.clone(), |_, _| Ok(true))?,
            _ => {
                let mut present = Array::with_layout(Layout::Hash, other.len());
                other
                    .values()
                    .try_for_each(|value| text_key(vm, &value).map(|key| present.insert(&key, Value::NULL)))?;
                kept.iter().map(|(_, value)| Ok(present.contains(&text_key(vm, value)?))).collect::<Result<_>>()?
            }
        };
        let mut found = found.into_iter();
        kept.retain(|_| found.next() == Some(wanted));
    }
    let raw = |(key, _): (Key, Value)| Some((key.clone(), arrays[0].raw_at(arrays[0].position_of(&key)?)));
    Ok(kept.into_iter().filter_map(raw).collect())
}

/// A key that two values share if they are the same as strings.
fn text_key(vm: &Vm, value: &Value) -> Result<Key> {
    value.as_int().map_or_else(|| ops::to_string(vm, value).map(Key::from), |number| Ok(number.into()))
}

/// For each element, whether `other` has one whose subject is its equal and whose value matches. Sorts both sides.
fn find_by_order(
    elements: &[(Key, Value)],
    other: &Array,
    order: &Comparator,
    subject: impl Fn(&(Key, Value)) -> Value,
    values_match: impl Fn(&Value, &Value) -> Result<bool>,
) -> Result<Vec<bool>> {
    let other: Vec<_> = other.iter().collect();
    let sorted =
        |side: &[(Key, Value)]| sorted_indices(side.len(), |a, b| order.order(&subject(&side[a]), &subject(&side[b])));
    let (own_order, other_order) = (sorted(elements)?, sorted(&other)?);
    let (mut found, mut start) = (vec![false; elements.len()], 0);
    for index in own_order.into_iter().map(|index| index as usize) {
        for (at, &twin) in other_order.iter().enumerate().skip(start) {
            let (element, twin) = (&elements[index], &other[twin as usize]);
            match order.ask(&subject(element), &subject(twin))? {
                Ordering::Greater => start = at + 1,
                Ordering::Less => break,
                Ordering::Equal => found[index] = values_match(&element.1, &twin.1)?,
            }
            if found[index] {
                break;
            }
        }
    }
    Ok(found)
}

#[builtin(no_side_effects)]
fn array_unique(vm: &Vm, array: &Array, #[default(SORT_STRING)] flags: i64) -> Result<Array> {
    if array.len() <= 1 {
        return Ok(array.clone());
    } else if flags == SORT_STRING {
        let (mut unique, mut seen) = (Array::new(), Array::with_layout(Layout::Hash, 0));
        for (key, value) in array.iter_raw() {
            if std::mem::replace(seen.cell(&text_key(vm, &value.dereferenced())?), Value::TRUE).is_null() {
                unique.insert(&key, value);
            }
        }
        return Ok(unique);
    }
    let (elements, mut unique): (Vec<_>, _) = (array.iter().collect(), array.clone());
    let compare = |left: usize, right: usize| compare_by_flags(vm, flags, &elements[left].1, &elements[right].1);
    let order = sorted_indices(elements.len(), compare)?;
    let mut kept = order[0] as usize;
    for next in order[1..].iter().map(|&index| index as usize) {
        if compare(kept, next)?.is_eq() {
            unique.remove(&elements[kept.max(next)].0);
            kept = kept.min(next);
        } else {
            kept = next;
        }
    }
    Ok(unique)
}
