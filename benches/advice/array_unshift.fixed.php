<?php
// array_unshift.php, with the advice followed.
$rows = [];
for ($i = 0; $i < 40_000; $i++) {
    $rows[] = "row $i";
}
echo array_reverse($rows)[1], "\n";
