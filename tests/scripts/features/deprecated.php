<?php
require __DIR__ . '/attempt.inc';

#[Deprecated] function plain() { return 1; }
#[Deprecated('use other()', '1.2')] function explained() { return 2; }
#[Deprecated(message: '', since: '')] function blank() { return 3; }
#[Deprecated(REASON)] function late() { return 4; }
#[Deprecated(12)] function coerced() { return 5; }
#[Deprecated([])] function mistyped() { return 6; }
#[Deprecated(until: '3')] function misnamed() { return 7; }
#[Deprecated] function items() { echo "started\n"; yield 8; }
class Old {
    public $hooked { #[Deprecated] get => 9; #[Deprecated('read only')] set {} }
    #[Deprecated] function __construct() {}
    #[Deprecated] function __call($name, $arguments) { return $name; }
    #[Deprecated] static function __callStatic($name, $arguments) { return $name; }
    #[Deprecated] function __invoke() { return 10; }
    #[Deprecated(self::WHY)] static function make() { return 11; }
    private const WHY = 'private reason';
}
class Dying { #[Deprecated] function __destruct() {} }
attempt(fn() => plain(), fn() => explained(), fn() => blank(), fn() => late());
const REASON = 'defined later';
attempt(fn() => late(), fn() => coerced(), fn() => mistyped(), fn() => misnamed());
attempt(fn() => iterator_to_array(items()), fn() => array_map('plain', [1, 2]), fn() => call_user_func('plain'));
$old = new Old;
attempt(fn() => $old->hooked, fn() => $old->hooked = 1, fn() => $old->a(), fn() => Old::b(), fn() => $old());
attempt(fn() => Old::make(), #[Deprecated] fn() => 12, plain(...));
new Dying;

set_error_handler(function ($level, $message) { throw new Exception("$level $message"); });
attempt(fn() => plain(print "argument\n"), fn() => new Old);
$calls = 0;
set_error_handler(function () use (&$calls) { $calls++; });
for ($i = 0; $i < 300; $i++) plain();
echo $calls, "\n";
