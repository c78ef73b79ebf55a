//! The interfaces and exceptions of the Standard PHP Library.

use crate::prelude::*;

#[class(interface, extends = "Iterator", tentative)]
impl OuterIterator {
    #[method(returns = "?Iterator")]
    fn get_inner_iterator() -> Option<Object>;
}

#[class(interface, extends = "Iterator", tentative)]
impl SeekableIterator {
    fn seek(offset: i64);
}

#[class(interface, extends = "Iterator", tentative)]
impl RecursiveIterator {
    fn has_children() -> bool;

    #[method(returns = "?RecursiveIterator")]
    fn get_children() -> Option<Object>;
}

#[class(interface, tentative)]
impl SplObserver {
    fn update(#[instance_of("SplSubject")] subject: &Object);
}

#[class(interface, tentative)]
impl SplSubject {
    fn attach(#[instance_of("SplObserver")] observer: &Object);

    fn detach(#[instance_of("SplObserver")] observer: &Object);

    fn notify();
}

#[class(extends = "Exception")]
impl LogicException {}

#[class(extends = "LogicException")]
impl BadFunctionCallException {}

#[class(extends = "BadFunctionCallException")]
impl BadMethodCallException {}

#[class(extends = "LogicException")]
impl DomainException {}

#[class(extends = "LogicException")]
impl InvalidArgumentException {}

#[class(extends = "LogicException")]
impl LengthException {}

#[class(extends = "LogicException")]
impl OutOfRangeException {}

#[class(extends = "Exception")]
impl RuntimeException {}

#[class(extends = "RuntimeException")]
impl OutOfBoundsException {}

#[class(extends = "RuntimeException")]
impl OverflowException {}

#[class(extends = "RuntimeException")]
impl RangeException {}

#[class(extends = "RuntimeException")]
impl UnderflowException {}

#[class(extends = "RuntimeException")]
impl UnexpectedValueException {}
