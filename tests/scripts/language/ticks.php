<?php
function where($tag) { echo $tag, debug_backtrace()[0]['line'], ' '; }
register_tick_function('where', '@');
declare(ticks=1) {
    $x = 1;
    if ($x) {
        echo 'a', 'b';
    }
    unset($x);
    unregister_tick_function('where');
}
echo "\n";

$count = 0;
$counter = function () use (&$count) { $count++; $GLOBALS['step'] = $count % 3; };
register_tick_function($counter);
declare(ticks=7) {
    function twice($n) { $n *= 2; return $n; }
    for ($i = $sum = $step = 0; $i < 3000; $i++) {
        $sum += twice($step);
    }
}
unregister_tick_function($counter);
echo "$count $sum\n";

function meddle() {
    foreach ([fn() => unregister_tick_function('meddle'), fn() => (new Fiber('time'))->start()] as $attempt) {
        try { $attempt(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
    }
}
register_tick_function('meddle');
declare(ticks=1) { $x = 1; }

try { eval('declare(encoding=NAME);'); } catch (CompileError $e) { echo $e->getMessage(), "\n"; }
