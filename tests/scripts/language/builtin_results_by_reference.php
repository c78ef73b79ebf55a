<?php
function bump(&$value) { echo "called\n"; }
set_error_handler(function ($level, $message) { echo $message, "\n"; });
[$n, $s, $list] = [1, 'a', ['a']];
$calls = [
    fn() => bump(max($n, 2)), fn() => bump(max($n, 2, 3)), fn() => bump(max(...[$n, 2])), fn() => bump(min($n, 2)),
    fn() => bump(trim($s)), fn() => bump(trim(string: $s)), fn() => bump(rtrim($s)), fn() => bump(abs($n)),
    fn() => bump(boolval($n)), fn() => bump(dechex($n)), fn() => bump(floatval($n)), fn() => bump(gettype($n)),
    fn() => bump(get_class(new stdClass())), fn() => bump(intval($s)), fn() => bump(intval($s, 16)),
    fn() => bump(is_numeric($s)), fn() => bump(is_resource($s)), fn() => bump(is_scalar($s)),
    fn() => bump(sizeof($list)), fn() => bump(strval($n)), fn() => bump(class_exists($s)), fn() => bump(dirname($s)),
    fn() => bump(implode($s, $list)), fn() => bump(array_key_exists($n, $list)), fn() => bump(preg_match('/a/', $s)),
    fn() => bump(property_exists($s, $s)), fn() => bump(str_contains($s, $s)), fn() => bump(str_starts_with($s, $s)),
    fn() => bump(str_ends_with($s, $s)), fn() => bump(in_array($s, $list)), fn() => bump(strpos($s, $s)),
    fn() => bump(strstr($s, $s)), fn() => bump(strtr($s, $s, $s)), fn() => bump(substr($s, $n)),
    fn() => bump(preg_replace('/a/', $s, $s)), fn() => bump(str_replace($s, $s, $s)),
];
foreach ($calls as $index => $call) {
    echo $index, ': ';
    try { $call(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
