<?php
class Proxy {
    function __construct(public $id) {}
    function __call($name, $arguments) { return "$this->id:$name"; }
    static function __callStatic($name, $arguments) { return $name; }
}
$magic = (new Proxy(1))->fetch(...);
var_dump($magic, Proxy::make(...));
echo $magic->bindTo(new Proxy(2))(), $magic->call(new Proxy(3)), (clone $magic)(), "\n";
$magic->bindTo(new class {});
$magic->bindTo(null);
try { $magic->bindTo(null, []); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }

$counter = function () { static $calls = 10; return ++$calls; };
print_r((new ReflectionFunction($counter))->getStaticVariables());
print_r($counter);
print_r(fn() => $undefined);
echo $counter->call(new Proxy(4)), ' ', $counter->call(new Proxy(5)), ' ', $counter(), "\n";

$typed = function (int $n) { debug_print_backtrace(); };
$typed->__invoke(1);
try { $typed->__invoke('x'); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
