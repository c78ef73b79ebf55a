//! The classes that are only declarations: `stdClass` and the interfaces that the language knows.

use crate::prelude::*;

macro_rules! declarations {
    ($($name:literal => $declaration:literal,)*) => {
        pub const CLASSES: &[BuiltinClass] = &[$(BuiltinClass::new($name, $declaration, &[])),*];
    };
}

declarations! {
    "stdClass" => r"#[\AllowDynamicProperties] class stdClass {}",
    "Traversable" => "interface Traversable {}",
    "IteratorAggregate" => "interface IteratorAggregate extends Traversable { function getIterator(): Traversable; }",
    "Iterator" => "interface Iterator extends Traversable {
        function current(): mixed;
        function next(): void;
        function key(): mixed;
        function valid(): bool;
        function rewind(): void;
    }",
    "ArrayAccess" => "interface ArrayAccess {
        function offsetExists(mixed $offset): bool;
        function offsetGet(mixed $offset): mixed;
        function offsetSet(mixed $offset, mixed $value): void;
        function offsetUnset(mixed $offset): void;
    }",
    "Countable" => "interface Countable { function count(): int; }",
    "Stringable" => "interface Stringable { function __toString(): string; }",
    "Serializable" => "interface Serializable { function serialize(); function unserialize(string $data); }",
    "JsonSerializable" => "interface JsonSerializable { function jsonSerialize(): mixed; }",
    "OuterIterator" => "interface OuterIterator extends Iterator { function getInnerIterator(): ?Iterator; }",
    "SeekableIterator" => "interface SeekableIterator extends Iterator { function seek(int $offset): void; }",
    "RecursiveIterator" => "interface RecursiveIterator extends Iterator {
        function hasChildren(): bool;
        function getChildren(): ?RecursiveIterator;
    }",
    "SplObserver" => "interface SplObserver { function update(SplSubject $subject): void; }",
    "SplSubject" => "interface SplSubject {
        function attach(SplObserver $observer): void;
        function detach(SplObserver $observer): void;
        function notify(): void;
    }",
}
