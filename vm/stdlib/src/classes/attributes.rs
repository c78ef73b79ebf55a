//! The attributes that the language acts on, and the wrapper that `#[\SensitiveParameter]` puts in backtraces.

use crate::prelude::*;

const fn strict(name: &'static str, declaration: &'static str, methods: &'static [Builtin]) -> BuiltinClass {
    BuiltinClass { refuses_dynamic_properties: true, ..BuiltinClass::new(name, declaration, methods) }
}

/// An attribute with no arguments.
macro_rules! marker {
    ($class:literal, $targets:literal) => {
        strict(
            $class,
            concat!("#[Attribute(", $targets, ")] final class ", $class, " { function __construct() {} }"),
            &[Builtin { name: concat!($class, "::__construct"), ..construct_marker::BUILTIN }],
        )
    };
}

const TARGET_ALL: i64 = 127;

pub const CLASSES: &[BuiltinClass] = &[
    BuiltinClass::new(
        "Attribute",
        "#[Attribute(1)] final class Attribute {
            const int TARGET_CLASS = 1, TARGET_FUNCTION = 2, TARGET_METHOD = 4, TARGET_PROPERTY = 8,
                TARGET_CLASS_CONSTANT = 16, TARGET_PARAMETER = 32, TARGET_CONSTANT = 64, TARGET_ALL = 127,
                IS_REPEATABLE = 128;
            public int $flags;
            function __construct(int $flags = Attribute::TARGET_ALL) {}
        }",
        methods![construct_attribute],
    ),
    marker!("AllowDynamicProperties", 1),
    marker!("Override", 12),
    marker!("ReturnTypeWillChange", 4),
    marker!("SensitiveParameter", 32),
    strict("DelayedTargetValidation", "#[Attribute(127)] final class DelayedTargetValidation {}", &[]),
    strict(
        "Deprecated",
        "#[Attribute(87)] final class Deprecated {
            public readonly ?string $message;
            public readonly ?string $since;
            function __construct(?string $message = null, ?string $since = null) {}
        }",
        methods![construct_deprecated],
    ),
    strict(
        "NoDiscard",
        "#[Attribute(6)] final class NoDiscard {
            public readonly ?string $message;
            function __construct(?string $message = null) {}
        }",
        methods![construct_no_discard],
    ),
    BuiltinClass {
        is_serializable: false,
        debug_info: Some(|_, _| Ok(Array::new())),
        elements: Some(|_| Array::new()),
        ..strict(
            "SensitiveParameterValue",
            "final class SensitiveParameterValue {
                private readonly mixed $value;
                function __construct(mixed $value) {}
                function getValue(): mixed {}
                function __debugInfo(): array {}
            }",
            methods![construct_sensitive, get_value, debug_info],
        )
    },
];

/// Sets the object's properties, in the order of their declarations.
fn initialize<const N: usize>(vm: &Vm, this: &Object, values: [Value; N]) -> Result<()> {
    let mut pairs = this.class().slots.iter().zip(values);
    pairs.try_for_each(|(property, value)| vm.write_property(this, &property.name, value, Some(this.class())).map(drop))
}

fn nullable(text: Option<&Str>) -> Value {
    text.cloned().map_or(Value::NULL, Value::from)
}

#[builtin(stays_inside, method = "Override::__construct")]
fn construct_marker() {}

#[builtin(stays_inside, method = "Attribute::__construct")]
fn construct_attribute(vm: &Vm, this: &Object, #[default(TARGET_ALL)] flags: i64) -> Result<()> {
    initialize(vm, this, [flags.into()])
}

#[builtin(stays_inside, method = "Deprecated::__construct")]
fn construct_deprecated(
    vm: &Vm,
    this: &Object,
    #[default(None)] message: Option<&Str>,
    #[default(None)] since: Option<&Str>,
) -> Result<()> {
    initialize(vm, this, [nullable(message), nullable(since)])
}

#[builtin(stays_inside, method = "NoDiscard::__construct")]
fn construct_no_discard(vm: &Vm, this: &Object, #[default(None)] message: Option<&Str>) -> Result<()> {
    initialize(vm, this, [nullable(message)])
}

#[builtin(stays_inside, method = "SensitiveParameterValue::__construct")]
fn construct_sensitive(vm: &Vm, this: &Object, value: Value) -> Result<()> {
    initialize(vm, this, [value])
}

#[builtin(stays_inside, method = "SensitiveParameterValue::getValue")]
fn get_value(vm: &Vm, this: &Object) -> Result<Value> {
    vm.read_property(this, &"value".into(), Some(this.class()))
}

#[builtin(stays_inside, method = "SensitiveParameterValue::__debugInfo")]
fn debug_info() -> Array {
    Array::new()
}
