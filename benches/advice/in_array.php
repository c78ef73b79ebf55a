<?php
// Each word is searched for in a list.
$known = array_map(fn($n) => "word$n", range(0, 999));
for ($i = $found = 0; $i < 80_000; $i++) {
    $found += in_array("word" . $i % 2000, $known, true); // builtin: $known
}
echo $found, "\n";
