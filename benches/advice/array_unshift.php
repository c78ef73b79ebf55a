<?php
// A list grows at its front.
$rows = [];
for ($i = 0; $i < 40_000; $i++) {
    array_unshift($rows, "row $i"); // builtin: $rows
}
echo $rows[1], "\n";
