<?php
function show(...$values) { echo json_encode($values), "\n"; }
$count = 0;
show(include __DIR__ . "/included/counter.inc", require "included/counter.inc", $count, $made_here);
function local() { $count = 5; include "included/counter.inc"; return get_defined_vars(); }
show(local(), $count);
show(require_once "included/library.inc", include_once "included/../included/library.inc", from_library(1));
show(@include "included/absent.inc");

show(eval('return $count + 1;'), eval(''), eval('$fresh = 1;'), $fresh, eval('?>markup<?php return __LINE__;'));
function evaluates($a) { eval('$a++; $b = &$a; unset($c); eval(\'$d = $b * 2;\');'); $b++; return [$a, $d]; }
show(evaluates(1));
eval('function declared() { static $n = 0; return ++$n; } const DECLARED = 3;');
show(declared(), declared(), DECLARED);
function reads_global() { global $count; return $count++; }
show(eval('$count = 40; reads_global(); return $count;'), $count);
eval('echo $missing;');
function lends($a) { eval('$a++; debug_print_backtrace();'); }
lends(1);
function last() { eval('1 +;'); }
register_shutdown_function("last");
eval('from_library(0);');
