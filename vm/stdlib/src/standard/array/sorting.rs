//! Sorting.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::add_renumbered;
use super::hybrid_sort::sorted_indices;
use crate::prelude::*;
use crate::standard::string::comparing::{compare_folded, compare_naturally};

constants! {
    SORT_REGULAR = 0, SORT_NUMERIC = 1, SORT_STRING = 2, SORT_DESC = 3, SORT_ASC = 4, SORT_LOCALE_STRING = 5,
    SORT_NATURAL = 6, SORT_FLAG_CASE = 8,
}

#[inline]
pub(super) fn compare_by_flags(vm: &Vm, flags: i64, left: &Value, right: &Value) -> Result<Ordering> {
    let (kind, folds_case) = (flags & !SORT_FLAG_CASE, flags & SORT_FLAG_CASE != 0);
    let compare_text = |left: &[u8], right: &[u8]| match kind {
        SORT_NATURAL => compare_naturally(left, right, folds_case),
        SORT_STRING if folds_case => compare_folded(left, right),
        _ => left.cmp(right),
    };
    match (kind, left.as_str(), right.as_str()) {
        (SORT_NUMERIC, ..) => Ok(ops::compare_numbers(
            Number::Float(ops::cast_to_float(vm, left)?),
            Number::Float(ops::cast_to_float(vm, right)?),
        )),
        (SORT_STRING | SORT_LOCALE_STRING | SORT_NATURAL, Some(left), Some(right)) => Ok(compare_text(left, right)),
        (SORT_STRING | SORT_LOCALE_STRING | SORT_NATURAL, ..) => {
            ops::with_text(vm, left, |left| ops::with_text(vm, right, |right| Ok(compare_text(left, right))))
        }
        (_, Some(left), Some(right)) => Ok(ops::compare_strings(left, right)),
        _ => ops::compare(vm, left, right),
    }
}

/// A script's comparison function.
pub(super) struct Comparator<'a> {
    call: &'a Call<'a>,
    callback: Callable<'a>,
    has_returned_bool: OnceCell<Rc<Cell<bool>>>,
}

impl<'a> Comparator<'a> {
    pub fn new(call: &'a Call, callback: Callable<'a>) -> Self {
        Self { call, callback, has_returned_bool: OnceCell::new() }
    }

    /// Makes the two say only once between them that a boolean answer is deprecated.
    pub fn complain_once_with(&mut self, other: &Self) {
        self.has_returned_bool = other.has_returned_bool.get_or_init(Rc::default).clone().into();
    }

    /// The sign of the callback's answer.
    pub fn ask(&self, left: &Value, right: &Value) -> Result<Ordering> {
        Ok(ops::to_int(self.call.vm, &self.callback.call([left.clone(), right.clone()])?)?.cmp(&0))
    }

    /// Like [`Comparator::ask`], but also makes sense of a callback that returns `$left > $right`.
    pub fn order(&self, left: &Value, right: &Value) -> Result<Ordering> {
        self.interpret(self.callback.call([left.clone(), right.clone()])?, left, right)
    }

    /// [`Comparator::order`], for a loop that asks often.
    #[inline(always)]
    fn order_by(&self, callback: &Repeated<2>, left: &Value, right: &Value) -> Result<Ordering> {
        let answer = callback.call([left.clone(), right.clone()])?;
        answer.as_int().map_or_else(|| self.interpret(answer, left, right), |sign| Ok(sign.cmp(&0)))
    }

    fn interpret(&self, answer: Value, left: &Value, right: &Value) -> Result<Ordering> {
        if answer.as_bool().is_some() && !self.has_returned_bool.get_or_init(Rc::default).replace(true) {
            self.call.deprecated(
                "Returning bool from comparison function is deprecated, return an integer less than, equal to, or greater than zero",
            )?;
        }
        match answer.as_bool() {
            Some(false) => self.ask(right, left).map(Ordering::reverse),
            _ => Ok(ops::to_int(self.call.vm, &answer)?.cmp(&0)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum By {
    /// By value, dropping the keys.
    List,
    Value,
    Key,
}

fn sort_with(variable: ArrayVariable, by: By, order: impl FnOnce(&[Value]) -> Result<Vec<u32>>) -> Result<bool> {
    let array = variable.get();
    let mut positions = Vec::with_capacity(array.len());
    positions.extend(array.positions().map(|position| position as u32));
    let subject =
        |&at: &u32| if by == By::Key { array.key_at(at as usize).into() } else { array.value_at(at as usize) };
    let order = order(&positions.iter().map(subject).collect::<Vec<_>>())?;
    let order = order.into_iter().map(|index| positions[index as usize] as usize);
    let mut sorted = if by == By::List { array.values_at(order) } else { array.elements_at(order) };
    if by != By::List {
        sorted.inherit_next_key(&array);
    }
    drop(array);
    variable.update(|array| array.replace_elements(sorted, |ordinal| ordinal));
    Ok(true)
}

fn sort_by_flags(vm: &Vm, variable: ArrayVariable, by: By, flags: i64, descending: bool) -> Result<bool> {
    // As in PHP, this leaves the internal pointer where it is.
    if by != By::List && variable.get().len() == 1 {
        return Ok(true);
    }
    if by == By::List && flags == SORT_REGULAR && variable.update(|array| sort_bare_list(array, descending)) {
        return Ok(true);
    }
    sort_with(variable, by, |subjects| {
        if let Some(order) = (flags == SORT_REGULAR).then(|| consistent_order(subjects, descending)).flatten() {
            return Ok(order);
        }
        sorted_indices(subjects.len(), |left, right| {
            let order = compare_by_flags(vm, flags, &subjects[left], &subjects[right])?;
            Ok(if descending { order.reverse() } else { order })
        })
    })
}

/// Sorts a list of integers, or of floats, where it lies, and says whether it was one.
fn sort_bare_list(array: &mut Array, descending: bool) -> bool {
    // Equal elements must be alike in every way, since their order is not kept.
    let is_plain = |value: Value| value.as_float().is_some_and(|x| !x.is_nan() && x.to_bits() != (-0f64).to_bits());
    let is_float = array.known_element_tag() == Some(Tag::Float);
    if (is_float && !array.values().all(is_plain)) || !array.next_key().is_ok_and(|key| key == array.len() as i64) {
        return false;
    }
    let Some(words) = array.payloads_mut() else { return false };
    if is_float {
        words.sort_unstable_by_key(|&bits| float_rank(bits))
    } else {
        words.sort_unstable()
    }
    if descending {
        words.reverse();
    }
    array.set_cursor(0);
    true
}

/// An integer that is ordered as the float with these bits is.
fn float_rank(bits: i64) -> i64 {
    if bits < 0 { -(bits & i64::MAX) } else { bits }
}

/// The order of subjects that are all integers, all floats or all words. Any stable sort agrees on these.
fn consistent_order(subjects: &[Value], descending: bool) -> Option<Vec<u32>> {
    fn ranked<T: Ord>(ranks: impl ExactSizeIterator<Item = Option<T>>, descending: bool) -> Option<Vec<u32>> {
        let count = ranks.len();
        let mut ranked = Vec::new();
        for (rank, index) in ranks.zip(0..) {
            let rank = rank?;
            ranked.reserve(count - ranked.len());
            ranked.push((rank, index));
        }
        ranked.sort_by(|left, right| if descending { right.0.cmp(&left.0) } else { left.0.cmp(&right.0) });
        Some(ranked.into_iter().map(|(_, index)| index).collect())
    }
    let float = |value: &Value| value.as_float().filter(|x| !x.is_nan()).map(|x| float_rank(x.to_bits() as i64));
    // The first bytes, as a number, settle most comparisons.
    let words = subjects.iter().map(|value| {
        let text = value.as_str()?.as_bytes();
        let is_word = text.first().is_some_and(|&first| first > b'9') || ops::parse_numeric(text).whole().is_none();
        let start = text.iter().zip([56, 48, 40, 32, 24, 16, 8, 0]).map(|(&byte, shift)| u64::from(byte) << shift);
        is_word.then(|| (start.sum::<u64>(), text))
    });
    ranked(subjects.iter().map(Value::as_int), descending)
        .or_else(|| ranked(subjects.iter().map(float), descending))
        .or_else(|| ranked(words, descending))
}

macro_rules! sorts {
    ($($by:ident: $ascending:ident, $descending:ident, $custom:ident;)*) => {
        $(
            #[builtin(stays_inside, returns = "true")]
            fn $ascending(vm: &Vm, array: ArrayVariable, #[default(SORT_REGULAR)] flags: i64) -> Result<bool> {
                sort_by_flags(vm, array, By::$by, flags, false)
            }

            #[builtin(stays_inside, returns = "true")]
            fn $descending(vm: &Vm, array: ArrayVariable, #[default(SORT_REGULAR)] flags: i64) -> Result<bool> {
                sort_by_flags(vm, array, By::$by, flags, true)
            }

            #[builtin(stays_inside, returns = "true")]
            fn $custom(call: &Call, array: ArrayVariable, callback: Callable) -> Result<bool> {
                sort_by_callback(call, array, By::$by, callback)
            }
        )*
    };
}

sorts! {
    List: sort, rsort, usort;
    Value: asort, arsort, uasort;
    Key: ksort, krsort, uksort;
}

fn sort_by_callback(call: &Call, variable: ArrayVariable, by: By, callback: Callable) -> Result<bool> {
    let comparator = Comparator::new(call, callback);
    let callback = comparator.callback.repeated();
    sort_with(variable, by, |subjects| {
        sorted_indices(subjects.len(), |left, right| comparator.order_by(&callback, &subjects[left], &subjects[right]))
    })
}

#[builtin(stays_inside, returns = "true")]
fn natsort(vm: &Vm, array: ArrayVariable) -> Result<bool> {
    sort_by_flags(vm, array, By::Value, SORT_NATURAL, false)
}

#[builtin(stays_inside, returns = "true")]
fn natcasesort(vm: &Vm, array: ArrayVariable) -> Result<bool> {
    sort_by_flags(vm, array, By::Value, SORT_NATURAL | SORT_FLAG_CASE, false)
}

/// One array of a multisort, with the flags that followed it.
struct Column<'a> {
    variable: Option<&'a Reference>,
    elements: Vec<(Key, Value)>,
    direction: Option<i64>,
    flags: Option<i64>,
}

#[builtin(stays_inside, returns = "true")]
fn array_multisort(
    call: &Call,
    #[prefer_reference] _array: &Value,
    #[prefer_reference] _rest: &[Value],
) -> Result<bool> {
    let mut columns: Vec<Column> = Vec::new();
    for (argument, number) in call.arguments.iter().zip(1..) {
        match (argument.dereferenced().view(), columns.last_mut()) {
            (View::Array(array), _) => {
                let (variable, mut elements) = (argument.as_reference(), Vec::with_capacity(array.len()));
                elements.extend(array.iter_raw());
                columns.push(Column { variable, elements, direction: None, flags: None });
            }
            (View::Int(flag), column) => {
                let setting = match flag & !SORT_FLAG_CASE {
                    SORT_ASC | SORT_DESC => column.map(|column| &mut column.direction),
                    SORT_REGULAR..=SORT_NATURAL => column.map(|column| &mut column.flags),
                    _ => return Err(call.value_error(number, "must be a valid sort flag")),
                };
                if setting.is_none_or(|setting| setting.replace(flag).is_some()) {
                    let complaint = "must be an array or a sort flag that has not already been specified";
                    return Err(call.type_error(number, complaint));
                }
            }
            _ => return Err(call.type_error(number, "must be an array or a sort flag")),
        }
    }
    let len = columns[0].elements.len();
    if columns.iter().any(|column| column.elements.len() != len) {
        return Err(Throw::value_error("Array sizes are inconsistent"));
    }
    let order = sorted_indices(len, |left, right| {
        for column in &columns {
            let (left, right) = (&column.elements[left].1, &column.elements[right].1);
            let order = match (left.as_int().zip(right.as_int()), column.flags.unwrap_or(SORT_REGULAR)) {
                (Some((left, right)), SORT_REGULAR) => left.cmp(&right),
                (_, flags) => compare_by_flags(call.vm, flags, &left.dereferenced(), &right.dereferenced())?,
            };
            if order.is_ne() {
                return Ok(if column.direction == Some(SORT_DESC) { order.reverse() } else { order });
            }
        }
        Ok(Ordering::Equal)
    })?;
    for column in &columns {
        let mut sorted = Array::with_capacity(len);
        for (key, value) in order.iter().map(|&row| &column.elements[row as usize]) {
            add_renumbered(&mut sorted, key, value.clone());
        }
        column.variable.inspect(|variable| variable.set(sorted.into()));
    }
    Ok(true)
}
