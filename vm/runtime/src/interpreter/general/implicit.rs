//! Calls that an opline makes by itself: of [accessors](super::accessors), of the methods of `Iterator`, and of the frame
//! of a generator.
//!
//! Such a frame starts above the whole of its caller's. Its header names a [`Phase`], in which the opline goes on once
//! the frame has returned. So these calls do not recurse in Rust, and a trace can inline them like any other.

use std::iter;

use minivm_lang::opline::Operand;

use super::{Execution, Next, Outcome, is_kept_by_foreach};
use crate::interpreter::calls;
use crate::object::Generator;
use crate::{Class, Frame, FrameHeader, Function, Object, Slot, Value, ops};

/// How far an opline has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Phase {
    #[default]
    Start,
    /// An accessor has returned what the opline wants.
    Got,
    /// One that assigns or unsets has returned.
    Stored,
    /// An iterator's `next` has, and so on for `valid`, `current` and `key`.
    Moved,
    Tested,
    Read,
    /// Meanwhile the value has waited in the second temporary of the iteration.
    Keyed,
    /// A generator's frame has stopped.
    Resumed,
}

impl Phase {
    /// The header flags of a frame whose caller goes on in this phase.
    pub const fn flags(self) -> u32 {
        (self as u32) << FrameHeader::PHASES.trailing_zeros() | FrameHeader::CALLBACK
    }

    #[inline(always)]
    pub const fn of_flags(flags: u32) -> Self {
        use Phase::*;
        let number = (flags & FrameHeader::PHASES) >> FrameHeader::PHASES.trailing_zeros();
        [Start, Got, Stored, Moved, Tested, Read, Keyed, Resumed][number as usize]
    }
}

impl Function {
    /// Whether a call with `count` arguments needs no more than a frame.
    #[inline]
    pub fn needs_only_a_frame(&self, count: u32) -> bool {
        let fits =
            |user: &crate::UserFunction| (user.code.required_parameters..=user.fixed_parameters).contains(&count);
        self.as_user().is_some_and(fits) && !self.has_call_notices
    }

    /// The same, where the arguments are not references.
    pub fn takes_plainly(&self, count: u32) -> bool {
        self.needs_only_a_frame(count) && !self.takes_any_reference((1 << count) - 1)
    }

    /// Whether this is a hook of a property called `name`.
    pub fn is_hook_of(&self, name: &[u8]) -> bool {
        let rest = self.name().strip_prefix(b"$").and_then(|rest| rest.strip_prefix(name));
        rest.is_some_and(|rest| rest.starts_with(b"::"))
    }
}

impl Class {
    /// `next`, `valid`, `current` and `key`, if `foreach` can call them in phases.
    #[inline]
    pub fn iterator_methods(&self) -> Option<[&'static Function; 4]> {
        self.magic.iterator.filter(|methods| methods.iter().all(|method| method.takes_plainly(0)))
    }
}

impl Execution<'_> {
    /// The place just above the frame.
    unsafe fn above(&self) -> Frame {
        self.frame.window(Slot::RESULT.plus(self.function.frame_slots))
    }

    /// `flags` are those of the new frame.
    pub(super) unsafe fn call_implicitly(
        &self,
        function: &Function,
        this: Value,
        arguments: impl ExactSizeIterator<Item = Value>,
        flags: u32,
    ) -> Outcome {
        let (window, count) = (self.above(), arguments.len() as u32);
        self.vm.stack.reserve(window, Slot::variable(count).index() as usize)?;
        window.set_function(function);
        window.set_context(this);
        arguments.zip(0..).for_each(|(argument, index)| window.init(Slot::variable(index), argument));
        calls::begin(self.vm, window, count, None, flags, false).map(|_| Next::Entered(window))
    }

    /// Starts a step of `foreach` by value over `iterator`, if that can be done in phases.
    #[inline]
    pub(super) unsafe fn step_in_phases(&self, iterator: &Object, is_first: bool) -> Option<Outcome> {
        if let Some(generator) = Generator::of(iterator) {
            return (!is_first && generator.is_next_to_run()).then(|| {
                self.vm.stack.reserve(self.above(), generator.stack_slots())?;
                Ok(Next::Entered(generator.open_in_loop(self.frame, self.op)))
            });
        }
        let [next, valid, ..] = iterator.class().iterator_methods()?;
        let (method, then) = if is_first { (valid, Phase::Tested) } else { (next, Phase::Moved) };
        Some(self.call_implicitly(method, iterator.clone().into(), iter::empty(), then.flags()))
    }

    pub(super) unsafe fn go_on_in(&self, phase: Phase) -> Outcome {
        let result = if phase == Phase::Resumed { Value::NULL } else { self.above().take(Slot::RESULT) };
        self.vm.poll()?;
        match phase {
            Phase::Got => self.use_what_was_got(result),
            Phase::Stored => Ok(Next::At(self.at + 2)),
            _ => self.iterate_in(phase, result),
        }
    }

    unsafe fn iterate_in(&self, phase: Phase, result: Value) -> Outcome {
        let (subject, state) = (self.frame.peek(self.slot(self.opline.op1)), self.slot(self.opline.op1).plus(1));
        let iterator = subject.as_object().expect("the iteration is over an object");
        let call = |method: usize, then: Phase| {
            let methods = iterator.class().magic.iterator.expect("the first phase found them");
            self.call_implicitly(methods[method], (*subject).clone(), iter::empty(), then.flags())
        };
        let visit = |key: Value, value: Value| {
            if is_kept_by_foreach(value.tag(), || self.vm.has_destructors()) {
                self.frame.init(state, value.clone());
            }
            self.visit(key, value)
        };
        match phase {
            Phase::Moved => call(1, Phase::Tested),
            Phase::Tested if ops::is_truthy(&result) => call(2, Phase::Read),
            Phase::Tested => self.jump(),
            Phase::Read if self.opline.op2 == Operand::Unused => visit(Value::NULL, result),
            Phase::Read => {
                self.frame.init(state, result);
                call(3, Phase::Keyed)
            }
            Phase::Keyed => visit(result, self.frame.update(state, |value| std::mem::replace(value, 1i64.into()))),
            _ => {
                let generator = Generator::of(iterator).expect("it was resumed");
                generator.start_delegate(self.vm)?;
                match generator.read_current(self.vm, |key, value| (key.dereferenced(), value.dereferenced()))? {
                    Some((key, value)) => self.visit(key, value),
                    None => self.jump(),
                }
            }
        }
    }
}
