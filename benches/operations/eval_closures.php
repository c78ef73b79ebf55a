<?php // Evaluating a fresh closure from text for every job.
$t = 0;
for ($i = 0; $i < 68000; $i++) {
    $fn = eval("return function (\$v) { return \$v * $i % 7 + strlen('k$i'); };");
    $t += $fn(3);
}
echo $t, "\n";
