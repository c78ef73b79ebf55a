<?php
require __DIR__ . '/common.inc';

$shared = 'x';
$value = [1, -0.0, 1e100, 'k' => [true, null, []], "it's\0" => &$shared, PHP_INT_MIN];
var_dump($value, 0.1 + 0.2);
print_r($value);
var_export($value);

$cycle = [1];
$cycle[] = &$cycle;
var_dump($cycle);
show(print_r($cycle, true), var_export($cycle, true), count($cycle, COUNT_RECURSIVE), json_encode($cycle));

for ($deep = [], $i = 0; $i < 600; $i++) {
    $deep = [$deep];
}
show(json_encode($deep), json_last_error_msg());
