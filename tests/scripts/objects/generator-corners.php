<?php
function attempt(callable $work) {
    try { $work(); } catch (Throwable $e) { echo $e->getMessage(), ' in ', $e->getTrace()[0]['function'], "\n"; }
}

echo "the last value of a shared generator stands until the next step\n";
function source() { yield 'last'; return 'result'; }
function relay($source) { yield yield from $source; }
$relay = relay($source = source());
$relay->current();
$source->next();
var_dump($relay->current(), $relay->current());
$relay->next();
var_dump($relay->current());

echo "a step through an array is a step\n";
$listed = (fn() => yield from ['a', 'b'])();
$listed->next();
attempt($listed->rewind(...));

echo "a generator that is being destroyed cannot yield\n";
function yields() { try { yield; } finally { yield; } }
function delegates() { try { yield; } finally { yield from [1]; } }
attempt(function () { yields()->current(); });
attempt(function () { delegates()->current(); });
