<?php
require __DIR__ . '/attempt.inc';

class Point {
    public int $doubled = 0 { set => 2 * $value; }
    public private(set) int $locked = 0;
    function __construct(public readonly int $x = 0, public readonly array $tags = []) {}
    function with(array $changes) { return clone($this, $changes); }
}
class Resetting { function __construct(public readonly int $id) {} function __clone() { $this->id = 0; } function with($id) { return clone($this, ['id' => $id]); } }
class Magic { function __set($name, $value) { echo "__set $name\n"; } function __destruct() { echo "freed\n"; } }
class Single { private function __clone() {} }
enum Suit { case Hearts; }
[$point, $object] = [new Point, new stdClass];
attempt(
    fn() => $point->with(['x' => '1', 'doubled' => 2, 'locked' => 3]),
    fn() => $point->with([])->with(['tags' => [1]])->with(['tags' => [2]]),
    fn() => clone($point, ['locked' => 1]),
    fn() => clone($point, ['extra' => 1]),
    fn() => clone($object, [1, 'a' => 2]),
    fn() => clone($object, ["\0a" => 1]),
    fn() => clone(withProperties: ['a' => 1], object: $object),
    fn() => clone(...[$object, ['a' => 1]]),
    fn() => [clone($object), clone($object,), \clone($object), call_user_func('clone', $object, ['a' => 1])],
    fn() => new Resetting(1)->with(2),
    fn() => clone(new Magic, ['a' => 1, 'b' => 2]),
    fn() => clone(new Single, []),
    fn() => clone(Suit::Hearts, []),
    fn() => clone(1, []),
    fn() => clone 1,
    fn() => clone($object, 1),
    fn() => clone(),
    fn() => clone($object, [], 3),
    function () use ($object) { $value = 1; return clone($object, ['a' => &$value]); },
    function () use ($object) { $value = 1; $changes = ['a' => &$value]; unset($value); return clone($object, $changes); },
    fn() => assert(!clone($object, ['a' => 1])),
    fn() => $point,
);
