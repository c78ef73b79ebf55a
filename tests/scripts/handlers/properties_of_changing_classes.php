<?php
// One site meets classes that keep a name in different slots, with different types, hooks and modifiers.

interface Named {}
class Plain implements Named { public $value = 1; }
class Child extends Plain { public $more = 'more'; }
class Shifted { public $before = 'before'; public float $value = 1.5; }
class Narrowed extends Plain { public $value = 7; }
class Frozen { public function __construct(public readonly int $value = 3) {} }
class Hooked extends Plain { public $value { get => $this->value + 100; set => $value * 2; } }
class Hidden { private $value = 'private'; function __get($name) { return 9; } function __set($name, $value) { echo "set $value\n"; } }
class Holder { public ?Named $held = null; public static int $count = PHP_INT_MAX - 2; public static $text = ''; }
class Heir extends Holder { public static int $count = 0; }

function attempt(callable $work) {
    try {
        echo json_encode($work()), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

$objects = [new Plain, new Child, new Shifted, new Narrowed, new Frozen, new Hooked, new Hidden];
for ($round = 0; $round < 3; $round++) {
    foreach ($objects as $object) {
        attempt(fn () => [$object->value, isset($object->value), empty($object->value)]);
        attempt(function () use ($object, $round) { $object->value = $round; return gettype($object->value); });
        attempt(fn () => [$object->value++, --$object->value, $object->value += 0.5, $object->value = 4]);
    }
}

$holder = new Holder;
foreach ([new Plain, new Child, new Shifted, null, new Narrowed, 5] as $candidate) {
    attempt(function () use ($holder, $candidate) { $holder->held = $candidate; return get_debug_type($holder->held); });
}
foreach ([Holder::class, Holder::class, Heir::class, Holder::class, Heir::class] as $class) {
    attempt(fn () => [++$class::$count, $class::$text .= '.']);
}

// Evaluated code is freed, and the next may take its addresses.
$pair = new Shifted;
foreach (['before', 'value', 'before', 'value'] as $name) {
    eval("foreach ([new Shifted, \$pair] as \$each) { echo \$each->$name, \"\\n\"; }");
}
