//! Finding the method that a call means.

use std::cell::OnceCell;

use minivm_lang::opline::{ClassKind, Visibility};

use super::{Closure, Scope, describe_scope};
use crate::builtin::{Builtin, Effects, Parameter};
use crate::class::{is_visible, visibility_name};
use crate::{Array, Class, Frame, Function, Object, Slot, Str, Throw, Value, Vm, bytes};

/// A function, and the object, class or closure to call it on.
#[derive(Clone)]
pub struct Target {
    pub function: &'static Function,
    pub context: Value,
}

/// Functions that no script declares.
#[derive(Default)]
pub(crate) struct Helpers {
    forwarder: OnceCell<&'static Function>,
    stored_value_hook: OnceCell<&'static Function>,
    idler: OnceCell<&'static Function>,
    pub destructor_fiber: OnceCell<&'static Function>,
}

const ANY_ARGUMENT: Parameter = Parameter {
    types: crate::ops::TypeMask::MIXED,
    words: [None; 4],
    is_sensitive: false,
    by_reference: false,
    accepts_value: false,
    optional: true,
    variadic: true,
    takes_names: true,
};

static FORWARDER: Builtin =
    Builtin { name: "__call", parameters: &[ANY_ARGUMENT], run: |_| Ok(Value::NULL), ..Builtin::ABSTRACT };

static IDLER: Builtin = Builtin {
    name: "__construct",
    parameters: &[Parameter { takes_names: false, ..ANY_ARGUMENT }],
    effects: Effects::None,
    run: |_| Ok(Value::NULL),
    ..Builtin::ABSTRACT
};

/// If the window is for `__call`, rewrites it as a call of that with the name and `arguments()`, and says so.
pub(crate) fn unpack_forwarded_call(window: Frame, arguments: impl FnOnce() -> Array) -> bool {
    let is_forwarded = window.function().is_forwarder();
    if is_forwarded {
        // SAFETY: the window is that of a forwarder, which has a context and room for two arguments.
        let (arguments, parts) =
            (arguments(), unsafe { window.take(Slot::CONTEXT) }.into_array().expect("`forward` made a list"));
        let slots = [Slot::RESULT, Slot::CONTEXT, Slot::variable(0)];
        // SAFETY: the window is that of a forwarder, which has a context and room for two arguments.
        slots.into_iter().zip(parts.values()).for_each(|(slot, part)| unsafe { window.init(slot, part) });
        // SAFETY: the window is that of a forwarder, which has a context and room for two arguments.
        unsafe { window.init(Slot::variable(1), arguments.into()) };
        window.set_argument_count(2);
    }
    is_forwarded
}

impl Target {
    /// The name that was called, and what on, if that goes through `__call`.
    pub fn forwarded(&self) -> Option<(Str, Value)> {
        let parts = self.context.as_array()?;
        Some((parts.get(2)?.into_str().ok()?, parts.get(1)?))
    }

    /// The `__call` or `__callStatic` that it goes through, or else its own function.
    pub fn method(&self) -> &'static Function {
        self.context.as_array().and_then(|parts| parts.get(0)?.as_callee()).unwrap_or(self.function)
    }
}

impl Function {
    /// Whether this stands in for the constructor of a class that has none.
    pub fn is_idler(&self) -> bool {
        self.as_builtin().is_some_and(|builtin| std::ptr::eq(builtin, &IDLER))
    }

    /// Whether this is [`Vm::forwarder`].
    pub fn is_forwarder(&self) -> bool {
        self.as_builtin().is_some_and(|builtin| std::ptr::eq(builtin, &FORWARDER))
    }

    pub fn is_visible_from(&self, scope: Scope) -> bool {
        self.scope
            .is_none_or(|class| is_visible(self.modifiers.visibility, class, self.origin.get().unwrap_or(class), scope))
    }

    /// `private method A::b() from global scope`.
    pub(crate) fn describe_hidden(&self, kind: &str, class: &Class, name: &[u8], scope: Scope) -> Vec<u8> {
        let visibility = visibility_name(self.modifiers.visibility);
        bytes![visibility, " ", kind, class.display_name(), "::", name, "() from ", describe_scope(scope)]
    }

    /// Whether a call of this method on an object gives it only the object's class.
    pub(crate) fn takes_class(&self) -> bool {
        self.modifiers.is_static && !self.as_builtin().is_some_and(|builtin| builtin.notes.takes_object)
    }
}

impl Class {
    /// The method that `$object->name()` calls on such an object from `scope`, if that is all that there is to it.
    #[inline]
    pub fn callable_method(&'static self, name: &Str, scope: Scope) -> Option<&'static Function> {
        self.method_from(name, scope).filter(|method| method.is_visible_from(scope) && !method.modifiers.is_static)
    }

    /// Likewise if that is a static method, which gets the object's class.
    pub fn static_method_of_object(&'static self, name: &Str, scope: Scope) -> Option<&'static Function> {
        self.method_from(name, scope).filter(|method| method.is_visible_from(scope) && method.takes_class())
    }

    /// Likewise for `Class::name()`, if that is a static method.
    pub fn callable_static_method(&'static self, name: &Str, scope: Scope) -> Option<&'static Function> {
        let is_plain = |method: &&Function| {
            method.modifiers.is_static && !method.modifiers.is_abstract && method.is_visible_from(scope)
        };
        self.method_named(name).filter(is_plain).filter(|_| self.kind() != ClassKind::Trait)
    }

    /// The method that code in `scope` means by `$object->name()`, whether or not it may call it.
    #[inline]
    pub fn method_from(&'static self, name: &Str, scope: Scope) -> Option<&'static Function> {
        let method = self.method_named(name)?;
        let private_in_scope = |scope: &'static Class| {
            let is_own = |own: &&Function| own.scope == Some(scope) && own.modifiers.visibility == Visibility::Private;
            self.is_a(scope).then(|| scope.method_named(name).filter(is_own))?
        };
        Some(scope.filter(|&scope| method.scope != Some(scope)).and_then(private_in_scope).unwrap_or(method))
    }
}

impl Vm {
    /// What a window is opened for, until it is known what `__call` or `__callStatic` is to be given. Its context is a list of
    /// that method, its context and the name.
    pub fn forwarder(&self) -> &'static Function {
        self.helpers.forwarder.get_or_init(|| {
            let mut forwarder = Function::from_builtin(&FORWARDER);
            (forwarder.has_context, forwarder.has_call_notices) = (true, true);
            forwarder.leak()
        })
    }

    pub(crate) fn forward(&self, method: &'static Function, context: Value, name: &Str) -> Target {
        Target {
            function: self.forwarder(),
            context: Array::mixed([method.into(), context, name.clone().into()]).into(),
        }
    }

    /// The constructor of a class that has none.
    pub fn idler(&self) -> &'static Function {
        self.helpers.idler.get_or_init(|| {
            let mut idler = Function::from_builtin(&IDLER);
            idler.has_context = true;
            idler.leak()
        })
    }

    /// What `$object->name(...)` calls.
    pub(crate) fn find_method(&self, object: Object, name: &Str, scope: Scope) -> Result<Target, Throw> {
        let class = object.class();
        if let Some(closure) = Closure::of(&object).filter(|_| name.eq_ignore_ascii_case(b"__invoke")) {
            return Ok(closure.target());
        }
        match (class.method_from(name, scope), class.magic.call) {
            (Some(function), _) if function.is_visible_from(scope) => {
                Ok(Target { function, context: if function.takes_class() { class.into() } else { object.into() } })
            }
            (_, Some(call)) => Ok(self.forward(call, object.into(), name)),
            (found, None) => {
                object.require_complete("call a method")?;
                let inner =
                    class.handlers().delegate.and_then(|delegate| delegate(&object)).filter(|_| found.is_none());
                self.check_native_stack()?;
                let delegated = inner.and_then(|inner| self.find_method(inner, name, scope).ok());
                delegated.ok_or_else(|| unreachable_method(found, class, name, scope))
            }
        }
    }

    /// What `class::name(...)` calls from `frame`. `keeps_called_class` is for `self::` and `parent::`.
    pub(crate) fn find_static_method(
        &self,
        class: &'static Class,
        name: &Str,
        frame: Frame,
        keeps_called_class: bool,
    ) -> Result<Target, Throw> {
        let (scope, this) = (frame.function().scope, frame.this().filter(|this| this.class().is_a(class)));
        let called = frame.called_class().filter(|_| keeps_called_class).unwrap_or(class);
        let found = class.method_named(name);
        let Some(function) = found.filter(|function| function.is_visible_from(scope)) else {
            return match (this, class.magic.call, class.magic.call_static) {
                _ if name.eq_ignore_ascii_case(b"__construct") => Err(Throw::error(match found {
                    Some(_) => bytes!["Cannot call private ", class.display_name(), "::__construct()"],
                    None => bytes!["Cannot call constructor"],
                })),
                (Some(this), Some(call), _) => {
                    Ok(self.forward(this.class().magic.call.unwrap_or(call), this.into(), name))
                }
                (_, _, Some(call)) => Ok(self.forward(call, called.into(), name)),
                _ => Err(unreachable_method(found, class, name, scope)),
            };
        };
        if function.modifiers.is_abstract {
            return Err(Throw::error(bytes!["Cannot call abstract method ", function.qualified_name(), "()"]));
        }
        if function.modifiers.is_static && class.kind() == ClassKind::Trait {
            let advice = " is deprecated, it should only be called on a class using the trait";
            self.deprecated(bytes!["Calling static trait method ", function.qualified_name(), advice])?;
        }
        match this {
            _ if function.modifiers.is_static => Ok(Target { function, context: called.into() }),
            Some(this) => Ok(Target { function, context: this.into() }),
            None => Err(Throw::error(bytes![
                "Non-static method ",
                function.qualified_name(),
                "() cannot be called statically"
            ])),
        }
    }

    /// The constructor that `new` calls from `scope`.
    pub(crate) fn find_constructor(&self, class: &'static Class, scope: Scope) -> Result<&'static Function, Throw> {
        match class.magic.construct {
            None => Ok(self.idler()),
            Some(function) if function.is_visible_from(scope) => Ok(function),
            Some(function) => {
                let hidden = function.describe_hidden("", function.scope.unwrap_or(class), function.name(), scope);
                Err(Throw::error(bytes!["Call to ", hidden]))
            }
        }
    }

    /// [`Vm::call_method`] for a method that the class is known to have, as one of its [`Magic`](crate::class::Magic).
    #[inline]
    pub fn call_known<const N: usize>(
        &self,
        object: &Object,
        method: Option<&'static Function>,
        arguments: [Value; N],
    ) -> Result<Value, Throw> {
        self.call_function(method.expect("the class has the method"), object.clone().into(), arguments, 0)
    }

    /// Calls a method whatever its visibility, as the engine does for magic methods and its own interfaces.
    pub fn call_method<const N: usize>(
        &self,
        object: &Object,
        name: &str,
        arguments: [Value; N],
    ) -> Result<Value, Throw> {
        let class = object.class();
        let method =
            class.method(name.as_bytes()).ok_or_else(|| unreachable_method(None, class, name.as_bytes(), None))?;
        self.call_function(method, object.clone().into(), arguments, 0)
    }
}

fn unreachable_method(found: Option<&Function>, class: &Class, name: &[u8], scope: Scope) -> Throw {
    Throw::error(match found {
        Some(hidden) => {
            bytes!["Call to ", hidden.describe_hidden("method ", hidden.scope.unwrap_or(class), name, scope)]
        }
        None => bytes!["Call to undefined method ", class.display_name(), "::", name, "()"],
    })
}

/// `parent::$name::get()` and `::set()` where the parent has no such hook. Its context is a list of object, name
/// and whether it sets.
static STORED_VALUE_HOOK: Builtin = Builtin {
    name: "hook",
    parameters: &[ANY_ARGUMENT],
    run: |call| {
        let part = |index: i64| call.context.as_array().and_then(|parts| parts.get(index)).unwrap_or_default();
        let (this, name) =
            part(0).into_object().ok().zip(part(1).into_str().ok()).expect("`stored_value_hook` made the list");
        match (part(2).as_bool() == Some(true), call.arguments) {
            (true, [value]) => call.vm.write_property(&this, &name, value.clone(), call.vm.scope()),
            (false, []) => call.vm.read_property(&this, &name, call.vm.scope()),
            (sets, given) => {
                let (kind, expected) = if sets { ("set", "1 argument") } else { ("get", "0 arguments") };
                let parent = call.vm.scope().and_then(|own| own.parent).unwrap_or(this.class());
                let complaint = format!("::{kind}() expects exactly {expected}, {} given", given.len());
                Err(Throw::argument_count(bytes![parent.display_name(), "::$", name, complaint]))
            }
        }
    },
    ..Builtin::ABSTRACT
};

impl Vm {
    pub(crate) fn stored_value_hook(&self, this: Value, name: &Str, sets: bool) -> Target {
        let function = *self.helpers.stored_value_hook.get_or_init(|| {
            let mut hook = Function::from_builtin(&STORED_VALUE_HOOK);
            hook.has_context = true;
            hook.leak()
        });
        Target { function, context: Array::from_iter([this, name.clone().into(), sets.into()]).into() }
    }
}
