//! Leaving a trace: a snapshot rebuilds slots and inlined frames from registers, spill slots and constants.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;

use minivm_runtime::{Frame, Slot, Value, Vm};

use crate::build::Inherited;
use crate::ir::Snapshot;
use crate::regalloc::Location;
use crate::tree::{Path, Tree};

/// Counts down to the next try at compiling something, and waits longer after each failure.
pub struct Backoff {
    pub countdown: Cell<u32>,
    pub attempts: Cell<u32>,
}

impl Backoff {
    pub fn new(countdown: u32) -> Self {
        Self { countdown: Cell::new(countdown), attempts: Cell::new(0) }
    }

    /// Counts one pass, and says whether it is time.
    pub fn tick(&self) -> bool {
        self.countdown.set(self.countdown.get().wrapping_sub(1));
        self.countdown.get() == 0
    }
}

pub struct Exit {
    /// The number of the trace, and of the exit within it.
    pub name: (u32, usize),
    pub snapshot: Snapshot<Location>,
    pub spill_slots: u32,
    /// The jumps to patch when a side trace is compiled.
    pub jumps: Vec<usize>,
    pub tree: Rc<Tree>,
    /// The path that it leaves.
    pub path: Rc<Path>,
    /// How many versions of the root came before this trace.
    pub variant: u32,
    /// How many traces in a row, this one included, have ended at the opline where they began.
    pub stalls: u32,
    pub backoff: Backoff,
    pub is_patched: Cell<bool>,
}

impl Exit {
    /// Writes what is stale in the frames from `root` on, and returns the innermost.
    pub fn restore(&self, root: Frame, read: impl Fn(Location) -> u64) -> Frame {
        let built: Vec<_> = self.snapshot.sunk.iter().map(|sunk| (&sunk.slots, sunk.build(&read))).collect();
        for &(index, state) in &self.snapshot.slots {
            let is_stale = state.payload_is_stale || state.stale_tag().is_some();
            let (slot, Some(tag), true) = (Slot::RESULT.plus(index), state.tag, is_stale || state.borrowed) else {
                continue;
            };
            let sunk = built.iter().find(|(slots, _)| slots.contains(&index)).map(|&(_, block)| block);
            let payload = sunk.or(state.payload.map(&read)).unwrap_or_else(|| root.peek(slot).payload());
            // SAFETY: the snapshot describes the slot: memory has the payload unless the snapshot does.
            let value = unsafe { Value::from_raw(tag, payload) };
            if state.borrowed {
                mem::forget(value.clone());
            }
            if is_stale { root.init(slot, value) } else { mem::forget(value) }
        }
        self.snapshot.frames.iter().fold(root, |caller, inlined| {
            let frame = root.window(Slot::RESULT.plus(inlined.base));
            if !inlined.header_is_stored {
                frame.set_function(inlined.function.function());
                frame.open(Some(caller), inlined.call.function.op(inlined.call.at), inlined.arguments, inlined.flags);
                inlined.pause.inspect(|_| frame.generator().disown_saved());
            }
            frame
        })
    }

    pub fn resume_in(&self, vm: &Vm, frame: Frame) {
        vm.set_position(frame, self.snapshot.resume.function.op(self.snapshot.resume.at));
    }

    /// The state that a side trace starts from, and where each of its parameters arrives.
    pub fn inheritance(&self) -> (Snapshot<Inherited>, Vec<Location>) {
        let mut locations = Vec::new();
        let inherited = Snapshot { handed: Vec::new(), ..self.snapshot.clone() }.map(|location, _| match location {
            Location::Constant(bits) => Inherited::Constant(bits),
            _ => Inherited::Param(locations.iter().position(|&known| known == location).unwrap_or_else(|| {
                locations.push(location);
                locations.len() - 1
            })),
        });
        (inherited, locations)
    }
}
