//! The oplines of a call, from opening its window to returning from it.

use minivm_lang::opline::{COLLECTOR_OFFSET, FRAME_HEADER_SLOTS, Opcode, Operand, TypeMask};

use super::{Execution, Next, Outcome, index};
use crate::interpreter::calls::{self, describe_argument, named_position};
use crate::object::Target;
use crate::{
    Array, Callable, FrameHeader, Function, Key, Object, Slot, Str, Throw, Uncallable, Value, View, bytes, ops,
};

impl Execution<'_> {
    unsafe fn open(&self, function: &Function) -> Outcome {
        self.frame.window(self.slot(self.opline.result)).set_function(function);
        self.go_on()
    }

    pub(super) unsafe fn open_call(&self) -> Outcome {
        let found = self.op.callee().or_else(|| self.look_up(|name| self.vm.function(name)));
        let function = found.ok_or_else(|| undefined_function(self.vm, self.name(self.opline.op1)))?;
        self.op.remember(function);
        self.open(function)
    }

    pub(super) unsafe fn has_function(&self) -> Outcome {
        let answer = self.op.answer().unwrap_or_else(|| self.vm.function(self.name(self.opline.op1)).is_some());
        self.op.remember::<bool>(if answer { &true } else { &false });
        self.decide(answer)
    }

    pub(super) unsafe fn open_dynamic_call(&self) -> Outcome {
        let callee = self.read(self.opline.op1)?;
        let by_class_name = |class: &[u8], method: &Str| {
            let class = self.vm.require_class(class)?;
            let target = self.vm.find_static_method(class, method, self.frame, false)?;
            match target.context.as_object() {
                Some(_) => Err(Throw::error(bytes![
                    "Non-static method ",
                    target.function.qualified_name(),
                    "() cannot be called statically"
                ])),
                None => Ok(target),
            }
        };
        self.open_target(match callee.view() {
            View::Object(object) => object.invocation().ok_or_else(|| {
                Throw::error(bytes!["Object of type ", object.class().display_name(), " is not callable"])
            })?,
            View::String(name) => match self.vm.function(name).ok_or_else(|| memchr::memmem::rfind(name, b"::")) {
                Ok(function) => Target { function, context: Value::UNDEF },
                Err(Some(end)) => by_class_name(&name[..end], &Str::new(&name[end + 2..]))?,
                Err(None) => return Err(undefined_function(self.vm, name)),
            },
            View::Array(pair) if pair.len() != 2 => {
                return Err(Throw::error("Array callback must have exactly two elements"));
            }
            View::Array(pair) => {
                let (owner, method) = pair
                    .get(0)
                    .zip(pair.get(1))
                    .ok_or_else(|| Throw::error("Array callback has to contain indices 0 and 1"))?;
                match (owner.view(), method.as_str()) {
                    (View::String(class), Some(method)) => by_class_name(class, method)?,
                    (View::Object(object), Some(method)) => {
                        self.vm.find_method(object.clone(), method, self.scope())?
                    }
                    (View::String(_) | View::Object(_), None) => {
                        return Err(Throw::error("Second array member is not a valid method"));
                    }
                    _ => return Err(Throw::error("First array member is not a valid class name or object")),
                }
            }
            _ => return Err(Throw::error(bytes!["Value of type ", ops::type_name(&callee), " is not callable"])),
        })
    }

    pub(super) unsafe fn open_user_call(&self) -> Outcome {
        let name = if self.opline.extended == 0 { "call_user_func" } else { "call_user_func_array" };
        match self.vm.callable(&self.read(self.opline.op1)?) {
            Ok(callable) => {
                let may_warn = callable.is_invoke_method && callable.function().takes_any_reference(u32::MAX);
                self.vm.invoking_window.set(may_warn.then(|| self.frame.window(self.slot(self.opline.result))));
                self.open_target(callable.target)
            }
            Err(Uncallable::Threw(throw)) => Err(throw),
            Err(Uncallable::Reason(reason)) => {
                Err(Throw::type_error(bytes![name, "(): Argument #1 ($callback) must be a valid callback, ", reason]))
            }
        }
    }

    /// What the window at `slot` is for.
    unsafe fn callback(&self, slot: Slot) -> Callable<'_> {
        let window = self.frame.window(slot);
        let mut callable =
            self.vm.callable_of(Target { function: window.running(), context: (*window.peek(Slot::CONTEXT)).clone() });
        callable.is_invoke_method = self.vm.invoking_window.get() == Some(window);
        let has_more = self.opline.opcode == Opcode::SendUser
            && self.function.code.oplines[self.at as usize + 1].opcode != Opcode::DoFcall;
        if callable.is_invoke_method && !has_more {
            self.vm.invoking_window.set(None);
        }
        callable
    }

    pub(super) unsafe fn send_to_callback(&self) -> Outcome {
        let (value, position) = (self.read(self.opline.op1)?.into_dereferenced(), self.opline.extended);
        let window = self.slot(self.opline.result).minus(FRAME_HEADER_SLOTS + position);
        self.produce(self.callback(window).adapt(position as usize, value)?)
    }

    pub(super) unsafe fn send_array(&self) -> Outcome {
        let refusal = |other: Value| {
            Throw::type_error(bytes![
                "call_user_func_array(): Argument #2 ($args) must be of type array, ",
                ops::value_name(&other),
                " given"
            ])
        };
        let arguments = self.read(self.opline.op1)?.into_dereferenced().into_array().map_err(refusal)?;
        self.vm.reserve(arguments.len() * size_of::<Value>())?;
        let collected = self.callback(self.slot(self.opline.result).minus(COLLECTOR_OFFSET)).collect(&arguments)?;
        self.update_result(|collector| *collector = collected);
        self.go_on()
    }

    /// The function of the call whose collector is the result.
    unsafe fn collecting_callee(&self) -> &Function {
        self.frame.window(self.slot(self.opline.result).minus(COLLECTOR_OFFSET)).running()
    }

    pub(super) unsafe fn send(&self) -> Outcome {
        let opline = self.opline;
        if opline.op2 == Operand::Unused {
            let slot = self.slot(opline.result);
            let callee = self.frame.window(slot.minus(FRAME_HEADER_SLOTS + opline.extended)).running();
            self.frame.init(slot, self.argument(callee, Ok(opline.extended as usize))?);
        } else {
            let (callee, name) = (self.collecting_callee(), self.name(opline.op2));
            let position =
                self.update_result(|earlier| named_position(callee, name, opline.extended as usize, earlier));
            let argument = self.argument(callee, position)?;
            self.update_result(|collector| collector.insert_field(name, argument));
        }
        self.after_path()
    }

    /// Takes the operand as the parameter at `position` wants it. An error there is thrown once it has been taken.
    unsafe fn argument(&self, callee: &Function, position: Result<usize, Throw>) -> Result<Value, Throw> {
        if self.opline.opcode == Opcode::SendVar {
            let place = self.place();
            return if callee.takes_reference(position?) {
                place.into_reference().map(Value::from)
            } else {
                place.read()
            };
        }
        let (mut value, position) = (self.read(self.opline.op1)?, position?);
        if !callee.takes_reference(position) {
            return Ok(value.into_dereferenced());
        }
        if value.as_reference().is_none() && callee.needs_reference(position) {
            if self.opline.opcode == Opcode::SendPart {
                return Err(Throw::error("Cannot use temporary expression in write context"));
            } else if self.opline.opcode == Opcode::SendVal {
                return Err(Throw::error(bytes![
                    describe_argument(callee, position),
                    " could not be passed by reference"
                ]));
            }
            self.vm.notice("Only variables should be passed by reference")?;
            value.make_reference();
        }
        Ok(value)
    }

    /// The position of the parameter that an unpacked argument goes to.
    unsafe fn unpacked_position(&self, name: Option<&Str>, collector: &Array) -> Result<usize, Throw> {
        let in_window = self.opline.extended as usize;
        match name {
            Some(name) => named_position(self.collecting_callee(), name, in_window, collector),
            None if collector.last_position().is_some_and(|at| matches!(collector.key_at(at), Key::Str(_))) => {
                Err(Throw::error("Cannot use positional argument after named argument during unpacking"))
            }
            None => Ok(in_window + collector.len()),
        }
    }

    pub(super) unsafe fn send_unpacked(&self) -> Outcome {
        let callee = self.collecting_callee();
        let mut source = match self.read(self.opline.op1)?.into_dereferenced().into_array() {
            Ok(array) => array,
            Err(other) => return self.send_traversed(&other),
        };
        self.vm.reserve(source.len() * size_of::<Value>())?;
        let is_all = callee.takes_as_they_are(&source, self.opline.extended as usize);
        if is_all && self.update_result(|collector| collector.is_empty()) {
            self.update_result(|collector| *collector = source);
            return self.go_on();
        }
        let mut has_bound = false;
        self.update_result(|collector| {
            let mut from = 0;
            while let Some(at) = source.next_position(from) {
                let name = if let Key::Str(name) = source.key_at(at) { Some(name) } else { None };
                let by_reference = callee.takes_reference(self.unpacked_position(name.as_ref(), collector)?);
                let argument =
                    if by_reference { source.cell_at(at).make_reference().into() } else { source.value_at(at) };
                collect(collector, name, argument);
                has_bound |= by_reference;
                from = at + 1;
            }
            Ok::<_, Throw>(())
        })?;
        if let (true, Operand::Cv(_)) = (has_bound, self.opline.op1) {
            self.write(self.opline.op1, source.into());
        }
        self.go_on()
    }

    /// Each argument is checked as it comes, so a fault stops the iterator there.
    unsafe fn send_traversed(&self, source: &Value) -> Outcome {
        let callee = self.collecting_callee();
        self.spread(source, Throw::type_error, "argument unpacking", &mut |name, mut argument| {
            let position = self.update_result(|collector| self.unpacked_position(name.as_ref(), collector))?;
            if callee.takes_reference(position) {
                if callee.needs_reference(position) {
                    self.vm.warning(bytes![
                        format!("Cannot pass by-reference argument {} of ", position + 1),
                        callee.qualified_name(),
                        "() by unpacking a Traversable, passing by-value instead"
                    ])?;
                }
                argument.make_reference();
            }
            self.update_result(|collector| collect(collector, name, argument));
            Ok(())
        })?;
        self.go_on()
    }

    pub(super) unsafe fn call(&self) -> Outcome {
        let opline = self.opline;
        let (window, collected) =
            (self.frame.window(self.slot(opline.result)), self.take(opline.op2).into_array().ok());
        let (flags, strict) = (calls::header_flags(opline.extended), self.function.code.strict_types);
        if calls::begin(self.vm, window, index(opline.op1), collected, flags, strict)? {
            Ok(Next::Entered(window))
        } else {
            self.go_on()
        }
    }

    pub(super) unsafe fn receive(&self) -> Outcome {
        calls::receive_variable(self.vm, self.frame, index(self.opline.op1))?;
        let declared = &self.function.code.parameters[index(self.opline.op1) as usize].declared_type;
        if let Some((object, declared)) = self.copy(self.opline.op1).as_object().zip(declared.as_ref())
            && let Some(class) = self.vm.fitting_ancestor(object.class(), declared, self.scope(), None)
        {
            self.op.remember(class);
        }
        self.go_on()
    }

    pub(super) unsafe fn receive_rest(&self) -> Outcome {
        let rest = || self.frame.extra_arguments().unwrap_or_default();
        if self.function.code.parameters.last().is_some_and(|last| last.declared_type.is_some()) {
            for (number, (key, value)) in rest().iter().enumerate() {
                let position = self.function.fixed_parameters as usize + number;
                if let Some(coerced) = calls::receive(self.vm, self.frame, position, &value, true)? {
                    // Backtraces show the coerced values too.
                    self.frame.update(self.slot(self.opline.op1), |all| all.make_array().assign(&key, coerced));
                } else if let Some((object, declared)) = value
                    .as_object()
                    .zip(self.function.code.parameters[self.function.fixed_parameters as usize].declared_type.as_ref())
                    && let Some(class) = self.vm.fitting_ancestor(object.class(), declared, self.scope(), None)
                {
                    self.op.remember(class);
                }
            }
        }
        self.produce(rest())
    }

    pub(super) unsafe fn verify_return_type(&self) -> Outcome {
        let (vm, code) = (self.vm, &self.function.code);
        let declared = code.return_type.as_ref().expect("only a declared type is verified");
        let mismatch = |given: &str| {
            let must = "(): Return value must be of type ";
            Throw::type_error(bytes![
                self.frame.function().qualified_name(),
                must,
                crate::object::type_text(declared, self.scope(), self.frame.called_class()),
                ", ",
                given,
                " returned"
            ])
        };
        if self.opline.op1 == Operand::Unused {
            let never = || {
                Throw::type_error(bytes![
                    self.frame.function().qualified_name(),
                    "(): never-returning function must not implicitly return"
                ])
            };
            return Err(if declared.mask == TypeMask::NEVER { never() } else { mismatch("none") });
        }
        let mut result = self.read(self.opline.op1)?;
        let value = result.dereferenced();
        let fitting = |object: &Object| vm.fitting_ancestor(object.class(), declared, self.scope(), None);
        if let Some(class) = value.as_object().and_then(fitting) {
            self.op.remember(class);
        } else if !vm.fits(&value, declared, self.scope(), self.frame.called_class()) {
            let is_bound = code.returns_reference && calls::has_fixed_type(&result);
            let coerced = if is_bound { None } else { ops::coerce(vm, &value, declared.mask, code.strict_types)? };
            *result.target_mut() = coerced.ok_or_else(|| mismatch(ops::value_name(&value)))?;
        }
        self.produce(result)
    }

    pub(super) unsafe fn return_reference(&self) -> Outcome {
        let mut result = self.read(self.opline.op1)?;
        if result.as_reference().is_none() {
            self.vm.notice("Only variable references should be returned by reference")?;
            result.make_reference();
        }
        self.finish(if self.frame.has_flag(FrameHeader::KEEP_REFERENCE) { result } else { result.into_dereferenced() })
    }

    pub(super) unsafe fn finish(&self, result: Value) -> Outcome {
        calls::finish(self.frame, self.function.variables, result);
        Ok(Next::Returned)
    }
}

fn collect(collector: &mut Array, name: Option<Str>, argument: Value) {
    match name {
        Some(name) => collector.insert(&name, argument),
        None => collector.push(argument),
    }
}

fn undefined_function(vm: &crate::Vm, name: &[u8]) -> Throw {
    vm.not_found(bytes!["Call to undefined function ", name, "()"], crate::Missing::Function, name)
}
