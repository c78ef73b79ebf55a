<?php
function first($word) { echo "first $word $GLOBALS[state]\n"; register_shutdown_function("third"); }
function second() { echo "second\n"; }
function third() { echo "third\n"; register_shutdown_function("second"); exit; }
function leave($n) { foreach ([[1]] as $row) echo "never" . exit("leaving\n"); }
register_shutdown_function("first", "argument");
register_shutdown_function("second");
$state = "kept";
array_map("leave", [1]);
echo "never";
