<?php
class Old {
    #[Deprecated]
    const PLAIN = 1;
    #[Deprecated('use NEW', since: '2.0')]
    const EXPLAINED = 2;
    #[Deprecated(self::CIRCULAR)]
    const CIRCULAR = 'itself';
}
class Heir extends Old {}
enum Level {
    #[Deprecated(since: '1.1')]
    case Low;
    case High;
}
for ($i = 0; $i < 2; $i++) {
    var_dump(Old::PLAIN, Heir::EXPLAINED, Level::Low);
}
var_dump(Old::CIRCULAR, constant('Old::PLAIN'), defined('Old::PLAIN'), count(Level::cases()));

#[Deprecated('write it out')]
trait Shortcut {}
class User { use Shortcut; }

class Sized implements Countable {
    function count() { return 1; }
}
class Excused implements Countable {
    #[ReturnTypeWillChange]
    function count() { return 2; }
}
var_dump(count(new Sized), count(new Excused));
