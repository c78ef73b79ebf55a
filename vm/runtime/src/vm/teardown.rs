//! Freeing all that a VM holds, which also shows whether every count balanced.
//!
//! Objects and references are emptied first, which breaks every cycle. Then the VM and its classes and functions go.
//! Each owner has then given its count back, so whatever is left had a count that nothing owned.

use std::fmt;

use crate::value::notes;
use crate::{Object, Reference, Resource, Str, Value, Vm, heap, permanent};

/// What was left over, one fault to a line.
#[derive(Debug)]
pub struct Imbalance(Vec<String>);

impl fmt::Display for Imbalance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        out.write_str("reference counts do not balance")?;
        self.0.iter().take(SHOWN).try_for_each(|fault| write!(out, "\n  {fault}"))
    }
}

impl std::error::Error for Imbalance {}

impl Vm {
    /// Frees every value, class and function, without running PHP code, and checks that nothing is left.
    ///
    /// # Safety
    /// This is the thread's only VM, and nothing that came from it (a value, class, function or trace) is used again.
    /// A value that is still held counts as leaked.
    pub unsafe fn dismantle(self: Box<Self>) -> Result<(), Imbalance> {
        self.runs_destructors.set(false);
        notes::stop();
        let objects = self.hosting(|| {
            Resource::close_all();
            self.run_destructors(None);
            let objects: Vec<_> = (1..=Object::last_id()).filter_map(Object::with_id).collect();
            objects.iter().for_each(|object| self.discard_if_fiber(object));
            objects
        });
        let names: Vec<_> = objects.iter().map(|object| object.class().name.clone()).collect();
        objects.iter().for_each(Object::empty);
        let mut references = Vec::new();
        Reference::for_each_holding_array(|reference| references.push(reference.clone()));
        references.into_iter().for_each(|held| held.as_reference().into_iter().for_each(|cell| cell.set(Value::NULL)));
        drop(self);
        // SAFETY: the VM is gone, the caller holds nothing, and the objects are only counted and freed from here on.
        unsafe { permanent::drop_all() };

        let mut faults = Vec::new();
        for (object, name) in objects.into_iter().zip(names) {
            if let surplus @ 1.. = object.owners() - 1 {
                faults.push(format!("object {}#{} has {surplus} too many", name.escape_ascii(), object.id()));
            }
            // SAFETY: it was emptied above, and by the contract no other owner uses it.
            unsafe { object.free_emptied() };
        }
        for (string, surplus) in Str::tiny_owners().filter(|&(_, owners)| owners != 0) {
            faults.push(format!("the string {string:?} has {surplus} too many"));
        }
        if let (blocks @ 1.., bytes) | (blocks, bytes @ 1..) = heap::in_use() {
            faults.push(format!("{blocks} small blocks, and {bytes} bytes of others, were never freed"));
        }
        if faults.is_empty() { Ok(()) } else { Err(Imbalance(faults)) }
    }
}
