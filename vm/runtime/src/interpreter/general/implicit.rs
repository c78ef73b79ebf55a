//! Calls that an opline makes by itself: of property hooks, of the methods of `ArrayAccess` and `Iterator`, and of the
//! frame of a generator.
//!
//! Such a frame starts above the whole of its caller's. Its header names a [`Phase`], in which the opline goes on once
//! the frame has returned. So these calls do not recurse in Rust, and a trace can inline them like any other.

use minivm_lang::flow;
use minivm_lang::opline::{IN_CONSTANT_EXPRESSION, Opcode, Operand};

use super::{Execution, Next, Outcome, is_kept_by_foreach};
use crate::interpreter::calls;
use crate::object::{Generator, Lookup, look_up_property};
use crate::{Class, Frame, FrameHeader, Function, Object, Slot, Value, ops};

/// How far an opline has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Phase {
    #[default]
    Start,
    /// A `get` hook or `offsetGet` has returned.
    Got,
    /// A `set` hook or `offsetSet` has.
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
    fn takes_plainly(&self, count: u32) -> bool {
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

    unsafe fn call_implicitly<const N: usize>(
        &self,
        function: &Function,
        this: Value,
        arguments: [Value; N],
        then: Phase,
    ) -> Outcome {
        let window = self.above();
        self.vm.stack.reserve(window, Slot::variable(N as u32).index() as usize)?;
        window.set_function(function);
        window.set_context(this);
        arguments.into_iter().zip(0..).for_each(|(argument, index)| window.init(Slot::variable(index), argument));
        calls::begin(self.vm, window, N as u32, None, then.flags(), false).map(|_| Next::Entered(window))
    }

    /// The hook or method that does the work of a read or an assignment, with the kind of access and its key. What
    /// it is depends on the opline and the object's class alone.
    #[inline]
    pub(super) unsafe fn accessor(&self) -> Option<(&'static Function, Opcode, Operand)> {
        let class = self.frame.peek_through(self.function.slot(self.opline.op1)?).as_object()?.class();
        let is_candidate = class.magic.has_hooks || class.interfaces_known.array_access;
        is_candidate.then(|| self.find_accessor(class))?
    }

    unsafe fn find_accessor(&self, class: &'static Class) -> Option<(&'static Function, Opcode, Operand)> {
        let opline = self.opline;
        let (kind, key, value) = match (opline.opcode, flow::steps(&self.function.code, self.at)) {
            (Opcode::FetchPropR, _) if opline.extended & IN_CONSTANT_EXPRESSION == 0 => {
                (Opcode::StepProp, opline.op2, None)
            }
            (Opcode::FetchDimR, _) => (Opcode::StepDim, opline.op2, None),
            (Opcode::Assign, [step]) if opline.result == Operand::Unused && step.line == opline.line => {
                (step.opcode, step.op1, Some(opline.op2))
            }
            _ => return None,
        };
        let function = match (kind, key) {
            (Opcode::StepDim, _) if class.interfaces_known.array_access => {
                if value.is_some() {
                    class.magic.offset_set?
                } else {
                    class.magic.offset_get?
                }
            }
            (Opcode::StepProp, Operand::Const(index)) => {
                let name =
                    self.function.constant(index).as_str().filter(|name| !self.frame.function().is_hook_of(name))?;
                let Lookup::Declared(property) = look_up_property(class, name, self.scope()) else { return None };
                if value.is_some() {
                    property.set.filter(|_| property.is_writable_from(self.scope()))?
                } else {
                    property.get?
                }
            }
            _ => return None,
        };
        let is_defined = |operand| self.function.slot(operand).is_none_or(|slot| !self.frame.peek(slot).is_undef());
        let count = u32::from(kind == Opcode::StepDim) + u32::from(value.is_some());
        (is_defined(key) && value.is_none_or(is_defined) && function.takes_plainly(count))
            .then_some((function, kind, key))
    }

    pub(super) unsafe fn call_accessor(&self, (function, kind, key): (&Function, Opcode, Operand)) -> Outcome {
        let take =
            |operand| if operand == Operand::Unused { Value::NULL } else { self.take(operand).into_dereferenced() };
        let (this, value) = (take(self.opline.op1), || take(self.opline.op2));
        match (self.opline.opcode, kind) {
            (Opcode::Assign, Opcode::StepDim) => {
                self.call_implicitly(function, this, [take(key), value()], Phase::Stored)
            }
            (Opcode::Assign, _) => self.call_implicitly(function, this, [value()], Phase::Stored),
            (_, Opcode::StepDim) => self.call_implicitly(function, this, [take(key)], Phase::Got),
            _ => self.call_implicitly(function, this, [], Phase::Got),
        }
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
        Some(self.call_implicitly(method, iterator.clone().into(), [], then))
    }

    pub(super) unsafe fn go_on_in(&self, phase: Phase) -> Outcome {
        let result = if phase == Phase::Resumed { Value::NULL } else { self.above().take(Slot::RESULT) };
        self.vm.poll()?;
        match phase {
            Phase::Got => self.produce(result),
            Phase::Stored => Ok(Next::At(self.at + 2)),
            _ => self.iterate_in(phase, result),
        }
    }

    unsafe fn iterate_in(&self, phase: Phase, result: Value) -> Outcome {
        let (subject, state) = (self.frame.peek(self.slot(self.opline.op1)), self.slot(self.opline.op1).plus(1));
        let iterator = subject.as_object().expect("the iteration is over an object");
        let call = |method: usize, then| {
            let methods = iterator.class().magic.iterator.expect("the first phase found them");
            self.call_implicitly(methods[method], (*subject).clone(), [], then)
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
