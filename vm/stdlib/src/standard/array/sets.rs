//! Arrays as sets: differences, intersections and duplicates.

use minivm_runtime::KeyRef;

use super::hybrid_sort::sorted_indices_unstable;
use super::sorting::{Comparator, SORT_STRING, compare_by_flags};
use super::{array_arguments, keep, with_text_key};
use crate::prelude::*;

/// How the keys, or the values, of two elements are matched.
#[derive(Clone, Copy, PartialEq)]
enum Match {
    Ignored,
    /// As strings.
    Plain,
    Callback,
}

macro_rules! set_operations {
    ($($difference:ident, $intersection:ident: $keys:ident, $values:ident, $rest:ident $declared:literal $(, $effects:ident)?;)*) => {
        $(
            #[builtin(stays_inside, $($effects)?)]
            fn $difference(call: &Call, #[declared("array")] _array: &Value, #[declared($declared)] $rest: &[Value]) -> Result<Array> {
                select(call, Match::$keys, Match::$values, false)
            }

            #[builtin(stays_inside, $($effects)?)]
            fn $intersection(call: &Call, #[declared("array")] _array: &Value, #[declared($declared)] $rest: &[Value]) -> Result<Array> {
                select(call, Match::$keys, Match::$values, true)
            }
        )*
    };
}

set_operations! {
    array_diff, array_intersect: Ignored, Plain, _arrays "array", no_side_effects;
    array_diff_key, array_intersect_key: Plain, Ignored, _arrays "array", no_side_effects;
    array_diff_assoc, array_intersect_assoc: Plain, Plain, _arrays "array", no_side_effects;
    array_diff_ukey, array_intersect_ukey: Callback, Ignored, _rest "";
    array_diff_uassoc, array_intersect_uassoc: Callback, Plain, _rest "";
    array_udiff, array_uintersect: Ignored, Callback, _rest "";
    array_udiff_assoc, array_uintersect_assoc: Plain, Callback, _rest "";
    array_udiff_uassoc, array_uintersect_uassoc: Callback, Callback, _rest "";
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
    let mut key_order = (keys == Match::Callback).then(|| comparator(call.arguments.len() - 1)).transpose()?;
    if let (Some(key_order), Some(value_order)) = (&mut key_order, &value_order) {
        key_order.complain_once_with(value_order);
    }
    let compare_values = |left: &Value, right: &Value| match &value_order {
        Some(order) if keys == Match::Plain => order.ask(left, right),
        Some(order) => order.order(left, right),
        None if let Some((left, right)) = left.as_str().zip(right.as_str()) => Ok(left.as_bytes().cmp(right)),
        None => compare_by_flags(vm, SORT_STRING, left, right),
    };

    let arrays = array_arguments(call, 0..count)?;
    let (first, others) = (arrays[0], &arrays[1..]);
    let is_plain = |array: &&Array| array.values().all(|value| !matches!(value.tag(), Tag::Array | Tag::Object));
    // Where PHP sorts, it goes on to remove elements from a copy, which remembers its next key.
    let as_copy = |mut kept: Array| {
        kept.inherit_next_key(first);
        kept
    };
    match (keys, values) {
        (Match::Plain, Match::Ignored) => {
            keep(first, |key, _| Ok(others.iter().all(|other| other.contains(key) == wanted)))
        }
        (Match::Plain, _) => keep(first, |key, position| {
            let value = first.value_at(position);
            for other in others {
                if other.get(key).map(|twin| compare_values(&value, &twin)).transpose()?.is_some_and(Ordering::is_eq)
                    != wanted
                {
                    return Ok(false);
                }
            }
            Ok(true)
        }),
        (Match::Ignored, Match::Plain) if !wanted => text_difference(vm, first, others),
        // Nothing shows how these are converted, so they need not be sorted.
        (Match::Ignored, Match::Plain) if arrays.iter().all(is_plain) => {
            let sets = others.iter().map(|other| texts(vm, &[other])).collect::<Result<Vec<_>>>()?;
            keep(first, |_, position| {
                with_text_key(vm, first, position, |text| sets.iter().all(|set| set.contains(text)))
            })
            .map(as_copy)
        }
        _ => {
            let compare = |left: &Item, right: &Item| match &key_order {
                Some(order) => order.order(&left.0, &right.0),
                None => compare_values(&left.0, &right.0),
            };
            let sort = |array: &&Array| {
                let subject = |at| if keys == Match::Callback { array.key_at(at).into() } else { array.value_at(at) };
                let items: Vec<Item> = array.positions().map(|at| (subject(at), array.value_at(at), at)).collect();
                let indices = sorted_indices_unstable(items.len(), |left, right| compare(&items[left], &items[right]))?;
                Ok(indices.into_iter().map(|index| items[index as usize].clone()).collect())
            };
            let lists: Vec<Vec<Item>> = arrays.iter().map(sort).collect::<Result<_>>()?;
            let merge = Merge {
                compare: &compare,
                agree: &|left, right| {
                    Ok(keys == Match::Ignored || values == Match::Ignored || compare_values(&left.1, &right.1)?.is_eq())
                },
                is_by_key: keys == Match::Callback,
            };
            let mut found = vec![false; first.end_position()];
            let mut others: Vec<&[Item]> = lists[1..].iter().map(Vec::as_slice).collect();
            match wanted {
                true => merge.mark_in_all(&lists[0], &mut others, &mut found)?,
                false => merge.mark_in_any(&lists[0], &mut others, &mut found)?,
            }
            keep(first, |_, position| Ok(found[position] == wanted)).map(as_copy)
        }
    }
}

/// The values of the arrays, as the keys of a set.
fn texts(vm: &Vm, arrays: &[&Array]) -> Result<Array> {
    let mut set = Array::for_any_keys(arrays.iter().map(|array| array.len()).sum());
    for array in arrays {
        for position in array.positions() {
            with_text_key(vm, array, position, |text| set.insert(text, Value::NULL))?;
        }
    }
    Ok(set)
}

fn text_difference(vm: &Vm, first: &Array, others: &[&Array]) -> Result<Array> {
    match first.len() {
        0 => Ok(Array::new()),
        1 => keep(first, |_, position| {
            let text = with_text_key(vm, first, position, |text| text.to_owned())?;
            for other in others {
                for position in other.positions() {
                    if with_text_key(vm, other, position, |twin| twin == KeyRef::from(&text))? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        }),
        _ if others.iter().all(|other| other.is_empty()) => Ok(first.clone()),
        _ => {
            let excluded = texts(vm, others)?;
            keep(first, |_, position| with_text_key(vm, first, position, |text| !excluded.contains(text)))
        }
    }
}

/// What an element is sorted by, its value, and its position.
type Item = (Value, Value, usize);

/// A walk along sorted lists. It asks what PHP asks, in the same order, because the callbacks of scripts often tell
/// only whether two things are equal, and then the result depends on the questions.
struct Merge<'a> {
    compare: &'a dyn Fn(&Item, &Item) -> Result<Ordering>,
    /// Whether two items that compare as equal also have matching values, where that is asked for.
    agree: &'a dyn Fn(&Item, &Item) -> Result<bool>,
    is_by_key: bool,
}

impl Merge<'_> {
    /// Drops from `list` what comes before `item`, and returns the last answer.
    fn catch_up(&self, item: &Item, list: &mut &[Item]) -> Result<Ordering> {
        while let Some(head) = list.first() {
            match (self.compare)(item, head)? {
                Ordering::Greater => *list = &list[1..],
                order => return Ok(order),
            }
        }
        Ok(Ordering::Greater)
    }

    /// Takes the first item off `own`, with its repetitions.
    fn take_equals(&self, own: &mut &[Item], is_found: bool, found: &mut [bool]) -> Result<()> {
        while let Some(item) = own.split_off_first() {
            found[item.2] = is_found;
            if self.is_by_key
                || own.first().map(|next| (self.compare)(item, next)).transpose()? != Some(Ordering::Equal)
            {
                break;
            }
        }
        Ok(())
    }

    fn mark_in_all(&self, mut own: &[Item], others: &mut [&[Item]], found: &mut [bool]) -> Result<()> {
        'items: while let Some(item) = own.first() {
            for other in &mut *others {
                let order = self.catch_up(item, other)?;
                let Some(head) = other.first() else { return Ok(()) };
                if order.is_ne() || !(self.agree)(item, head)? {
                    own = &own[1..];
                    while !self.is_by_key
                        && own.first().map(|next| (self.compare)(next, head)).transpose()? == Some(Ordering::Less)
                    {
                        own = &own[1..];
                    }
                    continue 'items;
                }
                *other = &other[1..];
            }
            self.take_equals(&mut own, true, found)?;
        }
        Ok(())
    }

    fn mark_in_any(&self, mut own: &[Item], others: &mut [&[Item]], found: &mut [bool]) -> Result<()> {
        while let Some(item) = own.first() {
            let mut is_found = false;
            for other in &mut *others {
                if self.is_by_key {
                    is_found = self.has_twin(item, other)?;
                } else if self.catch_up(item, other)?.is_eq() {
                    (is_found, *other) = (true, &other[1..]);
                }
                if is_found {
                    break;
                }
            }
            self.take_equals(&mut own, is_found, found)?;
        }
        Ok(())
    }

    /// Keys are looked for from the start each time, so a test of equality is enough to find them.
    fn has_twin(&self, item: &Item, list: &[Item]) -> Result<bool> {
        for twin in list {
            if (self.compare)(item, twin)?.is_eq() {
                return (self.agree)(item, twin);
            }
        }
        Ok(false)
    }
}

#[builtin(no_side_effects)]
fn array_unique(vm: &Vm, array: &Array, #[default(SORT_STRING)] flags: i64) -> Result<Array> {
    if array.len() <= 1 {
        return Ok(array.clone());
    } else if flags == SORT_STRING {
        // A long array may have few values.
        let mut seen = Array::for_any_keys(array.len().min(256));
        return keep(array, |_, position| {
            let count = seen.len();
            with_text_key(vm, array, position, |text| seen.insert(text, Value::NULL))?;
            Ok(seen.len() > count)
        });
    }
    let (elements, mut unique): (Vec<_>, _) = (array.iter().collect(), array.clone());
    let compare = |left: usize, right: usize| compare_by_flags(vm, flags, &elements[left].1, &elements[right].1);
    let order = sorted_indices_unstable(elements.len(), compare)?;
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
