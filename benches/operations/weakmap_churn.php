<?php // A WeakMap whose values refer to their keys, with short-lived keys.
$m = new WeakMap();
$t = 0;
for ($i = 0; $i < 260000; $i++) {
    $k = new stdClass();
    $m[$k] = (object) ['owner' => $k, 'n' => $i];
    $t += $m[$k]->n & 1;
}
gc_collect_cycles();
echo $t, ' ', count($m), "\n";
