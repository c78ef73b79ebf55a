<?php
// An object is true, until a script meets one that need not be.
function count_true(array $things): int
{
    $count = 0;
    for ($round = 0; $round < 3000; $round++) {
        foreach ($things as $thing) {
            $count += ($thing ? 1 : 0) + (int) !empty($thing) + (int) (bool) $thing + (int) ($thing == true);
        }
    }
    return $count;
}

echo count_true([new stdClass, new ArrayObject]), "\n";
$root = simplexml_load_string('<a><b/><c>1</c></a>');
echo count_true([new stdClass, $root->none, $root->b, $root->c, $root->b[0]]), "\n";
$sum = 0;
for ($round = 0; $round < 3000; $round++) {
    $sum += $root->c * 2 + count($root) + strlen($root->c);
}
echo $sum, "\n";
