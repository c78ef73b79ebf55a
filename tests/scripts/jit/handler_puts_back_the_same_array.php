<?php
// The write is lost, whether or not compiled code had copied the array before the warning.
set_error_handler(function () {
    $GLOBALS['row'] = [9, 8, 7, 6];
    $GLOBALS['table'] = [[1, 2, 3, 4]];
});
for ($i = 0; $i < 300; $i++) {
    echo $i % 7 ? '' : $undefined;
    $row[$i % 5] -= 2;
    echo $i % 3 ? '' : $undefined;
    $table[0][$i % 5]++;
    echo count($row), count($table[0]), $i % 30 == 29 ? "\n" : ' ';
}
