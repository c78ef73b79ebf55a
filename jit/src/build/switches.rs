//! `Switch`. The root trace guards the case that it saw. Once other cases have been taken too, a jump table goes
//! straight to an exit for each.

use minivm_lang::opline::JumpTable;
use minivm_runtime::{Tag, interpreter};

use super::{Builder, Built, Item};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, ExitKind, Field, Op, Val};
use crate::record::{Outcome, Step};

/// Fewer targets than this are as quickly found by a guard for each.
const FEWEST_TARGETS: usize = 4;
/// The most entries in a table, which has a byte for each; and so the most targets.
const ENTRIES: usize = 1024;

impl Builder<'_> {
    pub(super) fn switch(&mut self, step: &Step) -> Built {
        let (opline, function) = (self.opline(), self.site.function.user());
        let table = &function.code.jump_tables[opline.extended as usize];
        let subject = self.read_quietly(opline.op1, step.op1)?;
        let is_covered = match subject.tag {
            Tag::Int => interpreter::switch_target(table, &0i64.into()).is_some(),
            tag => tag == Tag::String && !table.strings.is_empty(),
        };
        let (true, Outcome::At(target)) = (is_covered, step.outcome) else { return Ok(()) };
        let has_one_label = || table.ints.values().filter(|&&label| label == target).count() == 1;
        if self.stalls > 0 && self.jump_by_table(table, subject, step, target).is_some() {
            return Ok(());
        }
        if subject.tag == Tag::Int && target != table.default && has_one_label() {
            self.guard_constant(Condition::Equal, subject.payload, step.op1.number);
        } else {
            let actual = self.look_up_target(table, subject, step);
            self.guard_constant(Condition::Equal, actual, target.into());
        }
        Ok(())
    }

    fn look_up_target(&mut self, table: &JumpTable, subject: Item, step: &Step) -> Val {
        if let Some((targets, index)) = self.index_targets(table, subject, step) {
            let targets = self.tracer.side_data.keep(targets.into_iter().map(i64::from).collect::<Vec<_>>());
            let operands = [self.int(targets.as_ptr() as i64), index];
            return self.emit(Op::Load(Field::Word), Class::Int, &operands, 0, None);
        }
        let arguments = [self.address_of(table), self.tags(&[subject.tag]), subject.payload];
        self.call_helper(Helper::SwitchTarget, &arguments)
    }

    /// For a subject of one byte, or integer labels that lie close together: a list of targets, and the subject's
    /// index in it.
    fn index_targets(&mut self, table: &JumpTable, subject: Item, step: &Step) -> Option<(Vec<u32>, Val)> {
        if subject.tag == Tag::String {
            (step.op1.number == 1).then_some(())?;
            let target = |byte: u8| table.strings.get(&[byte][..]).copied().unwrap_or(table.default);
            return Some(((0..=u8::MAX).map(target).collect(), self.expect_one_byte(subject.payload)));
        }
        // One entry past each end stands for the default.
        let (low, high) = (table.ints.keys().min()?.checked_sub(1)?, table.ints.keys().max()?.checked_add(1)?);
        (high.abs_diff(low) < ENTRIES as u64).then_some(())?;
        let index = self.with_constant(Op::Max, subject.payload, low);
        let index = self.with_constant(Op::Min, index, high);
        let target = |number| table.ints.get(&number).copied().unwrap_or(table.default);
        Some(((low..=high).map(target).collect(), self.with_constant(Op::Sub, index, low)))
    }

    /// Goes on here if the subject leads to opline `taken`. Does nothing if a table does not suit.
    fn jump_by_table(&mut self, table: &JumpTable, subject: Item, step: &Step, taken: u32) -> Option<()> {
        let labels = table.ints.values().chain(table.strings.values()).chain([&table.default]);
        let mut others: Vec<_> = labels.copied().filter(|&target| target != taken).collect();
        others.sort_unstable();
        others.dedup();
        (FEWEST_TARGETS - 1..=u8::MAX.into()).contains(&others.len()).then_some(())?;
        let ordinal = |target: u32| others.binary_search(&target).unwrap_or(others.len()) as u8;

        let (entries, index): (Vec<u8>, _) = match self.index_targets(table, subject, step) {
            Some((targets, index)) => (targets.into_iter().map(ordinal).collect(), index),
            None => {
                let (first, last) = (others[0].min(taken), others[others.len() - 1].max(taken));
                ((last - first) < 16 * ENTRIES as u32).then_some(())?;
                let target = self.look_up_target(table, subject, step);
                ((first..=last).map(ordinal).collect(), self.with_constant(Op::Sub, target, first.into()))
            }
        };
        let entries = self.int(self.tracer.side_data.keep(entries).as_ptr() as i64);
        let skipped = self.emit(Op::Load(Field::Byte), Class::Int, &[entries, index], 0, None);
        self.emit(Op::Skip, Class::None, &[skipped], 0, None);
        for target in others {
            let exit = self.snapshot_at(ExitKind::Guard, target);
            self.emit(Op::Case, Class::None, &[], 0, Some(exit));
        }
        self.has_branched = true;
        Some(())
    }
}
