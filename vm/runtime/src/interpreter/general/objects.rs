//! The oplines of classes, objects and closures.

use minivm_lang::opline::{ClassKind, ClassSource, FETCH_QUIET, HAS_CONTEXT, IN_CONSTANT_EXPRESSION, Opcode, Operand};

use super::{Execution, Outcome};
use crate::object::{Closure, Lookup, Scope, Target, look_up_property};
use crate::{Class, Object, Property, Slot, Str, Throw, Value, View, bytes, ops};

impl Execution<'_> {
    pub(super) fn scope(&self) -> Scope {
        self.frame.function().scope
    }

    unsafe fn take_class(&self, operand: Operand) -> &'static Class {
        self.take(operand).as_class().expect("FetchClass made it")
    }

    /// The declared property that a constant name means, if it has no hooks, for the site to remember.
    pub(super) fn plain_property(&self, object: &Object, operand: Operand, name: &Str) -> Option<&'static Property> {
        match matches!(operand, Operand::Const(_)).then(|| look_up_property(object.class(), name, self.scope()))? {
            _ if object.class().intercepts_property(name) => None,
            Lookup::Declared(property) if property.slot().is_some() && !property.has_hooks() => Some(property),
            _ => None,
        }
    }

    pub(super) fn read_property_of(&self, container: &Value, name: &Value) -> Result<Value, Throw> {
        let name = ops::to_string(self.vm, name)?;
        match container.as_object() {
            Some(object) if let Some((_, slot)) = object.plain_slot(&name, self.scope()) => Ok(object.get(slot)),
            Some(object) => self.vm.read_property(object, &name, self.scope()),
            None => self
                .vm
                .warning(bytes!["Attempt to read property \"", name, "\" on ", ops::value_name(container)])
                .map(|()| Value::NULL),
        }
    }

    /// Reading a property, and `??`, `isset` and `empty` of one.
    pub(super) unsafe fn fetch_property(&self) -> Outcome {
        let (vm, opline, scope) = (self.vm, self.opline, self.scope());
        let (mut container, name) = (self.take(opline.op1).into_dereferenced(), self.take(opline.op2));
        if opline.opcode == Opcode::FetchPropR {
            container = self.defined(opline.op1, container)?;
        }
        let name = self.defined(opline.op2, name)?;
        if opline.opcode == Opcode::FetchPropR
            && let Some((object, name)) = container.as_object().zip(name.as_str())
            && let Some(native) = object.class().virtual_property(name)
        {
            return self.produce((native.read)(vm, object)?);
        }
        if opline.opcode == Opcode::FetchPropR
            && opline.extended & IN_CONSTANT_EXPRESSION != 0
            && container.as_object().is_some_and(|object| object.class().kind() != ClassKind::Enum)
        {
            ops::to_string(vm, &name)?;
            return Err(Throw::error("Fetching properties on non-enums in constant expressions is not allowed"));
        }
        if let Some((object, name)) = container.as_object().zip(name.as_str())
            && let Some(property) = self.plain_property(object, opline.op2, name)
        {
            if opline.opcode.is_test() { self.op.remember(property) } else { self.op.remember_slot(object, property) }
        }
        match (opline.opcode, container.as_object()) {
            (Opcode::FetchPropR, _) => self.produce(self.read_property_of(&container, &name)?),
            (Opcode::FetchPropIs, None) => self.produce(Value::NULL),
            (opcode, None) => self.decide(opcode == Opcode::EmptyProp),
            (Opcode::FetchPropIs, Some(object)) => {
                self.produce(vm.read_property_quietly(object, &ops::to_string(vm, &name)?, scope)?)
            }
            (Opcode::IssetProp, Some(object)) => {
                self.decide(vm.is_property_set(object, &ops::to_string(vm, &name)?, scope)?)
            }
            (_, Some(object)) => self.decide(vm.is_property_empty(object, &ops::to_string(vm, &name)?, scope)?),
        }
    }

    pub(super) unsafe fn fetch_this(&self) -> Outcome {
        match self.frame.this() {
            Some(this) => self.produce(this),
            None if self.opline.extended & FETCH_QUIET != 0 => self.produce(Value::NULL),
            None => Err(Throw::error("Using $this when not in object context")),
        }
    }

    fn class_by_keyword(&self, source: ClassSource) -> Result<&'static Class, Throw> {
        let keyword = source.keyword();
        let name_fetch = || {
            let next = self.function.code.oplines.get(self.function.index_of(self.vm.position().1) as usize + 1);
            next.filter(|next| next.opcode == Opcode::FetchClassName)
        };
        let refuse = |reason: &str| {
            Throw::error(format!(
                "Cannot {} \"{keyword}\" {reason}",
                if name_fetch().is_some() { "use" } else { "access" }
            ))
        };
        let no_scope = || match name_fetch().is_some_and(|fetch| fetch.extended & IN_CONSTANT_EXPRESSION == 0) {
            true => refuse("in the global scope"),
            false => refuse("when no class scope is active"),
        };
        match source {
            ClassSource::Static => self.frame.called_class().ok_or_else(no_scope),
            ClassSource::Parent => {
                let no_parent = || refuse("when current class scope has no parent");
                self.scope().ok_or_else(no_scope)?.parent.ok_or_else(no_parent)
            }
            _ => self.scope().ok_or_else(no_scope),
        }
    }

    pub(super) unsafe fn fetch_class(&self) -> Outcome {
        if let Some(class) = self.op.class() {
            return self.produce(class);
        }
        let (source, subject) = (ClassSource::from_extended(self.opline.extended), self.read(self.opline.op1)?);
        let class = match (source, subject.view()) {
            (ClassSource::Named, View::Object(object)) => object.class(),
            (ClassSource::Named, View::String(name)) if self.opline.op2 != Operand::Unused => {
                return self.produce(self.vm.class(name).map_or(Value::NULL, Value::from));
            }
            (ClassSource::Named, View::String(name)) => self.vm.require_class(name)?,
            (ClassSource::Named, _) => return Err(Throw::error("Class name must be a valid object or a string")),
            _ => self.class_by_keyword(source)?,
        };
        if source != ClassSource::Static && matches!(self.opline.op1, Operand::Const(_) | Operand::Unused) {
            self.op.remember(class);
        }
        self.produce(class)
    }

    pub(super) unsafe fn fetch_class_name(&self) -> Outcome {
        let subject = self.read(self.opline.op1)?;
        let class = subject.as_class().or_else(|| Some(subject.as_object()?.class()));
        let refusal = || Throw::type_error(bytes!["Cannot use \"::class\" on ", ops::value_name(&subject)]);
        self.produce(class.ok_or_else(refusal)?.name.clone())
    }

    pub(super) unsafe fn fetch_class_constant(&self) -> Outcome {
        let (class, name) = (self.take_class(self.opline.op1), self.read(self.opline.op2)?);
        let refusal = || {
            Throw::type_error(bytes![
                "Cannot use value of type ",
                ops::plain_type_name(&name),
                " as class constant name"
            ])
        };
        let name = name.as_str().ok_or_else(refusal)?;
        if name.eq_ignore_ascii_case(b"class") {
            return self.produce(class.name.clone());
        }
        let constant = self.vm.class_constant(class, name, self.scope())?;
        let value = constant.value.get().expect("it has been evaluated");
        if constant.declaration.attributes.is_empty() && matches!(self.opline.op2, Operand::Const(_)) {
            self.op.site().remember(class, value);
        }
        self.produce(value.clone())
    }

    pub(super) unsafe fn fetch_static_property(&self) -> Outcome {
        let (class, name) = (self.take_class(self.opline.op1), self.read(self.opline.op2)?);
        let (name, is_quiet) = (ops::to_string(self.vm, &name)?, self.opline.extended & FETCH_QUIET != 0);
        if is_quiet
            && !matches!(look_up_property(class, &name, self.scope()), Lookup::Declared(found) if found.declaration.modifiers.is_static)
        {
            return self.produce(Value::NULL);
        }
        let raised = self.vm.diagnostics_raised();
        let (property, variable) = self.vm.static_property(class, &name, self.scope())?;
        if matches!(self.opline.op2, Operand::Const(_)) && raised == self.vm.diagnostics_raised() {
            self.op.site().remember(class, variable);
        }
        match variable.get() {
            None if !is_quiet => Err(super::place::uninitialized_static(property)),
            value => self.produce(value.unwrap_or_default()),
        }
    }

    pub(super) unsafe fn instance_of(&self) -> Outcome {
        let (subject, wanted) = (self.take(self.opline.op1), self.take(self.opline.op2));
        let subject = self.defined(self.opline.op1, subject)?;
        let class = wanted.as_class().or_else(|| self.vm.class(wanted.as_str()?));
        if let (Some(class), Operand::Const(_)) = (class, self.opline.op2) {
            self.op.remember(class);
        }
        self.decide(subject.as_object().zip(class).is_some_and(|(object, class)| object.class().is_a(class)))
    }

    pub(super) unsafe fn instantiate(&self) -> Outcome {
        self.produce(self.vm.instantiate(self.take_class(self.opline.op1))?)
    }

    pub(super) unsafe fn clone_object(&self) -> Outcome {
        let object = self.read(self.opline.op1)?.into_object().map_err(|other| {
            Throw::type_error(bytes![
                "clone(): Argument #1 ($object) must be of type object, ",
                ops::value_name(&other),
                " given"
            ])
        })?;
        self.produce(self.vm.clone_object(&object, None, self.scope())?)
    }

    pub(super) unsafe fn declare_class(&self) -> Outcome {
        self.produce(
            self.vm.declare_class(&self.function.code.classes[self.opline.extended as usize], &self.function.file)?,
        )
    }

    pub(super) unsafe fn declare_closure(&self) -> Outcome {
        let code = &self.function.code.functions[self.opline.extended as usize];
        let function = self.op.callee().unwrap_or_else(|| self.vm.closure_function(code, self.function, self.scope()));
        self.op.remember(function);
        self.produce(self.vm.new_closure(function, self.frame.context_for_closure(function)))
    }

    pub(super) unsafe fn capture(&self) -> Outcome {
        let opline = self.opline;
        let value = if opline.op2 == Operand::Unused { self.read(opline.op1)? } else { self.take(opline.op1) };
        let closure = self.frame.peek(self.slot(opline.result));
        drop(
            closure
                .as_object()
                .expect("DeclareClosure made it")
                .replace(Closure::FIRST_CAPTURE_SLOT + opline.extended, value),
        );
        self.go_on()
    }

    pub(super) unsafe fn enter_closure(&self) -> Outcome {
        self.frame.enter_closure(self.slot(self.opline.op1), &self.function.code.captures);
        self.go_on()
    }

    pub(super) unsafe fn make_closure(&self) -> Outcome {
        let window = self.frame.window(self.slot(self.opline.result));
        let context = if self.opline.extended & HAS_CONTEXT != 0 { window.take(Slot::CONTEXT) } else { Value::UNDEF };
        let target = Target { function: window.running(), context };
        if self.opline.extended & IN_CONSTANT_EXPRESSION != 0 && target.forwarded().is_some() {
            let subject = "Creating a callable for the magic __callStatic() method";
            return Err(Throw::error(bytes![subject, " is not supported in constant expressions"]));
        }
        self.produce(self.vm.closure_of(target))
    }

    pub(super) unsafe fn open_target(&self, Target { function, context }: Target) -> Outcome {
        let window = self.frame.window(self.slot(self.opline.result));
        window.set_function(function);
        window.set_context(context);
        self.go_on()
    }

    /// Lets the site remember a method that was found under its own name, with nothing to say about it.
    unsafe fn remember_method(&self, class: &'static Class, target: &Target, name: &Str, raised: u64) {
        let is_plain = || target.function.name().eq_ignore_ascii_case(name) && target.forwarded().is_none();
        if matches!(self.opline.op2, Operand::Const(_)) && is_plain() && raised == self.vm.diagnostics_raised() {
            self.op.site().remember(class, target.function);
        }
    }

    fn method_name(&self, taken: Value) -> Result<Str, Throw> {
        self.defined(self.opline.op2, taken)?.into_str().map_err(|_| Throw::error("Method name must be a string"))
    }

    pub(super) unsafe fn open_method_call(&self) -> Outcome {
        let (receiver, name) = (self.take(self.opline.op1).into_dereferenced(), self.take(self.opline.op2));
        let name = self.method_name(name)?;
        let object = self.defined(self.opline.op1, receiver)?.into_object().map_err(|other| {
            Throw::error(bytes!["Call to a member function ", name, "() on ", ops::value_name(&other)])
        })?;
        let class = object.class();
        let target = self.vm.find_method(object, &name, self.scope())?;
        let is_delegated = target.context.as_object().is_some_and(|receiver| receiver.class() != class);
        let is_usual = target.function.modifiers.is_static == target.function.takes_class();
        if is_usual && !is_delegated && !name.eq_ignore_ascii_case(b"__invoke") {
            self.remember_method(class, &target, &name, self.vm.diagnostics_raised());
        }
        self.open_target(target)
    }

    pub(super) unsafe fn open_static_call(&self) -> Outcome {
        let (class, name) = (self.take_class(self.opline.op1), self.method_name(self.take(self.opline.op2))?);
        let (is_named, raised) = (self.opline.extended == ClassSource::Named as u32, self.vm.diagnostics_raised());
        let target = self.vm.find_static_method(class, &name, self.frame, !is_named)?;
        self.remember_method(class, &target, &name, raised);
        self.open_target(target)
    }

    pub(super) unsafe fn open_constructor(&self) -> Outcome {
        let context = self.copy(self.opline.op1);
        let class = context.as_object().expect("New made it").class();
        let function = self.vm.find_constructor(class, self.scope())?;
        self.op.site().remember(class, function);
        self.open_target(Target { function, context })
    }

    pub(super) unsafe fn open_parent_hook(&self) -> Outcome {
        let no_parent = || Throw::error("Cannot use \"parent\" when current class scope has no parent");
        let (name, parent) =
            (self.name(self.opline.op1), self.scope().and_then(|own| own.parent).ok_or_else(no_parent)?);
        let property = *parent
            .properties
            .get(name)
            .ok_or_else(|| Throw::error(bytes!["Undefined property ", parent.display_name(), "::$", name]))?;
        let (this, sets) = (self.copy(Operand::This), self.opline.extended == 1);
        self.open_target(match if sets { property.set } else { property.get } {
            Some(function) => Target { function, context: this },
            None => self.vm.stored_value_hook(this, name, sets),
        })
    }
}
