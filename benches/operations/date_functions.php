<?php // date, mktime and strtotime in a zone with summer time.
date_default_timezone_set('America/Chicago');
$t = 0;
for ($i = 0; $i < 130000; $i++) {
    $s = date('Y-m-d H:i:s', 1600000000 + $i * 977);
    $t += (strtotime($s) % 7) + (mktime(1, 2, 3, 1, $i % 400, 2020) % 5);
}
echo $t, "\n";
