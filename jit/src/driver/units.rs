//! Compiled code as the driver keeps it. An anchor has one *version* of its region at a time, and a version has one *unit*
//! of code for the region and one for each side trace.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use minivm_runtime::Anchor;

use crate::build::{Needs, Snapshot};
use crate::ir::{ExitKind, Part, Sunk};
use crate::record::Recording;
use crate::regalloc::Location;
use crate::region::Kind;
use crate::site::Site;

/// The low bits of the number by which code names an exit are its index, and the others are its unit's id.
pub const EXIT_BITS: u32 = 16;

/// What is known of an anchor.
#[derive(Default)]
pub struct Root {
    pub passes: u32,
    /// Whether a version is being recorded or compiled.
    pub is_queued: bool,
    /// How often it has been compiled again, and how often dropped.
    pub recompiled: u32,
    pub drops: u32,
    /// Of all its versions so far.
    pub oplines: u32,
    /// Whether it has proved hot enough to inline more than small functions.
    pub is_very_hot: bool,
    pub current: Option<Rc<Version>>,
    /// What is worth keeping of a loop's recording.
    pub recording: Recording,
}

pub struct Version {
    /// The first opline of its anchor.
    pub site: Site,
    /// Counts down the exits that are taken and the side traces that are run, to the next version.
    pub misses: Cell<u32>,
    /// Likewise the calls that it could have inlined.
    pub deferred_calls: Cell<u32>,
    /// Whether there can be a next.
    pub may_improve: bool,
    pub side_traces: Cell<u32>,
    /// Whether nothing enters it any more. It may still be running.
    pub is_retired: Cell<bool>,
}

impl Version {
    pub fn anchor(&self) -> &Anchor {
        let Site { ref function, at } = self.site;
        match Kind::of_anchor(self.site) {
            Kind::Function => &function.user().entry,
            Kind::Loop => function.user().loop_anchor(at - 1),
            _ => &function.function().pause(at - 1).anchor,
        }
    }
}

pub struct Unit {
    /// As logs and dumps have it.
    pub number: u32,
    pub version: Rc<Version>,
    /// By the profile's clock.
    pub built_at: u32,
    pub place: Range<usize>,
    pub needs: Needs,
    pub exits: Box<[Doorway]>,
    /// Of all the exits, in order.
    pub parts: Box<[Part<Location>]>,
    /// As [`Emitted::exit_jumps`](crate::target::Emitted::exit_jumps).
    pub exit_jumps: Vec<(u32, u32)>,
    pub spill_slots: u32,
}

/// An exit of installed code.
pub struct Doorway {
    pub kind: ExitKind,
    pub snapshot: Snapshot,
    /// Where its parts start among the unit's.
    pub first_part: u32,
    pub sunk: Box<[Sunk<Location>]>,
    /// How often it has been taken.
    pub count: Cell<u32>,
}

/// By id.
#[derive(Default)]
pub struct Units {
    all: Vec<Option<Rc<Unit>>>,
    free_ids: Vec<u32>,
    /// Of the code that has been retired since the last search for what can be freed.
    pub retired_bytes: usize,
}

impl Units {
    /// An id for a unit that is still to be compiled.
    pub fn reserve(&mut self) -> Option<u32> {
        if self.free_ids.is_empty() && self.all.len() < 1 << (u32::BITS - EXIT_BITS) {
            self.free_ids.push(self.all.len() as u32);
            self.all.push(None);
        }
        self.free_ids.pop()
    }

    pub fn insert(&mut self, id: u32, unit: Unit) {
        self.all[id as usize] = Some(Rc::new(unit));
    }

    pub fn remove(&mut self, id: u32) -> Option<Rc<Unit>> {
        self.free_ids.push(id);
        self.all[id as usize].take()
    }

    pub fn get(&self, id: u32) -> &Rc<Unit> {
        self.all[id as usize].as_ref().expect("code that runs has not been freed")
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Rc<Unit>)> {
        (0..).zip(&self.all).filter_map(|(id, unit)| Some((id, unit.as_ref()?)))
    }
}
