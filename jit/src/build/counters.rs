//! Counting how often a trace meets each [`Suspect`]. Nothing is emitted unless a profiler has asked for them.

use minivm_runtime::Array;

use super::Builder;
use crate::inspect::{Cause, Suspect};
use crate::ir::{Field, Op, Val};
use crate::record::Step;

fn is_copy(suspect: &Suspect) -> bool {
    matches!(suspect.cause, Cause::Copy { .. })
}

impl Builder<'_> {
    pub(super) fn prepare_counters(&mut self, step: &Step) {
        if step.suspects.iter().any(|suspect| is_copy(suspect)) {
            let copies = self.int(Array::copy_counter() as i64);
            self.set_field(Field::Word, copies, Val::ZERO);
        }
    }

    /// Comes after the opline's guards, so that a side trace does not count the same run again.
    pub(super) fn count_suspects(&mut self, step: &Step) {
        for suspect in &step.suspects {
            let amount = match suspect.cause {
                // A loop that repeats with these types is as fast as with any.
                Cause::TypeChange(_) if self.graph.blocks.len() == 2 => continue,
                _ if is_copy(suspect) => {
                    let copies = self.int(Array::copy_counter() as i64);
                    self.field(Field::Word, copies)
                }
                _ => self.int(1),
            };
            let counter = self.address_of(&suspect.count);
            let count = self.field(Field::Word, counter);
            let count = self.pure(Op::Add, &[count, amount]);
            self.set_field(Field::Word, counter, count);
        }
    }
}
