<?php
function as_int(int $v) { return $v; }
function as_float(float $v) { return $v; }
function as_string(string $v) { return $v; }
function as_bool(bool $v) { return $v; }
function as_number(int|float $v) { return $v; }
function as_key(int|string $v) { return $v; }
function as_flag(float|bool|null $v) { return $v; }
function to_int($v): ?int { return $v; }
function to_text($v): string|array { return $v; }
foreach ([1, 2.0, 2.5, "3", "3.0", "3.5", " 4 ", true, false] as $value) {
    foreach (["as_int", "as_float", "as_string", "as_bool", "as_number", "as_key", "as_flag", "to_int", "to_text"] as $f) {
        echo var_export($f($value), true), " ";
    }
    echo "\n";
}
function in_place(int &$n, float &...$rest) {}
$n = "5"; $m = 1; in_place($n, $m);
function &coerced(&$v): string { return $v; }
$k = 7; coerced($k);
function unchanged(&$v): string { return $v; }
$j = 7; unchanged($j);
function with_default(float $f = 1, ?int $i = null, int $old = null, iterable $all = [], mixed $any = 0) { return $f; }
function gather(int ...$all) { return [$all, func_get_args()]; }
function run(callable $f): void { echo $f("x"), "\n"; return; }
var_dump($n, $m, $k, $j, with_default(), gather("1", 2.0, k: true), run("strtoupper"), strlen(12), strlen(null));
as_int("5 apples");
