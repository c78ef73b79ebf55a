<?php
function show($value) { echo " => ", json_encode($value), "\n"; }
$a = [1, 2, 3];
foreach ($a as $k => $v) { $a[] = $v; unset($a[1]); echo "$k:$v "; } show($a);
$a = [1, 2, 3];
foreach ($a as &$v) $v *= 2;
foreach ($a as $v) echo $v; show($a); unset($v);
$a = [1, 2, 3];
foreach ($a as $k => &$v) { if ($v < 3) $a[] = $v + 2; echo $v; } show($a); unset($v);
$a = [1, 2, 3, 4];
foreach ($a as $k => &$v) { unset($a[$k + 1]); echo $v; } show($a); unset($v);
$a = [1, 2, 3];
foreach ($a as $k => &$v) { echo $v; if ($v == 3) { unset($a[$k]); $a["x"] = 9; } } show($a); unset($v);
$a = [1, 2, 3];
foreach ($a as &$v) { echo $v; if ($v == 2) $a = [7, 8]; } show($a); unset($v);
$a = [1, 2, 3];
foreach ($a as &$v) { $copies[] = $a; $v = 0; } show($copies); unset($v);
$a = [1, 2, 3, 4];
foreach ($a as &$v) { echo $v; array_shift($a); } show($a); unset($v);
$a = [1, 2, 3];
foreach ($a as &$v) foreach ($a as $k => &$w) { echo "$v$w "; if ($w == 2) unset($a[$k]); } show($a); unset($v, $w);
$a = ["a" => 1, "b" => 2];
foreach ($a as $k => &$v) { unset($a[$k]); if ($v < 30) $a["k$v"] = $v + 2; echo $v, " "; } show($a); unset($v);
$a = [1, 2];
foreach ($a as &$v) { echo $v; unset($a); } unset($v);
foreach ([1, 2] as &$v) echo ++$v; show($v); unset($v);
$a = [1, 2];
foreach ($a as &$v) $a = 5; unset($v);

$a = [[1, [2]], [3, [4]]];
foreach ($a as $i => [$x, [$y]]) echo "$i$x$y ";
foreach ($a as [&$x, [$y]]) $x += $y; unset($x);
foreach ($a[1][1] as &$v) $v = "deep"; show($a); unset($v);
foreach (["k" => "v"] as $out["key"] => $out["value"]); show($out);
foreach ([5 => 6] as $same => $same); show($same);
$a = [[1, 2], 3];
foreach ($a as $a) show($a);
foreach (5 as $v); foreach ($missing as $v); foreach ($absent as &$v); foreach ($made["k"] as &$v);
show([isset($v), $made]);
$a = [1, 2, 3];
foreach ($a as $v) echo current($a);
function first_even(array &$list) { foreach ($list as &$n) if ($n % 2 == 0) return $n++; }
show([first_even($a), $a]);
function nested($depth) { $one = [1]; foreach ($one as &$n) return $depth ? nested($depth - 1) + $n : 0; }
show(nested(100000));
