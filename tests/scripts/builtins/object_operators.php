<?php
require __DIR__ . '/attempt.inc';

enum Suit: int { case Hearts = 1; case Spades = 2; }
class Text { function __construct(public $text) {} function __toString() { return $this->text; } }
class Point { public int $x; protected $y = 2; private $z = 3; }
class Offsets implements ArrayAccess {
    function offsetExists($key): bool { echo "exists\n"; return $key !== 'absent'; }
    function offsetGet($key): mixed { echo "get\n"; return $key; }
    function offsetSet($key, $value): void {}
    function offsetUnset($key): void {}
}

$plain = new stdClass;
attempt(fn() => $plain + 1, fn() => $plain % 2, fn() => ~$plain, fn() => $plain++, fn() => $plain--);
attempt(fn() => (int) $plain, fn() => (float) $plain, fn() => (bool) $plain, fn() => "$plain", fn() => new Text('a') . 'b');
attempt(fn() => (object) 1, fn() => (object) null, fn() => (object) [1, 'a' => 2], fn() => array_map(bin2hex(...), array_keys((array) new Point)));
attempt(fn() => [$plain == 1, $plain < 1.5, $plain == 'a', 'a' < $plain, $plain <=> [], [] <=> $plain, $plain == null]);
attempt(fn() => [Suit::Hearts == 1, Suit::Hearts <=> Suit::Spades, Suit::Spades <=> Suit::Hearts, Suit::Hearts == true]);
attempt(fn() => [new Text('5') == '5.0', new Text(1) <=> new Text(2), new Text(1) == new Point, (object) ['a' => 1] == (object) ['a' => '1']]);
attempt(fn() => [strlen(...) == strlen(...), strlen(...) == trim(...), (fn() => 1) == (fn() => 1)]);
$magic = new class { function __call($name, $arguments) {} };
attempt(fn() => [$magic->a(...) == $magic->a(...), $magic->a(...) == $magic->b(...)]);
attempt(function () {
    [$a, $b] = [new stdClass, new stdClass];
    [$a->self, $b->self] = [$a, $b];
    return $a == $b;
});
attempt(fn() => [1][$plain], fn() => isset([1][$plain]), fn() => 'abc'[$plain], fn() => isset('abc'[$plain]), fn() => $plain[1]);
$offsets = new Offsets;
attempt(fn() => $offsets[1], fn() => isset($offsets[null]), fn() => empty($offsets[0]), fn() => $offsets['absent'] ?? 5, fn() => $offsets[2] ?? 5);
attempt(function () use ($offsets) { [$a, $b] = $offsets; return [$a, $b]; });
attempt(fn() => strlen(new Text('abc')), fn() => strlen($plain), fn() => abs(new Text('1')));
