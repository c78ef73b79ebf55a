<?php
require __DIR__ . '/common.inc';

function arithmetic($a, $b) {
    show($a + $b, $a - $b, $a * $b, $a / $b, $a % $b, $a ** $b, $a & $b, $a << abs((int) $b));
}
foreach ([[7, 2], [PHP_INT_MAX, 2], [PHP_INT_MIN, -1], ['1.5', '2 '], ['3 apples', true], [null, -2.5], [1e30, 7]] as [$a, $b]) {
    arithmetic($a, $b);
}

$values = [null, false, 0, 1.0, NAN, '', '0', '1e0', 'a', '9223372036854775808', '9223372036854775809', [], [1], ['a' => 1]];
foreach ($values as $left) {
    foreach ($values as $right) {
        echo '<=>'[($left <=> $right) + 1], $left == $right ? 'e' : '-', $left === $right ? 'i' : '-', ' ';
    }
    echo "\n";
}

foreach ([null, true, PHP_INT_MAX, '', '1.5', 'Az', 'zz', 'a-9'] as $value) {
    $up = $down = $value;
    show(++$up, --$down);
}
foreach ([0.1 + 0.2, 1e14, 99999999999999.9, 1e15, 1e17, 0.0001, 0.00001, -0.0, 5e-324, 1.00000000000005, NAN, '1e1000'] as $value) {
    show((string) $value, $value, (int) $value, (bool) $value);
}
foreach ([0, -1, 9, '1', '1x', 1.5, null] as $key) {
    show('abc'[$key], isset('abc'[$key]), [5, 6][$key] ?? 'none');
}
$text = 'abc';
show($text ^ '  ', $text | '    ', ~$text);
show($text * 2);
