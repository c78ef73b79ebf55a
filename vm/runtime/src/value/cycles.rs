//! Finding the values that only cycles keep alive, by trial deletion.
//!
//! The search starts from suspects: the values that have been [noted](super::notes), or else all objects, all resources
//! and all references that hold an array, since every cycle passes through one. It takes those and all that they
//! reach, and subtracts from each count the owners that are among them. What still has a count is owned from outside;
//! it is alive, and so is all that it reaches. The rest is garbage. Each edge is followed twice, and the counts are as
//! they were by the end. Meanwhile no PHP code runs, and nothing is freed.
//!
//! Any part of the heap can be searched alone, since an owner that is left out only keeps things alive. So a search of
//! the young objects stops at each old one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::node::Node;
use super::{Object, Reference, Resource, Value, notes, watchers};

/// In a count: the block is part of the search, and not known to be alive.
const SUSPECT: u32 = 1 << 31;

/// Looking in this many slots or elements costs about as much as visiting a block.
const PLACES_PER_WORK: usize = 4;

fn is_suspect(node: &Node) -> bool {
    node.count() & SUSPECT != 0
}

/// An entry of a weak map, which owns its value for as long as both the map and the key are alive.
#[derive(Clone, Copy)]
struct Entry {
    /// `None` if the search has not met it.
    map: Option<Node>,
    key: Option<Node>,
    value: Node,
}

pub(crate) struct Findings {
    /// Starting with its objects, in the order of their ids.
    pub garbage: Vec<Value>,
    /// About how many blocks were visited.
    pub work: usize,
    /// The part of that which was not garbage.
    pub wasted_work: usize,
}

#[derive(Default)]
struct Search {
    nodes: Vec<Node>,
    /// By the address of the map's state and the id of the key.
    entries: FxHashMap<(usize, u32), Entry>,
    /// Known to be alive, but not yet followed.
    alive: Vec<Node>,
    /// Entries, by the suspect that they wait for.
    waiting: FxHashMap<Node, Vec<Entry>>,
    places: usize,
    /// In a search of young objects, the old ones that it has met.
    boundary: Option<Vec<Node>>,
}

/// Searches what has been noted, or else the whole heap. The counts that `ignored` holds keep nothing alive, and every
/// value that `is_spared` is alive.
pub(crate) fn find_garbage(ignored: &[Value], is_spared: impl Fn(&Value) -> bool) -> Findings {
    if !notes::is_on() {
        return search_everything(&[ignored], is_spared);
    }
    search_reached(notes::take(), ignored, is_spared)
}

pub(crate) fn search_everything(ignored: &[&[Value]], is_spared: impl Fn(&Value) -> bool) -> Findings {
    let mut suspects = objects(1..=Object::last_id());
    Reference::for_each_holding_array(|reference| suspects.extend(Node::of(reference)));
    Resource::for_each(|resource| suspects.extend(Node::of(resource)));
    Search::default().run(suspects, ignored, is_spared)
}

/// Takes every object for alive but those with these ids.
pub(crate) fn search_among(ids: &[u32]) -> Findings {
    Search { boundary: Some(Vec::new()), ..Search::default() }.run(objects(ids.iter().copied()), &[], |_| false)
}

/// Searches the objects with these ids, and what they reach.
pub(crate) fn search_from(ids: &[u32], ignored: &[Value], is_spared: impl Fn(&Value) -> bool) -> Findings {
    search_reached(objects(ids.iter().copied()), ignored, is_spared)
}

fn search_reached(mut suspects: Vec<Node>, ignored: &[Value], is_spared: impl Fn(&Value) -> bool) -> Findings {
    suspects.extend(ignored.iter().filter_map(Node::of));
    let mut findings = Search::default().run(suspects, &[ignored], is_spared);
    findings.garbage.sort_by_key(|value| value.as_object().map_or(u32::MAX, Object::id));
    findings
}

fn objects(ids: impl Iterator<Item = u32>) -> Vec<Node> {
    ids.filter_map(|id| Node::of(&*Object::peek_id(id)?)).collect()
}

impl Search {
    fn run(mut self, mut suspects: Vec<Node>, ignored: &[&[Value]], is_spared: impl Fn(&Value) -> bool) -> Findings {
        suspects.retain(|node| node.update(|count| count | SUSPECT) & SUSPECT == 0);
        self.nodes = suspects;
        self.subtract_inner_owners();
        // The extra count keeps each from being left with none.
        let boundary = self.boundary.take().unwrap_or_default();
        boundary.iter().for_each(|node| _ = node.update(|count| (count & !SUSPECT) + 1));
        let ignored = || ignored.iter().copied().flatten().filter_map(Node::of);
        ignored().for_each(|node| _ = node.update(|count| count - 1));
        self.revive_what_is_owned(is_spared);

        let work = self.nodes.len() + self.places / PLACES_PER_WORK;
        let restore = |node: Node| _ = node.update(|count| count + 1);
        self.waiting.into_values().flatten().map(|entry| entry.value).chain(ignored()).for_each(restore);
        // Garbage is seldom in the cache, so all that is left to do to a block is done in one visit.
        let (mut garbage, mut places) = (Vec::new(), 0);
        for node in self.nodes.into_iter().filter(is_suspect) {
            places += node.for_each_child(restore);
            node.update(|count| count & !SUSPECT);
            garbage.push((*node.value()).clone());
        }
        boundary.iter().for_each(|node| _ = node.update(|count| count - 1));
        Findings { wasted_work: work - garbage.len() - places / PLACES_PER_WORK, garbage, work }
    }

    fn subtract_inner_owners(&mut self) {
        let mut next = 0;
        while let Some(&node) = self.nodes.get(next) {
            let places = node.for_each_child(|child| self.subtract_owner(child));
            self.places += places;
            if let Some(object) = node.value().as_object() {
                self.meet_entries(node, object);
            }
            next += 1;
        }
    }

    #[inline(always)]
    fn subtract_owner(&mut self, node: Node) {
        if node.update(|count| (count - 1) | SUSPECT) & SUSPECT != 0 {
            return;
        }
        match &mut self.boundary {
            Some(boundary) if node.value().as_object().is_some() => boundary.push(node),
            _ => self.nodes.push(node),
        }
    }

    /// Follows the entries of which the object is the map or the key.
    #[inline(always)]
    fn meet_entries(&mut self, node: Node, object: &Object) {
        if let Some(native) = object.any_native() {
            let state = Rc::as_ptr(&native).addr();
            native.trace_weak(&mut |key, value| self.meet_entry((state, key), Some(node), value));
        }
        // A search of everything meets each entry through its map.
        if object.is_watched() && notes::is_on() {
            for watcher in watchers::of(object.id()) {
                let identity = (Rc::as_ptr(&watcher).addr(), object.id());
                watcher.peek(object.id(), &mut |value| self.meet_entry(identity, None, value));
            }
        }
    }

    fn meet_entry(&mut self, identity: (usize, u32), map: Option<Node>, value: &Value) {
        let Some(value) = Node::of(value) else { return };
        if let Some(known) = self.entries.get_mut(&identity) {
            known.map = known.map.or(map);
            return;
        }
        let key = Object::peek_id(identity.1).and_then(|key| Node::of(&key));
        self.entries.insert(identity, Entry { map, key, value });
        self.subtract_owner(value);
    }

    fn revive_what_is_owned(&mut self, is_spared: impl Fn(&Value) -> bool) {
        std::mem::take(&mut self.entries).into_values().for_each(|entry| self.settle(entry));
        self.follow_the_alive();
        for index in 0..self.nodes.len() {
            let node = self.nodes[index];
            if node.count() > SUSPECT || is_spared(&node.value()) {
                self.revive(node, 0);
                self.follow_the_alive();
            }
        }
    }

    #[inline(always)]
    fn revive(&mut self, node: Node, owners: u32) {
        if node.update(|count| (count + owners) & !SUSPECT) & SUSPECT != 0 {
            self.alive.push(node);
        }
    }

    #[inline(always)]
    fn follow_the_alive(&mut self) {
        while let Some(node) = self.alive.pop() {
            node.for_each_child(|child| self.revive(child, 1));
            if !self.waiting.is_empty() {
                self.waiting.remove(&node).into_iter().flatten().for_each(|entry| self.settle(entry));
            }
        }
    }

    /// Revives the entry's value, or has the entry wait for its map or its key.
    fn settle(&mut self, entry: Entry) {
        match [entry.map, entry.key].into_iter().flatten().find(is_suspect) {
            Some(suspect) => self.waiting.entry(suspect).or_default().push(entry),
            None => self.revive(entry.value, 1),
        }
    }
}
