//! The attributes that the language acts on, and the wrapper that `#[\SensitiveParameter]` puts in backtraces.

use crate::prelude::*;

const TARGET_ALL: i64 = 127;

/// Sets the object's properties, in the order of their declarations.
fn initialize<const N: usize>(vm: &Vm, this: &Object, values: [Value; N]) -> Result<()> {
    let mut pairs = this.class().slots.iter().zip(values);
    pairs.try_for_each(|(property, value)| vm.write_property(this, &property.name, value, Some(this.class())).map(drop))
}

fn nullable(text: Option<&Str>) -> Value {
    text.cloned().map_or(Value::NULL, Value::from)
}

const STRICT: Handlers = Handlers { refuses_dynamic_properties: true, ..Handlers::NONE };

const HIDING: Handlers = Handlers {
    is_serializable: false,
    debug_info: Some(|_, _| Ok(Array::new())),
    to_array: Some(|_| Array::new()),
    ..STRICT
};

#[class(final, attribute = "Attribute(1)", stays_inside)]
#[property("public int $flags")]
impl Attribute {
    const TARGET_CLASS: i64 = 1;
    const TARGET_FUNCTION: i64 = 2;
    const TARGET_METHOD: i64 = 4;
    const TARGET_PROPERTY: i64 = 8;
    const TARGET_CLASS_CONSTANT: i64 = 16;
    const TARGET_PARAMETER: i64 = 32;
    const TARGET_CONSTANT: i64 = 64;
    const TARGET_ALL: i64 = TARGET_ALL;
    const IS_REPEATABLE: i64 = 128;

    fn __construct(vm: &Vm, this: &Object, #[default(TARGET_ALL)] flags: i64) -> Result<()> {
        initialize(vm, this, [flags.into()])
    }
}

#[class(final, attribute = "Attribute(1)", handlers = STRICT, stays_inside)]
impl AllowDynamicProperties {
    fn __construct() {}
}

#[class(final, attribute = "Attribute(12)", handlers = STRICT)]
impl Override {
    alias!(AllowDynamicProperties: __construct);
}

#[class(final, attribute = "Attribute(4)", handlers = STRICT)]
impl ReturnTypeWillChange {
    alias!(AllowDynamicProperties: __construct);
}

#[class(final, attribute = "Attribute(32)", handlers = STRICT)]
impl SensitiveParameter {
    alias!(AllowDynamicProperties: __construct);
}

#[class(final, attribute = "Attribute(127)", handlers = STRICT)]
impl DelayedTargetValidation {}

#[class(final, attribute = "Attribute(87)", handlers = STRICT, stays_inside)]
#[property("public readonly ?string $message")]
#[property("public readonly ?string $since")]
impl Deprecated {
    fn __construct(
        vm: &Vm,
        this: &Object,
        #[default(None)] message: Option<&Str>,
        #[default(None)] since: Option<&Str>,
    ) -> Result<()> {
        initialize(vm, this, [nullable(message), nullable(since)])
    }
}

#[class(final, attribute = "Attribute(6)", handlers = STRICT, stays_inside)]
#[property("public readonly ?string $message")]
impl NoDiscard {
    fn __construct(vm: &Vm, this: &Object, #[default(None)] message: Option<&Str>) -> Result<()> {
        initialize(vm, this, [nullable(message)])
    }
}

#[class(final, handlers = HIDING, stays_inside)]
#[property("private readonly mixed $value")]
impl SensitiveParameterValue {
    fn __construct(vm: &Vm, this: &Object, value: Value) -> Result<()> {
        initialize(vm, this, [value])
    }

    fn get_value(vm: &Vm, this: &Object) -> Result<Value> {
        vm.read_property(this, &"value".into(), Some(this.class()))
    }

    fn __debug_info() -> Array {
        Array::new()
    }
}
