<?php // Enumerating permutations with recursive generators.
function perms(array $a)
{
    if (count($a) < 2) {
        yield $a;
        return;
    }
    foreach ($a as $i => $v) {
        $r = $a;
        unset($r[$i]);
        foreach (perms(array_values($r)) as $p) {
            yield [$v, ...$p];
        }
    }
}
function down($n)
{
    if ($n) {
        yield $n;
        yield from down($n - 1);
    }
}
$t = 0;
for ($i = 0; $i < 78; $i++) {
    foreach (perms(range(1, 7)) as $p) {
        $t += $p[0];
    }
    foreach (down(2000) as $v) {
        $t += $v;
    }
}
echo $t, "\n";
