//! Calls that oplines make by themselves, of accessors and of the methods of `Iterator`; and the phases
//! in which those oplines go on.

use minivm_lang::opline::{CONTEXT_OFFSET, FRAME_HEADER_SLOTS};
use minivm_runtime::interpreter::{ImplicitCall, is_kept_by_foreach};
use minivm_runtime::{Object, Tag};

use super::*;

/// Where the number of a magic call is, in the half word that starts with an object's flags.
const MAGIC_SHIFT: usize = 8 * (Object::MAGIC_OFFSET - Object::FLAGS_OFFSET);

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

    /// An opline that is a call of a hook, a magic method, or a method of `ArrayAccess` or `Countable`.
    pub(in crate::build) fn call_accessor(&mut self, step: &Step) -> Built {
        let (opline, key) = (self.opline(), self.keys().first().copied());
        let seen = |operand| match step.levels.first() {
            Some(level) if Some(operand) == key => level.key,
            _ if operand == opline.op2 => step.op2,
            _ => step.op1,
        };
        let source = ImplicitCall::object_of(opline).ok_or(Refusal::General)?;
        let (class, entered) = seen(source).class.zip(step.entered).ok_or(Refusal::General)?;
        let call = ImplicitCall::find(self.function(), self.site.at, class)
            .filter(|call| address(call.method) == entered.function.address())
            .ok_or(Refusal::General)?;
        let operands: Vec<Operand> = call.arguments.into_iter().flatten().collect();
        if operands
            .iter()
            .chain([&source])
            .any(|&operand| seen(operand).is_reference && matches!(operand, Operand::Tmp(_)))
        {
            return Err(Refusal::General);
        }
        let (object, _) = self.object_of_class(source, seen(source))?;
        if let Some((name, _)) = call.magic {
            self.needs.assume(Assumption::NoLazyObjects(class));
            let (marks, name) = (
                self.out.load(Field::HalfWord, object.payload, Object::FLAGS_OFFSET as i64),
                self.out.constant(&name.peek_value()),
            );
            self.guard_constant(Condition::Below, marks, 1 << MAGIC_SHIFT);
            let is_left = self.call_helper(Helper::LeavesToMagic, &[object.payload, name.payload]);
            self.require(Test::that(is_left));
        }
        self.prepare_to_enter(entered, self.above())?;
        let mut read = |&operand| {
            if operand == Operand::Unused { Ok(Item::NULL.into()) } else { self.read_any(operand, seen(operand)) }
        };
        let items = operands.iter().map(&mut read).collect::<Built<Vec<_>>>()?;
        call.magic.into_iter().for_each(|(_, number)| self.mark_magic_call(object.payload, number));
        let this = self.take(source, object);
        let arguments = operands.iter().zip(items).map(|(&operand, item)| self.take(operand, item)).collect();
        self.call_implicitly(step, this, arguments)
    }

    pub(super) fn mark_magic_call(&mut self, object: Val, number: u16) {
        let marks = self.out.load(Field::HalfWord, object, Object::FLAGS_OFFSET as i64);
        let flags = self.out.with_constant(Op::And, marks, (1 << MAGIC_SHIFT) - 1);
        let marks = self.out.with_constant(Op::Or, flags, i64::from(number) << MAGIC_SHIFT);
        self.out.store(Field::HalfWord, object, Object::FLAGS_OFFSET as i64, marks);
    }

    /// Ends such an opline with `result`, which is in the slot above the frame.
    fn use_what_was_got(&mut self, result: Item, step: &Step) -> Built {
        let (opline, window) = (self.opline(), self.above());
        let is_text = result.tag == Tag::String;
        let made = match opline.opcode {
            Opcode::FetchPropR | Opcode::FetchDimR => None,
            Opcode::Count if result.tag == Tag::Int => None,
            Opcode::Cast | Opcode::RopeInit if is_text => None,
            Opcode::IssetDim | Opcode::IssetProp if result.tag == Tag::Bool => {
                _ = self.vacate(window);
                self.conclude(Test::that(result.payload), &[]);
                return Ok(());
            }
            Opcode::Concat if is_text => Some(match (opline.op1, opline.op2) {
                (first @ Operand::Const(_), _) => {
                    let first = self.read_among(first, step.op1, TagSet::PLAIN)?;
                    self.join_strings(first, result.into())
                }
                (_, second) => {
                    let second = self.read_among(second, step.op2, TagSet::PLAIN)?;
                    self.join_strings(result.into(), second)
                }
            }),
            Opcode::RopeAdd if is_text => {
                self.append(Cell::Slot(self.slot(opline.result)), result.into(), step.returned)?;
                let piece = self.vacate(window);
                self.release(piece);
                return Ok(());
            }
            _ => return Err(Refusal::General),
        };
        let got = self.vacate(window);
        self.define_result(made.unwrap_or(got));
        made.into_iter().for_each(|_| self.release(got));
        Ok(())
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
            Phase::Got => return self.use_what_was_got(result, step),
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
