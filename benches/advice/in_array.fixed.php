<?php
// in_array.php, with the advice followed.
$known = array_flip(array_map(fn($n) => "word$n", range(0, 999)));
for ($i = $found = 0; $i < 80_000; $i++) {
    $found += isset($known["word" . $i % 2000]);
}
echo $found, "\n";
