<?php
// Memory that small values have left serves values of other sizes, and nothing that repeats leaks.
ini_set("memory_limit", "14M");
foreach ([40, 100, 200, 400, 4000] as $length) {
    $texts = [];
    for ($i = 0; $i < 4e6 / $length; $i++) $texts[] = str_pad("$i", $length);
    echo count($texts), " ", trim($texts[$i - 1]), "\n";
}
unset($texts);
for ($i = 0; $i < 100000; $i++) $last = eval("return ['a text that is new: $i', 'and so is this one here: $i'];");
echo $last[0], "\n";

$chain = [];
for ($i = 0; $i < 20000; $i++) { $link = [&$chain]; $chain = &$link; unset($link); }
unset($chain);
echo "freed\n";
