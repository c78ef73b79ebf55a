<?php
function attempt(callable $work) {
    try { $work(); } catch (Error $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}
class Base {
    public static $shared;
    private static $hidden;
    public readonly array $fixed;
    function read() { return @$this->hidden; }
    function grow() { $this->fixed[0] += 1; }
    static function __callStatic($name, $arguments) {}
}
class Derived extends Base { private static $hidden; }
class Proxy { function __call($name, $arguments) { $arguments[0] = 'changed'; } }

attempt(function () { unset(Derived::$shared); });
attempt(new Base()->grow(...));
attempt(function () { $text = 'abc'; $text[0]->name = 1; });
attempt(fn() => eval('class Twice { static static $x; }'));
var_dump(new Derived()->read(), is_callable([new Base, 'absent']), is_callable([Base::class, 'absent']));

$value = 'original';
call_user_func_array([new Proxy, 'any'], [&$value]);
echo $value, "\n";

function change($first, &$second) { $second++; }
change(...(fn() => yield from [1, 2])());

foreach ((object) ["\0Owner\0private" => 1, "\0*\0protected" => 2] as $name => $value) echo "$name\n";
