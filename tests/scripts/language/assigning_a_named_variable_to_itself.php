<?php
set_error_handler(fn($level, $message) => print("$message\n"));
function assign($name) {
    $$name = $own;
    var_dump(get_defined_vars());
}
assign('own');
assign('other');
$GLOBALS['global'] = $global;
var_dump($global);
function add($name) {
    $$name += $own;
    var_dump($own);
}
add('own');
