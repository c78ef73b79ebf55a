//! Finding the values that only cycles keep alive, by trial deletion.
//!
//! Every cycle passes through an object, or through a reference that holds an array. The search takes all of those and
//! all that they reach, and subtracts from each count the owners that are among them. What still has a count is owned
//! from outside; it is alive, and so is all that it reaches. The rest is garbage. Each edge is followed twice, and
//! the counts are as they were by the end. Meanwhile no PHP code runs, and nothing is freed.

use std::mem::ManuallyDrop;

use rustc_hash::FxHashMap;

use super::{Object, Reference, Tag, Value};

/// In a count: the block is part of the search, and not known to be alive.
const SUSPECT: u32 = 1 << 31;

/// An array, an object or a reference, without a count of its own: the address, with the type in the low bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node(u64);

impl Node {
    #[inline(always)]
    fn of(value: &Value) -> Option<Self> {
        let kind = (value.tag() as u8).checked_sub(Tag::Array as u8).filter(|_| value.tag() != Tag::Iteration)?;
        Some(Self(value.payload() | u64::from(kind)))
    }

    #[inline(always)]
    fn value(self) -> ManuallyDrop<Value> {
        ManuallyDrop::new(Value::new(Tag::ALL[Tag::Array as usize + (self.0 & 3) as usize], self.0 & !3))
    }

    /// Changes the count, and returns the old one.
    #[inline(always)]
    fn update(self, change: impl FnOnce(u32) -> u32) -> u32 {
        // SAFETY: a counted block starts with its count, and none is freed during a search.
        unsafe {
            let count = (self.0 & !3) as *mut u32;
            count.replace(change(*count))
        }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.value().owners()
    }

    /// Visits what the block owns. With a child comes its key, if it is only alive as long as that is.
    #[inline(always)]
    fn for_each_child(self, mut visit: impl FnMut(Node, Option<Node>)) {
        let value = self.value();
        let mut owned = |child: &Value| Node::of(child).into_iter().for_each(|child| visit(child, None));
        if let Some(array) = value.as_array() {
            if array.layout().element_tag().is_none_or(Tag::is_counted) {
                array.positions().for_each(|position| owned(&array.peek(position)));
            }
        } else if let Some(reference) = value.as_reference() {
            owned(&reference.peek());
        } else if let Some(object) = value.as_object() {
            (0..object.slot_count()).for_each(|slot| owned(&object.peek(slot)));
            object.peek_dynamic().into_iter().for_each(|properties| owned(&properties));
            if let Some(native) = object.any_native() {
                native.trace(&mut owned);
                native.trace_weak(&mut |id, child| {
                    let key = Object::peek_id(id).and_then(|key| Node::of(&key));
                    Node::of(child).into_iter().for_each(|child| visit(child, key));
                });
            }
        }
    }
}

/// The garbage, starting with its objects in the order of their ids. The counts that `ignored` holds keep nothing alive,
/// and every object that `is_spared` is alive.
pub(crate) fn find_garbage(ignored: &[Value], is_spared: impl Fn(&Object) -> bool) -> Vec<Value> {
    let mut nodes: Vec<Node> = (1..=Object::last_id()).filter_map(|id| Node::of(&*Object::peek_id(id)?)).collect();
    Reference::for_each_holding_array(|reference| nodes.extend(Node::of(reference)));
    nodes.iter().for_each(|node| _ = node.update(|count| count | SUSPECT));
    let mut next = 0;
    while let Some(&node) = nodes.get(next) {
        node.for_each_child(|child, _| {
            if child.update(|count| (count - 1) | SUSPECT) & SUSPECT == 0 {
                nodes.push(child);
            }
        });
        next += 1;
    }
    let ignored = || ignored.iter().filter_map(Node::of);
    ignored().for_each(|node| _ = node.update(|count| count - 1));

    // The children of weak maps, by the suspect key that they wait for.
    let mut waiting: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
    let mut alive = Vec::new();
    let revive = |alive: &mut Vec<Node>, node: Node, owners: u32| {
        if node.update(|count| (count + owners) & !SUSPECT) & SUSPECT != 0 {
            alive.push(node);
        }
    };
    for &root in &nodes {
        if root.count() > SUSPECT || root.value().as_object().is_some_and(&is_spared) {
            revive(&mut alive, root, 0);
        }
        while let Some(node) = alive.pop() {
            node.for_each_child(|child, key| match key.filter(|key| key.count() & SUSPECT != 0) {
                Some(key) => waiting.entry(key).or_default().push(child),
                None => revive(&mut alive, child, 1),
            });
            if !waiting.is_empty() {
                waiting.remove(&node).into_iter().flatten().for_each(|child| revive(&mut alive, child, 1));
            }
        }
    }

    nodes.retain(|node| node.count() & SUSPECT != 0);
    let restore = |node: Node| _ = node.update(|count| count + 1);
    nodes.iter().for_each(|node| node.for_each_child(|child, _| restore(child)));
    waiting.into_values().flatten().chain(ignored()).for_each(restore);
    nodes.iter().for_each(|node| _ = node.update(|count| count & !SUSPECT));
    nodes.into_iter().map(|node| (*node.value()).clone()).collect()
}
