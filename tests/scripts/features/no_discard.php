<?php
require __DIR__ . '/attempt.inc';

#[NoDiscard] function plain() { echo "ran\n"; return 1; }
#[NoDiscard('it is a copy')] function explained() { return 2; }
#[NoDiscard([])] function mistyped() { return 3; }
#[NoDiscard, Deprecated] function both() { return 4; }
#[NoDiscard] function items() { yield 5; }
#[NoDiscard] function token() { return new class { function __destruct() { echo "freed\n"; } }; }
#[NoDiscard] function quiet() { return 6; }
trait Taking { #[NoDiscard] function take() { return 7; } }
class Lock {
    use Taking;
    #[NoDiscard] static function make() { return new static; }
    #[NoDiscard] function __call($name, $arguments) { return 8; }
    #[NoDiscard] function __invoke() { return 9; }
}
class Careless extends Lock { function take() { return 10; } }
plain();
explained();
both();
items();
(void) token();
echo "after\n";
attempt(function () { mistyped(); }, fn() => mistyped());
Lock::make();
$lock = Lock::make();
$lock->take();
$lock?->take();
$lock->other();
$lock();
new Careless()->take();
$closure = #[NoDiscard] fn() => 11;
$closure();
$callable = quiet(...);
$callable();
array_map('quiet', [1]);
@quiet();
(bool) quiet();
true && quiet();
true ? quiet() : 0;
1 |> quiet(...);
for (quiet(), (void) quiet(); (void) quiet(), false;);

set_error_handler(function ($level, $message) { throw new Exception("$level $message"); });
attempt(function () { plain(); });
$warnings = 0;
set_error_handler(function () use (&$warnings) { $warnings++; });
for ($i = 0; $i < 300; $i++) { quiet(); (void) quiet(); }
echo $warnings, "\n";
