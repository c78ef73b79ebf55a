<?php // Converting between arrays and SplFixedArray and summing the elements.
$a = array_fill(0, 50000, 'word');
$t = 0;
for ($i = 0; $i < 410; $i++) {
    $f = SplFixedArray::fromArray($a);
    for ($k = 0; $k < 50000; $k += 2) {
        $f[$k] = $k;
    }
    for ($k = 0; $k < 50000; $k += 2) {
        $t += $f[$k];
    }
    $t += count($f->toArray());
}
echo $t, "\n";
