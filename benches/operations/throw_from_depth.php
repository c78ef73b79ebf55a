<?php // Throwing and catching exceptions from forty calls deep.
class V
{
    function go($d, $a)
    {
        if (!$d) {
            throw new DomainException('bad');
        }
        return $this->go($d - 1, $a) + 1;
    }
}
$v = new V();
$t = 0;
for ($i = 0; $i < 62000; $i++) {
    try {
        $v->go(40, [$i]);
    } catch (DomainException $e) {
        $t++;
    };
}
echo $t, "\n";
