//! Compiled files that are kept for their next `include`, such as a template for each row.
//!
//! One is used again only for the very same text, and only if compiling that again would change nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Source;
use crate::object::Scope;
use crate::{Function, Tag, heap};

/// They count toward `memory_limit`, so they get a small part of it.
const PARTS_OF_THE_LIMIT: usize = 32;
const MOST_BYTES: usize = 8 << 20;

/// What the function of a script depends on, beside its text.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Circumstances {
    pub scope: Scope,
    pub context: Tag,
    /// Its oplines remember which function or constant a name without a namespace has meant.
    pub definitions: usize,
}

struct Kept {
    source: Rc<Source>,
    circumstances: Circumstances,
    script: Rc<Function>,
}

#[derive(Default)]
pub(super) struct KeptScripts {
    by_name: RefCell<FxHashMap<Vec<u8>, Kept>>,
    /// Of all that have been kept since the table was last empty.
    bytes: Cell<usize>,
}

impl KeptScripts {
    pub fn find(&self, source: &Rc<Source>, circumstances: Circumstances) -> Option<Rc<Function>> {
        let by_name = self.by_name.borrow();
        let kept = by_name.get(&source.name).filter(|kept| kept.circumstances == circumstances)?;
        (Rc::ptr_eq(&kept.source, source) || kept.source.text == source.text).then(|| kept.script.clone())
    }

    /// Returns those that it has let go for this one.
    pub fn keep(&self, source: Rc<Source>, circumstances: Circumstances, script: Rc<Function>) -> Vec<Rc<Function>> {
        let bytes = source.text.len() + script.code().map_or(0, |code| Function::bytes_for(code));
        let (mut by_name, room) = (self.by_name.borrow_mut(), MOST_BYTES.min(heap::limit() / PARTS_OF_THE_LIMIT));
        let mut dropped = Vec::new();
        if bytes > room {
            return dropped;
        } else if self.bytes.get() + bytes > room {
            dropped.extend(by_name.drain().map(|(_, kept)| kept.script));
            self.bytes.set(0);
        }
        self.bytes.update(|sum| sum + bytes);
        dropped
            .extend(by_name.insert(source.name.clone(), Kept { source, circumstances, script }).map(|own| own.script));
        dropped
    }
}
