<?php
// A callback may take fewer parameters than it is given, or take some by reference.
set_error_handler(function ($level, $message) { echo '[', strstr($message, 'Argument'), '] '; });
function given() { return json_encode(debug_backtrace()[1]['args']); }

$callbacks = [
    'none' => function () { echo given(); },
    'one' => function ($value) { echo given(); },
    'all it gets' => function ($value) { echo json_encode(func_get_args()); },
    'variadic' => function (...$all) { echo json_encode($all); },
    'optional' => function ($value, $key = 0, $more = 7) { echo $value, $key, $more; },
    'by reference' => function (&$value) { echo given(), ++$value; },
    'all by reference' => function (&...$all) { echo ++$all[0]; },
    'generator' => function ($value) { yield $value; },
];
for ($round = 0; $round < 3; $round++) {
    foreach ($callbacks as $name => $callback) {
        $shared = 2;
        $values = ['a' => 1, 'b' => &$shared];
        echo "$name: ";
        array_any($values, $callback);
        array_walk($values, $callback);
        $nested = [[3], 4];
        array_walk_recursive($nested, $callback);
        echo ' ', json_encode([$values, $nested, $shared]), "\n";
    }
}
