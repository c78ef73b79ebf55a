//! Shapes: the tables of keys that records share.
//!
//! A record has the first few keys of its shape, and holds only their values. A shape's keys never change or move, and
//! more may be added at its end. A record that is given another key than its shape has next moves to a *branch*: a shape
//! that starts the same way.
//!
//! Shapes are never freed, so there is a bound on them all, past which arrays simply become hashes. Keys that a script
//! computes are more often those of a dictionary. They get a branch only when it is asked for twice, and half the room.

use std::cell::{Cell, RefCell, UnsafeCell};

use rustc_hash::FxHashMap;

use super::KeyRef;
use super::storage::{Layout, Storage};
use crate::value::{Str, Value};

/// The most keys of a record.
pub const MAX_FIELDS: usize = 64;
/// The most memory that a key may hold on to.
const KEY_BYTES: usize = 128;
/// For all the shapes of a thread, with their keys.
const BUDGET_BYTES: usize = 1 << 20;
// An op has 16 bits for an id, and no shape is smaller than this.
const _: () = assert!(BUDGET_BYTES / 256 < 1 << 16);
const COMPUTED_BRANCHES: u32 = 8;
const FIRST_CAPACITY: usize = 8;
/// How many requests for a branch are remembered.
const SIGHTINGS: usize = 64;
const RECENT_FORKS: usize = 256;
const RECENT_JOINS: usize = 64;
/// The most keys of a record whose place in another is remembered.
const JOINED_FIELDS: usize = 23;

/// Where a key comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The source spells it out.
    Written,
    Computed,
}

#[repr(C)]
pub struct Shape {
    /// A hash that never grows. It comes first, so that compiled code can search a shape as it does any hash.
    keys: UnsafeCell<Storage>,
    /// Never zero.
    id: u32,
    computed_branches: Cell<u32>,
}

/// A shape's id or zero for none, how many of its keys a record has, and the hash of the next.
type Fork = (u32, u32, u32);

struct Registry {
    branches: FxHashMap<Fork, &'static Shape>,
    /// In the order of their ids.
    all: Vec<&'static Shape>,
    /// Parts of the hashes of forks that have been asked for, and not made.
    sightings: [u32; SIGHTINGS],
}

/// A shape, and how many of its keys a record has.
type Fields = (&'static Shape, usize);

/// What a record becomes when it is given the keys of another.
#[derive(Clone, Copy)]
pub(super) struct Join {
    /// The ids and the lengths of the two.
    of: [u32; 4],
    pub shape: &'static Shape,
    pub length: u8,
    /// Where each key of the second is then.
    pub positions: [u8; JOINED_FIELDS],
}

impl Registry {
    const EMPTY: Self = Self {
        branches: FxHashMap::with_hasher(rustc_hash::FxBuildHasher),
        all: Vec::new(),
        sightings: [0; SIGHTINGS],
    };
}

type RecentBranch = Cell<(Fork, Option<&'static Shape>)>;

thread_local! {
    static REGISTRY: RefCell<Registry> = const { RefCell::new(Registry::EMPTY) };
    /// The branches that were taken last, each beside its fork.
    static RECENT: [RecentBranch; RECENT_FORKS] = const { [const { Cell::new(((0, 0, 0), None)) }; _] };
    static JOINS: [Cell<Option<Join>>; RECENT_JOINS] = const { [const { Cell::new(None) }; _] };
    static SPENT: Cell<usize> = const { Cell::new(0) };
}

impl Join {
    #[inline(always)]
    pub fn of(first: Fields, second: Fields) -> Option<Self> {
        let of = [first.0.id, first.1 as u32, second.0.id, second.1 as u32];
        let place = (of[0] * 7 + of[1] * 3 + of[2] * 11 + of[3]) as usize % RECENT_JOINS;
        let known = JOINS.with(|joins| joins[place].get()).filter(|known| known.of == of);
        known
            .or_else(|| Self::plan(of, first, second).inspect(|&join| JOINS.with(|joins| joins[place].set(Some(join)))))
    }

    #[inline(never)]
    fn plan(of: [u32; 4], (first, known): Fields, (second, count): Fields) -> Option<Self> {
        let (mut shape, mut length, mut positions) = (first, known, [0; JOINED_FIELDS]);
        for (at, position) in positions.get_mut(..count)?.iter_mut().enumerate() {
            let KeyRef::Str(key) = second.keys().key_at(at) else { return None };
            *position = first.position_of(key).filter(|&position| position < known).unwrap_or(length) as u8;
            if usize::from(*position) == length {
                (shape, length) = (Shape::after(Some(shape), length, key, Naming::Computed)?, length + 1);
            }
        }
        (length > 0).then_some(Self { of, shape, length: length as u8, positions })
    }
}

impl Shape {
    pub const ID_OFFSET: usize = std::mem::offset_of!(Self, id);

    /// For a record with these keys, unless they are too many or one repeats.
    pub fn of<'k>(keys: impl ExactSizeIterator<Item = &'k Str>) -> Option<&'static Self> {
        let (mut shape, count) = (None, keys.len());
        for (length, key) in keys.enumerate() {
            let repeats = shape.and_then(|own: &Self| own.position_of(key)).is_some_and(|position| position < length);
            if repeats || count > MAX_FIELDS || matches!(KeyRef::from(key), KeyRef::Int(_)) {
                return None;
            }
            shape = Some(Self::after(shape, length, key, Naming::Written)?);
        }
        shape
    }

    /// Whether there is room for shapes that may never be used.
    pub(crate) fn are_few() -> bool {
        SPENT.get() < BUDGET_BYTES / 4
    }

    pub fn with_id(id: u32) -> Option<&'static Self> {
        REGISTRY.with_borrow(|registry| registry.all.get(id.checked_sub(1)? as usize).copied())
    }

    pub fn key(&self, position: usize) -> super::Key {
        self.keys().key_at(position).to_owned()
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    #[inline(always)]
    pub(super) fn keys(&self) -> &Storage {
        // SAFETY: only `extend` changes the table, and no borrow of it is kept for longer than a method here. The keys
        // that are borrowed lie in its block, which never moves.
        unsafe { &*self.keys.get() }
    }

    /// How many keys it has so far.
    #[inline(always)]
    pub fn length(&self) -> usize {
        self.keys().used()
    }

    #[inline(always)]
    pub fn position_of(&self, key: &Str) -> Option<usize> {
        self.keys().find_in_hash(key)
    }

    #[inline(always)]
    pub(super) fn has_at(&self, position: usize, key: &Str) -> bool {
        let is_it = |own: &Str| own.is_same(key) || own.hash_code() == key.hash_code() && own == key;
        matches!(self.keys().buckets().get(position).map(|bucket| bucket.key()), Some(KeyRef::Str(own)) if is_it(own))
    }

    /// The shape of a record that has the first `length` keys of `shape`, once it is given `key`, which it lacks.
    #[inline(always)]
    pub(super) fn after(
        shape: Option<&'static Self>,
        length: usize,
        key: &Str,
        naming: Naming,
    ) -> Option<&'static Self> {
        match shape {
            Some(own) if own.has_at(length, key) => shape,
            _ => Self::recall(shape.filter(|_| length > 0), length, key, naming),
        }
    }

    #[inline(never)]
    fn recall(shape: Option<&'static Self>, length: usize, key: &Str, naming: Naming) -> Option<&'static Self> {
        let fork = (shape.map_or(0, |own| own.id), length as u32, key.hash_code());
        let place = (fork.2 ^ fork.0 << 3 ^ fork.1) as usize % RECENT_FORKS;
        match RECENT.with(|recent| recent[place].get()) {
            (known, Some(branch)) if known == fork && branch.has_at(length, key) => Some(branch),
            _ => Self::leave(shape, length, key, naming)
                .inspect(|&branch| RECENT.with(|recent| recent[place].set((fork, Some(branch))))),
        }
    }

    #[inline(never)]
    fn leave(shape: Option<&'static Self>, length: usize, key: &Str, naming: Naming) -> Option<&'static Self> {
        if length == MAX_FIELDS || key.capacity() > KEY_BYTES {
            return None;
        }
        let has_room = SPENT.get() < if naming == Naming::Written { BUDGET_BYTES } else { BUDGET_BYTES / 2 };
        let is_at_end = shape.is_some_and(|own| own.length() == length);
        if let Some(own) = shape.filter(|own| is_at_end && length < own.keys().capacity()) {
            return has_room.then(|| own.extend(key));
        }
        let fork = (shape.map_or(0, |own| own.id), length as u32, key.hash_code());
        REGISTRY.with_borrow_mut(|registry| {
            if let Some(&branch) = registry.branches.get(&fork) {
                return branch.has_at(length, key).then_some(branch);
            }
            if !has_room {
                return None;
            }
            if naming == Naming::Computed {
                let branches = shape.map(|own| &own.computed_branches);
                if branches.is_some_and(|count| count.get() == COMPUTED_BRANCHES)
                    || !(is_at_end || registry.has_seen(fork))
                {
                    return None;
                }
                branches.inspect(|count| count.update(|count| count + 1));
            }
            let branch = Self::branch(shape, length, registry.branches.len() as u32 + 1).extend(key);
            registry.branches.insert(fork, branch);
            registry.all.push(branch);
            Some(branch)
        })
    }

    /// A new one with the first `length` keys of `stem`, and room for more.
    #[cold]
    fn branch(stem: Option<&Self>, length: usize, id: u32) -> &'static Self {
        let mut keys = Storage::new(Layout::Hash, (length + 1).max(FIRST_CAPACITY));
        for bucket in stem.iter().flat_map(|stem| &stem.keys().buckets()[..length]) {
            keys.add_to_hash(bucket.key(), Value::NULL);
        }
        SPENT.set(SPENT.get() + size_of::<Self>() + Layout::Hash.bytes(keys.capacity() as u32));
        // SAFETY: only arrays, oplines and traces keep a shape, and all of them come from this thread's VM.
        unsafe { crate::permanent::keep(Self { keys: UnsafeCell::new(keys), id, computed_branches: Cell::new(0) }) }
    }

    #[cold]
    fn extend(&self, key: &Str) -> &Self {
        assert!(self.length() < self.keys().capacity());
        SPENT.set(SPENT.get() + Str::BYTES_OFFSET + key.capacity());
        // SAFETY: as in `keys`. There is room, so the block stays where it is.
        unsafe { &mut *self.keys.get() }.add_to_hash(KeyRef::Str(key), Value::NULL);
        self
    }

    /// For when the VM's permanent things are dropped.
    pub(crate) fn forget_all() {
        REGISTRY.with_borrow_mut(|registry| (registry.branches, registry.all) = Default::default());
        RECENT.with(|recent| recent.iter().for_each(|fork| fork.set(Default::default())));
        JOINS.with(|joins| joins.iter().for_each(|join| join.set(None)));
        SPENT.set(0);
    }
}

impl Registry {
    /// Notes a request, and says whether it repeats a recent one.
    fn has_seen(&mut self, (id, length, hash): Fork) -> bool {
        let mark = hash ^ (id << 8 | length).wrapping_mul(super::SPREAD);
        std::mem::replace(&mut self.sightings[mark as usize % SIGHTINGS], mark) == mark
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
