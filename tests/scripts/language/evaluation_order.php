<?php
function note($value) { echo is_array($value) ? "array" : $value, " "; return $value; }
function show($value) { echo "=> ", json_encode($value), "\n"; }
function all(...$values) { return $values; }
function bump() { return ++$GLOBALS["i"]; }

$a = []; $a[note(1)][note(2)] = note(3); show($a);
$a[note(1)][note(2)] += note(4); show($a);
$a[note(5)] ??= note(6); $a[note(5)] ??= note(7); show($a);
show([note("k") => note("v"), note("w")]);
show(note("all")(note(1), note(2)));
show(note([[1]])[note(0)][note(0)]);
[$a[note(1)], $a[note(2)]] = [note(3), note(4)]; show($a);
[note("x") => $a[note(1)]] = note(["x" => 9]); show($a);
$a[note(7)] = &$a[note(8)]; show($a);
${note("name")} = note("value"); show($name);
show(note(0) && note(1) || note(2) and note(0) ?: note(3));
show(note(1) > note(2));

$i = 1; show($i + $i++);
$i = 1; show($i + $i + $i++);
$i = 1; show($i . bump() . $i);
$i = 1; show([$i, $i++, $i => $i++, $i]);
$i = 1; show(all($i, $i++, $i, ++$i));
$i = 1; $a = []; $a[$i] = $i = 5; show($a);
$i = 1; $a = []; $a[$i++] = $i++; $a[$i] = ++$i; show($a);
$i = 1; $i += $i++; $i = $i++ + ++$i; show($i);
$i = 0; $a = [[1, 2], [3, 4]]; show($a[$i][$i = 1]);
$a = [1, 2]; show($a[0] + ($a[0] = 10) + $a[0]);
$a = [1, 2]; show($a[count($a = [5, 6, 7]) - 1]);
$i = 1; show(($i ?: 0) + $i++ + ($i ?? 0) + $i++);
$u1[$u2][$u3] = $u4; $u5[$u6] .= $u7; $u8 += $u9; show([$u10 => $u11]);
show("abc" |> strtoupper(...) |> "strrev" |> note(...));
(void) note("discarded");
