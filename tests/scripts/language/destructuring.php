<?php
function show(...$values) { echo json_encode($values), "\n"; }
[$a, , $b] = [1, 2, 3]; list($c, list($d)) = [4, [5]]; show($a, $b, $c, $d);
["x" => $x, 1 + 1 => ["y" => $y]] = ["x" => 1, 2 => ["y" => 2]]; show($x, $y);
[$a, $b] = [$b, $a]; show($a, $b);
$list = [1, 2, 3]; [$list[0], $list[2]] = [$list[2], $list[0]]; show($list);
[$list[2], $list[1], $list[0]] = $list; show($list);
[$list, $b] = $list; show($list, $b);
[$out[], $out[], [$out[]]] = [1, 2, [3]]; show($out);
show([$a, $b] = [7, 8, 9], $a, $b);
[$a, $b] = [1]; [$c] = null; [$d] = 5; [[$e]] = "text"; [$f] = $missing; show($a, $b, $c, $d, $e, $f);
$source = [1, [2, 3]]; $copy = $source;
[$a, [, &$b], &$c] = $source; $b++; $c = "new"; show($source, $copy); unset($b, $c);
[&$made] = $nothing; $made = 1; show($nothing);
$i = 0; [$i, $slots[$i]] = [4, 5]; show($slots);
$queue = [[1, 2], [3, 4]];
while ([$a, $b] = array_shift($queue)) echo $a + $b, "\n";
function pair() { return [1, 2]; }
[&$a, $b] = pair(); show($a, $b);
