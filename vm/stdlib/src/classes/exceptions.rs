//! `Throwable` and the classes that implement it.

use minivm_runtime::ExceptionSlot::{self, Code, File, Line, Message, Previous, Text as Description, Trace};

use crate::errors::E_ERROR;
use crate::prelude::*;

/// `Exception` or `Error`, whose properties are in the order of [`ExceptionSlot`].
macro_rules! root {
    ($class:literal, $line:literal) => {
        root!($class, $line, construct "__construct", wake_up "__wakeup", refuse_clone "__clone", get_message "getMessage",
            get_code "getCode", get_file "getFile", get_line "getLine", get_trace "getTrace", get_previous "getPrevious",
            get_trace_as_string "getTraceAsString", to_string "__toString")
    };
    ($class:literal, $line:literal, $($method:ident $name:literal),*) => {
        BuiltinClass {
            is_cloneable: false,
            ..BuiltinClass::new(
                $class,
                concat!("class ", $class, " implements Throwable {
                    protected $message = '';
                    private string $string = '';
                    protected $code = 0;
                    protected string $file = '';
                    protected int $line", $line, ";
                    private array $trace = [];
                    private ?Throwable $previous = null;
                    private function __clone(): void {}
                    function __construct(string $message = \"\", int $code = 0, ?Throwable $previous = null) {}
                    function __wakeup(): void {}
                    final function getMessage(): string {}
                    final function getCode() {}
                    final function getFile(): string {}
                    final function getLine(): int {}
                    final function getTrace(): array {}
                    final function getPrevious(): ?Throwable {}
                    final function getTraceAsString(): string {}
                    function __toString(): string {}
                }"),
                &[$(Builtin { name: concat!($class, "::", $name), ..$method::BUILTIN }),*],
            )
        }
    };
}

macro_rules! derived {
    ($($parent:ident: $($class:ident)+,)*) => {
        pub const DERIVED_CLASSES: &[BuiltinClass] = &[$($(BuiltinClass {
            is_cloneable: false,
            ..BuiltinClass::new(
                stringify!($class),
                concat!("class ", stringify!($class), " extends ", stringify!($parent), " {}"),
                &[],
            )
        },)+)*];
    };
}

pub const CLASSES: &[BuiltinClass] = &[
    BuiltinClass::new(
        "Throwable",
        "interface Throwable extends Stringable {
            function getMessage(): string;
            function getCode();
            function getFile(): string;
            function getLine(): int;
            function getTrace(): array;
            function getPrevious(): ?Throwable;
            function getTraceAsString(): string;
        }",
        &[],
    ),
    root!("Exception", " = 0"),
    root!("Error", ""),
    BuiltinClass {
        is_cloneable: false,
        ..BuiltinClass::new(
            "ErrorException",
            r#"class ErrorException extends Exception {
                protected int $severity = 1;
                function __construct(
                    string $message = "", int $code = 0, int $severity = E_ERROR, ?string $filename = null,
                    ?int $line = null, ?Throwable $previous = null,
                ) {}
                final function getSeverity(): int {}
            }"#,
            methods![construct_error_exception, get_severity],
        )
    },
];

derived! {
    Error: ArithmeticError AssertionError CompileError TypeError UnhandledMatchError ValueError,
    ArithmeticError: DivisionByZeroError,
    CompileError: ParseError,
    TypeError: ArgumentCountError,
    Exception: ClosedGeneratorException JsonException LogicException RuntimeException,
    LogicException: BadFunctionCallException DomainException InvalidArgumentException LengthException OutOfRangeException,
    BadFunctionCallException: BadMethodCallException,
    RuntimeException: OutOfBoundsException OverflowException RangeException UnderflowException UnexpectedValueException,
}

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

#[builtin(stays_inside, method = "Exception::__construct")]
fn construct(
    call: &Call,
    #[default(b"")] _message: &[u8],
    #[default(0)] code: i64,
    #[default(None)]
    #[instance_of("Throwable")]
    previous: Option<&Object>,
) -> Result<()> {
    initialize(call, code, previous)
}

#[builtin(stays_inside, method = "ErrorException::__construct")]
fn construct_error_exception(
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

/// Drops what `unserialize` has put into the two properties that have no type, if it is of the wrong one.
#[builtin(stays_inside, method = "Exception::__wakeup")]
fn wake_up(this: &Object) {
    for (slot, tag) in [(Message, Tag::String), (Code, Tag::Int)] {
        if ![tag, Tag::Null].contains(&slot.get(this).tag()) {
            this.replace(slot as u32, Value::UNDEF);
        }
    }
}

#[builtin(stays_inside, method = "Exception::__clone")]
fn refuse_clone() -> Result<()> {
    Err(Throw::of_class("Exception", "Cannot clone object using __clone()"))
}

#[builtin(stays_inside, method = "Exception::getMessage")]
fn get_message(vm: &Vm, this: &Object) -> Result<Str> {
    ops::to_string(vm, &read(vm, this, Message as u32)?)
}

macro_rules! getters {
    ($($name:ident $method:literal $slot:expr,)*) => {
        $(
            #[builtin(stays_inside, method = $method)]
            fn $name(vm: &Vm, this: &Object) -> Result<Value> {
                read(vm, this, $slot as u32)
            }
        )*
    };
}

getters! {
    get_code "Exception::getCode" Code,
    get_file "Exception::getFile" File,
    get_line "Exception::getLine" Line,
    get_trace "Exception::getTrace" Trace,
    get_previous "Exception::getPrevious" Previous,
    get_severity "ErrorException::getSeverity" SEVERITY,
}

#[builtin(stays_inside, method = "Exception::getTraceAsString")]
fn get_trace_as_string(vm: &Vm, this: &Object) -> Result<Vec<u8>> {
    vm.describe_trace_of(this)
}

#[builtin(stays_inside, method = "Exception::__toString")]
fn to_string(vm: &Vm, this: &Object) -> Result<Str> {
    vm.describe_exception(this).inspect(|text| Description.set(this, text.clone()))
}
