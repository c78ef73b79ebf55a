<?php
function attempt(callable $work): void
{
    try {
        $result = $work();
        echo is_array($result) ? implode(' ', $result) : var_export($result instanceof GMP ? "$result" : $result, true), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

gmp_random_seed(7);
mt_srand(7);
$random = fn () => gmp_random_bits([2, 8, 64, 130, 700][mt_rand(0, 4)]) * (mt_rand(0, 2) ? 1 : -1);
$results = [];
for ($round = 0; $round < 600; $round++) {
    [$a, $b, $small] = [$random(), $random(), mt_rand(1, 70)];
    $nonzero = $b ?: gmp_init(3);
    $all = [
        'operators' => [$a + $b, $a - 5, '12' * $a, $a / $nonzero, $a % $nonzero, $a ** 3, $a << $small, $a >> $small, $a & $b, $a | $b, $a ^ $b, ~$a, $a <=> $b],
        'division' => gmp_div_qr($a, $nonzero, $round % 3),
        'divisors' => [gmp_gcd($a, $b), gmp_lcm($a, $b), ...array_values(gmp_gcdext($a, $b))],
        'residues' => [gmp_invert($a, $nonzero), gmp_powm($a, $small, $nonzero), gmp_kronecker($a, $b)],
        'roots' => [...gmp_sqrtrem(gmp_abs($a)), ...gmp_rootrem($a, 3), gmp_perfect_square($a), gmp_perfect_power($a)],
        'bits' => [gmp_popcount($a), gmp_testbit($a, $small), gmp_scan0($a, $small), gmp_scan1($a, $small), gmp_hamdist(gmp_abs($a), gmp_abs($b))],
        'text' => [gmp_strval($a, $base = mt_rand(2, 62)), gmp_init(gmp_strval($a, $base), $base), bin2hex(gmp_export($a, 4, 1 + $round % 2 | 4 << $round % 3))],
        'casts' => [(int) $a, (float) $a, (bool) $a, gmp_intval($a)],
        'counting' => [gmp_binomial($a % 1000 - 100, $small), gmp_fact($small), gmp_nextprime($a % 10 ** 15), gmp_prob_prime($a) > 0],
    ];
    foreach ($all as $name => $values) {
        $results[$name] = md5(($results[$name] ?? '') . implode(' ', $values));
    }
}
print_r($results);

$number = gmp_init('0x1f');
$copy = clone $number;
gmp_setbit($number, 70);
$copy--;
var_dump($number, unserialize(serialize($copy)), strlen($number), $number > 5, $copy == '30');
array_map(attempt(...), [
    fn () => $number + 'x', fn () => $number + null, fn () => $number << -1, fn () => $number / 0, fn () => gmp_mod(1, 0), fn () => gmp_div_q(1, 0),
    fn () => gmp_invert(3, 0), fn () => gmp_powm(2, 1, 0), fn () => gmp_init('1', 1), fn () => gmp_sqrt(-1), fn () => gmp_add([], 1), fn () => gmp_div_q(1, 1, 9),
    fn () => gmp_prob_prime(gmp_pow(2, 127) - 1), fn () => gmp_prob_prime('3825123056546413051'), fn () => gmp_import("\x01\x02", 2), fn () => gmp_random_bits(0),
    fn () => gmp_testbit(1, -1), fn () => gmp_divexact(1, 0), fn () => array_sum([$copy, 1]),
]);
