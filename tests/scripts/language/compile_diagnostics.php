<?php
// What the compiler has warned of is still shown when it goes on to fail.
function last() { echo error_get_last()["type"], "\n"; eval('echo "\400"; 1 +;'); }
register_shutdown_function("last");
eval('function old($a = 1, $b) {} switch (1) { case 1: continue; } break;');
