//! `Switch`: comparisons if few of its targets have run, and else a jump table. One exit stands for all the others.

use minivm_lang::opline::JumpTable;
use minivm_runtime::{Tag, interpreter};

use super::*;
use crate::build::Path;
use crate::build::checks::UNLIKELY;
use crate::ir::Edge;

/// Fewer targets than this are as quickly found by a comparison for each.
const FEWEST_TARGETS: usize = 4;
/// The most entries in a table, which has a byte for each; and so the most targets.
const ENTRIES: usize = 1024;

impl Builder<'_> {
    pub(in crate::build) fn switch(&mut self, step: &Step) -> Built {
        let (opline, function) = (self.opline(), self.user());
        let table = &function.code.jump_tables[opline.extended as usize];
        let subject = self.read_quietly(opline.op1, step.op1)?;
        let is_covered = match subject.tag {
            Tag::Int => interpreter::switch_target(table, &0i64.into()).is_some(),
            tag => tag == Tag::String && !table.strings.is_empty(),
        };
        if !is_covered {
            self.go_to(self.next_opline());
            return Ok(());
        }
        let (body, labels) = (self.body(), table.ints.values().chain(table.strings.values()).chain([&table.default]));
        let mut targets: Vec<u32> = labels.copied().filter(|&target| body.includes(target)).collect();
        targets.sort_unstable();
        targets.dedup();
        let mut ways: Vec<(u32, f32)> =
            targets.into_iter().map(|target| (target, body.chance(self.site.at, target))).collect();
        ways.sort_by(|a, b| b.1.total_cmp(&a.1));
        ways.truncate(u8::MAX.into());
        if ways.len() < FEWEST_TARGETS || self.jump_by_table(table, subject, step, &ways).is_none() {
            self.compare_in_turn(table, subject, step, &ways);
        }
        self.fail();
        Ok(())
    }

    /// Leaves the path on which the subject leads to none of `ways`, as the next does.
    fn compare_in_turn(&mut self, table: &JumpTable, subject: Item, step: &Step, ways: &[(u32, f32)]) {
        let only_label = |&(target, _): &(u32, f32)| {
            let mut labels = table.ints.iter().filter(|&(_, &own)| own == target).map(|(&label, _)| label);
            labels.next().filter(|_| subject.tag == Tag::Int && target != table.default && labels.next().is_none())
        };
        let (compared, constants): (Val, Vec<i64>) = match ways.iter().map(only_label).collect() {
            Some(labels) => (subject.payload, labels),
            None => {
                (self.look_up_target(table, subject, step), ways.iter().map(|&(target, _)| target.into()).collect())
            }
        };
        for (index, (&(target, chance), constant)) in ways.iter().zip(constants).enumerate() {
            let (constant, rest) =
                (self.out.int(constant), ways[index..].iter().map(|&(_, chance)| chance).sum::<f32>());
            let other = self.fork(Test(Condition::Equal, compared, constant), chance / rest);
            self.go_to(target);
            self.resume(other);
        }
    }

    fn look_up_target(&mut self, table: &JumpTable, subject: Item, step: &Step) -> Val {
        if let Some((targets, index)) = self.index_targets(table, subject, step) {
            let targets = self.needs.keep(targets.into_iter().map(i64::from).collect::<Vec<_>>());
            let operands = [self.out.int(targets.as_ptr() as i64), index];
            return self.out.emit(Op::Load(Field::Word), Class::Int, &operands, 0);
        }
        let arguments = [self.out.address_of(table), Val::of_tag(subject.tag), subject.payload];
        self.call_helper(Helper::SwitchTarget, &arguments)
    }

    /// For a subject of one byte, or integer labels that lie close together: a list of targets, and the subject's
    /// index in it.
    fn index_targets(&mut self, table: &JumpTable, subject: Item, step: &Step) -> Option<(Vec<u32>, Val)> {
        if subject.tag == Tag::String {
            if step.op1.number != 1 || step.op1.length_varies {
                return None;
            }
            let target = |byte: u8| table.strings.get(&[byte][..]).copied().unwrap_or(table.default);
            return Some(((0..=u8::MAX).map(target).collect(), self.expect_one_byte(subject.payload)));
        }
        // One entry past each end stands for the default.
        let (low, high) = (table.ints.keys().min()?.checked_sub(1)?, table.ints.keys().max()?.checked_add(1)?);
        if high.abs_diff(low) >= ENTRIES as u64 {
            return None;
        }
        let index = self.out.with_constant(Op::Max, subject.payload, low);
        let index = self.out.with_constant(Op::Min, index, high);
        let target = |number| table.ints.get(&number).copied().unwrap_or(table.default);
        Some(((low..=high).map(target).collect(), self.out.with_constant(Op::Sub, index, low)))
    }

    /// Does nothing if a table does not suit.
    fn jump_by_table(&mut self, table: &JumpTable, subject: Item, step: &Step, ways: &[(u32, f32)]) -> Option<()> {
        let ordinal = |target: u32| ways.iter().position(|&(own, _)| own == target).unwrap_or(ways.len()) as u8;
        let (entries, index): (Vec<u8>, _) = match self.index_targets(table, subject, step) {
            Some((targets, index)) => (targets.into_iter().map(ordinal).collect(), index),
            None => {
                let labels = || table.ints.values().chain(table.strings.values()).chain([&table.default]).copied();
                let (first, last) =
                    labels().min().zip(labels().max()).filter(|(first, last)| last - first < 16 * ENTRIES as u32)?;
                let target = self.look_up_target(table, subject, step);
                ((first..=last).map(ordinal).collect(), self.out.with_constant(Op::Sub, target, first.into()))
            }
        };
        let entries = self.out.int(self.needs.keep(entries).as_ptr() as i64);
        let edge = self.out.emit(Op::Load(Field::Byte), Class::Int, &[entries, index], 0);
        self.out.pure(Op::Switch, &[edge]);
        let chances = ways.iter().map(|&(_, chance)| chance).chain([0.0]);
        let blocks: Vec<_> = chances.map(|chance| self.out.add_block(chance < UNLIKELY * ways[0].1)).collect();
        self.out.graph[self.out.block].edges = blocks.iter().copied().map(Edge::to).collect();
        let state = self.state.take();
        for (index, block) in blocks.into_iter().enumerate() {
            self.resume(Path { block, state: state.clone() });
            ways.get(index).into_iter().for_each(|&(target, _)| self.go_to(target));
        }
        Some(())
    }
}
