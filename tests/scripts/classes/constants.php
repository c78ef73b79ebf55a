<?php
require __DIR__ . '/attempt.inc';

interface Limits { const int MAX = 10; }
class Base implements Limits {
    const DOUBLE = self::MAX * 2;
    const float RATIO = self::MAX;
    const int|string ID = 1;
    protected const GUARDED = 'guarded';
    private const SECRET = 'secret';
    static function get(string $name) { return static::{$name}; }
}
class Derived extends Base {
    const int MAX = 20;
    const string ID = 'derived';
    const SUM = parent::MAX + self::MAX;
}
var_dump(Derived::DOUBLE, Derived::RATIO, Derived::SUM, Derived::ID);

foreach (['MAX', 'GUARDED', 'SECRET', 'max', 'class'] as $name) {
    attempt(fn() => Base::{$name});
    attempt(fn() => Derived::get($name));
    attempt(fn() => constant("Base::$name"));
    var_dump(defined("Base::$name"));
}
$number = 1;
attempt(fn() => Base::{$number});
attempt(fn() => constant('Missing::A'));
attempt(fn() => constant('self::A'));

class Broken {
    const FIRST = self::SECOND;
    const SECOND = self::FIRST;
    const int NUMBER = TEXT;
    const ABSENT = self::NOTHING;
}
const TEXT = '1';
attempt(fn() => Broken::FIRST);
attempt(fn() => Broken::NUMBER);
attempt(fn() => Broken::NUMBER);
attempt(fn() => Broken::ABSENT);

trait Named { const NAME = self::class . '!'; }
class User { use Named; }
attempt(fn() => User::NAME);
attempt(fn() => Named::NAME);
