<?php
// Running through a long function takes little native stack, whichever way its branches go.
eval('function long($x) { $sum = 0; ' . str_repeat('if ($x) $sum += $x * 2; $list[$x] = $sum;', 40000) . 'return $sum; }');
for ($i = 0; $i < 3; $i++) echo long($i), "\n";
