use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[test]
fn a_list_keeps_the_cheapest_layout_that_fits() {
    let mut array: Array = (0..10i64).map(Value::from).collect();
    assert_eq!(array.layout(), Layout::Ints);
    array.pop();
    array.shift();
    assert_eq!(array.layout(), Layout::Ints);
    array.remove(3);
    assert_eq!(array.layout(), Layout::Mixed);
    array.insert(3, Value::NULL);
    assert_eq!(array.layout(), Layout::Hash);
    assert_eq!(array.key_at(array.last_position().unwrap()), Key::Int(3));
}

#[test]
fn dense_keys_are_a_list_wherever_they_start() {
    for first in [-500, 1000, i64::from(i32::MAX)] {
        let mut array = Array::new();
        (first..first + 100).for_each(|key| array.insert(key, Value::from(key)));
        assert_eq!(array.layout(), Layout::Shifted);
        assert_eq!(array.get(first + 50).and_then(|value| value.as_int()), Some(first + 50));
        assert!(!array.contains(first - 1) && !array.contains(first + 100));
    }
}

#[test]
fn freeing_deep_nesting_does_not_recurse() {
    let before = heap::used();
    let build = || (0..200_000).fold(Array::new(), |inner, _| Array::from_iter([Value::from(inner)]));
    drop(build());
    let after_one = heap::used();
    drop(build());
    assert!(after_one > before);
    assert_eq!(heap::used(), after_one, "the second reuses what the first freed");
}

fn element(seed: i64) -> Value {
    match seed % 11 {
        0 => Value::from(seed as f64),
        1 => Value::from(seed.to_string().as_str()),
        _ => Value::from(seed),
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn behaves_as_an_ordered_map(edits in prop::collection::vec((0..16u8, -2..40i64, 0..1000i64), 0..300)) {
        let (mut array, mut model, mut next) = (Array::new(), Vec::<(Key, i64)>::new(), None::<i64>);
        let mut copies = Vec::new();
        for (edit, number, seed) in edits {
            let key = match edit {
                0..=5 => Key::Int(next.unwrap_or(0)),
                6 | 10 if seed % 4 == 0 => Key::from(format!("k{number}").as_str()),
                _ => Key::Int(number),
            };
            let found = model.iter().position(|(known, _)| *known == key);
            match edit {
                0..=7 => {
                    if edit <= 5 { array.push(element(seed)) } else { array.insert(&key, element(seed)) }
                                        let ends_a_list = found.is_none() && array.layout().is_list();
                    if let Key::Int(number) = key { next = next.filter(|_| !ends_a_list).max(Some(number + 1)) }

                    match found { Some(at) => model[at].1 = seed, None => model.push((key, seed)) }
                }
                8..=12 => prop_assert_eq!(array.remove(&key).is_some(), found.map(|at| model.remove(at)).is_some()),
                13 => {
                    array.pop();
                    if let Some((Key::Int(key), _)) = model.pop() && next == Some(key + 1) { next = Some(key) }
                }
                14 if !model.is_empty() => {
                    array.shift();
                    model.remove(0);
                    let numbered = model.iter_mut().filter(|(key, _)| matches!(key, Key::Int(_)));
                    numbered.zip(0..).for_each(|((key, _), index)| *key = Key::Int(index));
                    next = Some(model.iter().filter(|(key, _)| matches!(key, Key::Int(_))).count() as i64);
                }
                _ => copies.push((array.clone(), model.clone())),
            }
        }
        copies.push((array, model));
        for (array, model) in copies {
            let expected: Vec<_> = model.iter().map(|(key, seed)| (key.clone(), element(*seed))).collect();
            prop_assert_eq!(format!("{:?}", array.iter().collect::<Vec<_>>()), format!("{expected:?}"));
            prop_assert_eq!(array.len(), model.len());
            prop_assert!(model.iter().all(|(key, _)| array.contains(key)));
        }
    }
}
