<?php
class Plain { public $value = 1; }
class Named { function __toString() { return 'value'; } }
function ids() {
    $objects = [new Plain, new Plain];
    return spl_object_id($objects[0]) . spl_object_id($objects[1]);
}
function either($i) { return $i % 3 ? new Plain : [new Plain]; }
function holder($value) { $holder = new Plain; $holder->value = $value; return $holder; }
function same($value) { return $value; }
function wrapped() { return new ArrayObject([new Plain, new Plain]); }
function storage() { return new SplObjectStorage; }

$operations = [
    fn($i) => new Plain === new Plain,
    fn($i) => new Plain !== new Plain ? 1 : 2,
    fn($i) => new Plain == new Plain,
    fn($i) => new Plain < new Plain,
    fn($i) => new Plain >= new Plain,
    fn($i) => new Plain <=> new Plain,
    fn($i) => new Plain xor new Plain,
    fn($i) => [new Plain] == [new Plain],
    fn($i) => [new Plain] === [new Plain],
    fn($i) => either($i) === either($i + 1),
    fn($i) => either($i) <=> either($i),
    fn($i) => isset(storage()[new Plain]),
    fn($i) => empty(storage()[new Plain]),
    fn($i) => new Plain instanceof (new Plain),
    fn($i) => new Named . new Named,
    fn($i) => storage()[new Plain] ?? 0,
    fn($i) => storage()[new Plain] = new Plain,
    fn($i) => either(1)->value = new Plain,
    fn($i) => isset(either(1)->{new Named}),
    fn($i) => either(1)->{new Named},
    fn($i) => count([new Plain] + [new Plain]),
    fn($i) => in_array(new Plain, [new Plain], true),
    fn($i) => match (new Plain) { new Plain => 1, default => 2 },
    fn($i) => is_object(max(new Plain, new Plain)),
    function ($i) { holder(new Plain)->value = new Plain; },
    function ($i) { holder(new Plain)->value->value++; },
    function ($i) { holder(new Plain)->value->value += 2; },
    function ($i) { static $kept = new Plain; holder($i < 200 ? $kept : new Plain)->value->value++; },
    function ($i) { static $kept = holder(new Plain); same($i < 200 ? $kept : holder(new Plain))->value->value++; },
    function ($i) { wrapped()[0] = new Plain; },
    function ($i) { $map = new WeakMap; $map[new Plain] = new Plain; },
    fn($i) => array_key_exists(new Named . '', [new Plain]),
];
foreach ($operations as $number => $operation) {
    $seen = '';
    for ($i = 0; $i < 300; $i++) {
        $operation($i);
        $seen .= ids();
    }
    echo "$number: ", substr($seen, 0, 16), ' ', crc32($seen), "\n";
}
