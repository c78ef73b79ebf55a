<?php
// Arithmetic, division, powers and text, on numbers of 64 to 4,096 bits.
$check = 0;
foreach ([64 => 200000, 256 => 100000, 1024 => 40000, 4096 => 6000] as $bits => $rounds) {
    $modulus = gmp_pow(2, $bits) - 159;
    $number = gmp_pow(3, intdiv($bits, 2));
    for ($round = 0; $round < $rounds; $round++) {
        $number = ($number * $number + $round) % $modulus;
        $check ^= gmp_intval(gmp_and($number >> 7, 0xffff));
        if ($round % 50 === 0) {
            $check += strlen(gmp_strval($number)) + gmp_intval(gmp_gcd($number, $modulus - 2));
        }
        if ($round % 2000 === 0) {
            $check += gmp_popcount(gmp_powm(3, $number, $modulus));
        }
    }
}
echo $check, "\n";
