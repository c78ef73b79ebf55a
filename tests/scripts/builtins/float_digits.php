<?php
// Floats with few places, and whole numbers that are cut at a tie.
foreach ([1.5, 0.0001, 0.00005, 19.99, 100.0, 0.1 + 0.2, 99999999999.9999, 1e11 + 0.0001, 1e15, -2.5e-3] as $number) {
    echo $number, ' ', json_encode($number), ' ', var_export($number, true), "\n";
}
foreach ([9526005.0, 9526015.0, 9526025.0, 9526005.5, 952600.5, 66623050.0, 825096504477905.0, 8250965044779050.0] as $number) {
    printf("%s %g %.14G %.5e %s\n", $number, $number, -$number, $number, number_format($number, -1));
}
