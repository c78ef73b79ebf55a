//! Calls that oplines make by themselves, of hooks and of the methods of `ArrayAccess` and `Iterator`; and the phases
//! in which those oplines go on.

use minivm_lang::opline::{CONTEXT_OFFSET, FRAME_HEADER_SLOTS};
use minivm_runtime::Tag;
use minivm_runtime::interpreter::is_kept_by_foreach;

use super::*;

impl Builder<'_> {
    /// Guards the object that `step` calls a method of, which decides the method, and that there is room for its frame.
    fn prepare_implicit_call(&mut self, step: &Step) -> Built<Item> {
        let (object, _) = self.object_of_class(self.opline().op1, step.op1)?;
        self.prepare_to_enter(step.entered.ok_or(Refusal::General)?, self.above())?;
        Ok(object)
    }

    fn call_implicitly(&mut self, step: &Step, this: Held, arguments: Vec<Held>) -> Built {
        let base = self.above();
        self.state.forget_from(base);
        self.state.define(base + CONTEXT_OFFSET, this);
        arguments
            .into_iter()
            .zip(base + FRAME_HEADER_SLOTS..)
            .for_each(|(argument, slot)| self.state.define(slot, argument));
        self.enter_frame(step.entered.expect("it has been prepared"), base);
        Ok(())
    }

    /// A read or an assignment that is a call of a hook, `offsetGet` or `offsetSet`.
    pub(in crate::build) fn call_accessor(&mut self, step: &Step) -> Built {
        let opline = self.opline();
        let operands = match (opline.opcode, self.keys().first().zip(step.levels.first())) {
            (Opcode::FetchPropR, _) => vec![],
            (Opcode::Assign, Some((&key, level))) if !level.is_member => vec![(key, level.key), (opline.op2, step.op2)],
            _ => vec![(opline.op2, step.op2)],
        };
        let mut all = operands.iter().copied().chain([(opline.op1, step.op1)]);
        if all.any(|(operand, seen)| seen.is_reference && matches!(operand, Operand::Tmp(_))) {
            return Err(Refusal::General);
        }
        let object = self.prepare_implicit_call(step)?;
        let mut read = |&(operand, seen)| {
            if operand == Operand::Unused { Ok(Item::NULL.into()) } else { self.read_any(operand, seen) }
        };
        let items = operands.iter().map(&mut read).collect::<Built<Vec<_>>>()?;
        let this = self.take(opline.op1, object);
        let arguments = operands.iter().zip(items).map(|(&(operand, _), item)| self.take(operand, item)).collect();
        self.call_implicitly(step, this, arguments)
    }

    /// Guards whether the `foreach` over an object has taken a step.
    pub(in crate::build) fn guard_progress(&mut self, step: &Step) -> Built {
        let steps = self.load(self.slot(self.opline().op1) + 1, Tag::Int)?.payload;
        self.guard(if step.progress.number == 0 { Condition::Equal } else { Condition::NotEqual }, steps, Val::ZERO);
        Ok(())
    }

    /// Notes that it has, and returns what the second temporary of the iteration held.
    pub(in crate::build) fn note_progress(&mut self) -> Held {
        let taken = Item::int(self.out.int(1));
        self.replace_progress(taken.owned())
    }

    fn replace_progress(&mut self, value: Held) -> Held {
        let slot = self.slot(self.opline().op1) + 1;
        self.ledger().replace(slot, value)
    }

    /// The start of `FeFetch` over an `Iterator`.
    pub(in crate::build) fn step_iterator(&mut self, step: &Step) -> Built {
        if step.entered.is_none() {
            return Err(Refusal::General);
        }
        let iterator = self.prepare_implicit_call(step)?;
        if step.progress.tag == Tag::Int {
            self.guard_progress(step)?;
            _ = self.note_progress();
        } else {
            // If this leaves a destructor waiting, the interpreter runs it and starts the step again.
            self.load(self.slot(self.opline().op1) + 1, step.progress.tag)?;
            let kept = self.note_progress();
            self.release(kept);
            if self.state.unfinished.take().is_some() {
                self.poll();
            }
        }
        self.call_implicitly(step, iterator.borrowed(), Vec::new())
    }

    /// Has the iteration keep the value that its iterator gave, if it has to.
    fn keep_current(&mut self, value: Item) {
        if is_kept_by_foreach(value.tag, || self.needs.has_destructors()) {
            _ = self.replace_progress(value.borrowed());
        }
    }

    pub(in crate::build) fn go_on_in_phase(&mut self, step: &Step) -> Built {
        if step.phase == Phase::Resumed {
            self.state.forget_from(self.above());
            return self.visit_yielded(step);
        }
        let (window, opline) = (self.above(), self.opline());
        let result = self.load(window, step.returned.tag)?;
        let is_dropped = matches!(step.phase, Phase::Stored | Phase::Moved | Phase::Tested);
        if is_dropped && result.tag.is_counted() {
            return Err(Refusal::General);
        }
        if step.phase == Phase::Tested {
            let holds = self.truth(result).ok_or(Refusal::General)?;
            self.guard(if step.entered.is_some() { Condition::NotEqual } else { Condition::Equal }, holds, Val::ZERO);
        }
        match step.phase {
            _ if step.entered.is_some() => {
                let iterator = self.prepare_implicit_call(step)?;
                let result = self.vacate(window);
                if step.phase == Phase::Read {
                    _ = self.replace_progress(result);
                }
                return self.call_implicitly(step, iterator.borrowed(), Vec::new());
            }
            Phase::Got => {
                let result = self.vacate(window);
                self.define_result(result);
            }
            Phase::Read => {
                let targets = self.destinations(step)?;
                self.keep_current(result);
                let value = self.vacate(window);
                self.visit(targets, value, None);
            }
            Phase::Keyed => {
                let current = self.load(self.slot(opline.op1) + 1, step.progress.tag)?;
                let targets = self.destinations(step)?;
                let (value, key) = (self.vacate(self.slot(opline.op1) + 1), self.vacate(window));
                let taken = Item::int(self.out.int(1));
                self.state.define(self.slot(opline.op1) + 1, taken.owned());
                self.keep_current(current);
                self.visit(targets, value, Some(key));
            }
            _ => _ = self.vacate(window),
        }
        Ok(())
    }
}
