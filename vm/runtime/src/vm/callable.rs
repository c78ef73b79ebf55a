//! Calls from Rust into PHP.

use crate::{Array, Frame, FrameHeader, Function, Slot, Throw, Value, View, Vm, bytes, interpreter};

/// A callable value that has been looked up, ready for any number of calls.
#[derive(Clone, Copy)]
pub struct Callable<'vm> {
    vm: &'vm Vm,
    function: &'vm Function,
}

impl Vm {
    /// Looks up a callable, or says why it is none, as the end of PHP's "must be a valid callback, ..." does.
    pub fn callable(&self, value: &Value) -> Result<Callable<'_>, Vec<u8>> {
        let missing_class = |class: &[u8]| bytes!["class \"", class, "\" not found"];
        match value.view() {
            View::String(name) => match (self.function(name), memchr::memmem::rfind(name, b"::")) {
                (Some(function), _) => Ok(Callable { vm: self, function }),
                (None, Some(end)) => Err(missing_class(&name[..end])),
                (None, None) => Err(bytes!["function \"", name, "\" not found or invalid function name"]),
            },
            View::Array(array) if array.len() != 2 => Err(bytes!["array callback must have exactly two members"]),
            View::Array(array) => Err(match (array.get(0), array.get(1)) {
                (Some(class), Some(method)) => match (class.as_str(), method.as_str()) {
                    (Some(class), Some(_)) => missing_class(class),
                    (Some(_), None) => bytes!["second array member is not a valid method"],
                    (None, _) => bytes!["first array member is not a valid class name or object"],
                },
                _ => bytes!["array callback has to contain indices 0 and 1"],
            }),
            _ => Err(bytes!["no array or string given"]),
        }
    }

    /// A window above the whole of the running frame, with room for `arguments` arguments.
    pub(crate) fn open_window(&self, function: &Function, arguments: usize) -> Result<Frame, Throw> {
        self.refuse_speculation()?;
        self.check_native_stack()?;
        let window = self.position().0.map_or(self.stack.bottom(), |frame| {
            frame.window(match frame.function().as_user() {
                Some(running) => Slot::RESULT.plus(running.frame_slots),
                None => Slot::variable(frame.argument_count()),
            })
        });
        self.stack.reserve(window, Slot::variable(0).index() as usize + arguments)?;
        window.set_function(function);
        Ok(window)
    }
}

impl<'vm> Callable<'vm> {
    pub fn function(&self) -> &'vm Function {
        self.function
    }

    /// Calls with positional arguments. One that is a reference is passed as such if the parameter wants that; a
    /// plain value for such a parameter draws PHP's warning.
    pub fn call(&self, arguments: impl IntoIterator<Item = Value> + AsMut<[Value]>) -> Result<Value, Throw> {
        let mut arguments = arguments;
        for (position, argument) in arguments.as_mut().iter_mut().enumerate() {
            if argument.as_reference().is_some() || self.function.may_take_reference(position as u32) {
                *argument = self.adapt(position, std::mem::take(argument))?;
            }
        }
        let count = arguments.as_mut().len();
        let window = self.vm.open_window(self.function, count)?;
        arguments.into_iter().zip(0..).for_each(|(argument, index)| window.init(Slot::variable(index), argument));
        interpreter::call_from_rust(self.vm, window, count as u32, None, FrameHeader::CALLBACK)
    }

    /// Calls as `call_user_func_array` does: an element with a string key is a named argument.
    pub fn call_with_array(&self, arguments: &Array) -> Result<Value, Throw> {
        let (mut collected, mut has_named) = (Array::with_capacity(arguments.len()), false);
        for (key, value) in arguments.iter_raw() {
            match &key {
                crate::Key::Int(_) if has_named => {
                    return Err(Throw::error("Cannot use positional argument after named argument"));
                }
                crate::Key::Int(_) => collected.push(self.adapt(collected.len(), value)?),
                crate::Key::Str(name) => {
                    has_named = true;
                    let position = interpreter::named_position(self.function, name, 0, &collected)?;
                    collected.insert(&key, self.adapt(position, value)?);
                }
            }
        }
        let window = self.vm.open_window(self.function, 0)?;
        interpreter::call_from_rust(self.vm, window, 0, Some(collected), FrameHeader::CALLBACK)
    }

    fn adapt(&self, position: usize, mut argument: Value) -> Result<Value, Throw> {
        if !self.function.takes_reference(position) {
            return Ok(argument.into_dereferenced());
        }
        if argument.as_reference().is_none() && self.function.needs_reference(position) {
            let subject = interpreter::describe_argument(self.function, position);
            self.vm.warning(bytes![subject, " must be passed by reference, value given"])?;
            argument.make_reference();
        }
        Ok(argument)
    }
}
