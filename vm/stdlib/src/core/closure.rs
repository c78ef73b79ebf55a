//! The class `Closure`.

use minivm_runtime::object::{Closure, Scope, Target};
use minivm_runtime::{Object, Uncallable};

use crate::prelude::*;

const NOT_INSTANTIABLE: &str = "Instantiation of class Closure is not allowed";

fn closure(object: &Object) -> Closure<'_> {
    Closure::of(object).expect("the class is final")
}

/// The function or method that a closure was made from, by the name that the script used.
fn label(closure: Closure) -> Vec<u8> {
    let target = closure.target();
    match target.forwarded().zip(target.method().scope) {
        Some(((name, _), class)) => bytes![class.display_name(), "::", name],
        None => closure.function().qualified_name(),
    }
}

fn debug_info(_: &Vm, object: &Object) -> Result<Array, Throw> {
    let (closure, mut info) = (closure(object), Array::new());
    let mut add = |key: &str, value: Value| info.insert(&Key::from(key), value);
    let function = closure.function();
    let context = closure.target().forwarded().map_or_else(|| closure.context(), |(_, context)| context);
    match function.as_user().filter(|_| closure.has_body()) {
        Some(body) => {
            add("name", function.name().clone().into());
            add("file", body.file.clone().into());
            add("line", i64::from(body.code.line).into());
        }
        None => add("function", label(closure)[..].into()),
    }
    let describe = |position: usize| {
        let (name, is_optional) = match (function.as_builtin(), function.code()) {
            (Some(builtin), _) => (builtin.words(position).name.as_bytes(), builtin.parameters[position].optional),
            (_, code) => code.map(|code| (&*code.variables[position], position as u32 >= code.required_parameters))?,
        };
        let label = bytes![if function.takes_reference(position) { "&$" } else { "$" }, name];
        Some((Key::from(Str::new(&label)), Value::from(if is_optional { "<optional>" } else { "<required>" })))
    };
    let parameters: Array = (0..function.parameter_count()).filter_map(describe).collect();
    for (key, value) in [("static", closure.variables().into()), ("this", context), ("parameter", parameters.into())] {
        if value.as_object().is_some() || value.as_array().is_some_and(|array| !array.is_empty()) {
            add(key, value);
        }
    }
    Ok(info)
}

/// Why the closure cannot have this object and scope.
fn objection(closure: Closure, this: Option<&Object>, scope: Scope) -> Option<Vec<u8>> {
    let function = closure.target().method();
    let method_of = function.scope.filter(|_| !closure.has_body());
    let uses_this = closure.context().as_object().is_some() && function.code().is_some_and(|code| code.uses_this);
    Some(match (this, method_of) {
        (Some(_), _) if function.modifiers.is_static => bytes!["Cannot bind an instance to a static closure"],
        (Some(this), Some(class)) if !this.class().is_a(class) => {
            bytes!["Cannot bind method ", label(closure), "() to object of class ", this.class().display_name()]
        }
        (None, Some(_)) if !function.modifiers.is_static => bytes!["Cannot unbind $this of method"],
        (None, None) if uses_this => bytes!["Cannot unbind $this of closure using $this"],
        _ if scope == function.scope => return None,
        _ if let Some(class) = scope.filter(|class| class.file.is_none()) => {
            bytes!["Cannot bind closure to scope of internal class ", class.name]
        }
        _ if closure.has_body() => return None,
        _ => bytes![
            "Cannot rebind scope of closure created from ",
            if method_of.is_some() { "method" } else { "function" }
        ],
    })
}

/// The closure with this object and scope, or `None` after a warning.
fn rebind(vm: &Vm, closure: Closure, this: Option<&Object>, scope: Scope) -> Result<Option<Object>, Throw> {
    if let Some(objection) = objection(closure, this, scope) {
        return vm.warning(bytes![objection, ", this will be an error in PHP 9"]).map(|()| None);
    }
    let context = this.cloned().map(Value::from).or(scope.map(Value::from)).unwrap_or_default();
    Ok(Some(closure.rebound(vm, context, scope.or_else(|| this.map(|_| vm.builtin_class("Closure"))))))
}

fn bind_with(vm: &Vm, object: &Object, this: Option<&Object>, scope: Option<&Value>) -> Result<Value, Throw> {
    let closure = closure(object);
    let own_scope = closure.target().method().scope;
    let scope = match scope.map(|scope| (scope, scope.view())) {
        Some((_, View::Null)) => None,
        Some((_, View::Object(other))) => Some(other.class()),
        Some((_, View::String(name))) if **name == *b"static" => own_scope,
        None => own_scope,
        Some((other, _)) => {
            let name = ops::to_string(vm, other)?;
            let Some(class) = vm.load_class(&name)? else {
                return vm.warning(bytes!["Class \"", name, "\" not found"]).map(|()| Value::NULL);
            };
            Some(class)
        }
    };
    Ok(rebind(vm, closure, this, scope)?.map_or(Value::NULL, Value::from))
}

const HANDLERS: Handlers = Handlers {
    refuses_new: Some(NOT_INSTANTIABLE),
    is_cloneable: true,
    debug_info: Some(debug_info),
    ..Handlers::SEALED
};

#[class(name = "Closure", final, handlers = HANDLERS, stays_inside)]
impl ClosureClass {
    #[method(private)]
    fn __construct() -> Result<(), Throw> {
        Err(Throw::error(NOT_INSTANTIABLE))
    }

    #[method(static, returns = "?Closure")]
    fn bind(
        vm: &Vm,
        #[instance_of("Closure")] closure: &Object,
        new_this: Option<&Object>,
        #[optional(r#""static""#)] new_scope: Option<OneOf<{ OBJECT | STRING | NULL }>>,
    ) -> Result<Value, Throw> {
        bind_with(vm, closure, new_this, new_scope.map(|scope| scope.0))
    }

    #[method(returns = "?Closure")]
    fn bind_to(
        vm: &Vm,
        this: &Object,
        new_this: Option<&Object>,
        #[optional(r#""static""#)] new_scope: Option<OneOf<{ OBJECT | STRING | NULL }>>,
    ) -> Result<Value, Throw> {
        bind_with(vm, this, new_this, new_scope.map(|scope| scope.0))
    }

    fn call(
        call: &Call,
        vm: &Vm,
        this: &Object,
        new_this: &Object,
        #[forwarded] args: &[Value],
    ) -> Result<Value, Throw> {
        let Some(bound) = rebind(vm, closure(this), Some(new_this), Some(new_this.class()))? else {
            return Ok(Value::NULL);
        };
        let (own, bound) = (closure(this), closure(&bound));
        // Only a generator outlives the call, and so gets static variables of its own.
        if own.function().code().is_none_or(|code| code.is_generator) {
            return call.forward(&vm.callable_of(bound.target()), args);
        }
        bound.share_statics_of(own);
        let result = call.forward(&vm.callable_of(bound.target()), args);
        own.share_statics_of(bound);
        result
    }

    #[method(static, returns = "Closure")]
    fn from_callable(vm: &Vm, #[declared("callable")] callback: &Value) -> Result<Value, Throw> {
        match vm.callable(callback) {
            _ if callback.as_object().and_then(Closure::of).is_some() => Ok(callback.clone()),
            Ok(callable) => Ok(vm.closure_of(Target::clone(&callable.target)).into()),
            Err(Uncallable::Reason(reason)) => {
                Err(Throw::type_error(bytes!["Failed to create closure from callable: ", reason]))
            }
            Err(Uncallable::Threw(throw)) => Err(throw),
        }
    }

    #[method(static, returns = "Closure")]
    fn get_current(vm: &Vm) -> Result<Value, Throw> {
        let running = vm.user_frame().and_then(|frame| frame.running_closure());
        running.map(Value::from).ok_or_else(|| Throw::error("Current function is not a closure"))
    }
}
