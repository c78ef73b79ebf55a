<?php
require __DIR__ . '/common.inc';

foreach ([null, true, 1, 1.5, ' 1e3 ', '1e', [1]] as $value) {
    show(gettype($value), get_debug_type($value), is_numeric($value), is_scalar($value), is_iterable($value), floatval($value));
}
$value = '12abc';
show(settype($value, 'integer'), $value, settype($value, 'array'), $value);
show(ctype_digit('123'), ctype_digit(''), ctype_space("\v\t"), ctype_upper('AB1'), ctype_alpha(65), ctype_digit(1000));
settype($value, 'number');
