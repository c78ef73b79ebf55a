<?php
// An error takes its id when it is thrown, before unwinding frees the objects of the frames that it leaves.
function divide() { $local = new stdClass; return 1 % 0; }
function callBuiltin() { $local = new stdClass; return str_repeat('a', -1); }
function nested() { $local = new stdClass; return [new stdClass, array_map(fn() => divide(), [1])]; }
foreach (['divide', 'callBuiltin', 'nested'] as $work) {
    try { $work(); } catch (Error $error) { echo spl_object_id($error), ' ', spl_object_id(new stdClass), "\n"; }
    unset($error);
}
