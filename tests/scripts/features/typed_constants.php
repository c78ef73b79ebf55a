<?php
require __DIR__ . '/attempt.inc';

enum Suit { case Hearts; const self FIRST = self::Hearts; const static SAME = self::Hearts; }
class Text implements Stringable { function __toString() { return 'text'; } }
define('OBJECT', new Text);
define('ONE', 1);
trait Sized { const int|float SIZE = ONE; }
class Typed {
    use Sized;
    const ?int NOTHING = null;
    const float WIDENED = ONE;
    const iterable ITEMS = [ONE];
    const mixed ANY = 'any';
    const Stringable&Text BOTH = OBJECT;
    const (Stringable&Countable)|Text EITHER = OBJECT;
    const object THING = Suit::Hearts;
    const string NOT_CONVERTED = OBJECT;
    const bool NOT_COERCED = ONE;
    const Countable WRONG_CLASS = OBJECT;
    const int A = 1, B = self::A + 1;
}
class Narrower extends Typed { const int NOTHING = 3; const string ANY = 'narrow'; }
foreach (['SIZE', 'NOTHING', 'WIDENED', 'ITEMS', 'ANY', 'BOTH', 'EITHER', 'THING', 'B'] as $name) {
    var_dump(constant("Narrower::$name"));
}
var_dump(Suit::FIRST, Suit::SAME);
attempt(
    fn() => Typed::NOT_CONVERTED,
    fn() => Narrower::NOT_COERCED,
    fn() => Typed::WRONG_CLASS,
    fn() => new Typed,
);
eval('class Wider extends Typed { const int|string A = 1; }');
