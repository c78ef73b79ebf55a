<?php
require __DIR__ . '/common.inc';

mt_srand(42);
show(mt_rand(), mt_rand(1, 6), mt_rand(0, PHP_INT_MAX), mt_rand(PHP_INT_MIN, PHP_INT_MAX), rand(), rand(1, 100), rand(9, 1));
for ($i = $sum = 0; $i < 2000; $i++) {
    $sum += mt_rand(0, 3_000_000_000);
}
$deck = range(1, 10);
shuffle($deck);
show($sum, $deck, str_shuffle('abcdef'), array_rand($deck), array_rand($deck, 3), array_rand($deck, 8));
show(random_int(5, 5), strlen(random_bytes(7)));
mt_rand(2, 1);
