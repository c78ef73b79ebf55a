<?php
// Runs one idiom, and prints its checksum and the processor's microseconds. Without a name, it lists the file's idioms.
// Usage: minivm benches/idiom.php benches/idioms/FILE [NAME REPEATS]

function microseconds(): int
{
    $usage = getrusage();
    $seconds = $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];
    return $seconds * 1_000_000 + $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];
}

$idioms = require $argv[1];
if ($argc < 4) {
    exit(implode("\n", array_keys($idioms)));
}
$start = microseconds();
$checksum = $idioms[$argv[2]]((int) $argv[3]);
$spent = microseconds() - $start;
echo var_export($checksum, true), "\n", $spent;
