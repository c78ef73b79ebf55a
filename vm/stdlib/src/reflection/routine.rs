//! A function, method or closure with its declaration, which for a builtin function is compiled on demand.

use std::cell::RefCell;
use std::rc::Rc;

use minivm_lang::opline::{Code, CodeKind, Initializer, Opcode, Operand, Visibility};
use minivm_runtime::Function;
use minivm_runtime::builtin::Notes;
use minivm_runtime::object::{Closure, Target};
use rustc_hash::FxHashMap;

use super::{Subject, new_reflector};
use crate::prelude::*;

#[derive(Default)]
struct Declarations(RefCell<FxHashMap<&'static str, Rc<Code>>>);

#[derive(Clone)]
pub struct Routine {
    pub function: &'static Function,
    /// A reflection may outlive the closure or the generator.
    pub _keeper: Option<Rc<Function>>,
    pub code: Rc<Code>,
    pub name: Str,
    /// Null, unless it is reflected as a closure or as a closure's `__invoke`.
    pub closure: Value,
    /// For a method, the class that it was asked of.
    pub class: Option<&'static Class>,
}

impl Routine {
    pub fn of(vm: &Vm, function: &'static Function, class: Option<&'static Class>) -> Self {
        let code = function.code().cloned().unwrap_or_else(|| {
            let builtin = function.as_builtin().expect("any other function has code");
            vm.state::<Declarations>()
                .0
                .borrow_mut()
                .entry(builtin.name)
                .or_insert_with(|| builtin.declaration())
                .clone()
        });
        Self {
            function,
            _keeper: vm.keeper_of(function),
            code,
            name: function.name().clone(),
            closure: Value::NULL,
            class,
        }
    }

    pub fn of_closure(vm: &Vm, object: &Object) -> Option<Self> {
        let closure = Closure::of(object)?;
        let routine = Self::of(vm, closure.function(), None);
        let name = closure.target().forwarded().map_or(routine.name, |(name, _)| name);
        Some(Self { name, closure: object.clone().into(), ..routine })
    }

    /// The method of a class, or of its instance `owner`.
    pub fn method(vm: &Vm, class: &'static Class, owner: &Value, name: &[u8]) -> Result<Self> {
        let closure = owner.as_object().filter(|_| name.eq_ignore_ascii_case(b"__invoke"));
        if let Some(routine) = closure.and_then(|closure| Self::of_closure(vm, closure)) {
            return Ok(Self { name: "__invoke".into(), class: Some(class), ..routine });
        }
        let missing = || super::failure(bytes!["Method ", class.display_name(), "::", name, "() does not exist"]);
        Ok(Self::of(vm, class.method(name).ok_or_else(missing)?, Some(class)))
    }

    /// `Closure::__invoke` with no closure to give it a signature.
    pub fn bare_invoker(vm: &Vm, class: &'static Class) -> Result<Self> {
        // Any closure will do, since a call names the one to run.
        let function = vm.function(b"zend_version").expect("the library has it");
        let closure = vm.closure_of(Target { function, context: Value::UNDEF }).into();
        Ok(Self {
            code: Builtin { notes: &Notes { declared_result: Some(""), ..Notes::NONE }, ..Builtin::ABSTRACT }
                .declaration(),
            ..Self::method(vm, class, &closure, b"__invoke")?
        })
    }

    pub fn reflect(self, vm: &Vm) -> Object {
        let name = self.name.clone();
        match self.class.and(self.scope()) {
            Some(class) => new_reflector(vm, "ReflectionMethod", Subject::Routine(self), &[&name, &class.name]),
            None => new_reflector(vm, "ReflectionFunction", Subject::Routine(self), &[&name]),
        }
    }

    pub fn is_invoker(&self) -> bool {
        self.class.is_some_and(|class| class.is_builtin("Closure")) && !self.closure.is_null()
    }

    pub fn as_closure(&self) -> Option<Closure<'_>> {
        self.closure.as_object().filter(|_| !self.is_invoker()).and_then(Closure::of)
    }

    /// The object or class that a closure is bound to.
    pub fn context(&self) -> Option<Value> {
        let closure = self.as_closure()?;
        Some(closure.target().forwarded().map_or_else(|| closure.context(), |(_, context)| context))
    }

    pub fn called_class(&self) -> Option<&'static Class> {
        self.context().and_then(|context| context.as_class().or_else(|| context.as_object().map(Object::class)))
    }

    pub fn scope(&self) -> Option<&'static Class> {
        if self.is_invoker() { self.class } else { self.function.scope.or_else(|| self.called_class()) }
    }

    /// None for a builtin.
    pub fn file(&self) -> Option<Str> {
        let file = self.function.as_user().filter(|_| !self.is_invoker()).map(|function| function.file.clone());
        file.filter(|file| !file.is_empty())
    }

    pub fn is_anonymous(&self) -> bool {
        self.code.kind == CodeKind::Closure && !self.is_invoker()
    }

    pub fn modifiers(&self) -> i64 {
        if self.is_invoker() { super::PUBLIC } else { super::modifier_bits(self.function.modifiers) }
    }

    pub fn extension(&self) -> Option<&'static Extension> {
        match self.function.scope {
            _ if self.file().is_some() => None,
            Some(class) => super::class::extension_of(class),
            None => crate::running_library().function(&self.name).map(|(_, extension)| extension),
        }
    }

    pub fn has_tentative_return_type(&self) -> bool {
        self.function.declared_builtin().is_some_and(|builtin| builtin.is_tentative)
    }

    pub fn is_optional(&self, position: usize) -> bool {
        position >= self.code.required_parameters as usize
    }

    pub fn default(&self, position: usize) -> Option<&Initializer> {
        let is_unknown = self.is_invoker() || self.builtin_default_text(position) == Some("UNKNOWN");
        self.code.parameters[position].default.as_ref().filter(|_| !is_unknown)
    }

    pub fn builtin_default_text(&self, position: usize) -> Option<&'static str> {
        let builtin = self.function.declared_builtin()?;
        let parameter = builtin.parameters.get(position)?;
        builtin.words(position).default.or((parameter.optional && !parameter.variadic).then_some("UNKNOWN"))
    }

    pub fn doc_comment(&self) -> &Option<Box<[u8]>> {
        if self.is_invoker() { &None } else { &self.code.doc_comment }
    }

    /// The name of the constant that is the default.
    pub fn default_constant(&self, position: usize) -> Option<&[u8]> {
        let text = self.default(position).and(self.code.parameters[position].default_text.as_deref())?;
        let is_name = text.first().is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'_' || !byte.is_ascii());
        (is_name && !matches!(text, b"null" | b"true" | b"false")).then_some(text)
    }

    /// What a closure has captured, and then the static variables.
    pub fn variables(&self) -> Array {
        let Some(function) = self.function.as_user() else { return Array::new() };
        let (own, code) = (self.as_closure().filter(|closure| closure.has_body()), &self.code);
        let mut variables = own.map(Closure::variables).unwrap_or_default();
        for opline in code.oplines.iter().filter(|opline| opline.opcode == Opcode::BindStatic) {
            let (number, name) = (opline.extended as usize, Str::new(&code.static_names[opline.extended as usize]));
            let value = match (
                own.map_or_else(
                    || function.statics[number].get().map(Reference::get),
                    |own| own.static_variable(opline.extended),
                ),
                opline.op2,
            ) {
                (Some(value), _) => value,
                (None, Operand::Const(index)) => function.constant(index).clone(),
                (None, _) => Value::NULL,
            };
            variables.insert(&name, value);
        }
        variables
    }

    /// The method whose signature binds this one.
    pub fn prototype(&self) -> Option<&'static Function> {
        let lineage: Vec<_> = self.class?.lineage().collect();
        let (mut prototype, is_constructor) = (None, self.name.eq_ignore_ascii_case(b"__construct"));
        for class in lineage.into_iter().rev() {
            let Some(own) = class.method(&self.name) else { continue };
            let other = |class: &'static Class| class.method(&self.name).filter(|&other| !std::ptr::eq(other, own));
            if let Some(overridden) = class.parent.and_then(other) {
                let is_inherited = overridden.modifiers.visibility != Visibility::Private;
                let root = Some(prototype.unwrap_or(overridden)).filter(|_| is_inherited);
                prototype = root.filter(|root: &&Function| !is_constructor || root.modifiers.is_abstract);
            }
            let added = class
                .interfaces
                .iter()
                .filter(|&&interface| !class.parent.is_some_and(|parent| parent.is_a(interface)));
            prototype = added.filter_map(|&interface| other(interface)).next_back().or(prototype);
        }
        prototype
    }
}
