<?php
// A short string that was made from a long one holds only its own bytes.
$long = str_repeat(' ', 200000) . 'end';
$makers = [
    'preg_replace' => fn() => preg_replace('/ +/', '', $long),
    'preg_replace_callback' => fn() => preg_replace_callback('/ +/', fn() => '', $long),
    'str_replace' => fn() => str_replace(' ', '', $long),
    'strtr' => fn() => strtr($long, [' ' => '', 'z' => 'y']),
    'gzdeflate' => fn() => gzdeflate($long),
];
foreach ($makers as $name => $make) {
    $make();
    $before = memory_get_usage();
    $kept = array_map($make, range(1, 50));
    echo $name, ': ', var_export(memory_get_usage() - $before < 1000000, true), "\n";
    unset($kept);
}
