<?php
require __DIR__ . '/attempt.inc';

const INCREMENT = static function (int $n) { return $n + 1; };
const STEPS = ['length' => strlen(...), 'nested' => static function () { return static function () { return __FUNCTION__; }; }];
class Holder { function __construct(public Closure $work) {} }
class Base {
    const PEEK = static function (Base $base) { return [$base->secret, self::class, static::class]; };
    const HIDDEN = self::hidden(...);
    const COUNTER = static function () { static $calls = 0; return ++$calls; };
    public Closure $format = static function ($n) { return "<$n>"; };
    static $shared = strrev(...);
    private $secret = 'secret';
    private static function hidden() { return static::class; }
    function method() {}
    static function __callStatic($name, $arguments) {}
}
class Heir extends Base {}
class Broken { const FUNCTION = missing(...), OWNER = Missing::method(...), METHOD = Holder::missing(...), INSTANCE = Base::method(...), MAGIC = Base::other(...); }
function defaults($work = static function () { static $calls = 0; return ++$calls; }, $holder = new Holder(abs(...))) {
    static $kept = static function () { return 'kept'; };
    return [$work(), ($holder->work)(-2), $kept()];
}
attempt(
    fn() => [(INCREMENT)(1), STEPS['length']('abc'), str_replace(__DIR__, '', STEPS['nested']()())],
    fn() => [(Heir::PEEK)(new Base), (Heir::HIDDEN)(), (Base::COUNTER)(), (Heir::COUNTER)()],
    fn() => [(new Base()->format)(1), (Base::$shared)('abc'), new Base()->format === new Base()->format],
    fn() => [defaults(), defaults()],
    fn() => (INCREMENT)('text'),
    fn() => INCREMENT->bindTo(new Base),
);
foreach (['FUNCTION', 'OWNER', 'METHOD', 'INSTANCE', 'MAGIC'] as $name) attempt(fn() => Broken::{$name});
print_r([INCREMENT, STEPS['length']]);
eval('const UNBOUND = function () {};');
