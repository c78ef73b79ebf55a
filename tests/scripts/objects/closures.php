<?php
class Counter {
    const DOUBLE = static function (int $n) { return 2 * $n; };
    const LENGTH = strlen(...);
    private int $count = 3;
    function reader() { return fn() => $this->count; }
    static function maker() { return static fn() => static::class; }
}
class Derived extends Counter {}

$byValue = $byReference = 1;
$add = function () use ($byValue, &$byReference) { static $calls = 0; $byReference += $byValue; return ++$calls; };
$byValue = 10;
var_dump($add(), $add(), (clone $add)(), $add(), $byReference);

$peek = function () { return $this->count; };
var_dump(new Counter()->reader()(), Derived::maker()(), $peek->call(new Counter), $peek->bindTo(new Derived, Counter::class)());
var_dump(Counter::maker()->bindTo(new Counter));

echo "in constant expressions\n";
function apply($value, $with = static function ($n) { return $n + 1; }) { return $with($value); }
var_dump((Counter::DOUBLE)(4), (Counter::LENGTH)('four'), apply(1));

echo "in pipes\n";
var_dump(' pipe ' |> trim(...) |> strlen(...) |> Counter::DOUBLE |> (fn($n) => $n + 1));
try { [2, 1] |> sort(...); } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { 1 |> 2; } catch (Error $e) { echo $e->getMessage(), "\n"; }
