//! `strtr` with a table: replaces the longest key that matches at each place.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use minivm_runtime::value::array::SeededHasher;
use smallvec::SmallVec;

use super::ByteSet;
use crate::prelude::*;

/// Up to so many keys are tried in turn.
const FEW_PAIRS: usize = 8;
/// A table of more is not kept, since it would hold on to much memory.
const MOST_KEPT_PAIRS: usize = 1 << 14;

/// The keys of an array, each with its position.
struct Table {
    firsts: ByteSet,
    positions: HashMap<Str, usize, SeededHasher>,
    /// From the longest down.
    lengths: Vec<usize>,
    _charge: Charge,
}

/// The last table, and its array. That stays as it is, because it is shared.
#[derive(Default)]
struct Recent(RefCell<Option<(Array, Rc<Table>)>>);

/// Gives each key that is not empty, with its position.
fn read_keys(call: &Call, pairs: &Array, mut add: impl FnMut(Str, usize)) -> Result<ByteSet> {
    let mut firsts = ByteSet::of(b"");
    for position in pairs.positions() {
        let key = ops::to_string(call.vm, &pairs.key_at(position).into())?;
        match key.first() {
            None => call.warning("Ignoring replacement of empty string")?,
            Some(&first) => {
                firsts.insert(first);
                add(key, position);
            }
        }
    }
    Ok(firsts)
}

fn table_of(call: &Call, pairs: &Array) -> Result<Rc<Table>> {
    let recent = call.vm.state::<Recent>();
    if let Some((_, table)) = recent.0.borrow().as_ref().filter(|(known, _)| known.identity() == pairs.identity()) {
        return Ok(table.clone());
    }
    let mut positions = HashMap::with_capacity_and_hasher(pairs.len(), SeededHasher::default());
    let firsts = read_keys(call, pairs, |key, position| _ = positions.insert(key, position))?;
    let mut lengths: Vec<_> = positions.keys().map(|key| key.len()).collect();
    lengths.sort_unstable_by(|left, right| right.cmp(left));
    lengths.dedup();
    // Keeping an object alive would show, and so would a warning that is not repeated.
    let is_plain = positions.len() == pairs.len() && pairs.positions().all(|at| pairs.tag_at(at) <= Tag::String);
    let table = Rc::new(Table { firsts, _charge: Charge::new(32 * positions.len()), positions, lengths });
    recent.0.replace((is_plain && pairs.len() <= MOST_KEPT_PAIRS).then(|| (pairs.clone(), table.clone())));
    Ok(table)
}

pub(super) fn translate(call: &Call, string: &Str, pairs: &Array) -> Result<Str> {
    if pairs.len() > FEW_PAIRS {
        let table = table_of(call, pairs)?;
        return replace(call.vm, string, pairs, &table.firsts, |rest| {
            table.lengths.iter().find_map(|&len| Some((len, *table.positions.get(rest.get(..len)?)?)))
        });
    }
    let mut keys = SmallVec::<[_; FEW_PAIRS]>::new();
    let firsts = read_keys(call, pairs, |key, position| keys.push((key, position)))?;
    replace(call.vm, string, pairs, &firsts, |rest| {
        let matching = keys.iter().filter(|(key, _)| key[0] == rest[0] && (key.len() == 1 || rest.starts_with(key)));
        matching.map(|(key, position)| (key.len(), *position)).max()
    })
}

/// `longest` gives the length and the position of the key that a text starts with.
fn replace(
    vm: &Vm,
    string: &Str,
    pairs: &Array,
    firsts: &ByteSet,
    longest: impl Fn(&[u8]) -> Option<(usize, usize)>,
) -> Result<Str> {
    let mut at = firsts.run(string, false);
    if at == string.len() {
        return Ok(string.clone());
    }
    let (mut text, mut done) = (Text::with_capacity(vm, string.len() + 16)?, 0);
    while at < string.len() {
        match longest(&string[at..]) {
            Some((len, position)) => {
                text.push(&string[done..at])?;
                text.push_value(&pairs.value_at(position))?;
                at += len;
                done = at;
            }
            None => at += 1,
        }
        at += firsts.run(&string[at..], false);
    }
    text.push(&string[done..]).map(|()| text.finish())
}
