<?php
// Loose and strict comparison, truth and casts, over every pair of some awkward values.
$values = [null, false, true, 0, 1, -1, 0.0, 1.5, INF, "", "0", "1", "01", "1e0", " 1", "1 ", "a", "B", "1a",
    PHP_INT_MAX, "9223372036854775807", "9223372036854775808", [], [0], [1], ["a" => 1], [1, 2], [1 => 2, 0 => 1]];
foreach ($values as $a) {
    foreach ($values as $b) {
        echo "<=>"[($a <=> $b) + 1], (int) ($a == $b) + 2 * ($a === $b) + 4 * ($a < $b), $a >= $b ? '+' : '-';
        if (($a != $b) === ($a == $b) || ($a !== $b) === ($a === $b)) echo '!';
    }
    echo "\n";
}
foreach ($values as $value) {
    echo json_encode([(bool) $value, !$value, empty($value), isset($value), (int) $value, (string) (float) $value]);
    echo json_encode([(string) $value, count((array) $value), $value === null, is_int($value), is_bool($value)]), "\n";
}
$nan = NAN;
var_dump($nan == $nan, $nan != $nan, $nan < 1, $nan >= 1, $nan <=> 1, $nan === $nan, (bool) $nan, (int) $nan);
var_dump((int) 1e19, (int) -1.9, (int) "1e3", (int) "12abc", (float) "-.5x", 0.1 + 0.2, (string) -0.0, 1e15 . '');
var_dump($missing == null, null === $missing, $missing < $absent, $missing > $absent, $missing ?? 1, $missing ?: 2);
