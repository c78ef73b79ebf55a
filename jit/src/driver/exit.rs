//! Leaving compiled code: a snapshot rebuilds slots and inlined frames from registers, spill slots and constants.

use std::mem;

use minivm_runtime::{Frame, Slot, Tag, Value};

use super::tracer::Tracer;
use super::units::{EXIT_BITS, Unit};
use crate::build::{Inheritance, Inherited, Snapshot};
use crate::helpers;
use crate::ir::{Class, Field, Part, Stored, Sunk};
use crate::regalloc::{Location, Machine};
use crate::target::{self, SavedRegisters};

/// The status of code that has taken an exit.
const EXITED: u32 = 1;

/// What the exit stub needs to return from the code.
#[repr(C)]
pub struct Departure {
    status: u64,
    frame_bytes: u64,
}

/// Called by the exit stub, while the code's registers and spill slots can still be read.
pub unsafe extern "C" fn take_exit(
    tracer: &Tracer,
    number: u32,
    saved: *const SavedRegisters,
    root: Frame,
) -> Departure {
    let (unit, index) = (tracer.units.borrow().get(number >> EXIT_BITS).clone(), number as usize % (1 << EXIT_BITS));
    let frame_bytes = target::frame_bytes(unit.spill_slots);
    // SAFETY: the stub passes the root frame and the saved registers of the code that took the exit.
    let frame = unsafe { unit.restore(index, root, |location| SavedRegisters::read(saved, frame_bytes, location)) };
    let site = unit.snapshot(index).resume;
    tracer.vm().set_position(frame, site.function.op(site.at));
    tracer.last_exit.set(Some((unit, index)));
    Departure { status: EXITED.into(), frame_bytes: frame_bytes as u64 }
}

impl Unit {
    pub fn snapshot(&self, exit: usize) -> &Snapshot {
        &self.exits[exit].snapshot
    }

    fn parts_of(&self, exit: usize) -> &[Part<Location>] {
        let end = self.exits.get(exit + 1).map_or(self.parts.len(), |next| next.first_part as usize);
        &self.parts[self.exits[exit].first_part as usize..end]
    }

    /// The address just after each jump to the exit.
    pub fn jumps_to(&self, exit: usize) -> Vec<usize> {
        let own = self.exit_jumps.iter().filter(|&&(_, target)| target as usize == exit);
        own.map(|&(offset, _)| self.place.start + offset as usize).collect()
    }

    /// Writes what is stale in the frames from `root` on, and returns the innermost.
    ///
    /// # Safety
    /// `root` is the frame of the code that has taken this exit, and `read` gives what that had at each location.
    unsafe fn restore(&self, index: usize, root: Frame, read: impl Fn(Location) -> u64) -> Frame {
        let (exit, snapshot) = (&self.exits[index], self.snapshot(index));
        let built: Vec<_> = exit.sunk.iter().map(|sunk| build(sunk, &read)).collect();
        let mut parts = self.parts_of(index).iter().map(|part| match *part {
            Part::Value(location) => read(location),
            Part::Sunk(index) => built[index],
        });
        for own in snapshot.slots.iter() {
            let (slot, (tag, payload)) =
                (Slot::RESULT.plus(own.slot), own.parts(|_| parts.next().expect("there is a part for each value")));
            let tag = tag.map_or_else(|| own.tags.lowest(), |tag| Tag::ALL[tag as usize]);
            // SAFETY: the snapshot describes the slot: memory has the payload unless the snapshot does.
            let value = unsafe { Value::from_raw(tag, payload.unwrap_or_else(|| root.peek(slot).payload())) };
            if own.borrowed {
                mem::forget(value.clone());
            }
            // SAFETY: the snapshot has only slots and frames of the region, for which the stack has slack.
            unsafe { root.init(slot, value) };
        }
        snapshot.frames.iter().fold(root, |caller, inlined| {
            // SAFETY: the snapshot has only slots and frames of the region, for which the stack has slack.
            let frame = unsafe { root.window(Slot::RESULT.plus(inlined.base)) };
            if !inlined.header_is_stored {
                // SAFETY: the snapshot has only slots and frames of the region, for which the stack has slack.
                unsafe { frame.set_function(inlined.function.function()) };
                // SAFETY: the snapshot has only slots and frames of the region, for which the stack has slack.
                unsafe {
                    frame.open(
                        Some(caller),
                        inlined.call.function.op(inlined.call.at),
                        inlined.arguments,
                        inlined.flags,
                    )
                };
                inlined.pause.inspect(|_| frame.generator().disown_saved());
            }
            frame
        })
    }

    /// The state that a side trace from the exit starts with, and where each of its parameters arrives.
    pub fn inheritance(&self, index: usize, machine: &Machine) -> (Inheritance<'_>, Vec<Location>) {
        let (exit, mut locations) = (&self.exits[index], Vec::new());
        let mut inherit = |location| match location {
            Location::Constant(bits) => Inherited::Constant(bits),
            _ => Inherited::Param(locations.iter().position(|&known| known == location).unwrap_or_else(|| {
                locations.push(location);
                locations.len() - 1
            })),
        };
        let parts = self.parts_of(index).iter().map(|part| part.map(&mut inherit)).collect();
        let sunk = exit.sunk.iter().map(|sunk| sunk.map(|location, _| inherit(location))).collect();
        let is_float =
            |location: &Location| matches!(location, Location::Register(own) if machine.floats & own.bit() != 0);
        let classes =
            locations.iter().map(|location| if is_float(location) { Class::Float } else { Class::Int }).collect();
        (Inheritance { snapshot: self.snapshot(index), parts, sunk, classes }, locations)
    }
}

/// Makes an object or a list that the trace did without, and returns its address.
fn build(sunk: &Sunk<Location>, read: impl Fn(Location) -> u64) -> u64 {
    let operands: Vec<_> = sunk.operands.iter().map(|&operand| read(operand)).collect();
    // SAFETY: this does what the instructions that were removed would have done, with the same operands. The low bytes
    // of a number come first.
    unsafe {
        let block = helpers::allocate(sunk.maker, &operands);
        let write = |base: *mut u8, field: Field, offset: i64, bits: u64| {
            base.offset((field.offset() + offset) as isize)
                .copy_from(bits.to_le_bytes().as_ptr(), field.bytes() as usize)
        };
        let data = || block.offset(Field::Data.offset() as isize).cast::<*mut u8>().read();
        for &Stored { field, offset, is_in_data, value, .. } in &sunk.stores {
            write(if is_in_data { data() } else { block }, field, offset, read(value));
        }
        write(block, Field::Owners, 0, sunk.owners.into());
        block as u64
    }
}
