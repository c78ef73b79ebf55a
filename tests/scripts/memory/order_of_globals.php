<?php

// A global that is unset and set again comes last, unless the script itself names it.

function own(): string
{
    return implode(' ', preg_grep('/^v_/', array_keys($GLOBALS))) . "\n";
}

function declare_again()
{
    global $v_c;
    $v_c = 1;
}

$v_named = 1;
foreach (['v_a', 'v_b', 'v_c', 'v_d'] as $name) {
    $GLOBALS[$name] = 1;
}
unset($GLOBALS['v_a'], $v_named);
$GLOBALS['v_a'] = $v_named = 2;
echo own();
for ($i = 0; $i < 3; $i++) {
    unset($GLOBALS['v_c'], $GLOBALS['v_b']);
    $GLOBALS['v_b'] = 1;
    declare_again();
    echo own();
}
