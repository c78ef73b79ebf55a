//! The classes that are only declarations: `stdClass` and the interfaces that the language knows.

use crate::prelude::*;

#[class(name = "stdClass", attribute = "AllowDynamicProperties")]
impl StdClass {}

#[class(interface)]
impl Traversable {}

#[class(interface, extends = "Traversable", tentative)]
impl IteratorAggregate {
    #[method(returns = "Traversable")]
    fn get_iterator() -> Object;
}

#[class(name = "Iterator", interface, extends = "Traversable", tentative)]
impl IteratorInterface {
    fn current() -> Value;

    fn next();

    fn key() -> Value;

    fn valid() -> bool;

    fn rewind();
}

#[class(interface, tentative)]
impl ArrayAccess {
    fn offset_exists(offset: &Value) -> bool;

    fn offset_get(offset: &Value) -> Value;

    fn offset_set(offset: &Value, value: &Value);

    fn offset_unset(offset: &Value);
}

#[class(interface, tentative)]
impl Countable {
    fn count() -> i64;
}

#[class(interface)]
impl Stringable {
    fn __to_string() -> Str;
}

#[class(interface)]
impl Serializable {
    #[method(returns = "")]
    fn serialize() -> Value;

    #[method(returns = "")]
    fn unserialize(data: &Str) -> Value;
}
