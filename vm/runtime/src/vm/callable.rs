//! Callable values, and calls from Rust into PHP.

use std::mem::{self, ManuallyDrop};

use crate::builtin::{Call, Effects};
use minivm_lang::opline::CodeKind;

use crate::object::{Closure, Scope, Target};
use crate::{
    Array, Class, Frame, FrameHeader, Function, Key, Object, Slot, Str, Throw, Value, View, Vm, bytes, interpreter,
};

/// A callable value that has been looked up, ready for any number of calls.
#[derive(Clone)]
pub struct Callable<'vm> {
    pub(super) vm: &'vm Vm,
    pub target: Target,
    /// Whether it names a closure's `__invoke`, which warnings then name too.
    pub(crate) is_invoke_method: bool,
}

pub enum Uncallable {
    /// Why not, as the end of PHP's "must be a valid callback, ..." has it.
    Reason(Vec<u8>),
    /// An autoloader or an error handler threw.
    Threw(Throw),
}

impl From<Throw> for Uncallable {
    fn from(throw: Throw) -> Self {
        Self::Threw(throw)
    }
}

impl From<Uncallable> for Throw {
    fn from(uncallable: Uncallable) -> Self {
        match uncallable {
            Uncallable::Reason(reason) => Throw::error(reason),
            Uncallable::Threw(throw) => throw,
        }
    }
}

macro_rules! refuse {
    ($($part:expr),*) => {
        Err(Uncallable::Reason(bytes![$($part),*]))
    };
}

impl Object {
    /// What calling the object itself calls.
    #[inline]
    pub fn invocation(&self) -> Option<Target> {
        let invoke = || Some(Target { function: self.class().magic.invoke?, context: self.clone().into() });
        Closure::of(self).map(Closure::target).or_else(invoke)
    }
}

impl Vm {
    /// Looks up a callable, as the PHP code that is running sees it.
    #[inline]
    pub fn callable(&self, value: &Value) -> Result<Callable<'_>, Uncallable> {
        let invocation = value.as_object().and_then(Object::invocation);
        invocation.map_or_else(|| self.callable_by_name(value), |target| Ok(self.callable_of(target)))
    }

    /// The function that a callable means to code in `scope`, and its context without a count of its own, if finding them
    /// raises nothing and does not depend on how it is called.
    ///
    /// # Safety
    /// The context is used only while `value` is unchanged.
    #[inline]
    pub unsafe fn plain_target(
        &self,
        value: &Value,
        scope: impl Fn() -> Scope,
    ) -> Option<(&'static Function, ManuallyDrop<Value>)> {
        let of_class = |class: &Str, method: &Str| {
            let (class, scope) = (self.class_named(class)?, scope());
            let method = class.callable_static_method(method, scope)?;
            // From within a relative, the called class may be that of `$this`.
            let is_apart = scope.is_none_or(|scope| !scope.is_a(class) && !class.is_a(scope));
            is_apart.then(|| (method, ManuallyDrop::new(class.into())))
        };
        // SAFETY: the caller's; an array keeps its elements, and a closure its context.
        unsafe {
            if let Some(object) = value.as_object() {
                return match Closure::of(object) {
                    Some(closure) if closure.has_body() => Some((closure.function(), value.unowned())),
                    Some(closure) if closure.function().has_context => {
                        Some((closure.function(), object.peek(Closure::CONTEXT_SLOT)))
                    }
                    Some(closure) => Some((closure.function(), Value::UNDEF.unowned())),
                    None => Some((object.class().magic.invoke?, value.unowned())),
                };
            } else if let Some(name) = value.as_str() {
                return match memchr::memchr(b':', name).map(|end| name.split_at(end)) {
                    Some((class, rest)) => of_class(&Str::new(class), &Str::new(rest.strip_prefix(b"::")?)),
                    None => Some((self.function_named(name)?, Value::UNDEF.unowned())),
                };
            }
            let pair = value.as_array().filter(|pair| pair.layout().is_list() && pair.len() == 2)?;
            let (owner, method) = (pair.peek(0), pair.peek(1));
            match owner.as_object() {
                Some(object) if Closure::of(object).is_some() => None,
                Some(object) => Some((object.class().callable_method(method.as_str()?, scope())?, owner.unowned())),
                None => of_class(owner.as_str()?, method.as_str()?),
            }
        }
    }

    /// The result of a builtin that has declared its effects, unless it would warn, throw or call back. Then nothing has changed.
    #[inline]
    pub fn call_without_frame(&self, function: &Function, context: &Value, arguments: &[Value]) -> Option<Value> {
        let builtin =
            function.as_builtin().filter(|own| own.effects != Effects::Anything && !function.has_call_notices)?;
        if builtin.effects == Effects::Last {
            self.refuse_speculation().ok()?;
        }
        let context = if function.has_context { context } else { &Value::UNDEF };
        self.speculate(|| (builtin.run)(&Call { vm: self, builtin, arguments, context, strict: false }))
    }

    fn callable_by_name(&self, value: &Value) -> Result<Callable<'_>, Uncallable> {
        // SAFETY: the context is counted at once.
        if let Some((function, context)) = unsafe { self.plain_target(value, || self.scope()) } {
            return Ok(self.callable_of(Target { function, context: (*context).clone() }));
        }
        let target = self.target_by_name(value)?;
        let is_invoke_method = target.function.code().is_some_and(|code| code.kind == CodeKind::Closure);
        Ok(Callable { vm: self, target, is_invoke_method })
    }

    fn target_by_name(&self, value: &Value) -> Result<Target, Uncallable> {
        match value.view() {
            View::String(name) => match name.windows(2).rposition(|pair| pair == b"::") {
                Some(0) => refuse!["invalid function name"],
                Some(end) => self.target_in_class(&name[..end], None, &Str::new(&name[end + 2..])),
                None if let Some(function) = self.function(name) => Ok(Target { function, context: Value::UNDEF }),
                None => refuse!["function \"", name, "\" not found or invalid function name"],
            },
            View::Array(array) if array.len() != 2 => refuse!["array callback must have exactly two members"],
            View::Array(array) => {
                let Some((owner, method)) = array.get(0).zip(array.get(1)) else {
                    return refuse!["array callback has to contain indices 0 and 1"];
                };
                match (owner.view(), method.as_str()) {
                    (View::String(class), Some(method)) => self.target_in_class(class, None, method),
                    (View::Object(object), Some(method)) => {
                        self.method_target(object.class(), object.class(), Some(object.clone()), method, false)
                    }
                    (View::String(_) | View::Object(_), None) => refuse!["second array member is not a valid method"],
                    _ => refuse!["first array member is not a valid class name or object"],
                }
            }
            _ => refuse!["no array or string given"],
        }
    }

    /// The class that a callable names, and whether it does so by a keyword. `self` is `scope`.
    fn class_in_callable(&self, name: &[u8], scope: Scope) -> Result<(&'static Class, bool), Uncallable> {
        let keyword = name.to_ascii_lowercase();
        let class = match (&keyword[..], scope) {
            (b"self" | b"parent" | b"static", None) => {
                return refuse!["cannot access \"", keyword, "\" when no class scope is active"];
            }
            (b"self", Some(scope)) => scope,
            (b"static", Some(scope)) => self.user_frame().and_then(Frame::called_class).unwrap_or(scope),
            (b"parent", Some(Class { parent: Some(parent), .. })) => parent,
            (b"parent", _) => return refuse!["cannot access \"parent\" when current class scope has no parent"],
            _ => {
                return self
                    .load_class(name)?
                    .map_or_else(|| refuse!["class \"", name, "\" not found"], |class| Ok((class, false)));
            }
        };
        Ok((class, true))
    }

    fn target_in_class(&self, class_name: &[u8], object: Option<Object>, method: &Str) -> Result<Target, Uncallable> {
        let (class, is_keyword) = self.class_in_callable(class_name, self.scope())?;
        if is_keyword {
            self.deprecated(bytes!["Use of \"", class_name.to_ascii_lowercase(), "\" in callables is deprecated"])?;
        }
        let frame = self.user_frame();
        let this = object.or_else(|| frame?.this()).filter(|this| this.class().is_a(class));
        let called =
            frame.and_then(Frame::called_class).filter(|called| called.is_a(class) && (is_keyword || this.is_some()));
        self.method_target(class, called.unwrap_or(class), this, method, true)
    }

    /// `is_named` if the callable names the class, and so cannot mean a private method of the calling scope instead.
    fn method_target(
        &self,
        class: &'static Class,
        called: &'static Class,
        this: Option<Object>,
        name: &Str,
        is_named: bool,
    ) -> Result<Target, Uncallable> {
        if let Some(end) = memchr::memmem::rfind(name, b"::") {
            let (inner, _) = self.class_in_callable(&name[..end], Some(class))?;
            if !class.is_a(inner) {
                return refuse!["class ", class.display_name(), " is not a subclass of ", inner.display_name()];
            }
            self.deprecated(bytes![
                "Callables of the form [\"",
                class.display_name(),
                "\", \"",
                name,
                "\"] are deprecated"
            ])?;
            return self.method_target(inner, called, this, &Str::new(&name[end + 2..]), true);
        }
        if let Some(closure) = this.as_ref().and_then(Closure::of).filter(|_| name.eq_ignore_ascii_case(b"__invoke")) {
            return Ok(closure.target());
        }
        this.iter().try_for_each(|this| this.require_complete("call a method"))?;
        let lacks_it = |_: &&Object| class.magic.call.is_none() && class.method(name).is_none();
        if let Some(inner) = this.as_ref().filter(lacks_it).and_then(|this| class.handlers().delegate?(this)) {
            self.check_native_stack()?;
            return self.method_target(inner.class(), inner.class(), Some(inner), name, false);
        }
        let scope = self.scope();
        let found = if is_named { class.method_named(name) } else { class.method_from(name, scope) };
        let label = |function: &Function| bytes![class.display_name(), "::", function.name(), "()"];
        match (found.filter(|function| function.is_visible_from(scope)), this, class.magic) {
            (Some(function), ..) if function.modifiers.is_abstract => {
                refuse!["cannot call abstract method ", label(function)]
            }
            (Some(function), ..) if function.modifiers.is_static => Ok(Target { function, context: called.into() }),
            (Some(function), Some(this), _) => Ok(Target { function, context: this.into() }),
            (Some(function), None, _) => refuse!["non-static method ", label(function), " cannot be called statically"],
            (None, Some(this), crate::class::Magic { call: Some(call), .. }) => {
                Ok(self.forward(call, this.into(), name))
            }
            (None, _, crate::class::Magic { call_static: Some(call), .. }) if is_named => {
                Ok(self.forward(call, called.into(), name))
            }
            _ => match found.map(|hidden| crate::class::visibility_name(hidden.modifiers.visibility)) {
                Some(visibility) => {
                    refuse!["cannot access ", visibility, " method ", class.display_name(), "::", name, "()"]
                }
                None => refuse!["class ", class.display_name(), " does not have a method \"", name, "\""],
            },
        }
    }

    /// A callable for a function and its context.
    pub fn callable_of(&self, target: Target) -> Callable<'_> {
        Callable { vm: self, target, is_invoke_method: false }
    }

    /// Where a frame starts that lies above the whole of the running one.
    #[inline(always)]
    pub(super) fn next_window(&self) -> Frame {
        let window = self.position().0.map_or(self.stack.bottom(), |frame| {
            // SAFETY: a frame's slots and its arguments are on the stack, and so is the slot after them.
            unsafe {
                frame.window(match frame.function().as_user() {
                    Some(running) => Slot::RESULT.plus(running.frame_slots),
                    None => Slot::variable(frame.argument_count()),
                })
            }
        });
        self.reserved_window.get().map_or(window, |open| {
            std::hint::cold_path();
            // SAFETY: a frame's slots and its arguments are on the stack, and so is the slot after them.
            window.max(unsafe { open.window(Slot::variable(open.argument_count())) })
        })
    }

    /// A window above the whole of the running frame, with room for `arguments` arguments.
    #[inline(always)]
    pub(crate) fn open_window(&self, function: &Function, arguments: usize) -> Result<Frame, Throw> {
        self.refuse_speculation()?;
        self.check_native_stack()?;
        self.poll()?;
        let window = self.next_window();
        self.stack.reserve(window, Slot::variable(0).index() as usize + arguments)?;
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        unsafe { window.set_function(function) };
        Ok(window)
    }

    /// Calls with arguments that already are as the parameters want them. `flags` are those of the frame's header.
    #[inline]
    pub(crate) fn call_function(
        &self,
        function: &Function,
        context: Value,
        mut arguments: impl AsMut<[Value]>,
        flags: u32,
    ) -> Result<Value, Throw> {
        if !crate::interrupt::is_pending()
            && let Some(result) = self.call_without_frame(function, &context, arguments.as_mut())
        {
            return Ok(result);
        }
        let count = arguments.as_mut().len();
        let window = self.open_window(function, count)?;
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        unsafe { window.set_context(context) };
        for (index, argument) in arguments.as_mut().iter_mut().enumerate() {
            // SAFETY: `open_window` has reserved room for the window above all that is in use.
            unsafe { window.init(Slot::variable(index as u32), argument.exchange(Value::NULL)) };
        }
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        unsafe { interpreter::call_from_rust(self, window, count as u32, None, FrameHeader::CALLBACK | flags) }
    }
}

impl Callable<'_> {
    pub fn closure(&self) -> crate::Object {
        self.vm.closure_of(self.target.clone())
    }

    #[inline]
    pub fn function(&self) -> &'static Function {
        self.target.function
    }

    /// `function`, or `Class::method`.
    pub fn name(&self) -> Vec<u8> {
        self.function().qualified_name()
    }

    /// Calls with positional arguments. One that is a reference is passed as such if the parameter wants that; a
    /// plain value for such a parameter draws PHP's warning.
    #[inline]
    pub fn call(&self, mut arguments: impl AsMut<[Value]>) -> Result<Value, Throw> {
        let given = arguments.as_mut();
        if self.function().takes_any_reference(u32::MAX)
            || given.len() > u32::BITS as usize
            || given.iter().any(|argument| argument.as_reference().is_some())
        {
            return self.call_adapting(arguments);
        }
        self.vm.call_function(self.function(), self.target.context.clone(), arguments, self.flags())
    }

    #[inline(never)]
    fn call_adapting(&self, mut arguments: impl AsMut<[Value]>) -> Result<Value, Throw> {
        for (position, argument) in arguments.as_mut().iter_mut().enumerate() {
            *argument = self.adapt(position, mem::take(argument))?;
        }
        self.vm.call_function(self.function(), self.target.context.clone(), arguments, self.flags())
    }

    /// Calls as `call_user_func_array` does: an element with a string key is a named argument.
    pub fn call_with_array(&self, arguments: &Array) -> Result<Value, Throw> {
        self.call_collected(self.collect(arguments)?)
    }

    /// The same, keeping no count of the arguments during the call.
    pub(super) fn call_giving_up(&self, arguments: Array) -> Result<Value, Throw> {
        let collected = self.collect(&arguments)?;
        drop(arguments);
        self.call_collected(collected)
    }

    /// The collector for [`Callable::call_with_array`].
    pub(crate) fn collect(&self, arguments: &Array) -> Result<Array, Throw> {
        if !self.function().takes_any_reference(u32::MAX) && arguments.is_plain_list() {
            return Ok(arguments.clone());
        }
        let (mut collected, mut has_named) = (Array::with_capacity(arguments.len()), false);
        for (key, value) in arguments.iter_raw() {
            match &key {
                Key::Int(_) if has_named => {
                    return Err(Throw::error("Cannot use positional argument after named argument"));
                }
                Key::Int(_) => collected.push(self.adapt(collected.len(), value)?),
                Key::Str(name) => {
                    has_named = true;
                    let position = interpreter::named_position(self.function(), name, 0, &collected)?;
                    collected.insert(&key, self.adapt(position, value)?);
                }
            }
        }
        Ok(collected)
    }

    fn call_collected(&self, collected: Array) -> Result<Value, Throw> {
        let window = self.vm.open_window(self.function(), 0)?;
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        unsafe { window.set_context(self.target.context.clone()) };
        // SAFETY: `open_window` has reserved room for the window above all that is in use.
        unsafe {
            interpreter::call_from_rust(self.vm, window, 0, Some(collected), FrameHeader::CALLBACK | self.flags())
        }
    }

    #[inline(always)]
    fn flags(&self) -> u32 {
        let is_held = self.function().has_context && self.target.context.as_object().is_some();
        if is_held { FrameHeader::CALLER_HOLDS_CONTEXT } else { 0 }
    }

    /// The argument as its parameter takes it from a callback.
    pub(crate) fn adapt(&self, position: usize, mut argument: Value) -> Result<Value, Throw> {
        if !self.function().takes_reference(position) {
            // `__call` gets references as they come.
            return Ok(if self.target.forwarded().is_some() { argument } else { argument.into_dereferenced() });
        }
        if argument.as_reference().is_none() && self.function().needs_reference(position) {
            let mut subject = interpreter::describe_argument(self.function(), position);
            if self.is_invoke_method {
                subject = bytes!["Closure::__invoke", &subject[self.name().len()..]];
            }
            self.vm.warning(bytes![subject, " must be passed by reference, value given"])?;
            argument.make_reference();
        }
        Ok(argument)
    }
}
