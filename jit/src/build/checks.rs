//! Checks, and where their failures go: to an exit, or along a path of their own.

use std::cell::Cell;
use std::rc::Rc;

use minivm_runtime::interpreter::Phase;
use smallvec::SmallVec;

use super::snapshot::{Snapshot, Unsettled};
use super::writer::{Test, address};
use super::{Builder, Built, Datum, Item, Path, Refusal};
use crate::ir::{BlockId, Class, Condition, Edge, Exit, ExitId, ExitKind, Helper, Op, Part, Val};
use crate::record::Suspect;
use crate::site::Site;
use crate::tags::TagSet;

/// A way that is taken less often than this, beside the other, is cold.
pub const UNLIKELY: f32 = 0.1;

/// How many snapshots back one with the same slots is looked for.
const SHARING_SNAPSHOTS: usize = 6;

#[derive(Clone, Copy)]
enum Failure {
    Exit(ExitId),
    Block(BlockId),
}

/// About the form that is being built.
#[derive(Default)]
pub struct Checks<'a> {
    /// If another form follows: the paths on which this one has failed, and their coldness.
    pub retries: Option<(Vec<Path>, u8)>,
    /// Whether a failure's exit says that a guess was wrong, and not that the opline has met something new.
    pub are_guesses: bool,
    /// Where the last failure went, and the version of the state then.
    last: Option<(Failure, u32)>,
    /// What a profiler counts wherever the form ends.
    pub suspects: &'a [Rc<Suspect>],
}

impl Checks<'_> {
    /// The next check cannot share its failure with the last.
    pub fn start_afresh(&mut self) {
        self.last = None;
    }
}

impl Builder<'_> {
    /// The present state, for an exit that resumes at opline `at` of the innermost frame.
    pub(super) fn exit_to(&mut self, kind: ExitKind, at: u32) -> ExitId {
        let (state, mut parts) = (&self.state, Vec::new());
        let unsettled = state.slots().iter().filter(|(_, own)| !own.is_settled());
        let slots = unsettled.filter_map(|&(slot, own)| {
            Unsettled::new(slot, state.pruned(slot, own, at), |value| parts.push(Part::Value(value)))
        });
        let slots: SmallVec<[Unsettled; 16]> = slots.collect();
        let same = self.legend.snapshots.iter().rev().take(SHARING_SNAPSHOTS).find(|earlier| *earlier.slots == *slots);
        let slots = same.map_or_else(|| slots[..].into(), |earlier| earlier.slots.clone());
        self.legend.snapshots.push(Snapshot {
            resume: Site { at, ..self.site },
            phase: if at == self.site.at { self.phase } else { Phase::Start },
            unfinished: state.unfinished,
            frames: state.frames.clone(),
            slots,
        });
        let snapshot = self.legend.snapshots.len() as u32 - 1;
        self.out.graph.add_exit(Exit { kind, snapshot, parts, sunk: Vec::new() })
    }

    pub(super) fn check_with(&mut self, op: Op, operands: &[Val], imm: i64, exit: ExitId) -> Val {
        let check = self.out.emit(op, op.signature().result.unwrap_or(Class::Int), operands, imm);
        self.out.graph[check].exit = Some(exit);
        check
    }

    pub(super) fn check_or_leave(&mut self, op: Op, operands: &[Val], kind: ExitKind, at: u32) {
        let exit = self.exit_to(kind, at);
        self.check_with(op, operands, 0, exit);
    }

    /// For tests: takes `exit` on one run, whatever the check after it would say.
    pub(super) fn add_fuse(&mut self, exit: ExitId) {
        if let Some(run) = self.world.failing_run {
            let counter = self.needs.keep(Cell::new(run));
            let counter = self.out.address_of(&*counter);
            self.check_with(Op::CountDown, &[counter], 0, exit);
        }
    }

    /// Ends the path in an exit.
    pub(super) fn leave(&mut self, kind: ExitKind, at: u32) {
        self.check_or_leave(Op::Leave, &[], kind, at);
        self.is_on_path = false;
    }

    fn failure(&mut self) -> Failure {
        if let Some((failure, _)) = self.checks.last.filter(|&(_, version)| version == self.state.version) {
            return failure;
        }
        let failure = match &mut self.checks.retries {
            Some((paths, coldness)) => {
                let block = self.out.graph.add_block(*coldness);
                paths.push(Path { block, state: self.state.clone() });
                Failure::Block(block)
            }
            None => Failure::Exit(
                self.exit_to(if self.checks.are_guesses { ExitKind::Guess } else { ExitKind::Guard }, self.site.at),
            ),
        };
        self.checks.last.insert((failure, self.state.version)).0
    }

    /// Emits a check, on whose failure the opline starts again.
    pub(super) fn checked(&mut self, op: Op, operands: &[Val]) -> Val {
        if let Failure::Exit(exit) = self.failure() {
            self.add_fuse(exit);
        }
        self.checked_without_fuse(op, operands)
    }

    /// A guard on what a helper gave, which has had its effects if the test holds. So it has to fail only when it must.
    pub(super) fn guard_outcome(&mut self, Test(condition, a, b): Test) {
        self.checked_without_fuse(Op::Guard(condition), &[a, b]);
    }

    fn checked_without_fuse(&mut self, op: Op, operands: &[Val]) -> Val {
        match self.failure() {
            Failure::Exit(exit) => self.check_with(op, operands, 0, exit),
            Failure::Block(failure) => {
                let (check, next) = (
                    self.out.emit(op, op.signature().result.unwrap_or(Class::Int), operands, 0),
                    self.out.add_block(false),
                );
                self.out.graph[self.out.block].edges = [Edge::to(next), Edge::to(failure)].into();
                self.out.block = next;
                check
            }
        }
    }

    /// Ends the path as a check that always fails would.
    pub(super) fn fail(&mut self) {
        match &mut self.checks.retries {
            Some((paths, _)) => paths.push(Path { block: self.out.block, state: self.state.take() }),
            None => self.leave(if self.checks.are_guesses { ExitKind::Guess } else { ExitKind::Guard }, self.site.at),
        }
        self.is_on_path = false;
    }

    pub(super) fn require(&mut self, test: Test) {
        if self.out.decide(test) != Some(true) {
            self.checked(Op::Guard(test.0), &[test.1, test.2]);
        }
    }

    pub(super) fn guard(&mut self, condition: Condition, a: Val, b: Val) {
        self.require(Test(condition, a, b));
    }

    pub(super) fn guard_constant(&mut self, condition: Condition, value: Val, constant: i64) {
        let constant = self.out.int(constant);
        self.guard(condition, value, constant);
    }

    /// Like [`Builder::guard_constant`] for being equal, where the value may well be another constant.
    pub(super) fn expect(&mut self, value: Val, constant: i64) -> Built {
        if self.out.graph.bits(value).is_some_and(|known| known != constant) {
            return Err(Refusal::Mismatch);
        }
        self.guard_constant(Condition::Equal, value, constant);
        Ok(())
    }

    /// The value, guarding that it is among `tags`.
    pub(super) fn guard_among(&mut self, value: Datum, tags: TagSet) -> Built<Datum> {
        if !value.tags.meets(tags) {
            return Err(Refusal::Mismatch);
        }
        let test = self.out.test_tag(value.tag, value.tags, tags);
        self.require(test);
        self.state.narrow_tag(value.tag, tags);
        Ok(value.among(tags))
    }

    pub(super) fn guard_tag(&mut self, value: Datum, tag: minivm_runtime::Tag) -> Built<Item> {
        self.guard_among(value, TagSet::of(tag)).map(|value| self.out.item(value, tag))
    }

    /// Guards that the tag of `slot`, as stored, is among `tags`.
    pub(super) fn guard_slot(&mut self, slot: u32, tags: TagSet) -> Built {
        let possible = self.state.get(slot).tags;
        if !possible.meets(tags) {
            return Err(Refusal::Mismatch);
        }
        if !possible.is_within(tags) {
            let tag = self.ledger().tag_of(slot);
            let test = self.out.test_tag(tag, possible, tags);
            self.require(test);
            self.state.narrow(slot, tags);
        }
        Ok(())
    }

    pub(super) fn call_helper(&mut self, helper: Helper, operands: &[Val]) -> Val {
        if helper.may_decline() {
            self.checked(Op::Call(helper), operands)
        } else {
            self.out.emit(Op::Call(helper), Class::Int, operands, 0)
        }
    }

    /// Calls a memoized helper.
    pub(super) fn recall(&mut self, helper: Helper, key: Val, others: &[i64]) -> Val {
        let operands: Vec<_> = [key].into_iter().chain(others.iter().map(|&constant| self.out.int(constant))).collect();
        let memo = self.world.memos.of(helper, others);
        let answer = self.out.emit(Op::Call(helper), Class::Int, &operands, address(&*memo));
        self.needs.kept.push(memo);
        answer
    }

    pub(super) fn poll_with(&mut self, kind: ExitKind) {
        let flag = self.out.int(minivm_runtime::interrupt::flag() as i64);
        let exit = self.exit_to(kind, self.site.at);
        if kind == ExitKind::Interrupt {
            self.add_fuse(exit);
        }
        self.check_with(Op::Poll, &[flag], 0, exit);
        self.state.has_polled = true;
    }

    pub(super) fn poll(&mut self) {
        self.poll_with(ExitKind::Interrupt);
    }

    /// Goes on where the test holds, which has this chance, and returns the path on which it does not.
    pub(super) fn fork(&mut self, test: Test, chance: f32) -> Path {
        self.fork_with(test, chance, 0)
    }

    pub(super) fn fork_with(&mut self, test: Test, chance: f32, imm: i64) -> Path {
        let (holds, fails) = (self.out.add_block(chance < UNLIKELY), self.out.add_block(1.0 - chance < UNLIKELY));
        // The first edge is laid out first.
        let (test, edges) = if chance >= 0.5 { (test, [holds, fails]) } else { (test.negated(), [fails, holds]) };
        self.out.emit(Op::Guard(test.0), Class::None, &[test.1, test.2], imm);
        self.out.graph[self.out.block].edges = edges.map(Edge::to).into();
        self.out.block = holds;
        Path { block: fails, state: self.state.clone() }
    }
}
