<?php
require __DIR__ . '/common.inc';

function inspect($first, $second = 2) {
    $first = 'changed';
    show(func_get_args(), func_num_args(), func_get_arg(0), compact('first', ['second', 'missing']));
    show(extract(['first' => 1, 'third' => 3, 'not valid' => 4], EXTR_PREFIX_SAME, 'new'), get_defined_vars());
    show(array_column(debug_backtrace(), 'function'), debug_backtrace(0, 1)[0]['args']);
}
inspect(1, 2, 3);

$source = ['bound' => 1];
extract($source, EXTR_REFS);
$bound++;
show($source, call_user_func('max', 1, 2, 3), call_user_func_array('substr', ['abc', 'offset' => 1]));
show(function_exists('STRLEN'), is_callable('missing'), is_callable(['A', 'b'], true, $name), $name);
show(define('LIMITS', [1, 2]), define('LIMITS', 3), defined('LIMITS'), constant('LIMITS'));
constant('MISSING');
