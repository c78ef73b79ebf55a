//! The slow path of a call to a builtin, and the messages that name the builtin or one of its parameters.
//!
//! Parameters are numbered from one here, as the messages number them.

use std::cell::RefCell;

use super::Call;
use crate::ops::{self, TypeMask};
use crate::{Array, Callable, Class, Object, Throw, Uncallable, Value, Vm, bytes};

/// Why an argument was not callable, kept for the slow path: asking again would repeat autoloads and deprecations.
#[derive(Default)]
pub(super) struct Refusal(RefCell<Option<(Value, Uncallable)>>);

impl Refusal {
    #[cold]
    pub fn keep(vm: &Vm, value: &Value, refusal: Uncallable) {
        vm.state::<Self>().0.replace(Some((value.clone(), refusal)));
    }

    fn take(vm: &Vm, value: &Value) -> Option<Uncallable> {
        let is_same = |kept: &Value| (kept.tag(), kept.payload()) == (value.tag(), value.payload());
        vm.state::<Self>().0.borrow_mut().take_if(|(kept, _)| is_same(kept)).map(|(_, refusal)| refusal)
    }
}

impl<'a> Call<'a> {
    /// The object that a method was called on.
    #[inline(always)]
    pub fn this(&self) -> &'a Object {
        self.context.as_object().expect("a method that is not static has an object")
    }

    /// The class that a method was called on.
    pub fn called_class(&self) -> &'static Class {
        self.context.as_class().unwrap_or_else(|| self.this().class())
    }

    /// `positional`, and then the named arguments that a `#[forwarded]` parameter took.
    pub fn forwarded_arguments(&self, positional: &[Value]) -> Array {
        let mut arguments: Array = positional.iter().cloned().collect();
        self.named_arguments().iter().flat_map(Array::iter).for_each(|(name, value)| arguments.insert(&name, value));
        arguments
    }

    fn named_arguments(&self) -> Option<Array> {
        self.vm.position().0?.extra_arguments()
    }

    /// Calls `callback` with the arguments of a `#[forwarded]` parameter.
    pub fn forward(&self, callback: &Callable, positional: &[Value]) -> Result<Value, Throw> {
        match self.named_arguments() {
            Some(_) => callback.call_with_array(&self.forwarded_arguments(positional)),
            None => callback.call(positional.to_vec()),
        }
    }

    /// Whether the value is an object, but no instance of the builtin class.
    #[inline]
    pub fn is_foreign_object(&self, value: &Value, class: &'static str) -> bool {
        value.as_object().is_some_and(|object| !object.class().is_a(self.vm.builtin_class(class)))
    }

    /// Runs the builtin again with arguments of exactly the types it declares, or throws.
    #[cold]
    #[inline(never)]
    pub fn coerce_and_run(&self) -> Result<Value, Throw> {
        self.check_count()?;
        let mut arguments = self.arguments.to_vec();
        for (index, (argument, parameter)) in arguments.iter_mut().zip(self.builtin.parameters).enumerate() {
            let words = self.builtin.words(index);
            if argument.is_undef() && words.default.is_none() {
                let complaint = match parameter.optional {
                    true => "must be passed explicitly, because the default value is not known",
                    false => "not passed",
                };
                return Err(Throw::argument_count(self.about(index + 1, complaint)));
            } else if argument.is_undef() {
                continue;
            }
            if parameter.by_reference && !parameter.accepts_value {
                self.coerce_to(index + 1, &argument.make_reference().get(), parameter.types, words.class)?;
            } else if !parameter.by_reference {
                *argument = self.coerce_to(index + 1, argument, parameter.types, words.class)?;
            }
        }
        (self.builtin.run)(&Call { arguments: &arguments, ..*self })
    }

    fn check_count(&self) -> Result<(), Throw> {
        let (parameters, given) = (self.builtin.parameters, self.arguments.len());
        let least = parameters.iter().filter(|parameter| !parameter.optional).count();
        let most = if parameters.iter().any(|parameter| parameter.variadic) { usize::MAX } else { parameters.len() };
        let (bound, count) = match given {
            _ if (least..=most).contains(&given) => return Ok(()),
            _ if least == most => ("exactly", least),
            _ if given < least => ("at least", least),
            _ => ("at most", most),
        };
        Err(self.count_error(bound, count))
    }

    /// The error for the wrong number of arguments. `bound` is "exactly", "at least" or "at most".
    #[cold]
    pub fn count_error(&self, bound: &str, count: usize) -> Throw {
        let (name, given, plural) = (self.builtin.name, self.arguments.len(), if count == 1 { "" } else { "s" });
        Throw::argument_count(format!("{name}() expects {bound} {count} argument{plural}, {given} given"))
    }

    /// The value as a parameter of these types receives it.
    pub fn coerce(&self, number: usize, value: &Value, types: TypeMask) -> Result<Value, Throw> {
        self.coerce_to(number, value, types, None)
    }

    fn coerce_to(
        &self,
        number: usize,
        value: &Value,
        types: TypeMask,
        class: Option<&'static str>,
    ) -> Result<Value, Throw> {
        if types.intersects(ops::type_of(value)) && !class.is_some_and(|class| self.is_foreign_object(value, class)) {
            return Ok(value.clone());
        }
        if types.contains(TypeMask::CALLABLE) {
            let or_null = if types.contains(TypeMask::NULL) { " or null" } else { "" };
            return match Refusal::take(self.vm, value).map_or_else(|| self.vm.callable(value), Err) {
                Ok(_) => Ok(value.clone()),
                Err(Uncallable::Threw(throw)) => Err(throw),
                Err(Uncallable::Reason(reason)) => {
                    Err(self.type_error(number, bytes!["must be a valid callback", or_null, ", ", reason]))
                }
            };
        }
        // Unlike a script's functions, builtins still take null for a scalar. It converts as false does.
        let scalar = if value.is_null() && !self.strict { &Value::FALSE } else { value };
        let coerced = match types.contains(TypeMask::BOOL) && scalar.as_bool().is_some() {
            true => Some(scalar.clone()),
            false => ops::coerce(self.vm, scalar, types, self.strict)?,
        };
        let coerced = coerced.ok_or_else(|| self.wrong_type(number, &describe(types, class), value))?;
        if value.is_null() {
            let (name, parameter, types) = (self.builtin.name, self.parameter(number), describe(types, class));
            self.vm
                .deprecated(format!("{name}(): Passing null to parameter {parameter} of type {types} is deprecated"))?;
        }
        Ok(coerced)
    }

    fn parameter(&self, number: usize) -> String {
        match self.builtin.parameters.get(number - 1).filter(|parameter| !parameter.variadic) {
            Some(_) => format!("#{number} (${})", self.builtin.words(number - 1).name),
            None => format!("#{number}"),
        }
    }

    /// `name(): Argument #1 ($parameter) complaint`.
    #[cold]
    pub fn about(&self, number: usize, complaint: impl AsRef<[u8]>) -> Vec<u8> {
        bytes![self.builtin.name, "(): Argument ", self.parameter(number), " ", complaint]
    }

    #[cold]
    pub fn value_error(&self, number: usize, complaint: impl AsRef<[u8]>) -> Throw {
        Throw::value_error(self.about(number, complaint))
    }

    #[cold]
    pub fn type_error(&self, number: usize, complaint: impl AsRef<[u8]>) -> Throw {
        Throw::type_error(self.about(number, complaint))
    }

    #[cold]
    pub fn wrong_type(&self, number: usize, expected: &str, given: &Value) -> Throw {
        self.type_error(number, format!("must be of type {expected}, {} given", ops::value_name(given)))
    }

    /// Throws a `ValueError` about an argument unless `condition` holds.
    #[inline(always)]
    pub fn require(&self, condition: bool, number: usize, complaint: &str) -> Result<(), Throw> {
        if condition { Ok(()) } else { Err(self.value_error(number, complaint)) }
    }

    /// Warns with the builtin's name in front.
    #[cold]
    pub fn warning(&self, message: impl AsRef<[u8]>) -> Result<(), Throw> {
        self.vm.warning(bytes![self.builtin.name, "(): ", message])
    }

    #[cold]
    pub fn deprecated(&self, message: impl AsRef<[u8]>) -> Result<(), Throw> {
        self.vm.deprecated(bytes![self.builtin.name, "(): ", message])
    }
}

fn describe(types: TypeMask, class: Option<&str>) -> String {
    let members = [
        (TypeMask::OBJECT, class.unwrap_or("object")),
        (TypeMask::ARRAY, "array"),
        (TypeMask::STRING, "string"),
        (TypeMask::INT, "int"),
        (TypeMask::FLOAT, "float"),
        (TypeMask::BOOL, "bool"),
        (TypeMask::RESOURCE, "resource"),
        (TypeMask::NULL, "null"),
    ];
    let names: Vec<_> = members.iter().filter(|(member, _)| types.contains(*member)).map(|(_, name)| *name).collect();
    match names[..] {
        ["resource", "null"] => "resource or null".into(),
        [name, "null"] => format!("?{name}"),
        _ => names.join("|"),
    }
}
