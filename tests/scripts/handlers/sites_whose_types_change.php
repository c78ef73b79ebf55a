<?php
// An opline that has settled on one type, layout, constant or callee still does the right thing for the next.

enum Suit { case Hearts; case Spades; }
class Code { const ONE = 1; const TEXT = '2'; const THREE = 3; }

function attempt(callable $work) {
    try {
        echo var_export($work(), true), ' ';
    } catch (Error $error) {
        echo $error->getMessage(), ' ';
    }
}
set_error_handler(function ($level, $message) { echo "[$message] "; });

$numbers = [6, 6, 2.5, 2.5, PHP_INT_MAX, PHP_INT_MIN, -1, 0, '3', -0.0, 4];
foreach ($numbers as $a) {
    foreach ([3, -1, 0, 0.5] as $b) {
        attempt(fn () => $a + $b);
        attempt(fn () => $a * $b);
        attempt(fn () => $a / $b);
        attempt(fn () => $a <=> $b);
        attempt(fn () => implode(',', [min($a, $b), max($b, $a), abs($a), 2 - $a, $a / 2, 1.5 * $a]));
        attempt(fn () => (int) $a % (int) $b . ',' . intdiv((int) $a, (int) $b));
    }
    echo "\n";
}

$containers = [[1, 2], [1, 2], [1.5, 2.5], [true, false], ['a', 2], [1 => 'hash', 0 => 0], 'xy', 'xy', 'x', [1], null];
foreach ($containers as $container) {
    attempt(fn () => $container[1]);
    attempt(fn () => $container[1] ?? 'none');
    attempt(fn () => isset($container[1]) . ',' . empty($container[1]));
    attempt(function () use ($container) { [, $second] = $container; return $second; });
    attempt(function () use ($container) { $rows = [$container]; $rows[0][1] += 1; $rows[0][1] *= 1.5; return json_encode([$rows, $container]); });
    echo "\n";
}

foreach ([['a' => 1, 'b' => 2], ['a' => 1, 'b' => 2], ['b' => 5, 'a' => PHP_INT_MAX], ['b' => 1], [1, 2]] as $row) {
    attempt(function () use ($row) { $row['b'] = 0; $row['b'] = $row['a']; $row['a']++; return json_encode($row) . abs($row['b']); });
}
echo "\n";

foreach ([1, 1, 3, '1', 2, true, 3.0, Suit::Spades, Suit::Spades, Suit::Hearts, null] as $subject) {
    attempt(fn () => match ($subject) { Code::ONE => 'one', Suit::Spades => 'spades', Code::THREE => 'three', default => 'other' });
    switch (is_object($subject) ? 0 : $subject) {
        case Code::ONE: echo "one\n"; break;
        case Code::TEXT: echo "two\n"; break;
        case Code::THREE: echo "three\n"; break;
        default: echo "other\n";
    }
}

function twice($x) { return 2 * $x; }
foreach (['abs', 'abs', 'sqrt', 'twice', 'twice', 'chr', 'strrev', 'ord', 'abs'] as $name) {
    $callee = $name(...);
    attempt(fn () => $callee(65));
}
echo "\n";

for ($i = PHP_INT_MAX - 1, $passes = 0; $i <= PHP_INT_MAX; $i++) {
    echo gettype($i), "\n";
    if (++$passes == 4) break;
}

// Neighbouring operators on floats share a handler.
function mix($a, $b, $c) {
    $sum = $c;
    $sum -= $a * $b;
    $both = $a - $b - $c;
    return json_encode([$sum, $both, $c - 2.0 * $a, $a < 2.5, 1 <= $b]);
}
foreach ([[1.5, 2.0, 0.25], [2.5, 0.5, 4.0], [1.5, 2.0, 3], [3, 1, 2], [1.5, 2.0, 0.25]] as [$a, $b, $c]) {
    echo mix($a, $b, $c), "\n";
}

foreach ([null, false, true, 0, 1, '', '0', 'a', [], [0], 0.0] as $value) {
    echo json_encode([$value == null, $value != false, true == $value, $value < true, null <= $value]), "\n";
}

class Registry {
    public static $known = ['a' => [7, 8]];
    static function all() { return self::$known; }
    static function look($key) { return twice(self::$known[$key][1]) . twice(self::all()[$key][0]) . (new self instanceof self); }
}
foreach (['a', 'a', 'b', 'a'] as $key) {
    attempt(fn () => Registry::look($key));
}

$groups = ['null' => null, 'text' => 'abc'];
foreach (['x', 'x', '5', 5, 'null', 'text'] as $key) {
    attempt(function () use (&$groups, $key) { $groups[$key][] = count($groups); $groups["$key!"]['1'] = $key; });
}
echo json_encode($groups), "\n";
$groups = [];
$groups['self'][] = $groups;
echo json_encode([$groups, array_fill(0, 2, 1.5), array_fill(0, 2, false), array_fill(0, 2, [1]) + [2 => 0]]), "\n";
