<?php
require __DIR__ . '/attempt.inc';

class Base {
    public $open = 'base';
    protected $widened = 'base';
    private $hidden = 'base';
    public static $shared = 0;
    public static $split = 0;
    function hidden() { return $this->hidden; }
    private function secret() { return 'base'; }
    function reveal() { return $this->secret(); }
    protected function guarded() { return static::class; }
}
class Derived extends Base {
    public float $added = 1;
    public $hidden = 'derived';
    public $widened = 'derived';
    public int $unset;
    public static $split = 10;
    static function secret(int $other = 0) { return 'derived'; }
    protected function guarded() { return 'overridden'; }
}
class Sibling extends Base {
    static function peek(Base $other) { return $other->guarded(); }
}

$object = new Derived;
var_dump($object, $object->hidden(), $object->reveal(), Sibling::peek($object));
Derived::$shared++;
Derived::$split++;
var_dump(Base::$shared, Base::$split, Derived::$split);

abstract class Partial {}
interface Contract {}
trait Mixin {}
enum Suit {}
foreach (['Partial', 'Contract', 'Mixin', 'Suit', 'Missing'] as $name) {
    attempt(fn() => new $name);
}

class Deferred {
    public int $count = LIMIT;
    public static array $list = [LIMIT];
}
attempt(fn() => new Deferred);
attempt(fn() => Deferred::$list);
define('LIMIT', 3);
attempt(fn() => new Deferred);
attempt(fn() => Deferred::$list);
class Mistyped { public string $text = LIMIT; }
attempt(fn() => new Mistyped);

#[AllowDynamicProperties]
class Loose {}
class LooseChild extends Loose {}
class Record extends stdClass {}
foreach ([new LooseChild, new Record, new Base] as $object) {
    $object->extra = 1;
}
