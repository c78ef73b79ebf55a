<?php
require __DIR__ . '/attempt.inc';

class Box extends ArrayObject {
    const KIND = 'box';
    public $value = 1;
    static $shared = 2;
    function method() { return 3; }
    static function make() { return 4; }
    function __invoke() { return 5; }
}
class Brief { public $value; function __destruct() { echo "freed\n"; } }
$name = 'Box';
attempt(
    fn() => [new Box()->value, new Box()::$shared, new Box()->method(), new Box()::make(), new Box()()],
    fn() => [new Box()::KIND, new Box()::{'KIND'}, new Box()::class, new Box([6])[0], new Box()?->value],
    fn() => [new $name()->value, new (trim(' Box'))()->value, new Box()->method(...)()],
    fn() => [new class { public $value = 7; }->value, new class (8) { function __construct(public $a) {} }->a],
    fn() => [isset(new Box()->value), isset(new Box()[0]), new Box()->other ?? 9],
    fn() => [new Brief()->value, print "next\n"],
    fn() => new Box()->missing(),
    fn() => new stdClass()[0],
    fn() => new stdClass()(),
    fn() => new Missing()->value,
);
foreach (['new Box->value;', 'new Box::KIND;', 'new Box[0];', 'new Box() = 1;', '$a = &new Box();', 'new Box()->value = 1;'] as $code) {
    attempt(fn() => eval($code));
}
