<?php
require __DIR__ . '/attempt.inc';

trait Counts {
    public static int $total = 0;
    public array $log = [self::START];
    const START = 'start';
    static function next(): int { static $calls = 0; self::$total++; return ++$calls; }
    abstract protected function name(): string;
    function describe() { return [__TRAIT__, __CLASS__, self::class, static::class, $this->name()]; }
}
trait Greets { function hello() { return 'hello'; } function bye() { return 'bye'; } }
trait Shouts { function hello() { return 'HELLO'; } function __toString() { return 'shout'; } }
trait Both {
    use Greets, Shouts {
        Greets::hello insteadof Shouts;
        Shouts::hello as shout;
        bye as protected;
        bye as final farewell;
    }
}
class Base {
    function hello() { return 'base'; }
    protected function name(): string { return 'named by the parent'; }
}
class First extends Base { use Counts, Both; }
class Second {
    use Counts, Greets;
    public array $log = ['start'];
    const START = 'start';
    function name(): string { return 'second'; }
    function hello() { return 'own'; }
}

First::next();
var_dump(First::next(), Second::next(), First::$total, Second::$total);
$first = new First;
echo implode(' ', $first->describe()), "\n", implode(' ', new Second()->describe()), "\n";
var_dump($first, $first->hello(), $first->shout(), $first->farewell(), new Second()->hello());
attempt(fn() => $first->bye());
var_dump($first instanceof Stringable, class_uses($first));
echo implode(' ', get_class_methods($first)), "\n";
