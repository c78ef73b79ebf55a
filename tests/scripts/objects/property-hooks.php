<?php
function attempt(callable $work) {
    try { $work(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}
class Person {
    public string $name = 'ann' { get => ucfirst($this->name); set(string|int $value) => strtolower("$value"); }
    public int $length { get => strlen($this->name); }
    public string $sink { set { echo "sink $value\n"; } }
    public array $list = [] { get => $this->list; }
    public array $shared = [] { &get => $this->shared; }
    public private(set) int $age = 1;
}
class Shouter extends Person {
    public string $name = 'bob' { get => strtoupper(parent::$name::get()); }
}

$person = new Person;
$person->name = 'EVE';
$person->name .= 'LYN';
$person->sink = 'water';
$person->shared[] = 1;
var_dump($person->name, $person->length, new Shouter()->name, isset($person->length), $person->shared);
attempt(fn() => $person->length = 1);
attempt(fn() => $person->sink);
attempt(fn() => $person->name = []);
attempt(fn() => $person->list[] = 1);
attempt(fn() => $person->age++);
attempt(function () use ($person) { unset($person->name); });
