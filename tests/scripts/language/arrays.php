<?php
// Keys, order, copy on write and nested writes.
function show($value) { echo json_encode($value), "\n"; }
show([1 => "a", "1" => "b", true => "c", 1.7 => "d", "01" => "e", null => "f", "-0" => "g", "-5" => "h", "i"]);
show([-5 => "a", "b"]);
show([...[1, 2], ...["a" => 1, 7 => 3], "a" => 2, ...[]]);
$list = [1, 2, 3]; $copy = $list;
$list[1] = 1.5; $list[] = "x"; unset($list[0]); $list[0] = "back"; $list[10] = true; $list[] = null;
show($list); show($copy);
unset($copy[2]); $copy[] = 4; unset($copy[3], $copy[1], $copy[0]); $copy[] = 5;
show($copy);

$grid = [[0, 0], [0, 0]]; $saved = $grid; $row = $grid[0];
$grid[0][1] = 1; $grid[1][] = 2; $grid[2]["new"][] = 3; $grid[0][0]++; $grid[0][1] += 5; unset($grid[1][0], $grid[9][9]);
show([$grid, $saved, $row]);
$self = [1]; $self[] = $self; $self[1][] = $self; $self[0] = $self[1];
show($self);
$sum = [1]; $sum += $sum; $sum += [1 => $sum];
show($sum);

$counts["a"]++; $counts["b"]["c"] += 2; $counts["d"] ??= 4; $counts["d"] ??= 5; $counts["e"]["f"] ??= 6; $counts[] .= "x";
show($counts);
$false = false; $false[] = 1; $null = null; $null["a"] = 1; $false2 = false; unset($false2[0]);
show([$false, $null, $false2]);
show([$missing => 1]);
$walked = [1]; next($walked); $copy = $walked; $copy[0] = 2;
show([current($walked), current($copy)]);
$int = 5;
show([$int[0], $int[0][1], $missing[0], $list["nope"], $list[99][1], $list[99][1] ?? "default", [1, 2][1], "ab"[1]]);
show([isset($grid[0][1]), isset($grid[0][1][2]), isset($list[11]), isset($grid[0], $grid[7]), empty($grid[5][5])]);
unset($missing[0], $null["b"]["c"]);
unset($null["a"]["b"]);
