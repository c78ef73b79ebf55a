<?php
require __DIR__ . '/attempt.inc';

interface Named { public string|int $name { get; } }
class Stored implements Named { public function __construct(public readonly string $name) {} }
class Computed implements Named { public int $name { get => 7; } }
var_dump(new Stored('stored')->name, new Computed()->name);

class Point { public int $x = 1; public int $y = 2; }
class Positive extends Point {
    #[Override]
    public int $x = 5 {
        #[Override]
        set { parent::$x::set(abs($value)); }
    }
}
class Doubled extends Positive {
    public int $x { get => parent::$x::get() * 2; }
}
$point = new Doubled;
attempt(fn() => $point->x);
$point->x = -4;
var_dump($point->x, $point);

abstract class Source { abstract public $text { get; set; } }
class Upper extends Source { public $text { set => strtoupper($value); } }
$upper = new Upper;
$upper->text = 'quiet';
var_dump($upper->text);

class Account {
    public protected(set) int $balance = 0;
    public private(set) int $id = 1;
}
class Savings extends Account {
    function deposit() { return ++$this->balance; }
    function renumber() { return $this->id = 2; }
}
class Open extends Account { public int $balance = 0; }
$savings = new Savings;
attempt($savings->deposit(...));
attempt($savings->renumber(...));
attempt(fn() => $savings->balance = 5);
$open = new Open;
attempt(fn() => $open->balance = 5);
