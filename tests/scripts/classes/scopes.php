<?php
require __DIR__ . '/attempt.inc';

class Base {
    private $hidden;
    private static function name() { return 'base'; }
    function probe() { return [property_exists($this, 'hidden'), call_user_func(['Derived', 'name'])]; }
    function copy(): ?static { return new self; }
    function take(self $other) {}
}
class Derived extends Base {
    static function name() { return 'derived'; }
}
var_dump(new Derived()->probe(), property_exists(new Derived, 'hidden'));
attempt(fn() => new Derived()->copy());
attempt(fn() => new Derived()->take(1));
attempt(fn() => self::class);
attempt(fn() => self::NAME);

const RECORD = new stdClass;
class Reader { const FIELD = RECORD->field; }
attempt(fn() => Reader::FIELD);
attempt(fn($field = RECORD->field) => $field);
attempt(fn() => eval('const FIELD = RECORD->field;'));
attempt(fn() => eval('const NAME = self::class;'));

spl_autoload_register(function ($name) { echo "loading $name\n"; });
attempt(fn() => array_map(['Missing', 'method'], []));
