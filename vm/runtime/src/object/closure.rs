//! Closures. The object's slots hold its function, its context, what it captured, and then its static variables.

use minivm_lang::opline::{CodeKind, Opcode, Operand};

use super::{Scope, Target};
use crate::{Array, Frame, Function, Key, Object, Reference, Slot, Str, Tag, Value, Vm};

/// An object that is a `Closure`.
#[derive(Clone, Copy)]
pub struct Closure<'a>(&'a Object);

impl<'a> Closure<'a> {
    pub const FUNCTION_SLOT: u32 = 0;
    /// `$this`, or else the called class, or else null.
    pub const CONTEXT_SLOT: u32 = 1;
    pub const FIRST_CAPTURE_SLOT: u32 = 2;

    /// Only a closure has a callee in its first slot.
    #[inline(always)]
    pub fn of(object: &'a Object) -> Option<Self> {
        (object.slot_count() > 0 && object.tag_at(Self::FUNCTION_SLOT) == Tag::Callee).then_some(Self(object))
    }

    #[inline(always)]
    pub fn function(self) -> &'static Function {
        self.0.get_raw(Self::FUNCTION_SLOT).as_callee().expect("`of` checked it")
    }

    #[inline(always)]
    pub fn context(self) -> Value {
        self.0.get(Self::CONTEXT_SLOT)
    }

    /// Whether it has a body of its own, and was not made from a function or a method.
    #[inline(always)]
    pub fn has_body(self) -> bool {
        self.function().as_user().is_some_and(|function| function.code.kind == CodeKind::Closure)
    }

    /// What calling it calls.
    #[inline(always)]
    pub fn target(self) -> Target {
        Target {
            function: self.function(),
            context: if self.has_body() { self.0.clone().into() } else { self.context() },
        }
    }

    /// The slot of static variable `index`.
    pub(crate) fn static_slot(self, index: u32) -> u32 {
        Self::FIRST_CAPTURE_SLOT + self.function().code().map_or(0, |code| code.captures.len() as u32) + index
    }

    /// The value of static variable `index`, once it has one.
    pub fn static_variable(self, index: u32) -> Option<Value> {
        Some(self.0.get(self.static_slot(index))).filter(|value| !value.is_undef())
    }

    /// What it captured and its static variables, by name.
    pub fn variables(self) -> Array {
        let Some(body) = self.function().as_user().filter(|_| self.has_body()) else { return Array::new() };
        let code = &body.code;
        let names = code.captures.iter().map(|&index| &code.variables[index as usize]).chain(&code.static_names);
        // A static variable that has not been reached shows its first value, if that is a literal.
        let initial = |slot: u32| {
            let number = slot.checked_sub(self.static_slot(0))?;
            let binding = code.oplines.iter().find(|own| own.opcode == Opcode::BindStatic && own.extended == number)?;
            Some(if let Operand::Const(index) = binding.op2 { body.constant(index).clone() } else { Value::NULL })
        };
        let value = |slot| Some(self.0.copied_slot(slot)).filter(|own| !own.is_undef()).or_else(|| initial(slot));
        let named = names.zip(Self::FIRST_CAPTURE_SLOT..);
        named.filter_map(|(name, slot)| Some((Key::from(Str::new(name)), value(slot)?))).collect()
    }

    /// Takes over those static variables of `other`, a copy of this closure, that have their first values.
    pub fn share_statics_of(self, other: Closure) {
        for slot in (self.static_slot(0)..self.0.slot_count()).filter(|&slot| other.0.has_value_at(slot)) {
            drop(self.0.replace(slot, other.0.get_raw(slot)));
        }
    }

    /// A copy with another context and scope.
    pub fn rebound(self, vm: &Vm, context: Value, scope: Scope) -> Object {
        if let Some((name, _)) = self.target().forwarded().filter(|_| context.as_array().is_none()) {
            return vm.closure_of(vm.forward(self.target().method(), context, &name));
        }
        let function = match self.function().as_user().filter(|_| self.has_body()) {
            Some(body) => vm.closure_function(&body.code, body, scope),
            None => self.function(),
        };
        let (copy, statics) = (vm.new_closure(function, context), self.static_slot(0));
        for slot in Self::FIRST_CAPTURE_SLOT..copy.slot_count() {
            let value = self.0.get_raw(slot);
            let is_own = slot >= statics && !value.is_undef();
            drop(copy.replace(slot, if is_own { Reference::new(value.dereferenced()).into() } else { value }));
        }
        copy
    }
}

impl Vm {
    /// A closure that has captured nothing yet.
    #[inline]
    pub fn new_closure(&self, function: &'static Function, context: Value) -> Object {
        let body = function.as_user().map(|function| &function.code).filter(|code| code.kind == CodeKind::Closure);
        let slots =
            Closure::FIRST_CAPTURE_SLOT + body.map_or(0, |code| code.captures.len() as u32 + code.static_variables);
        let class = *self.closure_class.get_or_init(|| self.builtin_class("Closure"));
        let closure = Object::new(class, (0..slots).map(|_| Value::UNDEF));
        drop(closure.replace(Closure::FUNCTION_SLOT, function.into()));
        drop(closure.replace(Closure::CONTEXT_SLOT, if context.is_undef() { Value::NULL } else { context }));
        closure
    }

    /// The closure that calls `target`, which may be one already.
    pub fn closure_of(&self, Target { function, context }: Target) -> Object {
        let has_body = function.code().is_some_and(|code| code.kind == CodeKind::Closure);
        context.as_object().filter(|_| has_body).cloned().unwrap_or_else(|| self.new_closure(function, context))
    }
}

impl Frame {
    /// `EnterClosure`, with the closure's own CV at `holder`.
    ///
    /// # Safety
    /// The frame is that of a closure's body, at its first opline.
    #[inline(always)]
    pub(crate) unsafe fn enter_closure(self, holder: Slot, captures: &[u32]) {
        // SAFETY: a frame with a context has a value there, as each CV has, and nothing runs meanwhile.
        let context = unsafe { self.peek(Slot::CONTEXT) };
        let object = context.as_object().expect("a closure's body is called on the closure");
        let [_, this, captured @ ..] = object.slots() else { unreachable!("a closure has a function and a context") };
        // SAFETY: the captured CVs and the holder are still undefined, and the closure moves from the context to the holder.
        unsafe { self.init(Slot::CONTEXT, this.clone()) };
        for (&variable, value) in captures.iter().zip(captured) {
            // SAFETY: the captured CVs and the holder are still undefined, and the closure moves from the context to the holder.
            unsafe { self.init(Slot::variable(variable), value.clone()) };
        }
        // SAFETY: the captured CVs and the holder are still undefined, and the closure moves from the context to the holder.
        unsafe { self.init(holder, std::mem::ManuallyDrop::into_inner(context)) };
    }

    /// The closure whose body is running, if this is one's.
    pub fn running_closure(self) -> Option<Object> {
        let function = self.function().as_user().filter(|function| function.code.kind == CodeKind::Closure)?;
        // SAFETY: a frame with a context has a value there, as each CV has, and nothing runs meanwhile.
        unsafe { self.peek(function.slot(function.code.oplines[0].op1)?) }.as_object().cloned()
    }

    /// The closure or the object that the frame was called on, without a count of its own.
    ///
    /// # Safety
    /// The function has a context, and the copy is used only until PHP code runs.
    pub(crate) unsafe fn called_on(self) -> std::mem::ManuallyDrop<Value> {
        let body = self.function().as_user().filter(|function| function.code.kind == CodeKind::Closure);
        let holder = body.and_then(|function| function.slot(function.code.oplines[0].op1));
        // SAFETY: a frame with a context has a value there, as each CV has, and nothing runs meanwhile.
        unsafe { self.peek(holder.filter(|&holder| !self.peek(holder).is_undef()).unwrap_or(Slot::CONTEXT)) }
    }

    /// What a closure of `function` that is made in this frame is bound to.
    pub(crate) fn context_for_closure(self, function: &Function) -> Value {
        let this = self.this().filter(|_| !function.modifiers.is_static);
        this.map(Value::from).or_else(|| self.called_class().map(Value::from)).unwrap_or_default()
    }
}
