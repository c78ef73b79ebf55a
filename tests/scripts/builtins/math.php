<?php
require __DIR__ . '/common.inc';

show(abs(-3), abs(PHP_INT_MIN), ceil(-0.5), floor(7), intdiv(-7, 2), fmod(-7, 2), fdiv(1, 0), pow(3, 40), hypot(3, 4), log(8, 2));
show(min(1, 1.0), max(1, 1.0), min(NAN, 1), max(1, NAN), max('apple', 0, [0]), min([3, 1, 2]), min(2, 1, 1.0));
foreach ([0.285, 1.955, -2.5, 1234567.891, 5.055, 1e20] as $number) {
    show(round($number), round($number, 2), round($number, -3), round($number, 0, PHP_ROUND_HALF_EVEN), number_format($number, 2));
}
show(number_format(-0.01), number_format(1234.5, 1, ',', ' '), number_format(PHP_INT_MAX), number_format(1250, -2));
show(decbin(-1), dechex(255), decoct(8), hexdec('0xFFz'), bindec(str_repeat('1', 64)), base_convert('zz', 36, 2));
show(intval('0x1f', 0), intval('-012', 0), intval('z', 36), intval('ffffffffffffffffff', 16));
intdiv(PHP_INT_MIN, -1);
