<?php
function show(...$values) { echo json_encode($values), "\n"; }
$a = 1; $b = &$a; $c = $b; $b++; show($a, $b, $c);
$b = &$c; $b = 9; unset($c); $c = 0; $a = &$a; show($a, $b, $c);
$fresh = &$undefined; show($fresh, $undefined);

// A copy of an array shares the elements that are references, for as long as something else does.
$list = [1, 2]; $first = &$list[0]; $copy = $list; $copy[0] = "both"; $copy[1] = "one"; show($list, $copy);
var_dump($list);
unset($first, $copy); $copy = $list; $copy[0] = "apart"; show($list, $copy);
var_dump($list);
$n = 1; $holder = [&$n, "k" => &$n, $n]; $holder[0]++; $holder["k"] *= 5; $n .= "!"; show($holder);
$spread = [...$holder]; $union = [] + $holder; $n = 0; show($spread, $union);
$holder[2] = &$holder[3]; $holder[3] = 3; unset($holder[0]); $holder[0] = 4; show($holder, $n);
$tree = []; $node = &$tree;
foreach (["a", "b", "c"] as $key) $node = &$node[$key];
$node = "leaf"; unset($node); show($tree);
$tree = &$tree["a"]; show($tree);
$outer = [[1]]; $inner = &$outer[0]; $inner[] = $outer[0]; $outer[0][0] = 2; show($outer);

function increment(&$n) { $n++; }
function swap(&$a, &$b) { [$a, $b] = [$b, $a]; }
function rebind(&$n) { $other = 5; $n = &$other; $n++; }
function change($list) { $list[0] = "changed"; }
function clear(&...$all) { foreach ($all as &$one) $one = 0; }
increment($new); increment($deep["a"][]); increment($GLOBALS["named"]); increment(${"na" . "med"}); show($new, $deep, $named);
$list = [1, 2.5]; $before = $list; swap($list[0], $list[1]); swap($new, $new); rebind($new); show($list, $before, $new);
change($list); show($list); $kept = &$list[0]; change($list); show($list);
clear($a, $list[1]); $pair = [1, 2]; $was = $pair; swap(...$pair); show($a, $list, $pair, $was);
swap(b: $pair[0], a: $a); $call = "increment"; $call($a); show($pair, $a);

increment($bound = &$new); show($new);

function &element(array &$list, $key) { return $list[$key]; }
function &counter() { static $count = 0; $count++; return $count; }
function &constant_result() { return 1; }
function plain() { return [1]; }
function &forward() { return counter(); }
$list = []; $slot = &element($list, "k"); $slot = 1; $value = element($list, "k"); $value++; show($list);
increment(element($list, "k")); element($list, "sub")["x"] = 1; show($list);
$count = &forward(); $count += 10; show(counter(), counter());
foreach (element($list, "sub") as &$v) $v = "looped"; show($list);
$r = &constant_result(); $s = &plain(); increment(constant_result()); show($r, $s, array_pop(plain()));
function by_name() { return "increment"; }
by_name()(1);
