<?php
// A list is copied to add each row.
$rows = [];
for ($i = 0; $i < 10_000; $i++) {
    $rows = array_merge($rows, ["row $i"]); // builtin: $rows
}
echo count($rows), "\n";
