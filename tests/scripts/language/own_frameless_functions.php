<?php
// PHP reads a variable late only if the call comes to the builtin, which it decides when the call first runs.
namespace Own;

eval('namespace Own;
    function max($first, $second) { return "$first $second"; }
    function trim(&$first, &$second) { [$first, $second] = ["one", "two"]; }');

$a = 5;
echo max($a, --$a), ', ', min($a, ++$a), "\n";

[$text, $list, $at] = ['', [], 0];
trim($text, $list[$at++]);
echo json_encode([$text, $list]), "\n";

// Among the arguments of one such call, another is an ordinary call.
$a = 5;
echo min(9, min($a, ++$a)), ', ', \strlen(dechex(min($a, $a += 20))), "\n";

function tail(int $at) { return substr('abcdef', $at, ++$at); }
for ($i = 0; $i < 300; $i++) {
    $tail = tail(1);
    if ($i === 200) eval('namespace Own; function substr() { return "own"; }');
}
echo $tail, ', ', substr('abcdef', $at, ++$at), "\n";
