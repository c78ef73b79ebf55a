<?php
register_shutdown_function(fn() => print_r(error_get_last()));
function redeclare($argument) { eval('function redeclare() {}'); }
redeclare(1);
