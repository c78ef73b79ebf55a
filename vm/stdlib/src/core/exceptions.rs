//! `Throwable` and the classes that implement it.

use minivm_runtime::ExceptionSlot::{self, Code, File, Line, Message, Previous, Text as Description, Trace};

use crate::core::errors::E_ERROR;
use crate::prelude::*;

const SEVERITY: u32 = Previous as u32 + 1;

/// An exception of a builtin class that has a code.
pub fn with_code(vm: &Vm, class: &'static str, message: &str, code: i64) -> Throw {
    let exception = vm.catchable(Throw::of_class(class, message));
    exception.inspect(|exception| Code.set(exception, code)).map_or_else(|throw| throw, throw_object)
}

pub fn throw_object(exception: Object) -> Throw {
    minivm_runtime::ThrowKind::Object(exception).into()
}

/// Reads a property, which a subclass may have given a hook, or unset.
#[inline]
fn read(vm: &Vm, this: &Object, slot: u32) -> Result<Value> {
    let (property, value) = (this.class().slots[slot as usize], this.get(slot));
    match value.is_undef() || property.get.is_some() {
        true => vm.read_property(this, &property.name, Some(property.class)),
        false => Ok(value),
    }
}

#[inline]
fn write(vm: &Vm, this: &Object, slot: u32, value: Value) -> Result<()> {
    let (property, old) = (this.class().slots[slot as usize], this.get_raw(slot));
    match old.is_undef() || old.as_reference().is_some() || property.set.is_some() {
        true => vm.write_property(this, &property.name, value, Some(property.class)).map(drop),
        false => {
            this.replace(slot, value);
            Ok(())
        }
    }
}

/// What is not given keeps the default that a subclass may have declared.
fn initialize(call: &Call, code: i64, previous: Option<&Object>) -> Result<()> {
    let given: [(ExceptionSlot, Option<Value>); 3] = [
        (Message, call.arguments.first().map(|message| message.as_str().cloned().unwrap_or_default().into())),
        (Code, (code != 0).then(|| code.into())),
        (Previous, previous.cloned().map(Value::from)),
    ];
    given
        .into_iter()
        .try_for_each(|(slot, value)| value.map_or(Ok(()), |value| write(call.vm, call.this(), slot as u32, value)))
}

const HANDLERS: Handlers = Handlers { is_cloneable: false, ..Handlers::NONE };

#[class(interface, extends = "Stringable")]
impl Throwable {
    fn get_message() -> Str;

    #[method(returns = "")]
    fn get_code() -> Value;

    fn get_file() -> Str;

    fn get_line() -> i64;

    fn get_trace() -> Array;

    #[method(returns = "?Throwable")]
    fn get_previous() -> Option<Object>;

    fn get_trace_as_string() -> Str;
}

#[class(implements = "Throwable", handlers = HANDLERS, stays_inside)]
#[property("protected $message = ''")]
#[property("private string $string = ''")]
#[property("protected $code = 0")]
#[property("protected string $file = ''")]
#[property("protected int $line = 0")]
#[property("private array $trace = []")]
#[property("private ?Throwable $previous = null")]
impl Exception {
    #[method(private)]
    fn __clone() -> Result<()> {
        Err(Throw::of_class("Exception", "Cannot clone object using __clone()"))
    }

    fn __construct(
        call: &Call,
        #[default(b"")] _message: &[u8],
        #[default(0)] code: i64,
        #[default(None)]
        #[instance_of("Throwable")]
        previous: Option<&Object>,
    ) -> Result<()> {
        initialize(call, code, previous)
    }

    /// Drops what `unserialize` has put into the two properties that have no type, if it is of the wrong one.
    #[method(tentative)]
    fn __wakeup(this: &Object) {
        for (slot, tag) in [(Message, Tag::String), (Code, Tag::Int)] {
            if ![tag, Tag::Null].contains(&slot.get(this).tag()) {
                this.replace(slot as u32, Value::UNDEF);
            }
        }
    }

    #[method(final)]
    fn get_message(vm: &Vm, this: &Object) -> Result<Str> {
        ops::to_string(vm, &read(vm, this, Message as u32)?)
    }

    #[method(final, returns = "")]
    fn get_code(vm: &Vm, this: &Object) -> Result<Value> {
        read(vm, this, Code as u32)
    }

    #[method(final, returns = "string")]
    fn get_file(vm: &Vm, this: &Object) -> Result<Value> {
        read(vm, this, File as u32)
    }

    #[method(final, returns = "int")]
    fn get_line(vm: &Vm, this: &Object) -> Result<Value> {
        read(vm, this, Line as u32)
    }

    #[method(final, returns = "array")]
    fn get_trace(vm: &Vm, this: &Object) -> Result<Value> {
        read(vm, this, Trace as u32)
    }

    #[method(final, returns = "?Throwable")]
    fn get_previous(vm: &Vm, this: &Object) -> Result<Value> {
        read(vm, this, Previous as u32)
    }

    #[method(final)]
    fn get_trace_as_string(vm: &Vm, this: &Object) -> Result<Vec<u8>> {
        vm.describe_trace_of(this)
    }

    fn __to_string(vm: &Vm, this: &Object) -> Result<Str> {
        vm.describe_exception(this).inspect(|text| Description.set(this, text.clone()))
    }
}

#[class(implements = "Throwable", handlers = HANDLERS)]
#[property("protected $message = ''")]
#[property("private string $string = ''")]
#[property("protected $code = 0")]
#[property("protected string $file = ''")]
#[property("protected int $line")]
#[property("private array $trace = []")]
#[property("private ?Throwable $previous = null")]
impl Error {
    alias!(Exception: __clone, __construct);

    #[method(tentative)]
    alias!(Exception: __wakeup);

    alias!(Exception: get_message, get_code, get_file, get_line, get_trace, get_previous, get_trace_as_string, __to_string);
}

#[class(extends = "Exception", stays_inside)]
#[property("protected int $severity = 1")]
impl ErrorException {
    fn __construct(
        call: &Call,
        #[default(b"")] _message: &[u8],
        #[default(0)] code: i64,
        #[default(E_ERROR)] severity: i64,
        #[default(None)] filename: Option<&Str>,
        #[default(None)] line: Option<i64>,
        #[default(None)]
        #[instance_of("Throwable")]
        previous: Option<&Object>,
    ) -> Result<()> {
        let (vm, this) = (call.vm, call.this());
        initialize(call, code, previous)?;
        write(vm, this, SEVERITY, severity.into())?;
        filename.map_or(Ok(()), |file| write(vm, this, File as u32, file.clone().into()))?;
        line.or(filename.map(|_| 0)).map_or(Ok(()), |line| write(vm, this, Line as u32, line.into()))
    }

    #[method(final, returns = "int")]
    fn get_severity(vm: &Vm, this: &Object) -> Result<Value> {
        read(vm, this, SEVERITY)
    }
}

#[class(extends = "Error")]
impl ArithmeticError {}

#[class(extends = "Error")]
impl CompileError {}

#[class(extends = "Error")]
impl TypeError {}

#[class(extends = "Error")]
impl UnhandledMatchError {}

#[class(extends = "Error")]
impl ValueError {}

#[class(extends = "ArithmeticError")]
impl DivisionByZeroError {}

#[class(extends = "CompileError")]
impl ParseError {}

#[class(extends = "TypeError")]
impl ArgumentCountError {}

#[class(extends = "Exception")]
impl ClosedGeneratorException {}

#[class(extends = "Exception")]
impl RequestParseBodyException {}
