<?php
// Builtins with a constant argument, when their other arguments stop being what the loop has seen.
function probe(mixed $text, mixed $number): string
{
    return json_encode([
        str_starts_with($text, 'ab'),
        str_ends_with($text, 'yz'),
        substr($text, $number, 1),
        in_array($text, ['abyz', 'x']),
        in_array($text, ['10', 'x']),
        in_array($text, ['10', 'abc'], true),
        in_array($number, [1, 3]),
        is_scalar($number),
        defined('LATE'),
        function_exists('late'),
    ]);
}

$seen = [];
$cases = [['abyz', 1], ['abc', 2], ['xxyz', 3], ['a', 0], ['', 0], ['1e1', -1], ['10', 2], [10, '1'], ['abyz', 9], ['z', true]];
foreach ([...$cases, ...$cases] as $round => [$text, $number]) {
    if ($round === 12) {
        eval('const LATE = 1; function late() {}');
    }
    for ($i = 0; $i < 300; $i++) {
        $seen[probe($text, $number)] = $round;
    }
}
print_r($seen);

// A variable that takes a result lets go of what it held, at once.
class Noisy
{
    public function __destruct()
    {
        $GLOBALS['log'] .= 'd';
    }
}
for ($i = 0, $log = ''; $i < 400; $i++) {
    $groups = new Noisy();
    $log .= preg_match('/\d$/', "n$i", $groups) ? $groups[0] : '-';
}
echo md5($log), ' ', substr($log, -8), "\n";
