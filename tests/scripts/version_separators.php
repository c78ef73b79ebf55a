<?php
$versions = ['', '.', '1', '1.', '.1', '-1', '1-', '1..2', '1.2', '1_a', '1.0rc1', '1.0-pl', '1 2', '1~b', '#', '1.#', 'v1'];
foreach ($versions as $left) {
    printf("%-7s", $left);
    foreach ($versions as $right) {
        echo '<=>'[version_compare($left, $right) + 1];
    }
    echo "\n";
}
