<?php
class Base {
    function outer($a) { static::inner([$a]); }
    static function inner($list) { (function () { debug_print_backtrace(); })(); }
    function own() { return debug_backtrace(); }
}
class Constants {
    const BROKEN = 1 +
        MISSING;
    const NAME = MISSING;
}
class Derived extends Base {
    function __construct() { debug_print_backtrace(); }
}
function with_default($object = new Derived) { return $object; }

with_default()->outer(1);
print_r(new Base()->own());
foreach ([fn() => Constants::BROKEN, fn() => Constants::NAME] as $read) {
    try {
        $read();
    } catch (Error $error) {
        echo $error, "\n";
    }
}
