<?php
require __DIR__ . '/common.inc';

$value = ['list' => [1, 2.0, 1e25, null], 'text' => "é😀/\"<\n\x01", 'empty' => [], 7 => '12'];
echo json_encode($value), "\n", json_encode($value, JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES), "\n";
echo json_encode($value, JSON_FORCE_OBJECT | JSON_NUMERIC_CHECK | JSON_PRESERVE_ZERO_FRACTION | JSON_HEX_TAG), "\n";
show(json_decode(json_encode($value), true), json_decode('12345678901234567890', flags: JSON_BIGINT_AS_STRING));
show(json_encode("\xff"), json_last_error_msg(), json_encode([NAN, "\xff"], JSON_PARTIAL_OUTPUT_ON_ERROR), json_encode([[1]], 0, 1));
foreach (['', ' [1 , -0.5e1] ', '[1,]', '[1}', '01', '"a', '"\ud800"', "\"\xff\"", '{"a" 1}', '[[[1]]]', 'nul'] as $json) {
    show(json_decode($json, true, 3), json_last_error_msg(), json_validate($json));
}
json_decode('{', flags: JSON_THROW_ON_ERROR);
