<?php
// Operators on numbers, at the edges of their ranges, with operands as constants, variables and references.
function show(...$values) {
    foreach ($values as $value) echo var_export($value, true), ' ';
    echo "\n";
}
function by_reference(&$a, &$b) { show($a + $b, $a - $b, $a * $b, $a / $b, $a ** 2, $a <=> $b, $a < $b, $a == $b); }

$numbers = [1, -1, 7, -64, PHP_INT_MAX, PHP_INT_MIN, 0.5, -2.0, 1e308];
foreach ([0, -0.0, ...$numbers] as $a) {
    foreach ($numbers as $b) by_reference($a, $b);
    show($a + 1, 1 - $a, $a * 2, -$a, +$a, $a / 2);
}
foreach ([0, 5, -5, PHP_INT_MAX, PHP_INT_MIN] as $a) {
    show($a % 3, $a % -1, $a << 1, $a << 63, $a << 64, $a >> 1, $a >> 64, $a & 6, $a | 6, $a ^ 6, ~$a);
    $up = $down = $a;
    show($up++, $up, ++$up, $down--, $down, --$down);
}
show(2 ** 62, 2 ** 63, 2 ** -1, -2 ** 2, 2 ** 3 ** 2, 7 / 2, 6 / 2, 9223372036854775808, -9223372036854775807 - 1);
show(0x1f, 0b101, 0o17, 017, 1_000, .5e1, PHP_INT_MAX + 1, PHP_INT_MIN / -1, 1 << 63);
show("ab" | "  c", "ab" & "a", "ab" ^ "  ", bin2hex(~"a"), true xor true, !0, 1 + true + null);
show("5" + "5", "5.5" * 2, " 5" + 1, "5 " + 1, "1e3" + 0, "5 apples" + 1, 5.5 % 2, "5.5" | 0);

$x = 10;
show($x += 5, $x -= 3, $x *= 2, $x /= 8, $x **= 3, $x %= 10, $x <<= 4, $x >>= 1, $x &= 60, $x |= 1, $x ^= 8, $x .= 0);
$list = [PHP_INT_MAX, PHP_INT_MIN, 3, 1.5];
$list[0]++; $list[1]--; $list[2] /= 2; $list[3] *= 2;
show($list, [1, 2] + [5 => 6, 0 => 9]);
foreach ([null, true, "9", "1.5", "Az", "zz", "a9", "", "a-"] as $value) {
    $up = $down = $value;
    show(++$up, --$down);
}
echo 1 % (int) $missing;
