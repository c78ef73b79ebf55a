<?php
// array_merge.php, with the advice followed.
$rows = [];
for ($i = 0; $i < 10_000; $i++) {
    $rows[] = "row $i";
}
$rows = array_reverse($rows);
echo count($rows), "\n";
