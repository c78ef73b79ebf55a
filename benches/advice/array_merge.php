<?php
// A list is copied to put each row before it.
$rows = [];
for ($i = 0; $i < 10_000; $i++) {
    $rows = array_merge(["row $i"], $rows); // builtin: $rows
}
echo count($rows), "\n";
