<?php
function show(...$values) { echo json_encode($values), "\n"; }
show(hoisted(), HOISTED(), function_exists("later"));
function hoisted() { return __FUNCTION__; }
if (true) { function later() { function inner() { return "inner"; } } }
show(later(), inner());

const BASE = 10;
function defaults($a, $b = BASE * 2, $c = [BASE => "x"], $d = null) { $c[] = $a; return [$a, $b, $c, $d, func_num_args()]; }
show(defaults(1), defaults(1, null), defaults(1, d: 4), defaults(b: 2, a: 1), defaults(1, 2, [], 4, 5));
show(defaults(...[1, 2]), defaults(...["b" => 2], ...["a" => 1]), defaults(1, ...[2], d: 4));
function rest($first = 0, ...$rest) { return [$first, $rest, func_get_args()]; }
show(rest(), rest(1, 2, 3), rest(1, 2, x: 3), rest(x: 1, first: 2), rest(...[1, 2], ...[3, "k" => 4]), rest(rest: 1));
function extra($a) { $a = "changed"; $local = "local"; return [func_get_args(), func_get_arg(2), $local]; }
show(extra(1, 2, 3));
show(str_pad(string: "a", length: 3, pad_type: STR_PAD_LEFT), array_slice(array: [1, 2, 3], offset: 1), max(...[1, 5], ...[3]));
$name = "\\Hoisted";
show($name(), "strtoupper"("a"), array_map("rest", [1], [2]), call_user_func_array("defaults", [1, "d" => 2]));

function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); }
function sum_to($n) { return $n ? $n + sum_to($n - 1) : 0; }
show(fib(15), sum_to(50000), rest(rest(1)[0], fib(fib(5)), ...rest(2, 3)[1]));
function skipped($a = 1, $b) { return $a + $b; }
show(skipped(1, 2));
defaults(b: 1);
