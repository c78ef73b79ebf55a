<?php
require __DIR__ . '/attempt.inc';

function twice(int $n) { return 2 * $n; }
function said($value, $label = 'value') { echo "[$label]"; return $value; }
function change(&$value) {}
function nothing($value): void {}
function both($a, $b) {}
function items($n) { yield from range(1, $n); }
class Steps {
    function add($n) { return $n + 1; }
    static function negate($n) { return -$n; }
    function __invoke($n) { return "<$n>"; }
    function __call($name, $arguments) { return [$name, $arguments]; }
}
$steps = new Steps;
attempt(
    fn() => 1 |> 'twice' |> $steps->add(...) |> Steps::negate(...) |> [$steps, 'add'] |> 'Steps::negate' |> $steps,
    fn() => 1 |> $steps->other(...),
    fn() => 3 |> items(...) |> iterator_to_array(...) |> array_sum(...),
    fn() => [1 + 2 |> twice(...), 1 . 2 |> twice(...), 2 |> twice(...) == 4, 2 |> twice(...) < 3, null ?? 2 |> twice(...)],
    fn() => 1 |> (false ? twice(...) : $steps) |> (fn($text) => "$text!") |> function ($text) { return [$text]; },
    fn() => said(1) |> said(said(...), 'first') |> said(twice(...), 'second'),
    fn() => 1 |> nothing(...),
    function () { $n = 1; return $n |> (function () use (&$n) { $n = 5; return 'twice'; })(); },
    function () { $n = 1; return $n |> change(...); },
    function () { $n = 1; return $n |> 'change'; },
    fn() => 1 |> both(...),
    fn() => 'text' |> twice(...),
    fn() => said(1) |> missing(...),
    fn() => 1 |> null,
    fn() => 1 |> new stdClass,
    fn() => $undefined |> said(...),
    fn() => 1
        |> twice(...)
        |> intdiv(...)
        |> twice(...),
    fn() => eval('declare(strict_types=1); return "1" |> twice(...);'),
    fn() => assert(1 |> twice(...) |> (fn($n) => $n > 2)),
);
for ($i = $sum = 0; $i < 300; $i++) $sum += $i |> twice(...) |> $steps->add(...);
echo $sum, "\n";
eval('1 |> fn($n) => $n;');
