//! Stream contexts: options for wrappers, by wrapper.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::handle::{Handle, invalid_resource};
use crate::prelude::*;

#[derive(Default)]
struct Context {
    options: RefCell<Array>,
    notification: RefCell<Option<Value>>,
}

impl Context {
    fn set(&self, wrapper: &Key, name: &Key, value: Value) {
        let mut options = self.options.take();
        let cell = options.cell(wrapper);
        let mut own = std::mem::take(cell).into_array().unwrap_or_default();
        own.insert(name, value);
        *cell = own.into();
        self.options.replace(options);
    }

    fn set_options(&self, options: &Array) -> Result<()> {
        for (wrapper, own) in options.iter() {
            let own = own.as_array().filter(|_| matches!(wrapper, Key::Str(_))).ok_or_else(|| {
                Throw::value_error("Options should have the form [\"wrappername\"][\"optionname\"] = $value")
            })?;
            let named = own.iter().filter(|(name, _)| matches!(name, Key::Str(_)));
            named.for_each(|(name, value)| self.set(&wrapper, &name, value));
        }
        Ok(())
    }

    fn set_parameters(&self, call: &Call, parameters: &Array) -> Result<()> {
        if let Some(callback) = parameters.get(&Key::from("notification")) {
            match call.vm.callable(&callback) {
                Ok(_) => {}
                Err(Uncallable::Threw(throw)) => return Err(throw),
                // Without curl, Composer has a factory register its protected method. Each call checks the access.
                Err(Uncallable::Reason(_)) if names_a_method(&callback) => {}
                Err(Uncallable::Reason(reason)) => {
                    return Err(call.type_error(1, bytes!["must be an array with valid callbacks as values, ", reason]));
                }
            }
            self.notification.replace(Some(callback));
        }
        let Some(options) = parameters.get(&Key::from("options")) else { return Ok(()) };
        self.set_options(options.as_array().ok_or_else(|| Throw::type_error("Invalid stream/context parameter"))?)
    }
}

/// Whether this is an object and one of its methods, whoever may call it.
fn names_a_method(callback: &Value) -> bool {
    let Some(pair) = callback.as_array() else { return false };
    let (Some(object), Some(name)) = (pair.get(&Key::Int(0)), pair.get(&Key::Int(1))) else { return false };
    object.as_object().zip(name.as_str()).is_some_and(|(object, name)| object.class().method_named(name).is_some())
}

/// An option of one wrapper's.
pub fn option(context: Option<&Resource>, wrapper: &str, name: &str) -> Option<Value> {
    let options = context?.content::<Context>()?.options.borrow().get(&Key::from(wrapper))?;
    options.as_array()?.get(&Key::from(name))
}

pub fn set_option(context: Option<&Resource>, wrapper: &str, name: &str, value: Value) {
    if let Some(context) = context.and_then(Resource::content::<Context>) {
        context.set(&wrapper.into(), &name.into(), value);
    }
}

pub fn notification(context: Option<&Resource>) -> Option<Value> {
    context?.content::<Context>()?.notification.borrow().clone()
}

fn new_context() -> Resource {
    Resource::new("stream-context", Rc::new(Context::default()))
}

#[derive(Default)]
struct DefaultContext(OnceCell<Resource>);

pub fn default_context(vm: &Vm) -> Resource {
    vm.state::<DefaultContext>().0.get_or_init(new_context).clone()
}

/// The default context, if anything has needed it so far.
pub fn existing_default(vm: &Vm) -> Option<Resource> {
    vm.state::<DefaultContext>().0.get().cloned()
}

/// The context that a `$context` argument stands for.
pub fn given_or_default(call: &Call, context: Option<&Resource>) -> Result<Resource> {
    match context {
        Some(context) if context.content::<Context>().is_none() => Err(invalid_resource(call, "Stream-Context")),
        Some(context) => Ok(context.clone()),
        None => Ok(default_context(call.vm)),
    }
}

/// A context, or that of a stream.
fn context_of(call: &Call, resource: &Resource) -> Result<Rc<Context>> {
    let of_stream = |stream: Rc<Handle>| stream.context.borrow_mut().get_or_insert_with(new_context).content();
    let context = resource.content().or_else(|| resource.content().and_then(of_stream));
    context.ok_or_else(|| call.type_error(1, "must be a valid stream/context"))
}

#[builtin]
fn stream_context_create(
    call: &Call,
    #[default(None)] options: Option<&Array>,
    #[default(None)] params: Option<&Array>,
) -> Result<Resource> {
    let resource = new_context();
    let context = context_of(call, &resource)?;
    options.map_or(Ok(()), |options| context.set_options(options))?;
    params.map_or(Ok(()), |params| context.set_parameters(call, params)).map(|()| resource)
}

#[builtin]
fn stream_context_get_default(call: &Call, #[default(None)] options: Option<&Array>) -> Result<Resource> {
    stream_context_set_default(call, options.unwrap_or(&Array::new()))
}

#[builtin]
fn stream_context_set_default(call: &Call, options: &Array) -> Result<Resource> {
    let context = default_context(call.vm);
    stream_context_set_options(call, &context, options).map(|_| context)
}

#[builtin]
fn stream_context_get_options(call: &Call, stream_or_context: &Resource) -> Result<Array> {
    Ok(context_of(call, stream_or_context)?.options.borrow().clone())
}

#[builtin(returns = "true")]
fn stream_context_set_options(call: &Call, context: &Resource, options: &Array) -> Result<bool> {
    context_of(call, context)?.set_options(options).map(|()| true)
}

#[builtin(returns = "true")]
fn stream_context_set_option(
    call: &Call,
    context: &Resource,
    wrapper_or_options: OneOf<{ ARRAY | STRING }>,
    #[default(None)] option_name: Option<&Str>,
    #[optional] value: Option<Value>,
) -> Result<bool> {
    if call.arguments.len() == 2 {
        call.vm.deprecated(
            "Calling stream_context_set_option() with 2 arguments is deprecated, use stream_context_set_options() instead",
        )?;
    }
    let context = context_of(call, context)?;
    let when = |kind| format!("when argument #2 ($wrapper_or_options) is {kind}");
    match (wrapper_or_options.view(), option_name, value) {
        (View::Array(options), None, None) => context.set_options(options)?,
        (View::Array(_), Some(_), _) => return Err(call.value_error(3, bytes!["must be null ", when("an array")])),
        (View::Array(_), ..) => return Err(call.value_error(4, bytes!["cannot be provided ", when("an array")])),
        (View::String(wrapper), Some(name), Some(value)) => {
            context.set(&wrapper.clone().into(), &name.clone().into(), value);
        }
        (_, None, _) => return Err(call.value_error(3, bytes!["cannot be null ", when("a string")])),
        _ => return Err(call.value_error(4, bytes!["must be provided ", when("a string")])),
    }
    Ok(true)
}

#[builtin]
fn stream_context_get_params(call: &Call, context: &Resource) -> Result<Array> {
    let context = context_of(call, context)?;
    let notification = context.notification.borrow().clone().map(|callback| (Key::from("notification"), callback));
    let options = (Key::from("options"), context.options.borrow().clone().into());
    Ok(notification.into_iter().chain([options]).collect())
}

#[builtin(returns = "true")]
fn stream_context_set_params(call: &Call, context: &Resource, params: &Array) -> Result<bool> {
    context_of(call, context)?.set_parameters(call, params).map(|()| true)
}

impl Native for Context {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        visit(&self.options.borrow().peek_value());
        self.notification.borrow().iter().for_each(visit);
    }
}
