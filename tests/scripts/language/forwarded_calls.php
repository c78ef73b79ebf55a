<?php
// Where its name is certain, call_user_func is not a call of its own: it has no frame, and keeps strict types.
declare(strict_types=1);
namespace App;
function traced(int $n) { \debug_print_backtrace(); }
\call_user_func('App\traced', 1);
\call_user_func_array('App\traced', [2]);
\call_user_func(...['App\traced', "3"]);
call_user_func('App\traced', "4");
\call_user_func('App\traced', "5");
