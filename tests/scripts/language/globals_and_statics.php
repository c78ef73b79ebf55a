<?php
function show(...$values) { echo json_encode($values), "\n"; }
$total = 1;
function add($n) { global $total, $created; $total += $n; $created = true; unset($total); $total = -1; }
add(2); add(3); show($total, $GLOBALS["created"]);
function drop() { unset($GLOBALS["total"]); }
drop(); show(isset($total)); add(4); show($total);
function indirect($name) { global $$name; $$name = "set"; return $GLOBALS[$name]; }
show(indirect("dynamic"), $dynamic);
function through_array() {
    $GLOBALS["list"][] = 1; $GLOBALS["list"]["k"] ??= 2; $GLOBALS["total"]++; $GLOBALS[5] = "five";
    $GLOBALS["alias"] = &$GLOBALS["total"];
    $copy = $GLOBALS; $copy["dynamic"] = "copy";
    show($copy[5], isset($GLOBALS["nope"]), empty($GLOBALS["list"]), $GLOBALS["nope"], isset($GLOBALS));
}
through_array(); $alias++; show($list, $total, $dynamic, ${5});

function ticket() { static $next = 1, $log = []; $log[] = $next; return [$next++, $log]; }
ticket(); show(ticket());
function first_value($n) { static $first = print("initializing\n"), $kept = $n * 2; return $kept; }
show(first_value(1), first_value(2));
function depth($n) { static $value = $n ? depth($n - 1) + 1 : 10; return $value; }
show(depth(2), depth(5));
function rebound() { static $n = 0; $n++; $seen = $n; $other = 100; $n = &$other; return $seen; }
show(rebound(), rebound());
for ($i = 0; $i < 3; $i++) { static $top = 5; $top++; unset($top); }
static $unset;
show($unset);

function variables($a) {
    $name = "a"; $$name++; ${"b c"} = 2; $pointer = "name"; ${$name . "rr"}[] = $$$pointer;
    show(get_defined_vars(), isset($$name), $$a);
    unset($$name); extract(["late" => 1, "name" => 2]);
    show(isset($a), compact("late", "name"), $late);
}
variables(1);
