<?php
function attempt(Closure $work) {
    try { $work(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
class Holder {
    static string $late;
    public int $count;
    function byName($name) { var_dump($$name); }
}
attempt(function () { $alias = &Holder::$late; });
attempt(function () {
    $full = [PHP_INT_MAX => 0];
    $full[] = &attempt(fn() => 0);
});
(new Holder)->byName('this');

$bump = function (&$counter) {};
call_user_func_array([$bump, '__invoke'], [1]);

$map = new WeakMap;
$map[$key = new stdClass] = 'kept';
foreach ($map as &$entry);
unset($entry);
$map[$other = new stdClass] = [];
$map[$other][] = 1;
ob_start();
var_dump($map);
echo substr_count(ob_get_clean(), '&'), "\n";
