//! Oplines whose work is one call of a method of their object: a property's hook, a magic method, or one of `ArrayAccess` or
//! `Countable`. Which method that is follows from the opline and the object's class alone.

use minivm_lang::flow;
use minivm_lang::opline::{CastKind, IN_CONSTANT_EXPRESSION, Opcode, Operand, Opline};

use super::{Execution, Outcome, Phase, place};
use crate::object::{GET, ISSET, Lookup, MagicCalls, SET, look_up_property};
use crate::{Class, FrameHeader, Function, Str, Throw, Value, ops};

#[derive(Clone, Copy)]
pub struct ImplicitCall<'a> {
    pub method: &'static Function,
    pub object: Operand,
    /// An unused one is null.
    pub arguments: [Option<Operand>; 2],
    /// For a magic method: the property's name, and the number that marks the object during the call. It is made only if
    /// the object has no mark, and [leaves that name to it](crate::Object::leaves_to_magic).
    pub magic: Option<(&'a Str, u16)>,
    pub then: Phase,
}

impl<'a> ImplicitCall<'a> {
    /// The operand of the opline that may be such an object.
    #[inline]
    pub fn object_of(opline: &Opline) -> Option<Operand> {
        match (opline.opcode, opline.op1) {
            (Opcode::DoFcall | Opcode::FeFetch, _) => None,
            (Opcode::Concat, Operand::Const(_)) => Some(opline.op2),
            _ => Some(opline.op1),
        }
    }

    /// That of opline `at` of `caller`, for an object of `class`.
    pub fn find(caller: &'a Function, at: u32, class: &'static Class) -> Option<Self> {
        let (function, magic) = (caller.as_user()?, &class.magic);
        let opline = &function.code.oplines[at as usize];
        let object = Self::object_of(opline)?;
        let call = |method, arguments, then| Self { method, object, arguments, magic: None, then };
        let is_text = |operand| matches!(operand, Operand::Const(index) if function.constant(index).as_str().is_some());
        let found = match opline.opcode {
            Opcode::Count if class.interfaces_known.countable => call(magic.count?, [None; 2], Phase::Got),
            Opcode::Cast if opline.extended != CastKind::String as u32 => return None,
            Opcode::Concat if !is_text(opline.op1) && !is_text(opline.op2) => return None,
            Opcode::Cast | Opcode::Concat | Opcode::RopeInit | Opcode::RopeAdd | Opcode::Echo => {
                call(magic.to_string?, [None; 2], Phase::Got)
            }
            _ => Self::of_path(caller, at, class)?,
        };
        let is_plain = found.method.takes_plainly(found.arguments.iter().flatten().count() as u32);
        (is_plain && !found.method.code()?.is_generator).then_some(found)
    }

    fn of_path(caller: &'a Function, at: u32, class: &'static Class) -> Option<Self> {
        let (function, magic) = (caller.as_user()?, &class.magic);
        let (opline, (object, mut path)) = (&function.code.oplines[at as usize], flow::path(&function.code, at));
        let (Some((kind, key)), None) = (path.next(), path.next()) else { return None };
        let is_statement =
            opline.result == Operand::Unused && function.code.oplines[at as usize + 1].line == opline.line;
        let (value, then) = match opline.opcode {
            Opcode::Assign if is_statement => (Some(opline.op2), Phase::Stored),
            Opcode::Unset if is_statement => (None, Phase::Stored),
            Opcode::FetchPropR if opline.extended & IN_CONSTANT_EXPRESSION == 0 => (None, Phase::Got),
            Opcode::FetchDimR | Opcode::IssetDim | Opcode::IssetProp => (None, Phase::Got),
            _ => return None,
        };
        let call = |method, arguments| Self { method, object, arguments, magic: None, then };
        if class.handlers().overloads.is_some() {
            return None;
        } else if kind == Opcode::StepDim {
            let method = match opline.opcode {
                Opcode::Assign => magic.offset_set,
                Opcode::Unset => magic.offset_unset,
                // The library's containers have their own way of asking.
                Opcode::IssetDim => magic.offset_exists.filter(|_| class.handlers().probe_element.is_none()),
                _ => magic.offset_get,
            };
            return Some(call(method.filter(|_| class.interfaces_known.array_access)?, [Some(key), value]));
        }
        let (Opcode::StepProp, Operand::Const(index)) = (kind, key) else { return None };
        let name = function.constant(index).as_str().filter(|name| !caller.is_hook_of(name))?;
        if let Lookup::Declared(property) = look_up_property(class, name, caller.scope) {
            return match opline.opcode {
                Opcode::Assign => {
                    Some(call(property.set.filter(|_| property.is_writable_from(caller.scope))?, [value, None]))
                }
                Opcode::FetchPropR => Some(call(property.get?, [None; 2])),
                _ => None,
            };
        }
        class.plain_lookup(name, caller.scope)?;
        let (method, kind) = match opline.opcode {
            Opcode::Assign => (magic.set?, SET),
            Opcode::FetchPropR => (magic.get?, GET),
            Opcode::IssetProp => (magic.isset?, ISSET),
            _ => return None,
        };
        Some(Self { magic: Some((name, MagicCalls::number(name, kind)?)), ..call(method, [Some(key), value]) })
    }

    /// Those of the method's frame.
    pub fn flags(&self) -> u32 {
        self.then.flags() | if self.magic.is_some() { FrameHeader::MAGIC } else { 0 }
    }
}

impl<'a> Execution<'a> {
    #[inline]
    pub(super) unsafe fn implicit_call(&self) -> Option<ImplicitCall<'a>> {
        let subject = self.frame.peek_through(self.function.slot(ImplicitCall::object_of(self.opline)?)?);
        let object = subject.as_object().filter(|object| object.class().has_accessors)?;
        let call = ImplicitCall::find(self.frame.running(), self.at, object.class())?;
        let is_defined =
            |&operand: &Operand| self.function.slot(operand).is_none_or(|slot| !self.frame.peek(slot).is_undef());
        let is_free = |(name, _): (&Str, u16)| object.magic_call() == 0 && object.leaves_to_magic(name);
        (call.arguments.iter().flatten().all(is_defined) && call.magic.is_none_or(is_free)).then_some(call)
    }

    pub(super) unsafe fn call_for_opline(&self, call: ImplicitCall) -> Outcome {
        let take =
            |operand| if operand == Operand::Unused { Value::NULL } else { self.take(operand).into_dereferenced() };
        let (this, arguments) = (take(call.object), call.arguments.map(|argument| argument.map_or(Value::UNDEF, take)));
        let count = call.arguments.iter().flatten().count();
        let marked = call.magic.and_then(|(_, number)| Some((this.as_object()?.clone(), number)));
        let outcome = self.call_implicitly(call.method, this, arguments.into_iter().take(count), call.flags())?;
        marked.inspect(|(object, number)| object.set_magic_call(*number));
        Ok(outcome)
    }

    /// Ends the opline with what its method has returned.
    pub(super) unsafe fn use_what_was_got(&self, result: Value) -> Outcome {
        let (vm, opline) = (self.vm, self.opline);
        let text = match opline.opcode {
            Opcode::FetchPropR | Opcode::FetchDimR => return self.produce(result),
            Opcode::IssetDim | Opcode::IssetProp => return self.decide(ops::is_truthy(&result)),
            Opcode::Count => return self.produce(ops::to_int(vm, &result)?),
            _ => result.into_str().map_err(|_| Throw::error("__toString() must return a string"))?,
        };
        match (opline.opcode, opline.op1) {
            (Opcode::Echo, _) => vm.echo(&text).and(self.go_on()),
            (Opcode::RopeAdd, _) => {
                self.frame.update(self.slot(opline.result), |rope| place::append(vm, rope, &text)).and(self.go_on())
            }
            (Opcode::Concat, first @ Operand::Const(_)) => {
                self.produce(super::compute(vm, opline, &self.copy(first), &text.into())?)
            }
            (Opcode::Concat, _) => self.produce(super::compute(vm, opline, &text.into(), &self.copy(opline.op2))?),
            _ => self.produce(text),
        }
    }
}
