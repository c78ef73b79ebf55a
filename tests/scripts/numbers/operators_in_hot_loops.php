<?php
// Code that was compiled for integers meets objects with operators.
function work(mixed $start, mixed $step): string
{
    $sum = $start;
    for ($round = 0, $below = 0; $round < 3000; $round++) {
        $next = ($sum * 3 + $step) % 1000003;
        $below += $next < $sum ? 1 : 0;
        $sum = $next;
        $sum++;
        $sum -= -$step;
        $below += (int) is_object($sum - 1) + (int) ($sum == 5) + (int) !$sum;
    }
    return get_debug_type($sum) . " $sum $below\n";
}

echo work(1, 2), work(gmp_init(1), 2), work(1, gmp_init(2)), work(new BcMath\Number('1.5'), '2'), work(1, 2);
