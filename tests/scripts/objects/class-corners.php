<?php
function attempt($action) {
    try { var_dump($action()); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}

echo "Virtual properties keep their places\n";
class Name { public $full { get => 'ab'; } public $first = 'a'; }
class Title extends Name { public $rank { get => 1; } public $last = 'b'; public $first = 'c'; }
echo json_encode(new Title), implode(',', array_keys(get_object_vars(new Title))), "\n";

echo "A keyword in a variable is only a name\n";
class Keywords { function test($name) { attempt(fn() => new $name); attempt(fn() => $this instanceof $name); } }
(new Keywords)->test('static');

echo "Types and references\n";
class Lazy {
    public int $n;
    function __construct(public $source) { unset($this->n); }
    function &__get($name) { return $this->source; }
}
$lazy = new Lazy('5');
var_dump($lazy->n, $lazy->source);
attempt(fn() => (new Lazy('x'))->n ?? 0);
class Box { public int $n = 1; }
function text(string &$s) {}
function &number(Box $box): string { return $box->n; }
attempt(fn() => text((new Box)->n));
attempt(fn() => number(new Box));
class Fixed { function __construct(public readonly int $n = 1) {} }
attempt(function () { foreach (new Fixed as &$value); });

echo "Calls\n";
attempt(fn() => new Box(n: 2));
attempt(fn() => (new class { function take(int $n) {} })->take('x'));
attempt(function () { $map = new WeakMap; $map[] = 1; });
#[NoDiscard] function precious() { return 1; }
call_user_func('precious');
attempt(fn() => eval('declare(strict_types=1); return call_user_func("strrev", 12);'));

echo "The class of an assigned property is loaded last\n";
spl_autoload_register(function ($class) { echo "load\n"; eval("class $class { static \$n = 0; }"); });
Late::$n = print "value\n";
for ($i = 0; $i < 500; $i++) Late::$n += $i % 2 ? abs($i) : 1;
echo Late::$n, "\n";
